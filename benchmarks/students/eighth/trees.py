"""Students working with decision trees and their ensembles."""

import re
from math import exp, log, log2, log10
from operator import ge, gt, le, lt

from students.eighth.habits import (
    beside,
    copied,
    mean,
    one_miscopied,
    one_skipped,
    option,
    rounded,
)
from students.pencil import student, to_places


@student(
    "bagged-prediction",
    method={
        "in-bag-trees": "Averages the trees whose samples hold the case for the out-of-bag value.",
        "limit-used": "Uses 1/e for the chance that a sample omits the case.",
        "chance-of-inclusion": "Uses the chance that a sample holds the case.",
        "other-rule": "Classifies by the mean when a vote is asked for, and the other way round.",
    },
    hand={
        "tree-skipped": "Leaves one tree out of the bagged sum, but divides by them all.",
        "output-miscopied": "Swaps two digits of one tree's output in the bagged sum.",
        "out-of-bag-tree-missed": "Overlooks one out-of-bag tree, and averages the others.",
        "times-trees-forgotten": "Stops at the chance of omission, without multiplying by the "
        "number of samples.",
    },
    rounding={"base-two-places": "Rounds 1 - 1/n to two decimals before raising it to the power."},
)
def bagged_prediction(given, pencil):
    outputs, n = given["outputs"], given["n"]
    keyed = one_skipped(pencil, "tree-skipped", one_miscopied(pencil, "output-miscopied", outputs))
    bagged = pencil.write("bagged", sum(keyed) / len(outputs))
    if "class" in pencil.parts:
        by_vote = (given["rule"] == "vote") != pencil.slips("other-rule")
        share = mean([p > 0.5 for p in outputs]) if by_vote else bagged
        pencil.write("class", option(pencil, "class", "Yes" if share > 0.5 else "No"))
    if "out_of_bag" in pencil.parts:
        inside = pencil.slips("in-bag-trees")
        trees = zip(outputs, given["in_bag"], strict=True)
        used = [output for output, times in trees if bool(times) == inside]
        pencil.write("out_of_bag", mean(one_skipped(pencil, "out-of-bag-tree-missed", used)))
    if "expected" in pencil.parts:
        chance = pencil.keep(rounded(pencil, "base-two-places", 1 - 1 / n, 2) ** n)
        if pencil.slips("limit-used"):
            chance = pencil.keep(exp(-1))
        if pencil.slips("chance-of-inclusion"):
            chance = 1 - chance
        samples = 1 if pencil.slips("times-trees-forgotten") else len(outputs)
        pencil.write("expected", samples * chance)


@student(
    "node-impurity",
    method={
        "error-is-smallest-share": "With three or more classes, gives the smallest share as the "
        "error rate.",
        "gini-is-sum-of-squares": "Gives the sum of the squared shares as the Gini index.",
        "bits": "Uses logarithms to base 2 in the entropy.",
    },
    hand={
        "log-key": "Presses the base-10 logarithm key.",
        "entropy-minus-dropped": "Leaves the entropy negative.",
        "gini-term-skipped": "Leaves one class out of the Gini sum.",
    },
    rounding={"logs-two-places": "Rounds every logarithm to two decimals."},
)
def node_impurity(given, pencil):
    counts = [count for count in given["counts"] if count]
    shares = [pencil.keep(count / sum(counts)) for count in counts]
    smallest = len(counts) > 2 and pencil.slips("error-is-smallest-share")
    pencil.write("error", min(shares) if smallest else 1 - max(shares))
    squares = pencil.slips("gini-is-sum-of-squares")
    terms = [pencil.keep(p * (p if squares else 1 - p)) for p in shares]
    pencil.write("gini", sum(one_skipped(pencil, "gini-term-skipped", terms)))
    logarithm = log2 if pencil.slips("bits") else log10 if pencil.slips("log-key") else log
    logs = [pencil.keep_log(logarithm(p)) for p in shares]
    if pencil.slips("logs-two-places"):
        logs = [to_places(value, 2) for value in logs]
    total = sum(pencil.keep(p * value) for p, value in zip(shares, logs, strict=True))
    pencil.write("entropy", total if pencil.slips("entropy-minus-dropped") else -total)


def _grown(nodes, values):
    """The tree as nested (column, relation, cut, yes, no), from iterators in preorder."""
    node = next(nodes)
    if node == "leaf":
        return next(values)
    column, relation, cut = re.fullmatch(r"x(\d+)([<>]=?|=)(.+)", node).groups()
    return int(column) - 1, relation, cut, _grown(nodes, values), _grown(nodes, values)


def _holds(split, record):
    column, relation, cut, *_ = split
    if relation == "=":
        return str(record[column]) in cut.split("/")
    return {"<": lt, "<=": le, ">": gt, ">=": ge}[relation](record[column], float(cut))


@student(
    "tree-prediction",
    method={
        "boundary-other-side": "Sends every value that is exactly at a cut point the wrong way.",
        "branches-reversed": "In a drawn tree, takes the other branch at every split.",
        "mean-for-total": "Gives the mean of the predictions as their total.",
    },
    hand={
        "last-turn-wrong": "For one case, goes the wrong way at the last split.",
        "value-from-next-row": "For one case, reads the first split's variable from a "
        "neighbouring row.",
        "leaf-miscopied": "Swaps two digits of one case's prediction.",
        "carry-dropped": "Drops a carry in the addition, so that the total is 100 short.",
    },
    rounding={"total-to-hundreds": "Rounds the total to the nearest hundred."},
)
def tree_prediction(given, pencil):
    tree = _grown(iter(given["tree"]), iter(given["values"]))
    records = given["records"]
    where = pencil.dice.randrange(len(records))
    predictions = []
    for i, printed in enumerate(records):
        node, record = tree, list(printed)
        if i == where and len(records) > 1 and pencil.slips("value-from-next-row"):
            record[tree[0]] = records[beside(pencil, i, len(records))][tree[0]]
        may_stray = i == where
        while isinstance(node, tuple):
            column, relation, cut, yes, no = node
            taken, other = (yes, no) if _holds(node, record) else (no, yes)
            on_cut = relation != "=" and record[column] == float(cut)
            at_end = may_stray and not isinstance(taken, tuple)
            wrong = (
                (on_cut and pencil.slips("boundary-other-side"))
                or (given["view"] == "tree" and pencil.slips("branches-reversed"))
                or (at_end and pencil.slips("last-turn-wrong"))
            )
            may_stray = may_stray and not at_end
            node = other if wrong else taken
        value = copied(pencil, "leaf-miscopied", node) if i == where else node
        predictions.append(pencil.write(f"prediction_{i + 1}", value))
    total = mean(predictions) if pencil.slips("mean-for-total") else sum(predictions)
    if sum(value % 100 for value in predictions) >= 100 and pencil.slips("carry-dropped"):
        total -= 100
    if pencil.slips("total-to-hundreds"):
        total = 100 * to_places(total / 100, 0)
    pencil.write("total", total)
