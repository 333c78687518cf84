"""How often a random forest's splits get to consider a predictor."""

from math import isqrt, prod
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
    ratio,
    require,
)
from srmdrill.engine.work import Alternatives
from srmdrill.problems.shared.mistakes import COMPLEMENT_GIVEN
from srmdrill.problems.shared.room import differing

DRAWN_PER_TREE = Mistake(
    "candidates-drawn-per-tree",
    "draws the candidate predictors once for a whole tree",
    "A random forest draws a fresh set of candidates at every split, independently of the others.",
)
WITH_REPLACEMENT = Mistake(
    "candidates-with-replacement",
    "draws the candidate predictors with replacement",
    "The observations are drawn with replacement, but a split's $m$ candidates are all different.",
)
TAKEN_AS_INDEPENDENT = Mistake(
    "candidates-taken-as-independent",
    "treats the strong predictors as being left out independently",
    "A split has exactly $m$ candidates, so once one predictor is left out, the next is less "
    "likely to be.",
)
HALF_OF_PREDICTORS = Mistake(
    "half-of-predictors",
    "takes half of the predictors as candidates",
    "For classification, the usual number of candidates is the square root of the number of "
    "predictors.",
)
THIRD_OF_PREDICTORS = Mistake(
    "third-of-predictors",
    "takes a third of the predictors as candidates in classification",
    "A third is a common choice for regression. For classification it is the square root.",
)
ROOT_ROUNDED_UP = Mistake(
    "candidates-rounded-up",
    "rounds the square root up",
    "The problem says to round to the nearest whole number.",
)
ALL_PREDICTORS = Mistake(
    "all-predictors-as-candidates",
    "takes every predictor as a candidate",
    "That is bagging. A random forest considers only some, about the square root of their number "
    "for classification.",
)
DEFAULT_M = Mistake(
    "default-m-used",
    "uses the square root rule although m is given",
    "The square root is only the usual choice. This forest has its own $m$.",
)
ONE_CANDIDATE = Mistake(
    "one-candidate-only",
    "allows for only one candidate at a split",
    "A split has $m$ candidates among the $p$ predictors, so a given one is left out with chance "
    "$(p - m)/p$.",
)
ONE_IN_M = Mistake(
    "one-in-m",
    "takes 1/m as the chance of being a candidate",
    "The $m$ candidates are drawn from all $p$ predictors, so a given one is among them with "
    "chance $m/p$.",
)
CHANCES_ADDED = Mistake(
    "overlapping-chances-added",
    "adds the chances of events that can happen together",
    "Adding counts their overlap more than once. Find the chance that none happens, and take it "
    "from 1.",
)
STRONG_SHARE = Mistake(
    "share-of-strong-predictors",
    "gives the share of predictors that are strong",
    "That is the chance for a single candidate. With $m$ of them, find the chance that none is "
    "strong and take it from 1.",
)
EXACTLY_ONE = Mistake(
    "exactly-one-strong",
    "finds the chance of exactly one strong candidate",
    "At least one includes two or more, so take the chance of none from 1.",
)
ALL_STRONG = Mistake(
    "all-strong-candidates",
    "finds the chance that every strong predictor is a candidate",
    "At least one is the opposite of none, so take the chance of none from 1.",
)
ONE_STRONG = Mistake(
    "one-strong-predictor-only",
    "gives the chance for one particular strong predictor",
    "Any of the strong predictors will do, so take the chance that all of them are left out from "
    "1.",
)
EVER_A_CANDIDATE = Mistake(
    "ever-a-candidate",
    "gives the chance of being a candidate at least once",
    "The question asks for the chance of being left out every time, which is one minus that.",
)
ALWAYS_A_CANDIDATE = Mistake(
    "always-a-candidate",
    "gives the chance of being a candidate at every split",
    "The predictor must be left out each time, so it is $(p - m)/p$ that is raised to the number "
    "of splits.",
)
TIMES_SPLITS = Mistake(
    "chance-times-splits",
    "multiplies the chance by the number of splits",
    "The predictor must be left out at all of the splits. They are independent, so raise the "
    "chance to that power.",
)
NO_STRONG_POWERED = Mistake(
    "no-strong-chance-powered",
    "uses the chance that no strong predictor is a candidate",
    "This part is about one given predictor, which is left out of a split with chance $(p - m)/p$.",
)


class Given(Givens, frozen=True):
    predictors: int
    # The candidates at each split. Without it, the usual number for classification.
    m: int | None = None
    # How many predictors are strong, and how many splits a tree has.
    strong: int = 2
    splits: int = 3
    view: Literal["prose", "call"] = "prose"

    def check(self) -> None:
        require(3 <= self.predictors <= 1000, "predictors must be from 3 to 1000.")
        require(self.m is None or 1 <= self.m <= self.predictors, "m must be from 1 to predictors.")
        require(
            1 <= self.strong <= min(self.predictors, 10),
            "strong must be from 1 to 10, and at most predictors.",
        )
        require(1 <= self.splits <= 50, "splits must be from 1 to 50.")
        require(self.m or self.view == "prose", "An R call shows m, so give it.")


