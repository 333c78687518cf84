"""Students of the least squares line, its standard errors and its residuals."""

from math import exp

from scipy.stats import norm, t

from students.first.habits import (
    coarsely,
    dropped,
    jot,
    miskeyed,
    misread,
    positive,
    root,
    swapped,
    with_one,
)
from students.pencil import student, to_places


def _line_from_summaries(g, pencil):
    (mean_x, mean_y), (sd_x, sd_y), r = g["means"], g["sds"], g["r"]
    if pencil.slips("digits_swapped"):
        r = swapped(pencil, r)
    if pencil.slips("x_on_y"):
        sd_x, sd_y = sd_y, sd_x
    return mean_x, mean_y, r * sd_y / sd_x


def _line_from_sums(g, pencil):
    n = g["n"]
    sum_x, sum_y, sum_xx, sum_yy, sum_xy = g["sums"]
    if pencil.slips("digits_swapped"):
        if pencil.dice.random() < 0.6:
            sum_xy = swapped(pencil, sum_xy)
        else:
            sum_xx = swapped(pencil, sum_xx)
    mean_x, mean_y = pencil.keep(sum_x / n), pencil.keep(sum_y / n)
    if pencil.slips("uncentred"):
        return mean_x, mean_y, sum_xy / sum_xx
    sxy = pencil.keep(sum_xy - sum_x * sum_y / n)
    if pencil.slips("x_on_y"):
        return mean_x, mean_y, sxy / pencil.keep(sum_yy - sum_y**2 / n)
    return mean_x, mean_y, sxy / positive(pencil.keep(sum_xx - sum_x**2 / n))


def _line_from_data(g, pencil):
    x, y = g["x"], g["y"]
    if pencil.slips("digits_swapped"):
        y = with_one(pencil, y, swapped)
    mean_x, mean_y = pencil.keep(sum(x) / len(x)), pencil.keep(sum(y) / len(y))
    if pencil.slips("uncentred"):
        return mean_x, mean_y, sum(a * b for a, b in zip(x, y, strict=True)) / sum(a * a for a in x)
    products = [(a - mean_x) * (b - mean_y) for a, b in zip(x, y, strict=True)]
    if pencil.slips("product_dropped"):
        products = with_one(pencil, products, dropped)
    sxy = pencil.keep(sum(products))
    if pencil.slips("x_on_y"):
        return mean_x, mean_y, sxy / pencil.keep(sum((b - mean_y) ** 2 for b in y))
    return mean_x, mean_y, sxy / pencil.keep(sum((a - mean_x) ** 2 for a in x))


@student(
    "least-squares-line",
    method={
        "x_on_y": "Computes the slope of x on y, as Sxy/Syy or r times sd(x)/sd(y).",
        "uncentred": (
            "Takes the slope as the sum of xy over the sum of x squared, without centring."
        ),
        "intercept_adds": "Takes the intercept as mean y plus, not minus, the slope times mean x.",
        "means_exchanged": "Takes the intercept as mean x minus the slope times mean y.",
    },
    hand={
        "digits_swapped": "Swaps two digits of one given number when working out the slope.",
        "product_dropped": "Leaves one observation's cross-product out of the sum for the slope.",
        "intercept_miskeyed": "Keys one digit of their intercept wrongly in the prediction.",
    },
    rounding={"slope_rounded": "Rounds the slope to one decimal for the intercept and onward."},
)
def least_squares_line(g, pencil):
    work = _line_from_data if g["x"] else _line_from_sums if g["sums"] else _line_from_summaries
    mean_x, mean_y, slope = work(g, pencil)
    slope = coarsely(pencil, "slope_rounded", pencil.write("b1", slope), places=1)
    if pencil.slips("means_exchanged"):
        mean_x, mean_y = mean_y, mean_x
    sign = 1 if pencil.slips("intercept_adds") else -1
    intercept = pencil.write("b0", mean_y + sign * slope * mean_x)
    if pencil.slips("intercept_miskeyed"):
        intercept = miskeyed(pencil, to_places(intercept, 2))
    pencil.write("prediction", intercept + slope * g["x_new"])


