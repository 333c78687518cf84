"""Reading the question, the printed critical values, and accidents that many scripts share."""

from fractions import Fraction
from math import sqrt

from students.pencil import NoRoomError, to_places

# Upper 5% points of F, by numerator and denominator degrees of freedom.
F_CRITICAL = {(2, 4): 6.944, (2, 8): 4.459, (3, 5): 5.409, (3, 10): 3.708}


def as_floats(value):
    if isinstance(value, tuple | list):
        return [as_floats(entry) for entry in value]
    return float(Fraction(value))


def read(given, names):
    """The givens with these space-separated names, as floats or lists of floats."""
    return [as_floats(given[name]) for name in names.split()]


def t_critical(df):
    """The upper 2.5% point of t as the question prints it, by Fisher's expansion."""
    terms = (1.959964, 2.372271, 2.822499, 2.555850, 1.589534, 0.732898)
    return to_places(sum(term / df**power for power, term in enumerate(terms)), 3)


def verdict(statistic, critical):
    """The index of Reject or of Do not reject."""
    return 0 if statistic > critical else 1


def root(value):
    """A student whose calculator refuses the root goes back and finds the slip."""
    if value <= 0:
        raise NoRoomError
    return sqrt(value)


def pick(pencil, options):
    options = list(options)
    if not options:
        raise NoRoomError
    return pencil.dice.choice(options)


def swappable(value):
    """Whether the number has two different digits, leading zeros aside."""
    digits = f"{abs(value):.10g}".replace(".", "").lstrip("0")
    return len(set(digits)) > 1 and digits[1:].strip("0") != ""


def one_transposed(pencil, values, among=None):
    """A copy in which one entry has two neighbouring digits swapped."""
    among = range(len(values)) if among is None else among
    row = pick(pencil, (i for i in among if swappable(values[i])))
    return [pencil.transposed(value) if i == row else value for i, value in enumerate(values)]


def one_dropped(pencil, terms):
    """A copy that lacks one of the terms that are not zero."""
    row = pick(pencil, (i for i, term in enumerate(terms) if abs(term) > 1e-9))
    return terms[:row] + terms[row + 1 :]


def off_by(pencil, value, step):
    """One step too high or too low, as after a wrong carry, but never across zero."""
    return pick(pencil, (wrong for wrong in (value - step, value + step) if wrong * value > 0))


def misread(pencil, value):
    """The number with one digit taken for its lookalike: 1 and 7, 3 and 8, 4 and 9, 5 and 6."""
    lookalikes = dict(zip("17384956", "71839465", strict=True))
    text = f"{value:.10g}"
    place = pick(pencil, (i for i, digit in enumerate(text) if digit in lookalikes))
    return float(text[:place] + lookalikes[text[place]] + text[place + 1 :])
