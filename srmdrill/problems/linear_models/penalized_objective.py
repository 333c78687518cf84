"""The ridge or lasso objective of candidate fits, and the best of them."""

from collections.abc import Sequence
from typing import Annotated, Literal

from srmdrill.engine import Dice, Givens, Parts, ProblemType, Work, Wrong, ask, only_if, require
from srmdrill.engine.limits import NotNegative, Size, entries
from srmdrill.engine.numbers import Number, exact, total


class Given(Givens, frozen=True):
    method: Literal["ridge", "lasso"]
    tuning: NotNegative
    coefficients: tuple[Annotated[tuple[Number, ...], entries(2, 12)], ...]
    rss: Annotated[tuple[NotNegative, ...], entries(1, 12)]
    probe: Size = 1

    def check(self) -> None:
        count = len(self.rss)
        require(len(self.coefficients) == count, "Give one rss for each row of coefficients.")
        require(len(set(map(len, self.coefficients))) == 1, "Rows need the same number of slopes.")
        require(self.probe <= count, f"probe must be from 1 to {count}.")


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
    # With a zero, or two slopes of one size, a slip in the sum looks like a mistake of method.
    telling = [fit for fit, row in enumerate(slopes, 1) if len({0, *map(abs, row)}) == 4]
    dice.require(telling)
    return Given(method, exact(tuning), rows, tuple(map(exact, rss)), dice.choice(telling))


def _penalty(row: Sequence[Number], g: Given, work: Work) -> Number:
    terms = row if work.made("intercept-penalized") else row[1:]
    # These mistakes need the right signs among the slopes of the fit that is asked about.
    asked = g.coefficients[g.probe - 1][1:]
    if (g.method == "ridge") != work.made("penalties-swapped"):
        sum_differs = total(asked) ** 2 not in (0, total(b * b for b in asked))
        if sum_differs and work.made("slopes-summed-first"):
            return total(terms) ** 2
        if min(asked) < 0 < max(asked) and total(asked) and work.made("negative-square"):
            return total(b * abs(b) for b in terms)
        squares = total(b**2 for b in terms)
        return work.sqrt(squares) if work.made("penalty-root-taken") else squares
    if min(terms) < 0 and work.made("penalty-signs-kept"):
        return total(terms)
    if total(asked) < 0 < max(asked) and work.made("slopes-summed-first"):
        return abs(total(terms))
    return total(abs(b) for b in terms)


def solve(g: Given, work: Work) -> None:
    # Lasso slopes that keep their signs can cancel, or pass for a penalty subtracted.
    asked, ridge, scores = g.coefficients[g.probe - 1][1:], g.method == "ridge", {}
    for fit, (row, rss) in enumerate(zip(g.coefficients, g.rss, strict=True), 1):
        penalty = _penalty(row, g, work)
        charge = g.tuning * penalty
        wrong: Wrong = {
            "tuning-omitted": only_if(g.tuning != 1, lambda: rss + penalty),
            "penalty-omitted": only_if(ridge or total(asked), rss),
            "penalty-subtracted": only_if(ridge or max(asked) > 0, lambda: rss - charge),
            "penalty-alone": charge,
        }
        scores[fit] = work.step(f"objective_{fit}", rss + charge, wrong)
    closest = g.rss.index(min(g.rss)) + 1
    if scores[closest] > min(scores.values()) and work.made("least-rss-chosen"):
        scores = dict(enumerate(g.rss, 1))
    work.lowest("best", scores, reversed_by=only_if(len(scores) > 1, "largest-chosen"))


def parts(g: Given) -> Parts:
    yield ask.number(f"objective_{g.probe}", bounds=(g.rss[g.probe - 1], None))
    if len(g.rss) > 1:
        yield ask.choice("best", options={fit: f"Fit {fit}" for fit in range(1, len(g.rss) + 1)})


TYPE = ProblemType(Given, draw, solve, parts, alike=[("largest-chosen", "least-rss-chosen")])
