"""Students of tests, intervals and measures of association."""

from itertools import pairwise
from math import sqrt

from students.pencil import student, to_places

from .habits import (
    misread,
    need,
    off_by,
    one_changed,
    one_dropped,
    one_minus_lost,
    pick,
    read,
    verdict,
)
from .tables import T_CRITICAL


@student(
    "mahalanobis-outlier",
    method={
        "covariance-ignored": (
            "Computes the squared distance as the sum of each squared deviation over its own "
            "variance, ignoring the covariance."
        ),
        "off-diagonal-not-negated": (
            "Inverts the covariance matrix without changing the sign of the off-diagonal entries, "
            "so adds the cross term."
        ),
        "diagonal-not-swapped": (
            "Inverts the covariance matrix without exchanging the two variances on the diagonal."
        ),
    },
    hand={
        "square-not-keyed": (
            "Misses the square key on the covariance in the determinant, and goes on with that "
            "determinant."
        ),
        "deviation-minus-lost": (
            "Drops the minus sign from one negative deviation from the mean, which reverses the "
            "cross term."
        ),
        "deviation-misborrowed": (
            "Gets one deviation from the mean wrong by 1 in the subtraction, and uses it "
            "throughout the distance."
        ),
    },
    rounding={
        "inverse-to-two-places": (
            "Rounds the entries of the inverse covariance matrix to two decimals before computing "
            "the distance."
        ),
    },
)
def mahalanobis_outlier(given, pencil):
    point, means, variances, covariance = read(given, "point", "means", "variances", "covariance")
    first, second = variances
    square = covariance if pencil.slips("square-not-keyed") else covariance**2
    det = pencil.write("det", first * second - square)

    deviations = [value - mean for value, mean in zip(point, means, strict=True)]
    if pencil.slips("deviation-minus-lost"):
        deviations = one_minus_lost(pencil, deviations)
    if pencil.slips("deviation-misborrowed"):
        deviations = one_changed(pencil, deviations, lambda value: off_by(pencil, value, 1))
    u, v = deviations
    adjugate = [second, -covariance, first]
    if pencil.slips("off-diagonal-not-negated"):
        adjugate[1] = covariance
    if pencil.slips("diagonal-not-swapped"):
        adjugate.reverse()
    products = list(zip(adjugate, (u * u, 2 * u * v, v * v), strict=True))
    if pencil.slips("covariance-ignored"):
        distance = pencil.keep(u * u / first) + pencil.keep(v * v / second)
    elif pencil.slips("inverse-to-two-places"):
        distance = sum(to_places(entry / det, 2) * product for entry, product in products)
    else:
        distance = sum(pencil.keep(entry * product) for entry, product in products) / det
    distance = pencil.write("distance", distance)
    pencil.write("flag", verdict(distance > 5.991))


@student(
    "mantel-haenszel",
    method={
        "risk-ratio": (
            "Computes the ratio of claim probabilities instead of odds, for the urban ratio and "
            "again for the crude one; the Mantel-Haenszel formula is right."
        ),
        "ratios-averaged": (
            "Gives the simple mean of the urban and rural odds ratios as the common odds ratio."
        ),
        "totals-omitted": (
            "Adds the cross products of the two territories without dividing each by its "
            "territory's total, in the common odds ratio."
        ),
    },
    hand={
        "count-transposed": (
            "Copies one urban count with two neighbouring digits swapped at the start, and uses "
            "that copy in every part."
        ),
        "pooled-cell-off-by-ten": (
            "Adds one cell of the combined table wrong by 10, in the crude odds ratio."
        ),
        "denominator-unbracketed": (
            "Keys the crude odds ratio as a x d / b x c without brackets, so multiplies by the "
            "last count instead of dividing."
        ),
    },
    rounding={
        "terms-to-one-place": (
            "Rounds each of the four Mantel-Haenszel terms to one decimal before adding and "
            "dividing."
        ),
    },
)
def mantel_haenszel(given, pencil):
    urban, rural = read(given, "urban", "rural")

    def ratio(a, b, c, d):
        if pencil.slips("risk-ratio"):
            return pencil.keep(a / (a + b)) / pencil.keep(c / (c + d))
        return a * d / (b * c)

    if pencil.slips("count-transposed"):
        urban = one_changed(pencil, urban, pencil.transposed)
    urban_ratio = pencil.write("urban_ratio", ratio(*urban))

    pooled = [u + r for u, r in zip(urban, rural, strict=True)]
    if pencil.slips("pooled-cell-off-by-ten"):
        pooled = one_changed(pencil, pooled, lambda count: off_by(pencil, count, 10))
    a, b, c, d = pooled
    pencil.write(
        "crude", a * d / b * c if pencil.slips("denominator-unbracketed") else ratio(*pooled)
    )

    if pencil.slips("ratios-averaged"):
        pencil.write("common", (urban_ratio + pencil.keep(ratio(*rural))) / 2)
        return
    terms = []
    for a, b, c, d in (urban, rural):
        total = 1 if pencil.slips("totals-omitted") else a + b + c + d
        terms += [a * d / total, b * c / total]
    if pencil.slips("terms-to-one-place"):
        terms = [to_places(term, 1) for term in terms]
    terms = [pencil.keep(term) for term in terms]
    pencil.write("common", sum(terms[::2]) / sum(terms[1::2]))


