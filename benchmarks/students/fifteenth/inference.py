"""Students of classical estimates and tests."""

from itertools import pairwise
from math import sqrt

from students.fifteenth.habits import misread, off_by, pick, read, transpose_one, verdict
from students.pencil import NoRoomError, student, to_places

# Two-sided 5% points of t, by degrees of freedom.
T_CRITICAL = {3: 3.182, 4: 2.776, 5: 2.571, 6: 2.447, 7: 2.365, 8: 2.306, 9: 2.262}


@student(
    "mantel-haenszel",
    method={
        "risk-ratios": (
            "Compares claim probabilities instead of odds in the urban and the crude ratio; the "
            "Mantel-Haenszel formula is applied correctly."
        ),
        "ratios-averaged": (
            "Takes the common odds ratio as the simple mean of the urban and rural odds ratios."
        ),
        "totals-left-out": (
            "Adds the cross products ad and bc over the territories without dividing each by its "
            "territory's total."
        ),
    },
    hand={
        "count-transposed": (
            "Copies one urban count with two neighbouring digits swapped, and uses that copy "
            "throughout."
        ),
        "pooled-cell-off-by-ten": (
            "Adds one cell of the combined table wrongly by 10, in the crude ratio only."
        ),
        "total-misses-a-cell": (
            "Leaves one of the four counts out of the rural total in the Mantel-Haenszel estimate."
        ),
    },
    rounding={
        "odds-two-places": (
            "Rounds each group's odds to two decimals before dividing them, in the urban and the "
            "crude ratio."
        ),
    },
)
def mantel_haenszel(given, pencil):
    urban, rural = read(given, "urban", "rural")
    if pencil.slips("count-transposed"):
        urban = transpose_one(pencil, urban)

    def ratio(a, b, c, d):
        if pencil.slips("risk-ratios"):
            return pencil.keep(a / (a + b)) / pencil.keep(c / (c + d))
        if pencil.slips("odds-two-places"):
            return to_places(a / b, 2) / to_places(c / d, 2)
        return a * d / (b * c)

    urban_ratio = pencil.write("urban_ratio", ratio(*urban))
    pooled = [one + other for one, other in zip(urban, rural, strict=True)]
    if pencil.slips("pooled-cell-off-by-ten"):
        index = pick(pencil, (i for i, cell in enumerate(pooled) if cell > 20))
        pooled[index] = off_by(pencil, pooled[index], 10)
    pencil.write("crude", ratio(*pooled))
    totals = [sum(urban), sum(rural)]
    if pencil.slips("total-misses-a-cell"):
        totals[1] -= pick(pencil, rural)
    if pencil.slips("totals-left-out"):
        totals = [1, 1]
    if pencil.slips("ratios-averaged"):
        common = (urban_ratio + pencil.keep(ratio(*rural))) / 2
    else:
        tables = list(zip((urban, rural), totals, strict=True))
        top = sum(pencil.keep(a * d / total) for (a, _, _, d), total in tables)
        common = top / sum(pencil.keep(b * c / total) for (_, b, c, _), total in tables)
    pencil.write("common", common)


