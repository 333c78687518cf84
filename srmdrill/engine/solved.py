"""One problem, solved: its key, and what its parts come to under mistakes and under rounding."""

import math
from collections.abc import Iterator, Mapping
from itertools import cycle, islice
from typing import Any, NamedTuple

import msgspec
from sympy import Float, Rational

from srmdrill.engine.adding_up import places_that_add_up
from srmdrill.engine.ask import Ask
from srmdrill.engine.carrying import has_fresh_chance, only_reuses
from srmdrill.engine.data import is_from_data
from srmdrill.engine.drift import CARRIED_PLACES, NOISE, band, steadied
from srmdrill.engine.givens import Givens
from srmdrill.engine.key_work import KeyWork, SymbolicWork
from srmdrill.engine.mistake import OTHER_ROUTE, RAW_SUMS, Mistake
from srmdrill.engine.numbers import NO_FLOATS, Number, exact, ratio, usual_places
from srmdrill.engine.problem_type import ProblemType
from srmdrill.engine.rounding import (
    PAST_A_CALCULATOR,
    AsAskedWork,
    CarriedWork,
    fewest_places,
    nothing_to_round,
    shortened,
)
from srmdrill.engine.shown import Working
from srmdrill.engine.terms import Term
from srmdrill.engine.tracing import Trace
from srmdrill.engine.work import Work, replay
from srmdrill.errors import AuthorError, GivensError, LimitError
from srmdrill.values.answers import LETTERS
from srmdrill.values.caching import cached_property
from srmdrill.values.decimals import in_units, is_exact, places_for_figures

# With more inexact parts than this, they are rounded all together but not also one at a time.
MOST_ROUNDING_RUNS = 10
# A part's own places are raised until its key shows this many figures.
FEWEST_FIGURES, MOST_PLACES = 2, 12


class Leeway(NamedTuple):
    """What else a part accepts. The fields are those of a stored part."""

    also_right: list[Any]
    from_rounded: list[Any]
    band: tuple[Number, Number] | None


def answer_of(ask: Ask, value: Any) -> Any:
    """A step's value as the answer to its part, or None where it is no answer at all."""
    kind = ask.kind
    if kind == "number" or kind == "count":
        if isinstance(value, Rational):
            return value
        if isinstance(value, float | Float):
            raise AuthorError(f"Step '{ask.id}' came to the float {value}. {NO_FLOATS}")
        return exact(value) if isinstance(value, int) else None
    if value is None:
        return None
    if kind == "choice":
        return ask.letter(value) if value in ask.options else None
    if kind == "set":
        return frozenset(map(str, value))
    if kind == "partition":
        return frozenset(frozenset(map(str, group)) for group in value)
    return tuple(map(exact, value)) if all(isinstance(x, Rational | int) for x in value) else None


def value_of(ask: Ask, answer: Any) -> Any:
    """The inverse of `answer_of`, to pin a step to a student's answer."""
    if ask.kind in ("number", "count"):
        return exact(answer)
    items = {text: item for item, text in ask.options.items()}
    match ask.kind:
        case "choice":
            return list(ask.options)[LETTERS.index(answer)]
        case "set":
            return frozenset(items[text] for text in answer)
        case "partition":
            return frozenset(frozenset(items[text] for text in group) for group in answer)
        case "vector":
            return tuple(map(exact, answer))


def _places_asked(key: Number, places: int | None) -> int:
    if places is None:
        return usual_places(key)
    # Otherwise a small key would print as 0, and any other small number would pass for it.
    needed = 0 if is_exact(key, places) else places_for_figures(key, FEWEST_FIGURES)
    return max(places, min(needed, MOST_PLACES))


