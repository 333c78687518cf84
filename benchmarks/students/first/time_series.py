"""Students of autocorrelation, autoregression and smoothing."""

from itertools import pairwise

from students.first.habits import (
    coarsely,
    dropped,
    jot,
    miskeyed,
    misread,
    negated,
    off_by,
    pick,
    positive,
    swapped,
    with_one,
)
from students.pencil import student, to_places


def _lagged_products(deviations, lag):
    return [a * b for a, b in zip(deviations, deviations[lag:], strict=False)]


@student(
    "autocorrelation",
    method={
        "short_denominator": (
            "Leaves the first k squared deviations out of the denominator at lag k."
        ),
        "averaged_sums": (
            "Divides the lagged sum by n - k and the sum of squares by n before the ratio."
        ),
        "uncentred": "Uses the raw values without subtracting the mean.",
        "power_of_first": (
            "Takes the later autocorrelation as the first raised to the power of the lag."
        ),
    },
    hand={
        "product_sign": "Gives one lagged product the wrong sign at one lag.",
        "last_pair_missed": "Stops one pair short in the lagged sum at one lag.",
        "square_dropped": (
            "Skips one squared deviation in the denominator, which serves for both lags."
        ),
        "value_misread": "Misreads one digit of one observation, and works everything from it.",
    },
    rounding={},
)
def autocorrelation(g, pencil):
    y = with_one(pencil, g["y"], misread) if pencil.slips("value_misread") else g["y"]
    n = len(y)
    mean = 0 if pencil.slips("uncentred") else pencil.keep(sum(y) / n)
    deviations = [value - mean for value in y]
    squares = [deviation**2 for deviation in deviations]
    if pencil.slips("square_dropped"):
        squares = with_one(pencil, squares, dropped)
    unlucky = pick(pencil, g["lags"])
    found = {}
    for lag in g["lags"]:
        products = _lagged_products(deviations, lag)
        if lag == unlucky and pencil.slips("product_sign"):
            products = with_one(pencil, products, negated)
        if lag == unlucky and products[-1] and pencil.slips("last_pair_missed"):
            products.pop()
        total = sum(squares[lag:] if pencil.slips("short_denominator") else squares)
        r = pencil.keep(sum(products)) / positive(pencil.keep(total))
        if pencil.slips("averaged_sums"):
            r *= n / (n - lag)
        if 1 in found and pencil.slips("power_of_first"):
            r = found[1] ** lag
        found[lag] = pencil.write(f"r_{lag}", r)


@student(
    "ar1-fit",
    method={
        "intercept_is_mean": "Takes the sample mean itself as the intercept.",
        "residuals_uncentred": "Sums the squared residuals without subtracting their mean.",
        "divisor_from_series": (
            "Divides by the series length less 2, not the number of residuals less 2."
        ),
        "short_denominator": (
            "Leaves the last squared deviation out of the autocorrelation's denominator."
        ),
    },
    hand={
        "product_sign": "Gives one lagged product the wrong sign in the slope.",
        "minus_lost": "Loses the negative slope's sign in 1 - b1 when finding the intercept.",
        "residual_off_by_one": "Is out by 1 in subtracting to get one residual.",
        "square_dropped": "Skips one squared residual when adding them up.",
    },
    rounding={"slope_rounded": "Rounds the slope to one decimal for the intercept and onward."},
)
def ar1_fit(g, pencil):
    y = g["y"]
    mean = pencil.keep(sum(y) / len(y))
    deviations = [value - mean for value in y]
    products = _lagged_products(deviations, 1)
    if pencil.slips("product_sign"):
        products = with_one(pencil, products, negated)
    if deviations[-1] and pencil.slips("short_denominator"):
        deviations.pop()
    slope = pencil.keep(sum(products)) / pencil.keep(sum(d * d for d in deviations))
    slope = coarsely(pencil, "slope_rounded", pencil.write("b1", slope), places=1)

    factor = 1 + slope if slope < 0 and pencil.slips("minus_lost") else 1 - slope
    intercept = pencil.write("b0", mean if pencil.slips("intercept_is_mean") else mean * factor)

    residuals = [pencil.keep(now - intercept - slope * before) for before, now in pairwise(y)]
    if pencil.slips("residual_off_by_one"):
        residuals = with_one(pencil, residuals, lambda pencil, e: off_by(pencil, e, 1))
    centre = pencil.keep(sum(residuals) / len(residuals))
    if pencil.slips("residuals_uncentred"):
        centre = 0
    squares = [pencil.keep((residual - centre) ** 2) for residual in residuals]
    if pencil.slips("square_dropped"):
        squares = with_one(pencil, squares, dropped)
    count = len(y) if pencil.slips("divisor_from_series") else len(residuals)
    pencil.write("s2", sum(squares) / (count - 2))


