"""The start screen, by real keys and clicks."""

import pytest

from tactic.storage import folders
from tests.support import encounter, foe, hero
from tests.tui.driving import as_guest, playing


async def test_a_fight_and_a_side_are_picked_by_keys_that_arrive_in_one_packet():
    async with playing() as player:
        await player.burst("down", "down", "up", "up", "right", "enter")
        assert (player.state.title, player.app.table.history.play_as) == ("First blood", "coterie")


async def test_a_click_shows_a_fight_and_the_button_starts_it_on_the_side_that_was_clicked():
    async with playing() as player:
        await player.click("Rooftops")
        await player.click("Storyteller")
        assert "(*) Storyteller" in player.text and player.app.table is None
        await player.pilot.click("Button")
        await player.until_shown("Leave")
        assert (player.state.title, player.app.table.history.play_as) == ("Rooftops", None)


async def test_a_second_click_starts_a_fight_and_r_resumes_it():
    async with playing() as player:
        assert "Resume" not in player.text
        await player.click("The ford")
        await player.click("▸ The ford")
        await player.until_shown("Leave")
        await player.press("e", "enter", "q")
        await player.until_shown("r Resume")
        assert "q Quit" in player.text
        await player.click("r Resume")
        await player.until_shown("Leave")
        assert player.state.title == "The ford"


async def test_a_name_or_a_side_that_looks_like_markup_is_shown_as_it_is():
    folder = folders.own_folder("encounter")
    folder.mkdir(parents=True)
    fight = encounter(hero(side="[b]us"), foe(side="[/]"), name="[red]Odd[/b]")
    (folder / "odd.toml").write_text(fight)
    async with playing() as player:
        await player.press("end", "up")
        await player.until_shown("( ) [/]")
        assert player.text.count("[red]Odd[/b]") == 2 and "[b]us" in player.text


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
async def test_in_ascii_mode_it_is_all_ascii(size):
    async with playing(size=size, ascii=True) as player:
        await player.until_shown("Play as")
        assert player.text.isascii()


async def test_the_storyteller_s_place_fits_beside_the_sides_of_a_scene_with_bystanders():
    async with playing() as player:
        await player.click("Low Water 2")
        await player.until_shown("( ) company  ( ) Storyteller")


async def test_the_chosen_side_is_in_view_however_many_there_are():
    folder = folders.own_folder("encounter")
    folder.mkdir(parents=True)
    crowd = (foe(name=f"F{n}", side=f"long named side {n}", at=f"{n}1") for n in "BCDE")
    (folder / "crowd.toml").write_text(encounter(*crowd))
    async with playing() as player:
        await player.press("end", "up")
        await player.until_shown("(*) Storyteller")
        await player.press("tab")
        await player.until_shown("(*) long named side B")
        assert player.text.splitlines()[1].rstrip().endswith("Start")


async def test_a_night_that_was_left_between_scenes_is_resumed():
    async with playing("low-water-1") as player:
        await player.type("scene")
        await player.type("finish pack")
    async with playing() as player:
        await player.press("end", "up")
        await player.until_shown("Go on from the end of Low Water 2: Raid")
        await player.press("enter")
        await player.until_shown("N for the next scene")


async def test_a_fight_that_is_over_is_resumed_only_if_it_has_invitations():
    async with playing("duel") as player:
        await player.type("finish pack")
    assert folders.unfinished_saves(5) == []
    async with as_guest("duel", "Storyteller") as (_, guest):
        await guest.type("finish pack")
        await guest.until_shown("Victory")
    async with playing() as player:
        await player.press("end", "up")
        await player.until_shown("with the same invitations")
        assert player.text.splitlines()[1].rstrip().endswith("Resume")
