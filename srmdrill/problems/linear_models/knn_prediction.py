"""A K-nearest-neighbours prediction of a value or a class."""

import re
from functools import partial
from operator import ne
from typing import Annotated

from srmdrill.engine import Dice, Givens, Parts, ProblemType, Work, Wrong, ask, only_if, require
from srmdrill.engine.data import Data, FromData
from srmdrill.engine.limits import Size, entries
from srmdrill.engine.numbers import Number, exact, mean, ratio, total
from srmdrill.markup import escape_markdown
from srmdrill.problems.shared.averages import median
from srmdrill.problems.shared.geometry import clearance, manhattan_distance, reach, squared_distance

Point = Annotated[tuple[Number, ...], entries(1, 6)]


class Given(Givens, frozen=True):
    points: Annotated[tuple[Point, ...], entries(2, 20)]
    k: int
    y: tuple[Number, ...] = ()
    query: tuple[Number, ...] = ()
    held_out: int | None = None
    classify: bool = False
    other_k: Size | None = None
    classes: tuple[str, ...] = ()

    @property
    def target(self) -> tuple[Number, ...]:
        return self.query if self.held_out is None else self.points[self.held_out - 1]

    @property
    def training(self) -> list[int]:
        return [i for i in range(1, len(self.points) + 1) if i != self.held_out]

    @property
    def options(self) -> dict[int | str, str]:
        """The classes to choose among. A regression has none."""
        if self.classes:
            return {name: escape_markdown(name) for name in sorted(self.classes)}
        return {0: "Class 0", 1: "Class 1"} if self.classify else {}

    def check(self) -> None:
        n, most = len(self.points), len(self.training)
        require({len(self.y), len(self.classes)} == {0, n}, "Give one y or class for each point.")
        require(bool(self.query) == (self.held_out is None), "Give either query or held_out.")
        require(self.query or most < n, f"held_out must be from 1 to {n}.")
        even = all(len(point) == len(self.target) for point in self.points)
        require(even, "All points need the same number of coordinates.")
        require(1 <= self.k <= most, f"k must be from 1 to {most}.")
        require(self.k != self.other_k, "other_k must differ from k.")
        if self.classes:
            words = all(re.fullmatch(r"[^\W_]([^\W_]|[ -]){0,23}", x) for x in self.classes)
            require(
                words or self.own_words,
                "A class's name is up to 24 letters, digits, spaces and hyphens.",
            )
            distinct = len({name.casefold() for name in self.classes}) == len(self.options)
            require(distinct, "Two names in classes differ only in their capitals.")
            require(len(self.options) > 1, "classes needs at least two different names.")
        elif self.classify:
            require(set(self.y) <= {0, 1}, "To classify, each y must be 0 or 1. Or give classes.")
            require(self.k % 2, "To classify, k must be odd, so that the vote cannot tie.")
        ranked = sorted(squared_distance(self.points[i - 1], self.target) for i in self.training)
        untied = self.k == most or ranked[self.k - 1] < ranked[self.k]
        require(untied, "Two points tie for the last place among the k nearest.")


OFFSETS = [(a, b) for a in range(-5, 6) for b in range(-5, 6) if a or b]


def _draw_offsets(dice: Dice, k: int) -> list[tuple[int, int]]:
    """Steps from the target to seven points, whose k nearest depend on using the right distance."""
    while True:
        offsets = dice.sample(OFFSETS, 7)
        squares = sorted((a * a + b * b, abs(a) + abs(b)) for a, b in offsets)
        blocks = [block for _, block in squares]
        untied = all(squares[i - 1][0] < squares[i][0] for i in (1, k - 1, k))
        last, first_left_out = sorted(blocks)[k - 1 : k + 1]
        # The next nearest is what a student takes who merely overlooks a point.
        if untied and last < min(first_left_out, max(blocks[:k]), blocks[k]):
            return offsets


def draw(dice: Dice) -> Given:
    classify = dice.chance(0.4)
    k = 3 if classify else dice.whole(2, 4)
    target = (dice.decimal(6, 8, 0), dice.decimal(6, 8, 0))
    points = [(target[0] + a, target[1] + b) for a, b in _draw_offsets(dice, k)]
    held_out = dice.whole(1, 8) if dice.chance(0.3) else None
    if held_out:
        points.insert(held_out - 1, target)
    values = dice.sample((0, 1) * 4 if classify else range(12, 70), len(points))
    query, other_k = () if held_out else target, dice.choice((1, max(5, k + 2)))
    return Given(tuple(points), k, tuple(map(exact, values)), query, held_out, classify, other_k)


