"""A forecast from a fitted AR(1) model, and its interval."""

from typing import Literal

from srmdrill.engine import (
    OTHER_ROUTE,
    Ask,
    Dice,
    Givens,
    Mistake,
    Number,
    ProblemType,
    Work,
    ask,
    require,
    total,
)
from srmdrill.engine.work import Alternatives
from srmdrill.problems.shared.forecast_intervals import (
    HORIZON_IGNORED,
    INTERVAL_MISTAKES,
    SDS_SUMMED,
    interval_end,
)
from srmdrill.problems.shared.line_intervals import BRACKET_NOT_ROOTED
from srmdrill.problems.shared.long_run import INTERCEPT_AS_MEAN
from srmdrill.problems.shared.mistakes import (
    INTERCEPT_DROPPED,
    ROOT_OMITTED,
    SD_NOT_SQUARED,
    SDS_ADDED,
    VARIANCE_SQUARED,
)

INTERCEPT_ONCE = Mistake(
    "intercept-added-once",
    "adds the intercept in the first step only",
    "Each step ahead applies the whole equation to the forecast before it, intercept included.",
)
ONE_JUMP = Mistake(
    "slope-raised-to-horizon",
    "raises the slope to the horizon and adds one intercept",
    "$b_0 + b_1^l y_T$ loses the intercepts of the earlier steps. Apply the whole equation once "
    "for each step ahead.",
)
RANDOM_WALK_ERROR = Mistake(
    "random-walk-error",
    "lets the forecast error grow as a random walk's does",
    r"$s\sqrt{l}$ is for a random walk. In an AR(1) model each earlier shock is damped by $b_1$.",
)
ODD_POWERS = Mistake(
    "odd-powers",
    "sums powers of the slope without squaring them",
    "Variances add, and a shock damped by $b_1^j$ has its variance multiplied by $b_1^{2j}$.",
)
EXTRA_TERM = Mistake(
    "one-term-too-many",
    "sums one term too many",
    "An $l$-step forecast misses $l$ shocks, so the sum has $l$ terms, starting from 1.",
)
ONE_STEP_ONLY = Mistake(
    "one-step-forecast-given",
    "forecasts only one step ahead",
    "Put each forecast back into the equation, until it has been applied once for every period "
    "ahead.",
)
STEP_TOO_FEW = Mistake(
    "forecast-step-too-few",
    "stops the forecast one step short",
    "Starting from $y_T$, it takes $l$ uses of the equation to reach $y_{T+l}$.",
)
LONG_RUN_MEAN = Mistake(
    "long-run-mean-as-forecast",
    "gives the long-run mean as the forecast",
    "Forecasts only approach $b_0/(1 - b_1)$. A few steps ahead, the last observation still "
    "matters.",
)
LONG_RUN_SD = Mistake(
    "long-run-sd-as-error",
    "gives the standard deviation of the process as the forecast's standard error",
    r"$s/\sqrt{1 - b_1^2}$ is the limit for a distant forecast. At $l$ steps the sum stops after "
    "$l$ terms.",
)
CENTRED_ON_LAST = Mistake(
    "interval-around-last-value",
    "centres the interval on the last observation",
    "A forecast interval is centred on the forecast, which has moved from the last value toward "
    "the mean.",
)
SUM_STARTS_LATE = Mistake(
    "variance-sum-starts-late",
    "starts the sum of powers at the squared slope instead of 1",
    "The newest shock is not damped at all, so the $l$ terms run from 1 to $b_1^{2(l - 1)}$.",
)


class Given(Givens, frozen=True):
    b0: Number
    b1: Number
    last: Number
    steps: int
    # The residual standard deviation, or its square where `spread` is "variance".
    s: Number
    spread: Literal["sd", "variance"] = "sd"

    def check(self) -> None:
        require(1 <= self.steps <= 12, "steps must be from 1 to 12.")
        require(self.s > 0, "s must be positive.")
        require(abs(self.b1) < 1, "b1 must lie between -1 and 1, or the model is not stationary.")


def draw(dice: Dice) -> Given:
    b1 = dice.decimal("0.4", "0.9", 1, name="b1") * dice.choice((1, 1, 1, -1))
    level, s = dice.whole(20, 90, 5), dice.decimal(2, 6, 0)
    last = level + s * dice.choice((-2, -1, 1, 2)) + dice.whole(-1, 1)
    steps = dice.whole(2, 3, name="steps")
    if dice.chance(0.5):
        return Given(level * (1 - b1), b1, last, steps, s)
    return Given(level * (1 - b1), b1, last, steps, s**2 + dice.whole(0, 3), "variance")


