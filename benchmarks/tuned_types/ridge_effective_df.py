from typing import Annotated

from srmdrill.engine import OTHER_ROUTE, Givens, ProblemType, ask, ratio, total
from srmdrill.engine.limits import Positive, at_least, entries


class Given(Givens, frozen=True):
    singular: Annotated[tuple[Positive, ...], entries(2, 5)]
    penalty: Positive
    n: Annotated[int, at_least(8)]
    rss: Positive


def draw(dice):
    singular = tuple(
        ratio(v, 10) for v in sorted(dice.sample(range(12, 80, 3), dice.whole(3, 4)), reverse=True)
    )
    return Given(singular, dice.decimal(4, 18, 0), dice.whole(14, 30), dice.decimal(300, 900, 0))


def solve(g, work):
    k, factors = g.penalty, []
    for i, d in enumerate(g.singular, 1):
        wrong = {
            "singular-values-not-squared": d / (d + k),
            "complement-given": k / (d**2 + k),
            "ridge-penalty-squared": d**2 / (d**2 + k**2),
        }
        name = "last" if i == len(g.singular) else f"factor_{i}"
        factors.append(work.step(name, d**2 / (d**2 + k), wrong))
    df = work.step("df", total(factors), {"intercept-assumed": total(factors) + 1})
    wrong = {
        OTHER_ROUTE: g.n * g.rss / (g.n - df) ** 2,
        "gcv-factor-not-squared": g.rss / g.n / (1 - df / g.n),
        "criterion-not-averaged": g.rss / (1 - df / g.n) ** 2,
        "predictors-for-effective-df": g.rss / g.n / (1 - ratio(len(factors), g.n)) ** 2,
    }
    work.step("gcv", g.rss / g.n / (1 - df / g.n) ** 2, wrong)


def parts(g):
    yield ask.number("last", places=3, bounds=(0, 1))
    yield ask.number("df", places=3, bounds=(0, None))
    yield ask.number("gcv", places=2, bounds=(0, None))


TYPE = ProblemType(Given, draw, solve, parts)
