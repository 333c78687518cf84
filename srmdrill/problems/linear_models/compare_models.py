"""A predictor, a factor, both, and their interaction, judged by F, adjusted R² and AIC."""

from srmdrill.engine import (
    Ask,
    Dice,
    Givens,
    Number,
    ProblemType,
    Work,
    ask,
    ratio,
    require,
    rounded,
)
from srmdrill.engine.work import Alternatives
from srmdrill.problems.shared.critical_values import critical_value
from srmdrill.problems.shared.mistakes import (
    DECISION_REVERSED,
    FACTOR_AS_LEVELS,
    FACTOR_AS_ONE,
    LARGEST_CHOSEN,
    SMALLEST_CHOSEN,
)
from srmdrill.problems.shared.model_sizes import (
    REFERENCE_INTERCEPT_OMITTED,
    count_residual_df,
    count_slopes,
    require_degrees_of_freedom,
    require_positive_rss,
)
from srmdrill.problems.shared.model_tests import (
    ALL_SLOPES_TESTED,
    ALPHA,
    DROP_NOT_DIVIDED,
    F_MISTAKES,
    MEAN_SQUARES_COMPARED,
    OVERALL_F_GIVEN,
    PLAIN_R2,
    REDUCED_DF_BELOW,
    REDUCED_RSS_BELOW,
    adjusted_r2,
    ask_decision,
    decide,
    draw_statistic,
    f_statistic,
    require_level,
)
from srmdrill.problems.shared.models import ask_best, model_names
from srmdrill.problems.shared.regression import DF_N_MINUS_1, DF_N_MINUS_2, INTERACTION_AS_ONE


def slopes_of(indicators: int) -> dict[str, int]:
    return {"A": 1, "B": indicators, "C": indicators + 1, "D": 2 * indicators + 1}


class Given(Givens, frozen=True):
    n: int
    tss: Number
    levels: int
    # Of the numeric predictor, the factor, both and, if there is a fourth, their interaction too.
    rss: tuple[Number, ...]
    alpha: Number = ALPHA

    @property
    def tested(self) -> tuple[str, str]:
        """The reduced and the full model of the F test."""
        return ("C", "D") if len(self.rss) == 4 else ("A", "C")

    @property
    def slopes(self) -> dict[str, int]:
        return slopes_of(self.levels - 1)

    def check(self) -> None:
        require(len(self.rss) in (3, 4), "Give the RSS of three or four models.")
        require(self.levels > 1, "A factor has at least 2 levels.")
        require_degrees_of_freedom(self.n, [self.slopes[self.tested[1]]])
        require_positive_rss(self.rss)
        require_level(self.alpha)
        a, b, c = self.rss[:3]
        require(
            self.rss[-1] <= c <= min(a, b) and max(a, b) <= self.tss,
            "No RSS can exceed tss, or the RSS of a model nested in its own.",
        )


def draw(dice: Dice) -> Given:
    n, levels = dice.whole(30, 120, name="n"), dice.whole(3, 5, name="levels")
    q, four = levels - 1, dice.chance(0.6)

    def without(rss: Number, slopes: int, df: int, f: Number) -> Number:
        """The RSS once some slopes, whose test statistic is f, are dropped."""
        return rounded(rss * (1 + f * slopes / df), 0)

    df = n - (2 * levels if four else levels + 1)
    dice.require(df > 0)
    largest = ratio(df * dice.whole(5, 40), 1)
    critical = critical_value("f", ALPHA, q, df)
    f = draw_statistic(dice, critical)
    if f < critical and dice.chance(0.5):
        # Below 1, even adjusted R² turns the larger model down.
        f = dice.decimal("0.1", "0.7", 2)
    reduced = without(largest, q, df, f)
    c = reduced if four else largest
    a = without(c, q, n - levels - 1, dice.decimal("0.3", 7, 1)) if four else reduced
    b = without(c, 1, n - levels - 1, dice.decimal("0.2", 10, 1))
    tss = 10 * rounded(max(a, b) * dice.decimal("0.12", "0.25", 2), 0)
    return Given(n, tss, levels, (a, b, c, largest) if four else (a, b, c))


