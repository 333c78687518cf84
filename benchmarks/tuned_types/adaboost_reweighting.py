from typing import Annotated

from srmdrill.engine import Givens, ProblemType, ask, only_if, ratio, require, total
from srmdrill.engine.limits import OpenShare, Size, entries


class Given(Givens, frozen=True):
    weights: Annotated[tuple[OpenShare, ...], entries(4, 10)]
    missed: Annotated[tuple[Size, ...], entries(1, 4)]

    def check(self):
        require(sum(self.weights) == 1, "The weights must add to 1.")
        require(max(self.missed) <= len(self.weights), "missed names an absent observation.")
        require(len(set(self.missed)) == len(self.missed), "missed repeats an observation.")
        require(
            2 * sum(self.weights[i - 1] for i in self.missed) < 1, "The error must be below 0.5."
        )


def draw(dice):
    n = dice.whole(6, 8)
    sizes = [dice.uniform(1, 3) for _ in range(n)]
    cents = [round(100 * size / sum(sizes)) for size in sizes[1:]]
    weights = tuple(ratio(c, 100) for c in (*cents, 100 - sum(cents)))
    missed = tuple(sorted(dice.sample(range(1, n + 1), 2)))
    return Given(weights, missed)


def solve(g, work):
    bad = total(g.weights[i - 1] for i in g.missed)
    wrong = {
        "boosting-error-unweighted": ratio(len(g.missed), len(g.weights)),
        "complement-given": 1 - bad,
    }
    error = work.step("error", bad, wrong)
    odds = (1 - error) / error
    wrong = {
        "vote-halved": lambda: work.ln(odds) / 2,
        "log-base-10": lambda: work.log10(odds),
        "vote-odds-inverted": lambda: work.ln(error / (1 - error)),
        "vote-not-logged": odds,
    }
    alpha = work.step("alpha", work.ln(odds), wrong)
    old, factor = g.weights[g.missed[0] - 1], work.exp(alpha)
    wrong = {
        "weights-not-rescaled": old * factor,
        "correct-cases-also-shrunk": old * factor / (bad * factor + (1 - bad) / factor),
        "one-weight-raised": only_if(len(g.missed) > 1, old * factor / (old * factor + 1 - old)),
    }
    work.step("weight", old * factor / (bad * factor + (1 - bad)), wrong)


def parts(g):
    yield ask.number("error", places=2, bounds=(0, 1))
    yield ask.number("alpha", places=3)
    yield ask.number("weight", places=3, bounds=(0, 1))


TYPE = ProblemType(
    Given, draw, solve, parts, alike=[("correct-cases-also-shrunk", "weights-not-rescaled")]
)
