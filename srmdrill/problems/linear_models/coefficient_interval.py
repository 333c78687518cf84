"""The confidence interval for one regression coefficient."""

from srmdrill.decimals import plain
from srmdrill.engine import (
    Ask,
    Dice,
    Number,
    ProblemType,
    Work,
    ask,
    exact,
    ratio,
    require,
    rounded,
)
from srmdrill.engine.numbers import usual_places
from srmdrill.problems.shared.coefficients import (
    NORMAL_FOR_T,
    WRONG_TAIL,
    Coefficient,
    draw_others,
    require_level,
    t_from_table,
)
from srmdrill.problems.shared.mistakes import ONE_SE, ROOT_N_AGAIN
from srmdrill.problems.shared.model_sizes import REFERENCE_INTERCEPT_OMITTED
from srmdrill.problems.shared.regression import ALIKE_DF, DF_N_MINUS_1


class Given(Coefficient, frozen=True):
    level: Number = exact("0.95")
    # A stated number of standard errors, in place of the t table.
    multiplier: Number | None = None

    def check(self) -> None:
        super().check()
        require_level(self.level)
        require(self.multiplier is None or self.multiplier > 0, "multiplier must be positive.")


def draw(dice: Dice) -> Given:
    slopes, se = dice.whole(1, 4, name="slopes"), dice.decimal("0.15", "1.6", 2)
    estimate = rounded(se * dice.decimal("1.2", 6, 2), 2) * dice.choice((-1, 1, 1))
    others = draw_others(dice, slopes)
    if dice.chance(0.15):
        return Given(
            estimate, se, dice.whole(55, 90, name="n"), slopes, others, multiplier=exact(2)
        )
    level = ratio(dice.choice((90, 95, 95, 99)), 100)
    return Given(estimate, se, dice.whole(10, 26, name="n"), slopes, others, level)


def solve(g: Given, work: Work) -> None:
    t = g.multiplier or t_from_table(g, 1 - g.level, True, work)
    se = g.se / work.sqrt(g.n) if work.made(ROOT_N_AGAIN) else g.se
    margin = work.step("margin", t * se, {ONE_SE: se})
    work.step("lower", g.estimate - margin)
    work.step("upper", g.estimate + margin)


def parts(g: Given) -> list[Ask]:
    prompt = f"Calculate the {{}} end of the {plain(100 * g.level)}% confidence interval."
    # Both ends are asked to the same places, which the standard error decides.
    places = usual_places(g.se)
    return [
        ask.number("lower", prompt.format("lower"), places=places, bounds=(None, g.estimate)),
        ask.number("upper", prompt.format("upper"), places=places, bounds=(g.estimate, None)),
    ]


TYPE = ProblemType(
    title="Confidence interval for a coefficient",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        WRONG_TAIL,
        ONE_SE,
        ROOT_N_AGAIN,
        DF_N_MINUS_1,
        REFERENCE_INTERCEPT_OMITTED,
        NORMAL_FOR_T,
    ),
    alike=[ALIKE_DF],
    guise=("others",),
)
