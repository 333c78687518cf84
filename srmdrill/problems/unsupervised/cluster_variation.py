"""The within-cluster variation that k-means minimizes."""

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
from srmdrill.problems.shared.averages import DIVIDED_BY_ALL, MEAN_FOR_TOTAL
from srmdrill.problems.shared.geometry import (
    Point,
    centroid,
    check_points,
    draw_clusters,
    manhattan_distance,
    squared_distance,
)
from srmdrill.problems.shared.mistakes import MANHATTAN_DISTANCE, SUM_SQUARED

PAIRS_COUNTED_ONCE = Mistake(
    "pairs-counted-once",
    "counts each pair only once",
    "The sum runs over ordered pairs, so each pair counts twice. The variation is twice the sum "
    "of squared distances to the centroid, which some software reports without the 2.",
)
NOT_SQUARED = Mistake(
    "distances-not-squared",
    "adds distances instead of squared distances",
    "Within-cluster variation uses squared Euclidean distance, so no square root is taken.",
)
SIZE_OMITTED = Mistake(
    "cluster-size-omitted",
    "does not divide by the size of the cluster",
    "Each cluster's sum over pairs is divided by the number of observations in that cluster.",
)
PAIR_SUM_GIVEN = Mistake(
    "pair-sum-given",
    "adds each pair's squared distance once and stops",
    "The sum runs over ordered pairs, so double it, and then divide by the size of the cluster.",
)
MEAN_OVER_PAIRS = Mistake(
    "mean-over-pairs",
    "averages the squared distances over the pairs",
    "The sum over ordered pairs is divided by the number of observations in the cluster, not by "
    "a number of pairs.",
)
OVER_UNORDERED_PAIRS = Mistake(
    "ordered-sum-over-pairs",
    "divides the double sum by the number of distinct pairs",
    "The divisor $|C|$ is the number of observations in the cluster, not the number of pairs.",
)
OVER_SIZE_SQUARED = Mistake(
    "divided-by-size-squared",
    "divides by the square of the cluster's size",
    "The double sum has $|C|^2$ terms, but it is divided by $|C|$ only.",
)
OVER_SIZE_LESS_ONE = Mistake(
    "divided-by-size-less-one",
    "divides by one less than the size of the cluster",
    "This is not a sample variance. The divisor is the number of observations in the cluster.",
)
MEAN_TO_CENTROID = Mistake(
    "mean-square-to-centroid",
    "averages the squared distances to the centroid",
    "The variation is twice the sum of the squared distances to the centroid, with no further "
    "division.",
)
LENGTHS_TO_CENTROID = Mistake(
    "distances-to-centroid-added",
    "adds the distances to the centroid without squaring them",
    "The variation is twice the sum of the squared distances to the centroid.",
)
ONE_CLUSTER = Mistake(
    "clusters-pooled",
    "treats all the observations as one cluster",
    "Only pairs within the same cluster count. Work out each cluster's variation and add them.",
)
SIZE_WEIGHTED = Mistake(
    "clusters-weighted",
    "weights each cluster's variation by its share of the observations",
    "A cluster's variation already grows with its size, so the total is a plain sum.",
)


class Given(Givens, frozen=True):
    points: tuple[Point, ...]
    # Each point's cluster, numbered from 1.
    labels: tuple[int, ...]
    view: Literal["table", "plot"] = "table"

    def check(self) -> None:
        check_points(self.points, 20)
        require(len(self.labels) == len(self.points), "Give one label for each point.")
        used = sorted(set(self.labels))
        require(
            used == list(range(1, len(used) + 1)), "Number the clusters 1, 2, ... with no gaps."
        )
        require(2 <= len(used) <= 6, "Give from 2 to 6 clusters.")


def draw(dice: Dice) -> Given:
    clusters = draw_clusters(
        dice, dice.choice(((3, 2), (3, 3), (4, 2), (3, 4), (3, 2, 2), (3, 3, 1)))
    )
    rows = [(point, label) for label, members in enumerate(clusters, 1) for point in members]
    points, labels = zip(*dice.sample(rows, len(rows)), strict=True)
    return Given(points, labels, dice.choice(("table", "plot")))


