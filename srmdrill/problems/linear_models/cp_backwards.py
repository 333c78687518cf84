"""Mallows' Cp run backwards, to find a model's RSS or size, or the variance estimate."""

from srmdrill.engine import (
    Ask,
    Dice,
    Givens,
    Mistake,
    Number,
    ProblemType,
    Work,
    ask,
    ratio,
    require,
)
from srmdrill.problems.shared.averages import ROOT_TAKEN
from srmdrill.problems.shared.criteria import (
    CP_REMARKS,
    FULL_MODEL_SIZE,
    ISLR_FORM,
    OWN_VARIANCE,
    RSS_AS_VARIANCE,
)
from srmdrill.problems.shared.mistakes import (
    DIVIDED_BY_N,
    FACTOR_2_LOST,
    INTERCEPT_OMITTED,
    VARIANCE_COUNTED,
)
from srmdrill.problems.shared.model_sizes import (
    INTERCEPT_AS_SLOPE,
    INTERCEPT_TWICE,
    REFERENCE_INTERCEPT_OMITTED,
    count_coefficients,
    require_degrees_of_freedom,
)
from srmdrill.problems.shared.regression import DF_N_MINUS_1

PENALTY_SIGN = Mistake(
    "cp-penalty-sign",
    "moves the penalty across the equation without changing its sign",
    r"From $C_p = \text{RSS}/\hat\sigma^2 - n + 2p$ it follows that "
    r"$\text{RSS}/\hat\sigma^2 = C_p + n - 2p$.",
)
CANDIDATE_DF = Mistake(
    "candidate-df-for-full-model",
    "gives the full model the smaller model's degrees of freedom",
    "The variance estimate is the full model's RSS over the full model's own residual degrees of "
    "freedom.",
)
LEFT_SCALED = Mistake(
    "rss-left-scaled",
    "stops at the RSS divided by the variance",
    r"$C_p + n - 2p$ is $\text{RSS}/\hat\sigma^2$. Multiply it by $\hat\sigma^2$ to get the RSS.",
)
N_SIGN = Mistake(
    "cp-sample-size-sign",
    "moves n across the equation without changing its sign",
    r"The formula subtracts $n$, so add $n$ to both sides: $\text{RSS}/\hat\sigma^2 + 2p = C_p + "
    "n$.",
)


class Given(Givens, frozen=True):
    n: int
    cp: Number
    ref_slopes: int
    # Leave out the one to find. Without ref_rss, the variance estimate is found on the way.
    ref_rss: Number | None = None
    slopes: int | None = None
    rss: Number | None = None
    # Whether the sizes are given as coefficients, the intercept among them.
    in_all: bool = False

    def check(self) -> None:
        require(
            sum(value is None for value in (self.ref_rss, self.slopes, self.rss)) == 1,
            "Give two of ref_rss, slopes and rss. The third is found.",
        )
        require_degrees_of_freedom(self.n, (self.ref_slopes, self.slopes or 0))
        require(
            all(x is None or x > 0 for x in (self.ref_rss, self.rss)), "Each RSS must be positive."
        )
        work = Work()
        if self.slopes is None:
            solve(self, work)
            found = work.values["slopes"]
            require(
                found.q == 1 and 0 <= found <= self.ref_slopes,
                "No whole number of slopes, from 0 to ref_slopes, gives that cp.",
            )
        else:
            require(self.slopes <= self.ref_slopes, "slopes cannot exceed ref_slopes.")
        # A subset's RSS is at least the full model's.
        p = (work.values["slopes"] if self.slopes is None else self.slopes) + 1
        require(
            self.cp >= 2 * p - self.ref_slopes - 1,
            "That cp is too low: the model would fit better than the full model that contains it.",
        )


def draw(dice: Dice) -> Given:
    n, ref_slopes = dice.whole(20, 120, name="n"), dice.whole(6, 12, name="ref_slopes")
    k = dice.whole(2, ref_slopes - 1)
    sigma2 = dice.whole(2, 40)
    excess = ratio(dice.whole(1, 8 * (ref_slopes - k)), 2)
    cp = excess + 2 * k + 1 - ref_slopes
    dice.require(cp > 0)
    ref_rss = ratio(sigma2 * (n - ref_slopes - 1), 1)
    unknown = dice.choice(("ref_rss", "slopes", "rss"))
    return Given(
        n,
        cp,
        ref_slopes,
        ref_rss=None if unknown == "ref_rss" else ref_rss,
        slopes=None if unknown == "slopes" else k,
        rss=None if unknown == "rss" else ref_rss + sigma2 * excess,
        in_all=dice.chance(0.3),
    )


