from typing import Annotated

from srmdrill.engine import Givens, Number, ProblemType, ask, exact, mean, ratio, require, total
from srmdrill.engine.limits import Positive, entries


class Given(Givens, frozen=True):
    x: Annotated[tuple[Number, ...], entries(3, 12)]
    y: tuple[Number, ...]
    target: Number
    width: Positive

    def check(self):
        require(len(self.x) == len(self.y), "x and y must be equally long.")
        near = any(abs(x - self.target) < self.width for x in self.x)
        require(near, "Some x must be within width of target.")


def draw(dice):
    xs = sorted(dice.sample(range(20, 38), 6))
    target, width = dice.whole(26, 31), dice.whole(4, 6)
    dice.require(3 <= sum(abs(x - target) < width for x in xs) <= 4)
    dice.require(all(abs(x - target) != width for x in xs))
    ys = tuple(ratio(8 * (50 - x), 10) + dice.decimal(-5, 5, 1) for x in xs)
    return Given(tuple(map(exact, xs)), ys, exact(target), exact(width))


def solve(g, work):
    cases = [((x - g.target) / g.width, y) for x, y in zip(g.x, g.y, strict=True)]
    near = [(u, y) for u, y in cases if abs(u) < 1]
    if len(near) < len(cases) and work.made("negative-kernel-weights-kept"):
        near = cases
    if work.made("kernel-distance-not-squared"):
        weighted = [(1 - abs(u), y) for u, y in near]
    else:
        weighted = [(1 - u**2, y) for u, y in near]
    weight = work.step("weight", total(k for k, _ in weighted))
    products = work.step("products", total(k * y for k, y in weighted))
    wrong = {
        "kernel-sum-over-count": products / len(near),
        "kernel-weights-not-rescaled": products,
        "kernel-window-averaged-equally": mean([y for _, y in near]),
    }
    work.step("fit", products / weight, wrong)


def parts(g):
    yield ask.number("weight", places=3)
    yield ask.number("fit", places=2)


TYPE = ProblemType(Given, draw, solve, parts)
