"""Students of regression and its relatives."""

from math import exp, gamma, sqrt

from students.fifteenth.habits import misread, off_by, pick, read, transpose_one, without
from students.pencil import NoRoomError, student, to_places


@student(
    "box-cox-limit",
    method={
        "plain-power-inverse": (
            "Back-transforms as z^(1/lambda) instead of (1 + lambda z)^(1/lambda), for both the "
            "median and the upper end."
        ),
        "margin-on-original-scale": (
            "Finds the upper end as the median plus 1.96 standard errors, without "
            "back-transforming the margin."
        ),
        "upper-left-transformed": (
            "Gives the fitted value plus 1.96 standard errors as the upper end, never "
            "back-transforming it."
        ),
    },
    hand={
        "intercept-transposed": (
            "Swaps two neighbouring digits of the intercept when working the fitted value."
        ),
        "se-misread": (
            "Takes one digit of the standard error for a similar-looking digit when working the "
            "upper end."
        ),
        "one-dropped": "Drops the 1 from 1 + lambda z when back-transforming the upper end only.",
    },
    rounding={
        "base-two-places": (
            "Rounds 1 + lambda z to two decimals before raising it to the power, for both the "
            "median and the upper end."
        ),
    },
)
def box_cox_limit(given, pencil):
    root, intercept, slope, x, se = read(given, "root", "intercept", "slope", "x", "se")

    def back(z):
        if pencil.slips("plain-power-inverse"):
            return z**root
        base = 1 + z / root
        base = to_places(base, 2) if pencil.slips("base-two-places") else pencil.keep(base)
        return base**root

    if pencil.slips("intercept-transposed"):
        intercept = pencil.transposed(intercept)
    fitted = pencil.write("fitted", intercept + slope * x)
    median = pencil.write("median", back(fitted))
    if pencil.slips("se-misread"):
        se = misread(pencil, se)
    margin = pencil.keep(1.96 * se)
    limit = pencil.keep(fitted + margin)
    if pencil.slips("margin-on-original-scale"):
        upper = median + margin
    elif pencil.slips("upper-left-transformed"):
        upper = limit
    elif pencil.slips("one-dropped"):
        upper = pencil.keep(limit / root) ** root
    else:
        upper = back(limit)
    pencil.write("upper", upper)


def _printed_chi_square(probability, df):
    """The percentile to three decimals, since the statement prints it but the givens lack it."""

    def cdf(x):
        term = total = 1.0
        for k in range(1, 400):
            term *= x / (df + 2 * k)
            total += term
        return total * (x / 2) ** (df / 2) * exp(-x / 2) / gamma(df / 2 + 1)

    low, high = 0.0, 3 * df + 20
    for _ in range(45):
        middle = (low + high) / 2
        low, high = (middle, high) if cdf(middle) < probability else (low, middle)
    return to_places(low, 3)


@student(
    "error-variance-interval",
    method={
        "intercept-not-counted": (
            "Divides RSS by n minus the number of predictors, forgetting the intercept, for the "
            "variance; the interval still divides RSS by the printed percentiles."
        ),
        "percentiles-swapped": (
            "Divides RSS by the 2.5th percentile for the lower end and by the 97.5th for the upper "
            "end."
        ),
        "estimate-over-percentile": (
            "Divides the variance estimate, not RSS, by the percentiles at both ends of the "
            "interval."
        ),
    },
    hand={
        "root-forgotten": (
            "Overlooks that the last part asks for the standard deviation, and gives the upper end "
            "for the variance."
        ),
        "rss-transposed": (
            "Copies RSS with two neighbouring digits swapped, and uses that copy throughout."
        ),
        "percentile-misread": (
            "Takes one digit of the 97.5th percentile for a similar-looking digit when working the "
            "lower end."
        ),
    },
    rounding={
        "percentiles-one-place": (
            "Rounds each chi-square percentile to one decimal before dividing by it."
        ),
    },
)
def error_variance_interval(given, pencil):
    n, slopes, rss = read(given, "n", "slopes", "rss")
    df = n - slopes - 1
    small, large = _printed_chi_square(0.025, df), _printed_chi_square(0.975, df)
    if pencil.slips("rss-transposed"):
        rss = pencil.transposed(rss)
    if pencil.slips("intercept-not-counted"):
        df += 1
    variance = pencil.write("variance", rss / df)

    def end(percentile, other):
        if pencil.slips("percentiles-swapped"):
            percentile = other
        if pencil.slips("percentiles-one-place"):
            percentile = to_places(percentile, 1)
        return (variance if pencil.slips("estimate-over-percentile") else rss) / percentile

    if pencil.slips("percentile-misread"):
        large = misread(pencil, large)
    pencil.write("lower", end(large, small))
    upper = end(small, large)
    pencil.write("upper_sd", upper if pencil.slips("root-forgotten") else sqrt(pencil.keep(upper)))


