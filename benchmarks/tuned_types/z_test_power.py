from srmdrill.engine import Givens, Number, ProblemType, ask, critical_value, exact, require
from srmdrill.engine.limits import OpenShare, Positive, Size


class Given(Givens, frozen=True):
    null_mean: Number
    true_mean: Number
    sd: Positive
    n: Size
    alpha: OpenShare

    def check(self):
        require(self.true_mean > self.null_mean, "true_mean must exceed null_mean.")
        require(self.alpha in (exact(0.05), exact(0.01)), "alpha must be 0.05 or 0.01.")


def draw(dice):
    null, gap = dice.whole(200, 600, 10), dice.whole(8, 30)
    sd, n = dice.whole(30, 90, 5), dice.whole(20, 80)
    dice.require(1.2 < gap * n**0.5 / sd < 3.5)
    return Given(exact(null), exact(null + gap), exact(sd), n, exact(dice.choice((0.05, 0.01))))


def solve(g, work):
    wrong = {"s-as-standard-error": g.sd, "sd-divided-by-n": g.sd / g.n}
    se = work.step("se", g.sd / work.sqrt(g.n), wrong)
    z = critical_value("normal", g.alpha / 2 if work.made("wrong-tail-area") else g.alpha)
    wrong = {
        "cutoff-from-true-mean": g.true_mean + z * se,
        "cutoff-in-lower-tail": g.null_mean - z * se,
        "se-omitted-from-margin": g.null_mean + z,
    }
    cutoff = work.step("cutoff", g.null_mean + z * se, wrong)
    wrong = {"power-standardized-by-sd": (g.true_mean - cutoff) / g.sd}
    score = work.step("score", (g.true_mean - cutoff) / se, wrong)
    wrong = {"complement-given": lambda: 1 - work.normal_cdf(score)}
    work.step("power", work.normal_cdf(score), wrong)


def parts(g):
    yield ask.number("se", places=3, bounds=(0, None))
    yield ask.number("cutoff", places=2)
    yield ask.number("power", places=3, bounds=(0, 1))


TYPE = ProblemType(Given, draw, solve, parts)
