"""Classical tests and intervals."""

from math import log, log10, sqrt, tanh
from statistics import NormalDist

from students.eleventh.habits import (
    CHI_SQUARE_5_PERCENT,
    change_one,
    coarsened,
    decision,
    drop_one,
    kept_or_rounded,
    last_digit_misread,
    off_by,
    pick,
    read,
    require,
    transpose_one,
)
from students.pencil import student, to_places

NORMAL_POINTS = {0.05: 1.645, 0.025: 1.960, 0.01: 2.326, 0.005: 2.576}
# Two-sided 5% points, which the question prints but `given` does not hold.
T_POINTS = dict(enumerate((
    2.571, 2.447, 2.365, 2.306, 2.262, 2.228, 2.201, 2.179, 2.160, 2.145, 2.131, 2.120,
    2.110, 2.101, 2.093, 2.086, 2.080, 2.074, 2.069, 2.064, 2.060, 2.056, 2.052, 2.048,
    2.045, 2.042, 2.040, 2.037, 2.035, 2.032, 2.030, 2.028, 2.026, 2.024, 2.023, 2.021,
), start=5))  # fmt: skip


@student(
    "contingency-chi-square",
    method={
        "divides-by-observed": "Divides each squared difference by the observed count instead of "
        "the expected count.",
        "renewed-row-only": "Sums (O - E)^2/E over the renewed row only.",
        "cells-minus-one-degrees": "Takes the number of cells minus one as the degrees of freedom.",
    },
    hand={
        "grand-total-out-by-ten": "Adds up the grand total 10 too high or too low, and uses it "
        "for every expected count with the right row and column totals.",
        "one-cell-not-squared": "Enters one cell in the statistic as |O - E|/E, without the "
        "square.",
        "one-cell-left-out": "Misses one cell's contribution when adding up the statistic.",
    },
    rounding={
        "whole-expected-counts": "Answers the first part properly, but rounds all the expected "
        "counts to whole numbers for the statistic.",
    },
)
def contingency_chi_square(given, pencil):
    renewed, lapsed = read(given, "renewed", "lapsed")
    observed = renewed + lapsed
    columns = [a + b for a, b in zip(renewed, lapsed, strict=True)]
    total = sum(observed)
    if pencil.slips("grand-total-out-by-ten"):
        total = off_by(pencil, total, 10)
    expected = [sum(row) * column / total for row in (renewed, lapsed) for column in columns]
    expected = [pencil.write("expected", expected[0]), *map(pencil.keep, expected[1:])]

    if pencil.slips("whole-expected-counts"):
        expected = [to_places(count, 0) for count in expected]
    gaps = [abs(o - e) for o, e in zip(observed, expected, strict=True)]
    divisors = observed if pencil.slips("divides-by-observed") else expected
    terms = [gap**2 / divisor for gap, divisor in zip(gaps, divisors, strict=True)]
    if pencil.slips("one-cell-not-squared"):
        i = pick(pencil, gaps, lambda gap: gap not in (0, 1))
        terms[i] /= gaps[i]
    if pencil.slips("renewed-row-only"):
        terms = terms[: len(renewed)]
    if pencil.slips("one-cell-left-out"):
        terms = drop_one(pencil, terms)
    statistic = pencil.write("statistic", sum(map(pencil.keep, terms)))

    degrees = len(observed if pencil.slips("cells-minus-one-degrees") else columns) - 1
    require(degrees in CHI_SQUARE_5_PERCENT)
    critical = pencil.write("critical", CHI_SQUARE_5_PERCENT[degrees])
    pencil.write("reject", decision(statistic, critical))


