from typing import Annotated

from srmdrill.engine import Givens, ProblemType, ask, ratio, total
from srmdrill.engine.limits import Size, entries


class Given(Givens, frozen=True):
    urban: Annotated[tuple[Size, ...], entries(4)]
    rural: Annotated[tuple[Size, ...], entries(4)]


def draw(dice):
    urban = (dice.whole(35, 70), dice.whole(60, 110), dice.whole(10, 22), dice.whole(35, 65))
    rural = (dice.whole(8, 18), dice.whole(30, 60), dice.whole(14, 32), dice.whole(140, 220))
    return Given(urban, rural)


def odds_ratio(a, b, c, d):
    return ratio(a * d, b * c)


def solve(g, work):
    tables = (g.urban, g.rural)
    merged = [u + r for u, r in zip(*tables, strict=True)]
    for name, (a, b, c, d) in (("urban_ratio", g.urban), ("crude", merged)):
        wrong = {
            "risk-ratio-for-odds-ratio": ratio(a, a + b) / ratio(c, c + d),
            "comparison-turned-round": ratio(b * c, a * d),
        }
        work.step(name, odds_ratio(a, b, c, d), wrong)
    wrong = {"stratum-sizes-left-out": total(a * d for a, _, _, d in tables)}
    top = work.step("top", total(ratio(a * d, a + b + c + d) for a, b, c, d in tables), wrong)
    wrong = {"stratum-sizes-left-out": total(b * c for _, b, c, _ in tables)}
    bottom = work.step("bottom", total(ratio(b * c, a + b + c + d) for a, b, c, d in tables), wrong)
    wrong = {
        "stratum-ratios-averaged": (odds_ratio(*g.urban) + odds_ratio(*g.rural)) / 2,
        "comparison-turned-round": bottom / top,
    }
    work.step("common", top / bottom, wrong)


def parts(g):
    yield ask.number("urban_ratio", places=3, bounds=(0, None))
    yield ask.number("crude", places=3, bounds=(0, None))
    yield ask.number("common", places=3, bounds=(0, None))


TYPE = ProblemType(Given, draw, solve, parts)
