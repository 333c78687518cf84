"""Students reading dendrograms and principal component loadings."""

from students.eighth.habits import beside, option, pick
from students.pencil import student, to_places


def _clusters(merges, leaves):
    """The clusters after these fusions, each with its leaves in the order drawn."""
    clusters = [[leaf] for leaf in range(1, leaves + 1)]
    for pair in merges:
        left, right = (next(c for c in clusters if leaf in c) for leaf in pair)
        clusters = [c for c in clusters if c not in (left, right)] + [left + right]
    return clusters


@student(
    "dendrogram-cut",
    method={
        "fusions-counted": "Gives the number of fusions above the cut as the number of clusters.",
        "singletons-not-counted": "Does not count a lone observation as a cluster, but lists it.",
        "closeness-along-axis": "Judges similarity by how close the leaves are drawn.",
        "first-fusion-height": "Gives the higher of the two observations' own first fusions as "
        "the height at which they meet.",
    },
    hand={
        "cut-misplaced": "Draws the cut one fusion too high or too low, for the count and the "
        "list.",
        "next-label": "Reads the height from the fusion just above or below the right one.",
        "leaf-misplaced": "Lists one leaf at the edge of its cluster with the cluster beside it.",
    },
    rounding={"height-to-whole": "Gives the height as a whole number."},
)
def dendrogram_cut(given, pencil):
    merges, heights = given["merges"], given["heights"]
    leaves = len(merges) + 1
    (order,) = _clusters(merges, leaves)
    done = sum(height < given["cut"] for height in heights)
    if not given["show_cut"] and pencil.slips("cut-misplaced"):
        done = beside(pencil, done, leaves)
    clusters = sorted(_clusters(merges[:done], leaves), key=lambda c: order.index(c[0]))
    count = len(clusters) - pencil.slips("fusions-counted")
    if pencil.slips("singletons-not-counted"):
        count = sum(len(cluster) > 1 for cluster in clusters)
    pencil.write("count", count)
    if pencil.slips("leaf-misplaced"):
        i = pick(pencil, [i for i, cluster in enumerate(clusters) if len(cluster) > 1])
        j = beside(pencil, i, len(clusters))
        clusters[j].append(clusters[i].pop(0 if j < i else -1))
    pencil.write("clusters", sorted(sorted(cluster) for cluster in clusters))

    def fusion(together):
        return next(
            i for i in range(len(merges)) if any(map(together, _clusters(merges[: i + 1], leaves)))
        )

    def meeting(a, b):
        return fusion(lambda cluster: a in cluster and b in cluster)

    def first(leaf):
        return fusion(lambda cluster: leaf in cluster and len(cluster) > 1)

    a, b, c = given["compare"]
    step = max(first(a), first(b)) if pencil.slips("first-fusion-height") else meeting(a, b)
    if pencil.slips("next-label"):
        step = beside(pencil, step, len(merges))
    places = 0 if pencil.slips("height-to-whole") else None
    to_b = pencil.write("height", heights[step], places=places)
    to_c = heights[meeting(a, c)]
    if places is not None:
        to_c = to_places(to_c, places)
    if pencil.slips("closeness-along-axis"):
        to_b, to_c = (abs(order.index(a) - order.index(leaf)) for leaf in (b, c))
    words = "as similar" if to_b == to_c else f"more similar to {b if to_b < to_c else c} "
    pencil.write("closer", option(pencil, "closer", words))


@student(
    "loadings-compared",
    method={
        "signs-ignored": "Calls any vector with the same absolute loadings the same component.",
        "flip-is-different": "Calls the vector with every sign reversed no component at all.",
        "orthogonality-unchecked": "Calls any other vector of length 1 a possible later component.",
        "length-unchecked": "Never checks a length, and judges by the inner product alone.",
    },
    hand={
        "product-sign": "Gets the sign of one product wrong in one vector's inner product.",
        "square-skipped": "Leaves one loading out of one vector's sum of squares.",
        "row-misread": "Judges a neighbouring analyst's row for one of the parts.",
    },
    rounding={
        "loadings-one-place": "Rounds the loadings to one decimal in every length and inner "
        "product, and judges them as strictly as ever."
    },
)
def loadings_compared(given, pencil):
    first, others = given["first"], given["others"]
    where = pencil.dice.randrange(len(others))

    def alike(u, v):
        return all(abs(a - b) < 0.005 for a, b in zip(u, v, strict=True))

    def keyed(vector):
        return [to_places(a, 1) for a in vector] if pencil.slips("loadings-one-place") else vector

    def verdict(vector, careless):
        if alike(vector, first):
            return "the same"
        if alike([-a for a in vector], first):
            return "certainly no" if pencil.slips("flip-is-different") else "the same"
        if alike(map(abs, vector), map(abs, first)) and pencil.slips("signs-ignored"):
            return "the same"
        squares = [pencil.keep(a * a) for a in keyed(vector)]
        if careless and pencil.slips("square-skipped"):
            del squares[pick(pencil, range(len(squares)))]
        if abs(sum(squares) - 1) > 0.02 and not pencil.slips("length-unchecked"):
            return "too long" if sum(squares) > 1 else "too short"
        if pencil.slips("orthogonality-unchecked"):
            return "later"
        products = [pencil.keep(a * b) for a, b in zip(keyed(first), keyed(vector), strict=True)]
        if careless and pencil.slips("product-sign"):
            products[pick(pencil, range(len(products)))] *= -1
        return "later" if abs(sum(products)) < 0.02 else "certainly no"

    for i in range(len(others)):
        row = beside(pencil, i, len(others)) if i == where and pencil.slips("row-misread") else i
        part = f"verdict_{'ABCDEF'[i]}"
        pencil.write(part, option(pencil, part, verdict(others[row], i == where)))
