"""Students who weigh up clusters."""

from math import sqrt

from students.pencil import student, to_figures, to_places
from students.thirteenth.habits import off_by, one_dropped, one_transposed, pick, read


@student(
    "calinski-harabasz",
    method={
        "grand-mean-unweighted": "Averages the cluster means without weighting them by size.",
        "between-unweighted": "Adds the squared distances of the cluster means from the grand "
        "mean without multiplying by the sizes.",
        "no-degrees-of-freedom": "Gives the between sum of squares over the within sum of "
        "squares, dividing neither by its degrees of freedom.",
    },
    hand={
        "mean-transposed": "Copies one cluster's mean with two neighbouring digits swapped, and "
        "uses it for both the grand mean and the between sum of squares.",
        "square-missed": "Misses the square on one cluster's distance from the grand mean, and "
        "multiplies its size by the plain positive distance.",
        "within-row-skipped": "Leaves one cluster out when adding the within sums of squares.",
    },
    rounding={
        "within-mean-square-to-two-figures": "Rounds the within mean square to two significant "
        "figures before dividing by it.",
    },
)
def calinski_harabasz(given, pencil):
    sizes, means, inside = read(given, "sizes means inside")
    n, k = sum(sizes), len(sizes)

    if pencil.slips("mean-transposed"):
        means = one_transposed(pencil, means)
    if pencil.slips("grand-mean-unweighted"):
        grand = sum(means) / k
    else:
        grand = sum(size * mean for size, mean in zip(sizes, means, strict=True)) / n
    grand = pencil.write("grand", grand)

    squares = [(mean - grand) ** 2 for mean in means]
    if pencil.slips("square-missed"):
        row = pick(pencil, range(k))
        squares[row] = abs(means[row] - grand)
    weights = [1] * k if pencil.slips("between-unweighted") else sizes
    terms = [pencil.keep(w * square) for w, square in zip(weights, squares, strict=True)]
    apart = pencil.write("apart", sum(terms))

    if pencil.slips("within-row-skipped"):
        inside = one_dropped(pencil, inside)
    above, below = apart, sum(inside)
    if not pencil.slips("no-degrees-of-freedom"):
        above, below = pencil.keep(above / (k - 1)), pencil.keep(below / (n - k))
    if pencil.slips("within-mean-square-to-two-figures"):
        below = to_figures(below, 2)
    pencil.write("index", above / below)


@student(
    "ward-merge",
    method={
        "sizes-ignored": "Gives the squared distance between centroids as each cost, with no "
        "factor for the sizes.",
        "distance-not-squared": "Multiplies the size factor by the Euclidean distance between "
        "centroids, not its square, in both costs.",
        "size-factor-inverted": "Uses (n1 + n2) / (n1 n2) as the size factor in both costs.",
    },
    hand={
        "size-from-wrong-row": "Copies Q's size in place of R's into the cost of merging with R.",
        "difference-off-by-one": "Gets one coordinate difference wrong by 1, in one of the two "
        "costs.",
        "square-missed": "Misses the square on the x2 difference in one of the two costs, and "
        "adds the plain positive difference.",
    },
    rounding={
        "size-factor-to-one-decimal": "Rounds the size factor to one decimal in both costs.",
    },
)
def ward_merge(given, pencil):
    sizes, x, y = read(given, "sizes x y")
    unlucky = pencil.dice.choice((1, 2))  # The merge in which an accident would happen.

    def cost(other):
        gaps = [round(abs(axis[0] - axis[other]), 10) for axis in (x, y)]
        if other == unlucky and pencil.slips("difference-off-by-one"):
            which = pick(pencil, (i for i, gap in enumerate(gaps) if gap))
            gaps[which] = off_by(pencil, gaps[which], 1)
        power = 1 if other == unlucky and pencil.slips("square-missed") else 2
        distance = gaps[0] ** 2 + gaps[1] ** power
        if pencil.slips("distance-not-squared"):
            distance = pencil.keep(sqrt(distance))
        if pencil.slips("sizes-ignored"):
            return distance
        size = sizes[1] if other == 2 and pencil.slips("size-from-wrong-row") else sizes[other]
        factor = sizes[0] * size / (sizes[0] + size)
        if pencil.slips("size-factor-inverted"):
            factor = 1 / factor
        if pencil.slips("size-factor-to-one-decimal"):
            factor = to_places(factor, 1)
        return pencil.keep(factor) * distance

    cost_q = pencil.write("cost_Q", cost(1))
    cost_r = pencil.write("cost_R", cost(2))
    pencil.write("partner", 0 if cost_q <= cost_r else 1)
