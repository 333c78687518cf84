from typing import Annotated

from srmdrill.engine import OTHER_ROUTE, Givens, Number, ProblemType, ask, mean, total
from srmdrill.engine.limits import entries


class Given(Givens, frozen=True):
    original: Number
    replicates: Annotated[tuple[Number, ...], entries(3, 12)]


def draw(dice):
    original, shift = dice.decimal(20, 60, 1), dice.choice((-1, 1)) * dice.decimal(1, 3, 1)
    values = [original + shift + dice.decimal(-6, 6, 1) for _ in range(dice.whole(5, 7))]
    dice.require(abs(mean(values) - original) > 0.8)
    return Given(original, tuple(values))


def solve(g, work):
    values, b = g.replicates, len(g.replicates)
    centre = work.step(
        "centre", mean(values), {"original-counted-as-replicate": mean([*values, g.original])}
    )
    wrong = {"bootstrap-bias-reversed": g.original - centre}
    bias = work.step("bias", centre - g.original, wrong)
    wrong = {
        "bootstrap-bias-added": g.original + bias,
        "bias-taken-from-bootstrap-mean": centre - bias,
    }
    work.step("corrected", g.original - bias, wrong)
    wrong = {
        OTHER_ROUTE: total(v**2 for v in values) - total(values) ** 2 / b,
        "spread-about-original-estimate": total((v - g.original) ** 2 for v in values),
    }
    squares = work.step("squares", total((v - centre) ** 2 for v in values), wrong)
    wrong = {
        "divided-by-n": lambda: work.sqrt(squares / b),
        "se-divided-by-root-n": lambda: work.sqrt(squares / (b - 1) / b),
        "root-omitted": squares / (b - 1),
    }
    work.step("se", work.sqrt(squares / (b - 1)), wrong)


def parts(g):
    yield ask.number("bias", places=2)
    yield ask.number("corrected", places=2)
    yield ask.number("se", places=2, bounds=(0, None))


TYPE = ProblemType(Given, draw, solve, parts)
