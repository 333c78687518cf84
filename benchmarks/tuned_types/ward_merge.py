from typing import Annotated

from srmdrill.engine import Givens, Number, ProblemType, ask, ratio
from srmdrill.engine.limits import Size, entries


class Given(Givens, frozen=True):
    sizes: Annotated[tuple[Size, ...], entries(3)]
    x: Annotated[tuple[Number, ...], entries(3)]
    y: Annotated[tuple[Number, ...], entries(3)]


def draw(dice):
    x, y = (tuple(dice.decimal(1, 9, 1) for _ in range(3)) for _ in range(2))
    dice.require(all((x[0] - x[k]) ** 2 + (y[0] - y[k]) ** 2 > 4 for k in (1, 2)))
    return Given(tuple(dice.sample(range(3, 13), 3)), x, y)


def solve(g, work):
    costs = {}
    for k, name in ((1, "Q"), (2, "R")):
        dx, dy = g.x[0] - g.x[k], g.y[0] - g.y[k]
        wrong = {
            "ward-distance-not-squared": work.sqrt(dx**2 + dy**2),
            "added-before-squaring": (abs(dx) + abs(dy)) ** 2,
        }
        squared = work.step(f"squared_{name}", dx**2 + dy**2, wrong)
        m, n = g.sizes[0], g.sizes[k]
        wrong = {
            "ward-sizes-ignored": squared,
            "ward-factor-inverted": ratio(m + n, m * n) * squared,
            "ward-factor-not-divided": m * n * squared,
        }
        costs[name] = work.step(f"cost_{name}", ratio(m * n, m + n) * squared, wrong)
    work.lowest("partner", costs, reversed_by="largest-chosen")


def parts(g):
    yield ask.number("cost_Q", places=2, bounds=(0, None))
    yield ask.number("cost_R", places=2, bounds=(0, None))
    yield ask.choice("partner", options={"Q": "Cluster Q", "R": "Cluster R"})


TYPE = ProblemType(Given, draw, solve, parts)
