"""A sample autocorrelation, and the other ratios that are taken for it."""

from collections.abc import Sequence

from srmdrill.engine import Mistake, Number, Work, total
from srmdrill.engine.work import Alternatives
from srmdrill.problems.shared.series import centred, sum_of_products

SHORT_DENOMINATOR = Mistake(
    "shortened-denominator",
    "leaves the first squares out of the denominator",
    "The numerator has only $T - k$ products, but the denominator sums all $T$ squared deviations.",
)
DENOMINATOR_ENDS_EARLY = Mistake(
    "denominator-ends-early",
    "leaves the last squares out of the denominator",
    SHORT_DENOMINATOR.explanation,
)
PEARSON_ON_PAIRS = Mistake(
    "pearson-on-pairs",
    "takes the ordinary correlation of the lagged pairs",
    "That gives each half of the pairs its own mean and spread. The sample autocorrelation uses "
    "the mean and the sum of squares of the whole series.",
)
NOT_CENTRED = Mistake(
    "series-not-centred",
    "does not subtract the mean of the series",
    "An autocorrelation is built from deviations from the mean, not from the values themselves.",
)
EACH_SUM_AVERAGED = Mistake(
    "lagged-products-averaged",
    "divides the products by T - k and the squares by T",
    "The autocorrelation is a ratio of two plain sums. Averaging each over its own number of "
    "terms inflates it by $T/(T - k)$.",
)
AUTOCOVARIANCE_GIVEN = Mistake(
    "autocovariance-given",
    "gives the autocovariance instead of the autocorrelation",
    "An autocorrelation has no units: it is the autocovariance divided by the variance of the "
    "series.",
)


def lagged_products(deviations: Sequence[Number], lag: int) -> Number:
    return sum_of_products(deviations[:-lag], deviations[lag:])


def _pearson(first: list[Number], second: list[Number], work: Work) -> Number:
    first, second = centred(first), centred(second)
    squares = sum_of_products(first, first) * sum_of_products(second, second)
    return sum_of_products(first, second) / work.sqrt(squares)


def other_ratios(
    deviations: list[Number], lag: int, products: Number, work: Work
) -> Alternatives[Number]:
    """What is got by leaving the unpaired values out of the denominator."""
    early, late = deviations[:-lag], deviations[lag:]
    return {
        PEARSON_ON_PAIRS: lambda: _pearson(early, late, work),
        SHORT_DENOMINATOR: lambda: products / total(d**2 for d in late),
        DENOMINATOR_ENDS_EARLY: lambda: products / total(d**2 for d in early),
    }
