"""The bundled night of three scenes, and its walk-through."""

import json
from pathlib import Path

import pytest

from tactic.storage import folders
from tactic.storage.checks import check
from tactic.table.opening import Setup, open_fight, open_to_host
from tests.test_docs import blocks
from tests.tui.driving import playing

PACK = ["Sigrun", "Niamh", "Tallow", "Jinx"]
(SCRIPT,) = blocks("docs/game-night.md", "text")


def play(table, script):
    for line in filter(None, script.splitlines()):
        table.enter(line, script=True)
    return table


def narrated(table):
    return [event.text for event in table.events() if event.type == "narration"]


@pytest.mark.parametrize("number", [1, 2, 3])
def test_each_scene_is_sound(number):
    assert check(folders.bundled("encounter")[f"low-water-{number}"])[1] == []


def test_the_walk_through_s_script_brings_the_pack_to_the_escape(cli):
    Path("night.txt").write_text(SCRIPT, "utf-8")
    done = cli("run", "low-water-1", "--seed", 1, "--script", "night.txt", "--json")
    assert (done.status, done.err) == (0, "")
    pack = {f["name"]: f for f in json.loads(done.out)["fighters"] if f["side"] == "pack"}
    assert list(pack) == [*PACK, "Pip"]
    assert "carrying a lamp" in pack["Jinx"]["conditions"]
    assert "only a label" not in done.out
    # She has 7 Rage, shifts for 1, and gets 3 from the moon.
    assert [pack["Sigrun"][key] for key in ("form", "rage", "damage")] == ["crinos", 9, 0]


def test_the_same_command_resumes_the_night_next_week(tmp_path):
    table = open_to_host("low-water-1", Setup(seed=1), tmp_path / "low-water.jsonl")
    table.start_saving()
    play(table, SCRIPT).close()
    later = open_to_host("low-water-1", Setup(), tmp_path / "low-water.jsonl")
    assert (later.state, later.state.scene.number) == (table.state, 3)
    later.close()


def test_each_place_at_the_moot_has_its_speech():
    table = open_fight("low-water-1", Setup(seed=1))
    for heard, cell in enumerate(("G7", "C6", "J3", "L9", "N7"), 2):
        assert len(narrated(play(table, f"place Jinx {cell}"))) == heard


def test_the_raid_is_lost_when_the_convoy_comes():
    table = open_fight("low-water-2", Setup(seed=1))
    play(table, "remove company\nadd thug at U3 for company")
    while not table.state.result:
        table.submit(table.view().prompts[0].default)
    assert (table.state.result.winner, table.state.schedule.cycle) == ("company", 9)
    assert not [event.text for event in table.events() if "left out" in event.text]


def test_pip_changes_at_his_first_fall_and_only_the_second_loses_the_escape():
    table = play(open_fight("low-water-3", Setup(seed=1)), "set Pip lethal 9")
    pip = table.state.fighters["Pip"]
    assert (pip.form, pip.out, table.state.result) == ("crinos", "", None)
    assert play(table, "set Pip aggravated 9").state.result.winner == "company"


@pytest.mark.parametrize(("given", "is_bot"), [("company", True), ("Gutter", False)])
def test_a_bot_gets_a_latecomer_if_bots_have_the_whole_side(given, is_bot):
    table = play(open_fight("low-water-2", Setup(seed=1)), f"peace\nbot {given}\nfight")
    assert table.state.fighters["Trooper"].bot == is_bot


async def test_n_takes_the_storyteller_through_the_night():
    async with playing("low-water-1") as player:
        await player.press("N")
        await player.type("finish pack")
        await player.press("z", "N")
        assert player.state.title == "Low Water 3: Escape"
        assert "Get Pip to the alders" in player.text
