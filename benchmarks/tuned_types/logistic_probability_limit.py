from srmdrill.engine import (
    OTHER_ROUTE,
    Givens,
    Number,
    ProblemType,
    ask,
    exact,
    only_if,
    require,
    rounded,
)
from srmdrill.engine.limits import Positive


class Given(Givens, frozen=True):
    intercept: Number
    slope: Number
    var_intercept: Positive
    var_slope: Positive
    covariance: Number
    x: Number

    def check(self):
        possible = self.covariance**2 < self.var_intercept * self.var_slope
        require(possible, "covariance squared must be less than the product of the variances.")


def draw(dice):
    var_slope, centre = dice.decimal(0.004, 0.012, 4), dice.decimal(2.5, 4, 1)
    var_intercept = rounded(dice.decimal(0.02, 0.06, 3) + centre**2 * var_slope, 3)
    covariance = -rounded(centre * var_slope, 4)
    intercept, slope = -dice.decimal(1.8, 3.2, 2), dice.decimal(0.18, 0.42, 2)
    return Given(intercept, slope, var_intercept, var_slope, covariance, dice.decimal(4, 9, 0))


def solve(g, work):
    wrong = {"intercept-dropped": g.slope * g.x}
    eta = work.step("eta", g.intercept + g.slope * g.x, wrong)
    own = g.var_intercept + g.x**2 * g.var_slope
    variance = own + 2 * g.x * g.covariance
    wrong = {
        "predictor-covariance-ignored": lambda: work.sqrt(own),
        "factor-2-lost": lambda: work.sqrt(own + g.x * g.covariance),
        "predictor-covariance-sign-lost": only_if(
            g.covariance < 0, lambda: work.sqrt(own - 2 * g.x * g.covariance)
        ),
        "root-omitted": variance,
    }
    se = work.step("se", work.sqrt(variance), wrong)
    margin = exact(1.96) * se
    wrong = {"other-end-given": eta - margin, "one-standard-error": eta + se}
    end = work.step("end", eta + margin, wrong)
    wrong = {
        OTHER_ROUTE: lambda: work.exp(end) / (1 + work.exp(end)),
        "odds-as-probability": lambda: work.exp(end),
        "link-ignored": end,
        "logit-margin-added-to-probability": lambda: 1 / (1 + work.exp(-eta)) + margin,
    }
    work.step("upper", 1 / (1 + work.exp(-end)), wrong)


def parts(g):
    yield ask.number("eta", places=2)
    yield ask.number("se", places=3, bounds=(0, None))
    yield ask.number("upper", places=3, bounds=(0, 1))


TYPE = ProblemType(Given, draw, solve, parts)