@student(
    "exponential-smoothing",
    method={
        "weights_exchanged": "Puts the weight w on the new observation in every smoothing step.",
        "errors_after_update": "Measures each error against the smoothed value of the same period.",
        "previous_observation": (
            "Smooths with the previous observation in place of the previous smoothed value."
        ),
        "mean_of_squares": "Gives the mean of the squared errors instead of their sum.",
    },
    hand={
        "value_swapped": "Swaps two digits in copying one observation, and keeps using it.",
        "smoothed_miskeyed": (
            "Miscopies one digit of one smoothed value on the way, and keeps using it."
        ),
        "stops_early": "Stops the smoothing one period early, and gives that as the forecast.",
        "square_dropped": "Skips one squared error when adding them up.",
    },
    rounding={"steps_rounded": "Rounds each smoothed value on the way to three figures."},
)
def exponential_smoothing(g, pencil):
    y = with_one(pencil, g["y"], swapped) if pencil.slips("value_swapped") else g["y"]
    w = 1 - g["w"] if g["w"] != 0.5 and pencil.slips("weights_exchanged") else g["w"]
    start, later = (y[0], y[1:]) if g["start"] is None else (g["start"], y)
    unlucky = pencil.dice.randrange(len(later) - 1)
    smoothed = [start]
    for i, value in enumerate(later):
        before = later[i - 1] if i and pencil.slips("previous_observation") else smoothed[-1]
        step = w * before + (1 - w) * value
        if i == unlucky and pencil.slips("smoothed_miskeyed"):
            step = miskeyed(pencil, to_places(step, 2))
        smoothed.append(
            step if i == len(later) - 1 else jot(pencil, "steps_rounded", step, figures=3)
        )
    pencil.write(f"smoothed_{len(y)}", smoothed[-2 if pencil.slips("stops_early") else -1])

    forecasts = smoothed[1:] if pencil.slips("errors_after_update") else smoothed[:-1]
    squares = [pencil.keep((a - b) ** 2) for a, b in zip(later, forecasts, strict=True)]
    if pencil.slips("square_dropped"):
        squares = with_one(pencil, squares, dropped)
    count = len(squares) if pencil.slips("mean_of_squares") else 1
    pencil.write("squared_errors", sum(squares) / count)


