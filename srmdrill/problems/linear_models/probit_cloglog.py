"""A probability under the probit or the complementary log-log link."""

from typing import Literal

from srmdrill.engine import Ask, Dice, Mistake, Number, ProblemType, Work, ask, require
from srmdrill.problems.shared.glm import (
    LINK_IGNORED,
    PROBIT_USED,
    X_OMITTED,
    ZERO_AS_ONE,
    BinaryFit,
    draw_binary_fit,
    odds_to_probability,
    starting_value,
    values_used,
    weighted_sum,
)
from srmdrill.problems.shared.mistakes import COMPLEMENT_GIVEN, INTERCEPT_DROPPED

LOGIT_USED = Mistake(
    "logit-link-used",
    "inverts the logit link instead of the model's own",
    r"$e^\eta/(1 + e^\eta)$ belongs to the logit link. The probit link gives $\Phi(\eta)$, and the "
    r"complementary log-log link gives $1 - \exp(-e^\eta)$.",
)
LOG_LOG_USED = Mistake(
    "log-log-link-used",
    "inverts the log-log link instead of the complementary log-log",
    r"The link is $\ln(-\ln(1 - \pi))$, whose inverse is $1 - \exp(-e^\eta)$. The curve "
    r"$\exp(-e^{-\eta})$ is its mirror image.",
)
CLOGLOG_USED = Mistake(
    "cloglog-link-used",
    "inverts the complementary log-log link instead of the probit",
    r"The probit link gives $\Phi(\eta)$, which is read from the normal table.",
)
LOG_USED = Mistake(
    "log-link-used",
    "takes the exponential of the linear predictor as the probability",
    r"$e^\eta$ undoes a log link only. The probit link gives $\Phi(\eta)$, and the complementary "
    r"log-log link gives $1 - \exp(-e^\eta)$.",
)
INNER_SIGN = Mistake(
    "cloglog-inner-sign",
    "changes the sign of the linear predictor in the complementary log-log",
    r"The inverse link is $1 - \exp(-e^\eta)$. Its minus sign goes in front of $e^\eta$, and "
    r"$\eta$ keeps its own sign.",
)
ONE_EXPONENTIAL = Mistake(
    "cloglog-one-exponential",
    "undoes only one of the two logarithms in the complementary log-log",
    r"The link takes two logarithms, so its inverse takes two exponentials: $1 - \exp(-e^\eta)$.",
)
DENSITY_USED = Mistake(
    "normal-density-used",
    "uses the normal density instead of the distribution function",
    r"A probit probability is the area under the normal curve to the left of $\eta$, not the "
    "curve's height there.",
)


class Given(BinaryFit, frozen=True):
    link: Literal["probit", "cloglog"] = "probit"

    def check(self) -> None:
        super().check()
        require(
            self.link == "probit" or weighted_sum(self.slopes, self.x, self.intercept) <= 6,
            "With a linear predictor over 6, the probability is too close to 1 to work out.",
        )


def draw(dice: Dice) -> Given:
    # A negative probit is not in the table, so the statement never prints the answer.
    if dice.chance(0.5):
        return Given(*draw_binary_fit(dice, dice.decimal("-1.6", "-0.15", 2)), "probit")
    return Given(*draw_binary_fit(dice, dice.decimal("-1.6", "0.5", 2)), "cloglog")


def invert_probit(eta: Number, work: Work) -> Number:
    if work.made(CLOGLOG_USED):
        return 1 - work.exp(-work.exp(eta))
    if work.made(DENSITY_USED):
        return work.exp(-(eta**2) / 2) / work.sqrt(work.times_pi(2))
    return work.normal_cdf(eta)


def invert_cloglog(eta: Number, work: Work) -> Number:
    if work.made(LOG_LOG_USED):
        return work.exp(-work.exp(-eta))
    if work.made(PROBIT_USED):
        return work.normal_cdf(eta)
    if work.made(ONE_EXPONENTIAL):
        return 1 - work.exp(-eta)
    wrong = {INNER_SIGN: (lambda: work.exp(-eta)) if eta else None}
    return 1 - work.exp(-work.step("exp_eta", work.exp(eta), wrong))


def solve(g: Given, work: Work) -> None:
    start = starting_value(g.intercept, work)
    eta = work.step("eta", weighted_sum(g.slopes, values_used(g.x, work), start))
    if work.made(LOGIT_USED):
        probability = odds_to_probability(work.exp(eta))
    elif work.made(LOG_USED):
        probability = work.exp(eta)
    else:
        probability = (invert_probit if g.link == "probit" else invert_cloglog)(eta, work)
    work.step("probability", probability, {COMPLEMENT_GIVEN: 1 - probability, LINK_IGNORED: eta})


def parts(g: Given) -> list[Ask]:
    return [
        ask.number("eta", "Calculate the linear predictor in this case.", places=2, alone=False),
        ask.number(
            "probability",
            "Calculate the fitted probability that $y = 1$ in this case.",
            bounds=(0, 1),
        ),
    ]


TYPE = ProblemType(
    title="Probit and complementary log-log probabilities",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        LOGIT_USED,
        COMPLEMENT_GIVEN,
        INTERCEPT_DROPPED,
        LOG_LOG_USED,
        LINK_IGNORED,
        INNER_SIGN,
        LOG_USED,
        ZERO_AS_ONE,
        ONE_EXPONENTIAL,
        PROBIT_USED,
        CLOGLOG_USED,
        X_OMITTED,
        DENSITY_USED,
    ),
    guise=("errors",),
)
