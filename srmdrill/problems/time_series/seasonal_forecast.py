"""Forecasts from a linear trend with an indicator for each quarter but one."""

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
    exact,
    require,
    total,
)
from srmdrill.problems.shared.mistakes import INTERCEPT_DROPPED
from srmdrill.problems.shared.room import differing
from srmdrill.problems.shared.series import (
    SEASON_EARLY,
    SEASON_LATE,
    SEASON_OMITTED,
    TREND_OMITTED,
    WRONG_SEASON,
    require_horizon,
)

BASE_GIVEN_EFFECT = Mistake(
    "base-season-given-effect",
    "gives the base season an effect of its own",
    "The base season has no indicator, so its effect is zero. The other effects are measured from "
    "it, and need not add up to zero.",
)
START_IGNORED = Mistake(
    "starting-season-ignored",
    "counts the quarters as if the data began in quarter 1",
    "The indicators follow the calendar. Count on from the quarter in which $t = 1$ falls.",
)
TIME_RESTARTED = Mistake(
    "time-restarted",
    "puts the horizon in place of the time",
    "The trend counts periods from the start of the data, so $l$ periods ahead is $t = T + l$.",
)
TIME_NOT_ADVANCED = Mistake(
    "time-not-advanced",
    "uses the trend at the last observed time",
    "The trend goes on past the data, so put in the time of the forecast, $t = T + l$.",
)
QUARTER_AS_TIME = Mistake(
    "quarter-as-time",
    "puts the number of the quarter in place of the time",
    "The trend counts periods from the start of the data. The quarter only picks the seasonal "
    "effect.",
)
ALL_EFFECTS = Mistake(
    "all-seasonal-effects-added",
    "adds the effects of all the seasons",
    "In any period at most one indicator is 1. The others are 0, and their coefficients drop out.",
)
EFFECT_TIMES_QUARTER = Mistake(
    "indicator-as-quarter-number",
    "multiplies the seasonal effect by the number of its quarter",
    "An indicator is 1 in its own quarter, whatever that quarter's number, so the effect is "
    "added once.",
)
HORIZON_AS_QUARTER = Mistake(
    "horizon-as-quarter",
    "counts the quarters as if the data ended in quarter 4",
    "The first forecast falls in the quarter after the last observation, which need not be "
    "quarter 1.",
)


class Given(Givens, frozen=True):
    b0: Number
    b1: Number
    # The coefficients of the three quarters other than the base, in calendar order.
    effects: tuple[Number, ...]
    n: int
    steps: int = 1
    base: int = 1
    # The quarter in which t = 1 falls.
    start: int = 1
    shown_as: Literal["equation", "output"] = "equation"

    @property
    def effect_of(self) -> dict[int, Number]:
        return dict(zip((q for q in (1, 2, 3, 4) if q != self.base), self.effects, strict=True))

    @property
    def horizons(self) -> dict[str, int]:
        """The forecast asked for, then the next one in the base quarter if that is another."""
        to_base = int(self.base - self.quarter(self.n) - 1) % 4 + 1
        return {"forecast": self.steps} | ({} if to_base == self.steps else {"base": to_base})

    def quarter(self, t: int | Number) -> int:
        return int(self.start + t - 2) % 4 + 1

    def check(self) -> None:
        require(len(self.effects) == 3, "effects must have three values: the base has none.")
        require({self.base, self.start} <= {1, 2, 3, 4}, "base and start must be from 1 to 4.")
        require(self.n >= 5, "n must be at least 5, the number of coefficients.")
        require_horizon(self.steps)


def draw(dice: Dice) -> Given:
    g = Given(
        b0=dice.decimal(100, 240, 0),
        b1=dice.decimal("0.5", 4, 1),
        effects=tuple(exact(size * dice.choice((1, -1))) for size in dice.sample(range(4, 40), 3)),
        n=dice.whole(17, 42, name="n"),
        steps=dice.whole(1, 7, name="steps"),
        base=dice.choice((1, 4)),
        start=dice.whole(1, 4),
        shown_as=dice.choice(("equation", "output")),
    )
    dice.require(g.quarter(g.n + g.steps) != g.base)
    return g


def _miscounted(g: Given, ahead: int) -> dict[Mistake, int]:
    """The wrong quarters that no likelier mistake leads to."""
    t = g.n + ahead
    claimed = [g.quarter(g.n), g.quarter(t - g.start + 1), g.base]
    quarters = {
        SEASON_EARLY: g.quarter(t - 1),
        SEASON_LATE: g.quarter(t + 1),
        HORIZON_AS_QUARTER: int(ahead - 1) % 4 + 1,
    }
    return differing(g.quarter(t), quarters, claimed)


def solve(g: Given, work: Work) -> None:
    miscount = g.start - 1 if g.start != 1 and work.made(START_IGNORED) else 0
    effects = g.effect_of
    for name, ahead in g.horizons.items():
        quarter, latest = g.quarter(g.n + ahead - miscount), g.quarter(g.n - miscount)
        times = {
            TIME_RESTARTED: ahead,
            TIME_NOT_ADVANCED: g.n,
            QUARTER_AS_TIME: quarter,
        }
        t = work.step(f"{name}_time", g.n + ahead, times)
        trend = work.step(
            f"{name}_trend", g.b0 + g.b1 * t, {INTERCEPT_DROPPED: g.b1 * t, TREND_OMITTED: g.b0}
        )
        own = effects.get(quarter, 0)
        effect = work.step(
            f"{name}_effect",
            own,
            {
                WRONG_SEASON: None if quarter == latest else effects.get(latest, 0),
                SEASON_OMITTED: None if quarter == g.base else 0,
                BASE_GIVEN_EFFECT: -total(g.effects) if quarter == g.base else None,
                ALL_EFFECTS: total(g.effects),
                EFFECT_TIMES_QUARTER: own * quarter if own and quarter > 1 else None,
                **{mistake: effects[q] for mistake, q in _miscounted(g, ahead).items()},
            },
        )
        work.step(name, trend + effect)


def parts(g: Given) -> list[Ask]:
    return [
        ask.number(name, f"Calculate the forecast of $y_{{{g.n + ahead}}}$.")
        for name, ahead in g.horizons.items()
    ]


TYPE = ProblemType(
    title="Forecast from a trend with seasonal effects",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        WRONG_SEASON,
        START_IGNORED,
        SEASON_OMITTED,
        BASE_GIVEN_EFFECT,
        TIME_RESTARTED,
        INTERCEPT_DROPPED,
        TIME_NOT_ADVANCED,
        QUARTER_AS_TIME,
        ALL_EFFECTS,
        EFFECT_TIMES_QUARTER,
        HORIZON_AS_QUARTER,
        SEASON_EARLY,
        SEASON_LATE,
        TREND_OMITTED,
    ),
    guise=("shown_as",),
    alike=[(HORIZON_AS_QUARTER, SEASON_EARLY, SEASON_LATE), (TIME_RESTARTED, QUARTER_AS_TIME)],
)
