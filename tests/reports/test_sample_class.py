"""The sample class, whose set file is also the frozen example of format 1."""

import csv
import json
import re
import shutil
import zipfile
from pathlib import Path

import openpyxl
import pytest

import srmdrill
from tests.support import run

FROZEN = Path(__file__).with_name("sample_class_scores.json")


def answers():
    with open("answers.csv", encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def save_csv(name, rows, encoding="utf-8", **options):
    with open(name, "w", encoding=encoding, newline="") as file:
        csv.writer(file, **options).writerows(rows)
    return name


def as_workbook(rows):
    book = openpyxl.Workbook()
    book.active.append(["Week 4 answers"])
    for row in rows:
        book.active.append([float(x) if re.fullmatch(r"-?[\d.]+", x) else x or None for x in row])
    book.save("class.xlsx")
    return "class.xlsx"


def as_semicolon_csv(rows):
    rows = [[cell.replace(".", ",") for cell in row] for row in rows]
    return save_csv("class.csv", rows, "utf-8-sig", delimiter=";")


def as_google_forms(rows):
    (_, *labels), *body = rows
    header = ["Timestamp", "Email Address", "Score", *(f"{x}. Your answer" for x in labels)]
    body = [["1/2/2027 9:15:00", f"{id}@example.edu", "0 / 0", *rest] for id, *rest in body[::-1]]
    return save_csv("form.csv", [header, *body])


def as_zip(rows):
    with zipfile.ZipFile("class.zip", "w") as archive:
        for id, *cells in rows[1:]:
            lines = [f"{x}: {cell}" for x, cell in zip(rows[0][1:], cells, strict=True) if cell]
            archive.writestr(f"week4/{id}.txt", "\r\n".join(lines))
    return "class.zip"


def marks(file):
    results = srmdrill.grade("week4.json", file)
    assert ([s.id for s in results.absent], results.unplaced, results.notices) == (["s19"], [], [])
    return {
        (result.student.id, label): (mark.verdict, mark.score, mark.mistakes)
        for result in results.students
        for label, mark in result.marks.items()
    }


def test_the_frozen_set_opens_and_gets_the_same_marks(sample):
    assert json.loads(Path("week4.json").read_bytes())["format"] == 1
    results = srmdrill.grade("week4.json", "answers.csv")
    scores = {result.student.id: str(result.score) for result in results.students}
    # A mistake in working that the parts share is now charged once.
    assert scores == json.loads(FROZEN.read_text()) | {"s01": "33/2", "s06": "19"}
    unreadable = [(result.student.id, label) for result, label, _ in results.unreadable()]
    assert unreadable == [("s06", "3a"), ("s13", "4b"), ("s22", "1b")]


@pytest.mark.parametrize("save", [as_workbook, as_semicolon_csv, as_google_forms, as_zip])
def test_every_kind_of_file_gets_identical_marks(sample, save):
    assert marks(save(answers())) == marks("answers.csv")


def test_the_summary_names_the_class_and_its_loose_ends(sample):
    printed = run("grade", "week4.json", "answers.csv").stdout
    for text in ("23 students marked", "Пример Студент 12 (s12)", "Absent (1)", "Unreadable (3)"):
        assert text in printed


@pytest.mark.browser
def test_the_reports_work_offline_on_a_phone(sample):
    from playwright.sync_api import sync_playwright

    run("grade", "week4.json", "answers.csv", "-o", "reports")
    requests = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 360, "height": 700})
        page.on("request", lambda request: requests.append(request.url))
        page.goto((sample / "reports/class-report.html").as_uri())
        assert page.locator("svg").count() == 3
        assert "answered 1 above their key" in page.inner_text("#shared")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        page.locator("#students").get_by_text("Sample Student 06").click()
        page.wait_for_url("**/s06.html")
        assert "Could not be read" in page.inner_text("#part-3a")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert [url.rsplit("/", 1)[1] for url in requests] == ["class-report.html", "s06.html"]
