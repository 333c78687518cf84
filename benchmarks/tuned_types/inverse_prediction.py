from typing import Annotated

from srmdrill.engine import Givens, Number, ProblemType, ask, critical_value, ratio, rounded
from srmdrill.engine.limits import Positive, at_least


class Given(Givens, frozen=True):
    n: Annotated[int, at_least(3)]
    intercept: Number
    slope: Positive
    s: Positive
    x_mean: Number
    sxx: Positive
    observed: Number


def draw(dice):
    intercept, slope = dice.decimal(4, 15, 1), dice.decimal(1.3, 3.5, 2)
    x_mean = dice.decimal(12, 20, 1)
    x = x_mean + dice.choice((-1, 1)) * dice.decimal(4, 8, 1)
    observed = rounded(intercept + slope * x, 0)
    s, sxx = dice.decimal(1.5, 4.5, 2), dice.decimal(90, 260, 0)
    return Given(dice.whole(7, 14), intercept, slope, s, x_mean, sxx, observed)


def solve(g, work):
    wrong = {
        "line-used-forwards": g.intercept + g.slope * g.observed,
        "intercept-dropped": g.observed / g.slope,
        "intercept-added-on-inverting": (g.observed + g.intercept) / g.slope,
    }
    x = work.step("estimate", (g.observed - g.intercept) / g.slope, wrong)
    distance = (x - g.x_mean) ** 2 / g.sxx
    wrong = {
        "mean-interval-for-prediction": ratio(1, g.n) + distance,
        "distance-term-dropped": 1 + ratio(1, g.n),
        "x-not-centred": 1 + ratio(1, g.n) + x**2 / g.sxx,
    }
    factor = work.step("factor", 1 + ratio(1, g.n) + distance, wrong)
    wrong = {
        "error-left-in-response-units": lambda: g.s * work.sqrt(factor),
        "variance-factor-not-rooted": g.s / g.slope * factor,
    }
    se = work.step("se", g.s / g.slope * work.sqrt(factor), wrong)
    t = critical_value("t", 0.025, g.n - 2)
    work.step("upper", x + t * se, {"other-end-given": x - t * se, "margin-given": t * se})


def parts(g):
    yield ask.number("estimate", places=2)
    yield ask.number("se", places=3, bounds=(0, None))
    yield ask.number("upper", places=2)


TYPE = ProblemType(Given, draw, solve, parts)
