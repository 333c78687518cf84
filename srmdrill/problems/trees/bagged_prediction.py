"""Combining bagged trees for one training observation: all of them, and those out of bag."""

from collections.abc import Sequence
from typing import Literal

from srmdrill.engine import (
    Ask,
    Dice,
    Givens,
    Mistake,
    Number,
    ProblemType,
    Work,
    ask,
    exact,
    mean,
    ratio,
    require,
    total,
)
from srmdrill.problems.shared.averages import DIVIDED_BY_ALL, MEDIAN_FOR_MEAN, SUM_FOR_MEAN, median
from srmdrill.problems.shared.mistakes import PROBABILITY_GIVEN
from srmdrill.problems.shared.room import differing

RULE_SWAPPED = Mistake(
    "vote-and-mean-swapped",
    "confuses the majority vote with the mean probability",
    "A majority vote classifies with each tree and counts the classes. The other rule averages the "
    "probabilities and classifies once. They can disagree, so use the one named.",
)
IN_BAG_USED = Mistake(
    "in-bag-trees-used",
    "averages the trees that were trained on the observation",
    "An observation is out of bag for the trees whose bootstrap samples do not contain it.",
)
ALL_TREES_USED = Mistake(
    "all-trees-used",
    "uses every tree for the out-of-bag prediction",
    "The out-of-bag prediction leaves out each tree that saw the observation in training.",
)
IN_BAG_SHARE = Mistake(
    "in-bag-share",
    "uses the chance of being in the bag",
    "A bootstrap sample holds about two thirds of the observations. It is the other third or so "
    "that are out of bag.",
)
ONE_THIRD = Mistake(
    "one-third-rule",
    "takes exactly one third to be out of bag",
    "One third is only a rough guide. Each of the $n$ draws misses the observation with chance "
    "$1 - 1/n$, so all of them miss it with chance $(1 - 1/n)^n$.",
)
LIMIT_USED = Mistake(
    "out-of-bag-limit-used",
    "uses the large-sample chance of being out of bag",
    r"The chance $(1 - 1/n)^n$ only approaches $1/e \approx 0.368$ as $n$ grows. For a small "
    "training set it is noticeably lower.",
)
VOTE_SHARE = Mistake(
    "vote-share-for-mean",
    "gives the share of trees that vote Yes as the mean probability",
    "The mean probability averages the trees' probabilities themselves, not the classes that "
    "they lead to.",
)
WEIGHTED_BY_COUNTS = Mistake(
    "trees-weighted-by-counts",
    "weights each tree by the times that the observation is in its sample",
    "Every tree that is used counts equally. The counts only show which trees left the "
    "observation out.",
)
OUT_OF_BAG_AS_BAGGED = Mistake(
    "out-of-bag-for-bagged",
    "uses only the out-of-bag trees for the bagged prediction",
    "The bagged prediction averages every tree. Only the out-of-bag prediction leaves some out.",
)
IN_BAG_AS_BAGGED = Mistake(
    "in-bag-for-bagged",
    "uses only the trees trained on the observation for the bagged prediction",
    "The bagged prediction averages every tree, whether or not its sample held the observation.",
)
TREES_AS_DRAWS = Mistake(
    "trees-as-draws",
    "raises the chance of a miss to the number of trees",
    "One bootstrap sample makes $n$ draws, so it leaves the observation out with chance $(1 - "
    "1/n)^n$.",
)
TREES_AS_SIZE = Mistake(
    "trees-as-sample-size",
    "puts the number of trees in place of the sample size",
    "In $(1 - 1/n)^n$, $n$ is the size of the training set. The number of trees only multiplies "
    "the result.",
)
ONE_DRAW = Mistake(
    "one-draw-missed",
    "uses the chance that a single draw misses the observation",
    "All $n$ draws must miss it, so raise $1 - 1/n$ to the power $n$.",
)
ONE_DRAW_HITS = Mistake(
    "one-over-n-as-chance",
    "takes 1/n as the chance of being left out",
    "$1/n$ is the chance that one draw picks the observation. All $n$ draws miss it with chance "
    "$(1 - 1/n)^n$.",
)
TIMES_OBSERVATIONS = Mistake(
    "observations-for-samples",
    "multiplies the chance by the number of observations",
    "That counts the observations that one sample leaves out. The question counts samples, so "
    "multiply by their number.",
)
HALF = ratio(1, 2)

