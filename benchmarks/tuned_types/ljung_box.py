from typing import Annotated

from srmdrill.engine import (
    OTHER_ROUTE,
    Givens,
    Number,
    ProblemType,
    ask,
    critical_value,
    only_if,
    total,
)
from srmdrill.engine.limits import at_least, between, entries, within


class Given(Givens, frozen=True):
    n: Annotated[int, at_least(10)]
    correlations: Annotated[tuple[Annotated[Number, between(-1, 1)], ...], entries(3, 6)]
    ar_order: Annotated[int, within(1, 2)]


def draw(dice):
    lags = dice.whole(4, 5)
    correlations = tuple(dice.choice((-1, 1)) * dice.decimal(0.03, 0.26, 2) for _ in range(lags))
    return Given(dice.whole(36, 80, 4), correlations, dice.whole(1, 2))


def solve(g, work):
    n, lags, rows = g.n, len(g.correlations), list(enumerate(g.correlations, 1))
    terms, squares = total(r**2 / (n - k) for k, r in rows), total(r**2 for _, r in rows)
    wrong = {
        OTHER_ROUTE: total(n * (n + 2) * r**2 / (n - k) for k, r in rows),
        "box-pierce-given": n * squares,
        "same-divisor-at-every-lag": n * (n + 2) * squares / (n - lags),
        "correlations-not-squared": n * (n + 2) * total(r / (n - k) for k, r in rows),
        "ljung-box-factor-lost": n * terms,
    }
    q = work.step("q", n * (n + 2) * terms, wrong)
    df = lags - g.ar_order
    wrong = {
        "fitted-coefficients-ignored": critical_value("chi2", 0.05, lags),
        "mean-counted-in-df": only_if(df > 1, critical_value("chi2", 0.05, max(df - 1, 1))),
        "wrong-tail-area": critical_value("chi2", 0.025, df),
    }
    critical = work.step("critical", critical_value("chi2", 0.05, df), wrong)
    reject = work.exceeds(q, critical)
    work.record("reject", reject, {"decision-reversed": not reject})


def parts(g):
    yield ask.number("q", places=2, bounds=(0, None))
    yield ask.number("critical", places=3, alone=False)
    yield ask.choice("reject", options={True: "Reject", False: "Do not reject"})


TYPE = ProblemType(Given, draw, solve, parts)
