"""A mock response file, made from our export, is graded as the system marked it."""

import csv
import re
from collections import defaultdict
from random import Random

import pytest

import srmdrill
from srmdrill.sets.model import Part
from tests.lms import quizzes
from tests.lms.quizzes import entered, in_canvas, in_moodle
from tests.lms.systems import plain


def sit(problem_set, questions, dice):
    """For each question drawn, a right or wrong response to each gap and whether it scored."""
    groups = defaultdict(list)
    for question in questions:
        groups[question.group].append(question)
    drawn = [dice.choice(group).code for group in groups.values()]
    responses = defaultdict(list)
    for problem, index, question, gap in quizzes.places_to_answer(problem_set, questions):
        if question.code not in drawn:
            continue
        if gap.typed:
            text = entered(question, dice.choice([problem.parts[index].answer] * 3 + ["-98765"]))
            answer = gap.respond(text)
        else:
            answer = dice.choice(gap.answers)
            # Canvas drops entities from an option's text.
            text = plain(re.sub(r"&\w+;", "", answer.text))
        responses[question.code].append((text, (problem.type, problem.parts[index].id, answer)))
    return responses


def moodle_rows(questions, sittings):
    columns = range(1, len(sittings[0]) + 1)
    headings = [f"{word} {n}" for n in columns for word in ("Question", "Response")]
    yield ["Last name", "First name", "ID number", "Status", "Grade/10.00", *headings]
    by_code = {question.code: question for question in questions}
    for number, sitting in enumerate(sittings):
        row = ["Sample", f"No {number}", f"s{number}", "Finished", "5.00"]
        for code, gaps in sitting.items():
            cloze = "; ".join(f"part {n}: {text}" for n, (text, _) in enumerate(gaps, 1))
            row += [plain(by_code[code].text), cloze if len(gaps) > 1 else gaps[0][0]]
        yield row


def canvas_rows(questions, sittings):
    headings = [c for n, q in enumerate(questions, 501) for c in (f"{n}: {plain(q.text)}", "1.0")]
    yield ["name", "id", "sis_id", "section", "submitted", *headings, "n correct", "score"]
    for number, sitting in enumerate(sittings):
        row = [f"Sample {number}", 70 + number, f"s{number}", "S1", "2027-01-01 10:00:00 UTC"]
        for question in questions:
            gaps = sitting.get(question.code)
            row += [gaps[0][0], gaps[0][1][2].share] if gaps else ["", ""]
        yield [*row, 1, 1.0]


def new_quizzes_rows(questions, sittings):
    blocks = (("ItemID", "ItemType", plain(q.text), "EarnedPoints", "Status") for q in questions)
    lead = ["Name", "ID", "SISID", "SectionIDs", "SectionNames", "Submitted", "Attempt"]
    yield [*lead, *(heading for block in blocks for heading in block), "OverallScore"]
    for number, sitting in enumerate(sittings):
        row = [f"Sample {number}", 70 + number, f"s{number}", 5501, "S1", "2027-01-01 10:00 UTC", 1]
        for item, question in enumerate(questions, 501):
            gaps = sitting.get(question.code)
            row += (
                [item, "numeric", gaps[0][0], gaps[0][1][2].share, "Graded"] if gaps else [""] * 5
            )
        yield [*row, 1.0]


def graded(problem_set, rows, folder):
    with (folder / "responses.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    results = srmdrill.grade(problem_set, folder / "responses.csv")
    notices = [notice for notice in results.notices if "Type sample is missing" not in notice]
    assert (results.unplaced, notices) == ([], [])
    return results.students


def round_trip(problem_set, system, rows, folder):
    questions = system(problem_set)
    sittings = [sit(problem_set, questions, Random(number)) for number in range(3)]
    students = graded(problem_set, rows(questions, sittings), folder)
    for student, sitting in zip(students, sittings, strict=True):
        theirs = [(*ids, a.share == 1) for gaps in sitting.values() for _, (*ids, a) in gaps]
        marks = student.marks.values()
        ours = [(m.problem.type, m.part.id, m.verdict == "correct") for m in marks]
        assert sorted(ours) == sorted(theirs)
        assert not {mark.verdict for mark in marks} & {"blank", "unreadable"}


SYSTEMS = pytest.mark.parametrize(
    ("system", "rows"),
    [(in_moodle, moodle_rows), (in_canvas, canvas_rows), (in_canvas, new_quizzes_rows)],
)


@SYSTEMS
@pytest.mark.parametrize("choices", [False, True], ids=["typed", "five-option"])
@pytest.mark.parametrize("type_id", quizzes.TYPES)
def test_every_type(type_id, choices, system, rows, folder):
    round_trip(quizzes.versions(type_id, choices), system, rows, folder)


@SYSTEMS
@pytest.mark.parametrize("versions", [None, 2])
def test_a_mixed_set(system, rows, versions, folder):
    round_trip(srmdrill.generate("mixed", seed=2, versions=versions), system, rows, folder)


@SYSTEMS
def test_an_answer_with_many_decimals(system, rows, folder):
    round_trip(quizzes.sample(Part("x", "Find it.", "number", "1/30000", 7)), system, rows, folder)


def test_canvas_parts_that_were_not_drawn_apart_follow_through(folder):
    (folder / "bank.toml").write_text(
        '[[problem]]\ntype = "mallows-cp"\n'
        "given = { n = 40, ref_slopes = 6, ref_rss = 264, slopes = [3], rss = [320] }\n"
        '[[problem]]\ntype = "bayes-error"\ncount = 2\n'
    )
    problem_set = srmdrill.generate(folder / "bank.toml", seed=1)
    questions = in_canvas(problem_set)
    # 264/40, then 320/6.6 - 40 + 2 * 4.
    typed = zip(questions, ["6.6", "16.48", "0.5"], strict=False)
    sitting = {q.code: [(text, (0, 0, q.gaps[0].respond(text)))] for q, text in typed}
    (student,) = graded(problem_set, canvas_rows(questions, [sitting]), folder)
    assert [student.marks[name].verdict for name in ("1a", "1b")] == ["mistake", "follow-through"]


@SYSTEMS
@pytest.mark.parametrize(("key", "places"), [("2260", 0), ("1050", 2), ("113/50", 6)])
def test_a_comma_groups_thousands_as_it_does_in_the_system(key, places, system, rows, folder):
    problem_set = quizzes.sample(Part("x", "Find it.", "number", key, places))
    (question,) = questions = system(problem_set)
    plainly = entered(question, problem_set.sheets[0].problems[0].parts[0].answer)
    grouped = f"{float(plainly):,g}"
    sitting = {question.code: [(grouped, (0, 0, question.gaps[0].respond(plainly)))]}
    (student,) = graded(problem_set, rows(questions, [sitting]), folder)
    assert student.marks["1a"].verdict == "correct"


@pytest.mark.parametrize("versions", [None, 2])
def test_new_quizzes_counts_the_questions_that_were_left_blank(versions, folder):
    problem_set = srmdrill.generate("mixed", count=4, seed=2, versions=versions)
    questions = in_canvas(problem_set)
    whole = sit(problem_set, questions, Random(0))
    sittings = [whole, dict(list(whole.items())[:1])]
    full, scant = graded(problem_set, new_quizzes_rows(questions, sittings), folder)
    assert scant.out_of == full.out_of > 1 >= scant.score
    assert (scant.student.id, scant.student.details["canvas_id"]) == ("s1", "71")
