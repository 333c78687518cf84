from typing import Annotated

from srmdrill.engine import Givens, ProblemType, ask, critical_value, mean, only_if, require, total
from srmdrill.engine.limits import Positive, entries


class Given(Givens, frozen=True):
    first: Annotated[tuple[Positive, ...], entries(4, 10)]
    second: Annotated[tuple[Positive, ...], entries(4, 10)]

    def check(self):
        require(len(self.first) == len(self.second), "Each sample needs both errors.")
        gaps = {a - b for a, b in zip(self.first, self.second, strict=True)}
        require(len(gaps) > 1, "The differences must vary.")


def draw(dice):
    first = tuple(dice.decimal(18, 34, 1) for _ in range(dice.whole(5, 7)))
    second = tuple(a - dice.decimal(-1.5, 4.5, 1) for a in first)
    dice.require(total(first) - total(second) > 3)
    return Given(first, second)


def solve(g, work):
    n = len(g.first)
    d = [a - b for a, b in zip(g.first, g.second, strict=True)]
    wrong = {"sizes-of-differences": only_if(min(d) < 0, mean([abs(x) for x in d]))}
    gap = work.step("gap", total(d) / n, wrong)
    squares = total((x - gap) ** 2 for x in d)
    wrong = {
        "divided-by-n": lambda: work.sqrt(squares / n),
        "root-omitted": squares / (n - 1),
        "differences-not-centred": lambda: work.sqrt(total(x**2 for x in d) / (n - 1)),
    }
    sd = work.step("sd", work.sqrt(squares / (n - 1)), wrong)
    wrong = {"s-as-standard-error": sd, "sd-over-n": sd / n}
    se = work.step("se", sd / work.sqrt(n), wrong)
    t = work.step("t", gap / se)
    reject = work.exceeds(abs(t), critical_value("t", 0.025, n - 1))
    work.record("reject", reject, {"decision-reversed": not reject})


def parts(g):
    yield ask.number("gap", places=3)
    yield ask.number("sd", places=3, bounds=(0, None))
    yield ask.number("t", places=2)
    yield ask.choice("reject", options={True: "Reject", False: "Do not reject"})


TYPE = ProblemType(Given, draw, solve, parts)
