from typing import Annotated

from srmdrill.engine import (
    OTHER_ROUTE,
    Givens,
    Number,
    ProblemType,
    ask,
    exact,
    only_if,
    require,
    total,
)
from srmdrill.engine.limits import Positive, between, entries


class Given(Givens, frozen=True):
    correlations: Annotated[tuple[Annotated[Number, between(-1, 1)], ...], entries(2, 5)]
    means: tuple[Number, ...]
    sds: tuple[Positive, ...]
    case: tuple[Number, ...]
    intercept: Number
    slope: Number

    def check(self):
        lengths = {len(v) for v in (self.correlations, self.means, self.sds, self.case)}
        require(len(lengths) == 1, "The four lists must be equally long.")
        require(any(self.correlations), "The correlations must not all be 0.")


def draw(dice):
    signs = dice.sample((1, 1, -1), 3)
    correlations = tuple(sign * dice.decimal(0.2, 0.6, 2) for sign in signs)
    means = tuple(dice.decimal(20, 60, 0) for _ in signs)
    sds = tuple(exact(s) for s in dice.sample(range(3, 10), 3))
    case = tuple(m + dice.choice((-1, 1)) * dice.whole(2, 11) for m in means)
    return Given(correlations, means, sds, case, dice.decimal(40, 90, 1), dice.decimal(3, 7, 2))


def solve(g, work):
    r = g.correlations
    wrong = {
        "loading-sizes-sum-to-one": total(abs(v) for v in r),
        "root-omitted": total(v**2 for v in r),
    }
    length = work.step("length", work.sqrt(total(v**2 for v in r)), wrong)
    work.step("first", r[0] / length)
    rows = [(v / length, x, m, s) for v, x, m, s in zip(r, g.case, g.means, g.sds, strict=True)]
    wrong = {
        OTHER_ROUTE: total(v * ((x - m) / s) for v, (_, x, m, s) in zip(r, rows, strict=True))
        / length,
        "pls-predictors-not-scaled": total(w * (x - m) for w, x, m, _ in rows),
        "pls-predictors-not-centred": total(w * (x / s) for w, x, _, s in rows),
        "loading-signs-ignored": only_if(
            min(r) < 0, total(abs(w) * ((x - m) / s) for w, x, m, s in rows)
        ),
    }
    score = work.step("score", total(w * ((x - m) / s) for w, x, m, s in rows), wrong)
    work.step("prediction", g.intercept + g.slope * score, {"intercept-dropped": g.slope * score})


def parts(g):
    yield ask.number("first", places=3, bounds=(-1, 1))
    yield ask.number("score", places=3)
    yield ask.number("prediction", places=1)


TYPE = ProblemType(Given, draw, solve, parts)
