from srmdrill.engine import Givens, ProblemType, ask, ratio
from srmdrill.engine.limits import Size


class Given(Givens, frozen=True):
    hits: Size
    misses: Size
    false_alarms: Size
    clear: Size


def draw(dice):
    misses, false_alarms = dice.whole(8, 30), dice.whole(10, 55)
    dice.require(abs(misses - false_alarms) > 7)
    return Given(dice.whole(25, 70), misses, false_alarms, dice.whole(90, 220))


def solve(g, work):
    n = g.hits + g.misses + g.false_alarms + g.clear
    wrong = {
        "complement-given": ratio(g.misses + g.false_alarms, n),
        "sensitivity-for-accuracy": ratio(g.hits, g.hits + g.misses),
    }
    accuracy = work.step("accuracy", ratio(g.hits + g.clear, n), wrong)
    actual = work.step("actual", ratio(g.hits + g.misses, n))
    flagged = work.step("flagged", ratio(g.hits + g.false_alarms, n))
    wrong = {
        "one-class-only": actual * flagged,
        "chance-agreement-as-half": ratio(1, 2),
        "chance-from-actual-shares-alone": actual**2 + (1 - actual) ** 2,
    }
    chance = work.step("chance", actual * flagged + (1 - actual) * (1 - flagged), wrong)
    wrong = {
        "kappa-not-rescaled": accuracy - chance,
        "kappa-over-chance": lambda: (accuracy - chance) / chance,
    }
    work.step("kappa", (accuracy - chance) / (1 - chance), wrong)


def parts(g):
    yield ask.number("accuracy", places=3, bounds=(0, 1))
    yield ask.number("chance", places=3, bounds=(0, 1))
    yield ask.number("kappa", places=3, bounds=(-1, 1))


TYPE = ProblemType(Given, draw, solve, parts)
