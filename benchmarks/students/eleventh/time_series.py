"""Forecasts, autocorrelations and tests on residuals."""

from itertools import pairwise

from students.eleventh.habits import (
    CHI_SQUARE_5_PERCENT,
    change_one,
    coarsened,
    decision,
    drop_one,
    last_digit_misread,
    lose_one_minus,
    off_by,
    pick,
    read,
    require,
)
from students.pencil import student, to_places

CHI_SQUARE_2_5_PERCENT = {1: 5.024, 2: 7.378, 3: 9.348, 4: 11.143, 5: 12.833, 6: 14.449}


@student(
    "arma-forecast",
    method={
        "residual-without-ma-term": "Takes the last residual as (y_t - mu) - phi(y_{t-1} - mu), "
        "with no theta term, though the first forecast does use theta.",
        "ma-term-added-in-residuals": "Adds theta times the previous residual at every step of "
        "the residual recursion instead of subtracting it; the forecast formulas are right.",
        "shock-kept-at-second-step": "Adds theta times the last residual to the two-step forecast "
        "as well as to the one-step forecast.",
    },
    hand={
        "deviation-loses-minus": "Writes one negative deviation y_t - mu, not the last, as "
        "positive and runs the recursion with it.",
        "deviation-out-by-one": "Gets one deviation y_t - mu too high or too low by 1 in the "
        "subtraction, and uses that deviation throughout.",
        "previous-residual-picked-up": "In the one-step forecast, copies the last residual but "
        "one from the working in place of the last.",
    },
    rounding={
        "residuals-to-one-decimal": "Rounds every residual before the last to one decimal as the "
        "recursion goes.",
    },
)
def arma_forecast(given, pencil):
    mu, phi, theta, values = read(given, "mu", "phi", "theta", "values")
    deviations = [value - mu for value in values]
    if pencil.slips("deviation-loses-minus"):
        deviations[:-1] = lose_one_minus(pencil, deviations[:-1])
    if pencil.slips("deviation-out-by-one"):
        deviations = change_one(pencil, deviations, lambda value: off_by(pencil, value, 1))
    carried = theta
    if pencil.slips("residual-without-ma-term"):
        carried = 0
    if pencil.slips("ma-term-added-in-residuals"):
        carried = -theta
    residuals = [0.0]
    for before, now in pairwise([0.0, *deviations]):
        previous = residuals[-1]
        if pencil.slips("residuals-to-one-decimal"):
            previous = to_places(previous, 1)
        residuals.append(now - phi * before - carried * pencil.keep(previous))
    shock = pencil.write(f"error_{len(values)}", residuals[-1])

    if pencil.slips("previous-residual-picked-up"):
        shock = pencil.keep(residuals[-2])
    first = pencil.write("first", mu + phi * deviations[-1] + theta * shock)

    second = mu + phi * (first - mu)
    if pencil.slips("shock-kept-at-second-step"):
        second += theta * shock
    pencil.write("second", second)


@student(
    "durbin-watson",
    method={
        "first-residual-as-a-change": "Starts the differences from a residual of 0 at time 0, so "
        "the numerator also holds the square of the first residual.",
        "denominator-from-second-residual": "Sums the squared residuals of the denominator from "
        "time 2, as in the numerator, leaving out the first.",
        "large-d-rejects": "Reads the bounds the wrong way round: rejects when d is above d_U and "
        "does not reject when it is below d_L.",
    },
    hand={
        "sign-lost-in-a-difference": "At one pair of neighbouring residuals of opposite sign, "
        "subtracts their sizes instead of adding them.",
        "one-difference-skipped": "Leaves one squared difference out of the numerator.",
        "one-residual-not-squared": "Enters one residual in the denominator by its size, without "
        "squaring it.",
    },
    rounding={
        "squares-to-one-decimal": "Rounds each squared difference to one decimal before adding "
        "up the numerator.",
    },
)
def durbin_watson(given, pencil):
    residuals, lower, upper = read(given, "residuals", "lower", "upper")
    pairs = list(pairwise(residuals))
    changes = [(now - before) ** 2 for before, now in pairs]
    if pencil.slips("first-residual-as-a-change"):
        require(residuals[0])
        changes.append(residuals[0] ** 2)
    if pencil.slips("sign-lost-in-a-difference"):
        i = pick(pencil, pairs, lambda pair: pair[0] * pair[1] < 0)
        changes[i] = sum(pairs[i]) ** 2
    if pencil.slips("one-difference-skipped"):
        changes = drop_one(pencil, changes)
    if pencil.slips("squares-to-one-decimal"):
        changes = [to_places(change, 1) for change in changes]
    numerator = pencil.write("changes", sum(changes))

    squares = [residual**2 for residual in residuals]
    if pencil.slips("denominator-from-second-residual"):
        require(squares[0])
        squares = squares[1:]
    if pencil.slips("one-residual-not-squared"):
        squares = change_one(pencil, squares, lambda v: v**0.5, lambda v: v not in (0, 1))
    d = pencil.write("d", numerator / pencil.keep(sum(squares)))

    verdict = 0 if d < lower else 2 if d > upper else 1
    if pencil.slips("large-d-rejects"):
        require(verdict != 1)
        verdict = 2 - verdict
    pencil.write("verdict", verdict)


