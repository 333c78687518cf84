"""Approximate conditional least squares estimates of an AR(1) model."""

from itertools import pairwise
from statistics import covariance, fmean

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
    require,
    total,
)
from srmdrill.problems.shared.autocorrelations import (
    DENOMINATOR_ENDS_EARLY,
    EACH_SUM_AVERAGED,
    NOT_CENTRED,
    PEARSON_ON_PAIRS,
    SHORT_DENOMINATOR,
    lagged_products,
    other_ratios,
)
from srmdrill.problems.shared.averages import ROOT_TAKEN
from srmdrill.problems.shared.criteria import RSS_AS_VARIANCE
from srmdrill.problems.shared.long_run import INTERCEPT_AS_MEAN
from srmdrill.problems.shared.mistakes import DIVIDED_BY_N
from srmdrill.problems.shared.series import (
    centred,
    deviations_from,
    draw_around_whole_mean,
    require_series,
    sum_of_products,
)

EXACT_REGRESSION = Mistake(
    "exact-lag-regression",
    "regresses the series on its lag exactly",
    r"That is a sound fit, but not the one asked for. The approximation takes $b_1 = r_1$ and "
    r"$b_0 = \bar y(1 - r_1)$, which differ from it in a short series.",
)
RESIDUALS_NOT_CENTRED = Mistake(
    "residuals-not-centred",
    "does not centre the residuals",
    "These approximate estimates do not make the residuals average zero, so subtract their mean "
    "before squaring.",
)
LOST_OBSERVATION_COUNTED = Mistake(
    "divided-by-t-minus-2",
    "divides by T - 2 in an AR(1) model",
    "The first value has no residual. That leaves $T - 1$ residuals, less 2 coefficients: $T - 3$.",
)
MEAN_DIVIDED = Mistake(
    "intercept-from-mean-divided",
    "divides the mean by one minus the slope",
    r"It is the intercept that is divided by $1 - b_1$ to give the mean, so $b_0 = \bar y(1 - "
    "b_1)$.",
)
DIVIDED_BY_LENGTH = Mistake(
    "divided-by-series-length",
    "divides by the length of the series",
    "$T$ values give $T - 1$ residuals, and the two coefficients leave $T - 3$ degrees of freedom.",
)
SERIES_VARIANCE = Mistake(
    "series-variance-as-mse",
    "gives the sample variance of the series as the mean square error",
    "The mean square error measures what the model leaves unexplained, so it comes from the "
    "residuals, not from the values.",
)


class Given(Givens, frozen=True):
    y: tuple[Number, ...]

    def check(self) -> None:
        require_series(self.y, 4)
        require(len(set(self.y)) > 1, "A constant series has no autocorrelation.")


def _looks_fair(y: list[int]) -> bool:
    """Whether the mean square error outweighs rounding, and differs from an exact fit's."""
    centre, before, after = fmean(y), y[:-1], y[1:]
    r = sum((a - centre) * (b - centre) for a, b in pairwise(y)) / sum((x - centre) ** 2 for x in y)
    spread, shared = covariance(before, before), covariance(before, after)
    left = covariance(after, after) - 2 * r * shared + r**2 * spread
    return left > 4.5 and (shared - r * spread) ** 2 > 0.05 * spread


def draw(dice: Dice) -> Given:
    # Most series would be thrown away as unfair, and this finds many of them far sooner.
    for _ in range(20):
        y = draw_around_whole_mean(dice, dice.whole(5, 6))
        if _looks_fair(list(map(int, y))):
            break
    return Given(y)


def solve(g: Given, work: Work) -> None:
    centre = work.step("mean", mean(g.y))
    deviations = list(g.y) if work.made(NOT_CENTRED) else deviations_from(centre, g.y, work)
    products = work.step("lagged_products", lagged_products(deviations, 1))
    squares = work.step("sum_of_squares", total(d**2 for d in deviations))
    if work.made(EXACT_REGRESSION):
        before, after = centred(g.y[:-1]), centred(g.y[1:])
        b1 = work.step("b1", sum_of_products(before, after) / total(x**2 for x in before))
        b0 = work.step("b0", mean(g.y[1:]) - b1 * mean(g.y[:-1]))
    else:
        n, ratios = len(g.y), dict(other_ratios(deviations, 1, products, work))
        # An end value near the mean adds too little to the denominator to show.
        for mistake, end in ((SHORT_DENOMINATOR, g.y[0]), (DENOMINATOR_ENDS_EARLY, g.y[-1])):
            if 15 * (end - centre) ** 2 < squares:
                del ratios[mistake]
        ratios[EACH_SUM_AVERAGED] = lambda: (products / (n - 1)) / (squares / n)
        b1 = work.step("b1", products / squares, ratios)
        b0 = work.step(
            "b0",
            centre * (1 - b1),
            {
                INTERCEPT_AS_MEAN: centre,
                MEAN_DIVIDED: lambda: centre / (1 - b1),
            },
        )

    residuals = [
        work.step(f"residual_{t}", y - (b0 + b1 * previous))
        for t, (previous, y) in enumerate(pairwise(g.y), 2)
    ]
    offset = work.step("mean_residual", mean(residuals), {RESIDUALS_NOT_CENTRED: 0})
    rss = work.step("residual_squares", total((e - offset) ** 2 for e in residuals))
    count = len(residuals)
    df = work.step(
        "df",
        count - 2,
        {DIVIDED_BY_N: count, LOST_OBSERVATION_COUNTED: count - 1, DIVIDED_BY_LENGTH: count + 1},
    )
    work.step(
        "s2",
        rss / df,
        {
            RSS_AS_VARIANCE: rss if count > 3 else None,
            ROOT_TAKEN: lambda: work.sqrt(rss / df),
            SERIES_VARIANCE: lambda: squares / count,
        },
    )


def parts(g: Given) -> list[Ask]:
    return [
        ask.number("b1", r"Calculate the estimate of $\beta_1$.", places=3, bounds=(-1, 1)),
        ask.number("b0", r"Calculate the estimate of $\beta_0$."),
        ask.number("s2", "Calculate the mean square error, $s^2$.", bounds=(0, None)),
    ]


TYPE = ProblemType(
    title="Fitting an AR(1) model",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        RESIDUALS_NOT_CENTRED,
        DIVIDED_BY_N,
        LOST_OBSERVATION_COUNTED,
        EXACT_REGRESSION,
        INTERCEPT_AS_MEAN,
        MEAN_DIVIDED,
        DIVIDED_BY_LENGTH,
        SERIES_VARIANCE,
        SHORT_DENOMINATOR,
        DENOMINATOR_ENDS_EARLY,
        PEARSON_ON_PAIRS,
        EACH_SUM_AVERAGED,
        NOT_CENTRED,
        RSS_AS_VARIANCE,
        ROOT_TAKEN,
    ),
    remarks={DIVIDED_BY_N: "Here there are only $T - 1$ residuals, so the divisor is $T - 3$."},
    alike=[(SHORT_DENOMINATOR, DENOMINATOR_ENDS_EARLY)],
    # Centring the residuals takes out any error in the intercept.
    cancels={INTERCEPT_AS_MEAN: ("s2",), MEAN_DIVIDED: ("s2",)},
)
