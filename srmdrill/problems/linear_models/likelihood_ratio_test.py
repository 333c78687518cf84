"""The likelihood ratio test of nested models, from log-likelihoods or deviances."""

from collections.abc import Callable
from itertools import pairwise
from typing import Literal

from srmdrill.engine import (
    Ask,
    Dice,
    Mistake,
    Number,
    ProblemType,
    Work,
    ask,
    exact,
    ratio,
    require,
    rounded,
)
from srmdrill.problems.shared.criteria import draw_log_likelihood
from srmdrill.problems.shared.critical_values import critical_value
from srmdrill.problems.shared.mistakes import (
    DECISION_REVERSED,
    FACTOR_2_LOST,
    FACTOR_AS_LEVELS,
    FACTOR_AS_ONE,
)
from srmdrill.problems.shared.model_sizes import (
    SIZE_GUISE,
    SIZES,
    SizedModels,
    count_slopes,
    require_degrees_of_freedom,
)
from srmdrill.problems.shared.model_tests import (
    ALL_SLOPES_TESTED,
    ALPHA,
    ALPHAS,
    INTERCEPT_TESTED,
    RESIDUAL_DF_USED,
    ask_decision,
    decide,
    degrees_looked_up,
    draw_statistic,
    offered_degrees,
    require_level,
)
from srmdrill.problems.shared.models import require_one_per_model
from srmdrill.problems.shared.room import differing

WRONG_PAIR = Mistake(
    "wrong-pair-of-models",
    "compares the wrong pair of models",
    "The test compares the model with every term in question against the same model without just "
    "those terms. Any other fit is not needed.",
)
DEVIANCE_DOUBLED = Mistake(
    "deviance-gap-doubled",
    "doubles the difference in deviance",
    "A deviance already holds the factor of 2, so the drop in deviance is the statistic itself.",
)
ALL_COEFFICIENTS = Mistake(
    "df-of-larger-model",
    "takes the larger model's number of coefficients as the degrees of freedom",
    "The test has one degree of freedom for each coefficient that is tested.",
)
LARGEST_LEFT_OUT = Mistake(
    "largest-model-left-out",
    "compares the two smaller models",
    "The hypothesis is about coefficients of the largest model, so that model is one of the two "
    "that are compared.",
)
DEVIANCE_HALVED = Mistake(
    "deviance-gap-halved",
    "halves the difference in deviance",
    "Half the drop in deviance is the gain in log-likelihood. The statistic is twice that gain, "
    "which is the whole drop.",
)
FITS_DIVIDED = Mistake(
    "fits-divided",
    "divides one model's log-likelihood or deviance by the other's",
    "The ratio in the test's name is of likelihoods. On the log scale it becomes a difference.",
)
OVER_DF = Mistake(
    "chi-square-over-df",
    "divides the statistic by its degrees of freedom",
    "An $F$ statistic is divided by the number of coefficients tested. A chi-square statistic is "
    "not: that number picks the column of the table.",
)
ONE_MODEL = Mistake(
    "one-model-as-statistic",
    "takes the larger model's fit alone as the statistic",
    "The statistic measures how much the fit improves, so it is a difference between the two "
    "models.",
)

LEVELS = tuple(map(exact, ("0.1", "0.05", "0.025", "0.01")))
RANGES = ("Above 0.10", "0.05 to 0.10", "0.025 to 0.05", "0.01 to 0.025", "Below 0.01")


class Given(SizedModels, frozen=True):
    n: int
    # Two or three models, each nested in the next. Any factor is in all but the first.
    slopes: tuple[int, ...]
    loglik: tuple[Number, ...] = ()
    deviance: tuple[Number, ...] = ()
    # The model that is tested against the last.
    reduced: Literal["A", "B"] = "A"
    alpha: Number = ALPHA
    # Whether to ask where the p-value lies, in place of the decision at alpha.
    bracket: bool = False
    family: Literal["poisson", "logistic"] = "poisson"

    @property
    def tested(self) -> int:
        return self.slopes[-1] - self.slopes["AB".index(self.reduced)]

    @property
    def table(self) -> tuple[range, tuple[Number, ...]]:
        """The degrees of freedom and tail areas of the critical values on offer."""
        return offered_degrees(self.tested), LEVELS if self.bracket else (self.alpha,)

    def check(self) -> None:
        require(bool(self.loglik) != bool(self.deviance), "Give loglik or deviance, but not both.")
        fits = self.deviance or tuple(-value for value in self.loglik)
        require_one_per_model(slopes=self.slopes, **{"loglik" if self.loglik else "deviance": fits})
        require(
            len(fits) == 3 or (len(fits) == 2 and self.reduced == "A"),
            "Give two or three models. reduced cannot be the last of them.",
        )
        require_degrees_of_freedom(self.n, self.slopes)
        require(all(a < b for a, b in pairwise(self.slopes)), "Give the models smallest first.")
        require(
            all(a >= b for a, b in pairwise(fits)),
            "A model cannot fit worse than one nested in it.",
        )
        require(fits[-1] >= 0, "A deviance cannot be negative, nor these log-likelihoods positive.")
        require_level(self.alpha)
        self.check_names((self.slopes[1] - self.slopes[0], *self.slopes[1:]))


