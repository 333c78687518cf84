"""Looks in the solver's own arithmetic for one change that gives a student's answer."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from srmdrill.decimals import as_floats, in_units, is_exact, places_for_figures
from srmdrill.engine.changes import Change, OwnWorking, changes_to
from srmdrill.engine.coarse import coarse_habits, coarse_regroupings
from srmdrill.engine.drift import band, rounded_float
from srmdrill.engine.misreadings import Misreading, Printed, miscopies, misreadings, transpositions
from srmdrill.engine.shown import Working
from srmdrill.engine.terms import MOST_TERMS, Term, in_order, rebuilt, results_for, revalued
from srmdrill.engine.tracing import entries
from srmdrill.grading.chance import Odds
from srmdrill.grading.earlier import Earlier
from srmdrill.grading.follow_through import honest_spans, is_within
from srmdrill.grading.mark import Pins
from srmdrill.grading.replayer import Replayer
from srmdrill.grading.response import Response
from srmdrill.grading.shown_working import PER_NUMBER, numbers_explained
from srmdrill.grading.slip_words import in_words
from srmdrill.rules.acceptance import Fit
from srmdrill.rules.slips import ROUNDED_TOO_EARLY

# Within this share of the right value, or a few units, rounding is far likelier than luck.
NEAR_MISS, FEW_UNITS = 0.1, 3


class Slip(NamedTuple):
    id: str
    # What it gives before the student's rounding, if that is known.
    value: Any
    note: str = ""
    working: str = ""
    # What it makes of the steps that no part asks for.
    steps: Pins = ()
    # How many numbers of the student's typed arithmetic it accounts for.
    explained: int = 0
    # Whether it gives the answer with no allowance for rounding on the way.
    tight: bool = True


def slip_in_result(response: Response, value: Any) -> Slip | None:
    """A right value that was written down wrongly: its sign, its rounding or its decimal point."""
    answer, key, part = response.answer, response.key, response.part
    if part.kind != "number" or not answer or value is None:
        return None
    own, right = as_floats((answer, value))
    if own * right < 0 and key.fit(-answer, value) is Fit.TIGHT:
        return Slip("wrong-sign", -value, "The rest of your working is right.")
    # 7.00 claims two decimals, and 1 keeps no figure of 0.84. Neither is a real match.
    for places in range(max(response.written_places, places_for_figures(value, 1)), part.places):
        if is_exact(answer, places) and in_units(answer, places) == in_units(value, places):
            return Slip("rounded-too-far", value)
    if (
        not 0.2 < abs(right / own) < 5
        and len(str(abs(in_units(answer, part.places))).strip("0")) > 1
    ):
        for power in (10, 100, 1000):
            if Fit.TIGHT in (key.fit(answer / power, value), key.fit(answer * power, value)):
                size = "large" if abs(own) > abs(right) else "small"
                return Slip("decimal-shifted", None, f"Your answer is {power:,} times too {size}.")
    return None


class _Candidates:
    """Every change to one part's working, with what each gives."""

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
        self._values = sorted([x for _, values in self.ways for x in values if x == x])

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


class _Match(NamedTuple):
    change: Change
    formula: Term
    # Whether it gives the answer with no allowance for rounding on the way.
    tight: bool


