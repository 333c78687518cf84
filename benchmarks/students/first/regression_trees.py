"""Students of regression trees and boosting."""

import operator
import re

from students.first.habits import (
    dropped,
    jot,
    least,
    miskeyed,
    misread,
    pick,
    swapped,
    with_one,
)
from students.pencil import student

COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def _holds(condition, record, *, boundary_wrong=False):
    variable, sign, cut = re.fullmatch(r"x(\d)([<>]=?)(.+)", condition).groups()
    value = record[int(variable) - 1]
    return COMPARISONS[sign](value, float(cut)) != (boundary_wrong and value == float(cut))


def _leaves(nodes, records, rows, *, boundary_wrong=False):
    """The rows in each leaf, left to right. `nodes` runs from the root, yes before no."""
    node = next(nodes)
    if node == "leaf":
        return [rows]
    yes = [i for i in rows if _holds(node, records[i], boundary_wrong=boundary_wrong)]
    no = [i for i in rows if i not in yes]
    return [
        leaf
        for side in (yes, no)
        for leaf in _leaves(nodes, records, side, boundary_wrong=boundary_wrong)
    ]


def _mean(values):
    return sum(values) / len(values)


@student(
    "leaf-means",
    method={
        "boundary_wrong": "Sends every record that lies exactly on a cut point to the wrong side.",
        "asked_leaf_only": "Gives the residual sum of squares of the asked leaf alone.",
        "mean_of_squares": "Divides the residual sum of squares by the number of records.",
        "absolute_errors": "Adds the absolute residuals instead of their squares.",
    },
    hand={
        "record_overlooked": (
            "Overlooks one record of the asked leaf, and leaves it out of all the working."
        ),
        "cost_misread": "Misreads one digit of one response in the asked leaf, and keeps using it.",
        "square_dropped": "Skips one squared residual when adding them up.",
        "square_missed": "Forgets to square one residual, adding its size instead.",
    },
    rounding={},
)
def leaf_means(g, pencil):
    rows, asked = list(range(len(g["y"]))), g["leaf"] - 1
    leaves = _leaves(iter(g["tree"]), g["records"], rows)
    wrong = _leaves(iter(g["tree"]), g["records"], rows, boundary_wrong=True)
    if wrong[asked] and wrong[asked] != leaves[asked] and pencil.slips("boundary_wrong"):
        leaves = wrong
    own = [g["y"][i] for i in leaves[asked]]
    if len(own) > 2 and pencil.slips("record_overlooked"):
        own.pop(pencil.dice.randrange(len(own)))
    if pencil.slips("cost_misread"):
        own = with_one(pencil, own, misread)
    groups = [(own, pencil.write(f"mean_{g['leaf']}", _mean(own)))]

    if wrong[asked] == leaves[asked] and wrong != leaves and pencil.slips("boundary_wrong"):
        leaves = wrong
    if not pencil.slips("asked_leaf_only"):
        others = [
            [g["y"][i] for i in leaf] for at, leaf in enumerate(leaves) if leaf and at != asked
        ]
        groups += [(values, pencil.keep(_mean(values))) for values in others]
    sizes = [abs(value - mean) for values, mean in groups for value in values]
    squares = sizes if pencil.slips("absolute_errors") else [pencil.keep(e * e) for e in sizes]
    if pencil.slips("square_missed"):
        i = pick(pencil, (i for i, size in enumerate(sizes) if size > 1))
        squares[i] = sizes[i]
    if pencil.slips("square_dropped"):
        squares = with_one(pencil, squares, dropped)
    pencil.write("rss", _mean(squares) if pencil.slips("mean_of_squares") else sum(squares))


def _split_rss(y, left_size, pencil, *, careless=False):
    sides = [y[:left_size], y[left_size:]]
    if pencil.slips("left_leaf_only"):
        sides.pop()
    total = 0
    unlucky = max(sides, key=len)
    for side in sides:
        mean = jot(pencil, "means_rounded", _mean(side), figures=2)
        power = 1 if pencil.slips("absolute_errors") else 2
        squares = [abs(value - mean) ** power for value in side]
        if careless and side is unlucky and pencil.slips("square_dropped"):
            squares = with_one(pencil, squares, dropped)
        total += pencil.keep(_mean(squares) if pencil.slips("leaf_mean_squares") else sum(squares))
    return total


