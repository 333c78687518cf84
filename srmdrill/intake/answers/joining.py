"""One sheet from two quizzes in an LMS that each ask some of a set's problems."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import replace
from typing import TypeAlias

from srmdrill.grading.submissions import Submission
from srmdrill.grading.typed import is_blank
from srmdrill.intake.answers.variants import Variants
from srmdrill.sets.model import Problem, Sheet, label

# By pool, the problems that were asked and the answer to each of their parts.
_Work: TypeAlias = dict[Hashable, list[tuple[Problem, list[str]]]]


def _by_pool(work: Submission, variants: Variants) -> _Work:
    pools: _Work = {}
    for number, problem in enumerate(work.sheet.problems, 1):
        typed = [work.answers.get(label(number, index), "") for index in range(len(problem.parts))]
        pools.setdefault(variants.pool_of(problem), []).append((problem, typed))
    return pools


def _answered(pools: _Work) -> set[Hashable]:
    return {
        pool
        for pool, problems in pools.items()
        if not all(is_blank(text) for _, typed in problems for text in typed)
    }


def _holding(work: Submission, pools: _Work, variants: Variants) -> Submission:
    asked = [pair for pool in variants.pool_order if pool in pools for pair in pools[pool]]
    answers = {
        label(number, index): text
        for number, (_, typed) in enumerate(asked, 1)
        for index, text in enumerate(typed)
    }
    sheet = Sheet(tuple(problem for problem, _ in asked), work.sheet.student)
    return replace(work, sheet=sheet, answers=answers)


def joined(kept: Submission, other: Submission, variants: Variants) -> Submission | None:
    """None if the other is an attempt at the same quiz, or answers no further problem."""
    ours, theirs = _by_pool(kept, variants), _by_pool(other, variants)
    added = _answered(theirs) - _answered(ours)
    if not added or ours.keys() == theirs.keys() or kept.sheet.version or other.sheet.version:
        return None
    return _holding(kept, theirs | ours | {pool: theirs[pool] for pool in added}, variants)


def with_missed_quizzes(works: Iterable[Submission], variants: Variants) -> list[Submission]:
    """Where most of a class took several quizzes, one that a student missed counts as blank."""
    pairs = [(work, _by_pool(work, variants)) for work in works]
    ((usual, count),) = Counter(frozenset(pools) for _, pools in pairs).most_common(1)
    model = next(pools for _, pools in pairs if pools.keys() == usual)
    blank: _Work = {pool: [(problem, []) for problem, _ in model[pool]] for pool in model}
    return [
        _holding(work, blank | pools, variants)
        if count * 2 > len(pairs) and pools.keys() < usual
        else work
        for work, pools in pairs
    ]
