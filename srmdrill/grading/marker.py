"""Marks typed answers against a set's stored keys."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from srmdrill.decimals import from_text
from srmdrill.grading.attempt import Attempt, Judgement
from srmdrill.grading.earlier import Response
from srmdrill.grading.mark import Mark
from srmdrill.grading.replayer import Replayer
from srmdrill.grading.solvers import Solvers
from srmdrill.grading.typed import CommaStyle, Unreadable, is_blank, read_answer, read_working
from srmdrill.problems.catalog import Catalog
from srmdrill.rules.acceptance import Key
from srmdrill.rules.slips import ROUNDED_TOO_EARLY, SLIPS
from srmdrill.sets.model import MistakeNote, Problem, ProblemSet, points_of_a_part

# Enough for any shared sheet in real use. With a version for each student, few problems come twice.
MOST_PROBLEMS_KEPT = 500

_BLANK = Judgement("blank")
_LAST_DECIMALS = re.compile(r"\d?[.,](\d+)\D*$")


class _Known:
    """A problem's keys and solver, and the marks already given for it."""

    def __init__(self, problem: Problem, solvers: Solvers) -> None:
        self.problem = problem
        self.keys = [Key(part) for part in problem.parts]
        self.replayer, self.same_solver = solvers.of(problem)
        self.marks: dict[tuple[Any, ...], tuple[Mark, ...]] = {}
        self.read: dict[tuple[Any, ...], Response | Judgement] = {}


@lru_cache(maxsize=256)
def _worth(points: str | None, parts: int, share: str) -> tuple[Fraction, Fraction]:
    out_of = points_of_a_part(points, parts)
    return out_of * from_text(share), out_of


class Marker:
    def __init__(self, problem_set: ProblemSet, catalog: Catalog) -> None:
        self.problem_set = problem_set
        self.notes = SLIPS | problem_set.mistakes
        self._solvers = Solvers(problem_set, catalog)
        self._known: dict[int, _Known] = {}

    def _know(self, problem: Problem) -> _Known:
        known = self._known.get(id(problem))
        if known is None:
            if len(self._known) >= MOST_PROBLEMS_KEPT:
                self._known.clear()
            known = self._known[id(problem)] = _Known(problem, self._solvers)
            # A type may have gained mistakes since the set was drawn.
            for mistake in known.replayer.solved.possible if known.replayer else ():
                if mistake.id not in self.notes:
                    self.notes[mistake.id] = MistakeNote(mistake.name, mistake.explanation)
        return known

    def notices(self) -> list[str]:
        """For the instructor: the solvers that are missing, or that differ from the set."""
        return self._solvers.notices()

    def replayer(self, problem: Problem) -> Replayer | None:
        """For showing working: None if the solver is missing, or contradicts the stored key."""
        replayer = self._know(problem).replayer
        return None if replayer is None or replayer.disputed else replayer

    def mark(
        self, problem: Problem, typed: Sequence[str], comma: CommaStyle | None = None
    ) -> tuple[Mark, ...]:
        """`typed` has an entry for each part, empty where there is no answer."""
        known = self._know(problem)
        marks = known.marks.get(request := (comma, *typed))
        if marks is None:
            marks = known.marks[request] = self._marks(known, typed, comma)
        return marks

    def _read(
        self, known: _Known, index: int, text: str, comma: CommaStyle | None
    ) -> Response | Judgement:
        """The answer, or else the verdict on text that is none."""
        if is_blank(text):
            return _BLANK
        key, statement = known.keys[index], known.problem.statement
        try:
            answer = read_answer(
                text,
                key.part,
                statement=statement,
                comma=comma,
                arithmetic=self.problem_set.arithmetic,
            )
        except Unreadable as reason:
            return Judgement("unreadable", note=str(reason))
        if not key.is_scalar:
            return Response(key, answer, key.part.places)
        decimals = _LAST_DECIMALS.search(text)
        return Response(
            key,
            answer,
            len(decimals[1]) if decimals else 0,
            read_working(text, key.part, comma, statement=statement),
        )

    def _marks(
        self, known: _Known, typed: Sequence[str], comma: CommaStyle | None
    ) -> tuple[Mark, ...]:
        problem, read = known.problem, []
        for index, (_, text) in enumerate(zip(problem.parts, typed, strict=True)):
            if (request := (index, text, comma)) not in known.read:
                known.read[request] = self._read(known, index, text, comma)
            read.append(known.read[request])
        answers = [response for response in read if isinstance(response, Response)]
        attempt = Attempt(answers, known.replayer, known.same_solver)
        marks = []
        for part, text, response in zip(problem.parts, typed, read, strict=True):
            judgement = attempt.judge(response) if isinstance(response, Response) else response
            score, out_of = _worth(problem.points, len(typed), self._share(judgement))
            answer = response.answer if isinstance(response, Response) else None
            marks.append(
                Mark(problem, part, text, judgement[0], score, out_of, *judgement[1:], answer)
            )
        return tuple(marks)

    def _share(self, judgement: Judgement) -> str:
        credit = self.problem_set.credit
        match judgement.verdict:
            case "correct":
                return credit.rounded if judgement.note else credit.correct
            case "follow-through":
                return credit.follow_through
            case "mistake":
                share = credit.repeated_mistake if judgement.repeated else credit.mistake
                if judgement.explanations == ((ROUNDED_TOO_EARLY,),) and credit.rounded_too_early:
                    return max(
                        credit.rounded_too_early,
                        share if judgement.repeated else "0",
                        key=from_text,
                    )
                return share
            case "wrong" | "unmarked":
                return credit.wrong
            case "blank":
                return credit.blank
            case "unreadable":
                return credit.unreadable
