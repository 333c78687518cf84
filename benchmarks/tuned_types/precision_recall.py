from srmdrill.engine import Givens, ProblemType, ask
from srmdrill.engine.limits import OpenShare


class Given(Givens, frozen=True):
    sensitivity: OpenShare
    specificity: OpenShare
    prevalence: OpenShare


def draw(dice):
    a, b = dice.decimal(0.62, 0.93, 2), dice.decimal(0.75, 0.96, 2)
    dice.require(abs(a - b) > 0.03)
    return Given(a, b, dice.decimal(0.06, 0.25, 2))


def solve(g, work):
    s, c, p = g.sensitivity, g.specificity, g.prevalence
    wrong = {"sensitivity-specificity-swapped": p * c}
    hits = work.step("hits", p * s, wrong)
    wrong = {
        "specificity-as-false-alarm-rate": (1 - p) * c,
        "false-alarms-unweighted": 1 - c,
        "sensitivity-specificity-swapped": (1 - p) * (1 - s),
    }
    alarms = work.step("alarms", (1 - p) * (1 - c), wrong)
    flagged = work.step("flagged", hits + alarms)
    wrong = {"complement-given": 1 - hits / flagged, "joint-for-conditional": hits}
    v = work.step("precision", hits / flagged, wrong)
    wrong = {
        "arithmetic-for-harmonic": (v + s) / 2,
        "factor-2-lost": v * s / (v + s),
        "specificity-as-recall": 2 * v * c / (v + c),
    }
    work.step("f1", 2 * v * s / (v + s), wrong)


def parts(g):
    yield ask.number("flagged", places=4, bounds=(0, 1))
    yield ask.number("precision", places=3, bounds=(0, 1))
    yield ask.number("f1", places=3, bounds=(0, 1))


TYPE = ProblemType(Given, draw, solve, parts)
