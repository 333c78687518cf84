from srmdrill.engine import OTHER_ROUTE, Givens, ProblemType, ask, exact, ratio
from srmdrill.engine.limits import Positive, Size


class Given(Givens, frozen=True):
    claims_a: Size
    claims_b: Size
    exposure_a: Positive
    exposure_b: Positive


def draw(dice):
    exposures = [dice.whole(300, 1200, 50) for _ in range(2)]
    claims = [round(e * dice.uniform(0.04, 0.11)) for e in exposures]
    return Given(*claims, *map(exact, exposures))


def solve(g, work):
    a, b = g.claims_a / g.exposure_a, g.claims_b / g.exposure_b
    wrong = {"exposure-ignored": ratio(g.claims_b, g.claims_a), "base-level-swapped": a / b}
    relativity = work.step("relativity", b / a, wrong)
    variance = ratio(1, g.claims_a) + ratio(1, g.claims_b)
    wrong = {
        "exposures-in-se": lambda: work.sqrt(1 / g.exposure_a + 1 / g.exposure_b),
        "root-omitted": variance,
        "standard-deviations-added": lambda: 1 / work.sqrt(g.claims_a) + 1 / work.sqrt(g.claims_b),
    }
    se = work.step("se", work.sqrt(variance), wrong)
    margin = exact(1.96) * se
    wrong = {
        OTHER_ROUTE: lambda: relativity * work.exp(margin),
        "margin-added-to-ratio": relativity + margin,
        "log-not-undone": lambda: work.ln(relativity) + margin,
        "ratio-not-logged": lambda: work.exp(relativity + margin),
        "one-standard-error": lambda: relativity * work.exp(se),
        "other-end-given": lambda: relativity * work.exp(-margin),
    }
    work.step("upper", work.exp(work.ln(relativity) + margin), wrong)


def parts(g):
    yield ask.number("relativity", places=3, bounds=(0, None))
    yield ask.number("se", places=4, bounds=(0, None))
    yield ask.number("upper", places=3, bounds=(0, None))


TYPE = ProblemType(Given, draw, solve, parts)
