"""Students of log-scale regression and of models for counts and proportions."""

from math import exp, log, log10, sqrt

from students.ninth.habits import (
    copied,
    noted,
    noted_log,
    positive,
    recopied,
    reused,
    with_one_skipped,
)
from students.pencil import student


@student(
    "lognormal-prediction",
    method={
        "sd-not-squared": "Adds half the standard deviation, not half the variance, for the mean.",
        "half-forgotten": "Adds the whole variance to the fitted log for the mean.",
        "no-correction": "Gives exp of the fitted log as the expected loss too.",
    },
    hand={
        "log-key": "Presses the base-10 log key in place of ln for x.",
        "slope-miscopied": "Swaps the two digits of the slope.",
        "exponent-closed-early": "Keys exp(fit) + s^2/2, with the correction outside the bracket.",
    },
    rounding={"ln-x-2dp": "Rounds ln x to two decimals."},
)
def lognormal_prediction(given, pencil):
    x, s = given["x"], given["s"]
    log_x = noted_log(pencil, "ln-x-2dp", log10(x) if pencil.slips("log-key") else log(x), 2)
    slope = copied(pencil, "slope-miscopied", given["slope"])
    fit = pencil.write("fit", given["intercept"] + pencil.keep_log(slope * log_x))
    median = pencil.write("median", exp(fit))

    variance = s if pencil.slips("sd-not-squared") else s**2
    correction = pencil.keep_log(variance if pencil.slips("half-forgotten") else variance / 2)
    if pencil.slips("no-correction"):
        expected = median
    elif pencil.slips("exponent-closed-early"):
        expected = exp(fit) + correction
    else:
        expected = exp(fit + correction)
    pencil.write("expected", expected)


@student(
    "rate-ratio-limit",
    method={
        "exposures-in-se": "Uses the reciprocals of the exposures, not the claims, in the error.",
        "margin-added-to-ratio": "Adds 1.96 standard errors to the ratio itself, with no logs.",
        "left-on-log-scale": "Gives the upper limit for beta, without exponentiating it.",
    },
    hand={
        "classes-swapped": "Reads the classes the wrong way round, and divides A's rate by B's.",
        "root-missed": "Misses the root key, and gives the variance as the standard error.",
        "log-key": "Presses the base-10 log key for the log of the ratio, then undoes it with exp.",
    },
    rounding={"rates-3dp": "Rounds the two claim rates to three decimals before dividing."},
)
def rate_ratio_limit(given, pencil):
    claims = given["claims_a"], given["claims_b"]
    exposures = given["exposure_a"], given["exposure_b"]
    rate_a, rate_b = (
        noted(pencil, "rates-3dp", count / exposure, 3)
        for count, exposure in zip(claims, exposures, strict=True)
    )
    ratio = rate_a / rate_b if pencil.slips("classes-swapped") else rate_b / rate_a
    ratio = pencil.write("relativity", ratio)

    counts = exposures if pencil.slips("exposures-in-se") else claims
    variance = sum(pencil.keep(1 / count) for count in counts)
    se = pencil.write("se", variance if pencil.slips("root-missed") else sqrt(variance))

    margin = pencil.keep_log(1.96 * se)
    end = pencil.keep_log(log10(ratio) if pencil.slips("log-key") else log(ratio)) + margin
    if pencil.slips("margin-added-to-ratio"):
        pencil.write("upper", ratio + margin)
    else:
        pencil.write("upper", end if pencil.slips("left-on-log-scale") else exp(end))


@student(
    "logistic-working-response",
    method={
        "prior-weight-forgotten": "Gives p(1 - p) as the weight, without the number of policies.",
        "divided-by-weight": "Divides y - p by the working weight n p(1 - p), not by p(1 - p).",
        "predictor-not-added": "Gives (y - p)/(p(1 - p)) alone as the working response.",
    },
    hand={
        "exponent-sign": "Loses a minus sign in the exponent, and keys 1/(1 + exp(eta)) for p.",
        "divisor-not-bracketed": "Keys (y - p)/p*(1 - p), so that 1 - p multiplies.",
        "p-miscopied": "Swaps two neighbouring digits of p when keying it in for the weight.",
    },
    rounding={"p-2dp": "Rounds p to two decimals for the weight and the working response."},
)
def logistic_working_response(given, pencil):
    trials = given["trials"]
    eta = given["intercept"] + given["slope"] * given["x"]
    exponent = eta if pencil.slips("exponent-sign") else -eta
    p = pencil.write("p", 1 / (1 + pencil.keep(exp(exponent))))

    keyed = recopied(pencil, "p-miscopied", reused(pencil, "p-2dp", p, 2), 4)
    prior = 1 if pencil.slips("prior-weight-forgotten") else trials
    weight = pencil.write("weight", prior * pencil.keep(keyed * (1 - keyed)))

    p = reused(pencil, "p-2dp", p, 2)
    gap = pencil.keep(given["events"] / trials) - p
    if pencil.slips("divided-by-weight"):
        step = gap / weight
    elif pencil.slips("divisor-not-bracketed"):
        step = gap / p * (1 - p)
    else:
        step = gap / pencil.keep(p * (1 - p))
    pencil.write("z", step if pencil.slips("predictor-not-added") else eta + pencil.keep(step))


@student(
    "negative-binomial-fit",
    method={
        "second-moment": "Gives the mean of the squares as the variance.",
        "r-upside-down": "Solves for r as (variance - mean)/mean^2.",
        "wrong-base": "Raises mean/(mean + r), not r/(mean + r), to the power r.",
    },
    hand={
        "row-skipped": "Leaves one row out of the sum of the squared claims.",
        "mean-square-missed": "Misses the square key on the mean in the numerator of r.",
        "times-for-power": "Presses the times key in place of the power key for the probability.",
    },
    rounding={"moments-2dp": "Rounds the mean squared and the excess variance to 2 decimals in r."},
)
def negative_binomial_fit(given, pencil):
    policies = given["policies"]
    n = sum(policies)
    mean = pencil.write("average", sum(k * count for k, count in enumerate(policies)) / n)

    terms = [k**2 * count for k, count in enumerate(policies)]
    if pencil.slips("row-skipped"):
        terms = with_one_skipped(pencil, terms)
    variance = pencil.keep(sum(terms) / n)
    if not pencil.slips("second-moment"):
        variance -= pencil.keep(mean**2)
    variance = pencil.write("variance", variance)

    top = noted(pencil, "moments-2dp", mean if pencil.slips("mean-square-missed") else mean**2, 2)
    excess = positive(noted(pencil, "moments-2dp", variance - mean, 2))
    r = pencil.write("r", excess / top if pencil.slips("r-upside-down") else top / excess)

    base = pencil.keep((mean if pencil.slips("wrong-base") else r) / (mean + r))
    pencil.write("zero", base * r if pencil.slips("times-for-power") else base**r)
