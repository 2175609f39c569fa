"""The whole sheet and the short menus, by real keys."""

import pytest

from tactic.rules import RULESETS
from tactic.tui.settings.rebinding import sound_keys
from tests.plain.talking import Talk
from tests.ssh.guests import needs_ssh, table_of
from tests.support import Bout, encounter, foe, garou, hero
from tests.table.test_whole_sheet import ASH, SPY
from tests.tui.driving import playing


@pytest.fixture
def fight(tmp_path):
    def write(*fighters, **setting):
        (tmp_path / "f.toml").write_text(encounter(*fighters, **setting), "utf-8")
        return tmp_path / "f.toml"

    return write


async def test_one_key_shows_the_sheet_and_steps_to_an_enemy_s(fight):
    async with playing(fight(ASH, SPY), "us") as player:
        await player.press("$")
        await player.pilot.pause()
        assert "●●●++++  7" in player.text
        assert "Tribe Ember Walkers" in player.text
        assert "Space More" in player.text
        await player.press(" ")
        assert "Ruling: It works only indoors." in player.text
        await player.press("right")
        await player.pilot.pause()
        assert "only what your side knows" in player.text
        assert "Strength" not in player.text
        await player.press("$")
        assert "Esc Back  u Undo" in player.text
        await player.click("$ Sheet")
        assert "Other fighters" in player.text


async def test_the_key_takes_the_fighter_under_the_cursor_and_the_command_a_name(fight):
    async with playing(fight(hero(), SPY), size=(120, 36)) as player:
        await player.press("right", "$")
        await player.pilot.pause()
        assert "Appears as Mortal" in player.text
        await player.press("escape")
        await player.type("sheet ash")
        await player.pilot.pause()
        assert "us, 1 of 2" in player.text
        await player.press("escape")
        await player.type("sheet Nobody")
        assert 'There is no fighter "Nobody"' in player.text


@pytest.mark.parametrize("name", ["footbridge", "ford", "moot", "sparring"])
async def test_every_ruleset_has_it_even_in_ascii(name):
    async with playing(name, ascii=True) as player:
        await player.press("$")
        await player.pilot.pause()
        assert "Dexterity" in player.text
        assert player.text.isascii()


async def test_a_sheet_s_words_are_never_markup(fight):
    async with playing(fight(hero(tribe="[red]x[/]", notes="[b]y :smile:"), foe())) as player:
        await player.press("$")
        await player.pilot.pause()
        assert "[red]x[/]" in player.text
        assert "[b]y :smile:" in player.text


@needs_ssh
async def test_over_ssh_a_player_is_sent_only_their_own(tmp_path):
    async with table_of(tmp_path, ASH, SPY) as room:
        ash = await room.join("Ash")
        await ash.type("sheet")
        await ash.sees("Ember Walkers")
        await ash.send("\t")
        await ash.sees("only what your side knows")
        assert b"Hollow" not in ash.raw


def test_a_settings_file_that_already_uses_the_key_keeps_it():
    assert sound_keys([("end", "$"), ("log", ">")]) == ({"end": "$", "log": ">"}, [])


@pytest.fixture
def rare(monkeypatch):
    for verb in ("flee", "yield", "stow"):
        monkeypatch.setattr(RULESETS["w20"].verbs[verb], "rare", True)


async def test_rare_actions_are_one_key_away_and_their_own_keys_still_work(fight, rare):
    async with playing(fight(hero(weapons=["knife"]), foe())) as player:
        assert "> More" in player.text
        assert "Yield" not in player.text
        await player.press(">")
        assert "Y Yield" in player.text
        assert "m Move" not in player.text
        await player.press("escape", "W")
        assert player.state.fighters["Ash"].held == ""
        await player.click("More")
        await player.click("Yield")
        assert player.state.fighters["Ash"].out


async def test_a_rare_action_with_no_key_has_a_digit_only_under_more(fight):
    async with playing(fight(hero(), foe())) as player:
        before = player.state
        await player.press(*"123456", "escape")
        assert player.state is before
        await player.press(">")
        await player.click("Called shot")
        await player.click("Head")
        assert player.app.table.history.past[-1].command.words == "call head"


async def test_an_action_whose_key_the_user_has_taken_gets_a_digit(fight, home):
    home.mkdir()
    (home / "settings.toml").write_text('[keys]\nleap = "J"\n')
    async with playing(fight(hero(kind="vampire"), foe())) as player:
        assert "J Leap" in player.text
        await player.click("More")
        assert "1 Raise" in player.text


def test_plain_mode_lists_rare_actions_on_an_empty_line(rare):
    talk = Talk(Bout(hero(), foe()).table)
    assert "yield" not in "\n".join(talk.said)
    assert talk.said[-1].startswith("An empty line lists")
    assert "yield" in talk("")


async def test_a_starting_garou_s_turn_needs_no_paging(fight):
    gifts = ["might of thor", "spirit strength"]
    ash = garou(sheet="ahroun", weapons=["klaive", "knife"], lethal=2, powers=gifts)
    async with playing(fight(ash, foe())) as player:
        await player.press("0")
        chooser = player.app.screen.controls.chooser
        assert chooser.prompt.kind == "turn"
        for item in chooser.items:
            assert item.label[:7] in player.text


def adept():
    powers = {
        f"trick {letter}": {"action": "free", "text": "Hm."} for letter in "abcdefghijklmnopqr"
    }
    powers["bolt"] = {"action": "attack", "reach": 5, "do": [{"damage": 3}]}
    powers["storm"] = {"action": "full", "costs": {"gnosis": 5}}
    return hero(powers=list(powers), rules={"powers": powers})


async def test_p_lists_twenty_powers_with_the_aimed_ones_and_the_reasons(fight):
    async with playing(fight(adept(), foe())) as player:
        assert "Cast" not in player.text
        await player.press("P")
        assert "Trick Q" in player.text
        await player.press("up", "up")
        assert "Storm takes 5 Gnosis." in player.text
        await player.press("down", "enter", "enter")
        assert "Ash uses Bolt on Foe." in [event.text for event in player.app.table.events()]


async def test_a_wide_sheet_has_each_of_twenty_powers_once(fight):
    async with playing(fight(adept(), foe()), size=(120, 80)) as player:
        await player.press("$")
        await player.pilot.pause()
        assert [player.text.count(f"Trick {letter} ") for letter in "ABCDEFGHIJKLMNOPQR"] == [
            1
        ] * 18
        assert "Storm" in player.text


async def test_c_still_aims_a_power(fight):
    async with playing(fight(adept(), foe())) as player:
        await player.press("C", "enter")
        assert "Ash uses Bolt on Foe." in [event.text for event in player.app.table.events()]
