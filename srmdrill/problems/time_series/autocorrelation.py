"""A sample autocorrelation of a short series."""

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
    AUTOCOVARIANCE_GIVEN,
    DENOMINATOR_ENDS_EARLY,
    EACH_SUM_AVERAGED,
    NOT_CENTRED,
    PEARSON_ON_PAIRS,
    SHORT_DENOMINATOR,
    lagged_products,
    other_ratios,
)
from srmdrill.problems.shared.room import differing
from srmdrill.problems.shared.series import (
    deviations_from,
    draw_around_whole_mean,
    require_series,
)

OVER_SAMPLE_VARIANCE = Mistake(
    "autocovariance-over-sample-variance",
    "divides the products by T - k and the squares by T - 1",
    "Neither sum is averaged. The autocorrelation is the sum of lagged products over the sum of "
    "squares.",
)
DIVISORS_DIFFER = Mistake(
    "autocorrelation-divisors-differ",
    "divides the products by T and the squares by T - 1",
    "The autocovariance and the variance take the same divisor, which cancels and leaves the "
    "ratio of the two sums.",
)
SUM_OVER_VARIANCE = Mistake(
    "products-over-variance",
    "divides the sum of lagged products by the sample variance",
    "The numerator is a sum, so the denominator is a sum too: the squared deviations, not "
    "divided by anything.",
)
PRODUCTS_GIVEN = Mistake(
    "lagged-products-given",
    "stops at the sum of lagged products",
    "Divide that sum by the sum of squared deviations, which puts it between $-1$ and 1.",
)
FIRST_LAG_POWERED = Mistake(
    "first-lag-powered",
    "raises the lag 1 autocorrelation to the power of the lag",
    r"$\rho_k = \rho_1^k$ is a property of an AR(1) model. A sample autocorrelation is worked out "
    "from the data at each lag.",
)
LAG_TOO_LONG = Mistake(
    "lag-one-too-long",
    "pairs values that are one period too far apart",
    "At lag $k$, $y_t$ is paired with $y_{t-k}$, which leaves $k - 1$ values between them.",
)
LAG_TOO_SHORT = Mistake(
    "lag-one-too-short",
    "pairs values that are one period too close together",
    "At lag $k$, $y_t$ is paired with $y_{t-k}$, which gives $T - k$ products.",
)
PRODUCT_SIGNS_DROPPED = Mistake(
    "product-signs-dropped",
    "adds the lagged products without their signs",
    "A pair on opposite sides of the mean has a negative product, which lowers the "
    "autocorrelation.",
)


class Given(Givens, frozen=True):
    y: tuple[Number, ...]
    lags: tuple[int, ...] = (1,)

    def check(self) -> None:
        require_series(self.y, 3)
        require(len(set(self.y)) > 1, "A constant series has no autocorrelation.")
        require(1 <= len(set(self.lags)) == len(self.lags) <= 4, "Give 1 to 4 different lags.")
        require(
            all(1 <= lag < len(self.y) for lag in self.lags),
            "Each lag must be at least 1 and less than the length of y.",
        )


def draw(dice: Dice) -> Given:
    return Given(draw_around_whole_mean(dice, dice.whole(6, 8)), (1, dice.choice((2, 2, 3))))


def _at_lag(lag: int, deviations: list[Number], squares: Number, work: Work) -> None:
    n, early, late = len(deviations), deviations[:-lag], deviations[lag:]
    right = lagged_products(deviations, lag)

    def lagged(by: int) -> Number:
        return lagged_products(deviations, by)

    # Small whole numbers often give the same sum, and then these leave no trace.
    pairings = {
        LAG_TOO_LONG: lagged(lag + 1) if lag + 1 < n else right,
        LAG_TOO_SHORT: lagged(lag - 1) if lag > 1 else right,
        PRODUCT_SIGNS_DROPPED: total(abs(a * b) for a, b in zip(early, late, strict=True)),
    }
    products = work.step(f"products_{lag}", right, differing(right, pairings))
    work.step(
        f"r_{lag}",
        products / squares,
        {
            **other_ratios(deviations, lag, products, work),
            EACH_SUM_AVERAGED: lambda: (products / (n - lag)) / (squares / n),
            OVER_SAMPLE_VARIANCE: (lambda: (products / (n - lag)) / (squares / (n - 1)))
            if lag > 1
            else None,
            DIVISORS_DIFFER: lambda: (products / n) / (squares / (n - 1)),
            AUTOCOVARIANCE_GIVEN: lambda: products / n,
            SUM_OVER_VARIANCE: lambda: products / (squares / (n - 1)),
            PRODUCTS_GIVEN: products,
            FIRST_LAG_POWERED: (lambda: (lagged(1) / squares) ** lag) if lag > 1 else None,
        },
    )


def solve(g: Given, work: Work) -> None:
    centre = work.step("mean", mean(g.y), {NOT_CENTRED: 0})
    deviations = deviations_from(centre, g.y, work)
    squares = work.step("sum_of_squares", total(d**2 for d in deviations))
    for lag in map(int, g.lags):
        _at_lag(lag, deviations, squares, work)


def parts(g: Given) -> list[Ask]:
    return [
        ask.number(
            f"r_{lag}",
            f"Calculate the sample autocorrelation at lag {lag}.",
            places=3,
            bounds=(-1, 1),
        )
        for lag in g.lags
    ]


TYPE = ProblemType(
    title="Sample autocorrelation",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        SHORT_DENOMINATOR,
        DENOMINATOR_ENDS_EARLY,
        PEARSON_ON_PAIRS,
        NOT_CENTRED,
        EACH_SUM_AVERAGED,
        OVER_SAMPLE_VARIANCE,
        DIVISORS_DIFFER,
        AUTOCOVARIANCE_GIVEN,
        LAG_TOO_SHORT,
        LAG_TOO_LONG,
        FIRST_LAG_POWERED,
        SUM_OVER_VARIANCE,
        PRODUCTS_GIVEN,
        PRODUCT_SIGNS_DROPPED,
    ),
)
