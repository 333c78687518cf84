"""Degrees of freedom and sums of squares in a least-squares fit, with their mistakes."""

from typing import Literal, TypeAlias

from srmdrill.engine import Mistake, Number, Work, require
from srmdrill.problems.shared.mistakes import DIVIDED_BY_N
from srmdrill.problems.shared.model_sizes import (
    REFERENCE_INTERCEPT_OMITTED,
    require_degrees_of_freedom,
)

# How a statement gives the spread of x: its sample standard deviation, or its sum of squares.
Spread: TypeAlias = Literal["sd", "sxx"]

# Past this, a logged response would be too large to print.
LARGEST_LOG = 30

DF_N_MINUS_1 = Mistake(
    "df-n-minus-1",
    "takes n - 1 degrees of freedom",
    "$n - 1$ is for a sample mean. A regression loses one degree of freedom for each coefficient, "
    "so $k$ slopes and an intercept leave $n - k - 1$.",
)
N_TIMES_VARIANCE = Mistake(
    "sample-variance-times-n",
    "uses n in place of n - 1 with a sample variance",
    "A sample variance is the sum of squares over $n - 1$, so multiply it by $n - 1$ to get that "
    "sum back.",
)
VARIANCE_FOR_SXX = Mistake(
    "variance-for-sum-of-squares",
    "uses a sample variance in place of its sum of squares",
    "The formula needs the sum of squared deviations from the mean, which is $n - 1$ times the "
    "sample variance.",
)
SIGN_LOST = Mistake(
    "correlation-sign-lost",
    "loses the sign of a correlation",
    "A correlation has the sign of its slope. Squaring hides that sign, so put it back.",
)
LOG_NOT_UNDONE = Mistake(
    "log-not-undone",
    "leaves the answer on the log scale",
    r"The model is for $\ln y$. Exponentiate its result to return to the units of $y$.",
)
DF_N_MINUS_2 = Mistake(
    "df-n-minus-2",
    "takes n - 2 degrees of freedom with several slopes",
    "$n - 2$ is for a line with one slope. Each further slope costs one more degree of freedom, "
    "so $k$ slopes and an intercept leave $n - k - 1$.",
)
RESIDUAL_DF_TIMES_VARIANCE = Mistake(
    "sample-variance-times-residual-df",
    "uses the residual degrees of freedom with a sample variance",
    "The residual degrees of freedom go with $s^2$ only. The sample variance of $x$ or of $y$ "
    "has lost just one, for its mean, so multiply it by $n - 1$.",
)
SD_FOR_SXX = Mistake(
    "sd-for-sum-of-squares",
    "uses the standard deviation of x in place of its sum of squares",
    r"The formula needs $\sum (x_i - \bar x)^2$. Square $s_x$, then multiply by $n - 1$.",
)
TOTAL_FOR_RESIDUAL = Mistake(
    "total-taken-as-residual",
    "uses the total variation in place of the residual variation",
    "The total includes what the model explains. The error variance is estimated from the rest "
    "alone, which is the share $1 - R^2$ of the total.",
)
S_OMITTED = Mistake(
    "error-variance-omitted",
    "leaves s out of a standard error",
    "The predictors give only a multiple of the error variance. Multiply that by $s^2$, or its "
    "root by $s$.",
)
ONE_OVER_N_OMITTED = Mistake(
    "one-over-n-omitted",
    "leaves 1/n out of the leverage",
    "With an intercept, even an observation at the mean of the predictor has leverage $1/n$.",
)
X_NOT_CENTRED = Mistake(
    "x-not-centred",
    "does not subtract the mean of x in the leverage",
    r"Leverage measures how far a value lies from the centre of the data, so it is $x - \bar x$ "
    "that is squared.",
)
NOT_CENTRED = Mistake(
    "sums-not-centred",
    "uses raw sums in the slope",
    r"$\sum xy / \sum x^2$ is the slope of a line through the origin. With an intercept, both sums "
    "are taken about the means.",
)
INTERCEPT_SIGN = Mistake(
    "intercept-formula-sign",
    "adds the slope term in finding the intercept",
    r"The line passes through the means, so $\bar y = b_0 + b_1 \bar x$. To get $b_0$, subtract "
    r"$b_1 \bar x$ from $\bar y$.",
)
RATIO_OF_MEANS = Mistake(
    "slope-as-ratio-of-means",
    "takes the mean of y over the mean of x as the slope",
    "That ratio does not minimize the squared errors. A least-squares slope divides a sum of "
    "products of $x$ and $y$ by a sum of squares of $x$.",
)
SQUARE_GIVEN = Mistake(
    "squared-correlation-given",
    "gives the square of the correlation",
    "That is the share of the variation that the predictor explains. The correlation is its "
    "root, with the sign of the slope.",
)
R2_SQUARED = Mistake(
    "r2-squared-again",
    "squares R-squared",
    "The coefficient of determination is already a square, so it goes in as it stands.",
)
INTERACTION_AS_ONE = Mistake(
    "interaction-counted-as-one",
    "counts a factor's interaction as one slope",
    "The numeric predictor multiplies each indicator in turn, so its interaction with a factor "
    "of $c$ levels adds $c - 1$ slopes.",
)

# With one slope, both leave n - 1.
ALIKE_DF = (DF_N_MINUS_1, REFERENCE_INTERCEPT_OMITTED)


def require_residual_df(n: int, slopes: int) -> None:
    require(slopes >= 1, "slopes must be at least 1.")
    require_degrees_of_freedom(n, [slopes])


def df_of_a_line(n: int, slopes: int) -> int | None:
    """n - 2, unless that is right (one slope) or is the intercept forgotten (two)."""
    return n - 2 if slopes > 2 else None


def residual_df(n: int, slopes: int, work: Work, *, divisor: bool = False) -> Number:
    """With `divisor`, a sum of squares is about to be divided by it."""
    wrong = {
        DF_N_MINUS_1: n - 1,
        REFERENCE_INTERCEPT_OMITTED: n - slopes,
        DIVIDED_BY_N: n if divisor else None,
        DF_N_MINUS_2: df_of_a_line(n, slopes),
    }
    return work.step("residual_df", n - slopes - 1, wrong)


def centring_shows(x: Number, centre: Number) -> bool:
    """False where x is as far from zero as from its mean."""
    return centre not in (0, 2 * x)


def sum_of_squares_x(x_spread: Number, spread: Spread, df: int, work: Work) -> Number:
    if spread == "sxx":
        return work.step("sxx", x_spread)
    wrong = {VARIANCE_FOR_SXX: x_spread**2, SD_FOR_SXX: x_spread}
    return work.step("sxx", df * x_spread**2, wrong)
