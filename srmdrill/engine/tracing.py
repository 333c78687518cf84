"""A run that records its own arithmetic.

The solver's one formula then also yields the line in the worked solution, the band for honest
rounding, and the working in which a student's slip is looked for.
"""

import math
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import msgspec

from srmdrill.engine.functions import Function
from srmdrill.engine.givens import Givens
from srmdrill.engine.mistake import Mistake
from srmdrill.engine.numbers import ratio
from srmdrill.engine.terms import Term, in_order
from srmdrill.engine.work import DeadEndError, Work
from srmdrill.engine.wrapped import Wrapped, is_number, unwrap


def _float(value: Any) -> float:
    # sympy's result for a division by zero has no numerator.
    return value.numerator / value.denominator if hasattr(value, "numerator") else math.nan


def _traced(op: str, operation: Callable[..., Any]) -> Callable[["Traced", Any], "Traced"]:
    def method(self: "Traced", other: Any) -> "Traced":
        other = self.wrap(other)
        return self.joined(op, operation(self.value, other.value), other)

    return method


class Traced(Wrapped):
    """An exact number with its `Term`."""

    __slots__ = ("run_terms", "term")

    def __init__(
        self, value: Any, term: Term | None = None, run_terms: dict[Any, Term] | None = None
    ) -> None:
        self.value, self.run_terms = value, run_terms
        self.term = term or Term("constant", (), _float(value), exact=value)

    def joined(
        self, op: str, value: Any, other: "Traced | None" = None, label: Any = None
    ) -> "Traced":
        """A calculation that the run repeats is one term, as a student does it only once."""
        terms, operands = self.run_terms, (self.term,) if other is None else (self.term, other.term)
        if terms is None and other is not None:
            terms = other.run_terms
        key = (op, label, *[x.value if x.op == "constant" else x for x in operands])
        term = None if terms is None else terms.get(key)
        if term is None:
            term = Term(op, operands, _float(value), label, value)
            if terms is not None:
                terms[key] = term
        return Traced(value, term, terms)

    __add__ = _traced("+", operator.add)
    __sub__ = _traced("-", operator.sub)
    __mul__ = _traced("*", operator.mul)
    __truediv__ = _traced("/", ratio)
    __pow__ = _traced("^", operator.pow)

    def __neg__(self) -> Any:
        return self.joined("negative", -self.value)

    def __abs__(self) -> Any:
        return self.joined("size", abs(self.value))


def _is_numeric(value: Any) -> bool:
    if type(value) is tuple:
        return all(map(_is_numeric, value))
    return isinstance(value, Traced) or is_number(value)


def entries(terms: Any) -> Iterator[Term]:
    """A step's one term, or those of its tuple however deeply it is nested."""
    if type(terms) is tuple:
        for entry in terms:
            yield from entries(entry)
    elif terms is not None:
        yield terms


class Trace(Work):
    """Run this on `self.givens(given)`.

    For each numeric step, `formulas` then has the term that it came to, and `steps` the term that
    later steps read. Where the step is a tuple, so are they.
    """

    def __init__(
        self, mistakes: tuple[Mistake, ...] = (), pins: Mapping[str, Any] | None = None
    ) -> None:
        super().__init__(mistakes, pins)
        self.formulas: dict[str, Any] = {}
        self.steps: dict[str, Any] = {}
        self.given_values: dict[tuple[Any, ...], float] = {}
        self._terms: dict[Any, Term] = {}

    def givens(self, given: Givens) -> Any:
        def traced(value: Any, *path: Any) -> Any:
            if type(value) is tuple:
                return tuple([traced(entry, *path, index) for index, entry in enumerate(value)])
            if not is_number(value):
                return value
            near = self.given_values[path] = _float(value)
            return Traced(value, Term("given", (), near, path, value), self._terms)

        fields = msgspec.structs.asdict(given)
        return type(given)(**{name: traced(value, name) for name, value in fields.items()})

    def _keep(self, name: str, value: Any) -> Any:
        if isinstance(value, Traced) and math.isnan(value.term.value):
            raise DeadEndError(f"step '{name}' divides by zero")
        kept = super()._keep(name, unwrap(value))
        if not _is_numeric(value) or not _is_numeric(kept):
            return kept
        self.formulas[name] = _terms_of(value)
        named = self._named(name, kept, None if name in self.pins else self.formulas[name])
        self.steps[name] = _terms_of(named)
        return named

    def _named(self, name: str, value: Any, formula: Any) -> Any:
        if type(value) is tuple:
            formulas = formula or [None] * len(value)
            return tuple([self._named(name, *pair) for pair in zip(value, formulas, strict=True)])
        term = Term("step", (formula,) if formula else (), _float(value), name, value)
        return Traced(value, term, self._terms)

    def _apply(self, function: Function, value: Any) -> Any:
        inner = Traced.wrap(value)
        return inner.joined("function", super()._apply(function, inner.value), label=function)

    def behind(self, names: Iterable[str]) -> set[Term]:
        """All the working that leads to these steps, and the steps themselves."""
        roots = tuple([(self.formulas.get(name), self.steps.get(name)) for name in names])
        return set(in_order(entries(roots)))


def _terms_of(value: Any) -> Any:
    return tuple(map(_terms_of, value)) if type(value) is tuple else Traced.wrap(value).term


def is_carried(right: Trace, wrong: Trace, part: str, earlier: list[str]) -> bool:
    """Whether a mistake reaches a part only through the working of earlier parts.

    If so, a student who goes on correctly has not made it again.
    """
    if part not in right.formulas or part not in wrong.formulas:
        return False
    done_right, done_wrong = right.behind(earlier), wrong.behind(earlier)
    formulas = [list(entries(trace.formulas[part])) for trace in (right, wrong)]
    if len(formulas[0]) != len(formulas[1]):
        return False
    pairs = list(zip(*formulas, strict=True))
    compared = set()
    for ours, theirs in pairs:
        worked_out = theirs.operands or theirs.op == "step"
        if (ours, theirs) in compared or (
            ours in done_right and theirs in done_wrong and worked_out
        ):
            continue
        compared.add((ours, theirs))
        if (ours.op, ours.label, len(ours.operands)) != (
            theirs.op,
            theirs.label,
            len(theirs.operands),
        ):
            return False
        if not ours.operands and ours.value != theirs.value:
            return False
        pairs += zip(ours.operands, theirs.operands, strict=True)
    return True
