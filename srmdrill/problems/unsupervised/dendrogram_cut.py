"""Reading a dendrogram: the clusters below a cut, and how alike two observations are."""

from functools import lru_cache
from itertools import pairwise
from operator import eq, gt, lt
from typing import Annotated

from srmdrill.engine import Dice, Givens, Parts, ProblemType, Work, ask, differing, require
from srmdrill.engine.data import Data, FromData
from srmdrill.engine.limits import NotNegative, Positive, entries
from srmdrill.engine.mistake import OTHER_ROUTE
from srmdrill.engine.numbers import Number, ratio
from srmdrill.problems.shared.fits import printed
from srmdrill.problems.shared.linkage import fusions


@lru_cache(maxsize=64)
def _stages(merges: tuple[tuple[int, int], ...]) -> list[list[list[int]]]:
    """The clusters at the start and after each fusion, with members in their drawn order."""
    stages = [[[i] for i in range(1, len(merges) + 2)]]
    for pair in merges:
        left, right = (next(c for c in stages[-1] if leaf in c) for leaf in pair)
        require(left is not right, f"Observations {pair[0]} and {pair[1]} are fused twice.")
        stages.append([*(c for c in stages[-1] if c not in (left, right)), left + right])
    return stages


class Given(Givens, frozen=True):
    merges: Annotated[tuple[Annotated[tuple[int, ...], entries(2)], ...], entries(2, 14)]
    heights: tuple[NotNegative, ...]
    cut: Positive
    compare: Annotated[tuple[int, ...], entries(3)] = (1, 2, 3)
    show_cut: bool = False

    def stages(self) -> list[list[list[int]]]:
        return _stages(tuple((int(a), int(b)) for a, b in self.merges))

    def check(self) -> None:
        n = len(self.merges) + 1
        named = {leaf for group in (*self.merges, self.compare) for leaf in group}
        require(named <= set(range(1, n + 1)), f"Number the observations from 1 to {n}.")
        require(len(self.heights) == n - 1, "Give one height for each merge.")
        require(all(a <= b for a, b in pairwise(self.heights)), "Give heights from the lowest up.")
        require(self.cut not in self.heights, "cut must be between heights, not on a fusion.")
        require(len(set(self.compare)) == 3, "compare needs 3 different observations.")
        self.stages()


def draw(dice: Dice) -> Given:
    n = dice.whole(8, 9)
    order = dice.sample(range(1, n + 1), n)
    merges = tuple(dice.sample(list(pairwise(order)), n - 1))
    halves = sorted(dice.sample(range(2, 26, 2), n - 1))
    tenths = [5 * half + dice.whole(-1, 1) for half in halves]
    below = dice.whole(2, n - 2)
    cut = ratio(halves[below - 1] + 1, 2)
    # Otherwise passing over the lone observations gives what counting the fusions does.
    larger = sum(len(cluster) > 1 for cluster in _stages(merges)[below])
    dice.require(larger not in (below, n - below - 1))

    def meeting(i: int, j: int) -> int:
        """The fusion that joins the leaves drawn at two positions."""
        return max(map(merges.index, pairwise(order[min(i, j) : max(i, j) + 1])))

    # A leaf, its neighbor, and one drawn further away, which meets it sooner, later or as soon.
    wanted = dice.choice((lt, lt, gt, eq))
    trios = [
        (i, near, far)
        for i in range(1, n - 1)
        for near in (i - 1, i + 1)
        for far in range(max(0, i - 3), min(n, i + 4))
        if abs(far - i) > 1 and wanted(meeting(i, far), meeting(i, near))
    ]
    dice.require(trios)
    one, *others = dice.choice(trios)
    dice.shuffle(others)
    # A wrong fusion that is next in height would look like the right one misread.
    firsts = (min(meeting(i, j) for j in range(n) if j != i) for i in (one, others[0]))
    asked = meeting(one, others[0])
    dice.require(asked - 1 not in firsts and asked != n - 3)
    heights = tuple(ratio(height, 10) for height in tenths)
    return Given(merges, heights, cut, tuple(order[i] for i in (one, *others)), dice.chance(0.4))