@student(
    "paired-fold-test",
    method={
        "divisor-n": (
            "Divides the sum of squared deviations by n instead of n - 1 for the standard "
            "deviation."
        ),
        "root-n-omitted": (
            "Divides the mean difference by the standard deviation itself, not by its standard "
            "error."
        ),
        "absolute-differences": (
            "Takes every difference as the larger error minus the smaller, and uses those "
            "differences throughout."
        ),
    },
    hand={
        "one-minus-lost": (
            "Writes one negative difference as positive, and uses it so in the mean and the "
            "standard deviation."
        ),
        "difference-off-by-one": (
            "Gets one difference wrong by 1 in the subtraction, and uses it in the mean and the "
            "standard deviation."
        ),
        "root-forgotten": (
            "Forgets the square root and gives the sample variance as the standard deviation, then "
            "uses it as such in t."
        ),
    },
    rounding={
        "error-one-place": (
            "Rounds the standard error to one decimal before dividing the mean difference by it."
        ),
    },
)
def paired_fold_test(given, pencil):
    first, second = read(given, "first", "second")
    n = len(first)
    differences = [round(a - b, 9) for a, b in zip(first, second, strict=True)]
    negative = [i for i, difference in enumerate(differences) if difference < 0]
    if pencil.slips("absolute-differences"):
        if not negative:
            raise NoRoomError
        differences = [abs(difference) for difference in differences]
    if pencil.slips("one-minus-lost"):
        differences[pick(pencil, negative)] *= -1
    if pencil.slips("difference-off-by-one"):
        index = pick(pencil, range(n))
        differences[index] = off_by(pencil, differences[index], 1)
    gap = pencil.write("gap", sum(differences) / n)
    squares = pencil.keep(sum((difference - gap) ** 2 for difference in differences))
    variance = pencil.keep(squares / (n if pencil.slips("divisor-n") else n - 1))
    sd = pencil.write("sd", variance if pencil.slips("root-forgotten") else sqrt(variance))
    se = sd if pencil.slips("root-n-omitted") else pencil.keep(sd / sqrt(n))
    if pencil.slips("error-one-place"):
        se = to_places(se, 1)
    if not se:
        raise NoRoomError
    t = pencil.write("t", gap / se)
    pencil.write("reject", verdict(abs(t) > T_CRITICAL[n - 1]))


def _ranks(values):
    """From the smallest up, with ties sharing their mean rank."""
    return [sum(v < value for v in values) + (values.count(value) + 1) / 2 for value in values]


@student(
    "spearman-correlation",
    method={
        "one-minus-omitted": (
            "Gives 6 times the sum over n(n^2 - 1) as the correlation, without subtracting it from "
            "1."
        ),
        "n-minus-one-in-t": "Uses n - 1 instead of n - 2 under the root in the t statistic.",
        "rho-unsquared-in-t": (
            "Uses 1 - rho instead of 1 - rho^2 under the root in the t statistic."
        ),
    },
    hand={
        "close-losses-misranked": "Ranks the two closest losses in the wrong order.",
        "difference-not-squared": (
            "Enters one rank difference of size 2 or more in the sum by its size instead of its "
            "square."
        ),
        "accounts-miscounted": (
            "Counts one account too few when putting n into the correlation, and keeps that n for "
            "the t statistic."
        ),
    },
    rounding={
        "rho-two-places": (
            "Rounds the correlation to two decimals before working the t statistic, having "
            "answered it in full."
        ),
    },
)
def spearman_correlation(given, pencil):
    xs, ys = read(given, "x", "y")
    n = len(xs)
    loss_ranks = _ranks(ys)
    if pencil.slips("close-losses-misranked"):
        neighbours = pairwise(sorted(range(n), key=ys.__getitem__))
        i, j = min(neighbours, key=lambda pair: ys[pair[1]] - ys[pair[0]])
        loss_ranks[i], loss_ranks[j] = loss_ranks[j], loss_ranks[i]
    terms = [(a - b) ** 2 for a, b in zip(_ranks(xs), loss_ranks, strict=True)]
    if pencil.slips("difference-not-squared"):
        index = pick(pencil, (i for i, term in enumerate(terms) if term >= 4))
        terms[index] = sqrt(terms[index])
    squares = pencil.write("squares", sum(terms))
    if pencil.slips("accounts-miscounted"):
        n -= 1
    share = pencil.keep(6 * squares / (n * (n * n - 1)))
    rho = pencil.write("rho", share if pencil.slips("one-minus-omitted") else 1 - share)
    if pencil.slips("rho-two-places"):
        rho = to_places(rho, 2)
    if abs(rho) >= 1:
        raise NoRoomError
    df = n - 1 if pencil.slips("n-minus-one-in-t") else n - 2
    unexplained = pencil.keep(1 - (rho if pencil.slips("rho-unsquared-in-t") else rho**2))
    pencil.write("t", rho * sqrt(df / unexplained))


