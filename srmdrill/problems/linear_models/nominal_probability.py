"""Category probabilities from a generalized logit model."""

from srmdrill.engine import (
    OTHER_ROUTE,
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
    total,
)
from srmdrill.problems.shared.glm import (
    MOST_TERMS,
    ODDS_AS_PROBABILITY,
    SLOPES_DROPPED,
    X_OMITTED,
    check_predictor,
    odds_to_probability,
    starting_value,
    values_used,
)
from srmdrill.problems.shared.mistakes import COMPLEMENT_GIVEN, INTERCEPT_DROPPED, LOG_RATIO

BASE_OMITTED = Mistake(
    "base-category-omitted",
    "leaves the base category out of the denominator",
    "The base category has a linear predictor of 0, so it adds $e^0 = 1$ to the denominator.",
)
SEPARATE_LOGITS = Mistake(
    "separate-binary-logits",
    "treats each category as its own binary logit",
    r"$e^\eta/(1 + e^\eta)$ is a category's share of itself and the base alone. The denominator "
    "needs a term for every category.",
)
WRONG_BASE = Mistake(
    "wrong-base-category",
    "compares with the base category instead of the one named",
    r"$e^{\eta_j}$ compares category $j$ with the base. To compare it with category $k$, divide by "
    r"$e^{\eta_k}$.",
)
BASE_GIVEN = Mistake(
    "base-probability-given",
    "gives the base category's probability",
    r"A numerator of 1 belongs to the base category. Any other category has its own $e^\eta$ "
    "there.",
)
NOT_EXPONENTIATED = Mistake(
    "logits-not-exponentiated",
    "uses the linear predictors without exponentiating them",
    "Each linear predictor is the logarithm of a ratio of probabilities. Exponentiate it before "
    "adding or dividing.",
)
EXPONENTS_SUMMED = Mistake(
    "logits-summed",
    "adds the linear predictors before exponentiating",
    r"The denominator has a separate $e^\eta$ for each category. The exponential of a sum is "
    "their product, not their sum.",
)
SIGNS_REVERSED = Mistake(
    "logit-signs-reversed",
    "puts the base category on top in each logit",
    r"Each equation gives $\ln(\pi_j/\pi_{\text{base}})$, so category $j$ has the weight "
    r"$e^{\eta_j}$, with no minus sign.",
)
RATIO_INVERTED = Mistake(
    "probability-ratio-inverted",
    "inverts the ratio of the probabilities",
    "The category that is named first goes on top.",
)


class Given(Givens, frozen=True):
    # One of each for every category but the last, which is the base.
    intercepts: tuple[Number, ...]
    slopes: tuple[Number, ...]
    x: Number
    # The category whose probability is asked, counting from 1.
    category: int = 1

    def check(self) -> None:
        count = len(self.intercepts)
        require(count == len(self.slopes), "Give one slope for each intercept.")
        require(2 <= count <= MOST_TERMS, f"Give from 2 to {MOST_TERMS} intercepts.")
        require(1 <= self.category <= count + 1, f"category must be from 1 to {count + 1}.")
        for intercept, slope in zip(self.intercepts, self.slopes, strict=True):
            check_predictor([intercept], [slope], [self.x])


def draw(dice: Dice) -> Given:
    count, x = dice.whole(2, 3), dice.decimal(2, 12, 0, name="x")
    slopes = tuple(dice.decimal("0.02", "0.15", 2) * dice.choice((1, -1)) for _ in range(count))
    intercepts = tuple(dice.decimal(-1, 1, 1) - rounded(slope * x, 1) for slope in slopes)
    dice.require(all(intercepts))
    return Given(intercepts, slopes, x, dice.whole(1, count + 1))


def odds_against_base(j: int, g: Given, work: Work) -> tuple[Number, Number]:
    """Category j's linear predictor, and its exponential."""
    start = starting_value(g.intercepts[j - 1], work)
    (x,) = values_used([g.x], work)
    eta = work.step(
        f"eta_{j}", start + g.slopes[j - 1] * x, {SLOPES_DROPPED: start if g.x else None}
    )
    return eta, work.step(
        f"odds_{j}", work.exp(eta), {NOT_EXPONENTIATED: eta, SIGNS_REVERSED: lambda: work.exp(-eta)}
    )


def solve(g: Given, work: Work) -> None:
    logits = [odds_against_base(j + 1, g, work) for j in range(len(g.slopes))]
    etas, odds = [eta for eta, _ in logits], [own for _, own in logits]
    denominator = work.step(
        "denominator",
        total([1, *odds]),
        {BASE_OMITTED: lambda: total(odds), EXPONENTS_SUMMED: lambda: 1 + work.exp(total(etas))},
    )
    if g.category > len(odds):
        work.step("probability", 1 / denominator, {COMPLEMENT_GIVEN: lambda: 1 - 1 / denominator})
    else:
        own = odds[g.category - 1]
        work.step(
            "probability",
            own / denominator,
            {
                SEPARATE_LOGITS: lambda: odds_to_probability(own),
                ODDS_AS_PROBABILITY: own,
                BASE_GIVEN: (lambda: 1 / denominator) if own != 1 else None,
                COMPLEMENT_GIVEN: lambda: 1 - own / denominator,
            },
        )

    def from_probabilities() -> Number:
        first, second = (work.step(f"probability_{j}", odds[j - 1] / denominator) for j in (1, 2))
        return first / second

    work.step(
        "relative",
        odds[0] / odds[1],
        {
            WRONG_BASE: odds[0],
            RATIO_INVERTED: lambda: odds[1] / odds[0],
            LOG_RATIO: lambda: etas[0] - etas[1],
            OTHER_ROUTE: from_probabilities,
        },
    )


def parts(g: Given) -> list[Ask]:
    return [
        ask.number(
            "probability",
            f"Calculate the fitted probability of category {g.category} for this customer.",
            bounds=(0, 1),
        ),
        ask.number(
            "relative",
            "Calculate the ratio of the fitted probability of category 1 to that of category 2 "
            "for this customer.",
            bounds=(0, None),
        ),
    ]


TYPE = ProblemType(
    title="Probabilities for a nominal response",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        BASE_OMITTED,
        SEPARATE_LOGITS,
        WRONG_BASE,
        INTERCEPT_DROPPED,
        RATIO_INVERTED,
        ODDS_AS_PROBABILITY,
        LOG_RATIO,
        BASE_GIVEN,
        NOT_EXPONENTIATED,
        COMPLEMENT_GIVEN,
        X_OMITTED,
        SLOPES_DROPPED,
        EXPONENTS_SUMMED,
        SIGNS_REVERSED,
    ),
    remarks={
        ODDS_AS_PROBABILITY: "With several categories, each has odds against the base, "
        "and the divisor is one plus all of those odds."
    },
)
