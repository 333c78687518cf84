"""Students who estimate and interpret the coefficients of a linear model."""

from math import exp, sqrt

from scipy import stats

from students.pencil import student, to_places
from students.second.habits import (
    any_index,
    beside,
    miskeyed,
    misread,
    one_changed,
    positive,
    rounded,
    swapped,
)


def _t_from_table(g, pencil):
    df = g["n"] - 1 if pencil.slips("df-n-less-one") else g["n"] - g["slopes"] - 1
    if pencil.slips("row-beside"):
        df += pencil.dice.choice([-1, 1])
    tail = (1 - g["level"]) / (1 if pencil.slips("one-tail") else 2)
    value = stats.norm.isf(tail) if pencil.slips("normal-value") else stats.t.isf(tail, df)
    return to_places(float(value), 1 if pencil.slips("t-rounded") else 3)


@student(
    "coefficient-interval",
    method={
        "one-tail": "Looks up the t value with all of alpha in one tail.",
        "df-n-less-one": "Looks up the t value with n - 1 degrees of freedom.",
        "normal-value": "Uses the normal critical value instead of the t value.",
    },
    hand={
        "row-beside": "Reads the t table one row above or below the right one.",
        "se-swapped": "Swaps two neighbouring digits of the standard error.",
        "minus-dropped": "Leaves the minus sign off a negative lower end when writing it down.",
    },
    rounding={"t-rounded": "Rounds the t value from the table to one decimal."},
)
def coefficient_interval(g, pencil):
    multiplier = g["multiplier"] or _t_from_table(g, pencil)
    margin = pencil.keep(multiplier * swapped(pencil, "se-swapped", g["se"]))
    lower = g["estimate"] - margin
    pencil.write("lower", -lower if lower < 0 and pencil.slips("minus-dropped") else lower)
    pencil.write("upper", g["estimate"] + margin)


@student(
    "partial-correlation",
    method={
        "df-without-intercept": "Takes the residual degrees of freedom as n - k, not n - k - 1.",
        "simple-df": "Uses n - 2 degrees of freedom, as for a simple correlation.",
        "squared-reported": "Reports t^2/(t^2 + df), the square of the partial correlation.",
    },
    hand={
        "minus-dropped": "Loses the minus sign of the t statistic.",
        "square-missed": "Misses the square key, and puts |t| + df under the root.",
        "n-misread": "Takes one digit of the sample size for a digit that looks like it.",
    },
    rounding={"root-rounded": "Rounds the square root in the denominator to one decimal."},
)
def partial_correlation(g, pencil):
    t = abs(g["t"]) if g["t"] < 0 and pencil.slips("minus-dropped") else g["t"]
    n = misread(pencil, "n-misread", g["n"])
    df = n - 2 if pencil.slips("simple-df") else positive(n - g["slopes"] - 1)
    df += pencil.slips("df-without-intercept")
    square = abs(t) if pencil.slips("square-missed") else pencil.keep(t**2)
    r = t / rounded(pencil, "root-rounded", sqrt(square + df), 1)
    pencil.write("r", r**2 if pencil.slips("squared-reported") else r)


def _inverse(g, pencil):
    if g["inverted"]:
        return g["matrix"]
    (a, b), (c, d) = g["matrix"]
    determinant = a * d - b * c
    if pencil.slips("diagonal-unswapped"):
        a, d = d, a
    return [[pencil.keep(entry / determinant) for entry in row] for row in [[d, -b], [-c, a]]]


@student(
    "matrix-least-squares",
    method={
        "diagonal-early": "Takes the standard error from the diagonal entry one place too early, "
        "forgetting the intercept's row.",
        "spread-confused": "Mixes up s and s^2, so the standard error is the root of s times the "
        "diagonal entry, or s^2 times its root.",
        "root-forgotten": "Gives the coefficient's variance as its standard error.",
        "diagonal-unswapped": "Inverts the 2 by 2 matrix without exchanging its diagonal entries.",
    },
    hand={
        "minus-dropped": "Drops the minus sign of one entry of the inverse when finding b.",
        "xty-swapped": "Swaps two neighbouring digits in one entry of X'y.",
        "zero-dropped": "Keys the diagonal entry ten times too large for the standard error.",
    },
    rounding={"root-rounded": "Rounds the square root of the diagonal entry to two decimals."},
)
def matrix_least_squares(g, pencil):
    inverse, j = _inverse(g, pencil), g["j"]
    row = list(inverse[j])
    negatives = [i for i, entry in enumerate(row) if entry < 0]
    if negatives and pencil.slips("minus-dropped"):
        row[pencil.dice.choice(negatives)] *= -1
    xty = one_changed(pencil, g["xty"], swapped, "xty-swapped")
    b = pencil.write("b", float(sum(entry * total for entry, total in zip(row, xty, strict=True))))
    if j and pencil.slips("diagonal-early"):
        j -= 1
    diagonal = inverse[j][j]
    if diagonal < 0.1 and pencil.slips("zero-dropped"):
        diagonal *= 10
    needs_root = (g["spread"] == "variance") != pencil.slips("spread-confused")
    root = sqrt(diagonal)
    root = to_places(root, 2) if pencil.slips("root-rounded") else root
    se = (sqrt(g["s"]) if needs_root else g["s"]) * root
    se = pencil.write("se", se**2 if pencil.slips("root-forgotten") else se)
    pencil.write("t", b / positive(se))


