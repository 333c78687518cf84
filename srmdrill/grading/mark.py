"""The mark for one part."""

from fractions import Fraction
from typing import Any, Literal, NamedTuple, TypeAlias

from srmdrill.sets.model import Part, Problem

Verdict: TypeAlias = Literal[
    "blank", "unreadable", "unmarked", "correct", "follow-through", "mistake", "wrong"
]

# Earlier parts' ids, each with the answer from which the student went on.
Pins: TypeAlias = tuple[tuple[str, Any], ...]


class Mark(NamedTuple):
    problem: Problem
    part: Part
    typed: str
    verdict: Verdict
    score: Fraction
    out_of: Fraction
    # Each way of reaching the answer that fits equally well, as the ids of its mistakes.
    explanations: tuple[tuple[str, ...], ...] = ()
    # Plain text: why an answer is unreadable, or right though it is not the key.
    note: str = ""
    # The mistake was already charged in this problem.
    repeated: bool = False
    pins: Pins = ()
    # Set, to the instructor's reason, where the overrides file changed this mark.
    override: str | None = None

    @property
    def mistakes(self) -> list[str]:
        return list(dict.fromkeys(id for ids in self.explanations for id in ids))

    @property
    def sure_mistakes(self) -> list[str]:
        """An answer that fits either of two mistakes shows neither for sure."""
        return [id for id in self.mistakes if all(id in ids for ids in self.explanations)]

    @property
    def needs_instructor(self) -> bool:
        return self.verdict in ("unreadable", "unmarked") and self.override is None
