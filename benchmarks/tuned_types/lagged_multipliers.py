from srmdrill.engine import Givens, ProblemType, ask
from srmdrill.engine.limits import OpenShare, Positive


class Given(Givens, frozen=True):
    persistence: OpenShare
    now: Positive
    lagged: Positive
    rise: Positive


def draw(dice):
    return Given(
        dice.decimal(0.35, 0.8, 2),
        dice.decimal(0.8, 2.6, 2),
        dice.decimal(0.3, 1.4, 2),
        dice.decimal(1.5, 4.5, 1),
    )


def solve(g, work):
    p, a, b = g.persistence, g.now * g.rise, g.lagged * g.rise
    wrong = {"lagged-response-ignored": a + b, "rise-taken-as-temporary": p * a + b}
    one = work.step("next", p * a + a + b, wrong)
    wrong = {
        "lagged-response-ignored": a + b,
        "rise-taken-as-temporary": p * one,
        "first-impact-carried-again": p * a + a + b,
    }
    work.step("later", p * one + a + b, wrong)
    wrong = {
        "lagged-predictor-left-out": a / (1 - p),
        "long-run-divisor-multiplied": (a + b) * (1 - p),
        "persistence-squared-in-divisor": (a + b) / (1 - p**2),
        "multiplier-for-effect": (g.now + g.lagged) / (1 - p),
    }
    work.step("long_run", (a + b) / (1 - p), wrong)


def parts(g):
    yield ask.number("next", places=2)
    yield ask.number("later", places=2)
    yield ask.number("long_run", places=2)


TYPE = ProblemType(Given, draw, solve, parts)