def draw(dice: Dice) -> Given:
    strong, splits = dice.whole(2, 3), dice.whole(2, 7)
    if dice.chance(0.4):
        # On or just past a square, so that rounding the root and cutting it off agree.
        root = dice.whole(4, 8)
        return Given(root**2 + dice.whole(0, root - 1), None, strong, splits)
    predictors = dice.whole(8, 40, name="predictors")
    m = dice.whole(max(2, predictors // 7), predictors * 2 // 5)
    return Given(predictors, m, strong, splits, dice.choice(("prose", "call")))


def _other_chances(g: Given, m: Number, left_out: list[Number]) -> Alternatives[Number]:
    """What is taken for the chance of at least one strong candidate."""
    k, strong = g.predictors, int(g.strong)
    if strong == 1:
        return {}
    return {
        CHANCES_ADDED: lambda: strong * m / k,
        STRONG_SHARE: ratio(strong, k),
        ONE_STRONG: (lambda: m / k) if m != strong else None,
        EXACTLY_ONE: lambda: prod(left_out[:-1], start=strong * m / (k - strong + 1)),
        ALL_STRONG: (lambda: prod(((m - i) / (k - i) for i in range(1, strong)), start=m / k))
        if m >= strong
        else None,
    }


def solve(g: Given, work: Work) -> None:
    k = g.predictors
    nearest_root = (isqrt(4 * int(k)) + 1) // 2
    if g.m:
        m = work.step("m", g.m, differing(g.m, {DEFAULT_M: nearest_root}))
    else:
        others_m = {ROOT_ROUNDED_UP: isqrt(int(k) - 1) + 1, ALL_PREDICTORS: k}
        m = work.step(
            "m",
            nearest_root,
            {
                HALF_OF_PREDICTORS: k // 2,
                THIRD_OF_PREDICTORS: (k + 1) // 3,
                **differing(nearest_root, others_m),
            },
        )

    omitted = work.step(
        "omitted",
        1 - m / k,
        {
            COMPLEMENT_GIVEN: m / k,
            WITH_REPLACEMENT: lambda: (1 - ratio(1, k)) ** m,
            ONE_CANDIDATE: (lambda: 1 - ratio(1, k)) if m > 1 else None,
            ONE_IN_M: (lambda: 1 - 1 / m) if m * m != k else None,
        },
    )
    # Each strong predictor in turn must be among those left out.
    first, *others = [(k - m - i) / (k - i) if i else (k - m) / k for i in range(g.strong)]
    no_strong = work.step(
        "no_strong",
        prod(others, start=first),
        {
            WITH_REPLACEMENT: lambda: (1 - ratio(g.strong, k)) ** m,
            TAKEN_AS_INDEPENDENT: first**g.strong if others else None,
        },
    )
    work.step(
        "some_strong",
        1 - no_strong,
        {COMPLEMENT_GIVEN: no_strong, **_other_chances(g, m, [first, *others])},
    )
    work.step(
        "never",
        omitted**g.splits,
        {
            DRAWN_PER_TREE: omitted if g.splits > 1 else None,
            COMPLEMENT_GIVEN: lambda: 1 - (1 - omitted) ** g.splits,
            EVER_A_CANDIDATE: lambda: 1 - omitted**g.splits,
            ALWAYS_A_CANDIDATE: lambda: (1 - omitted) ** g.splits,
            TIMES_SPLITS: (lambda: g.splits * omitted) if g.splits > 1 else None,
            CHANCES_ADDED: (lambda: 1 - g.splits * (1 - omitted)) if g.splits > 1 else None,
            NO_STRONG_POWERED: (lambda: no_strong**g.splits) if others else None,
        },
    )


def parts(g: Given) -> list[Ask]:
    first_splits = {1: "a tree's first split", 2: "either of a tree's first 2 splits"}.get(
        g.splits, f"any of a tree's first {g.splits} splits"
    )
    events = {
        "omitted": "a given predictor is not a candidate at a given split",
        "some_strong": "at least one strong predictor is a candidate at a given split",
        "never": f"a given predictor is not a candidate at {first_splits}",
    }
    count = [] if g.m else [ask.count("m", "How many predictors are candidates at each split?")]
    return count + [
        ask.number(name, f"Calculate the probability that {event}.", places=3, bounds=(0, 1))
        for name, event in events.items()
    ]


TYPE = ProblemType(
    title="Candidate predictors in a random forest",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        DRAWN_PER_TREE,
        TAKEN_AS_INDEPENDENT,
        WITH_REPLACEMENT,
        COMPLEMENT_GIVEN,
        HALF_OF_PREDICTORS,
        THIRD_OF_PREDICTORS,
        ROOT_ROUNDED_UP,
        ALL_PREDICTORS,
        DEFAULT_M,
        ONE_CANDIDATE,
        ONE_IN_M,
        CHANCES_ADDED,
        STRONG_SHARE,
        EXACTLY_ONE,
        ALL_STRONG,
        ONE_STRONG,
        EVER_A_CANDIDATE,
        ALWAYS_A_CANDIDATE,
        TIMES_SPLITS,
        NO_STRONG_POWERED,
    ),
    guise=("view",),
)
