"""Students of node impurity, the choice of a split, random forests and the Bayes error rate."""

from math import ceil, floor, log, log2, log10, prod

from students.first.habits import (
    coarsely,
    dropped,
    jot,
    least,
    miskeyed,
    misread,
    off_by,
    pick,
    positive,
    swapped,
    with_one,
)
from students.pencil import student, to_places


@student(
    "node-impurity",
    method={
        "error_is_smallest_share": "Takes the error rate as the smallest class's share.",
        "gini_sum_of_squares": "Gives the sum of squared shares as the Gini index, not 1 minus it.",
        "base_two": "Uses logarithms to base 2 in the entropy.",
        "minus_omitted": "Leaves the minus sign out of the entropy's formula.",
    },
    hand={
        "log_key": "Presses the base 10 log key instead of ln in the entropy.",
        "term_dropped": "Skips one class's term when adding up the entropy.",
        "share_miskeyed": "Keys one digit of one class's share wrongly in the Gini index.",
        "total_miscounted": (
            "Is out by 1 or 10 in adding the counts, and uses that total throughout."
        ),
    },
    rounding={"logs_rounded": "Rounds each logarithm to two decimals in the entropy."},
)
def node_impurity(g, pencil):
    counts = g["counts"]
    total = sum(counts)
    if g["view"] != "prose" and pencil.slips("total_miscounted"):
        total = off_by(pencil, total, 10 if total > 60 else 1)
    shares = [pencil.keep(count / total) for count in counts if count]
    smallest = len(shares) > 2 and pencil.slips("error_is_smallest_share")
    pencil.write("error", min(shares) if smallest else 1 - max(shares))

    keyed = with_one(pencil, shares, miskeyed) if pencil.slips("share_miskeyed") else shares
    purity = sum(pencil.keep(share**2) for share in keyed)
    pencil.write("gini", purity if pencil.slips("gini_sum_of_squares") else 1 - purity)

    logarithm = log2 if pencil.slips("base_two") else log10 if pencil.slips("log_key") else log
    terms = [
        pencil.keep(p * pencil.keep_log(coarsely(pencil, "logs_rounded", logarithm(p), places=2)))
        for p in shares
    ]
    if pencil.slips("term_dropped"):
        terms = with_one(pencil, terms, dropped)
    pencil.write("entropy", sum(terms) if pencil.slips("minus_omitted") else -sum(terms))


def _impurity(measure, counts, pencil):
    shares = [pencil.keep(count / sum(counts)) for count in counts if count]
    if measure == "error":
        return 1 - max(shares)
    if measure == "gini":
        return sum(p * (1 - p) for p in shares)
    return -sum(p * pencil.keep_log(log(p)) for p in shares)


def _children(g, split):
    left = g[f"left_{split}"]
    return [left, [whole - part for whole, part in zip(g["node"], left, strict=True)]]


def _split_value(g, pencil, split, unlucky):
    measure, children = g["measure"], _children(g, split)
    weights = [sum(child) / sum(g["node"]) for child in children]
    if unlucky and pencil.slips("count_misread"):
        side = pencil.dice.randrange(2)
        children[side] = with_one(pencil, children[side], misread)
    values = [_impurity(measure, child, pencil) for child in children]
    if measure == "gini" and pencil.slips("one_class_only"):
        values = [value / 2 for value in values]
    values = [jot(pencil, "children_rounded", value, places=2) for value in values]
    if unlucky and pencil.slips("child_swapped"):
        values = with_one(pencil, [to_places(value, 4) for value in values], swapped)
    if weights[0] != weights[1]:
        if pencil.slips("unweighted"):
            weights = [0.5, 0.5]
        if unlucky and pencil.slips("weights_crossed"):
            weights.reverse()
    if pencil.slips("children_summed"):
        weights = [1, 1]
    return sum(pencil.keep(weight) * value for weight, value in zip(weights, values, strict=True))


@student(
    "better-split",
    method={
        "unweighted": "Takes the plain average of the two children for each split.",
        "children_summed": "Adds the two children's values with no weights for each split.",
        "one_class_only": (
            "Takes each child's Gini index as p(1 - p) for one class, half its value."
        ),
        "larger_preferred": "Prefers the split with the larger impurity.",
    },
    hand={
        "weights_crossed": "Pairs each child with the other child's weight in one split.",
        "count_misread": "Misreads one class count when finding one child's impurity.",
        "child_swapped": (
            "Swaps two digits in copying one child's impurity into the weighted average."
        ),
    },
    rounding={"children_rounded": "Rounds each child's impurity to two decimals."},
)
def better_split(g, pencil):
    def preferred(values):
        return 1 - least(values) if pencil.slips("larger_preferred") else least(values)

    unlucky = pick(pencil, [1, 2])
    values = [
        pencil.write(f"split_{split}", _split_value(g, pencil, split, split == unlucky))
        for split in (1, 2)
    ]
    pencil.write("best", preferred(values))
    if g["rival"]:
        values = [
            sum(sum(child) * _impurity(g["rival"], child, pencil) for child in _children(g, split))
            for split in (1, 2)
        ]
        pencil.write("rival_best", preferred(values))


