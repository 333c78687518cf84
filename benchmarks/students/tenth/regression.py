"""Linear and generalized linear models, and a fitted count distribution."""

from math import exp, log, log10, sqrt

from students.pencil import student, to_places
from students.tenth.habits import (
    miskeyed,
    misread,
    need,
    numbers,
    off_by,
    pick_index,
    read,
    with_one_changed,
    without_one,
)


def dot(first, second):
    return sum(a * b for a, b in zip(first, second, strict=True))


def centred(values):
    mean = sum(values) / len(values)
    return [value - mean for value in values]


@student(
    "line-through-origin",
    method={
        "slope-with-intercept": "Estimates the slope as Sxy/Sxx from centred sums, then takes "
        "residuals from the line through the origin with that slope.",
        "divisor-n-minus-two": "Divides the residual sum of squares by n - 2 instead of n - 1.",
        "se-with-centred-x": "Divides by the centred sum of squares of x, instead of the raw sum, "
        "in the standard error.",
    },
    hand={
        "product-off-by-ten": "Gets one product xy of 20 or more 10 too high or too low in the "
        "slope.",
        "residual-skipped": "Leaves one squared residual out of the sum, still dividing by n - 1.",
        "root-covers-top-only": "Closes the square root too early, dividing the root of the "
        "variance by the sum of x squared itself.",
    },
    rounding={
        "slope-one-place": "Gives the slope as asked, but rounds it to one decimal to work out "
        "the residuals.",
    },
)
def line_through_origin(given, pencil):
    xs, ys = numbers(given["x"]), numbers(given["y"])
    products = [x * y for x, y in zip(xs, ys, strict=True)]
    if pencil.slips("product-off-by-ten"):
        products = with_one_changed(
            pencil, products, lambda p: off_by(pencil, p, 10), lambda p: p >= 20
        )
    slope = sum(products) / dot(xs, xs)
    if pencil.slips("slope-with-intercept"):
        slope = dot(centred(xs), ys) / dot(centred(xs), xs)
    slope = pencil.write("slope", slope)

    if pencil.slips("slope-one-place"):
        slope = to_places(slope, 1)
    squares = [pencil.keep(pencil.keep(y - slope * x) ** 2) for x, y in zip(xs, ys, strict=True)]
    if pencil.slips("residual-skipped"):
        squares = without_one(pencil, squares)
    df = len(xs) - (2 if pencil.slips("divisor-n-minus-two") else 1)
    variance = pencil.write("variance", sum(squares) / df)

    spread = dot(centred(xs), xs) if pencil.slips("se-with-centred-x") else dot(xs, xs)
    divisor = spread if pencil.slips("root-covers-top-only") else sqrt(spread)
    pencil.write("se", sqrt(variance) / divisor)


@student(
    "lognormal-prediction",
    method={
        "x-in-units": "Converts x from thousands to units, putting ln(1000 x) into the fitted "
        "equation.",
        "sd-for-variance": "Takes the expected loss as exp(fit + s/2), with the standard deviation "
        "in place of the variance.",
        "mean-equals-median": "Gives exp(fit) as the expected loss too, with no variance "
        "correction.",
    },
    hand={
        "log-key-for-ln": "Presses the base-10 log key for ln x, and later exponentiates with e.",
        "coefficient-transposed": "Copies the intercept or the slope with its two decimals "
        "swapped.",
        "bracket-misplaced": "Keys exp((fit + s^2)/2), halving the whole exponent, for the "
        "expected loss.",
    },
    rounding={
        "fit-two-places": "Gives the fitted log as asked, but rounds it to two decimals before "
        "exponentiating for the median, and keeps that value for the expected loss.",
    },
)
def lognormal_prediction(given, pencil):
    intercept, slope, s, x = read(given, "intercept", "slope", "s", "x")

    def decimals_swapped(value):
        text = f"{value:.2f}"
        return float(text[:-2] + text[-1] + text[-2])

    if pencil.slips("coefficient-transposed"):
        intercept, slope = with_one_changed(
            pencil,
            [intercept, slope],
            decimals_swapped,
            lambda value: round(100 * value) % 10 and decimals_swapped(value) != value,
        )
    if pencil.slips("x-in-units"):
        x *= 1000
    logarithm = log10 if pencil.slips("log-key-for-ln") else log
    fit = pencil.write("fit", intercept + slope * pencil.keep_log(logarithm(x)))

    if pencil.slips("fit-two-places"):
        fit = to_places(fit, 2)
    median = pencil.write("median", exp(fit))

    exponent = fit + (s if pencil.slips("sd-for-variance") else s**2) / 2
    if pencil.slips("bracket-misplaced"):
        exponent = (fit + s**2) / 2
    expected = exp(pencil.keep_log(exponent))
    pencil.write("expected", median if pencil.slips("mean-equals-median") else expected)


