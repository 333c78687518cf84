from typing import Annotated

from srmdrill.engine import Givens, Number, ProblemType, ask, mean, require, rounded, total
from srmdrill.engine.limits import Positive, Size, entries


class Given(Givens, frozen=True):
    sizes: Annotated[tuple[Size, ...], entries(2, 6)]
    means: tuple[Number, ...]
    inside: tuple[Positive, ...]

    def check(self):
        same = len(self.sizes) == len(self.means) == len(self.inside)
        require(same, "sizes, means and inside must be equally long.")
        require(min(self.sizes) > 1, "Each cluster needs two members.")


def draw(dice):
    k = dice.whole(3, 4)
    sizes = tuple(dice.sample(range(4, 21), k))
    means = [dice.decimal(2, 6, 1)]
    for _ in range(k - 1):
        means.append(means[-1] + dice.decimal(3, 6, 1))
    return Given(
        sizes, tuple(means), tuple(rounded(n * dice.decimal(0.6, 1.6, 2), 1) for n in sizes)
    )


def solve(g, work):
    n, k = sum(g.sizes), len(g.sizes)
    clusters = list(zip(g.sizes, g.means, strict=True))
    wrong = {"centroids-averaged-equally": mean(g.means)}
    grand = work.step("grand", total(size * m for size, m in clusters) / n, wrong)
    wrong = {
        "between-squares-unweighted": total((m - grand) ** 2 for m in g.means),
        "errors-not-squared": total(size * abs(m - grand) for size, m in clusters),
    }
    apart = work.step("apart", total(size * (m - grand) ** 2 for size, m in clusters), wrong)
    inside = work.step("within", total(g.inside))
    wrong = {
        "f-without-degrees-of-freedom": apart / inside,
        "between-divided-by-clusters": (apart / k) / (inside / (n - k)),
        "df-n-minus-1": (apart / (k - 1)) / (inside / (n - 1)),
        "f-degrees-swapped": (apart / (n - k)) / (inside / (k - 1)),
    }
    work.step("index", (apart / (k - 1)) / (inside / (n - k)), wrong)


def parts(g):
    yield ask.number("grand", places=2, bounds=(min(g.means), max(g.means)))
    yield ask.number("apart", places=1, bounds=(0, None))
    yield ask.number("index", places=1, bounds=(0, None))


TYPE = ProblemType(Given, draw, solve, parts)
