"""Agglomerative clustering from a matrix of dissimilarities."""

from itertools import combinations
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
    mean,
    require,
)
from srmdrill.problems.shared.linkage import (
    AVERAGE_FOR_COMPLETE,
    EXTREMES_SWAPPED,
    LINKAGE_MISTAKES,
    linked,
)
from srmdrill.problems.shared.room import differing

FARTHEST_MERGED = Mistake(
    "farthest-merged",
    "fuses the farthest pair of clusters under complete linkage",
    "Complete linkage uses the largest distance to measure a pair of clusters, but the pair that "
    "is fused is still the closest one.",
)
STALE_DISTANCES = Mistake(
    "stale-distances",
    "keeps the first member's distances for a fused cluster",
    "After each fusion, the new cluster's dissimilarity to every other must be worked out again "
    "from all of its members.",
)
SIZES_IGNORED = Mistake(
    "average-of-averages",
    "averages the two fused clusters' dissimilarities without weights",
    "Average linkage is the mean over every pair of observations, so the larger of two fused "
    "clusters counts for more than the smaller.",
)
PREVIOUS_HEIGHT = Mistake(
    "previous-fusion-height",
    "gives the height of the fusion before the one asked for",
    "With $n$ observations, fusion $n - 2$ leaves two clusters and fusion $n - 1$ is the last.",
)
LAST_FOR_TWO = Mistake(
    "last-fusion-for-two-clusters",
    "gives the height of the last fusion for the one that leaves two clusters",
    "The last fusion starts from two clusters and leaves one. The fusion before it leaves two.",
)
LARGEST_ENTRY = Mistake(
    "largest-entry-as-height",
    "takes the largest dissimilarity as the height of the last fusion",
    "The last height is the linkage between the final two clusters, which uses only the "
    "distances from one to the other.",
)

Linkage = Literal["complete", "single", "average"]


class Given(Givens, frozen=True):
    # The full, symmetric matrix.
    distances: tuple[tuple[Number, ...], ...]
    linkage: Linkage = "complete"
    # How many clusters the dendrogram is cut into.
    clusters: int = 2
    view: Literal["matrix", "triangle"] = "matrix"

    def check(self) -> None:
        d, n = self.distances, len(self.distances)
        require(3 <= n <= 8, "Give the distances between 3 to 8 observations.")
        require(all(len(row) == n for row in d), "distances must be a square matrix.")
        require(d == tuple(zip(*d, strict=True)), "distances must be symmetric.")
        require(all(d[i][i] == 0 for i in range(n)), "The diagonal of distances must be 0.")
        require(min(map(min, d)) >= 0, "A distance cannot be negative.")
        require(2 <= self.clusters < n, f"clusters must be from 2 to {n - 1}.")


def draw(dice: Dice) -> Given:
    # No value is more than twice another, so the triangle inequality holds.
    low = dice.whole(14, 30)
    values = dice.sample(range(low, 2 * low + 1), 10)
    between = dict(zip(combinations(range(5), 2), values, strict=True))
    matrix = tuple(
        tuple(exact(between.get((min(i, j), max(i, j)), 0)) for j in range(5)) for i in range(5)
    )
    linkage: Linkage = dice.choice(("complete", "complete", "single", "average"))
    return Given(matrix, linkage, dice.whole(2, 3), dice.choice(("matrix", "triangle")))


def _record_heights(g: Given, heights: list[Number], work: Work) -> None:
    largest = max(map(max, g.distances))
    for fusion, height in enumerate(heights, 1):
        slips = {}
        # Only the last two heights are asked.
        if fusion >= max(2, len(heights) - 1):
            slips = {PREVIOUS_HEIGHT: heights[fusion - 2]}
            slips |= (
                {LARGEST_ENTRY: largest} if fusion == len(heights) else {LAST_FOR_TWO: heights[-1]}
            )
        work.step(f"height_{fusion}", height, differing(height, slips))


def solve(g: Given, work: Work) -> None:
    halves: dict[frozenset[int], frozenset[frozenset[int]]] = {}

    def between(first: frozenset[int], second: frozenset[int]) -> Number:
        for fused, other in ((first, second), (second, first)) if g.linkage == "average" else ():
            # Only a cluster of three or more can have been fused from unequal halves.
            if len(fused) > 2 and work.made(SIZES_IGNORED):
                return mean([between(half, other) for half in halves[fused]])
        if work.made(STALE_DISTANCES):
            return g.distances[min(first) - 1][min(second) - 1]
        pairs = [g.distances[i - 1][j - 1] for i in sorted(first) for j in sorted(second)]
        return linked(pairs, g.linkage, work)

    n = len(g.distances)
    clusters = [frozenset([i]) for i in range(1, n + 1)]
    stages, heights = {}, list[Number]()
    for fusion in range(1, n):
        gaps = {frozenset(pair): between(*pair) for pair in combinations(clusters, 2)}
        work.record(f"gaps_{fusion}", gaps)
        reversed_by = FARTHEST_MERGED if g.linkage == "complete" else None
        pair = work.lowest(f"fused_{fusion}", gaps, reversed_by=reversed_by)
        heights.append(gaps[pair])
        fused = frozenset[int]().union(*pair)
        halves[fused] = pair
        clusters = sorted([*(c for c in clusters if c not in pair), fused], key=min)
        stages[len(clusters)] = frozenset(clusters)
    _record_heights(g, heights, work)
    work.record("cut", stages[int(g.clusters)])


def parts(g: Given) -> list[Ask]:
    n = len(g.distances)
    return [
        ask.number(
            f"height_{n - 2}",
            "Calculate the height of the fusion that leaves two clusters.",
            bounds=(0, None),
        ),
        ask.number(f"height_{n - 1}", "Calculate the height of the last fusion.", bounds=(0, None)),
        ask.partition(
            "cut",
            f"The dendrogram is cut to give {g.clusters} clusters. What are they?",
            range(1, n + 1),
        ),
    ]


TYPE = ProblemType(
    title="Hierarchical clustering from a distance matrix",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        EXTREMES_SWAPPED,
        FARTHEST_MERGED,
        SIZES_IGNORED,
        STALE_DISTANCES,
        AVERAGE_FOR_COMPLETE,
        PREVIOUS_HEIGHT,
        LAST_FOR_TWO,
        LARGEST_ENTRY,
        *LINKAGE_MISTAKES,
    ),
    guise=("view",),
)
