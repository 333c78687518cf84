"""The folder of reports, which a later grading can write again without harming any other file."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote

from srmdrill.errors import FileError
from srmdrill.files import write_files
from srmdrill.grading.results import Results
from srmdrill.intake.own_reports import LEDGER, digests_in, is_listed
from srmdrill.parallel import spread
from srmdrill.progress import Track, silently
from srmdrill.reports.class_report import class_report
from srmdrill.reports.feedback_pages import FeedbackPages
from srmdrill.reports.gradebooks import canvas_rows, marks_rows, moodle_rows
from srmdrill.reports.pages import SIGNATURE
from srmdrill.reports.statistics import in_class_order
from srmdrill.sets.building import Builder
from srmdrill.sets.file_names import file_stems
from srmdrill.sets.store import holds_a_set
from srmdrill.spreadsheets import csv_bytes, xlsx_bytes

CLASS_REPORT = "class-report.html"
FEEDBACK = "feedback"

_Makers = dict[Path, Callable[[], str | bytes]]


class _MadeInTurn(Mapping[Path, bytes]):
    """Files made only as they are written, as a large class's pages would not fit in memory."""

    def __init__(self, makers: _Makers, ledger: Path, track: Track) -> None:
        self._digests: set[str] = set()
        self._paths = [*makers, ledger]
        made = spread(lambda path: makers[path](), list(makers))
        self._made = zip(track(list(makers), "Writing reports"), made, strict=True)

    def __getitem__(self, path: Path) -> bytes:
        # The ledger comes last, when every other file has been made.
        turn, content = next(self._made, None) or (path, "\n".join(sorted(self._digests)) + "\n")
        assert turn == path, "the files are asked for in order"
        data = content.encode(errors="replace") if isinstance(content, str) else content
        self._digests.add(sha256(data).hexdigest())
        return data

    def __iter__(self) -> Iterator[Path]:
        return iter(self._paths)

    def __len__(self) -> int:
        return len(self._paths)


def _makers(results: Results, folder: Path, builder: Builder) -> _Makers:
    students, pages = in_class_order(results), FeedbackPages(results, builder)
    # The whole roster is named, so that a page's name does not depend on who was absent.
    roster = [sheet.student.id for sheet in results.problem_set.sheets if sheet.student]
    ids = list(dict.fromkeys([*roster, *(result.student.id for result in students)]))
    names = {id: f"{FEEDBACK}/{stem}.html" for id, stem in zip(ids, file_stems(ids), strict=True)}
    links = {id: quote(name) for id, name in names.items()}
    marks = marks_rows(results, students)
    return {
        folder / CLASS_REPORT: partial(class_report, results, students, links),
        folder / "marks.csv": partial(csv_bytes, marks),
        folder / "marks.xlsx": partial(xlsx_bytes, marks, name="Marks", text_columns=[0]),
        folder / "canvas-gradebook.csv": partial(csv_bytes, canvas_rows(results, students)),
        folder / "moodle-gradebook.csv": partial(csv_bytes, moodle_rows(results, students)),
        **{folder / names[r.student.id]: partial(pages.page, r) for r in students},
    }


def _is_a_page_of_ours(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return SIGNATURE.encode() in file.read(512)


def is_among(path: Path, sources: Iterable[Path]) -> bool:
    """Whether an existing file is one of these, or lies in one that is a folder."""
    places = [path, *path.resolve().parents]
    return any(place.samefile(source) for source in sources if source.exists() for place in places)


def _refuse_to_harm(path: Path, sources: list[Path], force: bool) -> None:
    if holds_a_set(path) or is_among(path, sources):
        raise FileError(
            f"{path} is a set or is among the answer files, and a report would replace it. "
            "Choose another folder for the reports."
        )
    if not force:
        raise FileError(
            f"{path} is not as an earlier grading left it, and would be lost. "
            "Move it, choose another folder, or replace it with --force."
        )


def write_folder(
    results: Results,
    folder: Path,
    builder: Builder,
    *,
    sources: list[Path],
    force: bool,
    track: Track = silently,
) -> list[Path]:
    if not results.students:
        raise FileError("No answers were marked, so there is nothing to report.")
    if folder.exists() and not folder.is_dir():
        raise FileError(f"Cannot write the reports in {folder}: it is a file, not a folder.")
    makers = _makers(results, folder, builder)
    others = (page for page in (folder / FEEDBACK).glob("*.html") if page not in makers)
    stale = list(filter(_is_a_page_of_ours, others))
    earlier = digests_in(folder)
    for path in [*makers, *stale]:
        if path.is_file() and not is_listed(path, earlier):
            _refuse_to_harm(path, sources, force)
    write_files(_MadeInTurn(makers, folder / LEDGER, track), replace=True)
    # Where letter case is ignored, Ana.html may by now be the new ana.html.
    twins = {path.name.casefold(): path for path in makers}
    for page in stale:
        if not page.samefile(twins.get(page.name.casefold(), folder)):
            page.unlink()
    return list(makers)