@student(
    "ridge-effective-df",
    method={
        "singular-values-unsquared": (
            "Uses d/(d + lambda) for every shrinkage factor, in the first part and again in the "
            "degrees of freedom."
        ),
        "gcv-unsquared": "Divides RSS/n by 1 - df/n without squaring that denominator.",
        "gcv-from-rss": "Divides RSS itself, not RSS/n, by (1 - df/n) squared.",
    },
    hand={
        "factor-left-out": (
            "Leaves one shrinkage factor, other than the last, out of the sum for the degrees of "
            "freedom."
        ),
        "rss-transposed": "Swaps two neighbouring digits of RSS in the GCV estimate.",
        "singular-value-misread": (
            "Takes one digit of one singular value, other than the last, for a similar-looking "
            "digit when working the degrees of freedom."
        ),
    },
    rounding={
        "factors-two-places": (
            "Rounds every shrinkage factor to two decimals before adding them for the degrees of "
            "freedom, having given the first answer in full."
        ),
    },
)
def ridge_effective_df(given, pencil):
    singular, penalty, n, rss = read(given, "singular", "penalty", "n", "rss")

    def factor(d):
        size = d if pencil.slips("singular-values-unsquared") else d * d
        return size / (size + penalty)

    last = pencil.write("last", factor(singular[-1]))
    earlier = singular[:-1]
    if pencil.slips("singular-value-misread"):
        index = pick(pencil, range(len(earlier)))
        earlier[index] = misread(pencil, earlier[index])
    if pencil.slips("factor-left-out"):
        earlier = without(earlier, pick(pencil, range(len(earlier))))
    factors = [*(pencil.keep(factor(d)) for d in earlier), last]
    if pencil.slips("factors-two-places"):
        factors = [to_places(value, 2) for value in factors]
    df = pencil.write("df", sum(factors))
    if pencil.slips("rss-transposed"):
        rss = pencil.transposed(rss)
    top = rss if pencil.slips("gcv-from-rss") else pencil.keep(rss / n)
    left = pencil.keep(1 - df / n)
    pencil.write("gcv", top / (left if pencil.slips("gcv-unsquared") else left**2))


@student(
    "spline-value",
    method={
        "negative-parts-kept": (
            "Ignores the positive-part sign, so that knots above the age add negative brackets to "
            "both fitted costs; the slope is found correctly."
        ),
        "slope-is-last-change": (
            "Gives the coefficient of the last knot below Ben's age as the slope there, instead of "
            "adding it to the earlier slopes."
        ),
        "end-slopes-averaged": (
            "Takes the average change per year as the simple mean of the slopes at Ann's age and "
            "at Ben's."
        ),
    },
    hand={
        "minus-lost": (
            "Adds instead of subtracts the term with a negative coefficient in Ben's fitted cost "
            "only."
        ),
        "years-past-knot-off": (
            "Gets Ben's age minus the first knot wrong by one year in his fitted cost."
        ),
        "intercept-transposed": (
            "Swaps two neighbouring digits of the intercept in Ann's fitted cost only."
        ),
    },
    rounding={
        "costs-one-place": (
            "Rounds both fitted costs to one decimal before working the average change, having "
            "answered them in full."
        ),
    },
)
def spline_value(given, pencil):
    intercept, slope, knots, changes = read(given, "intercept", "slope", "knots", "changes")
    near, far = read(given, "near", "far")

    def cost(start, age, coefficients, years):
        if not pencil.slips("negative-parts-kept"):
            years = [max(past, 0) for past in years]
        terms = (pencil.keep(c * past) for c, past in zip(coefficients, years, strict=True))
        return start + pencil.keep(slope * age) + sum(terms)

    def active(age):
        return [change for change, knot in zip(changes, knots, strict=True) if age > knot]

    start = pencil.transposed(intercept) if pencil.slips("intercept-transposed") else intercept
    ann = pencil.write("value_near", cost(start, near, changes, [near - knot for knot in knots]))
    coefficients, years = list(changes), [far - knot for knot in knots]
    if pencil.slips("minus-lost"):
        index = pick(pencil, (i for i, change in enumerate(active(far)) if change < 0))
        coefficients[index] *= -1
    if pencil.slips("years-past-knot-off"):
        years[0] = off_by(pencil, years[0], 1)
    ben = pencil.write("value_far", cost(intercept, far, coefficients, years))
    gradient = active(far)[-1] if pencil.slips("slope-is-last-change") else slope + sum(active(far))
    gradient = pencil.write("gradient", gradient)
    if pencil.slips("costs-one-place"):
        ann, ben = to_places(ann, 1), to_places(ben, 1)
    if pencil.slips("end-slopes-averaged"):
        average = (slope + sum(active(near)) + gradient) / 2
    else:
        average = (ben - ann) / (far - near)
    pencil.write("average", average)


