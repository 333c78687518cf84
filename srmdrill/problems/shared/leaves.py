"""Adding up a tree's leaves, and the other ways in which students combine them."""

from collections.abc import Sequence
from typing import NamedTuple

from srmdrill.engine import Mistake, Number, mean, total
from srmdrill.engine.work import Alternatives
from srmdrill.problems.shared.averages import MEAN_FOR_SUM, MEAN_FOR_TOTAL, squared_error
from srmdrill.problems.shared.mistakes import ERRORS_NOT_SQUARED

CHILD_MSES_ADDED = Mistake(
    "child-mses-added",
    "adds the leaves' mean squared errors",
    "The leaves' residual sums of squares are added as they are. Dividing each by its own size "
    "first would give a small leaf as much say as a large one.",
)
ONE_CHILD_ONLY = Mistake(
    "one-child-only",
    "counts the left side of the split only",
    "Every observation goes to one side or the other, so both sides count.",
)
RIGHT_CHILD_ONLY = Mistake(
    "right-child-only",
    "counts the right side of the split only",
    "Every observation goes to one side or the other, so both sides count.",
)
REDUCTION_GIVEN = Mistake(
    "reduction-given",
    "gives the improvement that splitting brings instead of what is left",
    "That is the value before splitting less the value after. The question asks for the value "
    "after.",
)
NOT_SPLIT = Mistake(
    "unsplit-value-given",
    "gives the value of the node before any split",
    "That treats all the observations as one group. Work out each leaf by itself, and then "
    "combine them.",
)
VARIANCES_ADDED = Mistake(
    "leaf-variances-added",
    "adds the leaves' sample variances",
    "A leaf's residual sum of squares is not divided by anything before it is added to the others.",
)
LEAVES_WEIGHTED = Mistake(
    "leaf-totals-weighted",
    "weights each leaf's total by its share of the observations",
    "A leaf's sum of squares or deviance already grows with its size, so the leaves are simply "
    "added. Weights are for the Gini index, entropy and error rate.",
)
SPLITS_COUNTED = Mistake(
    "splits-counted",
    "counts splits instead of leaves",
    "The size of a tree is its number of leaves, which is one more than its number of splits.",
)
ALL_NODES_COUNTED = Mistake(
    "all-nodes-counted",
    "counts every node instead of the leaves",
    "The size of a tree is its number of terminal nodes. The nodes at which it splits do not "
    "count.",
)
RSS_MISTAKES = (
    REDUCTION_GIVEN,
    ERRORS_NOT_SQUARED,
    LEAVES_WEIGHTED,
    VARIANCES_ADDED,
    MEAN_FOR_TOTAL,
)


class Leaf(NamedTuple):
    responses: Sequence[Number]
    centre: Number
    rss: Number


def equal_sizes(leaves: Sequence[Leaf]) -> bool:
    return len({len(leaf.responses) for leaf in leaves}) == 1


def other_totals(leaves: Sequence[Leaf], even: bool) -> Alternatives[Number]:
    """What is taken for the residual sum of squares of these leaves.

    `even` says that an answer comes from leaves of one size, whose weighted mean is the plain one.
    """
    y = [value for leaf in leaves for value in leaf.responses]

    def rss() -> Number:
        return total(leaf.rss for leaf in leaves)

    return {
        MEAN_FOR_SUM: lambda: rss() / len(y),
        MEAN_FOR_TOTAL: lambda: rss() / len(leaves),
        REDUCTION_GIVEN: lambda: squared_error(y, mean(y)) - rss(),
        ERRORS_NOT_SQUARED: lambda: total(
            abs(value - leaf.centre) for leaf in leaves for value in leaf.responses
        ),
        LEAVES_WEIGHTED: None
        if even
        else lambda: total(len(leaf.responses) * leaf.rss for leaf in leaves) / len(y),
        CHILD_MSES_ADDED: lambda: total(leaf.rss / len(leaf.responses) for leaf in leaves),
        VARIANCES_ADDED: lambda: total(
            leaf.rss / (len(leaf.responses) - 1) for leaf in leaves if len(leaf.responses) > 1
        ),
    }
