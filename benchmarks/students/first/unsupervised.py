"""Students of K-means and principal components."""

from math import dist

from students.first.habits import (
    coarsely,
    miskeyed,
    negated,
    pick,
    root,
    swapped,
    with_one,
)
from students.pencil import student


def _centroid(points):
    return [sum(coordinates) / len(points) for coordinates in zip(*points, strict=True)]


@student(
    "k-means-step",
    method={
        "squared_distance": "Gives the squared distance, without taking the root.",
        "manhattan": "Measures every distance as the sum of the absolute differences.",
        "divides_by_all": (
            "Divides each cluster's coordinate sums by the number of all observations."
        ),
        "probe_only": "Reassigns only the observation whose distance was asked.",
    },
    hand={
        "member_overlooked": "Overlooks one member of cluster 1 when finding its centroid.",
        "wrong_row": "Takes the coordinates of a neighbouring observation for the distance.",
        "coordinates_crossed": (
            "Reads the observation's two coordinates in the wrong order for the distance."
        ),
        "member_unlisted": "Leaves one observation out when listing the new cluster 1.",
    },
    rounding={},
)
def k_means_step(g, pencil):
    def centre(cluster):
        members = [p for p, label in zip(points, labels, strict=True) if label == cluster]
        if cluster == 1 and len(members) > 2 and pencil.slips("member_overlooked"):
            members.pop(pencil.dice.randrange(len(members)))
        share = len(members) / len(points) if pencil.slips("divides_by_all") else 1
        return [share * mean for mean in _centroid(members)]

    def distance(point, centroid):
        if pencil.slips("manhattan"):
            return sum(abs(a - b) for a, b in zip(point, centroid, strict=True))
        return dist(point, centroid)

    points, labels, probe = g["points"], g["labels"], g["probe"] - 1
    first = pencil.write("centroid_1", centre(1))

    point = points[probe]
    if g["view"] == "table" and pencil.slips("wrong_row"):
        point = points[pick(pencil, (i for i in (probe - 1, probe + 1) if 0 <= i < len(points)))]
    if point[0] != point[1] and pencil.slips("coordinates_crossed"):
        point = point[::-1]
    gap = distance(point, first)
    squared = pencil.slips("squared_distance")
    written = pencil.write("distance", gap**2 if squared else gap)

    second = [pencil.keep(mean) for mean in centre(2)]
    movable = [probe] if pencil.slips("probe_only") else range(len(points))
    members = []
    for i, each in enumerate(points):
        own = written if i == probe and not squared else distance(each, first)
        if own < distance(each, second) if i in movable else labels[i] == 1:
            members.append(i + 1)
    if len(members) > 2 and pencil.slips("member_unlisted"):
        members.pop(pencil.dice.randrange(len(members)))
    pencil.write("cluster_1", members)


@student(
    "missing-loading",
    method={
        "no_root": "Gives 1 minus the known squared loadings without taking the square root.",
        "sizes_sum_to_one": "Makes the sizes of the loadings, not their squares, add up to 1.",
        "no_sign_change": (
            "Exchanges the two loadings for the second component without changing a sign."
        ),
        "not_exchanged": (
            "Changes one loading's sign for the second component without exchanging them."
        ),
    },
    hand={
        "sign_overlooked": "Overlooks that the missing loading is said to be negative.",
        "term_sign": "Gives one of the products in the score the wrong sign.",
        "known_swapped": "Swaps two digits in copying a known loading, and keeps using it.",
        "loading_miskeyed": "Keys one digit of a known loading wrongly in the score only.",
    },
    rounding={"loading_rounded": "Rounds the missing loading to one decimal in the score."},
)
def missing_loading(g, pencil):
    known = with_one(pencil, g["known"], swapped) if pencil.slips("known_swapped") else g["known"]
    rest = 1 - sum(loading**2 for loading in known)
    size = rest if pencil.slips("no_root") else root(pencil.keep(rest))
    if sum(map(abs, known)) < 1 and pencil.slips("sizes_sum_to_one"):
        size = 1 - sum(map(abs, known))
    negative = g["sign"] == "negative" and not pencil.slips("sign_overlooked")
    missing = pencil.write("loading", -size if negative else size)

    keyed = with_one(pencil, known, miskeyed) if pencil.slips("loading_miskeyed") else known
    loadings = [*keyed, coarsely(pencil, "loading_rounded", missing, places=1)]
    terms = [pencil.keep(a * x) for a, x in zip(loadings, g["record"], strict=True)]
    if pencil.slips("term_sign"):
        terms = with_one(pencil, terms, negated)
    pencil.write("score", sum(terms))

    if "second" in pencil.parts:
        second = [known[0], missing] if pencil.slips("not_exchanged") else [missing, known[0]]
        if not pencil.slips("no_sign_change"):
            second = with_one(pencil, second, negated)
        pencil.write("second", second)
