import datetime
import io
import os
import subprocess
import sys
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from odf import opendocument, table, text

from srmdrill.errors import FileError, UnknownNameError
from srmdrill.intake.answers import read_submissions
from srmdrill.sets.model import ProblemSet, Sheet, Student

ANSWERS = {"1a": "8", "1b": "4.75", "2a": "B"}
HEADER = "student,1a,1b,2\n"


def typed(intake):
    return {work.student.id: work.answers for work in intake.submissions}


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        "1a: 8\n1b: 4.75\n2a: B\n",
        "2) B\n\n# a comment\n1b) 4.75  # another\n1a)8",
        "1(a) 8\n1 (b): 4.75\n2. B",
        "Q1 a = 8\nQuestion 1B=4.75\nQ2 B",
        "\ufeff 1A : 8 \r\n1.b\t4.75\r\n2(a) B\r\n",
        "(1a) 8\n1b.) 4.75\n2B",
        "Problem 1, part a => 8\n1b (the statistic): 4.75\n2A: B",
        "Problem 1\n(a) 8\nb) 4.75\nProblem 2\nB",
        "1a:\n8\n1b:\n4.75\n2:\nB",
        "1a - 8\n1b - 4.75\n2 - B",
        "- **1a:** 8\n- **1b**: 4.75\n- 2: B",
        "1a: 8, 1b: 4.75; 2a: B",
        "1a: 8\n1b: 4.75\n2:\nB\n<!-- a comment -->",
        "1a 8, 1(b) 4.75, 2a B",
        "Name: Sample One\n1a,8\n1b,4.75\n2,B",
        "1a: 8\n1b: 4.75\n2 a B\n1a:",
        "1a: 8\n1b: 4.75\n2: B".encode("utf-16"),
    ],
)
def test_text_files(read, content):
    intake = read("ana.txt", content)
    assert (typed(intake), intake.unplaced, intake.notices) == ({"ana": ANSWERS}, [], [])


@pytest.mark.parametrize(
    ("line", "answer"),
    [("1a -8", "-8"), ("1a: - 8", "- 8"), ("1a .5", ".5"), ("1a - 8", "1a - 8"), ("1a: −2", "−2")],
)
def test_a_sign_or_a_point_is_not_taken_for_punctuation(read, line, answer):
    assert typed(read("ana.txt", f"{line}\n1b: 4"))["ana"]["1a"] == answer


def test_a_name_or_a_term_in_an_answer_is_not_taken_for_a_label(read):
    intake = read("ana.txt", "1b: Cp = 40 - n + 2p = 4.75\n2) F = 3")
    assert typed(intake) == {"ana": {"1b": "Cp = 40 - n + 2p = 4.75", "2a": "F = 3"}}


@pytest.mark.parametrize(("line", "answer"), [("2A", "A"), ("2A)", ""), ("2(A)", ""), ("2a:", "")])
def test_an_unanswered_label_is_not_option_a(read, line, answer):
    assert typed(read("ana.txt", line)) == {"ana": {"2a": answer}}


def test_stray_and_repeated_lines_are_named(read):
    intake = read("ana.txt", "1a: 7\n1a: 8\n9z: 1\nhello\n2.5\n1: 3")
    assert typed(intake) == {"ana": {"1a": "8"}}
    assert sorted(notice.split("line ")[1][0] for notice in intake.notices) == list("23456")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", HEADER + "Zoë,8,4.75,B\n"),
        (
            "a.csv",
            "\ufeffWeek 4, Friday\r\n\r\n Student ; 1A;1 (b);Q2\r\n;;\r\n Zoë ;8 ;4.75;B;\r\n",
        ),
        ("a.csv", 'sep=;\n"1a\n(2 places)";1b;2a;student\n8;4.75;B;Zoë'),
        ("a.csv", (HEADER + "Zoë,8,4.75,B").encode("cp1252")),
        ("a.tsv", "student\t1a\t1b\t2a\rZoë\t8\t4.75\tB\r"),
        ("a.txt", "student\t1a\t1b\t2a\r\nZoë\t8\t4.75\tB\r\n".encode("utf-16")),
        ("a.csv", "Student,Part,Answer\nZoë,1(b),4.75\nZOË,2,B\nZoë,1a,8\n"),
        ("a.csv", "name,problem,part,answer\nZoë,1,a,8\nZoë,1,b,4.75\nZoë,2,,B\n"),
        ("a.csv", "```csv\nstudent,1a (2 points),1b,2,1a points\n\x1b[32mZoë,8,4.75,B\n```\n"),
        ("a.csv", "name,Your answer to 1a,Problem 1: (b),#2\nZoë,8,4.75,B\n"),
        ("a.csv", "name,Q1 – a,Cp of Model A (1b),2 Which is better?\nZoë,8,4.75,B\n"),
        ("a.csv", "name,(1a) Variance,[1b],2. K = 3. Which?\nZoë,8,4.75,B\n"),
        ("Zoë.csv", "part,answer\n1a,8\n1b,4.75\n2,B\n"),
        ("Zoë.csv", "1a,8\n1b,4.75\n2,B\n"),
        ("Zoë.csv", HEADER + ",8,4.75,B\n"),
    ],
)
def test_tables(read, name, content):
    intake = read(name, content)
    assert (typed(intake), intake.unplaced, intake.notices) == ({"Zoë": ANSWERS}, [], [])


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("José Núñez", "cp1252"),
        ("Иван Образцов", "cp1251"),
        ("王小明", "gbk"),
        ("样本", "utf-16"),
    ],
)
def test_excels_encodings(read, name, encoding):
    assert list(typed(read("a.csv", f"{HEADER}{name},8,4.75,B".encode(encoding)))) == [name]


