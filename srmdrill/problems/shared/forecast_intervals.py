"""A forecast plus or minus two standard errors."""

from operator import add, sub
from typing import Literal

from srmdrill.engine import Mistake, Number, Work, exact
from srmdrill.problems.shared.mistakes import ONE_SE

SDS_SUMMED = Mistake(
    "horizon-not-rooted",
    "multiplies the standard deviation by the horizon",
    "Variances add, not standard deviations. Add the variances that the $l$ shocks contribute, "
    "and then take the root.",
)
HORIZON_IGNORED = Mistake(
    "horizon-ignored",
    "uses the one-step standard error at every horizon",
    "An $l$-step forecast misses $l$ shocks, and each of them adds to the variance of its error.",
)
NORMAL_POINT = Mistake(
    "normal-point-for-two",
    "uses 1.96 where the problem says 2 standard errors",
    "1.96 is the exact normal point for 95%, but this problem states the rounder rule of 2 "
    "standard errors.",
)
OTHER_END = Mistake(
    "other-end-given",
    "gives the other end of the interval",
    "The lower end takes the margin off the estimate, and the upper end adds it.",
)
MARGIN_ONLY = Mistake(
    "margin-given",
    "gives the margin instead of an end of the interval",
    "The margin is only the distance to each end. Add it to the estimate, or take it off.",
)
INTERVAL_MISTAKES = (NORMAL_POINT, ONE_SE, OTHER_END, MARGIN_ONLY)


def interval_end(end: Literal["lower", "upper"], forecast: Number, se: Number, work: Work) -> None:
    go, back = (add, sub) if end == "upper" else (sub, add)
    work.step(
        end,
        go(forecast, 2 * se),
        {
            NORMAL_POINT: lambda: go(forecast, exact("1.96") * se),
            ONE_SE: lambda: go(forecast, se),
            OTHER_END: lambda: back(forecast, 2 * se),
            MARGIN_ONLY: lambda: 2 * se,
        },
    )
