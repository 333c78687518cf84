"""One iteration of k-means: centroids, then reassignment."""

from srmdrill.engine import Dice, Parts, ProblemType, Work, ask, differing, exact, only_if, require
from srmdrill.engine.data import Data, FromData
from srmdrill.problems.shared import geometry
from srmdrill.problems.shared.averages import median
from srmdrill.problems.shared.k_means import ClusteredPoints, converged, one_pass


class Given(ClusteredPoints, frozen=True):
    probe: int = 1

    def check(self) -> None:
        super().check()
        require(1 <= self.probe <= len(self.points), "probe must be the number of a point.")


def draw(dice: Dice) -> Given:
    sizes = dice.choice(((3, 3), (3, 3), (4, 2), (4, 3), (3, 4), (3, 2), (4, 4, 4), (5, 4, 3)))
    labels = dice.sample(range(1, len(sizes) + 1), counts=sizes, k=sum(sizes))
    for _ in range(100):
        grid = [divmod(cell, 10) for cell in dice.sample(range(100), len(labels))]
        for cluster, size in enumerate(sizes, 1):
            # Nudge one member so that the centroid is whole, or ends in a half.
            members = [i for i, label in enumerate(labels) if label == cluster]
            step = size if size % 2 else size // 2
            x, y = (grid[members[0]][k] - sum(grid[i][k] for i in members) % step for k in (0, 1))
            grid[members[0]] = (x + step * (x < 0), y + step * (y < 0))
        once = one_pass(grid, labels)
        if once and once != labels and len(set(grid)) == len(grid):
            hasty, final = one_pass(grid, labels, mid_pass=True), converged(grid, once)
            if hasty and final and hasty != final:
                break
    points = tuple((exact(x), exact(y)) for x, y in grid)
    plotted, probe = len(sizes) == 2 and dice.chance(0.5), dice.whole(1, len(points))
    return Given(points, tuple(labels), "plot" if plotted else "table", probe)


def from_data(dice: Dice, data: Data) -> Given:
    sizes = dice.choice(((3, 3), (4, 2), (4, 3), (3, 4)))
    labels = tuple(dice.sample((1, 2), counts=sizes, k=sum(sizes)))
    return Given(data.sample(dice, len(labels)).points, labels, probe=dice.whole(1, len(labels)))


def _members(cluster: int, labels: list[int]) -> frozenset[int]:
    return frozenset(number for number, label in enumerate(labels, 1) if label == cluster)


def _centroid(g: Given, cluster: int, labels: list[int], work: Work) -> geometry.Point:
    members = [g.points[i - 1] for i in sorted(_members(cluster, labels))]
    if cluster == 1 and work.made("overall-centroid"):
        members = list(g.points)
    if work.made("group-divided-by-all"):
        return tuple(x / len(labels) for x in geometry.coordinate_sums(members))
    if work.made("median-for-mean"):
        return tuple(map(median, zip(*members, strict=True)))
    return (geometry.coordinate_sums if work.made("sum-for-mean") else geometry.centroid)(members)


def solve(g: Given, work: Work) -> None:
    start, grid, two = [int(label) for label in g.labels], g.grid(), len(g.clusters) == 2
    grouping, once = start, one_pass(grid, start) or start
    if two and work.made("other-centroid-used"):
        grouping = [3 - label for label in start]
    elif once != start and set(once) == set(start) and work.made("centroid-after-iteration"):
        grouping = once
    centres = {c: work.record(f"centroid_{c}", _centroid(g, c, grouping, work)) for c in g.clusters}

    manhattan = work.made("manhattan-distance")
    measure = geometry.manhattan_distance if manhattan else geometry.squared_distance
    gap = work.step("squared_distance", measure(g.points[g.probe - 1], centres[1]))
    work.step("distance", gap if manhattan or work.made("root-omitted") else work.sqrt(gap))

    labels = []
    for number, point in enumerate(g.points, 1):
        gaps = {c: work.step(f"to_{c}_from_{number}", measure(point, centres[c])) for c in centres}
        labels.append(work.lowest(f"nearest_{number}", gaps))
    # These mistakes leave no trace in most problems, so they are offered only where they do.
    hasty, final = one_pass(grid, start, mid_pass=True), converged(grid, labels)
    alone = [labels[i] if i == g.probe - 1 else label for i, label in enumerate(start)]
    others = [_members(1, other) for other in (labels, start, hasty, final) if other]
    if _members(1, alone) not in others and work.made("only-one-observation-reassigned"):
        labels = alone
    elif hasty and hasty != labels and work.made("centroids-updated-mid-pass"):
        labels = hasty
    elif final and final != labels and work.made("run-to-convergence"):
        labels = final
    elif _members(1, start) != _members(1, labels) and work.made("observations-not-reassigned"):
        labels = start
    after, farther = _members(1, labels), only_if(two, _members(2, labels))
    first = work.record("cluster_1", after, differing(after, {"farther-centroid-chosen": farther}))
    if not two:
        sizes = [len(first), *map(labels.count, g.clusters[1:])]
        wrong = {"starting-size-given": min(map(start.count, g.clusters))}
        work.step("fewest", min(sizes), differing(min(sizes), wrong))


def parts(g: Given) -> Parts:
    n, k = len(g.points), len(g.clusters)
    yield ask.vector("centroid_1", places=2)
    # A look at the points, or at a statement of the centroid, gives the distance roughly.
    members = (point for point, label in zip(g.points, g.labels, strict=True) if label == 1)
    rough = geometry.manhattan_distance(g.points[g.probe - 1], geometry.centroid(members))
    yield ask.number("distance", bounds=(rough / 2, min(2 * rough, geometry.reach(g.points))))
    yield ask.subset("cluster_1", items=range(1, n + 1))
    if k > 2:
        yield ask.count("fewest", bounds=(0, n // k), alone=True)


DATA = FromData(from_data, x=2, rows=7)
TYPE = ProblemType(Given, draw, solve, parts, guise=("view",), data=DATA)
