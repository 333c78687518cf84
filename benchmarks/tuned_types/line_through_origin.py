from typing import Annotated

from srmdrill.engine import OTHER_ROUTE, Givens, Number, ProblemType, ask, exact, require, total
from srmdrill.engine.limits import Positive, entries


class Given(Givens, frozen=True):
    x: Annotated[tuple[Positive, ...], entries(3, 8)]
    y: Annotated[tuple[Number, ...], entries(3, 8)]

    def check(self):
        require(len(self.x) == len(self.y), "x and y must have the same length.")
        require(len(set(self.x)) > 1, "x must vary.")


def draw(dice):
    x = sorted(dice.sample(range(1, 11), dice.whole(4, 5)))
    rate = dice.uniform(1.5, 4)
    y = [max(1, round(rate * a) + dice.whole(-4, 4)) for a in x]
    return Given(tuple(map(exact, x)), tuple(map(exact, y)))


def solve(g, work):
    n, rows = len(g.x), list(zip(g.x, g.y, strict=True))
    xx, yy, xy = total(x**2 for x in g.x), total(y**2 for y in g.y), total(x * y for x, y in rows)
    centred = xx - total(g.x) ** 2 / n
    wrong = {
        "slope-with-intercept": (xy - total(g.x) * total(g.y) / n) / centred,
        "slope-as-ratio-of-means": total(g.y) / total(g.x),
        "variables-swapped": lambda: xy / yy,
    }
    slope = work.step("slope", xy / xx, wrong)
    wrong = {OTHER_ROUTE: yy - slope * xy}
    rss = work.step("rss", total((y - slope * x) ** 2 for x, y in rows), wrong)
    wrong = {
        "df-for-absent-intercept": rss / (n - 2),
        "divided-by-n": rss / n,
        "rss-for-variance": rss,
    }
    variance = work.step("variance", rss / (n - 1), wrong)
    wrong = {
        OTHER_ROUTE: lambda: work.sqrt(variance) / work.sqrt(xx),
        "centred-squares-in-se": lambda: work.sqrt(variance / centred),
        "root-omitted": variance / xx,
        "variance-for-sd": lambda: variance / work.sqrt(xx),
    }
    work.step("se", work.sqrt(variance / xx), wrong)


def parts(g):
    yield ask.number("slope", places=4)
    yield ask.number("variance", places=2, bounds=(0, None))
    yield ask.number("se", places=3, bounds=(0, None))


TYPE = ProblemType(Given, draw, solve, parts)
