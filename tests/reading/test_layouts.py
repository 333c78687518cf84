"""The ways in which answers are laid out, beyond a plain table and a plain text file."""

import io
import zipfile

import pytest

ANSWERS = {"1a": "8", "1b": "4.75", "2a": "B"}
BOTH = {"ana": ANSWERS, "ben": {"1a": "1", "1b": "2", "2a": "A"}}


def typed(intake):
    return {work.student.id: work.answers for work in intake.submissions}


@pytest.mark.parametrize(
    "content",
    [
        "part,ana,ben\n1a,8,1\n1b,4.75,2\n2,B,A",
        "Week 4\n,ana,ben\n1(a),8,1\n1(b),4.75,2\n2,B,A",
        "student,Problem 1,,Problem 2\n,a,b,\nana,8,4.75,B\nben,1,2,A",
        "Naam,Opgave 1,Opgave 1,Opgave 2\n,(a),(b),(a)\nana,8,4.75,B\nben,1,2,A",
        "student,Problem 1,,Problem 2\n,1a,1b,\nana,8,4.75,B\nben,1,2,A",
        "wer,Key 1,Key 2,Key 3,Stu 1,Stu 2,Stu 3\nana,8,4.75,B,8,4.75,B\nben,8,4.75,B,1,2,A",
        "wer,P 1a,P 1b,P 2a,Teil 1a,Teil 1b,Teil 2a\nana,1,1,1,8,4.75,B\nben,0,0,0,1,2,A",
        "| id | 1a | 1b | 2 |\n|---|---|---|---|\n| ana | 8 | 4.75 | B |\n| ben | 1 | 2 | A |",
        "ana,8,4.75,B\nben,1,2,A",
        "ben,1,2,A\nana,8,4.75,B",
        "Wer,Aufgabe 1a,Aufgabe 1b,Aufgabe 2\nana,8,4.75,B\nben,1,2,A",
        "学生,問1(a),問1(b),問2\nana,8,4.75,B\nben,1,2,A",
        "wie,1a,Punten - 1a,1b,Punten - 1b,2,2 [Puntuación]\nana,8,1,4.75,1,B,1\nben,1,0,2,0,A,0",
        "wie,deel,antwoord\nana,1a,8\nben,1a,1\nana,1b,4.75\nben,1b,2\nana,2,B\nben,2,A",
        "student,part,answer\nana,1a,8\n,1b,4.75\n,2,B\nben,1a,1\n,1b,2\n,2,A",
        "Section 1\nid,1a,1b,2\nana,8,4.75,B\n\nSection 2\n2,1b,1a,id\nA,2,1,ben",
    ],
)
def test_tables(read, content):
    intake = read("a.csv", content)
    assert (typed(intake), intake.unplaced) == (BOTH, [])


def test_an_unquoted_decimal_comma_is_listed_though_the_last_answer_is_blank(read):
    intake = read("a.csv", "student,1a,1b,2\nana,8,0,4,\nben,1,2,A")
    assert list(typed(intake)) == ["ben"]
    assert "more cells than the header" in intake.unplaced[0].reason


@pytest.mark.parametrize("last", ['cy,3",4,A', 'cy,"3,4,A', 'cy,3,4,A"'])
def test_stray_quotation_marks_swallow_no_rows(read, last):
    intake = read("a.csv", f'student,1a,1b,2\nana,"8,4.75,B\nben,1,2,A\n{last}\n')
    assert typed(intake)["ben"] == BOTH["ben"]
    assert len(intake.submissions) + len(intake.unplaced) == 3
    assert intake.unplaced[0].source.endswith("row 2")


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.csv", "id,Key 1,Key 2,Stu 1,Stu 2\nana,8,B,7,A", "may be under 'Key 1' or"),
        ("a.csv", "s1,Ana Bell,ana@x.edu,A\ns2,Ben Cole,ben@x.edu,B", "No header"),
        ("a.txt", "Name: Ana\n1a: 8\n\nName: Ben\n1a: 1", "several students"),
        ("a.txt", "ana\n1a: 8\n1b: 4\n\nben\n1a: 1", "several students"),
    ],
)
def test_what_could_be_read_two_ways_is_refused(read, name, content, reason):
    intake = read(name, content)
    assert (typed(intake), [reason in row.reason for row in intake.unplaced]) == ({}, [True])


def test_an_answer_may_run_over_lines(read):
    intake = read("a.csv", 'student,1a,1b,2\nana,"264/33,\nso 8",4.75,B')
    assert typed(intake)["ana"]["1a"] == "264/33,\nso 8"


def test_a_stray_space_far_down_a_workbook(read, workbook):
    rows = [["student", "1a", "1b", "2"], ["ana", 8, 4.75, "B"]]
    assert typed(read("a.xlsx", workbook(rows, lambda s: s.cell(1048576, 3, " ")))) == {
        "ana": ANSWERS
    }
    intake = read("a.xlsx", workbook(rows, lambda sheet: sheet.cell(1048576, 3, "x")))
    assert "row 1048576, column 3" in intake.unplaced[0].reason


def docx(body, numbering=None):
    spaces = (
        'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
        'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
    )
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as file:
        file.writestr("word/document.xml", f"<w:document {spaces}>{body}</w:document>")
        if numbering:
            file.writestr("word/numbering.xml", f"<w:numbering {spaces}>{numbering}</w:numbering>")
    return buffer.getvalue()