@student(
    "stratified-mean",
    method={
        "weighted-by-sample": (
            "Weights the stratum means by the numbers sampled instead of the shares of the file, "
            "in the estimate only."
        ),
        "shares-unsquared": (
            "Weights each stratum's s^2/n by its share instead of its squared share."
        ),
        "errors-added": (
            "Adds the strata's share times s over root n, instead of adding their squares and "
            "taking the root."
        ),
    },
    hand={
        "mean-transposed": "Swaps two neighbouring digits of one stratum's mean in the estimate.",
        "one-sd-unsquared": (
            "Misses the square on one stratum's standard deviation in the variance."
        ),
        "root-forgotten": (
            "Forgets the square root and gives the variance as the standard error, then uses it as "
            "such in the interval."
        ),
    },
    rounding={
        "squared-shares-two-places": "Rounds each squared share to two decimals in the variance.",
    },
)
def stratified_mean(given, pencil):
    shares, sizes, means, sds = read(given, "shares", "sizes", "means", "sds")
    if pencil.slips("mean-transposed"):
        means = transpose_one(pencil, means)
    weights = shares
    if pencil.slips("weighted-by-sample"):
        weights = [size / sum(sizes) for size in sizes]
    estimate = sum(weight * mean for weight, mean in zip(weights, means, strict=True))
    estimate = pencil.write("estimate", estimate)
    weights = shares if pencil.slips("shares-unsquared") else [share**2 for share in shares]
    if pencil.slips("squared-shares-two-places"):
        weights = [to_places(weight, 2) for weight in weights]
    spreads = [sd**2 for sd in sds]
    if pencil.slips("one-sd-unsquared"):
        index = pick(pencil, range(len(sds)))
        spreads[index] = sds[index]
    terms = [w * spread / size for w, spread, size in zip(weights, spreads, sizes, strict=True)]
    if pencil.slips("errors-added"):
        se = sum(pencil.keep(sqrt(term)) for term in terms)
    else:
        variance = sum(map(pencil.keep, terms))
        se = variance if pencil.slips("root-forgotten") else sqrt(variance)
    se = pencil.write("se", se)
    pencil.write("upper", estimate + 1.96 * se)


@student(
    "two-proportion-test",
    method={
        "rates-averaged": "Takes the common probability as the simple mean of the two lapse rates.",
        "unpooled-error": (
            "Works the standard error from each channel's own lapse rate instead of the common one."
        ),
        "one-combined-sample": "Works the standard error as the root of p(1 - p)/(nA + nB).",
    },
    hand={
        "lapses-transposed": (
            "Copies one channel's number of lapses with two neighbouring digits swapped, and uses "
            "that copy throughout."
        ),
        "size-misread": (
            "Takes one digit of channel B's number of policies for a similar-looking digit in the "
            "standard error only."
        ),
        "difference-reversed": "Subtracts the rates as B minus A, which reverses the sign of z.",
    },
    rounding={
        "rates-two-places": (
            "Rounds the two lapse rates to two decimals before subtracting them for z."
        ),
    },
)
def two_proportion_test(given, pencil):
    n_a, n_b, lapses_a, lapses_b = read(given, "n_a", "n_b", "lapses_a", "lapses_b")
    if pencil.slips("lapses-transposed"):
        lapses_a, lapses_b = transpose_one(pencil, [lapses_a, lapses_b])
        if lapses_a >= n_a or lapses_b >= n_b:
            raise NoRoomError
    rate_a, rate_b = pencil.keep(lapses_a / n_a), pencil.keep(lapses_b / n_b)
    if pencil.slips("rates-averaged"):
        pooled = (rate_a + rate_b) / 2
    else:
        pooled = (lapses_a + lapses_b) / (n_a + n_b)
    pooled = pencil.write("pooled", pooled)
    if pencil.slips("size-misread"):
        n_b = misread(pencil, n_b)
    if pencil.slips("unpooled-error"):
        variance = rate_a * (1 - rate_a) / n_a + rate_b * (1 - rate_b) / n_b
    elif pencil.slips("one-combined-sample"):
        variance = pooled * (1 - pooled) / (n_a + n_b)
    else:
        variance = pooled * (1 - pooled) * (1 / n_a + 1 / n_b)
    se = pencil.write("se", sqrt(pencil.keep(variance)))
    if pencil.slips("rates-two-places"):
        rate_a, rate_b = to_places(rate_a, 2), to_places(rate_b, 2)
    difference = rate_b - rate_a if pencil.slips("difference-reversed") else rate_a - rate_b
    z = pencil.write("z", difference / se)
    pencil.write("reject", verdict(abs(z) > 1.96))
