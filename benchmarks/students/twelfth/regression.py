"""Students of linear and logistic regression."""

from math import exp

from students.pencil import NoRoomError, student

from .habits import (
    miskeyed,
    misread,
    off_by,
    one_transposed,
    pick,
    read,
    root,
    rounded,
    transposed,
    verdict,
)
from .tables import NORMAL, t_critical


@student(
    "coefficient-contrast",
    method={
        "ignores-covariance": "Takes the variance of the difference as the sum of the two "
        "squared standard errors, with no covariance term.",
        "adds-covariance": "Adds twice the covariance instead of subtracting it, as for a sum.",
        "divides-by-variance": "Divides the difference by its variance, not by the square root.",
    },
    hand={
        "se-transposed": "Swaps two neighbouring digits of one standard error before squaring it.",
        "square-not-keyed": "Misses the square key on the second standard error only.",
        "difference-borrow": "Gets b1 - b2 too high or too low by 1 in subtracting.",
    },
    rounding={"se-one-decimal": "Rounds the difference's standard error to one decimal for t."},
)
def coefficient_contrast(given, pencil):
    df, first, second, covariance = read(given, "df first second covariance")
    se_first, se_second = one_transposed(pencil, "se-transposed", read(given, "se_first se_second"))
    var_first = pencil.keep(se_first**2)
    var_second = se_second if pencil.slips("square-not-keyed") else pencil.keep(se_second**2)
    cross = -2 * covariance
    if pencil.slips("ignores-covariance"):
        cross = 0
    if pencil.slips("adds-covariance"):
        cross = -cross
    variance = pencil.write("variance", var_first + var_second + cross)

    difference = off_by(pencil, "difference-borrow", first - second, 1)
    se = rounded(pencil, "se-one-decimal", root(variance), 1)
    t = pencil.write("t", difference / (variance if pencil.slips("divides-by-variance") else se))
    pencil.write("reject", verdict(abs(t), t_critical(df)))


@student(
    "inverse-prediction",
    method={
        "omits-new-error": "Leaves the leading 1 out from under the root of the standard error, "
        "as for a mean response.",
        "not-divided-by-slope": "Multiplies the root by s instead of s over the slope.",
        "normal-multiplier": "Uses 1.96 in place of the t value for the upper end.",
    },
    hand={
        "intercept-added": "Fails to change the intercept's sign when moving it across, and so "
        "divides cost plus intercept by the slope.",
        "sxx-transposed": "Swaps two neighbouring digits of the sum of squares of x.",
        "square-not-keyed": "Misses the square key on the estimate less the mean of x, and "
        "divides that signed difference by the sum of squares.",
    },
    rounding={"ratio-one-decimal": "Rounds s over the slope to one decimal in the standard error."},
)
def inverse_prediction(given, pencil):
    n, intercept, slope, s = read(given, "n intercept slope s")
    x_mean, sxx, observed = read(given, "x_mean sxx observed")
    rise = observed + intercept if pencil.slips("intercept-added") else observed - intercept
    estimate = pencil.write("estimate", rise / slope)

    gap = estimate - x_mean
    square = gap if pencil.slips("square-not-keyed") else gap**2
    leverage = pencil.keep(1 / n + square / transposed(pencil, "sxx-transposed", sxx))
    factor = pencil.keep(root(leverage if pencil.slips("omits-new-error") else 1 + leverage))
    scale = rounded(pencil, "ratio-one-decimal", s / slope, 1)
    se = pencil.write("se", factor * (s if pencil.slips("not-divided-by-slope") else scale))

    multiplier = NORMAL if pencil.slips("normal-multiplier") else t_critical(n - 2)
    pencil.write("upper", estimate + multiplier * se)


@student(
    "logistic-probability-limit",
    method={
        "ignores-covariance": "Leaves the covariance term out of the variance of the log-odds.",
        "covariance-once": "Adds x times the covariance, without the factor 2.",
        "stops-at-odds": "Exponentiates the upper log-odds and gives those odds as the answer.",
    },
    hand={
        "covariance-sign-lost": "Copies the negative covariance without its minus sign.",
        "variance-zero-dropped": "Drops a zero after the decimal point of the slope's variance, "
        "making it ten times too large.",
        "intercept-transposed": "Swaps two neighbouring digits of the intercept.",
    },
    rounding={"limit-one-decimal": "Rounds the upper log-odds to one decimal, then transforms it."},
)
def logistic_probability_limit(given, pencil):
    intercept, slope, x = read(given, "intercept slope x")
    var_intercept, var_slope, covariance = read(given, "var_intercept var_slope covariance")
    eta = pencil.write("eta", transposed(pencil, "intercept-transposed", intercept) + slope * x)

    if pencil.slips("variance-zero-dropped"):
        if var_slope >= 0.1:
            raise NoRoomError
        var_slope *= 10
    if pencil.slips("covariance-sign-lost"):
        covariance = abs(covariance)
    cross = (1 if pencil.slips("covariance-once") else 2) * x * covariance
    if pencil.slips("ignores-covariance"):
        cross = 0
    se = pencil.write("se", root(pencil.keep(var_intercept + x**2 * var_slope + cross)))

    odds = pencil.keep(exp(rounded(pencil, "limit-one-decimal", eta + NORMAL * se, 1)))
    pencil.write("upper", odds if pencil.slips("stops-at-odds") else odds / (1 + odds))


