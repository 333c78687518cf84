"""Saying why a file or a row gets no mark."""


class Unplaceable(Exception):
    """Raised with the reason why the file or the row in hand gets no mark."""


def quoted(text: str) -> str:
    """A user's text, short and on one line, for a message."""
    line = " ".join(text[:200].split())
    return f"'{line if len(line) <= 60 else line[:59] + '…'}'"
