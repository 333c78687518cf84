"""A class list, as a registrar or an LMS exports it or as a teacher types it.

`Student.details` holds whichever of these the roster has:

    canvas_id    Canvas's own ID
    sis_id       Canvas's SIS User ID
    id_number    Moodle's ID number
    login        Canvas's SIS Login ID, Moodle's Username, a NetID
    section      Canvas's Section, Moodle's Groups
    first_name, last_name
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from srmdrill.decimals import counted
from srmdrill.errors import FileError
from srmdrill.files import read_bytes
from srmdrill.intake.identity import (
    MAX_FIELD_LENGTH,
    Identity,
    folded,
    identity_columns,
    one_line,
    read_identity,
    student_from,
    words,
)
from srmdrill.intake.tables import MAX_FILE_BYTES, Table, read_tables
from srmdrill.intake.tables.limits import refuse_past
from srmdrill.progress import Tell, unheard
from srmdrill.sets.model import Student

MAX_STUDENTS = 100_000

_NOT_STUDENTS = ("points possible", "student test", "test student")
_FOOTER = re.compile(
    r"(?:(?:grand )?total|count|number)(?: of)?(?: students| enrolled| enrollment)?(?: \d+)?"
    r"(?: students)?|\d+ students"
)
_ROUNDED_ID = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)
_NAME_AND_EMAIL = re.compile(r"([^<>]+?) ?<([^<>@ ]+@[^<>@ ]+)>")


def _headed_rows(table: Table, id_column: str | None) -> Iterator[tuple[int, Identity]]:
    columns = identity_columns(table.header, id_column)
    from_canvas = any(field == "canvas_id" for _, field in columns)
    for number, cells in table.rows:
        identity = read_identity(columns, cells)
        listed = words(identity.get("student", ""))
        # Canvas puts a row of posting policies above Points Possible.
        if (
            cells == table.header
            or listed == _NOT_STUDENTS[0]
            or (from_canvas and (not identity or listed in _NOT_STUDENTS))
        ):
            continue
        if any(cells[len(table.header) :]):
            if len(table.header) > 1:
                raise FileError(
                    f"{table.name}, row {number} has more cells than the header. "
                    "Put quotation marks round a name that has a comma in it."
                )
            identity = read_identity(columns, [", ".join(filter(None, cells))])
        if id_column is not None and "chosen" not in identity:
            raise FileError(f"{table.name}, row {number} has nothing under '{id_column}'.")
        yield number, identity


def _listed_rows(table: Table) -> Iterator[tuple[int, Identity]]:
    """With no header, a line is a name, an id or an address, or `Last, First`."""
    for number, row in table.rows:
        cells = [one_line(cell) for cell in row if cell]
        text = ", ".join(cells)
        if text.startswith("#"):
            continue
        if both := _NAME_AND_EMAIL.fullmatch(text):
            yield number, {"name": both[1], "email": both[2]}
        elif len(cells) == 1:
            yield number, {"email" if "@" in text else "student": text}
        elif table.delimiter == "," and len(cells) == 2 and not re.search(r"[\d@]", text):
            yield number, {"name": text}
        else:
            raise FileError(
                f"{table.name} has several columns, and no heading that says which is which. "
                "Head one 'id' or 'name', or name the id column with --id-column."
            )


def read_roster(
    path: Path, *, id_column: str | None = None, encoding: str | None = None, tell: Tell = unheard
) -> list[Student]:
    """The students in the file's order. Of a workbook, the first sheet that has a header."""
    tables = read_tables(
        read_bytes(path, MAX_FILE_BYTES),
        str(path),
        lambda cells: len(identity_columns(cells, id_column)),
        encoding,
    )
    table = next((table for table in tables if table.header), tables[0])
    if id_column is not None and not table.header:
        raise FileError(f"{path} has no column headed '{id_column}'.")
    refuse_past(MAX_STUDENTS, len(table.rows), table.name, "students")
    students: list[Student] = []
    rows_by_id: dict[str, int] = {}
    if table.rows and _FOOTER.fullmatch(words(" ".join(table.rows[-1][1])[:200])):
        table = replace(table, rows=table.rows[:-1])
    for number, identity in _headed_rows(table, id_column) if table.header else _listed_rows(table):
        where = f"{table.name}, row {number}"
        if (student := student_from(identity)) is None:
            raise FileError(f"{where} has no id, name or e-mail address.")
        refuse_past(MAX_FIELD_LENGTH, max(len(student.id), len(student.name)), where, "characters")
        if _ROUNDED_ID.fullmatch(student.id):
            raise FileError(
                f"{where}: a spreadsheet has rounded the id to {student.id}. "
                "Use the class list as it was downloaded, or format that column as text."
            )
        if (earlier := rows_by_id.setdefault(folded(student.id), number)) != number:
            raise FileError(
                f"{table.name} has '{student.id}' twice, in rows {earlier} and {number}. "
                "Each student needs an id of their own."
            )
        students.append(student)
    if not students:
        raise FileError(f"{table.name} lists no students.")
    tell(f"Read {counted(len(students), 'student')} from {path}.")
    return students


def _signs(student: Student) -> set[tuple[str, str]]:
    """What shows a student to be the same when their id has changed."""
    signs = {field: student.details.get(field, "") for field in ("canvas_id", "login")}
    signs["email"] = student.email or (student.id if "@" in student.id else "")
    signs["id and name"] = student.name and f"{student.id.lstrip('0')} {student.name}"
    return {(field, folded(text)) for field, text in signs.items() if text}


def late_students(enrolled: Sequence[Student], roster: Sequence[Student]) -> list[Student]:
    """Those on a later roster who are not enrolled. A spreadsheet may have changed its ids."""
    known, listed = ({folded(student.id) for student in group} for group in (enrolled, roster))
    unlisted = [student for student in enrolled if folded(student.id) not in listed]
    signs = {sign for student in unlisted for sign in _signs(student)}
    unpadded = {folded(student.id).lstrip("0"): student for student in unlisted}
    late = [s for s in roster if folded(s.id) not in known and signs.isdisjoint(_signs(s))]
    for student in late:
        if near := unpadded.get(folded(student.id).lstrip("0")):
            raise FileError(
                f"The roster has '{student.id}' where the set has '{near.id}'. Restore the "
                f"leading zeros or, if these are two students, list '{near.id}' as well."
            )
    return late
