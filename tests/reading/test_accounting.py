"""Over generated layouts, every filled row ends as a student's, a header, or a listed leftover."""

import re
from contextlib import suppress
from itertools import product
from random import Random

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from srmdrill.errors import FileError
from srmdrill.intake.answers import read_submissions
from srmdrill.intake.roster import read_roster
from srmdrill.sets.model import ProblemSet, Sheet, Student

GIVEN = ["Mara", "Sid", "Zoë", "Иван", "First"]
FAMILY = ["Pine", "Last", "Núñez", "O'Neil"]
PEOPLE = [
    {"id": f"{7001 + 13 * n}", "name": f"{given} {family}", "email": f"p{n}@example.edu"}
    for n, (given, family) in enumerate(product(GIVEN, FAMILY))
]
LANGUAGES = [
    {"id": "Student ID", "name": "Name", "email": "Email", "room": "Room"},
    {"id": "Nr albumu", "name": "Nazwisko i imię", "email": "Poczta", "room": "Sala"},
    {"id": "学籍番号", "name": "氏名", "email": "メール", "room": "教室"},
]
LABELS = ["1a", "1b", "2"]
QUICK = settings(
    derandomize=True,
    deadline=None,
    max_examples=120,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


@st.composite
def layouts(draw, labels):
    """Sheets of stacked lists. A row is its cells, and its person or what else it is."""
    people = draw(st.permutations(PEOPLE))
    language = draw(st.sampled_from(LANGUAGES)) | {label: label for label in labels}
    optional = draw(st.lists(st.sampled_from(["name", "email", "room"]), min_size=1, unique=True))
    sheets = []
    for _ in range(draw(st.integers(1, 2))):
        sheets.append(rows := [])
        for _ in range(draw(st.integers(1, 2))):
            order = [*draw(st.permutations(["id", *optional])), *draw(st.permutations(labels))]
            rows += [([], "gap")] * bool(rows)
            rows += [(["Group 12 (Friday)"], "title")] * draw(st.booleans())
            rows.append(([language[field] for field in order], "header"))
            for _ in range(draw(st.integers(2, 4))):
                person = people.pop() | {"room": "Hall B"}
                person |= {label: f"{len(people)}.{n}5" for n, label in enumerate(labels)}
                rows.append(([person[field] for field in order], person))
            rows += [(["Checked on 3 March"], "remark")] * draw(st.booleans())
    return sheets, draw(st.sampled_from(",;\t")) if len(sheets) == 1 else None


def saved(layout, save, sheets):
    tabs, delimiter = layout
    if delimiter:
        return save("class.csv", "\n".join(delimiter.join(cells) for cells, _ in tabs[0]))
    return save(
        "class.xlsx", sheets({f"T{n}": [c for c, _ in rows] for n, rows in enumerate(tabs)})
    )


def rows_of(layout):
    return [(number, kind) for rows in layout[0] for number, (_, kind) in enumerate(rows, 1)]


@QUICK
@given(layouts([]))
def test_a_roster(save, sheets, layout):
    told = []
    students = read_roster(saved(layout, save, sheets), tell=told.append)
    people = [kind for _, kind in rows_of(layout) if isinstance(kind, dict)]
    assert len(students) == len(people)
    for student, person in zip(students, people, strict=True):
        assert person["id"] in (student.id, *student.details.values())
        assert student.name in ("", person["name"])
    others = [number for number, kind in rows_of(layout) if kind in ("title", "remark")]
    assert sorted(map(int, re.findall(r"row (\d+) \(", " ".join(told)))) == sorted(others)


@QUICK
@given(layouts(LABELS), st.booleans())
def test_answers(save, sheets, sets, layout, has_roster):
    students = (Student(person["id"], person["name"], person["email"]) for person in PEOPLE)
    roster = ProblemSet(1, "", tuple(Sheet(sets.problems(0), who) for who in students))
    intake = read_submissions([saved(layout, save, sheets)], roster if has_roster else sets.shared)
    people = [kind for _, kind in rows_of(layout) if isinstance(kind, dict)]
    assert len(intake.submissions) == len(people)
    for work, person in zip(intake.submissions, people, strict=True):
        assert person["id"] in (work.student.id, *work.student.details.values())
        assert work.answers == {"1a": person["1a"], "1b": person["1b"], "2a": person["2"]}
    titles = re.search(r"Taken as titles: (.*?)(?: and (\d+) more)?\.$", intake.understood[-1])
    taken = titles[1].count("row ") + int(titles[2] or 0) if titles else 0
    others = sum(kind in ("title", "remark") for _, kind in rows_of(layout))
    assert taken + len(intake.unplaced) == others


ODDMENTS = [
    *["", "", "", "-", "#", "0", "1", "2", "8", "4,75", "²", "B", "a", "b", '"', "x y", "Total"],
    *["student", "id", "name", "email", "part", "answer", "version", "attempt", "Answer Match"],
    *["1a", "1b", "Problem 1", "Frage 1", "Frage 2", "Response 1", "Grade/3", "ItemID", "7: Q"],
    *["0429", "sn1", "Sample Two", "two@example.edu", "3/4/26 9:00", "1.2E+09", "part 1: 8"],
]


def test_any_jumble_of_cells_is_read_or_refused(save, sets):
    dice, marked = Random(1), 0
    for _ in range(400):
        width = dice.randint(1, 5)
        rows = [
            dice.choices(ODDMENTS, k=width + dice.choice([0, 0, 0, 1]))
            for _ in range(dice.randint(1, 5))
        ]
        path = save(
            dice.choice(["a.csv", "0429.txt"]), "\n".join(map(dice.choice(";;,:").join, rows))
        )
        with suppress(FileError):
            assert read_roster(path)
        intake = read_submissions([path], dice.choice([sets.shared, sets.roster, sets.versions]))
        assert intake.submissions or intake.unplaced, rows
        marked += bool(intake.submissions)
    assert marked > 10
