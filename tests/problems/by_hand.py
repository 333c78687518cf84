"""Holds mistakes' answers against formulas that share no code with the solvers."""

from collections import defaultdict
from types import SimpleNamespace

import numpy as np
import pytest

from tests.support import drawn, under


def assert_mistakes(type_id, formulas):
    """`formulas` fills in answers[part id][mistake id]. Each mistake must come up in some draw."""
    listed, seen = set(), set()
    for problem in drawn(type_id, 60):
        by_part = defaultdict(dict)
        with np.errstate(all="ignore"):
            formulas(SimpleNamespace(**problem.given), by_part)
        for part, answers in by_part.items():
            listed.update(answers)
            for mistake, wanted in answers.items():
                if (answer := under(problem, mistake).get(part)) is not None:
                    seen.add(mistake)
                    if isinstance(answer, float | tuple):
                        wanted = pytest.approx(wanted, rel=1e-5, abs=1e-6)
                    assert answer == wanted, (mistake, part, problem.given)
    assert seen == listed


def by_type(*formulas):
    """Runs a test on each function, which is named after its type."""
    cases = {each.__name__.replace("_", "-"): each for each in formulas}
    return pytest.mark.parametrize(("type_id", "formulas"), cases.items(), ids=cases)
