"""Small acts of working by hand that several students share."""

from math import sqrt

from students.pencil import NoRoomError, to_places


def noted(pencil, slip, value, places):
    """A result on the way, cut to `places` decimals by a student who makes this slip."""
    return to_places(value, places) if pencil.slips(slip) else pencil.keep(value)


def noted_log(pencil, slip, value, places):
    """As `noted`, for a logarithm."""
    return to_places(value, places) if pencil.slips(slip) else pencil.keep_log(value)


def reused(pencil, slip, value, places):
    """An earlier answer, keyed in again to only `places` decimals under this slip."""
    return to_places(value, places) if pencil.slips(slip) else value


def copied(pencil, slip, value):
    """A printed number, with two neighbouring digits swapped under this slip."""
    return pencil.transposed(value) if pencil.slips(slip) else value


def recopied(pencil, slip, value, places):
    """A result written to `places` decimals, with two of its digits swapped under this slip."""
    return pencil.transposed(to_places(value, places)) if pencil.slips(slip) else value


def any_index(pencil, values, suits=bool):
    """The place of one of the values that suit a slip: by default, any that is not zero."""
    places = [i for i, value in enumerate(values) if suits(value)]
    if not places:
        raise NoRoomError
    return pencil.dice.choice(places)


def with_one_changed(pencil, values, change, suits=bool):
    """The values, after `change` has been applied to one of those that suit it."""
    place = any_index(pencil, values, suits)
    return [change(value) if i == place else value for i, value in enumerate(values)]


def with_one_miscopied(pencil, values):
    """The values, one of them with two neighbouring digits swapped."""

    def can_be_swapped(value):
        digits = f"{abs(value):.10g}".removeprefix("0.").replace(".", "")
        return len(set(digits.rstrip("0"))) > 1

    return with_one_changed(pencil, values, pencil.transposed, can_be_swapped)


def with_one_skipped(pencil, terms):
    """The terms of a sum, one of them never keyed in."""
    return with_one_changed(pencil, terms, lambda _: 0.0)


def positive(value):
    """A student who reaches an impossible value starts again, so the slip does not survive."""
    if value <= 0:
        raise NoRoomError
    return value


def root(value):
    return sqrt(positive(value))


def first_if(condition):
    """The index of the option chosen from two."""
    return 0 if condition else 1
