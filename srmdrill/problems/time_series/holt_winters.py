"""One update of the additive Holt-Winters method, and a forecast from it."""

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
from srmdrill.problems.shared.series import (
    SEASON_EARLY,
    SEASON_LATE,
    SEASON_OMITTED,
    TREND_OMITTED,
    TREND_ONCE,
    WEIGHTS_SWAPPED,
    WRONG_SEASON,
    projected,
    require_horizon,
    smoothed,
)

SEASON_NOT_REMOVED = Mistake(
    "season-not-removed",
    "updates the level without removing the seasonal effect",
    "The level is free of seasons, so subtract the season's effect from the observation first.",
)
NEWEST_SEASON = Mistake(
    "newest-season-forecast",
    "adds the newly updated seasonal effect to a forecast for another quarter",
    "A forecast takes the latest effect of the quarter in which it falls. The effect just "
    "updated belongs to the quarter of time $T$.",
)
LEVEL_NOT_MOVED_ON = Mistake(
    "level-not-moved-on",
    "updates the level without moving it on by the trend",
    "The old level is a period out of date. Add the old trend to it before averaging.",
)
SEASON_FROM_OLD_LEVEL = Mistake(
    "season-from-old-level",
    "updates the seasonal effect from the old level",
    "The level is updated first, and the season's new evidence is the observation less that new "
    "level.",
)
SEASON_FROM_PREDICTED_LEVEL = Mistake(
    "season-from-predicted-level",
    "updates the seasonal effect from the old level plus the old trend",
    "Some books do so, but here the season's new evidence is the observation less the new level.",
)
TREND_FROM_OBSERVATION = Mistake(
    "trend-from-observation",
    "updates the trend from the observation less the old level",
    "The trend's new evidence is the change in the level: the new level less the old one.",
)
TREND_FROM_ADJUSTED = Mistake(
    "trend-from-adjusted-observation",
    "updates the trend from the seasonally adjusted observation instead of the new level",
    "The trend's new evidence is the change in the smoothed level: the new level less the old one.",
)
NOT_SMOOTHED = Mistake(
    "new-evidence-not-smoothed",
    "takes the new evidence as the estimate, without averaging in the old one",
    "Each update is a weighted average of the old estimate and what the new observation suggests.",
)
STALE_SEASON = Mistake(
    "forecast-from-old-season",
    "forecasts with a seasonal effect that has since been updated",
    "This forecast falls in the same quarter as time $T$, so it takes the effect that was just "
    "updated.",
)
ONE_WEIGHT = Mistake(
    "level-weight-throughout",
    "uses the level's weight in every update",
    "The level, the trend and the seasonal effect each have a weight of their own.",
)


class Given(Givens, frozen=True):
    # The estimates at time T - 1. The seasonal effects run from T - 4 to T - 1.
    level: Number
    trend: Number
    seasons: tuple[Number, ...]
    last: Number
    # The weights on the old level, trend and seasonal effect.
    weights: tuple[Number, ...]
    steps: int = 1

    def check(self) -> None:
        require(len(self.seasons) == 4, "seasons must have four effects, the oldest first.")
        require(len(self.weights) == 3, "weights must have three values: level, trend and season.")
        require(all(0 < w < 1 for w in self.weights), "Each weight must lie between 0 and 1.")
        require_horizon(self.steps)


def draw(dice: Dice) -> Given:
    level, trend = dice.decimal(100, 240, 0), dice.decimal(2, 6, 0)
    three = [dice.decimal(4, 20, 0) * dice.choice((1, -1)) for _ in range(3)]
    seasons = (*three, -sum(three[1:], three[0]))
    surprise = dice.whole(4, 12) * dice.choice((1, -1))
    weights = tuple(ratio(tenths, 10) for tenths in dice.sample((4, 6, 7, 8, 9), 3))
    last = level + trend + seasons[0] + surprise
    return Given(level, trend, seasons, last, weights, dice.whole(2, 4, name="steps"))


def solve(g: Given, work: Work) -> None:
    w1, w2, w3 = g.weights
    old_season = g.seasons[-1] if work.made(WRONG_SEASON) else g.seasons[0]
    adjusted = g.last if work.made(SEASON_NOT_REMOVED) else g.last - old_season
    expected = g.level if work.made(LEVEL_NOT_MOVED_ON) else g.level + g.trend
    level = work.step("level", smoothed(adjusted, expected, w1, work), {NOT_SMOOTHED: adjusted})
    if not w1 == w2 == w3 and work.made(ONE_WEIGHT):
        w2 = w3 = w1
    rise, excess = level - g.level, g.last - level
    trend = work.step(
        "trend",
        smoothed(rise, g.trend, w2, work),
        {
            TREND_FROM_OBSERVATION: lambda: smoothed(g.last - g.level, g.trend, w2, work),
            TREND_FROM_ADJUSTED: lambda: smoothed(adjusted - g.level, g.trend, w2, work),
            NOT_SMOOTHED: rise,
        },
    )
    season = work.step(
        "season",
        smoothed(excess, old_season, w3, work),
        {
            SEASON_FROM_OLD_LEVEL: (lambda: smoothed(g.last - g.level, old_season, w3, work))
            if rise
            else None,
            SEASON_FROM_PREDICTED_LEVEL: lambda: smoothed(g.last - expected, old_season, w3, work),
            NOT_SMOOTHED: excess,
        },
    )

    effects, quarter = (season, *g.seasons[1:]), int(g.steps) % 4
    line = projected(level, trend, g.steps, work)
    others = {
        SEASON_EARLY: g.seasons[quarter - 1],
        SEASON_LATE: effects[quarter + 1] if quarter < 3 else g.seasons[0],
        STALE_SEASON: g.seasons[quarter],
    }
    work.step(
        "forecast",
        line + effects[quarter],
        {
            SEASON_OMITTED: line,
            NEWEST_SEASON: line + season if quarter else None,
            **{
                mistake: line + other
                for mistake, other in others.items()
                if other != effects[quarter]
            },
        },
    )


def parts(g: Given) -> list[Ask]:
    return [
        ask.number("level", "Calculate the level at time $T$."),
        ask.number("trend", "Calculate the trend at time $T$."),
        ask.number("season", "Calculate the seasonal effect at time $T$."),
        ask.number("forecast", f"Calculate the forecast of $y_{{T+{g.steps}}}$ made at time $T$."),
    ]


TYPE = ProblemType(
    title="Holt-Winters update and forecast",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        WEIGHTS_SWAPPED,
        WRONG_SEASON,
        SEASON_NOT_REMOVED,
        LEVEL_NOT_MOVED_ON,
        NEWEST_SEASON,
        SEASON_OMITTED,
        TREND_ONCE,
        TREND_OMITTED,
        SEASON_FROM_OLD_LEVEL,
        SEASON_FROM_PREDICTED_LEVEL,
        TREND_FROM_OBSERVATION,
        TREND_FROM_ADJUSTED,
        NOT_SMOOTHED,
        STALE_SEASON,
        SEASON_EARLY,
        SEASON_LATE,
        ONE_WEIGHT,
    ),
)
