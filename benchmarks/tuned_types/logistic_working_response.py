from srmdrill.engine import OTHER_ROUTE, Givens, Number, ProblemType, ask, exact, ratio, require
from srmdrill.engine.limits import Count, Size


class Given(Givens, frozen=True):
    intercept: Number
    slope: Number
    x: Number
    trials: Size
    events: Count

    def check(self):
        require(self.events <= self.trials, "events must not exceed trials.")
        require(abs(self.intercept + self.slope * self.x) < 10, "The fit is too near 0 or 1.")


def draw(dice):
    intercept, slope = dice.decimal(-2.4, -1, 1), dice.decimal(0.1, 0.4, 2)
    trials = dice.whole(20, 60, 5)
    events = dice.whole(trials // 6, trials * 3 // 5)
    return Given(intercept, slope, exact(dice.whole(2, 6)), trials, events)


def solve(g, work):
    eta = work.step("eta", g.intercept + g.slope * g.x, {"intercept-dropped": g.slope * g.x})
    odds = work.exp(eta)
    wrong = {
        OTHER_ROUTE: lambda: 1 / (1 + work.exp(-eta)),
        "complement-given": 1 / (1 + odds),
        "odds-as-probability": odds,
    }
    p = work.step("p", odds / (1 + odds), wrong)
    variance = p * (1 - p)
    wrong = {
        "trials-left-out-of-weight": variance,
        "weight-as-reciprocal-variance": lambda: g.trials / variance,
        "variance-equals-mean": g.trials * p,
    }
    weight = work.step("weight", g.trials * variance, wrong)
    gap = ratio(g.events, g.trials) - p
    wrong = {
        OTHER_ROUTE: lambda: eta + (g.events - g.trials * p) / weight,
        "link-derivative-inverted": eta + gap * variance,
        "count-residual-unscaled": lambda: eta + (g.events - g.trials * p) / variance,
        "adjustment-only": lambda: gap / variance,
        "error-sign-reversed": lambda: eta - gap / variance,
    }
    work.step("z", eta + gap / variance, wrong)


def parts(g):
    yield ask.number("p", places=4, bounds=(0, 1))
    yield ask.number("weight", places=3, bounds=(0, None))
    yield ask.number("z", places=3)


TYPE = ProblemType(Given, draw, solve, parts, cancels={"complement-given": ("weight",)})
