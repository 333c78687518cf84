"""Students of fitting a linear model and predicting from it."""

from math import exp, sqrt

from students.pencil import student
from students.seventh.habits import (
    coarse,
    dot,
    mean,
    miscopied,
    next_to,
    one_skipped,
    one_swapped,
    one_unsigned,
    swapped,
    unsigned,
)

# The t table, by level of confidence, on 3 to 30 degrees of freedom.
T_TABLE = {
    0.9: (
        2.353, 2.132, 2.015, 1.943, 1.895, 1.860, 1.833, 1.812, 1.796, 1.782,
        1.771, 1.761, 1.753, 1.746, 1.740, 1.734, 1.729, 1.725, 1.721, 1.717,
        1.714, 1.711, 1.708, 1.706, 1.703, 1.701, 1.699, 1.697,
    ),
    0.95: (
        3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228, 2.201, 2.179,
        2.160, 2.145, 2.131, 2.120, 2.110, 2.101, 2.093, 2.086, 2.080, 2.074,
        2.069, 2.064, 2.060, 2.056, 2.052, 2.048, 2.045, 2.042,
    ),
    0.99: (
        5.841, 4.604, 4.032, 3.707, 3.499, 3.355, 3.250, 3.169, 3.106, 3.055,
        3.012, 2.977, 2.947, 2.921, 2.898, 2.878, 2.861, 2.845, 2.831, 2.819,
        2.807, 2.797, 2.787, 2.779, 2.771, 2.763, 2.756, 2.750,
    ),
}  # fmt: skip


@student(
    "fitted-values",
    method={
        "over-n-minus-1": "Divides the RSS by n - 1 for the residual standard error.",
        "no-root": "Gives RSS/(n - 2) as the residual standard error.",
        "slope-over-syy": "Divides Sxy by Syy, not Sxx, for the slope.",
    },
    hand={
        "product-skipped": "Leaves one product of deviations out of Sxy.",
        "intercept-sign": "Adds the slope times the mean of x to the mean of y for the intercept.",
        "square-skipped": "Leaves one squared residual out of the RSS.",
    },
    rounding={"slope": "Rounds the slope to one decimal before going on."},
)
def fitted_values(given, pencil):
    x, y = given["x"], given["y"]
    mean_x, mean_y = pencil.keep(mean(x)), pencil.keep(mean(y))
    dx, dy = [a - mean_x for a in x], [b - mean_y for b in y]
    sxy = sum(one_skipped(pencil, "product-skipped", [a * b for a, b in zip(dx, dy, strict=True)]))
    slope = coarse(
        pencil, "slope", sxy / (dot(dy, dy) if pencil.slips("slope-over-syy") else dot(dx, dx)), 1
    )
    intercept = pencil.keep(mean_y + slope * mean_x * (1 if pencil.slips("intercept-sign") else -1))
    fitted = pencil.write("fitted", [intercept + slope * a for a in x])
    squares = [pencil.keep(round(b - fit, 10) ** 2) for b, fit in zip(y, fitted, strict=True)]
    rss = pencil.write("rss", sum(one_skipped(pencil, "square-skipped", squares)))
    variance = pencil.keep(rss / (len(x) - (1 if pencil.slips("over-n-minus-1") else 2)))
    pencil.write("s", variance if pencil.slips("no-root") else sqrt(variance))


@student(
    "interaction-effect",
    method={
        "main-effect-only": "Finds the effect of x₁ from its own coefficient, with no interaction.",
        "shift-in-effect": "Adds the level's indicator coefficient to the change that x₁ makes.",
        "all-levels": "Counts an indicator and an interaction for every level, the base included.",
        "factor-times-change": "Multiplies the factor for one unit of x₁ by the size of the rise.",
    },
    hand={
        "term-skipped": "Leaves one term other than the intercept out of the prediction.",
        "minus-lost": "Keys one negative term of the prediction as positive.",
        "answer-swapped": "Swaps two neighbouring digits in copying the prediction.",
    },
    rounding={"exponent": "Rounds each exponent to two decimals before undoing the logarithm."},
)
def interaction_effect(given, pencil):
    x, slopes, level, change = given["x"], given["slopes"], given["level"], given["change"]
    shift, tilt = (given["shifts"][level - 1], given["tilts"][level - 1]) if level else (0, 0)
    cross = given["cross"] * x[1] if given["cross"] else 0
    terms = [b * a for b, a in zip(slopes, x, strict=True)] + [shift, tilt * x[0], cross * x[0]]
    terms = one_unsigned(pencil, "minus-lost", one_skipped(pencil, "term-skipped", terms))
    prediction = given["b0"] + sum(terms)

    def undone(exponent):
        return exp(
            coarse(pencil, "exponent", exponent, 2)
            if pencil.slips("exponent")
            else pencil.keep_log(exponent)
        )

    miscopied(
        pencil,
        "answer-swapped",
        "prediction",
        undone(prediction) if given["logged"] else prediction,
    )
    slope = slopes[0] + (
        0 if (tilt or cross) and pencil.slips("main-effect-only") else tilt + cross
    )
    effect = slope * change + (shift if shift and pencil.slips("shift-in-effect") else 0)
    if given["logged"]:
        effect = (
            change * exp(slope)
            if change > 1 and pencil.slips("factor-times-change")
            else undone(effect)
        )
    pencil.write("effect", effect)
    if given["new_levels"]:
        indicators = given["new_levels"] - (0 if pencil.slips("all-levels") else 1)
        pencil.write("coefficients", 1 + len(slopes) + bool(given["cross"]) + 2 * indicators)


