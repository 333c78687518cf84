from typing import Annotated

from srmdrill.engine import OTHER_ROUTE, Givens, Number, ProblemType, ask, critical_value, ratio
from srmdrill.engine.limits import Positive, at_least


class Given(Givens, frozen=True):
    n_a: Annotated[int, at_least(2)]
    n_b: Annotated[int, at_least(2)]
    mean_a: Number
    mean_b: Number
    sd_a: Positive
    sd_b: Positive


def draw(dice):
    n_a, n_b = dice.sample(range(6, 17), 2)
    means = [dice.decimal(28, 42, 1) for _ in range(2)]
    dice.require(abs(means[0] - means[1]) > 2)
    return Given(n_a, n_b, *means, dice.decimal(4, 8, 1), dice.decimal(4, 8, 1))


def solve(g, work):
    n, df = g.n_a + g.n_b, g.n_a + g.n_b - 2
    squares = (g.n_a - 1) * g.sd_a**2 + (g.n_b - 1) * g.sd_b**2
    wrong = {
        "sd-not-squared": ((g.n_a - 1) * g.sd_a + (g.n_b - 1) * g.sd_b) / df,
        "variances-averaged-equally": (g.sd_a**2 + g.sd_b**2) / 2,
        "sample-variance-times-n": (g.n_a * g.sd_a**2 + g.n_b * g.sd_b**2) / df,
        "divided-by-n": squares / n,
    }
    pooled = work.step("pooled", squares / df, wrong)
    factor = ratio(1, g.n_a) + ratio(1, g.n_b)
    wrong = {
        OTHER_ROUTE: lambda: work.sqrt(pooled) * work.sqrt(factor),
        "variance-for-sd": lambda: pooled * work.sqrt(factor),
        "samples-merged-in-se": lambda: work.sqrt(pooled / n),
        "unpooled-se": lambda: work.sqrt(g.sd_a**2 / g.n_a + g.sd_b**2 / g.n_b),
        "root-omitted": pooled * factor,
    }
    se = work.step("se", work.sqrt(pooled * factor), wrong)
    t = work.step("t", (g.mean_a - g.mean_b) / se)
    reject = work.exceeds(abs(t), critical_value("t", 0.025, df))
    work.record("reject", reject, {"decision-reversed": not reject})


def parts(g):
    yield ask.number("pooled", bounds=(0, None))
    yield ask.number("se", bounds=(0, None))
    yield ask.number("t")
    yield ask.choice("reject", options={True: "Reject", False: "Do not reject"})


TYPE = ProblemType(Given, draw, solve, parts)
