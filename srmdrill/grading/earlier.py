"""What a student has answered so far in a problem, and the values they may go on from."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from srmdrill.engine.drift import Span, rounded_float
from srmdrill.engine.terms import Term
from srmdrill.engine.tracing import Trace, entries
from srmdrill.grading.mark import Pins, Verdict
from srmdrill.grading.typed import Working
from srmdrill.rules.acceptance import Key
from srmdrill.rules.naming import Explanations
from srmdrill.sets.model import Part


class Response(NamedTuple):
    """An answer as the student gave it."""

    key: Key
    answer: Any
    # The decimals that they wrote, where the answer is a number.
    written_places: int = 0
    # Their arithmetic, if they typed it.
    working: Working | None = None

    @property
    def part(self) -> Part:
        return self.key.part


class Answered(NamedTuple):
    response: Response
    verdict: Verdict
    # The value behind the written digits, which may have stayed in the calculator. None if unknown.
    calculated: Any = None
    explanations: Explanations = ()
    # What a slip that was found here made of the steps that no part asks for.
    steps: Pins = ()
    # False where the answer is invented, or only follows from one that is.
    earns: bool = True

    @property
    def is_key(self) -> bool:
        return self.calculated is self.response.key.value and self.verdict == "correct"

    def spans(self) -> list[Span]:
        """For each number in the answer, all that may lie behind it."""
        typed = as_floats(self.response.answer)
        known = typed if self.calculated is None else as_floats(self.calculated)
        sure = self.is_key or (self.verdict == "mistake" and known == typed)
        part = self.response.part
        # A whole number is taken at its word: a spreadsheet drops the zeros of 8.00.
        places = self.response.written_places or part.places
        half = 0 if sure or part.kind == "count" else 0.5 / 10**places
        return [(min(x - half, y), max(x + half, y)) for x, y in zip(typed, known, strict=False)]


def as_floats(value: Any) -> list[float]:
    """A number, or the entries of a vector. Wild answers can lead past the range of a float."""
    try:
        return [x.numerator / x.denominator for x in (value if type(value) is tuple else (value,))]
    except OverflowError:
        return [math.nan] * (len(value) if type(value) is tuple else 1)


def _same(first: Any, second: Any) -> bool:
    # Several times faster than == where a Fraction meets a sympy number.
    if type(first) is tuple and type(second) is tuple:
        return len(first) == len(second) and all(map(_same, first, second))
    if type(first) is Fraction:
        return (first.numerator, first.denominator) == (second.numerator, second.denominator)
    return bool(first == second)


class Earlier:
    def __init__(self, answers: Sequence[Answered]) -> None:
        self.answers = answers
        self.parts = [answered.response.part.id for answered in answers]
        self.wrong = [a for a in answers if a.verdict in ("mistake", "wrong", "unmarked")]
        self.all_right = all(answered.verdict == "correct" for answered in answers)
        self.charged = {
            id for answered in self.wrong for ids in answered.explanations for id in ids
        }

    @cached_property
    def _departed(self) -> Sequence[Answered]:
        """From the first answer that is not the key."""
        first = next((n for n, answered in enumerate(self.answers) if not answered.is_key), None)
        return () if first is None else self.answers[first:]

    @cached_property
    def pins(self) -> Pins:
        return tuple([(a.response.part.id, a.response.answer) for a in self._departed])

    @cached_property
    def pin_sets(self) -> list[Pins]:
        """The ways of going on, less the key's: from the digits, or from the calculator."""
        ways = [self.pins]
        if any(
            a.calculated is not None and not _same(a.response.answer, a.calculated)
            for a in self._departed
        ):
            ways.append(
                tuple(
                    (
                        a.response.part.id,
                        a.response.answer if a.calculated is None else a.calculated,
                    )
                    for a in self._departed
                )
            )
        right = self.answers[: len(self.answers) - len(self._departed)]
        if not all(_same(a.response.answer, a.calculated) for a in right):
            ways.append(tuple([(a.response.part.id, a.response.answer) for a in self.answers]))
        return [pins for pins in ways if pins]

    def written(self, trace: Trace, places: dict[str, int]) -> dict[Term, Span]:
        """What the student may have used for each part's step. A blank may be rounded as asked."""
        spans = {}
        for part, asked in places.items():
            for term in entries(trace.steps.get(part)):
                spans[term] = (rounded_float(term.value, asked),) * 2
        for part, answered in zip(self.parts, self.answers, strict=True):
            if part in places and part in trace.steps:
                spans.update(zip(entries(trace.steps[part]), answered.spans(), strict=False))
        return spans
