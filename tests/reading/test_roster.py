import pytest

from srmdrill.errors import FileError
from srmdrill.intake.roster import read_roster
from srmdrill.sets.model import Student

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (55)
,,,,,Manual Posting
    Points Possible,,,,,10.00
"One, Sample",71,0429,s1,Fall A,9
"Student, Test",99,,f00d,Fall A,
"""
MOODLE = 'First name,Last name,ID number,Email address,Groups\nSample,One,,one@example.edu,"A, B"\n'


def test_canvas(save):
    details = {"canvas_id": "71", "sis_id": "0429", "login": "s1", "section": "Fall A"}
    assert read_roster(save("r.csv", CANVAS)) == [Student("0429", "One, Sample", "", details)]


def test_moodle(save):
    details = {"section": "A, B", "first_name": "Sample", "last_name": "One"}
    email = "one@example.edu"
    assert read_roster(save("r.csv", MOODLE)) == [Student(email, "Sample One", email, details)]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("student\nana\nben\n", [("ana", ""), ("ben", "")]),
        ("ID\r\n0429\r\n\r\n430", [("0429", ""), ("430", "")]),
        ("0429\n0430", [("0429", ""), ("0430", "")]),
        ("Sample One\nTwo, Sample\n", [("Sample One",) * 2, ("Two, Sample",) * 2]),
        ("name\nTwo, Sample\n", [("Two, Sample",) * 2]),
        ("Sample One <one@example.edu>", [("one@example.edu", "Sample One")]),
        ("UIN,Name\n07,Sample One\nTotal,1", [("07", "Sample One")]),
        ("No.,ID,Name\n1,07,Sample One\n\nTotal: 1 students", [("07", "Sample One")]),
        ("OrgDefinedId,Name,End-of-Line Indicator\n#07,Sample One,#", [("07", "Sample One")]),
        ("OrgDefinedId,Username\n#,#s1", [("s1", "")]),
        ("student,name\nana,Sample One", [("ana", "Sample One")]),
        ("Class list\n\n#;Student #;Surname;Given name\n1;07;Núñez;Zoë", [("07", "Zoë Núñez")]),
    ],
)
def test_lists(save, content, expected):
    assert [(s.id, s.name) for s in read_roster(save("r.csv", content))] == expected


def test_a_workbook_and_a_chosen_column(save, workbook):
    path = save("r.xlsx", workbook([["Register"], ["Seat", "ID", "Name"], [12, 429, "Sample"]]))
    assert read_roster(path) == [Student("429", "Sample")]
    assert read_roster(path, id_column="seat") == [Student("12", "Sample")]
    with pytest.raises(FileError, match="no column headed 'desk'"):
        read_roster(path, id_column="desk")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id\nana\nben\nANA", "twice, in rows 2 and 4"),
        ("id\n", "no students"),
        ("id\n1.23457E+11", "rounded the id"),
        ("", "empty"),
        ("id,major\n,Stats", "row 2 has no id"),
        ("1,Sample,Stats\n2,Other,Stats", "no heading"),
        ("name,id\nOne, Sample,7", "more cells than the header"),
    ],
)
def test_faults(save, content, message):
    with pytest.raises(FileError, match=message):
        read_roster(save("r.csv", content))
