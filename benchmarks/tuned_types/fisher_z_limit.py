from typing import Annotated

from srmdrill.engine import OTHER_ROUTE, Givens, Number, ProblemType, ask, exact, ratio
from srmdrill.engine.limits import at_least, between


class Given(Givens, frozen=True):
    r: Annotated[Number, between(-1, 1)]
    n: Annotated[int, at_least(4)]


def draw(dice):
    return Given(dice.decimal(0.45, 0.88, 2), dice.whole(14, 60))


def solve(g, work):
    quotient = (1 + g.r) / (1 - g.r)
    wrong = {
        "fisher-half-omitted": lambda: work.ln(quotient),
        "log-base-10": lambda: work.log10(quotient) / 2,
    }
    z = work.step("z", work.ln(quotient) / 2, wrong)
    wrong = {
        OTHER_ROUTE: lambda: work.sqrt(ratio(1, g.n - 3)),
        "fisher-se-from-n": lambda: 1 / work.sqrt(g.n),
        "fisher-se-from-n-minus-2": lambda: 1 / work.sqrt(g.n - 2),
        "root-omitted": ratio(1, g.n - 3),
    }
    se = work.step("se", 1 / work.sqrt(g.n - 3), wrong)
    margin = exact(1.96) * se
    wrong = {"one-standard-error": z - se, "other-end-given": z + margin}
    end = work.step("end", z - margin, wrong)
    power = work.exp(2 * end)
    wrong = {
        "fisher-scale-not-undone": end,
        "fisher-inverse-without-2": lambda: (work.exp(end) - 1) / (work.exp(end) + 1),
        "margin-applied-to-r": g.r - margin,
    }
    work.step("lower", (power - 1) / (power + 1), wrong)


def parts(g):
    yield ask.number("z", places=4)
    yield ask.number("se", places=4, bounds=(0, None))
    yield ask.number("lower", places=3, bounds=(-1, 1))


TYPE = ProblemType(Given, draw, solve, parts)
