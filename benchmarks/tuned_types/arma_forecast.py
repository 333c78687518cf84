from typing import Annotated

from srmdrill.engine import Givens, Number, ProblemType, ask, exact
from srmdrill.engine.limits import between, entries


class Given(Givens, frozen=True):
    mu: Number
    phi: Annotated[Number, between(-1, 1)]
    theta: Annotated[Number, between(-1, 1)]
    values: Annotated[tuple[Number, ...], entries(3, 6)]


def draw(dice):
    mu = dice.whole(20, 60, 5)
    values = tuple(mu + dice.decimal(-6, 6, 1) for _ in range(dice.whole(3, 4)))
    theta = dice.choice((-1, 1)) * dice.decimal(0.2, 0.7, 1)
    return Given(exact(mu), dice.decimal(0.3, 0.8, 1), theta, values)


def solve(g, work):
    theta = -g.theta if work.made("moving-average-sign") else g.theta
    centre = 0 if work.made("series-not-centred") else g.mu
    sign = -1 if work.made("error-sign-reversed") else 1
    forgets = work.made("earlier-errors-ignored")
    error = work.step("error_1", g.values[0] - g.mu if sign > 0 else g.mu - g.values[0])
    for t in range(1, len(g.values)):
        fit = g.mu + g.phi * (g.values[t - 1] - centre)
        fit = work.step(f"fit_{t + 1}", fit if forgets else fit + theta * error)
        error = work.step(f"error_{t + 1}", g.values[t] - fit if sign > 0 else fit - g.values[t])
    carried = g.phi * (g.values[-1] - centre)
    wrong = {"last-error-omitted": g.mu + carried, "mean-not-added-back": carried + theta * error}
    first = work.step("first", g.mu + carried + theta * error, wrong)
    second = g.mu + g.phi * (first - centre)
    wrong = {
        "last-error-reused": second + theta * error,
        "two-steps-from-last-value": g.mu + g.phi * carried,
    }
    work.step("second", second, wrong)


def parts(g):
    yield ask.number(f"error_{len(g.values)}", places=3)
    yield ask.number("first", places=2)
    yield ask.number("second", places=2)


TYPE = ProblemType(Given, draw, solve, parts)
