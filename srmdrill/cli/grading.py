"""The grade command."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import srmdrill
from srmdrill.cli import console
from srmdrill.cli.console import FILE
from srmdrill.errors import SrmdrillError

if TYPE_CHECKING:
    from srmdrill.grading.results import Results

MOST_NOTICES_TOLD = 30


@click.command()
@click.argument("set_file", metavar="SET.json", type=FILE)
@click.argument("files", metavar="FILE_OR_FOLDER...", nargs=-1, required=True, type=FILE)
@click.option(
    "-o", "--output", type=FILE, metavar="FOLDER", help="Write reports and gradebook files here."
)
@click.option("--feedback", is_flag=True, help="Give every student's feedback, however many.")
@click.option("--id-column", metavar="HEADER", help="The column that identifies the student.")
@click.option("--column", multiple=True, metavar="HEADER=LABEL", help="Map a column to a part.")
@click.option(
    "--keep",
    type=click.Choice(["last", "first"]),
    default="last",
    show_default=True,
    help="Which of a student's two rows counts.",
)
@console.encoding_option
@click.option("--overrides", type=FILE, help="Changes to marks. [default: SET.overrides.toml]")
@click.option(
    "--remedial", type=FILE, metavar="NEW.json", help="Draw problems on each student's mistakes."
)
@click.option("-n", "--count", type=int, help="The number of remedial problems for each student.")
@click.option("--seed", help="The same seed gives the same remedial set.")
@console.force_option
@console.json_option
@console.plugins_option
def grade(
    set_file: Path,
    files: tuple[Path, ...],
    output: Path | None,
    feedback: bool,
    column: tuple[str, ...],
    remedial: Path | None,
    count: int | None,
    seed: str | None,
    force: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Mark answer files, and name the mistakes behind wrong answers."""
    if remedial:
        _check_remedial_path(remedial, set_file, files, force)
    elif count is not None or seed is not None:
        raise SrmdrillError("--count and --seed go with --remedial.")
    columns = console.pairs(column, "HEADER=LABEL", str.rpartition) or None
    results = srmdrill.grade(set_file, *files, columns=columns, **options, track=console.track)
    _print(results, as_json, feedback)
    if not results.students:
        reasons = [f"{row.source}: {row.reason}" for row in results.unplaced[:1]]
        raise SrmdrillError(" ".join(["No answers could be marked.", *reasons]))
    shared = {"plugins": options["plugins"], "track": console.track}
    if output:
        from srmdrill.reports.gradebooks import scaling_notice

        written = srmdrill.write_reports(results, output, force=force, sources=files, **shared)
        if scaling := scaling_notice(results.students):
            console.tell(scaling)
        console.tell(f"Wrote {len(written):,} files in {output}. Start with {written[0]}.")
    if remedial:
        from srmdrill.decimals import counted

        if problem_set := srmdrill.remedial(results, count=count, seed=seed, **shared):
            srmdrill.save(problem_set, remedial, force=force)
            students = counted(len(problem_set.sheets), "student")
            console.tell(f"Wrote remedial problems for {students} to {remedial}.")
        else:
            console.tell(f"Nobody needs remedial problems, so {remedial} was not written.")


def _check_remedial_path(path: Path, set_file: Path, files: tuple[Path, ...], force: bool) -> None:
    from srmdrill.files import refuse_to_replace
    from srmdrill.reports.folder import is_among
    from srmdrill.sets.store import holds_a_set

    if path.is_file() and is_among(path, [set_file] if holds_a_set(path) else files):
        raise SrmdrillError(f"{path} is being graded. Give the remedial set another name.")
    if not force:
        refuse_to_replace(path)


def _print(results: "Results", as_json: bool, feedback: bool) -> None:
    for line in results.understood:
        console.tell(line)
    for notice in results.notices[:MOST_NOTICES_TOLD]:
        console.tell(notice)
    if (untold := len(results.notices) - MOST_NOTICES_TOLD) > 0:
        console.tell(f"… and {untold:,} more notices; --json and -o FOLDER give them all.")
    if as_json:
        click.echo(results.json(feedback=feedback))
        return
    from srmdrill.reports.terminal import terminal_report

    for text in terminal_report(results, feedback=feedback, width=console.width()):
        click.echo(text)
