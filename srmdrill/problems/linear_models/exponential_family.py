"""The mean, variance and canonical link of a member of the linear exponential family."""

from collections.abc import Callable
from typing import Literal, NamedTuple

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
from srmdrill.problems.shared.averages import ROOT_TAKEN
from srmdrill.problems.shared.glm import VARIANCE_AS_MEAN, VARIANCE_AS_SQUARE, odds_to_probability
from srmdrill.problems.shared.mistakes import COMPLEMENT_GIVEN

DISPERSION_OMITTED = Mistake(
    "dispersion-omitted",
    "leaves out the dispersion parameter",
    r"$b''(\theta)$ is the variance function. The variance is $\phi$ times it.",
)
AVERAGING_IGNORED = Mistake(
    "averaging-ignored",
    "gives the variance of one observation for that of the average",
    "An average of $w$ independent observations has $1/w$ of the variance of one.",
)
WEIGHT_MULTIPLIED = Mistake(
    "weight-multiplied",
    "multiplies the variance by the number of observations",
    "That gives the variance of their sum. An average varies less, so divide instead.",
)
LOG_AS_CANONICAL = Mistake(
    "log-as-canonical-link",
    "takes the log link to be canonical",
    r"The log link is popular for any positive mean, but the canonical link is the one that gives "
    r"$\theta$ from $\mu$. That is the logarithm only for the Poisson distribution.",
)
LINK_INVERTED = Mistake(
    "link-inverted",
    "gives the inverse of the link",
    r"$b'$ takes $\theta$ to the mean. The link goes the other way, from the mean to $\theta$.",
)
NOT_DIFFERENTIATED = Mistake(
    "cumulant-as-mean",
    "takes b(θ) itself for the mean",
    r"The mean is the first derivative, $b'(\theta)$.",
)
THETA_AS_MEAN = Mistake(
    "theta-as-mean",
    "takes θ for the mean",
    r"$\theta$ is the mean only for the normal distribution. In general the mean is $b'(\theta)$.",
)
POISSON_MEAN = Mistake(
    "mean-as-exp-theta",
    "takes the mean to be the exponential of θ",
    r"$e^\theta$ is the mean only when $b(\theta) = e^\theta$, as for the Poisson distribution. "
    "Differentiate this distribution's own $b$.",
)
CHAIN_RULE = Mistake(
    "chain-rule-missed",
    "leaves out the inner derivative when differentiating b",
    r"$b$ is a function of a function of $\theta$, so multiply by the derivative of the inner one.",
)
DISPERSION_DIVIDED = Mistake(
    "dispersion-divided",
    "divides by the dispersion instead of multiplying",
    "A larger dispersion means more variation, so it multiplies the variance.",
)
DISPERSION_SQUARED = Mistake(
    "dispersion-squared",
    "squares the dispersion parameter",
    r"$\phi$ is already on the scale of a variance: it is $\sigma^2$ for the normal distribution.",
)
ROOT_OF_WEIGHT = Mistake(
    "variance-over-root-n",
    "divides a variance by the root of the number averaged",
    "Averaging $w$ observations divides the variance by $w$. It is the standard deviation that "
    r"is divided by $\sqrt{w}$.",
)

Name = Literal["normal", "poisson", "bernoulli", "geometric", "gamma", "inverse-gaussian"]

IDENTITY, LOG, EXP = r"\mu", r"\ln \mu", r"e^{\mu}"
LOGIT, LOGISTIC = r"\ln[\mu/(1 - \mu)]", r"e^{\mu}/(1 + e^{\mu})"
LOG_SHARE, EXP_ODDS = r"\ln[\mu/(1 + \mu)]", r"e^{\mu}/(1 - e^{\mu})"
RECIPROCAL, INVERSE_SQUARE, INVERSE_ROOT = r"-1/\mu", r"-1/(2\mu^2)", r"1/\sqrt{-2\mu}"


class Family(NamedTuple):
    # b'(theta), and b''(theta) in terms of the mean.
    mean: Callable[[Number, Work], Number]
    variance_function: Callable[[Number], Number | int]
    link: str
    # None where the link is its own inverse.
    inverse: str | None
    options: tuple[str, ...]


FAMILIES: dict[Name, Family] = {
    "normal": Family(
        lambda t, _: t, lambda _: 1, IDENTITY, None, (IDENTITY, LOG, EXP, LOGIT, RECIPROCAL)
    ),
    "poisson": Family(
        lambda t, w: w.exp(t), lambda m: m, LOG, EXP, (LOG, EXP, IDENTITY, LOGIT, RECIPROCAL)
    ),
    "bernoulli": Family(
        lambda t, w: odds_to_probability(w.exp(t)),
        lambda m: m * (1 - m),
        LOGIT,
        LOGISTIC,
        (LOG, LOGIT, LOGISTIC, LOG_SHARE, EXP_ODDS),
    ),
    "geometric": Family(
        lambda t, w: w.exp(t) / (1 - w.exp(t)),
        lambda m: m * (1 + m),
        LOG_SHARE,
        EXP_ODDS,
        (LOG, LOGIT, LOGISTIC, LOG_SHARE, EXP_ODDS),
    ),
    "gamma": Family(
        lambda t, _: -1 / t,
        lambda m: m**2,
        RECIPROCAL,
        None,
        (IDENTITY, LOG, RECIPROCAL, INVERSE_ROOT, INVERSE_SQUARE),
    ),
    "inverse-gaussian": Family(
        lambda t, w: 1 / w.sqrt(-2 * t),
        lambda m: m**3,
        INVERSE_SQUARE,
        INVERSE_ROOT,
        (IDENTITY, LOG, RECIPROCAL, INVERSE_ROOT, INVERSE_SQUARE),
    ),
}
# What students reach for instead: b itself, b' without its inner derivative, and a like link.
CUMULANTS: dict[Name, Callable[[Number, Work], Number]] = {
    "bernoulli": lambda t, w: w.ln(1 + w.exp(t)),
    "geometric": lambda t, w: -w.ln(1 - w.exp(t)),
    "gamma": lambda t, w: -w.ln(-t),
    "inverse-gaussian": lambda t, w: -w.sqrt(-2 * t),
}
OUTER_DERIVATIVES: dict[Name, Callable[[Number, Work], Number]] = {
    "bernoulli": lambda t, w: 1 / (1 + w.exp(t)),
    "geometric": lambda t, w: 1 / (1 - w.exp(t)),
    "inverse-gaussian": lambda t, w: 1 / (2 * w.sqrt(-2 * t)),
}
COUNTS: tuple[Name, ...] = ("poisson", "bernoulli", "geometric")
AMOUNTS: tuple[Name, ...] = ("gamma", "inverse-gaussian")


