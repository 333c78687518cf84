"""Students of tests, power and intervals."""

from itertools import pairwise
from math import log, log10, sqrt, tanh
from statistics import NormalDist

from students.ninth.habits import (
    any_index,
    copied,
    first_if,
    noted,
    positive,
    recopied,
    reused,
    root,
    with_one_miscopied,
    with_one_skipped,
)
from students.pencil import student, to_places

# The critical values that the statements print: t from 10 degrees of freedom, chi-square from 1.
T_POINTS = (
    "2.228 2.201 2.179 2.160 2.145 2.131 2.120 2.110 2.101 2.093 2.086"
    " 2.080 2.074 2.069 2.064 2.060 2.056 2.052 2.048 2.045 2.042"
)
T_POINT = dict(enumerate(map(float, T_POINTS.split()), 10))
CHI_SQUARE_POINT = dict(enumerate((3.841, 5.991, 7.815, 9.488, 11.070, 12.592), 1))
NORMAL_POINT = {0.05: 1.645, 0.025: 1.960, 0.01: 2.326, 0.005: 2.576}


@student(
    "pooled-t-test",
    method={
        "plain-average": "Pools by taking the plain average of the two sample variances.",
        "sds-not-squared": "Pools the standard deviations as if they were the variances.",
        "one-over-total": "Uses 1/(nA + nB) in place of 1/nA + 1/nB in the standard error.",
    },
    hand={
        "mean-miscopied": "Swaps two neighbouring digits of A's mean when working out t.",
        "root-closed-early": "Keys the root over the pooled variance only, not over 1/nA + 1/nB.",
        "minus-dropped": "Takes the smaller mean from the larger, so a negative t is positive.",
    },
    rounding={"reciprocals-2dp": "Rounds 1/nA and 1/nB to two decimals before adding them."},
)
def pooled_t_test(given, pencil):
    n_a, n_b = given["n_a"], given["n_b"]
    freedom = n_a + n_b - 2
    power = 1 if pencil.slips("sds-not-squared") else 2
    var_a, var_b = (pencil.keep(given[sd] ** power) for sd in ("sd_a", "sd_b"))
    if n_a != n_b and pencil.slips("plain-average"):
        pooled = (var_a + var_b) / 2
    else:
        pooled = pencil.keep((n_a - 1) * var_a + (n_b - 1) * var_b) / freedom
    pooled = pencil.write("pooled", pooled)

    factor = sum(noted(pencil, "reciprocals-2dp", 1 / n, 2) for n in (n_a, n_b))
    if pencil.slips("one-over-total"):
        factor = pencil.keep(1 / (n_a + n_b))
    if pencil.slips("root-closed-early"):
        se = sqrt(pooled) * factor
    else:
        se = sqrt(pencil.keep(pooled * factor))
    se = pencil.write("se", se)

    difference = copied(pencil, "mean-miscopied", given["mean_a"]) - given["mean_b"]
    if difference < 0 and pencil.slips("minus-dropped"):
        difference = -difference
    t = pencil.write("t", difference / se)
    pencil.write("reject", first_if(abs(t) > T_POINT[freedom]))


@student(
    "contingency-chi-square",
    method={
        "over-observed": "Divides each squared difference by the observed count, not the expected.",
        "first-row-only": "Sums the chi-square terms of the renewed row only.",
        "cells-minus-one": "Takes the degrees of freedom to be the number of cells less one.",
    },
    hand={
        "cell-skipped": "Leaves one of the six terms out when adding up the statistic.",
        "row-total-off-ten": "Loses a carry in the renewed total, 10 too small in every expected.",
        "square-missed": "Misses the square key in one cell, and uses the size of O - E over E.",
    },
    rounding={"whole-expected": "Rounds the expected counts to whole policies in the statistic."},
)
def contingency_chi_square(given, pencil):
    rows = (given["renewed"], given["lapsed"])
    columns = [sum(column) for column in zip(*rows, strict=True)]
    totals = [sum(row) for row in rows]
    has_carry = sum(count % 10 for count in rows[0]) >= 10
    if has_carry and pencil.slips("row-total-off-ten"):
        totals[0] -= 10
    exact = [total * column / sum(totals) for total in totals for column in columns]
    first = pencil.write("expected", exact[0])

    if has_carry:
        # The wrong total goes into the other five expected counts as well.
        pencil.slips("row-total-off-ten")
    expected = [first, *map(pencil.keep, exact[1:])]
    if pencil.slips("whole-expected"):
        expected = [to_places(count, 0) for count in expected]
    observed = [*rows[0], *rows[1]]
    gaps = [o - e for o, e in zip(observed, expected, strict=True)]
    tops = [gap**2 for gap in gaps]
    if pencil.slips("square-missed"):
        cell = any_index(pencil, gaps)
        tops[cell] = abs(gaps[cell])
    bottoms = observed if pencil.slips("over-observed") else expected
    terms = [pencil.keep(top / bottom) for top, bottom in zip(tops, bottoms, strict=True)]
    if pencil.slips("first-row-only"):
        terms = terms[: len(columns)]
    if pencil.slips("cell-skipped"):
        terms = with_one_skipped(pencil, terms)
    statistic = pencil.write("statistic", sum(terms))

    freedom = len(observed) - 1 if pencil.slips("cells-minus-one") else len(columns) - 1
    critical = pencil.write("critical", CHI_SQUARE_POINT[freedom])
    pencil.write("reject", first_if(statistic > critical))


