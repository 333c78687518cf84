from typing import Annotated

from srmdrill.engine import Givens, Number, ProblemType, ask, exact, only_if, total
from srmdrill.engine.limits import Positive, entries


class Given(Givens, frozen=True):
    left: Annotated[tuple[Number, ...], entries(2, 6)]
    right: Annotated[tuple[Number, ...], entries(2, 6)]
    ridge: Positive
    leaf_cost: Positive


def draw(dice):
    left = tuple(dice.decimal(-5, 1.5, 1) for _ in range(dice.whole(3, 4)))
    right = tuple(dice.decimal(0.5, 7, 1) for _ in range(dice.whole(2, 4)))
    return Given(left, right, exact(dice.whole(1, 3)), exact(dice.whole(8, 24)))


def solve(g, work):
    ridge = 0 if work.made("leaf-penalty-ignored") else g.ridge
    size = len(g.left) + ridge
    wrong = {"leaf-sign-reversed": -total(g.left) / size, "sum-for-mean": total(g.left)}
    work.step("value", total(g.left) / size, wrong)
    squares_first = work.made("residuals-squared-before-adding")
    scores = []
    for name, node in (("left", g.left), ("right", g.right), ("parent", g.left + g.right)):
        top = total(r**2 for r in node) if squares_first else total(node) ** 2
        scores.append(work.step(f"score_{name}", top / (len(node) + ridge)))
    left, right, parent = scores
    wrong = {
        "parent-score-omitted": (left + right) / 2,
        "loss-half-omitted": left + right - parent,
        "parent-score-added": (left + right + parent) / 2,
    }
    gain = work.step("gain", (left + right - parent) / 2, wrong)
    keep = work.exceeds(gain, g.leaf_cost)
    wrong = {
        "both-leaves-charged": only_if(keep and gain < 2 * g.leaf_cost, False),
        "decision-reversed": not keep,
    }
    work.record("keep", keep, wrong)


def parts(g):
    yield ask.number("value", places=3)
    yield ask.number("score_left", places=2, bounds=(0, None))
    yield ask.number("gain", places=2)
    yield ask.choice("keep", options={True: "Keep the split", False: "Prune the split"})


TYPE = ProblemType(Given, draw, solve, parts, alike=[("both-leaves-charged", "decision-reversed")])