class Given(Givens, frozen=True):
    family: Name
    theta: Number
    phi: Number = exact(1)
    # How many independent observations are averaged.
    weight: int = 1

    def check(self) -> None:
        require(self.phi > 0, "phi must be positive.")
        require(self.weight >= 1, "weight must be at least 1.")
        if self.family in COUNTS:
            require(self.phi == 1, f"phi must be 1 for the {self.family} family.")
            require(abs(self.theta) <= 30, "theta must lie between -30 and 30.")
        if self.family in (*AMOUNTS, "geometric"):
            require(self.theta < 0, f"theta must be negative for the {self.family} family.")


def draw(dice: Dice) -> Given:
    family = dice.choice((*COUNTS, *AMOUNTS, "gamma"))
    weight = dice.choice((2, 4, 5, 8, 10, 20, 25))
    if family in COUNTS:
        return Given(family, dice.decimal("-1.8", "-0.3", 2), weight=weight)
    theta = dice.decimal("-0.6" if family == "gamma" else "-0.2", "-0.02", 2)
    return Given(family, theta, dice.decimal("0.2", "0.9", 1), dice.choice((1, weight, weight)))


def find_mean(g: Given, work: Work) -> Number:
    mu = FAMILIES[g.family].mean(g.theta, work)
    cumulant, outer = CUMULANTS.get(g.family), OUTER_DERIVATIVES.get(g.family)
    return work.step(
        "mean",
        mu,
        {
            NOT_DIFFERENTIATED: (lambda: cumulant(g.theta, work)) if cumulant else None,
            CHAIN_RULE: (lambda: outer(g.theta, work)) if outer else None,
            COMPLEMENT_GIVEN: (lambda: 1 - mu) if g.family == "bernoulli" else None,
            THETA_AS_MEAN: g.theta if g.family != "normal" else None,
            POISSON_MEAN: (lambda: work.exp(g.theta)) if g.family != "poisson" else None,
        },
    )


def disperse(shape: Number, phi: Number, work: Work) -> Number:
    if phi != 1:
        if work.made(DISPERSION_OMITTED):
            return shape
        if work.made(DISPERSION_DIVIDED):
            return shape / phi
        if work.made(DISPERSION_SQUARED):
            return phi**2 * shape
    return phi * shape


def solve(g: Given, work: Work) -> None:
    family = FAMILIES[g.family]
    mu = find_mean(g, work)
    shape = work.step(
        "variance_function",
        family.variance_function(mu),
        {
            VARIANCE_AS_MEAN: mu if g.family != "poisson" else None,
            VARIANCE_AS_SQUARE: (lambda: mu**2) if g.family != "gamma" else None,
        },
    )
    single = disperse(shape, g.phi, work)
    if g.weight == 1:
        work.step("variance", single, {ROOT_TAKEN: lambda: work.sqrt(single)})
    else:
        work.step(
            "variance",
            single / g.weight,
            {
                AVERAGING_IGNORED: single,
                WEIGHT_MULTIPLIED: lambda: single * g.weight,
                ROOT_OF_WEIGHT: lambda: single / work.sqrt(g.weight),
                ROOT_TAKEN: lambda: work.sqrt(single / g.weight),
            },
        )
    work.record(
        "link",
        family.link,
        {
            LOG_AS_CANONICAL: LOG if family.link != LOG else None,
            LINK_INVERTED: family.inverse,
        },
    )


def parts(g: Given) -> list[Ask]:
    subject = "$y$" if g.weight == 1 else r"$\bar y$"
    links = {link: rf"$g(\mu) = {link}$" for link in FAMILIES[g.family].options}
    return [
        ask.number("mean", "Calculate the mean of $y$.", alone=False),
        ask.number("variance", f"Calculate the variance of {subject}.", bounds=(0, None)),
        ask.choice("link", "Determine the canonical link function.", links),
    ]


TYPE = ProblemType(
    title="Moments and canonical link of an exponential family",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        DISPERSION_OMITTED,
        AVERAGING_IGNORED,
        WEIGHT_MULTIPLIED,
        VARIANCE_AS_MEAN,
        LOG_AS_CANONICAL,
        LINK_INVERTED,
        NOT_DIFFERENTIATED,
        THETA_AS_MEAN,
        POISSON_MEAN,
        CHAIN_RULE,
        DISPERSION_DIVIDED,
        ROOT_OF_WEIGHT,
        VARIANCE_AS_SQUARE,
        DISPERSION_SQUARED,
        COMPLEMENT_GIVEN,
        ROOT_TAKEN,
    ),
    alike=[(CHAIN_RULE, COMPLEMENT_GIVEN)],
    cancels={CHAIN_RULE: ("variance",), COMPLEMENT_GIVEN: ("variance",)},
)
