"""Students of generalized linear models and models for counts."""

from math import exp, factorial, log, log10, sqrt

from students.pencil import student, to_places
from students.seventh.habits import (
    CHI_SQUARE,
    MODELS,
    chi_square,
    coarse,
    miscopied,
    next_to,
    one_skipped,
    one_swapped,
    one_unsigned,
    swapped,
    unsigned,
)


@student(
    "likelihood-ratio-test",
    method={
        "not-doubled": "Gives the difference of the log-likelihoods without doubling it.",
        "deviance-doubled": "Doubles the difference of the deviances.",
        "df-of-full": "Takes the larger model's number of slopes as the degrees of freedom.",
        "factor-levels": "Gives a dropped factor as many degrees of freedom as it has levels.",
    },
    hand={
        "wrong-row": "Reads the smaller model's fit from the row of the model not in the test.",
        "fit-swapped": "Swaps two neighbouring digits of the larger model's fit.",
        "wrong-column": "Reads the chi-square table in a neighbouring column.",
    },
    rounding={"fits": "Rounds both log-likelihoods or deviances to one decimal."},
)
def likelihood_ratio_test(given, pencil):
    fits, slopes = given["loglik"] or given["deviance"], given["slopes"]
    small = MODELS.index(given["reduced"])
    row = 1 - small if len(fits) == 3 and pencil.slips("wrong-row") else small
    pair = fits[row], swapped(pencil, "fit-swapped", fits[-1])
    if pencil.slips("fits"):
        pair = [to_places(fit, 1) for fit in pair]
    # The student knows that the statistic is positive, and takes the smaller from the larger.
    gap = abs(pair[1] - pair[0])
    doubled = (
        not pencil.slips("not-doubled") if given["loglik"] else pencil.slips("deviance-doubled")
    )
    statistic = pencil.write("statistic", 2 * gap if doubled else gap)
    df = slopes[-1] - (0 if slopes[small] and pencil.slips("df-of-full") else slopes[small])
    if given["levels"] and df == given["levels"] - 1 and pencil.slips("factor-levels"):
        df += 1
    df = int(pencil.write("df", df))
    if pencil.slips("wrong-column"):
        df = next_to(pencil, min(df, 6) - 1, 6) + 1
    if given["bracket"]:
        pencil.write("p_value", sum(statistic < chi_square(alpha, df) for alpha in CHI_SQUARE))
    else:
        pencil.write("decision", 0 if statistic > chi_square(given["alpha"], df) else 1)


@student(
    "log-link-mean",
    method={
        "no-exposure": "Gives the rate as the expected number of claims, without the exposure.",
        "no-interaction": "Leaves the interaction out, in both parts.",
        "thousands": "Gives the distance in thousands of miles, not in miles.",
        "offset-in-target": "Keeps the offset in the equation for the target rate.",
    },
    hand={
        "log-key": "Presses the base-ten key for the logarithm of the target.",
        "slope-tenfold": "Drops a zero from the interaction's coefficient in copying it, once.",
        "intercept-swapped": "Swaps two neighbouring digits of the intercept in copying it, once.",
    },
    rounding={"logs": "Rounds the linear predictor and the target's logarithm to two decimals."},
)
def log_link_mean(given, pencil):
    def on_log_scale(value):
        return to_places(value, 2) if pencil.slips("logs") else pencil.keep_log(value)

    constant = swapped(pencil, "intercept-swapped", given["intercept"]) + given["indicator"]
    interaction = given["interaction"] * (10 if pencil.slips("slope-tenfold") else 1)

    def slope():
        return given["slope"] + (0 if pencil.slips("no-interaction") else interaction)

    rate = pencil.keep(exp(on_log_scale(constant + slope() * given["x"])))
    pencil.write("mean", rate if pencil.slips("no-exposure") else rate * given["exposure"])
    target = on_log_scale((log10 if pencil.slips("log-key") else log)(given["target"]))
    if pencil.slips("offset-in-target"):
        target -= pencil.keep_log(log(given["exposure"]))
    pencil.write(
        "needed", (target - constant) / slope() * (1 if pencil.slips("thousands") else 1000)
    )


