from typing import Annotated

from srmdrill.engine import OTHER_ROUTE, Givens, Number, ProblemType, ask, exact
from srmdrill.engine.limits import Positive, between, within


class Given(Givens, frozen=True):
    intercept: Annotated[Number, within(-20, 20)]
    slope: Annotated[Number, within(-5, 5)]
    s: Annotated[Number, between(0, 5)]
    x: Positive


def draw(dice):
    intercept, slope = dice.decimal(0.3, 1.5, 2), dice.decimal(0.35, 0.85, 2)
    return Given(intercept, slope, dice.decimal(0.4, 0.9, 2), exact(dice.whole(15, 95, 5)))


def solve(g, work):
    wrong = {
        "predictor-not-logged": g.intercept + g.slope * g.x,
        "log-base-10": lambda: g.intercept + g.slope * work.log10(g.x),
        "intercept-dropped": lambda: g.slope * work.ln(g.x),
    }
    fit = work.step("fit", g.intercept + g.slope * work.ln(g.x), wrong)
    median = work.step("median", work.exp(fit), {"log-not-undone": fit})
    wrong = {
        OTHER_ROUTE: lambda: work.exp(fit + g.s**2 / 2),
        "median-taken-as-mean": median,
        "sd-not-squared": lambda: median * work.exp(g.s / 2),
        "variance-not-halved": lambda: median * work.exp(g.s**2),
        "correction-outside-exponent": median + g.s**2 / 2,
        "correction-subtracted": lambda: median * work.exp(-(g.s**2) / 2),
    }
    work.step("expected", median * work.exp(g.s**2 / 2), wrong)


def parts(g):
    yield ask.number("fit", places=3)
    yield ask.number("median", places=2, bounds=(0, None))
    yield ask.number("expected", places=2, bounds=(0, None))


TYPE = ProblemType(Given, draw, solve, parts)