def run(text, style=""):
    return f"<w:r><w:rPr>{style}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*runs, depth=None):
    listed = f'<w:pPr><w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="1"/></w:numPr></w:pPr>'
    return f"<w:p>{listed * (depth is not None)}{''.join(runs)}</w:p>"


def word_table(rows):
    cells = ("".join(f"<w:tc>{paragraph(run(text))}</w:tc>" for text in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


NUMBERING = """<w:abstractNum w:abstractNumId="0">
<w:lvl w:ilvl="0"><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl>
<w:lvl w:ilvl="1"><w:numFmt w:val="lowerLetter"/><w:lvlText w:val="%2)"/></w:lvl>
</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>"""
LISTED = [("", 0), ("8", 1), ("4.75", 1), ("B", 0)]
RECEIPT = """Name: Ana Bell (ana)
Assignment: Quiz 4
Date Submitted: Tuesday, March 3, 2026 9:15:00 AM EST

Submission Field:
<p>1a: 8</p><p>1b: 4.75</p><p>2: B</p>

Comments:
None.
"""
DOCUMENTS = {
    "ana.txt": "1a.8\n1b.4.75\n2.B",
    "ana.text": "Aufgabe 1a: 8\nAufgabe 1b: 4.75\nAufgabe 2: B",
    "ana.csv": "1a: 8\n1b: 4.75\n2: B",
    "ana_17_assignsubmission_onlinetext/onlinetext.html": "<!DOCTYPE html><html><body>"
    "<p>1a:&nbsp;<s>7</s> 8<br>1b: <b>4</b>.75</p>\n<p>2: B</p></body></html>",
    "ana.md": "| Part | Answer |\n|---|---|\n| 1a | 8 |\n| 1b | 4.75 |\n| 2 | B |",
    "ana.tsv": "Teil\tAntwort\tKommentar\n1a\t8\tunsicher\n1b\t4.75\n2\tB",
    "ana.html": "<ol><li><ol><li>8</li><li>4.75</li></ol></li><li>B</li></ol>",
    "ana.xls": "<table><tr><td>id</td><td>1a</td><td>1b</td><td>2</td></tr>"
    "<tr><td>ana</td><td><p>8</p></td><td>4.75</td><td>B</td></tr></table>",
    "Quiz 4_ana_attempt_2026-03-03-09-15-00.txt": RECEIPT,
    "ana.docx": docx(
        paragraph(run("1a"), run(": "), run("7", "<w:strike/>"), run("8"), "<w:r><w:br/></w:r>")
        + paragraph(run("1b: 4.75"))
        + paragraph(run("2: B"))
    ),
    "ana (1).docx": docx("".join(paragraph(run(t), depth=d) for t, d in LISTED), NUMBERING),
    "ana (2).docx": docx(word_table([("Part", "Answer"), *ANSWERS.items()])),
}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_documents(read_all, name):
    intake = read_all({name: DOCUMENTS[name]})
    assert (typed(intake), intake.unplaced) == ({"ana": ANSWERS}, [])


def test_powers_and_fractions_keep_their_meaning(read):
    raised = run("3", '<w:vertAlign w:val="superscript"/>')
    fraction = (
        "<m:f><m:num><m:r><m:t>19</m:t></m:r></m:num><m:den><m:r><m:t>4</m:t></m:r></m:den></m:f>"
    )
    body = paragraph(run("1a: 2"), raised) + paragraph(run("1b: "), fraction)
    assert typed(read("ana.docx", docx(body))) == {"ana": {"1a": "2^(3)", "1b": "(19)/(4)"}}
    assert typed(read("ana.html", "<p>1a: 2<sup>3</sup></p>")) == {"ana": {"1a": "2^(3)"}}


def test_a_guessed_encoding_is_told_and_can_be_corrected(read):
    content = "student,1a\nŁukasz Żółć,8".encode("cp1250")
    assert "--encoding" in read("a.csv", content).understood[-1]
    intake = read("a.csv", content, encoding="cp1250")
    assert (list(typed(intake)), len(intake.understood)) == (["Łukasz Żółć"], 1)


@pytest.mark.parametrize(
    "files",
    [
        {"a.csv": "Wer;Gruppe;1a\nana;A;8\nben;B;9"},
        {"a.csv": "谁,1a,试卷\nana,8,a\nben,1,b"},
        {"a.csv": "Qui,Sujet,part,answer\nana,A,1a,8\nana,A,1b,1\nben,B,1a,9\nben,B,1b,1"},
        {"ana.txt": "Sujet : A\n1a: 8", "ben.txt": "Fila B\n1a: 9"},
        {"ana.txt": "version: A\n1a: 8", "ana_part2.txt": "Part B\n2: B", "ben.txt": "B\n1a: 9"},
    ],
)
def test_a_version_is_known_by_its_letter(read_all, sets, files):
    intake = read_all(files, sets.versions)
    versions = {work.student.id: work.sheet.version for work in intake.submissions}
    assert (versions, intake.unplaced) == ({"ana": "A", "ben": "B"}, [])


def test_a_sections_letter_is_not_taken_for_a_version(read, sets):
    intake = read("a.csv", "Wer,Kurs,1a\nana,A,8\nben,A,9\ncy,B,1", sets.versions)
    assert intake.submissions == []
    assert ["'version' column" in row.reason for row in intake.unplaced] == [True] * 3
