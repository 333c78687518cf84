import json

import pytest

import srmdrill
from srmdrill.cli import console
from tests.support import run

CP = ["n=40", "ref_slopes=6", "ref_rss=264", "slopes=3,5", "rss=320,280"]
BANK = """
[[problem]]
type = "mallows-cp"
given = { n = 40, ref_slopes = 6, ref_rss = 264, slopes = [3, 5], rss = [320, 280] }
"""


@pytest.fixture
def week(folder):
    (folder / "bank.toml").write_text(BANK)
    (folder / "ana.txt").write_text("1a: 6.6\n1b: 16.48\n1c: 14.42\n1d: B\n")
    assert run("generate", "bank.toml", "-o", "set.json").exit_code == 0
    return folder


def graded(*arguments):
    return json.loads(run("grade", "set.json", "ana.txt", "--json", *arguments).stdout)


def test_a_long_job_shows_a_bar_on_a_terminal(monkeypatch, capsys):
    monkeypatch.setattr(console, "SECONDS_BEFORE_A_BAR", -1)
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    assert list(console.track("abc", "Marking")) == ["a", "b", "c"]
    assert "Marking" in capsys.readouterr().err


def test_list_json():
    types = json.loads(run("list", "--json").stdout)["types"]
    cp = next(entry for entry in types if entry["id"] == "mallows-cp")
    assert (cp["topic"], cp["kind"]) == ("linear-models", "calculation")


def test_solve_json():
    (problem,) = json.loads(run("solve", "mallows-cp", *CP, "--json").stdout)["problems"]
    assert (problem["student"], problem["number"], problem["warnings"]) == (None, 1, [])
    assert [part["answer"] for part in problem["parts"]] == ["8", "8", "7", "B"]
    first, *_, best = problem["parts"]
    wanted = {"label": "1a", "id": "sigma2", "exact": "8", "value": 8.0, "options": None}
    assert wanted.items() <= first.items()
    assert {"id": "divided-by-n", "answer": "6.6"} in first["mistakes"]
    assert (best["value"], best["options"]) == (None, ["Model A", "Model B"])


def test_dividing_by_n_loses_one_mark(week):
    (ana,) = graded()["students"]
    assert (ana["id"], ana["score"], ana["out_of"]) == ("ana", 3, 4)
    assert ana["parts"][0]["mistakes"] == ["divided-by-n"]
    assert "264/40" in run("grade", "set.json", "ana.txt").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("generate mallow-cp", "Did you mean 'mallows-cp'"),
        ("generate mallows-cp -n 0", "from 1 to"),
        ("generate mallows-cp -n 1000000000000", "from 1 to"),
        ("generate mallows-cp --versions 99 -o new.json", "versions"),
        ("generate nowhere.toml", "nowhere.toml"),
        ("generate bank.toml -n 2", "fixed numbers"),
        ("generate mallows-cp -o set.json", "--force"),
        ("generate mallows-cp -o ana.txt/set.json", "ana.txt"),
        ("generate --extend set.json --roster ana.txt", "--roster"),
        ("solve mallows-cp n=40", "Missing givens: ref_slopes"),
        (f"solve mallows-cp {' '.join(CP)} slope=3", "Did you mean 'slopes'"),
        (f"solve mallows-cp n=7 {' '.join(CP[1:])}", "degrees of freedom"),
        (f"solve mallows-cp n=4.5 {' '.join(CP[1:])}", "whole number"),
        (f"solve mallows-cp {' '.join(CP[:4])} rss=320", "one entry for each"),
        (f"solve mallows-cp {' '.join(CP[:4])} rss=320,1/0", "not a number"),
        (f"solve mallows-cp {' '.join(CP[:4])} rss=320,nan", "not a number"),
        (f"solve mallows-cp {' '.join(CP)} 280", "NAME=VALUE"),
        ("solve missing.json", "missing.json"),
        ("solve ana.txt", "not a set file"),
        ("grade set.json missing.txt", "missing.txt"),
        ("export set.json --to pfd -o x.pdf", "Did you mean 'pdf'"),
        ("export set.json --to html -o set.json", "is an input"),
        ("export set.json --to answers -o ana.txt", "--force"),
        ("export set.json --to markdown -o ana.txt", "--force"),
        ("export set.json --to html -o sheet.pdf", "End the name in .html"),
        ("export set.json --to pdf -o sheet.tex", "--to latex"),
        ("export set.json --to canvas -o quiz.xml", "End the name in .zip"),
        ("generate mallows-cp -o sheet.html", "holds the key"),
        ("generate mallows-cp -o ana.txt --force", "holds the key"),
        ("check nothing-at-all", "Unknown"),
    ],
)
def test_bad_input_gets_one_message_and_changes_no_file(week, arguments, message):
    before = {path: path.read_bytes() for path in week.iterdir()}
    result = run(*arguments.split())
    assert result.exit_code == 1
    assert message in result.stderr
    assert result.stdout == ""
    assert {path: path.read_bytes() for path in week.iterdir()} == before


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format":', '"novelty":0,"format":9', "newer"),
        ('"format":', '"format":9', "newer"),
        ('"key":"8"', '"key":"eight"', "damaged"),
        ('"key":"B"', '"key":"Z"', "damaged"),
        ('"sheets"', '"shoots"', "damaged"),
        ("}", "", "damaged"),
    ],
)
def test_a_broken_or_newer_set_is_refused(week, old, new, message):
    path = week / "set.json"
    path.write_text(path.read_text().replace(old, new, 1))
    result = run("grade", "set.json", "ana.txt")
    assert result.exit_code == 1
    assert message in result.stderr


