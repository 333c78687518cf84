from typing import Annotated

from srmdrill.engine import Givens, ProblemType, ask, ratio, require, total
from srmdrill.engine.limits import Count, entries


class Given(Givens, frozen=True):
    first: Annotated[tuple[Count, ...], entries(2, 3)]
    second: Annotated[tuple[Count, ...], entries(2, 3)]

    def check(self):
        require(len(self.first) == len(self.second), "The rows must have the same length.")
        require(min(sum(self.first), sum(self.second)) > 1, "Each row needs two records.")


def draw(dice):
    first = (dice.whole(8, 15), dice.whole(1, 3), dice.whole(2, 5))
    second = (dice.whole(1, 3), dice.whole(8, 15), dice.whole(2, 6))
    return Given(first, second)


def pairs(counts):
    return total(ratio(k * (k - 1), 2) for k in counts)


def solve(g, work):
    cells = g.first + g.second
    wrong = {
        "factor-2-lost": total(k * (k - 1) for k in cells),
        "diagonal-cells-only": pairs((g.first[0], g.second[1])),
        "record-paired-with-itself": total(ratio(k * (k + 1), 2) for k in cells),
    }
    both = work.step("both", pairs(cells), wrong)
    rows = work.step("rows", pairs((sum(g.first), sum(g.second))))
    columns = work.step("columns", pairs(a + b for a, b in zip(g.first, g.second, strict=True)))
    n = sum(cells)
    every = work.step("every", pairs((n,)))
    e = work.step("expected", rows * columns / every, {"records-for-pairs": rows * columns / n})
    top = (rows + columns) / 2
    wrong = {
        "chance-left-in-denominator": (both - e) / top,
        "all-pairs-as-maximum": (both - e) / (every - e),
        "unadjusted-rand": (every + 2 * both - rows - columns) / every,
        "sum-for-mean": (both - e) / (rows + columns - e),
    }
    work.step("index", (both - e) / (top - e), wrong)


def parts(g):
    yield ask.number("both", places=0, bounds=(0, None))
    yield ask.number("expected", places=2, bounds=(0, None))
    yield ask.number("index", places=3, bounds=(-1, 1))


TYPE = ProblemType(Given, draw, solve, parts)
