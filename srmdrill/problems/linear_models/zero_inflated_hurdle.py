"""Probabilities and moments of a zero-inflated or a hurdle Poisson count."""

from typing import Literal

from srmdrill.engine import Ask, Dice, Givens, Mistake, Number, ProblemType, Work, ask, require
from srmdrill.problems.shared.glm import FACTORIAL_OMITTED, VARIANCE_AS_MEAN, poisson_probability

MODELS_SWAPPED = Mistake(
    "zero-models-swapped",
    "swaps the zero-inflated and hurdle models",
    "In a zero-inflated model the Poisson part can give zeros too. In a hurdle model it cannot, so "
    r"its probabilities are divided by $1 - e^{-\mu}$.",
)
POISSON_ZEROS_MISSED = Mistake(
    "poisson-zeros-missed",
    "forgets the zeros from the Poisson part",
    "A zero-inflated count is zero in two ways: for certain, or by chance in the Poisson part.",
)
NOT_RESCALED = Mistake(
    "poisson-not-rescaled",
    "uses the Poisson probabilities without rescaling them",
    r"The positive counts share only the probability that the zeros leave, so each Poisson "
    "probability is multiplied by the same factor.",
)
SECOND_MOMENT = Mistake(
    "second-moment-as-variance",
    "gives the second moment as the variance",
    "The variance is the second moment less the square of the mean.",
)
SHARES_SWAPPED = Mistake(
    "zero-share-swapped",
    "swaps the probability of the zero group with its complement",
    r"The probability given, $\pi$, goes with the zeros. The Poisson part has the weight $1 - "
    r"\pi$.",
)
POISSON_ZERO_ONLY = Mistake(
    "poisson-zero-only",
    "gives the plain Poisson probability of zero",
    r"$e^{-\mu}$ holds only within the Poisson part. Weight it by $1 - \pi$, and add the $\pi$ "
    "whose count is always zero.",
)
ZEROS_UNWEIGHTED = Mistake(
    "poisson-zeros-unweighted",
    "adds the Poisson probability of zero without its weight",
    r"Only the share $1 - \pi$ follows the Poisson part, so it adds $(1 - \pi)e^{-\mu}$.",
)
CERTAIN_ZEROS_MISSED = Mistake(
    "certain-zeros-missed",
    "forgets the group whose count is always zero",
    r"$(1 - \pi)e^{-\mu}$ counts the zeros from the Poisson part. Add $\pi$ for those that are "
    "certain.",
)
ZERO_SHARE_ADDED = Mistake(
    "zero-share-added",
    "adds the probability of the zero group to a positive count's",
    r"The extra mass $\pi$ sits at zero only. A positive count can come only from the Poisson "
    "part.",
)
HURDLE_FORGOTTEN = Mistake(
    "hurdle-crossing-omitted",
    "leaves out the probability of crossing the hurdle",
    "The truncated Poisson distribution holds once the hurdle is crossed, so multiply by the "
    r"chance of that, $1 - \pi$.",
)
TRUNCATION_MULTIPLIED = Mistake(
    "truncation-multiplied",
    "multiplies by the Poisson probability of a positive count",
    r"Removing the zeros leaves probabilities that add to $1 - e^{-\mu}$. Divide by that to make "
    "them add to 1.",
)
SCALED_VARIANCE = Mistake(
    "mixture-as-scaled-count",
    "scales the Poisson variance by the square of its weight",
    "The count is not a constant times a Poisson count. The weight multiplies each probability, "
    "and so the second moment, once.",
)
OUTER_WEIGHT_LOST = Mistake(
    "variance-weight-omitted",
    "leaves the Poisson part's weight off the variance",
    r"A zero-inflated variance is $(1 - \pi)\mu(1 + \pi\mu)$. The first factor is needed, as it "
    "is in the mean.",
)
MU_SQUARED = Mistake(
    "poisson-second-moment-as-square",
    "takes the Poisson second moment to be the square of its mean",
    "A second moment is the variance plus the square of the mean, which for the Poisson part is "
    r"$\mu + \mu^2$.",
)
MU_SUBTRACTED = Mistake(
    "poisson-mean-subtracted",
    "subtracts the square of the Poisson parameter instead of the mean's",
    r"The variance takes off the square of the mean of $y$, which is not $\mu$ once the zeros are "
    "allowed for.",
)


