from srmdrill.engine import Givens, Number, ProblemType, ask, exact, rounded
from srmdrill.engine.limits import Positive


class Given(Givens, frozen=True):
    intercept: Number
    linear: Positive
    curvature: Positive
    at: Positive


def draw(dice):
    curvature = dice.decimal(0.04, 0.19, 3)
    peak, at = dice.whole(14, 30), dice.whole(4, 36)
    dice.require(abs(peak - at) > 3)
    return Given(dice.decimal(25, 70, 1), rounded(2 * curvature * peak, 1), curvature, exact(at))


def solve(g, work):
    b0, b1, b2 = g.intercept, g.linear, g.curvature
    wrong = {
        "linear-coefficient-as-slope": b1,
        "square-differentiated-without-2": b1 - b2 * g.at,
        "curvature-sign-lost": b1 + 2 * b2 * g.at,
    }
    work.step("slope", b1 - 2 * b2 * g.at, wrong)
    wrong = {"square-differentiated-without-2": b1 / b2, "turning-point-inverted": 2 * b2 / b1}
    x = work.step("peak", b1 / (2 * b2), wrong)
    wrong = {
        "intercept-dropped": b1 * x - b2 * x**2,
        "quadratic-term-not-squared": b0 + b1 * x - b2 * x,
        "coefficient-squared-with-predictor": b0 + b1 * x - (b2 * x) ** 2,
    }
    work.step("height", b0 + b1 * x - b2 * x**2, wrong)


def parts(g):
    yield ask.number("slope", places=3)
    yield ask.number("peak", places=2, bounds=(0, None))
    yield ask.number("height", places=1)


TYPE = ProblemType(Given, draw, solve, parts)