@student(
    "slope-standard-error",
    method={
        "df_n_minus_1": "Divides the residual sum of squares by n - 1 instead of n - 2.",
        "no_root_of_sxx": "Divides s by the sum of squares of x instead of by its square root.",
        "n_times_variance": "Takes the sum of squares of x as n, not n - 1, times its variance.",
        "sd_as_root_sxx": "Divides s by the standard deviation of x alone, without root (n - 1).",
    },
    hand={
        "error_swapped": "Swaps two digits in copying the given s or residual sum of squares.",
        "spread_misread": "Misreads one digit of the given spread of x.",
        "sd_y_line": "Reads the standard deviation of y off the sheet in place of that of x.",
    },
    rounding={"root_rounded": "Rounds the root of the sum of squares of x to two figures."},
)
def slope_standard_error(g, pencil):
    n, s, spread = g["n"], g["s"], g["x_spread"]
    if pencil.slips("error_swapped"):
        s = swapped(pencil, s)
    if g["error"] == "rss":
        s = root(pencil.keep(s / (n - 1 if pencil.slips("df_n_minus_1") else n - 2)))
        s = pencil.write("s", s)
    elif g["error"] != "s":
        s = pencil.write("s", root(s))
    if pencil.slips("spread_misread"):
        spread = misread(pencil, spread)
    sxx = spread
    if g["spread"] != "sxx":
        is_sd = g["spread"] == "sd"
        if is_sd and g["s_y"] and pencil.slips("sd_y_line"):
            spread = g["s_y"]
        times = n if pencil.slips("n_times_variance") else n - 1
        if pencil.slips("sd_as_root_sxx"):
            times = 1
        sxx = pencil.keep(times * (spread**2 if is_sd else spread))
    if pencil.slips("no_root_of_sxx"):
        pencil.write("se", s / sxx)
    else:
        pencil.write("se", s / jot(pencil, "root_rounded", root(sxx), figures=2))


def _standard_error_of_prediction(g, pencil):
    n, s, sxx = g["n"], g["s"], g["x_spread"]
    if g["spread"] != "sxx":
        variance = sxx**2 if g["spread"] == "sd" else sxx
        sxx = variance if pencil.slips("variance_as_sxx") else pencil.keep((n - 1) * variance)
    gap = g["x_new"] - g["mean_x"]
    square = abs(gap) if abs(gap) > 1 and pencil.slips("square_missed") else gap**2
    one = 0 if pencil.slips("mean_response") else 1
    share = 0 if pencil.slips("one_over_n_dropped") else 1 / n
    return s * root(pencil.keep(one + share + square / sxx))


@student(
    "prediction-interval",
    method={
        "mean_response": "Leaves out the 1 under the root, giving the error of the mean response.",
        "normal_quantile": "Uses the normal quantile instead of the t value that is given.",
        "variance_as_sxx": "Uses the sample variance of x as its sum of squares, without n - 1.",
        "stays_on_log_scale": "Gives the ends of the interval for ln y without exponentiating.",
    },
    hand={
        "square_missed": "Forgets to square the distance of the new x from the mean of x.",
        "one_over_n_dropped": "Skips the 1/n term when keying the sum under the root.",
        "t_swapped": "Swaps two digits in copying the t value, and uses it for both ends.",
        "fit_miskeyed": "Keys one digit of the slope wrongly when finding the point prediction.",
    },
    rounding={"t_rounded": "Rounds the t value to one decimal, and uses it for both ends."},
)
def prediction_interval(g, pencil):
    se = pencil.write("se", _standard_error_of_prediction(g, pencil))
    slope = miskeyed(pencil, g["b1"]) if pencil.slips("fit_miskeyed") else g["b1"]
    fit = g["b0"] + slope * g["x_new"]
    area = (1 + g["level"]) / 2
    quantile = to_places(t.ppf(area, g["n"] - 2), 3)
    if pencil.slips("normal_quantile"):
        quantile = to_places(norm.ppf(area), 3)
    if pencil.slips("t_swapped"):
        quantile = swapped(pencil, quantile)
    margin = pencil.keep(coarsely(pencil, "t_rounded", quantile, places=1) * se)
    ends = []
    for part, end in ("lower", fit - margin), ("upper", fit + margin):
        unlog = g["logged"] and not pencil.slips("stays_on_log_scale")
        ends.append(pencil.write(part, exp(pencil.keep_log(end)) if unlog else end))
    pencil.write("width", ends[1] - ends[0])