@student(
    "paired-fold-test",
    method={
        "divides-by-n": (
            "Divides the sum of squared deviations by n instead of n - 1 in the standard deviation."
        ),
        "root-n-omitted": (
            "Computes t as the mean difference over the standard deviation, without the square "
            "root of n."
        ),
        "absolute-differences": (
            "Takes every difference as the larger error minus the smaller, and uses those in the "
            "mean and the standard deviation."
        ),
    },
    hand={
        "one-minus-lost": (
            "Writes one negative difference as positive, and uses it in the mean and the standard "
            "deviation."
        ),
        "difference-misborrowed": (
            "Gets one difference wrong by 1 in the subtraction, and uses it in the mean and the "
            "standard deviation."
        ),
        "square-left-out": (
            "Leaves one squared deviation out when adding them for the standard deviation."
        ),
    },
    rounding={
        "se-to-one-place": (
            "Rounds the standard error of the mean difference to one decimal before dividing for t."
        ),
    },
)
def paired_fold_test(given, pencil):
    first, second = read(given, "first", "second")
    differences = [a - b for a, b in zip(first, second, strict=True)]
    n = len(differences)
    if pencil.slips("absolute-differences"):
        need(min(differences) < 0)
        differences = [abs(difference) for difference in differences]
    if pencil.slips("one-minus-lost"):
        differences = one_minus_lost(pencil, differences)
    if pencil.slips("difference-misborrowed"):
        differences = one_changed(pencil, differences, lambda value: off_by(pencil, value, 1))
    gap = pencil.write("gap", sum(differences) / n)

    squares = [pencil.keep((difference - gap) ** 2) for difference in differences]
    if pencil.slips("square-left-out"):
        squares = one_dropped(pencil, squares)
    divisor = n if pencil.slips("divides-by-n") else n - 1
    sd = pencil.write("sd", sqrt(pencil.keep(sum(squares) / divisor)))

    se = sd if pencil.slips("root-n-omitted") else sd / sqrt(n)
    se = to_places(se, 1) if pencil.slips("se-to-one-place") else pencil.keep(se)
    need(se)
    t = pencil.write("t", gap / se)
    pencil.write("reject", verdict(abs(t) > T_CRITICAL[n - 1]))


def ranks(values):
    return [
        sum(other < value for other in values) + (values.count(value) + 1) / 2 for value in values
    ]


@student(
    "spearman-correlation",
    method={
        "one-minus-omitted": (
            "Gives 6 times the sum of squares over n(n^2 - 1) as the correlation, without "
            "subtracting it from 1."
        ),
        "t-with-n-minus-one": "Uses n - 1 instead of n - 2 under the root in the t statistic.",
        "rho-not-squared": "Uses 1 - rho instead of 1 - rho^2 under the root in the t statistic.",
    },
    hand={
        "neighbouring-ranks-swapped": (
            "Gives two losses that are next to each other in size each other's ranks, where that "
            "changes the sum of squares."
        ),
        "one-difference-not-squared": (
            "Enters the absolute value of one rank difference of 2 or more in the column of "
            "squares, without squaring it."
        ),
        "accounts-miscounted": (
            "Counts one account too few when computing the correlation, and keeps that n in the t "
            "statistic."
        ),
    },
    rounding={
        "rho-to-two-places": (
            "Reports the correlation properly but rounds it to two decimals in the t statistic."
        ),
    },
)
def spearman_correlation(given, pencil):
    score_ranks, loss_ranks = map(ranks, read(given, "x", "y"))
    n = len(score_ranks)
    if pencil.slips("neighbouring-ranks-swapped"):
        order = sorted(range(n), key=loss_ranks.__getitem__)
        i, j = pick(
            pencil, ((i, j) for i, j in pairwise(order) if score_ranks[i] != score_ranks[j])
        )
        loss_ranks[i], loss_ranks[j] = loss_ranks[j], loss_ranks[i]
    squares = [(a - b) ** 2 for a, b in zip(score_ranks, loss_ranks, strict=True)]
    if pencil.slips("one-difference-not-squared"):
        squares = one_changed(pencil, squares, sqrt)
    total = pencil.write("squares", sum(squares))

    if pencil.slips("accounts-miscounted"):
        n -= 1
    fraction = pencil.keep(6 * total / (n * (n * n - 1)))
    rho = pencil.write("rho", fraction if pencil.slips("one-minus-omitted") else 1 - fraction)

    if pencil.slips("rho-to-two-places"):
        rho = to_places(rho, 2)
    df = n - 1 if pencil.slips("t-with-n-minus-one") else n - 2
    unexplained = pencil.keep(1 - (rho if pencil.slips("rho-not-squared") else rho**2))
    need(unexplained > 0)
    pencil.write("t", rho * sqrt(df / unexplained))


