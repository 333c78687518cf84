from typing import Annotated

from srmdrill.engine import Givens, Number, ProblemType, ask
from srmdrill.engine.limits import OpenShare, Positive, at_least


class Given(Givens, frozen=True):
    sd: Positive
    correlation: OpenShare
    trees: Annotated[int, at_least(2)]
    bias: Number
    noise: Positive


def draw(dice):
    bias = dice.choice((-1, 1)) * dice.decimal(1.3, 3.5, 1)
    return Given(
        dice.decimal(4, 9, 1),
        dice.decimal(0.12, 0.42, 2),
        dice.whole(5, 20),
        bias,
        dice.decimal(6, 20, 1),
    )


def solve(g, work):
    single = work.step("single", g.sd**2, {"sd-not-squared": g.sd})
    rho = g.correlation
    wrong = {
        "tree-correlation-squared": rho**2 * single,
        "tree-correlation-complement": (1 - rho) * single,
    }
    floor = work.step("floor", rho * single, wrong)
    wrong = {
        "trees-taken-as-independent": single / g.trees,
        "whole-tree-variance-averaged": floor + single / g.trees,
        "tree-count-rooted": lambda: floor + (single - floor) / work.sqrt(g.trees),
    }
    variance = work.step("variance", floor + (single - floor) / g.trees, wrong)
    wrong = {
        "forest-bias-not-squared": variance + g.bias + g.noise,
        "forest-noise-omitted": variance + g.bias**2,
        "bias-averaged-away": variance + g.bias**2 / g.trees + g.noise,
    }
    work.step("mse", variance + g.bias**2 + g.noise, wrong)


def parts(g):
    yield ask.number("floor", places=2, bounds=(0, None))
    yield ask.number("variance", places=2, bounds=(0, None))
    yield ask.number("mse", places=2, bounds=(0, None))


TYPE = ProblemType(Given, draw, solve, parts)
