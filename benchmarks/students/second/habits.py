"""Small motions that many students share. Each leaves its number alone unless the slip is on."""

from students.pencil import NoRoomError, to_places

_LOOKALIKES = {"0": "6", "1": "7", "3": "8", "4": "9", "5": "6", "6": "0", "7": "1", "8": "3"}
_KEYS_BESIDE = {"1": "2", "2": "13", "3": "2", "4": "5", "5": "46", "6": "5", "7": "8", "8": "79"}


def _with_digit_changed(pencil, value, changes):
    text = f"{abs(value):.10g}"
    first = len(text) - len(text.lstrip("0."))
    spots = [i for i in range(first, len(text)) if text[i] in changes]
    if not spots:
        raise NoRoomError
    i = pencil.dice.choice(spots)
    changed = float(text[:i] + pencil.dice.choice(changes[text[i]]) + text[i + 1 :])
    return -changed if value < 0 else changed


def swapped(pencil, name, value):
    """Two neighbouring digits change places."""
    return pencil.transposed(value) if pencil.slips(name) else value


def misread(pencil, name, value):
    """One digit is taken for one that looks like it."""
    changes = _LOOKALIKES | {"9": "4"}
    return _with_digit_changed(pencil, value, changes) if pencil.slips(name) else value


def miskeyed(pencil, name, value):
    """The finger lands on the next key in the same row of the calculator."""
    changes = _KEYS_BESIDE | {"9": "8"}
    return _with_digit_changed(pencil, value, changes) if pencil.slips(name) else value


def rounded(pencil, name, value, places):
    """A result on the way, cut short under the slip and otherwise jotted down as usual."""
    return to_places(value, places) if pencil.slips(name) else pencil.keep(value)


def write_swapped(pencil, name, part_id, value):
    """Answers a part, under the slip with two digits swapped between the display and the page."""
    if pencil.slips(name):
        value = pencil.transposed(to_places(value, pencil.parts[part_id].places))
    return pencil.write(part_id, value)


def any_index(pencil, items):
    return pencil.dice.choice(range(len(items)))


def beside(pencil, index, items):
    """The index of a row or column next to this one."""
    near = [i for i in (index - 1, index + 1) if 0 <= i < len(items)]
    if not near:
        raise NoRoomError
    return pencil.dice.choice(near)


def one_changed(pencil, values, change, name):
    """The list after one of its entries has been through `change(pencil, name, entry)`."""
    hit = any_index(pencil, values)
    return [change(pencil, name, value) if i == hit else value for i, value in enumerate(values)]


def index_of_least(values):
    return values.index(min(values))


def positive(value):
    """Nobody hands in work that needs the root or logarithm of a negative number."""
    if value <= 0:
        raise NoRoomError
    return value