@student(
    "stratified-mean",
    method={
        "weights-by-sample-size": (
            "Weights the stratum means by their shares of the sample instead of the file in the "
            "estimate; the standard error uses the file's shares."
        ),
        "shares-not-squared": (
            "Multiplies each stratum's s^2 / n by its share instead of its squared share in the "
            "variance."
        ),
        "standard-errors-added": (
            "Gives the sum of share x s / sqrt(n) over the strata as the standard error, instead "
            "of adding variances."
        ),
    },
    hand={
        "mean-transposed": "Swaps two neighbouring digits of one stratum's mean in the estimate.",
        "one-square-not-keyed": (
            "Misses the square key on one stratum's standard deviation in the variance."
        ),
        "size-from-wrong-row": (
            "Divides one stratum's variance term by the sample size from a neighbouring row."
        ),
    },
    rounding={
        "squared-shares-to-two-places": (
            "Rounds each squared share to two decimals in the variance."
        ),
    },
)
def stratified_mean(given, pencil):
    shares, sizes, means, sds = read(given, "shares", "sizes", "means", "sds")
    weights = shares
    if pencil.slips("weights-by-sample-size"):
        weights = [size / sum(sizes) for size in sizes]
    if pencil.slips("mean-transposed"):
        means = one_changed(pencil, means, pencil.transposed)
    estimate = pencil.write(
        "estimate", sum(w * mean for w, mean in zip(weights, means, strict=True))
    )

    factors = shares if pencil.slips("shares-not-squared") else [share**2 for share in shares]
    if pencil.slips("squared-shares-to-two-places"):
        factors = [to_places(factor, 2) for factor in factors]
    variances = [sd**2 for sd in sds]
    if pencil.slips("one-square-not-keyed"):
        variances = one_changed(pencil, variances, sqrt)
    if pencil.slips("size-from-wrong-row"):
        rows = range(len(sizes))
        i, j = pick(
            pencil, ((i, j) for i in rows for j in rows if abs(i - j) == 1 and sizes[i] != sizes[j])
        )
        sizes[i] = sizes[j]
    terms = [
        pencil.keep(factor * variance / size)
        for factor, variance, size in zip(factors, variances, sizes, strict=True)
    ]
    se = sum(map(sqrt, terms)) if pencil.slips("standard-errors-added") else sqrt(sum(terms))
    se = pencil.write("se", se)
    pencil.write("upper", estimate + 1.96 * se)


@student(
    "two-proportion-test",
    method={
        "rates-averaged": "Takes the simple mean of the two lapse rates as the common probability.",
        "unpooled-se": (
            "Computes the standard error from each channel's own lapse rate instead of the common "
            "one."
        ),
        "se-over-total-size": "Computes the standard error as sqrt(p(1 - p) / (n_A + n_B)).",
    },
    hand={
        "lapses-misread": (
            "Reads a digit of channel B's lapse count, not its first, as a similar-looking digit "
            "at the start, and uses that count in every part."
        ),
        "se-zero-lost": (
            "Copies the standard error from the calculator with its zero after the point missing, "
            "so ten times too large, and goes on with it."
        ),
        "difference-reversed": (
            "Keys the two lapse rates in the wrong order, B minus A, in the z statistic."
        ),
    },
    rounding={
        "rates-to-two-places": (
            "Rounds each channel's lapse rate to two decimals before subtracting them for z."
        ),
    },
)
def two_proportion_test(given, pencil):
    n_a, n_b, lapses_a, lapses_b = read(given, "n_a", "n_b", "lapses_a", "lapses_b")
    if pencil.slips("lapses-misread"):
        lapses_b = misread(pencil, lapses_b)
    rate_a, rate_b = pencil.keep(lapses_a / n_a), pencil.keep(lapses_b / n_b)
    if pencil.slips("rates-averaged"):
        pooled = (rate_a + rate_b) / 2
    else:
        pooled = (lapses_a + lapses_b) / (n_a + n_b)
    pooled = pencil.write("pooled", pooled)

    if pencil.slips("unpooled-se"):
        variance = rate_a * (1 - rate_a) / n_a + rate_b * (1 - rate_b) / n_b
    elif pencil.slips("se-over-total-size"):
        variance = pooled * (1 - pooled) / (n_a + n_b)
    else:
        variance = pooled * (1 - pooled) * pencil.keep(1 / n_a + 1 / n_b)
    se = sqrt(pencil.keep(variance))
    if pencil.slips("se-zero-lost"):
        need(se < 0.1)
        se *= 10
    se = pencil.write("se", se)

    if pencil.slips("rates-to-two-places"):
        rate_a, rate_b = to_places(rate_a, 2), to_places(rate_b, 2)
    difference = rate_b - rate_a if pencil.slips("difference-reversed") else rate_a - rate_b
    z = pencil.write("z", difference / se)
    pencil.write("reject", verdict(abs(z) > 1.96))
