"""The deviance of a classification tree, from its leaves' counts or from R's `tree` output."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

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
    ratio,
    require,
    rounded,
    total,
)
from srmdrill.problems.shared.averages import MEAN_FOR_TOTAL
from srmdrill.problems.shared.impurity import (
    COMMONEST_ONLY,
    LOG_BASE_2,
    LOGS_UNWEIGHTED,
    SHARES_OF_SAMPLE,
)
from srmdrill.problems.shared.leaves import (
    ALL_NODES_COUNTED,
    LEAVES_WEIGHTED,
    NOT_SPLIT,
    REDUCTION_GIVEN,
    SPLITS_COUNTED,
)
from srmdrill.problems.shared.mistakes import DIVIDED_BY_N, FACTOR_2_LOST, LOG_BASE_10
from srmdrill.problems.shared.regression import DF_N_MINUS_1

PROPORTIONS_FOR_COUNTS = Mistake(
    "deviance-from-proportions",
    "weights each logarithm by a proportion instead of a count",
    r"The deviance is $-2\sum n_k \ln p_k$, with a count in front of each logarithm. It grows with "
    "the size of the leaf, as the entropy does not.",
)
INNER_NODES_ADDED = Mistake(
    "inner-nodes-added",
    "adds the deviance of every node in the output",
    "A tree's deviance adds its terminal nodes only, which R marks with an asterisk.",
)
OVER_LEAVES = Mistake(
    "divided-by-leaves",
    "divides the deviance by the number of leaves",
    "The residual mean deviance divides by the number of observations less the number of leaves.",
)
ENTROPY_GIVEN = Mistake(
    "entropy-for-deviance",
    "gives the entropy as the deviance",
    "A leaf's deviance is its entropy times twice its number of observations.",
)
MISCLASSIFIED_ONLY = Mistake(
    "misclassified-only",
    "takes the term of the misclassified observations only",
    "Every observation adds to the deviance, even one in the class that its leaf predicts.",
)


def deviance(counts: Sequence[int], work: Work, out_of: int = 0) -> Number:
    """With `out_of`, the proportions are of that total instead of the node's own."""
    size = int(sum(counts))
    log = work.log10 if work.made(LOG_BASE_10) else work.log2 if work.made(LOG_BASE_2) else work.ln
    shares = [(count, ratio(count, out_of or size)) for count in counts if count]
    if work.made(COMMONEST_ONLY):
        shares = [max(shares)]
    elif work.made(MISCLASSIFIED_ONLY):
        shares = [min(shares)]
    entropy = work.made(ENTROPY_GIVEN)
    if work.made(PROPORTIONS_FOR_COUNTS) or entropy:
        terms = total(share * log(share) for _, share in shares)
    elif work.made(LOGS_UNWEIGHTED):
        terms = total(log(share) for _, share in shares)
    else:
        terms = total(count * log(share) for count, share in shares)
    return -terms if work.made(FACTOR_2_LOST) or entropy else -2 * terms


class Line(NamedTuple):
    """A node as R prints it. The children of node m are 2m and 2m + 1."""

    node: int
    counts: tuple[int, ...]
    # Which leaf it is, counting from 1; 0 for an inner node.
    leaf: int

    @property
    def printed_deviance(self) -> Number:
        return rounded(deviance(self.counts, Work()), 2)


class Given(Givens, frozen=True):
    # A row for each leaf, with its counts of the two classes.
    counts: tuple[tuple[int, ...], ...]
    # The leaf whose deviance is asked, counting from 1. R output hides that one.
    leaf: int = 1
    view: Literal["table", "output"] = "table"

    def check(self) -> None:
        require(2 <= len(self.counts) <= 8, "Give the counts of 2 to 8 leaves.")
        require(all(len(row) == 2 for row in self.counts), "Give two class counts for each leaf.")
        require(min(map(min, self.counts)) >= 0, "A count cannot be negative.")
        require(min(map(sum, self.counts)) > 0, "Each leaf must hold an observation.")
        require(
            max(map(sum, self.counts)) > 1,
            "With one observation a leaf, no degrees of freedom are left.",
        )
        require(1 <= self.leaf <= len(self.counts), "leaf must be the number of a leaf.")
        require(
            self.view == "table" or max(map(sum, self.counts)) < 10_000,
            "R output shows too few digits for a leaf of 10,000 or more. Use view=table.",
        )

    def lines(self, node: int = 1, leaves: range | None = None) -> Iterator[Line]:
        leaves = leaves or range(len(self.counts))
        counts = tuple(sum(int(self.counts[leaf][k]) for leaf in leaves) for k in (0, 1))
        yield Line(node, counts, leaves.stop if len(leaves) == 1 else 0)
        if half := len(leaves) // 2:
            yield from self.lines(2 * node, leaves[:half])
            yield from self.lines(2 * node + 1, leaves[half:])


