"""The numbers that a statement prints, and which of them stand side by side in its tables."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

# With a lone digit first, the search skips quickly over words.
_NUMBER = re.compile(r"[0-9][0-9]*(?:\.[0-9]+)?")
_CELL = re.compile(r"[\s$]*(-?\d+(?:\.\d+)?)[\s$\\%]*")


@lru_cache(maxsize=4096)
def _cells(line: str) -> list[float | None]:
    """A row of a table, of a matrix or of a program's output, aligned from the right."""
    cells = re.split(r"[|&]", line.strip("|\\ ")) if "|" in line or "&" in line else line.split()
    return [float(cell[1]) if cell else None for cell in map(_CELL.fullmatch, reversed(cells))]


def printed_numbers(statement: str) -> dict[float, Sequence[float]]:
    """Each size, with the values that are above, below or beside it."""
    beside: dict[float, Sequence[float]] = dict.fromkeys(map(float, _NUMBER.findall(statement)), ())
    lines = statement.replace("\\\\", "\n").split("\n")
    rows = [_cells(x) if "|" in x or "&" in x or "  " in x else [] for x in lines]
    pairs = [pair for row in rows if row for pair in pairwise(row)]
    for upper, lower in pairwise(rows):
        if upper and lower:
            pairs += zip(upper, lower, strict=False)
    for first, second in pairs:
        if first is not None and second is not None:
            beside[abs(first)] = (*beside.get(abs(first), ()), second)
            beside[abs(second)] = (*beside.get(abs(second), ()), first)
    return beside