@student(
    "nominal-probability",
    method={
        "no-base": "Leaves the base category's 1 out of the denominator.",
        "binary": "Uses the binary logistic formula for a category other than the base.",
        "ratio-of-scores": "Divides the two linear predictors for the ratio of probabilities.",
        "log-ratio": "Gives the difference of the linear predictors, not exponentiated.",
    },
    hand={
        "minus-lost": "Keys one negative intercept as positive.",
        "ratio-inverted": "Divides category 2 by category 1.",
        "answer-swapped": "Swaps two neighbouring digits in copying the probability.",
    },
    rounding={"odds": "Rounds each exponential to one decimal."},
)
def nominal_probability(given, pencil):
    intercepts = one_unsigned(pencil, "minus-lost", given["intercepts"])
    scores = [a + b * given["x"] for a, b in zip(intercepts, given["slopes"], strict=True)]
    odds = [coarse(pencil, "odds", exp(score), 1) for score in scores]
    is_base = given["category"] > len(odds)
    top = 1 if is_base else odds[given["category"] - 1]
    total = sum(odds) + (not pencil.slips("no-base"))
    if not is_base and pencil.slips("binary"):
        total = 1 + top
    miscopied(pencil, "answer-swapped", "probability", top / total)
    ratio = odds[1] / odds[0] if pencil.slips("ratio-inverted") else odds[0] / odds[1]
    if pencil.slips("ratio-of-scores"):
        ratio = scores[0] / round(scores[1], 10)
    if pencil.slips("log-ratio"):
        ratio = scores[0] - scores[1]
    pencil.write("relative", ratio)


@student(
    "pearson-dispersion",
    method={
        "other-variance": "Uses the Poisson variance function for a gamma model, throughout.",
        "df-no-intercept": "Divides the statistic by n minus the slopes.",
        "no-root": "Multiplies the standard error by the dispersion, not by its root.",
        "over-n": "Divides the statistic by n.",
    },
    hand={
        "minus-lost": "Writes a negative Pearson residual without its sign.",
        "term-skipped": "Leaves one observation out of the statistic.",
        "y-swapped": "Swaps two digits of one y, other than the asked one, in the statistic.",
    },
    rounding={"terms": "Rounds each squared residual to one decimal."},
)
def pearson_dispersion(given, pencil):
    rows = list(zip(given["y"], given["fitted"], strict=True))

    def residual(y, fit):
        gamma = given["family"] == "gamma" and not pencil.slips("other-variance")
        return (y - fit) / (fit if gamma else sqrt(fit))

    asked = residual(*rows.pop(given["probe"] - 1))
    asked = pencil.write("residual", unsigned(pencil, "minus-lost", asked))
    ys = one_swapped(pencil, "y-swapped", [y for y, _ in rows])
    others = [pencil.keep(residual(y, fit)) for y, (_, fit) in zip(ys, rows, strict=True)]
    terms = [coarse(pencil, "terms", r**2, 1) for r in (asked, *others)]
    statistic = pencil.write("statistic", sum(one_skipped(pencil, "term-skipped", terms)))
    df = len(terms)
    if not pencil.slips("over-n"):
        df -= given["slopes"] + (not pencil.slips("df-no-intercept"))
    dispersion = pencil.write("dispersion", statistic / df)
    factor = dispersion if pencil.slips("no-root") else pencil.keep(sqrt(dispersion))
    pencil.write("adjusted_se", given["se"] * factor)


@student(
    "zero-inflated-hurdle",
    method={
        "structural-zeros": "Gives the binary part's probability alone as zero-inflated Pr(y = 0).",
        "not-truncated": "Does not divide a hurdle model's count part by 1 - exp(-μ), in any part.",
        "variance-is-mean": "Takes the variance as equal to the mean, as for a Poisson count.",
        "second-moment": "Gives the second moment as the variance.",
    },
    hand={
        "no-factorial": "Misses the division by the factorial in the Poisson probability.",
        "pi-swapped": "Swaps two neighbouring digits of the binary part's probability.",
        "mean-unsquared": "Misses the square key on the mean in taking it from the second moment.",
    },
    rounding={"exponential": "Rounds exp(-μ) to two decimals."},
)
def zero_inflated_hurdle(given, pencil):
    pi, mu, count = swapped(pencil, "pi-swapped", given["pi"]), given["mu"], given["count"]
    none = coarse(pencil, "exponential", exp(-mu), 2)
    hurdle = given["model"] == "hurdle"

    def weight():
        if hurdle and not pencil.slips("not-truncated"):
            return pencil.keep((1 - pi) / (1 - none))
        return 1 - pi

    if not hurdle:
        pencil.write("p_zero", pi if pencil.slips("structural-zeros") else pi + (1 - pi) * none)
    ways = 1 if count > 1 and pencil.slips("no-factorial") else factorial(count)
    pencil.write("p_count", weight() * pencil.keep(none * mu**count / ways))
    mean = pencil.write("mean", weight() * mu)
    # The second moment is the weight times μ + μ², which is the mean times 1 + μ.
    variance = pencil.keep(mean * (1 + mu))
    if not pencil.slips("second-moment"):
        variance -= mean if pencil.slips("mean-unsquared") else pencil.keep(mean**2)
    pencil.write("variance", mean if pencil.slips("variance-is-mean") else variance)
