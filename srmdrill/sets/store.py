"""The set file: JSON with a format version."""

import re
from pathlib import Path

import msgspec

from srmdrill.answers import LETTERS
from srmdrill.errors import FileError
from srmdrill.files import MEBIBYTE, read_bytes, write_files
from srmdrill.sets.model import FORMAT_VERSION, Part, ProblemSet

LARGEST_FILE = 768 * MEBIBYTE

_HANDOUTS = (".pdf", ".tex", ".html", ".htm", ".md", ".txt", ".docx")
_NUMBER = r"-?\d{1,400}(?:\.\d{1,40}|/[1-9]\d{0,40})?"
_ITEMS = r"\{[^{}\n]*\}"
_VALUES = {
    kind: re.compile(f"(?:{value}\n)+")
    for kind, value in {
        "number": _NUMBER,
        "count": _NUMBER,
        "choice": "[A-Z]",
        "set": _ITEMS,
        "partition": f"{_ITEMS}(?: {_ITEMS})*",
        "vector": rf"\({_NUMBER}(?:, {_NUMBER})*\)",
    }.items()
}


class _Versioned(msgspec.Struct):
    format: int


def _is_sound(part: Part) -> bool:
    values = [wrong.value for wrong in part.wrong + (part.followed or ())]
    values += (part.key, *part.also_right, *part.from_rounded, *(part.band or ()))
    if part.kind == "choice" and not set(values) <= set(LETTERS[: len(part.options)]):
        return False
    return bool(_VALUES[part.kind].fullmatch("\n".join(values) + "\n"))


def _refuse_other_format(version: int, name: str) -> None:
    if version > FORMAT_VERSION:
        raise FileError(
            f"{name} was written by a newer srmdrill (format {version}; this one reads up to "
            f"{FORMAT_VERSION}). Upgrade srmdrill to open it."
        )
    if version < 1:
        raise FileError(f"{name} is damaged: there is no format {version}.")


def decode_set(data: bytes, name: str) -> ProblemSet:
    data = data.removeprefix(b"\xef\xbb\xbf")
    try:
        problem_set = msgspec.json.decode(data, type=ProblemSet)
    except (ValueError, RecursionError, msgspec.DecodeError) as damage:
        try:
            _refuse_other_format(msgspec.json.decode(data, type=_Versioned).format, name)
        except (ValueError, RecursionError, msgspec.DecodeError) as error:
            raise FileError(f"{name} is not a set file, or is damaged: {error}.") from error
        raise FileError(f"{name} is damaged: {damage}.") from damage
    _refuse_other_format(problem_set.format, name)
    for sheet in problem_set.sheets:
        for number, problem in enumerate(sheet.problems, 1):
            if not all(map(_is_sound, problem.parts)):
                raise FileError(f"{name} is damaged: an answer to problem {number} cannot be read.")
    # Format 2 only added fields, and each has a default.
    return msgspec.structs.replace(problem_set, format=FORMAT_VERSION)


def encode_set(problem_set: ProblemSet) -> bytes:
    return msgspec.json.encode(problem_set) + b"\n"


def read_set(path: Path) -> ProblemSet:
    return decode_set(read_bytes(path, LARGEST_FILE), str(path))


def write_set(problem_set: ProblemSet, path: Path, *, replace: bool) -> None:
    if path.suffix.lower() in _HANDOUTS and not (path.is_file() and holds_a_set(path)):
        raise FileError(
            f"A set holds the key, and {path.name} looks like a handout. End the name in .json; "
            "export makes worksheets from that."
        )
    write_files({path: encode_set(problem_set)}, replace=replace)


def holds_a_set(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(re.match(rb'(\xef\xbb\xbf)?\s*\{\s*"format"', file.read(64)))
