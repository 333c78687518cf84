"""Where work is handed in: one submission is kept for each student, and the rest is listed."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Literal, NamedTuple

from srmdrill.decimals import counted
from srmdrill.errors import UnknownNameError
from srmdrill.grading.submissions import Intake, Submission, Unplaced
from srmdrill.grading.typed import CommaStyle, comma_style, is_blank
from srmdrill.intake.answers.labels import label_in_heading, labels_of, shape_of
from srmdrill.intake.answers.students import Directory
from srmdrill.intake.answers.variants import Variants
from srmdrill.intake.identity import Identity, folded
from srmdrill.intake.messages import quoted
from srmdrill.sets.model import ProblemSet, Student


def comma_in_row(delimiter: str | None, answers: Iterable[str]) -> CommaStyle | None:
    """A spreadsheet writes semicolons because its decimal mark is the comma."""
    if delimiter != ";":
        return None
    with_points = [text for text in answers if "." in text]
    return None if with_points and comma_style(with_points) != "decimal" else "decimal"


class _Offer(NamedTuple):
    # The file's place among the files, then the attempt's number.
    order: tuple[int, int]
    finished: bool
    submission: Submission

    def worth(self) -> tuple[bool, bool]:
        """A blank row or an unfinished attempt never displaces real work."""
        return not all(map(is_blank, self.submission.answers.values())), self.finished


class Desk:
    def __init__(
        self,
        problem_set: ProblemSet,
        id_column: str | None,
        columns: Mapping[str, str],
        keep: Literal["last", "first"],
        encoding: str | None,
    ) -> None:
        self.problem_set = problem_set
        self.id_column = id_column
        self.keep = keep
        self.encoding = encoding
        self.directory = Directory(problem_set)
        self.shapes = set(map(shape_of, problem_set.sheets))
        self.labels = {label for shape in self.shapes for label in labels_of(shape).values()}
        self.columns = {heading: self._known(label) for heading, label in columns.items()}
        self.columns_found: set[str] = set()
        self._files = 0
        self._offers: dict[str, list[_Offer]] = {}
        self._unplaced: list[Unplaced] = []
        self._notices: dict[str, None] = {}

    @cached_property
    def variants(self) -> Variants:
        return Variants(self.problem_set)

    def _known(self, text: str) -> str:
        label = label_in_heading(text) or text
        if label and label not in self.labels and f"{label}a" not in self.labels:
            raise UnknownNameError("label", text, self.labels)
        return label

    def label_of_letter(self, heading: str) -> str | None:
        """Where the set has one problem, `b` and `part b` can only be 1b."""
        label = "1" + heading.removeprefix("part ")
        return label if label in self.labels and "2a" not in self.labels else None

    def begin_file(self) -> None:
        self._files += 1

    def notice(self, source: str, message: str) -> None:
        self._notices[f"{source}: {message}"] = None

    def unplace(self, source: str, reason: str) -> None:
        if reason.startswith(f"{source} "):
            reason = "It" + reason.removeprefix(source)
        self._unplaced.append(Unplaced(source, reason))

    def student(self, identity: Identity, source: str) -> Student:
        student, unknown_id = self.directory.student(identity)
        if unknown_id:
            self.notice(
                source,
                f"The id {quoted(unknown_id)} is not on the roster; "
                f"the name or address is that of {quoted(student.id)}, who gets the mark.",
            )
        return student

    def replaces(self, earlier: str, later: str) -> bool:
        """Whether a second answer to a part counts. A blank never replaces an answer."""
        return is_blank(earlier) or (self.keep == "last" and not is_blank(later))

    def hand_in(self, submission: Submission, attempt: int = 0, *, finished: bool = True) -> None:
        offers = self._offers.setdefault(folded(submission.student.id), [])
        offers.append(_Offer((self._files, attempt), finished, submission))

    def _settled(self, offers: list[_Offer]) -> Submission:
        best = offers[0]
        if len(offers) > 1:
            offers.sort(key=lambda offer: offer.order)
            best = max(offers[::-1] if self.keep == "last" else offers, key=_Offer.worth)
        _, finished, kept = best
        if not finished:
            self.notice(kept.source, "This attempt was not finished. It is marked as it stands.")
        for offer in offers:
            if offer is not best:
                rule = f"the {self.keep}" if offer.worth() == best.worth() else "the completed one"
                self.unplace(
                    offer.submission.source,
                    f"{quoted(kept.student.id)} has more than one submission, "
                    f"and {rule} is marked: {kept.source}.",
                )
        return kept

    def intake(self) -> Intake:
        submissions = [self._settled(offers) for offers in self._offers.values()]
        for heading in self.columns:
            if heading not in self.columns_found:
                self._notices[f"No table has a column headed {quoted(heading)}."] = None
        absent = [who for who in self.directory.roster if folded(who.id) not in self._offers]
        understood = [f"Read the answers of {counted(len(submissions), 'student')}."]
        return Intake(submissions, self._unplaced, absent, list(self._notices), understood)
