"""Names what lies behind a wrong answer: a listed mistake first, and then a slip."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from srmdrill.grading.earlier import Earlier, Response
from srmdrill.grading.listed_mistakes import ListedMistakes
from srmdrill.grading.mark import Pins
from srmdrill.grading.replayer import Replayer
from srmdrill.grading.slip_search import Slip, SlipSearch, slip_in_result
from srmdrill.rules.naming import Explanations, Reading


class Diagnosis(NamedTuple):
    explanations: Explanations
    # What the mistake gives before the student's rounding.
    value: Any
    pins: Pins = ()
    note: str = ""
    working: str = ""
    steps: Pins = ()


def _of_readings(readings: list[Reading], listed: ListedMistakes) -> Diagnosis | None:
    if not (readings := listed.best(readings)):
        return None
    explanations = tuple(dict.fromkeys(map(listed.made_here, readings)))
    return Diagnosis(explanations, readings[0].value, readings[0].pins)


def _of_slip(slip: Slip | None, pins: Pins) -> Diagnosis | None:
    return slip and Diagnosis(((slip.id,),), slip.value, pins, slip.note, slip.working, slip.steps)


def diagnose(
    response: Response, earlier: Earlier, later: Sequence[Response], replayer: Replayer | None
) -> Diagnosis | None:
    listed = ListedMistakes(response, earlier, later, replayer)
    readings = listed.single()
    if not response.key.is_scalar or (readings and not response.working):
        return _of_readings(readings, listed)
    if replayer is None or response.part.id in replayer.disputed:
        if readings:
            return _of_readings(readings, listed)
        return _of_slip(slip_in_result(response, response.key.value), ())
    search = SlipSearch(response, earlier, later, replayer)
    if readings := readings or listed.pair():
        # Only the student's own working can put a slip before a listed mistake.
        slip = search.slip() if response.working else None
        if slip is None or slip.explained <= max(map(listed.numbers_explained, readings)):
            return _of_readings(readings, listed)
        return _of_slip(slip, earlier.pins)
    own_value = replayer.answer(response.part, earlier.pins) if earlier.pins else None
    return (
        _of_slip(slip_in_result(response, response.key.value), ())
        or _of_slip(slip_in_result(response, own_value), earlier.pins)
        or _of_slip(search.slip(), earlier.pins)
    )