def from_data(dice: Dice, data: Data) -> Given:
    joined = fusions(data.sample(dice, 7).points)
    top = joined[-1][0]
    levels = [0, *(height for height, _, _ in joined)]
    # The picture must show the order of the fusions, and which of them lie below the cut.
    require(
        all(b - a > top / 40 for a, b in pairwise(levels)), "Two fusions are too close to draw."
    )
    low, high = max(pairwise(levels[2:-1]), key=lambda gap: gap[1] - gap[0])
    merges = tuple((first[0] + 1, second[0] + 1) for _, first, second in joined)
    *heights, cut = (printed(h, 3, like=top) for h in [*levels[1:], (low + high) / 2])
    return Given(merges, tuple(heights), cut, tuple(dice.sample(range(1, 8), 3)))


def _partition(clusters: list[list[int]]) -> frozenset[frozenset[int]]:
    return frozenset(map(frozenset, clusters))


def _cut(g: Given, stages: list[list[list[int]]], work: Work) -> None:
    below = sum(bool(height < g.cut) for height in g.heights)
    clusters = stages[below]
    larger = [cluster for cluster in clusters if len(cluster) > 1]
    if len(larger) < len(clusters) and work.made("single-observations-dropped"):
        clusters = larger
    elif below + 1 < len(stages) and work.made("cut-one-fusion-high"):
        clusters = stages[below + 1]
    counts = {
        "fusions-counted": len(clusters) - 1,
        "fusions-below-counted": below,
        "observations-counted": len(stages),
    }
    count = work.step("count", len(clusters), differing(len(clusters), counts))
    others = {
        OTHER_ROUTE: next((stage for stage in stages[1:-1] if len(stage) == count), None),
        # Any miscount gives one cluster too many, so only the clusters themselves show a low cut.
        "cut-one-fusion-low": stages[below - 1] if below else None,
    }
    wrong = {mistake: _partition(other) for mistake, other in others.items() if other}
    work.record("clusters", _partition(clusters), wrong)


def solve(g: Given, work: Work) -> None:
    stages = g.stages()
    _cut(g, stages, work)

    # Each fusion's new cluster, with its height.
    fusions = [(stage[-1], height) for stage, height in zip(stages[1:], g.heights, strict=True)]

    def meeting(*leaves: int) -> Number:
        return next(height for cluster, height in fusions if set(leaves) <= set(cluster))

    one, first, second = map(int, g.compare)
    sooner = (meeting(leaf) for leaf in (one, first) if meeting(leaf) < meeting(one, first))
    own = next(sooner, None)
    heights = {"own-first-fusion": own, "top-fusion-read": g.heights[-1], "cut-height-given": g.cut}
    to_first = work.step("height", meeting(one, first), differing(meeting(one, first), heights))
    to_second = work.step("other_height", meeting(one, second))
    closer = 0 if to_first == to_second else first if to_first < to_second else second

    order = stages[-1][0]
    apart = {leaf: abs(order.index(leaf) - order.index(one)) for leaf in (first, second)}
    beside = min(apart, key=apart.__getitem__)
    misleads = apart[first] != apart[second] and beside != closer
    work.record("closer", closer, {"leaf-order-as-closeness": beside if misleads else None})


def parts(g: Given) -> Parts:
    n, (one, first, second) = len(g.merges) + 1, g.compare
    fewest, most = 2 if g.cut < g.heights[-1] else 1, n - 1 if g.cut > g.heights[0] else n
    yield ask.count("count", bounds=(fewest, most), alone=True)
    cuts = g.stages()[1:-1] if n > 6 else ()  # A small tree has too few for five options.
    yield ask.partition("clusters", items=range(1, n + 1), among=cuts)
    yield ask.number("height", among=g.heights)
    options = {
        first: f"{one} is more similar to {first} than to {second}",
        second: f"{one} is more similar to {second} than to {first}",
        0: f"{one} is as similar to {first} as to {second}",
    }
    yield ask.choice("closer", options={key: f"Observation {x}" for key, x in options.items()})


ALIKE = [("fusions-counted", "fusions-below-counted")]
DATA = FromData(from_data, x=(1, 10), rows=9)
TYPE = ProblemType(Given, draw, solve, parts, guise=("show_cut",), alike=ALIKE, data=DATA)
