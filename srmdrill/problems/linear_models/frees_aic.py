"""AIC for a linear model in Frees' form, which rests on the model's own unbiased variance."""

from srmdrill.engine import Ask, Dice, Mistake, Number, ProblemType, Work, ratio, require, rounded
from srmdrill.problems.shared.criteria import (
    CONSTANTS_DROPPED,
    RSS_AS_VARIANCE,
    ask_criteria,
    natural_log,
    pick_lowest,
)
from srmdrill.problems.shared.mistakes import (
    DIVIDED_BY_N,
    FACTOR_AS_LEVELS,
    FACTOR_AS_ONE,
    LARGEST_CHOSEN,
    LOG_BASE_10,
    SD_NOT_SQUARED,
)
from srmdrill.problems.shared.model_sizes import (
    INTERCEPT_AS_SLOPE,
    REFERENCE_INTERCEPT_OMITTED,
    RESIDUAL_DF_AS_COUNT,
    SIZE_GUISE,
    SIZES,
    SizedModels,
    count_slopes,
    draw_falling_rss,
    draw_sizes,
    require_degrees_of_freedom,
)
from srmdrill.problems.shared.models import model_names, require_one_per_model
from srmdrill.problems.shared.regression import ALIKE_DF, DF_N_MINUS_1

SLOPES_DOUBLED = Mistake(
    "frees-slopes-doubled",
    "charges 2 for each slope in Frees' AIC",
    "Frees' form adds $k$, not $2k$. Its $s^2$ is divided by $n - k - 1$, and that supplies the "
    "other half of the usual penalty.",
)
RESIDUAL_DF_AS_N = Mistake(
    "residual-df-as-n",
    "uses the residual degrees of freedom as n",
    "$n$ is the number of observations. The residual degrees of freedom are $n - k - 1$, and "
    "belong only in $s^2$.",
)
COEFFICIENTS_AS_K = Mistake(
    "coefficients-as-k-throughout",
    "counts the intercept in k, both in s² and in the penalty",
    "Here $k$ counts the slopes only. The intercept is allowed for separately: by the 1 in $n - "
    "k - 1$, and within the 3.",
)


class Given(SizedModels, frozen=True):
    n: int
    slopes: tuple[int, ...]
    # Each model's residual standard error, or else its residual sum of squares.
    s: tuple[Number, ...] = ()
    rss: tuple[Number, ...] = ()
    output: bool = False

    def check(self) -> None:
        require(bool(self.s) != bool(self.rss), "Give s or rss, but not both.")
        require_one_per_model(slopes=self.slopes, **{"s" if self.s else "rss": self.s or self.rss})
        require_degrees_of_freedom(self.n, self.slopes)
        require(min(self.s or self.rss) > 0, "Each s or RSS must be positive.")
        require(not self.output or (self.s and self.size == "df"), "output needs s and size=df.")
        self.check_names(self.slopes)


def draw(dice: Dice) -> Given:
    size = dice.choice(SIZES)
    slopes, levels = draw_sizes(dice, dice.choice((1, 2, 2, 3)), size)
    n = dice.whole(20, 80, name="n")
    rss = [ratio(value, 1) for value in draw_falling_rss(dice, n, slopes, dice.whole(3, 60), 2)]
    tabled = len(slopes) + dice.whole(0, 1) > 2
    if dice.chance(0.4):
        return Given(n, tuple(slopes), rss=tuple(rss), size=size, levels=levels, tabled=tabled)
    s = [rounded(Work().sqrt(value / (n - k - 1)), 2) for k, value in zip(slopes, rss, strict=True)]
    return Given(
        n, tuple(slopes), tuple(s), output=size == "df", size=size, levels=levels, tabled=tabled
    )


def variance_from_rss(g: Given, work: Work, name: str, rss: Number, k: int) -> Number:
    counted = g.size != "df"
    variance = rss / (g.n - k - 1)
    return work.step(
        name,
        variance,
        {
            DIVIDED_BY_N: lambda: rss / g.n,
            REFERENCE_INTERCEPT_OMITTED: (lambda: rss / (g.n - k)) if counted else None,
            DF_N_MINUS_1: (lambda: rss / (g.n - 1)) if counted else None,
            RSS_AS_VARIANCE: rss,
            SD_NOT_SQUARED: lambda: work.sqrt(variance),
        },
    )


def solve(g: Given, work: Work) -> None:
    aic = {}
    for name, slopes, fit in zip(model_names(g.slopes), g.slopes, g.s or g.rss, strict=True):
        k = count_slopes(work, slopes, g.levels)
        if g.s:
            variance = work.step(f"variance_{name}", fit**2, {SD_NOT_SQUARED: fit})
        else:
            if g.size in ("slopes", "coefficients") and work.made(COEFFICIENTS_AS_K):
                k += 1
            variance = variance_from_rss(g, work, f"variance_{name}", fit, k)
        n = g.n - k - 1 if g.size == "df" and work.made(RESIDUAL_DF_AS_N) else g.n
        if g.size == "df" and work.made(RESIDUAL_DF_AS_COUNT):
            k = g.n - k - 1
        if work.made(INTERCEPT_AS_SLOPE):
            k += 1
        value = n * natural_log(work, variance)
        if not work.made(CONSTANTS_DROPPED):
            value = value + n * natural_log(work, work.times_pi(2)) + n
        aic[name] = work.step(f"aic_{name}", value + 3 + k, {SLOPES_DOUBLED: value + 3 + 2 * k})
    pick_lowest(work, "aic", aic)


def parts(g: Given) -> list[Ask]:
    return ask_criteria(("aic",), g.slopes)


TYPE = ProblemType(
    title="AIC in Frees' form",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        SD_NOT_SQUARED,
        DIVIDED_BY_N,
        SLOPES_DOUBLED,
        INTERCEPT_AS_SLOPE,
        CONSTANTS_DROPPED,
        LOG_BASE_10,
        REFERENCE_INTERCEPT_OMITTED,
        FACTOR_AS_ONE,
        FACTOR_AS_LEVELS,
        LARGEST_CHOSEN,
        RSS_AS_VARIANCE,
        COEFFICIENTS_AS_K,
        RESIDUAL_DF_AS_N,
        RESIDUAL_DF_AS_COUNT,
        DF_N_MINUS_1,
    ),
    alike=[(INTERCEPT_AS_SLOPE, FACTOR_AS_LEVELS), ALIKE_DF],
    guise=(*SIZE_GUISE, "output"),
)
