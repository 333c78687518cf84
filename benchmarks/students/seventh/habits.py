"""Small steps that several students take. Each asks for its slip only where it is called."""

from students.pencil import to_places

MODELS = "ABCDE"
# Upper points of the chi-square distribution on 1 to 6 degrees of freedom, as the sheets give them.
CHI_SQUARE = {
    0.1: (2.706, 4.605, 6.251, 7.779, 9.236, 10.645),
    0.05: (3.841, 5.991, 7.815, 9.488, 11.070, 12.592),
    0.025: (5.024, 7.378, 9.348, 11.143, 12.833, 14.449),
    0.01: (6.635, 9.210, 11.345, 13.277, 15.086, 16.812),
}


def mean(values):
    return sum(values) / len(values)


def dot(first, second):
    return sum(a * b for a, b in zip(first, second, strict=True))


def lowest(values):
    return values.index(min(values))


def chi_square(alpha, df):
    """A student whose degrees of freedom are off the table reads its nearest column."""
    return CHI_SQUARE[alpha][min(max(int(df), 1), 6) - 1]


def swapped(pencil, slip, value):
    """A number of the statement, keyed with two digits swapped."""
    return pencil.transposed(value) if pencil.slips(slip) else value


def miscopied(pencil, slip, part_id, value):
    """Answers a part, with two digits swapped on the way from the display to the paper."""
    if pencil.slips(slip):
        value = pencil.transposed(to_places(value, pencil.parts[part_id].places))
    return pencil.write(part_id, value)


def unsigned(pencil, slip, value):
    """The number without its minus sign, if it has one."""
    return -value if value < 0 and pencil.slips(slip) else value


def coarse(pencil, slip, value, places):
    """A result on the way, which the slip rounds to too few decimals."""
    return to_places(value, places) if pencil.slips(slip) else pencil.keep(value)


def one_changed(pencil, slip, values, change, where=bool):
    """The numbers, with the slip made on one of those that leave room for it."""
    values = list(values)
    room = [i for i, value in enumerate(values) if where(value)]
    if room and pencil.slips(slip):
        i = pencil.dice.choice(room)
        values[i] = change(values[i])
    return values


def one_skipped(pencil, slip, terms):
    """The terms of a sum, with one never keyed in."""
    return one_changed(pencil, slip, terms, lambda _: 0)


def one_swapped(pencil, slip, values):
    """The numbers, with two digits of one swapped."""

    def has_room(value):
        return len(set(f"{abs(value):g}".replace(".", "").strip("0"))) > 1

    return one_changed(pencil, slip, values, pencil.transposed, has_room)


def one_unsigned(pencil, slip, values):
    """The numbers, with one minus sign lost."""
    return one_changed(pencil, slip, values, abs, lambda value: value < 0)


def next_to(pencil, index, length):
    """The line above or below, onto which the eye slips."""
    return pencil.dice.choice([i for i in (index - 1, index + 1) if 0 <= i < length])
