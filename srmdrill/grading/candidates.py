"""Every single change to one part's working, with what each gives."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property

from srmdrill.engine.changes import Change, OwnWorking, changes_to
from srmdrill.engine.coarse import coarse_habits, coarse_regroupings
from srmdrill.engine.drift import rounded_float
from srmdrill.engine.misreadings import Misreading, Printed, miscopies, misreadings, transpositions
from srmdrill.engine.terms import results_for, revalued
from srmdrill.grading.chance import Odds


class Candidates:
    def __init__(self, own: OwnWorking, printed: Printed, places: int) -> None:
        self.own, root = own, own.root
        result = f"{rounded_float(root.value, places):.{places}f}".rstrip("0" * (places > 0))
        self.ways: list[tuple[Change | Misreading, Sequence[float]]] = [
            (Misreading("digits-transposed", root, swapped := transpositions(result)), swapped),
            (Misreading("digit-miscopied", root, miscopied := miscopies(result)), miscopied),
        ]
        for way in misreadings(own, printed):
            self.ways.append((way, results_for(own.terms, root, way.term, way.values, way.reader)))
        for change in (*changes_to(own), *coarse_habits(own), *coarse_regroupings(own)):
            swaps = {term: other.value for term, other in change.swaps.items()}
            self.ways.append((change, [revalued(own.terms, swaps).get(root, math.nan)]))
        self._places = places
        every = (value for _, values in self.ways for value in values)
        self._values = sorted(filter(math.isfinite, every))

    def between(self, low: float, high: float) -> list[Change]:
        if bisect_left(self._values, low) == bisect_right(self._values, high):
            return []
        return [
            way if isinstance(way, Change) else way.change(index)
            for way, values in self.ways
            for index, value in enumerate(values)
            if low <= value <= high
        ]

    @cached_property
    def odds(self) -> Odds:
        right, half = self.own.root.value, 0.5 / 10**self._places
        ways = [
            (way.slip, [value for value in values if half < abs(value - right) < math.inf])
            for way, values in self.ways
        ]
        return Odds(ways, right, self._places)