@student(
    "random-intercept",
    method={
        "sds-as-variances": (
            "Uses the two standard deviations unsquared as the variances, in the correlation and "
            "again in the weight."
        ),
        "weight-is-correlation": (
            "Ignores the number of repairs and gives the within-garage correlation again as the "
            "weight."
        ),
        "weights-reversed": (
            "Puts the weight on the overall mean and its complement on the garage's own mean in "
            "the prediction."
        ),
    },
    hand={
        "within-sd-transposed": (
            "Copies the error standard deviation with two neighbouring digits swapped, and uses "
            "that copy throughout."
        ),
        "square-missed": "Misses the square on the error standard deviation in the weight only.",
        "own-mean-misread": (
            "Takes one digit of the garage's mean, other than a hundreds digit, for a "
            "similar-looking digit in the prediction."
        ),
    },
    rounding={
        "weight-two-places": (
            "Rounds the weight to two decimals before working the prediction, having answered it "
            "in full."
        ),
    },
)
def random_intercept(given, pencil):
    between, within, n, overall, own = read(given, "between_sd", "within_sd", "n", "overall", "own")
    if pencil.slips("within-sd-transposed"):
        within = pencil.transposed(within)

    def variances():
        if pencil.slips("sds-as-variances"):
            return between, within
        return pencil.keep(between**2), pencil.keep(within**2)

    garage, error = variances()
    icc = pencil.write("icc", garage / (garage + error))
    garage, error = variances()
    if pencil.slips("square-missed"):
        error = within
    weight = garage / (garage + pencil.keep(error / n))
    weight = pencil.write("weight", icc if pencil.slips("weight-is-correlation") else weight)
    if pencil.slips("weight-two-places"):
        weight = to_places(weight, 2)
    if pencil.slips("weights-reversed"):
        weight = 1 - weight
    if pencil.slips("own-mean-misread"):
        own = own - own % 100 + misread(pencil, round(own % 100, 6))
    pencil.write("prediction", weight * own + (1 - weight) * overall)


@student(
    "gradient-step",
    method={
        "two-omitted": (
            "Leaves the factor 2 out of the derivative, using minus the mean of x times the "
            "residual."
        ),
        "chain-sign-lost": (
            "Loses the chain rule's minus sign, taking the derivative as +2/n times the sum of x "
            "times the residual."
        ),
        "step-uphill": (
            "Adds the learning rate times the derivative to b instead of subtracting it."
        ),
    },
    hand={
        "y-transposed": (
            "Swaps two neighbouring digits of one y value, and uses the resulting residual in both "
            "the loss and the derivative."
        ),
        "residual-off-by-one": (
            "Gets one residual wrong by 1 in the subtraction, and uses it in both the loss and the "
            "derivative."
        ),
        "rate-zero-dropped": (
            "Keys the learning rate ten times too large, dropping the zero after the decimal point."
        ),
    },
    rounding={
        "squares-one-place": (
            "Rounds each squared residual to one decimal before averaging them for the loss."
        ),
    },
)
def gradient_step(given, pencil):
    xs, ys, intercept, slope, rate = read(given, "x", "y", "intercept", "slope", "rate")
    n = len(xs)
    if pencil.slips("y-transposed"):
        ys = transpose_one(pencil, ys)
    residuals = [
        pencil.keep(round(y - intercept - slope * x, 9)) for x, y in zip(xs, ys, strict=True)
    ]
    if pencil.slips("residual-off-by-one"):
        index = pick(pencil, range(n))
        residuals[index] = off_by(pencil, residuals[index], 1)
    squares = [pencil.keep(residual**2) for residual in residuals]
    if pencil.slips("squares-one-place"):
        squares = [to_places(square, 1) for square in squares]
    pencil.write("mse", sum(squares) / n)
    gradient = -2 * sum(x * residual for x, residual in zip(xs, residuals, strict=True)) / n
    if pencil.slips("two-omitted"):
        gradient /= 2
    if pencil.slips("chain-sign-lost"):
        gradient = -gradient
    gradient = pencil.write("gradient", gradient)
    if pencil.slips("rate-zero-dropped"):
        if rate >= 0.1:
            raise NoRoomError
        rate *= 10
    step = pencil.keep(rate * gradient)
    pencil.write("updated", slope + step if pencil.slips("step-uphill") else slope - step)
