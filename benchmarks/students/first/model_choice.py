"""Students of information criteria, subset searches and the exponential family."""

from math import comb, exp, log, perm

from students.first.habits import (
    coarsely,
    dropped,
    least,
    misread,
    off_by,
    pick,
    positive,
    root,
    swapped,
    with_one,
)
from students.pencil import student

LETTERS = "ABCDEFGH"


def _parameters_counted(g, pencil, count):
    if g["output"]:
        return count
    if g["family"] == "normal" and pencil.slips("variance_uncounted"):
        count -= 1
    if g["intercept"] and g["size"] in {"slopes", "names"} and pencil.slips("intercept_uncounted"):
        count -= 1
    if g["size"] == "names" and g["levels"] > 2 and pencil.slips("factor_as_one"):
        count -= g["levels"] - 2
    return count


@student(
    "aic",
    method={
        "intercept_uncounted": "Leaves the intercept out of every model's count of parameters.",
        "variance_uncounted": "Leaves the error variance out of every model's count of parameters.",
        "factor_as_one": "Counts the factor as one parameter in every model.",
        "largest_preferred": "Prefers the model with the largest value of the criterion.",
    },
    hand={
        "loglik_swapped": "Swaps two digits in copying one model's log-likelihood.",
        "doubling_missed": "Forgets to double the log-likelihood for one model only.",
        "predictor_miscounted": "Miscounts one model's list of predictors by one.",
        "wrong_row": "Reads one model's size from a neighbouring model's line.",
    },
    rounding={"log_rounded": "Rounds ln n to one decimal, and uses it for every model's BIC."},
)
def aic(g, pencil):
    n, criterion = g["n"], g["criterion"]
    unlucky = pencil.dice.randrange(len(g["loglik"]))
    per_parameter = 2
    if criterion == "bic":
        per_parameter = pencil.keep_log(coarsely(pencil, "log_rounded", log(n), places=1))
    values = []
    for i, printed in enumerate(g["loglik"]):
        loglik, times = printed, 2
        m = _parameters_counted(g, pencil, g["parameters"][i])
        if i == unlucky:
            if pencil.slips("loglik_swapped"):
                loglik = swapped(pencil, loglik)
            if pencil.slips("doubling_missed"):
                times = 1
            if g["size"] == "names" and not g["output"] and pencil.slips("predictor_miscounted"):
                m = off_by(pencil, m, 1)
            if g["size"] != "names" and len(g["loglik"]) > 1 and pencil.slips("wrong_row"):
                m = g["parameters"][i - 1 if i else 1]
        value = -times * loglik + per_parameter * m
        if criterion == "aicc":
            value += pencil.keep(2 * m * (m + 1) / (n - m - 1))
        values.append(pencil.write(f"{criterion}_{LETTERS[i]}", value))
    if len(values) > 1:
        best = values.index(max(values)) if pencil.slips("largest_preferred") else least(values)
        pencil.write("best" if criterion == "aic" else f"best_{criterion}", best)


@student(
    "mallows-cp",
    method={
        "p_as_slopes": "Takes p as the number of slopes in every Cp, leaving out the intercept.",
        "variance_over_n": "Divides the full model's residual sum of squares by n, not by its df.",
        "dropped_records_counted": "Takes n as the number of records before some were dropped.",
        "variance_df_no_intercept": "Forgets the intercept in the full model's residual df.",
    },
    hand={
        "rss_misread": "Misreads one digit of one candidate's residual sum of squares.",
        "full_rss_swapped": "Swaps two digits in copying the full model's residual sum of squares.",
        "two_missed": "Adds p instead of 2p for one model only.",
        "wrong_row": "Reads one candidate's p from the row above it.",
    },
    rounding={"ratio_rounded": "Rounds one model's RSS over the variance to a whole number."},
)
def mallows_cp(g, pencil):
    n, intercept = g["n"], int(g["intercept"])
    df_printed = g["ref_size"] in {"df", "output"}
    df = n - g["ref_slopes"] - intercept
    if g["dropped"] and not df_printed and pencil.slips("dropped_records_counted"):
        n, df = n + g["dropped"], df + g["dropped"]
    if intercept and not df_printed and pencil.slips("variance_df_no_intercept"):
        df += 1
    if pencil.slips("variance_over_n"):
        df = n
    full_rss = swapped(pencil, g["ref_rss"]) if pencil.slips("full_rss_swapped") else g["ref_rss"]
    variance = pencil.write("sigma2", full_rss / df)

    if g["dropped"] and df_printed and pencil.slips("dropped_records_counted"):
        n += g["dropped"]
    unlucky = pencil.dice.randrange(len(g["rss"]))
    values = []
    for i, printed in enumerate(g["rss"]):
        p, ratio, times = g["slopes"][i] + intercept, printed / variance, 2
        if intercept and g["size"] in {"slopes", "names"} and pencil.slips("p_as_slopes"):
            p -= 1
        if i == unlucky:
            if pencil.slips("rss_misread"):
                ratio = misread(pencil, printed) / variance
            if pencil.slips("two_missed"):
                times = 1
            if i and g["tabled"] and g["size"] != "names" and pencil.slips("wrong_row"):
                p = g["slopes"][i - 1] + intercept
            ratio = coarsely(pencil, "ratio_rounded", ratio, places=0)
        values.append(pencil.write(f"cp_{LETTERS[i]}", pencil.keep(ratio) - n + times * p))
    pencil.write("best", least(values))


