"""Pearson residuals, their statistic, and the dispersion that they estimate."""

from typing import Literal

from srmdrill.engine import (
    OTHER_ROUTE,
    Ask,
    Dice,
    Mistake,
    Number,
    ProblemType,
    Work,
    ask,
    exact,
    require,
    total,
)
from srmdrill.problems.shared.averages import ROOT_TAKEN
from srmdrill.problems.shared.glm import (
    OBSERVED_AS_DIVISOR,
    PEARSON_DEVIANCE_SWAPPED,
    RAW_RESIDUALS,
    VARIANCE_AS_MEAN,
    VARIANCE_AS_SQUARE,
    FittedValues,
)
from srmdrill.problems.shared.mistakes import (
    DIVIDED_BY_N,
    INTERCEPT_OMITTED,
    ROOT_OMITTED,
    SIGNED_ERRORS_ADDED,
)
from srmdrill.problems.shared.regression import DF_N_MINUS_1
from srmdrill.problems.shared.room import differing
from srmdrill.problems.shared.series import ERROR_REVERSED

DIVIDED_BY_VARIANCE = Mistake(
    "residual-over-variance",
    "divides the residual by the variance instead of its square root",
    r"A Pearson residual is measured in standard deviations, so its divisor is "
    r"$\sqrt{V(\hat\mu)}$.",
)
SCALED_BY_DISPERSION = Mistake(
    "se-scaled-by-dispersion",
    "multiplies the standard error by the dispersion",
    r"The dispersion multiplies variances, so it multiplies a standard error by $\sqrt{\hat\phi}$.",
)
OVER_COEFFICIENTS = Mistake(
    "divided-by-coefficients",
    "divides by the number of coefficients",
    "The divisor is what the coefficients leave: the number of observations less the number of "
    "coefficients.",
)
STATISTIC_AS_DISPERSION = Mistake(
    "statistic-as-dispersion",
    "takes the chi-square statistic for the dispersion",
    "The statistic grows with the number of observations. Divide it by the residual degrees of "
    "freedom.",
)
SE_DIVIDED = Mistake(
    "se-divided-by-dispersion-root",
    "divides the standard error by the root of the dispersion",
    "More dispersion makes an estimate less certain, so multiply its standard error by "
    r"$\sqrt{\hat\phi}$. It is the $z$ statistic that is divided.",
)
SE_UNCHANGED = Mistake(
    "se-not-adjusted",
    "leaves the standard error as it was",
    "Estimating the dispersion leaves the coefficients alone, but it multiplies their standard "
    r"errors by $\sqrt{\hat\phi}$.",
)


class Given(FittedValues, frozen=True):
    # The number of slopes. The model also has an intercept.
    slopes: int = 1
    family: Literal["poisson", "gamma"] = "poisson"
    # A slope's standard error with the dispersion fixed at 1.
    se: Number | None = None

    def check(self) -> None:
        super().check()
        require(
            0 <= self.slopes < len(self.y) - 1,
            "slopes must be 0 or more, and leave more observations than coefficients.",
        )
        require(self.family == "poisson" or min(self.y) > 0, "A gamma response must be positive.")
        require(self.se is None or self.se > 0, "se must be positive.")


def draw(dice: Dice) -> Given:
    n = dice.whole(5, 6)
    # A log-link fit with an intercept makes these errors sum to zero: absolute ones for a Poisson
    # response, and relative ones for a gamma response.
    errors = [dice.whole(1, 7) * dice.choice((1, -1)) for _ in range(n - 1)]
    errors.append(-sum(errors))
    dice.require(0 < abs(errors[-1]) <= 7)
    family: Literal["poisson", "gamma"] = dice.choice(("poisson", "poisson", "gamma"))
    if family == "poisson":
        # Squares have exact roots, so it matters little where a student rounds.
        fitted = [exact(root**2) for root in sorted(dice.sample((2, 2, 3, 3, 4, 4, 5, 6), n))]
        y = [mu + error for mu, error in zip(fitted, errors, strict=True)]
    else:
        fitted = [exact(size) for size in sorted(dice.sample(range(400, 2600, 100), n))]
        y = [mu + mu * error / 10 for mu, error in zip(fitted, errors, strict=True)]
    dice.require(min(y) > 0)
    se = dice.decimal("0.12", "0.45", 2)
    return Given(tuple(y), tuple(fitted), dice.whole(1, n), dice.whole(1, 2), family, se)


def deviance_term(y: Number, mu: Number, family: str, work: Work) -> Number:
    if family == "gamma":
        return 2 * ((y - mu) / mu - work.ln(y / mu))
    return 2 * (y * work.ln(y / mu) - (y - mu)) if y else 2 * mu


