"""A slip in the student's own numbers, as plain text."""

import re
from collections.abc import Sequence
from fractions import Fraction

from srmdrill.engine.changes import Change
from srmdrill.rules.slips import ROUNDED_TOO_EARLY
from srmdrill.values.decimals import trimmed, working_places

# A negative number needs brackets after a sign, and before a square.
_SLOT = re.compile(r"([+−×/] |√)?\{\}(²)?")


def _written(number: float) -> str:
    value = Fraction(f"{number:.12g}")
    return trimmed(value, working_places(value)).replace("-", "−")


def in_words(words: str, numbers: Sequence[float]) -> str:
    """Fills each {} with a number."""
    texts = map(_written, numbers)

    def filled(slot: re.Match[str]) -> str:
        text, before, after = next(texts), slot[1] or "", slot[2] or ""
        return before + (f"({text})" if text[0] == "−" and (before or after) else text) + after

    return _SLOT.sub(filled, words)


def told(ways: Sequence[Change]) -> str:
    """Ways of making one kind of slip that give the answer, the likeliest first."""
    if ways[0].in_result:
        # The numbers would give the right answer away before a second try.
        if ways[0].slip == ROUNDED_TOO_EARLY:
            return "The last value in your working needed more figures."
        return "It differs from the right result in just that way."
    said = [in_words(way.words, way.numbers) for way in ways[:2] if not way.in_result]
    if ways[0].slip == ROUNDED_TOO_EARLY:
        return f"That is what you get {said[0]}, which needed more figures."
    return f"That is what you get {', or '.join(said)}."
