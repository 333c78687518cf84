"""Opening and saving sets."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias

from srmdrill.problems.catalog import Catalog
from srmdrill.sets.model import ProblemSet
from srmdrill.sets.store import read_set, write_set

AnyPath: TypeAlias = str | os.PathLike[str]
# One plug-in folder, or several.
Plugins: TypeAlias = AnyPath | Iterable[AnyPath]


def load(source: AnyPath | ProblemSet) -> ProblemSet:
    """The set in a file. A set that is already open is returned as it is."""
    return source if isinstance(source, ProblemSet) else read_set(Path(source))


def save(problem_set: ProblemSet, path: AnyPath, *, force: bool = False) -> None:
    """A set is the only key to its sheets, so an existing one is replaced only with `force`."""
    write_set(problem_set, Path(path), force=force)


def files_read(*sources: AnyPath | ProblemSet | None, plugins: Plugins) -> list[Path]:
    """A job's inputs: those of `sources` that are paths, and the plug-ins' types and templates."""
    return [Path(source) for source in sources if isinstance(source, str | os.PathLike)] + [
        file
        for folder in Catalog(plugins).folders
        for file in folder.iterdir()
        if file.suffix in (".py", ".j2")
    ]
