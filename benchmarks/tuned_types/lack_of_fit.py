from typing import Annotated

from srmdrill.engine import (
    Givens,
    Number,
    ProblemType,
    ask,
    critical_value,
    exact,
    mean,
    ratio,
    require,
    rounded,
    total,
)
from srmdrill.engine.limits import Positive, entries


class Given(Givens, frozen=True):
    responses: Annotated[tuple[tuple[Number, ...], ...], entries(3, 8)]
    rss: Positive

    def check(self):
        require(all(len(row) > 1 for row in self.responses), "Each level needs two responses.")
        pure = pure_error(self.responses)
        require(0 < pure < self.rss, "The pure error must be above 0 and below rss.")


def pure_error(rows):
    return total(total((y - mean(row)) ** 2 for y in row) for row in rows)


def draw(dice):
    levels, repeats = dice.choice(((4, 3), (5, 2), (5, 3)))
    slope, bend = dice.whole(4, 8), dice.whole(0, 2)
    rows = []
    for x in range(1, levels + 1):
        centre = 20 + slope * x + bend * (x - 2) ** 2 + dice.whole(-3, 3)
        noise = [dice.whole(-4, 4) for _ in range(repeats - 1)]
        rows.append(tuple(exact(centre + e) for e in (*noise, -sum(noise))))
    points = [(x - ratio(levels - 1, 2), y) for x, row in enumerate(rows) for y in row]
    y_mean = mean([y for _, y in points])
    explained = total(x * y for x, y in points) ** 2 / total(x**2 for x, _ in points)
    rss = rounded(total((y - y_mean) ** 2 for _, y in points) - explained, 1)
    dice.require(10 < pure_error(rows) < rss - 10)
    return Given(tuple(rows), rss)


def solve(g, work):
    rows = g.responses
    n, m = sum(len(row) for row in rows), len(rows)
    grand = mean([y for row in rows for y in row])
    wrong = {
        "pure-error-about-grand-mean": total((y - grand) ** 2 for row in rows for y in row),
        "errors-not-squared": total(abs(y - mean(row)) for row in rows for y in row),
    }
    pure = work.step("pure", pure_error(rows), wrong)
    lack = work.step("lack", g.rss - pure, {"whole-residual-as-lack-of-fit": g.rss})
    wrong = {
        "lack-of-fit-df-one-too-many": lambda: (lack / (m - 1)) / (pure / (n - m)),
        "reduced-df-below": lambda: (lack / (m - 2)) / (pure / (n - 2)),
        "reduced-mean-square-below": lambda: (lack / (m - 2)) / (g.rss / (n - 2)),
        "f-without-degrees-of-freedom": lambda: lack / pure,
    }
    f = work.step("f", (lack / (m - 2)) / (pure / (n - m)), wrong)
    reject = work.exceeds(f, critical_value("f", 0.05, m - 2, n - m))
    work.record("reject", reject, {"decision-reversed": not reject})


def parts(g):
    yield ask.number("pure", places=1, bounds=(0, None))
    yield ask.number("f", places=2, bounds=(0, None))
    yield ask.choice("reject", options={True: "Reject", False: "Do not reject"})


TYPE = ProblemType(Given, draw, solve, parts)
