from typing import Annotated

from srmdrill.engine import Givens, Number, ProblemType, ask, exact, mean, require, total
from srmdrill.engine.limits import OpenShare, Positive, Size, entries


class Given(Givens, frozen=True):
    shares: Annotated[tuple[OpenShare, ...], entries(2, 4)]
    sizes: Annotated[tuple[Size, ...], entries(2, 4)]
    means: Annotated[tuple[Number, ...], entries(2, 4)]
    sds: Annotated[tuple[Positive, ...], entries(2, 4)]

    def check(self):
        columns = (self.shares, self.sizes, self.means, self.sds)
        require(len({len(c) for c in columns}) == 1, "The lists must have the same length.")
        require(total(self.shares) == 1, "The shares must add to 1.")


def draw(dice):
    a, b = dice.decimal(0.48, 0.62, 2), dice.decimal(0.22, 0.3, 2)
    sizes = tuple(dice.whole(15, 45) for _ in range(3))
    means = (dice.decimal(20, 35, 1), dice.decimal(42, 60, 1), dice.decimal(75, 120, 1))
    sds = (dice.decimal(6, 12, 0), dice.decimal(13, 20, 0), dice.decimal(24, 40, 0))
    return Given((a, b, 1 - a - b), sizes, means, sds)


def solve(g, work):
    rows = list(zip(g.shares, g.sizes, g.means, g.sds, strict=True))
    wrong = {
        "sample-sizes-as-weights": total(n * m for _, n, m, _ in rows) / total(g.sizes),
        "strata-weighted-equally": mean(g.means),
    }
    estimate = work.step("estimate", total(w * m for w, _, m, _ in rows), wrong)
    wrong = {
        "stratum-shares-not-squared": total(w * s**2 / n for w, n, _, s in rows),
        "sd-not-squared": total(w**2 * s / n for w, n, _, s in rows),
        "stratum-variances-not-divided": total(w**2 * s**2 for w, _, _, s in rows),
    }
    v = work.step("variance", total(w**2 * s**2 / n for w, n, _, s in rows), wrong)
    wrong = {
        "root-omitted": v,
        "standard-deviations-added": lambda: total(w * s / work.sqrt(n) for w, n, _, s in rows),
    }
    se = work.step("se", work.sqrt(v), wrong)
    margin = exact(1.96) * se
    wrong = {
        "one-standard-error": estimate + se,
        "other-end-given": estimate - margin,
        "margin-given": margin,
    }
    work.step("upper", estimate + margin, wrong)


def parts(g):
    yield ask.number("estimate", places=2, bounds=(min(g.means), max(g.means)))
    yield ask.number("se", places=3, bounds=(0, None))
    yield ask.number("upper", places=2)


TYPE = ProblemType(Given, draw, solve, parts)
