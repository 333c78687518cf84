"""Grading answer files, and what is made from the marks."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Literal

from srmdrill.api.storing import AnyPath, Plugins, load
from srmdrill.grading.marker import Marker
from srmdrill.grading.overrides import Overrides, beside
from srmdrill.grading.results import Results, mark_class
from srmdrill.intake.answers import read_submissions
from srmdrill.problems.catalog import Catalog
from srmdrill.progress import Track, silently
from srmdrill.sets.building import Builder
from srmdrill.sets.model import ProblemSet


def grade(
    problem_set: ProblemSet | AnyPath,
    *files: AnyPath,
    id_column: str | None = None,
    columns: Mapping[str, str] | None = None,
    keep: Literal["last", "first"] = "last",
    encoding: str | None = None,
    overrides: AnyPath | None = None,
    plugins: Plugins = (),
    track: Track = silently,
) -> Results:
    """Mark answer files, folders and zips.

    Given the path week4.json, the overrides in week4.overrides.toml apply unless others are named.
    """
    opened = load(problem_set)
    overrides_path = None if overrides is None else Path(overrides)
    if overrides_path is None and not isinstance(problem_set, ProblemSet):
        overrides_path = beside(Path(problem_set))
    changes = Overrides(opened, overrides_path)
    paths = [Path(file) for file in files]
    intake = read_submissions(
        paths, opened, id_column=id_column, columns=columns, keep=keep, encoding=encoding
    )
    return mark_class(intake, Marker(opened, Catalog(plugins)), changes, track)


def write_reports(
    results: Results,
    folder: AnyPath,
    *,
    force: bool = False,
    sources: Iterable[AnyPath] = (),
    plugins: Plugins = (),
    track: Track = silently,
) -> list[Path]:
    """Write the class report, the marks, the gradebook files and the feedback pages.

    Earlier reports are replaced. Any other file in the way, or an edited report, is replaced only
    with `force`, and never if it is a set or is among `sources`, the files that were graded.
    """
    from srmdrill.reports.folder import write_folder

    builder, kept = Builder(Catalog(plugins)), [Path(source) for source in sources]
    return write_folder(results, Path(folder), builder, sources=kept, force=force, track=track)


def remedial(
    results: Results,
    *,
    count: int | None = None,
    seed: int | str | None = None,
    plugins: Plugins = (),
    track: Track = silently,
) -> ProblemSet | None:
    """Fresh problems on which each student's own mistakes can recur. None if nobody needs any."""
    from srmdrill.reports.remedial import remedial_set

    return remedial_set(results, Catalog(plugins), count=count, seed=seed, track=track)
