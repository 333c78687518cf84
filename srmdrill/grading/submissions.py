"""What marking takes: a class's work, as `intake` reads it from files."""

from dataclasses import dataclass

from srmdrill.grading.typed import CommaStyle
from srmdrill.sets.model import Sheet, Student


@dataclass(frozen=True)
class Submission:
    """One student's work. `answers` has the typed text by label; a missing label is a blank."""

    student: Student
    sheet: Sheet
    answers: dict[str, str]
    source: str
    # Only where the file itself settles it.
    comma: CommaStyle | None = None
    # When it was handed in, as 2027-03-04T09:15:00, if the file says.
    time: str | None = None
    finished: bool = True


@dataclass(frozen=True)
class Unplaced:
    """A file or a row that gets no mark."""

    source: str
    reason: str


@dataclass(frozen=True)
class Intake:
    submissions: list[Submission]
    unplaced: list[Unplaced]
    # Students on the roster who have no submission.
    absent: list[Student]
    notices: list[str]
    # A line or two on how the files were read.
    understood: list[str]
