"""Students working with generalized linear models."""

from math import exp, log, log10, sqrt
from statistics import NormalDist

from students.eighth.diagnostics import CHI_SQUARE
from students.eighth.habits import (
    copied,
    highest,
    one_miscopied,
    one_skipped,
    option,
    over,
    pick,
    rounded,
    shortened,
)
from students.pencil import NoRoomError, student, to_places


@student(
    "binary-likelihood",
    method={
        "non-events-omitted": "Sums only the events' terms, y ln p, in both log-likelihoods.",
        "rates-averaged": "Takes the plain average of the groups' rates as the null probability.",
        "not-doubled": "Gives the difference of the log-likelihoods as the statistic.",
        "df-is-groups": "Takes the number of groups as the degrees of freedom.",
    },
    hand={
        "log-key": "Presses the base-10 logarithm key in both log-likelihoods.",
        "term-skipped": "Leaves one term out of the full model's log-likelihood.",
        "full-miscopied": "Swaps two digits of their own full log-likelihood in keying the "
        "statistic.",
    },
    rounding={"logs-two-places": "Rounds every logarithm to two decimals."},
)
def binary_likelihood(given, pencil):
    sizes, events = given["sizes"], given["events"]

    def ln(p):
        value = log10(p) if pencil.slips("log-key") else log(p)
        return to_places(value, 2) if pencil.slips("logs-two-places") else pencil.keep_log(value)

    def terms(n, y, p):
        cells = [(y, p)] if pencil.slips("non-events-omitted") else [(y, p), (n - y, 1 - p)]
        return [pencil.keep(count * ln(chance)) for count, chance in cells if count]

    groups = list(zip(sizes, events, strict=True))
    full = [term for n, y in groups for term in terms(n, y, y / n)]
    full = pencil.write("full", sum(one_skipped(pencil, "term-skipped", full)))
    pooled = sum(events) / sum(sizes)
    if pencil.slips("rates-averaged"):
        pooled = pencil.keep(sum(y / n for n, y in groups) / len(groups))
    reduced = pencil.write("reduced", sum(terms(sum(sizes), sum(events), pooled)))
    if pencil.slips("full-miscopied"):
        full = pencil.transposed(to_places(full, 2))
    statistic = (full - reduced) * (1 if pencil.slips("not-doubled") else 2)
    statistic = pencil.write("statistic", statistic)
    df = int(pencil.write("df", len(sizes) - (not pencil.slips("df-is-groups"))))
    rejects = [statistic > CHI_SQUARE[level][df - 1] for level in (0.01, 0.025, 0.05, 0.1)]
    pencil.write("level", [*rejects, True].index(True))


# For each family: b, its derivative, the variance function, the link and the link's inverse.
FAMILIES = {
    "poisson": (exp, exp, lambda mu: mu, r"= \ln \mu$", r"= e^{\mu}$"),
    "gamma": (lambda t: -log(-t), lambda t: -1 / t, lambda mu: mu**2, r"= -1/\mu$", None),
    "bernoulli": (
        lambda t: log(1 + exp(t)),
        lambda t: exp(t) / (1 + exp(t)),
        lambda mu: mu * (1 - mu),
        r"[\mu/(1 - \mu)]",
        r"(1 + e^{\mu})",
    ),
    "geometric": (
        lambda t: -log(1 - exp(t)),
        lambda t: exp(t) / (1 - exp(t)),
        lambda mu: mu * (1 + mu),
        r"[\mu/(1 + \mu)]",
        r"(1 - e^{\mu})",
    ),
    "inverse-gaussian": (
        lambda t: -sqrt(-2 * t),
        lambda t: 1 / sqrt(-2 * t),
        lambda mu: mu**3,
        r"-1/(2\mu^2)",
        r"\sqrt{-2\mu}",
    ),
}


