"""Whether a problem has room for a mistake."""

from collections.abc import Mapping
from typing import TypeVar

from srmdrill.engine import Mistake

Value = TypeVar("Value")


def differing(right: Value, wrong: Mapping[Mistake, Value | None]) -> dict[Mistake, Value]:
    """The mistakes that change a step, for one where they often happen to give the right value.

    Feedback names at most two rivals, so a third with the same value would silence them all.
    """
    kept: dict[Mistake, Value] = {}
    for mistake, value in wrong.items():
        if value is not None and value != right and list(kept.values()).count(value) < 2:
            kept[mistake] = value
    return kept
