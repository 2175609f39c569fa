import re
from random import Random

import pytest

from tactic.table.opening import Setup, open_fight
from tactic.tui.app import TacticApp
from tests.tui.driving import Player, playing


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
async def test_aiming_shows_the_odds_and_the_reasons_and_where_there_is_room_a_chart(size):
    async with playing("footbridge", size=size) as player:
        await player.press("x")
        await player.type("place Corvin D4")
        await player.press("a")
        assert re.search("On Corvin +Hit +Wounds +Stun +Drop", player.text)
        assert (" 1 2 " in player.text) == (size[1] > 24)
        await player.press(*"v" * (size[1] == 24))
        for shown in ("Attack 7 (Dexterity 3, Brawl +4) at 6", "Soak 5"):
            assert shown in player.text
        await player.press(*"v" * (size[1] == 24), "enter")
        assert "% hit" in player.text
        assert re.search("Maren's attack +Hit +Wounds", player.text)


async def test_a_ruling_from_the_menu_by_mouse_alone():
    async with playing("footbridge") as player:
        for text in ("Tools", "Place a token", "3 Thug"):
            await player.click(text)
        await player.click_cell("A3")
        assert (player.at("Thug"), "Ruling: Thug is put at A3." in player.text) == ("A3", True)


async def test_a_ruling_from_the_menu_by_keys_and_esc_goes_back_a_field():
    async with playing("footbridge") as player:
        await player.press("h", "4", "2", "escape", "3", "3", "4")
        assert player.state.fighters["Thug"].wounds == {"lethal": 4}


async def test_the_storyteller_is_never_told_no():
    async with playing("footbridge") as player:
        await player.press("x", *["right"] * 9, "enter")
        assert "! waives" in player.text
        await player.press("!", "m", "enter")
        assert player.at("Maren") == "L4"


async def test_no_waiver_is_offered_for_what_is_not_a_rule():
    async with playing("footbridge") as player:
        await player.type("redo")
        assert ("to redo" in player.text, "waives" in player.text) == (True, False)


async def test_a_player_has_the_ruler_and_threats_but_no_rulings():
    async with playing("footbridge", "pack") as player:
        await player.press("0", "h")
        assert ("Ruler" in player.text, "Place a token" in player.text) == (True, False)
        await player.press("M", *["right"] * 4)
        assert "C4 to G4: 4 yards (12 ft)" in player.text
        await player.press("escape", "T")
        cell, lights = (
            player.state.board.grid.cell,
            player.app.screen.board.marks.threats,
        )
        assert (lights[cell("K1")], cell("A3") in lights) == ("reach", False)


async def test_real_dice_are_typed_in():
    async with playing("footbridge") as player:
        await player.press("x")
        await player.type("realdice Maren")
        await player.type("leap E4")
        assert "Maren rolls leap: 4 dice at 6" in player.text
        await player.press("2", "enter")
        assert player.at("Maren") == "E4"


async def test_random_use_of_the_tools_does_not_crash_it():
    random = Random(5)
    keys = [
        *"hhh1234567890ABCD!MTaAsiPbLuxe",
        *["enter"] * 8,
        "escape",
        "tab",
        "down",
        "down",
        "right",
    ]
    async with playing("warehouse") as player:
        for _ in range(300):
            await player.press(random.choice(keys))
        assert player.app.return_code in (None, 0)


async def test_a_replay_steps_and_scrubs():
    table = open_fight("footbridge", Setup(seed=1))
    table.play_out()
    async with TacticApp(replay=table.history, depth=256).run_test() as pilot:
        await pilot.pause()
        player = Player(pilot)
        assert ("Step 1 of" in player.text, "Homid Garou" in player.text) == (True, False)
        await player.press("right")
        assert "Step 2 of" in player.text
        assert "Maren shifts" in player.text
        await pilot.click(offset=(78, 22))
        assert "Victory" in player.text
        await player.press("home")
        assert "Victory" not in player.text


async def test_with_standing_orders_a_move_and_attack_or_an_attack_alone_is_three_keys():
    async with playing("footbridge") as player:
        await player.press("x")
        for line in ("orders everyone defend never", "orders everyone rage never", "place Thug A3"):
            await player.type(line)
        await player.type("dice " + "2 " * 30)
        await player.press("tab", "enter", "enter")
        assert player.app.screen.controls.chooser.prompt.who != "Maren"
        await player.type("place Corvin L2")
        await player.press("e", "e", "a", "enter", "e", "e", "e", ".")
        attacks = [event.text for event in player.app.table.events() if event.type == "attack"]
        assert attacks == ["Maren attacks Thug with punch."] * 3


async def test_one_key_makes_an_answer_a_standing_order():
    async with playing("footbridge", "pack") as player:
        await player.press("up", "O")
        assert player.state.fighters["Maren"].orders == {"rage": "always"}
        assert player.state.fighters["Maren"].pools["rage"] == 3


async def test_sending_a_refused_line_again_waives_it():
    async with playing("footbridge") as player:
        await player.type("Maren: move L4")
        assert (player.at("Maren"), "Enter again waives" in player.text) == ("C4", True)
        await player.press("enter")
        assert player.at("Maren") == "L4"


async def test_a_street_fight_s_replay_goes_by_rounds():
    history = open_fight("tag-bout", Setup(seed=1)).history
    async with TacticApp(replay=history, depth=256).run_test() as pilot:
        await pilot.pause()
        assert "Down Round" in Player(pilot).text