@student(
    "quadratic-peak",
    method={
        "derivative-without-two": "Differentiates the term -cx^2 as -cx, with no factor "
        "2, and finds the peak by setting that same derivative to zero.",
        "slope-is-linear-coefficient": "Gives the coefficient of x as the slope at the agent's "
        "experience, but finds the peak correctly.",
        "slope-as-unit-step": "Gives the change in fitted sales from x to x + 1 as the slope, "
        "but finds the peak correctly.",
    },
    hand={
        "curvature-transposed": "Swaps two neighbouring digits of the coefficient of x squared "
        "at the start and uses that copy throughout.",
        "intercept-dropped": "Leaves the intercept out when adding up the greatest sales.",
        "square-not-keyed": "Misses the square key on the peak when finding the greatest sales.",
    },
    rounding={
        "divisor-two-decimals": "Rounds twice the coefficient of x squared to two decimals "
        "before dividing by it for the peak."
    },
)
def quadratic_peak(given, pencil):
    intercept, linear, curvature, at = read(given, "intercept linear curvature at")
    curvature = transposed(pencil, "curvature-transposed", curvature)
    fall = curvature if pencil.slips("derivative-without-two") else 2 * curvature
    slope = linear - fall * at
    if pencil.slips("slope-is-linear-coefficient"):
        slope = linear
    if pencil.slips("slope-as-unit-step"):
        slope = linear - curvature * (2 * at + 1)
    pencil.write("slope", slope)

    peak = pencil.write("peak", linear / rounded(pencil, "divisor-two-decimals", fall, 2))

    square = peak if pencil.slips("square-not-keyed") else peak**2
    gain = pencil.keep(linear * peak) - pencil.keep(curvature * square)
    pencil.write("height", gain if pencil.slips("intercept-dropped") else intercept + gain)


@student(
    "partial-least-squares",
    method={
        "weights-unscaled": "Uses the correlations themselves as the weights.",
        "norm-not-rooted": "Divides the correlations by their sum of squares, not by its root.",
        "centres-only": "Subtracts the means from the new case but does not divide by the "
        "standard deviations.",
    },
    hand={
        "term-sign-lost": "Loses the minus sign of one negative product when adding up the score.",
        "case-misread": "Misreads one digit of one of the new case's values as a look-alike.",
        "slope-miskeyed": "Hits a neighbouring key for one digit of the slope in the prediction.",
    },
    rounding={"standardized-one-decimal": "Rounds each standardized value to one decimal."},
)
def partial_least_squares(given, pencil):
    correlations, means, sds, case = read(given, "correlations means sds case")
    intercept, slope = read(given, "intercept slope")
    squares = pencil.keep(sum(r**2 for r in correlations))
    norm = squares if pencil.slips("norm-not-rooted") else pencil.keep(root(squares))
    if pencil.slips("weights-unscaled"):
        norm = 1
    weights = [pencil.write("first", correlations[0] / norm)]
    weights += [pencil.keep(r / norm) for r in correlations[1:]]

    row = pencil.dice.randrange(len(case))
    case[row] = misread(pencil, "case-misread", case[row])
    if pencil.slips("centres-only"):
        sds = [1] * len(sds)
    standardized = [
        rounded(pencil, "standardized-one-decimal", (value - mean) / sd, 1)
        for value, mean, sd in zip(case, means, sds, strict=True)
    ]
    terms = [pencil.keep(w * z) for w, z in zip(weights, standardized, strict=True)]
    if pencil.slips("term-sign-lost"):
        terms[pick(pencil, (i for i, term in enumerate(terms) if term < 0))] *= -1
    score = pencil.write("score", sum(terms))

    pencil.write("prediction", intercept + miskeyed(pencil, "slope-miskeyed", slope) * score)


@student(
    "kernel-smoother",
    method={
        "distance-not-squared": "Weights each age by max(0, 1 - |u|), without squaring u.",
        "keeps-negative-weights": "Uses 1 - u^2 for every age, keeping the negative weights.",
        "divides-by-count": "Divides the weighted sum of claims by the number of ages with "
        "positive weight, not by the sum of the weights.",
    },
    hand={
        "edge-point-missed": "Overlooks the farthest age inside the window, in both sums.",
        "claims-transposed": "Swaps two neighbouring digits of one claims figure in the window.",
        "neighbouring-row": "For one age in the window, reads the claims from an adjacent row.",
    },
    rounding={"weights-two-decimals": "Rounds each kernel weight to two decimals."},
)
def kernel_smoother(given, pencil):
    ages, claims, target, width = read(given, "x y target width")
    power = 1 if pencil.slips("distance-not-squared") else 2
    weights = [1 - (abs(age - target) / width) ** power for age in ages]
    if not pencil.slips("keeps-negative-weights"):
        weights = [max(0.0, weight) for weight in weights]
    weights = [rounded(pencil, "weights-two-decimals", weight, 2) for weight in weights]
    window = [i for i, weight in enumerate(weights) if weight > 0]
    if pencil.slips("edge-point-missed"):
        weights[min(window, key=weights.__getitem__)] = 0.0
    weight_sum = pencil.write("weight", sum(weights))
    if abs(weight_sum) < 1e-9:
        raise NoRoomError

    claims = one_transposed(pencil, "claims-transposed", claims, window)
    if pencil.slips("neighbouring-row"):
        row = pick(pencil, window)
        claims[row] = claims[pick(pencil, (i for i in (row - 1, row + 1) if 0 <= i < len(ages)))]
    weighted = pencil.keep(sum(w * y for w, y in zip(weights, claims, strict=True)))
    pencil.write(
        "fit", weighted / (len(window) if pencil.slips("divides-by-count") else weight_sum)
    )
