"""The impurity of a tree's node, from its class counts."""

from collections.abc import Sequence
from typing import Literal

from srmdrill.engine import Mistake, Number, Work, ratio, total
from srmdrill.problems.shared.mistakes import COMPLEMENT_GIVEN, COUNT_GIVEN, LOG_BASE_10

Measure = Literal["gini", "entropy", "error"]

MEASURE_NAMES = {"gini": "Gini index", "entropy": "entropy", "error": "classification error rate"}

ONE_CLASS_ONLY = Mistake(
    "one-class-only",
    "takes the term of one class only",
    "The Gini index and the entropy each have a term for every class, and all of them are added.",
)
LOG_BASE_2 = Mistake(
    "log-base-2",
    "takes logarithms to base 2",
    "Some software measures entropy in bits, but this problem uses natural logarithms.",
)
MINUS_LOST = Mistake(
    "entropy-minus-lost",
    "drops the minus sign of the entropy",
    "The logarithm of a proportion is negative, so the sum takes a minus sign. Entropy is never "
    "below zero.",
)
SQUARES_SUMMED = Mistake(
    "gini-squares-summed",
    "gives the sum of the squared proportions as the Gini index",
    r"The Gini index is $\sum p_k(1 - p_k) = 1 - \sum p_k^2$, which is 0 for a pure node.",
)
GINI_INSTEAD = Mistake(
    "gini-for-other-measure",
    "calculates the Gini index instead of the measure asked for",
    r"$\sum p_k(1 - p_k)$ is the Gini index. The entropy is $-\sum p_k \ln p_k$, and the error "
    r"rate is $1 - \max p_k$.",
)
ENTROPY_INSTEAD = Mistake(
    "entropy-for-other-measure",
    "calculates the entropy instead of the measure asked for",
    r"$-\sum p_k \ln p_k$ is the entropy. The Gini index is $\sum p_k(1 - p_k)$, and the error "
    r"rate is $1 - \max p_k$.",
)
ERROR_INSTEAD = Mistake(
    "error-rate-for-other-measure",
    "calculates the error rate instead of the measure asked for",
    r"$1 - \max p_k$ is the error rate, which looks at the commonest class only. The Gini index "
    "and the entropy have a term for each class.",
)
LOGS_UNWEIGHTED = Mistake(
    "logarithms-unweighted",
    "adds the logarithms without weighting them",
    r"Each $\ln p_k$ is multiplied by its own class's weight: its proportion in the entropy, and "
    "its count in the deviance.",
)
COUNTS_AS_WEIGHTS = Mistake(
    "impurity-from-counts",
    "weights each class's term by its count instead of its proportion",
    "The Gini index and the entropy use proportions throughout, so they do not grow with the "
    "size of the node.",
)
GINI_DOUBLED = Mistake(
    "gini-doubled",
    "doubles the Gini index",
    "$2p(1 - p)$ is the whole index of two classes. A sum over all the classes needs no further "
    "factor of 2.",
)
COMMONEST_ONLY = Mistake(
    "commonest-class-only",
    "takes the term of the commonest class only",
    "Only the error rate looks at the commonest class alone. This measure has a term for every "
    "class.",
)
SHARES_OF_SAMPLE = Mistake(
    "shares-of-sample",
    "takes a node's class proportions out of all the observations",
    "The proportions in a node are of that node's own observations, so they add to 1.",
)
IMPURITY_MISTAKES = (
    ONE_CLASS_ONLY,
    SQUARES_SUMMED,
    LOG_BASE_2,
    LOG_BASE_10,
    MINUS_LOST,
    COMPLEMENT_GIVEN,
)
FURTHER_MISTAKES = (
    GINI_INSTEAD,
    ENTROPY_INSTEAD,
    ERROR_INSTEAD,
    COUNT_GIVEN,
    LOGS_UNWEIGHTED,
    COUNTS_AS_WEIGHTS,
    GINI_DOUBLED,
)
_INSTEAD: dict[Measure, Mistake] = {
    "gini": GINI_INSTEAD,
    "entropy": ENTROPY_INSTEAD,
    "error": ERROR_INSTEAD,
}
IMPURITY_REMARKS = {
    COMPLEMENT_GIVEN: "The share of the commonest class is the share that is classified correctly."
}


def impurity(counts: Sequence[int], measure: Measure, work: Work, out_of: int = 0) -> Number:
    """With `out_of`, the proportions are of that total instead of the node's own."""
    size = out_of or int(sum(counts))
    measure = next((m for m in _INSTEAD if m != measure and work.made(_INSTEAD[m])), measure)
    if measure == "error":
        if work.made(COUNT_GIVEN):
            return total([size - max(counts)])
        accuracy = ratio(max(counts), size)
        return accuracy if work.made(COMPLEMENT_GIVEN) else 1 - accuracy
    classes = [(count, ratio(count, size)) for count in counts if count]
    if work.made(ONE_CLASS_ONLY):
        classes = classes[:1]
    by_count = work.made(COUNTS_AS_WEIGHTS)
    weighted = [(count if by_count else share, share) for count, share in classes]
    if measure == "gini":
        if work.made(SQUARES_SUMMED):
            return total(share**2 for _, share in classes)
        gini = total(weight * (1 - share) for weight, share in weighted)
        return 2 * gini if work.made(GINI_DOUBLED) else gini
    log = work.log2 if work.made(LOG_BASE_2) else work.log10 if work.made(LOG_BASE_10) else work.ln
    if work.made(LOGS_UNWEIGHTED):
        terms = total(log(share) for _, share in classes)
    else:
        terms = total(weight * log(share) for weight, share in weighted)
    return terms if work.made(MINUS_LOST) else -terms
