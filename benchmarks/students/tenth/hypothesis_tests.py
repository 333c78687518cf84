"""Tests of means and of independence, power, and an interval for a correlation."""

from math import log, log10, sqrt, tanh
from statistics import NormalDist

from students.pencil import student, to_places
from students.tenth.habits import (
    CHI_SQUARE_5,
    misread,
    need,
    numbers,
    off_by,
    read,
    verdict,
    with_one_changed,
    without_one,
)

NORMAL_POINTS = {0.05: 1.645, 0.025: 1.96, 0.01: 2.326, 0.005: 2.576}
# Two-sided 5% points on 1 to 40 degrees of freedom, as the statement quotes them.
T_POINTS = (
    12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228,
    2.201, 2.179, 2.160, 2.145, 2.131, 2.120, 2.110, 2.101, 2.093, 2.086,
    2.080, 2.074, 2.069, 2.064, 2.060, 2.056, 2.052, 2.048, 2.045, 2.042,
    2.040, 2.037, 2.035, 2.032, 2.030, 2.028, 2.026, 2.024, 2.023, 2.021,
)  # fmt: skip


def f_point_for_three_groups(error_df):
    """The 5% point that the statement quotes, which has a closed form on 2 degrees of freedom."""
    return to_places(error_df / 2 * (0.05 ** (-2 / error_df) - 1), 3)


@student(
    "contingency-chi-square",
    method={
        "divides-by-observed": "Divides each squared difference by the observed count instead of "
        "the expected count.",
        "renewed-row-only": "Adds (O - E)^2/E over the renewed row only, leaving out the lapsed "
        "row.",
        "df-cells-minus-one": "Reads the critical value on the number of cells minus 1 degrees of "
        "freedom instead of (rows - 1)(columns - 1).",
    },
    hand={
        "grand-total-off-by-ten": "Adds up the grand total 10 too high or too low and uses it in "
        "every expected count, with the right row and column totals.",
        "cell-left-out": "Skips one cell's contribution when adding up the statistic.",
        "count-transposed": "Swaps two neighbouring digits of one observed count when working out "
        "its O - E, the totals and expected counts being right.",
    },
    rounding={
        "whole-expected-counts": "Gives the expected count as asked, but rounds all the expected "
        "counts to whole numbers when working out the statistic.",
    },
)
def contingency_chi_square(given, pencil):
    renewed, lapsed = numbers(given["renewed"]), numbers(given["lapsed"])
    columns = [a + b for a, b in zip(renewed, lapsed, strict=True)]
    total = sum(columns)
    if pencil.slips("grand-total-off-by-ten"):
        total = off_by(pencil, total, 10)
    first, *others = [sum(row) * column / total for row in (renewed, lapsed) for column in columns]
    expected = [pencil.write("expected", first), *map(pencil.keep, others)]

    observed = renewed + lapsed
    if pencil.slips("whole-expected-counts"):
        expected = [to_places(count, 0) for count in expected]
    if pencil.slips("count-transposed"):
        observed = with_one_changed(
            pencil, observed, pencil.transposed, lambda count: count > 10 and count % 10
        )
    divisors = observed if pencil.slips("divides-by-observed") else expected
    terms = [
        pencil.keep((o - e) ** 2 / divisor)
        for o, e, divisor in zip(observed, expected, divisors, strict=True)
    ]
    if pencil.slips("renewed-row-only"):
        terms = terms[: len(columns)]
    if pencil.slips("cell-left-out"):
        terms = without_one(pencil, terms)
    statistic = pencil.write("statistic", sum(terms))

    df = len(observed) - 1 if pencil.slips("df-cells-minus-one") else len(columns) - 1
    need(df in CHI_SQUARE_5)
    critical = pencil.write("critical", CHI_SQUARE_5[df])
    pencil.write("reject", verdict(statistic, critical))


