"""CSV, TSV, xlsx and ods files as rows of text, within stated limits."""

from srmdrill.intake.tables.limits import MAX_FILE_BYTES
from srmdrill.intake.tables.reading import Row, Table, read_tables

__all__ = ["MAX_FILE_BYTES", "Row", "Table", "read_tables"]
