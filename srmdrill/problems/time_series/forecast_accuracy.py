"""Out-of-sample statistics of one-step forecast errors."""

from collections.abc import Sequence
from typing import Literal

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
    ratio,
    require,
    total,
)
from srmdrill.problems.shared.averages import ROOT_TAKEN, SUM_FOR_MEAN, squared_error
from srmdrill.problems.shared.mistakes import ERRORS_NOT_SQUARED, SUM_SQUARED
from srmdrill.problems.shared.series import ERROR_REVERSED, TREND_OMITTED, draw_walk, require_series

Measure = Literal["me", "mse", "mae", "mpe", "mape"]

NAMES: dict[Measure, str] = {
    "me": "mean error (ME)",
    "mse": "mean square error (MSE)",
    "mae": "mean absolute error (MAE)",
    "mpe": "mean percentage error (MPE)",
    "mape": "mean absolute percentage error (MAPE)",
}
PERCENTAGES = ("mpe", "mape")
# A smaller change in a mean relative error is lost in rounding the percentage.
VISIBLE = ratio(3, 10_000)

MULTI_STEP = Mistake(
    "multi-step-forecasts",
    "forecasts every period from the end of the training data",
    "A one-step forecast starts from the actual value of the period before, not from its forecast.",
)
OVER_FORECAST = Mistake(
    "divided-by-forecast",
    "divides each error by the forecast",
    "A percentage error is the error as a share of the actual value.",
)
HUNDRED_LOST = Mistake(
    "factor-100-lost",
    "leaves a percentage as a fraction",
    "The percentage statistics multiply the mean relative error by 100.",
)
SIGNS_KEPT = Mistake(
    "absolute-value-last",
    "lets errors cancel before taking the absolute value",
    "Take the absolute value of each error first, so that misses in both directions count.",
)
FIRST_FORECAST_KEPT = Mistake(
    "first-forecast-kept",
    "uses the first forecast for every period",
    "Each one-step forecast is made afresh, from the actual value of the period before.",
)
ONE_FEWER = Mistake(
    "held-out-count-less-one",
    "divides by one less than the number of forecasts",
    "Nothing is estimated from the held-out values, so each statistic is a plain mean over all "
    "of them.",
)
SIGNS_DROPPED = Mistake(
    "error-signs-dropped",
    "takes absolute values in a statistic that keeps signs",
    "ME and MPE measure bias, so errors keep their signs. Only MAE and MAPE take absolute values.",
)
NO_ABSOLUTE_VALUE = Mistake(
    "absolute-value-omitted",
    "leaves out the absolute values",
    "MAE and MAPE average the sizes of the errors, so they cannot be negative.",
)
TOTALS_DIVIDED = Mistake(
    "ratio-of-totals",
    "divides the total error by the total of the actual values",
    "Divide each error by its own actual value first, and then average those ratios.",
)
ERRORS_CENTRED = Mistake(
    "forecast-errors-centred",
    "subtracts the mean error before squaring",
    "That gives the variance of the errors. The MSE squares the errors themselves, so it counts "
    "bias too.",
)
SQUARES_FOR_SIZES = Mistake(
    "squares-for-absolute-errors",
    "squares the errors instead of taking their absolute values",
    "The MAE averages the sizes of the errors. Averaging their squares gives the MSE.",
)


class Given(Givens, frozen=True):
    actual: tuple[Number, ...]
    # The forecasts, or else a random walk's last training value and drift.
    forecasts: tuple[Number, ...] = ()
    last: Number | None = None
    drift: Number | None = None
    measures: tuple[Measure, ...] = tuple(NAMES)

    def check(self) -> None:
        require_series(self.actual, 2, "actual")
        require(
            (len(self.forecasts), [self.last, self.drift].count(None))
            in ((len(self.actual), 2), (0, 0)),
            "Give either one forecast for each actual value, or both last and drift.",
        )
        require(self.measures, "measures must name at least one statistic.")
        require(
            all(self.actual) or set(self.measures).isdisjoint(PERCENTAGES),
            "A percentage error needs actual values that are not zero.",
        )


def draw(dice: Dice) -> Given:
    drift = dice.choice((-2, 2, 3, 4))
    last, *actual = draw_walk(dice, dice.whole(5, 6), drift, 7)
    dice.require(min(actual) > 20)
    sizes: tuple[Measure, ...] = ("mse", "mae")
    shares: tuple[Measure, ...] = ("mpe", "mape")
    measures: tuple[Measure, ...] = ("me", dice.choice(sizes), dice.choice(shares))
    if dice.chance(0.5):
        estimate = drift + dice.decimal(-1, 1, 0) / 2
        return Given(tuple(actual), last=last, drift=estimate, measures=measures)
    return Given(tuple(actual), tuple(y + dice.whole(-9, 9) for y in actual), measures=measures)


