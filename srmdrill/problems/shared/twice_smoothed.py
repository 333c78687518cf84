"""The level and trend that a series smoothed once and twice gives."""

from srmdrill.engine import Mistake, Number, Work
from srmdrill.problems.shared.series import TREND_OMITTED, TREND_ONCE

SMOOTHED_AS_LEVEL = Mistake(
    "smoothed-value-as-level",
    "starts the forecast from the smoothed value",
    r"The smoothed value lags behind a trend. The current level is $2\hat s^{(1)} - \hat s^{(2)}$.",
)
DOUBLE_AS_LEVEL = Mistake(
    "doubly-smoothed-value-as-level",
    "starts the forecast from the doubly smoothed value",
    r"The doubly smoothed value lags furthest behind a trend. The current level is $2\hat s^{(1)} "
    r"- \hat s^{(2)}$.",
)
LEVEL_REVERSED = Mistake(
    "smoothed-series-swapped-in-level",
    "swaps the two smoothed values in the level",
    r"The level is $2\hat s^{(1)} - \hat s^{(2)}$: it is the series smoothed once that is "
    "doubled.",
)
GAP_AS_TREND = Mistake(
    "smoothing-gap-as-trend",
    "takes the gap between the two smoothed values as the trend",
    "The gap is the trend times the number of periods by which the smoothing lags, so divide by "
    "that lag.",
)
CHANGE_AS_TREND = Mistake(
    "smoothed-change-as-trend",
    "takes the latest change in the smoothed series as the trend",
    r"This method estimates the trend from the gap between $\hat s^{(1)}$ and $\hat s^{(2)}$ at "
    "the same time.",
)
LEVEL_MISTAKES = (DOUBLE_AS_LEVEL, LEVEL_REVERSED)
# Each of these moves the forecast by a multiple of the gap, and some horizons make two the same.
GAP_MULTIPLES = (SMOOTHED_AS_LEVEL, DOUBLE_AS_LEVEL, LEVEL_REVERSED, TREND_OMITTED, TREND_ONCE)


def current_level(single: Number, double: Number, work: Work) -> Number:
    level = 2 * single - double
    return work.step(
        "level",
        level,
        {
            SMOOTHED_AS_LEVEL: single,
            DOUBLE_AS_LEVEL: double,
            LEVEL_REVERSED: lambda: 2 * double - single,
        },
    )
