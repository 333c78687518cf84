"""How many models best subset selection and stepwise selection fit."""

from math import comb, factorial, perm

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
    total,
)

NULL_OMITTED = Mistake(
    "starting-model-omitted",
    "leaves out the model that the search starts from",
    "The model with none of the candidate predictors is fitted too, and could be the one chosen.",
)
METHODS_SWAPPED = Mistake(
    "search-counts-swapped",
    "swaps the counts of best subset and stepwise selection",
    "Best subset selection fits every subset. A stepwise search fits far fewer, because each step "
    "tries only the models one predictor away from the current one.",
)
SQUARED = Mistake(
    "subsets-counted-as-square",
    "counts k² subsets",
    "Each of $k$ predictors is either in or out, which makes $2^k$ subsets, not $k^2$.",
)
STEPS_MULTIPLIED = Mistake(
    "steps-multiplied",
    "multiplies the numbers of models at each step",
    "Only the winner of a step goes on to the next, so the steps' counts are added.",
)
WINNERS_ONLY = Mistake(
    "step-winners-only",
    "counts only the model kept at each step",
    "To find the best predictor to add, a step has to fit a model for every one still left.",
)
FORCED_COUNTED = Mistake(
    "forced-predictors-searched",
    "searches over the predictors that must be in every model",
    "A predictor that is always included offers no choice, so only the others count.",
)
LIMIT_IGNORED = Mistake(
    "size-limit-ignored",
    "ignores the limit on the model's size",
    "The search stops at the limit, so no larger model is fitted.",
)
LARGEST_SIZE_ONLY = Mistake(
    "largest-size-only",
    "counts only the subsets of the largest size",
    "Best subset selection goes through every size up to the limit, so add the counts for all of "
    "those sizes.",
)
LIMIT_AS_POOL = Mistake(
    "size-limit-as-pool",
    "takes the limit on size for the number of candidates",
    "The limit says how many predictors a model may hold. They are still chosen from all of the "
    "candidates.",
)
FORCED_IN_LIMIT = Mistake(
    "forced-predictors-in-limit",
    "counts the required predictors toward the limit",
    "The limit is on the predictors that the search adds, besides those that every model has.",
)
RUNS_IGNORED = Mistake(
    "search-counted-once",
    "counts one run of the search",
    "The whole search is repeated on each data set, so multiply its count by the number of runs.",
)
ORDER_COUNTED = Mistake(
    "orderings-counted",
    "counts orderings of the predictors instead of subsets",
    "A model is the same in whatever order its predictors are listed, so count combinations.",
)
POOL_KEPT = Mistake(
    "stepwise-pool-not-reduced",
    "tries every predictor again at each step",
    "A predictor that is in the model is no longer a candidate, so each step fits one model "
    "fewer than the last.",
)
STARTS_SHORT = Mistake(
    "stepwise-starts-one-short",
    "starts the stepwise count one predictor short",
    r"The first step tries all $k$ predictors, so the steps fit $k + (k - 1) + \cdots$ models.",
)
NOT_HALVED = Mistake(
    "stepwise-sum-not-halved",
    "does not halve k(k + 1)",
    r"The steps fit $k + (k - 1) + \cdots + 1$ models, and that sum is $k(k + 1)/2$.",
)
MOST_PREDICTORS = 40


class Given(Givens, frozen=True):
    predictors: int
    # How many of them are in every model.
    forced: int = 0
    # The most that the search may add to those.
    most: int | None = None
    # How many data sets the whole search is run on.
    runs: int = 1

    def check(self) -> None:
        require(
            0 <= self.forced < self.predictors <= MOST_PREDICTORS,
            f"predictors must be more than forced, and at most {MOST_PREDICTORS}.",
        )
        require(
            self.most is None or 0 < self.most <= self.predictors - self.forced,
            "most must be from 1 to the number of predictors that are not forced.",
        )
        require(1 <= self.runs <= 1000, "runs must be from 1 to 1000.")


def draw(dice: Dice) -> Given:
    forced = dice.whole(1, 6) if dice.chance(0.5) else 0
    runs = dice.whole(2, 10) if dice.chance(0.4) else 1
    if dice.chance(0.55):
        return Given(forced + dice.whole(5, 16), forced, runs=runs)
    return Given(forced + dice.whole(7, 30), forced, dice.whole(2, 4), runs)


def count_subsets(k: int, most: int | None, start: int, work: Work) -> Number:
    if not most:
        if work.made(ORDER_COUNTED):
            return total([factorial(k)])
        return total([k**2 if work.made(SQUARED) else 2**k - 1 + start])
    ways = perm if most > 1 and work.made(ORDER_COUNTED) else comb
    smallest = most if work.made(LARGEST_SIZE_ONLY) else 1 - start
    return total(ways(k, size) for size in range(smallest, most + 1))


def count_stepwise(k: int, steps: int, start: int, work: Work) -> Number:
    if work.made(WINNERS_ONLY):
        return total([start, steps])
    if work.made(STEPS_MULTIPLIED):
        return total([perm(k, steps)])
    if steps > 1 and work.made(POOL_KEPT):
        return total([start, k * steps])
    if steps == k and work.made(NOT_HALVED):
        return total([start, k * (k + 1)])
    first = k - 1 if work.made(STARTS_SHORT) else k
    return total([start, *range(first, first - steps, -1)])


def solve(g: Given, work: Work) -> None:
    k = int(g.predictors if g.forced and work.made(FORCED_COUNTED) else g.predictors - g.forced)
    most = int(g.most) if g.most else None
    if most and most < k:
        if work.made(LIMIT_IGNORED):
            most = None
        elif work.made(LIMIT_AS_POOL):
            k, most = most, None
        elif 0 < g.forced < most and work.made(FORCED_IN_LIMIT):
            most -= int(g.forced)
    start = 0 if work.made(NULL_OMITTED) else 1

    subsets = count_subsets(k, most, start, work)
    stepwise = count_stepwise(k, most or k, start, work)
    if work.made(METHODS_SWAPPED):
        subsets, stepwise = stepwise, subsets

    subsets, stepwise = work.step("subsets_in_a_run", subsets), work.step("fits_in_a_run", stepwise)
    repeated = g.runs > 1 and not work.made(RUNS_IGNORED)
    work.step("best_subset", g.runs * subsets if repeated else subsets)
    work.step("forward", g.runs * stepwise if repeated else stepwise)


def parts(g: Given) -> list[Ask]:
    in_all = " in all" if g.runs > 1 else ""
    return [
        ask.count(
            "best_subset", f"How many models does best subset selection fit{in_all}?", alone=True
        ),
        ask.count(
            "forward", f"How many models does forward stepwise selection fit{in_all}?", alone=True
        ),
    ]


TYPE = ProblemType(
    title="Number of models fitted in a search",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        NULL_OMITTED,
        METHODS_SWAPPED,
        WINNERS_ONLY,
        SQUARED,
        STEPS_MULTIPLIED,
        FORCED_COUNTED,
        LIMIT_IGNORED,
        LARGEST_SIZE_ONLY,
        RUNS_IGNORED,
        LIMIT_AS_POOL,
        STARTS_SHORT,
        POOL_KEPT,
        NOT_HALVED,
        ORDER_COUNTED,
        FORCED_IN_LIMIT,
    ),
)