@student(
    "forest-candidates",
    method={
        "third_rule": "Takes m as a third of the predictors, the rule for regression.",
        "with_replacement": (
            "Treats the strong predictors as left out independently, as 1 - (1 - m/p)^strong."
        ),
        "chances_added": "Takes the chance of some strong candidate as their number times m/p.",
        "chosen_for_omitted": (
            "Gives m/p, the chance of being a candidate, as the chance of not being one."
        ),
    },
    hand={
        "complement_missed": (
            "Forgets the last step of taking the chance of no strong candidate from 1."
        ),
        "factor_missed": "Stops one factor short in the product for no strong candidate.",
        "power_miskeyed": "Keys a power one more or less than the number of splits.",
        "m_rounded_wrong_way": "Rounds the square root of the number of predictors the wrong way.",
    },
    rounding={
        "base_rounded": (
            "Rounds the chance of omission to two decimals before raising it to the power."
        ),
    },
)
def forest_candidates(g, pencil):
    p, m, strong = g["predictors"], g["m"], g["strong"]
    if m is None:
        exact = p / 3 if pencil.slips("third_rule") else p**0.5
        m = round(exact)
        if m != exact and pencil.slips("m_rounded_wrong_way"):
            m = floor(exact) if m > exact else ceil(exact)
        m = int(pencil.write("m", m))
    omitted = pencil.write("omitted", m / p if pencil.slips("chosen_for_omitted") else 1 - m / p)

    factors = [(p - m - i) / (p - i) for i in range(strong)]
    if strong > 1 and pencil.slips("with_replacement"):
        factors = [omitted] * strong
    if strong > 2 and pencil.slips("factor_missed"):
        factors.pop()
    none = pencil.keep(prod(factors))
    some = none if pencil.slips("complement_missed") else 1 - none
    if strong > 1 and strong * m < p and pencil.slips("chances_added"):
        some = strong * m / p
    pencil.write("some_strong", some)

    splits = off_by(pencil, g["splits"], 1) if pencil.slips("power_miskeyed") else g["splits"]
    pencil.write("never", coarsely(pencil, "base_rounded", omitted, places=2) ** splits)


@student(
    "bayes-error",
    method={
        "unweighted": "Takes the plain average of the groups' error rates, ignoring their sizes.",
        "accuracy": "Gives the weighted average of the largest probabilities, not 1 minus it.",
        "smallest_probability": "Takes each group's error rate as its smallest class probability.",
        "one_class_overall": "Predicts the class that is most common overall in every group.",
    },
    hand={
        "wrong_maximum": "Picks the second largest probability as the largest in one row.",
        "row_dropped": "Skips one group's term when adding up the weighted error rates.",
        "complement_off": "Is out by 0.1 in taking one group's largest probability from 1.",
    },
    rounding={"terms_rounded": "Rounds each group's weighted error rate to two decimals."},
)
def bayes_error(g, pencil):
    rows = g["probabilities"]
    weights = [pencil.keep(size / sum(g["sizes"])) for size in g["sizes"]]
    if pencil.slips("unweighted"):
        weights = [1 / len(rows)] * len(rows)
    largest = [max(row) for row in rows]
    if pencil.slips("wrong_maximum"):
        # The eye is likeliest to err where the two largest are closest.
        i = least([max(row) - sorted(row)[-2] for row in rows])
        largest[i] = sorted(rows[i])[-2]
    if pencil.slips("one_class_overall"):
        largest = max(
            zip(*rows, strict=True),
            key=lambda column: sum(w * p for w, p in zip(weights, column, strict=True)),
        )
    errors = largest if pencil.slips("accuracy") else [1 - p for p in largest]
    if len(rows[0]) > 2 and pencil.slips("smallest_probability"):
        errors = [min(row) for row in rows]
    if pencil.slips("complement_off"):
        errors = with_one(pencil, errors, lambda pencil, e: positive(off_by(pencil, e, 0.1)))
    terms = [
        jot(pencil, "terms_rounded", w * e, places=2) for w, e in zip(weights, errors, strict=True)
    ]
    if pencil.slips("row_dropped"):
        terms = with_one(pencil, terms, dropped)
    pencil.write("bayes_error", sum(terms))
