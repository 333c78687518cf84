from typing import Annotated

from srmdrill.engine import Givens, ProblemType, ask, ratio, require
from srmdrill.engine.limits import Size, entries


class Given(Givens, frozen=True):
    fraud: Size
    honest: Size
    in_fraud: Annotated[tuple[Size, ...], entries(3)]
    in_honest: Annotated[tuple[Size, ...], entries(3)]

    def check(self):
        fits = max(self.in_fraud) < self.fraud and max(self.in_honest) < self.honest
        require(fits, "Each feature's count must be less than the size of its class.")


def draw(dice):
    fraud, honest = dice.whole(40, 90, 10), dice.whole(150, 300, 10)
    in_fraud = tuple(dice.whole(fraud * 3 // 10, fraud * 8 // 10) for _ in range(3))
    in_honest = tuple(dice.whole(honest * 2 // 10, honest * 45 // 100) for _ in range(3))
    return Given(fraud, honest, in_fraud, in_honest)


def solve(g, work):
    n, likelihoods = g.fraud + g.honest, []
    for name, size, (a, b, c) in (
        ("fraud", g.fraud, g.in_fraud),
        ("honest", g.honest, g.in_honest),
    ):
        present = ratio(a, size) * ratio(b, size)
        wrong = {
            "absent-feature-skipped": present,
            "absent-feature-as-present": present * ratio(c, size),
            "group-divided-by-all": ratio(a, n) * ratio(b, n) * ratio(size - c, n),
        }
        likelihoods.append(work.step(f"given_{name}", present * ratio(size - c, size), wrong))
    f, h = likelihoods
    top, other = ratio(g.fraud, n) * f, ratio(g.honest, n) * h
    wrong = {
        "class-priors-ignored": lambda: f / (f + h),
        "joint-probability-as-posterior": top,
        "odds-as-probability": lambda: top / other,
    }
    work.step("posterior", top / (top + other), wrong)


def parts(g):
    yield ask.number("given_fraud", places=4, bounds=(0, 1))
    yield ask.number("given_honest", places=4, bounds=(0, 1))
    yield ask.number("posterior", places=3, bounds=(0, 1))


TYPE = ProblemType(Given, draw, solve, parts)
