"""Answers that were written for another sheet, or for another set."""

import json
from functools import cache
from pathlib import Path

import pytest
from msgspec.structs import replace

import srmdrill
from benchmarks import misfits
from srmdrill.sets.model import Student
from tests.cli.disk import snapshot
from tests.support import run

TYPES = ("mallows-cp", "nested-f", "ar1-forecast", "leverage")
OTHER_TYPES = ("aic", "k-fold-cv", "odds-ratio", "variance-inflation")


@cache
def drawn(kind, seed=1, types=TYPES, choices=False):
    """A set for everyone, in three versions, or with a sheet for each student."""
    versions = {"shared": None, "versions": 3, "own": misfits.CLASS}[kind]
    count = 16 if choices else 4
    made = srmdrill.generate(*types, count=count, seed=seed, versions=versions, choices=choices)
    if kind != "own":
        return made
    own = [replace(s, student=Student(f"s{n}"), version=None) for n, s in enumerate(made.sheets)]
    return replace(made, sheets=tuple(own))


def hand_in(problem_set, *others, **options):
    srmdrill.save(problem_set, "set.json", force=True)
    return misfits.hand_in(problem_set, *others, **options)


def named(results):
    return {m["student"]: m["fits"]["student"] or m["fits"]["version"] for m in results["misfits"]}


@pytest.mark.parametrize("choices", [False, True])
def test_swapped_ids_are_named_with_the_sheets_that_fit(folder, choices):
    results = hand_in(drawn("own", choices=choices), swaps={3: 7, 7: 3}, right=0.85)
    assert named(results.data()) == {"s3": "s7", "s7": "s3"}
    assert not results.from_another_set


def test_a_strong_paper_bears_out_the_weak_one_that_it_was_swapped_with(sample):
    path = Path("answers.csv")
    text = path.read_text("utf-8").replace("s01,", "s0x,").replace("s02,", "s01,")
    path.write_text(text.replace("s0x,", "s02,"), "utf-8")
    assert named(srmdrill.grade("week4.json", path).data()) == {"s01": "s02", "s02": "s01"}


@pytest.mark.parametrize("choices", [False, True])
def test_a_wrong_version_is_named_everywhere_and_no_mark_is_moved(folder, choices):
    hand_in(drawn("versions", choices=choices), swaps={0: 1})
    result = run("grade", "set.json", "answers.csv", "-o", "out")
    assert result.exit_code == 0
    assert "row 2: the answers of s0 fit version B" in result.stderr
    assert "s0: version B" in result.stdout
    assert "s0 fit version B" in Path("out/class-report.html").read_text("utf-8")
    data = json.loads(run("grade", "set.json", "answers.csv", "--json").stdout)
    assert named(data) == {"s0": "B"}
    assert data["students"][0]["score"] < data["students"][0]["out_of"] / 2


@pytest.mark.parametrize("kind", ["shared", "versions", "own"])
@pytest.mark.parametrize("types", [TYPES, OTHER_TYPES])
@pytest.mark.parametrize("right", [1, 0.7])
def test_another_sets_answers_are_caught(folder, kind, types, right):
    results = hand_in(drawn(kind), drawn(kind, 2, types), right=right)
    assert (results.from_another_set, results.misfits) == (True, [])


def test_another_sets_marks_are_printed_but_written_only_by_force(folder):
    results = hand_in(drawn("own"), drawn("own", 2))
    before = snapshot()
    for options in (["-o", "out"], ["--remedial", "again.json"]):
        result = run("grade", "set.json", "answers.csv", *options)
        assert "24 students marked" in result.stdout
        assert "another set" in result.stderr
        assert (result.exit_code, "--force" in result.stderr) == (1, True)
    with pytest.raises(srmdrill.SrmdrillError, match="--force"):
        srmdrill.write_reports(results, "out")
    assert run("grade", "set.json", "answers.csv").exit_code == 0
    assert snapshot() == before
    assert run("grade", "set.json", "answers.csv", "-o", "out", "--force").exit_code == 0
    assert "another set" in Path("out/class-report.html").read_text("utf-8")


@pytest.mark.parametrize("kind", ["shared", "versions", "own"])
@pytest.mark.parametrize(("right", "known"), [(0.3, 0.3), (0.1, 0), (0, 0.3), (0, 1)])
def test_a_weak_class_raises_no_alarm(folder, kind, right, known):
    for seed in range(2):
        results = hand_in(drawn(kind), right=right, known=known, seed=seed)
        assert (results.from_another_set, results.misfits) == (False, [])


@pytest.mark.parametrize("kind", ["shared", "versions", "own"])
def test_a_class_that_mostly_guesses_options_raises_no_alarm(folder, kind):
    results = hand_in(drawn(kind, choices=True), right=0.15)
    assert (results.from_another_set, results.misfits) == (False, [])


def test_one_lost_student_is_not_a_class(folder):
    problem_set = drawn("own")
    typed = ["10^90", "0", "-1/3", "10^-90", "1e300"]
    labels = problem_set.sheets[0].labelled_parts()
    Path("s0.txt").write_text("".join(f"{x}: {typed[n % 5]}\n" for n, x in enumerate(labels)))
    results = srmdrill.grade(problem_set, "s0.txt")
    assert (results.students[0].score, results.from_another_set, results.misfits) == (0, False, [])
