"""The t test of one regression coefficient, against any null value."""

from typing import Literal

from srmdrill.engine import (
    Ask,
    Dice,
    Mistake,
    Number,
    ProblemType,
    Work,
    ask,
    exact,
    ratio,
    require,
    rounded,
)
from srmdrill.engine.work import Alternatives
from srmdrill.problems.shared.coefficients import (
    INTERCEPT_ROW,
    NORMAL_FOR_T,
    SMALLEST_ALPHA,
    T_INVERTED,
    WRONG_TAIL,
    Coefficient,
    draw_others,
    row_read,
    t_from_table,
)
from srmdrill.problems.shared.critical_values import TABLE_PLACES, critical_value
from srmdrill.problems.shared.mistakes import (
    DECISION_REVERSED,
    ROOT_N_AGAIN,
    SD_ROOTED,
    VARIANCE_FOR_SD,
)
from srmdrill.problems.shared.model_sizes import REFERENCE_INTERCEPT_OMITTED
from srmdrill.problems.shared.model_tests import ask_decision
from srmdrill.problems.shared.regression import ALIKE_DF, DF_N_MINUS_1, DF_N_MINUS_2

NULL_IGNORED = Mistake(
    "null-value-ignored",
    "tests against zero instead of the stated value",
    "Subtract the null value from the estimate before dividing. The $t$ value that software "
    "prints is for a null value of zero.",
)
DIRECTION_IGNORED = Mistake(
    "direction-ignored",
    "rejects on a statistic in the wrong tail",
    "A one-sided test rejects only when the statistic lies on the side that the alternative names.",
)

Alternative = Literal["two-sided", "greater", "less"]
ALTERNATIVES: tuple[Alternative, ...] = ("two-sided", "two-sided", "greater", "less")


class Given(Coefficient, frozen=True):
    null: Number = exact(0)
    alternative: Alternative = "two-sided"
    alpha: Number = exact("0.05")

    def check(self) -> None:
        super().check()
        require(
            SMALLEST_ALPHA <= self.alpha < ratio(1, 2), "alpha must be from 0.0001 to under 0.5."
        )


def draw(dice: Dice) -> Given:
    n, slopes = dice.whole(10, 26, name="n"), dice.whole(1, 4, name="slopes")
    dice.require(n > slopes + 1)
    alternative, alpha = dice.choice(ALTERNATIVES), ratio(dice.choice((1, 5, 5, 10)), 100)
    critical = critical_value(
        "t", alpha / 2 if alternative == "two-sided" else alpha, n - slopes - 1
    )
    side = {"two-sided": dice.choice((-1, 1)), "greater": 1, "less": -1}[alternative]
    size = dice.decimal("0.65", "1.45", 2)
    if alternative != "two-sided" and dice.chance(0.3):
        size = -dice.decimal("1.05", "1.45", 2)
    null, se = ratio(dice.choice((0, 0, 2, 2, 3, 4, 6, 10)), 2), dice.decimal("0.15", "1.2", 2)
    estimate = rounded(null + side * se * critical * size, 2)
    return Given(estimate, se, n, slopes, draw_others(dice, slopes), null, alternative, alpha)


def solve(g: Given, work: Work) -> None:
    estimate, se = row_read(g, work)
    distance = estimate - g.null
    wrong: Alternatives[Number] = {
        NULL_IGNORED: estimate / se if g.null else None,
        ROOT_N_AGAIN: lambda: distance / (se / work.sqrt(g.n)),
        VARIANCE_FOR_SD: lambda: distance / se**2,
        SD_ROOTED: lambda: distance / work.sqrt(se),
        T_INVERTED: lambda: se / distance,
    }
    t = work.step("t", distance / se, wrong)
    critical = t_from_table(g, g.alpha, g.alternative == "two-sided", work)
    evidence = {"two-sided": abs(t), "greater": t, "less": -t}[g.alternative]
    if -evidence > critical and work.made(DIRECTION_IGNORED):
        evidence = -evidence
    reject = work.exceeds(evidence, critical)
    work.record("decision", reject, {DECISION_REVERSED: not reject})


def parts(g: Given) -> list[Ask]:
    return [
        ask.number("t", "Calculate the test statistic."),
        ask.number(
            "critical",
            "Which value in the table is the critical value? Give it as a positive number.",
            places=TABLE_PLACES,
            alone=False,
        ),
        ask_decision(g.alpha),
    ]


TYPE = ProblemType(
    title="t test of a coefficient",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        NULL_IGNORED,
        WRONG_TAIL,
        DF_N_MINUS_1,
        REFERENCE_INTERCEPT_OMITTED,
        NORMAL_FOR_T,
        DIRECTION_IGNORED,
        DECISION_REVERSED,
        DF_N_MINUS_2,
        ROOT_N_AGAIN,
        VARIANCE_FOR_SD,
        SD_ROOTED,
        INTERCEPT_ROW,
        T_INVERTED,
    ),
    alike=[ALIKE_DF, (DIRECTION_IGNORED, DECISION_REVERSED)],
    guise=("others",),
)
