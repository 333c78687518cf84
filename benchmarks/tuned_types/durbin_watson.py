from typing import Annotated

from srmdrill.engine import Givens, Number, ProblemType, ask, exact, only_if, ratio, require, total
from srmdrill.engine.limits import Positive, entries


class Given(Givens, frozen=True):
    residuals: Annotated[tuple[Number, ...], entries(6, 15)]
    lower: Positive
    upper: Positive

    def check(self):
        require(self.lower < self.upper, "lower must be less than upper.")
        require(any(self.residuals), "The residuals must not all be 0.")


def draw(dice):
    n, lower, upper = dice.choice(((8, 0.763, 1.332), (9, 0.824, 1.320), (10, 0.879, 1.320)))
    walk = [dice.whole(-30, 30)]
    for _ in range(n - 2):
        walk.append(round(0.8 * walk[-1]) + dice.whole(-20, 20))
    centre = round(sum(walk) / n)
    tenths = [e - centre for e in walk]
    tenths.append(-sum(tenths))
    dice.require(abs(tenths[-1] - tenths[-2]) < 35)
    return Given(tuple(ratio(e, 10) for e in tenths), exact(lower), exact(upper))


def solve(g, work):
    e = g.residuals
    pairs = [(e[t], e[t - 1]) for t in range(1, len(e))]
    right = total((a - b) ** 2 for a, b in pairs)
    wrong = {
        "first-residual-as-change": right + e[0] ** 2,
        "errors-not-squared": total(abs(a - b) for a, b in pairs),
        "signs-dropped-before-differencing": total((abs(a) - abs(b)) ** 2 for a, b in pairs),
        "lagged-products-for-changes": total(a * b for a, b in pairs),
    }
    changes = work.step("changes", right, wrong)
    wrong = {"shortened-denominator": total(a**2 for a in e[1:])}
    rss = work.step("rss", total(a**2 for a in e), wrong)
    d = work.step("d", changes / rss, {"durbin-watson-inverted": lambda: rss / changes})
    passed = [work.exceeds(d, g.lower), work.exceeds(d, g.upper)].count(True)
    verdicts = ("reject", "inconclusive", "retain")
    wrong = {
        "decision-reversed": only_if(passed != 1, verdicts[2 - passed]),
        "upper-bound-ignored": only_if(passed == 1, "retain"),
    }
    work.record("verdict", verdicts[passed], wrong)


def parts(g):
    yield ask.number("changes", places=2, bounds=(0, None))
    yield ask.number("d", places=3, bounds=(0, 4))
    options = {"reject": "Reject", "inconclusive": "Inconclusive", "retain": "Do not reject"}
    yield ask.choice("verdict", options=options)


TYPE = ProblemType(Given, draw, solve, parts)
