"""Several wordings of one fact: in the files, on a sheet, and over a learner's history."""

from collections import Counter
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from srmdrill.errors import FileError
from srmdrill.practice.database import Database
from srmdrill.practice.exercise import mistakes_in
from srmdrill.practice.scope import Scope
from srmdrill.problems.catalog import Catalog
from srmdrill.problems.shared import statements
from srmdrill.problems.shared.statements import other_wordings, read_subject
from srmdrill.sets.building import Builder
from srmdrill.sets.drawing import Drawer
from srmdrill.sets.model import Slot
from srmdrill.syllabus.readings import read_readings
from srmdrill.syllabus.topics import TOPICS
from tests.practice.learner import Learner

BUILDER = Builder(Catalog())
BOOSTING = read_subject("trees", "boosting").statements
FIRST = """about = "x"
[[statement]]
id = "concept-a"
text = "A."
true = true
reason = "Because."
misconception = "doubts that A"
section = "ISLR 8.1"
ideas = ["a"]
[[statement]]
id = "concept-b"
text = "Not A."
true = false
"""


@pytest.fixture
def learner():
    with closing(Database(None)) as database:
        yield Learner(database)


@pytest.fixture
def read(tmp_path, monkeypatch):
    def read_text(text):
        (tmp_path / "trees").mkdir()
        (tmp_path / "trees" / "own.toml").write_text(text, encoding="utf-8")
        monkeypatch.setattr(statements, "CONCEPTS", tmp_path)
        return read_subject.__wrapped__("trees", "own").statements

    return read_text


def slot(subject="boosting", **ranges):
    return Slot("trees-concepts", ranges={"subject": subject, **ranges})


def scope(subject="boosting"):
    return Scope({"trees-concepts": [slot(subject)]})


def ids(problem):
    return [statement["id"] for statement in problem.given["statements"]]


def facts(problem):
    return [statement.get("fact", statement["id"]) for statement in problem.given["statements"]]


def test_a_later_wording_takes_from_the_first_what_it_leaves_out(read):
    first, later = read(FIRST + 'fact = "concept-a"\nsection = "ISLR 8.2"\nideas = ["b"]')
    assert (later.reason, later.misconception) == (first.reason, first.misconception)
    assert (later.section, later.ideas, later.true) == ("ISLR 8.2", ("a", "b"), False)
    assert first.fact_id == later.fact_id == "concept-a"


@pytest.mark.parametrize(
    ("line", "cause"), [('fact = "concept-z"', "concept-b is concept-z"), ("", "reason")]
)
def test_a_wording_with_no_first_is_refused(read, line, cause):
    with pytest.raises(FileError, match=rf"own\.toml.*{cause}"):
        read(FIRST + line)


@given(st.integers())
def test_a_sheet_repeats_no_fact_while_others_remain(seed):
    drawer, on_sheet = Drawer(BUILDER), set()
    sheet = [drawer.draw(slot(format="one-or-all"), f"{seed}/{n}", on_sheet) for n in range(4)]
    assert len({fact for problem in sheet for fact in facts(problem)}) == 12


@given(st.integers())
def test_new_facts_come_before_new_wordings_and_those_before_old_ones(seed):
    def draw(seen):
        return Drawer(BUILDER, seen).draw(slot(format="one-or-all"), str(seed))

    first = draw({})
    assert not set(facts(first)) & set(facts(draw(Counter(ids(first)))))
    every_fact = Counter(statement.fact_id for statement in BOOSTING)
    assert not every_fact.keys() & set(ids(draw(every_fact)))


def test_practice_remembers_what_it_showed_even_unanswered(learner):
    shown = [fact for _ in range(3) for fact in facts(learner.tutor.next(scope()).problem)]
    assert len(shown) == len(set(shown)) == learner.history.statements_seen().total()


def test_mock_exams_seldom_repeat_a_statement_and_count_each_once(learner):
    shown = []
    for _ in range(4):
        exam = learner.start_exam()
        concepts = [q for q in exam.questions if "format" in q.problem.given]
        shown += [id for question in concepts for id in ids(question.problem)]
        learner.invigilator.respond(exam.id, concepts[0].number, typed="A")
        learner.invigilator.hand_in(exam.id)
    assert learner.history.statements_seen() == Counter(shown)
    assert len(set(shown)) >= 0.98 * len(shown)


def misjudge(learner, id):
    exercise = learner.tutor.next(Scope(fixed=[Slot("trees-concepts", trap=id)]))
    (part,) = exercise.problem.parts
    learner.type(exercise, next(wrong.value for wrong in part.wrong if id in wrong.mistakes))
    learner.database.run("DELETE FROM traps WHERE mistake != ?", id)
    learner.database.run("UPDATE traps SET due = 0")


def test_a_misjudged_fact_comes_back_reworded_until_it_is_cleared(learner):
    misjudge(learner, "concept-stumps-additive")
    wordings = ["concept-stumps-additive", *other_wordings("trees", "concept-stumps-additive")]
    aimed = []
    for _ in range(3):
        exercise = learner.solve(learner.tutor.next(scope()))
        assert exercise.trap in mistakes_in(*exercise.problem.parts)
        assert "You avoided an earlier mistake" in exercise.outcome
        aimed.append(exercise.trap)
        learner.solve(learner.tutor.next(Scope(fixed=[Slot("aic")])))
        learner.database.run("UPDATE traps SET due = 0 WHERE due IS NOT NULL")
    assert aimed == [wordings[1], wordings[0], wordings[1]]
    (trap,) = learner.history.traps(wordings).values()
    assert (trap.made, trap.trend) == (1, "cleared")


def test_a_misjudged_statement_stays_out_of_a_drill_on_another_subject(learner):
    misjudge(learner, "concept-stumps-additive")
    assert learner.tutor.next(scope("pruning")).reason != "trap"
    assert learner.tutor.next(scope("boosting")).reason == "trap"


def test_statements_that_have_left_the_bank_do_not_hold_up_other_traps(learner):
    misjudge(learner, "concept-stumps-additive")
    (trap,) = learner.history.due_traps()
    for gone in ("concept-gone", "concept-also-gone"):
        learner.database.put("traps", *trap._replace(mistake=gone, due=1))
    assert learner.draw("trees-concepts").reason == "trap"


@pytest.mark.parametrize("topic", TOPICS)
def test_a_fresh_statement_that_clashes_with_the_rest_is_passed_over(topic):
    for subject in statements.subject_ids(topic):
        in_subject = read_subject(topic, subject).statements
        for section in {statement.section for statement in in_subject}:
            if statements.facts_within(topic, subject, read_readings(section)):
                # The more ideas a statement has, the fresher it is made to seem.
                seen = {statement.id: 20 - len(statement.ideas) for statement in in_subject}
                ranges = {"subject": subject, "reading": section, "format": "one-or-all"}
                drawer = Drawer(BUILDER, seen)
                for seed in range(3):
                    drawer.draw(Slot(f"{topic}-concepts", ranges=ranges), str(seed))
                assert not any("own condition" in reason for reason in drawer.rejections), ranges
