"""The forecast, threats, meanings, the folded log and placards, as they reach the screen."""

import re

import pytest

from tactic.tui.board.placards import placard_lines
from tactic.tui.style.look import Look
from tests.rules.met.bouts import WIN, hands, met
from tests.rules.streetfighter.ring import cards, ring
from tests.support import dice, encounter, foe, hero
from tests.tui.driving import playing
from tests.tui.test_animation import filmed


def fight(folder, *fighters, **setting):
    path = folder / "fight.toml"
    path.write_text(encounter(*fighters, **setting), "utf-8")
    return path


async def test_a_player_sees_ranges_and_the_same_screen_whatever_the_sheet(tmp_path):
    screens = []
    for sheet in ({}, {"dexterity": 5, "athletics": 5, "stamina": 5, "strength": 5}):
        async with playing(fight(tmp_path, hero(brawl=4), foe(**sheet)), "us") as player:
            await player.press("tab")
            screens.append(player.text)
            await player.press("v")
            assert "Foe's sheet is unknown" in player.text
    assert screens[0] == screens[1]
    rows = r"If they dodge +\d+-\d+% .*\n If they do not +\d+% .*\n Their \w+ back +\d+-\d+% "
    assert re.search(rows, screens[0])


@pytest.mark.parametrize("depth", [256, 16])
async def test_a_cell_lists_who_could_hit_there_and_draws_their_lines(tmp_path, depth):
    gunman = foe(at="L3", weapons=["heavy pistol"], conditions=["held"])
    terrain = "............\n#...........\n............\n"
    path = fight(tmp_path, hero(at="C3", conditions=["prone"]), gunman, terrain=terrain)
    async with playing(path, depth=depth) as player:

        def strokes():
            board = player.app.screen.board
            rows = player.text.splitlines()[board.region.y : board.region.bottom]
            return sum(row[: board.size.width].count("─" if depth > 16 else " x ") for row in rows)

        await player.press("right")
        assert re.search(r"Risk at D3 +Hit +Wounds *\n.* Foe +\d+% +\d\.\d", player.text)
        assert strokes() > 2
        await player.press("home")
        assert not strokes()


async def test_a_safe_cell_says_so(tmp_path):
    async with playing(fight(tmp_path, hero(), foe(at="AD5"))) as player:
        await player.press("right")
        assert "No threat seen at B1" in player.text


async def test_pointing_says_what_terrain_and_conditions_do(tmp_path):
    fighters = hero(), foe(at="E1", conditions=["prone"])
    path = fight(tmp_path, *fighters, terrain=".^o#.", rules={"fire": {"dice": 5}})
    async with playing(path, size=(120, 36)) as player:
        for meaning in (
            "5 dice of aggravated",
            "at +2 difficulty",
            "blocks sight",
            "Prone: On the",
        ):
            await player.press("right")
            assert meaning in " ".join(player.text.split())
        await player.click("Prone  ")
        assert player.text.splitlines()[-3].startswith(" Prone: On the ground")


async def test_an_attack_is_one_line_that_opens_to_its_rolls(tmp_path):
    async with playing(fight(tmp_path, hero(), foe())) as player:
        await player.type(dice((2, 8), (2, 8)))
        await player.press("tab", "enter", "d", "home")
        assert "+Ash attacks Foe with punch: dodged." in player.text
        assert "Ash, attack" not in player.text
        await player.click("Ash attacks Foe")
        assert "Ash, attack: 2 successes" in player.text
        await player.press("v", "enter")
        for text in ("Ash, attack: 2", "[ 8] [ 8]", "Dice 2: Dexterity 2", "Foe, defence: 2"):
            assert text in player.text
        await player.press("enter")
        assert "Ash, attack" not in player.text


async def test_the_short_log_keeps_why_somebody_is_out(tmp_path):
    fighters = hero(weapons=["knife"]), foe(lethal=6), foe(name="Cur", at="Z5")
    why = "1 lethal, incapacitated!"
    async with playing(fight(tmp_path, *fighters)) as player:
        await player.type(dice((1, 8), (1, 2), (1, 8), (2, 2)))
        await player.press("tab", "enter", "t")
        for cell in ("Z1", "Z2", "Z3", "Z4", "Z5"):
            await player.type(f"place Cur at {cell}")
        assert why in player.text
        await player.press(*"eeeeee")
        assert why not in player.text
        await player.press("right")
        assert why in player.text


def drawn(placard, look, size=(54, 16)):
    return ["".join(span.text for span in line) for line in placard_lines(placard, look, *size)]


def test_thrown_hands_are_held_up_with_the_winner_named():
    bout = met(hero(), foe()).play("Ash: attack Foe", finish=False)
    (shown,) = (f.scene.placard for f in filmed(bout, hands(WIN)) if f.scene.placard)
    lines = drawn(shown, Look())
    assert (lines[0].split(), lines[-1].split()) == (["Ash", "Foe"], ["rock", "wins", "scissors"])
    assert len(drawn(shown, Look(), (140, 36))) == 2 * len(lines) - 2
    assert "".join(drawn(shown, Look(ascii=True))).isascii()


def test_a_turned_card_shows_what_is_printed_on_it_and_nothing_of_the_sheet():
    bout = ring().play(cards("fierce"))
    (shown,) = (f.scene.placard for f in filmed(bout, "Ash: attack Foe") if f.scene.placard)
    words = " ".join(line[1:-1] for line in drawn(shown, Look())).split()
    assert [word for word in words if "─" not in word] == [
        *("Ash", "FIERCE", "Speed", "-1", "Damage", "+3", "Move", "-1")
    ]


async def test_the_hands_cover_the_board_until_a_key_is_pressed(tmp_path):
    async with playing(fight(tmp_path, hero(), foe(), ruleset="met"), pace=60) as player:
        await player.press("tab", "enter", "r", "s")
        assert "rock wins" in player.text
        await player.press("right")
        assert "rock wins" not in player.text
