"""A short run of the benchmark's students, who were written without sight of the solvers."""

import importlib
from pathlib import Path

import pytest

AT_MOST = {
    "Lost a mark with no slip": 0,
    "Lost a further mark on a part carried correctly": 0.02,
    "Given a name that is not true": 0.05,
    "Given three names at once": 0,
}
AT_LEAST = {
    "Slips of method truly named": 0.9,
    "Slips of the hand truly named": 0.65,
    "Refused for coarse rounding, and told so": 0.9,
}


@pytest.mark.parametrize("group", ["first", "second", "ninth"])
def test_marking_gets_no_worse(group, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    marking = importlib.import_module("marking")
    attempts = [
        x for student in marking.students_of(group) for x in marking.attempts_of(student, 6)
    ]
    figures = marking.figures(attempts, marking.true_names(group))
    shares = {label: len(counted) / among for label, (counted, among) in figures.items()}
    assert {label: shares[label] for label, most in AT_MOST.items() if shares[label] > most} == {}
    assert {
        label: shares[label] for label, least in AT_LEAST.items() if shares[label] < least
    } == {}
