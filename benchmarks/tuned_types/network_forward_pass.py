from typing import Annotated

from srmdrill.engine import (
    OTHER_ROUTE,
    Givens,
    Number,
    ProblemType,
    ask,
    exact,
    only_if,
    require,
    total,
)
from srmdrill.engine.limits import entries


class Given(Givens, frozen=True):
    x: Annotated[tuple[Number, ...], entries(2)]
    units: Annotated[tuple[tuple[Number, ...], ...], entries(3)]
    bias: Number

    def check(self):
        require(all(len(u) == 4 for u in self.units), "A unit needs a bias and three weights.")


def draw(dice):
    def signed(low, high):
        return dice.choice((-1, 1)) * dice.decimal(low, high, 1)

    x = (dice.decimal(1.2, 3, 1), dice.decimal(0.4, 2.5, 1))
    units = tuple(tuple(signed(0.2, 0.9) for _ in range(4)) for _ in range(3))
    inputs = sorted(b + u * x[0] + v * x[1] for b, u, v, _ in units)
    dice.require(inputs[0] < -0.3 and inputs[1] > 0.3)
    bias = signed(0.2, 0.9)
    score = bias + total(o * max(b + u * x[0] + v * x[1], 0) for b, u, v, o in units)
    dice.require(0.25 < abs(score) < 2.2)
    return Given(x, units, bias)


def solve(g, work):
    terms = []
    for i, (b, u, v, out) in enumerate(g.units, 1):
        weighted = u * g.x[0] + v * g.x[1]
        z = work.step(f"input_{i}", b + weighted, {"hidden-biases-omitted": weighted})
        wrong = {"relu-skipped": only_if(z < 0, z), "relu-as-absolute-value": only_if(z < 0, -z)}
        terms.append(out * work.step(f"unit_{i}", max(z, exact(0)), wrong))
    score = work.step("score", g.bias + total(terms), {"intercept-dropped": total(terms)})
    wrong = {
        OTHER_ROUTE: lambda: work.exp(score) / (1 + work.exp(score)),
        "complement-given": lambda: 1 / (1 + work.exp(score)),
        "odds-as-probability": lambda: work.exp(score),
    }
    p = work.step("probability", 1 / (1 + work.exp(-score)), wrong)
    require(0 < p < 1, "The probability must lie between 0 and 1.")
    wrong = {"loss-of-other-class": lambda: -work.ln(p), "log-base-10": lambda: -work.log10(1 - p)}
    work.step("loss", -work.ln(1 - p), wrong)


def parts(g):
    yield ask.number("score", places=3)
    yield ask.number("probability", places=3, bounds=(0, 1))
    yield ask.number("loss", places=3, bounds=(0, None))


TYPE = ProblemType(Given, draw, solve, parts)
