import csv
import io

import pytest

from srmdrill.intake.answers import read_submissions
from srmdrill.intake.roster import read_roster
from srmdrill.sets.model import Part, Problem, ProblemSet, Sheet, Student


class Sets:
    """Problem 1 has two numbers, whose keys tell the variants apart; problem 2 is a choice."""

    students = (
        Student("0429", "Sample Núñez", "one@example.edu", {"canvas_id": "71", "login": "sn1"}),
        Student("0430", "Sample Two", "two@example.edu", {"canvas_id": "72"}),
        Student("0431", "样本 三"),
    )

    @staticmethod
    def problems(variant):
        numbers = (
            Part("sigma2", "", "number", str(8 + variant), 2),
            Part("cp", "", "number", f"{19 + 4 * variant}/4", 2),
        )
        choice = Part("model", "", "choice", "B", options=("Model A", "Model B"))
        return (
            Problem("cp", "t", "", {"variant": variant}, "", numbers, points="3"),
            Problem("pick", "t", "", {"variant": variant}, "", (choice,)),
        )

    def __init__(self):
        def of(*sheets):
            return ProblemSet(1, "Sample\nquiz", sheets)

        self.shared = of(Sheet(self.problems(0)))
        self.roster = of(*(Sheet(self.problems(n), s) for n, s in enumerate(self.students)))
        self.versions = of(*(Sheet(self.problems(n), version=v) for n, v in enumerate("AB")))
        self.pool = of(Sheet(tuple(self.problems(n)[0] for n in range(3))))


@pytest.fixture
def sets():
    return Sets()


@pytest.fixture
def save(tmp_path):
    """Write bytes, text, or rows as CSV."""

    def save(name, content):
        if isinstance(content, list):
            buffer = io.StringIO()
            csv.writer(buffer).writerows(content)
            content = buffer.getvalue()
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def read(save, sets):
    def read(name, content, problem_set=None, **options):
        return read_submissions([save(name, content)], problem_set or sets.shared, **options)

    return read


@pytest.fixture
def workbook():
    """An xlsx file's bytes, from a writer that the product does not use."""
    import openpyxl

    def workbook(rows, edit=lambda sheet: None):
        book, buffer = openpyxl.Workbook(), io.BytesIO()
        for row in rows:
            book.active.append(row)
        edit(book.active)
        book.save(buffer)
        return buffer.getvalue()

    return workbook


@pytest.fixture
def sheets():
    """A workbook's bytes, from its sheets by title. A title that starts with a dot is hidden."""
    import openpyxl

    def sheets(titled):
        book, buffer = openpyxl.Workbook(), io.BytesIO()
        book.remove(book.active)
        for title, rows in titled.items():
            sheet = book.create_sheet(title)
            sheet.sheet_state = "hidden" if title.startswith(".") else "visible"
            for row in rows:
                sheet.append(row)
        book.active = len(titled) - 1 if next(iter(titled)).startswith(".") else 0
        book.save(buffer)
        return buffer.getvalue()

    return sheets


@pytest.fixture
def class_of(sets, save):
    """A set with a sheet for each student of a roster, given as the text of its file."""

    def class_of(roster):
        students = read_roster(save("roster.csv", roster))
        return ProblemSet(1, "", tuple(Sheet(sets.problems(0), who) for who in students))

    return class_of


@pytest.fixture
def read_all(save, sets, tmp_path):
    """Read a folder of files, given by their paths."""

    def read_all(files, problem_set=None, **options):
        for name, content in files.items():
            save(f"handed in/{name}", content)
        return read_submissions([tmp_path / "handed in"], problem_set or sets.shared, **options)

    return read_all
