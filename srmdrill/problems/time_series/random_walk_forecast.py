"""A forecast from a random walk with drift, and its error."""

from srmdrill.engine import Ask, Dice, Mistake, Number, ProblemType, Work, ask, mean, require, total
from srmdrill.problems.shared.random_walk import (
    CHANGES_MISCOUNTED,
    DRIFT_MISTAKES,
    FROM_FIRST_VALUE,
    WALK_MISTAKES,
    Walk,
    last_and_drift,
    walked_on,
)
from srmdrill.problems.shared.room import differing
from srmdrill.problems.shared.series import (
    ERROR_REVERSED,
    TREND_OMITTED,
    TREND_ONCE,
    draw_walk,
)

MEAN_OF_LEVELS = Mistake(
    "mean-of-levels",
    "forecasts a random walk by the mean of its values",
    "The mean suits white noise. A random walk does not return to a mean, so its forecast starts "
    "from the last value.",
)
TOTAL_DRIFT = Mistake(
    "total-drift-given",
    "gives the total drift as the forecast",
    r"$l\bar c$ is only the expected change. The forecast adds it to the last value.",
)
CHANGE_AS_ERROR = Mistake(
    "total-change-as-error",
    "gives the total later change as the error",
    "The forecast already expects the drift. The error is the total change less $l$ times the "
    "drift.",
)
LAST_CHANGE_ONLY = Mistake(
    "actual-from-last-change",
    "adds only the final change to find the actual value",
    "Each change builds on those before it, so the actual value is the last observation plus all "
    "of them.",
)
ONE_STEP_ERROR = Mistake(
    "one-step-error-given",
    "gives the error of the final step alone",
    "The forecast is not updated, so the errors of all $l$ steps add up.",
)
LATER_CHANGES_USED = Mistake(
    "later-changes-in-forecast",
    "builds the forecast from the changes that came afterwards",
    "A forecast uses only what was known when it was made. The later changes give the actual "
    "value.",
)


class Given(Walk, frozen=True):
    # The changes that followed, one for each step ahead.
    later: tuple[Number, ...] = ()

    def check(self) -> None:
        super().check()
        require(len(self.later) in (0, self.steps), "later must have one change for each step.")


def draw(dice: Dice) -> Given:
    steps, drift = dice.whole(3, 7, name="steps"), dice.choice((-3, -2, 2, 3, 4, 5))
    later = tuple(drift + dice.decimal(-4, 4, 0) for _ in range(steps))
    if dice.chance(0.6):
        return Given(steps, draw_walk(dice, dice.choice((5, 6, 6, 9)), drift, 4), later=later)
    estimate = drift + dice.decimal("-0.9", "0.9", 1)
    return Given(steps, last=dice.decimal(70, 160, 0), drift=estimate, later=later)


def solve(g: Given, work: Work) -> None:
    last, drift = last_and_drift(g, work, drift_asked=True)
    forecast = work.step(
        "forecast",
        walked_on(g, last, drift, work),
        {
            LATER_CHANGES_USED: (lambda: total([last, *g.later])) if g.later else None,
            TOTAL_DRIFT: g.steps * drift,
            MEAN_OF_LEVELS: (lambda: mean(g.y)) if g.y else None,
        },
    )
    if g.later:
        right = total([last, *g.later])
        actual = work.step(
            "actual", right, differing(right, {LAST_CHANGE_ONLY: last + g.later[-1]})
        )
        error = actual - forecast
        others = {
            CHANGE_AS_ERROR: actual - last,
            ONE_STEP_ERROR: g.later[-1] - drift,
        }
        work.step("error", error, {ERROR_REVERSED: forecast - actual, **differing(error, others)})


def parts(g: Given) -> list[Ask]:
    target = f"$y_{{{len(g.y) + g.steps}}}$" if g.y else f"$y_{{T+{g.steps}}}$"
    drift = ask.number("drift", "Estimate the drift per period.", alone=False)
    error = ask.number(
        "error", f"Calculate the error, actual minus forecast, in the forecast of {target}."
    )
    return [
        *([drift] if g.y else []),
        ask.number("forecast", f"Calculate the forecast of {target}."),
        *([error] if g.later else []),
    ]


TYPE = ProblemType(
    title="Random walk forecast and its error",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        TREND_OMITTED,
        TREND_ONCE,
        CHANGES_MISCOUNTED,
        MEAN_OF_LEVELS,
        TOTAL_DRIFT,
        ERROR_REVERSED,
        CHANGE_AS_ERROR,
        LAST_CHANGE_ONLY,
        ONE_STEP_ERROR,
        *WALK_MISTAKES,
        *DRIFT_MISTAKES,
        LATER_CHANGES_USED,
    ),
    alike=[(FROM_FIRST_VALUE, TREND_OMITTED, TREND_ONCE)],
)
