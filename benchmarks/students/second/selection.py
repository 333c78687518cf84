"""Students who compare linear models by a criterion."""

from functools import cache
from math import log, log10, pi, sqrt

from students.pencil import student, to_places
from students.second.habits import (
    any_index,
    beside,
    index_of_least,
    miskeyed,
    misread,
    rounded,
    swapped,
    write_swapped,
)

LETTERS = "ABCDEFG"


def _score_and_choose(pencil, write_score):
    """Answers parts such as `aic_B` in order, and picks the model with the least score."""
    scores = {}
    for part_id in pencil.parts:
        if part_id.startswith("best"):
            criterion = "bic" if part_id == "best_bic" else next(iter(scores))
            pencil.write(part_id, index_of_least(scores[criterion]))
        else:
            criterion, letter = part_id.split("_")
            score = write_score(part_id, criterion, LETTERS.index(letter))
            scores.setdefault(criterion, []).append(score)


def _slopes(g, pencil, i):
    if g["size"] == "names" and g["levels"] > 2 and pencil.slips("factor-as-one"):
        return g["slopes"][i] - (g["levels"] - 2)
    return g["slopes"][i]


def _unexplained_share(g, pencil, i, hit):
    """One minus R squared, from whichever figure the statement prints."""
    tss = g["tss"]
    figures = {
        "rss": g["rss"],
        "model-ss": [tss - rss for rss in g["rss"]],
        "r2": [1 - rss / tss for rss in g["rss"]],
    }[g["facts"]]
    figure = round(figures[i], 8)
    if hit:
        figure = swapped(pencil, "figure-swapped", figure)
    if g["facts"] == "r2":
        return 1 - figure
    return pencil.keep((figure if g["facts"] == "rss" else tss - figure) / tss)


@student(
    "adjusted-r2",
    method={
        "df-without-intercept": "Takes the residual degrees of freedom as n - k, not n - k - 1.",
        "ratio-inverted": "Multiplies 1 - R^2 by (n - k - 1)/(n - 1), the ratio upside down.",
        "factor-as-one": "Counts the factor as one slope instead of one for each indicator.",
        "sds-unsquared": "Takes 1 - s/s_y without squaring the two standard deviations.",
    },
    hand={
        "figure-swapped": "Swaps two neighbouring digits in one model's printed measure of fit.",
        "neighbours-size": "Reads one model's size from the row above or below it.",
        "last-step-dropped": "For one model, forgets the final subtraction from 1.",
    },
    rounding={"ratio-rounded": "Rounds the ratio (n - 1)/(n - k - 1) to two decimals."},
)
def adjusted_r2(g, pencil):
    n, scores = g["n"], []
    hit = any_index(pencil, g["rss"])
    for i, rss in enumerate(g["rss"]):
        if g["facts"] == "sd":
            s = round(sqrt(rss / (n - g["slopes"][i] - 1)), 6)
            s = swapped(pencil, "figure-swapped", s) if i == hit else s
            power = 1 if pencil.slips("sds-unsquared") else 2
            lost = pencil.keep(s**power) / pencil.keep(sqrt(g["tss"] / (n - 1)) ** power)
        else:
            strayed = i == hit and len(g["rss"]) > 1 and pencil.slips("neighbours-size")
            df = n - _slopes(g, pencil, beside(pencil, i, g["rss"]) if strayed else i) - 1
            if g["size"] != "df" and pencil.slips("df-without-intercept"):
                df += 1
            ratio = df / (n - 1) if pencil.slips("ratio-inverted") else (n - 1) / df
            ratio = to_places(ratio, 2) if pencil.slips("ratio-rounded") else ratio
            lost = _unexplained_share(g, pencil, i, i == hit) * ratio
        score = lost if i == hit and pencil.slips("last-step-dropped") else 1 - lost
        scores.append(pencil.write(f"adj_r2_{LETTERS[i]}", score))
    pencil.write("best", scores.index(max(scores)))


