"""CSV, TSV, xlsx and ods files as rows of text, within stated limits."""

from srmdrill.intake.tables.grid import Grid, Row
from srmdrill.intake.tables.limits import MAX_FILE_BYTES

__all__ = ["MAX_FILE_BYTES", "Grid", "Row"]
