"""Whether a mistake is made again in a part, or only carried into it from earlier working."""

from collections.abc import Collection

from srmdrill.engine.key_work import KeyWork
from srmdrill.engine.mistake import Mistake
from srmdrill.engine.tracing import Trace, entries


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


def only_reuses(right: Trace, wrong: Trace, part: str, earlier: tuple[str, ...]) -> bool:
    """Whether the wrong working is the right one, but for results that earlier parts needed too."""
    formulas = [entries(trace.formulas.get(part)) for trace in (right, wrong)]
    if not formulas[0] or len(formulas[0]) != len(formulas[1]):
        return False
    done_right, done_wrong = right.behind(earlier), wrong.behind(earlier)
    pairs = list(zip(*formulas, strict=True))
    compared = set()
    for pair in pairs:
        ours, theirs = pair
        if pair in compared or (ours in done_right and theirs in done_wrong and theirs.operands):
            continue
        compared.add(pair)
        shapes = [(x.op, x.label, len(x.operands) or x.value) for x in pair]
        if shapes[0] != shapes[1]:
            return False
        pairs += zip(ours.operands, theirs.operands, strict=True)
    return True
