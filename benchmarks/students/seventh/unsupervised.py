"""Students of clustering and principal components."""

from itertools import product
from math import sqrt

from students.pencil import student
from students.seventh.habits import (
    coarse,
    mean,
    miscopied,
    one_swapped,
    one_unsigned,
    unsigned,
)


@student(
    "linkage-distance",
    method={
        "no-root": "Uses squared distances throughout.",
        "single-for-complete": "Takes the largest distance for single linkage, or the reverse.",
        "average-for-centroid": "Works centroid linkage for average linkage, or the reverse.",
        "manhattan": "Measures every distance as the sum of the absolute differences.",
    },
    hand={
        "pair-overlooked": "Overlooks one pair of points, and works from the others.",
        "gap-miscounted": "Gets one pair's difference in x₁ too large by 1.",
        "answer-swapped": "Swaps two neighbouring digits in copying the last answer.",
    },
    rounding={"distances": "Rounds each pair's distance and each centroid to one decimal."},
)
def linkage_distance(given, pencil):
    clusters = given["first"], given["second"]

    def distance(a, b, extra=0):
        across, up = abs(a[0] - b[0]) + extra, abs(a[1] - b[1])
        if pencil.slips("manhattan"):
            return across + up
        return (across**2 + up**2) ** (1 if pencil.slips("no-root") else 0.5)

    def all_distances():
        pairs = list(product(*clusters))
        if len(pairs) > 1 and pencil.slips("pair-overlooked"):
            pairs.pop(pencil.dice.randrange(len(pairs)))
        at = pencil.dice.randrange(len(pairs))
        exact = [
            distance(a, b, i == at and pencil.slips("gap-miscounted"))
            for i, (a, b) in enumerate(pairs)
        ]
        return [coarse(pencil, "distances", value, 1) for value in exact]

    distances = None
    for linkage in given["linkages"]:
        if linkage in ("single", "complete"):
            pool = min if (linkage == "single") != pencil.slips("single-for-complete") else max
        else:
            pool = mean if (linkage == "average") != pencil.slips("average-for-centroid") else None
        if pool:
            distances = distances or all_distances()
            value = pool(distances)
        else:
            value = distance(
                *(
                    [
                        coarse(pencil, "distances", mean(axis), 1)
                        for axis in zip(*points, strict=True)
                    ]
                    for points in clusters
                )
            )
        if linkage == given["linkages"][-1]:
            miscopied(pencil, "answer-swapped", linkage, value)
        else:
            pencil.write(linkage, value)


@student(
    "missing-loading",
    method={
        "no-root": "Gives one minus the sum of the squared loadings, without its root.",
        "sizes-sum-to-one": "Takes the sizes of the loadings, not their squares, to add up to 1.",
        "sign-ignored": "Takes the positive root where the loading is said to be negative.",
        "no-sign-change": "Exchanges the loadings for the second component, changing no sign.",
    },
    hand={
        "negative-square": "Keys one negative loading without brackets, so its square is negative.",
        "loading-swapped": "Swaps two neighbouring digits of one known loading in copying it.",
        "minus-lost": "Adds one negative product of the score as positive.",
    },
    rounding={"squares": "Rounds each squared loading to two decimals."},
)
def missing_loading(given, pencil):
    known = one_swapped(pencil, "loading-swapped", given["known"])
    squares = [coarse(pencil, "squares", loading**2, 2) for loading in known]
    negative = [i for i, loading in enumerate(known) if loading < 0]
    if negative and pencil.slips("negative-square"):
        squares[pencil.dice.choice(negative)] *= -1
    size = 1 - sum(squares) if pencil.slips("no-root") else sqrt(1 - sum(squares))
    if sum(map(abs, known)) < 1 and pencil.slips("sizes-sum-to-one"):
        size = 1 - sum(map(abs, known))
    loading = unsigned(pencil, "sign-ignored", size if given["sign"] == "positive" else -size)
    loading = pencil.write("loading", loading)
    terms = [pencil.keep(a * x) for a, x in zip([*known, loading], given["record"], strict=True)]
    pencil.write("score", sum(one_unsigned(pencil, "minus-lost", terms)))
    if "second" in pencil.parts:
        pencil.write("second", [loading, known[0] if pencil.slips("no-sign-change") else -known[0]])