def draw(dice: Dice) -> Given:
    size, alpha, n = dice.choice(SIZES), dice.choice(ALPHAS), dice.whole(100, 900, 10, name="n")
    levels = dice.whole(3, 5) if size == "names" else 0
    slopes = [dice.whole(1, 3)]
    slopes.append(slopes[0] + (levels - 1 if levels else dice.whole(1, 4)))
    if dice.chance(0.6):
        slopes.append(slopes[1] + dice.whole(1, 2))
    from_b, bracket = len(slopes) == 3 and dice.chance(0.4), dice.chance(0.35)
    df = slopes[-1] - slopes[from_b]
    if bracket:
        edges = [
            critical_value("chi2", tail, df) for tail in (exact("0.6"), *LEVELS, exact("0.001"))
        ]
        low, high = dice.choice(list(pairwise(edges)))
        statistic = low + (high - low) * dice.decimal("0.1", "0.9", 2)
    else:
        statistic = draw_statistic(dice, critical_value("chi2", alpha, df))
    # How far each model's log-likelihood is below the last one's.
    gaps = [rounded(statistic / 2, 2), ratio(0, 1)]
    if len(slopes) == 3:
        share = dice.decimal("1.3", 3, 1) if from_b else dice.decimal("0.2", "0.8", 1)
        gaps.insert(not from_b, rounded(gaps[0] * share, 2))
    family: Literal["poisson", "logistic"] = "poisson" if dice.chance(0.5) else "logistic"
    last, as_deviance = draw_log_likelihood(dice, family, n), dice.chance(0.45)
    deviance = -2 * last if family == "logistic" else n * dice.decimal("0.8", "1.2", 3)
    return Given(
        n,
        tuple(slopes),
        loglik=() if as_deviance else tuple(last - gap for gap in gaps),
        deviance=tuple(deviance + 2 * gap for gap in gaps) if as_deviance else (),
        reduced="B" if from_b else "A",
        alpha=ALPHA if bracket else alpha,
        bracket=bracket,
        family=family,
        size=size,
        levels=levels,
        tabled=len(slopes) == 3 or dice.chance(0.4),
    )


def find_statistic(g: Given, work: Work, reduced: int, full: int) -> Number:
    fits = g.loglik or g.deviance
    small, large = fits[reduced], fits[full]
    wrong: dict[Mistake, Number | Callable[[], Number] | None]
    if g.loglik:
        statistic = 2 * (large - small)
        wrong = {FACTOR_2_LOST: lambda: large - small, ONE_MODEL: lambda: -2 * large}
    else:
        statistic = small - large
        wrong = {
            DEVIANCE_DOUBLED: lambda: 2 * statistic,
            DEVIANCE_HALVED: lambda: statistic / 2,
            ONE_MODEL: large,
        }
    wrong[FITS_DIVIDED] = lambda: small / large
    # Dividing by 2 would pass for a mistake with the factor of 2.
    wrong[OVER_DF] = (lambda: statistic / g.tested) if g.tested > 2 else None
    return work.step("statistic", statistic, wrong)


def count_tested(g: Given, work: Work, reduced: int, full: int) -> Number:
    small, large = g.slopes[reduced], g.slopes[full]
    # A miscounted factor cancels unless it is among the terms tested.
    levels = 0 if reduced else g.levels
    removed = count_slopes(work, large, levels) - small
    by_factor = [removed + 1, removed - levels + 2] if levels else []
    others = differing(
        removed,
        {
            ALL_SLOPES_TESTED: large,
            INTERCEPT_TESTED: removed + 1,
            RESIDUAL_DF_USED: g.n - large - 1,
        },
        [large + 1, *by_factor],
    )
    return work.step("df", removed, {ALL_COEFFICIENTS: large + 1, **others})


def solve(g: Given, work: Work) -> None:
    reduced, full = "AB".index(g.reduced), -1
    if len(g.slopes) == 3:
        if work.made(WRONG_PAIR):
            reduced = 1 - reduced
        elif work.made(LARGEST_LEFT_OUT):
            reduced, full = 0, 1
    statistic = find_statistic(g, work, reduced, full)
    df = degrees_looked_up(count_tested(g, work, reduced, full), g.tested)
    if g.bracket:
        passed = [work.exceeds(statistic, critical_value("chi2", tail, df)) for tail in LEVELS]
        work.record("p_value", sum(passed))
    else:
        decide(work, statistic, critical_value("chi2", g.alpha, df))


def parts(g: Given) -> list[Ask]:
    ranges = dict(reversed(list(enumerate(RANGES))))
    return [
        ask.number("statistic", "Calculate the likelihood ratio statistic.", bounds=(0, None)),
        ask.count("df", "Give its degrees of freedom."),
        ask.choice("p_value", "In which range is the p-value of the test?", ranges)
        if g.bracket
        else ask_decision(g.alpha),
    ]


TYPE = ProblemType(
    title="Likelihood ratio test",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        FACTOR_2_LOST,
        DEVIANCE_DOUBLED,
        WRONG_PAIR,
        ALL_COEFFICIENTS,
        FACTOR_AS_ONE,
        FACTOR_AS_LEVELS,
        DECISION_REVERSED,
        LARGEST_LEFT_OUT,
        ALL_SLOPES_TESTED,
        INTERCEPT_TESTED,
        RESIDUAL_DF_USED,
        DEVIANCE_HALVED,
        FITS_DIVIDED,
        ONE_MODEL,
        OVER_DF,
    ),
    remarks={FACTOR_2_LOST: "The statistic is twice the gain in log-likelihood."},
    guise=(*SIZE_GUISE, "family"),
    alike=[(ALL_SLOPES_TESTED, INTERCEPT_TESTED)],
)
