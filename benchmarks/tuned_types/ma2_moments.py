from srmdrill.engine import Givens, Number, ProblemType, ask
from srmdrill.engine.limits import Positive


class Given(Givens, frozen=True):
    first: Number
    second: Number
    sd: Positive


def draw(dice):
    a, b = dice.decimal(0.3, 0.85, 2), dice.decimal(0.2, 0.6, 2)
    a, b = a * dice.choice((-1, 1)), b * dice.choice((-1, 1))
    dice.require(abs(a) < 1 + b and abs(a) != abs(b))
    return Given(a, b, dice.decimal(1.5, 6, 1))


def solve(g, work):
    a, b = g.first, g.second
    v = work.step("noise", g.sd**2, {"sd-not-squared": g.sd})
    wrong = {
        "current-shock-left-out": v * (a**2 + b**2),
        "ma-weights-not-squared": v * (1 + a + b),
        "added-before-squaring": v * (1 + a + b) ** 2,
    }
    variance = work.step("variance", v * (1 + a**2 + b**2), wrong)
    wrong = {"ma-cross-product-missed": v * a, "ma-sign-convention": v * (a * b - a)}
    c = work.step("covariance", v * (a + a * b), wrong)
    r = work.step("lag_one", c / variance, {"autocovariance-given": c})
    wrong = {
        "autocovariance-given": v * b,
        "ma-sign-convention": -v * b / variance,
        "geometric-decay-assumed": r**2,
    }
    work.step("lag_two", v * b / variance, wrong)


def parts(g):
    yield ask.number("variance", places=2, bounds=(0, None))
    yield ask.number("lag_one", places=3, bounds=(-1, 1))
    yield ask.number("lag_two", places=3, bounds=(-1, 1))


TYPE = ProblemType(Given, draw, solve, parts, cancels={"sd-not-squared": ("lag_",)})
