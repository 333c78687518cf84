"""The dissimilarity between two clusters of points under each linkage."""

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
    mean,
    require,
    total,
)
from srmdrill.engine.work import Alternatives
from srmdrill.problems.shared.averages import SUM_FOR_MEAN
from srmdrill.problems.shared.geometry import (
    Point,
    centroid,
    check_points,
    coordinate_sums,
    draw_clusters,
    manhattan_distance,
    squared_distance,
)
from srmdrill.problems.shared.linkage import (
    AVERAGE_FOR_COMPLETE,
    EXTREMES_SWAPPED,
    LINKAGE_MISTAKES,
    linked,
)
from srmdrill.problems.shared.mistakes import MANHATTAN_DISTANCE, ROOT_OMITTED

CENTROID_FOR_AVERAGE = Mistake(
    "centroid-and-average-swapped",
    "swaps average and centroid linkage",
    "Average linkage finds the distances first and then averages them. Centroid linkage averages "
    "the points first and then finds one distance.",
)
OVER_POINTS = Mistake(
    "divided-by-points",
    "divides the total distance by the number of points",
    "Average linkage divides by the number of pairs, which is the product of the two clusters' "
    "sizes.",
)
WITHIN_PAIRS = Mistake(
    "within-cluster-pairs-included",
    "includes distances within a cluster",
    "Linkage uses only the pairs that have one point in each cluster.",
)
CENTROID_FOR_EXTREME = Mistake(
    "centroid-for-single-or-complete",
    "measures between the centroids under single or complete linkage",
    "Single and complete linkage each take one distance between two actual points: the smallest "
    "or the largest.",
)

Linkage = Literal["complete", "single", "average", "centroid"]
LINKAGES: tuple[Linkage, ...] = ("complete", "single", "average", "centroid")


class Given(Givens, frozen=True):
    # The points of each cluster.
    first: tuple[Point, ...]
    second: tuple[Point, ...]
    linkages: tuple[Linkage, ...] = LINKAGES
    view: Literal["prose", "table", "plot"] = "prose"

    def check(self) -> None:
        require(self.first and self.second, "Each cluster needs a point.")
        check_points(self.first + self.second, 10)
        require(
            0 < len(self.linkages) == len(set(self.linkages)),
            "Name each linkage at most once, and at least one.",
        )


def draw(dice: Dice) -> Given:
    first, second = draw_clusters(dice, dice.choice(((2, 2), (2, 2), (3, 1), (2, 3), (3, 2))))
    linkages = dice.choice(LINKAGES[:2]), dice.choice(LINKAGES[2:])
    return Given(first, second, linkages, dice.choice(("prose", "table", "plot")))


def _closest_is_within(g: Given) -> bool:
    nearest = min(squared_distance(a, b) for a in g.first for b in g.second)
    return any(
        squared_distance(*pair) < nearest
        for points in (g.first, g.second)
        for pair in combinations(points, 2)
    )


def solve(g: Given, work: Work) -> None:
    def distance(name: str, a: Point, b: Point) -> Number:
        if work.made(MANHATTAN_DISTANCE):
            return work.step(name, manhattan_distance(a, b))
        squared = squared_distance(a, b)
        return work.step(name, squared if work.made(ROOT_OMITTED) else work.sqrt(squared))

    def between_centroids() -> Number:
        middle = (
            coordinate_sums if "centroid" in g.linkages and work.made(SUM_FOR_MEAN) else centroid
        )
        a = work.record("centroid_1", middle(g.first))
        return distance("centroid_distance", a, work.record("centroid_2", middle(g.second)))

    def with_own_pairs() -> list[Number]:
        within = (pair for points in (g.first, g.second) for pair in combinations(points, 2))
        return [*pairs, *(work.sqrt(squared_distance(*pair)) for pair in within)]

    pairs = [
        distance(f"distance_{i}_{j}", a, b)
        for i, a in enumerate(g.first, 1)
        for j, b in enumerate(g.second, len(g.first) + 1)
    ]
    for linkage in g.linkages:
        if linkage == "centroid":
            work.step(linkage, between_centroids(), {CENTROID_FOR_AVERAGE: lambda: mean(pairs)})
            continue
        slips: Alternatives[Number] = {
            CENTROID_FOR_EXTREME: lambda: work.sqrt(
                squared_distance(centroid(g.first), centroid(g.second))
            )
        }
        used = pairs
        if linkage == "average":
            points = len(g.first) + len(g.second)
            slips = {
                CENTROID_FOR_AVERAGE: between_centroids,
                SUM_FOR_MEAN: lambda: total(pairs),
                OVER_POINTS: total(pairs) / points if points != len(pairs) else None,
            }
        if (linkage == "average" or (linkage == "single" and _closest_is_within(g))) and work.made(
            WITHIN_PAIRS
        ):
            used = with_own_pairs()
        work.step(linkage, linked(used, linkage, work), slips)


def parts(g: Given) -> list[Ask]:
    prompt = "Calculate the dissimilarity between the two clusters under {} linkage."
    return [ask.number(linkage, prompt.format(linkage), bounds=(0, None)) for linkage in g.linkages]


TYPE = ProblemType(
    title="Linkage between two clusters",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        EXTREMES_SWAPPED,
        CENTROID_FOR_AVERAGE,
        AVERAGE_FOR_COMPLETE,
        ROOT_OMITTED,
        MANHATTAN_DISTANCE,
        OVER_POINTS,
        WITHIN_PAIRS,
        CENTROID_FOR_EXTREME,
        *LINKAGE_MISTAKES,
        SUM_FOR_MEAN,
    ),
    guise=("view",),
)
