"""A model's error on test data: squared error for an amount, the error rate for a class."""

from collections.abc import Iterable

from srmdrill.engine import Dice, Givens, Parts, ProblemType, Work, Wrong, ask, only_if, require
from srmdrill.engine.limits import Count, Share
from srmdrill.engine.numbers import Number, exact, ratio, total


class Given(Givens, frozen=True):
    observed: tuple[Number, ...]
    predicted: tuple[Number, ...]
    training: Count = 0
    coefficients: Count = 0
    cutoff: Share | None = None

    def check(self) -> None:
        rows = len(self.observed)
        require(len(self.predicted) == rows, "Give one predicted value for each observed value.")
        require(self.training < rows, "training must leave at least one test observation.")
        if self.cutoff is not None:
            require(set(self.observed) <= {0, 1}, "With a cutoff, each observed value is 0 or 1.")
            require(all(0 <= p <= 1 for p in self.predicted), "A probability is from 0 to 1.")


def _misses(rows: Iterable[tuple[Number, Number]], cutoff: Number) -> int:
    return sum(y != int(bool(p > cutoff)) for y, p in rows)


def draw(dice: Dice) -> Given:
    training = dice.choice((0, 4, 5))
    if dice.chance(0.55):
        cutoff, rows = ratio(dice.choice((3, 3, 4, 5, 7)), 10), dice.whole(10, 12) + training // 2
        chances = tuple(ratio(p, 100) for p in dice.sample(range(5, 96, 2), rows))
        classes = tuple(exact(int(bool(dice.decimal(-0.4, 1.4, 2) < p))) for p in chances)
        tested = list(zip(classes, chances, strict=True))[training:]
        right, at_half = (_misses(tested, cut) for cut in (cutoff, ratio(1, 2)))
        # A mistake that moves the count by one would look like a row passed over.
        dice.require(1 not in (abs(right - at_half), abs(len(tested) - 2 * right)))
        return Given(classes, chances, training, 0, cutoff)
    rows = training + dice.whole(4, 6)
    predicted = [dice.decimal(12, 45, 0) for _ in range(rows)]
    errors = [dice.whole(-5, 5) if row < training else dice.whole(-6, 6) for row in range(rows)]
    observed = tuple(p + e for p, e in zip(predicted, errors, strict=True))
    return Given(observed, tuple(predicted), training, dice.choice((0, 2, 2, 3)))


def solve(g: Given, work: Work) -> None:
    rows = list(zip(g.observed, g.predicted, strict=True))
    if g.training and work.made("training-error-used"):
        rows = rows[: g.training]
    elif not (g.training and work.made("training-and-test-pooled")):
        rows = rows[g.training :]
    n = len(rows)

    if g.cutoff is not None:
        at_half = 2 * g.cutoff != 1 and work.made("cutoff-taken-as-half")
        cutoff = ratio(1, 2) if at_half else g.cutoff
        classes = work.record("classes", [int(bool(p > cutoff)) for _, p in rows])
        misses = sum(y != guess for (y, _), guess in zip(rows, classes, strict=True))
        missed = work.step("misclassified", misses, {"correct-classifications-counted": n - misses})
        # With no error in training, dividing by all the rows is the same as pooling them.
        erred = _misses(zip(g.observed[: g.training], g.predicted, strict=False), cutoff)
        by_all = only_if(erred, missed / len(g.observed))
        wrong: Wrong = {"complement-given": 1 - missed / n, "group-divided-by-all": by_all}
        work.step("error_rate", missed / n, wrong)
        return

    errors = work.record("errors", tuple(y - guess for y, guess in rows))
    net = total(errors)
    wrong = {
        "errors-not-squared": total(map(abs, errors)),
        "signed-errors-added": only_if(min(errors) < 0, net),
        "added-before-squaring": only_if(net not in (0, 1), net**2),
    }
    sse = work.step("sse", total(e**2 for e in errors), wrong)
    lose_df = 0 < g.coefficients < n and work.made("degrees-of-freedom-on-test-set")
    mse = sse / (n - g.coefficients if lose_df else n)
    wrong = {
        "group-divided-by-all": only_if(g.training, sse / len(g.observed)),
        "sd-for-variance": lambda: work.sqrt(mse),
        "sum-for-mean": only_if(n - g.coefficients != 1, sse),
    }
    work.step("mse", mse, wrong)


def parts(g: Given) -> Parts:
    n = len(g.observed) - g.training
    if g.cutoff is None:
        # The worst test row alone puts a floor and a ceiling on both.
        worst = max((y - p) ** 2 for y, p in zip(g.observed[-n:], g.predicted[-n:], strict=True))
        yield ask.number("sse", bounds=(worst, n * worst))
        yield ask.number("mse", bounds=(worst / n, worst))
    else:
        yield ask.count("misclassified")
        yield ask.number("error_rate", bounds=(0, 1), grid=ratio(1, n))


TYPE = ProblemType(Given, draw, solve, parts, guise=("coefficients",))