@student(
    "double-smoothing",
    method={
        "weights_exchanged": "Puts the weight w on the new value in both smoothings.",
        "stale_single": "Updates the doubly smoothed value at T with the single one at T - 1.",
        "update_skipped": "Updates the doubly smoothed value once, as if it were given at T - 1.",
        "ratio_inverted": "Multiplies the gap by w/(1 - w) instead of (1 - w)/w for the trend.",
        "level_is_single": (
            "Starts the forecast from the singly smoothed value, not twice it less the double."
        ),
    },
    hand={
        "observation_swapped": "Swaps two digits in copying the newest observation.",
        "trend_sign_lost": "Drops the minus sign of their trend when keying the forecast.",
        "double_miskeyed": "Keys one digit of the old doubly smoothed value wrongly.",
        "steps_miscounted": "Projects the trend for one period too many or too few.",
    },
    rounding={"ratio_rounded": "Rounds (1 - w)/w to one decimal in the trend."},
)
def double_smoothing(g, pencil):
    def weight():
        return 1 - w if w != 0.5 and pencil.slips("weights_exchanged") else w

    w, single, double = g["w"], g["single"], g["double"]
    if g["behind"]:
        last = swapped(pencil, g["last"]) if pencil.slips("observation_swapped") else g["last"]
        single = pencil.write("single", last + weight() * (single - last))
        newest = g["single"] if pencil.slips("stale_single") else single
        if pencil.slips("double_miskeyed"):
            double = miskeyed(pencil, double)
        if g["behind"] == 2 and not pencil.slips("update_skipped"):
            double = pencil.keep(g["single"] + weight() * (double - g["single"]))
        double = pencil.write("double", newest + weight() * (double - newest))
    ratio = w / (1 - w) if w != 0.5 and pencil.slips("ratio_inverted") else (1 - w) / w
    trend = pencil.write("trend", jot(pencil, "ratio_rounded", ratio, places=1) * (single - double))
    level = single if pencil.slips("level_is_single") else pencil.keep(2 * single - double)
    if trend < 0 and pencil.slips("trend_sign_lost"):
        trend = -trend
    steps = off_by(pencil, g["steps"], 1) if pencil.slips("steps_miscounted") else g["steps"]
    pencil.write("forecast", level + steps * trend)


@student(
    "moving-average",
    method={
        "centred_window": "Centres the window on the period for the first average asked.",
        "gap_over_k": "Takes the trend as 2/k times the gap instead of 2/(k - 1) times it.",
        "two_omitted": "Takes the trend as the gap over k - 1, without the factor 2.",
        "level_is_single": (
            "Starts the forecast from the single average, not twice it less the double."
        ),
    },
    hand={
        "value_misread": (
            "Misreads one digit of one observation in one of the later single averages."
        ),
        "gap_reversed": "Subtracts the single average from the double one for the trend.",
        "steps_miscounted": "Miscounts the periods ahead by one in the forecast.",
        "sum_off_by_ten": "Is out by 10 in adding up the first window.",
    },
    rounding={"averages_rounded": "Rounds the later single averages to whole numbers."},
)
def moving_average(g, pencil):
    y, k = g["y"], g["window"]
    last = len(y)
    asked = next(int(part.split("_")[1]) for part in pencil.parts if part.startswith("average_"))
    end = (
        asked + k // 2
        if k % 2 and asked + k // 2 <= last and pencil.slips("centred_window")
        else asked
    )
    total = sum(y[end - k : end])
    if pencil.slips("sum_off_by_ten"):
        total = off_by(pencil, total, 10)
    singles = {asked: pencil.write(f"average_{asked}", total / k)}

    needed = range(last - k + 1, last + 1)
    others = [period for period in needed if period != asked]
    unlucky = pick(pencil, others)
    for period in others:
        window = y[period - k : period]
        if period == unlucky and pencil.slips("value_misread"):
            window = with_one(pencil, window, misread)
        singles[period] = jot(pencil, "averages_rounded", sum(window) / k, places=0)
    double = pencil.write("double", sum(singles[period] for period in needed) / k)

    single = singles[last]
    gap = double - single if pencil.slips("gap_reversed") else single - double
    times = 1 if pencil.slips("two_omitted") else 2
    trend = pencil.write("trend", times * gap / (k if pencil.slips("gap_over_k") else k - 1))
    level = single if pencil.slips("level_is_single") else pencil.keep(2 * single - double)
    steps = off_by(pencil, g["steps"], 1) if pencil.slips("steps_miscounted") else g["steps"]
    pencil.write("forecast", level + steps * trend)