@student(
    "aic-from-rss",
    method={
        "variance-uncounted": "Leaves the error variance out of the number of parameters.",
        "unbiased-variance": "Divides RSS by the residual degrees of freedom instead of n.",
        "likelihood-undoubled": "Adds the penalty to -L instead of -2L.",
    },
    hand={
        "one-dropped": "Drops the + 1 from the bracket of one model's log-likelihood.",
        "rss-miskeyed": "Hits the next key for one digit of one model's RSS.",
        "log-key": "Presses the base-10 log key for ln(RSS/n) of one model.",
    },
    rounding={"log-rounded": "Rounds ln(RSS/n) to two decimals."},
)
def aic_from_rss(g, pencil):
    n = g["n"]
    hit = any_index(pencil, g["rss"])

    @cache
    def fit(i):
        coefficients = g["slopes"][i] + g["intercept"]
        rss = miskeyed(pencil, "rss-miskeyed", g["rss"][i]) if i == hit else g["rss"][i]
        variance = rss / (n - coefficients if pencil.slips("unbiased-variance") else n)
        logged = log10(variance) if i == hit and pencil.slips("log-key") else log(variance)
        logged = to_places(logged, 2) if pencil.slips("log-rounded") else pencil.keep_log(logged)
        one = 0 if i == hit and pencil.slips("one-dropped") else 1
        likelihood = pencil.keep(-n / 2 * (pencil.keep_log(log(2 * pi)) + logged + one))
        return likelihood, coefficients + (not pencil.slips("variance-uncounted"))

    def write_score(part_id, criterion, i):
        likelihood, parameters = fit(i)
        price = pencil.keep_log(log(n)) if criterion == "bic" else 2
        times = 1 if pencil.slips("likelihood-undoubled") else 2
        return pencil.write(part_id, -times * likelihood + price * parameters)

    _score_and_choose(pencil, write_score)


@student(
    "frees-aic",
    method={
        "divided-by-n": "Estimates s^2 as RSS/n instead of RSS/(n - k - 1).",
        "s-unsquared": "Uses the residual standard error itself as s^2.",
        "intercept-in-k": "Counts the intercept in the final term k of the formula.",
    },
    hand={
        "three-dropped": "Drops the + 3 when adding up one model's AIC.",
        "answer-swapped": "Swaps two neighbouring digits when writing down one model's AIC.",
        "bracket-missed": "Keys n ln 2 pi as n (ln 2) times pi, and reuses that constant.",
    },
    rounding={"constant-rounded": "Rounds ln 2 pi to 1.84."},
)
def frees_aic(g, pencil):
    n = g["n"]
    hit = any_index(pencil, g["slopes"])
    logged = log(2) * pi if pencil.slips("bracket-missed") else log(2 * pi)
    logged = to_places(logged, 2) if pencil.slips("constant-rounded") else pencil.keep_log(logged)
    constant = pencil.keep(n * logged)

    def write_score(part_id, _criterion, i):
        k = g["slopes"][i]
        if g["s"]:
            variance = g["s"][i] ** (1 if pencil.slips("s-unsquared") else 2)
        else:
            variance = g["rss"][i] / (n if pencil.slips("divided-by-n") else n - k - 1)
        three = 0 if i == hit and pencil.slips("three-dropped") else 3
        k += pencil.slips("intercept-in-k")
        score = pencil.keep(n * pencil.keep_log(log(variance))) + constant + n + three + k
        if i == hit:
            return write_swapped(pencil, "answer-swapped", part_id, score)
        return pencil.write(part_id, score)

    _score_and_choose(pencil, write_score)