@student(
    "models-fitted",
    method={
        "null_uncounted": "Leaves the starting model out of both counts.",
        "limit_ignored": "Counts all 2 to the p subsets although the size is limited.",
        "largest_size_only": "Counts only the subsets of exactly the largest size allowed.",
        "forced_searched": (
            "Searches over all the predictors, the required ones included, in both counts."
        ),
        "one_model_a_step": (
            "Counts one model for each forward step instead of every candidate tried."
        ),
        "order_matters": "Counts ordered selections of predictors instead of combinations.",
    },
    hand={
        "term_dropped": "Skips one step's candidates when adding up the forward count.",
        "sum_off_by_ten": "Is out by 10 in adding up the forward count.",
        "count_swapped": "Swaps two digits in copying the best subset count from the calculator.",
    },
    rounding={},
)
def models_fitted(g, pencil):
    def free_predictors():
        searched_all = g["forced"] and pencil.slips("forced_searched")
        return g["predictors"] - (0 if searched_all else g["forced"])

    p, most = free_predictors(), g["most"]
    if most is None or pencil.slips("limit_ignored"):
        subsets = 2**p
    elif pencil.slips("largest_size_only"):
        subsets = comb(p, most)
    else:
        ways = perm if pencil.slips("order_matters") else comb
        subsets = sum(ways(p, size) for size in range(most + 1))
    subsets = (subsets - pencil.slips("null_uncounted")) * g["runs"]
    pencil.write(
        "best_subset", pencil.transposed(subsets) if pencil.slips("count_swapped") else subsets
    )

    p = free_predictors()
    steps = [p - taken for taken in range(most or p)]
    if pencil.slips("one_model_a_step"):
        steps = [1] * len(steps)
    if len(steps) > 2 and pencil.slips("term_dropped"):
        steps = with_one(pencil, steps, dropped)
    forward = sum(steps) + (0 if pencil.slips("null_uncounted") else 1)
    if pencil.slips("sum_off_by_ten"):
        forward = positive(off_by(pencil, forward, 10))
    pencil.write("forward", forward * g["runs"])


# For each family: the options that show its canonical link and the inverse of that link.
LINK_OPTIONS = {
    "poisson": (0, 1),
    "bernoulli": (1, 2),
    "gamma": (2, 2),
    "geometric": (3, 4),
    "inverse-gaussian": (4, 3),
}
VARIANCE_FUNCTIONS = {
    "poisson": lambda mean: mean,
    "bernoulli": lambda mean: mean * (1 - mean),
    "gamma": lambda mean: mean**2,
    "geometric": lambda mean: mean * (1 + mean),
    "inverse-gaussian": lambda mean: mean**3,
}


def _cumulant(family, theta):
    match family:
        case "bernoulli":
            return log(1 + exp(theta))
        case "geometric":
            return -log(1 - exp(theta))
        case "gamma":
            return -log(-theta)
    return -root(-2 * theta)


def _mean(family, theta, pencil):
    if family != "poisson" and pencil.slips("not_differentiated"):
        return positive(_cumulant(family, theta))
    match family:
        case "poisson":
            return exp(theta)
        case "gamma":
            return -1 / theta
        case "inverse-gaussian":
            return 1 / pencil.keep(root(-2 * theta))
    power = pencil.keep(exp(theta))
    return power / (1 + power if family == "bernoulli" else 1 - power)


@student(
    "exponential-family",
    method={
        "not_averaged": (
            "Gives the variance of one observation, not divided by the number averaged."
        ),
        "dispersion_omitted": "Leaves the dispersion parameter out of the variance.",
        "inverse_link": (
            "Chooses the mean function, the inverse of the link, as the canonical link."
        ),
        "not_differentiated": (
            "Takes b(theta) itself as the mean, and puts that in the variance function."
        ),
    },
    hand={
        "minus_dropped": "Drops the minus sign of theta when keying it in.",
        "theta_miscopied": "Miscopies theta, swapping two digits or misreading one.",
        "decimal_slipped": "Writes the variance with the decimal point one place out.",
    },
    rounding={"mean_rounded": "Rounds the mean to two figures before working out the variance."},
)
def exponential_family(g, pencil):
    family, theta = g["family"], g["theta"]
    if theta < 0 and family in {"poisson", "bernoulli"} and pencil.slips("minus_dropped"):
        theta = -theta
    if pencil.slips("theta_miscopied"):
        theta = pick(pencil, [swapped, misread])(pencil, theta)
    mean = pencil.write("mean", _mean(family, theta, pencil))

    unit = VARIANCE_FUNCTIONS[family](coarsely(pencil, "mean_rounded", mean, figures=2))
    phi = 1 if g["phi"] != 1 and pencil.slips("dispersion_omitted") else g["phi"]
    weight = 1 if g["weight"] != 1 and pencil.slips("not_averaged") else g["weight"]
    variance = phi * pencil.keep(positive(unit)) / weight
    if pencil.slips("decimal_slipped"):
        variance *= 10 if variance < 0.1 else pick(pencil, [0.1, 10])
    pencil.write("variance", variance)

    link, inverse = LINK_OPTIONS[family]
    pencil.write("link", inverse if inverse != link and pencil.slips("inverse_link") else link)
