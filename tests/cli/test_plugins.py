"""The type that docs/problem-types.md shows, used as a teacher would."""

import json
import re
from pathlib import Path

import pytest

from tests.support import run

PAGE = (Path(__file__).parents[2] / "docs/problem-types.md").read_text(encoding="utf-8")
BANK = '[[problem]]\ntype = "loss-ratio"\ngiven = { written = 700, unearned = 100, losses = 300 }'


@pytest.fixture
def plugins(folder):
    (folder / "my-types").mkdir()
    for name, text in re.findall(r"`(my-types/\S+)`:\n\n```\w+\n(.*?)```", PAGE, re.DOTALL):
        (folder / name).write_text(text, encoding="utf-8")
    (folder / "bank.toml").write_text(BANK)
    assert run("generate", "bank.toml", "--plugins", "my-types", "-o", "set.json").exit_code == 0
    return folder / "my-types"


def grade(answers, *options):
    Path("ana.txt").write_text("1a: {}\n1b: {}\n".format(*answers))
    return run("grade", "set.json", "ana.txt", "--json", *options)


@pytest.mark.parametrize("answers", [(600, 0.5), (700, 0.429), (600, 0.429), (600, 9), (1, 300)])
def test_a_missing_plugin_changes_no_mark(plugins, answers):
    with_it, without = (
        json.loads(grade(answers, *options).stdout) for options in (["--plugins", plugins], [])
    )
    for data in (with_it, without):
        for part in data["students"][0]["parts"]:
            part.pop("note", None)
    assert with_it["students"] == without["students"]


def test_a_mark_that_needs_the_missing_solver_is_not_guessed(plugins):
    assert json.loads(grade((610, 0.492), "--plugins", plugins).stdout)["students"][0]["score"] == 1
    data = json.loads(grade((610, 0.492)).stdout)
    assert data["students"][0]["parts"][1]["verdict"] == "unmarked"
    assert "--plugins" in data["notices"][0]


def test_solutions_export_without_the_plugin(plugins):
    run("export", "set.json", "--to", "markdown", "--solutions", "-o", "out.md")
    assert r"\frac{300}{600} = 0.5" in Path("out.md").read_text(encoding="utf-8")


def test_a_template_can_be_overridden(plugins):
    (plugins / "mallows-cp.md.j2").write_text("--- statement\nMine, n = << n >>.\n--- solution\nX")
    assert "Mine, n = " in run("generate", "mallows-cp", "--plugins", plugins).stdout


@pytest.mark.parametrize(
    ("file", "old", "new", "fault"),
    [
        ("loss-ratio.md.j2", "<< losses >>", "<< loses >>", "'loses' is undefined"),
        ("loss-ratio.md.j2", "so the loss", "<% if %>", "line 5"),
        ("loss-ratio.md.j2", "$$<<", r"$$\nosuch <<", "nosuch"),
        ("loss_ratio.py", "g.losses / earned", "1 / 3", "ratio()"),
        ("loss_ratio.py", "g.losses / earned", "g.loses", "loss_ratio.py, line"),
        ("loss_ratio.py", "WRITTEN: g.written, ", "", "written-premium never applies"),
        ("loss_ratio.py", "g.written + g.unearned", "g.written", "agree"),
        ("loss_ratio.py", "TYPE =", "KIND =", "must define TYPE"),
    ],
)
def test_check_finds_an_authors_fault(plugins, file, old, new, fault):
    assert run("check", "loss-ratio", "--plugins", plugins).exit_code == 0
    path = plugins / file
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    result = run("check", "loss-ratio", "--plugins", plugins)
    assert result.exit_code == 1
    assert fault in result.output