@student(
    "exponential-family",
    method={
        "dispersion-omitted": "Leaves phi out of the variance.",
        "averaging-ignored": "Gives the variance of one observation for that of the average.",
        "inverse-link": "Chooses the mean as a function of theta for the link.",
        "b-as-mean": "Gives b(theta) as the mean, and puts it into the variance function.",
    },
    hand={
        "theta-minus-dropped": "Keys a negative theta as positive in the exponential.",
        "chain-rule-sign": "Loses a minus sign in differentiating b, and gives minus the mean.",
        "theta-miscopied": "Swaps two digits of theta.",
    },
    rounding={"mean-two-figures": "Takes the variance from the mean at two significant figures."},
)
def exponential_family(given, pencil):
    family, phi, weight = given["family"], given["phi"], given["weight"]
    b, derivative, variance_function, link, inverse = FAMILIES[family]
    theta = copied(pencil, "theta-miscopied", given["theta"])
    if family in ("poisson", "bernoulli") and theta < 0 and pencil.slips("theta-minus-dropped"):
        theta = -theta
    mu = b(theta) if family != "poisson" and pencil.slips("b-as-mean") else derivative(theta)
    if family == "gamma" and pencil.slips("chain-rule-sign"):
        mu = -mu
    mu = pencil.write("mean", mu)
    unit = variance_function(shortened(pencil, "mean-two-figures", mu, 2))
    if unit <= 0:
        raise NoRoomError
    if phi != 1 and pencil.slips("dispersion-omitted"):
        phi = 1
    if weight > 1 and pencil.slips("averaging-ignored"):
        weight = 1
    pencil.write("variance", phi * pencil.keep(unit) / weight)
    chosen = inverse if inverse and pencil.slips("inverse-link") else link
    pencil.write("link", option(pencil, "link", chosen))


@student(
    "log-link-mean",
    method={
        "exposure-ignored": "Gives the rate for one unit of exposure as the expected count.",
        "interaction-omitted": "Leaves the interaction out of the slope in both parts.",
        "target-not-logged": "Sets the linear predictor equal to the target rate itself.",
        "offset-in-target": "Keeps the policy's offset in the equation for the target rate.",
    },
    hand={
        "left-in-thousands": "Gives the distance needed in thousands of miles.",
        "zero-dropped": "Keys the interaction ten times too large in the expected count.",
        "indicator-sign": "Moves the indicator's coefficient across the equation without "
        "changing its sign.",
    },
    rounding={"log-two-places": "Rounds the logarithm of the target rate to two decimals."},
)
def log_link_mean(given, pencil):
    def slope(interaction):
        return given["slope"] + (0 if pencil.slips("interaction-omitted") else interaction)

    interaction = given["interaction"] * (10 if pencil.slips("zero-dropped") else 1)
    eta = pencil.keep_log(given["intercept"] + given["indicator"] + slope(interaction) * given["x"])
    exposure = 1 if pencil.slips("exposure-ignored") else given["exposure"]
    pencil.write("mean", exposure * pencil.keep(exp(eta)))
    goal = pencil.keep_log(log(given["target"]))
    if pencil.slips("log-two-places"):
        goal = to_places(goal, 2)
    if pencil.slips("target-not-logged"):
        goal = given["target"]
    if pencil.slips("offset-in-target"):
        goal -= pencil.keep_log(log(given["exposure"]))
    goal -= given["intercept"] + given["indicator"] * (-1 if pencil.slips("indicator-sign") else 1)
    thousands = over(goal, slope(given["interaction"]))
    pencil.write("needed", thousands * (1 if pencil.slips("left-in-thousands") else 1000))


@student(
    "nominal-probability",
    method={
        "base-left-out": "Leaves the base category's 1 out of the denominator.",
        "binary-logit": "Applies the two-category logistic formula to the category's own line.",
        "log-ratio": "Gives the difference of the two linear predictors as the ratio.",
        "predictors-divided": "Divides one linear predictor by the other for the ratio.",
    },
    hand={
        "minus-dropped": "Keys one negative intercept as positive, and keeps that predictor.",
        "ratio-upside-down": "Divides category 2 by category 1.",
        "zero-dropped": "Keys one coefficient of x below 0.1 ten times too large, and keeps that "
        "predictor.",
    },
    rounding={"exponentials-one-place": "Rounds each exponential to one decimal, for both parts."},
)
def nominal_probability(given, pencil):
    intercepts, slopes = list(given["intercepts"]), list(given["slopes"])
    if pencil.slips("minus-dropped"):
        intercepts[pick(pencil, [i for i, a in enumerate(intercepts) if a < 0])] *= -1
    if pencil.slips("zero-dropped"):
        slopes[pick(pencil, [i for i, b in enumerate(slopes) if 0 < abs(b) < 0.1])] *= 10
    etas = [pencil.keep_log(a + b * given["x"]) for a, b in zip(intercepts, slopes, strict=True)]

    def odds(eta):
        return rounded(pencil, "exponentials-one-place", exp(eta), 1)

    terms = [odds(eta) for eta in etas]
    own = [*terms, 1][given["category"] - 1]
    total = sum(terms) + (not pencil.slips("base-left-out"))
    if given["category"] <= len(terms) and pencil.slips("binary-logit"):
        total = 1 + own
    pencil.write("probability", own / total)
    first, second = etas[1::-1] if pencil.slips("ratio-upside-down") else etas[:2]
    ratio = over(odds(first), odds(second))
    if pencil.slips("log-ratio"):
        ratio = first - second
    if pencil.slips("predictors-divided"):
        ratio = over(first, second)
    pencil.write("relative", ratio)