def test_the_stored_key_stands_until_the_new_one_is_taken(week):
    path = week / "set.json"
    path.write_text(path.read_text().replace('"key":"8"', '"key":"33/5"', 1))
    results = graded()
    assert results["students"][0]["parts"][0]["verdict"] == "correct"
    assert "now gives 8" in results["notices"][0]
    assert run("solve", "set.json", "--new-keys").exit_code == 0
    assert graded()["students"][0]["parts"][0]["verdict"] == "mistake"
    assert graded()["notices"] == []


def test_overrides_beside_the_set_survive_regrading(week):
    (week / "set.overrides.toml").write_text(
        'drop = ["1d"]\n[[mark]]\nstudent = "ana"\npart = "1a"\nscore = 0.5\nnote = "Misprint"\n'
    )
    for _ in range(2):
        (ana,) = graded()["students"]
        assert (ana["score"], ana["out_of"], ana["parts"][0]["override"]) == (2.5, 3, "Misprint")


def test_an_override_can_say_what_an_unreadable_answer_meant(week):
    (week / "ana.txt").write_text("1a: six point six\n1b: 16.48\n")
    (week / "mine.toml").write_text('[[mark]]\nstudent = "ana"\npart = "1a"\nanswer = 6.6\n')
    parts = graded("--overrides", "mine.toml")["students"][0]["parts"]
    assert [part["verdict"] for part in parts[:2]] == ["mistake", "follow-through"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('drop = ["9z"]', "no part 9z"),
        ("[[mark]]\nstudent = 0429", "'student = 0429'. Text, ids and labels go in straight"),
        ('[[mark]]\nstudent = "ana"\ndrop = ["1a"]', "Move the line with 'drop' to the top"),
        ('[[mark]]\nstudent = "ana"\npart = "1a"\nscore = 5', "worth 1"),
        ('[[mark]]\nstudent = "ana"\npart = "1a"', "score or answer"),
    ],
)
def test_a_bad_override_is_refused(week, text, message):
    (week / "set.overrides.toml").write_text(text)
    assert message in run("grade", "set.json", "ana.txt").stderr


@pytest.mark.parametrize("text", ['drop = "1(a)"', 'drop = ["Q1 A"]', 'drop =\u00a0["1.a"]'])
def test_an_override_takes_a_label_as_people_write_it(week, text):
    (week / "set.overrides.toml").write_text(text, encoding="utf-8")
    assert [part["out_of"] for part in graded()["students"][0]["parts"]] == [0, 1, 1, 1]


def test_a_banks_fixed_words_take_any_case_and_are_listed(week):
    (week / "bank.toml").write_text(BANK + '[header]\npaper = "A4"')
    assert srmdrill.generate("bank.toml").header.paper == "a4"
    (week / "bank.toml").write_text(BANK + '[header]\npaper = "foolscap"')
    assert "a4, letter" in run("generate", "bank.toml").stderr


@pytest.mark.parametrize(
    ("first", "later", "ids"),
    [
        ("id,name\n0429,Sample One", "id,name\n429,Sample One\n7,Late", ["0429", "7"]),
        ("email\none@example.edu", "id,email\n5,ONE@example.edu\n7,", ["one@example.edu", "7"]),
        ("id,name\n1,Same Name", "id,name\n2,Same Name", ["1", "2"]),
        ("id\n0429", "id\n0429\n429", ["0429", "429"]),
        ("id\n0429", "id\n429\n7", ["0429"]),
    ],
)
def test_extending_gives_nobody_a_second_sheet(folder, first, later, ids):
    (folder / "first.csv").write_text(first)
    (folder / "later.csv").write_text(later)
    run("generate", "mallows-cp", "-n", 1, "--roster", "first.csv", "-o", "set.json")
    result = run("generate", "--extend", "set.json", "--roster", "later.csv")
    assert [sheet.student.id for sheet in srmdrill.load("set.json").sheets] == ids
    assert ("leading zeros" in result.stderr) == (len(ids) == 1)
