"""Students who check the residuals of a linear model."""

from math import sqrt
from statistics import fmean, pstdev

from scipy import stats

from students.pencil import student, to_places
from students.second.habits import miskeyed, positive, rounded, swapped, write_swapped


@student(
    "breusch-pagan",
    method={
        "unhalved": "Takes the regression sum of squares as the statistic without halving it.",
        "n-r-squared": "Uses n times the second regression's R^2 as the statistic.",
        "intercept-in-df": "Counts the intercept in the degrees of freedom.",
    },
    hand={
        "error-ss-miskeyed": "Hits the next key for one digit of the error sum of squares when "
        "subtracting it from the total.",
        "predictor-missed": "Misses one predictor when counting the list of them.",
        "column-beside": "Reads the critical value from the column beside the right one.",
        "regression-ss-swapped": "Swaps two neighbouring digits of the regression sum of squares.",
    },
    rounding={},
)
def breusch_pagan(g, pencil):
    total, explained = g["regression_ss"] + g["error_ss"], g["regression_ss"]
    if g["shown_as"] == "total":
        explained = positive(total - miskeyed(pencil, "error-ss-miskeyed", g["error_ss"]))
    explained = swapped(pencil, "regression-ss-swapped", round(explained, 6))
    statistic = explained / (1 if pencil.slips("unhalved") else 2)
    if pencil.slips("n-r-squared"):
        statistic = g["n"] * pencil.keep(explained / total)
    statistic = pencil.write("statistic", statistic)
    df = g["slopes"] + pencil.slips("intercept-in-df")
    if df > 2 and pencil.slips("predictor-missed"):
        df -= 1
    df = pencil.write("df", df)
    if pencil.slips("column-beside"):
        df = pencil.dice.choice([near for near in (df - 1, df + 1) if 1 <= near <= 5])
    critical = to_places(float(stats.chi2.isf(g["alpha"], df)), 3)
    pencil.write("decision", 0 if statistic > critical else 1)


def _pattern_seen(residuals):
    """Compares the thirds of the plot, as the eye does, and gives the option's index."""
    third = len(residuals) // 3
    left, middle, right = residuals[:third], residuals[third:-third], residuals[-third:]
    if abs(fmean(middle) - fmean(left + right)) > pstdev(residuals):
        return 3
    widening = pstdev(right) / pstdev(left)
    if widening > 1.6:
        return 1
    return 2 if widening < 1 / 1.6 else 0


@student(
    "residual-plot",
    method={
        "other-extreme": "Confuses overprediction with underprediction, and takes the residual at "
        "the other extreme.",
        "leverage-ignored": "Divides the residual by s alone.",
        "root-forgotten": "Divides the residual by s(1 - h), without the square root.",
    },
    hand={
        "minus-dropped": "Leaves the minus sign off the negative residual.",
        "bracket-missed": "Omits the brackets, so divides by s and then multiplies by the root of "
        "1 - h.",
        "zero-dropped": "Keys the leverage ten times too large, losing the zero after the point.",
        "answer-swapped": "Swaps two neighbouring digits when writing the standardized residual.",
    },
    rounding={"error-rounded": "Rounds the residual's standard error to one decimal."},
)
def residual_plot(g, pencil):
    lowest = (g["direction"] == "over") != pencil.slips("other-extreme")
    residual = min(g["residuals"]) if lowest else max(g["residuals"])
    if residual < 0 and pencil.slips("minus-dropped"):
        residual = -residual
    h = g["h"] * 10 if g["h"] < 0.1 and pencil.slips("zero-dropped") else g["h"]
    factor = 1 - h if pencil.slips("root-forgotten") else pencil.keep(sqrt(1 - h))
    if pencil.slips("leverage-ignored"):
        factor = 1
    if pencil.slips("bracket-missed"):
        value = residual / g["s"] * factor
    else:
        value = residual / rounded(pencil, "error-rounded", g["s"] * factor, 1)
    write_swapped(pencil, "answer-swapped", "standardized", value)
    pencil.write("pattern", _pattern_seen(g["residuals"]))