def solve(g: Given, work: Work) -> None:
    rss = dict(zip(model_names(g.rss), g.rss, strict=True))
    slopes = slopes_of(int(count_slopes(work, g.levels - 1, g.levels if g.levels > 2 else 0)))
    if len(rss) == 4 and g.levels > 2 and work.made(INTERACTION_AS_ONE):
        slopes["D"] = slopes["C"] + 1
    df = {
        m: work.step(f"df_{m}", count_residual_df(work, g.n, slopes[m], "slopes", 0)) for m in rss
    }

    reduced, full = g.tested
    left = rss[reduced] if work.made(REDUCED_RSS_BELOW) else rss[full]
    gain, tested = rss[reduced] - rss[full], slopes[full] - slopes[reduced]
    variance = left / df[full]
    own: Alternatives[Number] = {
        REDUCED_DF_BELOW: lambda: (gain / tested) / (left / df[reduced]),
        ALL_SLOPES_TESTED: lambda: (gain / slopes[full]) / variance,
        OVERALL_F_GIVEN: lambda: ((g.tss - rss[full]) / slopes[full]) / variance,
        MEAN_SQUARES_COMPARED: lambda: (rss[reduced] / df[reduced]) / variance,
        DF_N_MINUS_1: lambda: (gain / tested) / (left / (g.n - 1)),
        # Model A has n - 2 degrees of freedom, so against it this is the reduced model's count.
        DF_N_MINUS_2: (lambda: (gain / tested) / (left / (g.n - 2))) if reduced != "A" else None,
    }
    f = f_statistic(work, gain, tested, left, variance, own)
    decide(work, f, critical_value("f", g.alpha, g.levels - 1, g.n - g.slopes[full] - 1))

    adjusted = {m: adjusted_r2(work, f"adj_r2_{m}", rss[m], df[m], g.tss, g.n - 1) for m in rss}
    if max(adjusted.values()) > adjusted[full] and work.made(PLAIN_R2):
        adjusted = {m: 1 - rss[m] / g.tss for m in rss}
    work.highest("best_adj_r2", adjusted, reversed_by=SMALLEST_CHOSEN)

    p = {m: work.step(f"p_{m}", slopes[m] + 1) for m in rss}
    aic = {m: work.step(f"aic_{m}", g.n * work.ln(rss[m] / g.n) + 2 * p[m]) for m in rss}
    work.lowest("best_aic", aic, reversed_by=LARGEST_CHOSEN)


def parts(g: Given) -> list[Ask]:
    prompt = "Calculate the $F$ statistic for testing Model {} against Model {}.".format(*g.tested)
    return [
        ask.number("f", prompt, bounds=(0, None)),
        ask_decision(g.alpha),
        *ask_best(g.rss, "Which model does adjusted $R^2$ prefer?", "best_adj_r2"),
        *ask_best(g.rss, "Which model does AIC prefer?", "best_aic"),
    ]


TYPE = ProblemType(
    title="Compare models by F, adjusted R² and AIC",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        FACTOR_AS_ONE,
        FACTOR_AS_LEVELS,
        REDUCED_RSS_BELOW,
        DROP_NOT_DIVIDED,
        REFERENCE_INTERCEPT_OMITTED,
        PLAIN_R2,
        DECISION_REVERSED,
        SMALLEST_CHOSEN,
        LARGEST_CHOSEN,
        REDUCED_DF_BELOW,
        ALL_SLOPES_TESTED,
        INTERACTION_AS_ONE,
        OVERALL_F_GIVEN,
        *F_MISTAKES,
        MEAN_SQUARES_COMPARED,
        DF_N_MINUS_1,
        DF_N_MINUS_2,
    ),
)
