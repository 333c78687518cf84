"""Which of the mistakes that a type lists explain a wrong answer."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import combinations
from typing import Any

from srmdrill.decimals import in_units
from srmdrill.engine.tracing import entries
from srmdrill.grading.chance import MOST_PAIR_CHANCE, wrong_numbers
from srmdrill.grading.earlier import Earlier, Response
from srmdrill.grading.mark import Pins
from srmdrill.grading.replayer import Replayer
from srmdrill.grading.shown_working import numbers_explained
from srmdrill.rules.acceptance import Fit, Key
from srmdrill.rules.naming import Reading, likeliest, shown_in

# One number of the student's own working outweighs all that their other answers suggest.
WEIGHT_OF_WORKING = 100


class ListedMistakes:
    """One wrong answer, seen beside the student's other answers to the problem."""

    def __init__(
        self,
        response: Response,
        earlier: Earlier,
        later: Sequence[Response],
        replayer: Replayer | None,
    ) -> None:
        self._response, self._earlier, self._later, self._replayer = (
            response,
            earlier,
            later,
            replayer,
        )
        self._part = response.part

    def _changing(self, key: Key) -> dict[str, Any]:
        """The mistakes that change a part, with what each gives."""
        added = self._replayer.added_mistakes[key.part.id] if self._replayer else None
        return key.mistakes | added if added else key.mistakes

    @cached_property
    def _shown_earlier(self) -> set[str]:
        return {id for a in self._earlier.answers for id in self._changing(a.response.key)}

    @cached_property
    def _ruled_out(self) -> set[str]:
        """The mistakes that would have changed an earlier answer, and were not found in it."""
        return self._shown_earlier - self._earlier.charged

    def _is_carried(self, id: str) -> bool:
        """Whether the mistake lies wholly in working that was done for the earlier parts."""
        replayer, earlier = self._replayer, self._earlier.parts
        return id in self._shown_earlier and bool(
            replayer and replayer.carries((id,), self._part, earlier)
        )

    def _support(self, reading: Reading) -> int:
        """The other parts that bear its mistakes out, less one for each that a part refutes."""
        support = 0
        for id in reading.mistakes:
            others = [a.response for a in self._earlier.answers] + list(self._later)
            shown = [
                (x, value) for x in others if (value := self._changing(x.key).get(id)) is not None
            ]
            support += id in self._earlier.charged
            support += sum(bool(x.key.fit(x.answer, value)) for x, value in shown)
            support -= any(x.key.acceptance(x.answer) is not None for x, _ in shown)
        return support + WEIGHT_OF_WORKING * self.numbers_explained(reading)

    def numbers_explained(self, reading: Reading) -> int:
        if not (self._response.working and self._replayer):
            return 0
        formula = self._replayer.trace(reading.pins, reading.mistakes).formulas.get(self._part.id)
        return numbers_explained(self._response.working, entries(formula))

    def best(self, readings: list[Reading]) -> list[Reading]:
        if len(readings) < 2:
            return readings
        # The problem was drawn so that the mistakes it stores can be told apart. Others may not be.
        if self._replayer and not self._response.working:
            added = self._replayer.added_mistakes[self._part.id].keys()
            readings = [r for r in readings if added.isdisjoint(r.mistakes)] or readings
        parts = self._replayer.problem.parts if self._replayer else ()
        before = shown_in(parts[: parts.index(self._part)]) if parts else self._shown_earlier
        return likeliest(
            [
                r._replace(
                    support=self._support(r), shows_earlier=not before.isdisjoint(r.mistakes)
                )
                for r in readings
            ]
        )

    def _stored(self) -> list[Reading]:
        """On the key's earlier values. A mistake that is ruled out must be made in this part."""
        key, answer = self._response.key, self._response.answer
        added = self._replayer.added_mistakes[self._part.id] if self._replayer else {}
        return [
            Reading(ids, value, fit)
            for ids, value in (*key.wrong, *(((id,), value) for id, value in added.items()))
            if (fit := key.fit(answer, value)) and self._may_be_named(ids)
        ]

    def _may_be_named(self, ids: tuple[str, ...]) -> bool:
        doubtful = self._ruled_out.intersection(ids)
        # With few options almost any mistake would fit a choice.
        return not doubtful or (
            self._part.kind != "choice" and not any(map(self._is_carried, doubtful))
        )

    def _replayed(self, sets: Iterable[tuple[str, ...]], pin_sets: Sequence[Pins]) -> list[Reading]:
        key, answer, replayer = self._response.key, self._response.answer, self._replayer
        assert replayer is not None
        return [
            Reading(ids, value, fit, pins=pins)
            for ids in sets
            for pins in pin_sets
            if (fit := key.fit(answer, value := replayer.answer(self._part, pins, ids)))
            and value != replayer.answer(self._part, pins)
            and self._may_be_named(ids)
        ]

    @cached_property
    def _pin_sets(self) -> list[Pins]:
        """The student's own earlier values, where they may bear on this part."""
        replayer, pin_sets = self._replayer, self._earlier.pin_sets
        if replayer is None or self._part.id in replayer.disputed:
            return []
        if self._earlier.all_right or self._part.kind == "choice":
            return pin_sets
        key = replayer.solved.key[self._part.id]
        return [pins for pins in pin_sets if replayer.answer(self._part, pins) != key]

    def _singles(self, ids: Iterable[str]) -> list[Reading]:
        return self._replayed([(id,) for id in ids], self._pin_sets) if self._pin_sets else []

    def repeated(self) -> list[Reading]:
        """Mistakes that were charged in an earlier part, and would give this answer too."""
        charged = self._earlier.charged
        if not charged:
            return []
        stored = [reading for reading in self._stored() if charged.issuperset(reading.mistakes)]
        again = [id for id in self._changing(self._response.key) if id in charged]
        return self._singles(again) + stored

    def single(self) -> list[Reading]:
        if self._part.kind == "choice" and self._pin_sets and self._replayer:
            return self._singles(self._replayer.mistakes)
        stored = self._stored()
        if stored and self._earlier.all_right:
            return stored
        return self._singles(self._changing(self._response.key)) + stored

    def pair(self) -> list[Reading]:
        """Pairs land on so many short numbers that such a match needs other evidence."""
        replayer, charged = self._replayer, self._earlier.charged
        if replayer is None or self._part.kind != "number":
            return []
        pin_sets = [()] if self._earlier.all_right else self._pin_sets or [()]
        ids = [id for id in self._changing(self._response.key) if id not in self._ruled_out]
        if pins := pin_sets[0]:
            unchanged = replayer.answer(self._part, pins)
            ids = [id for id in ids if replayer.answer(self._part, pins, (id,)) != unchanged]
        distinctive = is_distinctive(self._response, len(ids) * (len(ids) - 1) // 2)
        witnesses = [] if distinctive else self._unexplained_later()

        def stands_alone(pair: tuple[str, ...]) -> bool:
            return distinctive or not charged.isdisjoint(pair)

        def is_borne_out(found: Reading) -> bool:
            # A later answer that merely carries this one on is no evidence.
            carried = (*found.pins, (self._part.id, found.value))
            return any(
                x.key.fit(x.answer, replayer.answer(x.part, found.pins, found.mistakes))
                is Fit.TIGHT
                and not x.key.fit(x.answer, replayer.answer(x.part, carried))
                for x in witnesses
            )

        pairs = [pair for pair in combinations(ids, 2) if witnesses or stands_alone(pair)]
        return [
            reading
            for reading in self._replayed(pairs, pin_sets)
            if reading.fit is Fit.TIGHT
            and (stands_alone(reading.mistakes) or is_borne_out(reading))
        ]

    def _unexplained_later(self) -> list[Response]:
        return [
            later
            for later in self._later
            if later.part.kind == "number"
            and later.key.acceptance(later.answer) is None
            and not any(later.key.fit(later.answer, value) for _, value in later.key.wrong)
        ]

    def made_here(self, reading: Reading) -> tuple[str, ...]:
        """Its mistakes, less one whose result the student only carried on."""
        if len(reading.mistakes) == 1 or self._earlier.charged.isdisjoint(reading.mistakes):
            return reading.mistakes
        return tuple(id for id in reading.mistakes if not self._is_carried(id)) or reading.mistakes


def is_distinctive(response: Response, pairs: int) -> bool:
    """Whether the answer has too many digits to match one of so many pairs by luck."""
    part, answer = response.part, response.answer
    digits = len(str(abs(in_units(answer, part.places))).strip("0"))
    large = part.places == 0 or abs(answer) >= 1000
    long = digits >= 4 if large else digits >= 3 and answer.denominator != 1
    return long and pairs <= MOST_PAIR_CHANCE * wrong_numbers(
        float(response.key.value), part.places
    )
