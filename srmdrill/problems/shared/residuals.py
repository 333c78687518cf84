"""Residuals, put on the scale of their standard errors."""

from srmdrill.engine import OTHER_ROUTE, Mistake, Number, Work, require
from srmdrill.problems.shared.mistakes import SD_ROOTED, VARIANCE_FOR_SD
from srmdrill.problems.shared.regression import S_OMITTED

LEVERAGE_IGNORED = Mistake(
    "leverage-ignored",
    "divides the residual by s alone",
    r"A residual varies less than the error it estimates: its standard error is $s\sqrt{1 - h}$.",
)
LEVERAGE_NOT_ROOTED = Mistake(
    "leverage-factor-not-rooted",
    "does not take the root of 1 - h",
    r"The residual's variance is $s^2(1 - h)$, so its standard error is $s\sqrt{1 - h}$.",
)
LEVERAGE_ADDED = Mistake(
    "leverage-added",
    "uses 1 + h for a residual",
    "$1 + h$ belongs to the error in predicting a new observation. The fit leans towards its own "
    "observations, so their residuals have $1 - h$.",
)
H_FOR_COMPLEMENT = Mistake(
    "leverage-for-its-complement",
    "uses h instead of 1 - h",
    "The factor is $1 - h$: the more leverage a point has, the closer the fit is pulled to it, "
    "and the more its residual must be scaled up.",
)
LEVERAGE_MULTIPLIED = Mistake(
    "leverage-factor-multiplied",
    "multiplies the residual by the leverage factor instead of dividing",
    "Leverage pulls the fit towards an observation and so shrinks its residual. Allowing for "
    "that makes the residual larger, so divide.",
)
NOT_STANDARDIZED = Mistake(
    "residual-not-standardized",
    "gives the raw residual",
    r"A raw residual is in the units of the response. Divide it by its standard error, $s\sqrt{1 "
    "- h}$.",
)
STANDARDIZING_MISTAKES = (LEVERAGE_IGNORED, LEVERAGE_NOT_ROOTED, LEVERAGE_ADDED)
RARER_STANDARDIZING_MISTAKES = (
    H_FOR_COMPLEMENT,
    VARIANCE_FOR_SD,
    SD_ROOTED,
    LEVERAGE_MULTIPLIED,
    S_OMITTED,
    NOT_STANDARDIZED,
)


def require_leverage(h: Number) -> None:
    require(0 < h < 1, "The leverage h must lie between 0 and 1.")


def standardize(
    name: str, residual: Number, s: Number, h: Number, work: Work, *, s_stated: bool = True
) -> Number:
    """Without `s_stated`, the student has just found s from its square."""
    se = work.step(
        f"{name}_se",
        s * work.sqrt(1 - h),
        {
            LEVERAGE_IGNORED: s,
            LEVERAGE_NOT_ROOTED: lambda: s * (1 - h),
            LEVERAGE_ADDED: lambda: s * work.sqrt(1 + h),
            H_FOR_COMPLEMENT: (lambda: s * work.sqrt(h)) if 2 * h != 1 else None,
            VARIANCE_FOR_SD: (lambda: s**2 * work.sqrt(1 - h)) if s_stated else None,
            SD_ROOTED: (lambda: work.sqrt(s * (1 - h))) if s_stated else None,
            # At a low leverage this cannot be told from 1 + h.
            LEVERAGE_MULTIPLIED: (lambda: s / work.sqrt(1 - h)) if 20 * h > 1 else None,
            S_OMITTED: lambda: work.sqrt(1 - h),
        },
    )

    def divided_in_turn() -> Number:
        return work.step(f"{name}_over_s", residual / s) / work.sqrt(1 - h)

    return work.step(
        name, residual / se, {OTHER_ROUTE: divided_in_turn, NOT_STANDARDIZED: residual}
    )
