from typing import Annotated

from srmdrill.engine import Givens, Number, ProblemType, ask, exact, mean, require, total
from srmdrill.engine.limits import entries

Points = tuple[Annotated[tuple[Number, ...], entries(2)], ...]


class Given(Givens, frozen=True):
    own: Annotated[Points, entries(3, 5)]
    second: Annotated[Points, entries(2, 4)]
    third: Annotated[Points, entries(2, 4)]

    def check(self):
        points = self.own + self.second + self.third
        require(len(set(points)) == len(points), "The points must differ.")


def draw(dice):
    def cluster(x, y, n):
        cells = dice.sample([(x + i, y + j) for i in range(5) for j in range(5)], n)
        return tuple((exact(a), exact(b)) for a, b in cells)

    return Given(cluster(0, 0, dice.whole(3, 4)), cluster(6, 0, 2), cluster(0, 6, 2))


def solve(g, work):
    x, y = g.own[0]
    squared = work.made("distances-left-squared")
    blocks = not squared and work.made("manhattan-distance")

    def distance(u, v):
        if blocks:
            return abs(u - x) + abs(v - y)
        square = (u - x) ** 2 + (v - y) ** 2
        return square if squared else work.sqrt(square)

    inside = [distance(*p) for p in g.own[1:]]
    wrong = {"own-point-counted": total(inside) / len(g.own), "sum-for-mean": total(inside)}
    a = work.step("a", mean(inside), wrong)
    others = [[distance(*p) for p in cluster] for cluster in (g.second, g.third)]
    means = [work.step(f"mean_{k}", mean(d)) for k, d in zip("BC", others, strict=True)]
    wrong = {
        "other-clusters-pooled": mean(others[0] + others[1]),
        "single-for-average": min(others[0] + others[1]),
        "largest-chosen": max(means),
    }
    b = work.step("b", min(means), wrong)
    wrong = {
        "silhouette-reversed": (a - b) / max(a, b),
        "silhouette-over-smaller": lambda: (b - a) / min(a, b),
    }
    work.step("width", (b - a) / max(a, b), wrong)


def parts(g):
    yield ask.number("a", places=3, bounds=(0, None))
    yield ask.number("b", places=3, bounds=(0, None))
    yield ask.number("width", places=3, bounds=(-1, 1))


TYPE = ProblemType(Given, draw, solve, parts)