Rule = Literal["regression", "vote", "mean"]


class Given(Givens, frozen=True):
    # Each tree's prediction for the observation: an amount, or with a rule, the probability of Yes.
    outputs: tuple[Number, ...]
    # How many times the observation is in each tree's bootstrap sample.
    in_bag: tuple[int, ...] = ()
    # The size of the training set.
    n: int | None = None
    rule: Rule = "regression"
    view: Literal["table", "prose"] = "table"

    def check(self) -> None:
        require(2 <= len(self.outputs) <= 20, "Give the outputs of 2 to 20 trees.")
        if self.rule != "regression":
            require(all(0 <= p <= 1 for p in self.outputs), "A probability runs from 0 to 1.")
            votes = [p > HALF for p in self.outputs if p != HALF]
            undecided = len(votes) < len(self.outputs) or 2 * votes.count(True) == len(votes)
            require(
                self.rule != "vote" or not undecided,
                "The vote is tied, or a tree gives exactly 0.5.",
            )
            require(self.rule != "mean" or mean(self.outputs) != HALF, "The mean is exactly 0.5.")
        require(self.n is None or 2 <= self.n <= 1000, "n must be from 2 to 1000.")
        if self.in_bag:
            require(len(self.in_bag) == len(self.outputs), "Give one in_bag count for each tree.")
            require(min(self.in_bag) == 0, "in_bag needs a count of 0, and none below 0.")
            require(self.n is None or max(self.in_bag) <= self.n, "An in_bag count cannot pass n.")


