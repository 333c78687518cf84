"""Follow-through from a statement that was taken down wrongly in a way that no slip's name covers.

Each such reading must give both the earlier wrong answer and this one.
"""

from collections.abc import Iterator
from itertools import chain, combinations, islice

from srmdrill.engine.misreadings import likely_miscopies
from srmdrill.engine.terms import MOST_TERMS, Term, in_order, revalued
from srmdrill.grading.earlier import Answered, Earlier
from srmdrill.grading.follow_through import Followed, from_other_givens, is_within
from srmdrill.grading.replayer import Replayer
from srmdrill.grading.response import Response
from srmdrill.grading.slip import LENGTH, Misread
from srmdrill.values.decimals import from_float

# Nobody miscounts a shorter list.
SHORTEST_MISCOUNTED = 5
# Each reading that the graph cannot show costs a run of the solver.
MOST_REPLAYS = 150


def from_other_reading(response: Response, earlier: Earlier, replayer: Replayer) -> Followed | None:
    if response.part.kind != "number":
        return None
    readings = chain.from_iterable(
        chain(_crossings(wrong.response, replayer), _hidden(wrong, replayer))
        for wrong in earlier.wrong
        if wrong.response.key.is_scalar
    )
    return from_other_givens(response, earlier, replayer, readings, routes=[()])


def _crossings(wrong: Response, replayer: Replayer) -> Iterator[Misread]:
    """Each pair of givens that gives this answer when they are changed over."""
    source = replayer.trace(()).formulas.get(wrong.part.id)
    if type(source) is not Term or len(working := in_order([source])) > MOST_TERMS:
        return
    alone = [x for x in working if x.op == "given" and len(x.label) == 1]
    for x, y in combinations(alone, 2):
        # A count cannot take a decimal's place.
        if x.value.is_integer() == y.value.is_integer():
            value = revalued(working, {x: y.value, y: x.value})[source]
            if is_within(wrong.numbers[0], value, value, wrong.part.places):
                yield (x.label, from_float(y.value)), (y.label, from_float(x.value))


def _hidden(wrong: Answered, replayer: Replayer) -> Iterator[Misread]:
    """Wrong numbers that reach the answer through `len`, `int` or `exact`, outside the graph."""
    response = wrong.response
    for misread in islice(chain(_miscounts(replayer), _miscopies(replayer)), MOST_REPLAYS):
        if response.key.fit(response.answer, replayer.misreading(response.part, (), misread, ())):
            yield misread


def _miscounts(replayer: Replayer) -> Iterator[Misread]:
    """Lists of one length are the columns of a table, and its rows are counted once."""
    labels = replayer.printed.givens
    lengths = {label[0]: label[1] + 1 for label in labels if len(label) > 1}
    for length in dict.fromkeys(x for x in lengths.values() if x >= SHORTEST_MISCOUNTED):
        fields = [field for field in lengths if lengths[field] == length]
        for counted in (length - 1, length + 1):
            yield tuple([((field, LENGTH), from_float(counted)) for field in fields])


def _miscopies(replayer: Replayer) -> Iterator[Misread]:
    # A student reads a printed number, and does not work it out from the givens as the solver may.
    bare = replayer.trace(()).made_bare
    worked_out = [x for x in bare if x.op == "given" or abs(x.value) not in replayer.printed.beside]
    for term in in_order(worked_out):
        if term.op == "given":
            yield from (((term.label, from_float(x)),) for x in likely_miscopies(term))
