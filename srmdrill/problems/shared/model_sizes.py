"""Counting a model's coefficients from the ways in which a statement can give its size."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Literal, TypeAlias

from srmdrill.engine import Dice, Givens, Mistake, Number, Work, require
from srmdrill.problems.shared.mistakes import FACTOR_AS_LEVELS, FACTOR_AS_ONE, INTERCEPT_OMITTED

REFERENCE_INTERCEPT_OMITTED = Mistake(
    "reference-intercept-omitted",
    "leaves the intercept out of the residual degrees of freedom",
    "The intercept uses up a degree of freedom too: with $k$ slopes, $n - k - 1$ remain.",
)
INTERCEPT_TWICE = Mistake(
    "intercept-counted-twice",
    "counts the intercept twice",
    "A count of coefficients already includes the intercept. Add one only to a count of slopes.",
)
INTERCEPT_ASSUMED = Mistake(
    "intercept-assumed",
    "counts an intercept that the model does not have",
    "These models pass through the origin, so their only coefficients are the slopes.",
)
INTERCEPT_AS_SLOPE = Mistake(
    "intercept-counted-as-slope",
    "counts the intercept among the slopes",
    "This formula counts the slopes only: one fewer than the coefficients, when one of those is "
    "the intercept.",
)
RESIDUAL_DF_AS_COUNT = Mistake(
    "residual-df-as-count",
    "takes the residual degrees of freedom for the model's size",
    "The residual degrees of freedom are what the model leaves. Subtract them from $n$ to find "
    "its number of coefficients.",
)

Size: TypeAlias = Literal["slopes", "coefficients", "df", "names"]
SIZES: tuple[Size, ...] = ("slopes", "slopes", "coefficients", "df", "names")
SIZE_GUISE = ("size", "levels", "tabled")
# A story names this many numeric predictors.
MOST_NAMED = 8
MOST_SLOPES = 1000
MOST_OBSERVATIONS = 10**6


class SizedModels(Givens, frozen=True, kw_only=True):
    """The givens that say how a statement describes its models."""

    size: Size = "slopes"
    # With names: the levels of a factor among the predictors.
    levels: int = 0
    tabled: bool = False

    def check_names(self, slopes: Sequence[int], intercept: bool = True) -> None:
        """`slopes` are the sizes of the models that hold the factor."""
        require(
            (self.size != "names" and not self.levels)
            or (self.size == "names" and intercept and can_be_named(slopes, self.levels)),
            "Named predictors need size=names, an intercept, a factor with 3 or more levels, "
            f"enough slopes for that factor, and at most {MOST_NAMED} other predictors.",
        )


def can_be_named(slopes: Sequence[int], levels: int) -> bool:
    return 2 < levels <= min(slopes) + 1 and max(slopes) < levels + MOST_NAMED


def require_degrees_of_freedom(n: int, slopes: Sequence[int], intercept: bool = True) -> None:
    require(min(slopes) >= 0, "A count cannot be negative.")
    require(
        n > max(slopes) + intercept,
        "n must exceed each model's number of coefficients, or no degrees of freedom remain.",
    )
    require(
        n <= MOST_OBSERVATIONS and max(slopes) <= MOST_SLOPES,
        f"The limits are {MOST_OBSERVATIONS:,} observations and {MOST_SLOPES:,} slopes.",
    )


def require_positive_rss(rss: Iterable[Number]) -> None:
    require(all(value.p > 0 for value in rss), "Each RSS must be positive.")


def draw_sizes(dice: Dice, models: int, size: str, least_levels: int = 3) -> tuple[list[int], int]:
    """Ascending numbers of slopes, and the levels of their factor if the predictors are named."""
    levels = dice.whole(least_levels, 5) if size == "names" else 0
    return sorted(dice.sample(range(levels or 1, (levels or 2) + 6), models)), levels


def draw_falling_rss(
    dice: Dice, n: int, slopes: Sequence[int], variance: int, price: int
) -> list[int]:
    """An RSS for each of the ascending sizes.

    A slope saves about `price` variances on average, so a criterion that charges as much for it
    may pick any of the models.
    """
    rss = [variance * (n - slopes[-1] - 1) + dice.whole(0, 3 * variance)]
    for larger, k in pairwise(reversed(slopes)):
        rss.append(rss[-1] + dice.whole(1, 2 * price * variance * (larger - k)))
    return rss[::-1]


def count_slopes(work: Work, slopes: int, levels: int) -> int:
    """The slopes of a model that holds a factor with so many levels (0 for no factor)."""
    if levels and work.made(FACTOR_AS_ONE):
        slopes -= levels - 2
    if levels and work.made(FACTOR_AS_LEVELS):
        slopes += 1
    return slopes


def count_coefficients(
    work: Work,
    slopes: int,
    size: str,
    levels: int,
    intercept: bool = True,
    omitted: Mistake = INTERCEPT_OMITTED,
) -> int:
    slopes = count_slopes(work, slopes, levels)
    if not intercept:
        return slopes + 1 if work.made(INTERCEPT_ASSUMED) else slopes
    if size == "coefficients" and work.made(INTERCEPT_TWICE):
        return slopes + 2
    return slopes if work.made(omitted) else slopes + 1


def count_residual_df(
    work: Work, n: int, slopes: int, size: str, levels: int, intercept: bool = True
) -> int:
    if size == "df":
        return int(n - slopes - intercept)
    omitted = REFERENCE_INTERCEPT_OMITTED
    return n - count_coefficients(work, slopes, size, levels, intercept, omitted)
