from typing import Annotated

from srmdrill.engine import Givens, Number, ProblemType, ask, critical_value, mean, require, total
from srmdrill.engine.limits import Positive, Size, entries


class Given(Givens, frozen=True):
    sizes: Annotated[tuple[Size, ...], entries(3, 5)]
    means: Annotated[tuple[Number, ...], entries(3, 5)]
    sds: Annotated[tuple[Positive, ...], entries(3, 5)]

    def check(self):
        require(len(self.sizes) == len(self.means) == len(self.sds), "The lists must match.")
        require(min(self.sizes) > 1, "Each group needs two observations.")


def draw(dice):
    means = tuple(dice.decimal(10, 18, 1) for _ in range(3))
    sds = tuple(dice.decimal(2, 5, 1) for _ in range(3))
    return Given(tuple(dice.sample(range(4, 13), 3)), means, sds)


def solve(g, work):
    k, n = len(g.sizes), sum(g.sizes)
    rows = list(zip(g.sizes, g.means, g.sds, strict=True))
    wrong = {"grand-mean-unweighted": mean(g.means)}
    grand = work.step("grand", total(m * y for m, y, _ in rows) / n, wrong)
    if work.by_raw_sums(grand):
        squares = total(m * y**2 for m, y, _ in rows) - n * grand**2
    else:
        squares = total(m * (y - grand) ** 2 for m, y, _ in rows)
    wrong = {
        "group-sizes-omitted": total((y - grand) ** 2 for y in g.means) / (k - 1),
        "between-df-as-groups": squares / k,
        "numerator-df-omitted": squares,
    }
    between = work.step("between", squares / (k - 1), wrong)
    rss = total((m - 1) * s**2 for m, _, s in rows)
    wrong = {
        "sd-not-squared": total((m - 1) * s for m, _, s in rows) / (n - k),
        "sample-variance-times-n": total(m * s**2 for m, _, s in rows) / (n - k),
        "variances-averaged-equally": total(s**2 for s in g.sds) / k,
        "df-n-minus-1": rss / (n - 1),
    }
    error = work.step("error", rss / (n - k), wrong)
    f = work.step("f", between / error, {"f-ratio-inverted": lambda: error / between})
    reject = work.exceeds(f, critical_value("f", 0.05, k - 1, n - k))
    work.record("reject", reject, {"decision-reversed": not reject})


def parts(g):
    for name in ("between", "error", "f"):
        yield ask.number(name, places=2, bounds=(0, None))
    yield ask.choice("reject", options={True: "Reject", False: "Do not reject"})


TYPE = ProblemType(Given, draw, solve, parts)