class Given(Givens, frozen=True):
    model: Literal["zero-inflated", "hurdle"]
    # The probability of a certain zero, or in a hurdle model of any zero.
    pi: Number
    mu: Number
    count: int = 1

    def check(self) -> None:
        require(0 < self.pi < 1, "pi must lie between 0 and 1.")
        require(0 < self.mu <= 50, "mu must be positive, and at most 50.")
        require(1 <= self.count <= 50, "count must be from 1 to 50.")


def draw(dice: Dice) -> Given:
    return Given(
        dice.choice(("zero-inflated", "hurdle")),
        dice.decimal("0.15", "0.7", 2, name="pi"),
        dice.decimal("0.6", "2.6", 1, name="mu"),
        dice.whole(1, 3, name="count"),
    )


def weigh_poisson(g: Given, pi: Number, at_zero: Number, work: Work) -> Number:
    """Finds the probability of zero, and returns the factor on each Poisson probability."""
    if (g.model == "hurdle") != work.made(MODELS_SWAPPED):
        work.step("p_zero", pi)
        return work.step(
            "factor",
            (1 - pi) / (1 - at_zero),
            {
                NOT_RESCALED: 1,
                HURDLE_FORGOTTEN: lambda: 1 / (1 - at_zero),
                TRUNCATION_MULTIPLIED: lambda: (1 - pi) * (1 - at_zero),
            },
        )
    work.step(
        "p_zero",
        pi + (1 - pi) * at_zero,
        {
            POISSON_ZEROS_MISSED: pi,
            POISSON_ZERO_ONLY: at_zero,
            ZEROS_UNWEIGHTED: lambda: pi + at_zero,
            CERTAIN_ZEROS_MISSED: lambda: (1 - pi) * at_zero,
        },
    )
    return work.step("factor", 1 - pi, {NOT_RESCALED: 1})


def solve(g: Given, work: Work) -> None:
    at_zero = work.step("poisson_zero", work.exp(-g.mu))
    pi = 1 - g.pi if 2 * g.pi != 1 and work.made(SHARES_SWAPPED) else g.pi
    factor = weigh_poisson(g, pi, at_zero, work)
    poisson = work.step("poisson", poisson_probability(g.count, g.mu, at_zero, work))
    inflated = g.model == "zero-inflated"
    work.step(
        "p_count",
        factor * poisson,
        {ZERO_SHARE_ADDED: (lambda: pi + factor * poisson) if inflated else None},
    )
    mean = work.step("mean", factor * g.mu)
    second = work.step(
        "second_moment", factor * (g.mu + g.mu**2), {MU_SQUARED: lambda: factor * g.mu**2}
    )
    work.step(
        "variance",
        second - mean**2,
        {
            VARIANCE_AS_MEAN: mean,
            SECOND_MOMENT: second,
            SCALED_VARIANCE: lambda: factor**2 * g.mu,
            MU_SUBTRACTED: lambda: second - g.mu**2,
            OUTER_WEIGHT_LOST: (lambda: g.mu * (1 + pi * g.mu)) if inflated else None,
        },
    )


def parts(g: Given) -> list[Ask]:
    asks = [
        ask.number("p_zero", r"Calculate $\Pr(y = 0)$.", bounds=(0, 1)),
        ask.number("p_count", rf"Calculate $\Pr(y = {g.count})$.", bounds=(0, 1)),
        ask.number("mean", "Calculate the mean of $y$.", places=3, bounds=(0, None)),
        ask.number("variance", "Calculate the variance of $y$.", bounds=(0, None)),
    ]
    return asks[1:] if g.model == "hurdle" else asks


TYPE = ProblemType(
    title="Zero-inflated and hurdle counts",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        MODELS_SWAPPED,
        POISSON_ZEROS_MISSED,
        NOT_RESCALED,
        VARIANCE_AS_MEAN,
        SECOND_MOMENT,
        SHARES_SWAPPED,
        POISSON_ZERO_ONLY,
        ZEROS_UNWEIGHTED,
        HURDLE_FORGOTTEN,
        CERTAIN_ZEROS_MISSED,
        FACTORIAL_OMITTED,
        SCALED_VARIANCE,
        ZERO_SHARE_ADDED,
        OUTER_WEIGHT_LOST,
        MU_SQUARED,
        MU_SUBTRACTED,
        TRUNCATION_MULTIPLIED,
    ),
)
