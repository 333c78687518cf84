"""Linear and generalized linear models, and counts."""

from math import exp, log, log10, sqrt

from students.eleventh.habits import (
    coarsened,
    drop_one,
    off_by,
    pick,
    read,
    require,
    root,
    transpose_one,
)
from students.pencil import student, to_places


@student(
    "line-through-origin",
    method={
        "slope-with-intercept": "Estimates the slope by the centred formula Sxy/Sxx, then takes "
        "the residuals y - bx from a line through the origin with that slope.",
        "two-degrees-lost": "Divides the residual sum of squares by n - 2 instead of n - 1.",
        "centred-squares-in-se": "Uses the centred sum of squares of x in the standard error "
        "instead of the sum of x^2.",
    },
    hand={
        "products-out-by-ten": "Adds up the sum of xy 10 too high or too low, then takes each "
        "residual from the slope that results.",
        "one-residual-left-out": "Misses one squared residual when adding up the residual sum of "
        "squares.",
        "root-not-pressed": "Does not press the square root key at the end, giving s^2 over the "
        "sum of x^2 as the standard error.",
    },
    rounding={
        "fitted-values-to-one-decimal": "Rounds each fitted value to one decimal before taking "
        "the residuals.",
    },
)
def line_through_origin(given, pencil):
    xs, ys = read(given, "x", "y")
    n = len(xs)
    squares = sum(x**2 for x in xs)
    centred_squares = squares - sum(xs) ** 2 / n
    products = sum(x * y for x, y in zip(xs, ys, strict=True))
    if pencil.slips("products-out-by-ten"):
        products = off_by(pencil, products, 10)
    if pencil.slips("slope-with-intercept"):
        slope = (products - sum(xs) * sum(ys) / n) / centred_squares
    else:
        slope = products / squares
    slope = pencil.write("slope", slope)

    fitted = [slope * x for x in xs]
    if pencil.slips("fitted-values-to-one-decimal"):
        fitted = [to_places(value, 1) for value in fitted]
    errors = [pencil.keep(y - value) ** 2 for y, value in zip(ys, fitted, strict=True)]
    if pencil.slips("one-residual-left-out"):
        errors = drop_one(pencil, errors)
    degrees = n - 2 if pencil.slips("two-degrees-lost") else n - 1
    variance = pencil.write("variance", sum(errors) / degrees)

    ratio = variance / (centred_squares if pencil.slips("centred-squares-in-se") else squares)
    pencil.write("se", ratio if pencil.slips("root-not-pressed") else sqrt(ratio))


@student(
    "logistic-working-response",
    method={
        "weight-without-policies": "Gives p(1 - p) as the working weight, leaving out the number "
        "of policies; the working response uses the right formula.",
        "response-divided-by-weight": "Divides the proportion's residual by the working weight "
        "np(1 - p) instead of by p(1 - p) in the working response.",
        "linear-predictor-not-added": "Gives (y - p)/(p(1 - p)) as the working response, without "
        "adding the linear predictor.",
    },
    hand={
        "exponent-sign-lost": "Keys 1/(1 + e^eta) for 1/(1 + e^-eta), getting 1 - p as the fitted "
        "probability; eta itself stays right.",
        "intercept-minus-lost": "Copies the negative intercept as positive, and uses the linear "
        "predictor that results throughout.",
        "denominator-brackets-missed": "Keys the working response's adjustment without brackets "
        "below the line, as (y - p)/p times (1 - p).",
    },
    rounding={
        "p-carried-to-two-decimals": "Answers the fitted probability properly, then carries it "
        "rounded to two decimals into the weight and the working response.",
    },
)
def logistic_working_response(given, pencil):
    intercept, slope, x, trials, events = read(given, "intercept", "slope", "x", "trials", "events")
    if pencil.slips("intercept-minus-lost"):
        require(intercept < 0)
        intercept = -intercept
    eta = intercept + slope * x
    p = pencil.write("p", 1 / (1 + exp(eta if pencil.slips("exponent-sign-lost") else -eta)))

    if pencil.slips("p-carried-to-two-decimals"):
        p = coarsened(p, 2)
    spread = p * (1 - p)
    policies = 1 if pencil.slips("weight-without-policies") else trials
    weight = pencil.write("weight", policies * spread)

    residual = pencil.keep(events / trials) - p
    if pencil.slips("response-divided-by-weight"):
        adjustment = residual / weight
    elif pencil.slips("denominator-brackets-missed"):
        adjustment = residual / p * (1 - p)
    else:
        adjustment = residual / pencil.keep(spread)
    pencil.write("z", adjustment + (0 if pencil.slips("linear-predictor-not-added") else eta))


