"""Students of trees and their ensembles."""

import operator
import re
from math import exp

from students.pencil import NoRoomError, student
from students.seventh.habits import (
    coarse,
    mean,
    one_changed,
    one_skipped,
    one_swapped,
)

COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


@student(
    "bagged-prediction",
    method={
        "in-bag": "Averages the trees whose samples hold the policy for the out-of-bag figure.",
        "limit": "Uses 1/e in place of the exact chance that a sample omits the policy.",
        "chance-only": "Gives the chance that one sample omits the policy, not the expected count.",
        "other-rule": "Classifies by mean probability when a vote is asked for, or the reverse.",
    },
    hand={
        "tree-skipped": "Leaves one tree out of the bagged sum, but divides by all the trees.",
        "output-swapped": "Swaps two neighbouring digits of one tree's output in the bagged sum.",
        "out-of-bag-missed": "Overlooks one out-of-bag tree, and averages the others.",
    },
    rounding={"base": "Rounds 1 - 1/n to two decimals before raising it to the power n."},
)
def bagged_prediction(given, pencil):
    outputs, n = given["outputs"], given["n"]
    keyed = one_skipped(pencil, "tree-skipped", one_swapped(pencil, "output-swapped", outputs))
    bagged = pencil.write("bagged", mean(keyed))
    if "class" in pencil.parts:
        by_vote = (given["rule"] == "vote") != pencil.slips("other-rule")
        share = mean([p > 0.5 for p in outputs]) if by_vote else bagged
        pencil.write("class", 0 if share > 0.5 else 1)
    if "out_of_bag" in pencil.parts:
        inside = pencil.slips("in-bag")
        used = [
            p for p, times in zip(outputs, given["in_bag"], strict=True) if bool(times) == inside
        ]
        if len(used) > 1 and pencil.slips("out-of-bag-missed"):
            used.pop(pencil.dice.randrange(len(used)))
        pencil.write("out_of_bag", mean(used))
    if "expected" in pencil.parts:
        chance = pencil.keep(
            exp(-1) if pencil.slips("limit") else coarse(pencil, "base", 1 - 1 / n, 2) ** n
        )
        pencil.write("expected", chance if pencil.slips("chance-only") else chance * len(outputs))


@student(
    "boosting-round",
    method={
        "no-shrinkage": "Adds the tree's output without multiplying it by λ.",
        "earlier-trees-lost": "Gives the new tree's shrunken output alone as the prediction.",
        "residual-unshrunk": "Takes the unshrunken output from the old residual for the new one.",
        "fit-minus-y": "Gives each residual as prediction minus y.",
    },
    hand={
        "wrong-side": "Sends one observation to the wrong side of the split.",
        "lambda-tenfold": "Keys λ ten times too large, by dropping the zero after the point.",
        "y-swapped": "Swaps two neighbouring digits of one y.",
    },
    rounding={"steps": "Rounds λ times each output to a whole number."},
)
def boosting_round(given, pencil):
    sides = [int(x >= given["cut"]) for x in given["x"]]
    sides = one_changed(pencil, "wrong-side", sides, lambda side: 1 - side, lambda _: True)
    outputs = [given["outputs"][side] for side in sides]
    shrinkage = 1 if pencil.slips("no-shrinkage") else given["shrinkage"]
    if shrinkage < 0.1 and pencil.slips("lambda-tenfold"):
        shrinkage *= 10
    before = given["so_far"]
    if not before or pencil.slips("earlier-trees-lost"):
        before = [0] * len(sides)
    rows = list(zip(before, outputs, strict=True))
    fits = pencil.write(
        "fits", [old + coarse(pencil, "steps", shrinkage * new, 0) for old, new in rows]
    )
    if pencil.slips("residual-unshrunk"):
        fits = [old + new for old, new in rows]
    sign = -1 if pencil.slips("fit-minus-y") else 1
    ys = one_swapped(pencil, "y-swapped", given["y"])
    pencil.write("residuals", [sign * (y - fit) for y, fit in zip(ys, fits, strict=True)])


def leaf_of(tree, record, ties_reversed=False):
    """The leaf's number, in a tree listed from the top with each yes branch first."""
    nodes, leaves = iter(tree), iter(range(1, len(tree) + 1))

    def walk():
        node = next(nodes)
        if node == "leaf":
            return next(leaves)
        column, sign, cut = re.fullmatch(r"x(\d)([<>]?=?)(.+)", node).groups()
        value = record[int(column) - 1]
        if sign == "=":
            holds = str(value) in cut.split("/")
        else:
            holds = COMPARISONS[sign](value, float(cut)) != (ties_reversed and value == float(cut))
        yes, no = walk(), walk()
        return yes if holds else no

    return walk()


@student(
    "leaf-means",
    method={
        "ties-reversed": "Sends every value that lies exactly at a cut point the wrong way.",
        "mean-square": "Divides the residual sum of squares by the number of observations.",
        "absolute": "Adds the sizes of the residuals, not their squares.",
        "one-leaf": "Adds the squared residuals of the asked leaf only.",
    },
    hand={
        "row-overlooked": "Overlooks one observation of an asked leaf, in its mean and in the RSS.",
        "y-swapped": "Swaps two neighbouring digits of one y in listing an asked leaf.",
        "square-skipped": "Leaves one squared residual out of the sum.",
    },
    rounding={"means": "Rounds each leaf's mean to the nearest ten for the residuals."},
)
def leaf_means(given, pencil):
    tree, rows = given["tree"], list(zip(given["records"], given["y"], strict=True))
    numbers = range(1, tree.count("leaf") + 1)
    asked = [leaf for leaf in numbers if f"mean_{leaf}" in pencil.parts]
    at = pencil.dice.choice(asked)

    def members(leaf):
        right, wrong = (
            [y for record, y in rows if leaf_of(tree, record, ties) == leaf]
            for ties in (False, True)
        )
        ys = wrong if wrong != right and pencil.slips("ties-reversed") else right
        if leaf == at:
            ys = one_swapped(pencil, "y-swapped", ys)
            if len(ys) > 1 and pencil.slips("row-overlooked"):
                ys.pop(pencil.dice.randrange(len(ys)))
        if not ys and leaf in asked:
            raise NoRoomError
        return ys

    leaves = []
    for leaf in asked:
        ys = members(leaf)
        leaves.append((ys, pencil.write(f"mean_{leaf}", mean(ys))))
    others = [leaf for leaf in numbers if leaf not in asked]
    if others and not pencil.slips("one-leaf"):
        leaves += [(ys, pencil.keep(mean(ys))) for ys in map(members, others) if ys]
    if pencil.slips("means"):
        leaves = [(ys, 10 * coarse(pencil, "means", centre / 10, 0)) for ys, centre in leaves]
    power = 1 if pencil.slips("absolute") else 2
    terms = [abs(y - centre) ** power for ys, centre in leaves for y in ys]
    rss = sum(one_skipped(pencil, "square-skipped", terms))
    pencil.write("rss", rss / len(rows) if pencil.slips("mean-square") else rss)
