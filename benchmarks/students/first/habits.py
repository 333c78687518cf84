"""The small accidents of copying, keying and rounding that the students share."""

from math import isclose

from students.pencil import NoRoomError, to_figures, to_places

LOOK_ALIKES = {
    "0": "6",
    "1": "7",
    "3": "8",
    "4": "9",
    "5": "6",
    "6": "8",
    "7": "1",
    "8": "3",
    "9": "4",
}
NEIGHBOURING_KEYS = {
    "0": "1", "1": "24", "2": "135", "3": "26", "4": "157",
    "5": "2468", "6": "359", "7": "48", "8": "579", "9": "68",
}  # fmt: skip


def _with_one_digit_replaced(pencil, value, replacements):
    text = f"{abs(value):.6g}"
    first = len(text) - len(text.lstrip("0."))
    spots = [i for i in range(first, len(text)) if text[i] in replacements]
    # A wrong leading digit of a longer number is usually noticed.
    spots = [i for i in spots if i > first] or spots
    if not spots or "e" in text:
        raise NoRoomError
    i = pencil.dice.choice(spots)
    changed = float(text[:i] + pencil.dice.choice(replacements[text[i]]) + text[i + 1 :])
    return -changed if value < 0 else changed


def misread(pencil, value):
    """One digit is taken for another of a like shape."""
    return _with_one_digit_replaced(pencil, value, LOOK_ALIKES)


def miskeyed(pencil, value):
    """One digit is keyed as its neighbour on the keypad."""
    return _with_one_digit_replaced(pencil, value, NEIGHBOURING_KEYS)


def swapped(pencil, value):
    return pencil.transposed(float(f"{value:.6g}"))


def off_by(pencil, value, step):
    return value + pencil.dice.choice([-step, step])


def pick(pencil, candidates):
    candidates = list(candidates)
    if not candidates:
        raise NoRoomError
    return pencil.dice.choice(candidates)


def with_one(pencil, values, accident):
    """A copy of the list in which one nonzero entry has met with the accident."""
    values = list(values)
    i = pick(pencil, (i for i, value in enumerate(values) if value))
    values[i] = accident(pencil, values[i])
    return values


def negated(_pencil, value):
    return -value


def dropped(_pencil, _value):
    return 0


def root(value):
    """A student who meets a negative number under a root goes back and finds their slip."""
    if value < 0:
        raise NoRoomError
    return value**0.5


def positive(value):
    """The same for a count or a sum of squares that cannot be zero or less."""
    if value <= 0:
        raise NoRoomError
    return value


def coarsely(pencil, name, value, *, places=None, figures=None):
    """The value as it stands, unless the named slip rounds it and that changes it."""
    coarse = to_places(value, places) if figures is None else to_figures(value, figures)
    return coarse if not isclose(coarse, value) and pencil.slips(name) else value


def jot(pencil, name, value, *, places=None, figures=None):
    """Keeps a result on the way, which the named slip rounds too far."""
    return pencil.keep(coarsely(pencil, name, value, places=places, figures=figures))


def least(values):
    return min(range(len(values)), key=values.__getitem__)
