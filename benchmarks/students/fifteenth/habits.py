"""Reading the givens, and the accidents that many questions share."""

from fractions import Fraction

from students.pencil import NoRoomError

LOOKALIKES = {"0": "6", "1": "7", "3": "8", "4": "9", "5": "6", "6": "0", "7": "1", "8": "3"}


def read(given, *names):
    """The named givens as floats, or as lists of floats."""
    return [_floats(given[name]) for name in names]


def _floats(value):
    if isinstance(value, tuple | list):
        return [_floats(entry) for entry in value]
    return float(Fraction(value))


def pick(pencil, options):
    options = list(options)
    if not options:
        raise NoRoomError
    return pencil.dice.choice(options)


def without(values, index):
    return values[:index] + values[index + 1 :]


def transpose_one(pencil, values):
    """The list with two neighbouring digits swapped in one entry."""
    index = pick(pencil, (i for i, value in enumerate(values) if _swappable(value)))
    return [pencil.transposed(value) if i == index else value for i, value in enumerate(values)]


def _swappable(value):
    digits = f"{abs(value):.10g}".removeprefix("0.").replace(".", "")
    return len(set(digits)) > 1 and digits[1:] != "0"


def misread(pencil, value):
    """The number with one digit, other than a leading zero, taken for one that looks like it."""
    text = f"{value:.10g}"
    start = len(text) - len(text.lstrip("-0."))
    index = pick(pencil, (i for i in range(start, len(text)) if text[i] in LOOKALIKES))
    wrong = float(text[:index] + LOOKALIKES[text[index]] + text[index + 1 :])
    if not wrong:
        raise NoRoomError
    return wrong


def off_by(pencil, value, step):
    """A carry or a borrow gone wrong, in either direction."""
    return value + pencil.dice.choice((-step, step))


def verdict(exceeds):
    """The option's index where the first option is the significant outcome."""
    return 0 if exceeds else 1
