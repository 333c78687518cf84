"""Students who read and prune regression trees."""

import operator
import re

from students.pencil import student
from students.second.habits import any_index, beside, index_of_least, misread, swapped

_TESTS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def _drawn(nodes, values):
    """A leaf is its value, and a split is (column, sign, cut, yes branch, no branch)."""
    node = next(nodes)
    if node == "leaf":
        return next(values)
    column, sign, cut = re.fullmatch(r"x(\d)([<>]=?)(.+)", node).groups()
    return int(column) - 1, sign, float(cut), _drawn(nodes, values), _drawn(nodes, values)


def _follow(g, pencil, node, record, hit):
    first = True
    while isinstance(node, tuple):
        column, sign, cut, yes, no = node
        holds = _TESTS[sign](record[column], cut)
        if record[column] == cut and pencil.slips("boundary-wrong-side"):
            holds = not holds
        if g["view"] == "tree":
            last = not isinstance(yes if holds else no, tuple)
            holds ^= pencil.slips("branches-reversed")
            holds ^= hit and last and first and pencil.slips("wrong-branch")
            first &= not last
        node = yes if holds else no
    return node


@student(
    "tree-prediction",
    method={
        "boundary-wrong-side": "Sends a value that equals a cut point to the wrong side.",
        "branches-reversed": "Takes the no branch whenever a condition holds, and the yes branch "
        "whenever it fails.",
        "mean-for-total": "Gives the mean of the predictions instead of their total.",
    },
    hand={
        "wrong-branch": "Takes the wrong branch at the last split on one record's path.",
        "row-beside": "Reads one predictor of one record from the row above or below it.",
        "leaf-swapped": "Swaps two neighbouring digits when copying one leaf's value.",
        "carry-slip": "Is out by 100 when adding up the predictions.",
    },
    rounding={},
)
def tree_prediction(g, pencil):
    root, records = _drawn(iter(g["tree"]), iter(g["values"])), g["records"]
    hit, predictions = any_index(pencil, records), []
    for i, row in enumerate(records):
        record = list(row)
        if i == hit and pencil.slips("row-beside"):
            column = any_index(pencil, record)
            record[column] = records[beside(pencil, i, records)][column]
        value = _follow(g, pencil, root, record, i == hit)
        value = swapped(pencil, "leaf-swapped", value) if i == hit else value
        predictions.append(pencil.write(f"prediction_{i + 1}", float(value)))
    total = sum(predictions)
    if pencil.slips("carry-slip"):
        total += pencil.dice.choice([-100, -100, 100])
    pencil.write("total", total / len(records) if pencil.slips("mean-for-total") else total)


@student(
    "tree-pruning",
    method={
        "splits-penalised": "Charges alpha for each split instead of each terminal node.",
        "leaf-gap-ignored": "Gives the difference in RSS as the tying alpha, without dividing by "
        "the difference in leaves.",
        "test-curve": "Tunes alpha by the least test error instead of cross-validation error.",
        "least-rss": "Selects the subtree with the least RSS instead of the least criterion.",
    },
    hand={
        "rss-beside": "Reads the asked subtree's RSS from the row beside it for its criterion.",
        "alpha-misread": "Takes one digit of alpha for a digit that looks like it, and reuses it.",
        "borrow-slip": "Gets 100 too much when subtracting the two RSS values for the tie.",
    },
    rounding={},
)
def tree_pruning(g, pencil):
    rss, probe = g["rss"], g["probe"] - 1
    alpha = misread(pencil, "alpha-misread", g["alpha"])
    fewer = g["size_as"] == "splits" and pencil.slips("splits-penalised")
    sizes = [leaves - fewer for leaves in g["leaves"]]
    costs = [float(error + alpha * size) for error, size in zip(rss, sizes, strict=True)]
    if pencil.slips("rss-beside"):
        costs[probe] += rss[beside(pencil, probe, rss)] - rss[probe]
    costs[probe] = pencil.write(f"cost_{probe + 1}", costs[probe])
    pencil.write("best", index_of_least(rss if pencil.slips("least-rss") else costs))
    small, large = probe - 1, probe
    drop = rss[small] - rss[large] + (100 if pencil.slips("borrow-slip") else 0)
    extra = sizes[large] - sizes[small]
    pencil.write("tie", drop / (1 if extra > 1 and pencil.slips("leaf-gap-ignored") else extra))
    if g["cv"]:
        curve = g["test"] if g["test"] and pencil.slips("test-curve") else g["cv"]
        pencil.write("validated", index_of_least(curve))
