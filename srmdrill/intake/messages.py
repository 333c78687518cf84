"""Saying how a file was read, and why a row was not."""

from collections.abc import Iterable, Sequence


class Unplaceable(Exception):
    """Raised with the reason why the file or the row in hand gets no mark."""


def quoted(text: str) -> str:
    """A user's text, short and on one line, for a message."""
    line = " ".join("".join(c if c.isprintable() else " " for c in text[:200]).split())
    return f"'{line if len(line) <= 60 else line[:59] + '…'}'"


def quoted_row(cells: Iterable[str]) -> str:
    return quoted(", ".join(filter(None, cells)))


def rows_named(numbers: Iterable[int]) -> str:
    """Such as `row 4` or `rows 2–5, 9`."""
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    named = ", ".join(str(first) if first == last else f"{first}–{last}" for first, last in runs)
    return f"row {named}" if named.isdigit() else f"rows {named}"


def columns_named(header: Sequence[str], indexes: Iterable[int]) -> str:
    """Such as `columns 'Name' and 3`, where the third has no heading."""
    *others, last = (
        quoted(header[index]) if any(header[index : index + 1]) else str(index + 1)
        for index in sorted(set(indexes))
    )
    return f"columns {', '.join(others)} and {last}" if others else f"column {last}"


def first_few(names: Sequence[str], joint: str = ", ", most: int = 3) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return joint.join(names[:most]) + more
