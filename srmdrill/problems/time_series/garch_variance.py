"""The next and the long-run variance of an ARCH(1) or GARCH(1, 1) model."""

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
    rounded,
    total,
)
from srmdrill.engine.work import Alternatives
from srmdrill.problems.shared.averages import ROOT_TAKEN
from srmdrill.problems.shared.long_run import DIVISOR_MULTIPLIED
from srmdrill.problems.shared.mistakes import SD_NOT_SQUARED, VARIANCE_SQUARED

SHOCK_NOT_SQUARED = Mistake(
    "shock-not-squared",
    "does not square the shock",
    "The variance responds to the squared shock, so a fall raises it as much as a rise does.",
)
RETURN_AS_SHOCK = Mistake(
    "return-as-shock",
    "uses the return as the shock",
    "The shock is the unexpected part of the return: the return less its mean.",
)
COEFFICIENTS_SWAPPED = Mistake(
    "garch-coefficients-swapped",
    "swaps the two GARCH coefficients",
    "One coefficient multiplies the last squared shock and the other the last variance. Books "
    "letter them differently, so go by what each multiplies.",
)
CONSTANT_AS_LONG_RUN = Mistake(
    "constant-as-long-run-variance",
    "takes the constant as the long-run variance",
    "The constant is only a floor. The long-run variance is the constant divided by one minus the "
    "sum of the other coefficients.",
)
GARCH_TERM_OMITTED = Mistake(
    "garch-term-omitted",
    "leaves out the GARCH term, as in an ARCH model",
    "A GARCH model carries the last variance forward, so its coefficient enters both the next "
    "variance and the long-run one.",
)
ARCH_TERM_OMITTED = Mistake(
    "arch-term-omitted-in-long-run",
    "leaves the ARCH coefficient out of the long-run variance",
    "In the long run the squared shock averages the variance, not zero, so both coefficients are "
    "taken from 1.",
)
OVER_PERSISTENCE = Mistake(
    "divided-by-persistence",
    "divides the constant by the persistence instead of one minus it",
    "The persistence is the ARCH coefficient plus any GARCH coefficient. The long-run variance "
    "divides the constant by one minus that.",
)
COEFFICIENTS_SQUARED = Mistake(
    "garch-coefficients-squared",
    "squares the coefficients in the long-run variance",
    "An AR(1) slope is squared because it multiplies a value. These coefficients already "
    "multiply variances, so they are used as they are.",
)


class Given(Givens, frozen=True):
    constant: Number
    # The coefficient of the last squared shock, and the last return.
    gamma: Number
    last: Number
    mean: Number = exact(0)
    # The coefficient of the last conditional variance, and that variance. ARCH has neither.
    delta: Number = exact(0)
    previous: Number = exact(0)
    # With "sd", `previous` is a standard deviation.
    spread: Literal["variance", "sd"] = "variance"
    shown_as: Literal["equation", "table"] = "equation"

    def check(self) -> None:
        require(self.constant > 0, "constant must be positive.")
        require(min(self.gamma, self.delta) >= 0, "gamma and delta cannot be negative.")
        require(
            self.gamma + self.delta < 1, "gamma + delta must be below 1 for a long-run variance."
        )
        require(self.previous > 0 or not self.delta, "With delta, give a positive previous.")


def draw(dice: Dice) -> Given:
    mean, sd = dice.decimal("0.3", "1.2", 1), dice.decimal(2, 5, 1)
    last = mean + dice.decimal(3, 14, 0) / 2 * dice.choice((1, -1))
    gamma, delta = dice.decimal(1, 4, 0) / 20, dice.decimal(11, 17, 0) / 20
    if dice.chance(0.3):
        gamma, delta = dice.decimal("0.2", "0.7", 1), exact(0)
    dice.require(gamma + delta < 1)
    constant = rounded((1 - gamma - delta) * dice.whole(5, 20), 1)
    spread: Literal["variance", "sd"] = dice.choice(("variance", "sd"))
    previous = exact(0) if not delta else sd if spread == "sd" else rounded(sd**2, 0)
    shown_as: Literal["equation", "table"] = dice.choice(("equation", "table"))
    return Given(constant, gamma, last, mean, delta, previous, spread, shown_as)


def solve(g: Given, work: Work) -> None:
    shock = work.step("shock", g.last - g.mean, {RETURN_AS_SHOCK: g.last if g.mean else None})
    news = shock if work.made(SHOCK_NOT_SQUARED) else shock**2
    if g.delta:
        squared = (
            work.made(VARIANCE_SQUARED) if g.spread == "variance" else not work.made(SD_NOT_SQUARED)
        )
        previous = g.previous**2 if squared else g.previous
        variance = g.constant + g.gamma * news + g.delta * previous
        slips: Alternatives[Number] = {
            COEFFICIENTS_SWAPPED: lambda: g.constant + g.delta * news + g.gamma * previous,
            GARCH_TERM_OMITTED: lambda: g.constant + g.gamma * news,
        }
    else:
        variance, slips = g.constant + g.gamma * news, {}
    work.step("next_variance", variance, {**slips, ROOT_TAKEN: lambda: work.sqrt(variance)})

    decay = 1 - g.gamma - g.delta if g.delta else 1 - g.gamma
    coefficients = (g.gamma, g.delta) if g.delta else (g.gamma,)
    work.step(
        "long_run_variance",
        g.constant / decay,
        {
            CONSTANT_AS_LONG_RUN: g.constant,
            GARCH_TERM_OMITTED: (lambda: g.constant / (1 - g.gamma)) if g.delta else None,
            ARCH_TERM_OMITTED: (lambda: g.constant / (1 - g.delta)) if g.delta else None,
            OVER_PERSISTENCE: (lambda: g.constant / total(coefficients))
            if 2 * decay != 1
            else None,
            COEFFICIENTS_SQUARED: lambda: g.constant / (1 - total(c**2 for c in coefficients)),
            DIVISOR_MULTIPLIED: lambda: g.constant * decay,
            ROOT_TAKEN: lambda: work.sqrt(g.constant / decay),
        },
    )


def parts(g: Given) -> list[Ask]:
    return [
        ask.number(
            "next_variance",
            "Calculate the conditional variance of the return at time $T + 1$.",
            bounds=(0, None),
        ),
        ask.number(
            "long_run_variance",
            "Calculate the long-run (unconditional) variance of the return.",
            bounds=(0, None),
        ),
    ]


TYPE = ProblemType(
    title="ARCH and GARCH variances",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        SHOCK_NOT_SQUARED,
        RETURN_AS_SHOCK,
        CONSTANT_AS_LONG_RUN,
        COEFFICIENTS_SWAPPED,
        SD_NOT_SQUARED,
        GARCH_TERM_OMITTED,
        ARCH_TERM_OMITTED,
        OVER_PERSISTENCE,
        COEFFICIENTS_SQUARED,
        VARIANCE_SQUARED,
        ROOT_TAKEN,
        DIVISOR_MULTIPLIED,
    ),
    guise=("shown_as",),
)
