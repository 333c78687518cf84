"""Students of regression: transformations, intervals, penalties, splines and random effects."""

from math import sqrt

from students.pencil import student, to_places

from .habits import misread, need, off_by, one_changed, one_dropped, read
from .tables import chi_square_percentile


@student(
    "box-cox-limit",
    method={
        "inverts-plain-power": (
            "Back-transforms as z^(1/lambda) instead of (1 + lambda z)^(1/lambda), for the median "
            "and again for the upper limit."
        ),
        "margin-on-original-scale": (
            "Gets the upper limit by adding 1.96 standard errors to the back-transformed median."
        ),
        "limit-left-transformed": (
            "Gives fitted + 1.96 se as the upper limit, without transforming it back."
        ),
    },
    hand={
        "slope-transposed": (
            "Swaps two neighbouring digits of the slope when computing the fitted value."
        ),
        "se-misread": (
            "Reads a digit of the standard error, not its first significant one, as a "
            "similar-looking digit."
        ),
        "multiplier-not-keyed": (
            "Misses the 1.96 when keying the upper limit, so back-transforms fitted + se."
        ),
    },
    rounding={
        "base-to-two-places": (
            "Rounds 1 + lambda z to two decimals before raising it to the power, for the median "
            "and again for the upper limit."
        ),
    },
)
def box_cox_limit(given, pencil):
    root, intercept, slope, x, se = read(given, "root", "intercept", "slope", "x", "se")

    def original_scale(z):
        if pencil.slips("inverts-plain-power"):
            return z**root
        base = 1 + z / root
        base = to_places(base, 2) if pencil.slips("base-to-two-places") else pencil.keep(base)
        return base**root

    if pencil.slips("slope-transposed"):
        slope = pencil.transposed(slope)
    fitted = pencil.write("fitted", intercept + slope * x)
    median = pencil.write("median", original_scale(fitted))

    if pencil.slips("se-misread"):
        se = misread(pencil, se)
    margin = se if pencil.slips("multiplier-not-keyed") else pencil.keep(1.96 * se)
    if pencil.slips("margin-on-original-scale"):
        upper = median + margin
    elif pencil.slips("limit-left-transformed"):
        upper = fitted + margin
    else:
        upper = original_scale(pencil.keep(fitted + margin))
    pencil.write("upper", upper)


@student(
    "error-variance-interval",
    method={
        "intercept-not-counted": (
            "Divides RSS by n minus the number of predictors for the variance; the limits still "
            "use RSS over the printed percentiles."
        ),
        "percentiles-swapped": (
            "Divides RSS by the 2.5th percentile for the lower limit, and again errs by using the "
            "97.5th for the upper limit."
        ),
        "no-square-root": (
            "Gives the upper limit for the variance as the upper limit for the standard deviation."
        ),
    },
    hand={
        "rss-transposed": (
            "Copies RSS with two neighbouring digits swapped at the start, and uses that copy in "
            "every part."
        ),
        "percentile-misread": (
            "Reads a digit of the 97.5th percentile, not its first, as a similar-looking digit in "
            "the lower limit."
        ),
        "root-closed-early": (
            "Keys the last part as sqrt(RSS) / percentile, so that the root covers only the "
            "numerator."
        ),
    },
    rounding={
        "percentiles-to-whole-numbers": (
            "Rounds the chi-square percentile to a whole number before dividing, in each of the "
            "two limits."
        ),
    },
)
def error_variance_interval(given, pencil):
    n, slopes, rss = read(given, "n", "slopes", "rss")
    df = n - slopes - 1
    low, high = (chi_square_percentile(p, df) for p in (0.025, 0.975))

    def percentile(right, other):
        if pencil.slips("percentiles-swapped"):
            return other
        return to_places(right, 0) if pencil.slips("percentiles-to-whole-numbers") else right

    if pencil.slips("rss-transposed"):
        rss = pencil.transposed(rss)
    pencil.write("variance", rss / (df + 1 if pencil.slips("intercept-not-counted") else df))

    divisor = percentile(high, low)
    if pencil.slips("percentile-misread"):
        divisor = misread(pencil, divisor)
    pencil.write("lower", rss / divisor)

    divisor = percentile(low, high)
    if pencil.slips("no-square-root"):
        upper = rss / divisor
    elif pencil.slips("root-closed-early"):
        upper = sqrt(rss) / divisor
    else:
        upper = sqrt(pencil.keep(rss / divisor))
    pencil.write("upper_sd", upper)


@student(
    "ridge-effective-df",
    method={
        "singular-values-not-squared": (
            "Uses d / (d + lambda) as the shrinkage factor, for the last direction and again for "
            "the others in the degrees of freedom."
        ),
        "gcv-denominator-not-squared": (
            "Computes GCV as (RSS / n) / (1 - df / n), without the square."
        ),
        "gcv-counts-predictors": (
            "Uses the number of singular values instead of the effective degrees of freedom in GCV."
        ),
    },
    hand={
        "factor-left-out": (
            "Leaves one of the shrinkage factors out when adding up the degrees of freedom."
        ),
        "singular-value-misread": (
            "Reads the decimal digit of one singular value other than the last as a "
            "similar-looking digit, in the degrees of freedom."
        ),
        "rss-transposed": "Swaps two neighbouring digits of RSS when computing GCV.",
    },
    rounding={
        "gcv-bracket-to-two-places": "Rounds 1 - df / n to two decimals before squaring it in GCV.",
    },
)
def ridge_effective_df(given, pencil):
    singular, penalty, n, rss = read(given, "singular", "penalty", "n", "rss")

    def factor(d):
        size = d if pencil.slips("singular-values-not-squared") else d * d
        return size / (size + penalty)

    last = pencil.write("last", factor(singular[-1]))

    others = singular[:-1]
    if pencil.slips("singular-value-misread"):
        others = one_changed(pencil, others, lambda d: misread(pencil, d))
    factors = [*(pencil.keep(factor(d)) for d in others), last]
    if pencil.slips("factor-left-out"):
        factors = one_dropped(pencil, factors)
    df = pencil.write("df", sum(factors))

    if pencil.slips("gcv-counts-predictors"):
        df = len(singular)
    if pencil.slips("rss-transposed"):
        rss = pencil.transposed(rss)
    bracket = 1 - df / n
    bracket = (
        to_places(bracket, 2) if pencil.slips("gcv-bracket-to-two-places") else pencil.keep(bracket)
    )
    power = 1 if pencil.slips("gcv-denominator-not-squared") else 2
    pencil.write("gcv", pencil.keep(rss / n) / bracket**power)


