"""The accident that gives just what a listed mistake gives, for feedback to own up to."""

from itertools import takewhile

from srmdrill.engine.changes import Change
from srmdrill.engine.terms import Term
from srmdrill.grading import chance
from srmdrill.grading.candidates import candidates_for
from srmdrill.grading.mark import Mark
from srmdrill.grading.replayer import Replayer
from srmdrill.grading.slip_words import in_words
from srmdrill.rules.slips import ACCIDENTS


def _is_accident(change: Change) -> bool:
    """Other slips, such as a count that is one off, often are the mistake under a vaguer name."""
    if change.slip == "sign-lost":
        return change.numbers[0] == -change.numbers[1]
    return change.slip in ACCIDENTS and not change.in_result


def lookalike(mark: Mark, replayer: Replayer) -> str:
    """A sentence of plain text, or nothing where no common accident gives the answer."""
    part, ids = mark.part, mark.explanations[0]
    # Typed working, or the same mistake twice, settles what it was.
    if part.kind != "number" or len(mark.explanations) > 1 or mark.repeated or "=" in mark.typed:
        return ""
    right, wrong = (replayer.trace(mark.pins, x).formulas.get(part.id) for x in ((), ids))
    if type(right) is not Term or type(wrong) is not Term:
        return ""
    earlier = tuple(takewhile(part.id.__ne__, (other.id for other in replayer.problem.parts)))
    half = 0.5 / 10**part.places
    near = candidates_for(replayer, part, 0, mark.pins, earlier).between(
        wrong.value - half, wrong.value + half
    )
    accidents = [candidate for candidate in near if _is_accident(candidate.change)]
    if sum(candidate.weight for candidate in accidents) < chance.LEAST_LOOKALIKE:
        return ""
    change = max(accidents, key=lambda candidate: candidate.weight).change
    said = in_words(change.words, change.numbers)
    return f"If that is not what you did, look for a slip: you get the same {said}."
