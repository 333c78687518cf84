"""Students who work with time series."""

from students.pencil import student
from students.second.habits import miskeyed, misread, positive, rounded, swapped, write_swapped


@student(
    "ar1-moments",
    method={
        "slope-unsquared": "Divides the noise variance by 1 - b1 instead of 1 - b1^2.",
        "spread-confused": "Mixes up the noise's standard deviation and variance, failing to "
        "square the one or squaring the other.",
        "intercept-as-mean": "Gives the intercept as the mean.",
    },
    hand={
        "minus-dropped": "Loses the minus sign of b1 in 1 - b1 when finding the mean.",
        "intercept-swapped": "Swaps two neighbouring digits of the intercept.",
        "power-miscounted": "Multiplies by b1 once too often when raising it to the lag.",
    },
    rounding={"divisor-rounded": "Rounds 1 - b1^2 to one decimal."},
)
def ar1_moments(g, pencil):
    b0, b1 = swapped(pencil, "intercept-swapped", g["b0"]), g["b1"]
    divisor = 1 + b1 if b1 < 0 and pencil.slips("minus-dropped") else 1 - b1
    pencil.write("mean", float(b0) if pencil.slips("intercept-as-mean") else b0 / divisor)
    needs_square = (g["spread"] == "sd") != pencil.slips("spread-confused")
    noise = g["noise"] ** (2 if needs_square else 1)
    divisor = 1 - b1 ** (1 if pencil.slips("slope-unsquared") else 2)
    pencil.write("variance", noise / positive(rounded(pencil, "divisor-rounded", divisor, 1)))
    pencil.write("rho", b1 ** (g["lag"] + pencil.slips("power-miscounted")))


@student(
    "garch-variance",
    method={
        "return-as-shock": "Squares the latest return itself, without taking off the mean.",
        "sd-unsquared": "Uses the last conditional standard deviation as the last variance.",
        "garch-term-omitted": "Divides the constant by 1 less the ARCH coefficient alone for the "
        "long-run variance.",
    },
    hand={
        "minus-dropped": "Drops the minus sign of the latest return before taking off the mean.",
        "constant-misread": "Takes one digit of the constant for a digit that looks like it, and "
        "reuses it.",
        "square-missed": "Misses the square key, and uses the size of the shock unsquared.",
        "constant-dropped": "Leaves the constant out when adding up the next variance.",
    },
    rounding={"terms-rounded": "Rounds the ARCH and GARCH terms to one decimal before adding."},
)
def garch_variance(g, pencil):
    constant = misread(pencil, "constant-misread", g["constant"])
    last = abs(g["last"]) if g["last"] < 0 and pencil.slips("minus-dropped") else g["last"]
    shock = last if g["mean"] and pencil.slips("return-as-shock") else last - g["mean"]
    square = abs(shock) if pencil.slips("square-missed") else pencil.keep(shock**2)
    previous = g["previous"]
    if g["delta"] and g["spread"] == "sd" and not pencil.slips("sd-unsquared"):
        previous = pencil.keep(previous**2)
    terms = [g["gamma"] * square, g["delta"] * previous]
    total = sum(rounded(pencil, "terms-rounded", term, 1) for term in terms)
    pencil.write("next_variance", total + (0 if pencil.slips("constant-dropped") else constant))
    delta = 0 if g["delta"] and pencil.slips("garch-term-omitted") else g["delta"]
    pencil.write("long_run_variance", constant / (1 - g["gamma"] - delta))


@student(
    "holt-winters",
    method={
        "weights-reversed": "Puts each stated weight on the new information instead of the old "
        "estimate, in all three updates.",
        "trend-omitted": "Updates the level from the old level without adding the old trend.",
        "latest-season": "Adds the seasonal effect just updated to the forecast, instead of the "
        "one for the quarter forecast.",
    },
    hand={
        "minus-dropped": "Drops the minus sign of the old seasonal effect when updating the level.",
        "observation-miskeyed": "Hits the next key for one digit of the new observation when "
        "updating the level.",
        "weight-beside": "Picks up the trend's weight for the seasonal update.",
        "answer-swapped": "Swaps two neighbouring digits when writing down the forecast.",
    },
    rounding={"trend-rounded": "Rounds the new trend to one decimal for the forecast."},
)
def holt_winters(g, pencil):
    def blend(weight, old, new):
        weight = 1 - weight if pencil.slips("weights-reversed") else weight
        return pencil.keep(weight * old) + pencil.keep((1 - weight) * new)

    on_level, on_trend, on_season = g["weights"]
    old_season = g["seasons"][0]
    effect = -old_season if old_season < 0 and pencil.slips("minus-dropped") else old_season
    predicted = g["level"] + (0 if pencil.slips("trend-omitted") else g["trend"])
    last = miskeyed(pencil, "observation-miskeyed", g["last"])
    level = pencil.write("level", blend(on_level, predicted, last - effect))
    trend = pencil.write("trend", blend(on_trend, g["trend"], level - g["level"]))
    if on_trend != on_season and pencil.slips("weight-beside"):
        on_season = on_trend
    season = pencil.write("season", blend(on_season, old_season, g["last"] - level))
    cycle = [season, *g["seasons"][1:]]
    quarter = g["steps"] % len(cycle)
    if quarter and pencil.slips("latest-season"):
        quarter = 0
    forecast = level + g["steps"] * rounded(pencil, "trend-rounded", trend, 1) + cycle[quarter]
    write_swapped(pencil, "answer-swapped", "forecast", forecast)