@student(
    "islr-criteria",
    method={
        "intercept-in-d": "Counts the intercept in d.",
        "s-unsquared": "Uses the full model's residual standard error as its error variance.",
        "own-variance": "Uses each model's own RSS/(n - d - 1) in place of the full model's "
        "error variance.",
        "factor-as-one": "Counts the factor as one slope instead of one for each indicator.",
    },
    hand={
        "bracket-missed": "In one answer, omits the brackets, so only the penalty is divided by n.",
        "rss-misread": "Takes one digit of one model's RSS for a digit that looks like it.",
        "two-dropped": "Drops the factor 2 from the penalty of one model.",
    },
    rounding={"log-rounded": "Rounds ln n to one decimal."},
)
def islr_criteria(g, pencil):
    n = g["n"]
    hit = any_index(pencil, g["rss"])
    hit_part = pencil.dice.choice([name for name in pencil.parts if not name.startswith("best")])
    full = g["sigma2"] or g["s"] ** (1 if pencil.slips("s-unsquared") else 2)

    @cache
    def log_n():
        return to_places(log(n), 1) if pencil.slips("log-rounded") else pencil.keep_log(log(n))

    @cache
    def model(i):
        rss = misread(pencil, "rss-misread", g["rss"][i]) if i == hit else g["rss"][i]
        d = _slopes(g, pencil, i)
        variance = pencil.keep(rss / (n - d - 1)) if pencil.slips("own-variance") else full
        return rss, d + pencil.slips("intercept-in-d"), variance

    def write_score(part_id, criterion, i):
        rss, d, variance = model(i)
        if criterion == "bic":
            price = log_n()
        else:
            price = 1 if i == hit and pencil.slips("two-dropped") else 2
        penalty = pencil.keep(price * d * variance)
        if part_id == hit_part and pencil.slips("bracket-missed"):
            return pencil.write(part_id, rss + penalty / n)
        return pencil.write(part_id, (rss + penalty) / n)

    _score_and_choose(pencil, write_score)


def _printed_steps(g):
    """The four results in the calculation under review."""
    n, rss, k = g["n"], g["rss"][0], g["slopes"][0]
    df = n - g["ref_slopes"] - (g["slip"] != "reference-intercept-omitted")
    variance = g["ref_rss"] / (n if g["slip"] == "divided-by-n" else df)
    p = k + {"intercept-omitted": 0, "variance-counted": 2}.get(g["slip"], 1)
    divisor = rss / (n - p) if g["slip"] == "own-variance" else variance
    return [df, variance, p, rss / divisor - n + 2 * p]


def _first_false(checks):
    """The last option is always that nothing is wrong."""
    return [*checks, False].index(False)


def _faulty_row(g, pencil):
    n, checks = g["n"], []
    for k, df, rss in zip(g["slopes"], g["df"], g["rss"], strict=True):
        checks.append(df == n - k - 1 and rss >= g["ref_rss"])
    low = [i for i, rss in enumerate(g["rss"]) if rss < g["ref_rss"]]
    if low and pencil.slips("rss-unchecked"):
        checks[low[0]] = True
    return _first_false(checks)


@student(
    "cp-audit",
    method={
        "intercept-omitted": "Takes p as the number of slopes, without the intercept.",
        "divided-by-n": "Estimates the error variance as the full model's RSS over n.",
        "rss-unchecked": "Checks only each row's arithmetic, and so accepts a candidate whose RSS "
        "is below the full model's.",
    },
    hand={
        "two-dropped": "Adds p instead of 2p.",
        "n-swapped": "Swaps the two digits of n when subtracting it in the formula for Cp.",
        "other-rss": "Copies the full model's RSS in place of Model A's into the numerator.",
    },
    rounding={"ratio-rounded": "Rounds RSS over the error variance to a whole number."},
)
def cp_audit(g, pencil):
    n, tabled = g["n"], bool(g["df"])
    df = n - g["ref_slopes"] - 1
    variance = pencil.keep(g["ref_rss"] / (n if pencil.slips("divided-by-n") else df))
    rss = g["ref_rss"] if tabled or pencil.slips("other-rss") else g["rss"][0]
    p = (g["ref_slopes"] if tabled else g["slopes"][0]) + (not pencil.slips("intercept-omitted"))
    ratio = rss / variance
    ratio = ratio if tabled else rounded(pencil, "ratio-rounded", ratio, 0)
    cp = ratio - swapped(pencil, "n-swapped", n) + (1 if pencil.slips("two-dropped") else 2) * p
    cp = pencil.write("ref_cp" if tabled else "cp_A", cp)
    if tabled:
        pencil.write("faulty", _faulty_row(g, pencil))
    else:
        steps = zip([df, variance, p, cp], _printed_steps(g), strict=True)
        pencil.write("faulty", _first_false(abs(mine - theirs) < 0.02 for mine, theirs in steps))
