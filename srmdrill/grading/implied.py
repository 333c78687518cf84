"""Follow-through from an unwritten value, which an earlier wrong answer implies.

A wrong margin spoils both ends of an interval. The first end tells what the margin was, and the
second follows through if it agrees.
"""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from srmdrill.engine.backwards import solutions
from srmdrill.engine.drift import band
from srmdrill.engine.terms import Term, in_order, revalued
from srmdrill.engine.tracing import entries
from srmdrill.grading.earlier import Answered, Earlier
from srmdrill.grading.follow_through import Followed, is_within
from srmdrill.grading.replayer import Replayer
from srmdrill.grading.response import Response
from srmdrill.grading.slip_words import in_words

# The implied value counts only where it settles the later answer at least this closely.
VAGUEST_SHARE, VAGUEST_UNITS = 0.05, 20


class _Source(NamedTuple):
    """One number of an earlier wrong answer, and the working that should have led to it."""

    formula: Term
    working: list[Term]
    low: float
    high: float

    def implies(self, term: Term) -> Iterator[tuple[float, float]]:
        return solutions(term, self.working, self.formula, (self.low + self.high) / 2)


def _numbers_in(working: list[Term]) -> set[Term]:
    return {x for term in working for x in (term, *term.operands) if x.op != "constant"}


class Implied:
    def __init__(self, response: Response, earlier: Earlier, replayer: Replayer) -> None:
        self._response, self._earlier, self._replayer = response, earlier, replayer
        self._trace = replayer.trace(earlier.pins)
        right = tuple([a.response.part.id for a in earlier.answers if a.verdict == "correct"])
        # What led to a right answer was worked rightly.
        self._sound = self._trace.behind(right)

    def followed(self) -> Followed | None:
        numeric = self._response.part.kind in ("number", "vector")
        for answered in self._earlier.wrong:
            for source in self._sources(answered):
                if followed := (self._number_from if numeric else self._decision_from)(source):
                    return followed
        return None

    def _sources(self, answered: Answered) -> Iterator[_Source]:
        part = answered.response.part
        if part.kind in ("number", "vector"):
            formulas = entries(self._trace.formulas.get(part.id))
            for formula, (low, high) in zip(formulas, answered.spans(), strict=False):
                if not is_within(formula.value, low, high, part.places + 1):
                    yield _Source(formula, in_order([formula], self._sound), low, high)

    def _number_from(self, source: _Source) -> Followed | None:
        part, answers = self._response.part, self._response.numbers
        formulas = list(entries(self._trace.formulas.get(part.id)))
        if len(formulas) != len(answers):
            return None
        working = in_order(formulas, self._sound)
        shared = _numbers_in(source.working) & (_numbers_in(working) | set(formulas))
        for term in sorted(shared, key=lambda term: -term.serial):
            for value, slope in source.implies(term):
                if any(
                    all(
                        self._agrees(sign * answer, formula, working, term, value, source, slope)
                        for answer, formula in zip(answers, formulas, strict=True)
                    )
                    for sign in ((1, -1) if part.up_to_sign else (1,))
                ):
                    note = in_words("It agrees with taking {} for {}.", (value, term.value))
                    return Followed(self._earlier.pins, note=note)
        return None

    def _agrees(
        self,
        answer: float,
        formula: Term,
        working: list[Term],
        term: Term,
        value: float,
        source: _Source,
        slope: float,
    ) -> bool:
        def result(value: float) -> float:
            return revalued(working, {term: value}).get(formula, formula.value)

        places = self._response.part.places
        vaguest = max(VAGUEST_SHARE * abs(answer), VAGUEST_UNITS / 10**places)
        if not abs(result(value) - answer) <= vaguest:
            return False
        written = self._earlier.written(self._trace, self._replayer.solved.places)
        least, most = band(source.formula, places, written)
        doubt = (source.high - source.low + most - least) / abs(slope) / 2
        ends = [result(value + shift) for shift in (-doubt, 0, doubt)]
        below, above = (end - formula.value for end in band(formula, places, written))
        low, high = min(ends) + below, max(ends) + above
        return high - low <= vaguest and is_within(answer, low, high, places)

    def _decision_from(self, source: _Source) -> Followed | None:
        """Too many values would lead to some option, so only one that the answer fixes counts.

        A distance fixes its square, from which the solver picks the nearest.
        """
        term = source.formula
        while (
            term.op != "step"
            and len(inner := [x for x in term.operands if x.op != "constant"]) == 1
        ):
            term = inner[0]
        if (
            term.op != "step"
            or term.label in self._earlier.parts
            or self._trace.steps[term.label] is not term
        ):
            return None
        for value, _ in source.implies(term):
            if math.isfinite(value):
                pins = (*self._earlier.pins, (term.label, Fraction(f"{value:.4g}")))
                outcome = self._replayer.outcome(self._response.part, pins)
                if self._response.answer in (outcome.answer, *outcome.ties):
                    return Followed(pins)
        return None
