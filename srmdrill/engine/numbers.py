"""Exact numbers for solvers."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, TypeAlias

from sympy import Rational

from srmdrill.engine.rational import rational
from srmdrill.engine.wrapped import Wrapped
from srmdrill.errors import AuthorError
from srmdrill.values.decimals import Ratio, in_units, is_exact, places_for_figures

Number: TypeAlias = Rational

NO_FLOATS = "Write 0.2 as exact(0.2), and divide two ints with ratio()."
# A float that prints more decimals than this came from a division, not from an author's keyboard.
MOST_TYPED_DECIMALS = 12


def exact(value: float | str | Ratio) -> Number:
    """A Number from an int, a Fraction, or a decimal such as 1.96."""
    if isinstance(value, float | str):
        return _as_typed(value)
    if isinstance(value, Wrapped):
        return exact(value.bare())
    return rational(value.numerator, value.denominator)


@lru_cache(maxsize=1024)
def _as_typed(value: float | str) -> Number:
    number = exact(Rational(str(value)))
    if isinstance(value, float) and not is_exact(number, MOST_TYPED_DECIMALS):
        raise AuthorError(f"{value} is not an exact decimal. Write a third as ratio(1, 3).")
    return number


def ratio(top: Number | int, bottom: Number | int) -> Number:
    """Exact division, where Python's `/` on two ints would give a float."""
    if isinstance(top, int) and isinstance(bottom, int):
        return rational(top, bottom)
    return top / bottom  # type: ignore[return-value]


def total(values: Iterable[Number | int]) -> Number:
    result = sum(values)
    return rational(result) if isinstance(result, int) else result


def mean(values: Iterable[Number | int]) -> Number:
    listed = list(values)
    return total(listed) / len(listed)


def rounded(value: Ratio, places: int) -> Number:
    """To so many decimal places, with halves away from zero. -2 rounds to hundreds."""
    if places < 0:
        unit: int = 10**-places
        return rational(in_units(rational(value.numerator, value.denominator * unit), 0) * unit)
    return rational(in_units(value, places), 10**places)


def usual_places(value: Ratio) -> int:
    """Two as a rule, more where three significant figures need them, fewer for a large amount."""
    for_three_figures = places_for_figures(value, 3)
    if for_three_figures < 0:
        return max(0, 2 + for_three_figures)
    return min(8, max(2, for_three_figures))


def each(change: Callable[[Any], Any], value: Any) -> Any:
    """Apply `change` to a value, or to every entry of a tuple however deeply it is nested."""
    if type(value) is tuple:
        return tuple(each(change, entry) for entry in value)
    return change(value)
