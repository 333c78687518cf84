"""Students of processes that unfold in time."""

from math import prod, sqrt

from students.fifteenth.habits import misread, off_by, pick, read, transpose_one
from students.pencil import NoRoomError, student, to_places


@student(
    "lagged-multipliers",
    method={
        "rise-lasts-one-quarter": (
            "Treats the rise as lasting only quarter 0 when working quarters 1 and 2, so that "
            "quarter 1 lacks the current-wage term and quarter 2 is only the persistence times "
            "quarter 1; the long run is correct."
        ),
        "feedback-ignored-at-first": (
            "Leaves the persistence times the quarter 0 effect out of quarter 1, then carries on "
            "the recursion correctly."
        ),
        "long-run-without-lag": (
            "Leaves the lagged wage coefficient out of the numerator of the long-run effect."
        ),
    },
    hand={
        "coefficient-transposed": (
            "Copies one of the two wage coefficients with two neighbouring digits swapped, and "
            "uses that copy throughout."
        ),
        "rise-left-off": "Forgets to multiply the long-run multiplier by the size of the rise.",
        "complement-off-by-a-tenth": (
            "Gets 1 minus the persistence too large by 0.1, missing the borrow, in the long-run "
            "effect."
        ),
    },
    rounding={
        "multipliers-one-place": (
            "Rounds each per-unit multiplier to one decimal before multiplying it by the rise, in "
            "all three parts, and goes on from the rounded multiplier of quarter 1."
        ),
    },
)
def lagged_multipliers(given, pencil):
    persistence, now, lagged, rise = read(given, "persistence", "now", "lagged", "rise")
    if pencil.slips("coefficient-transposed"):
        now, lagged = transpose_one(pencil, [now, lagged])

    def scaled(multiplier):
        if pencil.slips("multipliers-one-place"):
            return to_places(multiplier, 1) * rise
        return pencil.keep(multiplier) * rise

    carried = 0 if pencil.slips("feedback-ignored-at-first") else persistence * now
    direct = lagged if pencil.slips("rise-lasts-one-quarter") else now + lagged
    first = pencil.write("next", scaled(carried + direct))
    direct = 0 if pencil.slips("rise-lasts-one-quarter") else now + lagged
    pencil.write("later", scaled(persistence * first / rise + direct))
    total = now if pencil.slips("long-run-without-lag") else now + lagged
    complement = 1 - persistence
    if pencil.slips("complement-off-by-a-tenth"):
        if round(100 * persistence) % 10 == 0:
            raise NoRoomError
        complement += 0.1
    multiplier = total / complement
    pencil.write("long_run", multiplier if pencil.slips("rise-left-off") else scaled(multiplier))


@student(
    "ma2-moments",
    method={
        "cross-term-omitted": (
            "Takes the lag 1 autocovariance as theta1 times the noise variance, leaving out the "
            "theta1 theta2 term."
        ),
        "sd-as-variance": (
            "Uses the noise standard deviation unsquared in the variance; it cancels from the "
            "autocorrelations, which are right."
        ),
        "covariances-given": (
            "Gives the autocovariances at lags 1 and 2 without dividing by the variance."
        ),
    },
    hand={
        "negative-square": (
            "Keys one negative coefficient's square without brackets, so that it is subtracted in "
            "1 + theta1^2 + theta2^2, and uses that sum in all parts."
        ),
        "cross-term-sign": (
            "Gets the sign of the product theta1 theta2 wrong in the lag 1 autocorrelation."
        ),
        "coefficient-transposed": (
            "Copies one of the two coefficients with its digits swapped, and uses that copy "
            "throughout."
        ),
    },
    rounding={
        "squares-two-places": (
            "Rounds each squared coefficient to two decimals in 1 + theta1^2 + theta2^2, and uses "
            "that sum in all parts."
        ),
    },
)
def ma2_moments(given, pencil):
    first, second, sd = read(given, "first", "second", "sd")
    if pencil.slips("coefficient-transposed"):
        first, second = transpose_one(pencil, [first, second])
    squares = [pencil.keep(first**2), pencil.keep(second**2)]
    if pencil.slips("negative-square"):
        squares[pick(pencil, (i for i, theta in enumerate((first, second)) if theta < 0))] *= -1
    if pencil.slips("squares-two-places"):
        squares = [to_places(square, 2) for square in squares]
    total = pencil.keep(1 + sum(squares))
    noise = sd if pencil.slips("sd-as-variance") else pencil.keep(sd**2)
    pencil.write("variance", noise * total)

    def correlation(top):
        return top * noise if pencil.slips("covariances-given") else top / total

    cross = 0 if pencil.slips("cross-term-omitted") else pencil.keep(first * second)
    if pencil.slips("cross-term-sign"):
        cross = -cross
    pencil.write("lag_one", correlation(first + cross))
    pencil.write("lag_two", correlation(second))


@student(
    "product-limit",
    method={
        "censored-removed-early": (
            "Removes each anniversary's censored policies from the risk set before its lapses, and "
            "uses those risk sets in both parts."
        ),
        "censored-never-removed": (
            "Reduces the risk set by lapses only, and uses those risk sets in both parts."
        ),
        "survival-factor-omitted": (
            "Gives the square root of Greenwood's sum as the standard error, without multiplying "
            "by the survival estimate."
        ),
    },
    hand={
        "risk-set-off-by-one": (
            "Gets one risk set after the first wrong by 1 in the subtraction, which carries into "
            "the later risk sets and both parts."
        ),
        "root-forgotten": (
            "Forgets the final square root and gives Greenwood's variance as the standard error."
        ),
        "start-misread": (
            "Takes the units digit of the starting number of policies for a similar-looking digit, "
            "and uses that throughout."
        ),
    },
    rounding={
        "factors-two-places": (
            "Rounds each anniversary's survival factor to two decimals before multiplying them."
        ),
    },
)
def product_limit(given, pencil):
    left, lapses, censored = read(given, "start", "lapses", "censored")
    if pencil.slips("start-misread"):
        left += misread(pencil, left % 10) - left % 10
    miscounted = None
    if pencil.slips("risk-set-off-by-one"):
        miscounted = pick(pencil, range(1, len(lapses)))
    rows = []
    for index, (lapsed, lost) in enumerate(zip(lapses, censored, strict=True)):
        if index == miscounted:
            left = off_by(pencil, left, 1)
        rows.append((left - lost if pencil.slips("censored-removed-early") else left, lapsed))
        left -= lapsed if pencil.slips("censored-never-removed") else lapsed + lost
    factors = [1 - lapsed / at_risk for at_risk, lapsed in rows]
    if pencil.slips("factors-two-places"):
        factors = [to_places(factor, 2) for factor in factors]
    survival = pencil.write("survival", prod(map(pencil.keep, factors)))
    total = sum(pencil.keep(lapsed / (at_risk * (at_risk - lapsed))) for at_risk, lapsed in rows)
    variance = total if pencil.slips("survival-factor-omitted") else survival**2 * total
    pencil.write("se", variance if pencil.slips("root-forgotten") else sqrt(pencil.keep(variance)))
