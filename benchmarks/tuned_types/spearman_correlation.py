from typing import Annotated

from srmdrill.engine import OTHER_ROUTE, Givens, Number, ProblemType, ask, exact, require, total
from srmdrill.engine.limits import entries


class Given(Givens, frozen=True):
    x: Annotated[tuple[Number, ...], entries(5, 10)]
    y: Annotated[tuple[Number, ...], entries(5, 10)]

    def check(self):
        n = len(self.x)
        require(len(self.y) == n, "x and y must have the same length.")
        require(len(set(self.x)) == len(set(self.y)) == n, "There must be no ties.")
        a, b = ranks(self.x), ranks(self.y)
        require(a not in (b, [n + 1 - r for r in b]), "The ranks must not be perfectly related.")


def ranks(values):
    return [1 + len([u for u in values if u < v]) for v in values]


def draw(dice):
    n = dice.whole(6, 9)
    x = dice.sample(range(30, 95), n)
    y = [v + dice.whole(-25, 35) for v in x]
    dice.require(len(set(y)) == n)
    squares = sum((a - b) ** 2 for a, b in zip(ranks(x), ranks(y), strict=True))
    dice.require(0.1 < 6 * squares / (n**3 - n) < 0.8)
    return Given(tuple(exact(v) for v in x), tuple(exact(v) for v in y))


def solve(g, work):
    n = len(g.x)
    pairs = [(exact(a), exact(b)) for a, b in zip(ranks(g.x), ranks(g.y), strict=True)]
    wrong = {
        "errors-not-squared": total(abs(a - b) for a, b in pairs),
        "ranked-in-opposite-directions": total((a - (n + 1 - b)) ** 2 for a, b in pairs),
    }
    d = work.step("squares", total((a - b) ** 2 for a, b in pairs), wrong)
    wrong = {
        "complement-given": 6 * d / (n * (n**2 - 1)),
        "spearman-six-lost": 1 - d / (n * (n**2 - 1)),
        "spearman-bracket-misplaced": 1 - 6 * d / (n * (n - 1) ** 2),
    }
    r = work.step("rho", 1 - 6 * d / (n * (n**2 - 1)), wrong)
    require(abs(r) < 1, "The correlation must lie between -1 and 1.")
    wrong = {
        OTHER_ROUTE: lambda: r * work.sqrt(n - 2) / work.sqrt(1 - r**2),
        "df-n-minus-1": lambda: r * work.sqrt((n - 1) / (1 - r**2)),
        "correlation-not-squared-in-t": lambda: r * work.sqrt((n - 2) / (1 - r)),
    }
    work.step("t", r * work.sqrt((n - 2) / (1 - r**2)), wrong)


def parts(g):
    yield ask.number("squares", places=0, bounds=(0, None))
    yield ask.number("rho", places=3, bounds=(-1, 1))
    yield ask.number("t", places=2)


TYPE = ProblemType(Given, draw, solve, parts)