@student(
    "z-test-power",
    method={
        "two-sided-point": "Uses the two-sided normal point for the one-sided cutoff.",
        "type-two-error": "Gives the probability of not rejecting as the power.",
        "sd-for-se": "Standardizes the cutoff with the population standard deviation for power.",
    },
    hand={
        "root-missed": "Misses the root key, and divides the standard deviation by n.",
        "cutoff-miscopied": "Swaps two of the cutoff's last three digits when keying it for power.",
        "table-row-off": "Reads the normal table one row too far down, at a z larger by 0.1.",
    },
    rounding={"z-1dp": "Rounds z to one decimal before looking up the power."},
)
def z_test_power(given, pencil):
    n, alpha = given["n"], given["alpha"]
    divisor = n if pencil.slips("root-missed") else pencil.keep(sqrt(n))
    se = pencil.write("se", given["sd"] / divisor)

    point = NORMAL_POINT[alpha / 2 if pencil.slips("two-sided-point") else alpha]
    cutoff = pencil.write("cutoff", given["null_mean"] + pencil.keep(point * se))

    if pencil.slips("cutoff-miscopied"):
        tens, rest = divmod(to_places(cutoff, 2), 10)
        cutoff = 10 * tens + pencil.transposed(to_places(rest, 2))
    spread = given["sd"] if pencil.slips("sd-for-se") else se
    z = noted(pencil, "z-1dp", (cutoff - given["true_mean"]) / spread, 1)
    if pencil.slips("table-row-off"):
        z = to_places(z, 2) + (0.1 if z >= 0 else -0.1)
    below = NormalDist().cdf(z)
    pencil.write("power", below if pencil.slips("type-two-error") else 1 - below)


@student(
    "fisher-z-limit",
    method={
        "half-forgotten": "Takes z to be ln((1 + r)/(1 - r)), without the half.",
        "n-minus-two": "Uses 1/sqrt(n - 2) for the standard error.",
        "left-on-z-scale": "Gives the lower limit for z, without transforming it back.",
    },
    hand={
        "log-key": "Presses the base-10 log key in place of ln when transforming r.",
        "root-missed": "Misses the root key, and gives 1/(n - 3) as the standard error.",
        "z-miscopied": "Swaps two neighbouring digits of z when keying it in for the limit.",
    },
    rounding={"z-and-se-2dp": "Rounds z and its standard error to two decimals for the limit."},
)
def fisher_z_limit(given, pencil):
    r = given["r"]
    ratio = pencil.keep((1 + r) / (1 - r))
    logarithm = pencil.keep_log(log10(ratio) if pencil.slips("log-key") else log(ratio))
    z = pencil.write("z", logarithm if pencil.slips("half-forgotten") else logarithm / 2)

    count = given["n"] - (2 if pencil.slips("n-minus-two") else 3)
    se = pencil.write("se", 1 / (count if pencil.slips("root-missed") else sqrt(count)))

    z, se = (reused(pencil, "z-and-se-2dp", value, 2) for value in (z, se))
    end = pencil.keep_log(recopied(pencil, "z-miscopied", z, 4) - pencil.keep(1.96 * se))
    pencil.write("lower", end if pencil.slips("left-on-z-scale") else tanh(end))


@student(
    "durbin-watson",
    method={
        "first-residual-left-out": "Starts the denominator at time 2, like the numerator.",
        "upside-down-rule": "Rejects above the upper bound and does not reject below the lower.",
        "no-inconclusive-zone": "Does not reject whenever d is above the lower bound.",
    },
    hand={
        "sign-lost-in-change": "Where two neighbours differ in sign, once subtracts their sizes.",
        "change-skipped": "Leaves one squared change out of the numerator.",
        "residual-miscopied": "Swaps the digits of one residual in the denominator.",
    },
    rounding={"squares-1dp": "Rounds each squared change and squared residual to one decimal."},
)
def durbin_watson(given, pencil):
    residuals = given["residuals"]
    pairs = list(pairwise(residuals))
    changes = [later - earlier for earlier, later in pairs]
    if pencil.slips("sign-lost-in-change"):
        place = any_index(pencil, pairs, lambda pair: pair[0] * pair[1] < 0)
        changes[place] = sum(pairs[place])
    squares = [noted(pencil, "squares-1dp", change**2, 1) for change in changes]
    if pencil.slips("change-skipped"):
        squares = with_one_skipped(pencil, squares)
    top = pencil.write("changes", sum(squares))

    if pencil.slips("residual-miscopied"):
        residuals = with_one_miscopied(pencil, residuals)
    if residuals[0] and pencil.slips("first-residual-left-out"):
        residuals = residuals[1:]
    d = pencil.write("d", top / sum(noted(pencil, "squares-1dp", e**2, 1) for e in residuals))

    verdict = 0 if d < given["lower"] else 2 if d > given["upper"] else 1
    if verdict == 1 and pencil.slips("no-inconclusive-zone"):
        verdict = 2
    elif verdict != 1 and pencil.slips("upside-down-rule"):
        verdict = 2 - verdict
    pencil.write("verdict", verdict)


