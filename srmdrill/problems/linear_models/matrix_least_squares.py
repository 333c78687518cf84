"""A coefficient, its standard error and its t statistic, from X'X and X'y."""

from typing import Annotated, Literal, TypeAlias

from srmdrill.engine import Dice, Givens, Parts, ProblemType, Work, Wrong, ask, only_if, require
from srmdrill.engine.data import Data, FromData
from srmdrill.engine.limits import Positive, entries
from srmdrill.engine.numbers import Number, exact, ratio, total
from srmdrill.problems.shared.fits import Fit, printed
from srmdrill.problems.shared.series import sum_of_products

Rows: TypeAlias = tuple[tuple[Number, ...], ...]


class Given(Givens, frozen=True):
    matrix: Rows
    xty: Annotated[tuple[Number, ...], entries(2, 6)]
    s: Positive
    j: int = 1
    spread: Literal["sd", "variance"] = "sd"
    inverted: bool = True

    def check(self) -> None:
        size, rows = len(self.xty), [list(row) for row in self.matrix]
        square = [len(row) for row in rows] == [size] * size
        require(square, "matrix must be square, with a row for each entry of xty.")
        require(self.inverted or size == 2, "Give the inverse of a matrix larger than 2 by 2.")
        require(0 <= self.j < size, f"j must be from 0 to {size - 1}.")
        require(self.matrix == tuple(zip(*self.matrix, strict=True)), "matrix must be symmetric.")
        while rows:
            (pivot, *top), *rest = rows
            require(pivot > 0, "matrix must be positive definite, or no data could give it.")
            rows = [[x - r[0] * y / pivot for x, y in zip(r[1:], top, strict=True)] for r in rest]


def draw(dice: Dice) -> Given:
    n, mean_y, j = dice.choice((10, 20, 25, 50)), dice.whole(10, 30), dice.whole(1, 2)
    spread: Literal["sd", "variance"] = "sd" if dice.chance(0.5) else "variance"
    s = dice.decimal(2, 6, 1) if spread == "sd" else dice.decimal(4, 30, 0)
    m1, m2 = dice.whole(1, 4), dice.whole(1, 4)
    sxy1, sxy2 = (dice.whole(10, 70, 5) * dice.choice((-1, 1, 1)) for _ in range(2))
    xty = tuple(map(exact, (n * mean_y, sxy1 + n * m1 * mean_y, sxy2 + n * m2 * mean_y)))
    if dice.chance(0.3):
        sxx = dice.choice((20, 25, 40, 50))
        xtx = (exact(n), exact(n * m1)), (exact(n * m1), exact(sxx + n * m1**2))
        return Given(xtx, xty[:2], s, 1, spread, inverted=False)
    # The inverse of the centred sums of squares, bordered by the intercept's row and column.
    c11, c22 = dice.decimal(0.03, 0.09, 2), dice.decimal(0.03, 0.09, 2)
    c12 = ratio(dice.choice((-2, -1, 1, 2)), 100)
    c01, c02 = -m1 * c11 - m2 * c12, -m1 * c12 - m2 * c22
    c00 = ratio(1, n) - m1 * c01 - m2 * c02
    return Given(((c00, c01, c02), (c01, c11, c12), (c02, c12, c22)), xty, s, j, spread)


def from_data(dice: Dice, data: Data) -> Given:
    fit = Fit(rows := data.large_sample(dice, 25))
    design = (exact(1),) * fit.n, rows.x
    xtx = tuple(tuple(sum_of_products(a, b) for b in design) for a in design)
    xty = tuple(sum_of_products(a, rows.y) for a in design)
    return Given(xtx, xty, printed(fit.s, 3), inverted=False)


def _inverse(g: Given, work: Work) -> Rows:
    if g.inverted or work.made("matrix-not-inverted"):
        return g.matrix
    (a, b), (_, d) = g.matrix
    if b and work.made("matrix-inverted-entry-by-entry"):
        return (1 / a, 1 / b), (1 / b, 1 / d)
    determinant = work.step("determinant", a * d - b**2, {"determinant-omitted": 1})
    if a != d and work.made("inverse-diagonal-not-swapped"):
        a, d = d, a
    off = b if b and work.made("inverse-signs-kept") else -b
    first = work.record("inverse_row_1", (d / determinant, off / determinant))
    return first, work.record("inverse_row_2", (off / determinant, a / determinant))


def _by_raw_sums(g: Given, work: Work) -> bool:
    """X'X and X'y hold the sums of a simple regression, whose slope has formulas of its own."""
    if g.inverted or not g.j:
        return False
    (n, sum_x), (_, sum_xx) = g.matrix
    mean_x, mean_y = sum_x / n, g.xty[0] / n
    if taken := work.by_raw_sums(mean_x, mean_y):
        sxx = sum_xx - n * mean_x**2
        estimate = work.step("b", (g.xty[1] - n * mean_x * mean_y) / sxx)
        se = work.step("se", work.sqrt((g.s**2 if g.spread == "sd" else g.s) / sxx))
        work.step("t", estimate / se)
    return taken


def solve(g: Given, work: Work) -> None:
    if _by_raw_sums(g, work):
        return
    inverse = _inverse(g, work)

    def times_xty(row: int) -> Number:
        return total(c * y for c, y in zip(inverse[row], g.xty, strict=True))

    wrong: Wrong = {
        "inverse-row-off-by-one": only_if(g.j, lambda: times_xty(g.j - 1)),
        "off-diagonal-entries-ignored": lambda: inverse[g.j][g.j] * g.xty[g.j],
    }
    estimate = work.step("b", times_xty(g.j), wrong)

    j = g.j - 1 if g.j and work.made("diagonal-entry-off-by-one") else g.j
    entry = work.step("diagonal_entry", inverse[j][j])
    if work.made("sd-not-squared"):
        s2 = g.s if g.spread == "sd" else work.sqrt(g.s)
    elif g.spread == "sd":
        s2 = g.s**2
    else:
        s2 = g.s**2 if work.made("variance-for-sd") else g.s
    wrong = {"error-variance-omitted": entry, "divided-by-inverse-entry": lambda: s2 / entry}
    variance = work.step("variance", s2 * entry, wrong)
    if work.made("diagonal-entry-not-rooted"):
        se = work.step("se", (g.s if g.spread == "sd" else work.sqrt(s2)) * entry)
    else:
        se = work.step("se", work.sqrt(variance), {"root-omitted": variance})
    work.step("t", estimate / se, {"t-ratio-inverted": lambda: se / estimate})


def parts(g: Given) -> Parts:
    yield from (ask.number("b"), ask.number("se", bounds=(0, None)), ask.number("t"))


DATA = FromData(from_data, x=1, y="numbers", rows=12)
TYPE = ProblemType(Given, draw, solve, parts, cancels={"inverse-signs-kept": ("se",)}, data=DATA)
