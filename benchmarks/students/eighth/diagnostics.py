"""Students checking a linear model's residuals and leverages."""

from math import sqrt

from students.eighth.habits import (
    beside,
    copied,
    mean,
    one_skipped,
    option,
    over,
    pick,
    root,
    rounded,
)
from students.pencil import student, to_places

CHI_SQUARE = {
    0.1: (2.706, 4.605, 6.251, 7.779, 9.236),
    0.05: (3.841, 5.991, 7.815, 9.488, 11.070),
    0.025: (5.024, 7.378, 9.348, 11.143, 12.833),
    0.01: (6.635, 9.210, 11.345, 13.277, 15.086),
}


@student(
    "breusch-pagan",
    method={
        "not-halved": "Gives the regression sum of squares itself as the statistic.",
        "n-r-squared": "Uses n times the second regression's R-squared.",
        "intercept-in-df": "Counts the intercept in the degrees of freedom.",
        "decision-reversed": "Rejects when the statistic is below the critical value.",
    },
    hand={
        "error-row-read": "Reads the error sum of squares where the regression's is wanted.",
        "sum-miscopied": "Swaps two digits of the regression sum of squares.",
        "doubled": "Presses the times key for the divide key, and doubles the sum of squares.",
    },
    rounding={"sum-to-whole": "Rounds the regression sum of squares to a whole number."},
)
def breusch_pagan(given, pencil):
    explained, error = given["regression_ss"], given["error_ss"]
    if given["shown_as"] == "table" and pencil.slips("error-row-read"):
        explained = error
    explained = rounded(pencil, "sum-to-whole", copied(pencil, "sum-miscopied", explained), 0)
    statistic = explained if pencil.slips("not-halved") else explained / 2
    if pencil.slips("doubled"):
        statistic = explained * 2
    if pencil.slips("n-r-squared"):
        statistic = given["n"] * pencil.keep(explained / (explained + error))
    statistic = pencil.write("statistic", statistic)
    df = pencil.write("df", given["slopes"] + pencil.slips("intercept-in-df"))
    beyond = statistic > CHI_SQUARE[given["alpha"]][int(df) - 1]
    reject = beyond != pencil.slips("decision-reversed")
    pencil.write("decision", option(pencil, "decision", "Reject" if reject else "Do not"))


@student(
    "leverage",
    method={
        "intercept-not-counted": "Takes the number of predictors over n as the average leverage.",
        "one-over-n-omitted": "Leaves 1/n out of every leverage.",
        "twice-the-average": "Sets the cutoff at twice the average leverage.",
        "outliers-included": "Also lists every point whose standardized residual is beyond 2.",
    },
    hand={
        "deviation-not-squared": "Forgets to square the distance from the mean in the one "
        "leverage that is asked for.",
        "rows-for-n": "Divides by the number of rows listed instead of by n in the cutoff.",
        "point-overlooked": "Overlooks one of the points above the cutoff.",
    },
    rounding={"average-two-places": "Rounds the average leverage to two decimals."},
)
def leverage(given, pencil):
    n, h = given["n"], list(given["h"])

    def of(x, power=2):
        base = 0 if pencil.slips("one-over-n-omitted") else pencil.keep(1 / n)
        return base + pencil.keep(abs(x - given["x_mean"]) ** power / given["sxx"])

    probe = given["probe"]
    if given["x"]:
        power = 1 if pencil.slips("deviation-not-squared") else 2
        asked = pencil.write(f"h_{probe}", of(given["x"][probe - 1], power))
    coefficients = given["slopes"] + (not pencil.slips("intercept-not-counted"))
    average = coefficients / (len(given["residuals"]) if pencil.slips("rows-for-n") else n)
    if average != to_places(average, 2):
        average = rounded(pencil, "average-two-places", average, 2)
    cutoff = pencil.write("cutoff", average * (2 if pencil.slips("twice-the-average") else 3))
    if given["x"]:
        h = [asked if i == probe else of(x) for i, x in enumerate(given["x"], 1)]
    high = {i for i, value in enumerate(h, 1) if value > cutoff + 1e-12}
    if pencil.slips("outliers-included"):
        high |= {i for i, residual in enumerate(given["residuals"], 1) if abs(residual) > 2}
    if pencil.slips("point-overlooked"):
        high.remove(pick(pencil, sorted(high)))
    pencil.write("high", sorted(high))


