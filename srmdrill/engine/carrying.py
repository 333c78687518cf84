"""Whether a mistake is made again in a part, or only carried into it from earlier working."""

from collections.abc import Callable, Collection, Iterator
from typing import TypeAlias

from srmdrill.engine.key_work import KeyWork
from srmdrill.engine.mistake import Mistake
from srmdrill.engine.terms import Term
from srmdrill.engine.tracing import Trace, entries

_Pair: TypeAlias = tuple[Term, Term]


def has_fresh_chance(
    key: KeyWork,
    right: Trace,
    mistakes: tuple[Mistake, ...],
    part: str,
    earlier: tuple[str, ...],
    parts: Collection[str],
) -> bool:
    """Whether the solver offers one of the mistakes at a step that only this part needs."""
    steps = list(key.values)
    worked = right.behind(earlier).union(right.weighed_for(earlier))
    done = {term.label for term in worked if term.op == "step"}
    own = {term.label for term in right.behind((part,)) if term.op == "step"}
    if right.read_by(part, parts) is None:
        # A decision rests on steps that no formula of its own names.
        start = max(map(steps.index, earlier), default=-1) + 1
        own.update(steps[start : steps.index(part) + 1])
    fresh = {index for index, step in enumerate(steps) if step in own and step not in done}
    return any(mistake in mistakes and index in fresh for mistake, index in key.chances)


def _partings(
    pairs: list[_Pair], is_settled: Callable[[Term, Term], bool] = lambda *_: False
) -> Iterator[_Pair]:
    """Goes down right and wrong formulas together, to the terms at which they first differ."""
    compared = set()
    for pair in pairs:
        if pair not in compared and not is_settled(*pair):
            compared.add(pair)
            ours, theirs = [(x.op, x.label, len(x.operands) or x.value) for x in pair]
            if ours != theirs:
                yield pair
            else:
                pairs += zip(pair[0].operands, pair[1].operands, strict=True)


def _formulas(right: Trace, wrong: Trace, part: str) -> list[_Pair]:
    ours, theirs = (entries(trace.formulas.get(part)) for trace in (right, wrong))
    return list(zip(ours, theirs, strict=True)) if len(ours) == len(theirs) else []


def only_reuses(right: Trace, wrong: Trace, part: str, earlier: tuple[str, ...]) -> bool:
    """Whether the wrong working is the right one, but for results that earlier parts needed too."""
    done_right, done_wrong = right.behind(earlier), wrong.behind(earlier)

    def is_reused(ours: Term, theirs: Term) -> bool:
        return ours in done_right and theirs in done_wrong and bool(theirs.operands)

    formulas = _formulas(right, wrong, part)
    return bool(formulas) and not any(_partings(formulas, is_reused))


def parting_values(right: Trace, wrong: Trace, part: str) -> dict[Term, float]:
    """The terms of a part's right working that the wrong one replaces, with what it has there."""
    return {ours: theirs.value for ours, theirs in _partings(_formulas(right, wrong, part))}