def from_data(dice: Dice, data: Data) -> Given:
    rows, new = data.sample(dice, 8), dice.randrange(8)
    points, y = rows.points[:new] + rows.points[new + 1 :], rows.y[:new] + rows.y[new + 1 :]
    if data.classes:
        return Given(points, 3, query=rows.points[new], other_k=dice.choice((1, 5)), classes=y)
    return Given(points, dice.whole(2, 4), y, rows.points[new], other_k=dice.choice((1, 5)))


def _neighbours(g: Given, gaps: dict[int, Number], work: Work) -> list[int]:
    ranked = sorted(gaps.values())
    k, other = int(g.k), int(g.other_k or 1)
    untied = other < len(ranked) and ranked[other - 1] < ranked[other]
    if k > 1 and work.made("nearest-neighbour-only"):
        k = 1
    elif other > 1 and untied and work.made("other-k-used"):
        k = other
    return sorted(work.lowest_few("neighbours", gaps, k))


def _predict(g: Given, neighbours: list[int], nearest: int, work: Work) -> None:
    values = [g.y[i - 1] for i in neighbours]
    n = len(g.training)
    wrong: Wrong = {
        "sum-for-mean": only_if(len(values) > 1, lambda: total(values)),
        # A student may list all the neighbours, and still predict from the nearest.
        "nearest-neighbour-only": only_if(len(values) > 1, g.y[nearest - 1]),
        "overall-mean-predicted": only_if(len(values) < n, mean(g.y[i - 1] for i in g.training)),
        "group-divided-by-all": only_if(len(values) < n, lambda: total(values) / n),
        "median-for-mean": only_if(median(values) != mean(values), median(values)),
    }
    work.step("prediction", mean(values), wrong)


def _manhattan_shows(g: Given) -> bool:
    """In real data one column often outweighs the rest, and both distances pick the same points."""
    if g.options or not (g.own_words and g.own_words.x):
        return len(g.target) > 1
    target = tuple(map(exact, g.target))
    points = [tuple(map(exact, g.points[i - 1])) for i in g.training]
    by_each = (
        sorted(sorted(points, key=partial(measure, target))[: int(g.k)])
        for measure in (manhattan_distance, squared_distance)
    )
    return bool(ne(*by_each))


def solve(g: Given, work: Work) -> None:
    manhattan = _manhattan_shows(g) and work.made("manhattan-distance")
    measure = manhattan_distance if manhattan else squared_distance
    candidates = g.training
    if g.held_out is not None and work.made("own-neighbour"):
        candidates.append(int(g.held_out))
    gaps = {i: work.step(f"gap_{i}", measure(g.points[i - 1], g.target)) for i in candidates}
    neighbours = _neighbours(g, gaps, work)
    if g.options:
        last = max(gaps[i] for i in neighbours)
        work.step("radius", last if manhattan or work.made("root-omitted") else work.sqrt(last))
        votes = [g.classes[i - 1] if g.classes else int(g.y[i - 1]) for i in neighbours]
        work.highest("class", {name: exact(votes.count(name)) for name in g.options})
    else:
        _predict(g, neighbours, min(neighbours, key=gaps.__getitem__), work)
    if g.other_k is not None:
        small, large = sorted((int(g.k), int(g.other_k)))
        work.record("flexible", small, {"large-k-flexible": large})


def parts(g: Given) -> Parts:
    yield ask.subset("neighbours", items=range(1, len(g.points) + 1), size=g.k)
    if g.options:
        least = min(clearance([g.points[i - 1]], [g.target]) for i in g.training)
        yield ask.number("radius", bounds=(least, reach([*g.points, g.target])))
        yield ask.choice("class", options=g.options)
    else:
        grid = only_if(all(y.q == 1 for y in g.y), ratio(1, g.k))
        y = sorted(g.y[i - 1] for i in g.training)
        yield ask.number("prediction", bounds=(mean(y[: g.k]), mean(y[-g.k :])), grid=grid)
    if g.other_k is not None:
        yield ask.choice("flexible", options={k: f"$K = {k}$" for k in (g.k, g.other_k)})


DATA = FromData(from_data, x=(1, 3), y="numbers or classes", rows=10)
TYPE = ProblemType(Given, draw, solve, parts, data=DATA)
