"""Which autocorrelations on a plot are significant."""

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
)
from srmdrill.problems.shared.forecast_intervals import NORMAL_POINT
from srmdrill.problems.shared.mistakes import DECISION_REVERSED, ONE_SE

SE_ONE_OVER_T = Mistake(
    "se-one-over-t",
    "takes 1/T as the standard error of an autocorrelation",
    r"Under white noise $1/T$ is the variance of $r_k$. Its standard error is $1/\sqrt{T}$.",
)
NEGATIVES_IGNORED = Mistake(
    "negative-autocorrelations-ignored",
    "overlooks negative autocorrelations",
    "The test is two-sided: a value far enough below zero is as significant as one far above it.",
)
SE_ROOT_T = Mistake(
    "se-root-t",
    "takes the root of T as the standard error of an autocorrelation",
    r"A longer series gives a more precise estimate, so the standard error is $1/\sqrt{T}$, not "
    r"$\sqrt{T}$.",
)
SE_FROM_LAGS = Mistake(
    "se-from-number-of-lags",
    "puts the number of lags in place of the length of the series",
    r"In $1/\sqrt{T}$, $T$ is the number of observations, however many lags are plotted.",
)
OVER_LIMIT = Mistake(
    "ratio-to-limit",
    "divides the autocorrelation by two standard errors",
    "The ratio divides by one standard error. The 2 is what that ratio is then compared with.",
)
MULTIPLE_AS_LIMIT = Mistake(
    "multiple-as-limit",
    "gives the number of standard errors as the limit",
    r"The ratio is compared with 2. The autocorrelation itself is compared with $2/\sqrt{T}$.",
)
SE_FROM_PAIRS = Mistake(
    "se-from-pairs",
    "puts the number of lagged pairs in place of the length of the series",
    r"Under white noise the standard error is $1/\sqrt{T}$ at every lag, not $1/\sqrt{T - k}$.",
)


class Given(Givens, frozen=True):
    # The autocorrelations at lags 1, 2, 3 and so on, and the length of the series.
    r: tuple[Number, ...]
    n: int
    lag: int = 1

    def check(self) -> None:
        require(1 <= len(self.r) <= 20, "r must have from 1 to 20 autocorrelations.")
        require(all(abs(r) < 1 for r in self.r), "An autocorrelation lies between -1 and 1.")
        require(self.n > len(self.r), "n must be more than the number of lags.")
        require(1 <= self.lag <= len(self.r), "lag must be one of the lags that r covers.")


def draw(dice: Dice) -> Given:
    n = dice.choice((48, 60, 64, 72, 80, 100, 120, 144, 150, 200, 225))
    band = 200 / n**0.5
    hundredths = [round(band * dice.uniform(-0.8, 0.8)) for _ in range(8)]
    for lag in dice.sample(range(8), dice.whole(1, 3)):
        hundredths[lag] = round(band * dice.uniform(1.15, 1.7)) * dice.choice((1, -1))
    dice.require(_could_be_autocorrelations([value / 100 for value in hundredths]))
    lag = dice.choice([lag for lag, value in enumerate(hundredths, 1) if abs(value) > 4])
    return Given(tuple(ratio(value, 100) for value in hundredths), n, lag)


def _could_be_autocorrelations(r: list[float]) -> bool:
    """True where every partial autocorrelation, by Durbin and Levinson, is well inside (-1, 1)."""
    slopes: list[float] = []
    variance = 1.0
    for k, value in enumerate(r):
        partial = (value - sum(slope * r[k - 1 - j] for j, slope in enumerate(slopes))) / variance
        if abs(partial) > 0.6:
            return False
        slopes = [a - partial * b for a, b in zip(slopes, slopes[::-1], strict=True)] + [partial]
        variance *= 1 - partial**2
    return True


def solve(g: Given, work: Work) -> None:
    se = work.step(
        "se",
        1 / work.sqrt(g.n),
        {
            SE_ONE_OVER_T: ratio(1, g.n),
            SE_ROOT_T: lambda: work.sqrt(g.n),
            SE_FROM_LAGS: lambda: 1 / work.sqrt(len(g.r)),
        },
    )
    asked = g.r[g.lag - 1]
    from_pairs = asked / (1 / work.sqrt(g.n - g.lag))
    # At a short lag the difference is lost in rounding.
    visible = 30 * abs(from_pairs - asked * work.sqrt(g.n)) > 1
    work.step(
        "statistic",
        asked / se,
        {OVER_LIMIT: lambda: asked / (2 * se), SE_FROM_PAIRS: from_pairs if visible else None},
    )
    limit = work.step(
        "limit",
        2 * se,
        {ONE_SE: se, NORMAL_POINT: lambda: exact("1.96") * se, MULTIPLE_AS_LIMIT: 2},
    )
    beyond = {lag: r for lag, r in enumerate(g.r, 1) if work.exceeds(abs(r), limit)}
    positive = frozenset(lag for lag, r in beyond.items() if r > 0)
    work.record(
        "significant",
        frozenset(beyond),
        {
            NEGATIVES_IGNORED: positive if len(positive) < len(beyond) else None,
            DECISION_REVERSED: frozenset(range(1, len(g.r) + 1)).difference(beyond),
        },
    )


def parts(g: Given) -> list[Ask]:
    return [
        ask.number(
            "statistic",
            f"Calculate the ratio of the lag {g.lag} autocorrelation to its standard error.",
        ),
        ask.number(
            "limit",
            "Calculate the size that an autocorrelation must exceed to be significant.",
            bounds=(0, 1),
        ),
        ask.subset(
            "significant",
            "At which lags is the autocorrelation significant?",
            range(1, len(g.r) + 1),
        ),
    ]


TYPE = ProblemType(
    title="Reading an autocorrelation plot",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        SE_ONE_OVER_T,
        ONE_SE,
        NEGATIVES_IGNORED,
        NORMAL_POINT,
        SE_ROOT_T,
        OVER_LIMIT,
        SE_FROM_LAGS,
        MULTIPLE_AS_LIMIT,
        DECISION_REVERSED,
        SE_FROM_PAIRS,
    ),
    remarks={DECISION_REVERSED: "A significant autocorrelation is one that lies beyond the limit."},
)
