"""Ways of reading the sheet, and accidents that recur from one question to another."""

from fractions import Fraction

from students.pencil import NoRoomError

LOOKALIKES = {
    "0": "6",
    "1": "7",
    "3": "8",
    "4": "9",
    "5": "6",
    "6": "5",
    "7": "1",
    "8": "3",
    "9": "4",
}


def floats(value):
    if isinstance(value, tuple | list):
        return [floats(entry) for entry in value]
    return float(Fraction(value))


def read(given, *names):
    return [floats(given[name]) for name in names]


def need(room):
    if not room:
        raise NoRoomError


def pick(pencil, options):
    options = list(options)
    need(options)
    return pencil.dice.choice(options)


def one_changed(pencil, values, change):
    """The values with `change` applied to a random one of those that it alters."""
    order = list(range(len(values)))
    pencil.dice.shuffle(order)
    for i in order:
        try:
            changed = change(values[i])
        except NoRoomError:
            continue
        if abs(changed - values[i]) > 1e-12:
            return [*values[:i], changed, *values[i + 1 :]]
    raise NoRoomError


def one_dropped(pencil, terms):
    return one_changed(pencil, terms, lambda term: 0.0)


def one_minus_lost(pencil, values):
    return one_changed(pencil, values, abs)


def misread(pencil, value):
    """The number with one digit after its first significant one taken for a similar digit."""
    text = f"{value:.10g}"
    first = next((i for i, digit in enumerate(text) if digit in "123456789"), len(text))
    i = pick(pencil, (i for i in range(first + 1, len(text)) if text[i] in LOOKALIKES))
    return float(text[:i] + LOOKALIKES[text[i]] + text[i + 1 :])


def off_by(pencil, value, step):
    return value + pencil.dice.choice((-step, step))


def verdict(significant):
    """The first option is to reject, or to flag."""
    return 0 if significant else 1
