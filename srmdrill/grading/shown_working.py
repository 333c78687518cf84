"""Compares the arithmetic that a student typed with one reading of their answer."""

from collections.abc import Iterable

from srmdrill.decimals import decimals_in
from srmdrill.engine.terms import Term, in_order
from srmdrill.grading.typed import Working


def numbers_explained(working: Working, formulas: Iterable[Term]) -> int:
    """How many of the student's numbers occur in this working, to the places that they wrote."""
    sizes = {abs(term.value) for term in in_order(formulas)}
    explained = 0
    for number in set(working.numbers):
        places = decimals_in(number)
        slack = 0.51 / 10**places if places else 1e-9
        explained += any(abs(size - number) <= slack for size in sizes)
    return explained
