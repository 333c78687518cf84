"""Tables with a row for each answer: student, part, answer."""

from collections.abc import Sequence

from srmdrill.grading.submissions import Submission
from srmdrill.intake.answers.desk import Desk, comma_in_row
from srmdrill.intake.answers.labels import label_in_heading, labels_of, shape_of
from srmdrill.intake.answers.layout import Layout
from srmdrill.intake.identity import Identity, folded, read_identity
from srmdrill.intake.messages import Unplaceable, quoted
from srmdrill.intake.tables import Row, Table
from srmdrill.sets.model import Student


def _label_text(layout: Layout, cells: Sequence[str]) -> str:
    problem, part = layout.cell("problem", cells), layout.cell("part", cells)
    return part if part[:1].isdigit() and not part.isdigit() else f"{problem} {part}".strip()


def _submission(
    table: Table, layout: Layout, desk: Desk, student: Student, rows: list[Row]
) -> Submission:
    versions = {folded(layout.cell("version", cells)) for _, cells in rows} - {""}
    if len(versions) > 1:
        raise Unplaceable(f"The rows of {quoted(student.id)} name different versions.")
    sheet = desk.directory.sheet(student, min(versions, default=""))
    labels = labels_of(shape_of(sheet))
    answers: dict[str, str] = {}
    rows_used: dict[str, int] = {}
    for number, cells in rows:
        written, text = _label_text(layout, cells), layout.cell("answer", cells)
        name = labels.get(written) or labels.get(label_in_heading(written) or "")
        if name is None:
            reason = f"{quoted(written)} is not a part of the sheet of {quoted(student.id)}."
            desk.unplace(f"{table.name}, row {number}", reason)
            continue
        if name in answers:
            replaces = desk.replaces(answers[name], text)
            loser, winner = (rows_used[name], number) if replaces else (number, rows_used[name])
            reason = f"{quoted(student.id)} answers {name} again, and row {winner} is marked."
            desk.unplace(f"{table.name}, row {loser}", reason)
            if not replaces:
                continue
        answers[name], rows_used[name] = text, number
    source = f"{table.name}, from row {rows[0][0]}"
    comma = comma_in_row(table.delimiter, answers.values())
    return Submission(student, sheet, answers, source, comma)


def read_long(table: Table, layout: Layout, desk: Desk, owner: Identity) -> None:
    """`owner` is whose the table is, if no row names anybody and no part is answered twice."""
    by_naming: dict[tuple[str, ...], list[Row]] = {}
    naming = [index for index, _ in layout.identity]
    naming += [layout.roles["attempt"]] if "attempt" in layout.roles else []
    for row in table.rows:
        by_naming.setdefault(tuple([row[1][index] for index in naming]), []).append(row)

    asked = [_label_text(layout, cells) for _, cells in table.rows] if len(by_naming) == 1 else []
    if len(by_naming) > 1 or len(set(asked)) < len(asked):
        owner = {}

    def unplace(rows: list[Row], reason: Unplaceable) -> None:
        for number, _ in rows:
            desk.unplace(f"{table.name}, row {number}", str(reason))

    attempts: dict[tuple[str, int], tuple[Student, list[Row]]] = {}
    for rows in by_naming.values():
        number, cells = rows[0]
        identity = read_identity(layout.identity, cells) or owner
        try:
            student = desk.student(identity, f"{table.name}, row {number}")
        except Unplaceable as reason:
            unplace(rows, reason)
            continue
        key = folded(student.id), layout.attempt(cells)
        attempts.setdefault(key, (student, []))[1].extend(rows)
    for (_, attempt), (student, rows) in attempts.items():
        try:
            submission = _submission(table, layout, desk, student, sorted(rows))
        except Unplaceable as reason:
            unplace(rows, reason)
            continue
        if submission.answers:
            desk.hand_in(submission, attempt)
