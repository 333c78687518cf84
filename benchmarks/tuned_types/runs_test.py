from typing import Annotated

from srmdrill.engine import Givens, ProblemType, ask, exact, ratio, require
from srmdrill.engine.limits import at_least


class Given(Givens, frozen=True):
    positive: Annotated[int, at_least(2)]
    negative: Annotated[int, at_least(2)]
    runs: Annotated[int, at_least(2)]

    def check(self):
        most = 2 * min(self.positive, self.negative) + (self.positive != self.negative)
        require(self.runs <= most, "These signs cannot make so many runs.")


def draw(dice):
    positive, negative = dice.sample(range(10, 27), 2)
    shift = dice.choice((-8, -7, -6, -5, -4, -3, -2, 3, 4, 6))
    return Given(positive, negative, 2 * positive * negative // (positive + negative) + 1 + shift)


def solve(g, work):
    n, product = g.positive + g.negative, g.positive * g.negative
    wrong = {
        "first-run-not-counted": ratio(2 * product, n),
        "factor-2-lost": ratio(product, n) + 1,
        "signs-taken-as-equally-likely": ratio(n + 1, 2),
    }
    expected = work.step("expected", ratio(2 * product, n) + 1, wrong)
    top = 2 * product * (2 * product - n)
    variance = ratio(top, n**2 * (n - 1))
    wrong = {
        "root-omitted": variance,
        "signs-taken-as-equally-likely": lambda: work.sqrt(ratio(n - 1, 4)),
        "runs-variance-total-not-squared": lambda: work.sqrt(ratio(top, n * (n - 1))),
    }
    sd = work.step("sd", work.sqrt(variance), wrong)
    wrong = {
        "runs-difference-reversed": lambda: (expected - g.runs) / sd,
        "se-divided-by-root-n": lambda: (g.runs - expected) / (sd / work.sqrt(n)),
    }
    z = work.step("z", (g.runs - expected) / sd, wrong)
    reject = work.exceeds(abs(z), exact(1.96))
    work.record("reject", reject, {"decision-reversed": not reject})


def parts(g):
    yield ask.number("expected", places=2, bounds=(1, g.positive + g.negative))
    yield ask.number("sd", places=3, bounds=(0, None))
    yield ask.number("z", places=2)
    yield ask.choice("reject", options={True: "Reject", False: "Do not reject"})


TYPE = ProblemType(Given, draw, solve, parts)
