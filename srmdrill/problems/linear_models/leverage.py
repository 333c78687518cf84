"""Leverage, and which observations have too much of it."""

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
    mean,
    ratio,
    require,
    rounded,
    total,
)
from srmdrill.problems.shared.mistakes import INTERCEPT_OMITTED
from srmdrill.problems.shared.regression import ONE_OVER_N_OMITTED, X_NOT_CENTRED, centring_shows

TWICE_THE_AVERAGE = Mistake(
    "twice-average-leverage",
    "flags leverage above twice the average",
    "Some books use $2p/n$, but this problem asks for three times the average, $3p/n$.",
)
OUTLIERS_FLAGGED = Mistake(
    "outlier-for-leverage",
    "flags the outliers as high leverage points",
    "An outlier has an unusual response, which shows in its residual. Leverage depends only on "
    "the predictors.",
)
AVERAGE_AS_CUTOFF = Mistake(
    "average-leverage-as-cutoff",
    "takes the average leverage as the cutoff",
    "$p/n$ is only the average leverage. The cutoff is three times that.",
)
LISTED_AS_N = Mistake(
    "listed-rows-as-n",
    "takes the number of observations listed as n",
    "The table shows only some of the data. $n$ is the number of observations that the model was "
    "fitted to.",
)
LISTED_AVERAGED = Mistake(
    "listed-leverages-averaged",
    "averages only the leverages that are listed",
    "The listed observations are not the whole sample. All $n$ leverages add up to the number of "
    "coefficients, $p$, so their average is $p/n$.",
)
ONE_ADDED = Mistake(
    "one-added-to-leverage",
    "adds 1 to the leverage",
    "The extra 1 belongs to the variance of a new observation's prediction error. A leverage "
    "lies between $1/n$ and 1.",
)
OUTLIERS_ADDED = Mistake(
    "outliers-flagged-too",
    "flags the outliers as well as the high leverage points",
    "A large residual makes an outlier, but adds nothing to leverage. Compare only the leverages "
    "with the cutoff.",
)


class Given(Givens, frozen=True):
    # The predictor of a simple regression: all its values, or some with n, x_mean and sxx.
    x: tuple[Number, ...] = ()
    n: int | None = None
    x_mean: Number | None = None
    sxx: Number | None = None
    # Or else some leverages from a model with n observations and this many slopes.
    h: tuple[Number, ...] = ()
    slopes: int = 1
    # Standardized residuals of the same observations, which the answer does not need.
    residuals: tuple[Number, ...] = ()

    @property
    def size(self) -> int:
        return len(self.x) if self.n is None else self.n

    def check(self) -> None:
        listed = self.x or self.h
        require(bool(self.x) != bool(self.h), "Give either x or h.")
        require(len(listed) <= 20, "List at most 20 observations.")
        require(len(self.residuals) in (0, len(listed)), "Give one residual for each observation.")
        if self.h:
            require(self.n is not None and self.slopes >= 1, "With h, give n and at least 1 slope.")
            require(all(0 < h <= 1 for h in self.h), "Each leverage must lie between 0 and 1.")
        else:
            require(self.slopes == 1, "x is for a regression with one slope.")
            missing = [self.n, self.x_mean, self.sxx].count(None)
            require(missing in (0, 3), "Give all of n, x_mean and sxx, or none of them.")
            require(len(set(self.x)) > 1 if self.sxx is None else self.sxx > 0, "x must vary.")
        require(self.size > self.slopes + 1, "n must be more than the number of coefficients.")
        require(self.size >= len(listed), "n must be at least the number of observations listed.")

    def warnings(self) -> list[str]:
        spread = total((x - (self.x_mean or 0)) ** 2 for x in self.x)
        if self.sxx is not None and spread > self.sxx:
            return ["The listed values alone have a larger sum of squares than sxx."]
        if self.h and (total(self.h) > self.slopes + 1 or min(self.h) * self.size < 1):
            return ["Leverages are at least 1/n, and add up to the number of coefficients."]
        return []


