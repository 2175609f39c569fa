from pathlib import Path
from random import Random

from tactic.files import folders
from tactic.lab.sandbox import Sandbox
from tactic.lab.variants import Source
from tests.ssh.guests import until
from tests.tui.driving import playing


def in_the_lab(fight="duel"):
    return playing(sandbox=Sandbox(Source(folders.find("encounter", fight)), seed=1))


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
        assert "How often pack wins" in player.text
        await player.press("f")
        await sees(player, "Step 1 of")
        await player.press("q", "e", "enter")
        assert "<svg" in Path("study.html").read_text("utf-8")
        await player.press("v", *"distance=2,99", "enter")
        assert "no room" in player.text
        await player.press("backspace", "enter")
        await sees(player, "by distance")


async def test_random_keys_do_not_crash_the_sandbox(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    keys = [*"rfonz1 .", "enter", "escape", "left", "right", "up", "down", "delete", "pagedown"]
    for fight in ("warehouse", "sparring"):
        async with in_the_lab(fight) as player:
            await player.press(*Random(1).choices(keys, k=50))
            assert "Sandbox" in player.text
