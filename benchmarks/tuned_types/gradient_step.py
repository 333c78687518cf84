from typing import Annotated

from srmdrill.engine import Givens, Number, ProblemType, ask, exact, require, total
from srmdrill.engine.limits import Positive, entries


class Given(Givens, frozen=True):
    x: Annotated[tuple[Number, ...], entries(3, 6)]
    y: Annotated[tuple[Number, ...], entries(3, 6)]
    intercept: Number
    slope: Number
    rate: Positive

    def check(self):
        require(len(self.x) == len(self.y), "x and y must have the same length.")


def draw(dice):
    x = tuple(exact(v) for v in sorted(dice.sample(range(1, 8), dice.whole(3, 5))))
    a, b = dice.decimal(1.5, 4, 1), dice.decimal(1.2, 2.5, 1)
    miss = dice.choice((-1, 1)) * dice.decimal(0.3, 0.7, 1)
    y = tuple(a + (b + miss) * v + dice.decimal(-1.5, 1.5, 1) for v in x)
    return Given(x, y, a, b, dice.decimal(0.012, 0.03, 3))


def solve(g, work):
    n = len(g.x)
    e = [
        work.step(
            f"residual_{i}", y - (g.intercept + g.slope * x), {"intercept-dropped": y - g.slope * x}
        )
        for i, (x, y) in enumerate(zip(g.x, g.y, strict=True), 1)
    ]
    squares = total(r**2 for r in e)
    work.step(
        "mse",
        squares / n,
        {"sum-for-mean": squares, "errors-not-squared": total(abs(r) for r in e) / n},
    )
    products = total(x * r for x, r in zip(g.x, e, strict=True))
    wrong = {
        "factor-2-lost": -products / n,
        "sum-for-mean": -2 * products,
        "chain-rule-sign-lost": 2 * products / n,
        "intercept-gradient-for-slope": -2 * total(e) / n,
    }
    d = work.step("gradient", -2 * products / n, wrong)
    wrong = {"step-taken-uphill": g.slope + g.rate * d, "learning-rate-omitted": g.slope - d}
    work.step("updated", g.slope - g.rate * d, wrong)


def parts(g):
    yield ask.number("mse", places=3, bounds=(0, None))
    yield ask.number("gradient", places=2)
    yield ask.number("updated", places=3)


TYPE = ProblemType(Given, draw, solve, parts)