class SlipSearch:
    def __init__(
        self, response: Response, earlier: Earlier, later: Sequence[Response], replayer: Replayer
    ) -> None:
        self._response, self._earlier, self._later = response, earlier, later
        self._replayer, self._trace = replayer, replayer.trace(earlier.pins)
        self._answer, self._places = response.numbers[0], response.part.places

    def slip(self) -> Slip | None:
        candidates = self._candidates()
        matches = list(self._matches(candidates)) if candidates else []
        if not (candidates and matches):
            return None
        matches = [match for match in matches if match.tight] or matches
        confirmed = self._shown_in_working(matches, candidates.own.root)
        confirmed = confirmed or [match for match in matches if self._is_confirmed(match.change)]
        matches = confirmed or matches
        if (likeliest := candidates.odds.likeliest(m.change.slip for m in matches)) is None:
            return None
        slip, weight = likeliest
        if not (confirmed or (slip == ROUNDED_TOO_EARLY and self._is_near(candidates.own.root))):
            width = 1 if matches[0].tight else 2 + self._drift() * 10**self._places
            if candidates.odds.could_be_luck(self._response.answer, slip, weight, width):
                return None
        return self._described(
            [match for match in matches if match.change.slip == slip], candidates
        )

    def _candidates(self) -> _Candidates | None:
        part, notebook = self._response.part, self._replayer.notebook(self._earlier.pins)
        page = (_Candidates, part.id, *self._earlier.parts)
        if page not in notebook:
            root = self._trace.formulas.get(part.id)
            terms = in_order(entries(root), self._trace.behind(self._earlier.parts))
            searched = isinstance(root, Term) and len(terms) <= MOST_TERMS
            notebook[page] = (
                _Candidates(OwnWorking(part.id, terms, root), self._replayer.printed, part.places)
                if searched and root
                else None
            )
        found: _Candidates | None = notebook[page]
        return found

    def _drift(self) -> float:
        """Rounding on the way moves a slip's value about as far as it moves the right one."""
        ((right, (low, high)),) = honest_spans(self._response.part, self._earlier, self._replayer)
        return (high - low) * (max(1, abs(self._answer / right)) if right else 1)

    def _matches(self, candidates: _Candidates) -> Iterator[_Match]:
        answer, places, own = self._answer, self._places, candidates.own
        leeway = 0.51 / 10**places + 2 * self._drift()
        for change in candidates.between(answer - leeway, answer + leeway):
            formula = rebuilt(own.terms, change.swaps)[own.root]
            if is_within(answer, formula.value, formula.value, places):
                yield _Match(change, formula, tight=True)
            elif formula.operands:
                written = self._earlier.written(self._trace, self._replayer.solved.places)
                if is_within(answer, *band(formula, places, written), places):
                    yield _Match(change, formula, tight=False)

    def _is_near(self, root: Term) -> bool:
        few_units: float = FEW_UNITS / 10**self._places
        return abs(self._answer - root.value) <= NEAR_MISS * abs(root.value) + few_units

    def _shown_in_working(self, matches: list[_Match], root: Term) -> list[_Match]:
        """Those that account for most of the typed arithmetic: all of it, or more than no slip."""
        if not (working := self._response.working):
            return []
        counts = [numbers_explained(working, [match.formula]) for match in matches]
        needed = (
            min(len(set(working.numbers)), numbers_explained(working, [root]) // PER_NUMBER + 1)
            * PER_NUMBER
        )
        return [
            m for m, count in zip(matches, counts, strict=True) if needed <= count == max(counts)
        ]

    def _carried_through(self, change: Change) -> dict[str, float]:
        """Each step that the change would reach if the student kept to it, with its value then."""
        trace, earlier = self._trace, self._earlier.parts
        everything = in_order(entries(tuple(trace.steps.values())), trace.behind(earlier))
        values = revalued(everything, {term: other.value for term, other in change.swaps.items()})
        return {
            name: values[step]
            for name, step in trace.steps.items()
            if name not in earlier and math.isfinite(values.get(step, math.nan))
        }

    def _is_confirmed(self, change: Change) -> bool:
        """A later answer fits the change, and not what this one's digits alone would give."""
        later = [x for x in self._later if x.acceptance is None]
        steps = self._carried_through(change) if later else {}
        pins = (*self._earlier.pins, (self._response.part.id, self._response.answer))
        for other in later:
            if other.part.kind == "number" and (value := steps.get(other.part.id)) is not None:
                fits = is_within(other.numbers[0], value, value, other.part.places)
                if fits and not other.key.fit(
                    other.answer, self._replayer.answer(other.part, pins)
                ):
                    return True
            pins = (*pins, (other.part.id, other.answer))
        return False

    def _described(self, matches: list[_Match], candidates: _Candidates) -> Slip:
        # The plainest first: one number wrong throughout, and not just in the result.
        matches.sort(key=lambda m: (len(m.change.swaps), candidates.own.root in m.change.swaps))
        (change, formula, _), part, working = (
            matches[0],
            self._response.part,
            self._response.working,
        )
        ways = {m.change.numbers[:2] and m.change.numbers[0]: m.change for m in reversed(matches)}
        said = [in_words(way.words, way.numbers) for way in reversed(ways.values())]
        note = f"That is what you get {', or '.join(said[:2])}."
        if change.slip == ROUNDED_TOO_EARLY:
            rounded = in_words(change.words, change.numbers)
            note = f"That is what you get {rounded}, which needed more figures."
        elif not formula.operands and change.slip in ("digits-transposed", "digit-miscopied"):
            # The numbers would give the right answer away before a second try.
            note = "It differs from the right result in just that way."
        shown = Working({part.id: formula}, self._replayer.solved.places)
        asked = {other.id for other in self._replayer.problem.parts}
        steps = self._carried_through(change).items() if self._later else ()
        return Slip(
            change.slip,
            Fraction(f"{formula.value:.13g}"),
            note,
            (len(ways) == 1 and shown.abridged(part.id)) or "",
            tuple((name, Fraction(f"{value:.13g}")) for name, value in steps if name not in asked),
            numbers_explained(working, [formula]) if working else 0,
            matches[0].tight,
        )