@student(
    "one-way-anova",
    method={
        "unweighted-grand-mean": "Takes the grand mean to be the plain average of the team means.",
        "sizes-forgotten": "Does not multiply the squared deviations of the means by the sizes.",
        "sds-not-squared": "Pools the standard deviations within teams without squaring them.",
    },
    hand={
        "mean-miscopied": "Swaps the last two digits of one team's mean when copying the table.",
        "calls-miscounted": "Is one out in the total of calls in the divisor within teams.",
        "sum-not-bracketed": "Keys the sum within teams unbracketed, so only C's term is divided.",
    },
    rounding={"grand-mean-1dp": "Rounds the grand mean to one decimal, like the means printed."},
)
def one_way_anova(given, pencil):
    sizes, means = given["sizes"], list(given["means"])
    calls, teams = sum(sizes), len(sizes)
    if pencil.slips("mean-miscopied"):
        digits = [f"{mean:.1f}" for mean in means]
        team = any_index(pencil, digits, lambda text: text[-1] != text[-3])
        text = digits[team]
        means[team] = float(f"{text[:-3]}{text[-1]}.{text[-3]}")
    if len(set(sizes)) > 1 and pencil.slips("unweighted-grand-mean"):
        grand = sum(means) / teams
    else:
        grand = sum(n * mean for n, mean in zip(sizes, means, strict=True)) / calls
    grand = noted(pencil, "grand-mean-1dp", grand, 1)
    weights = [1] * teams if pencil.slips("sizes-forgotten") else sizes
    terms = [pencil.keep(n * (mean - grand) ** 2) for n, mean in zip(weights, means, strict=True)]
    between = pencil.write("between", sum(terms) / (teams - 1))

    power = 1 if pencil.slips("sds-not-squared") else 2
    terms = [pencil.keep((n - 1) * sd**power) for n, sd in zip(sizes, given["sds"], strict=True)]
    freedom = divisor = calls - teams
    if pencil.slips("calls-miscounted"):
        divisor += pencil.dice.choice((-1, 1))
    if pencil.slips("sum-not-bracketed"):
        within = sum(terms[:-1]) + terms[-1] / divisor
    else:
        within = sum(terms) / divisor
    within = pencil.write("error", within)

    f = pencil.write("f", between / within)
    # The printed critical value, which has a closed form when there are three teams.
    critical = to_places(freedom / 2 * (0.05 ** (-2 / freedom) - 1), 3)
    pencil.write("reject", first_if(f > critical))


@student(
    "line-through-origin",
    method={
        "centred-slope": "Uses the slope Sxy/Sxx of a line with an intercept.",
        "n-minus-two": "Divides the residual sum of squares by n - 2.",
        "centred-sxx-in-se": "Uses the squares of x about its mean in the standard error.",
    },
    hand={
        "y-miscopied": "Swaps the digits of one y in the sum of the products xy.",
        "residual-skipped": "Leaves one squared residual out of their sum.",
        "root-closed-early": "Keys the root over the variance only, then divides by the squares.",
    },
    rounding={"slope-1dp": "Rounds the slope to one decimal to work out the residuals."},
)
def line_through_origin(given, pencil):
    xs, ys = given["x"], given["y"]
    n = len(xs)
    squares = sum(x**2 for x in xs)
    centred = squares - sum(xs) ** 2 / n
    keyed = with_one_miscopied(pencil, ys) if pencil.slips("y-miscopied") else ys
    products = sum(x * y for x, y in zip(xs, keyed, strict=True))
    if pencil.slips("centred-slope"):
        slope = pencil.keep(products - sum(xs) * sum(ys) / n) / pencil.keep(centred)
    else:
        slope = products / squares
    slope = pencil.write("slope", slope)

    slope = reused(pencil, "slope-1dp", slope, 1)
    residuals = [pencil.keep(y - slope * x) for x, y in zip(xs, ys, strict=True)]
    terms = [pencil.keep(residual**2) for residual in residuals]
    if pencil.slips("residual-skipped"):
        terms = with_one_skipped(pencil, terms)
    freedom = n - (2 if pencil.slips("n-minus-two") else 1)
    variance = positive(pencil.write("variance", sum(terms) / freedom))

    spread = pencil.keep(centred) if pencil.slips("centred-sxx-in-se") else squares
    if pencil.slips("root-closed-early"):
        pencil.write("se", sqrt(variance) / spread)
    else:
        pencil.write("se", root(pencil.keep(variance / spread)))