def test_semicolons_settle_a_comma_unless_the_student_writes_points(read):
    intake = read("a.csv", "student;1a;1b\nana;1,234;8\nben;1,234;4.75\n")
    assert [work.comma for work in intake.submissions] == ["decimal", None]
    intake = read("a.csv", 'student,1a,1b\nana,"1,234",8\nben,"4,75","0,5"\n')
    assert [work.comma for work in intake.submissions] == [None, None]


def test_workbook_cells_come_back_as_typed(read, workbook):
    def percentage(sheet):
        sheet["C5"].number_format = "0.0%"
        sheet["Z900"].number_format = "@"

    rows = [
        ["Week 4"],
        [],
        ["student", "1a", "1b", 2],
        ["0429", 1.234, 0.1 + 0.2, "B"],
        [430, datetime.date(2027, 3, 4), 0.835, "#DIV/0!"],
        ["0431", 0.00004, None, "=19/4"],
    ]
    assert typed(read("a.xlsx", workbook(rows, percentage))) == {
        "0429": {"1a": "1.234", "1b": "0.3", "2a": "B"},
        "430": {"1a": "2027-03-04", "1b": "83.5%", "2a": "#DIV/0!"},
        "0431": {"1a": "4e-05", "1b": "", "2a": "=19/4"},
    }


def test_ods(read):
    def cell(value):
        if isinstance(value, dict):
            return table.TableCell(**value)
        made = table.TableCell(valuetype="string")
        made.addElement(text.P(text=value))
        return made

    sheet = table.Table(name="Answers")
    for values in [
        ["student", "1a", "1b", "2"],
        ["0429", {"valuetype": "float", "value": 8, "numbercolumnsrepeated": 2}, "B"],
        ["ben", {"valuetype": "percentage", "value": 0.83}, {"numbercolumnsrepeated": 16000}],
    ]:
        sheet.addElement(row := table.TableRow())
        for value in values:
            row.addElement(cell(value))
    sheet.addElement(rest := table.TableRow(numberrowsrepeated=1_000_000))
    rest.addElement(table.TableCell(numbercolumnsrepeated=1024))
    document, buffer = opendocument.OpenDocumentSpreadsheet(), io.BytesIO()
    document.spreadsheet.addElement(sheet)
    document.write(buffer)
    assert typed(read("a.ods", buffer.getvalue())) == {
        "0429": {"1a": "8", "1b": "8", "2a": "B"},
        "ben": {"1a": "83%", "1b": "", "2a": ""},
    }


FILES = {
    "class/ana.txt": "1a: 1",
    "class/ana (1).txt": "1a: 2",
    "class/ben/answers.txt": "1a: 3",
    "class/Sample Cy_17_assignsubmission_file/work.txt": "1a: 4",
    "class/dee.pdf": "%PDF",
    "class/eve.xlsx": b"PK\x03\x04 cut short",
    "class/fay.txt": bytes(range(256)),
    "class/gus.txt": "",
    "class/hal.txt": "{\\rtf1\\ansi\n1a: 8\\par}",
    "class/.DS_Store": "x",
    "__MACOSX/class/._ana.txt": "x",
}