@student(
    "lognormal-prediction",
    method={
        "no-variance-correction": "Gives exp(fit), the median, as the expected loss too.",
        "sd-for-variance": "Calculates the expected loss as exp(fit + s/2), with the standard "
        "deviation in place of the variance.",
        "variance-not-halved": "Calculates the expected loss as exp(fit + s^2).",
    },
    hand={
        "common-log-key": "Presses the base 10 log key for ln x.",
        "coefficient-digits-swapped": "Copies the intercept or the slope with two neighbouring "
        "digits swapped.",
        "exponent-closed-early": "Closes the exponential's bracket after the fit, keying "
        "exp(fit) + s^2/2 for the expected loss.",
    },
    rounding={
        "fit-carried-to-two-decimals": "Answers the fit properly, then carries it rounded to two "
        "decimals into the median and the expected loss.",
    },
)
def lognormal_prediction(given, pencil):
    intercept, slope, s, x = read(given, "intercept", "slope", "s", "x")
    if pencil.slips("coefficient-digits-swapped"):
        intercept, slope = transpose_one(pencil, [intercept, slope])
    logarithm = log10 if pencil.slips("common-log-key") else log
    fit = pencil.write("fit", intercept + slope * pencil.keep_log(logarithm(x)))

    if pencil.slips("fit-carried-to-two-decimals"):
        fit = coarsened(fit, 2)
    median = pencil.write("median", exp(fit))

    if pencil.slips("no-variance-correction"):
        expected = median
    elif pencil.slips("sd-for-variance"):
        expected = exp(fit + s / 2)
    elif pencil.slips("variance-not-halved"):
        expected = exp(fit + s**2)
    elif pencil.slips("exponent-closed-early"):
        expected = exp(fit) + s**2 / 2
    else:
        expected = exp(fit + pencil.keep_log(s**2 / 2))
    pencil.write("expected", expected)


@student(
    "negative-binomial-fit",
    method={
        "second-moment-as-variance": "Gives the mean of the squared counts as the variance, "
        "without subtracting the squared mean.",
        "divisor-n-minus-one": "Uses the divisor n - 1 for the variance.",
        "probability-complemented": "Calculates the probability of no claims as (mu/(r + mu))^r "
        "instead of (r/(r + mu))^r.",
    },
    hand={
        "policies-out-by-ten": "Adds up the number of policies 10 too high or too low, and "
        "divides both the sum of counts and the sum of squared counts by it.",
        "one-count-not-squared": "In the sum of squared counts, multiplies one row's policies by "
        "its number of claims (2 or more) instead of by the square.",
        "mean-square-missed": "Misses the square when keying r, getting mu/(variance - mu).",
    },
    rounding={
        "moments-to-two-decimals": "Answers the mean and variance properly, then rounds mu^2 and "
        "variance - mu to two decimals each before dividing them to get r.",
    },
)
def negative_binomial_fit(given, pencil):
    [policies] = read(given, "policies")
    n = sum(policies)
    if pencil.slips("policies-out-by-ten"):
        n = off_by(pencil, n, 10)
    mean = pencil.write("average", sum(k * count for k, count in enumerate(policies)) / n)

    squares = [k**2 * count for k, count in enumerate(policies)]
    if pencil.slips("one-count-not-squared"):
        claims = 2 + pick(pencil, policies[2:])
        squares[claims] /= claims
    variance = pencil.keep(sum(squares) / n)
    if not pencil.slips("second-moment-as-variance"):
        variance -= pencil.keep(mean**2)
    if pencil.slips("divisor-n-minus-one"):
        variance *= n / (n - 1)
    variance = pencil.write("variance", variance)

    numerator = mean if pencil.slips("mean-square-missed") else pencil.keep(mean**2)
    excess = variance - mean
    if pencil.slips("moments-to-two-decimals"):
        numerator, excess = to_places(numerator, 2), to_places(excess, 2)
    require(excess > 0)
    r = pencil.write("r", numerator / excess)

    base = (mean if pencil.slips("probability-complemented") else r) / (r + mean)
    pencil.write("zero", pencil.keep(base) ** r)


@student(
    "rate-ratio-limit",
    method={
        "se-from-exposures": "Takes the standard error as sqrt(1/exposure_A + 1/exposure_B) "
        "instead of using the claim counts.",
        "margin-on-ratio-scale": "Gives the ratio plus 1.96 se as the upper limit, without going "
        "through logarithms.",
        "ratio-taken-as-beta": "Treats the rate ratio as beta, giving exp(ratio + 1.96 se).",
    },
    hand={
        "classes-swapped": "Copies each class's figures under the other's name, getting the rate "
        "in A over the rate in B.",
        "claims-digits-swapped": "Copies one class's claim count with two neighbouring digits "
        "swapped, and uses it in both the ratio and the standard error.",
        "log-minus-lost": "Copies a negative ln(ratio) without its minus sign into the upper "
        "limit.",
    },
    rounding={
        "rates-to-three-decimals": "Rounds each class's claim rate to three decimals before "
        "dividing one by the other.",
    },
)
def rate_ratio_limit(given, pencil):
    claims = read(given, "claims_a", "claims_b")
    exposures = read(given, "exposure_a", "exposure_b")
    if pencil.slips("classes-swapped"):
        claims, exposures = claims[::-1], exposures[::-1]
    if pencil.slips("claims-digits-swapped"):
        claims = transpose_one(pencil, claims)
    rates = [count / exposure for count, exposure in zip(claims, exposures, strict=True)]
    if pencil.slips("rates-to-three-decimals"):
        rates = [to_places(rate, 3) for rate in rates]
    ratio = pencil.write("relativity", pencil.keep(rates[1]) / pencil.keep(rates[0]))

    sizes = exposures if pencil.slips("se-from-exposures") else claims
    se = pencil.write("se", root(sum(pencil.keep(1 / size) for size in sizes)))

    margin = pencil.keep_log(1.96 * se)
    beta = ratio if pencil.slips("ratio-taken-as-beta") else pencil.keep_log(log(ratio))
    if pencil.slips("log-minus-lost"):
        require(beta < 0)
        beta = -beta
    upper = ratio + margin if pencil.slips("margin-on-ratio-scale") else exp(beta + margin)
    pencil.write("upper", upper)
