"""The Bayes classifier and its error rate, from the true class probabilities in each group."""

from functools import partial
from itertools import pairwise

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
    mean,
    ratio,
    require,
    total,
)
from srmdrill.engine.work import Alternatives
from srmdrill.problems.shared.averages import AVERAGED_TWICE
from srmdrill.problems.shared.impurity import GINI_INSTEAD
from srmdrill.problems.shared.mistakes import COMPLEMENT_GIVEN, COUNT_GIVEN, RAREST_ONLY

UNWEIGHTED = Mistake(
    "groups-unweighted",
    "averages the groups without weights",
    "The overall rate is an expectation, so each group counts in proportion to its size.",
)
ONE_CLASS_EVERYWHERE = Mistake(
    "one-class-everywhere",
    "predicts the same class in every group",
    "The Bayes classifier takes the likeliest class within each group, which need not be the "
    "commonest class overall.",
)
GROUPS_SUMMED = Mistake(
    "group-rates-summed",
    "adds the groups' error rates without weights",
    "The overall rate is an average. Multiply each group's rate by its share before adding.",
)
RUNNER_UP_ONLY = Mistake(
    "runner-up-class-as-error",
    "counts only the second most likely class as an error",
    "Every class but the predicted one is an error, so add the probabilities of all the others.",
)


class Given(Givens, frozen=True):
    # Each group's share of the population, or its count.
    sizes: tuple[Number, ...]
    # A row for each group, and a column for each class.
    probabilities: tuple[tuple[Number, ...], ...]

    def check(self) -> None:
        rows = self.probabilities
        require(2 <= len(self.sizes) <= 12, "Give the sizes of 2 to 12 groups.")
        require(len(rows) == len(self.sizes), "Give one row of probabilities for each group.")
        require(min(self.sizes) > 0, "Each group's size must be positive.")
        require(
            {len(row) for row in rows} in ({2}, {3}, {4}),
            "Every row needs a probability for each of the same 2 to 4 classes.",
        )
        require(
            all(min(row) >= 0 and sum(row) == 1 for row in rows),
            "Each row of probabilities must add to 1, with none negative.",
        )


def _split(dice: Dice, whole: int, pieces: int) -> list[int]:
    cuts = sorted(dice.sample(range(1, whole), pieces - 1))
    return [high - low for low, high in pairwise([0, *cuts, whole])]


def draw(dice: Dice) -> Given:
    groups, classes = dice.whole(3, 4), dice.whole(2, 3)
    rows = [_split(dice, 20, classes) for _ in range(groups)]
    dice.require(all(row.count(max(row)) == 1 for row in rows))
    population = dice.choice((1, 1, 1000, 2000))
    sizes = tuple(ratio(population * tenths, 10) for tenths in _split(dice, 10, groups))
    return Given(sizes, tuple(tuple(ratio(p, 20) for p in row) for row in rows))


def solve(g: Given, work: Work) -> None:
    population = exact(total(g.sizes))
    shares = [exact(size) / population for size in g.sizes]
    columns = list(zip(*g.probabilities, strict=True))

    def average(values: list[Number] | tuple[Number, ...]) -> Number:
        return total(share * x for share, x in zip(shares, values, strict=True))

    right = [max(row) for row in g.probabilities]
    if work.made(ONE_CLASS_EVERYWHERE):
        right = list(max(columns, key=average))
    rarest_only = len(columns) > 2 and work.made(RAREST_ONLY)
    errors = []
    for group, (row, p) in enumerate(zip(g.probabilities, right, strict=True), 1):
        wrong: Alternatives[Number] = {
            RUNNER_UP_ONLY: sorted(row)[-2] if len(row) > 2 else None,
            GINI_INSTEAD: partial(_gini, row),
        }
        errors.append(work.step(f"error_{group}", min(row) if rarest_only else 1 - p, wrong))
    rate = mean(errors) if len(set(shares)) > 1 and work.made(UNWEIGHTED) else average(errors)
    wrong = {
        COMPLEMENT_GIVEN: 1 - rate,
        GROUPS_SUMMED: lambda: total(errors),
        COUNT_GIVEN: rate * population if population != 1 else None,
        AVERAGED_TWICE: lambda: rate / len(errors),
    }
    work.step("bayes_error", rate, wrong)


def _gini(row: tuple[Number, ...]) -> Number:
    return 1 - total(p**2 for p in row)


def parts(g: Given) -> list[Ask]:
    return [ask.number("bayes_error", "Calculate the Bayes error rate.", bounds=(0, 1))]


TYPE = ProblemType(
    title="Bayes error rate",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        UNWEIGHTED,
        COMPLEMENT_GIVEN,
        ONE_CLASS_EVERYWHERE,
        RAREST_ONLY,
        GROUPS_SUMMED,
        RUNNER_UP_ONLY,
        COUNT_GIVEN,
        AVERAGED_TWICE,
        GINI_INSTEAD,
    ),
)
