"""Pearson's chi-square test of a Poisson distribution against a table of counts."""

from math import isqrt

from srmdrill.engine import (
    Ask,
    Dice,
    Givens,
    Mistake,
    Number,
    ProblemType,
    Work,
    ask,
    exact,
    ratio,
    require,
    total,
)
from srmdrill.problems.shared.critical_values import critical_value
from srmdrill.problems.shared.glm import (
    FACTORIAL_OMITTED,
    MOST_TERMS,
    OBSERVED_AS_DIVISOR,
    RAW_RESIDUALS,
    poisson_probability,
)
from srmdrill.problems.shared.mistakes import DECISION_REVERSED, PROBABILITY_GIVEN

ESTIMATE_IGNORED = Mistake(
    "fitted-parameter-ignored",
    "takes no degree of freedom for the estimated mean",
    "The degrees of freedom are the cells, less 1, less each parameter estimated from the table.",
)
FIXED_MEAN_COUNTED = Mistake(
    "fixed-mean-counted",
    "takes a degree of freedom for a mean that was not estimated",
    "Only a parameter estimated from the table costs a degree of freedom. This mean was set "
    "beforehand.",
)
DF_AS_CELLS = Mistake(
    "df-as-cells",
    "gives every cell a degree of freedom",
    "The counts must add to the total, which costs one degree of freedom.",
)
PROPORTIONS_USED = Mistake(
    "chi-square-from-proportions",
    "uses proportions instead of counts",
    "The statistic compares observed and expected counts. With proportions it is too small by a "
    "factor of $n$.",
)
TAIL_DROPPED = Mistake(
    "last-cell-not-open",
    "leaves the tail out of the last cell",
    "The last cell takes in all larger counts too, so its expected count is what the other cells "
    "leave of the total.",
)
TAIL_STARTS_LATE = Mistake(
    "last-cell-starts-late",
    "leaves the last cell's own count out of its tail",
    "The last cell is its own count or more, so subtract only the cells before it.",
)
MEAN_ESTIMATED = Mistake(
    "stated-mean-replaced",
    "uses the sample mean in place of the stated mean",
    "The hypothesis names its mean, so the expected counts come from that figure and not from "
    "the data.",
)
ZEROS_LEFT_OUT = Mistake(
    "zeros-left-out-of-mean",
    "leaves the zeros out of the sample mean",
    "Those with a count of zero are observations too, so divide the total count by everyone in "
    "the table.",
)
EQUAL_CELLS = Mistake(
    "equal-expected-counts",
    "expects the same count in every cell",
    "The expected counts come from the distribution under test: the total times each Poisson "
    "probability.",
)
DF_FROM_N = Mistake(
    "df-from-sample-size",
    "counts degrees of freedom from the sample size instead of the cells",
    "The statistic has one term for each cell, so its degrees of freedom start from the number "
    "of cells.",
)


class Given(Givens, frozen=True):
    # How many had 0, 1, 2, ... claims. To estimate the mean, none may have had more.
    observed: tuple[int, ...]
    # The mean under the null hypothesis. If left out, it is estimated from the table.
    mean: Number | None = None
    level: Number = exact("0.05")

    @property
    def claims(self) -> Number:
        return total(k * count for k, count in enumerate(self.observed) if k)

    def check(self) -> None:
        require(3 <= len(self.observed) <= MOST_TERMS, f"Give from 3 to {MOST_TERMS} counts.")
        require(min(self.observed) >= 0, "No observed count may be negative.")
        require(sum(self.observed[1:]) > 0, "The table must hold at least one claim.")
        require(self.mean is None or 1 <= 100 * self.mean <= 2000, "mean must be from 0.01 to 20.")
        require(1 <= 1000 * self.level <= 500, "level must be from 0.001 to 0.5.")
        mu = ratio(self.claims, sum(self.observed)) if self.mean is None else self.mean
        last = poisson_probability(len(self.observed) - 1, mu, Work().exp(-mu))
        require(last * 10**15 > 1, "The last cell expects almost nothing. Use fewer cells.")


