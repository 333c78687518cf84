"""Reading the givens, and the small accidents that many questions share."""

from fractions import Fraction

from students.pencil import NoRoomError

REJECT, DO_NOT_REJECT = 0, 1
# Upper 5% points by degrees of freedom.
CHI_SQUARE_5 = {1: 3.841, 2: 5.991, 3: 7.815, 4: 9.488, 5: 11.070, 6: 12.592}
LOOKALIKE_DIGITS = {"0": "6", "1": "7", "3": "8", "4": "9", "5": "6", "6": "0", "7": "1", "8": "3"}


def number(value):
    return float(Fraction(value))


def numbers(values):
    return [number(value) for value in values]


def read(given, *names):
    return numbers(given[name] for name in names)


def need(condition):
    if not condition:
        raise NoRoomError


def pick(pencil, options):
    options = list(options)
    need(options)
    return pencil.dice.choice(options)


def pick_index(pencil, values, suits=bool):
    """The position of one value that suits the slip: by default, any that is not zero."""
    return pick(pencil, (i for i, value in enumerate(values) if suits(value)))


def without_one(pencil, terms):
    skipped = pick_index(pencil, terms)
    return terms[:skipped] + terms[skipped + 1 :]


def with_one_changed(pencil, values, change, suits=bool):
    changed = pick_index(pencil, values, suits)
    return [change(value) if i == changed else value for i, value in enumerate(values)]


def with_minus_lost(pencil, values):
    return with_one_changed(pencil, values, abs, lambda value: value < 0)


def off_by(pencil, value, step):
    return value + pencil.dice.choice((-step, step))


def misread(value):
    """The number with its last digit taken for one that looks like it."""
    text = f"{value:.10g}"
    need(text[-1] in LOOKALIKE_DIGITS)
    return float(text[:-1] + LOOKALIKE_DIGITS[text[-1]])


def miskeyed(pencil, value):
    """The number with its last digit one too high or one too low."""
    text = f"{value:.10g}"
    digit = pick(pencil, (d for d in (int(text[-1]) - 1, int(text[-1]) + 1) if 0 <= d <= 9))
    return float(text[:-1] + str(digit))


def verdict(statistic, critical):
    return REJECT if statistic > critical else DO_NOT_REJECT
