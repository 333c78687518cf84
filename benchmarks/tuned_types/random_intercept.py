from srmdrill.engine import Givens, Number, ProblemType, ask
from srmdrill.engine.limits import Positive, Size


class Given(Givens, frozen=True):
    between_sd: Positive
    within_sd: Positive
    n: Size
    overall: Number
    own: Number


def draw(dice):
    overall = dice.decimal(60, 95, 1)
    own = overall + dice.choice((-1, 1)) * dice.decimal(7, 22, 1)
    return Given(dice.decimal(3, 8, 1), dice.decimal(9, 18, 1), dice.whole(4, 14), overall, own)


def solve(g, work):
    b = work.step("between", g.between_sd**2, {"sd-not-squared": g.between_sd})
    v = work.step("within", g.within_sd**2, {"sd-not-squared": g.within_sd})
    work.step("icc", b / (b + v), {"between-over-within": b / v, "complement-given": v / (b + v)})
    wrong = {"group-size-ignored": b / (b + v), "variance-components-swapped": v / (v + b / g.n)}
    z = work.step("weight", b / (b + v / g.n), wrong)
    wrong = {
        "weight-on-overall-mean": z * g.overall + (1 - z) * g.own,
        "group-effect-alone": z * (g.own - g.overall),
    }
    work.step("prediction", z * g.own + (1 - z) * g.overall, wrong)


def parts(g):
    yield ask.number("icc", places=3, bounds=(0, 1))
    yield ask.number("weight", places=3, bounds=(0, 1))
    yield ask.number("prediction", places=2)


TYPE = ProblemType(Given, draw, solve, parts)
