"""The fit and the residual of one observation as boosting adds its trees."""

from math import prod
from typing import Literal

from srmdrill.engine import (
    Ask,
    Dice,
    Mistake,
    Number,
    ProblemType,
    Work,
    ask,
    exact,
    mean,
    require,
    rounded,
    total,
)
from srmdrill.engine.work import Alternatives
from srmdrill.problems.shared.decision_tree import (
    BOUNDARY_MISREAD,
    BRANCHES_SWAPPED,
    RANGES,
    TESTS,
    Node,
    TreeStoryGivens,
    draw_record,
    follow,
    read_tree,
    splits_of,
)
from srmdrill.problems.shared.series import ERROR_REVERSED

FIT_FOR_RESIDUAL = Mistake(
    "fit-and-residual-swapped",
    "swaps the fitted value and the residual",
    "Each shrunken tree is added to the fitted value and taken off the residual. The two always "
    "add up to the response.",
)
SHRINKAGE_OMITTED = Mistake(
    "shrinkage-omitted",
    "leaves out the shrinkage parameter",
    r"Boosting learns slowly: every tree's output is multiplied by $\lambda$ before it is used.",
)
STARTS_AT_MEAN = Mistake(
    "boosting-starts-at-mean",
    "starts the fitted value at the mean response",
    "Some software starts at the mean, but this algorithm starts at zero, so that the first "
    "residuals are the responses themselves.",
)
LAST_TREE_ONLY = Mistake(
    "last-tree-only",
    "uses only the latest tree",
    "Each tree is added to all those before it, so the fit is the sum of every shrunken tree so "
    "far.",
)
TREES_AVERAGED = Mistake(
    "boosted-trees-averaged",
    "averages the shrunken trees",
    "Bagging averages its trees. Boosting adds them, because each is fitted to what the others "
    "left.",
)
BAGGED_INSTEAD = Mistake(
    "bagging-for-boosting",
    "averages the trees' outputs, as bagging does",
    r"Boosting multiplies each tree's output by $\lambda$ and adds the results.",
)
FIRST_UNSHRUNK = Mistake(
    "first-tree-unshrunk",
    "does not shrink the first tree",
    r"The model starts at zero, and every tree is multiplied by $\lambda$, the first included.",
)
LATER_UNSHRUNK = Mistake(
    "later-trees-unshrunk",
    "shrinks only the first tree",
    r"Every tree is multiplied by $\lambda$ before it is added.",
)
COMPOUNDED = Mistake(
    "shrinkage-compounded",
    "raises the shrinkage parameter to the number of the tree",
    r"Every tree is multiplied by the same $\lambda$, once.",
)
FIT_SHRUNK_AGAIN = Mistake(
    "fit-shrunk-again",
    "shrinks the earlier fit again with each new tree",
    r"Only the new tree is multiplied by $\lambda$. The fit so far is kept as it is.",
)
SHRINKAGE_COMPLEMENT = Mistake(
    "shrinkage-complement",
    "multiplies each tree by one minus the shrinkage parameter",
    r"$\lambda$ is the share of each tree that is kept, not the share that is taken away.",
)
RESIDUAL_SHRUNK = Mistake(
    "residual-shrunk",
    "shrinks the response along with the trees",
    r"Only the trees' outputs are multiplied by $\lambda$. The residual is the whole response "
    "less the shrunken trees.",
)
FIRST_TREE_TWICE = Mistake(
    "first-tree-subtracted-twice",
    "takes the whole fit off the first residual",
    "The first residual already has the first tree taken off. Take the whole fit off the "
    "response instead.",
)

View = Literal["table", "trees"]


class Given(TreeStoryGivens, frozen=True):
    # Each tree's one condition, such as x1<30, and its outputs if that is true and if it is false.
    splits: tuple[str, ...]
    outputs: tuple[tuple[Number, ...], ...]
    shrinkage: Number
    # One training observation's predictors and response.
    record: tuple[Number, ...]
    y: Number
    # The mean training response, which the algorithm does not need.
    y_mean: Number | None = None
    view: View = "table"

    def stumps(self) -> list[Node]:
        return [read_tree((split, "leaf", "leaf")) for split in self.splits]

    def check(self) -> None:
        require(1 <= len(self.splits) <= 10, "Give the splits of 1 to 10 trees.")
        require(
            [len(row) for row in self.outputs] == [2] * len(self.splits),
            "Give two outputs for each split.",
        )
        require(0 < self.shrinkage <= 1, "shrinkage must be above 0 and at most 1.")
        used = 1 + max(split.predictor for stump in self.stumps() for split in splits_of(stump))
        require(used <= len(self.record) <= 9, f"record needs from {used} to 9 values.")


