from srmdrill.engine import Givens, Number, ProblemType, ask, critical_value, require, rounded
from srmdrill.engine.limits import Positive, Size


class Given(Givens, frozen=True):
    df: Size
    first: Number
    second: Number
    se_first: Positive
    se_second: Positive
    covariance: Number

    def check(self):
        possible = abs(self.covariance) < self.se_first * self.se_second
        require(possible, "covariance must be smaller in size than the standard errors' product.")


def draw(dice):
    se = [dice.decimal(0.4, 1.6, 2) for _ in range(2)]
    covariance = rounded(dice.choice((-1, 1)) * dice.decimal(0.2, 0.6, 2) * se[0] * se[1], 3)
    first, second = dice.decimal(2, 9, 2), dice.decimal(2, 9, 2)
    dice.require(abs(first - second) > 0.8)
    return Given(dice.whole(14, 30), first, second, *se, covariance)


def solve(g, work):
    squares = g.se_first**2 + g.se_second**2
    wrong = {
        "contrast-covariance-ignored": squares,
        "contrast-covariance-added": squares + 2 * g.covariance,
        "factor-2-lost": squares - g.covariance,
        "sd-not-squared": g.se_first + g.se_second - 2 * g.covariance,
    }
    variance = work.step("variance", squares - 2 * g.covariance, wrong)
    gap = g.first - g.second
    wrong = {
        "variance-for-sd": lambda: gap / variance,
        "separate-t-ratios-subtracted": g.first / g.se_first - g.second / g.se_second,
    }
    t = work.step("t", gap / work.sqrt(variance), wrong)
    reject = work.exceeds(abs(t), critical_value("t", 0.025, g.df))
    work.record("reject", reject, {"decision-reversed": not reject})


def parts(g):
    yield ask.number("variance", places=3, bounds=(0, None))
    yield ask.number("t", places=2)
    yield ask.choice("reject", options={True: "Reject", False: "Do not reject"})


TYPE = ProblemType(Given, draw, solve, parts)
