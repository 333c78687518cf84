"""A fitted line at a new x: what the intervals for the mean and for a new observation share."""

from math import sqrt

from srmdrill.engine import Dice, Givens, Mistake, Number, Work, exact, ratio, require, rounded
from srmdrill.engine.work import Alternatives
from srmdrill.problems.shared.coefficients import (
    NORMAL_FOR_T,
    SE_OMITTED,
    WRONG_TAIL,
    require_level,
)
from srmdrill.problems.shared.critical_values import critical_value
from srmdrill.problems.shared.mistakes import ONE_SE, ROOT_OMITTED, SD_NOT_SQUARED, VARIANCE_FOR_SD
from srmdrill.problems.shared.regression import (
    N_TIMES_VARIANCE,
    ONE_OVER_N_OMITTED,
    S_OMITTED,
    SD_FOR_SXX,
    X_NOT_CENTRED,
    Spread,
    centring_shows,
    require_residual_df,
    sum_of_squares_x,
)

DISTANCE_DROPPED = Mistake(
    "distance-term-dropped",
    "leaves out the distance from the mean of x",
    r"The slope is uncertain too, and its error grows away from $\bar x$. That adds "
    r"$(x^* - \bar x)^2/S_{xx}$ under the root.",
)
BRACKET_NOT_ROOTED = Mistake(
    "variance-factor-not-rooted",
    "multiplies s by the variance factor without its root",
    "The variance is $s^2$ times that factor, so the standard error is $s$ times its root.",
)
S_AS_SE = Mistake(
    "s-as-standard-error",
    "takes s itself as the standard error",
    "$s$ is the scatter of one observation about the true line. The fitted line has an error of "
    r"its own, which depends on $n$ and on the distance of $x$ from $\bar x$.",
)
# The rarer mistakes that both intervals have room for, commonest first.
INTERVAL_MISTAKES = (
    NORMAL_FOR_T,
    N_TIMES_VARIANCE,
    ONE_OVER_N_OMITTED,
    S_AS_SE,
    SD_FOR_SXX,
    X_NOT_CENTRED,
    WRONG_TAIL,
    ONE_SE,
    SD_NOT_SQUARED,
    VARIANCE_FOR_SD,
    S_OMITTED,
    SE_OMITTED,
)


class LineAtPoint(Givens, frozen=True):
    n: int
    b0: Number
    b1: Number
    s: Number
    mean_x: Number
    # The sample standard deviation of x, or its sum of squares where `spread` is "sxx".
    x_spread: Number
    x_new: Number
    spread: Spread = "sd"
    level: Number = exact("0.95")

    def check(self) -> None:
        require_residual_df(self.n, 1)
        require(min(self.s, self.x_spread) > 0, "s and x_spread must be positive.")
        require_level(self.level)


def draw_line(dice: Dice) -> LineAtPoint:
    n = dice.whole(8, 30, name="n")
    sd = dice.decimal(2, 4, 0)
    mean_x = 2 * sd + dice.whole(2, 6)
    x_new = mean_x + dice.choice((-1, 1)) * dice.whole(int(sd), 2 * int(sd))
    b1 = dice.decimal("1.2", "3.5", 1) * dice.choice((-1, 1, 1))
    b0 = dice.decimal(20, 60, 0) + (90 if b1 < 0 else 0)
    s, level = dice.decimal(3, 9, 1), ratio(dice.choice((90, 95, 95, 99)), 100)
    if dice.chance(0.6):
        return LineAtPoint(n, b0, b1, s, mean_x, sd, x_new, "sd", level)
    sxx = rounded((n - 1) * sd**2 / 10, 0) * 10
    return LineAtPoint(n, b0, b1, s, mean_x, sxx, x_new, "sxx", level)


def _n_for_n_minus_1_shows(g: LineAtPoint, own_error: bool) -> bool:
    """Whether taking n times the variance of x moves the standard error by three last places.

    It often moves it less, and a problem is not worth throwing away for that.
    """
    n = int(g.n)
    s, x, centre, sd = (v.numerator / v.denominator for v in (g.s, g.x_new, g.mean_x, g.x_spread))
    right, wrong = (s * sqrt(own_error + 1 / n + ((x - centre) / sd) ** 2 / m) for m in (n - 1, n))
    return right - wrong > (0.03 if right >= 1 else 0.003)


def fitted_and_leverage(g: LineAtPoint, work: Work, *, own_error: bool) -> tuple[Number, Number]:
    """The line's value at the new x, and that value's variance in units of the error variance.

    With `own_error`, the interval is for a new observation.
    """
    fitted = work.step("fitted", g.b0 + g.b1 * g.x_new)
    room = g.spread == "sd" and _n_for_n_minus_1_shows(g, own_error)
    count = g.n if room and work.made(N_TIMES_VARIANCE) else g.n - 1
    sxx = sum_of_squares_x(g.x_spread, g.spread, count, work)
    centre = ratio(1, g.n)
    distance = (g.x_new - g.mean_x) ** 2 / sxx
    wrong: Alternatives[Number] = {
        DISTANCE_DROPPED: centre,
        ONE_OVER_N_OMITTED: distance,
        X_NOT_CENTRED: (lambda: centre + g.x_new**2 / sxx)
        if centring_shows(g.x_new, g.mean_x)
        else None,
    }
    return fitted, work.step("leverage", centre + distance, wrong)


def standard_error(s: Number, factor: Number, wrong: Alternatives[Number], work: Work) -> Number:
    """The root of `factor` error variances. `wrong` holds the mistakes of one interval only."""
    shared: Alternatives[Number] = {
        BRACKET_NOT_ROOTED: lambda: s * factor,
        ROOT_OMITTED: lambda: s**2 * factor,
        S_AS_SE: s,
        S_OMITTED: lambda: work.sqrt(factor),
        VARIANCE_FOR_SD: lambda: s**2 * work.sqrt(factor),
        SD_NOT_SQUARED: lambda: work.sqrt(s * factor),
    }
    return work.step("se", s * work.sqrt(factor), {**wrong, **shared})


def margin_of_error(g: LineAtPoint, se: Number, work: Work) -> Number:
    tail = (1 - g.level) / 2
    wrong = {
        NORMAL_FOR_T: lambda: critical_value("normal", tail),
        WRONG_TAIL: lambda: critical_value("t", 2 * tail, g.n - 2),
    }
    t = work.step("critical", critical_value("t", tail, g.n - 2), wrong)
    return work.step("margin", t * se, {ONE_SE: se, SE_OMITTED: t})
