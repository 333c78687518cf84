"""Sending each file to the reader for its kind."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal

from srmdrill.decoding import decode_text
from srmdrill.errors import FileError, LimitError
from srmdrill.files import MEBIBYTE
from srmdrill.grading.submissions import Intake, Submission
from srmdrill.intake.answers.desk import Desk
from srmdrill.intake.answers.layout import header_score, layout_of
from srmdrill.intake.answers.long import read_long
from srmdrill.intake.answers.sources import Source, sources_at, sources_in_zip
from srmdrill.intake.answers.text_files import read_text, starts_with_an_answer
from srmdrill.intake.answers.wide import read_wide
from srmdrill.intake.messages import Unplaceable, quoted
from srmdrill.intake.tables import Row, Table, read_tables
from srmdrill.sets.model import ProblemSet

MAX_TEXT_BYTES = MEBIBYTE

_TEXT_SUFFIXES = ("", ".txt", ".text", ".md")
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods")


@contextmanager
def _or_unplaced(source: str, desk: Desk) -> Iterator[None]:
    try:
        yield
    except (Unplaceable, FileError, LimitError) as reason:
        desk.unplace(source, str(reason))


def _sound_rows(table: Table, desk: Desk) -> list[Row]:
    rows = []
    width = len(table.header)
    for number, cells in table.rows:
        if cells == table.header:
            desk.notice(f"{table.name}, row {number}", "The header is repeated here.")
        elif any(cells[width:]):
            desk.unplace(
                f"{table.name}, row {number}",
                f"The row that starts {quoted(cells[0])} has more cells than the header. An answer "
                f"that holds '{table.delimiter}' needs quotation marks round it.",
            )
        else:
            rows.append((number, cells))
    return rows


def _read_table(table: Table, source: Source, desk: Desk) -> None:
    if not table.header:
        if starts_with_an_answer(table.rows[0][1][0]):
            joint = table.delimiter or ", "
            lines = (f"{c[0]}: {joint.join(filter(None, c[1:]))}" for _, c in table.rows)
            return read_text("\n".join(lines), source, desk)
        wanted = quoted(desk.id_column or "student")
        raise Unplaceable(f"No header was found: a row with {wanted} and labels such as '1a'.")
    layout = layout_of(table.header, desk)
    if not layout.identity and (desk.id_column or (len(table.rows) > 1 and not layout.is_long)):
        raise Unplaceable(
            f"No column is headed {quoted(desk.id_column or 'student')}. "
            "Name the column that holds the students' ids with --id-column."
        )
    if not table.rows:
        raise Unplaceable("There is nothing below the header.")
    for number, cells in table.above_header:
        if sum(map(bool, cells)) > 2:
            desk.unplace(f"{table.name}, row {number}", "This row is above the header.")
    table = replace(table, rows=_sound_rows(table, desk))
    owner = {} if source.names_nobody else source.owner
    return (read_long if layout.is_long else read_wide)(table, layout, desk, owner)


def _read_file(source: Source, desk: Desk) -> None:
    if source.suffix not in _TEXT_SUFFIXES + _TABLE_SUFFIXES:
        raise Unplaceable("Answers are read only from txt, csv, tsv, xlsx, ods and zip files.")
    data = source.read()
    score = partial(header_score, desk=desk)
    desk.begin_file()
    if source.suffix in _TEXT_SUFFIXES:
        if len(data) > MAX_TEXT_BYTES:
            raise LimitError("It is larger than the limit of 1 MiB for a text file of answers.")
        text = decode_text(data, source.name, desk.encoding)
        if text.startswith("{\\rtf"):
            raise Unplaceable("It is rich text (RTF). Save it as plain text.")
        if not _is_table(text, desk):
            return read_text(text, source, desk)
    for table in read_tables(data, source.name, score, desk.encoding):
        with _or_unplaced(table.name, desk):
            _read_table(table, source, desk)
    return None


def _is_table(text: str, desk: Desk) -> bool:
    """Excel saves a table as .txt too."""
    if starts_with_an_answer(text):
        return False
    rows = (
        [cell.strip('" ') for cell in line.split(delimiter)]
        for line in text[:20_000].splitlines()[:30]
        for delimiter in "\t;,"
        if delimiter in line and not line.startswith("#")
    )
    return any(layout_of(cells, desk).identity and header_score(cells, desk) > 3 for cells in rows)


def _read_sources(sources: list[Source], where: str, desk: Desk, *, in_zip: bool) -> None:
    if not sources:
        desk.unplace(where, "There are no files in it.")
    for source in sources:
        with _or_unplaced(source.name, desk):
            if source.suffix != ".zip":
                _read_file(source, desk)
            elif in_zip:
                raise Unplaceable("A zip inside a zip is not opened. Unpack the outer one first.")
            else:
                _read_sources(sources_in_zip(source), source.name, desk, in_zip=True)


def read_submissions(
    paths: Sequence[Path],
    problem_set: ProblemSet,
    *,
    id_column: str | None = None,
    columns: Mapping[str, str] | None = None,
    keep: Literal["last", "first"] = "last",
    encoding: str | None = None,
    earlier: Sequence[Submission] = (),
) -> Intake:
    """Read files, folders and zips. A file that cannot be read is listed, and the rest is read.

    `columns` maps a heading, or its first words, to a label; to a problem's number, for a Moodle
    cloze; or to "" to leave the column out. `keep` chooses among one student's submissions.
    `earlier` is work from an earlier reading, which is put together with what the files hold.
    """
    for path in paths:
        try:
            path.stat()
        except OSError as error:
            raise FileError(f"Cannot read {path}: {error.strerror}.") from error
    desk = Desk(problem_set, id_column, columns or {}, keep, encoding)
    for submission in earlier:
        desk.hand_in(submission, finished=submission.finished)
    for path in dict.fromkeys(paths):
        with _or_unplaced(str(path), desk):
            _read_sources(sources_at(path), str(path), desk, in_zip=False)
    return desk.intake()
