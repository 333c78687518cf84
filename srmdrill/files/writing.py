"""The one rule for every write.

A file is replaced or removed only if srmdrill wrote it and nobody has edited it. Anything else
needs `force`, and an input never goes.
"""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from srmdrill.errors import FileError
from srmdrill.files.locking import locked
from srmdrill.files.ownership import LEDGER, digests_in, is_listed, is_sealed
from srmdrill.files.staging import Stage, failing_plainly

# What release 0.1.0 left beside its files when it was killed.
_LEFTOVERS = ".srmdrill-????????????.tmp"


def _identity(path: Path) -> tuple[int, int]:
    """The same for every name and link that a file has."""
    status = path.stat()
    return status.st_dev, status.st_ino


def refuse_to_lose(
    folder: Path, paths: Iterable[Path], *, inputs: Iterable[Path] = (), force: bool
) -> None:
    """An input is a file, or a folder with all in it that srmdrill did not write."""
    read = {_identity(path) for path in inputs if path.exists()}
    listed = digests_in(folder)
    for path in filter(os.path.lexists, paths):
        if path.is_dir():
            raise FileError(f"Cannot write {path}: it is a folder.")
        if path.exists() and not path.is_file():
            raise FileError(f"Cannot write {path}: it is not an ordinary file.")
        ours = path.exists() and (is_listed(path, listed) or is_sealed(path))
        places = [path] if ours else [path, *path.resolve().parents]
        if path.exists() and not read.isdisjoint(map(_identity, places)):
            raise FileError(
                f"{path} is an input of this command, and is never replaced. Write somewhere else."
            )
        if not (ours or force):
            raise FileError(
                f"{path} already exists, and may hold work that would be lost. "
                "Move it, write somewhere else, or replace it with --force."
            )


class Writer:
    """From `writing_in`."""

    def __init__(self, folder: Path, inputs: Iterable[Path], force: bool) -> None:
        self._folder, self._inputs, self._force = folder, list(inputs), force

    def write(
        self,
        paths: Sequence[Path],
        contents: Iterable[bytes],
        *,
        remove: Sequence[Path] = (),
        ledger: bool = False,
    ) -> None:
        """All or nothing. The contents are taken one at a time, and need not fit in memory."""
        stage = Stage(self._folder)
        self._refuse_to_lose([*paths, *remove])
        try:
            # First, since where letter case is ignored Ana.html is also the new ana.html.
            for path in remove:
                stage.add(path, None)
            for path, content in zip(paths, contents, strict=True):
                stage.add(path, content)
            if ledger:
                stage.add(self._folder / LEDGER, "\n".join([*sorted(stage.digests), ""]).encode())
            # Making the contents can take long enough for somebody to save a file.
            self._refuse_to_lose([*paths, *remove])
            stage.commit()
        finally:
            stage.clear()
        for parent in {path.parent for path in paths}:
            for leftover in parent.glob(_LEFTOVERS):
                leftover.unlink()

    def _refuse_to_lose(self, paths: Sequence[Path]) -> None:
        refuse_to_lose(self._folder, paths, inputs=self._inputs, force=self._force)


def _remove_if_empty(folders: Iterable[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()


@contextmanager
def writing_in(folder: Path, *, inputs: Iterable[Path] = (), force: bool) -> Iterator[Writer]:
    """Other writers wait, so what is read from the folder meanwhile stays true."""
    if folder.exists() and not folder.is_dir():
        raise FileError(f"Cannot write in {folder}: it is a file, not a folder.")
    with ExitStack() as stack:
        with failing_plainly(folder):
            new = [place for place in (folder, *folder.parents) if not place.resolve().exists()]
            folder.mkdir(parents=True, exist_ok=True)
            stack.callback(_remove_if_empty, new)
            stack.enter_context(locked(folder))
            Stage(folder).clear()
        yield Writer(folder, inputs, force)


def write_file(path: Path, content: bytes, *, inputs: Iterable[Path] = (), force: bool) -> None:
    with writing_in(path.parent, inputs=inputs, force=force) as writer:
        writer.write([path], [content])
