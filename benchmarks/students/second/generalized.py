"""Students who work with logistic and Poisson models."""

from math import copysign, exp, factorial, log, log10, sqrt

from scipy import stats

from students.pencil import NoRoomError, student, to_places
from students.second.habits import (
    any_index,
    miskeyed,
    misread,
    one_changed,
    positive,
    rounded,
    swapped,
)


def _deviance_term(g, pencil, y, mean):
    ln = log10 if g["family"] == "bernoulli" and pencil.slips("log-key") else log

    def logged(value):
        exact = ln(positive(value))
        return to_places(exact, 2) if pencil.slips("logs-rounded") else pencil.keep_log(exact)

    if g["family"] == "bernoulli":
        half = -logged(mean if y or pencil.slips("zeros-as-ones") else 1 - mean)
    elif y == 0 and pencil.slips("zero-gives-nothing"):
        half = 0
    else:
        half = y * logged(y / mean) if y else 0
        half -= 0 if pencil.slips("linear-term-omitted") else y - mean
    return pencil.keep(2 * half)


@student(
    "glm-deviance",
    method={
        "linear-term-omitted": "Leaves -(y - mu) out of every Poisson deviance term.",
        "zero-gives-nothing": "Takes a count of 0 to add nothing to the Poisson deviance.",
        "zeros-as-ones": "Uses ln(mu) instead of ln(1 - mu) where the response is 0.",
        "sign-ignored": "Gives the deviance residual as a positive root though y is below mu.",
    },
    hand={
        "row-skipped": "Leaves one observation's term out when adding up the deviance.",
        "mean-swapped": "Swaps two neighbouring digits of one fitted value, and reuses it.",
        "root-missed": "Misses the square root key, and gives the signed deviance term as the "
        "residual.",
        "log-key": "Presses the base-10 log key for every logarithm of a probability.",
    },
    rounding={"logs-rounded": "Rounds each logarithm to two decimals."},
)
def glm_deviance(g, pencil):
    means = one_changed(pencil, g["fitted"], swapped, "mean-swapped")
    terms = [_deviance_term(g, pencil, y, mean) for y, mean in zip(g["y"], means, strict=True)]
    skipped = terms[any_index(pencil, terms)] if pencil.slips("row-skipped") else 0
    pencil.write("deviance", sum(terms) - skipped)
    i = g["probe"] - 1
    size = abs(terms[i]) if pencil.slips("root-missed") else sqrt(abs(terms[i]))
    gap = g["y"][i] - means[i]
    pencil.write(
        "residual", size if gap < 0 and pencil.slips("sign-ignored") else copysign(size, gap)
    )


@student(
    "odds-ratio",
    method={
        "one-unit": "Gives exp(b) as the odds ratio, ignoring the difference in the predictor.",
        "probability-scaled": "Multiplies A's probability, not A's odds, by the odds ratio.",
        "odds-reported": "Gives B's odds as B's probability.",
    },
    hand={
        "minus-dropped": "Loses one minus sign in the exponent, and so gets the reciprocal ratio.",
        "slope-swapped": "Swaps two neighbouring digits of the coefficient.",
        "complement-slip": "Works out 1 - p for A in the head and gets 0.1 too much.",
    },
    rounding={"odds-rounded": "Rounds A's odds to two decimals."},
)
def odds_ratio(g, pencil):
    slope = swapped(pencil, "slope-swapped", g["slope"])
    gap = 1 if pencil.slips("one-unit") else g["after"] - g["before"]
    exponent = pencil.keep_log(slope * gap)
    if min(slope, gap) < 0 and pencil.slips("minus-dropped"):
        exponent = -exponent
    ratio = pencil.write("odds_ratio", exp(exponent))
    p = g["probability"]
    if pencil.slips("probability-scaled"):
        pencil.write("new_probability", p * ratio)
        return
    complement = 1 - p + (0.1 if p > 0.1 and pencil.slips("complement-slip") else 0)
    odds = pencil.keep(ratio * rounded(pencil, "odds-rounded", p / complement, 2))
    pencil.write("new_probability", odds if pencil.slips("odds-reported") else odds / (1 + odds))