@pytest.mark.parametrize("packed", [True, False])
def test_a_folder_or_a_zip_with_broken_files_in_it(save, sets, tmp_path, packed):
    for name, content in FILES.items():
        save(f"in/{name}", content)
    path = save("in.zip", zipped(FILES)) if packed else tmp_path / "in"
    intake = read_submissions([path], sets.shared)
    assert typed(intake) == {"ana": {"1a": "2"}, "ben": {"1a": "3"}, "Sample Cy": {"1a": "4"}}
    left = sorted(os.path.basename(item.source) for item in intake.unplaced)
    assert left == ["ana.txt", "dee.pdf", "eve.xlsx", "fay.txt", "gus.txt", "hal.txt"]


def test_a_missing_path_or_an_unknown_label_is_an_error(read, sets, tmp_path):
    with pytest.raises(FileError, match=r"gone\.csv"):
        read_submissions([tmp_path / "gone.csv"], sets.shared)
    with pytest.raises(UnknownNameError, match="7c"):
        read("a.csv", HEADER, columns={"x": "7c"})


@pytest.mark.parametrize(("keep", "kept", "dropped"), [("last", "2", "24"), ("first", "1", "34")])
def test_two_rows_for_one_student(read, keep, kept, dropped):
    intake = read("a.csv", HEADER + "ana,1\nANA,2\nana,,,\n", keep=keep)
    assert [work.answers["1a"] for work in intake.submissions] == [kept]
    assert "".join(item.source[-1] for item in intake.unplaced) == dropped


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (HEADER + "ana,8,4,75,B", "more cells than the header"),
        (HEADER + 'ana,"8,4,B', "never closed"),
        (HEADER + "Total,8,4,", "a summary"),
        (HEADER, "nothing below"),
        ("", "is empty"),
        ("ana,8,4\nben,1,2", "No header"),
        ("1a,1b\n8,4\n1,2", "No column names the students"),
        ("student,1a,1(a)\nana,8,4", "Two columns are for 1a"),
        ("student,Variance\nana,8", "--column HEADER=LABEL: 'Variance'"),
        ("student,1\nana,8", "which part of problem 1"),
        ("student,part,answer\nana,7c,1", "'7c' is not a part"),
    ],
)
def test_what_cannot_be_placed_says_why(read, content, reason):
    intake = read("a.csv", content)
    assert intake.submissions == []
    assert [reason in item.reason for item in intake.unplaced] == [True]


def test_unknown_and_missing_columns_are_named(read):
    intake = read("a.csv", "student,1a,9c\nana,8,1\n")
    assert typed(intake) == {"ana": {"1a": "8"}}
    assert "'9c'" in intake.notices[0]
    assert "1b, 2a" in intake.notices[1]


def test_the_user_can_name_columns(read):
    columns = {"Estimate the variance": "1a", "cp": "1(b)", "Pick": "2", "Mood": ""}
    content = "Who,Estimate the variance of Y.,Cp,Pick,Mood\nana,8,4.75,B,fine"
    intake = read("a.csv", content, id_column="who", columns=columns)
    assert (typed(intake), intake.notices) == ({"ana": ANSWERS}, [])


@pytest.mark.parametrize("who", ["0429", "ONE@example.edu", "sn1", "núñez, sample", "71"])
def test_a_roster_finds_the_students_own_sheet(read, sets, who):
    for intake in (
        read("a.csv", [["student", "1a"], [who, "8"]], sets.roster),
        read(f"{who}.txt", "1a: 8", sets.roster),
    ):
        assert [work.sheet for work in intake.submissions] == [sets.roster.sheets[0]]
        assert intake.absent == list(sets.students[1:])


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("429,", "near match is '0429'"),
        (",Sample Nunez", "near match is '0429'"),
        ("0430,Sample Núñez", "names two students"),
        ("zzz,", "not on the roster"),
    ],
)
def test_a_student_is_never_guessed(read, sets, row, reason):
    intake = read("a.csv", f"id,name,1a\n{row},8\n0431,,9", sets.roster)
    assert list(typed(intake)) == ["0431"]
    assert reason in intake.unplaced[0].reason


def test_lettered_versions(read, sets):
    intake = read("a.csv", "student,Version,1a\nana,b,8\nben,,8\ncy,Z,8", sets.versions)
    assert [work.sheet.version for work in intake.submissions] == ["B"]
    assert [item.reason[:16] for item in intake.unplaced] == [
        "There is no vers",
        "No version is gi",
    ]
    assert read("ana.txt", "1a: 8\nVersion: B", sets.versions).submissions[0].sheet.version == "B"