def _too_large(key: Number, places: int) -> Number:
    return ratio(in_units(key, places) * 9 // 8 + 1, 10**places)


def _ends(formula: Term, places: int) -> list[Number]:
    """The band of honest rounding, as short exact numbers that enclose it."""
    ends = []
    for end in steadied(band(formula, places), formula.value, places):
        value, shift = exact(formula.exact), end - formula.value
        if abs(shift) > NOISE * (1 + abs(end)):
            scale = 10 ** max(0, 6 - math.floor(math.log10(abs(shift))))
            value += ratio(round(shift * scale) + (1 if shift > 0 else -1), scale)
        ends.append(value)
    return ends


class Solved:
    """With `pins`, the problem as it stands for a student who has those earlier values."""

    def __init__(
        self, problem_type: ProblemType[Any], given: Givens, pins: Mapping[str, Any] | None = None
    ) -> None:
        self.type, self.given, self.pins = problem_type, given, pins or {}
        self.from_data = is_from_data(given)
        self.work = KeyWork(problem_type.mistakes_by_id, pins)
        try:
            problem_type.solve(given, self.work)
        except ArithmeticError as error:
            raise GivensError(f"These numbers have no answer: {error}.") from error
        self.asks = list(problem_type.parts(given))
        if len(self.asks) > len(LETTERS):
            raise LimitError(f"A problem can have at most {len(LETTERS)} parts.")
        self.key = self.answers(self.work.values)
        for ask in self.asks:
            if self.key[ask.id] is None:
                raise AuthorError(f"No step gives part '{ask.id}' an answer of its kind.")
        self.possible = [mistake for mistake in self.work.possible if mistake is not OTHER_ROUTE]
        self._under: dict[tuple[Mistake, ...], dict[str, Any]] = {}
        self._signatures: dict[tuple[Mistake, ...], tuple[Any, ...]] = {}
        self._traces: dict[tuple[Mistake, ...], Trace] = {}

    def answers(self, values: Mapping[str, Any]) -> dict[str, Any]:
        return {ask.id: answer_of(ask, values.get(ask.id)) for ask in self.asks}

    def replay(self, work: Work) -> dict[str, Any]:
        return replay(self.type.solve, self.given, work)

    def run(self, work: Work) -> dict[str, Any]:
        return self.answers(self.replay(work))

    def under(self, *mistakes: Mistake) -> dict[str, Any]:
        """Each part's answer with these mistakes switched on."""
        if mistakes not in self._under:
            self._under[mistakes] = self.run(Work(mistakes, self.pins))
        return self._under[mistakes]

    def trace(self, *mistakes: Mistake, pins: Mapping[str, Any] | None = None) -> Trace:
        if not pins and mistakes in self._traces:
            return self._traces[mistakes]
        trace = Trace(mistakes, pins or self.pins)
        replay(self.type.solve, trace.givens(self.given), trace)
        if not pins:
            self._traces[mistakes] = trace
        return trace

    def shown(self, *mistakes: Mistake, pins: Mapping[str, Any] | None = None) -> Working:
        return Working(self.trace(*mistakes, pins=pins).formulas, self._places_shown)

    @cached_property
    def _places_shown(self) -> dict[str, int]:
        if not self.from_data:
            return self.places
        return places_that_add_up(self.trace().formulas, self.places)

    def carries(self, mistakes: tuple[Mistake, ...], part: str, earlier: tuple[str, ...]) -> bool:
        """Whether these mistakes reach a part only through the working of the earlier parts."""
        offered = [mistake for mistake, _ in self.work.chances if mistake in mistakes]
        # A mistake that the solver offers only once cannot be made twice.
        if len(offered) == len(set(offered)) or not self.offers_afresh(mistakes, part, earlier):
            return True
        return only_reuses(self.trace(), self.trace(*mistakes), part, earlier)

    def offers_afresh(
        self, mistakes: tuple[Mistake, ...], part: str, earlier: tuple[str, ...]
    ) -> bool:
        return has_fresh_chance(self.work, self.trace(), mistakes, part, earlier, self.key)

    def probe(self) -> dict[str, Any]:
        """Each part's answer when every number before it is about an eighth too large."""
        pins = {
            ask.id: _too_large(self.key[ask.id], self.places[ask.id])
            for ask in self.asks[:-1]
            if ask.kind in ("number", "count")
        }
        answers = self.run(Work((), pins)) if pins else self.key
        return {part: self.key[part] if x is None else x for part, x in answers.items()}

    def symbolic(self) -> dict[str, Any]:
        """Each step's exact value, with its logarithms and roots."""
        if not self.work.irrational:
            return self.work.values
        return self.replay(SymbolicWork())

    @property
    def commonest_first(self) -> list[Mistake]:
        listed = [mistake for mistake in self.type.mistakes if mistake in self.work.possible]
        return listed + [mistake for mistake in self.possible if mistake not in listed]

    @cached_property
    def places(self) -> dict[str, int]:
        """The decimal places asked of each numeric part."""
        places = {}
        for ask in self.asks:
            key = self.key[ask.id]
            if ask.kind == "count":
                places[ask.id] = 0
            elif ask.kind in ("number", "vector"):
                size = max(map(abs, key)) if ask.kind == "vector" else key
                places[ask.id] = _places_asked(size, ask.places)
        return places

    def signature(self, part: str, answer: Any, extra_places: int = 0) -> Any:
        """Equal for two answers that would be written the same."""
        if answer is None or part not in self.places:
            return answer
        places = self.places[part] + extra_places
        if type(answer) is tuple:
            return tuple(in_units(entry, places) for entry in answer)
        return in_units(answer, places)

    def signatures(self, *mistakes: Mistake) -> tuple[Any, ...]:
        """That of each part's answer under these mistakes."""
        if mistakes not in self._signatures:
            answers = self.under(*mistakes)
            self._signatures[mistakes] = tuple(map(self.signature, answers, answers.values()))
        return self._signatures[mistakes]

    def _other_routes(self) -> Iterator[Work]:
        if OTHER_ROUTE in self.work.possible:
            yield Work((OTHER_ROUTE,), self.pins)
        for step, others in self.work.ties.items():
            yield from (Work((), {**self.pins, step: other}) for other in others)

    def _from_rounded_answers(self) -> Iterator[Work]:
        inexact = {
            ask.id: self.places[ask.id]
            for ask in self.asks[:-1]
            if ask.kind == "vector"
            or (ask.kind == "number" and not is_exact(self.key[ask.id], self.places[ask.id]))
        }
        if inexact:
            yield AsAskedWork(self.pins, inexact)
        if 1 < len(inexact) <= MOST_ROUNDING_RUNS:
            yield from (AsAskedWork(self.pins, {part: places}) for part, places in inexact.items())
        if self.from_data:
            asked = {x.id: self.places[x.id] for x in self.asks[:-1] if x.kind == "number"}
            short = {part: fewest_places(self.key[part], n) for part, n in asked.items()}
            if short != asked:
                yield AsAskedWork(self.pins, short)

    def _outcomes(self, works: Iterator[Work]) -> list[dict[str, Any]]:
        """Each run's answers, and with them each answer that tied for a choice."""
        outcomes = []
        for work in works:
            outcomes.append(self.run(work))
            for step, others in work.ties.items():
                outcomes += [self.answers({step: other}) for other in others]
        return outcomes

    @cached_property
    def leeway(self) -> dict[str, Leeway]:
        """For each part that accepts more than its key, what else it accepts."""
        routes = self._outcomes(self._other_routes())
        as_asked = self._outcomes(self._from_rounded_answers())
        numbers = (msgspec.structs.astuple(self.given), *self.work.values.values())
        if not (routes or as_asked or self.from_data) and nothing_to_round(numbers):
            return {}
        reached = self._reached_by_rounding()
        if self.from_data and self.work.means:
            reached = self._with_raw_sums(reached)
        other = self._reached_by_rounding(OTHER_ROUTE) if OTHER_ROUTE in self.work.possible else {}
        leeway = {}
        for ask in self.asks:
            nearby = [outcome[ask.id] for outcome in as_asked] + other.get(ask.id, [])
            numeric = ask.kind == "number"
            if self.from_data and ask.kind in ("number", "vector"):
                reached[ask.id] += self._shortened(ask.id, [self.key[ask.id], *reached[ask.id]])
                nearby += self._shortened(ask.id, nearby)
            leeway[ask.id] = Leeway(
                self._differing(ask.id, [outcome[ask.id] for outcome in routes]),
                self._differing(ask.id, nearby if numeric else nearby + reached[ask.id]),
                self._band(ask.id, reached[ask.id]) if numeric else None,
            )
        return leeway

    def _reached_by_rounding(self, *route: Mistake) -> dict[str, list[Any]]:
        """For each part, the furthest answers that working carried as advised can give."""
        reached: dict[str, list[Any]] = {ask.id: [] for ask in self.asks}
        if any(ask.kind != "number" for ask in self.asks):
            for outcome in (self.run(CarriedWork(route, self.pins, extra)) for extra in (0, 1)):
                for ask in self.asks:
                    reached[ask.id] += [outcome[ask.id]] * (ask.kind != "number")
        formulas = self.trace(*route).formulas
        for ask in self.asks:
            if ask.kind == "number" and ask.id in formulas:
                reached[ask.id] += _ends(formulas[ask.id], self.places[ask.id])
                if abs((key := self.key[ask.id]).p) >= PAST_A_CALCULATOR * key.q:
                    reached[ask.id] += [key + key / 10**8, key - key / 10**8]
            elif ask.kind == "vector" and ask.id in formulas:
                ends = (_ends(entry, self.places[ask.id]) for entry in formulas[ask.id])
                reached[ask.id] += zip(*ends, strict=True)
        return reached

    def _with_raw_sums(self, reached: dict[str, list[Any]]) -> dict[str, list[Any]]:
        further = self._reached_by_rounding(RAW_SUMS)
        for part, answer in self.run(CarriedWork((RAW_SUMS,), self.pins, 0)).items():
            further[part] += reached[part]
            if isinstance(answer, Rational):
                # An RSS is at its least, so a band misses what a poor slope adds to it.
                further[part] += [answer + end - self.key[part] for end in reached[part]]
        return further

    @cached_property
    def raw_sum_bands(self) -> dict[str, tuple[Number, Number]]:
        """Wider bands where fairness ignores this route. They stop short of any mistake."""
        if self.from_data or all(is_exact(mean, CARRIED_PLACES) for mean in self.work.means):
            return {}
        formulas, bands = self.trace(RAW_SUMS).formulas, {}
        for part in (ask.id for ask in self.asks if ask.kind == "number" and ask.id in formulas):
            usual = self.leeway[part].band if part in self.leeway else None
            ends = _ends(formulas[part], self.places[part])
            key, unit = self.key[part], ratio(1, 10 ** self.places[part])
            wrong = {self.under(mistake)[part] for mistake in self.possible} - {None}
            low = max([min(ends), *(x + unit for x in wrong if x < key)])
            high = min([max(ends), *(x - unit for x in wrong if x > key)])
            if band := self._band(part, [low, high, *(usual or ())]):
                bands[part] = band
        return bands

    @cached_property
    def from_raw_sums(self) -> dict[str, list[Any]]:
        """For each part, the other possible answers that `FromData.raw_sums` leads to."""
        ways = self.type.data.raw_sums(self.given) if self.from_data and self.type.data else ()
        runs = [self.run(Work((), dict(x))) for x in dict.fromkeys(tuple(x.items()) for x in ways)]
        found = {
            ask.id: self._differing(ask.id, [run[ask.id] for run in runs]) for ask in self.asks
        }
        return {ask.id: list(filter(ask.could_be, found[ask.id])) for ask in self.asks}

    def _shortened(self, part: str, answers: list[Any]) -> list[Any]:
        """The large ones among some answers, at four figures and at each number of figures more."""
        asked, found = self.places[part], list[Any]()
        for answer in dict.fromkeys(x for x in answers if x is not None):
            if type(answer) is tuple:
                # Each entry is matched on its own, so they need not be cut alike.
                forms = [shortened(entry, asked) or [entry] for entry in answer]
                found += islice(zip(*map(cycle, forms), strict=False), max(map(len, forms)))
            else:
                found += shortened(answer, asked)
        return found

    def _band(self, part: str, reached: list[Any]) -> tuple[Number, Number] | None:
        key = self.key[part]
        ends = [key, *(end for end in reached if end is not None and end != key)]
        return (min(ends), max(ends)) if len(ends) > 1 else None

    def _differing(self, part: str, answers: list[Any]) -> list[Any]:
        # A student may write more digits than were asked.
        distinct = {self.signature(part, answer, 3): answer for answer in answers}
        distinct.pop(None, None)
        distinct.pop(self.signature(part, self.key[part], 3), None)
        return list(distinct.values())
