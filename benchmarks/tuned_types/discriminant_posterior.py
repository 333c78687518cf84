from srmdrill.engine import OTHER_ROUTE, Givens, Number, ProblemType, ask
from srmdrill.engine.limits import OpenShare, Positive


class Given(Givens, frozen=True):
    mean_a: Number
    mean_b: Number
    variance: Positive
    prior_a: OpenShare
    x: Number


def draw(dice):
    mean_b = dice.decimal(2, 5, 1)
    mean_a = mean_b + dice.decimal(1.5, 3.5, 1)
    x = mean_b + dice.decimal(0.6, 3.8, 1)
    return Given(mean_a, mean_b, dice.decimal(1.6, 4.5, 1), dice.decimal(0.15, 0.4, 2), x)


def solve(g, work):
    scores = []
    for name, mu, prior in (("a", g.mean_a, g.prior_a), ("b", g.mean_b, 1 - g.prior_a)):
        linear, offset, log = g.x * mu / g.variance, mu**2 / (2 * g.variance), work.ln(prior)
        wrong = {
            "discriminant-prior-omitted": linear - offset,
            "discriminant-prior-not-logged": linear - offset + prior,
            "factor-2-lost": linear - mu**2 / g.variance + log,
            "variance-squared": g.x * mu / g.variance**2 - mu**2 / (2 * g.variance**2) + log,
            "log-base-10": linear - offset + work.log10(prior),
        }
        scores.append(work.step(f"score_{name}", linear - offset + log, wrong))
    a, b = scores
    posterior = 1 / (1 + work.exp(b - a))
    wrong = {
        OTHER_ROUTE: lambda: work.exp(a) / (work.exp(a) + work.exp(b)),
        "complement-given": 1 - posterior,
        "odds-as-probability": lambda: work.exp(a - b),
        "scores-shared-without-exponent": lambda: a / (a + b),
    }
    work.step("posterior", posterior, wrong)


def parts(g):
    yield ask.number("score_a", places=3)
    yield ask.number("score_b", places=3)
    yield ask.number("posterior", places=3, bounds=(0, 1))


TYPE = ProblemType(Given, draw, solve, parts)
