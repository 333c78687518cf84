"""Follow-through from a statement that was taken down wrongly in a way that no slip's name covers.

Each such reading must give both the earlier wrong answer and this one.
"""

from collections.abc import Iterator
from itertools import chain, islice, product
from typing import Any

from srmdrill.engine.misreadings import likely_miscopies
from srmdrill.engine.terms import MOST_TERMS, Term, in_order, revalued
from srmdrill.grading.earlier import Earlier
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
        chain(_crossings(wrong.response, replayer), _hidden(wrong.response, replayer))
        for wrong in earlier.wrong
        if wrong.response.key.is_scalar
    )
    return from_other_givens(response, earlier, replayer, readings, routes=[()])


def _crossings(wrong: Response, replayer: Replayer) -> Iterator[Misread]:
    """Each way of taking one given for another, or two for each other, that gives this answer."""
    source, printed = replayer.trace(()).formulas.get(wrong.part.id), replayer.printed
    if type(source) is not Term or len(working := in_order([source])) > MOST_TERMS:
        return
    used = {x.label: x for x in working if x.op == "given" and len(x.label) == 1}

    def fits(reading: dict[tuple[Any, ...], float]) -> bool:
        changes = {used[label]: value for label, value in reading.items() if label in used}
        value = revalued(working, changes)[source]
        return is_within(wrong.numbers[0], value, value, wrong.part.places)

    others = {k: x for k, x in printed.givens.items() if len(k) == 1 and abs(x) in printed.beside}
    for (own, term), (label, value) in product(used.items(), others.items()):
        # A count cannot take a decimal's place.
        if value != term.value and value.is_integer() == term.value.is_integer():
            for reading in filter(fits, [{own: value, label: term.value}, {own: value}]):
                yield tuple([(place, from_float(x)) for place, x in reading.items()])


def _hidden(wrong: Response, replayer: Replayer) -> Iterator[Misread]:
    """Wrong numbers that reach the answer through `len`, `int` or `exact`, outside the graph."""
    if (request := (_hidden, wrong.part.id)) not in (known := replayer.cache(())):
        miscopies = filter(replayer.is_within_limits, islice(_miscopies(replayer), MOST_REPLAYS))
        known[request] = [
            (misread, replayer.misreading(wrong.part, (), misread, ()))
            for misread in chain(_miscounts(replayer), miscopies)
        ]
    yield from (misread for misread, x in known[request] if wrong.key.fit(wrong.answer, x))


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
