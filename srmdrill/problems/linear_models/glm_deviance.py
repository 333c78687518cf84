"""The deviance and a deviance residual of a Poisson or logistic regression."""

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
from srmdrill.problems.shared.glm import PEARSON_DEVIANCE_SWAPPED, RAW_RESIDUALS, FittedValues
from srmdrill.problems.shared.mistakes import FACTOR_2_LOST, LOG_BASE_10, ROOT_OMITTED

DIFFERENCE_ADDED = Mistake(
    "deviance-difference-added",
    "adds the raw residual in the Poisson deviance",
    r"Each term is $2[y \ln(y/\hat\mu) - (y - \hat\mu)]$. With the minus sign, no "
    "term is negative.",
)
DIFFERENCE_DROPPED = Mistake(
    "deviance-difference-dropped",
    "leaves the raw residual out of the Poisson deviance",
    r"The terms $y - \hat\mu$ sum to zero over all the data of a log-link fit with an intercept, "
    "but not over a few observations.",
)
ZEROS_SKIPPED = Mistake(
    "zero-responses-skipped",
    "skips the observations that are zero",
    r"An observation of 0 still differs from its fitted value $\hat\mu$, so it adds to the "
    "deviance.",
)
SIGN_LOST = Mistake(
    "residual-sign-lost",
    "loses the sign of the residual",
    r"A deviance residual has the sign of $y - \hat\mu$, so it is negative when the "
    "fit is too high.",
)
RATIO_INVERTED = Mistake(
    "deviance-ratio-inverted",
    "puts the fitted mean over the count inside the logarithm",
    "The deviance takes the fitted log-likelihood from the saturated one, so the logarithm is of "
    r"$y/\hat\mu$.",
)
COUNT_OMITTED = Mistake(
    "deviance-log-not-weighted",
    "does not multiply the logarithm by the count",
    r"The Poisson log-likelihood has $y \ln \mu$, so the deviance has $y \ln(y/\hat\mu)$.",
)
OUTCOME_IGNORED = Mistake(
    "outcome-ignored",
    "uses the fitted probability of a 1 for every observation",
    r"Each observation contributes the probability of what happened: $\hat\mu$ if $y = 1$, and $1 "
    r"- \hat\mu$ if $y = 0$.",
)
OUTCOMES_SWAPPED = Mistake(
    "outcomes-swapped",
    "uses the probability of the outcome that did not happen",
    r"$\hat\mu$ is the probability that $y = 1$. So a 1 contributes $-2\ln\hat\mu$, and a 0 "
    r"contributes $-2\ln(1 - \hat\mu)$.",
)
POISSON_USED = Mistake(
    "poisson-deviance-for-binary",
    "uses the Poisson deviance for a yes-or-no response",
    "Each distribution has its own deviance. For a 0 or a 1, it is $-2$ times the logarithm of "
    "the fitted probability of what happened.",
)
TOTAL_ROOTED = Mistake(
    "residual-from-total-deviance",
    "takes the residual from the total deviance",
    "A deviance residual is the signed root of that one observation's contribution.",
)


class Given(FittedValues, frozen=True):
    family: Literal["poisson", "bernoulli"] = "poisson"

    def check(self) -> None:
        super().check()
        require(all(y.q == 1 for y in self.y), "Each y must be a whole number.")
        if self.family == "bernoulli":
            require(max(self.y) <= 1, "A Bernoulli y is 0 or 1.")
            require(max(self.fitted) < 1, "Each fitted probability must be less than 1.")


def draw(dice: Dice) -> Given:
    if dice.chance(0.3):
        outcomes = tuple(map(exact, dice.sample((0, 0, 0, 1, 1, 1), 4)))
        chances = tuple(dice.decimal("0.1", "0.6", 2) + y / 4 for y in outcomes)
        return Given(outcomes, chances, dice.whole(1, 4), "bernoulli")
    y = tuple(map(exact, dice.sample([0, *dice.sample(range(1, 7), 3)], 4)))
    fitted = tuple(
        count + dice.decimal("0.4", "2.2", 1) * dice.choice((1, -1) if count else (1,))
        for count in y
    )
    probe = dice.whole(1, 4)
    dice.require(2 * min(fitted) >= 1 and abs(y[probe - 1] - fitted[probe - 1]) >= 1)
    return Given(y, fitted, probe)


def _log_likelihood_gap(y: Number, mu: Number, g: Given, work: Work) -> Number:
    """One observation's log-likelihood in the saturated model, less that in the fitted model."""
    log = work.log10 if work.made(LOG_BASE_10) else work.ln
    if y == 0 and work.made(ZEROS_SKIPPED):
        return y
    if g.family == "bernoulli" and not work.made(POISSON_USED):
        as_one = (y == 1) != work.made(OUTCOMES_SWAPPED) or (y == 0 and work.made(OUTCOME_IGNORED))
        return -log(mu if as_one else 1 - mu)
    if not y:
        log_term = y
    elif work.made(RATIO_INVERTED):
        log_term = y * log(mu / y)
    elif y > 1 and work.made(COUNT_OMITTED):
        log_term = log(y / mu)
    elif work.made(OTHER_ROUTE):
        log_term = y * (log(y) - log(mu))
    else:
        log_term = y * log(y / mu)
    if work.made(DIFFERENCE_ADDED):
        return log_term + (y - mu)
    return log_term if work.made(DIFFERENCE_DROPPED) else log_term - (y - mu)


def _term(name: str, y: Number, mu: Number, g: Given, work: Work) -> Number:
    gap = _log_likelihood_gap(y, mu, g, work)
    return work.step(
        name,
        2 * gap,
        {
            FACTOR_2_LOST: gap,
            PEARSON_DEVIANCE_SWAPPED: lambda: (
                (y - mu) ** 2 / (mu if g.family == "poisson" else mu * (1 - mu))
            ),
            RAW_RESIDUALS: lambda: (y - mu) ** 2,
        },
    )


def solve(g: Given, work: Work) -> None:
    rows = enumerate(zip(g.y, g.fitted, strict=True), 1)
    terms = [_term(f"term_{i}", y, mu, g, work) for i, (y, mu) in rows]
    deviance = work.step("deviance", total(terms))

    term = deviance if len(terms) > 1 and work.made(TOTAL_ROOTED) else terms[g.probe - 1]
    size = term if work.made(ROOT_OMITTED) else work.sqrt(term)
    negative = g.y[g.probe - 1] < g.fitted[g.probe - 1] and not work.made(SIGN_LOST)
    work.step("residual", -size if negative else size)


def parts(g: Given) -> list[Ask]:
    return [
        ask.number(
            "deviance",
            "Calculate the total contribution of these observations to the deviance.",
            bounds=(0, None),
        ),
        ask.number("residual", f"Calculate the deviance residual of observation {g.probe}."),
    ]


TYPE = ProblemType(
    title="Deviance and deviance residuals",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        FACTOR_2_LOST,
        ZEROS_SKIPPED,
        DIFFERENCE_ADDED,
        DIFFERENCE_DROPPED,
        SIGN_LOST,
        ROOT_OMITTED,
        LOG_BASE_10,
        PEARSON_DEVIANCE_SWAPPED,
        RAW_RESIDUALS,
        RATIO_INVERTED,
        OUTCOME_IGNORED,
        OUTCOMES_SWAPPED,
        POISSON_USED,
        COUNT_OMITTED,
        TOTAL_ROOTED,
    ),
    remarks={
        FACTOR_2_LOST: "The deviance is twice the difference in log-likelihood.",
        ROOT_OMITTED: "An observation's share of the deviance is the square of its residual.",
    },
)
