"""Reading, copying and rounding habits that the students share."""

from fractions import Fraction
from math import sqrt

from students.pencil import NoRoomError, to_places

LOOKALIKES = {"1": "7", "7": "1", "3": "8", "8": "3", "4": "9", "9": "4", "5": "6", "6": "5"}
KEYPAD_ROWS = ("123", "456", "789")

REJECT, DO_NOT_REJECT = 0, 1


def read(given, names):
    """The givens with these space-separated names, as floats or lists of them."""
    return [_floats(given[name]) for name in names.split()]


def _floats(value):
    if isinstance(value, tuple | list):
        return [_floats(entry) for entry in value]
    return float(Fraction(value))


def root(value):
    """A student who meets a negative variance goes back and finds the slip."""
    if value <= 0:
        raise NoRoomError
    return sqrt(value)


def verdict(statistic, critical):
    return REJECT if statistic > critical else DO_NOT_REJECT


def pick(pencil, options):
    options = list(options)
    if not options:
        raise NoRoomError
    return pencil.dice.choice(options)


def rounded(pencil, slip, value, places):
    """A result on the way, kept to only `places` decimals under the slip."""
    return to_places(value, places) if pencil.slips(slip) else pencil.keep(value)


def transposed(pencil, slip, value):
    return pencil.transposed(value) if pencil.slips(slip) else value


def one_transposed(pencil, slip, values, among=None):
    """Under the slip, one of the values (at an index in `among`) has two digits swapped."""
    values = list(values)
    if pencil.slips(slip):
        index = pick(pencil, range(len(values)) if among is None else among)
        values[index] = pencil.transposed(values[index])
    return values


def misread(pencil, slip, value):
    """Under the slip, one digit is taken for another that looks like it."""
    return _with_digit_changed(pencil, value, LOOKALIKES) if pencil.slips(slip) else value


def miskeyed(pencil, slip, value):
    """Under the slip, the finger lands on the key to the left or right of one digit."""
    if not pencil.slips(slip):
        return value
    neighbours = {}
    for left, middle, right in KEYPAD_ROWS:
        neighbours |= {left: middle, middle: left + right, right: middle}
    return _with_digit_changed(pencil, value, neighbours)


def _with_digit_changed(pencil, value, replacements):
    text = f"{value:.10g}"
    index = pick(pencil, (i for i, digit in enumerate(text) if digit in replacements))
    return float(text[:index] + pick(pencil, replacements[text[index]]) + text[index + 1 :])


def off_by(pencil, slip, value, step):
    """Under the slip, a carry or a count goes wrong by `step`, either way."""
    return value + pick(pencil, (-step, step)) if pencil.slips(slip) else value


def total(pencil, slip, terms):
    """The sum, which under the slip skips one nonzero term."""
    if pencil.slips(slip):
        return sum(terms) - pick(pencil, (term for term in terms if term))
    return sum(terms)
