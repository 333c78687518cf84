"""Telling the reports that an earlier grading wrote from anybody's work.

A folder of reports holds a hidden ledger with the SHA-256 of each. A report that has been edited or
saved over is no longer ours.
"""

from collections.abc import Set
from hashlib import file_digest
from pathlib import Path

from srmdrill.files import MEBIBYTE, read_bytes

LEDGER = ".srmdrill-reports"


def digests_in(folder: Path) -> set[str]:
    ledger = folder / LEDGER
    return (
        set(read_bytes(ledger, 64 * MEBIBYTE).decode("latin-1").split())
        if ledger.is_file()
        else set()
    )


def is_listed(path: Path, digests: Set[str]) -> bool:
    if not digests or not path.is_file():
        return False
    try:
        with path.open("rb") as file:
            return file_digest(file, "sha256").hexdigest() in digests
    except OSError:
        return False
