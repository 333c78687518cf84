"""Finding the header and the rows in delimited text or a workbook."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from typing import TypeAlias

from srmdrill.decoding import decode_text
from srmdrill.errors import FileError
from srmdrill.intake.tables.limits import MAX_COLUMNS, MAX_LINES, MAX_TEXT_CELLS, refuse_past

# The number that a spreadsheet shows beside the row, and the cells without surrounding spaces.
Row: TypeAlias = tuple[int, tuple[str, ...]]
# How many of a row's cells the caller knows as headings; zero if it cannot be the header.
HeaderScore: TypeAlias = Callable[[Sequence[str]], int]

_DELIMITERS = "\t;,|"
_ROWS_SEARCHED = 30
_COLUMNS_SEARCHED = 300
_SAMPLE_LENGTH = 4_000_000
_OLD_OFFICE_FILE = b"\xd0\xcf\x11\xe0"
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|\Z)")
_END = "\0end"


@dataclass(frozen=True)
class Table:
    """`name` is the file's, with the sheet's where a workbook has several. No row is empty.

    Rows are at least as long as the header. With no header, `header` is empty and `rows` has all.
    """

    name: str
    header: tuple[str, ...]
    rows: list[Row]
    above_header: list[Row]
    delimiter: str | None = None


def _filled(rows: Iterable[Sequence[str]]) -> Iterator[Row]:
    return ((number, tuple(cells)) for number, cells in enumerate(rows, 1) if any(cells))


def _scores(rows: Iterable[Row], score: HeaderScore) -> list[int]:
    return [score(cells[:_COLUMNS_SEARCHED]) for _, cells in islice(rows, _ROWS_SEARCHED)]


def _table(name: str, rows: list[Row], score: HeaderScore, delimiter: str | None = None) -> Table:
    scores = _scores(rows, score)
    if not any(scores):
        return Table(name, (), rows, [], delimiter)
    index = scores.index(max(scores))
    header, below = rows[index][1], rows[index + 1 :]
    refuse_past(MAX_TEXT_CELLS, len(header) * len(below), name, "cells")
    below = [(number, cells + ("",) * (len(header) - len(cells))) for number, cells in below]
    return Table(name, header, below, rows[:index], delimiter)


def _lines(text: str, name: str, delimiter: str) -> Iterator[str]:
    for found in _LINE.finditer(text):
        if len(line := found[0]) > MAX_COLUMNS:
            refuse_past(MAX_COLUMNS, line.count(delimiter), name, "columns")
        yield line


def _records(text: str, name: str, delimiter: str) -> Iterator[tuple[str, ...]]:
    """The last record is `_END`, unless an open quotation mark swallowed it."""
    lines = chain(_lines(text, name, delimiter), [_END])
    for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True):
        yield tuple(map(str.strip, cells))


def _delimiter(text: str, name: str, score: HeaderScore) -> str:
    """The one that shows the best header; with no header, the first that is used."""
    sample = text[:_SAMPLE_LENGTH]
    best = {",": 0}
    for delimiter in _DELIMITERS:
        if delimiter in sample:
            with suppress(csv.Error):
                best[delimiter] = max(_scores(_filled(_records(sample, name, delimiter)), score))
    return max((delimiter for delimiter in _DELIMITERS if delimiter in best), key=best.__getitem__)


def _delimited(text: str, name: str, score: HeaderScore) -> Table:
    refuse_past(MAX_LINES, max(text.count("\n"), text.count("\r")), name, "lines")
    refuse_past(MAX_TEXT_CELLS, max(map(text.count, _DELIMITERS)), name, "cells")
    # Neither Excel's line that names the delimiter nor the fence round pasted text is a row.
    text = re.sub(r'\A"?sep=."?(?=[\r\n])', "", text)
    text = re.sub(r"(?m)^```\w*(?=\r?$)", "", text) if "```" in text else text
    delimiter = _delimiter(text, name, score)
    rows: list[Row] = []
    try:
        rows.extend(_filled(_records(text, name, delimiter)))
    except csv.Error as error:
        raise FileError(
            f"{name} has a cell longer than the limit of {csv.field_size_limit():,} characters "
            f"after row {rows[-1][0] if rows else 0}. Is a quotation mark left open?"
        ) from error
    number, last = rows.pop()
    if last != (_END,):
        raise FileError(f"{name}, row {number}: a quotation mark is opened and never closed.")
    return _table(name, rows, score, delimiter)


def read_tables(
    data: bytes, name: str, score: HeaderScore, encoding: str | None = None
) -> list[Table]:
    """The tables in a file, told by its content and not by its name. Empty sheets are left out."""
    if data.startswith(_OLD_OFFICE_FILE):
        raise FileError(f"{name} is an old Office file or has a password. Save it as plain xlsx.")
    if data.startswith(b"PK\x03\x04"):
        from srmdrill.intake.tables.workbooks import read_sheets

        sheets = {title: list(_filled(rows)) for title, rows in read_sheets(data, name).items()}
        several = sum(map(bool, sheets.values())) > 1
        tables = [
            _table(f"{name}, sheet '{title}'" if several else name, rows, score)
            for title, rows in sheets.items()
        ]
    else:
        tables = [_delimited(decode_text(data, name, encoding), name, score)]
    if not (tables := [table for table in tables if table.header or table.rows]):
        raise FileError(f"{name} is empty.")
    return tables
