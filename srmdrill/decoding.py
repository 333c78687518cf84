"""Bytes to text."""

from contextlib import suppress

from srmdrill.errors import FileError

# What Excel and Notepad save.
_ENCODINGS = ["utf_16", "utf_32", "cp1252", "cp1251", "gb18030", "cp932"]
# A few signs such as × or ¾ among digits look like noise to the library, but are usually Western.
_WESTERN_ALLOWANCE = 0.4


def decode_text(data: bytes, name: str, encoding: str | None = None) -> str:
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff")
        except (LookupError, UnicodeError) as error:
            raise FileError(f"{name} cannot be read as {encoding}.") from error
    # Left to guess, the library takes a short UTF-8 file such as "1a: −2" for Cyrillic.
    with suppress(UnicodeDecodeError):
        if b"\0" not in data:
            return data.decode("utf-8-sig")
    from charset_normalizer import from_bytes

    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0)
    text = str(
        min(
            matches,
            key=lambda m: m.chaos - _WESTERN_ALLOWANCE * ("cp1252" in m.could_be_from_charset),
            default="\0",
        )
    )
    if "\0" in text:
        raise FileError(f"{name} is not text. Save it as UTF-8 text, CSV or xlsx.")
    return text
