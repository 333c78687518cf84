"""Students testing and forecasting time series."""

from itertools import pairwise
from math import sqrt

from students.eighth.habits import (
    beside,
    copied,
    mean,
    one_miscopied,
    one_skipped,
    option,
    pick,
    rounded,
    shortened,
)
from students.pencil import student, to_places


@student(
    "dickey-fuller",
    method={
        "wrong-null-value": "Tests the coefficient against 0 when the response is the level, and "
        "against 1 when it is the change.",
        "student-t-row": "Takes the critical value from Student's t.",
        "two-sided": "Halves the level before reading the table.",
        "null-is-stationarity": "Believes that the null hypothesis is stationarity.",
    },
    hand={
        "minus-dropped": "Writes the statistic without its minus sign, and compares it as written.",
        "time-row-se": "Reads the standard error from the row for time.",
        "estimate-miscopied": "Swaps two digits of the estimate.",
    },
    rounding={"se-one-figure": "Rounds the standard error to one significant figure."},
)
def dickey_fuller(given, pencil):
    null = int((given["response"] == "level") != pencil.slips("wrong-null-value"))
    se = given["se"]
    if given["other_rows"] and pencil.slips("time-row-se"):
        se = given["other_rows"][1][1]
    se = shortened(pencil, "se-one-figure", se, 1)
    statistic = (copied(pencil, "estimate-miscopied", given["estimate"]) - null) / se
    if statistic < 0 and pencil.slips("minus-dropped"):
        statistic = -statistic
    statistic = pencil.write("statistic", statistic)
    level = given["alpha"] / 2 if pencil.slips("two-sided") else given["alpha"]
    cell = (0.025, 0.05, 0.1).index(level) + 3 * pencil.slips("student-t-row")
    cell = pencil.write("critical", cell)
    reject = statistic < float(pencil.parts["critical"].options[cell].strip("$"))
    if pencil.slips("null-is-stationarity"):
        words = "there is a unit root" if reject else "which is stationarity"
    else:
        words = "there is no unit root" if reject else "which is a unit root"
    pencil.write("conclusion", option(pencil, "conclusion", words))


@student(
    "moving-average",
    method={
        "forecast-from-average": "Starts the forecast from the latest single average instead of "
        "the level.",
        "one-step-only": "Adds the trend once, whatever the horizon.",
        "second-average-early": "Averages the k single averages that end one period too early, "
        "or as many of them as exist.",
        "time-as-horizon": "Multiplies the trend by the time of the forecast, not by the horizon.",
    },
    hand={
        "value-miscopied": "Swaps two digits of one value in the first average.",
        "divided-by-k": "Divides by k instead of k - 1 in the trend.",
        "difference-reversed": "Subtracts the single average from the double one in the trend.",
        "steps-miscounted": "Counts both ends, and goes one step too far in the forecast.",
    },
    rounding={"averages-one-place": "Rounds every single average on the way to one decimal."},
)
def moving_average(given, pencil):
    y, k, steps = given["y"], given["window"], given["steps"]
    end = len(y)
    first = next(part for part in pencil.parts if part.startswith("average_"))
    asked = int(first.removeprefix("average_"))
    own = pencil.write(first, mean(one_miscopied(pencil, "value-miscopied", y[asked - k : asked])))
    singles = {
        t: rounded(pencil, "averages-one-place", own if t == asked else mean(y[t - k : t]), 1)
        for t in range(k, end + 1)
    }
    last = end - 1 if pencil.slips("second-average-early") else end
    double = pencil.write("double", mean([singles[t] for t in singles if last - k < t <= last]))
    gap = (singles[end] - double) * (-1 if pencil.slips("difference-reversed") else 1)
    trend = pencil.write("trend", 2 * gap / (k if pencil.slips("divided-by-k") else k - 1))
    level = singles[end] if pencil.slips("forecast-from-average") else 2 * singles[end] - double
    if steps > 1 and pencil.slips("one-step-only"):
        steps = 1
    if pencil.slips("time-as-horizon"):
        steps += end
    if pencil.slips("steps-miscounted"):
        steps += 1
    pencil.write("forecast", pencil.keep(level) + steps * trend)


