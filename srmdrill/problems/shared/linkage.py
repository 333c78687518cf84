"""The dissimilarity of two clusters, from those between their members."""

from collections.abc import Sequence

from srmdrill.engine import Mistake, Number, Work, mean

EXTREMES_SWAPPED = Mistake(
    "single-and-complete-swapped",
    "swaps single and complete linkage",
    "Complete linkage takes the largest distance between a member of one cluster and a member of "
    "the other. Single linkage takes the smallest.",
)
AVERAGE_FOR_COMPLETE = Mistake(
    "average-for-complete",
    "averages the distances under complete linkage",
    "Complete linkage takes the largest distance between the two clusters' members. Taking their "
    "mean is average linkage.",
)
AVERAGE_FOR_SINGLE = Mistake(
    "average-for-single",
    "averages the distances under single linkage",
    "Single linkage takes the smallest distance between the two clusters' members. Taking their "
    "mean is average linkage.",
)
SINGLE_FOR_AVERAGE = Mistake(
    "single-for-average",
    "takes the smallest distance under average linkage",
    "Average linkage takes the mean of all the distances between the two clusters' members.",
)
COMPLETE_FOR_AVERAGE = Mistake(
    "complete-for-average",
    "takes the largest distance under average linkage",
    "Average linkage takes the mean of all the distances between the two clusters' members.",
)
LINKAGE_MISTAKES = (AVERAGE_FOR_SINGLE, SINGLE_FOR_AVERAGE, COMPLETE_FOR_AVERAGE)


def _averaged(distances: Sequence[Number], work: Work) -> Number:
    if work.made(SINGLE_FOR_AVERAGE):
        return min(distances)
    if work.made(COMPLETE_FOR_AVERAGE):
        return max(distances)
    return mean(distances)


def linked(distances: Sequence[Number], linkage: str, work: Work) -> Number:
    if linkage == "average":
        return _averaged(distances, work) if len(distances) > 1 else distances[0]
    if work.made(AVERAGE_FOR_COMPLETE if linkage == "complete" else AVERAGE_FOR_SINGLE):
        return mean(distances) if len(distances) > 1 else distances[0]
    largest = (linkage == "complete") != work.made(EXTREMES_SWAPPED)
    return max(distances) if largest else min(distances)