@student(
    "ljung-box",
    method={
        "box-pierce": "Calculates n times the sum of squared autocorrelations, the Box-Pierce "
        "statistic, instead of the Ljung-Box.",
        "same-divisor-at-every-lag": "Divides every squared autocorrelation by n - m, with m the "
        "number of lags, instead of by n - k at lag k.",
        "no-degrees-lost": "Takes the number of lags as the degrees of freedom, losing none for "
        "the autoregressive coefficients.",
    },
    hand={
        "negative-square": "Keys one negative autocorrelation without brackets, so that its "
        "square is subtracted from the sum.",
        "square-ten-times-too-big": "Misplaces the decimal point in the square of one "
        "autocorrelation smaller than 0.1 in size, making that square ten times too big.",
        "neighbouring-column": "Reads the critical value from the right row but the 0.025 column.",
    },
    rounding={
        "terms-to-four-decimals": "Rounds each term r_k^2/(n - k) to four decimals before adding "
        "them and multiplying by n(n + 2).",
    },
)
def ljung_box(given, pencil):
    n, correlations, order = read(given, "n", "correlations", "ar_order")
    lags = len(correlations)
    squares = [r**2 for r in correlations]
    if pencil.slips("negative-square"):
        squares[pick(pencil, correlations, lambda r: r < 0)] *= -1
        require(sum(squares) > 0)
    if pencil.slips("square-ten-times-too-big"):
        squares[pick(pencil, correlations, lambda r: 0 < abs(r) < 0.1)] *= 10
    if pencil.slips("box-pierce"):
        q = n * sum(squares)
    elif pencil.slips("same-divisor-at-every-lag"):
        q = n * (n + 2) * sum(squares) / (n - lags)
    else:
        terms = [square / (n - lag) for lag, square in enumerate(squares, 1)]
        if pencil.slips("terms-to-four-decimals"):
            terms = [to_places(term, 4) for term in terms]
        q = n * (n + 2) * sum(map(pencil.keep, terms))
    q = pencil.write("q", q)

    degrees = lags if pencil.slips("no-degrees-lost") else lags - int(order)
    column = CHI_SQUARE_2_5_PERCENT if pencil.slips("neighbouring-column") else CHI_SQUARE_5_PERCENT
    require(degrees in column)
    critical = pencil.write("critical", column[degrees])
    pencil.write("reject", decision(q, critical))


@student(
    "yule-walker",
    method={
        "first-coefficient-is-r1": "Takes phi_1 to be r_1, as in an AR(1) model.",
        "lags-crossed-in-recursion": "Calculates the lag 3 autocorrelation as phi_1 r_1 + "
        "phi_2 r_2 instead of phi_1 r_2 + phi_2 r_1.",
        "noise-from-squared-coefficients": "Calculates the error variance as the series variance "
        "times 1 - phi_1^2 - phi_2^2.",
    },
    hand={
        "square-missed-in-denominator": "Keys 1 - r_1 for 1 - r_1^2 in the denominator of phi_2.",
        "sign-flipped-in-noise": "In the error variance only, gets the sign of the phi_2 term "
        "wrong, keying 1 - phi_1 r_1 + phi_2 r_2.",
        "r2-last-digit-misread": "Misreads the last digit of r_2 as a similar-looking digit and "
        "uses that r_2 throughout.",
    },
    rounding={
        "r1-squared-to-two-decimals": "Rounds r_1^2 to two decimals in both the numerator and the "
        "denominator of phi_2.",
    },
)
def yule_walker(given, pencil):
    r1, r2, variance = read(given, "r1", "r2", "variance")
    if pencil.slips("r2-last-digit-misread"):
        r2 = last_digit_misread(r2)
    square = coarsened(r1**2, 2) if pencil.slips("r1-squared-to-two-decimals") else r1**2
    denominator = 1 - (r1 if pencil.slips("square-missed-in-denominator") else square)
    phi2 = pencil.write("second", (r2 - square) / denominator)

    phi1 = pencil.write("first", r1 if pencil.slips("first-coefficient-is-r1") else r1 * (1 - phi2))

    if pencil.slips("lags-crossed-in-recursion"):
        pencil.write("rho", phi1 * r1 + phi2 * r2)
    else:
        pencil.write("rho", phi1 * r2 + phi2 * r1)

    if pencil.slips("sign-flipped-in-noise"):
        phi2 = -phi2
    if pencil.slips("noise-from-squared-coefficients"):
        unexplained = 1 - phi1**2 - phi2**2
    else:
        unexplained = 1 - phi1 * r1 - phi2 * r2
    # A negative variance would send the student back.
    require(unexplained > 0)
    pencil.write("noise", variance * pencil.keep(unexplained))