def _forecasts(g: Given, work: Work) -> list[Number]:
    forecasts, start = list(g.forecasts), g.last
    if start is not None and g.drift is not None:
        for t, y in enumerate(g.actual, 1):
            slips = {
                TREND_OMITTED: start if g.drift else None,
                FIRST_FORECAST_KEPT: forecasts[0] if forecasts else None,
            }
            forecasts.append(work.step(f"forecast_{t}", start + g.drift, slips))
            start = forecasts[-1] if work.made(MULTI_STEP) else y
    return forecasts


def _averaged(terms: Sequence[Number], work: Work) -> Number:
    if work.made(SUM_FOR_MEAN):
        return total(terms)
    return total(terms) / (len(terms) - 1) if work.made(ONE_FEWER) else mean(terms)


def _mean_square(errors: list[Number], work: Work) -> None:
    value = _averaged([error**2 for error in errors], work)
    work.step(
        "mse",
        value,
        {
            ROOT_TAKEN: lambda: work.sqrt(value),
            ERRORS_NOT_SQUARED: lambda: mean(map(abs, errors)),
            SUM_SQUARED: lambda: mean(errors) ** 2,
            ERRORS_CENTRED: lambda: squared_error(errors, mean(errors)) / len(errors),
        },
    )


def _mean_error(
    measure: Measure, errors: list[Number], bases: Sequence[Number], work: Work
) -> None:
    """Any statistic but the MSE: signed or absolute, in the units of y or as a percentage."""
    relative, absolute = measure in PERCENTAGES, measure in ("mae", "mape")
    terms = [e / base for e, base in zip(errors, bases, strict=True)] if relative else errors
    if not absolute:
        absolute = min(terms) < 0 and work.made(SIGNS_DROPPED)
    # Where the total is positive, leaving the absolute value out is the same as taking it last.
    elif total(terms) < 0 and work.made(NO_ABSOLUTE_VALUE):
        absolute = False

    counted = [abs(term) for term in terms] if absolute else terms
    pooled = (
        total(map(abs, errors) if absolute else errors) / total(bases)
        if relative and total(bases)
        else None
    )
    # Any small slip would give a value within 2% of the right one.
    right = mean(counted)
    visible = pooled is not None and abs(pooled - right) > max(VISIBLE, abs(right) / 50)

    if measure in ("mae", "mape") and min(terms) < 0 < max(terms) and work.made(SIGNS_KEPT):
        value = abs(_averaged(terms, work))
    elif measure == "mae" and work.made(SQUARES_FOR_SIZES):
        value = _averaged([term**2 for term in terms], work)
    elif pooled is not None and visible and work.made(TOTALS_DIVIDED):
        value = pooled
    else:
        value = _averaged(counted, work)
    work.step(measure, 100 * value if relative and not work.made(HUNDRED_LOST) else value)


def solve(g: Given, work: Work) -> None:
    forecasts = _forecasts(g, work)
    errors = [
        work.step(f"error_{t}", y - forecast, {ERROR_REVERSED: forecast - y})
        for t, (y, forecast) in enumerate(zip(g.actual, forecasts, strict=True), 1)
    ]
    for measure in (name for name in NAMES if name in g.measures):
        if measure == "mse":
            _mean_square(errors, work)
        else:
            swapped = measure in PERCENTAGES and all(forecasts) and work.made(OVER_FORECAST)
            _mean_error(measure, errors, forecasts if swapped else g.actual, work)


def parts(g: Given) -> list[Ask]:
    return [
        ask.number(
            measure,
            f"Calculate the {name}.",
            bounds=(None if measure in ("me", "mpe") else 0, None),
            percent=measure in PERCENTAGES,
        )
        for measure, name in NAMES.items()
        if measure in g.measures
    ]


TYPE = ProblemType(
    title="Out-of-sample forecast accuracy",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        MULTI_STEP,
        ERROR_REVERSED,
        OVER_FORECAST,
        SIGNS_KEPT,
        HUNDRED_LOST,
        SUM_FOR_MEAN,
        SIGNS_DROPPED,
        ONE_FEWER,
        TREND_OMITTED,
        ROOT_TAKEN,
        NO_ABSOLUTE_VALUE,
        TOTALS_DIVIDED,
        FIRST_FORECAST_KEPT,
        SUM_SQUARED,
        ERRORS_CENTRED,
        ERRORS_NOT_SQUARED,
        SQUARES_FOR_SIZES,
    ),
    cancels={ERROR_REVERSED: ("mse", "mae", "mape")},
    alike=[(ERROR_REVERSED, SIGNS_DROPPED)],
)