def draw(dice: Dice) -> Given:
    rule: Rule = dice.choice(("regression", "regression", "vote", "vote", "mean"))
    trees = dice.choice((6, 8, 10) if rule == "regression" else (5, 7, 9))
    if rule == "regression":
        level = dice.whole(30, 90)
        outputs = [exact(level + dice.whole(-15, 15)) for _ in range(trees)]
    else:
        # A bare majority that is unsure can be outweighed by a minority that is sure.
        majority, surest = trees // 2 + 1, dice.choice((14, 14, 19))
        twentieths = [
            dice.whole(11, surest) if i < majority else dice.whole(1, 8) for i in range(trees)
        ]
        flipped = dice.chance(0.5)
        outputs = [ratio(20 - p if flipped else p, 20) for p in dice.sample(twentieths, trees)]
        dice.require(abs(mean(outputs) - HALF) * 100 >= 1)
    left_out = dice.sample(range(trees), dice.whole(2, trees // 2))
    in_bag = tuple(0 if i in left_out else dice.choice((1, 1, 1, 2, 2, 3)) for i in range(trees))
    return Given(
        tuple(outputs), in_bag, dice.whole(10, 25, name="n"), rule, dice.choice(("table", "prose"))
    )


def _prediction(
    name: str, g: Given, outputs: Sequence[Number], others: dict[Mistake, Number], work: Work
) -> Number:
    average = mean(outputs)
    slips = {MEDIAN_FOR_MEAN: median(outputs), SUM_FOR_MEAN: total(outputs)}
    if g.rule != "regression":
        slips[VOTE_SHARE] = ratio(sum(bool(p > HALF) for p in outputs), len(outputs))
    return work.step(name, average, differing(average, slips) | others)


def _expected(g: Given, n: int, work: Work) -> None:
    trees, miss = len(g.outputs), 1 - ratio(1, n)
    missed = miss**n
    chance = work.step(
        "chance",
        missed,
        {
            IN_BAG_SHARE: lambda: 1 - missed,
            ONE_THIRD: ratio(1, 3),
            LIMIT_USED: exact("0.367879"),
            TREES_AS_DRAWS: (lambda: miss**trees) if trees != n else None,
            TREES_AS_SIZE: (lambda: (1 - ratio(1, trees)) ** trees) if 3 * trees < 2 * n else None,
            ONE_DRAW: miss,
            ONE_DRAW_HITS: ratio(1, n),
        },
    )
    work.step(
        "expected",
        trees * chance,
        {
            PROBABILITY_GIVEN: chance,
            TIMES_OBSERVATIONS: (lambda: n * chance) if trees != n else None,
        },
    )


def solve(g: Given, work: Work) -> None:
    counted = list(zip(g.outputs, g.in_bag, strict=False))
    unseen, seen = [y for y, times in counted if not times], [y for y, times in counted if times]
    some_trees = {OUT_OF_BAG_AS_BAGGED: mean(unseen), IN_BAG_AS_BAGGED: mean(seen)} if seen else {}
    # Only the table shows the counts.
    if seen and g.view == "table" and max(g.in_bag) > 1:
        some_trees[WEIGHTED_BY_COUNTS] = total(times * y for y, times in counted if times) / total(
            g.in_bag
        )
    bagged = _prediction("bagged", g, g.outputs, differing(mean(g.outputs), some_trees), work)
    if g.rule != "regression":
        votes = work.step("votes", sum(bool(p > HALF) for p in g.outputs))
        by_vote, by_mean = bool(2 * votes > len(g.outputs)), bool(bagged > HALF)
        right, other = (by_vote, by_mean) if g.rule == "vote" else (by_mean, by_vote)
        work.record("class", right, {RULE_SWAPPED: other if other != right else None})
    if g.in_bag:
        wrong = {ALL_TREES_USED: bagged, DIVIDED_BY_ALL: total(unseen) / len(g.outputs)}
        if WEIGHTED_BY_COUNTS in some_trees:
            wrong[WEIGHTED_BY_COUNTS] = some_trees[WEIGHTED_BY_COUNTS]
        _prediction(
            "out_of_bag", g, unseen, {IN_BAG_USED: mean(seen), **wrong} if seen else {}, work
        )
    if g.n:
        _expected(g, g.n, work)


def parts(g: Given) -> list[Ask]:
    amount = g.rule == "regression"
    what, places = ("prediction", 2) if amount else ("mean probability of Yes", 3)
    bounds = (None, None) if amount else (0, 1)
    asks = [
        ask.number(
            "bagged",
            f"Calculate the bagged {what}.",
            places=places,
            bounds=bounds,
            alone=not g.in_bag,
        )
    ]
    if not amount:
        method = (
            "a majority vote of all the trees"
            if g.rule == "vote"
            else "the mean probability of all the trees"
        )
        asks.append(
            ask.choice("class", f"Which class does {method} give?", {True: "Yes", False: "No"})
        )
    if g.in_bag:
        asks.append(
            ask.number(
                "out_of_bag", f"Calculate the out-of-bag {what}.", places=places, bounds=bounds
            )
        )
    if g.n:
        prompt = (
            f"Suppose that {len(g.outputs)} new bootstrap samples are drawn. Without a "
            "large-sample approximation, calculate the expected number of them that leave this "
            "observation out."
        )
        asks.append(ask.number("expected", prompt, places=2, bounds=(0, len(g.outputs))))
    return asks


TYPE = ProblemType(
    title="Bagged and out-of-bag predictions",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        RULE_SWAPPED,
        IN_BAG_USED,
        ALL_TREES_USED,
        DIVIDED_BY_ALL,
        IN_BAG_SHARE,
        LIMIT_USED,
        ONE_THIRD,
        VOTE_SHARE,
        WEIGHTED_BY_COUNTS,
        OUT_OF_BAG_AS_BAGGED,
        IN_BAG_AS_BAGGED,
        PROBABILITY_GIVEN,
        TREES_AS_DRAWS,
        TREES_AS_SIZE,
        ONE_DRAW,
        ONE_DRAW_HITS,
        TIMES_OBSERVATIONS,
        MEDIAN_FOR_MEAN,
        SUM_FOR_MEAN,
    ),
    guise=("view",),
    remarks={MEDIAN_FOR_MEAN: "Bagging averages its trees."},
)
