"""The ridge or lasso objective of candidate fits, and the best of them."""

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
    require,
    total,
)
from srmdrill.problems.shared.criteria import PENALTY_OMITTED, PENALTY_SUBTRACTED
from srmdrill.problems.shared.glm import MOST_TERMS
from srmdrill.problems.shared.mistakes import LARGEST_CHOSEN

INTERCEPT_PENALIZED = Mistake(
    "intercept-penalized",
    "penalizes the intercept",
    "The penalty covers the slopes only. The intercept just sets the level of the response.",
)
PENALTIES_SWAPPED = Mistake(
    "penalties-swapped",
    "swaps the ridge and lasso penalties",
    "Ridge regression penalizes the sum of the squared slopes. The lasso penalizes "
    "the sum of their "
    "absolute values.",
)
SIGNS_KEPT = Mistake(
    "penalty-signs-kept",
    "keeps the signs of the slopes in the lasso penalty",
    "The lasso adds absolute values, so a negative slope costs as much as a positive one.",
)
ROOT_TAKEN = Mistake(
    "penalty-root-taken",
    "takes the square root of the ridge penalty",
    r"The ridge penalty is the sum of squares itself, which is the square of the $\ell_2$ norm.",
)
TUNING_OMITTED = Mistake(
    "tuning-omitted",
    "leaves the tuning parameter out of the objective",
    r"The penalty is multiplied by $\lambda$, which sets how much it counts against the fit.",
)
SUMMED_FIRST = Mistake(
    "slopes-summed-first",
    "adds the slopes before squaring them or dropping their signs",
    "Square each slope, or take its absolute value, and then add. Otherwise slopes of opposite "
    "signs cancel.",
)
NEGATIVE_SQUARES = Mistake(
    "negative-square",
    "keeps the minus sign when squaring a negative number",
    "A square is never negative: $(-3)^2 = 9$. On a calculator, put the number in brackets.",
)
RSS_OMITTED = Mistake(
    "penalty-alone",
    "leaves the RSS out of the objective",
    r"The objective weighs fit against size, so it is the RSS plus $\lambda$ times the penalty.",
)


class Given(Givens, frozen=True):
    method: Literal["ridge", "lasso"]
    # The tuning parameter, lambda.
    tuning: Number
    # A row for each candidate: its intercept, then its slopes.
    coefficients: tuple[tuple[Number, ...], ...]
    rss: tuple[Number, ...]
    # The candidate whose objective is asked, counting from 1.
    probe: int = 1

    def check(self) -> None:
        count = len(self.rss)
        require(len(self.coefficients) == count, "Give one rss for each row of coefficients.")
        require(1 <= count <= MOST_TERMS, f"Give from 1 to {MOST_TERMS} candidates.")
        widths = {len(row) for row in self.coefficients}
        require(
            len(widths) == 1 and 2 <= min(widths) <= MOST_TERMS,
            f"Each row needs an intercept and the same number of slopes, from 1 to "
            f"{MOST_TERMS - 1}.",
        )
        require(self.tuning >= 0 and min(self.rss) >= 0, "tuning and rss cannot be negative.")
        require(1 <= self.probe <= count, f"probe must be from 1 to {count}.")


def draw(dice: Dice) -> Given:
    method: Literal["ridge", "lasso"] = dice.choice(("ridge", "lasso"))
    tuning = dice.whole(2, 6 if method == "ridge" else 15, name="tuning")
    signs, intercept = dice.sample((1, -1, dice.choice((1, -1))), 3), dice.whole(3, 9)
    slopes = [tuple(sign * dice.whole(0, 4) for sign in signs) for _ in range(5)]
    dice.require(len(set(slopes)) == len(slopes) and all(map(any, slopes)))
    # Larger slopes fit better by about what they cost, so any candidate can win.
    costs = [tuning * sum(abs(b) ** (2 if method == "ridge" else 1) for b in row) for row in slopes]
    level = max(costs) + dice.whole(60, 200)
    rss = [level - cost + gap for cost, gap in zip(costs, dice.sample(range(25), 5), strict=True)]
    rows = tuple(tuple(map(exact, (intercept + dice.whole(-1, 1), *row))) for row in slopes)
    return Given(method, exact(tuning), rows, tuple(map(exact, rss)), dice.whole(1, 5))


def _penalty(row: Sequence[Number], g: Given, work: Work) -> Number:
    terms = row if work.made(INTERCEPT_PENALIZED) else row[1:]
    # These mistakes need the right signs among the slopes of the fit that is asked about.
    asked = g.coefficients[g.probe - 1][1:]
    if (g.method == "ridge") != work.made(PENALTIES_SWAPPED):
        if total(asked) ** 2 not in (0, total(b * b for b in asked)) and work.made(SUMMED_FIRST):
            return total(terms) ** 2
        if min(asked) < 0 < max(asked) and total(asked) and work.made(NEGATIVE_SQUARES):
            return total(b * abs(b) for b in terms)
        squares = total(b**2 for b in terms)
        return work.sqrt(squares) if work.made(ROOT_TAKEN) else squares
    if min(terms) < 0 and work.made(SIGNS_KEPT):
        return total(terms)
    if total(asked) < 0 < max(asked) and work.made(SUMMED_FIRST):
        return abs(total(terms))
    return total(abs(b) for b in terms)


def _objective(fit: int, g: Given, work: Work) -> Number:
    rss, penalty = g.rss[fit - 1], _penalty(g.coefficients[fit - 1], g, work)
    charge = g.tuning * penalty
    # Lasso slopes that keep their signs can cancel, or pass for a penalty subtracted.
    asked = g.coefficients[g.probe - 1][1:]
    ridge = g.method == "ridge"
    return work.step(
        f"objective_{fit}",
        rss + charge,
        {
            TUNING_OMITTED: (lambda: rss + penalty) if g.tuning != 1 else None,
            PENALTY_OMITTED: rss if ridge or total(asked) else None,
            PENALTY_SUBTRACTED: (lambda: rss - charge) if ridge or max(asked) > 0 else None,
            RSS_OMITTED: charge,
        },
    )


def solve(g: Given, work: Work) -> None:
    scores = {fit: _objective(fit, g, work) for fit in range(1, len(g.rss) + 1)}
    work.lowest("best", scores, reversed_by=LARGEST_CHOSEN if len(scores) > 1 else None)


def parts(g: Given) -> list[Ask]:
    fits = {fit: f"Fit {fit}" for fit in range(1, len(g.rss) + 1)}
    asks = [
        ask.number(
            f"objective_{g.probe}",
            f"Calculate the {g.method} objective for Fit {g.probe}.",
            bounds=(g.rss[g.probe - 1], None),
        ),
        ask.choice("best", f"Determine which fit is best by the {g.method} objective.", fits),
    ]
    return asks if len(fits) > 1 else asks[:1]


TYPE = ProblemType(
    title="Ridge and lasso objectives",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        INTERCEPT_PENALIZED,
        PENALTIES_SWAPPED,
        SIGNS_KEPT,
        ROOT_TAKEN,
        LARGEST_CHOSEN,
        TUNING_OMITTED,
        PENALTY_OMITTED,
        SUMMED_FIRST,
        NEGATIVE_SQUARES,
        RSS_OMITTED,
        PENALTY_SUBTRACTED,
    ),
)
