"""The odds ratio for a change in one predictor of a logistic regression."""

from srmdrill.engine import (
    OTHER_ROUTE,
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
)
from srmdrill.problems.shared.glm import (
    ODDS_AS_PROBABILITY,
    check_errors,
    check_predictor,
    draw_errors,
    logistic_by_reciprocal,
    odds_to_probability,
)
from srmdrill.problems.shared.mistakes import (
    CHANGE_OUTSIDE,
    COMPLEMENT_GIVEN,
    GROWTH_GIVEN,
    LOG_RATIO,
)

ONE_UNIT_ONLY = Mistake(
    "one-unit-odds-ratio",
    "gives the odds ratio for a rise of one unit",
    "$e^b$ is the odds ratio for a rise of one unit. Multiply $b$ by the change before "
    "exponentiating.",
)
RATIO_INVERTED = Mistake(
    "odds-ratio-inverted",
    "inverts the odds ratio",
    "The ratio asked for has the new odds on top, so the change is the new value less the old.",
)
PROBABILITY_RATIO = Mistake(
    "odds-ratio-on-probability",
    "applies the odds ratio to the probability",
    "An odds ratio multiplies odds. Turn the probability into odds, multiply, and turn the result "
    "back into a probability.",
)
PROBABILITY_AS_ODDS = Mistake(
    "probability-as-odds",
    "takes the starting probability for the odds",
    r"The odds are $\pi/(1 - \pi)$. Convert the probability before multiplying by the odds ratio.",
)
VALUE_AS_CHANGE = Mistake(
    "new-value-for-change",
    "uses the predictor's new value instead of its change",
    "The odds ratio compares two cases, so the coefficient is multiplied by the difference "
    "between their values.",
)
RATIO_AS_ODDS = Mistake(
    "odds-ratio-as-odds",
    "takes the odds ratio for the new odds",
    "An odds ratio says how the odds change. Multiply the old odds by it to get the new ones.",
)
RATIO_ADDED = Mistake(
    "odds-ratio-added",
    "adds the odds ratio to the odds",
    "Effects add on the scale of the log-odds, so on the scale of the odds they multiply.",
)
LINEAR_CHANGE = Mistake(
    "logit-change-on-probability",
    "adds the change in the log-odds to the probability",
    "The model is linear in the log-odds, not in the probability. Add the change to the "
    "log-odds, and then convert.",
)
RELATIVE_RISK = Mistake(
    "probability-ratio-for-odds-ratio",
    "gives the ratio of the probabilities instead of the odds",
    r"Odds are $\pi/(1 - \pi)$, so their ratio is not that of the probabilities. It is "
    r"$e^{b\,\Delta x}$.",
)
ODDS_INVERTED = Mistake(
    "odds-against",
    "turns the starting odds upside down",
    r"The odds of an event have its own probability on top: $\pi/(1 - \pi)$.",
)


class Given(Givens, frozen=True):
    slope: Number
    before: Number
    after: Number
    # The fitted probability at `before`.
    probability: Number | None = None
    # The slope's standard error. With it the fit is shown as R prints it.
    errors: tuple[Number, ...] = ()

    def check(self) -> None:
        require(self.before != self.after, "before and after must differ.")
        require(
            self.probability is None or 0 < self.probability < 1,
            "probability must lie between 0 and 1.",
        )
        check_predictor([exact(0)], [self.slope], [self.after - self.before])
        check_errors(self.errors, 1)


def draw(dice: Dice) -> Given:
    slope = dice.decimal("0.04", "0.25", 3, name="slope") * dice.choice((1, -1))
    before, after = dice.decimal(1, 12, 0), dice.decimal(1, 12, 0)
    dice.require(abs(after - before) > 1 and 2 <= 10 * abs(slope * (after - before)) <= 14)
    probability = dice.decimal("0.1", "0.45", 2, name="probability")
    return Given(slope, before, after, probability, draw_errors(dice, [slope]))


def solve(g: Given, work: Work) -> None:
    change = work.step(
        "change",
        g.after - g.before,
        {
            RATIO_INVERTED: g.before - g.after,
            ONE_UNIT_ONLY: 1 if g.after - g.before != 1 else None,
            VALUE_AS_CHANGE: g.after
            if g.before and g.after not in (1, g.before - g.after)
            else None,
        },
    )
    shift = work.step("log_odds_change", g.slope * change)
    start = g.probability
    odds_ratio = work.step(
        "odds_ratio",
        work.exp(shift),
        {
            LOG_RATIO: shift,
            CHANGE_OUTSIDE: (lambda: change * work.exp(g.slope)) if abs(change) > 1 else None,
            GROWTH_GIVEN: lambda: work.exp(shift) - 1,
            RELATIVE_RISK: (
                lambda: odds_to_probability(start / (1 - start) * work.exp(shift)) / start
            )
            if start
            else None,
        },
    )
    if start is not None:
        old_odds = work.step(
            "old_odds",
            start / (1 - start),
            {
                PROBABILITY_AS_ODDS: start,
                ODDS_INVERTED: (lambda: (1 - start) / start) if 2 * start != 1 else None,
            },
        )
        new_odds = work.step(
            "new_odds",
            old_odds * odds_ratio,
            {
                RATIO_AS_ODDS: odds_ratio if 2 * start != 1 else None,
                RATIO_ADDED: lambda: old_odds + odds_ratio,
            },
        )
        work.step(
            "new_probability",
            odds_to_probability(new_odds),
            {
                PROBABILITY_RATIO: start * odds_ratio,
                COMPLEMENT_GIVEN: lambda: 1 / (1 + new_odds),
                LINEAR_CHANGE: lambda: start + shift,
                ODDS_AS_PROBABILITY: new_odds,
                OTHER_ROUTE: lambda: logistic_by_reciprocal(
                    "new_probability", work.ln(old_odds) + shift, work
                ),
            },
        )


def parts(g: Given) -> list[Ask]:
    asks = [
        ask.number(
            "odds_ratio",
            "Calculate the ratio of B's fitted odds to A's.",
            places=3,
            bounds=(0, None),
        ),
        ask.number("new_probability", "Calculate B's fitted probability.", bounds=(0, 1)),
    ]
    return asks[:1] if g.probability is None else asks


TYPE = ProblemType(
    title="Odds ratio",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        ONE_UNIT_ONLY,
        PROBABILITY_RATIO,
        LOG_RATIO,
        CHANGE_OUTSIDE,
        RATIO_INVERTED,
        ODDS_AS_PROBABILITY,
        PROBABILITY_AS_ODDS,
        VALUE_AS_CHANGE,
        RATIO_AS_ODDS,
        LINEAR_CHANGE,
        COMPLEMENT_GIVEN,
        GROWTH_GIVEN,
        RELATIVE_RISK,
        RATIO_ADDED,
        ODDS_INVERTED,
    ),
    guise=("errors",),
)
