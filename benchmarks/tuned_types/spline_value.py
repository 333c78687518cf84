from typing import Annotated

from srmdrill.engine import Givens, Number, ProblemType, ask, only_if, require, total
from srmdrill.engine.limits import entries


class Given(Givens, frozen=True):
    intercept: Number
    slope: Number
    knots: Annotated[tuple[Number, ...], entries(3)]
    changes: Annotated[tuple[Number, ...], entries(3)]
    near: Number
    far: Number

    def check(self):
        a, b, c = self.knots
        require(a < self.near < b < self.far < c, "near and far must lie between successive knots.")


def draw(dice):
    a, b, c = (dice.decimal(k, k + 5, 0) for k in (23, 42, 62))
    changes = (dice.decimal(0.6, 1.9, 2), -dice.decimal(0.3, 1.1, 2), dice.decimal(0.5, 2, 2))
    return Given(
        dice.decimal(30, 70, 1),
        dice.decimal(0.4, 1.5, 2),
        (a, b, c),
        changes,
        a + dice.whole(3, 12),
        b + dice.whole(3, 13),
    )


def solve(g, work):
    terms = list(zip(g.knots, g.changes, strict=True))
    values = {}
    for name, x in (("value_near", g.near), ("value_far", g.far)):
        line = g.intercept + g.slope * x
        active = [(k, c) for k, c in terms if k < x]
        bends = total(c * (x - k) for k, c in active)
        wrong = {
            "hinge-not-truncated": line + total(c * (x - k) for k, c in terms),
            "knot-not-subtracted": line + total(c * x for _, c in active),
            "intercept-dropped": g.slope * x + bends,
            "latest-knot-only": only_if(
                len(active) > 1, line + active[-1][1] * (x - active[-1][0])
            ),
        }
        values[name] = work.step(name, line + bends, wrong)
    wrong = {
        "change-of-slope-as-slope": g.changes[1],
        "latest-knot-only": g.slope + g.changes[1],
        "hinge-not-truncated": g.slope + total(g.changes),
    }
    work.step("gradient", g.slope + g.changes[0] + g.changes[1], wrong)
    rise = values["value_far"] - values["value_near"]
    work.step("average", rise / (g.far - g.near), {"rise-not-divided-by-run": rise})


def parts(g):
    yield ask.number("value_near", places=2)
    yield ask.number("value_far", places=2)
    yield ask.number("gradient", places=2)
    yield ask.number("average", places=3)


TYPE = ProblemType(Given, draw, solve, parts, cancels={"intercept-dropped": ("average",)})
