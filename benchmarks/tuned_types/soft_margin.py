from typing import Annotated

from srmdrill.engine import Givens, Number, ProblemType, ask, exact, only_if, require, total
from srmdrill.engine.limits import Positive, entries


class Given(Givens, frozen=True):
    weights: Annotated[tuple[Number, ...], entries(2)]
    bias: Number
    points: Annotated[tuple[tuple[Number, ...], ...], entries(3, 6)]
    cost: Positive

    def check(self):
        require(any(self.weights), "The weights must not both be 0.")
        require(
            all(len(p) == 3 and p[2] in (-1, 1) for p in self.points),
            "A point needs two values and a class of 1 or -1.",
        )


def draw(dice):
    u, v, b = dice.decimal(0.4, 1.4, 1), -dice.decimal(0.4, 1.4, 1), dice.decimal(-0.9, 0.9, 1)
    dice.require(b != 0 and u != -v)
    points = []
    for low, high in ((1.2, 3), (0.1, 0.9), (-1.5, -0.1), (-0.9, 2)):
        cases = [
            (exact(x), exact(z), exact(y))
            for x in range(1, 6)
            for z in range(1, 6)
            for y in (-1, 1)
        ]
        cases = [(x, z, y) for x, z, y in cases if low < y * (b + u * x + v * z) < high]
        dice.require(bool(cases))
        points.append(dice.choice(cases))
    dice.require(len({p[:2] for p in points}) == 4 and len({p[2] for p in points}) == 2)
    dice.shuffle(points)
    return Given((u, v), b, tuple(points), dice.decimal(1.5, 5, 1))


def solve(g, work):
    u, v = g.weights
    squares = work.step("squares", u**2 + v**2, {"bias-in-norm": u**2 + v**2 + g.bias**2})
    wrong = {"half-width-given": lambda: 1 / work.sqrt(squares), "root-omitted": 2 / squares}
    work.step("width", 2 / work.sqrt(squares), wrong)
    margins = [
        work.step(
            f"margin_{i}",
            y * (g.bias + u * x + v * z),
            {"class-sign-ignored": only_if(y < 0, g.bias + u * x + v * z)},
        )
        for i, (x, z, y) in enumerate(g.points, 1)
    ]
    wrong = {
        "negative-slack-kept": total(1 - m for m in margins),
        "misclassified-points-only": total(1 - m for m in margins if m < 0),
    }
    slack = work.step("slack", total(1 - m for m in margins if m < 1), wrong)
    wrong = {"factor-2-lost": squares + g.cost * slack, "cost-left-off-slack": squares / 2 + slack}
    work.step("objective", squares / 2 + g.cost * slack, wrong)


def parts(g):
    yield ask.number("width", places=3, bounds=(0, None))
    yield ask.number("slack", places=2, bounds=(0, None))
    yield ask.number("objective", places=3, bounds=(0, None))


TYPE = ProblemType(Given, draw, solve, parts)
