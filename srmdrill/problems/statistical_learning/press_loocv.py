"""Leave-one-out error of a least-squares fit, from its residuals and leverages alone."""

from collections.abc import Iterator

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
    rounded,
    total,
)
from srmdrill.engine.work import Alternatives
from srmdrill.problems.shared.averages import ROOT_TAKEN
from srmdrill.problems.shared.mistakes import ERRORS_NOT_SQUARED
from srmdrill.problems.shared.residuals import H_FOR_COMPLEMENT, LEVERAGE_MULTIPLIED
from srmdrill.problems.shared.validation import DF_ON_TEST_SET, FOLDS_SUMMED

DIVISOR_NOT_SQUARED = Mistake(
    "press-divisor-not-squared",
    "squares the residual but not 1 - h",
    "The whole leave-one-out residual $e/(1 - h)$ is squared, its divisor included.",
)
ORDINARY_RESIDUALS = Mistake(
    "ordinary-residuals-in-press",
    "uses the ordinary residuals",
    "Those give the training error. Dividing a residual by $1 - h$ gives the error of the fit "
    "that leaves its observation out.",
)
SWAPPED = Mistake(
    "press-and-loocv-swapped",
    "swaps PRESS and the LOOCV estimate",
    "PRESS is the sum of the squared leave-one-out residuals. The LOOCV estimate is their mean.",
)
AVERAGE_LEVERAGE = Mistake(
    "average-leverage-used",
    "uses the average leverage for every observation",
    "Each residual is divided by one minus its own leverage. Using their average is generalized "
    "cross-validation, which only approximates this.",
)


class Given(Givens, frozen=True):
    residuals: tuple[Number, ...]
    leverages: tuple[Number, ...]
    # With fitted values, the statement gives these and the observations, not the residuals.
    fitted: tuple[Number, ...] = ()

    def check(self) -> None:
        n = len(self.residuals)
        require(2 <= n <= 50, "Give from 2 to 50 residuals.")
        require(len(self.leverages) == n, "Give one leverage for each residual.")
        require(len(self.fitted) in (0, n), "Give one fitted value for each residual, or none.")
        require(all(0 <= h < 1 for h in self.leverages), "A leverage must be from 0 to under 1.")

    def warnings(self) -> Iterator[str]:
        added = total(self.leverages)
        if 200 * abs(added - rounded(added, 0)) > len(self.leverages):
            yield "The leverages of a whole data set add up to the number of coefficients."


def _draw_residuals(dice: Dice, x: list[int]) -> list[int]:
    """Whole numbers that sum to zero and are uncorrelated with x, as a line's residuals are."""
    residuals = [0] * len(x)
    for i in range(len(x) - 2):
        first, middle, last = x[i : i + 3]
        times = dice.whole(-2, 2)
        for j, weight in enumerate((last - middle, first - last, middle - first)):
            residuals[i + j] += times * weight
    dice.require(all(0 < abs(e) <= 12 for e in residuals))
    return residuals


def draw(dice: Dice) -> Given:
    n = dice.whole(4, 5)
    x = sorted(dice.sample(range(1, 10), n))
    squares = [(n * value - sum(x)) ** 2 for value in x]
    leverages = [rounded(ratio(1, n) + ratio(square, sum(squares)), 2) for square in squares]
    dice.require(sum(leverages) == 2 and max(leverages) <= exact("0.8"))
    scale = ratio(dice.choice((1, 2, 3, 4, 5, 6, 7, 10)), 10)
    residuals = [scale * e for e in _draw_residuals(dice, x)]
    b0, b1 = dice.whole(10, 30), dice.decimal(1, 4, 1)
    fitted = [b0 + b1 * value for value in x] if dice.chance(0.5) else []
    return Given(tuple(residuals), tuple(leverages), tuple(fitted))


def solve(g: Given, work: Work) -> None:
    n = len(g.residuals)
    leverages = g.leverages
    if len(set(leverages)) > 1 and work.made(AVERAGE_LEVERAGE):
        leverages = (work.step("average_leverage", mean(leverages)),) * n
    squares = []
    for i, (e, h) in enumerate(zip(g.residuals, leverages, strict=True), 1):
        wrong = {
            H_FOR_COMPLEMENT: e / h if h else None,
            ORDINARY_RESIDUALS: e,
            LEVERAGE_MULTIPLIED: e * (1 - h),
        }
        left_out = work.step(f"left_out_{i}", e / (1 - h), wrong)
        wrong = {DIVISOR_NOT_SQUARED: e * left_out, ERRORS_NOT_SQUARED: abs(left_out)}
        squares.append(work.step(f"square_{i}", left_out**2, wrong))
    press = work.step("press", total(squares), {SWAPPED: mean(squares)})
    # The leverages add up to the number of coefficients.
    df = n - rounded(total(g.leverages), 0)
    averaged: Alternatives[Number] = {
        SWAPPED: press * n,
        FOLDS_SUMMED: press,
        DF_ON_TEST_SET: (lambda: press / df) if 1 < df < n else None,
        ROOT_TAKEN: lambda: work.sqrt(press / n),
    }
    work.step("loocv", press / n, averaged)


def parts(g: Given) -> list[Ask]:
    return [
        ask.number(
            "press", "Calculate the predicted residual sum of squares (PRESS).", bounds=(0, None)
        ),
        ask.number(
            "loocv",
            "Calculate the leave-one-out cross-validation (LOOCV) estimate of the test MSE.",
            bounds=(0, None),
        ),
    ]


TYPE = ProblemType(
    title="PRESS and leave-one-out cross-validation",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        DIVISOR_NOT_SQUARED,
        SWAPPED,
        H_FOR_COMPLEMENT,
        ORDINARY_RESIDUALS,
        FOLDS_SUMMED,
        DF_ON_TEST_SET,
        LEVERAGE_MULTIPLIED,
        ERRORS_NOT_SQUARED,
        AVERAGE_LEVERAGE,
        ROOT_TAKEN,
    ),
    remarks={
        DF_ON_TEST_SET: "In LOOCV each of the $n$ observations is a test observation once.",
        FOLDS_SUMMED: "In LOOCV each observation is a fold, so divide PRESS by $n$.",
    },
    guise=("fitted",),
)
