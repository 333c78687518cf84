"""The mean, variance and autocorrelations of a stationary AR(1) process."""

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
)
from srmdrill.problems.shared.autocorrelations import AUTOCOVARIANCE_GIVEN
from srmdrill.problems.shared.averages import ROOT_TAKEN
from srmdrill.problems.shared.long_run import DIVISOR_MULTIPLIED, INTERCEPT_AS_MEAN
from srmdrill.problems.shared.mistakes import SD_NOT_SQUARED, VARIANCE_SQUARED

SLOPE_NOT_SQUARED = Mistake(
    "slope-not-squared",
    "does not square the slope in the variance",
    r"Multiplying $y_{t-1}$ by $\beta_1$ multiplies its variance by $\beta_1^2$, so the divisor is "
    r"$1 - \beta_1^2$.",
)
NOISE_VARIANCE = Mistake(
    "noise-variance-given",
    "gives the variance of the noise as that of the process",
    r"Each value carries part of every earlier shock, so its variance is more than $\sigma^2$.",
)
SLOPE_TIMES_LAG = Mistake(
    "slope-times-lag",
    "multiplies the slope by the lag",
    r"Each period multiplies the correlation by $\beta_1$ again, so $\rho_k = \beta_1^k$.",
)
LAG_IGNORED = Mistake(
    "lag-ignored",
    "gives the lag 1 autocorrelation at a longer lag",
    r"$\beta_1$ is the correlation one period apart. At $k$ periods it has decayed to "
    r"$\beta_1^k$.",
)
POWER_DOUBLED = Mistake(
    "autocorrelation-power-doubled",
    "raises the squared slope to the power of the lag",
    r"The slope is squared in the variance only. The autocorrelation is $\beta_1^k$, not "
    r"$\beta_1^{2k}$.",
)
CUTS_OFF = Mistake(
    "autocorrelation-cuts-off",
    "takes the autocorrelation to be zero beyond lag 1",
    "In an AR(1) process it is the partial autocorrelation that stops after lag 1. The "
    r"autocorrelation decays as $\beta_1^k$.",
)
MEAN_OVER_SQUARE = Mistake(
    "mean-with-variance-divisor",
    "divides the intercept by one minus the squared slope",
    r"$1 - \beta_1^2$ belongs to the variance. The mean is $\beta_0/(1 - \beta_1)$.",
)
SLOPE_ADDED = Mistake(
    "ar1-slope-added",
    "adds the slope term in the divisor instead of subtracting it",
    r"Moving the lagged term across the equation subtracts it: the mean divides by $1 - \beta_1$ "
    r"and the variance by $1 - \beta_1^2$.",
)
BRACKET_SQUARED = Mistake(
    "ar1-divisor-squared",
    "squares the whole of one minus the slope",
    r"The variance solves $v = \beta_1^2 v + \sigma^2$, so the divisor is $1 - \beta_1^2$, not "
    r"$(1 - \beta_1)^2$.",
)


class Given(Givens, frozen=True):
    b0: Number
    b1: Number
    # The variance of the noise, or its standard deviation where `spread` is "sd".
    noise: Number
    lag: int = 2
    spread: Literal["variance", "sd"] = "variance"

    def check(self) -> None:
        require(abs(self.b1) < 1, "b1 must lie between -1 and 1, or the model is not stationary.")
        require(self.noise > 0, "noise must be positive.")
        require(1 <= self.lag <= 24, "lag must be from 1 to 24.")


def draw(dice: Dice) -> Given:
    b1 = dice.decimal("0.4", "0.9", 1, name="b1") * dice.choice((1, 1, -1))
    b0, lag = dice.decimal(30, 90, 0) * (1 - b1), dice.whole(2, 4, name="lag")
    if dice.chance(0.5):
        return Given(b0, b1, dice.decimal(3, 30, 0), lag)
    return Given(b0, b1, dice.decimal(3, 10, 0) / 2, lag, "sd")


def solve(g: Given, work: Work) -> None:
    work.step(
        "mean",
        g.b0 / (1 - g.b1),
        {
            INTERCEPT_AS_MEAN: g.b0,
            MEAN_OVER_SQUARE: lambda: g.b0 / (1 - g.b1**2),
            SLOPE_ADDED: lambda: g.b0 / (1 + g.b1),
            DIVISOR_MULTIPLIED: lambda: g.b0 * (1 - g.b1),
        },
    )
    squared = (
        work.made(VARIANCE_SQUARED) if g.spread == "variance" else not work.made(SD_NOT_SQUARED)
    )
    sigma2 = g.noise**2 if squared else g.noise
    variance = work.step(
        "variance",
        sigma2 / (1 - g.b1**2),
        {
            SLOPE_NOT_SQUARED: lambda: sigma2 / (1 - g.b1),
            NOISE_VARIANCE: sigma2,
            BRACKET_SQUARED: lambda: sigma2 / (1 - g.b1) ** 2,
            SLOPE_ADDED: lambda: sigma2 / (1 + g.b1**2),
            DIVISOR_MULTIPLIED: lambda: sigma2 * (1 - g.b1**2),
            ROOT_TAKEN: lambda: work.sqrt(sigma2 / (1 - g.b1**2)),
        },
    )
    beyond_first = {SLOPE_TIMES_LAG: g.lag * g.b1, LAG_IGNORED: g.b1, CUTS_OFF: exact(0)}
    work.step(
        "rho",
        g.b1**g.lag,
        {
            **(beyond_first if g.lag > 1 else {}),
            POWER_DOUBLED: lambda: (g.b1**2) ** g.lag,
            AUTOCOVARIANCE_GIVEN: lambda: variance * g.b1**g.lag,
        },
    )


def parts(g: Given) -> list[Ask]:
    return [
        ask.number("mean", "Calculate the mean of $y_t$."),
        ask.number("variance", "Calculate the variance of $y_t$.", bounds=(0, None)),
        ask.number(
            "rho",
            f"Calculate the correlation between $y_t$ and $y_{{t-{g.lag}}}$.",
            bounds=(-1, 1),
        ),
    ]


TYPE = ProblemType(
    title="AR(1) mean, variance and autocorrelation",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        INTERCEPT_AS_MEAN,
        SLOPE_NOT_SQUARED,
        NOISE_VARIANCE,
        SLOPE_TIMES_LAG,
        SD_NOT_SQUARED,
        LAG_IGNORED,
        POWER_DOUBLED,
        CUTS_OFF,
        MEAN_OVER_SQUARE,
        SLOPE_ADDED,
        BRACKET_SQUARED,
        VARIANCE_SQUARED,
        AUTOCOVARIANCE_GIVEN,
        DIVISOR_MULTIPLIED,
        ROOT_TAKEN,
    ),
)
