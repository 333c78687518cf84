"""Splitting and boosting trees."""

from math import exp, log, log2, log10

from students.pencil import student, to_places
from students.tenth.habits import (
    need,
    number,
    numbers,
    off_by,
    pick,
    read,
    with_minus_lost,
)

KEEP, PRUNE = 0, 1


@student(
    "adaboost-reweighting",
    method={
        "unweighted-error": "Takes the error rate as the number misclassified over the number of "
        "observations, ignoring the weights.",
        "half-log-odds": "Takes alpha as half the log-odds, as in the other version of AdaBoost, "
        "and then updates as the question says.",
        "not-rescaled": "Gives the weight times exp(alpha) without rescaling.",
    },
    hand={
        "neighbouring-weight": "Miscounts along the list and takes a correctly classified "
        "neighbour's weight for the last misclassified observation's, in the error rate only.",
        "log-key-for-ln": "Presses the base-10 log key instead of ln for alpha.",
        "weight-missed-in-total": "Skips one correctly classified weight when adding up the total "
        "for rescaling.",
    },
    rounding={
        "updated-weights-two-places": "Rounds each multiplied weight to two decimals, like the "
        "given ones, before rescaling.",
    },
)
def adaboost_reweighting(given, pencil):
    weights = numbers(given["weights"])
    missed = [int(number(label)) - 1 for label in given["missed"]]
    correct = [i for i in range(len(weights)) if i not in missed]
    taken = list(missed)
    if pencil.slips("neighbouring-weight"):
        last = missed[-1]
        taken[-1] = pick(
            pencil, (i for i in correct if abs(i - last) == 1 and weights[i] != weights[last])
        )
    error = sum(weights[i] for i in taken)
    if pencil.slips("unweighted-error"):
        error = len(missed) / len(weights)
    error = pencil.write("error", error)

    logarithm = log10 if pencil.slips("log-key-for-ln") else log
    alpha = logarithm(pencil.keep((1 - error) / error))
    alpha = pencil.write("alpha", alpha / 2 if pencil.slips("half-log-odds") else alpha)

    factor = pencil.keep(exp(alpha))
    updated = [pencil.keep(w * factor) if i in missed else w for i, w in enumerate(weights)]
    if pencil.slips("updated-weights-two-places"):
        updated = [to_places(weight, 2) for weight in updated]
    total = sum(updated)
    if pencil.slips("weight-missed-in-total"):
        total -= updated[pick(pencil, correct)]
    pencil.write("weight", updated[missed[0]] / (1 if pencil.slips("not-rescaled") else total))


@student(
    "gain-ratio",
    method={
        "natural-logs": "Uses natural logarithms for every entropy, afresh in the parent, the "
        "children and the split information.",
        "children-unweighted": "Subtracts the plain average of the two children's entropies, not "
        "weighting by their sizes.",
        "ratio-over-parent": "Divides the gain by the parent's entropy instead of the split "
        "information.",
    },
    hand={
        "child-weights-swapped": "Multiplies each child's entropy by the other child's share of "
        "the claims.",
        "entropy-term-dropped": "Keys only one of the two terms of one child's entropy.",
        "class-total-off-by-ten": "Adds up the genuine claims 10 too high or too low, and the "
        "node's size with them, for the parent's entropy only.",
    },
    rounding={
        "child-proportions-two-places": "Rounds the class proportions within each child to two "
        "decimals before taking their entropies.",
    },
)
def gain_ratio(given, pencil):
    children = [numbers(given["left"]), numbers(given["right"])]

    def shares(counts):
        return [pencil.keep(count / sum(counts)) for count in counts]

    def entropy(proportions):
        logarithm = log if pencil.slips("natural-logs") else log2
        return -sum(p * pencil.keep_log(logarithm(p)) for p in proportions if p)

    fraudulent, genuine = map(sum, zip(*children, strict=True))
    if pencil.slips("class-total-off-by-ten"):
        genuine = off_by(pencil, genuine, 10)
        need(genuine > 0)
    parent = pencil.write("parent", entropy(shares([fraudulent, genuine])))

    mixes = [shares(child) for child in children]
    if pencil.slips("child-proportions-two-places"):
        mixes = [[to_places(p, 2) for p in mix] for mix in mixes]
    if pencil.slips("entropy-term-dropped"):
        pick(pencil, filter(all, mixes)).pop(pencil.dice.choice((0, 1)))
    sides = shares([sum(child) for child in children])
    weights = [0.5, 0.5] if pencil.slips("children-unweighted") else sides
    if pencil.slips("child-weights-swapped"):
        weights = sides[::-1]
    after = sum(w * pencil.keep(entropy(mix)) for w, mix in zip(weights, mixes, strict=True))
    gain = pencil.write("gain", parent - pencil.keep(after))

    split = pencil.write("split", entropy(sides))
    pencil.write("gain_ratio", gain / (parent if pencil.slips("ratio-over-parent") else split))


@student(
    "penalized-split-gain",
    method={
        "leaf-value-plain-mean": "Takes the leaf's value as the plain mean of its residuals, "
        "without lambda, but uses lambda in the similarity scores.",
        "sum-of-squares-score": "Puts the sum of the squared residuals, instead of their squared "
        "sum, on top of each similarity score, afresh for the right leaf and the parent.",
        "gain-not-halved": "Gives left score + right score - parent score as the fall in cost, "
        "without halving.",
    },
    hand={
        "residual-minus-lost": "Drops the minus sign of one negative residual in the left sum, "
        "and keeps that sum throughout.",
        "parent-count-off-by-one": "Counts one residual too few or too many in the denominator of "
        "the parent's score.",
        "parent-score-added": "Presses plus for minus, adding the parent's score to the leaves' "
        "scores before halving.",
    },
    rounding={
        "scores-one-place": "Gives the left score as asked, but rounds all three scores to one "
        "decimal to work out the fall in cost.",
    },
)
def penalized_split_gain(given, pencil):
    left, right = numbers(given["left"]), numbers(given["right"])
    ridge, leaf_cost = read(given, "ridge", "leaf_cost")

    def score(residuals, count):
        if pencil.slips("sum-of-squares-score"):
            return sum(r**2 for r in residuals) / (count + ridge)
        return sum(residuals) ** 2 / (count + ridge)

    if pencil.slips("residual-minus-lost"):
        left = with_minus_lost(pencil, left)
    shrinkage = 0 if pencil.slips("leaf-value-plain-mean") else ridge
    pencil.write("value", sum(left) / (len(left) + shrinkage))
    score_left = pencil.write("score_left", score(left, len(left)))

    count = len(left + right)
    if pencil.slips("parent-count-off-by-one"):
        count = off_by(pencil, count, 1)
    score_right = pencil.keep(score(right, len(right)))
    score_parent = pencil.keep(score(left + right, count))
    if pencil.slips("scores-one-place"):
        score_left, score_right, score_parent = (
            to_places(value, 1) for value in (score_left, score_right, score_parent)
        )
    if pencil.slips("parent-score-added"):
        score_parent = -score_parent
    rise = score_left + score_right - score_parent
    gain = pencil.write("gain", rise if pencil.slips("gain-not-halved") else rise / 2)
    pencil.write("keep", KEEP if gain > leaf_cost else PRUNE)