def draw(dice: Dice) -> Given:
    view: View = dice.choice(("table", "trees"))
    shrinkage = exact(dice.choice(("0.1", "0.1", "0.2", "0.3", "0.4", "0.05")))
    y_mean = exact(dice.whole(40, 120))
    count = 2 if view == "trees" else dice.whole(2, 3)
    # A tree's two leaves lie on either side of the mean residual that it is fitted to.
    levels = [rounded(y_mean * (1 - shrinkage) ** tree, 0) for tree in range(count)]
    widest = int(levels[-1]) // 2
    gaps = [(dice.whole(2, widest), dice.whole(2, widest)) for _ in levels]
    # Boosting is greedy, so the split that explains the most comes first.
    gaps.sort(key=prod, reverse=True)
    splits, outputs = [], []
    # A second tree on the same predictor would have its outputs tied to those of the first.
    for predictor, level, (down, up) in zip(
        dice.sample(range(3), count), levels, gaps, strict=True
    ):
        low, high, step = RANGES[predictor]
        sign, cut = dice.choice(tuple(TESTS)), dice.whole(low + step, high - step, step)
        splits.append(f"x{predictor + 1}{sign}{cut}")
        leaves = (level - down, level + up)
        outputs.append(leaves if "<" in sign else leaves[::-1])
    record = draw_record(dice, tuple((low, high) for low, high, _ in RANGES), 0)
    y = y_mean + dice.whole(-25, 40)
    return Given(tuple(splits), tuple(outputs), shrinkage, record, y, y_mean, view)


def _other_fits(outputs: list[Number], rate: Number) -> Alternatives[Number]:
    def compounded(trees: list[Number]) -> Number:
        return total(rate**power * output for power, output in enumerate(trees, 1))

    return {
        LAST_TREE_ONLY: lambda: rate * outputs[-1],
        TREES_AVERAGED: lambda: rate * mean(outputs),
        BAGGED_INSTEAD: lambda: mean(outputs),
        COMPOUNDED: lambda: compounded(outputs),
        FIT_SHRUNK_AGAIN: lambda: compounded(outputs[::-1]),
    }


def solve(g: Given, work: Work) -> None:
    outputs = [
        work.step(f"tree_{number}", leaves[follow(stump, g.record, work).leaf])
        for number, (stump, leaves) in enumerate(zip(g.stumps(), g.outputs, strict=True), 1)
    ]

    rate = (
        1 - g.shrinkage if 2 * g.shrinkage != 1 and work.made(SHRINKAGE_COMPLEMENT) else g.shrinkage
    )

    def shrunk(trees: list[Number], unshrunk: Mistake) -> Number:
        plain = work.made(SHRINKAGE_OMITTED) or (len(outputs) > 1 and work.made(unshrunk))
        return total(trees) if plain else rate * total(trees)

    def residual_after(name: str, fit: Number, trees: int, others: Alternatives[Number]) -> Number:
        slips: Alternatives[Number] = {
            ERROR_REVERSED: lambda: fit - g.y,
            RESIDUAL_SHRUNK: lambda: rate * (g.y - total(outputs[:trees])),
        }
        return work.step(name, g.y - fit, {**others, **slips})

    fit = shrunk(outputs[:1], FIRST_UNSHRUNK)
    if g.y_mean and work.made(STARTS_AT_MEAN):
        fit += g.y_mean
    fits: Alternatives[Number] = {}
    residuals: Alternatives[Number] = {}
    if len(outputs) > 1:
        # Going on from the first residual lets a slip in it follow through.
        residual = residual_after("first_residual", fit, 1, {FIT_FOR_RESIDUAL: fit})
        kept = {FIT_FOR_RESIDUAL: residual, ERROR_REVERSED: g.y + residual, RESIDUAL_SHRUNK: fit}
        fit = work.step("first_fit", g.y - residual, kept) + shrunk(outputs[1:], LATER_UNSHRUNK)
        fits = _other_fits(outputs, rate)
        residuals = {FIRST_TREE_TWICE: lambda: residual - fit}
    fit = work.step("fit", fit, {FIT_FOR_RESIDUAL: g.y - fit, **fits})
    residual_after("residual", fit, len(outputs), residuals)


def parts(g: Given) -> list[Ask]:
    trees, whose = len(g.splits), f"Calculate this {g.story.unit}'s"
    asks = [
        ask.number("first_residual", f"{whose} residual after tree 1."),
        ask.number("fit", f"{whose} boosted prediction after tree {trees}."),
        ask.number("residual", f"{whose} residual after tree {trees}."),
    ]
    return asks if trees > 1 else asks[1:]


TYPE = ProblemType(
    title="Boosting's fit and residual",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        SHRINKAGE_OMITTED,
        FIT_FOR_RESIDUAL,
        BRANCHES_SWAPPED,
        STARTS_AT_MEAN,
        BOUNDARY_MISREAD,
        LAST_TREE_ONLY,
        TREES_AVERAGED,
        BAGGED_INSTEAD,
        FIRST_UNSHRUNK,
        LATER_UNSHRUNK,
        COMPOUNDED,
        FIT_SHRUNK_AGAIN,
        SHRINKAGE_COMPLEMENT,
        RESIDUAL_SHRUNK,
        FIRST_TREE_TWICE,
        ERROR_REVERSED,
    ),
    guise=("view",),
    cancels={ERROR_REVERSED: ("fit",), RESIDUAL_SHRUNK: ("fit",)},
)