def _expected_counts(g, pencil):
    observed, mean = g["observed"], g["mean"]
    n = sum(observed)
    if mean is None:
        mean = pencil.keep(sum(k * count for k, count in enumerate(observed)) / n)
    chances = [exp(-mean) * mean**k / factorial(k) for k in range(len(observed))]
    if pencil.slips("chances-rounded"):
        chances = [to_places(chance, 2) for chance in chances]
    expected = [pencil.keep(n * pencil.keep(chance)) for chance in chances]
    if pencil.slips("expected-swapped"):
        i = any_index(pencil, expected[:-1])
        expected[i] = pencil.transposed(to_places(expected[i], 2))
    if not pencil.slips("tail-ignored"):
        expected[-1] = n - sum(expected[:-1])
    return [positive(count) for count in expected]


@student(
    "poisson-goodness-of-fit",
    method={
        "tail-ignored": "Gives the last cell the probability of exactly that count, not of that "
        "count or more.",
        "divided-by-observed": "Divides each squared difference by the observed count.",
        "estimate-miscounted": "Takes off a degree of freedom for the mean when it was given, or "
        "fails to when it was estimated.",
    },
    hand={
        "cell-skipped": "Leaves one cell's term out when adding up the statistic.",
        "count-miskeyed": "Hits the next key for one digit of one observed count in the statistic.",
        "expected-swapped": "Swaps two neighbouring digits when noting the expected count of one "
        "cell before the last, and reuses it.",
    },
    rounding={"chances-rounded": "Rounds the Poisson probabilities to two decimals."},
)
def poisson_goodness_of_fit(g, pencil):
    expected = _expected_counts(g, pencil)
    expected[-1] = positive(pencil.write("expected_last", expected[-1]))
    observed = one_changed(pencil, g["observed"], miskeyed, "count-miskeyed")
    divisors = observed if all(observed) and pencil.slips("divided-by-observed") else expected
    cells = zip(observed, expected, divisors, strict=True)
    terms = [pencil.keep((seen - due) ** 2 / divisor) for seen, due, divisor in cells]
    if pencil.slips("cell-skipped"):
        del terms[any_index(pencil, terms)]
    statistic = pencil.write("statistic", sum(terms))
    estimated = (g["mean"] is None) != pencil.slips("estimate-miscounted")
    df = pencil.write("df", len(observed) - 1 - estimated)
    critical = to_places(float(stats.chi2.isf(g["level"], df)), 3)
    pencil.write("reject", 0 if statistic > critical else 1)


@student(
    "pseudo-r2",
    method={
        "undoubled": "Gives the deviance as the difference in log-likelihood without doubling it.",
        "against-null": "Takes the deviance as twice the gain over the intercept-only model.",
        "saturated-ignored": "Takes the greatest possible gain to reach a log-likelihood of 0, "
        "not the saturated model's.",
        "share-left": "Gives the ratio of residual to null deviance without taking it from 1.",
    },
    hand={
        "fitted-misread": "Takes one digit of the fitted model's log-likelihood or deviance for a "
        "digit that looks like it, and reuses it.",
        "null-swapped": "Swaps two neighbouring digits of the intercept-only model's figure.",
        "borrow-slip": "Is out by 10 when subtracting to find the gain over the intercept-only "
        "model.",
    },
    rounding={"gains-rounded": "Rounds the gain and the greatest gain to whole numbers."},
)
def pseudo_r2(g, pencil):
    # R prints deviances, which are the log-likelihoods of 0-1 data times -2.
    scale = 1 if "deviance" in pencil.parts else 2
    fitted = misread(pencil, "fitted-misread", scale * g["fitted"])
    saturated = scale * g["saturated"]
    if fitted > saturated:
        raise NoRoomError
    if "deviance" in pencil.parts:
        gap = fitted - g["null"] if pencil.slips("against-null") else saturated - fitted
        pencil.write("deviance", float(gap * (1 if pencil.slips("undoubled") else 2)))
    null = swapped(pencil, "null-swapped", scale * g["null"])
    if saturated and pencil.slips("saturated-ignored"):
        saturated = 0
    gain, greatest = positive(fitted - null), positive(saturated - null)
    if pencil.slips("borrow-slip"):
        gain += 10
    if pencil.slips("gains-rounded"):
        gain, greatest = to_places(gain, 0), to_places(greatest, 0)
    pencil.write("r2", 1 - gain / greatest if pencil.slips("share-left") else gain / greatest)
