"""The other numbers that a student could have used in place of one in the working."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from srmdrill.engine.changes import Change, OwnWorking, is_sum
from srmdrill.engine.drift import NOISE, advised_places, figure_places, rounded_float
from srmdrill.engine.terms import Term, constant

# A longer number stays in the calculator, or is jotted down as the sheet advises.
MOST_DIGITS_COPIED = 6
# A number that is used more often than this is not tried wrong at each use alone.
MOST_USES = 3
COARSE = "rounded-too-early"


class Misreading(NamedTuple):
    slip: str
    term: Term
    values: Sequence[float]
    # The one operation that takes the wrong number. By default, all do.
    reader: Term | None = None

    def change(self, index: int) -> Change:
        other, reader = constant(self.values[index]), self.reader
        numbers = (other.value, self.term.value)
        if reader is None:
            return Change(self.slip, {self.term: other}, "with {} for {}", numbers)
        misread = reader.on(*[other if x is self.term else x for x in reader.operands])
        return Change(self.slip, {reader: misread}, "with {} for {} in one place", numbers)


class Printed(NamedTuple):
    """The numbers that a student has before them."""

    # Each size in the statement, with the values of the cells beside it in any table.
    beside: Mapping[float, Sequence[float]]
    # The givens by their labels.
    givens: Mapping[tuple[object, ...], float]
    # The fields that are counts.
    counts: frozenset[str]


def _digit_places(text: str) -> list[int]:
    return [i for i, digit in enumerate(text) if digit.isdigit()][text.lstrip("-")[:2] == "0." :]


@lru_cache(maxsize=4096)
def transpositions(text: str) -> list[float]:
    """The number with each pair of neighbouring digits swapped."""
    return [
        float(text[:i] + text[j] + text[i + 1 : j] + text[i] + text[j + 1 :])
        for i, j in pairwise(_digit_places(text))
        if text[i] != text[j]
        # 0.5 for 0.05 is a shifted point.
        and len(text.strip("-0.")) > 1
    ]


@lru_cache(maxsize=4096)
def miscopies(text: str) -> list[float]:
    """The number with another digit in any one place. A lone digit would fit anything."""
    places = _digit_places(text)
    return [
        float(text[:i] + digit + text[i + 1 :])
        for i in places * (len(places) > 1)
        for digit in "0123456789"[i == places[0] and "0." not in text[:3] :]
        if digit != text[i]
    ]


def _as_copied(term: Term) -> str:
    text = f"{term.value:.12g}"
    if sum(map(str.isdigit, text.lstrip("-0."))) > MOST_DIGITS_COPIED:
        text = f"{rounded_float(term.value, advised_places(term)):.12g}"
    return "" if "e" in text else text


def misreadings(own: OwnWorking, printed: Printed) -> Iterator[Misreading]:
    for term, readers in own.readers.items():
        if all(reader.op == "step" for reader in readers):
            continue
        for slip, values in _other_values(term, own, printed):
            if values:
                yield Misreading(slip, term, values)
                for reader in readers * (1 < len(readers) <= MOST_USES and slip != COARSE):
                    yield Misreading(slip, term, values, reader)
    for term in own.terms:
        if previous := _step_before(term, own):
            yield Misreading("count-off-by-one", term, [previous.value])


def _other_values(
    term: Term, own: OwnWorking, printed: Printed
) -> Iterator[tuple[str, Sequence[float]]]:
    value = float(f"{term.value:.12g}")
    whole = value.is_integer()
    if value < 0 and term.op in ("given", "step", "function"):
        yield "sign-lost", [-value]
    if whole and value > 0 and _is_counted(term, own, printed):
        yield "count-off-by-one", [value - 1, value + 1]
    if is_worth_rounding(term):
        yield COARSE, _coarser_values(term)
    # A small whole number may be in the statement by chance, or be part of the formula.
    is_printed = abs(value) in printed.beside and (term.op == "given" or not whole or value > 100)
    if (is_printed or term.op == "step") and (text := _as_copied(term)):
        yield "digits-transposed", transpositions(text)
        yield "digit-miscopied", miscopies(text)
    if is_printed and not whole:
        yield "decimal-shifted", [value * 10, value / 10]
    if abs(value) in printed.beside and (is_printed or term.op == "step"):
        neighbours = dict.fromkeys(_neighbours(term.formula, value, printed))
        yield "value-misread", [other for other in neighbours if other != value]


def is_worth_rounding(term: Term) -> bool:
    """Nobody shortens a number that is short already, least of all one in the statement."""
    digits = len(f"{term.value:.10g}".replace(".", "").strip("-0"))
    return not term.value.is_integer() and digits >= (4 if term.formula.op == "given" else 2)


def _coarser_values(term: Term) -> list[float]:
    """To fewer places than advised. One figure stays, and a small number keeps a decimal."""
    value = term.value
    fewest = max(figure_places(value, 1), 0 if abs(value) >= 1.5 else 1)
    nearby = (rounded_float(value, n) for n in reversed(range(fewest, advised_places(term))))
    return [near for near in dict.fromkeys(nearby) if abs(near - value) > NOISE * abs(value)]


def _neighbours(term: Term, value: float, printed: Printed) -> Iterator[float]:
    # A single digit stands in too many cells to tell which is this one.
    if abs(value) >= 10 or not value.is_integer():
        yield from printed.beside[abs(value)]
    if term.op == "given" and len(term.label) == 1 and not value.is_integer():
        # Such as three weights in a row.
        alone = [x for label, x in printed.givens.items() if len(label) == 1 and x % 1]
        at = alone.index(term.value)
        yield from (
            x
            for x in alone[max(0, at - 1) : at + 2]
            if 0.1 <= x / value <= 10 and abs(x) in printed.beside
        )
    elif term.op == "given":
        for axis in range(1, len(term.label)):
            for step in (-1, 1):
                label = (*term.label[:axis], term.label[axis] + step, *term.label[axis + 1 :])
                other = printed.givens.get(label)
                if other is not None and abs(other) in printed.beside:
                    yield other


def _is_count(term: Term, printed: Printed) -> bool:
    """Whether it is worked out from counts alone."""
    terms = [term]
    for x in terms:
        if not x.value.is_integer() or (x.op == "given" and x.label[0] not in printed.counts):
            return False
        terms += [operand for operand in x.operands if operand not in terms]
    return True


def _is_counted(term: Term, own: OwnWorking, printed: Printed) -> bool:
    readers = own.readers[term]
    if term.op == "constant":
        # A 2 in a formula is no count, but the number of terms in a mean is.
        return term.value > 2 and any(x.op == "/" and x.operands[1] is term for x in readers)
    if term.op == "given":
        return term.label[0] in printed.counts
    is_whole_count = any(
        not is_sum(x) or x is own.root or not _is_count(x, printed) for x in readers
    )
    return is_whole_count and _is_count(term, printed)


def _step_before(term: Term, own: OwnWorking) -> Term | None:
    """In a recursion, the value that a student has who stops one step short."""
    name = term.label if term.op == "step" else own.name if term is own.root else ""
    if not name:
        return None
    inside = [term.formula]
    for inner in inside:
        if inner.op != "step":
            inside += inner.operands
        elif _NUMBERED.fullmatch(inner.label) and inner.label.startswith(name.rstrip("0123456789")):
            return inner
    return None


_NUMBERED = re.compile(r".*_\d+")