@student(
    "fisher-z-limit",
    method={
        "se-from-n": "Takes the standard error as 1/sqrt(n) instead of 1/sqrt(n - 3).",
        "not-transformed-back": "Gives z - 1.96 se as the limit, without transforming it back to "
        "a correlation.",
        "margin-taken-from-r": "Gives r - 1.96 se as the limit, applying the standard error of z "
        "directly to the correlation.",
    },
    hand={
        "common-log-key": "Presses the base 10 log key for ln in z = 0.5 ln((1 + r)/(1 - r)).",
        "n-digits-swapped": "Copies the sample size with its digits swapped.",
        "plus-keyed-for-minus": "Keys z + 1.96 se for z - 1.96 se, and so gives the upper limit.",
    },
    rounding={
        "z-limit-to-two-decimals": "Rounds the lower limit on the z scale to two decimals before "
        "transforming it back.",
    },
)
def fisher_z_limit(given, pencil):
    r, n = read(given, "r", "n")
    logarithm = log10 if pencil.slips("common-log-key") else log
    z = pencil.write("z", logarithm((1 + r) / (1 - r)) / 2)

    if pencil.slips("n-digits-swapped"):
        n = pencil.transposed(n)
    se = pencil.write("se", 1 / sqrt(n if pencil.slips("se-from-n") else n - 3))

    margin = pencil.keep(1.96 * se)
    if pencil.slips("plus-keyed-for-minus"):
        margin = -margin
    if pencil.slips("margin-taken-from-r"):
        lower = r - margin
    elif pencil.slips("not-transformed-back"):
        lower = z - margin
    else:
        lower = tanh(kept_or_rounded(pencil, "z-limit-to-two-decimals", z - margin, 2))
    pencil.write("lower", lower)


@student(
    "one-way-anova",
    method={
        "unweighted-grand-mean": "Takes the grand mean as the plain average of the team means, "
        "while still weighting the squared deviations by team size.",
        "between-without-sizes": "Adds the squared deviations of the team means from the grand "
        "mean without multiplying them by the team sizes.",
        "plain-average-of-variances": "Takes the mean square within as the unweighted average of "
        "the teams' variances.",
    },
    hand={
        "mean-digits-swapped": "Copies one team's mean with its last two digits swapped, and uses "
        "it for both the grand mean and the deviation.",
        "one-sd-not-squared": "Misses the square on one team's standard deviation in the sum of "
        "squares within.",
        "calls-miscounted": "Gets the within degrees of freedom, calls minus teams, one too high "
        "or too low by a slip of arithmetic.",
    },
    rounding={
        "grand-mean-to-whole-number": "Rounds the grand mean to a whole number before taking the "
        "deviations of the team means.",
    },
)
def one_way_anova(given, pencil):
    sizes, means, sds = read(given, "sizes", "means", "sds")
    teams, calls = len(sizes), sum(sizes)
    if pencil.slips("mean-digits-swapped"):
        means = change_one(
            pencil, means, _units_and_tenths_swapped, lambda m: _units_and_tenths_swapped(m) != m
        )
    if pencil.slips("unweighted-grand-mean"):
        grand = sum(means) / teams
    else:
        grand = sum(n * mean for n, mean in zip(sizes, means, strict=True)) / calls
    grand = kept_or_rounded(pencil, "grand-mean-to-whole-number", grand, 0)
    weights = [1] * teams if pencil.slips("between-without-sizes") else sizes
    squares = [pencil.keep(n * (mean - grand) ** 2) for n, mean in zip(weights, means, strict=True)]
    between = pencil.write("between", sum(squares) / (teams - 1))

    variances = [sd**2 for sd in sds]
    if pencil.slips("one-sd-not-squared"):
        variances = change_one(pencil, variances, sqrt)
    degrees = calls - teams
    if pencil.slips("calls-miscounted"):
        degrees = off_by(pencil, degrees, 1)
    if pencil.slips("plain-average-of-variances"):
        within = sum(variances) / teams
    else:
        within = sum((n - 1) * v for n, v in zip(sizes, variances, strict=True)) / degrees
    within = pencil.write("error", within)

    f = pencil.write("f", between / within)
    pencil.write("reject", decision(f, _printed_f_point(calls - teams)))


def _units_and_tenths_swapped(value):
    text = f"{value:.1f}"
    return float(f"{text[:-3]}{text[-1]}.{text[-3]}")


def _printed_f_point(degrees):
    """The upper 5% point of F for three teams, which has a closed form."""
    return to_places(degrees / 2 * (0.05 ** (-2 / degrees) - 1), 3)


