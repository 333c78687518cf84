"""Forecasts, autoregressive fits and checks on residuals."""

from itertools import pairwise

from students.pencil import student, to_places
from students.tenth.habits import (
    CHI_SQUARE_5,
    miskeyed,
    need,
    numbers,
    pick,
    pick_index,
    read,
    verdict,
    with_minus_lost,
    with_one_changed,
    without_one,
)

CHI_SQUARE_2_5 = {1: 5.024, 2: 7.378, 3: 9.348, 4: 11.143, 5: 12.833, 6: 14.449}
REJECT, INCONCLUSIVE, DO_NOT_REJECT = range(3)


@student(
    "arma-forecast",
    method={
        "theta-sign-convention": "Uses the convention with minus theta times the last residual, in "
        "the recursion and again in the first forecast.",
        "first-forecast-ar-only": "Sets the last known residual to zero as well as the future one, "
        "so that the first forecast has no moving-average term.",
        "residual-reused": "Adds theta times the last residual again in the second forecast.",
    },
    hand={
        "residual-minus-lost": "Drops the minus sign of one negative residual when carrying it "
        "into the next step of the recursion.",
        "deviation-off-by-one": "Gets one deviation y - mu before the last 1 too large in size, "
        "and uses it wherever the recursion needs it.",
        "mean-not-added-back": "Forgets to add mu back in the second forecast, giving only the "
        "deviation.",
    },
    rounding={
        "fitted-one-place": "Rounds each one-step fitted value in the recursion to one decimal, "
        "like the data.",
    },
)
def arma_forecast(given, pencil):
    mu, phi, theta = read(given, "mu", "phi", "theta")
    deviations = [value - mu for value in numbers(given["values"])]
    if pencil.slips("deviation-off-by-one"):
        deviations[:-1] = with_one_changed(
            pencil, deviations[:-1], lambda d: d + (1 if d > 0 else -1)
        )
    recursion_theta = -theta if pencil.slips("theta-sign-convention") else theta

    def residuals(minus_lost_at=None):
        found, carried = [], 0.0
        for time, (previous, deviation) in enumerate(pairwise([0.0, *deviations])):
            fitted = phi * previous + recursion_theta * carried
            if pencil.slips("fitted-one-place"):
                fitted = to_places(mu + fitted, 1) - mu
            found.append(deviation - fitted)
            carried = pencil.keep(abs(found[-1]) if time == minus_lost_at else found[-1])
        return found

    errors = residuals()
    if pencil.slips("residual-minus-lost"):
        errors = residuals(pick_index(pencil, errors[:-1], lambda error: error < 0))
    error = pencil.write(f"error_{len(errors)}", errors[-1])

    shock = theta * error
    if pencil.slips("theta-sign-convention"):
        shock = -shock
    if pencil.slips("first-forecast-ar-only"):
        shock = 0.0
    first = pencil.write("first", mu + phi * deviations[-1] + shock)

    ahead = phi * (first - mu)
    if pencil.slips("residual-reused"):
        ahead += theta * error
    pencil.write("second", ahead if pencil.slips("mean-not-added-back") else mu + ahead)


@student(
    "durbin-watson",
    method={
        "first-residual-as-change": "Starts the numerator from a residual of zero at time 0, so "
        "that the first residual's square is an extra term.",
        "denominator-from-second": "Starts the denominator at the second residual, like the "
        "numerator, leaving out the first square.",
        "large-d-rejects": "Reads the bounds the wrong way round, rejecting above the upper bound "
        "and not rejecting below the lower.",
    },
    hand={
        "sign-missed-in-difference": "At one change of sign, subtracts the sizes of the two "
        "residuals instead of adding them.",
        "difference-skipped": "Leaves one squared difference out of the numerator.",
        "small-square-decimal": "In the denominator, squares one residual of size 0.3 or less ten "
        "times too large (0.3 squared as 0.9).",
    },
    rounding={
        "squares-one-place": "Rounds each squared difference in the numerator to one decimal "
        "before adding.",
    },
)
def durbin_watson(given, pencil):
    residuals = numbers(given["residuals"])
    lower, upper = read(given, "lower", "upper")
    pairs = list(pairwise(residuals))
    if pencil.slips("first-residual-as-change"):
        need(residuals[0])
        pairs.insert(0, (0.0, residuals[0]))
    if pencil.slips("sign-missed-in-difference"):
        pairs = with_one_changed(
            pencil, pairs, lambda pair: tuple(map(abs, pair)), lambda pair: pair[0] * pair[1] < 0
        )
    terms = [(later - earlier) ** 2 for earlier, later in pairs]
    if pencil.slips("difference-skipped"):
        terms = without_one(pencil, terms)
    if pencil.slips("squares-one-place"):
        terms = [to_places(term, 1) for term in terms]
    changes = pencil.write("changes", sum(terms))

    squares = [residual**2 for residual in residuals]
    if pencil.slips("denominator-from-second"):
        need(squares[0])
        squares = squares[1:]
    if pencil.slips("small-square-decimal"):
        squares = with_one_changed(pencil, squares, lambda s: 10 * s, lambda s: 0 < s < 0.1)
    d = pencil.write("d", changes / pencil.keep(sum(squares)))

    below, above = REJECT, DO_NOT_REJECT
    if pencil.slips("large-d-rejects"):
        need(not lower <= d <= upper)
        below, above = above, below
    pencil.write("verdict", below if d < lower else above if d > upper else INCONCLUSIVE)


