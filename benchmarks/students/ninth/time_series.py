"""Students of time series."""

from students.ninth.habits import (
    copied,
    first_if,
    noted,
    positive,
    with_one_changed,
    with_one_miscopied,
    with_one_skipped,
)
from students.ninth.inference import CHI_SQUARE_POINT
from students.pencil import student


@student(
    "ljung-box",
    method={
        "box-pierce": "Works out n times the sum of the squared autocorrelations.",
        "one-divisor": "Divides every squared autocorrelation by n less the number of lags.",
        "no-freedom-lost": "Takes the degrees of freedom to be the number of lags.",
    },
    hand={
        "negative-square": "Squares the negative autocorrelations unbracketed, so they subtract.",
        "lag-skipped": "Leaves one lag out of the sum.",
        "wrong-column": "Reads the critical value from the 0.025 column.",
    },
    rounding={"terms-4dp": "Rounds each term r^2/(n - k) to four decimals."},
)
def ljung_box(given, pencil):
    n, correlations = given["n"], given["correlations"]
    lags = len(correlations)
    squares = [r**2 for r in correlations]
    # A negative statistic would be noticed, so the slip needs a sum that stays positive.
    signed = [r * abs(r) for r in correlations]
    if min(correlations) < 0 < sum(signed) and pencil.slips("negative-square"):
        squares = signed
    if pencil.slips("lag-skipped"):
        squares = with_one_skipped(pencil, squares)
    if pencil.slips("box-pierce"):
        q = n * sum(squares)
    elif pencil.slips("one-divisor"):
        q = n * (n + 2) * sum(squares) / (n - lags)
    else:
        terms = [square / (n - k) for k, square in enumerate(squares, 1)]
        q = n * (n + 2) * sum(noted(pencil, "terms-4dp", term, 4) for term in terms)
    q = pencil.write("q", q)

    freedom = lags if pencil.slips("no-freedom-lost") else lags - given["ar_order"]
    if pencil.slips("wrong-column"):
        critical = (5.024, 7.378, 9.348, 11.143, 12.833, 14.449)[freedom - 1]
    else:
        critical = CHI_SQUARE_POINT[freedom]
    critical = pencil.write("critical", critical)
    pencil.write("reject", first_if(q > critical))


@student(
    "arma-forecast",
    method={
        "theta-added": "Adds theta times the last residual in the recursion, not subtracting it.",
        "no-ma-term": "Leaves the last residual out of the one-step forecast.",
        "ma-term-again": "Adds theta times the last residual in the two-step forecast as well.",
    },
    hand={
        "deviation-sign": "Drops the minus of one deviation from the mean in the recursion.",
        "value-miscopied": "Swaps two neighbouring digits of one value in the recursion.",
        "mean-not-added-back": "Writes down the one-step forecast's deviation, without the mean.",
    },
    rounding={"residuals-1dp": "Rounds each residual before the last to one decimal."},
)
def arma_forecast(given, pencil):
    mu, phi, theta, values = (given[key] for key in ("mu", "phi", "theta", "values"))
    keyed = with_one_miscopied(pencil, values) if pencil.slips("value-miscopied") else values
    deviations = [value - mu for value in keyed]
    if pencil.slips("deviation-sign"):
        deviations = with_one_changed(pencil, deviations, abs, lambda deviation: deviation < 0)
    carried = -theta if pencil.slips("theta-added") else theta
    before = error = 0.0
    for deviation in deviations:
        error = deviation - phi * before - carried * noted(pencil, "residuals-1dp", error, 1)
        before = deviation
    error = pencil.write(f"error_{len(values)}", error)

    shock = pencil.keep(theta * error)
    step = pencil.keep(phi * (values[-1] - mu)) + (0 if pencil.slips("no-ma-term") else shock)
    first = pencil.write("first", step if pencil.slips("mean-not-added-back") else mu + step)

    step = pencil.keep(phi * (first - mu)) + (shock if pencil.slips("ma-term-again") else 0)
    pencil.write("second", mu + step)


@student(
    "yule-walker",
    method={
        "phi1-is-r1": "Takes phi1 to be r1, as in an AR(1) model.",
        "lags-crossed": "Works out the lag-3 autocorrelation as phi1 r1 + phi2 r2.",
        "squared-coefficients": "Takes the noise to be the variance times 1 - phi1^2 - phi2^2.",
    },
    hand={
        "square-missed": "Misses the square key on r1 in the denominator of phi2.",
        "minus-dropped": "Drops the minus sign of a negative phi2 when working out phi1.",
        "variance-miscopied": "Swaps two neighbouring digits of the variance of the series.",
    },
    rounding={"r1-squared-2dp": "Rounds r1 squared to two decimals when working out phi2."},
)
def yule_walker(given, pencil):
    r1, r2 = given["r1"], given["r2"]
    square = noted(pencil, "r1-squared-2dp", r1**2, 2)
    bottom = 1 - (r1 if pencil.slips("square-missed") else square)
    second = pencil.write("second", (r2 - square) / bottom)

    keyed = -second if second < 0 and pencil.slips("minus-dropped") else second
    first = pencil.write("first", r1 if pencil.slips("phi1-is-r1") else r1 * (1 - keyed))

    near, far = (r1, r2) if pencil.slips("lags-crossed") else (r2, r1)
    pencil.write("rho", pencil.keep(first * near) + pencil.keep(second * far))

    one, two = (first, second) if pencil.slips("squared-coefficients") else (r1, r2)
    left = positive(1 - pencil.keep(first * one) - pencil.keep(second * two))
    pencil.write("noise", copied(pencil, "variance-miscopied", given["variance"]) * left)
