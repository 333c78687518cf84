"""The numbers that a statement prints, and which of them stand side by side in its tables."""

import re
from itertools import pairwise

_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_CELL = re.compile(r"[\s$]*(-?\d+(?:\.\d+)?)[\s$\\%]*")


def _cells(line: str) -> list[float | None]:
    """A row of a table, of a matrix or of a program's output, aligned from the right."""
    if "|" not in line and "&" not in line and "  " not in line:
        return []
    cells = re.split(r"[|&]", line.strip("|\\ ")) if "|" in line or "&" in line else line.split()
    return [float(cell[1]) if cell else None for cell in map(_CELL.fullmatch, reversed(cells))]


def printed_numbers(statement: str) -> dict[float, list[float]]:
    """Each size, with the values that are above, below or beside it."""
    beside: dict[float, list[float]] = {float(x): [] for x in _NUMBER.findall(statement)}
    rows = [_cells(line) for line in statement.replace("\\\\", "\n").splitlines()]
    pairs = [pair for row in rows for pair in pairwise(row)]
    pairs += [pair for upper, lower in pairwise(rows) for pair in zip(upper, lower, strict=False)]
    for first, second in pairs:
        if first is not None and second is not None:
            beside.setdefault(abs(first), []).append(second)
            beside.setdefault(abs(second), []).append(first)
    return beside
