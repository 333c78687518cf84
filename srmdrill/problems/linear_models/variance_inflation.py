"""A variance inflation factor, and what it does to a standard error."""

from typing import Literal

from srmdrill.engine import Ask, Dice, Givens, Mistake, Number, ProblemType, Work, ask, require
from srmdrill.engine.work import Alternatives
from srmdrill.problems.shared.mistakes import ROOT_OMITTED, SD_NOT_SQUARED
from srmdrill.problems.shared.regression import R2_SQUARED

MAIN_R2 = Mistake(
    "main-model-r2",
    "uses the main model's R-squared in the VIF",
    "Collinearity does not involve the response. The $R^2$ is that of the predictor regressed on "
    "the other predictors.",
)
CORRELATION_NOT_SQUARED = Mistake(
    "correlation-not-squared",
    "uses the correlation as R-squared",
    "With one other predictor, $R^2$ is the square of the correlation between the two.",
)
TOLERANCE = Mistake(
    "tolerance-given",
    "gives the tolerance instead of the VIF",
    "$1 - R_j^2$ is the tolerance. The VIF is its reciprocal, and is never below 1.",
)
SE_TIMES_VIF = Mistake(
    "se-times-vif",
    "multiplies the standard error by the VIF",
    "The VIF multiplies the variance, so the standard error grows by its square root.",
)
ONE_OVER_R2 = Mistake(
    "vif-as-one-over-r2",
    "takes the VIF to be one over R-squared",
    "The divisor is $1 - R_j^2$, the share of the predictor's variation that the others leave "
    "unexplained.",
)
R2_ABOVE = Mistake(
    "vif-with-r2-above",
    "puts R-squared in the numerator of the VIF",
    "The numerator is 1, so that a predictor unrelated to the others has a VIF of 1.",
)
ROOT_AS_VIF = Mistake(
    "root-of-vif-given",
    "gives the square root of the VIF",
    "The VIF is the factor for the variance, $1/(1 - R_j^2)$. Its root is the factor for the "
    "standard error.",
)
SE_DEFLATED = Mistake(
    "se-divided-by-root-vif",
    "divides the standard error by the root of the VIF",
    "Collinearity makes a slope less precise, so its standard error is multiplied by the root of "
    "the VIF.",
)


class Given(Givens, frozen=True):
    # The R-squared of the predictor on the others, or its correlation with the only other one.
    overlap: Number
    measure: Literal["r2", "correlation"] = "r2"
    # The slope's standard error if the predictors were uncorrelated.
    se: Number | None = None
    # The R-squared of the main model, which the answer does not need.
    model_r2: Number | None = None

    def check(self) -> None:
        require(abs(self.overlap) < 1, "overlap must be below 1 in size, or the VIF is infinite.")
        require(self.overlap >= 0 or self.measure != "r2", "An R-squared cannot be negative.")
        require(self.se is None or self.se > 0, "se must be positive.")
        require(0 <= (self.model_r2 or 0) < 1, "model_r2 must be at least 0 and below 1.")


def draw(dice: Dice) -> Given:
    overlap, se = dice.decimal("0.55", "0.96", 2), dice.decimal("0.4", 4, 1, name="se")
    model_r2 = dice.decimal("0.3", "0.85", 2, name="model_r2")
    if dice.chance(0.5):
        return Given(overlap, "r2", se, model_r2)
    return Given(overlap * dice.choice((1, 1, -1)), "correlation", se, model_r2)


def solve(g: Given, work: Work) -> None:
    if g.measure == "r2":
        r2 = work.step("r2", g.overlap, {MAIN_R2: g.model_r2, R2_SQUARED: g.overlap**2})
    else:
        r2 = work.step(
            "r2", g.overlap**2, {MAIN_R2: g.model_r2, CORRELATION_NOT_SQUARED: g.overlap}
        )
    wrong: Alternatives[Number] = {
        TOLERANCE: 1 - r2,
        ONE_OVER_R2: lambda: 1 / r2,
        R2_ABOVE: lambda: r2 / (1 - r2),
        ROOT_AS_VIF: lambda: work.sqrt(1 / (1 - r2)),
    }
    vif = work.step("vif", 1 / (1 - r2), wrong)
    if (se := g.se) is not None:
        wrong = {
            SE_TIMES_VIF: se * vif,
            SE_DEFLATED: lambda: se / work.sqrt(vif),
            # A standard error of 1 is its own square.
            ROOT_OMITTED: (lambda: se**2 * vif) if se != 1 else None,
            SD_NOT_SQUARED: (lambda: work.sqrt(se * vif)) if se != 1 else None,
        }
        work.step("inflated_se", se * work.sqrt(vif), wrong)


def parts(g: Given) -> list[Ask]:
    se = ask.number(
        "inflated_se",
        "Calculate the actual standard error of the slope of $x_1$.",
        bounds=(0, None),
    )
    return [
        ask.number("vif", "Calculate the variance inflation factor of $x_1$.", bounds=(1, None)),
        *([] if g.se is None else [se]),
    ]


TYPE = ProblemType(
    title="Variance inflation factor",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        SE_TIMES_VIF,
        MAIN_R2,
        CORRELATION_NOT_SQUARED,
        R2_SQUARED,
        TOLERANCE,
        SE_DEFLATED,
        ONE_OVER_R2,
        ROOT_AS_VIF,
        R2_ABOVE,
        ROOT_OMITTED,
        SD_NOT_SQUARED,
    ),
)