@student(
    "line-residuals",
    method={
        "df-n-minus-1": "Divides the residual sum of squares by n - 1.",
        "one-over-n-omitted": "Leaves 1/n out of the leverage.",
        "leverage-not-rooted": "Divides the residual by s times 1 - h, with no square root.",
        "fitted-minus-observed": "Takes the residual as the fitted value minus the observed.",
    },
    hand={
        "square-skipped": "Leaves one squared residual out of their sum.",
        "root-missed": "Writes down the mean square error as s.",
        "next-row": "Works out the leverage from the x of a neighbouring row.",
    },
    rounding={"s-one-place": "Gives s to one decimal and standardizes with that."},
)
def line_residuals(given, pencil):
    x, y, probe = given["x"], given["y"], given["probe"]
    n, x_bar, y_bar = len(x), pencil.keep(mean(x)), pencil.keep(mean(y))
    sxx = sum((u - x_bar) ** 2 for u in x)
    sxy = sum((u - x_bar) * (v - y_bar) for u, v in zip(x, y, strict=True))
    slope = pencil.keep(sxy / sxx)
    intercept = pencil.keep(y_bar - slope * x_bar)
    residuals = [round(v - intercept - slope * u, 10) for u, v in zip(x, y, strict=True)]
    rss = sum(one_skipped(pencil, "square-skipped", [pencil.keep(e * e) for e in residuals]))
    square = pencil.keep(rss / (n - 1 if pencil.slips("df-n-minus-1") else n - 2))
    s = square if pencil.slips("root-missed") else sqrt(square)
    s = pencil.write("s", s, places=1 if pencil.slips("s-one-place") else None)
    row = beside(pencil, probe - 1, n) if pencil.slips("next-row") else probe - 1
    base = 0 if pencil.slips("one-over-n-omitted") else pencil.keep(1 / n)
    h = pencil.write(f"h_{probe}", base + pencil.keep((x[row] - x_bar) ** 2 / sxx))
    residual = residuals[probe - 1] * (-1 if pencil.slips("fitted-minus-observed") else 1)
    shrink = 1 - h if pencil.slips("leverage-not-rooted") else pencil.keep(root(1 - h))
    pencil.write(f"standardized_{probe}", over(residual, s * shrink))


@student(
    "standardized-residual",
    method={
        "leverage-ignored": "Divides the residual by the standard deviation alone in both parts.",
        "leverage-not-rooted": "Uses 1 - h without its square root in both parts.",
        "fitted-minus-observed": "Takes the fitted value minus the observed in both parts.",
        "variance-as-sd": "Uses each printed mean square error as a standard deviation.",
    },
    hand={
        "brackets-missed": "Keys e / s * root(1 - h) without brackets in one of the parts.",
        "leverage-miscopied": "Swaps two digits of the leverage in one of the parts.",
        "subtraction-off-by-ten": "Misses a borrow, so that the residual is 10 too large in size, "
        "and uses it throughout.",
    },
    rounding={"root-one-place": "Rounds the root of 1 - h to one decimal in both parts."},
)
def standardized_residual(given, pencil):
    residual = given["y"] - given["fitted"]
    small, large = sorted((given["y"], given["fitted"]))
    if large % 10 < small % 10 and pencil.slips("subtraction-off-by-ten"):
        residual += 10 if residual > 0 else -10
    scales = {"standardized": given["s"], "studentized": given["s_deleted"]}
    where = pick(pencil, scales)
    for part, s in scales.items():
        if given["spread"] == "variance" and not pencil.slips("variance-as-sd"):
            s = pencil.keep(sqrt(s))
        h = copied(pencil, "leverage-miscopied", given["h"]) if part == where else given["h"]
        shrink = rounded(pencil, "root-one-place", root(1 - h), 1)
        if pencil.slips("leverage-ignored"):
            shrink = 1
        if pencil.slips("leverage-not-rooted"):
            shrink = 1 - h
        if part == where and pencil.slips("brackets-missed"):
            shrink = 1 / shrink
        sign = -1 if pencil.slips("fitted-minus-observed") else 1
        pencil.write(part, sign * residual / (s * shrink))
