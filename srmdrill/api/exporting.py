"""Writing a set out for people and for learning management systems."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from srmdrill.api.storing import AnyPath, Plugins, files_read, load
from srmdrill.errors import SrmdrillError, UnknownNameError
from srmdrill.exports.view import Content
from srmdrill.problems.catalog import Catalog
from srmdrill.sets.model import Problem, ProblemSet

if TYPE_CHECKING:
    from srmdrill.exports.documents import Format

# Each format, with the endings that are its alone.
ENDINGS = {
    "latex": (".tex",),
    "pdf": (".pdf",),
    "html": (".html", ".htm"),
    "markdown": (".md",),
    "answers": (),
    "moodle": (".xml",),
    "canvas": (),
}
# A file with one of these endings would be opened, or handed out, as something that it is not.
_FORMAT_OF = {ending: to for to, endings in ENDINGS.items() for ending in endings}


def _refuse_misleading_name(path: Path, to: str) -> None:
    ending = path.suffix.lower()
    if to != "answers" and not path.is_dir() and _FORMAT_OF.get(ending, to) != to:
        own = (*ENDINGS[to], ".zip")[0]
        raise SrmdrillError(
            f"--to {to} does not make a {ending} file. End the name in {own}, "
            f"or use --to {_FORMAT_OF[ending]}."
        )


def _solver(plugins: Plugins) -> Callable[[Problem], str]:
    from srmdrill.sets.building import Builder

    return Builder(Catalog(plugins)).solution


def render(
    problem_set: ProblemSet | AnyPath,
    to: "Format" = "text",
    *,
    content: Content = "worksheet",
    plugins: Plugins = (),
    width: int = 80,
) -> str:
    """A worksheet, key or solutions as `text`, `latex`, `html` or `markdown`."""
    from srmdrill.exports.documents import document

    solution_of = _solver(plugins) if content == "solutions" else None
    return document(load(problem_set), to, content=content, solution_of=solution_of, width=width)


def _pdfs(
    problem_set: ProblemSet, path: Path, content: Content, plugins: Plugins
) -> dict[Path, str | bytes]:
    from srmdrill.exports.pdf import combined_pdf, pdf_per_sheet

    solution_of = _solver(plugins) if content == "solutions" else None
    if path.suffix.lower() == ".pdf":
        return {path: combined_pdf(problem_set, content=content, solution_of=solution_of)}
    files = pdf_per_sheet(problem_set, content=content, solution_of=solution_of)
    return {path / name: pdf for name, pdf in files.items()}


def _files(
    problem_set: ProblemSet, to: str, path: Path, content: Content, plugins: Plugins
) -> dict[Path, str | bytes]:
    match to:
        case "pdf":
            return _pdfs(problem_set, path, content, plugins)
        case "latex" | "html" | "markdown":
            return {path: render(problem_set, to, content=content, plugins=plugins)}
        case _ if content != "worksheet":
            raise SrmdrillError(f"--to {to} has no separate key or solutions.")
        case "answers":
            from srmdrill.exports.answer_sheet import answer_sheet

            return {path: answer_sheet(problem_set, path.suffix.lower())}
        case "moodle":
            from srmdrill.exports.lms.moodle import moodle_xml

            return {path: moodle_xml(problem_set, _solver(plugins))}
        case "canvas":
            from srmdrill.exports.lms.canvas import canvas_zip

            return {path: canvas_zip(problem_set, Catalog(plugins))}
    raise UnknownNameError("format", to, ENDINGS)


def export(
    problem_set: ProblemSet | AnyPath,
    to: str,
    path: AnyPath,
    *,
    content: Content = "worksheet",
    paper: Literal["letter", "a4"] | None = None,
    force: bool = False,
    plugins: Plugins = (),
) -> list[Path]:
    """Write the set in a format, and return the files written.

    An unedited export is replaced. Any other file needs `force`, and an input is never replaced.
    """
    from msgspec.structs import replace

    from srmdrill.exports.sealing import with_seal
    from srmdrill.files.writing import writing_in

    if to not in ENDINGS:
        raise UnknownNameError("format", to, ENDINGS)
    _refuse_misleading_name(Path(path), to)
    opened = load(problem_set)
    if paper:
        opened = replace(opened, header=replace(opened.header, paper=paper))
    files = _files(opened, to, Path(path), content, plugins)
    folder = next(iter(files)).parent
    with writing_in(folder, inputs=files_read(problem_set, plugins=plugins), force=force) as writer:
        writer.write(list(files), (with_seal(content, to) for content in files.values()))
    return list(files)
