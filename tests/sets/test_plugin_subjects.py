"""A plug-in is chosen by its subject and readings, as a built-in type is."""

import pytest

import srmdrill
from srmdrill.problems.catalog import Catalog
from srmdrill.sets.bank import find_bank
from srmdrill.sets.planning import plan
from tests.support import run

MATHS = """
from srmdrill.engine import Givens, Number, ProblemType, ask

class Given(Givens, frozen=True):
    losses: Number

TYPE = ProblemType(
    Given,
    lambda dice: Given(dice.decimal(200, 400, 0)),
    lambda g, work: work.step("percent", g.losses / 8),
    lambda g: [ask.number("percent", "Calculate the loss ratio, as a percentage.")],
)
"""
WORDS = """--- about
title: Loss ratio
{}
--- statement
Losses are << losses >> on premium of 800.
--- solution
Divide the losses by 8.
"""


def write_plugin(folder, about):
    (folder / "my-types").mkdir()
    (folder / "my-types/loss_ratio.py").write_text(MATHS)
    (folder / "my-types/loss-ratio.md.j2").write_text(WORDS.format(about))


def test_a_plugin_brings_its_own_subject_and_cites_any_book(folder):
    write_plugin(folder, "subject: Loss ratios\ntopic: trees\nreadings: Our notes, Frees 16")
    for name in ("loss ratios", "Frees 16"):
        (sheet,) = srmdrill.generate(name, plugins="my-types").sheets
        assert {problem.type for problem in sheet.problems} == {"loss-ratio"}
    assert "Loss ratios" in run("list", "--plugins", "my-types").stdout
    command = run("list", "loss-ratio", "--plugins", "my-types").stdout.splitlines()[-1]
    assert run(*command.split()[1:]).exit_code == 0


def test_a_plugin_may_name_its_subject_as_list_shows_it(folder):
    assert "scaling-and-variance-explained:" in run("list", "unsupervised").stdout
    write_plugin(folder, "subject: scaling-and-variance-explained")
    listed = srmdrill.list_types("scaling-and-variance-explained", plugins="my-types")
    assert "loss-ratio" in [each["id"] for each in listed]


@pytest.mark.parametrize("about", ["topic: trees", "subject: boosting", "subject: x\ntopic: trees"])
def test_a_plugin_comes_up_in_mock_exams_and_is_listed(folder, about):
    write_plugin(folder, about)
    catalog = Catalog("my-types")
    bank = find_bank("mock-exam", catalog)
    slots = [slot for seed in range(40) for slot in plan([bank], catalog, None, False, str(seed))]
    assert "loss-ratio" in {slot.type for slot in slots}
    assert "loss-ratio" in run("list", "trees", "--plugins", "my-types").stdout
