"""The files in folders and zips, and what a file's name says about its student."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath

from srmdrill.errors import FileError
from srmdrill.files import read_bytes
from srmdrill.intake.identity import Identity, one_line, words
from srmdrill.intake.own_reports import digests_in, is_listed
from srmdrill.intake.tables import MAX_FILE_BYTES
from srmdrill.intake.tables.archives import Archive, member_name
from srmdrill.intake.tables.limits import MAX_FILES, refuse_past

_SYSTEM_FILE = re.compile(r"\.[^.].*|~\$.*|__MACOSX|Thumbs\.db|desktop\.ini")
_SAYS_NOTHING = re.compile(
    r"\b(?:my )?(?:answers?(?: ?sheet)?|responses?|solutions?|submission|untitled|onlinetext"
    r"|(?:hw|homework|quiz|week|assignment|exam|sheet)(?:\d+| \d{1,2}| 20\d\d)?)\b"
)
# How the LMSs name the files in a bulk download, and how a browser names a second copy.
_FROM_MOODLE = re.compile(r"(.+?)_\d+_assignsubmission_")
_FROM_CANVAS = re.compile(r"([^_]+)_(?:LATE_|late_)?(\d+)_[1-9]\d{2,}_.")
_COPY = re.compile(r" ?\(\d{1,2}\)$|\.txt$")


def telling_words(name: str) -> str:
    """The words of a file's name that may say whose it is: `0429` in `week4_0429_answers`."""
    return " ".join(_SAYS_NOTHING.sub("", words(name)).split())


@dataclass(frozen=True)
class Source:
    """`name` is for messages; `path` runs from the folder or the zip that was named."""

    name: str
    path: PurePosixPath
    read: Callable[[], bytes]

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    @property
    def owner(self) -> Identity:
        """The file's name, or its folder's where the file is called something like answers.txt."""
        for part in self.path.parts:
            if named := _FROM_MOODLE.match(part):
                return {"student": named[1]}
        if named := _FROM_CANVAS.match(self.path.name):
            return {"student": named[2], "canvas_id": named[2], "name": named[1]}
        stem = _COPY.sub("", self.path.stem).strip() or self.path.stem
        in_own_folder = len(self.path.parts) > 1 and not telling_words(stem)
        return {"student": self.path.parent.name if in_own_folder else stem}

    @property
    def names_nobody(self) -> bool:
        return not telling_words(self.owner["student"])


def _is_wanted(path: PurePosixPath) -> bool:
    return not any(map(_SYSTEM_FILE.fullmatch, path.parts))


def _printable(name: str) -> str:
    """A file's name may hold bytes that are not text."""
    return one_line(name.encode(errors="replace").decode())


def _refuse(message: str) -> bytes:
    raise FileError(message)


def _on_disk(path: Path, inner: str) -> Source:
    read = partial(read_bytes, path, MAX_FILE_BYTES)
    return Source(_printable(str(path)), PurePosixPath(_printable(inner)), read)


def _in_folder(root: Path) -> Iterator[Source]:
    errors: list[OSError] = []
    reports: set[str] = set()
    for folder, subfolders, files in os.walk(root, onerror=errors.append):
        reports |= digests_in(Path(folder))
        subfolders[:] = sorted(name for name in subfolders if not _SYSTEM_FILE.fullmatch(name))
        links = [name for name in subfolders if Path(folder, name).is_symlink()]
        # By stem, so that "ana (1).txt" comes after "ana.txt".
        for name in sorted(files + links, key=os.path.splitext):
            path = Path(folder, name)
            source = _on_disk(path, path.relative_to(root).as_posix())
            if not _is_wanted(source.path) or is_listed(path, reports):
                continue
            # Opening a pipe would wait for ever.
            refusal = partial(_refuse, f"{source.name} is not an ordinary file.")
            yield source if path.is_file() else Source(source.name, source.path, refusal)
    for error in errors:
        name = _printable(str(error.filename))
        refusal = partial(_refuse, f"Cannot read {name}: {error.strerror}.")
        yield Source(name, PurePosixPath(), refusal)


def sources_at(path: Path) -> list[Source]:
    if not path.is_dir():
        return [_on_disk(path, path.name)]
    sources = list(islice(_in_folder(path), MAX_FILES + 1))
    refuse_past(MAX_FILES, len(sources), str(path), "files")
    return sources


def sources_in_zip(source: Source) -> list[Source]:
    archive = Archive(source.read(), source.name)
    members = sorted(archive.members, key=lambda member: os.path.splitext(member.filename))
    return [
        Source(f"{source.name}/{inner}", inner, partial(archive.read, member))
        for member in members
        if _is_wanted(inner := PurePosixPath(one_line(member_name(member))))
    ]
