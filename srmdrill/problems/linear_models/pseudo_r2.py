"""The deviance and the pseudo-R² of a model, from log-likelihoods."""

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
from srmdrill.problems.shared.mistakes import COMPLEMENT_GIVEN, FACTOR_2_LOST

SATURATED_AS_ZERO = Mistake(
    "saturated-likelihood-as-zero",
    "takes the saturated log-likelihood to be zero",
    "The saturated model's log-likelihood is 0 for a response that is 0 or 1. For counts it is "
    "negative, and it is the best that any model can reach.",
)
LIKELIHOODS_DIVIDED = Mistake(
    "log-likelihoods-divided",
    "divides the fitted log-likelihood by the null one",
    "The pseudo-$R^2$ is a ratio of two gains over the null model: the fitted model's, and the "
    "saturated model's.",
)
MAX_SCALED = Mistake(
    "max-scaled-r2",
    "calculates the max-scaled R-squared",
    "The max-scaled $R^2$ is another measure, built from likelihoods and the sample size. This one "
    "needs only differences of log-likelihoods.",
)
DROP_OVER_RESIDUAL = Mistake(
    "drop-over-residual-deviance",
    "divides the drop in deviance by the residual deviance",
    "The greatest possible drop is the whole null deviance, so that is the divisor.",
)
GAIN_AS_DEVIANCE = Mistake(
    "null-for-saturated",
    "measures the deviance against the intercept-only model",
    "Twice the gain over the intercept-only model is the likelihood ratio statistic. The "
    "deviance is twice the shortfall from the saturated model.",
)
NULL_DEVIANCE = Mistake(
    "null-deviance-given",
    "gives the deviance of the intercept-only model",
    "That is the null deviance. The fitted model's deviance uses the fitted model's own "
    "log-likelihood.",
)
COX_SNELL = Mistake(
    "cox-snell-r2",
    "calculates the Cox-Snell R-squared",
    "The Cox-Snell $R^2$ is another measure, built from the likelihood ratio and the sample "
    "size. This one is a share of the greatest possible gain, and does not use $n$.",
)
DF_ADJUSTED = Mistake(
    "deviances-over-df",
    "divides each deviance by its degrees of freedom",
    "This pseudo-$R^2$ makes no adjustment for the model's size. It compares the deviances as "
    "they stand.",
)
SCALES_MIXED = Mistake(
    "deviance-over-log-likelihood",
    "doubles the gain but not the greatest possible gain",
    "Top and bottom must be on one scale: both in log-likelihood, or both doubled into deviances.",
)


class Given(Givens, frozen=True):
    # The log-likelihoods of the fitted, intercept-only and saturated models.
    fitted: Number
    null: Number
    # 0 for a logistic regression, and negative for a Poisson regression.
    saturated: Number = exact(0)
    n: int | None = None
    # With the number of slopes, the fit is shown as R prints its deviances.
    slopes: int | None = None

    def check(self) -> None:
        require(self.saturated <= 0, "saturated cannot be positive for a discrete response.")
        require(
            self.null <= self.fitted <= self.saturated and self.null < self.saturated,
            "fitted must lie between null and saturated, and null must be below saturated.",
        )
        require(self.n is None or self.n >= 2, "n must be at least 2.")
        require(
            self.slopes is None or 1 <= self.slopes < (self.n or 0) - 1,
            "slopes needs n, and must be from 1 to n - 2.",
        )


def draw(dice: Dice) -> Given:
    n = dice.whole(100, 600, 20, name="n")
    slopes = dice.whole(2, 7) if dice.chance(0.3) else None

    def scaled(low: str, high: str) -> Number:
        return rounded(n * dice.decimal(low, high, 3), 1)

    if dice.chance(0.25):
        null = -scaled("0.45", "0.68")
        return Given(null + scaled("0.04", "0.2"), null, n=n, slopes=slopes)
    saturated = -scaled("0.7", "1.3")
    fitted = saturated - scaled("0.45", "0.65")
    return Given(fitted, fitted - scaled("0.06", "0.6"), saturated, n, slopes)


def _from_deviances(g: Given, work: Work) -> None:
    n, slopes = g.n or 0, g.slopes or 0
    null, residual = (rounded(2 * (g.saturated - fit), 2) for fit in (g.null, g.fitted))
    null, residual = work.step("null_deviance", null), work.step("deviance", residual)
    work.step(
        "r2",
        (null - residual) / null,
        {
            COMPLEMENT_GIVEN: residual / null,
            DROP_OVER_RESIDUAL: lambda: (null - residual) / residual,
            DF_ADJUSTED: lambda: 1 - (residual / (n - slopes - 1)) / (null / (n - 1)),
            COX_SNELL: lambda: 1 - work.exp((residual - null) / n),
        },
    )


def _from_log_likelihoods(g: Given, work: Work) -> None:
    best = 0 if g.saturated and work.made(SATURATED_AS_ZERO) else g.saturated
    shortfall = best - g.fitted
    work.step(
        "deviance",
        2 * shortfall,
        {
            FACTOR_2_LOST: shortfall,
            GAIN_AS_DEVIANCE: lambda: 2 * (g.fitted - g.null),
            NULL_DEVIANCE: lambda: 2 * (best - g.null),
        },
    )
    gain = work.step("gain", g.fitted - g.null)
    possible = work.step("possible_gain", best - g.null)
    n = g.n

    def max_scaled(n: int) -> Number:
        return (1 - work.exp(-2 * gain / n)) / (1 - work.exp(2 * g.null / n))

    work.step(
        "r2",
        gain / possible,
        {
            COMPLEMENT_GIVEN: 1 - gain / possible,
            LIKELIHOODS_DIVIDED: g.fitted / g.null,
            MAX_SCALED: (lambda: max_scaled(n)) if n else None,
            COX_SNELL: (lambda: 1 - work.exp(-2 * gain / n)) if n else None,
            DROP_OVER_RESIDUAL: lambda: gain / shortfall,
            SCALES_MIXED: lambda: 2 * gain / possible,
        },
    )


def solve(g: Given, work: Work) -> None:
    (_from_log_likelihoods if g.slopes is None else _from_deviances)(g, work)


def parts(g: Given) -> list[Ask]:
    asks = [
        ask.number(
            "deviance", "Calculate the deviance of the fitted model.", places=1, bounds=(0, None)
        ),
        ask.number(
            "r2",
            "Calculate the pseudo-$R^2$: the fitted model's gain in log-likelihood over the "
            "intercept-only model, as a share of the greatest possible gain.",
            bounds=(0, 1),
        ),
    ]
    return asks if g.slopes is None else asks[1:]


TYPE = ProblemType(
    title="Pseudo-R² from log-likelihoods",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        SATURATED_AS_ZERO,
        COMPLEMENT_GIVEN,
        LIKELIHOODS_DIVIDED,
        FACTOR_2_LOST,
        MAX_SCALED,
        DROP_OVER_RESIDUAL,
        GAIN_AS_DEVIANCE,
        NULL_DEVIANCE,
        COX_SNELL,
        DF_ADJUSTED,
        SCALES_MIXED,
    ),
    alike=[(COMPLEMENT_GIVEN, LIKELIHOODS_DIVIDED)],
)
