"""Level probabilities from a proportional odds model."""

from itertools import pairwise
from typing import Literal

from srmdrill.engine import (
    OTHER_ROUTE,
    Ask,
    Dice,
    Givens,
    Mistake,
    Number,
    ProblemType,
    Work,
    ask,
    require,
    total,
)
from srmdrill.problems.shared.glm import (
    LINK_IGNORED,
    MOST_TERMS,
    ODDS_AS_PROBABILITY,
    SLOPES_DROPPED,
    ZERO_AS_ONE,
    check_predictor,
    logistic_by_reciprocal,
    odds_to_probability,
    weighted_sum,
)
from srmdrill.problems.shared.mistakes import COMPLEMENT_GIVEN

CUMULATIVE_GIVEN = Mistake(
    "cumulative-probability-given",
    "gives the cumulative probability",
    r"The model gives $\Pr(y \le j)$. For level $j$ alone, subtract $\Pr(y \le j - 1)$.",
)
SIGN_FLIPPED = Mistake(
    "ordinal-sign-flipped",
    "gives the slopes the wrong sign",
    "Some sources add the predictors' terms to the cut point and others subtract them. Follow the "
    "equation that the problem states.",
)
WRONG_CUT = Mistake(
    "wrong-cut-point",
    "uses the cut points one level too low",
    r"The cut point $\alpha_j$ lies between levels $j$ and $j + 1$, so it gives $\Pr(y \le j)$, "
    "with level $j$ included.",
)
CUT_TOO_HIGH = Mistake(
    "cut-point-too-high",
    "uses the cut points one level too high",
    r"$\alpha_j$ gives $\Pr(y \le j)$. Level $j$ alone is that less $\Pr(y \le j - 1)$, so "
    r"$\alpha_{j+1}$ plays no part.",
)
CUMULATIVES_ADDED = Mistake(
    "cumulative-probabilities-added",
    "adds cumulative probabilities together",
    r"The equation for level $j$ gives $\Pr(y \le j)$ directly, with the lower levels already in "
    "it.",
)
ALL_SUBTRACTED = Mistake(
    "every-lower-cumulative-subtracted",
    "subtracts every lower cumulative probability",
    r"$\Pr(y \le j - 1)$ already holds all of the lower levels, so it is the only one to subtract.",
)
LOGITS_SUBTRACTED = Mistake(
    "logits-subtracted",
    "subtracts the logits before converting to a probability",
    "The logistic curve is not a straight line. Convert each logit to a cumulative probability, "
    "and then subtract.",
)
AT_LEAST = Mistake(
    "at-least-for-exactly",
    "gives the probability of that level or higher",
    r"$1 - \Pr(y \le j - 1)$ takes in the higher levels too. For level $j$ alone, subtract from "
    r"$\Pr(y \le j)$ instead of from 1.",
)


class Given(Givens, frozen=True):
    cuts: tuple[Number, ...]
    slopes: tuple[Number, ...]
    x: tuple[Number, ...]
    level: int
    # Frees adds the predictors' terms to the cut point, and R's polr subtracts them.
    sign: Literal["plus", "minus"] = "plus"

    @property
    def is_inner(self) -> bool:
        return 1 < self.level <= len(self.cuts)

    def check(self) -> None:
        count = len(self.cuts)
        require(1 <= count <= MOST_TERMS, f"Give from 1 to {MOST_TERMS} cuts.")
        require(all(low < high for low, high in pairwise(self.cuts)), "cuts must increase.")
        require(1 <= self.level <= count + 1, f"level must be from 1 to {count + 1}.")
        check_predictor(self.cuts, self.slopes, self.x)


def draw(dice: Dice) -> Given:
    cuts = [dice.decimal("-1.6", "-0.2", 1)]
    for _ in range(2):
        cuts.append(cuts[-1] + dice.decimal("0.7", "1.6", 1))
    sign: Literal["plus", "minus"] = dice.choice(("plus", "plus", "minus"))
    # Both predictors make the higher levels likelier, under either convention.
    direction = -1 if sign == "plus" else 1
    slopes = (
        direction * dice.decimal("0.03", "0.12", 2),
        direction * dice.decimal("0.2", "0.8", 1),
    )
    x = (dice.decimal(2, 10, 0), dice.decimal(0, 1, 0))
    return Given(tuple(cuts), slopes, x, dice.whole(2, 3), sign)


def solve(g: Given, work: Work) -> None:
    score = work.step(
        "score",
        weighted_sum(g.slopes, g.x),
        {
            SLOPES_DROPPED: 0 if any(g.x) else None,
            ZERO_AS_ONE: None
            if all(g.x)
            else lambda: weighted_sum(g.slopes, [x or 1 for x in g.x]),
        },
    )
    added = (g.sign == "plus") != work.made(SIGN_FLIPPED)

    def logit(level: int) -> Number:
        cut = g.cuts[level - 1]
        return cut + score if added else cut - score

    def up_to(level: int) -> Number:
        return odds_to_probability(work.exp(logit(level)))

    def cumulative(name: str, level: int) -> Number:
        if not 1 <= level <= len(g.cuts):
            return work.step(name, int(level > 0))
        eta = logit(level)
        odds = work.step(f"{name}_odds", work.exp(eta))
        asked = name == "at_most" and g.is_inner
        return work.step(
            name,
            odds_to_probability(odds),
            {
                ODDS_AS_PROBABILITY: odds,
                LINK_IGNORED: eta,
                COMPLEMENT_GIVEN: (lambda: 1 / (1 + odds)) if asked else None,
                CUMULATIVES_ADDED: (lambda: total(map(up_to, range(1, level + 1))))
                if asked
                else None,
                OTHER_ROUTE: lambda: logistic_by_reciprocal(name, eta, work),
            },
        )

    level = g.level
    if level > 1 and work.made(WRONG_CUT):
        level -= 1
    elif level <= len(g.cuts) and work.made(CUT_TOO_HIGH):
        level += 1
    at_most, below = cumulative("at_most", level), cumulative("below", level - 1)
    inner = g.is_inner and 1 < level <= len(g.cuts)
    work.step(
        "probability",
        at_most - below,
        {
            CUMULATIVE_GIVEN: at_most if g.is_inner else None,
            AT_LEAST: (lambda: 1 - below) if inner else None,
            LOGITS_SUBTRACTED: (
                lambda: odds_to_probability(work.exp(g.cuts[level - 1] - g.cuts[level - 2]))
            )
            if inner
            else None,
            ALL_SUBTRACTED: (lambda: at_most - below - total(map(up_to, range(1, level - 1))))
            if level > 2
            else None,
        },
    )


def parts(g: Given) -> list[Ask]:
    asks = [
        ask.number("at_most", rf"Calculate $\Pr(y \le {g.level})$ in this case.", bounds=(0, 1)),
        ask.number("probability", rf"Calculate $\Pr(y = {g.level})$ in this case.", bounds=(0, 1)),
    ]
    return asks if g.is_inner else asks[1:]


TYPE = ProblemType(
    title="Probabilities for an ordinal response",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        CUMULATIVE_GIVEN,
        SIGN_FLIPPED,
        WRONG_CUT,
        ODDS_AS_PROBABILITY,
        COMPLEMENT_GIVEN,
        CUT_TOO_HIGH,
        LINK_IGNORED,
        SLOPES_DROPPED,
        ZERO_AS_ONE,
        LOGITS_SUBTRACTED,
        ALL_SUBTRACTED,
        CUMULATIVES_ADDED,
        AT_LEAST,
    ),
)