def draw(dice: Dice) -> Given:
    n, mu = dice.choice((100, 125, 200, 250, 400)), dice.decimal("0.6", "0.9", 1)
    at_zero = Work().exp(-mu)
    expected = [int(n * poisson_probability(k, mu, at_zero)) for k in range(3)]
    # Moving policies from one claim to none and to two or more overdisperses the table.
    spread = isqrt(n)
    moved = dice.whole(spread // 4, spread + 1)
    shifts = (moved // 2, -moved, moved // 4)
    observed = [
        count + shift + dice.whole(-spread // 4, spread // 4)
        for count, shift in zip(expected, shifts, strict=True)
    ]
    observed.append(n - sum(observed))
    dice.require(observed[-1] >= 3 and n - sum(expected) >= 8)
    level = exact(dice.choice(("0.05", "0.05", "0.1")))
    given, work = Given(tuple(observed), mu if dice.chance(0.3) else None, level), Work()
    # A table that stops at its last count must be thinning out by then.
    dice.require(given.mean is not None or 3 * observed[-1] <= 2 * observed[-2])
    solve(given, work)
    # Rounding the expected counts would swamp a statistic near zero.
    dice.require(work.values["statistic"] >= 2)
    return given


def solve(g: Given, work: Work) -> None:
    n, cells = work.step("n", total(g.observed)), len(g.observed)
    if g.mean is None:
        wrong = {
            ZEROS_LEFT_OUT: (lambda: g.claims / (n - g.observed[0])) if g.observed[0] else None
        }
        mu = work.step("mean", g.claims / n, wrong)
    elif g.claims != n * g.mean and work.made(MEAN_ESTIMATED):
        mu = work.step("mean", g.claims / n)
    else:
        mu = g.mean
    at_zero = work.step("p_0", work.exp(-mu))

    def exactly(k: int) -> Number:
        return n * poisson_probability(k, mu, at_zero, work if cells > 3 else None)

    equal = work.made(EQUAL_CELLS)
    expected = [
        work.step(f"expected_{k}", n / cells if equal else exactly(k)) for k in range(cells - 1)
    ]
    last = n - total(expected)
    expected.append(
        work.step(
            "expected_last",
            last,
            {
                TAIL_DROPPED: lambda: exactly(cells - 1),
                TAIL_STARTS_LATE: lambda: last - exactly(cells - 1),
                # A smaller probability would print as 0.
                PROBABILITY_GIVEN: (lambda: last / n) if 20 * last > n else None,
            },
        )
    )
    by_observed = min(g.observed) > 0 and work.made(OBSERVED_AS_DIVISOR)
    terms = [
        work.step(f"term_{k}", (o - e) ** 2 / (o if by_observed else e))
        for k, (o, e) in enumerate(zip(g.observed, expected, strict=True))
    ]
    statistic = work.step(
        "statistic",
        total(terms),
        {
            PROPORTIONS_USED: lambda: total(terms) / n,
            RAW_RESIDUALS: lambda: total(
                (o - e) ** 2 for o, e in zip(g.observed, expected, strict=True)
            ),
        },
    )
    if g.mean is None:
        df = work.step(
            "df", cells - 2, {ESTIMATE_IGNORED: cells - 1, DF_AS_CELLS: cells, DF_FROM_N: n - 2}
        )
    else:
        df = work.step(
            "df", cells - 1, {FIXED_MEAN_COUNTED: cells - 2, DF_AS_CELLS: cells, DF_FROM_N: n - 1}
        )
    reject = work.exceeds(statistic, critical_value("chi2", g.level, df))
    work.record("reject", reject, {DECISION_REVERSED: not reject})


def parts(g: Given) -> list[Ask]:
    return [
        ask.number(
            "expected_last",
            "Calculate the expected count in the last cell.",
            places=1,
            bounds=(0, None),
        ),
        ask.number("statistic", "Calculate the chi-square statistic.", bounds=(0, None)),
        ask.count("df", "Determine the degrees of freedom of the test.", bounds=(1, None)),
        ask.choice(
            "reject",
            "What does the test conclude?",
            {True: "Reject the Poisson model", False: "Do not reject the Poisson model"},
        ),
    ]


TYPE = ProblemType(
    title="Goodness of fit of a Poisson distribution",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        OBSERVED_AS_DIVISOR,
        ESTIMATE_IGNORED,
        FIXED_MEAN_COUNTED,
        TAIL_DROPPED,
        PROPORTIONS_USED,
        DF_AS_CELLS,
        DECISION_REVERSED,
        MEAN_ESTIMATED,
        PROBABILITY_GIVEN,
        TAIL_STARTS_LATE,
        RAW_RESIDUALS,
        FACTORIAL_OMITTED,
        DF_FROM_N,
        EQUAL_CELLS,
        ZEROS_LEFT_OUT,
    ),
    remarks={RAW_RESIDUALS: "Divide each squared difference by its expected count."},
)
