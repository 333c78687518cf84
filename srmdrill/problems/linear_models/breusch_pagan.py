"""The Breusch-Pagan test for unequal error variances."""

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
    require,
    rounded,
)
from srmdrill.engine.work import Alternatives
from srmdrill.problems.shared.critical_values import critical_value
from srmdrill.problems.shared.mistakes import DECISION_REVERSED
from srmdrill.problems.shared.model_tests import INTERCEPT_TESTED, RESIDUAL_DF_USED

NOT_HALVED = Mistake(
    "breusch-pagan-not-halved",
    "does not halve the regression sum of squares",
    "Under normal errors a scaled squared residual has variance 2, so the statistic is half the "
    "regression sum of squares.",
)
ERROR_SS_USED = Mistake(
    "breusch-pagan-error-ss",
    "uses the error sum of squares in the Breusch-Pagan statistic",
    "The evidence of unequal variance is the part explained: the regression sum of squares.",
)
KOENKER = Mistake(
    "breusch-pagan-n-r2",
    "uses n times R-squared as the Breusch-Pagan statistic",
    "$nR^2$ is Koenker's version, the default in R. The version for normal errors is half the "
    "regression sum of squares.",
)
TOTAL_SS_USED = Mistake(
    "breusch-pagan-total-ss",
    "uses the total sum of squares in the Breusch-Pagan statistic",
    "Only the part that the predictors explain is evidence of unequal variance: the total less "
    "the error sum of squares.",
)
F_USED = Mistake(
    "breusch-pagan-f",
    "uses the second regression's F statistic as the Breusch-Pagan statistic",
    "This test compares half the regression sum of squares with a chi-square value. It needs no "
    "mean squares.",
)
MEAN_SQUARE_USED = Mistake(
    "breusch-pagan-mean-square",
    "divides the regression sum of squares by the number of slopes",
    "The divisor is always 2, the variance of a scaled squared residual under normal errors. The "
    "number of slopes is the degrees of freedom.",
)
ONE_DF = Mistake(
    "one-df-for-several-slopes",
    "gives a test of several slopes one degree of freedom",
    "The null hypothesis sets every one of these slopes to zero, and each adds a degree of "
    "freedom.",
)
DECISIONS = {
    True: "Reject the null hypothesis of constant variance",
    False: "Do not reject the null hypothesis of constant variance",
}


class Given(Givens, frozen=True):
    n: int
    # The regression of the scaled squared residuals: its slopes and sums of squares.
    slopes: int
    regression_ss: Number
    error_ss: Number
    alpha: Number = exact("0.05")
    # With "total", the statement gives the total in place of the regression sum of squares.
    shown_as: Literal["table", "total"] = "table"

    def check(self) -> None:
        require(1 <= self.slopes <= 50, "slopes must be from 1 to 50.")
        require(self.n > self.slopes + 1, "n must be more than the number of coefficients.")
        require(self.regression_ss >= 0, "regression_ss cannot be negative.")
        require(self.error_ss > 0, "error_ss must be positive.")
        require(exact("0.001") <= self.alpha <= exact("0.5"), "alpha must be from 0.001 to 0.5.")


def draw(dice: Dice) -> Given:
    n, slopes = dice.whole(50, 200, 10, name="n"), dice.whole(1, 4, name="slopes")
    alpha = exact(dice.choice(("0.05", "0.05", "0.01", "0.1")))
    explained = 2 * critical_value("chi2", alpha, slopes) * dice.decimal("0.5", "1.5", 2)
    # Scaled squared residuals have a variance near 2.
    error_ss = rounded(n * dice.decimal("1.4", "2.5", 2), 1)
    return Given(n, slopes, rounded(explained, 1), error_ss, alpha, dice.choice(("table", "total")))


def solve(g: Given, work: Work) -> None:
    whole = exact(g.regression_ss + g.error_ss)
    explained = work.step(
        "regression_ss", whole - g.error_ss if g.shown_as == "total" else g.regression_ss
    )
    residual_df = g.n - g.slopes - 1
    wrong: Alternatives[Number | int] = {
        NOT_HALVED: explained,
        ERROR_SS_USED: g.error_ss / 2,
        KOENKER: g.n * explained / whole,
        TOTAL_SS_USED: lambda: (explained + g.error_ss) / 2,
        F_USED: lambda: (explained / g.slopes) / (g.error_ss / residual_df),
        MEAN_SQUARE_USED: (lambda: explained / g.slopes) if g.slopes > 2 else None,
    }
    statistic = work.step("statistic", explained / 2, wrong)
    wrong = {
        INTERCEPT_TESTED: g.slopes + 1,
        RESIDUAL_DF_USED: residual_df,
        # With two slopes, any miscount gives 1.
        ONE_DF: 1 if g.slopes > 2 else None,
    }
    df = work.step("df", g.slopes, wrong)
    critical = work.step("critical", critical_value("chi2", g.alpha, df))
    work.record("decision", work.exceeds(statistic, critical) != work.made(DECISION_REVERSED))


def parts(g: Given) -> list[Ask]:
    return [
        ask.number("statistic", "Calculate the Breusch-Pagan statistic.", bounds=(0, None)),
        ask.count("df", "How many degrees of freedom does the test have?", bounds=(1, None)),
        ask.choice("decision", "What is the decision?", DECISIONS),
    ]


TYPE = ProblemType(
    title="Breusch-Pagan test",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        NOT_HALVED,
        ERROR_SS_USED,
        KOENKER,
        INTERCEPT_TESTED,
        DECISION_REVERSED,
        TOTAL_SS_USED,
        RESIDUAL_DF_USED,
        ONE_DF,
        MEAN_SQUARE_USED,
        F_USED,
    ),
    guise=("shown_as",),
)
