from typing import Annotated

from srmdrill.engine import Givens, Number, ProblemType, ask, critical_value, require
from srmdrill.engine.limits import Positive, entries


class Given(Givens, frozen=True):
    point: Annotated[tuple[Number, ...], entries(2)]
    means: Annotated[tuple[Number, ...], entries(2)]
    variances: Annotated[tuple[Positive, ...], entries(2)]
    covariance: Number

    def check(self):
        a, b = self.variances
        require(self.covariance**2 < a * b, "The covariance matrix must be positive definite.")


def draw(dice):
    means = (dice.decimal(30, 55, 0), dice.decimal(14, 28, 0))
    point = tuple(m + dice.choice((-1, 1)) * dice.decimal(2, 8, 1) for m in means)
    variances = (dice.decimal(16, 40, 0), dice.decimal(7, 15, 0))
    return Given(point, means, variances, dice.choice((-1, 1, 1)) * dice.decimal(4, 10, 0))


def solve(g, work):
    (a, b), c = g.variances, g.covariance
    wrong = {"determinant-terms-added": a * b + c**2, "covariance-not-squared": a * b - c}
    det = work.step("det", a * b - c**2, wrong)
    u, v = (x - m for x, m in zip(g.point, g.means, strict=True))
    wrong = {
        "off-diagonal-sign-kept": (b * u**2 + 2 * c * u * v + a * v**2) / det,
        "diagonal-not-swapped": (a * u**2 - 2 * c * u * v + b * v**2) / det,
        "factor-2-lost": (b * u**2 - c * u * v + a * v**2) / det,
        "covariance-left-out-of-distance": u**2 / a + v**2 / b,
    }
    d = work.step("distance", (b * u**2 - 2 * c * u * v + a * v**2) / det, wrong)
    flag = work.exceeds(d, critical_value("chi2", 0.05, 2))
    work.record("flag", flag, {"decision-reversed": not flag})


def parts(g):
    yield ask.number("det", places=0, bounds=(0, None))
    yield ask.number("distance", places=3, bounds=(0, None))
    yield ask.choice("flag", options={True: "An outlier", False: "Not an outlier"})


TYPE = ProblemType(Given, draw, solve, parts)
