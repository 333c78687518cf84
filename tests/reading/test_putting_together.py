"""Several files, sheets or rows from one student."""

import pytest

from srmdrill.intake.answers import read_submissions
from srmdrill.intake.times import read_times

ANSWERS = {"1a": "8", "1b": "4.75", "2a": "B"}
RIGHT, OLD = "1a: 8\n1b: 4.75\n2: B", "1a: 1\n1b: 1\n2: A"


def only(intake):
    (work,) = intake.submissions
    return work.answers


@pytest.mark.parametrize(
    "files",
    [
        {"ana/part1.txt": "1a: 8\n1b: 4.75", "ana/part2.txt": "2: B"},
        {"part1.txt": "1a: 8\n1b: 4.75", "part2.txt": "2: B"},
        {"ana_part1.txt": "1a: 8\n1b: 4.75", "ana_part2.txt": "2: B"},
        {"scan.csv": "student,2\nana,B", "ana.txt": "1a: 8\n1b: 4.75"},
        {"opgave 1/ana.txt": "1a: 8\n1b: 4.75", "opgave 2/ana.txt": "2: B"},
        {"a.csv": "student,1a,1b,2\nana,8,,\nana,,4.75,B"},
        {"a.csv": "student,1a,1b\nana,8,4.75\n\nstudent,2\nana,B"},
    ],
)
def test_different_parts_are_put_together(read_all, files):
    intake = read_all(files)
    assert (only(intake), intake.unplaced, intake.notices) == (ANSWERS, [], [])


def test_a_sheet_for_each_group_of_parts(read, sheets):
    book = {"1": [["id", "1a", "1b"], ["s1", 8, 4.75]], "2": [["id", "2"], ["s1", "B"]]}
    intake = read("a.xlsx", sheets(book))
    assert (only(intake), intake.unplaced, intake.notices) == (ANSWERS, [], [])


def test_one_file_may_name_the_version_for_all(read_all, sets):
    files = {"scan.csv": "student,Versie,2\nana,B,B", "ana.txt": "1a: 8\n1b: 4.75"}
    intake = read_all(files, sets.versions)
    assert (only(intake), intake.submissions[0].sheet.version) == (ANSWERS, "B")


@pytest.mark.parametrize(
    ("name", "content"), [("a.csv", "id,Klas,1a\ns1,B,8"), ("s1.txt", "Section: B\n1a: 8")]
)
def test_a_sections_letter_is_no_version(read, sets, name, content):
    assert ["No version" in row.reason for row in read(name, content, sets.versions).unplaced] == [
        True
    ]


def test_different_versions_are_not_mixed(read, sets):
    intake = read("a.csv", "student,version,1a,1b\nana,A,8,\nana,B,,4", sets.versions)
    assert only(intake) == {"1a": "", "1b": "4"}
    assert "other problems" in intake.unplaced[0].reason


@pytest.mark.parametrize(
    "files",
    [
        {"ana (2).txt": OLD, "ana (10).txt": RIGHT},
        {"ana_71_5501_answers.txt": RIGHT, "ana_71_5502_notes.txt": "1a) need df"},
        {"ana_71_999_b.txt": OLD, "ana_71_1000_a.txt": RIGHT},
        {
            "11-22 - Ana Bell - Mar 3, 2026 915 AM/a.txt": OLD,
            "11-22 - Ana Bell - Mar 3, 2026 1002 AM/a.txt": RIGHT,
        },
        {
            "Q_ana_attempt_2026-03-03-09-15-00_z.txt": OLD,
            "Q_ana_attempt_2026-03-04-08-00-00_a.txt": RIGHT,
        },
        {"a.csv": "student,1a,1b,2\nana,8,4.75,B\nana,1,,"},
    ],
)
def test_the_later_counts_unless_it_is_partial(read_all, files):
    intake = read_all(files)
    assert (only(intake), len(intake.unplaced)) == (ANSWERS, 1)


def test_notes_do_not_displace_a_nearly_whole_file(read_all):
    files = {"ana/answers.txt": "1a: 8\n1b: 4.75", "ana/notes.txt": "1a) need df"}
    assert only(read_all(files)) == {"1a": "8", "1b": "4.75"}


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("3/9/2026 9:00:00", "3/10/2026 8:00:00"),
        ("28/02/2026 10:00:00", "01/03/2026 09:00:00"),
        ("2026/03/03 11:59:00 AM EST", "2026/03/03 1:00:00 PM EST"),
        ("2026/03/03 12:10:00 a. m. GMT-5", "2026/03/03 1:00:00 a. m. GMT-5"),
        ("2026. 3. 3 오전 11:00:00", "2026. 3. 3 오후 1:00:00"),
        ("28. Februar 2026 10:00", "1. März 2026 09:00"),
        ("3 maaliskuuta 2026 9:00", "10 maaliskuuta 2026 8:00"),
        ("3 января 2026 9:00", "10 января 2026 8:00"),
        ("03/03/2026 9.05.00", "03/03/2026 10.00.00"),
    ],
)
def test_time_decides_whatever_the_order_of_the_rows(read, earlier, later):
    rows = [["Tijdstempel", "E-mailadres", "1a"], [later, "a@x.nl", 8], [earlier, "a@x.nl", 1]]
    assert only(read("a.csv", rows)) == {"1a": "8"}
    assert only(read("a.csv", rows, keep="first")) == {"1a": "1"}