def _weights(g, pencil):
    column = g["exposures"] or g["variances"]
    if pencil.slips("unweighted"):
        return [1] * len(column)
    if bool(g["exposures"]) != pencil.slips("weights-inverted"):
        return column
    if g["variances"] and pencil.slips("sd-weights"):
        return [pencil.keep(1 / sqrt(entry)) for entry in column]
    return [pencil.keep(1 / entry) for entry in column]


@student(
    "weighted-least-squares",
    method={
        "weights-inverted": "Weights each row in proportion to its error variance.",
        "unweighted": "Ignores the weights and fits by ordinary least squares.",
        "sd-weights": "Weights each row by one over its error standard deviation.",
        "plain-means": "Finds the intercept from the unweighted means of x and y.",
    },
    hand={
        "weight-missed": "Leaves the weight out of one row's term in the sum of w x y.",
        "y-miskeyed": "Hits the next key for one digit of one y, and uses that value throughout.",
        "sum-swapped": "Swaps two neighbouring digits when copying the sum of w x y.",
    },
    rounding={"slope-rounded": "Rounds the slope to one decimal when finding the intercept."},
)
def weighted_least_squares(g, pencil):
    ys = one_changed(pencil, g["y"], miskeyed, "y-miskeyed")
    rows = list(zip(_weights(g, pencil), g["x"], ys, strict=True))
    products = [w * x * y for w, x, y in rows]
    weighted = [i for i, (w, x, _) in enumerate(rows) if w != 1 and x]
    if weighted and pencil.slips("weight-missed"):
        i = pencil.dice.choice(weighted)
        products[i] /= rows[i][0]
    wxy = swapped(pencil, "sum-swapped", pencil.keep(sum(products)))
    wxx = pencil.keep(sum(w * x * x for w, x, _ in rows))
    if g["model"] == "through-origin":
        pencil.write("slope", wxy / wxx)
        return
    total = sum(w for w, _, _ in rows)
    wx = pencil.keep(sum(w * x for w, x, _ in rows))
    wy = pencil.keep(sum(w * y for w, _, y in rows))
    slope = pencil.keep(wxy - wx * wy / total) / pencil.keep(wxx - wx**2 / total)
    slope = pencil.write("slope", slope)
    means = [wx / total, wy / total]
    if pencil.slips("plain-means"):
        means = [sum(g["x"]) / len(rows), sum(ys) / len(rows)]
    x_mean, y_mean = map(pencil.keep, means)
    slope = to_places(slope, 1) if pencil.slips("slope-rounded") else slope
    pencil.write("intercept", y_mean - slope * x_mean)


def _level_terms(g, pencil):
    """The shift and the tilt of the observation's level, both 0 at the base level."""
    if not g["level"]:
        return 0, 0
    i = g["level"] - 1
    strayed = len(g["tilts"]) > 1 and pencil.slips("tilt-row")
    return g["shifts"][i], g["tilts"][beside(pencil, i, g["tilts"]) if strayed else i]


@student(
    "interaction-effect",
    method={
        "main-effect-only": "Finds the effect of x1 from its main coefficient alone, without any "
        "interaction.",
        "cross-ignored": "Leaves the x1 by x2 interaction out of the effect of x1.",
        "indicator-per-level": "Counts an indicator and an interaction for every level, the base "
        "level included.",
    },
    hand={
        "tilt-row": "Reads the x1 by factor coefficient from another level's row, and reuses it.",
        "minus-dropped": "Drops the minus sign of one term when adding up the prediction.",
        "change-dropped": "Forgets to multiply the slope by the size of the rise in x1.",
        "term-skipped": "Skips one term other than the intercept when adding up the prediction.",
    },
    rounding={"log-rounded": "Rounds the predicted ln y to two decimals before undoing the log."},
)
def interaction_effect(g, pencil):
    x1, x2 = [*g["x"], 0][:2]
    b1, b2 = [*g["slopes"], 0][:2]
    shift, tilt = _level_terms(g, pencil)
    terms = [term for term in (b1 * x1, b2 * x2, shift, g["cross"] * x1 * x2, tilt * x1) if term]
    negatives = [i for i, term in enumerate(terms) if term < 0]
    if negatives and pencil.slips("minus-dropped"):
        terms[pencil.dice.choice(negatives)] *= -1
    if pencil.slips("term-skipped"):
        del terms[any_index(pencil, terms)]
    total = float(g["b0"] + sum(terms))
    if g["logged"]:
        total = exp(to_places(total, 2) if pencil.slips("log-rounded") else pencil.keep_log(total))
    pencil.write("prediction", total)

    cross = 0 if g["cross"] and pencil.slips("cross-ignored") else g["cross"] * x2
    slope = b1 if (tilt or cross) and pencil.slips("main-effect-only") else b1 + tilt + cross
    change = 1 if g["change"] != 1 and pencil.slips("change-dropped") else g["change"]
    pencil.write("effect", exp(slope * change) if g["logged"] else float(slope * change))

    if g["new_levels"]:
        indicators = g["new_levels"] - (not pencil.slips("indicator-per-level"))
        pencil.write("coefficients", 1 + len(g["slopes"]) + bool(g["cross"]) + 2 * indicators)
