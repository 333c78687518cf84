"""The sheets of an xlsx or ods workbook, with each cell as the text that was typed."""

import io
import zipfile
from xml.parsers.expat import ExpatError

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum

from srmdrill.errors import FileError
from srmdrill.intake.tables.archives import Archive
from srmdrill.intake.tables.survey import SheetNotes, survey_ods, survey_xlsx


def _cell_text(cell: object) -> str:
    if isinstance(cell, float):
        # A spreadsheet keeps fifteen figures; the rest is binary noise. A date comes out as
        # 2027-03-04, which no reader takes for a number.
        return f"{cell:.15g}"
    return cell.value if isinstance(cell, CellError) else str(cell).strip()


def _rows(workbook: CalamineWorkbook, sheet: str, notes: SheetNotes) -> list[list[str]]:
    loaded = workbook.get_sheet_by_name(sheet, load_merged_cells=False)
    cells = loaded.to_python(skip_empty_area=False, preserve_errors=True)
    rows = [list(map(_cell_text, row)) for row in cells]
    for row, column in notes.percentages:
        if isinstance(value := cells[row - 1][column - 1], int | float):
            rows[row - 1][column - 1] = f"{value * 100:.15g}%"
    for (row, column), formula in notes.formulas.items():
        rows += [[] for _ in range(row - len(rows))]
        rows[row - 1] += [""] * (column - len(rows[row - 1]))
        rows[row - 1][column - 1] = formula
    return rows


def read_sheets(data: bytes, name: str) -> dict[str, list[list[str]]]:
    """Each sheet's rows from A1, by the sheet's name."""
    archive = Archive(data, name)
    parts = {
        member.filename: archive.read(member)
        for member in archive.members
        if member.filename.endswith((".xml", ".rels", "mimetype"))
    }
    try:
        notes = (survey_ods if "content.xml" in parts else survey_xlsx)(parts, name)
        # The loader gets only the bytes that were measured, whatever else the zip holds.
        measured = io.BytesIO()
        with zipfile.ZipFile(measured, "w") as copy:
            while parts:
                copy.writestr(*parts.popitem())
        measured.seek(0)
        workbook = CalamineWorkbook.from_filelike(measured)
        return {
            sheet.name: _rows(workbook, sheet.name, notes.get(sheet.name, SheetNotes()))
            for sheet in workbook.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet
        }
    except (CalamineError, ExpatError, LookupError, ValueError, OverflowError, OSError) as error:
        raise FileError(f"{name} is damaged, or is not an xlsx or ods workbook.") from error
