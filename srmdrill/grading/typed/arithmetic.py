"""A small calculator, exact except for roots and logarithms, with limits on its work."""

import re
from collections.abc import Callable
from decimal import Context, Decimal, Overflow, Underflow
from fractions import Fraction

from srmdrill.grading.typed.numerals import NUMERAL, CommaStyle, read_numeral
from srmdrill.grading.typed.spelling import Unreadable

MAX_DEPTH = 20
MAX_EXPONENT = 300
_LARGEST = 10**MAX_EXPONENT
# Of a numerator or a denominator on the way: 3,000 digits.
_MAX_BITS = 10_000
_FIGURES = 30

_TOKEN = re.compile(rf"( ?)(?:({NUMERAL})(?: ?e([-+]?\d+))?|(\*\*|log_?10|[^\W\d]+|.))")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_TIMES = ("*", "x", "·")
_POWER = ("^", "**")
_FUNCTIONS: dict[str, Callable[[Context, Decimal], Decimal]] = {
    "sqrt": Context.sqrt,
    "ln": Context.ln,
    "exp": Context.exp,
    "log10": Context.log10,
    "log_10": Context.log10,
}
_CONSTANTS = {
    "e": Fraction("2.718281828459045235360287471352662497757"),
    "pi": Fraction("3.141592653589793238462643383279502884197"),
}


def _too_large() -> Unreadable:
    return Unreadable(
        f"A value is too large or too small: the limit is 10 to the power ±{MAX_EXPONENT}."
    )


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _bounded(value: Fraction) -> Fraction:
    top, bottom = abs(value.numerator), value.denominator
    if _bits(value) > _MAX_BITS or top > bottom * _LARGEST or 0 < top * _LARGEST < bottom:
        raise _too_large()
    return value


def _approximately(function: Callable[..., Decimal], figures: int, *values: Fraction) -> Fraction:
    context = Context(prec=figures, Emax=MAX_EXPONENT, Emin=-MAX_EXPONENT, traps=[])
    result = function(context, *(context.divide(v.numerator, v.denominator) for v in values))
    if context.flags[Overflow] or context.flags[Underflow]:
        raise _too_large()
    if not result.is_finite():
        raise Unreadable("A root, a power or a logarithm here has no real value.")
    return Fraction(result)


class _Calculator:
    """Recursive descent. A token is a number, a word or a sign; the empty one ends the text."""

    def __init__(self, text: str, comma: CommaStyle | None) -> None:
        self.tokens: list[Fraction | str] = []
        self.follows_space: list[bool] = []
        for space, numeral, exponent, other in _TOKEN.findall(text):
            if numeral:
                value = read_numeral(numeral, comma)
                if exponent and abs(int(exponent)) > MAX_EXPONENT:
                    raise _too_large()
                other = _bounded(value * Fraction(10) ** int(exponent)) if exponent else value
            self.tokens.append(other)
            self.follows_space.append(bool(space))
        self.tokens.append("")
        self.position = 0
        self.depth = 0
        self.exact = True

    @property
    def next(self) -> Fraction | str:
        return self.tokens[self.position]

    def take(self) -> Fraction | str:
        self.position += 1
        return self.tokens[self.position - 1]

    def unexpected(self) -> Unreadable:
        token = self.next
        if isinstance(token, Fraction) or token in (",", ";"):
            return Unreadable("There is more than one number here.")
        if token == "log":
            return Unreadable("'log' could be to base e or to base 10: write ln or log10.")
        return Unreadable(
            f"This is not a number: '{token}' is not understood."
            if token
            else "This is not a number: it stops short."
        )

    def approximate(self, function: Callable[..., Decimal], *values: Fraction) -> Fraction:
        self.exact = False
        return _approximately(function, _FIGURES + 10, *values)

    def sum(self) -> Fraction:
        value = self.product()
        while self.next in ("+", "-"):
            sign = 1 if self.take() == "+" else -1
            value = _bounded(value + sign * self.product())
        return value

    def product(self) -> Fraction:
        value = self.signed()
        divided = False
        while True:
            if self.next == "/" or self.next in _TIMES:
                self.refuse_a_raised_point()
                divided = self.take() == "/"
                value = _bounded(value / self.signed() if divided else value * self.signed())
            elif self.next in _CLOSERS or self.next in _FUNCTIONS or self.next in _CONSTANTS:
                # 1/2(3) is read both ways, and in 8 (264/33) the brackets hold the working.
                if divided or (self.next in _CLOSERS and self.follows_space[self.position]):
                    raise Unreadable("It is not clear what is multiplied: write * and brackets.")
                value = _bounded(value * self.signed())
            else:
                return value

    def refuse_a_raised_point(self) -> None:
        if self.next == "·" and len(self.tokens) <= 5 and not self.follows_space[self.position]:
            raise Unreadable("A raised dot could be a decimal point or a times sign.")

    def signed(self) -> Fraction:
        self.depth += 1
        if self.depth > MAX_DEPTH + 1:
            raise Unreadable(f"Brackets and powers are nested past the limit of {MAX_DEPTH}.")
        sign = -1 if self.next == "-" else 1
        if self.next in ("+", "-"):
            self.take()
        value = self.atom()
        if self.next in _POWER:
            self.take()
            value = self.power(value, self.signed())
        self.depth -= 1
        return sign * value

    def power(self, base: Fraction, exponent: Fraction) -> Fraction:
        if exponent.denominator == 1 and _bits(base) * abs(exponent) <= _MAX_BITS:
            return _bounded(base**exponent.numerator)
        return self.approximate(Context.power, base, exponent)

    def bracketed(self) -> Fraction:
        if self.next not in _CLOSERS:
            raise self.unexpected()
        closer = _CLOSERS[str(self.take())]
        value = self.sum()
        if self.next != closer:
            raise self.unexpected()
        self.take()
        return value

    def atom(self) -> Fraction:
        token = self.next
        if isinstance(token, Fraction):
            self.take()
            return token
        if token in _CONSTANTS:
            self.take()
            if token == "e" and self.next not in _POWER:
                raise Unreadable("This is not a number: 'e' needs a power, as in 2e-3 or e^2.")
            self.exact = False
            return _CONSTANTS[token]
        if token == "frac":
            self.take()
            return _bounded(self.bracketed() / self.bracketed())
        if token in _FUNCTIONS:
            self.take()
            return self.approximate(_FUNCTIONS[token], self.argument())
        return self.bracketed()

    def argument(self) -> Fraction:
        if self.next == "[":
            raise Unreadable("Write a function's argument in round brackets.")
        if not isinstance(self.next, Fraction):
            return self.bracketed()
        value = self.atom()
        if self.next in _POWER or self.next == "/" or self.next in _CLOSERS:
            raise Unreadable("It is not clear where the function ends: use brackets.")
        return value


def numerals_in(text: str, comma: CommaStyle | None) -> tuple[Fraction, ...]:
    return tuple(token for token in _Calculator(text, comma).tokens if isinstance(token, Fraction))


def evaluate(text: str, comma: CommaStyle | None) -> Fraction:
    """The value of tidied, lower-case text."""
    calculator = _Calculator(text, comma)
    try:
        value = calculator.sum()
    except ZeroDivisionError:
        raise Unreadable("This divides by zero.") from None
    if calculator.next != "":
        raise calculator.unexpected()
    # Dropping the guard digits makes sqrt(2)^2 exactly 2.
    return value if calculator.exact else _approximately(Context.plus, _FIGURES, value)