@student(
    "pearson-outliers",
    method={
        "divided-by-mean": "Divides each raw residual by the fitted mean, not by its root.",
        "root-of-observed": "Divides each raw residual by the root of the observed count.",
        "squares-compared": "Compares each squared Pearson residual with the cutoff.",
        "worst-by-raw": "Picks the largest raw residual as the worst fit.",
    },
    hand={
        "negatives-overlooked": "Scans the column for large positive values only, in both parts.",
        "count-miscopied": "Swaps two digits of one observed count.",
        "row-skipped": "Misses one of the rows beyond the cutoff when listing them.",
    },
    rounding={
        "residuals-to-whole": "Rounds each Pearson residual to a whole number, "
        "lists those still above the cutoff, and takes the first of the largest."
    },
)
def pearson_outliers(given, pencil):
    counts = one_miscopied(pencil, "count-miscopied", given["y"])
    raw = [y - mu for y, mu in zip(counts, given["fitted"], strict=True)]
    residuals = []
    for y, mu, gap in zip(counts, given["fitted"], raw, strict=True):
        scale = pencil.keep(sqrt(mu))
        if pencil.slips("divided-by-mean"):
            scale = mu
        if pencil.slips("root-of-observed"):
            scale = pencil.keep(sqrt(y))
        residuals.append(rounded(pencil, "residuals-to-whole", over(gap, scale), 0))

    def sizes():
        if min(residuals) < 0 and pencil.slips("negatives-overlooked"):
            return residuals
        return [abs(residual) for residual in residuals]

    power = 2 if pencil.slips("squares-compared") else 1
    unusual = [i for i, size in enumerate(sizes(), 1) if size**power > given["cutoff"]]
    if pencil.slips("row-skipped"):
        unusual.remove(pick(pencil, unusual))
    pencil.write("unusual", unusual)
    by_raw = pencil.slips("worst-by-raw")
    pencil.write("worst", highest([abs(gap) for gap in raw] if by_raw else sizes()))


@student(
    "probit-cloglog",
    method={
        "logistic-used": "Turns the linear predictor into a probability with the logistic curve.",
        "complement-missed": "Gives the probability of y = 0: the table's entry for the positive "
        "z, or exp(-exp(eta)).",
        "intercept-omitted": "Leaves the intercept out of the linear predictor.",
    },
    hand={
        "minus-dropped": "Keys one negative coefficient as positive.",
        "term-skipped": "Leaves one predictor's term out of the linear predictor.",
        "se-column": "Reads one slope from the standard error column.",
        "next-column": "Reads the normal table one column off, at a z that is 0.08 away.",
    },
    rounding={"eta-one-place": "Rounds the linear predictor to one decimal for the probability."},
)
def probit_cloglog(given, pencil):
    betas, x = [given["intercept"], *given["slopes"]], [1, *given["x"]]
    if pencil.slips("minus-dropped"):
        betas[pick(pencil, [i for i, beta in enumerate(betas) if beta < 0 and x[i]])] *= -1
    if given["errors"] and pencil.slips("se-column"):
        i = pick(pencil, [i for i in range(1, len(x)) if x[i]])
        betas[i] = given["errors"][i]
    first, *terms = (beta * value for beta, value in zip(betas, x, strict=True))
    eta = sum(one_skipped(pencil, "term-skipped", terms))
    eta = pencil.write("eta", eta if pencil.slips("intercept-omitted") else first + eta)
    eta = rounded(pencil, "eta-one-place", eta, 1)
    if given["link"] == "probit":
        z = to_places(eta, 2)
        if pencil.slips("next-column"):
            z += pencil.dice.choice((-0.08, 0.08))
        # The normal table has four decimals, like a logarithm that is written down.
        chance = pencil.keep_log(NormalDist().cdf(z))
    else:
        chance = 1 - exp(-pencil.keep(exp(eta)))
    if (eta < 0 or given["link"] == "cloglog") and pencil.slips("complement-missed"):
        chance = 1 - chance
    if pencil.slips("logistic-used"):
        chance = 1 / (1 + pencil.keep(exp(-eta)))
    pencil.write("probability", chance)
