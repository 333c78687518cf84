from typing import Annotated

from srmdrill.engine import Givens, ProblemType, ask, only_if, require, total
from srmdrill.engine.limits import OpenShare, Share, entries, within


class Given(Givens, frozen=True):
    probabilities: Annotated[tuple[Share, ...], entries(3, 12)]
    outcomes: tuple[Annotated[int, within(0, 1)], ...]
    base: OpenShare

    def check(self):
        require(
            len(self.outcomes) == len(self.probabilities), "Give one outcome for each probability."
        )


def draw(dice):
    n = dice.whole(5, 7)
    ones = dice.sample(range(n), 2)
    outcomes = tuple(int(i in ones) for i in range(n))
    chances = [dice.decimal(0.3, 0.85, 2) if y else dice.decimal(0.05, 0.6, 2) for y in outcomes]
    return Given(tuple(chances), outcomes, dice.decimal(0.15, 0.3, 2))


def solve(g, work):
    pairs = list(zip(g.outcomes, g.probabilities, strict=True))
    n, events = len(pairs), sum(g.outcomes)
    squares = total((y - p) ** 2 for y, p in pairs)
    wrong = {
        "sum-for-mean": squares,
        "errors-not-squared": total(abs(y - p) for y, p in pairs) / n,
        "brier-outcomes-reversed": total((1 - y - p) ** 2 for y, p in pairs) / n,
        "brier-events-only": only_if(
            events > 0, lambda: total((1 - p) ** 2 for y, p in pairs if y) / events
        ),
    }
    score = work.step("score", squares / n, wrong)
    squares = events * (1 - g.base) ** 2 + (n - events) * g.base**2
    wrong = {"sum-for-mean": squares, "reference-as-bernoulli-variance": g.base * (1 - g.base)}
    reference = work.step("reference", squares / n, wrong)
    wrong = {
        "complement-given": lambda: score / reference,
        "skill-not-relative": reference - score,
        "skill-relative-to-model": lambda: (reference - score) / score,
    }
    work.step("skill", 1 - score / reference, wrong)


def parts(g):
    yield ask.number("score", places=4, bounds=(0, 1))
    yield ask.number("reference", places=4, bounds=(0, 1))
    yield ask.number("skill", places=3, bounds=(None, 1))


TYPE = ProblemType(Given, draw, solve, parts, cancels={"sum-for-mean": ("skill",)})
