from typing import Annotated

from srmdrill.engine import OTHER_ROUTE, Givens, ProblemType, ask, exact, require, total
from srmdrill.engine.limits import Count, Size, entries


class Given(Givens, frozen=True):
    start: Size
    lapses: Annotated[tuple[Size, ...], entries(3, 5)]
    censored: Annotated[tuple[Count, ...], entries(3, 5)]

    def check(self):
        require(len(self.lapses) == len(self.censored), "Each time needs both counts.")
        require(sum(self.lapses) + sum(self.censored) < self.start, "Some policies must remain.")


def draw(dice):
    k = dice.whole(3, 4)
    return Given(
        dice.whole(55, 90),
        tuple(dice.whole(3, 8) for _ in range(k)),
        tuple(dice.whole(2, 7) for _ in range(k)),
    )


def solve(g, work):
    ignored, early = work.made("censored-kept-at-risk"), work.made("censored-removed-early")
    rows = []
    for i, d in enumerate(g.lapses):
        gone = 0 if ignored else sum(g.censored[: i + 1 if early else i])
        rows.append((work.step(f"risk_{i + 1}", exact(g.start - sum(g.lapses[:i]) - gone)), d))
    product = 1
    for n, d in rows:
        product = product * ((n - d) / n)
    n, d = rows[-1]
    wrong = {
        "complement-given": 1 - product,
        "last-factor-only": (n - d) / n,
        "hazards-subtracted": 1 - total(d / n for n, d in rows),
    }
    s = work.step("survival", product, wrong)
    wrong = {"risk-set-squared": total(d / n**2 for n, d in rows)}
    terms = work.step("terms", total(d / (n * (n - d)) for n, d in rows), wrong)
    wrong = {
        OTHER_ROUTE: lambda: work.sqrt(s**2 * terms),
        "survival-left-out-of-greenwood": lambda: work.sqrt(terms),
        "root-omitted": s**2 * terms,
    }
    work.step("se", s * work.sqrt(terms), wrong)


def parts(g):
    yield ask.number("survival", places=4, bounds=(0, 1))
    yield ask.number("se", places=4, bounds=(0, None))


TYPE = ProblemType(Given, draw, solve, parts)
