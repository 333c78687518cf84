"""A solver's arithmetic as a graph, which can be worked again with something changed.

The values are floats. They bound rounding and find slips, and never enter a key.
"""

import math
import operator
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from itertools import count
from typing import Any

# Working with more terms than this is not searched: the time grows with their square.
MOST_TERMS = 400

_serials = count()

_OPERATIONS: dict[str, Callable[..., float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": math.pow,
    "negative": operator.neg,
    "size": abs,
    "step": operator.pos,
}


class Term:
    """One number in the working, and how it was reached.

    Besides the arithmetic in `_OPERATIONS`, `op` is one of these.

    | `op` | `label` |
    |---|---|
    | "given" | The field's name, then its position in any lists |
    | "constant" | None |
    | "function" | The `Function` |
    | "step" | Its name. It has no operand if it is pinned to a student's answer. |
    """

    __slots__ = ("exact", "identity", "label", "op", "operands", "serial", "value")

    def __init__(
        self,
        op: str,
        operands: tuple["Term", ...],
        value: float,
        label: Any = None,
        exact: Any = None,
    ) -> None:
        self.op, self.operands, self.value = op, operands, value
        self.label, self.exact = label, exact
        self.serial = next(_serials)
        # Any two constants of one value are the same number.
        self.identity = (value,) if op == "constant" else self.serial

    def result(self, *values: float) -> float:
        """Its operation on other values; NaN where there is none."""
        try:
            return (_OPERATIONS.get(self.op) or self.label.quick)(*values)
        except (ArithmeticError, ValueError):
            return math.nan

    def on(self, *operands: "Term") -> "Term":
        """The same operation on other operands."""
        if len(operands) == 2:
            return Term(self.op, operands, self.result(operands[0].value, operands[1].value))
        return Term(self.op, operands, self.result(operands[0].value), self.label)

    @property
    def formula(self) -> "Term":
        """What lies behind a step's name."""
        term = self
        while term.op == "step" and term.operands:
            term = term.operands[0]
        return term


def constant(value: float) -> Term:
    return Term("constant", (), float(value))


def combined(op: str, *operands: Term) -> Term:
    term = Term(op, operands, 0)
    term.value = term.result(*[operand.value for operand in operands])
    return term


def in_order(roots: Iterable[Term], known: Container[Term] = ()) -> list[Term]:
    """The roots and all that they rest on, operands first, stopping short of `known` terms."""
    found = [root for root in dict.fromkeys(roots) if root not in known]
    seen = set(found)
    for term in found:
        for operand in term.operands:
            if operand not in seen and operand not in known:
                seen.add(operand)
                found.append(operand)
    return sorted(found, key=_serial)


_serial = operator.attrgetter("serial")


def revalued(working: Sequence[Term], changes: Mapping[Term, float]) -> dict[Term, float]:
    """The new value of each term of the working that the changes reach."""
    values = dict(changes)
    reached = values.keys()
    for term in working:
        if not reached.isdisjoint(term.operands) and term not in changes:
            values[term] = term.result(*[values.get(x, x.value) for x in term.operands])
    return values


def results_for(
    working: Sequence[Term], root: Term, term: Term, values: Sequence[float], reader: Term | None
) -> Sequence[float]:
    """The root's value for each of many values of a term, taken by one `reader` or else by all."""
    columns = {term: values}
    reached = columns.keys()
    for other in working:
        if not reached.isdisjoint(other.operands):
            operands = [
                columns[x]
                if x in columns and (x is not term or reader in (None, other))
                else [x.value] * len(values)
                for x in other.operands
            ]
            try:
                columns[other] = list(
                    map(_OPERATIONS.get(other.op) or other.label.quick, *operands)
                )
            except (ArithmeticError, ValueError):
                columns[other] = list(map(other.result, *operands))
    return columns.get(root, ())


def rebuilt(working: Sequence[Term], changes: Mapping[Term, Term]) -> dict[Term, Term]:
    """As `revalued`, but with whole terms, which can then be shown or rounded."""
    terms = dict(changes)
    for term in working:
        if not terms.keys().isdisjoint(term.operands) and term not in changes:
            terms[term] = term.on(*[terms.get(x, x) for x in term.operands])
    return terms


def summands(term: Term, sign: int = 1) -> list[tuple[int, Term]]:
    """A chain of sums and differences as its signed terms, from left to right."""
    found = []
    while term.op in ("+", "-"):
        found.append((sign if term.op == "+" else -sign, term.operands[1]))
        term = term.operands[0]
    return [(sign, term), *reversed(found)]