def draw(dice: Dice) -> Given:
    n, centre = dice.choice((40, 50, 60, 80, 100)), dice.whole(35, 60)
    # Leverages as multiples of the average: above the cutoff, just under it, and anywhere.
    spans = [(32, 42), (22, 28), (8, 16), *dice.sample([(32, 40), (8, 16), (6, 12)], 2)]
    multiples = [dice.whole(*span) / 10 for span in dice.sample(spans, 5)]
    sizes = [dice.decimal("2.2", "3.2", 1), *(dice.decimal("0.1", "1.7", 1) for _ in range(4))]
    residuals = tuple(size * dice.choice((1, -1)) for size in dice.sample(sizes, 5))
    if dice.chance(0.4):
        slopes = dice.whole(2, 5)
        h = tuple(rounded(ratio(round(100 * m) * (slopes + 1), 100 * n), 3) for m in multiples)
        return Given(n=n, h=h, slopes=slopes, residuals=residuals)
    sd = dice.whole(5, 12)
    x = [centre + round(sd * (2 * m - 1) ** 0.5) * dice.choice((1, -1)) for m in multiples]
    return Given(tuple(map(exact, x)), n, exact(centre), exact(n * sd**2), residuals=residuals)


def solve(g: Given, work: Work) -> None:
    leverages, listed = list(g.h), len(g.x or g.h)
    some_unlisted = listed < g.size
    n = listed if some_unlisted and work.made(LISTED_AS_N) else g.size
    if g.x:
        centre = work.step("x_mean", mean(g.x) if g.x_mean is None else g.x_mean)
        sxx = work.step("sxx", g.sxx or total((x - centre) ** 2 for x in g.x))
        uncentred = centring_shows(g.x[0], centre) and work.made(X_NOT_CENTRED)
        floor = 1 + ratio(1, n) if work.made(ONE_ADDED) else ratio(1, n)
        for i, x in enumerate(g.x, 1):
            distance = (x if uncentred else x - centre) ** 2 / sxx
            leverages.append(work.step(f"h_{i}", floor + distance, {ONE_OVER_N_OMITTED: distance}))

    p = work.step("p", g.slopes + 1, {INTERCEPT_OMITTED: g.slopes})
    of_listed = (lambda: mean(leverages)) if some_unlisted else None
    average = work.step("average", p / n, {LISTED_AVERAGED: of_listed})
    wrong = {TWICE_THE_AVERAGE: 2 * average, AVERAGE_AS_CUTOFF: average}
    cutoff = work.step("cutoff", 3 * average, wrong)
    high = frozenset(i for i, h in enumerate(leverages, 1) if work.exceeds(h, cutoff))
    outliers = frozenset(i for i, r in enumerate(g.residuals, 1) if abs(r) > 2)
    both = high | outliers
    flagged = {
        OUTLIERS_FLAGGED: outliers if g.residuals else None,
        OUTLIERS_ADDED: None if both in (high, outliers) else both,
    }
    work.record("high", high, flagged)


def parts(g: Given) -> list[Ask]:
    first = ask.number("h_1", "Calculate the leverage of observation 1.", bounds=(0, 1))
    return [
        *([first] if g.x else []),
        ask.number("cutoff", "Calculate the cutoff for a high leverage point.", bounds=(0, None)),
        ask.subset(
            "high",
            "Which of the listed observations are high leverage points?",
            range(1, len(g.x or g.h) + 1),
        ),
    ]


TYPE = ProblemType(
    title="Leverage and high leverage points",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        INTERCEPT_OMITTED,
        ONE_OVER_N_OMITTED,
        TWICE_THE_AVERAGE,
        OUTLIERS_FLAGGED,
        AVERAGE_AS_CUTOFF,
        LISTED_AVERAGED,
        LISTED_AS_N,
        OUTLIERS_ADDED,
        X_NOT_CENTRED,
        ONE_ADDED,
    ),
)
