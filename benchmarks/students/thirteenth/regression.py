"""Students who draw inferences from a fitted regression."""

from math import exp, sqrt

from students.pencil import NoRoomError, student, to_figures, to_places
from students.thirteenth.habits import misread, off_by, read, root, t_critical, verdict


@student(
    "coefficient-contrast",
    method={
        "covariance-added": "Adds twice the covariance to the two variances instead of "
        "subtracting it.",
        "covariance-ignored": "Takes the variance of the difference as the sum of the two "
        "variances, with no covariance term.",
        "errors-not-squared": "Uses the two standard errors, unsquared, as the variances.",
    },
    hand={
        "covariance-not-doubled": "Misses the 2 when keying the variance, so subtracts the "
        "covariance only once.",
        "estimate-transposed": "Copies the estimate b1 into the t statistic with two neighbouring "
        "digits swapped.",
        "numerator-unbracketed": "Keys the t statistic without brackets, as b1 - b2 / se.",
    },
    rounding={
        "se-to-one-decimal": "Rounds the standard error of the difference to one decimal before "
        "dividing by it.",
    },
)
def coefficient_contrast(given, pencil):
    df, first, second, covariance = read(given, "df first second covariance")
    errors = read(given, "se_first se_second")

    power = 1 if pencil.slips("errors-not-squared") else 2
    cross = -2 * covariance
    if pencil.slips("covariance-added"):
        cross = 2 * covariance
    if pencil.slips("covariance-ignored"):
        cross = 0
    if pencil.slips("covariance-not-doubled"):
        cross = -covariance
    variance = pencil.write("variance", sum(pencil.keep(e**power) for e in errors) + cross)

    se = pencil.keep(root(variance))
    if pencil.slips("se-to-one-decimal"):
        se = to_places(se, 1)
    if pencil.slips("estimate-transposed"):
        first = pencil.transposed(first)
    t = first - second / se if pencil.slips("numerator-unbracketed") else (first - second) / se
    t = pencil.write("t", t)
    pencil.write("reject", verdict(abs(t), t_critical(df)))


@student(
    "inverse-prediction",
    method={
        "slope-not-divided": "Gives the standard error of a predicted cost, never dividing it by "
        "the slope.",
        "new-job-term-missing": "Leaves the leading 1 out from under the root, as for a mean "
        "response.",
        "normal-multiplier": "Forms the upper end with 1.96 instead of the given t value.",
    },
    hand={
        "distance-not-squared": "Misses the square on the estimate's distance from the mean of x, "
        "and divides the plain positive distance by Sxx.",
        "root-not-taken": "Misses the square-root key, so multiplies s over the slope by the "
        "whole bracket.",
        "intercept-transposed": "Copies the intercept with two neighbouring digits swapped when "
        "inverting the line.",
    },
    rounding={
        "estimate-to-one-decimal": "Gives the estimated hours to one decimal only, and goes on "
        "from that.",
    },
)
def inverse_prediction(given, pencil):
    n, intercept, slope, s = read(given, "n intercept slope s")
    x_mean, sxx, observed = read(given, "x_mean sxx observed")

    if pencil.slips("intercept-transposed"):
        intercept = pencil.transposed(intercept)
        if intercept >= observed:  # Negative hours would be noticed.
            raise NoRoomError
    places = 1 if pencil.slips("estimate-to-one-decimal") else None
    estimate = pencil.write("estimate", (observed - intercept) / slope, places)

    power = 1 if pencil.slips("distance-not-squared") else 2
    lead = 0 if pencil.slips("new-job-term-missing") else 1
    bracket = pencil.keep(lead + 1 / n + pencil.keep(abs(estimate - x_mean) ** power / sxx))
    factor = bracket if pencil.slips("root-not-taken") else pencil.keep(sqrt(bracket))
    scale = s if pencil.slips("slope-not-divided") else pencil.keep(s / abs(slope))
    se = pencil.write("se", scale * factor)

    multiplier = 1.96 if pencil.slips("normal-multiplier") else t_critical(n - 2)
    pencil.write("upper", estimate + multiplier * se)


@student(
    "logistic-probability-limit",
    method={
        "covariance-ignored": "Leaves the covariance term out of the variance of the log-odds.",
        "covariance-not-doubled": "Uses x times the covariance, without the factor 2, in the "
        "variance of the log-odds.",
        "odds-for-probability": "Exponentiates the upper log-odds and gives those odds as the "
        "probability.",
    },
    hand={
        "covariance-sign-lost": "Copies the negative covariance without its minus sign.",
        "slope-variance-zero-lost": "Copies the slope's variance with a zero missing after the "
        "decimal point, so ten times too large.",
        "exponent-sign-flipped": "Keys 1 / (1 + exp(u)) for 1 / (1 + exp(-u)) at the upper "
        "log-odds u, so gets the complement.",
    },
    rounding={
        "variance-to-two-decimals": "Rounds the variance of the log-odds to two decimals before "
        "taking its root.",
    },
)
def logistic_probability_limit(given, pencil):
    intercept, slope, x = read(given, "intercept slope x")
    var_intercept, var_slope, covariance = read(given, "var_intercept var_slope covariance")

    eta = pencil.write("eta", intercept + slope * x)

    if pencil.slips("covariance-sign-lost"):
        if covariance >= 0:
            raise NoRoomError
        covariance = -covariance
    if pencil.slips("slope-variance-zero-lost"):
        if var_slope >= 0.1:
            raise NoRoomError
        var_slope *= 10
    cross = 2 * x * covariance
    if pencil.slips("covariance-ignored"):
        cross = 0
    if pencil.slips("covariance-not-doubled"):
        cross = x * covariance
    variance = pencil.keep(var_intercept + x**2 * var_slope + cross)
    if pencil.slips("variance-to-two-decimals"):
        variance = to_places(variance, 2)
    se = pencil.write("se", root(variance))

    limit = pencil.keep_log(eta + 1.96 * se)
    if pencil.slips("exponent-sign-flipped"):
        limit = -limit
    if pencil.slips("odds-for-probability"):
        if limit >= 0:  # A probability above 1 would be noticed.
            raise NoRoomError
        upper = exp(limit)
    else:
        upper = 1 / (1 + pencil.keep(exp(-limit)))
    pencil.write("upper", upper)


