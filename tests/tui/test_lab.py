import re
from pathlib import Path
from random import Random

import pytest

from tactic.core.words import percent
from tactic.lab.danger import danger_of
from tactic.lab.sandbox import Sandbox
from tactic.lab.varying.variants import Source
from tactic.storage import folders
from tactic.storage.encounters.encounters import read_encounter
from tests.bots.goal_scenes import scene_text
from tests.lab.test_scenes import CAST, GOALS
from tests.ssh.guests import until
from tests.support import encounter, foe, hero
from tests.tui.driving import playing
from tests.tui.test_editors import editing


@pytest.fixture(autouse=True)
def small_searches(monkeypatch):
    monkeypatch.setattr("tactic.lab.running._WORTH_WORKERS", 10**9)
    monkeypatch.setattr("tactic.lab.questions.adapting._LEAST_UNIT", 1)


def in_the_lab(fight="duel", seed=1):
    return playing(sandbox=Sandbox(Source(folders.find("encounter", fight)), seed=seed))


async def sees(player, text):
    await until(lambda: text in player.text, about=lambda: player.text)


async def test_the_start_screen_opens_the_lab_and_gets_it_back():
    async with playing() as player:
        await player.press("l")
        await sees(player, "Sandbox")
        await player.press("q")
        await sees(player, "New fight")


async def test_a_rule_is_found_changed_seen_and_saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with in_the_lab() as player:
        await player.press("r", *"hispo steps")
        assert "Steps in a move half" in player.text
        await player.press("right")
        await sees(player, "+m")
        assert "6 to 7" in player.text
        await player.press("enter", *"x", "enter")
        assert "should be a whole number" in player.text
        await player.press("backspace", "9", "enter", "escape", "q")
        assert "not saved" in player.text
        await player.press("s", "enter")
        assert "forms.hispo.steps = 9" in Path("house-rules.toml").read_text()
        await player.press("p")
        assert player.state.rules.values["forms.hispo.steps"] == 9


async def test_fighters_move_freely_and_each_form_has_its_map():
    async with in_the_lab() as player:
        await player.press("n", "right", "right", "enter", "f", *"oooo")
        await sees(player, "Cells by turn 1")
        rival = player.app.screen.sandbox.fighter
        assert "Rival, Hispo: contact on foot" in player.text
        assert player.app.screen.sandbox.new.board.grid.name(rival.at) == "N4"


