"""The arithmetic that a student gives for their final value."""

import re
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from srmdrill.grading.typed.arithmetic import evaluate, numerals_in
from srmdrill.grading.typed.numbers import is_written_out, read_number, sides_of
from srmdrill.grading.typed.numerals import CommaStyle
from srmdrill.grading.typed.spelling import Unreadable

_NEXT_STEP = re.compile(r"[,;.] |;| (?:so|then|and|thus|hence) ")


class Working(NamedTuple):
    """Arithmetic as tidied text, what it really comes to, and its numerals without their signs."""

    text: str
    value: Fraction
    numbers: tuple[Fraction, ...]


def _close(one: Fraction, other: Fraction) -> bool:
    return abs(one - other) * 100 <= max(abs(one), abs(other))


def _rounds_to(value: Fraction, written: Fraction) -> bool:
    places = next((n for n in range(12) if (written * 10**n).denominator == 1), 12)
    return abs(value - written) < Fraction(1, 10**places)


def _leads_to(earlier: Working, later: Working) -> bool | None:
    """Whether the later side restates the earlier, or else goes on from it. None if unclear."""
    if earlier.value == later.value:
        return True
    if later.numbers and _rounds_to(abs(earlier.value), later.numbers[0]):
        return False
    if _close(earlier.value, later.value):
        return True
    if len(later.numbers) > len(earlier.numbers):
        return False
    shorter = len(later.numbers) < len(earlier.numbers)
    return True if shorter and set(later.numbers) & set(earlier.numbers) else None


def _last_step(sides: list[str]) -> list[str]:
    for index in reversed(range(len(sides) - 1)):
        *earlier, start = _NEXT_STEP.split(sides[index])
        if earlier:
            return [start, *sides[index + 1 :]]
    return sides


def find_working(text: str, comma: CommaStyle | None, *, percent: bool) -> Working | None:
    final = read_number(text, comma, percent=percent)
    scales = [Fraction(1)]
    if percent or "%" in text:
        scales += [Fraction(100), Fraction(1, 100)]

    def rescaled(value: Fraction) -> Fraction:
        return min((value * scale for scale in scales), key=lambda v: abs(abs(v) - abs(final)))

    found = None
    for side in reversed(_last_step(sides_of(text.lower()))):
        side = side.strip().rstrip(".%")
        with suppress(Unreadable):
            here = Working(side, rescaled(evaluate(side, comma)), numerals_in(side, comma))
            if is_written_out(side):
                target = found.value if found else final
                if not (_close(here.value, target) or _rounds_to(here.value, target)):
                    break
            elif found is None or (restated := _leads_to(here, found)):
                found = here
            else:
                return None if restated is None else found
    return found
