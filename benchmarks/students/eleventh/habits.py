"""Reading the question, and the accidents that happen in the same way whatever the topic."""

from fractions import Fraction
from math import sqrt

from students.pencil import NoRoomError, to_places

CHI_SQUARE_5_PERCENT = {1: 3.841, 2: 5.991, 3: 7.815, 4: 9.488, 5: 11.070, 6: 12.592}
REJECT, DO_NOT_REJECT = 0, 1
LOOKALIKE_DIGITS = {"0": "6", "1": "7", "3": "8", "4": "9", "5": "6", "6": "0", "7": "1", "8": "3"}


def read(given, *names):
    """The named givens as floats, or as lists of them."""
    return [_floats(given[name]) for name in names]


def _floats(value):
    if isinstance(value, tuple | list):
        return [_floats(entry) for entry in value]
    return float(Fraction(str(value)))


def require(condition):
    if not condition:
        raise NoRoomError


def root(value):
    """A student who met the root of a negative number would go back and find the slip."""
    require(value > 0)
    return sqrt(value)


def decision(statistic, critical):
    return REJECT if statistic > critical else DO_NOT_REJECT


def pick(pencil, values, suits=bool):
    """The position of a random value that suits the slip: by default, any but a zero."""
    positions = [i for i, value in enumerate(values) if suits(value)]
    require(positions)
    return pencil.dice.choice(positions)


def change_one(pencil, values, change, suits=bool):
    """A copy of the values, with a random suitable one changed."""
    values = list(values)
    i = pick(pencil, values, suits)
    values[i] = change(values[i])
    return values


def drop_one(pencil, values):
    return change_one(pencil, values, lambda _: 0.0)


def lose_one_minus(pencil, values):
    return change_one(pencil, values, abs, lambda value: value < 0)


def transpose_one(pencil, values):
    """Swaps neighbouring digits in one of the values that have two different ones."""
    return change_one(pencil, values, pencil.transposed, _has_digits_to_swap)


def _has_digits_to_swap(value):
    return len(set(f"{abs(value):.10g}".replace(".", "").strip("0"))) > 1


def last_digit_misread(value):
    """The last digit taken for one that looks like it."""
    text = f"{value:.10g}"
    require(text[-1] in LOOKALIKE_DIGITS)
    return float(text[:-1] + LOOKALIKE_DIGITS[text[-1]])


def off_by(pencil, value, step):
    """A carry or a borrow gone wrong."""
    return value + pencil.dice.choice((-step, step))


def kept_or_rounded(pencil, slip, value, places):
    """A result on the way, which under the slip is cut down to so many decimals."""
    return coarsened(value, places) if pencil.slips(slip) else pencil.keep(value)


def coarsened(value, places):
    rounded = to_places(value, places)
    require(rounded and abs(rounded - value) > 1e-9)
    return rounded
