"""A look through a workbook's XML before it is loaded.

A file of a few kilobytes can describe billions of cells, and the loader would make room for them
all. The loader also drops two things that change an answer: a percentage format, and a formula that
has no stored value.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import TypeAlias
from xml.parsers import expat

from srmdrill.errors import FileError
from srmdrill.intake.tables.limits import MAX_UNPACKED_BYTES, MAX_WORKBOOK_CELLS, refuse_past

# A row and a column, counted from one.
Place: TypeAlias = tuple[int, int]
Attributes: TypeAlias = dict[str, str]

_MAX_DEPTH = 100
_BUILT_IN_PERCENT_FORMATS = ("9", "10")


@dataclass
class SheetNotes:
    percentages: set[Place] = field(default_factory=set)
    formulas: dict[Place, str] = field(default_factory=dict)


@cache
def _column_number(letters: str) -> int:
    return sum((ord(c) - 64) * 26**place for place, c in enumerate(reversed(letters.upper()[:8])))


class _Survey(ABC):
    def __init__(self, name: str) -> None:
        self.name = name
        self.sheets: dict[str, SheetNotes] = {}
        self.cells = self.characters = 0
        self.begin_sheet("")

    def begin_sheet(self, key: str) -> None:
        self.notes = self.sheets[key] = SheetNotes()
        self.row = self.column = self.height = self.width = 0

    def reach(self, row: int, column: int) -> None:
        if row > self.height or column > self.width:
            self.cells -= self.height * self.width
            self.height, self.width = max(row, self.height), max(column, self.width)
            self.cells += self.height * self.width
            unit = "cells, counting from A1 to its last value"
            refuse_past(MAX_WORKBOOK_CELLS, self.cells, self.name, unit)

    def count_text(self, characters: int) -> None:
        self.characters += characters
        refuse_past(MAX_UNPACKED_BYTES, self.characters, self.name, "characters")

    @abstractmethod
    def start(self, tag: str, attributes: Attributes) -> None: ...

    @abstractmethod
    def text(self, text: str) -> None: ...

    def refuse_as_odd(self, *_: object) -> None:
        raise FileError(f"{self.name} is not an ordinary workbook.")

    def walk(self, xml: bytes) -> None:
        open_tags: list[str] = []

        def start(tag: str, attributes: Attributes) -> None:
            open_tags.append(tag)
            if len(open_tags) > _MAX_DEPTH:
                self.refuse_as_odd()
            self.start(tag, attributes)

        # A cell takes two tags and their two ends.
        refuse_past(MAX_WORKBOOK_CELLS, xml.count(b"<") // 4, self.name, "cells")
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = start
        parser.EndElementHandler = lambda _: open_tags.pop()
        parser.CharacterDataHandler = self.text
        parser.EntityDeclHandler = self.refuse_as_odd
        parser.Parse(xml, True)


class _XlsxSurvey(_Survey):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.tag = ""
        self.cell: Attributes = {}
        self.string_lengths: list[int] = []
        self.percent_formats = set(_BUILT_IN_PERCENT_FORMATS)
        self.styles = 0
        self.percent_styles: set[str | None] = set()
        self.sheet_links: dict[str, str] = {}
        self.link_targets: dict[str, str] = {}

    def start(self, tag: str, attributes: Attributes) -> None:
        self.tag = tag = tag.rpartition(":")[2] if ":" in tag else tag
        if tag == "c":
            self.cell = attributes
            self.column += 1
            if reference := attributes.get("r"):
                letters = reference.rstrip("0123456789")
                self.row, self.column = int(reference[len(letters) :]), _column_number(letters)
        elif tag in ("v", "is", "f"):
            self.reach(self.row, self.column)
        elif tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 1)), 0
        else:
            self.start_outside_cells(tag, attributes)

    def start_outside_cells(self, tag: str, attributes: Attributes) -> None:
        match tag:
            case "si":
                self.string_lengths.append(0)
            case "sst":
                strings = int(attributes.get("uniqueCount", 0))
                refuse_past(MAX_WORKBOOK_CELLS, strings, self.name, "cells")
            case "numFmt" if "%" in re.sub(r'"[^"]*"|\\.', "", attributes["formatCode"]):
                self.percent_formats.add(attributes["numFmtId"])
            case "cellXfs":
                self.styles = 0
                self.percent_styles.clear()
            case "xf":
                if attributes.get("numFmtId") in self.percent_formats:
                    self.percent_styles.add(str(self.styles))
                self.styles += 1
            case "sheet":
                link = next((v for key, v in attributes.items() if key.endswith(":id")), "")
                self.sheet_links[attributes["name"]] = link
            case "Relationship":
                self.link_targets[attributes["Id"]] = attributes["Target"]

    def text(self, text: str) -> None:
        if self.tag == "v" and not text.isspace():
            if self.notes.formulas:
                self.notes.formulas.pop((self.row, self.column), None)
            if self.cell.get("t") == "s":
                self.count_text(self.string_lengths[int(text)])
            elif self.cell.get("s") in self.percent_styles:
                self.notes.percentages.add((self.row, self.column))
        elif self.tag == "f" and not text.isspace():
            self.notes.formulas[self.row, self.column] = f"={text}"
        elif self.tag == "t" and self.string_lengths and not self.cell:
            self.string_lengths[-1] += len(text)


def survey_xlsx(parts: Mapping[str, bytes], name: str) -> dict[str, SheetNotes]:
    """Notes on each sheet, by its name."""
    survey = _XlsxSurvey(name)
    first = ("sharedstrings.xml", "styles.xml")
    for path in sorted(parts, key=lambda path: not path.lower().endswith(first)):
        if path.endswith((".xml", "workbook.xml.rels")):
            survey.begin_sheet(path.rpartition("/")[2])
            survey.walk(parts[path])
    return {
        sheet: survey.sheets.get(survey.link_targets[link].rpartition("/")[2], SheetNotes())
        for sheet, link in survey.sheet_links.items()
    }


class _OdsSurvey(_Survey):
    """Here `row` and `column` are the last of a run of repeated rows or cells."""

    rows = columns = 1

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag in ("table:table-cell", "table:covered-table-cell"):
            self.columns = abs(int(attributes.get("table:number-columns-repeated", 1)))
            self.column += self.columns
            if any(key.startswith("office:") or key == "table:formula" for key in attributes):
                self.reach(self.row, self.column)
                self.count_text(self.rows * self.columns * sum(map(len, attributes.values())))
            if attributes.get("office:value-type") == "percentage":
                self.notes.percentages.update(
                    (self.row - up, self.column - left)
                    for up in range(self.rows)
                    for left in range(self.columns)
                )
        elif tag == "table:table-row":
            self.rows = abs(int(attributes.get("table:number-rows-repeated", 1)))
            self.row, self.column = self.row + self.rows, 0
        elif tag == "table:table":
            self.begin_sheet(attributes.get("table:name", ""))
        elif tag == "text:s":
            self.count_text(self.rows * self.columns * abs(int(attributes.get("text:c", 1))))

    def text(self, text: str) -> None:
        if not text.isspace():
            self.count_text(self.rows * self.columns * len(text))


def survey_ods(parts: Mapping[str, bytes], name: str) -> dict[str, SheetNotes]:
    """Notes on each sheet, by its name."""
    survey = _OdsSurvey(name)
    survey.walk(parts["content.xml"])
    return survey.sheets
