"""Students of clusterings and outliers."""

from students.fifteenth.habits import off_by, pick, read, verdict, without
from students.pencil import NoRoomError, student, to_places


def _pairs(count):
    return count * (count - 1) / 2


@student(
    "adjusted-rand",
    method={
        "diagonal-only": (
            "Counts the pairs put together by both methods from the cells K1-H1 and K2-H2 only."
        ),
        "maximum-is-all-pairs": (
            "Uses the number of all pairs as the maximum in the index's denominator, instead of "
            "the mean of the row and column pair counts."
        ),
        "plain-rand-index": (
            "Gives the unadjusted Rand index, the share of all pairs on which the methods agree, "
            "in the last part."
        ),
    },
    hand={
        "small-cell-skipped": (
            "Skips one cell off the diagonal, holding at least two records, when adding the pairs "
            "for the first part."
        ),
        "column-total-off-by-one": (
            "Adds one column total wrongly by 1, and uses its pair count in the expected number "
            "and the index; the grand total is right."
        ),
        "half-dropped": (
            "Drops the half from the sum of the row and column pair counts when keying the index's "
            "denominator."
        ),
    },
    rounding={
        "expected-to-whole": (
            "Rounds the expected number of pairs to a whole number before working the index, "
            "having answered it in full."
        ),
    },
)
def adjusted_rand(given, pencil):
    first, second = read(given, "first", "second")
    cells = first + second
    diagonal = (0, len(first) + 1)
    if pencil.slips("diagonal-only"):
        cells = [cells[i] for i in diagonal]
    if pencil.slips("small-cell-skipped"):
        small = (i for i, cell in enumerate(cells) if i not in diagonal and cell > 1)
        cells = without(cells, pick(pencil, small))
    both = pencil.write("both", sum(map(_pairs, cells)))
    totals = [top + bottom for top, bottom in zip(first, second, strict=True)]
    if pencil.slips("column-total-off-by-one"):
        column = pick(pencil, range(len(totals)))
        totals[column] = off_by(pencil, totals[column], 1)
    rows, columns = _pairs(sum(first)) + _pairs(sum(second)), sum(map(_pairs, totals))
    all_pairs = _pairs(sum(first + second))
    expected = pencil.write("expected", rows * columns / all_pairs)
    if pencil.slips("expected-to-whole"):
        expected = to_places(expected, 0)
    maximum = (rows + columns) / (1 if pencil.slips("half-dropped") else 2)
    if pencil.slips("maximum-is-all-pairs"):
        maximum = all_pairs
    if pencil.slips("plain-rand-index"):
        index = (all_pairs + 2 * both - rows - columns) / all_pairs
    else:
        index = (both - expected) / (maximum - expected)
    pencil.write("index", index)


@student(
    "mahalanobis-outlier",
    method={
        "covariance-ignored": (
            "Adds each squared deviation over its own variance for the distance, ignoring the "
            "covariance."
        ),
        "diagonal-not-swapped": (
            "Inverts the covariance matrix without swapping the variances, so that each squared "
            "deviation is multiplied by its own variance."
        ),
        "cross-term-once": "Counts the cross term of the quadratic form once instead of twice.",
    },
    hand={
        "covariance-unsquared": (
            "Subtracts the covariance instead of its square in the determinant, and divides by "
            "that determinant in the distance."
        ),
        "deviation-minus-lost": (
            "Loses the minus sign of one negative deviation, which reverses the sign of the cross "
            "term."
        ),
        "claim-transposed": (
            "Swaps the last two digits of one of the new claim's measurements when working the "
            "distance."
        ),
    },
    rounding={
        "inverse-three-places": (
            "Rounds the entries of the inverse covariance matrix to three decimals before working "
            "the distance."
        ),
    },
)
def mahalanobis_outlier(given, pencil):
    point, means, (v1, v2), covariance = read(given, "point", "means", "variances", "covariance")
    off_diagonal = covariance if pencil.slips("covariance-unsquared") else covariance**2
    det = pencil.write("det", v1 * v2 - off_diagonal)
    if pencil.slips("claim-transposed"):
        point = _last_digits_swapped(pencil, point)
    gaps = [value - mean for value, mean in zip(point, means, strict=True)]
    if pencil.slips("deviation-minus-lost"):
        gaps[pick(pencil, (i for i, gap in enumerate(gaps) if gap < 0))] *= -1
    d1, d2 = gaps
    if pencil.slips("diagonal-not-swapped"):
        if v1 == v2:
            raise NoRoomError
        v1, v2 = v2, v1
    twice = 1 if pencil.slips("cross-term-once") else 2
    if pencil.slips("covariance-ignored"):
        distance = pencil.keep(d1**2 / v1) + pencil.keep(d2**2 / v2)
    elif pencil.slips("inverse-three-places"):
        a, b, c = (to_places(entry / det, 3) for entry in (v2, -covariance, v1))
        distance = a * d1**2 + twice * b * d1 * d2 + c * d2**2
    else:
        distance = pencil.keep(v2 * d1**2 - twice * covariance * d1 * d2 + v1 * d2**2) / det
    distance = pencil.write("distance", distance)
    pencil.write("flag", verdict(distance > 5.991))


def _last_digits_swapped(pencil, values):
    """The list with the units and the tenths exchanged in one entry."""
    digits = [divmod(round(10 * value) % 100, 10) for value in values]
    index = pick(pencil, (i for i, (units, tenths) in enumerate(digits) if units != tenths))
    units, tenths = digits[index]
    return [value + 0.9 * (tenths - units) * (i == index) for i, value in enumerate(values)]
