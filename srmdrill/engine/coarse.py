"""Ways of rounding more coarsely than the sheet advises, beyond one number of the working."""

import math
from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from srmdrill.engine.changes import Change, OwnWorking
from srmdrill.engine.drift import NOISE, figure_places, rounded_float
from srmdrill.engine.functions import SQRT
from srmdrill.engine.misreadings import COARSE, is_worth_rounding
from srmdrill.engine.terms import Term, constant, revalued


class _Habit(NamedTuple):
    """What a student keeps of every result: so many decimals, or so many figures."""

    places: int = 0
    figures: int = 0

    def rounded(self, value: float) -> float:
        return rounded_float(
            value, max(0, figure_places(value, self.figures)) if self.figures else self.places
        )


_HABITS = [_Habit(3), _Habit(2), _Habit(1), _Habit(0), _Habit(figures=3), _Habit(figures=2)]


def _differs(near: float, value: float) -> bool:
    return abs(near - value) > NOISE * abs(value)


def coarse_habits(own: OwnWorking) -> Iterator[Change]:
    """Every result rounded, or every result of one kind, such as each logarithm."""
    results = [
        term
        for term, readers in own.readers.items()
        if (term.operands or term.op == "step") and is_worth_rounding(term)
        if any(reader.op != "step" for reader in readers)
    ]
    if len(results) < 2:
        return
    kinds: dict[object, list[Term]] = {"all": results}
    for term in results:
        kinds.setdefault(term.op == "step", []).append(term)
        kinds.setdefault(
            (term.formula.op, term.formula.op == "function" and term.formula.label), []
        ).append(term)
    for terms in dict.fromkeys(tuple(terms) for terms in kinds.values() if len(terms) > 1):
        for habit in _HABITS:
            if change := _by_habit(own.terms, own.root, terms, habit):
                yield change


def _by_habit(
    own: Sequence[Term], root: Term, terms: Sequence[Term], habit: _Habit
) -> Change | None:
    rounding, worked = set(terms), set(own)
    values: dict[Term, float] = {}
    swaps: dict[Term, Term] = {}
    for term in [*(term for term in terms if term not in worked), *own]:
        value = term.value
        if term in worked and not values.keys().isdisjoint(term.operands):
            value = values[term] = term.result(*[values.get(x, x.value) for x in term.operands])
        if term in rounding and abs(value) < 1e15:
            near = habit.rounded(value)
            if near and _differs(near, value):
                values[term], swaps[term] = near, constant(near)
    if len(swaps) < 2:
        return None

    def harm(term: Term) -> float:
        alone = habit.rounded(term.value)
        return abs(revalued(own, {term: alone}).get(root, root.value) - root.value)

    worst = max(swaps, key=harm)
    words = "with each result cut short, above all with {} for {}"
    return Change(COARSE, swaps, words, (swaps[worst].value, worst.value))


def _factors(term: Term, own: OwnWorking) -> list[tuple[float, int]]:
    """A chain of products and quotients as its numbers, each with a power of 1 or -1."""
    chain, found = [(term, 1)], []
    for link, power in chain:
        if (inner := own.opened(link)).op in ("*", "/"):
            chain += zip(inner.operands, (power, power if inner.op == "*" else -power), strict=True)
        else:
            found.append((link.value, power))
    return found


def coarse_regroupings(own: OwnWorking) -> Iterator[Change]:
    """A ratio or a root that the solver never forms, but that a student may work out and round."""
    for term in own.terms:
        if term.label is not SQRT and term.op not in ("*", "/"):
            continue
        # Each such value, with the power to which the term has it.
        inner: list[tuple[float, int]] = []
        if term.label is SQRT and len(factors := _factors(term.operands[0], own)) > 1:
            inner = [(math.sqrt(value), power) for value, power in factors if value > 0]
        elif term.op in ("*", "/") and len(factors := _factors(term, own)) in (3, 4):
            pairs = permutations(factors, 2)
            inner = [(x / y, 1) for (x, above), (y, below) in pairs if above > below and y]
        for value, power in dict.fromkeys(inner):
            if (near := rounded_float(value, 2)) and _differs(near, value):
                swaps = {term: constant(term.value * (near / value) ** power)}
                yield Change(COARSE, swaps, "with {} for {}", (near, value))
