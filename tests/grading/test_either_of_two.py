"""An answer that fits either of two mistakes counts as neither for sure."""

import csv
from contextlib import closing

import pytest

import srmdrill
from srmdrill.practice.database import Database
from srmdrill.practice.exercise import as_set
from srmdrill.practice.history import History
from srmdrill.practice.tutor import Tutor
from srmdrill.problems.catalog import Catalog
from tests.support import fixed_set

PROBLEM = fixed_set("slope-standard-error", n=14, s=1016, error="rss", x_spread=188, spread="sxx")
EITHER, RIVALS = "8.84", ["df-n-minus-1", "reference-intercept-omitted"]


@pytest.fixture
def results(folder):
    (folder / "answers.csv").write_text(f"student,1a\nana,{EITHER}\nben,84.67\n")
    return srmdrill.grade(PROBLEM, "answers.csv")


def test_in_the_json_and_the_table_of_marks(results, folder):
    part = results.data()["students"][0]["parts"][0]
    assert (sorted(part["mistakes"]), part["sure_mistakes"]) == (RIVALS, [])
    srmdrill.write_reports(results, "reports")
    with open(folder / "reports/marks.csv", encoding="utf-8-sig") as file:
        rows = [(row["mistakes"], row["possible_mistakes"]) for row in csv.DictReader(file)]
    assert rows == [("", " ".join(RIVALS)), ("root-omitted", "")]


def test_a_remedial_set_stays_with_the_type_and_chases_neither(results):
    ana, _ = srmdrill.remedial(results, count=6, seed=1).sheets
    assert {problem.type for problem in ana.problems} == {"slope-standard-error"}


def test_the_tutor_sets_no_trap(tmp_path):
    with closing(Database(tmp_path / "history.sqlite")) as database:
        history = History(database)
        exercise = history.add(as_set(PROBLEM.sheets[0].problems[0], PROBLEM.mistakes), "new", 0)
        exercise = Tutor(history, Catalog()).answer(exercise, EITHER)
        assert "either" in exercise.answers[-1].feedback
        assert history.traps(RIVALS) == {}