@student(
    "one-way-anova",
    method={
        "unweighted-grand-mean": "Takes the grand mean as the plain average of the team means, "
        "though still weighting the squared deviations by the team sizes.",
        "between-without-sizes": "Adds the squared deviations of the team means from the grand "
        "mean without multiplying them by the team sizes.",
        "within-plain-average": "Takes the mean square within as the plain average of the team "
        "variances.",
    },
    hand={
        "mean-transposed": "Copies one team's mean with its last two digits swapped and uses it "
        "throughout the mean square between.",
        "one-sd-not-squared": "Misses the square on one team's standard deviation in the sum of "
        "squares within.",
        "error-df-off-by-one": "Miscounts the calls, so that the sum of squares within is divided "
        "by 1 more or 1 less than N - 3.",
    },
    rounding={
        "grand-mean-whole": "Rounds the grand mean to a whole number before taking the deviations "
        "of the team means.",
    },
)
def one_way_anova(given, pencil):
    sizes, means, sds = (numbers(given[name]) for name in ("sizes", "means", "sds"))
    teams, calls = len(sizes), sum(sizes)

    def last_two_swapped(mean):
        text = f"{mean:.1f}"
        return float(f"{text[:-3]}{text[-1]}.{text[-3]}")

    if pencil.slips("mean-transposed"):
        means = with_one_changed(
            pencil, means, last_two_swapped, lambda mean: last_two_swapped(mean) != mean
        )
    grand = sum(n * mean for n, mean in zip(sizes, means, strict=True)) / calls
    if pencil.slips("unweighted-grand-mean"):
        grand = sum(means) / teams
    grand = to_places(grand, 0) if pencil.slips("grand-mean-whole") else pencil.keep(grand)
    weights = [1] * teams if pencil.slips("between-without-sizes") else sizes
    squares = [pencil.keep(w * (mean - grand) ** 2) for w, mean in zip(weights, means, strict=True)]
    between = pencil.write("between", sum(squares) / (teams - 1))

    variances = [sd**2 for sd in sds]
    if pencil.slips("one-sd-not-squared"):
        variances = with_one_changed(pencil, variances, sqrt)
    df = off_by(pencil, calls - teams, 1) if pencil.slips("error-df-off-by-one") else calls - teams
    within = pencil.keep(sum((n - 1) * v for n, v in zip(sizes, variances, strict=True))) / df
    if pencil.slips("within-plain-average"):
        within = sum(variances) / teams
    within = pencil.write("error", within)

    f = pencil.write("f", between / within)
    pencil.write("reject", verdict(f, f_point_for_three_groups(calls - teams)))


@student(
    "pooled-t-test",
    method={
        "pools-standard-deviations": "Puts the standard deviations, unsquared, into the pooled "
        "variance formula and treats the result as the pooled variance.",
        "plain-average-of-variances": "Takes the pooled variance as the plain average of the two "
        "sample variances.",
        "se-over-total-size": "Takes the standard error as the root of the pooled variance over "
        "nA + nB, instead of using 1/nA + 1/nB.",
    },
    hand={
        "sds-swapped": "Reads the two standard deviations from each other's rows when pooling.",
        "root-not-pressed": "Forgets the final square root, and gives the pooled variance times "
        "(1/nA + 1/nB) as the standard error.",
        "difference-off-by-one": "Makes a borrowing error in subtracting the means, so that the "
        "difference is 1 too large in size.",
    },
    rounding={
        "reciprocals-two-places": "Rounds 1/nA and 1/nB to two decimals each in the standard "
        "error.",
    },
)
def pooled_t_test(given, pencil):
    n_a, n_b, mean_a, mean_b, sd_a, sd_b = read(
        given, "n_a", "n_b", "mean_a", "mean_b", "sd_a", "sd_b"
    )
    df = n_a + n_b - 2
    if pencil.slips("sds-swapped"):
        need(n_a != n_b and sd_a != sd_b)
        sd_a, sd_b = sd_b, sd_a
    power = 1 if pencil.slips("pools-standard-deviations") else 2
    pooled = pencil.keep((n_a - 1) * sd_a**power + (n_b - 1) * sd_b**power) / df
    if pencil.slips("plain-average-of-variances"):
        pooled = (sd_a**2 + sd_b**2) / 2
    pooled = pencil.write("pooled", pooled)

    factor = pencil.keep(1 / n_a + 1 / n_b)
    if pencil.slips("se-over-total-size"):
        factor = 1 / (n_a + n_b)
    if pencil.slips("reciprocals-two-places"):
        factor = to_places(1 / n_a, 2) + to_places(1 / n_b, 2)
    variance = pencil.keep(pooled * factor)
    se = pencil.write("se", variance if pencil.slips("root-not-pressed") else sqrt(variance))

    difference = mean_a - mean_b
    if pencil.slips("difference-off-by-one"):
        need(round(10 * max(mean_a, mean_b)) % 10 < round(10 * min(mean_a, mean_b)) % 10)
        difference += 1 if difference > 0 else -1
    t = pencil.write("t", difference / se)
    pencil.write("reject", verdict(abs(t), T_POINTS[int(df) - 1]))


