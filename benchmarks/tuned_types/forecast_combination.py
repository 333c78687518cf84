from typing import Annotated

from srmdrill.engine import Givens, Number, ProblemType, ask, exact
from srmdrill.engine.limits import Positive, between


class Given(Givens, frozen=True):
    forecast_a: Number
    forecast_b: Number
    sd_a: Positive
    sd_b: Positive
    correlation: Annotated[Number, between(-1, 1)]


def draw(dice):
    a, sd_a, sd_b = dice.whole(180, 320), dice.decimal(8, 18, 0), dice.decimal(8, 18, 0)
    correlation = dice.decimal(0.15, 0.5, 2)
    dice.require(abs(sd_a - sd_b) >= 2 and correlation * max(sd_a, sd_b) < 0.8 * min(sd_a, sd_b))
    return Given(
        exact(a), exact(a + dice.choice((-1, 1)) * dice.whole(12, 35)), sd_a, sd_b, correlation
    )


def solve(g, work):
    va, vb = g.sd_a**2, g.sd_b**2
    c = work.step(
        "covariance", g.correlation * g.sd_a * g.sd_b, {"correlation-as-covariance": g.correlation}
    )
    wrong = {
        "weight-from-own-variance": lambda: (va - c) / (va + vb - 2 * c),
        "weight-as-if-uncorrelated": vb / (va + vb),
        "factor-2-lost": lambda: (vb - c) / (va + vb - c),
    }
    w = work.step("weight", (vb - c) / (va + vb - 2 * c), wrong)
    wrong = {"forecasts-averaged-equally": (g.forecast_a + g.forecast_b) / 2}
    work.step("combined", w * g.forecast_a + (1 - w) * g.forecast_b, wrong)
    own, cross = w**2 * va + (1 - w) ** 2 * vb, 2 * w * (1 - w) * c
    wrong = {
        "combination-cross-term-omitted": lambda: work.sqrt(own),
        "combination-weights-not-squared": lambda: work.sqrt(w * va + (1 - w) * vb + cross),
        "standard-deviations-added": w * g.sd_a + (1 - w) * g.sd_b,
        "root-omitted": own + cross,
    }
    work.step("sd", work.sqrt(own + cross), wrong)


def parts(g):
    yield ask.number("weight", places=3)
    yield ask.number("combined", places=1)
    yield ask.number("sd", places=2, bounds=(0, None))


TYPE = ProblemType(Given, draw, solve, parts)