@student(
    "random-walk-interval",
    method={
        "se-grows-linearly": "Multiplies s by the horizon instead of by its root.",
        "horizon-ignored": "Gives s itself as the standard error.",
        "variance-biased": "Divides the changes' sum of squares by their number.",
        "drift-once": "Adds the drift once, whatever the horizon, at both ends.",
    },
    hand={
        "change-sign": "Writes one change with the wrong sign, and takes s and the drift from "
        "that list.",
        "square-skipped": "Leaves one squared deviation out of their sum.",
        "two-forgotten": "Goes one standard error either side of the forecast.",
        "last-miscopied": "Swaps two digits of the last value in the forecast, which both ends "
        "then use.",
    },
    rounding={"root-one-place": "Rounds the root of the horizon to one decimal."},
)
def random_walk_interval(given, pencil):
    steps, last, drift, s = given["steps"], given["last"], given["drift"], given["s"]
    if given["y"]:
        changes = [after - before for before, after in pairwise(given["y"])]
        if pencil.slips("change-sign"):
            changes[pick(pencil, [i for i, change in enumerate(changes) if change])] *= -1
        last, drift = given["y"][-1], pencil.keep(mean(changes))
        squares = one_skipped(pencil, "square-skipped", [(c - drift) ** 2 for c in changes])
        df = len(changes) - (not pencil.slips("variance-biased"))
        s = pencil.keep(sqrt(pencil.keep(sum(squares) / df)))
    growth = rounded(pencil, "root-one-place", sqrt(steps), 1)
    if pencil.slips("se-grows-linearly"):
        growth = steps
    if pencil.slips("horizon-ignored"):
        growth = 1
    se = pencil.write("se", s * growth)
    last = copied(pencil, "last-miscopied", last)
    for part, side in (("lower", -1), ("upper", 1)):
        forecast = last + drift * (1 if pencil.slips("drift-once") else steps)
        pencil.write(part, forecast + side * se * (1 if pencil.slips("two-forgotten") else 2))


@student(
    "trend-or-walk",
    method={
        "variance-constant": "Gives the white noise variance as the random walk's variance.",
        "walk-from-line": "Forecasts the random walk from the trend line, ignoring the last value.",
        "trend-from-last": "Forecasts the linear trend model from the last value.",
        "differencing-cures-both": "Believes that both models' changes are white noise.",
    },
    hand={
        "sd-not-squared": "Forgets to square the printed standard deviation.",
        "horizon-as-time": "Keys the horizon instead of the time into the linear trend.",
        "last-miscopied": "Swaps two digits of the last value.",
        "steps-miscounted": "Counts one step too many or too few in the random walk's forecast.",
    },
    rounding={"slope-to-whole": "Rounds the slope to a whole number in both forecasts."},
)
def trend_or_walk(given, pencil):
    time, steps, walk, noise = given["time"], given["steps"], given["walk"], given["noise"]
    if given["spread"] == "sd" and not pencil.slips("sd-not-squared"):
        noise = noise**2
    pencil.write("variance", noise * (1 if pencil.slips("variance-constant") else time))
    for model in (1, 2):
        slope = to_places(given["slope"], 0) if pencil.slips("slope-to-whole") else given["slope"]
        if model == walk:
            ahead = beside(pencil, steps, steps + 2) if pencil.slips("steps-miscounted") else steps
            forecast = copied(pencil, "last-miscopied", given["last"]) + slope * ahead
            if pencil.slips("walk-from-line"):
                forecast = given["start"] + slope * (time + steps)
        else:
            when = steps if pencil.slips("horizon-as-time") else time + steps
            forecast = given["start"] + slope * when
            if pencil.slips("trend-from-last"):
                forecast = given["last"] + slope * steps
        pencil.write(f"forecast_{model}", forecast)
    pencil.write("detrended", option(pencil, "detrended", f"Model {3 - walk}"))
    words = "both" if pencil.slips("differencing-cures-both") else f"Model {walk}"
    pencil.write("differenced", option(pencil, "differenced", words))
