from typing import Annotated

from srmdrill.engine import OTHER_ROUTE, Givens, Number, ProblemType, ask, require
from srmdrill.engine.limits import Positive, between


class Given(Givens, frozen=True):
    r1: Annotated[Number, between(-1, 1)]
    r2: Annotated[Number, between(-1, 1)]
    variance: Positive

    def check(self):
        require(self.r2 > 2 * self.r1**2 - 1, "No stationary process has these autocorrelations.")


def draw(dice):
    r1, r2 = dice.decimal(0.35, 0.8, 2), dice.decimal(0.05, 0.7, 2)
    dice.require(0.12 < abs(r2 - r1**2) / (1 - r1**2) < 0.6)
    return Given(r1, r2, dice.decimal(8, 40, 1))


def solve(g, work):
    divisor = 1 - g.r1**2
    wrong = {
        "autocorrelation-as-partial": g.r2,
        "yule-walker-divisor-omitted": g.r2 - g.r1**2,
        "lag-one-not-squared": (g.r2 - g.r1) / (1 - g.r1),
    }
    second = work.step("second", (g.r2 - g.r1**2) / divisor, wrong)
    wrong = {OTHER_ROUTE: g.r1 * (1 - g.r2) / divisor, "ar1-coefficient-kept": g.r1}
    first = work.step("first", g.r1 * (1 - second), wrong)
    wrong = {
        "lags-paired-backwards": first * g.r1 + second * g.r2,
        "geometric-decay-assumed": first**3,
    }
    work.step("rho", first * g.r2 + second * g.r1, wrong)
    share = 1 - first * g.r1 - second * g.r2
    wrong = {
        OTHER_ROUTE: g.variance * divisor * (1 - second**2),
        "coefficients-squared-in-variance": g.variance * (1 - first**2 - second**2),
        "noise-share-divided": lambda: g.variance / share,
        "explained-taken-as-residual": g.variance * (1 - share),
    }
    work.step("noise", g.variance * share, wrong)


def parts(g):
    yield ask.number("second", places=3, bounds=(-1, 1))
    yield ask.number("first", places=3)
    yield ask.number("rho", places=3, bounds=(-1, 1))
    yield ask.number("noise", places=2, bounds=(0, None))


TYPE = ProblemType(Given, draw, solve, parts)
