"""Changing several files of a folder all at once or not at all."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from os.path import lexists
from pathlib import Path
from typing import NamedTuple

import msgspec

from srmdrill.errors import FileError
from srmdrill.files.ownership import digest_of

STAGE = ".srmdrill-stage"


class _Change(NamedTuple):
    # From the folder.
    name: str
    # Of the new content; None where the file is removed.
    digest: str | None
    existed: bool


@contextmanager
def failing_plainly(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        in_use = isinstance(error, PermissionError) and path.is_file()
        advice = " If it is open in another program, close it." if in_use else ""
        raise FileError(f"Cannot write {path}: {error.strerror or error}.{advice}") from error


class Stage:
    """A hidden folder for the new files, copies of the old, and a journal while they change places.

    Whatever stops a change, `clear` takes it back: at once, or in the next run after a kill.
    """

    def __init__(self, folder: Path) -> None:
        self._folder, self._room = folder, folder / STAGE
        self._journal = self._room / "journal"
        self._changes: list[_Change] = []

    def _new(self, index: int) -> Path:
        return self._room / f"new-{index}"

    def _old(self, index: int) -> Path:
        return self._room / f"old-{index}"

    @property
    def digests(self) -> set[str]:
        return {change.digest for change in self._changes if change.digest}

    def add(self, path: Path, content: bytes | None) -> None:
        """With no content, the file is to be removed."""
        with failing_plainly(path):
            self._room.mkdir(exist_ok=True)
            if content is not None:
                (new := self._new(len(self._changes))).write_bytes(content)
                if path.exists():
                    shutil.copymode(path, new)
        digest = None if content is None else sha256(content).hexdigest()
        self._changes.append(_Change(str(path.relative_to(self._folder)), digest, lexists(path)))

    def commit(self) -> None:
        # One file changes in one step, and needs no way back.
        if several := len(self._changes) > 1:
            with failing_plainly(self._folder):
                self._keep_a_way_back()
        for index, change in enumerate(self._changes):
            with failing_plainly(path := self._folder / change.name):
                if change.digest is None:
                    path.unlink()
                else:
                    path.parent.mkdir(exist_ok=True)
                    self._new(index).replace(path)
        if several:
            self._journal.unlink()

    def _keep_a_way_back(self) -> None:
        for index, change in enumerate(self._changes):
            if change.existed:
                with failing_plainly(path := self._folder / change.name):
                    shutil.copy2(path, self._old(index), follow_symlinks=False)
        (draft := self._room / "draft").write_bytes(msgspec.json.encode(self._changes))
        draft.replace(self._journal)

    def _take_back(self, index: int, change: _Change) -> None:
        path = self._folder / change.name
        # The journal may be old: a file that somebody has changed since is theirs.
        if self._new(index).exists() or digest_of(path) != change.digest:
            return
        with failing_plainly(path):
            if not change.existed:
                path.unlink()
                if path.parent != self._folder:
                    with suppress(OSError):
                        path.parent.rmdir()
            elif lexists(self._old(index)):
                self._old(index).replace(path)

    def clear(self) -> None:
        if self._journal.exists():
            changes = msgspec.json.decode(self._journal.read_bytes(), type=list[_Change])
            for index, change in reversed(list(enumerate(changes))):
                # A folder can come from anyone, so its journal has no say outside it.
                if (
                    (self._folder / change.name)
                    .parent.resolve()
                    .is_relative_to(self._folder.resolve())
                ):
                    self._take_back(index, change)
            self._journal.unlink()
        if self._room.exists():
            shutil.rmtree(self._room)
