"""Choosing a model's size from cross-validation by the one-standard-error rule."""

from srmdrill.decimals import is_exact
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
from srmdrill.problems.shared.room import unclaimed

MINIMUM_TAKEN = Mistake(
    "cv-minimum-taken",
    "takes the size with the lowest error",
    "The lowest error only sets the limit. Any model under that limit does about as well, and the "
    "rule takes the simplest of them.",
)
LARGEST_IN_BAND = Mistake(
    "largest-within-one-se",
    "takes the largest model within one standard error",
    "Among models that cross-validation cannot tell apart, the rule prefers the smallest.",
)
OWN_ERROR = Mistake(
    "own-standard-error",
    "uses each model's own standard error",
    "One limit serves every size: the lowest error plus the standard error at that lowest point.",
)
TWO_ERRORS = Mistake(
    "two-standard-errors",
    "allows two standard errors",
    "This rule allows one standard error above the minimum. It is not a 95% interval.",
)
SE_SUBTRACTED = Mistake(
    "standard-error-subtracted",
    "subtracts the standard error from the lowest error",
    "No model is below the lowest error. The rule tolerates a little more error, so the standard "
    "error is added.",
)
SE_OMITTED = Mistake(
    "limit-at-minimum",
    "takes the lowest error itself as the limit",
    "The lowest error is only an estimate, so the rule allows one standard error above it.",
)
SMALLEST_SE = Mistake(
    "smallest-standard-error",
    "uses the smallest standard error in the table",
    "The standard error to add is the one that belongs to the model with the lowest error.",
)
LISTED_ERROR = Mistake(
    "listed-error-as-limit",
    "gives the error of an accepted model instead of the limit",
    "The rule accepts any error up to the lowest error plus its standard error, whether or not a "
    "model has just that error.",
)
CHOSEN_PLUS_SE = Mistake(
    "limit-from-chosen-model",
    "sets the limit from the model that is chosen",
    "The limit comes first, from the model with the lowest error. The chosen model is then the "
    "simplest one under it.",
)
NORMAL_POINT = Mistake(
    "limit-from-normal-point",
    "allows 1.96 standard errors",
    "The rule is not a confidence interval, and takes no table value: it adds exactly one "
    "standard error.",
)
MOST_SIZES = 20


class Given(Givens, frozen=True):
    # For models with 1, 2, 3, ... predictors.
    errors: tuple[Number, ...]
    standard_errors: tuple[Number, ...]
    plotted: bool = False

    def check(self) -> None:
        require(
            len(self.errors) == len(self.standard_errors), "Give a standard error for each error."
        )
        require(2 <= len(self.errors) <= MOST_SIZES, f"Give from 2 to {MOST_SIZES} sizes.")
        require(min(self.errors + self.standard_errors) >= 0, "No error can be negative.")
        require(
            self.errors.count(min(self.errors)) == 1,
            "Two sizes tie for the lowest error, so the rule's limit is not defined.",
        )
        require(
            not self.plotted or all(is_exact(x, 1) for x in self.errors),
            "A plot shows the errors to one decimal.",
        )


def draw(dice: Dice) -> Given:
    # In tenths. The curve falls ever more slowly to its minimum, and then creeps up.
    sizes, se = dice.whole(8, 9), dice.whole(12, 30)
    lowest = dice.whole(3, sizes - 1)
    errors = [dice.whole(10 * se, 20 * se)]
    rise = dice.whole(2, se * 9 // 8 if dice.chance(0.3) else se // 3)
    while len(errors) < lowest:
        errors.insert(0, errors[0] + rise)
        rise += dice.whole(1, se * 2 // 3)
    while len(errors) < sizes:
        errors.append(errors[-1] + dice.whole(2, se * 2 // 3))
    spreads = [
        se + dice.whole(-3, 3) + (error - min(errors)) * dice.whole(1, 4) // 10 for error in errors
    ]
    return Given(
        tuple(ratio(error, 10) for error in errors),
        tuple(ratio(spread, 10) for spread in spreads),
        plotted=dice.chance(0.6),
    )


def wrong_limits(
    error: dict[int, Number], se: dict[int, Number], lowest: int
) -> dict[Mistake, Number | int]:
    least, spread = error[lowest], se[lowest]
    limit, doubled = least + spread, least + 2 * spread
    chosen = min(size for size in error if error[size] <= limit)
    return {TWO_ERRORS: doubled} | unclaimed(
        [limit, doubled],
        {
            SE_SUBTRACTED: least - spread,
            SE_OMITTED: least,
            LISTED_ERROR: error[chosen],
            SMALLEST_SE: least + min(se.values()),
            CHOSEN_PLUS_SE: error[chosen] + se[chosen],
            NORMAL_POINT: least + exact("1.96") * spread,
        },
    )


def solve(g: Given, work: Work) -> None:
    error, se = dict(enumerate(g.errors, 1)), dict(enumerate(g.standard_errors, 1))
    lowest = work.lowest("lowest", error)
    limit = work.step("limit", error[lowest] + se[lowest], wrong_limits(error, se, lowest))
    within = [size for size in error if not work.exceeds(error[size], limit)]
    if not within:
        # A student's limit can be below every error, and then it chooses no size.
        return
    by_own_error = min(size for size in error if error[size] - se[size] <= error[lowest])
    wrong = {MINIMUM_TAKEN: lowest, LARGEST_IN_BAND: within[-1], OWN_ERROR: by_own_error}
    work.step("size", within[0], {m: size for m, size in wrong.items() if size != within[0]})


def parts(g: Given) -> list[Ask]:
    return [
        ask.number(
            "limit",
            "Calculate the highest cross-validation error that the rule accepts.",
            alone=False,
        ),
        ask.count(
            "size",
            "How many predictors does the rule choose?",
            bounds=(1, len(g.errors)),
            alone=True,
        ),
    ]


TYPE = ProblemType(
    title="One-standard-error rule",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        MINIMUM_TAKEN,
        OWN_ERROR,
        LARGEST_IN_BAND,
        TWO_ERRORS,
        SE_SUBTRACTED,
        SE_OMITTED,
        LISTED_ERROR,
        SMALLEST_SE,
        CHOSEN_PLUS_SE,
        NORMAL_POINT,
    ),
    guise=("plotted",),
)
