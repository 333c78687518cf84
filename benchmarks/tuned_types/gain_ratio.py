from typing import Annotated

from srmdrill.engine import Givens, ProblemType, ask, ratio, total
from srmdrill.engine.limits import Size, entries


class Given(Givens, frozen=True):
    left: Annotated[tuple[Size, ...], entries(2)]
    right: Annotated[tuple[Size, ...], entries(2)]


def draw(dice):
    left, right = (dice.whole(8, 18), dice.whole(1, 5)), (dice.whole(3, 9), dice.whole(18, 40))
    return Given(left, right) if dice.chance(0.5) else Given(right, left)


def solve(g, work):
    log = work.ln if work.made("nats-for-bits") else work.log2

    def entropy(counts):
        shares = [ratio(c, sum(counts)) for c in counts]
        return -total(p * log(p) for p in shares)

    sizes = (sum(g.left), sum(g.right))
    classes, n = (g.left[0] + g.right[0], g.left[1] + g.right[1]), sum(sizes)
    wrong = {
        "gini-for-other-measure": 2 * ratio(classes[0], n) * ratio(classes[1], n),
        "one-class-only": lambda: -ratio(classes[0], n) * log(ratio(classes[0], n)),
    }
    parent = work.step("parent", entropy(classes), wrong)
    left, right = work.step("left", entropy(g.left)), work.step("right", entropy(g.right))
    after = ratio(sizes[0], n) * left + ratio(sizes[1], n) * right
    wrong = {
        "children-averaged-equally": parent - (left + right) / 2,
        "remaining-entropy-as-gain": after,
        "child-entropies-added": parent - left - right,
    }
    gain = work.step("gain", parent - after, wrong)
    split = work.step("split", entropy(sizes), {"class-entropy-as-split-information": parent})
    work.step("gain_ratio", gain / split, {"gain-ratio-inverted": lambda: split / gain})


def parts(g):
    for name in ("parent", "gain", "split", "gain_ratio"):
        yield ask.number(name, places=3, bounds=(0, None))


TYPE = ProblemType(Given, draw, solve, parts, cancels={"nats-for-bits": ("gain_ratio",)})
