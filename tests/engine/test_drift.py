"""The band for honest rounding, against students who round at random."""

import operator
from fractions import Fraction
from math import floor, log10

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from srmdrill.engine import exact
from srmdrill.engine.backwards import solutions
from srmdrill.engine.drift import reach
from srmdrill.engine.terms import in_order
from srmdrill.engine.tracing import Traced

OPERATIONS = [operator.add, operator.mul, operator.truediv, lambda x, y: x - y / 7]
# A number, or an operation on two formulas and the spare digits to which it is written down.
formulas = st.recursive(
    st.integers(11, 999).map(lambda n: Fraction(n, 10)),
    lambda inner: st.tuples(
        st.sampled_from(OPERATIONS), inner, inner, st.none() | st.integers(0, 3)
    ),
    max_leaves=6,
)


def traced(formula):
    if type(formula) is Fraction:
        return Traced(exact(formula))
    operation, left, right, _ = formula
    left, right = traced(left), traced(right)
    assume(abs(right) > exact("0.01"))
    return operation(left, right)


def by_hand(formula, last=False):
    if type(formula) is Fraction:
        return formula
    operation, left, right, spare = formula
    value = operation(by_hand(left), by_hand(right))
    if spare is None or last or not value:
        return value
    scale = 10 ** (max(2, 3 - floor(log10(abs(value)))) + spare)
    return Fraction(floor(abs(value) * scale + Fraction(1, 2)), scale) * (1 if value > 0 else -1)


@given(formulas)
def test_working_as_fine_as_advised_or_finer_stays_within_reach(formula):
    low, high = reach(traced(formula).term)
    slack = 1e-7 * (1 + abs(high))
    assert low - slack <= by_hand(formula, last=True) <= high + slack


def test_a_rounded_number_that_cancels_moves_nothing():
    third = Traced(exact(1000)) / 3
    assert reach((third - third + 5).term) == pytest.approx((5, 5), abs=0.011)
    assert reach((third + third + 5).term)[0] == pytest.approx(333.33 + 333.33 + 5)


def test_working_backwards_finds_both_roots_of_a_square():
    x = Traced(exact(5))
    root = ((x - 2) ** 2 + 1).term
    assert sorted(
        round(value, 6) for value, _ in solutions(x.term, in_order([root]), root, 17)
    ) == [-2, 6]
