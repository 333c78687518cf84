"""Finds each stored problem's solver, and tells the instructor if it is missing or changed."""

from collections import Counter

from srmdrill.grading.replayer import Replayer
from srmdrill.problems.catalog import Catalog
from srmdrill.sets.keys import NEW_KEYS_ADVICE
from srmdrill.sets.model import FIRST_RELEASE, Problem, ProblemSet
from srmdrill.sets.solving import disagreements, other_changes, solve_again, why_unsolved

MOST_CHANGED_KEYS_LISTED = 10
# Comparing a solver with all that a problem stores costs as much as drawing it. So a type is taken
# to be unchanged once it has agreed with this many problems.
ENOUGH_TO_TRUST = 40


class Solvers:
    def __init__(self, problem_set: ProblemSet, catalog: Catalog) -> None:
        self._drawn_by, self._catalog = problem_set.drawn_by or FIRST_RELEASE, catalog
        self._agreed: Counter[str] = Counter()
        self._changed_keys: dict[str, None] = {}
        # What is wrong, by type.
        self._faults: dict[str, str] = {}
        self._changed: set[str] = set()

    def of(self, problem: Problem) -> tuple[Replayer | None, bool]:
        """Its solver if there is one, and whether that still works as it did."""
        solved = solve_again(problem, self._catalog)
        if solved is None:
            self._faults[problem.type] = why_unsolved(problem, self._catalog)
            return None, False
        replayer = Replayer(problem, solved)
        if replayer.disputed:
            for change in disagreements(problem, solved):
                self._changed_keys[f"In a {problem.type} problem {change}."] = None
            return replayer, True
        if self._agreed[problem.type] >= ENOUGH_TO_TRUST and problem.type not in self._changed:
            return replayer, True
        if change := next(other_changes(problem, solved), ""):
            self._changed.add(problem.type)
            self._faults.setdefault(
                problem.type,
                f"Type {problem.type} has changed in a way that could lower marks: {change}.",
            )
            return replayer, False
        self._agreed[problem.type] += 1
        return replayer, True

    def notices(self) -> list[str]:
        notices = list(self._changed_keys)[:MOST_CHANGED_KEYS_LISTED]
        if notices:
            notices.append(f"Keys that differ: {len(self._changed_keys)}. {NEW_KEYS_ADVICE}")
        advice = (
            "The stored answers and names stand, and an answer that needs more is left for you to "
            f"mark. The set was drawn by {', '.join(self._drawn_by)}."
        )
        return notices + [f"{fault} {advice}" for fault in self._faults.values()]
