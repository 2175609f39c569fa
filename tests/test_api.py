import doctest

import pytest

import tactic
from tests.support import ROOT


def test_the_public_names():
    assert sorted(tactic.__all__) == [
        "BadInput",
        "Fight",
        "Refused",
        "distance",
        "load",
        "simulate",
    ]
    assert all(hasattr(tactic, name) for name in tactic.__all__)


def test_a_program_can_play_from_the_prompts():
    fight = tactic.load("sparring", seed=1)
    while prompts := fight.prompts():
        lines = [line for option in prompts[0]["options"] for line in option["commands"]]
        fight.apply(lines[0] if fight.view()["cycle"] < 3 else prompts[0]["default"])
        if fight.view()["cycle"] == 4:
            assert fight.finish() in ("red", "blue")
    with pytest.raises(tactic.Refused, match="over"):
        fight.apply("Ayumi: card jab")


def test_odds_are_those_of_the_command(cli):
    command = cli("odds", "rooftops", "Gunman 1", "Maren", "--defence", "dodge", "--json")
    assert tactic.load("rooftops").odds("gunman 1", "Maren", defence="dodge") == command.json


def test_the_manual_s_examples_run():
    results = doctest.testfile(str(ROOT / "docs" / "python.md"), module_relative=False)
    assert (results.failed, results.attempted > 3) == (0, True)
