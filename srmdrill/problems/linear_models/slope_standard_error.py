"""The standard error of the slope in a regression on one predictor."""

from collections.abc import Iterator
from typing import Literal

from srmdrill.engine import (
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
)
from srmdrill.engine.work import Alternatives
from srmdrill.problems.shared.criteria import RSS_AS_VARIANCE
from srmdrill.problems.shared.mistakes import DIVIDED_BY_N, ROOT_OMITTED, SD_ROOTED, VARIANCE_FOR_SD
from srmdrill.problems.shared.model_sizes import REFERENCE_INTERCEPT_OMITTED
from srmdrill.problems.shared.regression import (
    ALIKE_DF,
    DF_N_MINUS_1,
    N_TIMES_VARIANCE,
    RESIDUAL_DF_TIMES_VARIANCE,
    SD_FOR_SXX,
    VARIANCE_FOR_SXX,
    Spread,
    require_residual_df,
    residual_df,
    sum_of_squares_x,
)

SXX_NOT_ROOTED = Mistake(
    "sxx-not-rooted",
    "divides s by the sum of squares of x without its root",
    r"The slope's variance is $s^2/S_{xx}$, so its standard error is $s/\sqrt{S_{xx}}$.",
)
RESPONSE_SD = Mistake(
    "response-sd-for-s",
    "uses the standard deviation of y in place of s",
    "$s_y$ is the spread of $y$ about its mean. The slope's precision depends on $s$, the spread "
    "about the line.",
)
SE_OF_A_MEAN = Mistake(
    "slope-se-as-mean-se",
    "uses the standard error of a mean for the slope",
    r"$s/\sqrt{n}$ belongs to a mean. A slope is more precise when the $x$ values are spread out, "
    r"so its standard error is $s/\sqrt{S_{xx}}$.",
)
SXX_AS_VARIANCE = Mistake(
    "sum-of-squares-as-variance",
    "multiplies the sum of squares of x by n - 1",
    r"$\sum (x_i - \bar x)^2$ is already $S_{xx}$. Only a sample variance needs the factor $n - "
    "1$.",
)


class Given(Givens, frozen=True):
    n: int
    # The residual standard error, or the residual sum of squares where `error` is "rss".
    s: Number
    # The sample standard deviation of x, or its sum of squares where `spread` is "sxx".
    x_spread: Number
    spread: Spread = "sd"
    error: Literal["s", "rss"] = "s"
    # Given but not needed.
    s_y: Number | None = None

    def check(self) -> None:
        require_residual_df(self.n, 1)
        require(min(self.s, self.x_spread) > 0, "s and x_spread must be positive.")
        require(self.s_y is None or self.s_y > 0, "s_y must be positive.")

    def warnings(self) -> Iterator[str]:
        rss = self.s if self.error == "rss" else (self.n - 2) * self.s**2
        if self.s_y and rss > (self.n - 1) * self.s_y**2:
            yield "s_y is too small: the residual sum of squares would exceed the total."


def draw(dice: Dice) -> Given:
    n, s, sd = dice.whole(8, 32, name="n"), dice.decimal(3, 12, 1), dice.decimal("1.5", 5, 1)
    s_y = rounded(s * dice.decimal("1.3", "2.5", 1), 1) if dice.chance(0.7) else None
    spread: Spread = "sd" if dice.chance(0.65) else "sxx"
    x_spread = sd if spread == "sd" else rounded((n - 1) * sd**2, 0)
    if dice.chance(0.5):
        return Given(n, s, x_spread, spread, "s", s_y)
    return Given(n, rounded((n - 2) * s**2, 0), x_spread, spread, "rss", s_y)


def solve(g: Given, work: Work) -> None:
    wrong: Alternatives[Number]
    if g.error == "rss":
        variance = g.s / residual_df(g.n, 1, work, divisor=True)
        wrong = {
            RESPONSE_SD: g.s_y,
            ROOT_OMITTED: variance,
            RSS_AS_VARIANCE: lambda: work.sqrt(g.s),
        }
        s = work.step("s", work.sqrt(variance), wrong)
    else:
        wrong = {
            RESPONSE_SD: g.s_y,
            VARIANCE_FOR_SD: lambda: g.s**2,
            SD_ROOTED: lambda: work.sqrt(g.s),
        }
        s = work.step("s", g.s, wrong)

    count, spread = g.n - 1, g.x_spread
    if g.spread == "sd" and work.made(N_TIMES_VARIANCE):
        count = g.n
    elif g.spread == "sd" and work.made(RESIDUAL_DF_TIMES_VARIANCE):
        count = g.n - 2
    elif g.spread == "sxx" and work.made(SXX_AS_VARIANCE):
        spread = count * spread
    sxx = sum_of_squares_x(spread, g.spread, count, work)
    wrong = {
        SXX_NOT_ROOTED: s / sxx,
        # With an RSS, this mistake is made in finding s.
        ROOT_OMITTED: (lambda: s**2 / sxx) if g.error == "s" else None,
        SE_OF_A_MEAN: lambda: s / work.sqrt(g.n),
    }
    work.step("se", s / work.sqrt(sxx), wrong)


def parts(g: Given) -> list[Ask]:
    se = ask.number("se", "Calculate the standard error of the estimated slope.", bounds=(0, None))
    s = ask.number("s", "Calculate the residual standard error.", bounds=(0, None), alone=False)
    return [s, se] if g.error == "rss" else [se]


TYPE = ProblemType(
    title="Standard error of a slope",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        N_TIMES_VARIANCE,
        SXX_NOT_ROOTED,
        RESPONSE_SD,
        VARIANCE_FOR_SXX,
        DIVIDED_BY_N,
        DF_N_MINUS_1,
        REFERENCE_INTERCEPT_OMITTED,
        ROOT_OMITTED,
        VARIANCE_FOR_SD,
        SE_OF_A_MEAN,
        RSS_AS_VARIANCE,
        SD_FOR_SXX,
        RESIDUAL_DF_TIMES_VARIANCE,
        SXX_AS_VARIANCE,
        SD_ROOTED,
    ),
    alike=[ALIKE_DF],
    guise=("s_y",),
)
