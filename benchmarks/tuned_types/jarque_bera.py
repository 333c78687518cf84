from typing import Annotated

from srmdrill.engine import (
    Givens,
    Number,
    ProblemType,
    ask,
    critical_value,
    ratio,
    require,
    rounded,
)
from srmdrill.engine.limits import Positive, at_least


class Given(Givens, frozen=True):
    n: Annotated[int, at_least(8)]
    squares: Positive
    cubes: Number
    fourths: Positive

    def check(self):
        m2, m3, m4 = self.squares / self.n, self.cubes / self.n, self.fourths / self.n
        require(m4 * m2 >= m3**2 + m2**3, "No residuals have these sums: fourths is too small.")


def draw(dice):
    n, sd = dice.whole(40, 90), dice.decimal(1.3, 2.4, 2)
    skew = dice.choice((-1, 1, 1)) * dice.decimal(0.25, 0.8, 2)
    kurtosis = dice.decimal(3.4, 4.6, 2)
    return Given(
        n, rounded(n * sd**2, 0), rounded(n * skew * sd**3, 0), rounded(n * kurtosis * sd**4, 0)
    )


def solve(g, work):
    wrong = {"moments-not-averaged": g.squares}
    m2 = work.step("m2", g.squares / g.n, wrong)
    m3 = work.step("m3", g.cubes / g.n, {"moments-not-averaged": g.cubes})
    m4 = work.step("m4", g.fourths / g.n, {"moments-not-averaged": g.fourths})
    wrong = {"variance-for-sd": lambda: m3 / m2**3, "moments-over-plain-variance": lambda: m3 / m2}
    skew = work.step("skew", m3 / work.sqrt(m2) ** 3, wrong)
    wrong = {"variance-for-sd": lambda: m4 / m2**4, "moments-over-plain-variance": lambda: m4 / m2}
    kurtosis = work.step("kurtosis", m4 / m2**2, wrong)
    excess, scale = kurtosis - 3, ratio(g.n, 6)
    wrong = {
        "kurtosis-not-made-excess": scale * (skew**2 + kurtosis**2 / 4),
        "kurtosis-quarter-lost": scale * (skew**2 + excess**2),
        "skewness-not-squared": scale * (skew + excess**2 / 4),
    }
    statistic = work.step("statistic", scale * (skew**2 + excess**2 / 4), wrong)
    reject = work.exceeds(statistic, critical_value("chi2", 0.05, 2))
    work.record("reject", reject, {"decision-reversed": not reject})


def parts(g):
    yield ask.number("skew", places=3)
    yield ask.number("kurtosis", places=3, bounds=(0, None))
    yield ask.number("statistic", places=2, bounds=(0, None))
    yield ask.choice("reject", options={True: "Reject", False: "Do not reject"})


TYPE = ProblemType(Given, draw, solve, parts)