@student(
    "z-test-power",
    method={
        "two-sided-point": "Uses the normal point for half the significance level in the cutoff, "
        "as for a two-sided test.",
        "type-two-error": "Gives the area below the cutoff under the true mean, the probability "
        "of a Type II error, as the power.",
        "cutoff-from-true-mean": "Builds the cutoff on the true mean instead of the null mean.",
    },
    hand={
        "n-transposed": "Keys the sample size with its digits swapped in the standard error.",
        "point-transposed": "Keys the normal point with its last two digits swapped (1.654 for "
        "1.645, say) in the cutoff.",
        "table-row-slip": "Reads the normal table one row away, at a z (to two decimals) that is "
        "0.1 too high or too low, for the power.",
    },
    rounding={
        "z-one-place": "Rounds the standardized cutoff to one decimal before finding the power.",
    },
)
def z_test_power(given, pencil):
    null_mean, true_mean, sd, n, alpha = read(given, "null_mean", "true_mean", "sd", "n", "alpha")
    if pencil.slips("n-transposed"):
        n = pencil.transposed(n)
    se = pencil.write("se", sd / pencil.keep(sqrt(n)))

    point = NORMAL_POINTS[alpha / 2 if pencil.slips("two-sided-point") else alpha]
    if pencil.slips("point-transposed"):
        text = str(point)
        point = float(text[:-2] + text[-1] + text[-2])
    centre = true_mean if pencil.slips("cutoff-from-true-mean") else null_mean
    cutoff = pencil.write("cutoff", centre + point * se)

    z = pencil.keep((cutoff - true_mean) / se)
    if pencil.slips("z-one-place"):
        z = to_places(z, 1)
    if pencil.slips("table-row-slip"):
        z = off_by(pencil, to_places(z, 2), 0.1)
    below = NormalDist().cdf(z)
    pencil.write("power", below if pencil.slips("type-two-error") else 1 - below)


@student(
    "fisher-z-limit",
    method={
        "half-left-out": "Takes z as ln((1 + r)/(1 - r)) without the factor 1/2, and later "
        "transforms back with tanh.",
        "se-with-n-minus-two": "Takes the standard error as 1/sqrt(n - 2) instead of "
        "1/sqrt(n - 3).",
        "not-transformed-back": "Gives the lower limit on the z scale, without applying tanh.",
    },
    hand={
        "log-key-for-ln": "Presses the base-10 log key instead of ln when working out z.",
        "n-misread": "Reads the last digit of n as a lookalike (3 and 8, 1 and 7, 0 and 6, 4 as 9, "
        "5 as 6) in the standard error.",
        "margin-added": "Presses plus for minus, adding the margin to z and so transforming back "
        "the upper end.",
    },
    rounding={
        "z-and-se-two-places": "Gives z and its standard error as asked, but rounds both to two "
        "decimals to work out the limit.",
    },
)
def fisher_z_limit(given, pencil):
    r, n = read(given, "r", "n")
    logarithm = log10 if pencil.slips("log-key-for-ln") else log
    log_ratio = pencil.keep_log(logarithm(pencil.keep((1 + r) / (1 - r))))
    z = pencil.write("z", log_ratio if pencil.slips("half-left-out") else log_ratio / 2)

    if pencil.slips("n-misread"):
        n = misread(n)
    lost = 2 if pencil.slips("se-with-n-minus-two") else 3
    se = pencil.write("se", 1 / sqrt(n - lost))

    if pencil.slips("z-and-se-two-places"):
        z, se = to_places(z, 2), to_places(se, 2)
    margin = pencil.keep(1.96 * se)
    lower = pencil.keep_log(z + margin if pencil.slips("margin-added") else z - margin)
    pencil.write("lower", lower if pencil.slips("not-transformed-back") else tanh(lower))