@student(
    "matrix-least-squares",
    method={
        "diagonal-before": "Takes the diagonal entry one place too early for the standard error.",
        "s-for-variance": "Multiplies the diagonal entry by s, not s², under the root.",
        "no-root": "Gives the estimate's variance as its standard error.",
        "not-inverted": "Takes one over the diagonal entry of X'X as that of its inverse.",
    },
    hand={
        "minus-lost": "Keys one negative entry of the inverse's row as positive.",
        "xty-swapped": "Swaps two neighbouring digits of one entry of X'y.",
        "determinant-added": "Adds the two products in the determinant.",
    },
    rounding={
        "entries": "Rounds the inverse found, or the root of a given entry, to two decimals."
    },
)
def matrix_least_squares(given, pencil):
    matrix, j = given["matrix"], given["j"]
    inverse = matrix
    if not given["inverted"]:
        (a, b), (_, d) = matrix
        determinant = a * d + b * b * (1 if pencil.slips("determinant-added") else -1)
        inverse = [
            [coarse(pencil, "entries", e / determinant, 2) for e in row]
            for row in ((d, -b), (-b, a))
        ]
    row = one_unsigned(pencil, "minus-lost", inverse[j])
    estimate = pencil.write("b", dot(row, one_swapped(pencil, "xty-swapped", given["xty"])))
    i = j - pencil.slips("diagonal-before")
    entry = inverse[i][i]
    if not given["inverted"] and pencil.slips("not-inverted"):
        entry = 1 / matrix[j][j]
    s = given["s"] if given["spread"] == "sd" else sqrt(given["s"])
    if pencil.slips("s-for-variance"):
        se = sqrt(s * entry)
    elif pencil.slips("no-root"):
        se = s**2 * entry
    else:
        se = s * (
            coarse(pencil, "entries", sqrt(entry), 2)
            if given["inverted"]
            else pencil.keep(sqrt(entry))
        )
    pencil.write("t", estimate / pencil.write("se", se))


@student(
    "mean-response-interval",
    method={
        "prediction": "Adds 1 under the root, as for a new observation.",
        "n-for-sxx": "Finds Sxx as n, not n - 1, times the sample variance of x.",
        "at-the-mean": "Uses s over root n, with no term for the distance from the mean of x.",
    },
    hand={
        "gap-unsquared": "Misses the square key on the positive distance of x from its mean.",
        "t-swapped": "Swaps two neighbouring digits of the t value.",
        "minus-lost": "Keys a negative slope as positive in the fitted value.",
    },
    rounding={"under-root": "Rounds each of the two terms under the root to two decimals."},
)
def mean_response_interval(given, pencil):
    n, sxx = given["n"], given["x_spread"]
    if given["spread"] == "sd":
        sxx = (n if pencil.slips("n-for-sxx") else n - 1) * sxx**2
    gap = abs(given["x_new"] - given["mean_x"]) ** (1 if pencil.slips("gap-unsquared") else 2)
    terms = [1 / n] if pencil.slips("at-the-mean") else [1 / n, gap / sxx]
    inside = sum(coarse(pencil, "under-root", term, 2) for term in terms) + pencil.slips(
        "prediction"
    )
    se = pencil.write("se", given["s"] * pencil.keep(sqrt(inside)))
    centre = given["b0"] + unsigned(pencil, "minus-lost", given["b1"]) * given["x_new"]
    margin = pencil.keep(se * swapped(pencil, "t-swapped", T_TABLE[given["level"]][n - 2 - 3]))
    pencil.write("lower", centre - margin)
    pencil.write("upper", centre + margin)


@student(
    "weighted-least-squares",
    method={
        "unweighted": "Fits by ordinary least squares, for both coefficients.",
        "weights-inverted": "Weights by the variance, or by one over the exposure, throughout.",
        "plain-means": "Centres on the unweighted means of x and y, for both coefficients.",
    },
    hand={
        "product-skipped": "Leaves one row out of the sum in the slope's numerator.",
        "y-swapped": "Swaps two neighbouring digits of one y in copying the table.",
        "wrong-weight": "Copies one row's weight from the row above or below.",
    },
    rounding={
        "means": "Rounds the weighted means, or with no intercept the sums, to whole numbers."
    },
)
def weighted_least_squares(given, pencil):
    x, y = given["x"], one_swapped(pencil, "y-swapped", given["y"])
    n = len(x)
    stated = list(given["exposures"] or [1 / variance for variance in given["variances"]])
    if pencil.slips("wrong-weight"):
        i = pencil.dice.randrange(n)
        stated[i] = stated[next_to(pencil, i, n)]

    def weights():
        if pencil.slips("unweighted"):
            return [1] * n
        return [pencil.keep(1 / w if pencil.slips("weights-inverted") else w) for w in stated]

    line = given["model"] == "line"

    def means():
        w = [1] * n if pencil.slips("plain-means") else weights()
        return [coarse(pencil, "means", dot(w, values) / sum(w), 0) for values in (x, y)]

    mean_x, mean_y = means() if line else (0, 0)
    rows = list(zip(weights(), x, y, strict=True))
    products = [w * (a - mean_x) * (b - mean_y) for w, a, b in rows]
    sums = (
        sum(one_skipped(pencil, "product-skipped", products)),
        sum(w * (a - mean_x) ** 2 for w, a, _ in rows),
    )
    top, bottom = (pencil.keep(s) if line else coarse(pencil, "means", s, 0) for s in sums)
    slope = pencil.write("slope", top / bottom)
    if line:
        # The means are those already found, so no slip is made afresh.
        pencil.write("intercept", mean_y - slope * mean_x)
