"""Students of model comparison: information criteria, Mallows' statistic and the F statistic."""

from math import log, log10, pi

from students.pencil import student, to_places
from students.seventh.habits import MODELS, coarse, lowest, miscopied, next_to, swapped


def asked(given, pencil):
    """Each criterion and model that the sheet asks for, in its order."""
    return [
        (name, i, f"{name}_{MODELS[i]}")
        for name in ("cp", "aic", "bic")
        for i in range(len(given["rss"]))
        if f"{name}_{MODELS[i]}" in pencil.parts
    ]


def prefer(pencil, values):
    pencil.write("best_bic" if "best_bic" in pencil.parts else "best", lowest(values))


@student(
    "aic-from-rss",
    method={
        "variance-uncounted": "Counts the coefficients but not the error variance as parameters.",
        "slopes-only": "Counts only the slopes as parameters.",
        "constants-dropped": "Uses n ln(RSS/n) for -2L, without ln 2π + 1.",
    },
    hand={
        "log-key": "Presses the base-ten key for ln(RSS/n), for every model.",
        "rss-swapped": "Swaps two neighbouring digits of one model's RSS.",
        "one-lost": "Leaves the + 1 out of the bracket for one model.",
    },
    rounding={"logs": "Rounds ln 2π and each ln(RSS/n) to two decimals."},
)
def aic_from_rss(given, pencil):
    n, at = given["n"], pencil.dice.randrange(len(given["rss"]))
    fits, counts, values = {}, {}, []
    for name, i, part in asked(given, pencil):
        if i not in fits:
            rss = swapped(pencil, "rss-swapped", given["rss"][i]) if i == at else given["rss"][i]
            logs = [log(2 * pi), (log10 if pencil.slips("log-key") else log)(rss / n)]
            logs = [to_places(x, 2) if pencil.slips("logs") else pencil.keep_log(x) for x in logs]
            bracket = sum(logs) + (0 if i == at and pencil.slips("one-lost") else 1)
            fits[i] = pencil.keep(n * (logs[1] if pencil.slips("constants-dropped") else bracket))
        # Each criterion has its own penalty, so the parameters are counted for each.
        counts[i] = given["slopes"][i]
        if not pencil.slips("slopes-only"):
            counts[i] += 1 if pencil.slips("variance-uncounted") else 2
        price = pencil.keep_log(log(n)) if name == "bic" else 2
        values.append(pencil.write(part, fits[i] + price * counts[i]))
    prefer(pencil, values)


@student(
    "islr-criteria",
    method={
        "intercept-counted": "Counts the intercept in d, in every criterion.",
        "s-unsquared": "Uses the residual standard error in place of its square throughout.",
        "own-variance": "Uses each model's own RSS/(n - d - 1) in place of the full model's.",
    },
    hand={
        "no-brackets": "Keys one criterion without brackets, so only the penalty is divided by n.",
        "log-key": "Presses the base-ten key for ln n.",
        "rss-swapped": "Swaps two neighbouring digits of the RSS in one criterion.",
        "wrong-row": "Takes d from a neighbouring model for one model.",
    },
    rounding={"log": "Rounds ln n to one decimal."},
)
def islr_criteria(given, pencil):
    n, slopes, parts = given["n"], given["slopes"], asked(given, pencil)
    at = pencil.dice.choice(parts)[2]
    values = []
    for name, i, part in parts:
        rss, d = given["rss"][i], slopes[i]
        variance = given["sigma2"] or given["s"] ** (1 if pencil.slips("s-unsquared") else 2)
        if pencil.slips("own-variance"):
            variance = pencil.keep(rss / (n - d - 1))
        if part == at:
            rss = swapped(pencil, "rss-swapped", rss)
            if len(slopes) > 1 and pencil.slips("wrong-row"):
                d = slopes[next_to(pencil, i, len(slopes))]
        d += pencil.slips("intercept-counted")
        price = 2
        if name == "bic":
            price = (log10 if pencil.slips("log-key") else log)(n)
            price = to_places(price, 1) if pencil.slips("log") else pencil.keep_log(price)
        penalty = pencil.keep(price * d * variance)
        loose = part == at and pencil.slips("no-brackets")
        values.append(pencil.write(part, rss + penalty / n if loose else (rss + penalty) / n))
    prefer(pencil, values)


