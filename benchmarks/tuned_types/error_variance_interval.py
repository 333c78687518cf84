from srmdrill.engine import OTHER_ROUTE, Givens, ProblemType, ask, critical_value, only_if, require
from srmdrill.engine.limits import Positive, Size


class Given(Givens, frozen=True):
    n: Size
    slopes: Size
    rss: Positive

    def check(self):
        require(self.n > self.slopes + 2, "n must exceed slopes + 2.")


def draw(dice):
    return Given(dice.whole(14, 30), dice.whole(2, 5), dice.decimal(250, 990, 1))


def solve(g, work):
    df = g.n - g.slopes - 1
    low, high = critical_value("chi2", 0.975, df), critical_value("chi2", 0.025, df)
    wrong = {
        "divided-by-n": g.rss / g.n,
        "reference-intercept-omitted": g.rss / (df + 1),
        "df-n-minus-2": only_if(g.slopes > 1, g.rss / (g.n - 2)),
    }
    v = work.step("variance", g.rss / df, wrong)
    wrong = {
        OTHER_ROUTE: df * v / high,
        "chi-square-points-swapped": g.rss / low,
        "mse-for-rss": v / high,
        "pivot-upside-down": v * low / df,
    }
    work.step("lower", g.rss / high, wrong)
    wrong = {
        OTHER_ROUTE: df * v / low,
        "chi-square-points-swapped": g.rss / high,
        "mse-for-rss": v / low,
        "pivot-upside-down": v * high / df,
    }
    upper = work.step("upper", g.rss / low, wrong)
    work.step("upper_sd", work.sqrt(upper), {"root-omitted": upper})


def parts(g):
    yield ask.number("variance", places=2, bounds=(0, None))
    yield ask.number("lower", places=2, bounds=(0, None))
    yield ask.number("upper_sd", places=2, bounds=(0, None))


TYPE = ProblemType(Given, draw, solve, parts)
