"""Ridge and lasso estimates when each coefficient has one observation to itself."""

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
    ratio,
    require,
    total,
)
from srmdrill.problems.linear_models.penalized_objective import SIGNS_KEPT
from srmdrill.problems.shared.glm import MOST_TERMS
from srmdrill.problems.shared.room import differing

FULL_THRESHOLD = Mistake(
    "threshold-not-halved",
    "shrinks by the whole tuning parameter",
    r"The squared error has derivative $-2(y - \beta)$, and that 2 halves the lasso's pull: it "
    r"shrinks each estimate by $\lambda/2$.",
)
CROSSES_ZERO = Mistake(
    "shrunk-past-zero",
    "shrinks a lasso estimate past zero",
    r"The lasso stops at zero. An observation within $\lambda/2$ of zero has an "
    "estimate of exactly 0.",
)
HARD_THRESHOLD = Mistake(
    "survivors-not-shrunk",
    "leaves the lasso's nonzero estimates unshrunk",
    r"The lasso does more than drop small coefficients: it moves the others "
    r"$\lambda/2$ toward zero.",
)
RIDGE_ZEROED = Mistake(
    "ridge-set-to-zero",
    "sets a small ridge estimate to zero",
    "Ridge regression shrinks every estimate by the same proportion, so none reaches zero. Only "
    "the lasso drops coefficients.",
)
DIVIDED_BY_TUNING = Mistake(
    "ridge-divided-by-tuning",
    "divides by the tuning parameter alone",
    r"The ridge estimate is $y/(1 + \lambda)$, which is the least squares estimate "
    r"when $\lambda = 0$.",
)
RIDGE_HALVED = Mistake(
    "ridge-tuning-halved",
    "halves the tuning parameter in the ridge estimate",
    r"Both ridge terms are squares, so their 2s cancel and leave $y/(1 + \lambda)$. Only the "
    r"lasso has $\lambda/2$.",
)
RIDGE_DOUBLED = Mistake(
    "ridge-tuning-doubled",
    "doubles the tuning parameter in the ridge estimate",
    r"The derivative is $-2(y - \beta) + 2\lambda\beta$. The 2s cancel, which leaves $y/(1 + "
    r"\lambda)$.",
)
RIDGE_POOLED = Mistake(
    "ridge-divided-by-count",
    "puts the number of observations in the ridge divisor",
    r"Each coefficient has one observation to itself, so its divisor is $1 + \lambda$ however "
    "many others there are.",
)
NOT_SHRUNK = Mistake(
    "least-squares-estimate-given",
    "uses the least squares estimates, with no shrinkage",
    "$y_j$ is the estimate when there is no penalty. A penalty pulls it toward zero.",
)
WRONG_WAY = Mistake(
    "shrunk-away-from-zero",
    "moves a negative lasso estimate away from zero",
    r"The lasso moves every estimate toward zero, so for a negative $y$ it adds $\lambda/2$.",
)
LASSO_SCALED = Mistake(
    "lasso-shrunk-in-proportion",
    "uses the ridge formula for the lasso",
    r"Ridge regression divides by $1 + \lambda$. The lasso instead moves each estimate "
    r"$\lambda/2$ toward zero, and stops there.",
)


class Given(Givens, frozen=True):
    y: tuple[Number, ...]
    # The tuning parameter, lambda.
    tuning: Number

    @property
    def by_size(self) -> list[int]:
        """The observations' numbers, from the nearest to zero to the farthest."""
        return sorted(range(1, len(self.y) + 1), key=lambda j: abs(self.y[j - 1]))

    def check(self) -> None:
        require(1 <= len(self.y) <= MOST_TERMS, f"Give from 1 to {MOST_TERMS} values of y.")
        require(self.tuning > 0, "tuning must be positive.")


def draw(dice: Dice) -> Given:
    tuning = dice.whole(2, 9, name="tuning")
    # In tenths: one value below the lasso's threshold, two above it, and one on either side.
    edge = 5 * tuning
    small = dice.whole(3, edge - 2)
    sizes = [small, dice.whole(small + 1, 2 * edge), *dice.sample(range(edge + 3, edge + 70), 2)]
    y = [ratio(size * dice.choice((1, -1)), 10) for size in dice.sample(sizes, len(sizes))]
    return Given(tuple(y), exact(tuning))


def _lasso(y: Number, threshold: Number, work: Work) -> Number | int:
    if abs(y) <= threshold:
        if not (0 < abs(y) < threshold and work.made(CROSSES_ZERO)):
            return 0
    elif work.made(HARD_THRESHOLD):
        return y
    return y - threshold if y > 0 or (y < -threshold and work.made(WRONG_WAY)) else y + threshold


def solve(g: Given, work: Work) -> None:
    small = g.y[g.by_size[0] - 1]
    divisors = differing(
        1 + g.tuning,
        {
            RIDGE_HALVED: 1 + g.tuning / 2,
            RIDGE_DOUBLED: 1 + 2 * g.tuning,
            RIDGE_POOLED: len(g.y) + g.tuning,
        },
        [exact(1), g.tuning],
    )
    work.step(
        "ridge",
        small / (1 + g.tuning),
        {
            RIDGE_ZEROED: 0 if 2 * abs(small) < g.tuning else None,
            DIVIDED_BY_TUNING: lambda: small / g.tuning,
            **{mistake: small / divisor for mistake, divisor in divisors.items()},
            NOT_SHRUNK: small,
        },
    )
    threshold = work.step("threshold", g.tuning / 2, {FULL_THRESHOLD: g.tuning})
    scaled = work.made(LASSO_SCALED)
    lasso = [
        work.step(f"lasso_{j}", y / (1 + g.tuning) if scaled else _lasso(y, threshold, work))
        for j, y in enumerate(g.y, 1)
    ]
    work.step(
        "lasso_norm",
        total(abs(estimate) for estimate in lasso),
        {
            SIGNS_KEPT: (lambda: total(lasso)) if min(lasso) < 0 else None,
            NOT_SHRUNK: lambda: total(abs(y) for y in g.y),
        },
    )


def parts(g: Given) -> list[Ask]:
    small, large = g.by_size[0], g.by_size[-1]
    return [
        ask.number("ridge", rf"Calculate the ridge estimate of $\beta_{{{small}}}$."),
        ask.number(f"lasso_{large}", rf"Calculate the lasso estimate of $\beta_{{{large}}}$."),
        ask.number(
            "lasso_norm",
            "Calculate the sum of the absolute values of the lasso estimates.",
            bounds=(0, None),
        ),
    ]


TYPE = ProblemType(
    title="Ridge and lasso estimates in the simplest design",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        FULL_THRESHOLD,
        CROSSES_ZERO,
        RIDGE_ZEROED,
        HARD_THRESHOLD,
        DIVIDED_BY_TUNING,
        SIGNS_KEPT,
        WRONG_WAY,
        RIDGE_HALVED,
        RIDGE_DOUBLED,
        LASSO_SCALED,
        NOT_SHRUNK,
        RIDGE_POOLED,
    ),
    alike=[(RIDGE_DOUBLED, RIDGE_POOLED)],
)