CELLS = st.sampled_from(
    ["", "0429", "0430", "429", "8", "4,75", "B", "1a", "2", 'a"b', "x\ny", "-"]
)


@settings(derandomize=True, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.lists(CELLS, min_size=1, max_size=5).filter(any), min_size=1, max_size=8))
def test_every_row_is_marked_or_listed(read, sets, rows):
    intake = read("a.csv", [["student", "1a", "1b", "2"], *rows], sets.roster)
    sources = [s for row in intake.submissions + intake.unplaced for s in row.source.split(" and ")]
    assert sorted(int(source.split()[-1]) for source in sources) == list(range(2, len(rows) + 2))


def test_reading_does_not_load_sympy():
    code = "import sys, srmdrill.intake.answers, srmdrill.intake.roster; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert "sympy" not in loaded.stdout.split()


def test_columns_of_working_and_marks_are_not_answers(read):
    header = "student,1a,1a work,Points (1b),1b (show your work),2,Explain your answer to (1a)"
    intake = read("a.csv", f"{header}\nana,8,264/3,1,4.75,B,So.")
    assert typed(intake) == {"ana": ANSWERS}


@pytest.mark.parametrize(
    ("name", "content"), [("ana.txt", "(a) 8\nb) 4.75"), ("a.csv", "student,a,Part B\nana,8,4.75")]
)
def test_letters_alone_are_labels_only_where_there_is_one_problem(read, sets, name, content):
    lone = ProblemSet(1, "", (Sheet(sets.problems(0)[:1]),))
    assert typed(read(name, content, lone)) == {"ana": {"1a": "8", "1b": "4.75"}}
    assert typed(read(name, content)) == {}


@pytest.mark.parametrize(
    ("name", "who"),
    [
        ("0429_week4.txt", ["0429"]),
        ("HW 3 - Sample Two answers.txt", ["0430"]),
        ("quiz_0431.txt", ["0431"]),
        ("twosample_72_55012_work.txt", ["0430"]),
        ("twosample_9001_55012_work.txt", []),
        ("twosample_71_55012_work.txt", []),
        ("0429_0430.txt", []),
        ("429_week4.txt", []),
    ],
)
def test_a_file_name_may_say_more_than_whose_it_is(read, sets, name, who):
    assert list(typed(read(name, "1a: 8", sets.roster))) == who


@pytest.mark.parametrize("name", ["answers_2.txt", "quiz 2.txt", "Untitled 2.txt"])
def test_a_copys_number_is_not_an_id(read, sets, name):
    numbered = ProblemSet(1, "", (Sheet(sets.problems(0), Student("2")),))
    assert typed(read(name, "1a: 8", numbered)) == {}


def test_a_date_in_a_file_name_is_not_a_canvas_id(read):
    assert list(typed(read("ana_2027_01_05.txt", "1a: 8"))) == ["ana_2027_01_05"]


def test_moodle_needs_no_codes_where_everyone_has_the_same_numbers(read, sets):
    same = ProblemSet(1, "", tuple(Sheet(sets.problems(0), who) for who in sets.students))
    rows = [["ID number", "Response 1", "Response 2"], ["0429", "part 1: 8; part 2: 4.75", "B"]]
    assert typed(read("a.csv", rows, same)) == {"0429": ANSWERS}


def test_ods_shows_its_zeros_and_keeps_its_hidden_rows_and_stray_spaces_out(read):
    sheet = table.Table(name="Answers")

    def add(cells, **settings):
        sheet.addElement(row := table.TableRow(**settings))
        for shown, value in cells:
            kind = {"valuetype": "float", "value": value} if value else {"valuetype": "string"}
            row.addElement(cell := table.TableCell(**kind))
            cell.addElement(text.P(text=shown))

    add([("id", None), ("1a", None)])
    add([("0429", 429), ("8", 8)])
    add([("0429", 429), ("1", 1)], visibility="collapse")
    sheet.addElement(gap := table.TableRow(numberrowsrepeated=1_000_000))
    gap.addElement(table.TableCell())
    add([(" ", None)] * 3)
    document, buffer = opendocument.OpenDocumentSpreadsheet(), io.BytesIO()
    document.spreadsheet.addElement(sheet)
    document.write(buffer)
    intake = read("a.ods", buffer.getvalue())
    assert typed(intake) == {"0429": {"1a": "8"}}
    assert [row.source[-5:] for row in intake.unplaced] == ["row 3"]