def solve(g: Given, work: Work) -> None:
    means = g.y if min(g.y) > 0 and work.made(OBSERVED_AS_DIVISOR) else g.fitted
    squared = (
        not work.made(VARIANCE_AS_MEAN) if g.family == "gamma" else work.made(VARIANCE_AS_SQUARE)
    )
    rows = [
        (y - mu, mean**2 if squared else mean)
        for y, mu, mean in zip(g.y, g.fitted, means, strict=True)
    ]

    def residual(error: Number, variance: Number) -> Number:
        return error / work.sqrt(variance)

    error, variance = rows[g.probe - 1]

    def deviance_residual() -> Number:
        size = work.sqrt(deviance_term(g.y[g.probe - 1], g.fitted[g.probe - 1], g.family, work))
        return -size if error < 0 else size

    def deviance() -> Number:
        return total(
            deviance_term(y, mu, g.family, work) for y, mu in zip(g.y, g.fitted, strict=True)
        )

    work.step(
        "residual",
        residual(error, variance),
        {
            DIVIDED_BY_VARIANCE: lambda: error / variance,
            ERROR_REVERSED: (lambda: residual(g.fitted[g.probe - 1] - g.y[g.probe - 1], variance))
            if error
            else None,
            ROOT_OMITTED: (lambda: error**2 / variance)
            if error != 1 and error**2 != variance
            else None,
            RAW_RESIDUALS: error,
            PEARSON_DEVIANCE_SWAPPED: deviance_residual,
        },
    )
    terms = [work.step(f"term_{i}", e**2 / v) for i, (e, v) in enumerate(rows, 1)]

    def from_residuals() -> Number:
        """The same sum, but rounded at other places."""
        residuals = [work.step(f"residual_{i}", residual(*row)) for i, row in enumerate(rows, 1)]
        return total(work.step(f"square_{i}", r**2) for i, r in enumerate(residuals, 1))

    statistic = work.step(
        "statistic",
        total(terms),
        {
            RAW_RESIDUALS: lambda: total(e**2 for e, _ in rows),
            PEARSON_DEVIANCE_SWAPPED: deviance,
            SIGNED_ERRORS_ADDED: (lambda: total(residual(*row) for row in rows))
            if g.family == "poisson"
            else None,
            OTHER_ROUTE: from_residuals,
        },
    )
    n = len(g.y)
    p = g.slopes + 1
    others = differing(n - p, {DF_N_MINUS_1: n - 1, OVER_COEFFICIENTS: p}, [n, n - g.slopes])
    df = work.step(
        "residual_df", n - p, {DIVIDED_BY_N: n, INTERCEPT_OMITTED: n - g.slopes, **others}
    )
    dispersion = work.step(
        "dispersion",
        statistic / df,
        {
            STATISTIC_AS_DISPERSION: statistic if df != 1 else None,
            ROOT_TAKEN: lambda: work.sqrt(statistic / df),
        },
    )
    if (se := g.se) is not None:
        work.step(
            "adjusted_se",
            se * work.sqrt(dispersion),
            {
                SCALED_BY_DISPERSION: lambda: se * dispersion,
                SE_DIVIDED: lambda: se / work.sqrt(dispersion),
                SE_UNCHANGED: se,
            },
        )


def parts(g: Given) -> list[Ask]:
    asks = [
        ask.number(
            "residual", f"Calculate the Pearson residual of observation {g.probe}.", places=3
        ),
        ask.number("statistic", "Calculate the Pearson chi-square statistic.", bounds=(0, None)),
        ask.number(
            "dispersion",
            "Estimate the dispersion parameter from the Pearson chi-square statistic.",
            bounds=(0, None),
        ),
        ask.number(
            "adjusted_se",
            "Calculate the slope's standard error when the dispersion parameter is estimated from "
            "the Pearson chi-square statistic.",
            bounds=(0, None),
        ),
    ]
    return asks[:-1] if g.se is None else asks


TYPE = ProblemType(
    title="Pearson residuals and dispersion",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        DIVIDED_BY_N,
        SCALED_BY_DISPERSION,
        OBSERVED_AS_DIVISOR,
        DIVIDED_BY_VARIANCE,
        INTERCEPT_OMITTED,
        VARIANCE_AS_MEAN,
        RAW_RESIDUALS,
        SE_DIVIDED,
        DF_N_MINUS_1,
        ERROR_REVERSED,
        ROOT_OMITTED,
        PEARSON_DEVIANCE_SWAPPED,
        VARIANCE_AS_SQUARE,
        STATISTIC_AS_DISPERSION,
        SE_UNCHANGED,
        SIGNED_ERRORS_ADDED,
        OVER_COEFFICIENTS,
        ROOT_TAKEN,
    ),
    alike=[(DF_N_MINUS_1, OVER_COEFFICIENTS)],
)
