"""Students of the analysis of variance table and its F tests."""

from scipy.stats import f as f_distribution

from students.first.habits import (
    coarsely,
    jot,
    miskeyed,
    misread,
    off_by,
    pick,
    positive,
    root,
    swapped,
    with_one,
)
from students.pencil import NoRoomError, student, to_places

REJECT, DO_NOT_REJECT = 0, 1


def _critical_value(alpha, df1, df2):
    return to_places(f_distribution.isf(alpha, df1, df2), 3)


def _total_sum_of_squares(g, pencil, rss):
    if g["s_y"] is not None:
        times = g["n"] if pencil.slips("n_times_variance") else g["n"] - 1
        return times * g["s_y"] ** 2
    if g["regression_ss"] is not None:
        explained = g["regression_ss"]
        if pencil.slips("explained_miskeyed"):
            explained = miskeyed(pencil, explained)
        return rss + explained
    return rss / (g["r2"] if pencil.slips("r2_as_unexplained") else 1 - g["r2"])


@student(
    "anova-table",
    method={
        "intercept_uncounted": (
            "Takes the residual df as n minus the slopes, forgetting the intercept."
        ),
        "r2_as_unexplained": "Treats R squared as the residual over the total sum of squares.",
        "sign_ignored": "Gives the positive root of R squared although the slope is negative.",
        "n_times_variance": (
            "Takes the total sum of squares as n, not n - 1, times the variance of y."
        ),
    },
    hand={
        "rss_swapped": (
            "Swaps two digits in copying the residual sum of squares, and keeps using it."
        ),
        "root_missed": "Forgets to press the square root key for s, giving the mean square error.",
        "explained_miskeyed": (
            "Keys one digit of the regression sum of squares wrongly in the total."
        ),
        "n_misread": "Misreads one digit of the sample size, and keeps using it.",
    },
    rounding={"r2_rounded": "Rounds R squared to two decimals before taking its root."},
)
def anova_table(g, pencil):
    rss, tss, r2 = g["rss"], g["tss"], g["r2"]
    if rss is None and g["s"] is None:
        rss = pencil.write("rss", float(tss - (g["regression_ss"] if r2 is None else r2 * tss)))
    n = misread(pencil, g["n"]) if pencil.slips("n_misread") else g["n"]
    df = positive(n - g["slopes"] - (0 if pencil.slips("intercept_uncounted") else 1))
    if rss is not None and pencil.slips("rss_swapped"):
        rss = swapped(pencil, rss)
    if g["s"] is not None:
        rss = pencil.write("rss", df * g["s"] ** 2)
    else:
        mse = pencil.keep(rss / df)
        pencil.write("s", mse if pencil.slips("root_missed") else root(mse))
    if tss is None:
        tss = pencil.write("tss", _total_sum_of_squares(g | {"n": n}, pencil, rss))
    if r2 is None:
        unexplained = rss / tss
        r2 = unexplained if pencil.slips("r2_as_unexplained") else 1 - unexplained
        r2 = pencil.write("r2", positive(r2))
    if "r" in pencil.parts:
        negative = g["sign"] == "negative" and not pencil.slips("sign_ignored")
        size = root(coarsely(pencil, "r2_rounded", r2, places=2))
        pencil.write("r", -size if negative else size)


@student(
    "overall-f",
    method={
        "intercept_uncounted": (
            "Takes the residual df as n minus the slopes, forgetting the intercept."
        ),
        "coefficients_as_df1": "Divides the regression sum of squares by slopes plus one.",
        "total_in_numerator": "Puts the total sum of squares in the numerator of F.",
        "factor_as_one": "Counts the factor as one slope in both degrees of freedom.",
        "rule_reversed": "Rejects when F is below the critical value, and not when it is above.",
    },
    hand={
        "sum_swapped": (
            "Swaps two digits in copying the sum of squares that gives the error variance."
        ),
        "subtraction_off": "Is out by 100 in subtracting one sum of squares from the total.",
        "mse_miskeyed": "Keys one digit of their mean square error wrongly when dividing for F.",
    },
    rounding={"numerator_rounded": "Rounds the regression mean square to two figures in F."},
)
def overall_f(g, pencil):
    slopes, tss, rss = g["slopes"], g["tss"], g["rss"]
    explained = tss - rss
    if g["size"] == "names" and g["levels"] > 2 and pencil.slips("factor_as_one"):
        slopes -= g["levels"] - 2
    df = g["n"] - slopes - 1
    if g["size"] != "df" and pencil.slips("intercept_uncounted"):
        df += 1
    if g["facts"] == "model-ss":
        if pencil.slips("sum_swapped"):
            explained = swapped(pencil, explained)
        rss = tss - explained
        if pencil.slips("subtraction_off"):
            rss = off_by(pencil, rss, 100)
    elif pencil.slips("sum_swapped"):
        rss = swapped(pencil, rss)
    mse = pencil.write("mse", positive(rss) / df)

    if g["facts"] == "rss":
        explained = tss - rss
        if pencil.slips("subtraction_off"):
            explained = off_by(pencil, explained, 100)
    if g["facts"] != "output" and pencil.slips("total_in_numerator"):
        explained = tss
    df1 = slopes + 1 if pencil.slips("coefficients_as_df1") else slopes
    if pencil.slips("mse_miskeyed"):
        mse = miskeyed(pencil, to_places(mse, 2))
    f = pencil.write(
        "f", jot(pencil, "numerator_rounded", positive(explained) / df1, figures=2) / mse
    )

    above = f > _critical_value(g["alpha"], g["slopes"], g["n"] - g["slopes"] - 1)
    pencil.write("decision", REJECT if above != pencil.slips("rule_reversed") else DO_NOT_REJECT)


