"""A trend forecast from double exponential smoothing."""

from srmdrill.engine import (
    Ask,
    Dice,
    Givens,
    Mistake,
    Number,
    ProblemType,
    Work,
    ask,
    exact,
    require,
    rounded,
)
from srmdrill.problems.shared.room import differing
from srmdrill.problems.shared.series import (
    TREND_OMITTED,
    TREND_ONCE,
    WEIGHTS_SWAPPED,
    projected,
    require_horizon,
    smoothed,
)
from srmdrill.problems.shared.twice_smoothed import (
    CHANGE_AS_TREND,
    GAP_AS_TREND,
    GAP_MULTIPLES,
    LEVEL_MISTAKES,
    SMOOTHED_AS_LEVEL,
    current_level,
)

RAW_SMOOTHED_AGAIN = Mistake(
    "raw-series-smoothed-again",
    "feeds the observation into the second smoothing",
    r"The second smoothing is applied to the smoothed series: its new input is $\hat s^{(1)}_t$, "
    "not $y_t$.",
)
PERIOD_SKIPPED = Mistake(
    "smoothing-period-skipped",
    "skips a period in the second smoothing",
    "The doubly smoothed value given is two periods old. Bring it up to time $T - 1$ first.",
)
RATIO_INVERTED = Mistake(
    "smoothing-ratio-inverted",
    "inverts the ratio in the trend",
    "A smoothed series lags $w/(1 - w)$ periods behind a trend, so the trend is the gap between "
    "the two series times $(1 - w)/w$.",
)
OLD_SINGLE_FED = Mistake(
    "old-smoothed-value-fed",
    "feeds the previous smoothed value into the second smoothing",
    r"Update the first smoothing, then use its new value, $\hat s^{(1)}_T$, as the input to the "
    "second.",
)
OLD_SINGLE_KEPT = Mistake(
    "second-smoothing-from-first",
    "takes the old value of the second smoothing from the first",
    r"The second smoothing carries its own history, so the weight $w$ goes on $\hat "
    "s^{(2)}_{T-1}$.",
)
TREND_NOT_DIVIDED = Mistake(
    "smoothing-trend-not-divided",
    "multiplies the gap by 1 - w alone",
    "The trend is the gap between the two smoothed values times $(1 - w)/w$.",
)
OLD_GAP = Mistake(
    "trend-from-old-gap",
    "estimates the trend from the smoothed values before the update",
    "The trend at time $T$ uses both smoothed values at time $T$, which take in the newest "
    "observation.",
)


class Given(Givens, frozen=True):
    # The weight on the previous smoothed value, and the observation at time T.
    w: Number
    last: Number
    # The smoothed value at time T - 1, and the doubly smoothed one at time T - behind.
    single: Number
    double: Number
    steps: int = 1
    behind: int = 1

    def check(self) -> None:
        require(0 < self.w < 1, "w must lie between 0 and 1.")
        require(self.behind in (1, 2), "behind must be 1 or 2.")
        require_horizon(self.steps)


def draw(dice: Dice) -> Given:
    w = exact(dice.choice(("0.4", "0.6", "0.7", "0.75", "0.8")))
    single, trend = dice.decimal(70, 160, 0), dice.decimal(2, 5, 1) * dice.choice((1, 1, -1))
    lag, behind = trend * w / (1 - w), dice.choice((1, 1, 2))
    last = rounded(single + lag + trend, 0) + dice.whole(-2, 2)
    double = rounded(single - lag - (behind - 1) * trend, 0)
    return Given(w, last, single, double, dice.whole(2, 5, name="steps"), behind)


def solve(g: Given, work: Work) -> None:
    double = g.double
    if g.behind == 2 and not work.made(PERIOD_SKIPPED):
        double = work.step("previous_double", smoothed(g.single, double, g.w, work))
    single = work.step("single", smoothed(g.last, g.single, g.w, work))
    fed = (
        g.last
        if work.made(RAW_SMOOTHED_AGAIN)
        else g.single
        if work.made(OLD_SINGLE_FED)
        else single
    )
    old_double = g.single if work.made(OLD_SINGLE_KEPT) else double
    double = work.step("double", smoothed(fed, old_double, g.w, work))

    # A student who swaps the weights swaps them in this ratio too.
    inverted = 2 * g.w != 1 and work.made(RATIO_INVERTED) != work.made(WEIGHTS_SWAPPED)
    factor = g.w / (1 - g.w) if inverted else (1 - g.w) / g.w
    trend = work.step(
        "trend",
        factor * (single - double),
        {
            GAP_AS_TREND: (lambda: single - double) if 2 * g.w != 1 else None,
            TREND_NOT_DIVIDED: lambda: (1 - g.w) * (single - double),
            **differing(
                factor * (single - double),
                {OLD_GAP: factor * (g.single - old_double), CHANGE_AS_TREND: single - g.single},
            ),
        },
    )
    level = current_level(single, double, work)
    work.step("forecast", projected(level, trend, g.steps, work))


def parts(g: Given) -> list[Ask]:
    return [
        ask.number("single", r"Calculate $\hat s^{(1)}_T$.", alone=False),
        ask.number("double", r"Calculate $\hat s^{(2)}_T$."),
        ask.number("trend", "Estimate the trend per period at time $T$."),
        ask.number("forecast", f"Calculate the forecast of $y_{{T+{g.steps}}}$."),
    ]


TYPE = ProblemType(
    title="Double exponential smoothing",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        WEIGHTS_SWAPPED,
        PERIOD_SKIPPED,
        RATIO_INVERTED,
        SMOOTHED_AS_LEVEL,
        RAW_SMOOTHED_AGAIN,
        TREND_ONCE,
        TREND_OMITTED,
        GAP_AS_TREND,
        OLD_SINGLE_FED,
        *LEVEL_MISTAKES,
        OLD_SINGLE_KEPT,
        TREND_NOT_DIVIDED,
        OLD_GAP,
        CHANGE_AS_TREND,
    ),
    alike=[(OLD_GAP, CHANGE_AS_TREND), GAP_MULTIPLES],
)