def solve(g: Given, work: Work) -> None:
    size = "coefficients" if g.in_all else "slopes"
    # With sizes one apart, taking one model's for the other's would pass for a miscount.
    far_apart = g.slopes is not None and g.ref_slopes > g.slopes + 1

    def residual_df() -> Number:
        df = g.n - count_coefficients(
            work, g.ref_slopes, size, 0, True, REFERENCE_INTERCEPT_OMITTED
        )
        smaller = g.n - g.slopes - 1 if g.slopes is not None and far_apart else None
        return work.step(
            "residual_df", df, {DIVIDED_BY_N: g.n, CANDIDATE_DF: smaller, DF_N_MINUS_1: g.n - 1}
        )

    def with_n() -> Number:
        return g.cp - g.n if work.made(N_SIGN) else g.cp + g.n

    def scaled_rss(slopes: int) -> Number:
        count = count_coefficients(work, slopes, size, 0)
        full = g.ref_slopes + 1 if far_apart else None
        p = work.step("p", count, {VARIANCE_COUNTED: count + 1, FULL_MODEL_SIZE: full})
        moved = with_n()
        wrong = {PENALTY_SIGN: moved + 2 * p, FACTOR_2_LOST: moved - p}
        return work.step("scaled_rss", moved - 2 * p, wrong)

    ref_rss, rss, k = g.ref_rss, g.rss, g.slopes
    if ref_rss is not None:
        df = residual_df()
        sigma2 = work.step(
            "sigma2",
            ref_rss / df,
            {
                ROOT_TAKEN: lambda: work.sqrt(ref_rss / df),
                RSS_AS_VARIANCE: ref_rss,
            },
        )
        if k is not None:
            scaled = scaled_rss(k)
            work.step(
                "rss",
                sigma2 * scaled,
                {LEFT_SCALED: scaled, ISLR_FORM: lambda: g.n * g.cp - 2 * k * sigma2},
            )
        elif rss is not None:
            penalty = with_n() - rss / sigma2
            p = work.step("p", penalty / 2, {FACTOR_2_LOST: penalty})
            work.step("slopes", p - 1, {INTERCEPT_AS_SLOPE: p, VARIANCE_COUNTED: p - 2})
    elif rss is not None and k is not None:
        sigma2 = work.step(
            "sigma2", rss / scaled_rss(k), {OWN_VARIANCE: lambda: rss / (g.n - k - 1)}
        )
        work.step("ref_rss", sigma2 * residual_df())


def parts(g: Given) -> list[Ask]:
    positive = (0, None)
    sigma2 = ask.number(
        "sigma2", r"Calculate $\hat\sigma^2$.", bounds=positive, alone=g.ref_rss is None
    )
    if g.slopes is None:
        return [
            sigma2,
            ask.count("slopes", "How many slopes does the smaller model have?", alone=True),
        ]
    model, unknown = ("smaller", "rss") if g.rss is None else ("full", "ref_rss")
    return [sigma2, ask.number(unknown, f"Calculate the {model} model's RSS.", bounds=positive)]


TYPE = ProblemType(
    title="Mallows' Cp backwards",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        INTERCEPT_OMITTED,
        INTERCEPT_AS_SLOPE,
        PENALTY_SIGN,
        DIVIDED_BY_N,
        REFERENCE_INTERCEPT_OMITTED,
        FACTOR_2_LOST,
        VARIANCE_COUNTED,
        INTERCEPT_TWICE,
        FULL_MODEL_SIZE,
        CANDIDATE_DF,
        OWN_VARIANCE,
        N_SIGN,
        LEFT_SCALED,
        DF_N_MINUS_1,
        ROOT_TAKEN,
        RSS_AS_VARIANCE,
        ISLR_FORM,
    ),
    remarks=CP_REMARKS,
    guise=("in_all",),
)
