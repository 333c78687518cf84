"""Students of clustering."""

from students.pencil import student

from .habits import off_by, one_transposed, pick, read, root, rounded, total


@student(
    "calinski-harabasz",
    method={
        "unweighted-grand-mean": "Averages the cluster means without their sizes for the overall "
        "mean, but weights the between-cluster sum by size.",
        "between-without-sizes": "Adds the means' squared deviations without multiplying by size.",
        "no-degrees-of-freedom": "Gives the between sum of squares over the within sum of "
        "squares as the index, dividing neither by its degrees of freedom.",
    },
    hand={
        "mean-transposed": "Swaps two neighbouring digits of one cluster's mean at the start, and "
        "uses that copy for both the overall mean and the between-cluster sum.",
        "within-row-skipped": "Skips one cluster when adding up the within sums of squares.",
        "size-misadded": "Adds the sizes to 1 too many or too few, and uses that total for both "
        "the overall mean and the degrees of freedom.",
    },
    rounding={
        "within-mean-square-one-decimal": "Rounds the within-cluster mean square to one decimal "
        "before dividing by it."
    },
)
def calinski_harabasz(given, pencil):
    sizes, means, inside = read(given, "sizes means inside")
    means = one_transposed(pencil, "mean-transposed", means)
    k, n = len(sizes), off_by(pencil, "size-misadded", sum(sizes), 1)
    if pencil.slips("unweighted-grand-mean"):
        grand = sum(means) / k
    else:
        grand = sum(size * mean for size, mean in zip(sizes, means, strict=True)) / n
    grand = pencil.write("grand", grand)

    weights = [1] * k if pencil.slips("between-without-sizes") else sizes
    terms = [pencil.keep(w * (mean - grand) ** 2) for w, mean in zip(weights, means, strict=True)]
    between = pencil.write("apart", sum(terms))

    within = total(pencil, "within-row-skipped", inside)
    if not pencil.slips("no-degrees-of-freedom"):
        between = pencil.keep(between / (k - 1))
        within = rounded(pencil, "within-mean-square-one-decimal", within / (n - k), 1)
    pencil.write("index", between / within)


@student(
    "ward-merge",
    method={
        "sizes-ignored": "Gives the squared distance between centroids as each merge's cost.",
        "distance-not-squared": "Multiplies the size factor by the Euclidean distance, not by "
        "its square, for each merge.",
        "midpoint-centroid": "Puts each merged centroid midway between the two, and so takes a "
        "quarter of the total size times the squared distance as each cost.",
    },
    hand={
        "coordinate-transposed": "Swaps the digits of one of Q's two means.",
        "size-from-row-above": "Reads Q's size instead of R's when working the merge with R.",
        "difference-borrow": "Gets one coordinate difference between P and R wrong by 1.",
    },
    rounding={"factor-one-decimal": "Rounds each merge's size factor to one decimal."},
)
def ward_merge(given, pencil):
    (size_p, size_q, size_r), xs, ys = read(given, "sizes x y")
    p, q, r = zip(xs, ys, strict=True)

    def gaps_from_p(centroid):
        return [abs(own - other) for own, other in zip(p, centroid, strict=True)]

    def cost(size, gaps):
        distance = pencil.keep(sum(gap**2 for gap in gaps))
        if pencil.slips("sizes-ignored"):
            return distance
        if pencil.slips("midpoint-centroid"):
            return (size_p + size) * distance / 4
        if pencil.slips("distance-not-squared"):
            distance = pencil.keep(root(distance))
        return rounded(pencil, "factor-one-decimal", size_p * size / (size_p + size), 1) * distance

    q = one_transposed(pencil, "coordinate-transposed", q)
    cost_q = pencil.write("cost_Q", cost(size_q, gaps_from_p(q)))

    gaps = gaps_from_p(r)
    if pencil.slips("difference-borrow"):
        axis = pick(pencil, range(len(gaps)))
        gaps[axis] += pick(pencil, (-1, 1) if gaps[axis] >= 1 else (1,))
    size = size_q if pencil.slips("size-from-row-above") else size_r
    cost_r = pencil.write("cost_R", cost(size, gaps))
    pencil.write("partner", 0 if cost_q <= cost_r else 1)
