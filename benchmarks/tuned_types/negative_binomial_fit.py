from typing import Annotated

from srmdrill.engine import OTHER_ROUTE, Givens, ProblemType, ask, exact, require, total
from srmdrill.engine.limits import Count, entries


class Given(Givens, frozen=True):
    policies: Annotated[tuple[Count, ...], entries(3, 8)]

    def check(self):
        n, first, second = (sum(f * k**j for k, f in enumerate(self.policies)) for j in range(3))
        require(n * second - first**2 > n * first, "The variance must exceed the mean.")


def draw(dice):
    n = dice.choice((50, 80, 100, 120))
    shares = ((0.15, 0.24), (0.07, 0.13), (0.04, 0.08), (0.02, 0.05))
    tail = [round(n * dice.uniform(*share)) for share in shares]
    return Given((n - sum(tail), *tail))


def solve(g, work):
    n, rows = sum(g.policies), [(exact(k), f) for k, f in enumerate(g.policies)]
    claims, squares = total(f * k for k, f in rows[1:]), total(f * k**2 for k, f in rows[1:])
    wrong = {"claim-free-policies-left-out": claims / (n - g.policies[0])}
    m = work.step("average", claims / n, wrong)
    wrong = {
        OTHER_ROUTE: total(f * (k - m) ** 2 for k, f in rows) / n,
        "second-moment-as-variance": squares / n,
        "mean-not-squared": squares / n - m,
        "df-n-minus-1": (squares - n * m**2) / (n - 1),
    }
    v = work.step("variance", squares / n - m**2, wrong)
    wrong = {
        OTHER_ROUTE: lambda: m / (v / m - 1),
        "dispersion-for-size": lambda: (v - m) / m**2,
        "poisson-part-not-removed": lambda: m**2 / v,
    }
    r = work.step("r", m**2 / (v - m), wrong)
    wrong = {
        "poisson-zero-probability": lambda: work.exp(-m),
        "success-and-failure-swapped": lambda: work.exp(r * work.ln(m / (r + m))),
        "size-exponent-omitted": lambda: r / (r + m),
    }
    work.step("zero", work.exp(r * work.ln(r / (r + m))), wrong)


def parts(g):
    for name in ("average", "variance", "r"):
        yield ask.number(name, places=3, bounds=(0, None))
    yield ask.number("zero", places=3, bounds=(0, 1))


TYPE = ProblemType(Given, draw, solve, parts)