@student(
    "cp-backwards",
    method={
        "p-is-slopes": "Takes p in the formula for Cp to be the smaller model's number of slopes.",
        "df-no-intercept": "Takes the full model's degrees of freedom as n minus its slopes.",
        "df-is-n": "Takes the full model's variance estimate to be its RSS over n.",
    },
    hand={
        "sign-of-2p": "Moves 2p across the equation without changing its sign.",
        "two-lost": "Drops the 2 of 2p in rearranging.",
        "rss-swapped": "Swaps two neighbouring digits of the RSS from which the variance is found.",
    },
    rounding={"ratio": "Rounds RSS over the variance, or Cp + n - 2p, to a whole number."},
)
def cp_backwards(given, pencil):
    n, cp = given["n"], given["cp"]

    def full_df():
        if pencil.slips("df-is-n"):
            return n
        return n - given["ref_slopes"] - (0 if pencil.slips("df-no-intercept") else 1)

    def ratio():
        p = given["slopes"] + (0 if pencil.slips("p-is-slopes") else 1)
        penalty = p if pencil.slips("two-lost") else 2 * p
        return coarse(
            pencil, "ratio", cp + n + (penalty if pencil.slips("sign-of-2p") else -penalty), 0
        )

    if given["ref_rss"] is None:
        variance = pencil.write("sigma2", swapped(pencil, "rss-swapped", given["rss"]) / ratio())
        pencil.write("ref_rss", variance * full_df())
        return
    variance = pencil.write("sigma2", swapped(pencil, "rss-swapped", given["ref_rss"]) / full_df())
    if given["rss"] is None:
        pencil.write("rss", variance * ratio())
        return
    twice = cp + n - coarse(pencil, "ratio", given["rss"] / variance, 0)
    p = twice if pencil.slips("two-lost") else twice / 2
    pencil.write("slopes", p if pencil.slips("p-is-slopes") else p - 1)


@student(
    "f-and-r2",
    method={
        "df-no-intercept": "Takes the residual degrees of freedom as n minus the slopes.",
        "intercept-on-top": "Counts the intercept in the numerator's degrees of freedom.",
        "factor-as-one": "Counts a factor as one slope, in both degrees of freedom.",
        "df-exchanged": "Exchanges the two degrees of freedom.",
    },
    hand={
        "given-swapped": "Swaps two neighbouring digits of the R² or F that is given.",
        "no-brackets": "Keys the denominator of F without brackets, as (R²/k)/(1 - R²)/df.",
        "answer-swapped": "Swaps two neighbouring digits in copying the answer.",
    },
    rounding={"quotients": "Rounds R²/k and (1 - R²)/df to three decimals, or kF/df to one."},
)
def f_and_r2(given, pencil):
    k = given["slopes"]
    if given["levels"] > 2 and pencil.slips("factor-as-one"):
        k -= given["levels"] - 2
    df = given["n"] - k - 1
    # R's summary prints both degrees of freedom, so there is nothing to count.
    if not given["output"]:
        df += given["size"] != "df" and pencil.slips("df-no-intercept")
        k += pencil.slips("intercept-on-top")
    if pencil.slips("df-exchanged"):
        k, df = df, k
    if given["f"] is None:
        r2 = swapped(pencil, "given-swapped", given["r2"])
        top = coarse(pencil, "quotients", r2 / k, 3)
        if pencil.slips("no-brackets"):
            f = top / (1 - r2) / df
        else:
            f = top / coarse(pencil, "quotients", (1 - r2) / df, 3)
        miscopied(pencil, "answer-swapped", "f", f)
        return
    odds = coarse(pencil, "quotients", k * swapped(pencil, "given-swapped", given["f"]) / df, 1)
    miscopied(pencil, "answer-swapped", "r2", odds / (1 + odds))
