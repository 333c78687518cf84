"""Cook's distance of one observation."""

from srmdrill.engine import (
    Ask,
    Dice,
    Givens,
    Mistake,
    Number,
    ProblemType,
    Work,
    ask,
    require,
    rounded,
)
from srmdrill.engine.work import Alternatives
from srmdrill.problems.shared.mistakes import INTERCEPT_OMITTED
from srmdrill.problems.shared.residuals import (
    RARER_STANDARDIZING_MISTAKES,
    STANDARDIZING_MISTAKES,
    require_leverage,
    standardize,
)

RAW_RESIDUAL = Mistake(
    "raw-residual-in-cooks-distance",
    "puts the raw residual in Cook's distance",
    "Cook's distance has no units. It is built on the standardized residual.",
)
RESIDUAL_NOT_SQUARED = Mistake(
    "residual-not-squared",
    "does not square the standardized residual",
    "Cook's distance adds up squared changes in the fitted values, so the residual is squared.",
)
LEVERAGE_TWICE = Mistake(
    "leverage-factor-twice",
    "divides by 1 - h once too often",
    "$(1 - h)^2$ belongs to the form with the raw residual. The standardized residual already "
    "holds one of those factors.",
)
RATIO_INVERTED = Mistake(
    "leverage-ratio-inverted",
    "turns the leverage ratio in Cook's distance upside down",
    "More leverage means more influence, so the ratio is $h/(1 - h)$.",
)
COMPLEMENT_OMITTED = Mistake(
    "leverage-for-leverage-ratio",
    "uses h in place of h/(1 - h) in Cook's distance",
    "The standardized residual holds one factor of $1 - h$, and the distance needs a second: "
    "multiply by $h/(1 - h)$.",
)
COUNT_OMITTED = Mistake(
    "cooks-distance-not-divided",
    "does not divide Cook's distance by the number of coefficients",
    "Cook's distance is the shift in the fit for each coefficient, so divide by their number, "
    "the intercept included.",
)


class Given(Givens, frozen=True):
    # The raw residual where the residual standard deviation s is given, else the standardized one.
    residual: Number
    h: Number
    slopes: int
    s: Number | None = None

    def check(self) -> None:
        require_leverage(self.h)
        require(self.slopes >= 1, "slopes must be at least 1.")
        require(self.s is None or self.s > 0, "s must be positive.")


def draw(dice: Dice) -> Given:
    h, slopes = dice.decimal("0.1", "0.5", 2, name="h"), dice.whole(2, 6, name="slopes")
    size = dice.decimal("1.2", "2.6", 1) * dice.choice((1, -1))
    if dice.chance(0.4):
        return Given(size, h, slopes)
    s = dice.decimal(3, 12, 0)
    return Given(rounded(size * s, 0), h, slopes, s)


def solve(g: Given, work: Work) -> None:
    r = g.residual
    if g.s is not None:
        standardized = standardize("standardized", g.residual, g.s, g.h, work)
        r = g.residual if work.made(RAW_RESIDUAL) else standardized
    p = work.step("p", g.slopes + 1, {INTERCEPT_OMITTED: g.slopes})
    outlying = work.step("squared_residual", r**2, {RESIDUAL_NOT_SQUARED: abs(r)})
    wrong: Alternatives[Number] = {
        LEVERAGE_TWICE: g.h / (1 - g.h) ** 2,
        RATIO_INVERTED: (lambda: (1 - g.h) / g.h) if 2 * g.h != 1 else None,
        COMPLEMENT_OMITTED: g.h,
    }
    pull = work.step("leverage_ratio", g.h / (1 - g.h), wrong)
    work.step("distance", outlying * pull / p, {COUNT_OMITTED: lambda: outlying * pull})


def parts(g: Given) -> list[Ask]:
    first = ask.number("standardized", "Calculate its standardized residual.", alone=False)
    return [
        *([] if g.s is None else [first]),
        ask.number("distance", "Calculate Cook's distance for the observation.", bounds=(0, None)),
    ]


TYPE = ProblemType(
    title="Cook's distance",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        INTERCEPT_OMITTED,
        RAW_RESIDUAL,
        RESIDUAL_NOT_SQUARED,
        LEVERAGE_TWICE,
        *STANDARDIZING_MISTAKES,
        COUNT_OMITTED,
        COMPLEMENT_OMITTED,
        RATIO_INVERTED,
        *RARER_STANDARDIZING_MISTAKES,
    ),
)