@student(
    "logistic-working-response",
    method={
        "weight-without-trials": "Takes the working weight as p(1 - p), without the number of "
        "policies.",
        "proportion-over-weight": "Divides the difference of proportions by the working weight "
        "n p(1 - p) instead of by p(1 - p) in the working response.",
        "predictor-left-out": "Gives only the working residual (y - p)/(p(1 - p)) as the working "
        "response, without adding the linear predictor.",
    },
    hand={
        "exponent-minus-lost": "Misses the minus key in 1/(1 + exp(-eta)), getting 1 - p as the "
        "fitted probability.",
        "intercept-minus-lost": "Copies the negative intercept without its minus sign, and keeps "
        "that linear predictor throughout.",
        "denominator-unbracketed": "Keys (y - p)/p*(1 - p) without brackets round the denominator "
        "in the working response.",
    },
    rounding={
        "p-two-places": "Gives the probability as asked, but rounds it to two decimals for the "
        "weight, and keeps that value for the working response.",
    },
)
def logistic_working_response(given, pencil):
    intercept, slope, x, trials, events = read(given, "intercept", "slope", "x", "trials", "events")
    if pencil.slips("intercept-minus-lost"):
        need(intercept < 0)
        intercept = -intercept
    eta = intercept + slope * x
    exponent = eta if pencil.slips("exponent-minus-lost") else -eta
    p = pencil.write("p", 1 / (1 + pencil.keep(exp(exponent))))

    if pencil.slips("p-two-places"):
        p = to_places(p, 2)
    spread = pencil.keep(p * (1 - p))
    weight = spread if pencil.slips("weight-without-trials") else trials * spread
    weight = pencil.write("weight", weight)

    gap = pencil.keep(events / trials) - p
    step = gap / (weight if pencil.slips("proportion-over-weight") else spread)
    if pencil.slips("denominator-unbracketed"):
        step = gap / p * (1 - p)
    pencil.write("z", step if pencil.slips("predictor-left-out") else eta + pencil.keep(step))


@student(
    "rate-ratio-limit",
    method={
        "se-from-exposures": "Takes the standard error as the root of the sum of the reciprocal "
        "exposures instead of the reciprocal claim counts.",
        "margin-on-ratio-scale": "Adds 1.96 standard errors directly to the rate ratio.",
        "limit-left-on-log-scale": "Gives the upper limit for beta, without exponentiating.",
    },
    hand={
        "classes-swapped": "Mixes up the classes, dividing the rate in A by the rate in B.",
        "count-misread": "Reads the last digit of one claim count as a lookalike (3 and 8, 1 and "
        "7, 0 and 6, 4 as 9, 5 as 6), and keeps that count for the standard error.",
        "root-not-pressed": "Forgets the square root, and gives the sum of the reciprocal claim "
        "counts as the standard error.",
    },
    rounding={
        "rates-three-places": "Rounds the two claim rates to three decimals before dividing.",
    },
)
def rate_ratio_limit(given, pencil):
    claims = read(given, "claims_a", "claims_b")
    exposures = read(given, "exposure_a", "exposure_b")
    if pencil.slips("count-misread"):
        claims = with_one_changed(pencil, claims, misread, lambda count: count % 10 not in (2, 9))
    rates = [count / exposure for count, exposure in zip(claims, exposures, strict=True)]
    if pencil.slips("rates-three-places"):
        rates = [to_places(rate, 3) for rate in rates]
    if pencil.slips("classes-swapped"):
        rates.reverse()
    ratio = pencil.write("relativity", pencil.keep(rates[1]) / pencil.keep(rates[0]))

    sizes = exposures if pencil.slips("se-from-exposures") else claims
    variance = sum(pencil.keep(1 / size) for size in sizes)
    se = pencil.write("se", variance if pencil.slips("root-not-pressed") else sqrt(variance))

    limit = pencil.keep_log(pencil.keep_log(log(ratio)) + 1.96 * se)
    upper = limit if pencil.slips("limit-left-on-log-scale") else exp(limit)
    pencil.write("upper", ratio + 1.96 * se if pencil.slips("margin-on-ratio-scale") else upper)


@student(
    "negative-binomial-fit",
    method={
        "divisor-n-minus-one": "Uses the divisor n - 1 for the variance.",
        "mean-not-subtracted": "Gives the second raw moment as the variance, without subtracting "
        "the squared mean.",
        "wrong-success-probability": "Raises mu/(r + mu) instead of r/(r + mu) to the power r for "
        "the probability of no claims.",
    },
    hand={
        "frequency-miskeyed": "Keys the number of policies in one row with claims 1 too high or "
        "too low in the total of claims, for the mean only.",
        "one-count-not-squared": "Misses the square on the number of claims in one row (2 or more) "
        "of the second moment.",
        "square-missed-in-r": "Misses the square on the mean in the numerator of r, working out "
        "mean/(variance - mean).",
    },
    rounding={
        "r-one-place": "Gives r as asked, but rounds it to one decimal to work out the probability "
        "of no claims.",
    },
)
def negative_binomial_fit(given, pencil):
    policies = numbers(given["policies"])
    counts, n = list(range(len(policies))), sum(policies)
    keyed = list(policies)
    if pencil.slips("frequency-miskeyed"):
        keyed[1:] = with_one_changed(pencil, keyed[1:], lambda f: miskeyed(pencil, f))
    mean = pencil.write("average", dot(counts, keyed) / n)

    squares = [count**2 for count in counts]
    if pencil.slips("one-count-not-squared"):
        row = pick_index(pencil, counts, lambda count: count > 1 and policies[count])
        squares[row] = row
    variance = pencil.keep(dot(squares, policies) / n)
    if not pencil.slips("mean-not-subtracted"):
        variance -= pencil.keep(mean**2)
    if pencil.slips("divisor-n-minus-one"):
        variance *= n / (n - 1)
    variance = pencil.write("variance", variance)

    # With no overdispersion there is no fit, and the student would go back and check.
    need(variance > mean)
    top = mean if pencil.slips("square-missed-in-r") else pencil.keep(mean**2)
    r = pencil.write("r", top / (variance - mean))

    if pencil.slips("r-one-place"):
        r = to_places(r, 1)
    base = (mean if pencil.slips("wrong-success-probability") else r) / (r + mean)
    pencil.write("zero", pencil.keep(base) ** r)