def _other_forecasts(g: Given, ahead: int, previous: Number) -> Alternatives[Number]:
    several, final = ahead > 1, ahead == g.steps
    return {
        INTERCEPT_ONCE: (lambda: g.b1 * previous) if several else None,
        ONE_JUMP: (lambda: g.b0 + g.b1**ahead * g.last) if several else None,
        ONE_STEP_ONLY: previous if several else None,
        STEP_TOO_FEW: previous if final and ahead > 2 else None,
        LONG_RUN_MEAN: (lambda: g.b0 / (1 - g.b1)) if final else None,
        INTERCEPT_AS_MEAN: lambda: g.b0 + g.b1 * (previous - g.b0),
        INTERCEPT_DROPPED: lambda: g.b1 * previous,
    }


def _other_errors(g: Given, s2: Number, growth: Number, work: Work) -> Alternatives[Number]:
    return {
        BRACKET_NOT_ROOTED: lambda: work.sqrt(s2) * growth,
        SDS_SUMMED: lambda: work.sqrt(s2) * g.steps,
        SDS_ADDED: lambda: work.sqrt(s2) * total([1, *(abs(g.b1) ** j for j in range(1, g.steps))]),
    }


def solve(g: Given, work: Work) -> None:
    forecast = g.last
    for ahead in range(1, g.steps + 1):
        name = "forecast" if ahead == g.steps else f"forecast_{ahead}"
        forecast = work.step(name, g.b0 + g.b1 * forecast, _other_forecasts(g, ahead, forecast))

    terms = g.steps + 1 if work.made(EXTRA_TERM) else g.steps
    power = 1 if g.steps > 1 and work.made(ODD_POWERS) else 2
    growth = work.step(
        "variance_factor",
        total([1, *(g.b1 ** (power * j) for j in range(1, terms))]),
        {
            RANDOM_WALK_ERROR: g.steps if g.steps > 1 else None,
            HORIZON_IGNORED: 1 if g.steps > 1 else None,
            SUM_STARTS_LATE: lambda: total(g.b1 ** (2 * j) for j in range(1, g.steps + 1)),
            LONG_RUN_SD: lambda: 1 / (1 - g.b1**2),
        },
    )
    squared = (
        work.made(VARIANCE_SQUARED) if g.spread == "variance" else not work.made(SD_NOT_SQUARED)
    )
    s2 = g.s**2 if squared else g.s
    variance = work.step("forecast_variance", s2 * growth)
    se = work.step(
        "se",
        work.sqrt(variance),
        {
            ROOT_OMITTED: variance,
            # Taking the two roots apart gives the same value, but rounds at other places.
            OTHER_ROUTE: lambda: work.sqrt(s2) * work.sqrt(growth),
            **(_other_errors(g, s2, growth, work) if g.steps > 1 else {}),
        },
    )
    interval_end("upper", g.last if work.made(CENTRED_ON_LAST) else forecast, se, work)


def parts(g: Given) -> list[Ask]:
    target = f"$y_{{T+{g.steps}}}$"
    return [
        ask.number("forecast", f"Calculate the forecast of {target}."),
        ask.number(
            "se", f"Calculate the standard error of the forecast of {target}.", bounds=(0, None)
        ),
        ask.number(
            "upper",
            f"Calculate the upper end of the approximate 95% forecast interval for {target}, "
            "taken as the forecast plus or minus 2 standard errors.",
        ),
    ]


TYPE = ProblemType(
    title="AR(1) forecast and interval",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        ONE_JUMP,
        INTERCEPT_ONCE,
        RANDOM_WALK_ERROR,
        ODD_POWERS,
        EXTRA_TERM,
        SD_NOT_SQUARED,
        ROOT_OMITTED,
        ONE_STEP_ONLY,
        HORIZON_IGNORED,
        VARIANCE_SQUARED,
        LONG_RUN_SD,
        *INTERVAL_MISTAKES,
        LONG_RUN_MEAN,
        STEP_TOO_FEW,
        INTERCEPT_AS_MEAN,
        INTERCEPT_DROPPED,
        BRACKET_NOT_ROOTED,
        SDS_SUMMED,
        SDS_ADDED,
        CENTRED_ON_LAST,
        SUM_STARTS_LATE,
    ),
)
