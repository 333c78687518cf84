"""Follow-through from a statement that was taken down wrongly, where no slip was found.

Each such reading must give both the earlier wrong answer and this one.
"""

from collections.abc import Iterator
from itertools import chain, islice, product
from typing import Any, TypeAlias

from srmdrill.engine.misreadings import likely_miscopies
from srmdrill.engine.terms import MOST_TERMS, Term, in_order, revalued
from srmdrill.grading.earlier import Earlier
from srmdrill.grading.follow_through import Followed, from_other_givens, is_within
from srmdrill.grading.replayer import Replayer
from srmdrill.grading.response import Response
from srmdrill.grading.slip import LENGTH, Misread
from srmdrill.sets.model import Part
from srmdrill.values.decimals import as_floats, from_float

# Nobody miscounts a shorter list.
SHORTEST_MISCOUNTED = 5
# Each reading that the graph cannot show costs a run of the solver.
MOST_REPLAYS = 150
# One given is not taken for another that is more than so many times its size.
MOST_TIMES = 200

# The labels of some givens, each with what it was taken for.
_Reading: TypeAlias = dict[tuple[Any, ...], float]


def from_other_reading(response: Response, earlier: Earlier, replayer: Replayer) -> Followed | None:
    if response.part.kind != "number":
        return None
    wrong = (answered.response for answered in earlier.wrong if answered.response.key.is_scalar)
    readings = (
        _exactly(reading)
        for before in wrong
        for reading, value in _readings(before.part, replayer)
        if is_within(before.numbers[0], value, value, before.part.places)
    )
    return from_other_givens(response, earlier, replayer, readings, routes=[()])


def _exactly(reading: _Reading) -> Misread:
    return tuple([(label, from_float(value)) for label, value in reading.items()])


def _readings(part: Part, replayer: Replayer) -> list[tuple[_Reading, float]]:
    """Each with what the part then comes to."""
    if (request := (_readings, part.id)) not in (known := replayer.cache(())):
        known[request] = [*_crossings(part, replayer), *_hidden(part, replayer)]
    found: list[tuple[_Reading, float]] = known[request]
    return found


def _could_be_confused(first: float, second: float) -> bool:
    """Not a count with a decimal, nor with a huge number, which as a power would take hours."""
    small, large = sorted((abs(first), abs(second)))
    is_alike = first.is_integer() == second.is_integer() and large <= MOST_TIMES * max(small, 1)
    return is_alike and first != second


def _crossings(part: Part, replayer: Replayer) -> Iterator[tuple[_Reading, float]]:
    """One given is taken for another, or two for each other."""
    source, printed = replayer.trace(()).formulas.get(part.id), replayer.printed
    if type(source) is not Term or len(working := in_order([source])) > MOST_TERMS:
        return
    used = {x.label: x for x in working if x.op == "given" and len(x.label) == 1}
    others = {k: x for k, x in printed.givens.items() if len(k) == 1 and abs(x) in printed.beside}
    # One that the part uses may be printed in another form, such as a percentage.
    others |= {label: term.value for label, term in used.items()}
    for (own, term), (label, value) in product(used.items(), others.items()):
        if _could_be_confused(term.value, value):
            alone = both = revalued(working, {term: value})[source]
            if label in used:
                both = revalued(working, {term: value, used[label]: term.value})[source]
            yield {own: value, label: term.value}, both
            yield {own: value}, alone


def _hidden(part: Part, replayer: Replayer) -> Iterator[tuple[_Reading, float]]:
    """Wrong numbers that reach the answer through `len`, `int` or `exact`, outside the graph."""
    miscopies = islice(_miscopies(replayer), MOST_REPLAYS)
    possible = (reading for reading in miscopies if replayer.is_within_limits(_exactly(reading)))
    for reading in chain(_miscounts(replayer), possible):
        if (value := replayer.misreading(part, (), _exactly(reading), ())) is not None:
            yield reading, as_floats(value)[0]


def _miscounts(replayer: Replayer) -> Iterator[_Reading]:
    """Lists of one length are the columns of a table, and its rows are counted once."""
    lengths = {label[0]: label[1] + 1 for label in replayer.printed.givens if len(label) > 1}
    for length in dict.fromkeys(x for x in lengths.values() if x >= SHORTEST_MISCOUNTED):
        for counted in (length - 1, length + 1):
            yield {(field, LENGTH): counted for field in lengths if lengths[field] == length}


def _miscopies(replayer: Replayer) -> Iterator[_Reading]:
    # A student reads a printed number, and does not work it out from the givens as the solver may.
    bare = replayer.trace(()).made_bare
    worked_out = [x for x in bare if x.op == "given" or abs(x.value) not in replayer.printed.beside]
    for term in in_order(worked_out):
        if term.op == "given":
            yield from ({term.label: value} for value in likely_miscopies(term))
