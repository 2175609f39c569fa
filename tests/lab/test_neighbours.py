"""A bot's file can import the modules beside it."""

import json

import pytest

import tactic
from tests import support
from tests.support import encounter, foe, hero

AT_THE_TOP = """import tactics_of_mine
def choose(view, prompt, random):
    return tactics_of_mine.choose(view, prompt)
"""
BY_NAME = """from tactics_of_mine import choose as theirs
def choose(view, prompt, random):
    return theirs(view, prompt)
"""
WHEN_ASKED = """def choose(view, prompt, random):
    import tactics_of_mine
    return tactics_of_mine.choose(view, prompt)
"""
NEIGHBOUR = """def choose(view, prompt):
    assert prompt["who"] == {!r}
"""


@pytest.fixture
def fight(tmp_path):
    path = tmp_path / "short.toml"
    path.write_text(encounter(hero(), foe(), rules={"bots": {"draw_after": 2}}), "utf-8")
    return path


def bot(folder, text, plays, name="bot"):
    """Write a bot whose neighbour fails if it is asked about another fighter."""
    folder.mkdir()
    (folder / f"{name}.py").write_text(text)
    (folder / "tactics_of_mine.py").write_text(NEIGHBOUR.format(plays))
    return f"{folder / name}.py:choose"


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("text", [AT_THE_TOP, BY_NAME, WHEN_ASKED], ids=["top", "name", "asked"])
def test_each_of_two_bots_gets_its_own_neighbour_of_one_name(fight, tmp_path, text, jobs):
    bots = {"us": bot(tmp_path / "a", text, "Ash"), "them": bot(tmp_path / "b", text, "Foe")}
    assert tactic.simulate(fight, 130, bots=bots, jobs=jobs)["variants"][0]["draws"] == 130


def test_a_bot_s_folder_hides_no_installed_module(fight, tmp_path):
    ours = bot(tmp_path / "a", AT_THE_TOP, "Ash", name="joblib")
    study = "sim", fight, "-n", 2, "--jobs", 2, "--bot", f"us={ours}", "--json"
    assert json.loads(support.tactic(*study).stdout)["variants"][0]["fights"] == 2
