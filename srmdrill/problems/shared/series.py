"""Time series: drawing one, its autocorrelations, and the mistakes of forecasting from it."""

from collections.abc import Sequence
from itertools import accumulate

from srmdrill.engine import Dice, Mistake, Number, Work, exact, mean, require, total

LONGEST_SERIES = 40
LONGEST_HORIZON = 100

ERROR_REVERSED = Mistake(
    "error-sign-reversed",
    "subtracts the actual value from the prediction",
    "An error or residual is the actual value minus the prediction, so it is positive when the "
    "prediction is too low.",
)
TREND_OMITTED = Mistake(
    "trend-omitted",
    "leaves the drift or trend out of the forecast",
    "The series is expected to go on moving, so the forecast adds the drift or trend for each "
    "period ahead.",
)
TREND_ONCE = Mistake(
    "trend-added-once",
    "adds the drift or trend for one period only",
    "The drift or trend is a change per period. A forecast $l$ periods ahead adds it $l$ times.",
)
WEIGHTS_SWAPPED = Mistake(
    "smoothing-weights-swapped",
    "swaps the two smoothing weights",
    "Here the stated weight $w$ goes on the old estimate and $1 - w$ on the new information. "
    "Much software names its parameter the other way round.",
)
WRONG_SEASON = Mistake(
    "wrong-season",
    "uses the effect of the wrong season",
    "Each period takes the effect of its own season, not that of the latest season already seen. "
    "Count forward to find which season it falls in.",
)
SEASON_OMITTED = Mistake(
    "season-omitted",
    "leaves the seasonal effect out of the forecast",
    "The trend gives only the general level. The forecast adds the effect of its season.",
)
TIME_AS_HORIZON = Mistake(
    "time-as-horizon",
    "puts the time of the forecast in place of the horizon",
    "The horizon counts only the periods after the last observation. For $y_{T+l}$ it is $l$, "
    "not $T + l$.",
)
SEASON_EARLY = Mistake(
    "season-one-early",
    "uses the effect of the season before the right one",
    "Count forward one season for each period, so that $T + 1$ falls in the season after that of "
    "time $T$.",
)
SEASON_LATE = Mistake(
    "season-one-late",
    "uses the effect of the season after the right one",
    "Count forward one season for each period, so that $T + 4$ falls in the same quarter as time "
    "$T$.",
)


def require_series(y: Sequence[Number], least: int, name: str = "y") -> None:
    require(
        least <= len(y) <= LONGEST_SERIES,
        f"{name} must have from {least} to {LONGEST_SERIES} values.",
    )


def require_horizon(steps: int) -> None:
    require(1 <= steps <= LONGEST_HORIZON, f"steps must be from 1 to {LONGEST_HORIZON}.")


def draw_walk(dice: Dice, length: int, drift: int, spread: int) -> tuple[Number, ...]:
    """Whole numbers whose changes lie within `spread` of the drift."""
    changes = [drift + dice.whole(-spread, spread) for _ in range(length - 1)]
    return tuple(map(exact, accumulate(changes, initial=dice.whole(65, 95))))


def draw_around_whole_mean(dice: Dice, length: int) -> tuple[Number, ...]:
    """A short autocorrelated series whose deviations from its mean are small whole numbers."""
    memory, values = dice.choice((0.9, 0.9, 0.5, -0.6)), [dice.whole(-6, 6)]
    while len(values) < length:
        values.append(round(memory * values[-1]) + dice.whole(-4, 4))
    values[-1] -= (sum(values) + length // 2) % length - length // 2
    dice.require(len(set(values)) > 2)
    level = dice.whole(25, 80)
    return tuple(exact(level + value) for value in values)


def sum_of_products(first: Sequence[Number], second: Sequence[Number]) -> Number:
    return total(a * b for a, b in zip(first, second, strict=True))


def centred(values: Sequence[Number]) -> list[Number]:
    centre = mean(values)
    return [value - centre for value in values]


def deviations_from(centre: Number, y: Sequence[Number], work: Work) -> list[Number]:
    return [work.step(f"deviation_{t}", value - centre) for t, value in enumerate(y, 1)]


def smoothed(new: Number, old: Number, w: Number, work: Work) -> Number:
    """One step of exponential smoothing, in which `w` is the weight on the old value."""
    if 2 * w != 1 and work.made(WEIGHTS_SWAPPED):
        w = exact(1 - w)
    return exact(1 - w) * new + w * old


def projected(level: Number, trend: Number, steps: int, work: Work) -> Number:
    """The level, moved on by its trend."""
    if trend and work.made(TREND_OMITTED):
        return level
    if trend and steps > 1 and work.made(TREND_ONCE):
        return level + trend
    return level + steps * trend
