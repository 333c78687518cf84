"""Tables with a row for each student: plain ones, and the exports of forms and quizzes."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeAlias

from msgspec.structs import replace

from srmdrill.grading.submissions import Submission
from srmdrill.grading.typed import is_blank
from srmdrill.intake.answers.desk import Desk, comma_in_row
from srmdrill.intake.answers.labels import labels_of, shape_of
from srmdrill.intake.answers.layout import Layout, check_labels, label_responses
from srmdrill.intake.answers.variants import Item, item_in
from srmdrill.intake.identity import Identity, read_identity
from srmdrill.intake.messages import Unplaceable, quoted
from srmdrill.intake.tables import Table
from srmdrill.sets.model import Part, Sheet, Student, label
from srmdrill.sets.quizzes import canvas_power

# A row's sheet, and the label or the problem's number that each column holds there.
Placing: TypeAlias = Callable[[Student, Sequence[str]], tuple[Sheet, Iterable[tuple[int, str]]]]

# Moodle writes a cloze as "part 1: 8; part 2: 6.6", in the site's language.
_GAP = re.compile(r"(?:^|; ?)[^\W\d]+ (\d{1,2}) ?:")
_OPTION_LETTER = re.compile(r"\(([A-Z])\)(?:\s|$)")
_UNFINISHED = ("in progress", "never submitted", "overdue")


def _gaps(text: str, parts: int) -> list[str] | None:
    before, *pieces = _GAP.split(text)
    if before or pieces[::2] != [str(number) for number in range(1, parts + 1)]:
        return None
    return [piece.strip() for piece in pieces[1::2]]


def _answers(
    sheet: Sheet, columns: Iterable[tuple[int, str]], cells: Sequence[str]
) -> tuple[dict[str, str], list[str]]:
    """The answers by label, and what is wrong with any cell that fits no part."""
    shape = shape_of(sheet)
    labels = labels_of(shape)
    answers, misfits = {}, []
    for index, name in columns:
        text = cells[index]
        if name[-1] > "9" and name in labels:
            answers[name] = text
            continue
        parts = shape[int(name) - 1] if name.isdigit() and int(name) <= len(shape) else 0
        if parts and (gaps := _gaps(text, parts)):
            answers |= {label(int(name), place): gap for place, gap in enumerate(gaps)}
        elif parts == 1:
            answers[labels[name]] = text
        elif not is_blank(text):
            misfits.append(
                f"{quoted(text)} does not say which part of problem {name} it answers."
                if parts
                else f"{quoted(text)} is under {name}, which is not on this student's sheet."
            )
    return answers, misfits


def _as_meant(text: str, part: Part, *, from_canvas: bool) -> str:
    """Undo what our export asked of a student, and what the LMS did to an option's text."""
    if part.kind == "choice" and (letter := _OPTION_LETTER.match(text)):
        return letter[1]
    power = canvas_power(part) if from_canvas and not is_blank(text) else 0
    return f"{text}e-{power}" if power else text


def _by_label(
    desk: Desk, layout: Layout, student: Student, cells: Sequence[str]
) -> tuple[Sheet, Iterable[tuple[int, str]]]:
    return desk.directory.sheet(student, layout.cell("version", cells)), layout.labels.items()


def _drawn(
    desk: Desk, student: Student, items: dict[int, Item], *, apart: bool
) -> tuple[Sheet, Iterable[tuple[int, str]]]:
    if not items:
        raise Unplaceable("The row does not show which questions were asked.")
    sheet, labels = desk.variants.sheet(list(items.values()), apart=apart)
    if desk.directory.roster:
        sheet = replace(sheet, student=student)
    return sheet, zip(items, labels, strict=True)


def _by_heading_code(table: Table, layout: Layout, desk: Desk) -> Placing:
    """Canvas has columns for every variant, and leaves both empty for one that was not drawn."""
    for item in layout.items.values():
        desk.variants.find(item)

    def asked(cells: Sequence[str]) -> dict[int, Item]:
        return {
            index: item
            for index, item in layout.items.items()
            if cells[index] or cells[layout.points.get(index, index)]
        }

    fixed = not desk.variants.rivals(layout.items.values()) or all(
        len(asked(cells)) in (0, len(layout.items)) for _, cells in table.rows
    )
    if fixed:
        return lambda student, _: _drawn(desk, student, layout.items, apart=False)
    return lambda student, cells: _drawn(desk, student, asked(cells), apart=True)


