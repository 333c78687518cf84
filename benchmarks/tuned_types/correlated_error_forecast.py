from typing import Annotated

from srmdrill.engine import Givens, Number, ProblemType, ask, rounded, total
from srmdrill.engine.limits import Positive, between, within


class Given(Givens, frozen=True):
    intercept: Number
    slope: Number
    rho: Annotated[Number, between(-1, 1)]
    last_x: Number
    last_y: Number
    future_x: Number
    ahead: Annotated[int, within(2, 6)]
    sd: Positive


def draw(dice):
    intercept, slope, x = (
        dice.decimal(10, 30, 1),
        dice.decimal(1.2, 3.5, 2),
        dice.decimal(15, 30, 0),
    )
    y = rounded(intercept + slope * x + dice.choice((-1, 1)) * dice.decimal(4, 9, 1), 1)
    rho, sd = dice.decimal(0.55, 0.85, 2), dice.decimal(2.2, 4.8, 1)
    return Given(intercept, slope, rho, x, y, x + dice.whole(2, 7), dice.whole(2, 3), sd)


def solve(g, work):
    fitted = g.intercept + g.slope * g.last_x
    wrong = {"error-sign-reversed": fitted - g.last_y, "fit-and-residual-swapped": fitted}
    residual = work.step("residual", g.last_y - fitted, wrong)
    line = work.step("line", g.intercept + g.slope * g.future_x)
    wrong = {
        "last-error-not-carried": line,
        "last-error-decayed-once": line + g.rho * residual,
        "last-error-not-decayed": line + residual,
    }
    work.step("forecast", line + g.rho**g.ahead * residual, wrong)
    factor = 1 + total(g.rho ** (2 * j) for j in range(1, g.ahead))
    wrong = {
        "horizon-ignored": g.sd,
        "errors-accumulated-as-walk": lambda: g.sd * work.sqrt(g.ahead),
        "error-weights-not-squared": lambda: (
            g.sd * work.sqrt(1 + total(g.rho**j for j in range(1, g.ahead)))
        ),
        "variance-factor-not-rooted": g.sd * factor,
    }
    work.step("se", g.sd * work.sqrt(factor), wrong)


def parts(g):
    yield ask.number("residual", places=2)
    yield ask.number("forecast", places=2)
    yield ask.number("se", places=2, bounds=(0, None))


TYPE = ProblemType(Given, draw, solve, parts)