def draw(dice: Dice) -> Given:
    counts = []
    for tenths in dice.sample((1, 2, 3, 4, 6, 7, 8, 9), dice.whole(3, 4)):
        size = dice.choice((10, 20, 20, 25, 40, 50))
        events = min(size - 1, max(1, size * tenths // 10 + dice.whole(-1, 1)))
        dice.require(2 * events != size)
        counts.append((size - events, events))
    dice.require(len({ratio(yes, no) for no, yes in counts}) == len(counts))
    return Given(tuple(counts), dice.whole(1, len(counts)), dice.choice(("table", "output")))


def solve(g: Given, work: Work) -> None:
    lines, from_output = list(g.lines()), g.view == "output"
    n, leaves = total(int(sum(counts)) for counts in g.counts), len(g.counts)
    out_of = int(n) if work.made(SHARES_OF_SAMPLE) else 0
    terms = []
    for line in lines:
        if line.leaf:
            counts = g.counts[line.leaf - 1]
            read_off = from_output and line.leaf != g.leaf and not work.made(OTHER_ROUTE)
            value = line.printed_deviance if read_off else deviance(counts, work, out_of)
            terms.append(work.step(f"leaf_{line.leaf}", value))
    if from_output and work.made(INNER_NODES_ADDED):
        terms += [line.printed_deviance for line in lines if not line.leaf]
    whole = work.step(
        "deviance",
        total(terms),
        {
            NOT_SPLIT: lambda: (
                lines[0].printed_deviance if from_output else deviance(lines[0].counts, work)
            ),
            REDUCTION_GIVEN: lambda: lines[0].printed_deviance - total(terms),
            MEAN_FOR_TOTAL: lambda: total(terms) / leaves,
            LEAVES_WEIGHTED: lambda: (
                total(
                    int(sum(counts)) * term for counts, term in zip(g.counts, terms, strict=False)
                )
                / n
            ),
        },
    )
    n = work.step("n", n)
    df = work.step(
        "residual_df",
        n - leaves,
        {
            DIVIDED_BY_N: n,
            DF_N_MINUS_1: n - 1,
            SPLITS_COUNTED: n - (leaves - 1) if leaves > 2 else None,
            ALL_NODES_COUNTED: n - len(lines),
            OVER_LEAVES: leaves,
        },
    )
    work.step("mean_deviance", whole / df)


def parts(g: Given) -> list[Ask]:
    node = next(line.node for line in g.lines() if line.leaf == g.leaf)
    where = f"node {node}" if g.view == "output" else f"leaf {g.leaf}"
    return [
        ask.number(
            f"leaf_{g.leaf}", f"Calculate the deviance of {where}.", places=2, bounds=(0, None)
        ),
        ask.number("deviance", "Calculate the deviance of the tree.", places=1, bounds=(0, None)),
        ask.number(
            "mean_deviance", "Calculate the residual mean deviance.", places=3, bounds=(0, None)
        ),
    ]


TYPE = ProblemType(
    title="The deviance of a classification tree",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        DIVIDED_BY_N,
        FACTOR_2_LOST,
        PROPORTIONS_FOR_COUNTS,
        INNER_NODES_ADDED,
        LOG_BASE_10,
        OVER_LEAVES,
        DF_N_MINUS_1,
        SPLITS_COUNTED,
        COMMONEST_ONLY,
        MISCLASSIFIED_ONLY,
        LOG_BASE_2,
        ENTROPY_GIVEN,
        NOT_SPLIT,
        LEAVES_WEIGHTED,
        MEAN_FOR_TOTAL,
        ALL_NODES_COUNTED,
        SHARES_OF_SAMPLE,
        LOGS_UNWEIGHTED,
        REDUCTION_GIVEN,
    ),
    remarks={
        DF_N_MINUS_1: "A tree loses one for each leaf.",
        DIVIDED_BY_N: "For a tree, take off the number of leaves.",
        FACTOR_2_LOST: r"A leaf's deviance is $-2\sum n_k \ln p_k$.",
    },
    guise=("view",),
    alike=[(LEAVES_WEIGHTED, MEAN_FOR_TOTAL)],
)