def _by_question_code(table: Table, layout: Layout, desk: Desk) -> Placing | None:
    """Moodle can put each question's text beside its response. None if no text has a code."""
    coded = {
        index: question
        for number, index in layout.responses.items()
        if (question := layout.questions.get(number)) is not None
        and any(item_in(cells[question]) for _, cells in table.rows)
    }
    if not coded:
        return None
    layout.unknown += [index for index in layout.responses.values() if index not in coded]
    apart = any(
        len({item for _, cells in table.rows if (item := item_in(cells[question]))}) > 1
        for question in coded.values()
    )

    def place(student: Student, cells: Sequence[str]) -> tuple[Sheet, Iterable[tuple[int, str]]]:
        items = {}
        for index, question in coded.items():
            if not (item := item_in(cells[question])):
                raise Unplaceable(f"{quoted(table.header[question])} has no variant code.")
            items[index] = item
        return _drawn(desk, student, items, apart=apart)

    return place


def _placing(table: Table, layout: Layout, desk: Desk) -> tuple[Placing, bool]:
    """How to place a row, and whether a random draw could make that wrong."""
    if layout.items:
        layout.unknown += layout.labels
        return _by_heading_code(table, layout, desk), False
    if by_code := _by_question_code(table, layout, desk):
        return by_code, False
    in_doubt = False
    if layout.labels:
        layout.unknown += layout.responses.values()
    elif layout.responses:
        # Questions whose text has no code were not exported from the set, so none was drawn.
        in_doubt = label_responses(layout, desk) and not layout.questions
    check_labels(layout, table.header, desk)
    return partial(_by_label, desk, layout), in_doubt


def _report_columns(table: Table, layout: Layout, desk: Desk, read: list[Submission]) -> None:
    nameless = [index for index, heading in enumerate(table.header) if not heading]
    for index in sorted(layout.unknown + nameless):
        if any(cells[index] for _, cells in table.rows):
            name = quoted(table.header[index]) if table.header[index] else str(index + 1)
            desk.notice(table.name, f"Column {name} is not a part of this set and is not marked.")
    if layout.labels and not layout.items:
        named = {*layout.labels.values(), *(name for work in read for name in work.answers)}
        missing = [name for name in desk.labels - named if name[:-1] not in named]
        if missing:
            listed = ", ".join(sorted(missing, key=lambda name: (len(name), name)))
            desk.notice(table.name, f"No column is headed {listed}: marked as blank.")


def read_wide(table: Table, layout: Layout, desk: Desk, owner: Identity) -> None:
    """`owner` stands in where the table's only row names nobody."""
    place, in_doubt = _placing(table, layout, desk)
    read: list[tuple[Submission, Sequence[str]]] = []
    refused: list[tuple[str, str]] = []
    for number, cells in table.rows:
        source = f"{table.name}, row {number}"
        try:
            identity = read_identity(layout.identity, cells)
            student = desk.student(identity or (owner if len(table.rows) == 1 else {}), source)
            sheet, columns = place(student, cells)
            answers, misfits = _answers(sheet, columns, cells)
            if misfits and all(map(is_blank, answers.values())):
                raise Unplaceable(misfits[0])
            if layout.points or layout.responses:
                parts, from_canvas = sheet.labelled_parts(), bool(layout.points and layout.items)
                for name, text in answers.items():
                    answers[name] = _as_meant(text, parts[name], from_canvas=from_canvas)
        except Unplaceable as reason:
            refused.append((source, str(reason)))
            continue
        for misfit in misfits:
            desk.notice(source, f"{misfit} It is not marked.")
        comma = comma_in_row(table.delimiter, answers.values())
        read.append((Submission(student, sheet, answers, source, comma), cells))
    submissions = [submission for submission, _ in read]
    if in_doubt and read and not desk.variants.bear_out(submissions):
        raise Unplaceable(
            "Moodle may have drawn each student's variants at random, and the file lacks their "
            "codes. Download it again with the question text. If nothing was drawn, map the "
            "columns to problems: --column 'Response 1=1', and so on."
        )
    for source, why in refused:
        desk.unplace(source, why)
    for submission, row in read:
        finished = layout.cell("state", row).lower() not in _UNFINISHED
        desk.hand_in(submission, layout.attempt(row), finished=finished)
    _report_columns(table, layout, desk, submissions)
