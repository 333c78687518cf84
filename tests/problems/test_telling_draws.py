"""A drawn problem keeps its listed mistakes apart from the plainest accidents."""

from itertools import combinations
from math import dist, log, pi

import pytest

from tests.support import drawn, fixed_set, key, marks, solved, under


def test_the_wrong_distance_does_not_just_take_the_next_nearest():
    for problem in drawn("knn-prediction"):
        g = problem.given
        points = dict(enumerate(g["points"], 1))
        target = g["query"] or points.pop(g["held_out"])
        next_nearest = sorted(dist(point, target) for point in points.values())[g["k"]]
        taken = under(problem, "manhattan-distance")["neighbours"] - key(problem)["neighbours"]
        assert max(dist(points[int(i)], target) for i in taken) > next_nearest
        assert g["other_k"] != g["k"] + 1


def test_the_wrong_distance_is_not_a_pair_left_out():
    for problem in drawn("cluster-variation"):
        rows = zip(problem.given["points"], problem.given["labels"], strict=True)
        members = [point for point, label in rows if label == 1]
        lost = key(problem)["variation_1"] - under(problem, "manhattan-distance")["variation_1"]
        for a, b in combinations(members, 2):
            assert lost != pytest.approx(2 * dist(a, b) ** 2 / len(members))


def test_the_fit_that_is_asked_for_has_slopes_of_three_sizes():
    for problem in drawn("penalized-objective"):
        _, *slopes = problem.given["coefficients"][problem.given["probe"] - 1]
        assert len({abs(slope) for slope in slopes if slope}) == 3


def test_ignoring_the_errors_signs_is_more_than_losing_one():
    for g in (x.given for x in drawn("forecast-accuracy") if x.given["forecasts"]):
        assert sum(y < guess for y, guess in zip(g["actual"], g["forecasts"], strict=True)) > 1


@pytest.mark.parametrize("mistake", ["cutoff-taken-as-half", "correct-classifications-counted"])
def test_a_mistaken_count_of_errors_is_more_than_one_out(mistake):
    gaps = [
        abs(wrong["misclassified"] - key(problem)["misclassified"])
        for problem in drawn("prediction-error")
        if "misclassified" in (wrong := under(problem, mistake))
    ]
    assert min(gaps) > 1


@pytest.mark.parametrize("mistake", ["own-first-fusion", "top-fusion-read"])
def test_a_mistaken_fusion_is_not_the_next_in_height(mistake):
    apart = [
        abs(heights.index(wrong["height"]) - heights.index(key(problem)["height"]))
        for problem in drawn("dendrogram-cut")
        if (heights := problem.given["heights"]) and "height" in (wrong := under(problem, mistake))
    ]
    assert min(apart) > 1


def test_counting_only_the_slopes_is_listed():
    problem = solved("aic-from-rss", n=40, slopes=[3], rss=[200])
    expected = 40 * (log(2 * pi * 200 / 40) + 1) + 2 * 3
    assert under(problem, "only-slopes-counted")["aic_A"] == pytest.approx(expected)
    problem = solved("aic", loglik=[-80], parameters=[5], family="normal")
    assert under(problem, "only-slopes-counted") == {"aic_A": 160 + 2 * 3}


def test_the_root_of_a_stated_variance_may_be_put_under_the_root_again():
    given = {"matrix": "0.5,-0.1; -0.1,0.04", "xty": "100,300", "s": 16, "spread": "variance"}
    problem = solved("matrix-least-squares", **given)
    assert under(problem, "sd-not-squared")["se"] == pytest.approx((4 * 0.04) ** 0.5)


def test_moving_only_the_observation_that_was_measured_is_listed():
    # 3 belongs with cluster 2 and 4 with cluster 1. Only 3 is moved.
    points = "0,0; 1,1; 9,8; 0,2; 9,9; 8,9"
    problem = solved("k-means-step", points=points, labels="1,1,1,2,2,2", probe=3)
    assert key(problem)["cluster_1"] == {"1", "2", "4"}
    assert under(problem, "only-one-observation-reassigned") == {"cluster_1": {"1", "2"}}


def test_passing_over_lone_observations_does_not_look_like_counting_fusions():
    counts = [
        (wrong["count"], under(problem, other).get("count"))
        for problem in drawn("dendrogram-cut")
        for other in ("fusions-counted", "fusions-below-counted")
        if "count" in (wrong := under(problem, "single-observations-dropped"))
    ]
    assert counts
    assert all(own != other for own, other in counts)


def test_the_least_biased_model_may_be_taken_for_the_best():
    # The test MSEs are 15, 10 and 22.
    problem = solved("expected-test-mse", bias=[1, 2, 4], variability=[9, 1, 1], noise=5)
    assert under(problem, "least-bias-chosen") == {"best": "Model A"}


def test_the_nearest_response_may_be_given_after_the_right_neighbours():
    given = {"points": "1,1; 2,2; 4,1; 9,9", "y": [40, 49, 52, 10], "query": "1,0", "k": 3}
    _, prediction = marks(fixed_set("knn-prediction", **given), "1, 2, 3", "40")
    assert prediction.mistakes == ["nearest-neighbour-only"]
