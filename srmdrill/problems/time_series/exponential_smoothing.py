"""Exponential smoothing, and the sum of squared one-step errors that chooses its weight."""

from itertools import pairwise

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
    total,
)
from srmdrill.problems.shared.averages import MEAN_FOR_TOTAL, squared_error
from srmdrill.problems.shared.mistakes import ERRORS_NOT_SQUARED, SIGNED_ERRORS_ADDED, SUM_SQUARED
from srmdrill.problems.shared.series import WEIGHTS_SWAPPED, draw_walk, require_series, smoothed

SAME_PERIOD = Mistake(
    "same-period-error",
    "compares each value with its own period's smoothed value",
    r"$\hat s_t$ already contains $y_t$. The one-step forecast of $y_t$ is $\hat s_{t-1}$.",
)
WRONG_START = Mistake(
    "wrong-starting-value",
    "starts the smoothing from the wrong value",
    "Start from the value that the problem names. In a short series it still carries much weight.",
)
UPDATE_MISSED = Mistake(
    "last-update-missed",
    "stops smoothing before the last observation",
    r"The forecast of $y_{T+1}$ is $\hat s_T$, which takes in $y_T$. $\hat s_{T-1}$ was the "
    "forecast of $y_T$.",
)
OBSERVATIONS_AVERAGED = Mistake(
    "previous-observation-weighted",
    "puts the weight on the previous observation instead of the previous smoothed value",
    r"The recursion is $\hat s_t = (1 - w)y_t + w\hat s_{t-1}$, which is how all the earlier "
    "values keep some weight.",
)
NAIVE_ERRORS = Mistake(
    "errors-from-previous-observation",
    "measures each error from the previous observation",
    r"The one-step forecast of $y_t$ is the smoothed value $\hat s_{t-1}$, not $y_{t-1}$.",
)
FINAL_FORECAST_ERRORS = Mistake(
    "errors-from-final-forecast",
    "measures every error from the final smoothed value",
    "Each period has its own one-step forecast, the smoothed value of the period before.",
)
LAST_OBSERVATION = Mistake(
    "last-observation-as-forecast",
    "forecasts by the last observation",
    "That suits a random walk. Exponential smoothing forecasts by the last smoothed value.",
)


class Given(Givens, frozen=True):
    y: tuple[Number, ...]
    # The weight on the previous smoothed value.
    w: Number
    # The smoothed value before the first observation. Without it, smoothing starts at y[0].
    start: Number | None = None

    def check(self) -> None:
        require_series(self.y, 2)
        require(0 < self.w < 1, "w must lie between 0 and 1.")


def draw(dice: Dice) -> Given:
    w = exact(dice.choice(("0.2", "0.3", "0.4", "0.6", "0.7", "0.75", "0.8", "0.9")))
    y = draw_walk(dice, dice.whole(4, 5), 0, 9)
    return Given(y, w) if dice.chance(0.5) else Given(y[1:], w, y[0])


def _update(g: Given, t: int, previous: Number, work: Work) -> Number:
    y, final = g.y[t - 1], t == len(g.y)
    level = smoothed(y, previous, g.w, work)
    return work.step(
        f"smoothed_{t}",
        level,
        {
            OBSERVATIONS_AVERAGED: (lambda: smoothed(y, g.y[t - 2], g.w, work))
            if t > 1 and g.y[t - 2] != previous
            else None,
            UPDATE_MISSED: previous if final else None,
            LAST_OBSERVATION: y if final else None,
        },
    )


def solve(g: Given, work: Work) -> None:
    if g.start is None:
        # The usual slip is to smooth the first value too, from zero.
        first = 2
        level = work.step("start", g.y[0], {WRONG_START: (1 - g.w) * g.y[0]})
    else:
        first = 1
        level = work.step("start", g.start, {WRONG_START: g.y[0]})
    observed, start, errors = g.y[first - 1 :], level, []
    for t, y in enumerate(observed, first):
        previous, level = level, _update(g, t, level, work)
        errors.append(work.step(f"error_{t}", y - previous, {SAME_PERIOD: y - level}))
    squares = total(error**2 for error in errors)
    work.step(
        "squared_errors",
        squares,
        {
            MEAN_FOR_TOTAL: lambda: squares / len(errors),
            ERRORS_NOT_SQUARED: lambda: total(map(abs, errors)),
            SIGNED_ERRORS_ADDED: (lambda: total(errors)) if min(errors) < 0 else None,
            SUM_SQUARED: lambda: total(errors) ** 2,
            NAIVE_ERRORS: lambda: total((b - a) ** 2 for a, b in pairwise((start, *observed))),
            FINAL_FORECAST_ERRORS: lambda: squared_error(observed, level),
        },
    )


def parts(g: Given) -> list[Ask]:
    end, first = len(g.y), 2 if g.start is None else 1
    return [
        ask.number(f"smoothed_{end}", f"Calculate the forecast of $y_{{{end + 1}}}$."),
        ask.number(
            "squared_errors",
            f"Calculate the sum of squared one-step forecast errors for $t = {first}$ to ${end}$.",
            bounds=(0, None),
        ),
    ]


TYPE = ProblemType(
    title="Exponential smoothing",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        WEIGHTS_SWAPPED,
        SAME_PERIOD,
        WRONG_START,
        UPDATE_MISSED,
        OBSERVATIONS_AVERAGED,
        NAIVE_ERRORS,
        FINAL_FORECAST_ERRORS,
        SIGNED_ERRORS_ADDED,
        MEAN_FOR_TOTAL,
        ERRORS_NOT_SQUARED,
        SUM_SQUARED,
        LAST_OBSERVATION,
    ),
)
