"""Small habits that the students of this group share."""

from math import sqrt

from students.pencil import NoRoomError, to_figures, to_places


def copied(pencil, slip, value):
    """A number as copied, with two digits swapped under the slip."""
    return pencil.transposed(value) if pencil.slips(slip) else value


def one_miscopied(pencil, slip, values):
    """A column as copied, with two digits of one entry swapped under the slip."""
    values = list(values)
    if pencil.slips(slip):
        for i in pencil.dice.sample(range(len(values)), len(values)):
            try:
                values[i] = pencil.transposed(values[i])
            except NoRoomError:
                continue
            return values
        raise NoRoomError
    return values


def one_skipped(pencil, slip, terms):
    """The terms of a sum as keyed, with one that is not zero left out under the slip."""
    terms = list(terms)
    if pencil.slips(slip):
        del terms[pick(pencil, [i for i, term in enumerate(terms) if term])]
    return terms


def rounded(pencil, slip, value, places):
    """A result on the way, cut down to so many decimals under the slip."""
    return to_places(value, places) if pencil.slips(slip) else pencil.keep(value)


def shortened(pencil, slip, value, figures):
    """A result on the way, cut down to so many significant figures under the slip."""
    return to_figures(value, figures) if pencil.slips(slip) else pencil.keep(value)


def pick(pencil, places):
    """One of the places where a slip could fall."""
    places = list(places)
    if not places:
        raise NoRoomError
    return pencil.dice.choice(places)


def beside(pencil, index, length):
    """The row or column next to the one meant."""
    return pick(pencil, [i for i in (index - 1, index + 1) if 0 <= i < length])


def root(value):
    """A student whose calculator refuses a square root goes back and finds the slip."""
    if value < 0:
        raise NoRoomError
    return sqrt(value)


def over(top, bottom):
    """The same goes for a division by zero."""
    if abs(bottom) < 1e-12:
        raise NoRoomError
    return top / bottom


def mean(values):
    return over(sum(values), len(values))


def lowest(values):
    return min(range(len(values)), key=values.__getitem__)


def highest(values):
    return max(range(len(values)), key=values.__getitem__)


def option(pencil, part_id, words):
    """The first option of a choice that has these words in it."""
    return next(i for i, text in enumerate(pencil.parts[part_id].options) if words in text)