def test_a_date_is_read_the_way_that_keeps_a_class_together():
    assert read_times(["4/3/26", "5/3/26"]) == ["2026-03-04T00:00:00", "2026-03-05T00:00:00"]
    assert read_times(["3/4/26", "3/5/26", "-"])[1:] == ["2026-03-05T00:00:00", None]


@pytest.mark.parametrize(
    ("header", "done", "open_", "gap"),
    [
        (
            "Nachname,Vorname,Status,Begonnen,Beendet,Dauer,Bewertung/3,Antwort 1,Antwort 2",
            "Beendet,3. März 2026 09:00,3. März 2026 09:20,20 Minuten,2",
            "In Bearbeitung,4. März 2026 09:00,-,-,-",
            "Teil {}: {}",
        ),
        (
            "姓,名,ステータス,開始日時,受験完了,所要時間,評点/3.00,解答 1,解答 2",
            "終了,2026年 03月 3日 09:00,2026年 03月 3日 09:20,20 分,2.00",
            "進行中,2026年 03月 4日 09:00,-,-,-",
            "パート {}: {}",
        ),
        (
            "Nazwisko,Imię,Stan,Ocena/3,Odpowiedź 1,Odpowiedź 2",
            "Gotowe,2",
            "W toku,-",
            "część {}: {}",
        ),
    ],
)
def test_an_unfinished_attempt_never_displaces_a_finished_one(read, header, done, open_, gap):
    right, old = (f"{gap.format(1, a)}; {gap.format(2, b)}" for a, b in (("8", "4.75"), "11"))
    intake = read("a.csv", f"{header}\nBell,Ana,{done},{right},B\nBell,Ana,{open_},{old},A")
    assert only(intake) == ANSWERS
    assert ["not finished" in row.reason for row in intake.unplaced] == [True]


def test_what_is_hidden_is_left_out_and_listed(read, sheets, workbook):
    header, right, old = ["id", "1a", "1b", "2"], ["s1", 8, 4.75, "B"], ["s1", 1, 1, "A"]
    for book in (
        sheets({"new": [header, right], ".old": [header, old]}),
        workbook([header, right, old], lambda s: setattr(s.row_dimensions[3], "hidden", True)),
    ):
        intake = read("a.xlsx", book)
        assert only(intake) == ANSWERS
        assert ["hidden" in row.reason for row in intake.unplaced] == [True]


def test_late_work_is_put_together_with_what_was_read_before(read, save, sets):
    before = read("a.csv", "student,1a,1b\n0429,8,4.75", sets.roster).submissions
    intake = read_submissions([save("0429.txt", "2: B")], sets.roster, earlier=before)
    assert (only(intake), len(intake.absent)) == (ANSWERS, 2)


def test_of_two_earlier_readings_the_later_counts(read, sets):
    earlier = [work for text in (OLD, RIGHT) for work in read("ana.txt", text).submissions]
    assert only(read_submissions([], sets.shared, earlier=earlier)) == ANSWERS


def test_a_students_folder_keeps_a_part_that_nobody_else_answers(read_all):
    files = {"ana/hw/teil1.txt": "1a: 8", "ana/hw/teil2.txt": "2: B", "ben/hw/teil1.txt": "1a: 7"}
    answers = {work.student.id: work.answers for work in read_all(files).submissions}
    assert answers == {"ana": {"1a": "8", "2a": "B"}, "ben": {"1a": "7"}}


@pytest.mark.parametrize(
    "text",
    [
        "3.3.2026 klo 14.05.00",
        "3 mars 2026 à 14h05",
        "3 mars 2026 1405",
        "3 марта 2026, 14:05",
        "14:05 3/3/2026",
        "2026年3月3日 14時05分",
        "3/3/2026 2:05:00 μ.μ.",
        "2026-03-03T14:05:00+01:00",
    ],
)
def test_the_time_of_day_is_whatever_is_beside_the_date(text):
    assert read_times([text]) == ["2026-03-03T14:05:00"]


def quiz(problem, **answers):
    header = ["ID number", "Grade/3.00", "Question 1", "Response 1"]
    return [header, *([who, "1.00", problem.code, text] for who, text in answers.items())]


def test_two_quizzes_of_one_set(read_all, sets):
    numbers, choice = sets.problems(1)[0], sets.problems(0)[1]
    cloze = "part 1: 9; part 2: 5"
    files = {
        "b.csv": quiz(numbers, ana=cloze, ben=cloze),
        "a.csv": quiz(choice, ana="Model B", ben="Model A", cy="Model B"),
    }
    intake = read_all(files, sets.versions)
    assert {work.student.id: work.answers for work in intake.submissions} == {
        "ana": {"1a": "9", "1b": "5", "2a": "Model B"},
        "ben": {"1a": "9", "1b": "5", "2a": "Model A"},
        "cy": {"2a": "Model B"},
    }
    assert [work.sheet.problems for work in intake.submissions] == [(numbers, choice)] * 3
    assert intake.unplaced == []


def test_a_retake_with_other_variants_is_not_a_second_quiz(read_all, sets):
    files = {f"{n}.csv": quiz(sets.problems(n)[1], ana="Model B") for n in (0, 1)}
    intake = read_all(files, sets.versions)
    assert (only(intake), len(intake.unplaced)) == ({"1a": "Model B"}, 1)
