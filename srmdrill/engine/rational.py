"""sympy rationals whose arithmetic with each other is quick.

sympy converts and caches the operands of every operation, and sends a power through its symbolic
rules: squaring a number takes as long as a whole replay should. These subclasses work on the two
integers directly, and leave any other operand to sympy.
"""

import operator
from collections.abc import Callable
from math import gcd
from typing import Any

from sympy import Integer, Rational

from srmdrill.engine.wrapped import Wrapped

_blank = object.__new__


def rational(top: int, bottom: int = 1) -> Rational:
    """As `Rational(top, bottom)`."""
    if bottom != 1:
        if not bottom:
            return Rational(top, 0)
        common = gcd(top, bottom) if bottom > 0 else -gcd(top, bottom)
        top, bottom = top // common, bottom // common
    if bottom == 1:
        number: Any = _blank(_Whole)
    else:
        number = _blank(_Quick)
        number.q = bottom
    # All that sympy's own constructor sets, without the cost of calling it.
    number.p, number._args, number._mhash = top, (), None
    number._assumptions = number.default_assumptions
    return number  # type: ignore[no-any-return]


def _method(
    operation: Callable[[Any, Any], Any], on_integers: Callable[[int, int, int, int], Any]
) -> Callable[[Any, Any], Any]:
    """`on_integers` takes the a, b, c and d of a/b and c/d."""

    def method(self: Any, other: Any) -> Any:
        if type(other) is int:
            return on_integers(self.p, self.q, other, 1)
        if isinstance(other, Rational):
            return on_integers(self.p, self.q, other.p, other.q)
        return NotImplemented if isinstance(other, Wrapped) else operation(self._sympy_(), other)

    return method


def _power(a: int, b: int, c: int, d: int) -> Any:
    if d != 1:
        return Rational(a, b) ** Rational(c, d)
    return rational(a**c, b**c) if c >= 0 else rational(b**-c, a**-c)


class _Quick(Rational):
    __slots__ = ()
    # sympy's symbolic rules know 0, 1 and 1/2 only as its own objects, so it must convert these.
    __sympy__ = None

    # Plain attributes are read faster than sympy's properties.
    numerator, denominator = Rational.p, Rational.q

    def _sympy_(self) -> Rational:
        return Rational(self.p, self.q)

    __add__ = __radd__ = _method(operator.add, lambda a, b, c, d: rational(a * d + c * b, b * d))
    __sub__ = _method(operator.sub, lambda a, b, c, d: rational(a * d - c * b, b * d))
    __rsub__ = _method(lambda x, y: y - x, lambda a, b, c, d: rational(c * b - a * d, b * d))
    __mul__ = __rmul__ = _method(operator.mul, lambda a, b, c, d: rational(a * c, b * d))
    __truediv__ = _method(operator.truediv, lambda a, b, c, d: rational(a * d, b * c))
    __rtruediv__ = _method(lambda x, y: y / x, lambda a, b, c, d: rational(b * c, a * d))
    __pow__ = _method(operator.pow, _power)
    __rpow__ = _method(lambda x, y: y**x, lambda a, b, c, d: _power(c, d, a, b))
    __eq__ = _method(operator.eq, lambda a, b, c, d: a == c and b == d)
    __ne__ = _method(operator.ne, lambda a, b, c, d: a != c or b != d)
    __lt__ = _method(operator.lt, lambda a, b, c, d: a * d < c * b)
    __le__ = _method(operator.le, lambda a, b, c, d: a * d <= c * b)
    __gt__ = _method(operator.gt, lambda a, b, c, d: a * d > c * b)
    __ge__ = _method(operator.ge, lambda a, b, c, d: a * d >= c * b)

    def __neg__(self) -> Rational:
        return rational(-self.p, self.q)

    def __abs__(self) -> Rational:
        return rational(abs(self.p), self.q)

    def __bool__(self) -> bool:
        return self.p != 0

    def __hash__(self) -> int:
        return hash(self.p if self.q == 1 else self._sympy_())


class _Whole(_Quick, Integer):
    __slots__ = ()
    denominator = 1
