from srmdrill.engine import Givens, ProblemType, ask, exact, ratio, require
from srmdrill.engine.limits import Size


class Given(Givens, frozen=True):
    n_a: Size
    n_b: Size
    lapses_a: Size
    lapses_b: Size

    def check(self):
        require(self.lapses_a < self.n_a and self.lapses_b < self.n_b, "Some must not lapse.")


def draw(dice):
    n_a, n_b = dice.whole(120, 260, 10), dice.whole(320, 600, 10)
    a, b = dice.whole(n_a // 5, n_a * 2 // 5), dice.whole(n_b // 6, n_b // 3)
    dice.require(abs(a / n_a - b / n_b) > 0.04)
    return Given(n_a, n_b, a, b)


def solve(g, work):
    a, b = (
        work.step("rate_a", ratio(g.lapses_a, g.n_a)),
        work.step("rate_b", ratio(g.lapses_b, g.n_b)),
    )
    n = g.n_a + g.n_b
    p = work.step(
        "pooled", ratio(g.lapses_a + g.lapses_b, n), {"rates-averaged-equally": (a + b) / 2}
    )
    factor = ratio(1, g.n_a) + ratio(1, g.n_b)
    wrong = {
        "groups-merged-in-se": lambda: work.sqrt(p * (1 - p) / n),
        "variance-equals-mean": lambda: work.sqrt(p * factor),
        "standard-deviations-added": lambda: (
            work.sqrt(p * (1 - p) / g.n_a) + work.sqrt(p * (1 - p) / g.n_b)
        ),
        "root-omitted": p * (1 - p) * factor,
    }
    se = work.step("se", work.sqrt(p * (1 - p) * factor), wrong)
    z = work.step("z", (a - b) / se, {"rate-against-pooled": (a - p) / se})
    reject = work.exceeds(abs(z), exact(1.96))
    work.record("reject", reject, {"decision-reversed": not reject})


def parts(g):
    yield ask.number("pooled", places=4, bounds=(0, 1))
    yield ask.number("se", places=4, bounds=(0, None))
    yield ask.number("z", places=2)
    yield ask.choice("reject", options={True: "Reject", False: "Do not reject"})


TYPE = ProblemType(Given, draw, solve, parts)
