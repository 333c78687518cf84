"""The standard error of a random walk's forecast, and its interval."""

from itertools import pairwise

from srmdrill.engine import Ask, Dice, Mistake, Number, ProblemType, Work, ask, require, total
from srmdrill.engine.work import Alternatives
from srmdrill.problems.shared.forecast_intervals import (
    HORIZON_IGNORED,
    INTERVAL_MISTAKES,
    SDS_SUMMED,
    interval_end,
)
from srmdrill.problems.shared.mistakes import (
    DIVIDED_BY_N,
    ROOT_OMITTED,
    SD_NOT_SQUARED,
    VARIANCE_FOR_SD,
)
from srmdrill.problems.shared.random_walk import (
    CHANGES_MISCOUNTED,
    FROM_FIRST_VALUE,
    WALK_MISTAKES,
    Walk,
    last_and_drift,
    walked_on,
)
from srmdrill.problems.shared.series import (
    TIME_AS_HORIZON,
    TREND_OMITTED,
    TREND_ONCE,
    centred,
    draw_walk,
)

SD_OF_LEVELS = Mistake(
    "sd-of-levels",
    "uses the spread of the values instead of their changes",
    "In a random walk it is the changes that are white noise, so take differences first.",
)
OVER_ROOT_HORIZON = Mistake(
    "divided-by-root-horizon",
    "divides the standard deviation by the root of the horizon",
    "That is the standard error of a mean. The forecast misses the sum of $l$ changes, whose "
    r"standard deviation is $s_c\sqrt{l}$.",
)
SE_OF_DRIFT = Mistake(
    "drift-standard-error-used",
    "uses the standard error of the mean change",
    "The forecast misses future changes, each with standard deviation $s_c$. Do not divide that "
    "by the root of the number of changes.",
)
CHANGES_NOT_CENTRED = Mistake(
    "changes-not-centred",
    "does not subtract the drift from the changes",
    "The variance of the changes is measured about their mean, which is the drift.",
)


class Given(Walk, frozen=True):
    # The sample standard deviation of the changes, where the series is not given.
    s: Number | None = None

    def check(self) -> None:
        super().check()
        require((self.s is None) == bool(self.y), "Give either y, or last, drift and s.")
        require(self.s is None or self.s > 0, "s must be positive.")


def draw(dice: Dice) -> Given:
    steps, drift = dice.whole(2, 10, name="steps"), dice.choice((-2, -1, 1, 2, 3, 4))
    if dice.chance(0.5):
        y = draw_walk(dice, dice.whole(5, 7), drift, 4)
        # A whole mean change keeps the deviations whole.
        return Given(steps, (*y[:-1], y[0] + drift * (len(y) - 1)))
    return Given(
        steps,
        last=dice.decimal(70, 160, 0),
        drift=drift + dice.decimal("-0.5", "0.5", 1),
        s=dice.decimal("1.2", 6, 1),
    )


def solve(g: Given, work: Work) -> None:
    last, drift = last_and_drift(g, work)
    s = g.s
    if s is None:
        changes = [work.step(f"change_{t}", b - a) for t, (a, b) in enumerate(pairwise(g.y), 2)]
        if work.made(SD_OF_LEVELS):
            deviations = centred(g.y)
        else:
            deviations = changes if work.made(CHANGES_NOT_CENTRED) else [c - drift for c in changes]
        squares = work.step("sum_of_squares", total(d**2 for d in deviations))
        count = len(deviations)
        s2 = work.step("change_variance", squares / (count - 1), {DIVIDED_BY_N: squares / count})
        s = work.step(
            "change_sd",
            work.sqrt(s2),
            {SE_OF_DRIFT: (lambda: work.sqrt(s2 / count)) if count != g.steps else None},
        )

    steps = len(g.y) + g.steps if g.y and work.made(TIME_AS_HORIZON) else g.steps
    several: Alternatives[Number] = {
        HORIZON_IGNORED: s,
        SDS_SUMMED: lambda: s * steps,
        OVER_ROOT_HORIZON: lambda: s / work.sqrt(steps),
    }
    se = work.step(
        "se",
        s * work.sqrt(steps),
        {
            **(several if steps > 1 else {}),
            ROOT_OMITTED: lambda: s**2 * steps,
            SD_NOT_SQUARED: lambda: work.sqrt(s * steps),
            VARIANCE_FOR_SD: lambda: s**2 * work.sqrt(steps),
        },
    )
    forecast = work.step("forecast", walked_on(g, last, drift, work))
    interval_end("lower", forecast, se, work)
    interval_end("upper", forecast, se, work)


def parts(g: Given) -> list[Ask]:
    target = f"$y_{{{len(g.y) + g.steps}}}$" if g.y else f"$y_{{T+{g.steps}}}$"
    return [
        ask.number(
            "se", f"Calculate the standard error of the forecast of {target}.", bounds=(0, None)
        ),
        ask.number("lower", f"Calculate the lower end of the forecast interval for {target}."),
        ask.number("upper", f"Calculate the upper end of the forecast interval for {target}."),
    ]


TYPE = ProblemType(
    title="Random walk standard error and interval",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        HORIZON_IGNORED,
        SDS_SUMMED,
        ROOT_OMITTED,
        DIVIDED_BY_N,
        SD_OF_LEVELS,
        TREND_OMITTED,
        TREND_ONCE,
        CHANGES_MISCOUNTED,
        OVER_ROOT_HORIZON,
        SE_OF_DRIFT,
        CHANGES_NOT_CENTRED,
        SD_NOT_SQUARED,
        VARIANCE_FOR_SD,
        *INTERVAL_MISTAKES,
        *WALK_MISTAKES,
    ),
    remarks={
        HORIZON_IGNORED: r"For a random walk the standard error is $s_c\sqrt{l}$.",
        DIVIDED_BY_N: "Here that is the number of changes, less 1 for their mean.",
    },
    alike=[(FROM_FIRST_VALUE, TREND_OMITTED, TREND_ONCE)],
)
