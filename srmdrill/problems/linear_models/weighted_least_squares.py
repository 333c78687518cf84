"""A straight line fitted by weighted least squares."""

from functools import partial
from math import prod
from typing import Literal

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
    require,
    total,
)
from srmdrill.engine.work import Alternatives
from srmdrill.problems.shared.regression import INTERCEPT_SIGN, NOT_CENTRED, RATIO_OF_MEANS

VARIANCE_AS_WEIGHT = Mistake(
    "variance-as-weight",
    "weights in proportion to the variance",
    "A noisy observation should count for less, so its weight is the reciprocal of its variance.",
)
WEIGHTS_SQUARED = Mistake(
    "weights-squared",
    "scales the data by the weights instead of their roots",
    r"Scaling a row by $w$ weights its squared residual by $w^2$. Scale by $\sqrt{w}$.",
)
PLAIN_MEANS = Mistake(
    "unweighted-means",
    "centres on the unweighted means",
    "The weighted line passes through the weighted means, so the weights go into the means too.",
)
WEIGHTS_IGNORED = Mistake(
    "weights-ignored",
    "fits by ordinary least squares",
    "Ordinary least squares treats all observations as equally precise. Here they are not.",
)
WEIGHTS_ROOTED = Mistake(
    "weights-rooted",
    "weights by one over the standard deviation",
    "Each squared residual is weighted by the reciprocal of its variance. The root of that "
    "weight scales the data, not their squares.",
)
PLAIN_MEANS_IN_INTERCEPT = Mistake(
    "unweighted-means-in-intercept",
    "finds the intercept from the unweighted means",
    "The weighted line passes through the weighted means, so the intercept needs them as much as "
    "the slope does.",
)
MEANS_OVER_N = Mistake(
    "weighted-total-over-n",
    "divides a weighted total by the number of observations",
    "A weighted mean divides by the total of the weights.",
)
INTERCEPT_FITTED = Mistake(
    "intercept-fitted",
    "fits an intercept that the model does not have",
    r"A line through the origin is not centred on the means. Its slope is $\sum w x y / \sum w "
    "x^2$.",
)


class Given(Givens, frozen=True):
    x: tuple[Number, ...]
    y: tuple[Number, ...]
    # Each error's variance is proportional to 1 / exposure, or else to the variance given.
    exposures: tuple[Number, ...] = ()
    variances: tuple[Number, ...] = ()
    model: Literal["line", "through-origin"] = "line"

    def check(self) -> None:
        scales = self.exposures or self.variances
        require(bool(self.exposures) != bool(self.variances), "Give either exposures or variances.")
        require(len(self.x) == len(self.y) == len(scales), "The lists must have the same length.")
        require(2 <= len(self.x) <= 20, "Give from 2 to 20 observations.")
        require(min(scales) > 0, "Exposures and variances must be positive.")
        require(len(set(self.x)) > 1 if self.model == "line" else any(self.x), "x must vary.")


def draw(dice: Dice) -> Given:
    xs, slope = sorted(dice.sample(range(1, 9), 4)), dice.whole(2, 5)
    model: Literal["line", "through-origin"] = "line" if dice.chance(0.65) else "through-origin"
    start = dice.whole(25, 45) if model == "line" else 0
    ys = [start + slope * x + dice.whole(-7, 7) for x in xs]
    # Well-spread x values keep the intercept far from zero, where rounding would swamp it.
    dice.require(min(ys) > 0 and xs[0] <= 2 and xs[-1] >= 6)
    x, y = tuple(map(exact, xs)), tuple(map(exact, ys))
    # Each weight is a whole number of tenths of the total, so the weighted means need no rounding.
    if dice.chance(0.5):
        exposures = dice.choice(((1, 2, 3, 4), (1, 1, 3, 5), (1, 2, 2, 5), (1, 1, 4, 4)))
        return Given(x, y, tuple(map(exact, dice.sample(exposures, 4))), model=model)
    variances = dice.choice(((1, 2, 2, 2), (2, 5, 5, 10)))
    return Given(x, y, variances=tuple(map(exact, dice.sample(variances, 4))), model=model)


def solve(g: Given, work: Work) -> None:
    weights = []
    for i, weight in enumerate(g.exposures or [1 / variance for variance in g.variances], 1):
        wrong: Alternatives[Number] = {
            VARIANCE_AS_WEIGHT: 1 / weight,
            WEIGHTS_SQUARED: weight**2,
            WEIGHTS_IGNORED: exact(1),
            WEIGHTS_ROOTED: partial(work.sqrt, weight),
        }
        weights.append(work.step(f"weight_{i}", weight, wrong))

    def weighted_sum(*columns: list[Number] | tuple[Number, ...]) -> Number:
        return total(prod(row[1:], start=row[0]) for row in zip(weights, *columns, strict=True))

    xs, ys, line = list(g.x), list(g.y), g.model == "line"
    if line or work.made(INTERCEPT_FITTED):
        wrong = {MEANS_OVER_N: exact(len(xs)) if line else None}
        size = work.step("total_weight", total(weights), wrong)
        x_mean = work.step("x_mean", weighted_sum(xs) / size, {PLAIN_MEANS: lambda: mean(g.x)})
        y_mean = work.step("y_mean", weighted_sum(ys) / size, {PLAIN_MEANS: lambda: mean(g.y)})
        if not (line and work.made(NOT_CENTRED)):
            xs = [work.step(f"x_deviation_{i}", x - x_mean) for i, x in enumerate(xs, 1)]
            ys = [work.step(f"y_deviation_{i}", y - y_mean) for i, y in enumerate(ys, 1)]
    sxy = work.step("sxy", weighted_sum(xs, ys))
    sxx = work.step("sxx", weighted_sum([x**2 for x in xs]))
    wrong = {RATIO_OF_MEANS: None if line else lambda: weighted_sum(g.y) / weighted_sum(g.x)}
    slope = work.step("slope", sxy / sxx, wrong)
    if line:
        wrong = {
            PLAIN_MEANS_IN_INTERCEPT: lambda: mean(g.y) - slope * mean(g.x),
            INTERCEPT_SIGN: lambda: y_mean + slope * x_mean,
        }
        work.step("intercept", y_mean - slope * x_mean, wrong)


def parts(g: Given) -> list[Ask]:
    prompt = r"Calculate the weighted least squares estimate of $\beta_{}$."
    slope = ask.number("slope", prompt.format(1), places=3)
    return [slope, ask.number("intercept", prompt.format(0))] if g.model == "line" else [slope]


TYPE = ProblemType(
    title="Weighted least squares",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        VARIANCE_AS_WEIGHT,
        WEIGHTS_IGNORED,
        WEIGHTS_SQUARED,
        PLAIN_MEANS,
        WEIGHTS_ROOTED,
        PLAIN_MEANS_IN_INTERCEPT,
        NOT_CENTRED,
        INTERCEPT_FITTED,
        RATIO_OF_MEANS,
        MEANS_OVER_N,
        INTERCEPT_SIGN,
    ),
)
