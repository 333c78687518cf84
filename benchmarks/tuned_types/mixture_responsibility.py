from srmdrill.engine import Givens, Number, ProblemType, ask, ratio, require
from srmdrill.engine.limits import OpenShare, Positive


class Given(Givens, frozen=True):
    share_a: OpenShare
    mean_a: Number
    sd_a: Positive
    mean_b: Number
    sd_b: Positive
    x: Number

    def check(self):
        near = (
            abs(self.x - self.mean_a) < 8 * self.sd_a and abs(self.x - self.mean_b) < 8 * self.sd_b
        )
        require(near, "x must be within 8 standard deviations of each mean.")


def draw(dice):
    low, gap = dice.decimal(3, 8, 1), dice.decimal(2.5, 5, 1)
    sd_a, sd_b = dice.decimal(1.2, 1.8, 1), dice.decimal(2, 3, 1)
    x = low + dice.decimal(0.8, 2.8, 1)
    dice.require(low + gap - x > 1)
    return Given(
        ratio(dice.choice((30, 35, 40, 60, 65, 70, 75)), 100), low, sd_a, low + gap, sd_b, x
    )


def solve(g, work):
    divisor = 1 if work.made("exponent-not-halved") else 2
    power = 1 if work.made("sd-not-squared") else 2
    unscaled = work.made("density-sd-omitted")
    constant = work.sqrt(work.times_pi(2))
    densities = []
    for name, centre, sd in (("a", g.mean_a, g.sd_a), ("b", g.mean_b, g.sd_b)):
        kernel = work.exp(-((g.x - centre) ** 2) / (divisor * sd**power))
        scale = constant if unscaled else sd * constant
        wrong = {"constants-dropped": kernel if unscaled else kernel / sd}
        densities.append(work.step(f"density_{name}", kernel / scale, wrong))
    a, b = densities
    share = 1 - g.share_a if work.made("mixing-shares-swapped") else g.share_a
    mixture = work.step(
        "mixture", share * a + (1 - share) * b, {"densities-added-unweighted": a + b}
    )
    wrong = {
        "mixing-shares-ignored": a / (a + b),
        "joint-for-posterior": share * a,
        "complement-given": (1 - share) * b / mixture,
    }
    work.step("responsibility", share * a / mixture, wrong)


def parts(g):
    for name in ("density_a", "density_b", "mixture"):
        yield ask.number(name, places=4, bounds=(0, None))
    yield ask.number("responsibility", places=3, bounds=(0, 1))


TYPE = ProblemType(Given, draw, solve, parts, cancels={"constants-dropped": ("responsibility",)})
