"""A random walk with drift, given as its values or as a summary."""

from itertools import pairwise

from srmdrill.engine import Givens, Mistake, Number, Work, mean, require
from srmdrill.problems.shared.room import differing
from srmdrill.problems.shared.series import (
    TIME_AS_HORIZON,
    projected,
    require_horizon,
    require_series,
)

CHANGES_MISCOUNTED = Mistake(
    "changes-miscounted",
    "divides the total change by the number of values",
    "$T$ values have only $T - 1$ changes between them, and the drift is the mean of the changes.",
)
TOTAL_CHANGE = Mistake(
    "total-change-as-drift",
    "takes the total change as the drift",
    "The drift is the change per period, so divide the total change by the number of changes.",
)
LAST_CHANGE = Mistake(
    "last-change-as-drift",
    "takes the last change as the drift",
    "One change is mostly noise. The drift is estimated by the mean of all the changes.",
)
LEVELS_AS_DRIFT = Mistake(
    "mean-level-as-drift",
    "takes the mean of the values as the drift",
    "The drift is the mean of the changes from one period to the next, not of the values "
    "themselves.",
)
SIZES_AS_DRIFT = Mistake(
    "change-signs-dropped",
    "averages the changes without their signs",
    "A fall is a negative change, and counts against the rises in the drift.",
)
FROM_FIRST_VALUE = Mistake(
    "forecast-from-first-value",
    "adds the drift to the first value",
    "A random walk goes on from where it is, so the forecast starts from the last value.",
)
FROM_MEAN_VALUE = Mistake(
    "forecast-from-mean-value",
    "adds the drift to the mean of the values",
    "A random walk does not return to a mean, so the forecast starts from the last value.",
)
DRIFT_MISTAKES = (TOTAL_CHANGE, LAST_CHANGE, LEVELS_AS_DRIFT, SIZES_AS_DRIFT)
WALK_MISTAKES = (TIME_AS_HORIZON, FROM_FIRST_VALUE, FROM_MEAN_VALUE)


class Walk(Givens, frozen=True):
    steps: int
    # The whole series, or else its last value and the mean of its changes.
    y: tuple[Number, ...] = ()
    last: Number | None = None
    drift: Number | None = None

    def check(self) -> None:
        require_horizon(self.steps)
        missing = [self.last, self.drift].count(None)
        require(missing == (2 if self.y else 0), "Give either y, or both last and drift.")
        if self.y:
            require_series(self.y, 3)


def last_and_drift(walk: Walk, work: Work, drift_asked: bool = False) -> tuple[Number, Number]:
    if walk.last is not None and walk.drift is not None:
        return walk.last, walk.drift
    y = walk.y
    rise, count = y[-1] - y[0], len(y)
    drift = rise / (count - 1)
    slips = {CHANGES_MISCOUNTED: rise / count}
    if drift_asked:
        slips |= {
            TOTAL_CHANGE: rise,
            LAST_CHANGE: y[-1] - y[-2],
            LEVELS_AS_DRIFT: mean(y),
            SIZES_AS_DRIFT: mean(abs(b - a) for a, b in pairwise(y)),
        }
    return y[-1], work.step("drift", drift, differing(drift, slips))


def walked_on(walk: Walk, last: Number, drift: Number, work: Work) -> Number:
    """The forecast. Only a walk given in full has other values and times to mistake."""
    steps = walk.steps
    if walk.y:
        if work.made(FROM_FIRST_VALUE):
            last = walk.y[0]
        elif work.made(FROM_MEAN_VALUE):
            last = mean(walk.y)
        if work.made(TIME_AS_HORIZON):
            steps = len(walk.y) + steps
    return projected(last, drift, steps, work)
