from typing import Annotated

from srmdrill.engine import Givens, ProblemType, ask, exact
from srmdrill.engine.limits import Positive, within


class Given(Givens, frozen=True):
    root: Annotated[int, within(2, 4)]
    intercept: Positive
    slope: Positive
    x: Positive
    se: Positive


def draw(dice):
    return Given(
        dice.whole(2, 4),
        dice.decimal(1.5, 4, 2),
        dice.decimal(0.15, 0.6, 2),
        dice.decimal(4, 12, 1),
        dice.decimal(0.3, 0.9, 2),
    )


def undone(z, k):
    """The response whose transform is z, and what each mistake gives for it."""
    wrong = {
        "plain-power-undone": z**k,
        "box-cox-one-lost": (z / k) ** k,
        "power-not-undone": 1 + z / k,
        "one-added-after-power": (z / k) ** k + 1,
    }
    return (1 + z / k) ** k, wrong


def solve(g, work):
    z = work.step("fitted", g.intercept + g.slope * g.x, {"intercept-dropped": g.slope * g.x})
    median = work.step("median", *undone(z, g.root))
    margin = exact(1.96) * g.se
    top = work.step(
        "top", z + margin, {"one-standard-error": z + g.se, "other-end-given": z - margin}
    )
    right, wrong = undone(top, g.root)
    work.step("upper", right, {**wrong, "margin-added-on-original-scale": median + margin})


def parts(g):
    yield ask.number("fitted", places=3)
    yield ask.number("median", places=2, bounds=(0, None))
    yield ask.number("upper", places=2, bounds=(0, None))


TYPE = ProblemType(Given, draw, solve, parts)