@student(
    "pooled-t-test",
    method={
        "pools-standard-deviations": "Pools the standard deviations without squaring either, and "
        "treats the result as the pooled variance.",
        "plain-average-of-variances": "Takes the pooled variance as the unweighted average of the "
        "two variances.",
        "se-from-total-size": "Takes the standard error as sqrt(pooled/(n_A + n_B)) instead of "
        "sqrt(pooled (1/n_A + 1/n_B)).",
    },
    hand={
        "sds-from-wrong-rows": "Copies each office's standard deviation from the other office's "
        "row, so that each variance gets the other's weight.",
        "root-closed-early": "Closes the square root after the pooled variance, keying "
        "sqrt(pooled) times (1/n_A + 1/n_B).",
        "difference-out-by-one": "Gets the difference of the means too high or too low by 1 in "
        "the subtraction.",
    },
    rounding={
        "reciprocals-to-two-decimals": "Rounds 1/n_A and 1/n_B to two decimals each in the "
        "standard error.",
    },
)
def pooled_t_test(given, pencil):
    n_a, n_b, sd_a, sd_b = read(given, "n_a", "n_b", "sd_a", "sd_b")
    mean_a, mean_b = read(given, "mean_a", "mean_b")
    degrees = n_a + n_b - 2
    if pencil.slips("sds-from-wrong-rows"):
        require(n_a != n_b)
        sd_a, sd_b = sd_b, sd_a
    power = 1 if pencil.slips("pools-standard-deviations") else 2
    if pencil.slips("plain-average-of-variances"):
        require(n_a != n_b)
        pooled = (sd_a**2 + sd_b**2) / 2
    else:
        pooled = ((n_a - 1) * sd_a**power + (n_b - 1) * sd_b**power) / degrees
    pooled = pencil.write("pooled", pooled)

    if pencil.slips("se-from-total-size"):
        factor = 1 / (n_a + n_b)
    elif pencil.slips("reciprocals-to-two-decimals"):
        factor = to_places(1 / n_a, 2) + to_places(1 / n_b, 2)
    else:
        factor = pencil.keep(1 / n_a + 1 / n_b)
    se = sqrt(pooled) * factor if pencil.slips("root-closed-early") else sqrt(pooled * factor)
    se = pencil.write("se", se)

    difference = mean_a - mean_b
    if pencil.slips("difference-out-by-one"):
        difference = off_by(pencil, difference, 1)
    t = pencil.write("t", difference / se)
    pencil.write("reject", decision(abs(t), T_POINTS[int(degrees)]))


@student(
    "z-test-power",
    method={
        "two-sided-point": "Uses the two-sided normal point, for half the level, in the cutoff.",
        "type-two-error": "Gives the probability of a sample mean below the cutoff, the type II "
        "error, as the power.",
        "standardizes-with-sd": "In the power, divides the cutoff minus the true mean by the "
        "population standard deviation instead of the standard error.",
    },
    hand={
        "n-last-digit-misread": "Misreads the last digit of the sample size as a similar-looking "
        "digit.",
        "margin-digits-swapped": "Writes the margin, normal point times standard error, to two "
        "decimals with two neighbouring digits swapped, and adds that to the null mean.",
        "neighbouring-table-row": "Looks up the power one row away in the normal table, at a z, "
        "rounded to two decimals, that is 0.1 too high or too low.",
    },
    rounding={
        "z-to-one-decimal": "Rounds the standardized cutoff to one decimal before finding the "
        "normal area.",
    },
)
def z_test_power(given, pencil):
    null_mean, true_mean, sd, n, alpha = read(given, "null_mean", "true_mean", "sd", "n", "alpha")
    if pencil.slips("n-last-digit-misread"):
        n = last_digit_misread(n)
    se = pencil.write("se", sd / sqrt(n))

    area = alpha / 2 if pencil.slips("two-sided-point") else alpha
    require(area in NORMAL_POINTS)
    margin = pencil.keep(NORMAL_POINTS[area] * se)
    if pencil.slips("margin-digits-swapped"):
        [margin] = transpose_one(pencil, [to_places(margin, 2)])
    cutoff = pencil.write("cutoff", null_mean + margin)

    z = pencil.keep((cutoff - true_mean) / (sd if pencil.slips("standardizes-with-sd") else se))
    if pencil.slips("z-to-one-decimal"):
        z = coarsened(z, 1)
    if pencil.slips("neighbouring-table-row"):
        z = off_by(pencil, to_places(z, 2), 0.1)
    below = NormalDist().cdf(z)
    pencil.write("power", below if pencil.slips("type-two-error") else 1 - below)
