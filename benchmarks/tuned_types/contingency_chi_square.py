from typing import Annotated

from srmdrill.engine import OTHER_ROUTE, Givens, ProblemType, ask, critical_value, ratio, total
from srmdrill.engine.limits import Size, entries


class Given(Givens, frozen=True):
    renewed: Annotated[tuple[Size, ...], entries(3)]
    lapsed: Annotated[tuple[Size, ...], entries(3)]


def draw(dice):
    sizes = dice.sample(range(40, 130, 10), 3)
    lapsed = tuple(dice.whole(size // 5, size // 2) for size in sizes)
    return Given(tuple(n - k for n, k in zip(sizes, lapsed, strict=True)), lapsed)


def solve(g, work):
    sizes = [a + b for a, b in zip(g.renewed, g.lapsed, strict=True)]
    n, rows = sum(sizes), (sum(g.renewed), sum(g.lapsed))
    expected = [ratio(row * size, n) for row in rows for size in sizes]
    if work.made("columns-taken-as-equal"):
        expected = [ratio(row, 3) for row in rows for _ in sizes]
    elif work.made("rows-taken-as-equal"):
        expected = [ratio(size, 2) for _ in rows for size in sizes]
    expected[0] = work.step("expected", expected[0])
    cells = list(zip(g.renewed + g.lapsed, expected, strict=True))
    wrong = {
        OTHER_ROUTE: lambda: total(o**2 / e for o, e in cells) - n,
        "observed-as-divisor": lambda: total((o - e) ** 2 / o for o, e in cells),
        "first-row-only": lambda: total((o - e) ** 2 / e for o, e in cells[:3]),
        "errors-not-squared": lambda: total(abs(o - e) / e for o, e in cells),
        "residuals-not-scaled": lambda: total((o - e) ** 2 for o, e in cells),
    }
    statistic = work.step("statistic", total((o - e) ** 2 / e for o, e in cells), wrong)
    df = 5 if work.made("df-cells-less-one") else 2
    critical = work.step("critical", critical_value("chi2", 0.05, df))
    reject = work.exceeds(statistic, critical)
    work.record("reject", reject, {"decision-reversed": not reject})


def parts(g):
    yield ask.number("expected", places=2, bounds=(0, None))
    yield ask.number("statistic", places=2, bounds=(0, None))
    yield ask.number("critical", places=3, alone=False)
    yield ask.choice("reject", options={True: "Reject", False: "Do not reject"})


TYPE = ProblemType(Given, draw, solve, parts)