@student(
    "quadratic-peak",
    method={
        "derivative-without-two": "Differentiates c x^2 as c x, and uses that derivative both for "
        "the slope and, set to zero, for the peak.",
        "slope-is-linear-coefficient": "Gives the coefficient of x as the slope at the agent's "
        "experience.",
        "height-at-own-experience": "Gives the fitted sales at the agent's own experience as the "
        "greatest fitted sales.",
    },
    hand={
        "intercept-dropped": "Leaves out the intercept when keying the height of the peak.",
        "square-missed": "Misses the square on the peak's x in the last term of the height.",
        "curvature-misread": "Misreads one digit of the coefficient of x^2 as a like-looking one "
        "at the start, and uses that value in every part.",
    },
    rounding={
        "doubled-curvature-to-two-figures": "Rounds twice the coefficient of x^2 to two "
        "significant figures in the derivative, which then gives both the slope and the peak.",
    },
)
def quadratic_peak(given, pencil):
    intercept, linear, curvature, at = read(given, "intercept linear curvature at")

    if pencil.slips("curvature-misread"):
        curvature = misread(pencil, curvature)
    bend = curvature if pencil.slips("derivative-without-two") else 2 * curvature
    if pencil.slips("doubled-curvature-to-two-figures"):
        bend = to_figures(bend, 2)
    slope = linear if pencil.slips("slope-is-linear-coefficient") else linear - bend * at
    pencil.write("slope", slope)

    peak = pencil.write("peak", linear / bend)

    x = at if pencil.slips("height-at-own-experience") else peak
    power = 1 if pencil.slips("square-missed") else 2
    if pencil.slips("intercept-dropped"):
        intercept = 0
    pencil.write("height", intercept + pencil.keep(linear * x) - pencil.keep(curvature * x**power))


@student(
    "partial-least-squares",
    method={
        "weights-not-scaled": "Uses the correlations themselves as the weights, for the first "
        "weight and for the score.",
        "scaled-by-sum-of-squares": "Divides the correlations by their sum of squares instead of "
        "its root, for the first weight and for the score.",
        "centred-only": "Subtracts the means from the new case but does not divide by the "
        "standard deviations.",
    },
    hand={
        "minus-lost-in-score": "Loses the minus sign of one negative standardized value when "
        "forming the score.",
        "case-off-by-one": "Gets one of the new case's differences from its mean wrong by 1.",
        "score-sign-lost": "Keys a negative score into the fitted line without its minus sign.",
    },
    rounding={
        "weights-to-two-decimals": "Rounds all the weights to two decimals when forming the "
        "score, after giving the first weight in full.",
    },
)
def partial_least_squares(given, pencil):
    correlations, means, sds, case = read(given, "correlations means sds case")
    intercept, slope = read(given, "intercept slope")

    squares = pencil.keep(sum(r**2 for r in correlations))
    length = squares if pencil.slips("scaled-by-sum-of-squares") else pencil.keep(sqrt(squares))
    if pencil.slips("weights-not-scaled"):
        length = 1
    weights = [pencil.write("first", correlations[0] / length)]
    weights += [pencil.keep(r / length) for r in correlations[1:]]

    gaps = [value - mean for value, mean in zip(case, means, strict=True)]
    if pencil.slips("case-off-by-one"):
        row = pencil.dice.randrange(len(gaps))
        gaps[row] = off_by(pencil, gaps[row], 1)
    if not pencil.slips("centred-only"):
        gaps = [pencil.keep(gap / sd) for gap, sd in zip(gaps, sds, strict=True)]
    if pencil.slips("minus-lost-in-score"):
        negative = [i for i, gap in enumerate(gaps) if gap < 0]
        if not negative:
            raise NoRoomError
        gaps[pencil.dice.choice(negative)] *= -1
    if pencil.slips("weights-to-two-decimals"):
        weights = [to_places(weight, 2) for weight in weights]
    score = pencil.write("score", sum(w * gap for w, gap in zip(weights, gaps, strict=True)))

    if pencil.slips("score-sign-lost"):
        if score >= 0:
            raise NoRoomError
        score = -score
    pencil.write("prediction", intercept + slope * score)
