from random import Random

import pytest

from tests.support import dice, encounter, foe, hero
from tests.tui.driving import playing


async def test_a_stranger_finishes_the_first_fight_with_enter_alone():
    async with playing() as player:
        assert "First blood" in player.text
        await player.press("enter")
        assert "How many extra turns does Maren buy" in player.text
        for _ in range(400):
            if player.state.result:
                break
            await player.press("enter")
        assert "You win!" in player.text or "You lose" in player.text
        await player.press("enter", "q")
        assert "New fight" in player.text


async def test_by_keyboard_a_werewolf_shifts_leaps_and_claws_a_vampire_with_celerity():
    async with playing("footbridge") as player:
        await player.press("2", "2", "s", "3", "l", *["right"] * 6)
        assert "Leap 18 ft to I4: 92% lands" in player.text
        assert "30 ft, out of the" in player.text
        await player.type(dice((8, 9), (8, 2)))
        await player.press("l", *["right"] * 6, "enter", "a")
        assert "Attack Corvin with claws: 8 dice at 6" in player.text
        await player.press("enter")
        assert "Maren attacks Corvin with claws" in player.text
        await player.press("d", "e", "e")
        assert "Rage 1 / Alacrity" in player.text
        assert player.state.fighters["Maren"].pools["rage"] == 3


async def test_by_mouse_alone():
    async with playing("footbridge", "pack") as player:
        await player.click("+1 turn")
        await player.click("s Shift")
        await player.click("4 Hispo")
        await player.click_cell("E4")
        assert (player.at("Maren"), player.state.fighters["Maren"].form) == ("E4", "hispo")
        await player.click("Undo")
        assert player.at("Maren") == "C4"
        await player.click("Redo")
        await player.click("Help")
        assert "How to play" in player.text
        await player.click("Back")
        await player.click("End turn")
        assert player.app.table.events()[-1].type in ("turn", "attack")


async def test_the_cursor_previews_and_an_illegal_cell_says_why():
    async with playing("footbridge", "pack") as player:
        await player.press("0")
        before = player.state
        await player.press("right", "right")
        assert "Move to E4: 2 of 3 steps." in player.text
        await player.press("right", "enter")
        assert "F4 is blocked: gap" in player.text
        await player.press("tab")
        assert "past the reach of 1" in player.text
        assert player.state is before


async def test_the_command_line_completes_and_keeps_a_refused_line():
    async with playing("footbridge", "pack") as player:
        await player.press("0", ":", "m", "o", "tab", "A", "9", "enter")
        assert "A9 is off the map" in player.text
        await player.press("backspace", "4", "enter")
        assert player.at("Maren") == "A4"


async def test_a_roll_opens_to_its_dice_and_modifiers():
    async with playing("footbridge") as player:
        await player.press("x")
        await player.type("dice 10 7 1 6")
        await player.type("leap E4")
        assert "Maren, leap: 2 successes" in player.text
        await player.click("Maren, leap")
        assert "[10] [ 7] x 6x   1" in player.text
        await player.press("v", "up", "enter")
        assert "Dice 4: Strength 4" in player.text


async def test_undo_returns_to_the_fighter_whose_answer_it_was():
    async with playing("rooftops") as player:
        await player.press("2", "1", "u")
        assert "does Tobiah buy" in player.text


async def test_a_fight_is_resumed_from_the_start_screen_in_its_seat(home):
    async with playing("footbridge", "pack") as player:
        await player.press("2")
        state = player.state
    async with playing("rooftops") as player:
        await player.press("u")
        assert len(list(home.rglob("*.jsonl"))) == 2
    async with playing() as player:
        await player.press("r")
        assert (player.state, set(player.app.table.bots)) == (state, {"coterie"})


async def test_a_save_that_fails_is_a_warning_and_play_goes_on(home):
    home.write_text("a file where the folder should be")
    async with playing("footbridge", "pack") as player:
        await player.press("0", "right", "enter")
        assert (player.at("Maren"), "not being saved" in player.text) == ("D4", True)


async def test_a_hidden_fighter_is_not_on_a_player_s_screen():
    async with playing("warehouse", "pack", size=(140, 45)) as player:
        assert "Od" not in player.text
    async with playing("warehouse", size=(140, 45)) as player:
        assert "Odile" in player.text


@pytest.mark.parametrize("look", [{}, {"depth": 0}])
async def test_odd_names_are_shown_literally_and_the_board_stays_aligned(tmp_path, look):
    names = ["O'Malley", "Prêtre", "狼", "[b +", "[/red]x"]
    fighters = [
        foe(name=name, at=f"{column}2") for name, column in zip(names, "ABCDE", strict=True)
    ]
    path = tmp_path / "odd.toml"
    path.write_text(encounter(hero(), *fighters, terrain=".....#\n" * 3), "utf-8")
    async with playing(path, size=(100, 30), **look) as player:
        for _ in range(3):
            await player.press("z")
            assert all(name in player.text for name in names)
            walls = {
                s.crop(0, x).text.count("#")
                for s in player.strips[2:20]
                for x in (player.spot("F2")[0] - 4,)
                if "狼" in s.crop(0, 70).text
            }
            assert walls == {0}
            assert {sum(segment.cell_length for segment in strip) for strip in player.strips} == {
                100
            }


@pytest.mark.parametrize("fight", ["rooftops", "warehouse", "sparring"])
async def test_ascii_mode_is_all_ascii(fight):
    async with playing(fight, ascii=True) as player:
        for key in (
            "x",
            "z",
            "z",
            "z",
            "l",
            "?",
            "pagedown",
            "end",
            *["pagedown"] * 6,
            "escape",
            "v",
        ):
            await player.press(key)
            assert player.text.isascii()


async def test_no_color_draws_outlines_and_no_colour(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with playing("footbridge", depth=None) as player:
        styles = [segment.style for strip in player.strips for segment in strip if segment.style]
        assert all(
            c is None or c.is_default for style in styles for c in (style.color, style.bgcolor)
        )
        assert "[@Ma]" in player.text


@pytest.mark.parametrize("fight", ["rooftops", "sparring"])
async def test_random_keys_clicks_and_sizes_do_not_crash_it(fight):
    random = Random(3)
    keys = [
        *"amrlsefxXnuUzv?:123t",
        "enter",
        "enter",
        "escape",
        "tab",
        "up",
        "down",
        "left",
        "right",
    ]
    async with playing(fight) as player:
        for turn in range(150):
            await player.press(random.choice(keys))
            if turn % 25 == 0:
                await player.pilot.resize_terminal(random.randint(10, 130), random.randint(4, 45))
                await player.pilot.click(offset=(random.randrange(10), random.randrange(4)))
        assert player.app.is_running


async def test_the_start_screen_names_each_fight_s_rules_and_the_demo():
    async with playing() as player:
        assert "Learn to play" in player.text
        await player.click("The ford")
        await player.until_shown("Classic World of Darkness dice, at live-action speeds")
