"""Cp, AIC and BIC for least squares in the forms of ISLR's second edition."""

from typing import Literal

from srmdrill.engine import (
    OTHER_ROUTE,
    Ask,
    Dice,
    Mistake,
    Number,
    ProblemType,
    Work,
    ratio,
    require,
)
from srmdrill.problems.shared.criteria import (
    BIC_PENALTY_DOUBLED,
    CRITERIA_SWAPPED,
    OWN_VARIANCE,
    PENALTY_HALVED,
    PENALTY_OMITTED,
    PENALTY_SUBTRACTED,
    ask_criteria,
    pick_lowest,
    size_penalty,
)
from srmdrill.problems.shared.mistakes import (
    FACTOR_AS_LEVELS,
    FACTOR_AS_ONE,
    LARGEST_CHOSEN,
    LOG_BASE_10,
    SD_NOT_SQUARED,
    VARIANCE_SQUARED,
)
from srmdrill.problems.shared.model_sizes import (
    INTERCEPT_AS_SLOPE,
    RESIDUAL_DF_AS_COUNT,
    SIZE_GUISE,
    SIZES,
    SizedModels,
    count_slopes,
    draw_falling_rss,
    draw_sizes,
    require_degrees_of_freedom,
    require_positive_rss,
)
from srmdrill.problems.shared.models import model_names, require_one_per_model

NOT_AVERAGED = Mistake(
    "criterion-not-averaged",
    "leaves out the division by n",
    "ISLR's criteria estimate a mean squared error, so the penalised RSS is divided by $n$.",
)
FIRST_EDITION = Mistake(
    "first-edition-scaling",
    "also divides by the variance estimate",
    r"ISLR's first edition divides by $n\hat\sigma^2$. That ranks models alike, but the second "
    "edition, which this problem follows, divides by $n$ alone.",
)
VARIANCE_LEFT_OUT = Mistake(
    "penalty-variance-omitted",
    "leaves the variance out of the penalty",
    "The penalty is added to an RSS, so it needs the same units. That is what its factor "
    r"$\hat\sigma^2$ is for.",
)
FREES_FORM = Mistake(
    "frees-form",
    "uses Frees' form of Cp",
    r"That is $\text{RSS}/\hat\sigma^2 - n + 2p$, the form in Frees. It ranks models in the same "
    "order, but this problem follows ISLR.",
)
PENALTY_ALONE_AVERAGED = Mistake(
    "only-penalty-averaged",
    "divides only the penalty by n",
    "The RSS and the penalty are added first, and the whole sum is divided by $n$.",
)

Criterion = Literal["cp", "aic", "bic"]


class Given(SizedModels, frozen=True):
    n: int
    slopes: tuple[int, ...]
    rss: tuple[Number, ...]
    # From the full model: its error variance, or else its residual standard error.
    sigma2: Number | None = None
    s: Number | None = None
    # The one criterion to ask for. Without it, Cp and BIC.
    criterion: Criterion | None = None

    @property
    def criteria(self) -> tuple[str, ...]:
        return (self.criterion,) if self.criterion else ("cp", "bic")

    def check(self) -> None:
        require_one_per_model(slopes=self.slopes, rss=self.rss)
        require_degrees_of_freedom(self.n, self.slopes)
        require_positive_rss(self.rss)
        spreads = [value for value in (self.sigma2, self.s) if value is not None]
        require(len(spreads) == 1 and spreads[0] > 0, "Give a positive sigma2 or s, but not both.")
        self.check_names(self.slopes)


CRITERIA: tuple[Criterion, ...] = ("cp", "aic", "bic")


def draw(dice: Dice) -> Given:
    size = dice.choice(SIZES)
    slopes, levels = draw_sizes(dice, dice.choice((1, 2, 2, 3, 3)), size)
    n = dice.whole(20, 100, 5, name="n")
    criterion = dice.choice(CRITERIA) if len(slopes) > 1 else None
    s = dice.whole(3, 12) if dice.chance(0.5) else None
    variance = s * s if s else dice.whole(8, 90)
    rss = draw_falling_rss(dice, n, slopes, variance, 4 if criterion == "bic" else 2)
    return Given(
        n,
        tuple(slopes),
        tuple(ratio(value, 1) for value in rss),
        sigma2=None if s else ratio(variance, 1),
        s=ratio(s, 1) if s else None,
        criterion=criterion,
        size=size,
        levels=levels,
        tabled=len(slopes) + dice.whole(0, 1) > 2,
    )


def score(
    g: Given, work: Work, criterion: str, name: str, k: int, rss: Number, sigma2: Number
) -> Number:
    d = count_slopes(work, k, g.levels)
    if g.size == "df" and work.made(RESIDUAL_DF_AS_COUNT):
        d = g.n - k - 1
    if work.made(INTERCEPT_AS_SLOPE):
        d += 1
    variance = rss / (g.n - k - 1) if work.made(OWN_VARIANCE) else sigma2
    charge = size_penalty(work, criterion, d, g.n)
    penalty = charge if work.made(VARIANCE_LEFT_OUT) else charge * variance
    penalised = rss - penalty if work.made(PENALTY_SUBTRACTED) else rss + penalty
    return work.step(
        f"{criterion}_{name}",
        penalised / g.n,
        {
            NOT_AVERAGED: penalised,
            FIRST_EDITION: lambda: penalised / (g.n * variance),
            PENALTY_OMITTED: lambda: rss / g.n,
            PENALTY_ALONE_AVERAGED: lambda: rss + ratio(penalty, g.n),
            FREES_FORM: (lambda: rss / variance - g.n + 2 * (d + 1)) if criterion == "cp" else None,
            OTHER_ROUTE: lambda: rss / g.n + charge * variance / g.n,
        },
    )


def solve(g: Given, work: Work) -> None:
    if g.s is not None:
        sigma2 = work.step("sigma2", g.s**2, {SD_NOT_SQUARED: g.s})
    elif (stated := g.sigma2) is not None:
        sigma2 = work.step("sigma2", stated, {VARIANCE_SQUARED: lambda: stated**2})
    models = list(zip(model_names(g.rss), g.slopes, g.rss, strict=True))
    scores = {
        criterion: {
            name: score(g, work, criterion, name, k, rss, sigma2) for name, k, rss in models
        }
        for criterion in g.criteria
    }
    pick_lowest(work, g.criteria[0], scores[g.criteria[0]])


def parts(g: Given) -> list[Ask]:
    return ask_criteria(g.criteria, g.rss)


TYPE = ProblemType(
    title="Cp, AIC and BIC in ISLR's forms",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        SD_NOT_SQUARED,
        OWN_VARIANCE,
        INTERCEPT_AS_SLOPE,
        NOT_AVERAGED,
        FIRST_EDITION,
        LOG_BASE_10,
        BIC_PENALTY_DOUBLED,
        PENALTY_HALVED,
        FACTOR_AS_ONE,
        FACTOR_AS_LEVELS,
        LARGEST_CHOSEN,
        CRITERIA_SWAPPED,
        VARIANCE_LEFT_OUT,
        PENALTY_ALONE_AVERAGED,
        FREES_FORM,
        PENALTY_SUBTRACTED,
        PENALTY_OMITTED,
        RESIDUAL_DF_AS_COUNT,
        VARIANCE_SQUARED,
    ),
    alike=[(INTERCEPT_AS_SLOPE, FACTOR_AS_LEVELS)],
    guise=SIZE_GUISE,
)
