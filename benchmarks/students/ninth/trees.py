"""Students of trees and boosting."""

from math import exp, log, log10

from students.ninth.habits import (
    any_index,
    first_if,
    noted,
    reused,
    with_one_changed,
    with_one_miscopied,
)
from students.pencil import student


@student(
    "adaboost-reweighting",
    method={
        "unweighted-error": "Takes the error to be the share of the observations misclassified.",
        "half-log-odds": "Takes the vote to be half the log-odds.",
        "not-rescaled": "Gives the multiplied weight without rescaling the weights to add to 1.",
    },
    hand={
        "neighbour-read": "Miscounts along the list, and takes a neighbour of the second miss.",
        "log-key": "Presses the base-10 log key in place of ln for the vote.",
        "one-miss-not-raised": "Leaves the other miss at its old weight in the new total.",
    },
    rounding={"multiplier-1dp": "Rounds exp(alpha) to one decimal, and new weights to two."},
)
def adaboost_reweighting(given, pencil):
    weights, missed = given["weights"], given["missed"]
    wrong = [weights[number - 1] for number in missed]
    if pencil.slips("neighbour-read"):
        beside = [
            weight
            for number, weight in enumerate(weights, 1)
            if abs(number - missed[-1]) == 1 and number not in missed
        ]
        wrong[-1] = beside[any_index(pencil, beside, lambda weight: weight != wrong[-1])]
    error = len(missed) / len(weights) if pencil.slips("unweighted-error") else sum(wrong)
    error = pencil.write("error", error)

    odds = pencil.keep((1 - error) / error)
    alpha = log10(odds) if pencil.slips("log-key") else log(odds)
    alpha = pencil.write("alpha", alpha / 2 if pencil.slips("half-log-odds") else alpha)

    multiplier = noted(pencil, "multiplier-1dp", exp(alpha), 1)
    raised = missed[:1] if pencil.slips("one-miss-not-raised") else missed
    new = [
        noted(pencil, "multiplier-1dp", weight * multiplier, 2) if number in raised else weight
        for number, weight in enumerate(weights, 1)
    ]
    total = 1 if pencil.slips("not-rescaled") else sum(new)
    pencil.write("weight", new[missed[0] - 1] / total)


@student(
    "gain-ratio",
    method={
        "natural-logs": "Uses natural logarithms in every entropy.",
        "children-unweighted": "Takes the plain average of the two children's entropies.",
        "split-is-children": "Gives the children's weighted entropy as the split information.",
    },
    hand={
        "weights-crossed": "Multiplies each child's entropy by the other child's share.",
        "term-skipped": "Leaves the genuine claims' term out of one child's entropy.",
        "total-off-ten": "Loses a carry in the number of claims, 10 too small in the parent node.",
    },
    rounding={"proportions-2dp": "Rounds every proportion to two decimals."},
)
def gain_ratio(given, pencil):
    def shares(counts):
        return [noted(pencil, "proportions-2dp", count / sum(counts), 2) for count in counts]

    def terms(proportions):
        unit = 1 if pencil.slips("natural-logs") else log(2)
        return [pencil.keep(-p * pencil.keep_log(log(p) / unit)) if p else 0.0 for p in proportions]

    children = given["left"], given["right"]
    sizes = [sum(child) for child in children]
    classes = [sum(counts) for counts in zip(*children, strict=True)]
    proportions = shares(classes)
    # A proportion above 1 would be noticed, so the smaller class must have more than 10 claims.
    has_room = sum(count % 10 for count in classes) >= 10 and min(classes) > 10
    if has_room and pencil.slips("total-off-ten"):
        proportions = [pencil.keep(count / (sum(classes) - 10)) for count in classes]
    parent = pencil.write("parent", sum(terms(proportions)))

    rows = [terms(shares(child)) for child in children]
    if pencil.slips("term-skipped"):
        rows = with_one_changed(pencil, rows, lambda row: row[:1])
    weights = shares(sizes)
    if sizes[0] != sizes[1]:
        if pencil.slips("children-unweighted"):
            weights = [0.5, 0.5]
        if pencil.slips("weights-crossed"):
            weights.reverse()
    after = sum(pencil.keep(weight * sum(row)) for weight, row in zip(weights, rows, strict=True))
    gain = pencil.write("gain", parent - after)

    split = after if pencil.slips("split-is-children") else sum(terms(shares(sizes)))
    split = pencil.write("split", split)
    pencil.write("gain_ratio", gain / split)


@student(
    "penalized-split-gain",
    method={
        "sum-of-squares": "Uses the sum of squared residuals, not the squared sum, in every score.",
        "half-forgotten": "Gives the change in the similarity scores as the gain, without halving.",
        "parent-forgotten": "Does not subtract the parent's score from those of the leaves.",
    },
    hand={
        "sign-lost": "Drops the minus of one left residual, and keeps that sum in every part.",
        "divisor-not-bracketed": "Keys sum/n + lambda for the value of the leaf.",
        "residual-miscopied": "Swaps the digits of one residual in the sum of the right leaf.",
    },
    rounding={"scores-1dp": "Rounds the three similarity scores to one decimal in the gain."},
)
def penalized_split_gain(given, pencil):
    left, right, ridge = list(given["left"]), list(given["right"]), given["ridge"]

    def score(residuals):
        top = (
            sum(r**2 for r in residuals) if pencil.slips("sum-of-squares") else sum(residuals) ** 2
        )
        return pencil.keep(top) / (len(residuals) + ridge)

    if pencil.slips("sign-lost"):
        left = with_one_changed(pencil, left, abs, lambda r: r < 0)
    if pencil.slips("divisor-not-bracketed"):
        pencil.write("value", sum(left) / len(left) + ridge)
    else:
        pencil.write("value", sum(left) / (len(left) + ridge))

    # The wrong sum, which is not itself an answer, is used afresh in each of the next two parts.
    pencil.slips("sign-lost")
    score_left = pencil.write("score_left", score(left))

    pencil.slips("sign-lost")
    if pencil.slips("residual-miscopied"):
        right = with_one_miscopied(pencil, right)
    change = reused(pencil, "scores-1dp", score_left, 1)
    change += noted(pencil, "scores-1dp", score(right), 1)
    if not pencil.slips("parent-forgotten"):
        change -= noted(pencil, "scores-1dp", score(left + right), 1)
    gain = pencil.write("gain", change if pencil.slips("half-forgotten") else change / 2)
    pencil.write("keep", first_if(gain > given["leaf_cost"]))
