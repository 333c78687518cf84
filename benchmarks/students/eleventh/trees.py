"""Splits and boosting."""

from math import exp, log, log2, log10

from students.eleventh.habits import (
    change_one,
    drop_one,
    last_digit_misread,
    lose_one_minus,
    off_by,
    pick,
    read,
    require,
)
from students.pencil import student, to_places

KEEP, PRUNE = 0, 1


@student(
    "adaboost-reweighting",
    method={
        "error-by-count": "Takes the error rate as the number misclassified over the number of "
        "observations, ignoring the weights.",
        "half-log-odds": "Takes alpha as half the log-odds, and multiplies only the misclassified "
        "weights by e to that alpha.",
        "not-rescaled": "Gives the old weight times e^alpha as the new weight, without rescaling.",
    },
    hand={
        "neighbouring-weight-read": "Miscounts along the list and takes a correctly classified "
        "neighbour for the last misclassified observation, throughout.",
        "common-log-key": "Presses the base 10 log key for ln in alpha, then uses e^alpha.",
        "weight-missed-in-total": "Leaves one correctly classified weight out of the total by "
        "which the weights are rescaled.",
    },
    rounding={
        "new-weights-to-two-decimals": "Rounds the multiplied weights to two decimals before "
        "adding and rescaling them.",
    },
)
def adaboost_reweighting(given, pencil):
    [weights] = read(given, "weights")
    missed = [int(number) - 1 for number in given["missed"]]
    if pencil.slips("neighbouring-weight-read"):
        last = missed[-1]
        beside = [i for i in (last - 1, last + 1) if 0 <= i < len(weights) and i not in missed]
        missed[-1] = beside[pick(pencil, beside, lambda i: weights[i] != weights[last])]
    if pencil.slips("error-by-count"):
        error = len(missed) / len(weights)
    else:
        error = sum(weights[i] for i in missed)
    error = pencil.write("error", error)

    logarithm = log10 if pencil.slips("common-log-key") else log
    alpha = logarithm(pencil.keep((1 - error) / error))
    alpha = pencil.write("alpha", alpha / 2 if pencil.slips("half-log-odds") else alpha)

    factor = pencil.keep(exp(alpha))
    raised = [pencil.keep(weights[i] * factor) for i in missed]
    if pencil.slips("new-weights-to-two-decimals"):
        raised = [to_places(weight, 2) for weight in raised]
    others = [weight for i, weight in enumerate(weights) if i not in missed]
    if pencil.slips("weight-missed-in-total"):
        others = drop_one(pencil, others)
    total = 1 if pencil.slips("not-rescaled") else sum(raised) + sum(others)
    pencil.write("weight", raised[0] / total)


@student(
    "gain-ratio",
    method={
        "natural-logarithms": "Works out every entropy, and the split information, with natural "
        "logarithms instead of base 2.",
        "children-averaged-equally": "Subtracts the plain average of the two children's "
        "entropies, not weighted by their sizes.",
        "remaining-entropy-as-gain": "Gives the children's weighted average entropy as the gain, "
        "without subtracting it from the parent's.",
    },
    hand={
        "count-misread": "Misreads the last digit of one of the four counts as a similar-looking "
        "digit, and uses that count throughout.",
        "child-weights-crossed": "In the gain, multiplies each child's entropy by the other "
        "child's share of the claims.",
        "child-term-dropped": "Leaves one of the two -p log p terms out of one child's entropy.",
    },
    rounding={
        "proportions-to-two-decimals": "Rounds the proportions to two decimals inside every "
        "entropy and the split information, but not the children's weights in the gain.",
    },
)
def gain_ratio(given, pencil):
    def terms(counts):
        shares = [count / sum(counts) for count in counts]
        if pencil.slips("proportions-to-two-decimals"):
            shares = [to_places(share, 2) for share in shares]
        logarithm = log if pencil.slips("natural-logarithms") else log2
        return [-p * pencil.keep_log(logarithm(p)) for p in map(pencil.keep, shares) if p]

    left, right = read(given, "left", "right")
    if pencil.slips("count-misread"):
        counts = change_one(
            pencil, left + right, last_digit_misread, lambda c: c % 10 not in (2, 9) and c != 6
        )
        left, right = counts[:2], counts[2:]
    parent = pencil.write("parent", sum(terms([left[0] + right[0], left[1] + right[1]])))

    children = [terms(left), terms(right)]
    if pencil.slips("child-term-dropped"):
        children = change_one(pencil, children, lambda child: drop_one(pencil, child))
    sizes = [sum(left), sum(right)]
    weights = [size / sum(sizes) for size in sizes]
    if pencil.slips("children-averaged-equally"):
        weights = [0.5, 0.5]
    if pencil.slips("child-weights-crossed"):
        weights.reverse()
    remaining = sum(w * pencil.keep(sum(c)) for w, c in zip(weights, children, strict=True))
    gain = remaining if pencil.slips("remaining-entropy-as-gain") else parent - remaining
    gain = pencil.write("gain", gain)

    split = pencil.write("split", sum(terms(sizes)))
    pencil.write("gain_ratio", gain / split)


@student(
    "penalized-split-gain",
    method={
        "value-without-penalty": "Gives the plain mean of the left residuals as the leaf's value, "
        "though the similarity scores do include lambda.",
        "squares-summed": "Takes every similarity score as the sum of the squared residuals over "
        "n + lambda, instead of the square of their sum.",
        "gain-not-halved": "Gives left score + right score - parent score as the fall in cost, "
        "without halving it.",
    },
    hand={
        "residual-minus-lost": "Copies one negative left residual as positive, and uses it for "
        "both the left leaf and the parent.",
        "right-sum-out-by-one": "Adds up the right residuals 1 too high or too low, and uses that "
        "sum for both the right leaf and the parent.",
        "parent-score-added": "Keys a plus for the minus before the parent's score in the gain.",
    },
    rounding={
        "scores-to-one-decimal": "Rounds all three similarity scores to one decimal when working "
        "out the gain, having answered the left score properly.",
    },
)
def penalized_split_gain(given, pencil):
    left, right, ridge, leaf_cost = read(given, "left", "right", "ridge", "leaf_cost")

    def score(residuals, total):
        top = sum(r**2 for r in residuals) if pencil.slips("squares-summed") else total**2
        return top / (len(residuals) + ridge)

    if pencil.slips("residual-minus-lost"):
        left = lose_one_minus(pencil, left)
    left_sum = sum(left)
    penalty = 0 if pencil.slips("value-without-penalty") else ridge
    pencil.write("value", left_sum / (len(left) + penalty))
    left_score = pencil.write("score_left", score(left, left_sum))

    right_sum = sum(right)
    if pencil.slips("right-sum-out-by-one"):
        right_sum = off_by(pencil, right_sum, 1)
    right_score = pencil.keep(score(right, right_sum))
    parent_score = pencil.keep(score(left + right, left_sum + right_sum))
    if pencil.slips("parent-score-added"):
        require(parent_score)
        parent_score = -parent_score
    scores = [left_score, right_score, -parent_score]
    if pencil.slips("scores-to-one-decimal"):
        scores = [to_places(value, 1) for value in scores]
    gain = pencil.write("gain", sum(scores) / (1 if pencil.slips("gain-not-halved") else 2))
    pencil.write("keep", KEEP if gain > leaf_cost else PRUNE)