@student(
    "spline-value",
    method={
        "hinges-not-truncated": (
            "Keeps the negative values of age minus knot instead of setting them to zero, in "
            "Ann's cost and again in Ben's."
        ),
        "slope-is-last-change": (
            "Gives the coefficient of the last knot below Ben's age as the slope, instead of the "
            "running total."
        ),
        "average-of-end-slopes": (
            "Takes the average change as the simple mean of the slopes at Ann's age and at Ben's."
        ),
    },
    hand={
        "minus-lost": (
            "Adds a hinge term with a negative coefficient instead of subtracting it, in Ben's "
            "cost only."
        ),
        "intercept-transposed": (
            "Swaps two neighbouring digits of the intercept, in Ann's cost only."
        ),
        "age-gap-off-by-one": "Gets Ben's age minus Ann's wrong by one year in the average change.",
    },
    rounding={
        "costs-to-whole-numbers": (
            "Rounds the two fitted costs to whole numbers before subtracting them for the average "
            "change."
        ),
    },
)
def spline_value(given, pencil):
    intercept, slope, knots, changes = read(given, "intercept", "slope", "knots", "changes")
    near, far = read(given, "near", "far")

    def hinge_terms(age):
        gaps = [age - knot for knot in knots]
        if min(gaps) < 0 and not pencil.slips("hinges-not-truncated"):
            gaps = [max(gap, 0) for gap in gaps]
        return [change * gap for change, gap in zip(changes, gaps, strict=True)]

    def active_changes(age):
        return [change for change, knot in zip(changes, knots, strict=True) if knot < age]

    start = pencil.transposed(intercept) if pencil.slips("intercept-transposed") else intercept
    ann = pencil.write("value_near", start + slope * near + sum(hinge_terms(near)))

    terms = hinge_terms(far)
    if pencil.slips("minus-lost"):
        terms = one_changed(pencil, terms, abs)
    ben = pencil.write("value_far", intercept + slope * far + sum(terms))

    active = active_changes(far)
    if pencil.slips("slope-is-last-change"):
        need(active)
        gradient = active[-1]
    else:
        gradient = slope + sum(active)
    gradient = pencil.write("gradient", gradient)

    years = far - near
    if pencil.slips("age-gap-off-by-one"):
        years = off_by(pencil, years, 1)
    if pencil.slips("costs-to-whole-numbers"):
        ann, ben = to_places(ann, 0), to_places(ben, 0)
    if pencil.slips("average-of-end-slopes"):
        average = (slope + sum(active_changes(near)) + gradient) / 2
    else:
        average = (ben - ann) / years
    pencil.write("average", average)


@student(
    "random-intercept",
    method={
        "sds-as-variances": (
            "Takes the two standard deviations as the variances at the start, and uses them so in "
            "the correlation and the weight."
        ),
        "weight-ignores-sample-size": (
            "Gives the correlation between two repairs as the weight, ignoring the number of "
            "repairs."
        ),
        "weights-reversed": (
            "Puts the weight on the overall mean and its complement on the garage's own mean in "
            "the prediction."
        ),
    },
    hand={
        "error-variance-transposed": (
            "Writes down the squared error standard deviation with two neighbouring digits "
            "swapped, and uses it in the correlation and the weight."
        ),
        "denominator-unbracketed": (
            "Keys the weight as between / (between + within) / n, so that n divides the whole "
            "ratio instead of the error variance."
        ),
        "own-mean-misread": (
            "Reads a digit of the garage's mean, not its first, as a similar-looking digit in the "
            "prediction."
        ),
    },
    rounding={
        "weight-to-two-places": (
            "Reports the weight properly but rounds it to two decimals in the prediction."
        ),
    },
)
def random_intercept(given, pencil):
    between, within, n, overall, own = read(given, "between_sd", "within_sd", "n", "overall", "own")
    if not pencil.slips("sds-as-variances"):
        between, within = pencil.keep(between**2), pencil.keep(within**2)
    if pencil.slips("error-variance-transposed"):
        within = pencil.transposed(within)
    icc = pencil.write("icc", between / (between + within))

    if pencil.slips("weight-ignores-sample-size"):
        weight = icc
    elif pencil.slips("denominator-unbracketed"):
        weight = between / (between + within) / n
    else:
        weight = between / (between + pencil.keep(within / n))
    weight = pencil.write("weight", weight)

    if pencil.slips("weight-to-two-places"):
        weight = to_places(weight, 2)
    if pencil.slips("weights-reversed"):
        weight = 1 - weight
    if pencil.slips("own-mean-misread"):
        own = misread(pencil, own)
    pencil.write("prediction", weight * own + (1 - weight) * overall)