def _variation(g: Given, cluster: int, members: list[int], work: Work) -> Number:
    gaps = []
    for i, j in combinations(members, 2):
        first, second = g.points[i - 1], g.points[j - 1]
        if work.made(MANHATTAN_DISTANCE):
            gap = manhattan_distance(first, second)
        elif work.made(SUM_SQUARED):
            gap = manhattan_distance(first, second) ** 2
        else:
            gap = squared_distance(first, second)
        gap = work.step(f"pair_{i}_{j}", gap)
        gaps.append(work.sqrt(gap) if work.made(NOT_SQUARED) else gap)
    once, size = total(gaps), len(members)
    pairs = once if work.made(PAIRS_COUNTED_ONCE) else 2 * once

    def lengths_to_centroid() -> Number:
        points = [g.points[i - 1] for i in members]
        return total(work.sqrt(squared_distance(point, centroid(points))) for point in points)

    slips: Alternatives[Number] = {
        SIZE_OMITTED: pairs,
        PAIR_SUM_GIVEN: once,
        MEAN_OVER_PAIRS: lambda: once / len(gaps),
        OVER_UNORDERED_PAIRS: lambda: pairs / len(gaps),
        OVER_SIZE_SQUARED: lambda: pairs / size**2,
        OVER_SIZE_LESS_ONE: lambda: pairs / (size - 1),
        DIVIDED_BY_ALL: lambda: pairs / len(g.points),
        MEAN_TO_CENTROID: lambda: once / size / size,
        LENGTHS_TO_CENTROID: lengths_to_centroid,
    }
    sizes = {g.labels.count(label) for label in g.labels}
    # Where these give the right value, or only what counting each pair once does.
    no_room = {
        PAIR_SUM_GIVEN: size == 2,
        OVER_UNORDERED_PAIRS: size == 3,
        MEAN_OVER_PAIRS: sizes <= {1, 3},
        DIVIDED_BY_ALL: 2 * g.labels.count(1) == len(g.points),
    }
    room = {mistake: slip for mistake, slip in slips.items() if gaps and not no_room.get(mistake)}
    return work.step(f"variation_{cluster}", pairs / size, room)


def solve(g: Given, work: Work) -> None:
    variations, sizes = [], []
    for cluster in sorted(set(map(int, g.labels))):
        members = [i for i, label in enumerate(g.labels, 1) if label == cluster]
        variations.append(_variation(g, cluster, members, work))
        sizes.append(len(members))
    n = len(g.points)
    work.step(
        "total",
        total(variations),
        {
            MEAN_FOR_TOTAL: lambda: mean(variations),
            SIZE_WEIGHTED: None
            if len(set(sizes)) == 1
            else lambda: total(size * w for size, w in zip(sizes, variations, strict=True)) / n,
            ONE_CLUSTER: lambda: (
                2 * total(squared_distance(*pair) for pair in combinations(g.points, 2)) / n
            ),
        },
    )


def parts(g: Given) -> list[Ask]:
    return [
        ask.number(
            "variation_1", "Calculate the within-cluster variation of cluster 1.", bounds=(0, None)
        ),
        ask.number(
            "total",
            "Calculate the total within-cluster variation of all the clusters.",
            bounds=(0, None),
        ),
    ]


TYPE = ProblemType(
    title="Within-cluster variation",
    givens=Given,
    draw=draw,
    solve=solve,
    parts=parts,
    mistakes=(
        PAIRS_COUNTED_ONCE,
        NOT_SQUARED,
        SIZE_OMITTED,
        PAIR_SUM_GIVEN,
        MEAN_OVER_PAIRS,
        OVER_UNORDERED_PAIRS,
        OVER_SIZE_SQUARED,
        OVER_SIZE_LESS_ONE,
        MEAN_TO_CENTROID,
        LENGTHS_TO_CENTROID,
        SUM_SQUARED,
        ONE_CLUSTER,
        SIZE_WEIGHTED,
        MEAN_FOR_TOTAL,
        DIVIDED_BY_ALL,
        MANHATTAN_DISTANCE,
    ),
    guise=("view",),
    # Where every cluster with a pair has three members.
    alike=[(PAIR_SUM_GIVEN, OVER_SIZE_LESS_ONE)],
)
