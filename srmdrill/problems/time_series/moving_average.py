"""Moving averages, smoothed twice to estimate a trend."""

from srmdrill.engine import (
    Ask,
    Dice,
    Givens,
    Mistake,
    Number,
    ProblemType,
    Work,
    ask,
    mean,
    require,
    total,
)
from srmdrill.problems.shared.averages import SUM_FOR_MEAN
from srmdrill.problems.shared.mistakes import FACTOR_2_LOST
from srmdrill.problems.shared.series import (
    TIME_AS_HORIZON,
    TREND_OMITTED,
    TREND_ONCE,
    draw_walk,
    projected,
    require_horizon,
    require_series,
)
from srmdrill.problems.shared.twice_smoothed import (
    CHANGE_AS_TREND,
    GAP_AS_TREND,
    GAP_MULTIPLES,
    LEVEL_MISTAKES,
    SMOOTHED_AS_LEVEL,
    current_level,
)

CENTRED_WINDOW = Mistake(
    "centred-window",
    "centres the moving average",
    "A moving average for forecasting ends at time $t$, since later values are not yet known.",
)
WINDOW_ENDS_EARLY = Mistake(
    "window-ends-early",
    "ends the moving average one period early",
    "The moving average at time $t$ includes $y_t$ itself.",
)
DIVIDED_BY_LENGTH = Mistake(
    "trend-over-window",
    "divides the trend by the length of the window",
    "An average of $k$ values lags $(k - 1)/2$ periods behind a trend, so the divisor is $k - 1$.",
)
WINDOW_STARTS_AT_T = Mistake(
    "window-runs-forward",
    "starts the moving average at its own time and runs forward",
    "The moving average at time $t$ takes $y_t$ and the values before it.",
)
RUNNING_MEAN = Mistake(
    "running-mean",
    "averages all the values so far",
    "A moving average of length $k$ keeps only the latest $k$ values, and drops the older ones.",
)
SMOOTHED_ONCE = Mistake(
    "smoothed-only-once",
    "averages the observations again instead of their moving averages",
    r"The second smoothing averages the latest $k$ values of $\hat s^{(1)}$, not of $y$.",
)
ALL_AVERAGES = Mistake(
    "all-moving-averages-averaged",
    "averages every moving average in the second smoothing",
    "The second smoothing has the same length as the first, so it takes only the latest $k$ "
    "averages.",
)
FACTOR_INVERTED = Mistake(
    "window-factor-inverted",
    "multiplies the gap by (k - 1)/2 instead of dividing",
    "The second average is $(k - 1)/2$ periods behind the first, so the trend is the gap times "
    "$2/(k - 1)$.",
)


class Given(Givens, frozen=True):
    y: tuple[Number, ...]
    window: int
    steps: int = 1

    @property
    def first(self) -> int:
        """The time of the earliest moving average that the second smoothing needs."""
        return len(self.y) - int(self.window) + 1

    def check(self) -> None:
        require(2 <= self.window <= 12, "window must be from 2 to 12.")
        require_series(self.y, 2 * self.window - 1)
        require_horizon(self.steps)


def draw(dice: Dice) -> Given:
    window = dice.choice((3, 3, 4, 5))
    # Every change goes one way, so the trend is never small enough for rounding to swamp it.
    y = draw_walk(dice, 2 * window, dice.choice((-4, -4, 4, 5, 6)), 3)
    dice.require(min(y) > 40)
    return Given(y, window, dice.whole(2, 5, name="steps"))


def _average(g: Given, t: int, work: Work) -> Number:
    k, end = int(g.window), t
    if k % 2 and work.made(CENTRED_WINDOW):
        end = t + k // 2
    elif g.first > k and work.made(WINDOW_ENDS_EARLY):
        end = t - 1
    elif work.made(WINDOW_STARTS_AT_T):
        end = t + k - 1
    require(end <= len(g.y), "The window runs off the end of the series.")
    window = g.y[end - k : end]
    return work.step(
        f"average_{t}",
        mean(window),
        {
            RUNNING_MEAN: (lambda: mean(g.y[:t])) if t > k else None,
            SUM_FOR_MEAN: lambda: total(window),
        },
    )


def solve(g: Given, work: Work) -> None:
    k, n = int(g.window), len(g.y)
    averages = [_average(g, t, work) for t in range(g.first, n + 1)]
    single, earlier = averages[-1], [g.y[t - k : t] for t in range(k, g.first)]
    double = work.step(
        "double",
        mean(averages),
        {
            SMOOTHED_ONCE: single,
            ALL_AVERAGES: (lambda: mean([*map(mean, earlier), *averages])) if earlier else None,
        },
    )
    gap, change = single - double, single - averages[-2]
    trend = work.step(
        "trend",
        2 * gap / (k - 1),
        {
            DIVIDED_BY_LENGTH: lambda: 2 * gap / k,
            FACTOR_2_LOST: lambda: gap / (k - 1),
            # With three values the factor is 1.
            GAP_AS_TREND: gap if k > 3 else None,
            FACTOR_INVERTED: (lambda: gap * (k - 1) / 2) if k > 3 else None,
            CHANGE_AS_TREND: change if change * (k - 1) != 2 * gap else None,
        },
    )
    level = current_level(single, double, work)
    ahead = n + g.steps if work.made(TIME_AS_HORIZON) else g.steps
    work.step("forecast", projected(level, trend, ahead, work))


def parts(g: Given) -> list[Ask]:
    end = len(g.y)
    return [
        ask.number(f"average_{g.first}", rf"Calculate $\hat s^{{(1)}}_{{{g.first}}}$."),
        ask.number("double", rf"Calculate $\hat s^{{(2)}}_{{{end}}}$."),
        ask.number("trend", f"Estimate the trend per period at time {end}."),
        ask.number("forecast", f"Calculate the forecast of $y_{{{end + g.steps}}}$."),
    ]


TYPE = ProblemType(
    title="Double moving average and trend",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        WINDOW_ENDS_EARLY,
        CENTRED_WINDOW,
        DIVIDED_BY_LENGTH,
        FACTOR_2_LOST,
        TREND_ONCE,
        TREND_OMITTED,
        GAP_AS_TREND,
        SMOOTHED_AS_LEVEL,
        TIME_AS_HORIZON,
        FACTOR_INVERTED,
        SMOOTHED_ONCE,
        WINDOW_STARTS_AT_T,
        RUNNING_MEAN,
        ALL_AVERAGES,
        CHANGE_AS_TREND,
        *LEVEL_MISTAKES,
        SUM_FOR_MEAN,
    ),
    alike=[GAP_MULTIPLES],
)
