"""A wrong answer costs one mark where the later ones agree with it."""

import pytest

from tests.support import fixed_set, marks


def verdicts(problem_set, *typed):
    return [(mark.verdict, *mark.mistakes) for mark in marks(problem_set, *typed)][: len(typed)]


def test_the_stationary_processes_are_those_that_the_student_left_over():
    problem = fixed_set("stationary-processes", processes="0,1,0; 4,0.5,0; 2,0,3; 0,-0.4,0")
    assert verdicts(problem, "1", "3", "1, 4", "2")[2:] == [("wrong",), ("follow-through",)]


def test_lone_observations_are_dropped_from_the_count_and_the_clusters_for_one_mark():
    tree = {"merges": "1,2; 3,4; 1,3; 1,5; 1,6", "heights": "1,2,3,8,9", "compare": "1,3,5"}
    count, clusters = marks(fixed_set("dendrogram-cut", cut=2.5, **tree), 2, "{1, 2} {3, 4}")[:2]
    assert "single-observations-dropped" in count.mistakes
    assert clusters.verdict == "follow-through"


def test_squared_variances_are_named_where_the_total_is_the_number_of_variables():
    given = {"values": "1.9,1.3,0.8", "spread": "variance", "variables": 7, "component": 2}
    problem = fixed_set("variance-explained", target=0.4, **given)
    assert verdicts(problem, round(1.3**2 / 7, 3), round((1.9**2 + 1.3**2) / 7, 3), "A") == [
        ("mistake", "component-variance-squared"),
        ("follow-through",),
        ("follow-through",),
    ]
    assert verdicts(problem, 0.186, 0.457, "A")[2] == ("mistake", "stops-short-of-target")


def test_the_clusters_may_go_with_the_students_own_count():
    tree = {"merges": "1,2; 3,4; 1,3; 1,5; 1,6", "heights": "1,2,3,8,9", "compare": "1,3,5"}
    problem, lower = fixed_set("dendrogram-cut", cut=5, **tree), "{1, 2} {3, 4} {5} {6}"
    assert verdicts(problem, 4, lower)[1] == ("follow-through",)
    assert verdicts(problem, 3, lower)[1] == ("mistake", "cut-one-fusion-low")


def test_a_miscounted_total_carries_into_either_form_of_the_gini_index():
    shares = [count / 60 for count in (8, 22, 20)]
    problem = fixed_set("node-impurity", counts="8,22,20")
    for gini in (1 - sum(p**2 for p in shares), sum(p * (1 - p) for p in shares)):
        assert verdicts(problem, f"{1 - max(shares):.3f}", f"{gini:.3f}")[1] == ("follow-through",)


DISTANCES = "0,20,30,44,38; 20,0,35,41,39; 30,35,0,37,33; 44,41,37,0,25; 38,39,33,25,0"


@pytest.mark.parametrize(
    ("linkage", "typed", "expected"),
    [
        # 3 is fused with {4, 5} at 37, though {1, 2} is at 35.
        ("complete", (37, 44, "{1, 2} {3, 4, 5}"), ["wrong", "correct", "follow-through"]),
        ("complete", (37, 44, "{1, 4} {2, 3, 5}"), ["wrong", "correct", "wrong"]),
        ("complete", (36, 44, "{1, 2} {3, 4, 5}"), ["wrong", "correct", "wrong"]),
        ("complete", (35, 44, "{1, 2} {3, 4, 5}"), ["correct", "correct", "wrong"]),
        ("single", (33, 30, "{1, 2} {3, 4, 5}"), ["mistake", "follow-through", "follow-through"]),
        ("single", (33, 29, "{1, 2} {3, 4, 5}"), ["mistake", "wrong", "wrong"]),
        (
            "average",
            (35, 37.83, "{1, 2} {3, 4, 5}"),
            ["mistake", "follow-through", "follow-through"],
        ),
    ],
)
def test_the_cut_may_be_of_the_dendrogram_that_has_the_students_heights(linkage, typed, expected):
    problem = fixed_set("hierarchical-merges", distances=DISTANCES, linkage=linkage, clusters=2)
    assert [mark.verdict for mark in marks(problem, *typed)] == expected
