"""Students who work with clusters and principal components."""

from itertools import accumulate, combinations
from math import sqrt

from students.pencil import NoRoomError, student
from students.second.habits import any_index, beside, miskeyed, rounded


def _variation(pencil, points, hit):
    pairs = list(combinations(points, 2))
    gaps = [[abs(a - b) for a, b in zip(p, q, strict=True)] for p, q in pairs]
    if not gaps:
        return 0.0
    if hit and pencil.slips("gap-off-by-one"):
        gap = pencil.dice.choice(gaps)
        axis = any_index(pencil, gap)
        gap[axis] = abs(gap[axis] + pencil.dice.choice([-1, 1]))
    squares = [sum(side**2 for side in gap) for gap in gaps]
    if hit and pencil.slips("one-unsquared"):
        large = [(i, side) for i, gap in enumerate(gaps) for side in gap if side > 1]
        if not large:
            raise NoRoomError
        i, side = pencil.dice.choice(large)
        squares[i] += side - side**2
    if hit and len(pairs) > 1 and pencil.slips("pair-skipped"):
        del squares[any_index(pencil, squares)]
    if pencil.slips("distances-unsquared"):
        squares = [pencil.keep(sqrt(square)) for square in squares]
    total = sum(squares) * (1 if pencil.slips("pairs-once") else 2)
    return total / (1 if pencil.slips("size-ignored") else len(points))


@student(
    "cluster-variation",
    method={
        "pairs-once": "Counts each pair once instead of twice, which halves every variation.",
        "distances-unsquared": "Adds the Euclidean distances instead of their squares.",
        "size-ignored": "Does not divide a cluster's sum of squared distances by its size.",
    },
    hand={
        "pair-skipped": "Misses one pair of observations in one cluster.",
        "gap-off-by-one": "Is out by 1 in one coordinate difference of one pair.",
        "one-unsquared": "Adds one coordinate difference of one pair without squaring it.",
    },
    rounding={"others-rounded": "Rounds the other clusters' variations to one decimal."},
)
def cluster_variation(g, pencil):
    clusters = {}
    for point, label in zip(g["points"], g["labels"], strict=True):
        clusters.setdefault(label, []).append(point)
    hit = pencil.dice.choice([label for label, points in clusters.items() if len(points) > 1])
    total = pencil.write("variation_1", _variation(pencil, clusters.pop(1), hit == 1))
    for label, points in clusters.items():
        total += rounded(pencil, "others-rounded", _variation(pencil, points, hit == label), 1)
    pencil.write("total", total)


@student(
    "variance-explained",
    method={
        "spread-confused": "Mixes up standard deviations and variances, failing to square the "
        "former or squaring the latter.",
        "shown-total": "Takes the total variance as the sum over the components shown, though "
        "some are not shown.",
        "stops-short": "Chooses the last number of components that stays below the target.",
    },
    hand={
        "value-miskeyed": "Hits the next key for one digit of one component's figure, and reuses "
        "it.",
        "last-skipped": "Leaves the last component out when adding up the total variance.",
        "column-beside": "Takes the variance of the component beside the asked one for its share.",
    },
    rounding={"variances-rounded": "Rounds each squared standard deviation to one decimal."},
)
def variance_explained(g, pencil):
    asked, variances = g["component"] - 1, list(g["values"])
    # With the total known, the first part keys in only the asked component.
    hit = asked if g["variables"] else any_index(pencil, variances)
    variances[hit] = miskeyed(pencil, "value-miskeyed", variances[hit])
    if (g["spread"] == "sd") != pencil.slips("spread-confused"):
        variances = [rounded(pencil, "variances-rounded", sd**2, 1) for sd in variances]
    if g["variables"] and not (g["variables"] > len(variances) and pencil.slips("shown-total")):
        total = g["variables"]
    else:
        total = pencil.keep(sum(variances[:-1] if pencil.slips("last-skipped") else variances))
    read = beside(pencil, asked, variances) if pencil.slips("column-beside") else asked
    pencil.write("share", variances[read] / total)
    shares = [running / total for running in accumulate(variances)]
    shares[asked] = pencil.write("cumulative", shares[asked])
    enough = [i for i, share in enumerate(shares) if share >= g["target"] - 1e-9]
    needed = enough[0] if enough else len(shares) - 1
    pencil.write("needed", needed - 1 if needed and pencil.slips("stops-short") else needed)