async def test_a_study_reports_and_opens_the_first_flipped_fight(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tactic.tui.lab.study._FIGHTS", 30)
    async with in_the_lab() as player:
        await player.press("r", *"hispo.stamina", "enter", "9", "enter", "escape", "l")
        await sees(player, "30 fights of each variant")
        assert "Wins for pack" in player.text
        await player.press("f")
        await sees(player, "Step 1 of")
        await player.press("q", "e", "enter")
        assert "<svg" in Path("study.html").read_text("utf-8")
        await player.press("v", *"distance=2,99", "enter")
        assert "no room" in player.text
        await player.press("backspace", "enter")
        await sees(player, "by distance")


async def test_one_seed_lasts_while_the_lab_is_open(monkeypatch):
    monkeypatch.setattr("tactic.tui.lab.study._FIGHTS", 2)
    seeds = set()
    async with in_the_lab(seed=None) as player:
        for keys, shown in (
            (["l"], "2 fights."),
            (["n", "3", "enter"], "3 fights."),
            (["v", *"distance=5..7", "enter"], "3 fights of each"),
            (["escape", "l"], "2 fights."),
        ):
            await player.press(*keys)
            await sees(player, shown)
            seeds.add(re.search(r"Seed (\d+)", player.text)[1])
    assert len(seeds) == 1


async def test_the_list_tells_long_keys_apart_and_names_the_highlighted_one_whole():
    async with in_the_lab() as player:
        await player.press("r", *"leaping_rake.requires")
        first = player.app.screen.key
        await player.press("down")
        second = player.app.screen.key
        assert first != second and f"{second}: " in player.text
        assert all(key.rpartition(".")[2] in player.text for key in (first, second))


async def test_a_long_value_leaves_the_end_of_its_key_in_view():
    async with in_the_lab() as player:
        await player.press("r", *"conditions.prone")
        assert "prone.text " in "\n".join(player.text.splitlines()[:-3])


async def test_the_study_s_questions_take_slips(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tactic.tui.lab.study._FIGHTS", 2)
    async with in_the_lab("sparring") as player:
        await player.press("l", "b", "ctrl+u", *"idle", "enter")
        assert "SIDE=NAME" in player.text
        await player.press("ctrl+u", *"red=random blue=charger", "enter")
        await sees(player, "random for red")
        await player.press("b", "ctrl+u", "enter")
        await sees(player, "tactician for red")
        await player.press("end")
        assert "more steps" in player.text
        await player.press("e", "ctrl+u", "enter")
        assert "Type a name" in player.text and not Path(".html").exists()
        await player.press(*"~no one/a", "enter")
        assert "No file can have that name" in player.text


async def test_play_starts_with_the_fighters_as_they_were_placed():
    async with in_the_lab() as player:
        await player.press("n", "right", "right", "enter", "f", "p")
        assert (player.at("Rival"), player.state.fighters["Rival"].form) == ("N4", "hispo")


async def test_play_leaves_a_save_as_it_was(cli):
    cli("run", "duel", "--save", "ours.jsonl")
    before = Path("ours.jsonl").read_bytes()
    async with in_the_lab("ours.jsonl") as player:
        await player.press("r", *"hispo steps", "right", "escape", "p")
        assert player.state.rules.values["forms.hispo.steps"] == 7
        await player.type("place Rival N4")
    assert Path("ours.jsonl").read_bytes() == before


async def test_random_keys_do_not_crash_the_sandbox(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    keys = [*"rfonz1 .", "enter", "escape", "left", "right", "up", "down", "delete", "pagedown"]
    for fight in ("warehouse", "sparring"):
        async with in_the_lab(fight) as player:
            await player.press(*Random(1).choices(keys, k=50))
            assert "Sandbox" in player.text


async def test_a_scene_with_goals_is_studied_on_the_screen(tmp_path, monkeypatch):
    monkeypatch.setattr("tactic.tui.lab.study._FIGHTS", 4)
    path = tmp_path / "raid.toml"
    path.write_text(scene_text(CAST, goals=GOALS, neutral=["crowd"]))
    async with in_the_lab(str(path)) as player:
        await player.press("n", "o", "o", "l")
        await sees(player, "us: Get Cub to the van")
        assert "crowd wins" not in player.text


@pytest.fixture
def brawl(tmp_path, monkeypatch):
    """A strong fighter against a group of one, in fights that are few and soon over."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tactic.tui.lab.study._FIGHTS", 10)
    monkeypatch.setattr("tactic.lab.asking.SEARCH_WORK", 50)
    monkeypatch.setattr("tactic.lab.questions.balancing._FINAL_WORK", 50)
    monkeypatch.setattr("tactic.lab.danger.FIGHTS", 20)
    monkeypatch.setattr("tactic.lab.sandbox.new_seed", lambda: 1)
    ash = hero(strength=5, dexterity=5, melee=5, stamina=5, weapons=["sword"])
    thugs = foe(name="Thug", at=["C1"], health=1, strength=3, melee=3, weapons=["knife"])
    Path("brawl.toml").write_text(encounter(ash, thugs, terrain="...\n...\n"))
    return "brawl.toml"


async def test_each_of_the_four_questions_is_answered(brawl):
    async with in_the_lab(brawl) as player:
        await player.press("l")
        await sees(player, "10 fights.")
        assert player.app.screen.found["variants"][0]["plans"].keys() == {"us", "them"}
        await player.click("What did they do?")
        await player.press("enter")
        await sees(player, "attack sword (")
        await player.press("r", "enter")
        assert len(Path("fights.csv").read_text().splitlines()) == 11
        await player.press("4", "enter")
        await sees(player, "10 fights.")
        assert "plans" not in player.app.screen.found["variants"][0]
        await player.press("2", *"forbid us", "enter", *"sword", "enter")
        await sees(player, "forbid.us=attack sword, against")
        await player.press("2", *"ash", "enter")
        await sees(player, "95% interval")
        assert player.app.screen.found["worth"]["fighter"] == "Ash"
        await player.press("3", *"thug how", "enter")
        await sees(player, "Fights in the search")
        await player.press("3", *"just", "enter", "4", "down", "enter", *"x", "enter")
        assert "number of points" in player.text
        await player.press("backspace", *"40", "enter")
        await sees(player, "aiming within 40 points")


async def test_the_screen_runs_no_bot_of_the_user_s(brawl):
    async with in_the_lab(brawl) as player:
        await player.press("l", "v", *"bot.us=mine.py:go", "enter")
        assert "takes your own" in player.text


async def test_a_move_in_a_list_over_the_gauge_lays_nothing_out_again(brawl, monkeypatch):
    monkeypatch.setattr("tactic.tui.editors.encounter.danger._QUIET", 600)
    async with editing(Path(brawl)) as player:
        await player.press("?", "down")
        await player.pilot.pause()
        layouts = []
        monkeypatch.setattr(player.app.screen, "_refresh_layout", lambda **_: layouts.append(1))
        await player.press("down")
        await player.pilot.pause()
        assert not layouts


async def test_the_editor_shows_the_danger_and_balances_the_fight(brawl):
    async with editing(Path(brawl)) as player:
        found = danger_of(read_encounter(Path(brawl)), 20)
        await sees(player, f"Win {percent(found.chance_to_win)}, lose somebody")
        assert f"Danger: {found.word}" in player.text
        editor, before = player.app.screen, player.app.screen.document.now
        await player.press("b")
        assert "Thug: how many" in player.text and "Ash: " not in player.text
        await player.press("enter")
        await sees(player, "Enter sets fighter.Thug.count=")
        even = player.app.screen.found["balance"]["value"]
        await player.press("enter")
        await sees(player, f"Thug: the count is now {even}")
        assert len(editor.document.cast.members) == 1 + even > 2
        await until(lambda: editor.gauge.danger.fights == 20)
        assert editor.gauge.danger.won < found.won
        await player.press("u")
        assert editor.document.now == before
