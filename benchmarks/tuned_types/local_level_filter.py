from srmdrill.engine import OTHER_ROUTE, Givens, Number, ProblemType, ask
from srmdrill.engine.limits import Positive


class Given(Givens, frozen=True):
    level: Number
    variance: Positive
    drift_variance: Positive
    noise_variance: Positive
    observed: Number


def draw(dice):
    level = dice.decimal(55, 85, 1)
    observed = level + dice.choice((-1, 1)) * dice.decimal(3, 9, 1)
    return Given(
        level, dice.decimal(2, 7, 1), dice.decimal(1.2, 4, 1), dice.decimal(8, 20, 1), observed
    )


def solve(g, work):
    wrong = {"level-disturbance-omitted": g.variance}
    prior = work.step("prior", g.variance + g.drift_variance, wrong)
    wrong = {
        "smoothing-weights-swapped": g.noise_variance / (prior + g.noise_variance),
        "gain-as-signal-to-noise": prior / g.noise_variance,
        "gain-from-standard-deviations": lambda: (
            work.sqrt(prior) / (work.sqrt(prior) + work.sqrt(g.noise_variance))
        ),
    }
    gain = work.step("gain", prior / (prior + g.noise_variance), wrong)
    wrong = {
        OTHER_ROUTE: (1 - gain) * g.level + gain * g.observed,
        "error-sign-reversed": g.level + gain * (g.level - g.observed),
        "gain-times-observation": g.level + gain * g.observed,
    }
    work.step("updated", g.level + gain * (g.observed - g.level), wrong)
    wrong = {
        "variance-scaled-by-gain": gain * prior,
        "old-variance-updated": (1 - gain) * g.variance,
    }
    work.step("remaining", (1 - gain) * prior, wrong)


def parts(g):
    yield ask.number("gain", places=3, bounds=(0, 1))
    yield ask.number("updated", places=2)
    yield ask.number("remaining", places=2, bounds=(0, None))


TYPE = ProblemType(Given, draw, solve, parts)
