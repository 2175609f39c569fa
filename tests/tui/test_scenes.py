"""Scenes on the screen: peace, goals, bystanders, and moving on."""

import threading
from contextlib import closing

import pytest

from tactic.core.engine.options import Command
from tactic.rules import RULESETS
from tactic.table.hosted.guest import Guest
from tactic.table.live.seat_session import SeatSession
from tactic.table.opening import Setup, open_to_play
from tactic.tui.style.side_colours import colour_in
from tests.support import encounter, far_foe, hero
from tests.tui.driving import as_guest, playing
from tests.tui.scenes import write_scenes


@pytest.fixture
def night(tmp_path):
    return write_scenes(tmp_path)


def top_lines(player):
    return "\n".join(player.text.splitlines()[:2])


def cursor(player):
    return player.state.board.grid.name(player.app.screen.controls.cursor)


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_in_peace_anybody_is_picked_and_walks_and_one_key_starts_a_fight(tmp_path, ruleset):
    pair = {"name": "Ash", "side": "us", "at": "A1"}, {"name": "Bo", "side": "us", "at": "C1"}
    (tmp_path / "talk.toml").write_text(encounter(*pair, ruleset=ruleset))
    async with playing(tmp_path / "talk.toml") as player:
        assert "Peace" in top_lines(player)
        assert not any(nag in player.text for nag in ("are asked", "suggestion", "Waiting"))
        await player.press("down", "down", "enter", "right", "enter")
        await player.click_cell("C1")
        await player.click_cell("H2")
        await player.press("n", "up", "enter")
        assert (player.at("Ash"), player.at("Bo")) == ("B2", "H2")
        await player.press("F")
        assert "Peace" not in top_lines(player) and not player.state.scene.peace


async def test_a_change_of_scene_and_its_undo_bring_their_own_maps(night):
    async with playing(night, pace=0.45) as player:
        await player.press("left", "down", "enter", "T", "N")
        assert "== Scene 2: The Raid ==" in player.text and "Clerk" in player.text
        assert cursor(player) == "C3" and not player.app.screen.is_animating
        await player.type("scene")
        assert cursor(player) == "D1" and "Clerk" not in top_lines(player)
        await player.press("u", "u")
        assert "Peace  The Gathering" in top_lines(player) and "Goal" not in player.text
        assert cursor(player) == player.at("Ash") == "Y10"
        assert player.app.screen.controls.cursor in player.app.screen.board.cells_in_view()


async def test_a_player_sees_the_goal_and_its_zone_and_goes_on_with_one_key(night):
    async with playing(night, "us") as player:
        await player.press("N")
        assert "Goal: Get to the van (at H1)" in top_lines(player)
        grid, marked = player.state.board.grid, player.app.screen.board.scene.marked
        assert sorted(map(grid.name, marked)) == ["H1", "H2", "I1", "I2"]
        await player.press("&")
        assert "Last until dawn (0 of 3 cycles)" in player.text
        assert not any(secret in player.text for secret in ("wire", "Late", "Sirens", "alley"))
        await player.press("escape", "0")
        await player.type("Ash: run H2")
        assert "You win! Press N for the next scene" in player.text
        await player.press("N")
        assert player.state.title == "The Alley"


async def test_the_storyteller_looks_up_what_is_to_come_and_then_sees_it_happen(night):
    async with playing(night, size=(120, 36)) as player:
        await player.press("N")
        await player.click("& Scene")
        for line in ("wire  F5", "Arriving: Late.", '"Sirens, far off."', "On entering wire"):
            assert line in player.text
        await player.press("escape", "0", "e", "e", "e", "e")
        assert "Last until dawn (1 of 3 cycles)" in top_lines(player)
        assert "> Late arrives at L1." in player.text and "~ Sirens, far off." in player.text


async def test_a_zone_that_is_held_shows_for_how_long(tmp_path):
    goal = {"side": "us", "hold": "gate", "cycles": 3, "text": "Keep the gate " * 9}
    (tmp_path / "gate.toml").write_text(
        encounter(hero(), far_foe(), zones={"gate": "A1"}, goal=goal)
    )
    async with playing(tmp_path / "gate.toml") as player:
        assert "A1: Ash, on stone, zone gate." in player.text
        await player.press("e", "e")
        assert "(held 1 of 3 cycles)" in top_lines(player)


async def test_a_bystander_is_white_and_is_attacked_only_on_purpose(night):
    async with playing(night) as player:
        await player.press("N", "0")
        view, commands = player.app.table.view(), len(player.app.table.history.past)
        assert colour_in(view, "workers") == 7
        await player.press("tab")
        assert cursor(player) == "L5"
        await player.click_cell("D3")
        assert "Neutral" in player.text and len(player.app.table.history.past) == commands
        await player.press("a", "enter")
        assert Command("Ash", "attack", "punch", "Clerk") in [
            moment.command for moment in player.app.table.history.past
        ]


async def test_the_whole_log_reads_earlier_scenes_only_when_opened_and_in_a_thread(
    night, monkeypatch
):
    with closing(open_to_play(str(night), Setup(seed=1), None)) as table:
        table.start_saving()
        for line in ("Ash: say The first words", *["scene gathering"] * 6):
            table.enter(line)
        save = table.journal.path
    threads, read = [], SeatSession.earlier_events
    monkeypatch.setattr(
        SeatSession,
        "earlier_events",
        lambda self: threads.append(threading.current_thread()) or read(self),
    )
    async with playing(save) as player:
        assert player.app.table.history.unread and not threads
        await player.press("v")
        for worker in [each for each in player.app.workers if each.group == "log"]:
            await worker.wait()
        await player.press("home")
        assert "The first words" in player.text
        assert threads != [threading.main_thread()] and len(threads) == 1


async def test_a_guest_walks_in_peace_with_no_bell_and_follows_the_table_on_and_back(night):
    async with as_guest(night, "Ash") as (host, player):
        host.enter("Bo: move AD10")
        await player.press("up", "enter")
        await player.until_shown("Z8: Ash")
        assert not any(nag in player.text for nag in ("Waiting", "Start a fight", "Next scene"))
        assert not player.app.bells
        await player.press("M", "right", "right")
        for line in ("Bo: move AC9", "ping AD10", "scene raid"):
            host.enter(line)
        await player.until_shown("Goal: Get to the van")
        assert cursor(player) == "C3" and player.app.bells == ["The Raid"]
        host.undo()
        await player.until_shown("Peace  The Gathering")
        assert cursor(player) == "Z8"


async def test_the_storyteller_moves_a_players_fighter_in_peace_by_clicking_them(night):
    async with as_guest(night, "Storyteller") as (host, player):
        Guest(host.party, "Ash", lambda _: None)
        await player.until_shown("Bo can")
        await player.click_cell("Z9")
        await player.press("up", "enter")
        await player.until_shown("Z8: Ash")


async def test_the_storyteller_sees_only_the_edge_of_a_zone_that_is_no_goal(tmp_path):
    yard = encounter(hero(), far_foe(), grid="square", zones={"yard": "C2:E4"})
    (tmp_path / "yard.toml").write_text(yard)
    async with playing(tmp_path / "yard.toml") as player:
        marked = map(player.state.board.grid.name, player.app.screen.board.scene.marked)
        assert sorted(marked) == ["C2", "C3", "C4", "D2", "D4", "E2", "E3", "E4"]


async def test_a_narration_that_is_cut_short_says_which_key_shows_all_of_it():
    async with playing("low-water-1") as player:
        await player.type("Sigrun: move G7")
        await player.until_shown(".. v shows all.")
        await player.press("v")
        await player.until_shown("Old Heron does not look up")