def _unexplained(g, pencil):
    """What the reduced and the full model leave unexplained, from the numbers as printed."""
    printed = [g["reduced_rss"], g["full_rss"]]
    whole = 1 if g["facts"] == "r2" else g["tss"]
    if g["facts"] == "r2":
        printed = [round(1 - rss / g["tss"], 6) for rss in printed]
    elif g["facts"] == "model-ss":
        printed = [whole - rss for rss in printed]
    if pencil.slips("fit_swapped"):
        printed = with_one(pencil, printed, swapped)
    if pencil.slips("fit_miskeyed"):
        printed = with_one(pencil, printed, miskeyed)
    return [whole - fit for fit in printed] if g["facts"] in {"r2", "model-ss"} else printed


@student(
    "nested-f",
    method={
        "reduced_in_denominator": (
            "Uses the reduced model's unexplained variation in the denominator of F."
        ),
        "df1_not_divided": "Does not divide the drop in the sum of squares by the numerator df.",
        "intercept_uncounted": (
            "Takes the denominator df as n minus the slopes, forgetting the intercept."
        ),
        "factor_as_one": "Counts the factor as one slope in both degrees of freedom.",
    },
    hand={
        "fit_swapped": "Swaps two digits in copying one model's sum of squares or R squared.",
        "fit_miskeyed": "Gets one digit wrong in keying one model's sum of squares or R squared.",
        "wrong_column": "Reads the critical value from a neighbouring column of the table.",
    },
    rounding={"mse_rounded": "Rounds the denominator of F to two figures."},
)
def nested_f(g, pencil):
    intercept = int(g["intercept"])
    true_df1 = g["full_slopes"] - g["reduced_slopes"]
    true_df2 = g["n"] - g["full_slopes"] - intercept
    uncounted = 0
    # The factor is certainly among the dropped predictors if the reduced model is too small for it.
    factor_dropped = g["size"] == "names" and g["reduced_slopes"] < g["levels"] - 1 <= true_df1
    if factor_dropped and g["levels"] > 2 and pencil.slips("factor_as_one"):
        uncounted = g["levels"] - 2
    df1 = pencil.write("df1", true_df1 - uncounted)
    df2 = true_df2
    if g["size"] != "df" and g["facts"] != "output":
        if uncounted and pencil.slips("factor_as_one"):
            df2 += uncounted
        if intercept and pencil.slips("intercept_uncounted"):
            df2 += 1
    df2 = pencil.write("df2", df2)

    reduced, full = _unexplained(g, pencil)
    drop = positive(reduced - full)
    numerator = drop if df1 > 1 and pencil.slips("df1_not_divided") else pencil.keep(drop / df1)
    unexplained = reduced if pencil.slips("reduced_in_denominator") else positive(full)
    f = pencil.write("f", numerator / jot(pencil, "mse_rounded", unexplained / df2, figures=2))

    column = df1 if g["lookup"] else true_df1
    critical = _critical_value(g["alpha"], column, true_df2)
    if g["lookup"] and pencil.slips("wrong_column"):
        column = pick(pencil, (c for c in (column - 1, column + 1) if 1 <= c <= 6))
        neighbour = _critical_value(g["alpha"], column, true_df2)
        if (f > neighbour) == (f > critical):
            raise NoRoomError
        critical = neighbour
    pencil.write("decision", REJECT if f > critical else DO_NOT_REJECT)