@student(
    "standardized-residual",
    method={
        "leverage_ignored": (
            "Divides the residual by the standard deviation alone, with no leverage."
        ),
        "no_root_of_leverage": "Uses 1 - h in the denominator instead of its square root.",
        "fitted_minus_observed": "Takes the residual as fitted minus observed.",
        "variance_as_sd": "Uses each mean square error as if it were the standard deviation.",
    },
    hand={
        "residual_off_by_ten": (
            "Borrows wrongly in observed minus fitted, so it is 10 too large in size."
        ),
        "leverage_swapped": "Swaps the two digits of the leverage in copying it.",
        "deleted_misread": "Misreads one digit of the refitted model's spread.",
    },
    rounding={"root_rounded": "Rounds the square root of 1 - h to one decimal."},
)
def standardized_residual(g, pencil):
    residual = g["y"] - g["fitted"]
    larger, smaller = max(g["y"], g["fitted"]), min(g["y"], g["fitted"])
    if larger % 10 < smaller % 10 and pencil.slips("residual_off_by_ten"):
        residual += 10 if residual > 0 else -10
    if pencil.slips("fitted_minus_observed"):
        residual = -residual
    h = swapped(pencil, g["h"]) if pencil.slips("leverage_swapped") else g["h"]
    if pencil.slips("no_root_of_leverage"):
        factor = 1 - h
    else:
        factor = jot(pencil, "root_rounded", root(1 - h), places=1)
    for part, given in ("standardized", g["s"]), ("studentized", g["s_deleted"]):
        spread = given
        if part == "studentized" and pencil.slips("deleted_misread"):
            spread = misread(pencil, spread)
        if g["spread"] == "variance" and not pencil.slips("variance_as_sd"):
            spread = pencil.keep(root(spread))
        allowance = 1 if pencil.slips("leverage_ignored") else factor
        pencil.write(part, residual / (spread * allowance))


@student(
    "cooks-distance",
    method={
        "intercept_uncounted": "Divides by the number of slopes, leaving out the intercept.",
        "unsquared": "Uses the size of the standardized residual instead of its square.",
        "leverage_squared": "Divides by (1 - h) squared although the residual is standardized.",
        "leverage_ignored": "Standardizes the residual by s alone, without the root of 1 - h.",
    },
    hand={
        "leverage_misread": "Misreads one digit of the leverage, and uses that value throughout.",
        "bracket_missed": (
            "Keys h/p(1 - h) without brackets, so multiplies by 1 - h instead of dividing."
        ),
        "complement_off": "Works out 1 - h in their head 0.1 too high in Cook's distance.",
    },
    rounding={"odds_rounded": "Rounds h/(1 - h) to one decimal."},
)
def cooks_distance(g, pencil):
    h = misread(pencil, g["h"]) if pencil.slips("leverage_misread") else g["h"]
    residual = g["residual"]
    if g["s"] is not None:
        factor = 1 if pencil.slips("leverage_ignored") else pencil.keep(root(1 - h))
        residual = pencil.write("standardized", residual / (g["s"] * factor))
    square = abs(residual) if pencil.slips("unsquared") else pencil.keep(residual**2)
    rest = 1 - h
    if h > 0.1 and round(h * 100) % 10 and pencil.slips("complement_off"):
        rest += 0.1
    if pencil.slips("leverage_squared"):
        rest **= 2
    odds = (
        h * rest
        if pencil.slips("bracket_missed")
        else jot(pencil, "odds_rounded", h / rest, places=1)
    )
    coefficients = g["slopes"] + (0 if pencil.slips("intercept_uncounted") else 1)
    pencil.write("distance", square * positive(odds) / coefficients)