@student(
    "ljung-box",
    method={
        "box-pierce": "Works out the Box-Pierce statistic, n times the sum of the squared "
        "autocorrelations.",
        "df-not-reduced": "Takes the degrees of freedom as the number of lags, with nothing off "
        "for the autoregressive coefficients.",
        "two-sided-column": "Treats the test as two-sided and takes the critical value from the "
        "0.025 column.",
    },
    hand={
        "negative-square": "Keys one negative autocorrelation without brackets, so that its square "
        "is subtracted.",
        "leading-zero-lost": "Copies one autocorrelation of size below 0.1 without the zero after "
        "the point (0.08 as 0.8).",
        "neighbouring-row": "Works out the right degrees of freedom but reads the 0.05 column one "
        "row too high or too low.",
    },
    rounding={
        "terms-four-places": "Rounds each r^2/(n - k) to four decimals before adding and "
        "multiplying by n(n + 2).",
    },
)
def ljung_box(given, pencil):
    n, order = read(given, "n", "ar_order")
    correlations = numbers(given["correlations"])
    if pencil.slips("leading-zero-lost"):
        correlations = with_one_changed(
            pencil, correlations, lambda r: 10 * r, lambda r: 0 < abs(r) < 0.1
        )
    squares = [r**2 for r in correlations]
    if pencil.slips("negative-square"):
        squares[pick_index(pencil, correlations, lambda r: r < 0)] *= -1
    terms = [square / (n - lag) for lag, square in enumerate(squares, 1)]
    if pencil.slips("terms-four-places"):
        terms = [to_places(term, 4) for term in terms]
    q = n * (n + 2) * sum(map(pencil.keep, terms))
    q = pencil.write("q", n * sum(squares) if pencil.slips("box-pierce") else q)

    df = len(correlations) - (0 if pencil.slips("df-not-reduced") else int(order))
    if pencil.slips("neighbouring-row"):
        df = pick(pencil, (row for row in (df - 1, df + 1) if row in CHI_SQUARE_5))
    column = CHI_SQUARE_2_5 if pencil.slips("two-sided-column") else CHI_SQUARE_5
    need(df in column)
    critical = pencil.write("critical", column[df])
    pencil.write("reject", verdict(q, critical))


@student(
    "yule-walker",
    method={
        "phi-one-is-r-one": "Takes phi1 to be r1, as in an AR(1) model.",
        "lags-crossed": "Works out the lag-3 autocorrelation as phi1 r1 + phi2 r2 instead of "
        "phi1 r2 + phi2 r1.",
        "noise-from-squared-phis": "Takes the noise variance as the variance times "
        "(1 - phi1^2 - phi2^2), by analogy with AR(1), and only where that is positive.",
    },
    hand={
        "square-missed-below": "Misses the square in the denominator of phi2, dividing by 1 - r1.",
        "minus-lost-in-noise": "Drops the minus sign of a negative coefficient when keying "
        "1 - phi1 r1 - phi2 r2 for the noise variance.",
        "r-two-miskeyed": "Keys the last digit of r2 one too high or too low in phi2 only.",
    },
    rounding={
        "square-two-places": "Rounds r1 squared to two decimals in working out phi2.",
    },
)
def yule_walker(given, pencil):
    r1, r2, variance = read(given, "r1", "r2", "variance")
    square = to_places(r1**2, 2) if pencil.slips("square-two-places") else pencil.keep(r1**2)
    keyed_r2 = miskeyed(pencil, r2) if pencil.slips("r-two-miskeyed") else r2
    below = 1 - (r1 if pencil.slips("square-missed-below") else square)
    phi2 = pencil.write("second", (keyed_r2 - square) / below)

    phi1 = pencil.write("first", r1 if pencil.slips("phi-one-is-r-one") else r1 * (1 - phi2))

    recent, older = (r1, r2) if pencil.slips("lags-crossed") else (r2, r1)
    pencil.write("rho", pencil.keep(phi1 * recent) + pencil.keep(phi2 * older))

    if pencil.slips("minus-lost-in-noise"):
        phi1, phi2 = with_minus_lost(pencil, [phi1, phi2])
    unexplained = 1 - phi1 * r1 - phi2 * r2
    if pencil.slips("noise-from-squared-phis"):
        unexplained = 1 - phi1**2 - phi2**2
        need(unexplained > 0)
    pencil.write("noise", variance * pencil.keep(unexplained))