@student(
    "regression-split",
    method={
        "leaf_mean_squares": (
            "Adds the leaves' mean squared errors instead of their sums of squares."
        ),
        "absolute_errors": "Adds the absolute residuals instead of their squares for every split.",
        "left_leaf_only": "Counts only the left leaf's sum of squares for every split.",
        "largest_jump": "Chooses the cut at the largest jump between neighbouring responses.",
    },
    hand={
        "cut_misplaced": "Puts one observation on the wrong side of the cut that is asked about.",
        "value_miscopied": "Miscopies one digit of one response, and works everything from it.",
        "square_dropped": "Skips one squared residual for the split that is asked about.",
    },
    rounding={"means_rounded": "Rounds every leaf mean to two figures."},
)
def regression_split(g, pencil):
    y = with_one(pencil, g["y"], miskeyed) if pencil.slips("value_miscopied") else g["y"]
    probe, cuts = g["probe"], range(1, len(y))
    left_size = probe
    if pencil.slips("cut_misplaced"):
        left_size = pick(pencil, (size for size in (probe - 1, probe + 1) if size in cuts))
    asked = pencil.write(f"rss_{probe}", _split_rss(y, left_size, pencil, careless=True))

    totals = [asked if size == probe else _split_rss(y, size, pencil) for size in cuts]
    best = least(totals)
    jump = least([-abs(y[size] - y[size - 1]) for size in cuts])
    if jump != best and pencil.slips("largest_jump"):
        best = jump
    pencil.write("best", best)
    # The chosen split's figure is its own piece of working, with any faulty habit in it.
    pencil.write("least_rss", asked if best + 1 == probe else _split_rss(y, best + 1, pencil))


@student(
    "boosting-update",
    method={
        "no_shrinkage": "Uses each tree's output in full, without the shrinkage parameter.",
        "starts_at_mean": "Starts the model at the training mean instead of at zero.",
        "last_tree_only": "Takes the boosted prediction as the last tree's shrunken output alone.",
        "fit_minus_observed": "Takes each residual as the prediction minus the observed value.",
    },
    hand={
        "wrong_branch": "Reads the output from the wrong branch of one tree.",
        "cost_swapped": "Swaps two digits in copying the observed cost, and keeps using it.",
        "output_misread": "Misreads one digit of one tree's output.",
        "shrinkage_decimal": (
            "Keys the shrinkage parameter with its decimal point one place out for one tree."
        ),
    },
    rounding={},
)
def boosting_update(g, pencil):
    def contribution(tree):
        holds = _holds(g["splits"][tree], g["record"])
        if tree == unlucky and pencil.slips("wrong_branch"):
            holds = not holds
        output = g["outputs"][tree][0 if holds else 1]
        if tree == unlucky and pencil.slips("output_misread"):
            output = misread(pencil, output)
        shrinkage = 1 if pencil.slips("no_shrinkage") else g["shrinkage"]
        if tree == unlucky and pencil.slips("shrinkage_decimal"):
            shrinkage *= 10 if shrinkage < 0.1 else 0.1
        return pencil.keep(shrinkage * output)

    def residual(fit):
        return fit - y if pencil.slips("fit_minus_observed") else y - fit

    unlucky = pencil.dice.randrange(len(g["splits"]))
    y = swapped(pencil, g["y"]) if pencil.slips("cost_swapped") else g["y"]
    fit = (g["y_mean"] if pencil.slips("starts_at_mean") else 0) + contribution(0)
    pencil.write("first_residual", residual(fit))
    later = [contribution(tree) for tree in range(1, len(g["splits"]))]
    fit = pencil.write("fit", later[-1] if pencil.slips("last_tree_only") else fit + sum(later))
    pencil.write("residual", residual(fit))
