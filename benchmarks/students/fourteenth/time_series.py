"""Students of time series and survival."""

from math import prod, sqrt

from students.pencil import student, to_places

from .habits import misread, need, off_by, one_changed, one_dropped, one_minus_lost, pick, read


@student(
    "lagged-multipliers",
    method={
        "rise-treated-as-pulse": (
            "Lets the rise last for quarter 0 only, so drops the x_t term in quarter 1 and again "
            "both x terms in quarter 2; the long run is right."
        ),
        "long-run-omits-lag": (
            "Computes the long-run effect from the coefficient of x_t alone, leaving out that of "
            "x_(t-1)."
        ),
        "rise-not-applied": (
            "Gives the multipliers for a rise of one unit, failing afresh in each part to "
            "multiply by the size of the rise."
        ),
    },
    hand={
        "coefficient-transposed": (
            "Copies the coefficient of x_t with two neighbouring digits swapped at the start, and "
            "uses that copy in every part."
        ),
        "previous-effect-misread": (
            "Reads a digit of the quarter 1 answer, not its first, as a similar-looking digit "
            "when carrying it into quarter 2."
        ),
        "complement-misborrowed": (
            "Forgets the borrow in 1 minus the coefficient of y_(t-1), getting 0.1 too much in "
            "the long-run denominator."
        ),
    },
    rounding={
        "multiplier-to-one-place": (
            "Rounds the long-run multiplier per unit to one decimal before multiplying by the rise."
        ),
    },
)
def lagged_multipliers(given, pencil):
    persistence, now, lagged, rise = read(given, "persistence", "now", "lagged", "rise")

    def size():
        return 1 if pencil.slips("rise-not-applied") else rise

    if pencil.slips("coefficient-transposed"):
        now = pencil.transposed(now)
    step = size()
    impact = pencil.keep(now * step)
    push = lagged if pencil.slips("rise-treated-as-pulse") else now + lagged
    effect = pencil.write("next", persistence * impact + pencil.keep(push * step))

    if pencil.slips("previous-effect-misread"):
        effect = misread(pencil, to_places(effect, 2))
    push = 0 if pencil.slips("rise-treated-as-pulse") else now + lagged
    pencil.write("later", persistence * effect + pencil.keep(push * size()))

    complement = 1 - persistence
    if pencil.slips("complement-misborrowed"):
        need(to_places(persistence, 1) != persistence)
        complement += 0.1
    multiplier = (now if pencil.slips("long-run-omits-lag") else now + lagged) / complement
    if pencil.slips("multiplier-to-one-place"):
        multiplier = to_places(multiplier, 1)
    pencil.write("long_run", pencil.keep(multiplier) * size())


@student(
    "ma2-moments",
    method={
        "sd-as-variance": (
            "Takes the noise standard deviation as the noise variance from the start; it cancels "
            "in the autocorrelations."
        ),
        "cross-term-omitted": "Leaves theta1 x theta2 out of the lag 1 autocovariance.",
        "textbook-signs": (
            "Uses the formulas for a model written with minus signs, so has -theta1 + theta1 "
            "theta2 at lag 1 and again -theta2 at lag 2."
        ),
    },
    hand={
        "negative-squared-unbracketed": (
            "Keys the square of one negative coefficient without brackets, so subtracts it in 1 + "
            "theta1^2 + theta2^2, and uses that sum in every part."
        ),
        "minus-lost": (
            "Drops the minus sign from one negative term of theta1 + theta1 theta2 at lag 1."
        ),
        "coefficient-transposed": (
            "Copies theta1 with its two digits swapped at the start, and uses that copy in every "
            "part."
        ),
    },
    rounding={
        "squares-to-two-places": (
            "Rounds each squared coefficient to two decimals in 1 + theta1^2 + theta2^2, and uses "
            "that sum in every part."
        ),
    },
)
def ma2_moments(given, pencil):
    first, second, sd = read(given, "first", "second", "sd")
    if pencil.slips("coefficient-transposed"):
        need(to_places(first, 1) != first)
        first = pencil.transposed(first)
    squares = [first**2, second**2]
    if pencil.slips("negative-squared-unbracketed"):
        squares[pick(pencil, (i for i, theta in enumerate((first, second)) if theta < 0))] *= -1
    if pencil.slips("squares-to-two-places"):
        squares = [to_places(square, 2) for square in squares]
    total = pencil.keep(1 + sum(squares))
    pencil.write("variance", total * (sd if pencil.slips("sd-as-variance") else sd**2))

    terms = [first, first * second]
    if pencil.slips("cross-term-omitted"):
        terms[1] = 0
    if pencil.slips("textbook-signs"):
        terms[0] = -first
    if pencil.slips("minus-lost"):
        terms = one_minus_lost(pencil, terms)
    pencil.write("lag_one", pencil.keep(sum(terms)) / total)
    pencil.write("lag_two", (-second if pencil.slips("textbook-signs") else second) / total)


@student(
    "product-limit",
    method={
        "censored-removed-first": (
            "Removes each anniversary's censored policies from the number at risk before its "
            "lapses, and uses those risk sets in both parts."
        ),
        "censored-never-removed": (
            "Reduces the number at risk by the lapses only, and uses those risk sets in both parts."
        ),
        "greenwood-omits-survival": (
            "Gives the square root of the Greenwood sum as the standard error, without "
            "multiplying by the survival estimate."
        ),
    },
    hand={
        "risk-set-off-by-one": (
            "Gets one subtraction for the next number at risk wrong by one, which carries into "
            "the later risk sets and both parts."
        ),
        "greenwood-term-left-out": (
            "Leaves one anniversary's term out when adding up the Greenwood sum."
        ),
        "greenwood-zero-lost": (
            "Copies one term of the Greenwood sum with a leading zero missing, so ten times too "
            "large."
        ),
    },
    rounding={
        "factors-to-two-places": (
            "Rounds each anniversary's survival factor to two decimals before multiplying them."
        ),
    },
)
def product_limit(given, pencil):
    remaining, lapses, censored = read(given, "start", "lapses", "censored")
    miscounted = (
        pick(pencil, range(1, len(lapses))) if pencil.slips("risk-set-off-by-one") else None
    )
    rows = []
    for i, (lapsed, left) in enumerate(zip(lapses, censored, strict=True)):
        if i == miscounted:
            remaining = off_by(pencil, remaining, 1)
        rows.append(
            (remaining - left if pencil.slips("censored-removed-first") else remaining, lapsed)
        )
        remaining -= lapsed if pencil.slips("censored-never-removed") else lapsed + left
    factors = [1 - lapsed / at_risk for at_risk, lapsed in rows]
    if pencil.slips("factors-to-two-places"):
        factors = [to_places(factor, 2) for factor in factors]
    survival = pencil.write("survival", prod(map(pencil.keep, factors)))

    terms = [pencil.keep(lapsed / (at_risk * (at_risk - lapsed))) for at_risk, lapsed in rows]
    if pencil.slips("greenwood-term-left-out"):
        terms = one_dropped(pencil, terms)
    if pencil.slips("greenwood-zero-lost"):
        terms = one_changed(pencil, terms, lambda term: 10 * term)
    scale = 1 if pencil.slips("greenwood-omits-survival") else survival
    pencil.write("se", scale * sqrt(pencil.keep(sum(terms))))
