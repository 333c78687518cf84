"""Students of time series."""

from students.pencil import student
from students.seventh.habits import (
    coarse,
    miscopied,
    next_to,
    one_skipped,
    one_unsigned,
    swapped,
    unsigned,
)


@student(
    "ar1-moments",
    method={
        "intercept-as-mean": "Gives the intercept as the mean.",
        "slope-unsquared": "Divides the noise variance by 1 - β₁, not 1 - β₁².",
        "sd-as-variance": "Uses the noise's standard deviation as its variance.",
        "autocovariance": "Gives the autocovariance in place of the correlation.",
    },
    hand={
        "minus-lost": "Works 1 - β₁ for the mean as if a negative β₁ were positive.",
        "intercept-swapped": "Swaps two neighbouring digits of the intercept.",
        "power-short": "Multiplies by β₁ once too few for the correlation.",
    },
    rounding={"denominator": "Rounds 1 - β₁² to one decimal."},
)
def ar1_moments(given, pencil):
    b0, b1, noise = swapped(pencil, "intercept-swapped", given["b0"]), given["b1"], given["noise"]
    pencil.write(
        "mean",
        b0 if pencil.slips("intercept-as-mean") else b0 / (1 - unsigned(pencil, "minus-lost", b1)),
    )
    if given["spread"] == "sd" and not pencil.slips("sd-as-variance"):
        noise **= 2
    below = coarse(pencil, "denominator", 1 - (b1 if pencil.slips("slope-unsquared") else b1**2), 1)
    variance = pencil.write("variance", noise / below)
    rho = b1 ** (given["lag"] - pencil.slips("power-short"))
    pencil.write("rho", rho * variance if pencil.slips("autocovariance") else rho)


@student(
    "holt-winters",
    method={
        "weights-on-new": "Puts each stated weight on the new information, in all three updates.",
        "no-trend": "Takes the old level, without the trend, as what the old estimates predict.",
        "not-adjusted": "Updates the level with the observation, its seasonal effect not removed.",
        "newest-season": "Adds the seasonal effect of time T to the forecast, whatever the lead.",
    },
    hand={
        "double-minus": "Subtracts the size of a negative seasonal effect from the observation.",
        "wrong-column": "Reads the forecast's seasonal effect from a neighbouring column.",
        "observation-swapped": "Swaps two neighbouring digits of the observation in copying it.",
    },
    rounding={"level": "Goes on from the new level rounded to a whole number."},
)
def holt_winters(given, pencil):
    old_level, old_trend, seasons = given["level"], given["trend"], given["seasons"]
    y, steps = swapped(pencil, "observation-swapped", given["last"]), given["steps"]

    def update(which, old, new):
        weight = given["weights"][which]
        if pencil.slips("weights-on-new"):
            weight = 1 - weight
        return weight * old + (1 - weight) * new

    adjusted = (
        y if pencil.slips("not-adjusted") else y - unsigned(pencil, "double-minus", seasons[0])
    )
    predicted = old_level if pencil.slips("no-trend") else old_level + old_trend
    written = pencil.write("level", update(0, predicted, adjusted))

    def level():
        return coarse(pencil, "level", written, 0) if pencil.slips("level") else written

    trend = pencil.write("trend", update(1, old_trend, level() - old_level))
    season = pencil.write("season", update(2, seasons[0], y - level()))
    column = steps % len(seasons)
    if column and not pencil.slips("newest-season"):
        season = seasons[
            next_to(pencil, column, len(seasons)) if pencil.slips("wrong-column") else column
        ]
    pencil.write("forecast", level() + steps * trend + season)


@student(
    "random-walk-forecast",
    method={
        "over-n": "Divides the total change by the number of values, not of changes.",
        "one-step": "Adds the drift only once, whatever the lead.",
        "last-change-only": "Takes the error as the last change minus the drift.",
        "forecast-minus-actual": "Gives the error as forecast minus actual.",
    },
    hand={
        "change-skipped": "Leaves one of the later changes out of the actual value.",
        "minus-lost": "Adds one negative later change as positive.",
        "last-swapped": "Swaps two neighbouring digits of the last value in the forecast only.",
    },
    rounding={"drift": "Rounds the drift to a whole number for the forecast."},
)
def random_walk_forecast(given, pencil):
    y, last, drift = given["y"], given["last"], given["drift"]
    if y:
        last = y[-1]
        drift = pencil.write("drift", (last - y[0]) / (len(y) - (not pencil.slips("over-n"))))
    steps = 1 if pencil.slips("one-step") else given["steps"]
    forecast = swapped(pencil, "last-swapped", last) + steps * coarse(pencil, "drift", drift, 0)
    forecast = pencil.write("forecast", forecast)
    if not given["later"]:
        return
    changes = one_unsigned(
        pencil, "minus-lost", one_skipped(pencil, "change-skipped", given["later"])
    )
    error = (
        changes[-1] - drift if pencil.slips("last-change-only") else last + sum(changes) - forecast
    )
    pencil.write("error", -error if pencil.slips("forecast-minus-actual") else error)


@student(
    "seasonal-forecast",
    method={
        "starts-in-first": "Takes t = 1 to fall in quarter 1, for both forecasts.",
        "lead-as-time": "Multiplies the trend by the lead, not by t, for both forecasts.",
        "no-season": "Leaves the quarter's coefficient out of the forecast.",
    },
    hand={
        "quarter-miscounted": "Counts one quarter too far in finding the first forecast's quarter.",
        "minus-lost": "Adds a negative quarter's coefficient as positive.",
        "intercept-swapped": "Swaps two neighbouring digits of the first forecast's intercept.",
        "answer-swapped": "Swaps two neighbouring digits in copying the second forecast.",
    },
    rounding={"trend": "Rounds the slope times t to a whole number, in both forecasts."},
)
def seasonal_forecast(given, pencil):
    n, start, base = given["n"], given["start"], given["base"]
    effects = dict(zip([q for q in (1, 2, 3, 4) if q != base], given["effects"], strict=True))

    def quarter(t, first_quarter):
        return (t + first_quarter - 2) % 4 + 1

    def forecast(t, first):
        origin = 1 if start != 1 and pencil.slips("starts-in-first") else start
        effect = effects.get(quarter(t + (first and pencil.slips("quarter-miscounted")), origin), 0)
        if effect and pencil.slips("no-season"):
            effect = 0
        b0 = swapped(pencil, "intercept-swapped", given["b0"]) if first else given["b0"]
        trend = coarse(
            pencil, "trend", given["b1"] * (t - n if pencil.slips("lead-as-time") else t), 0
        )
        return b0 + trend + unsigned(pencil, "minus-lost", effect)

    pencil.write("forecast", forecast(n + given["steps"], first=True))
    # The second part asks for the first time after the data that falls in the base quarter.
    t = next(t for t in range(n + 1, n + 5) if quarter(t, start) == base)
    miscopied(pencil, "answer-swapped", "base", forecast(t, first=False))
