"""Bytes to text."""

from contextlib import suppress
from typing import NamedTuple

from srmdrill.errors import FileError

# What Excel and Notepad save most often. A few names are too little text to choose among more.
_CANDIDATES = ["utf_16", "utf_32", "cp1252", "cp1251", "gb18030", "cp932"]


class Decoded(NamedTuple):
    text: str
    # The encoding, if it is a guess.
    guess: str | None = None


def decode(data: bytes, name: str, encoding: str | None = None) -> Decoded:
    """`encoding` is only for what is not UTF-8, so that it can be given for a whole folder."""
    with suppress(UnicodeDecodeError):
        if b"\0" not in data:
            return Decoded(data.decode("utf-8-sig"))
    from charset_normalizer import from_bytes

    candidates = ["utf_16", encoding] if encoding else _CANDIDATES
    match = from_bytes(data, cp_isolation=candidates, threshold=1.0).best()
    if match is None or "\0" in str(match):
        kind = f"{encoding} text" if encoding else "text"
        raise FileError(f"{name} is not {kind}. Save it as UTF-8 text, CSV or xlsx.")
    return Decoded(str(match), None if encoding or match.bom else match.encoding)


def decode_text(data: bytes, name: str) -> str:
    return decode(data, name).text
