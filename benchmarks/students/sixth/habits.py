"""Arithmetic, tables and slips that several students share."""

from mpmath import betainc, gammainc, inf

from students.pencil import NoRoomError, to_places

REJECT, DO_NOT_REJECT = 0, 1


def needs(condition):
    if not condition:
        raise NoRoomError


def any_of(pencil, items):
    items = list(items)
    needs(items)
    return pencil.dice.choice(items)


def mean(values):
    return sum(values) / len(values)


def index_of_least(values):
    return min(range(len(values)), key=values.__getitem__)


def index_of_greatest(values):
    return max(range(len(values)), key=values.__getitem__)


def noted(pencil, slip, value, places):
    """A result on the way, which the slip rounds to so many places."""
    return to_places(value, places) if pencil.slips(slip) else pencil.keep(value)


def copied(pencil, slip, value):
    """A figure in which the slip swaps two neighbouring digits."""
    return pencil.transposed(value) if pencil.slips(slip) else value


def all_copied(pencil, slip, values):
    """Figures, in one of which the slip swaps two neighbouring digits."""
    return pencil.one_transposed(values) if pencil.slips(slip) else list(values)


def added(pencil, slip, terms):
    """A sum from which the slip leaves out one term."""
    terms = list(terms)
    if pencil.slips(slip):
        terms.remove(any_of(pencil, filter(None, terms)))
    return sum(terms)


def signs_copied(pencil, slip, values):
    """Figures, one of which loses its minus sign by the slip."""
    values = list(values)
    if pencil.slips(slip):
        values[any_of(pencil, (i for i, value in enumerate(values) if value < 0))] *= -1
    return values


def chi_square_tail(statistic, df):
    return float(gammainc(df / 2, max(statistic, 0) / 2, inf, regularized=True))


def f_tail(statistic, top_df, bottom_df):
    point = bottom_df / (bottom_df + top_df * max(statistic, 0))
    return float(betainc(bottom_df / 2, top_df / 2, 0, point, regularized=True))


def decision(tail, level):
    """The same as comparing the statistic with the printed critical value."""
    return REJECT if tail < level else DO_NOT_REJECT
