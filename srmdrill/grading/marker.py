"""Marks typed answers against a set's stored keys."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from srmdrill.decimals import from_text
from srmdrill.grading.attempt import Attempt, Judgement, SolverNeededError
from srmdrill.grading.mark import Mark
from srmdrill.grading.matching import SLIPS
from srmdrill.grading.replayer import Replayer
from srmdrill.grading.stored_key import StoredKey
from srmdrill.grading.typed import CommaStyle, Unreadable, is_blank, read_answer
from srmdrill.problems.catalog import Catalog
from srmdrill.sets.model import Problem, ProblemSet, points_of_a_part
from srmdrill.sets.solving import disagreements, solve_again

# Enough for any shared sheet in real use. With a version for each student, few problems come twice.
MOST_PROBLEMS_KEPT = 500

_BLANK = Judgement("blank")


class _Known:
    """A problem's keys and solver, and the marks already given for it."""

    def __init__(self, problem: Problem, catalog: Catalog) -> None:
        self.problem = problem
        self.keys = [StoredKey(part) for part in problem.parts]
        solved = solve_again(problem, catalog)
        self.replayer = Replayer(problem, solved) if solved else None
        disputed = self.replayer and self.replayer.disputed
        self.changes = list(disagreements(problem, solved)) if solved and disputed else []
        self.marks: dict[tuple[Any, ...], tuple[Mark, ...]] = {}


@lru_cache(maxsize=256)
def _worth(points: str | None, parts: int, share: str) -> tuple[Fraction, Fraction]:
    out_of = points_of_a_part(points, parts)
    return out_of * from_text(share), out_of


class Marker:
    def __init__(self, problem_set: ProblemSet, catalog: Catalog) -> None:
        self.problem_set = problem_set
        self.notes = SLIPS | problem_set.mistakes
        # For the instructor: where today's solver differs from a stored key, and what is missing.
        self.changed_keys: dict[str, None] = {}
        self.missing_types: dict[str, None] = {}
        self._catalog = catalog
        self._known: dict[int, _Known] = {}

    def _know(self, problem: Problem) -> _Known:
        known = self._known.get(id(problem))
        if known is None:
            if len(self._known) >= MOST_PROBLEMS_KEPT:
                self._known.clear()
            known = self._known[id(problem)] = _Known(problem, self._catalog)
            for change in known.changes:
                self.changed_keys[f"In a {problem.type} problem {change}."] = None
            if known.replayer is None:
                self.missing_types[problem.type] = None
        return known

    def notices(self) -> list[str]:
        """For the instructor: the solvers that are missing, or that differ from the set."""
        return [*self.changed_keys, *(f"Type {name} is missing." for name in self.missing_types)]

    def replayer(self, problem: Problem) -> Replayer | None:
        """For showing working: None if the solver is missing, or contradicts the stored key."""
        known = self._know(problem)
        return None if known.changes else known.replayer

    def mark(
        self, problem: Problem, typed: Sequence[str], comma: CommaStyle | None = None
    ) -> tuple[Mark, ...]:
        """`typed` has an entry for each part, empty where there is no answer."""
        known = self._know(problem)
        marks = known.marks.get(request := (comma, *typed))
        if marks is None:
            try:
                marks = known.marks[request] = self._marks(known, typed, comma)
            except SolverNeededError as error:
                raise SolverNeededError(
                    f"An answer may follow through from an earlier slip, and only the solver of "
                    f"'{problem.type}' can tell. Name the folder that holds it with --plugins."
                ) from error
        return marks

    def _marks(
        self, known: _Known, typed: Sequence[str], comma: CommaStyle | None
    ) -> tuple[Mark, ...]:
        problem, arithmetic = known.problem, self.problem_set.arithmetic
        answers: list[Any] = [None] * len(typed)
        unjudged: dict[int, Judgement] = {}
        for index, (part, text) in enumerate(zip(problem.parts, typed, strict=True)):
            if is_blank(text):
                unjudged[index] = _BLANK
                continue
            try:
                answers[index] = read_answer(text, part, comma=comma, arithmetic=arithmetic)
            except Unreadable as reason:
                unjudged[index] = Judgement("unreadable", note=str(reason))
        attempt = Attempt(known.keys, answers, known.replayer)
        marks = []
        for index, part in enumerate(problem.parts):
            judgement = unjudged.get(index) or attempt.judge(index)
            score, out_of = _worth(problem.points, len(typed), self._share(judgement))
            marks.append(
                Mark(problem, part, typed[index], judgement[0], score, out_of, *judgement[1:])
            )
        return tuple(marks)

    def _share(self, judgement: Judgement) -> str:
        credit = self.problem_set.credit
        if judgement.verdict == "correct":
            return credit.rounded if judgement.note else credit.correct
        if judgement.repeated:
            return credit.repeated_mistake
        share: str = getattr(credit, judgement.verdict.replace("-", "_"))
        return share
