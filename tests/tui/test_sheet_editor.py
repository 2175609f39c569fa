"""The whole sheet in its editor, by real keys: folded fields, powers, notes and stat blocks."""

import pytest
from textual import events

from tactic.editing.opening import document_for
from tactic.storage.encounters.sheets import read_sheet
from tactic.tui.style.themes import PICKED
from tactic.tui.terminal.key_decoder import LONGEST_PASTE
from tests.support import encounter, foe, hero
from tests.tui.driving import playing
from tests.tui.test_editors import editing, keys, sees

BLOCK = (
    "Name: Ivy Marsh\rTribe: Fianna\rAuspice: Galliard\rBreed: Homid\r"
    "Physical: Strength 3, Dexterity 4, Stamina 2\rTalents: Brawl 2\r"
    "Rage: 4\rGnosis: 2\rGifts: Moth's Lantern\r"
)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def new_sheet():
    return playing(editing=[document_for("sheet", None)])


def written(player):
    return player.app.screen.document.table


async def paste(player, text):
    player.app.post_message(events.Paste(text))
    await player.pilot.pause()


async def opens(player, search, title):
    await keys(player, f"'{search}'", "enter")
    await sees(player, title)
    await player.pilot.pause()


async def test_a_folded_field_is_found_by_typing_or_by_unfolding():
    async with new_sheet() as player:
        assert "Clan" not in player.text
        await keys(player, "'occult2'", "enter", "'health track'", "enter", "'0, -1, -3'", "enter")
        assert written(player) == {"occult": 2, "health_track": ["0", "-1", "-3"]}
        await keys(player, "home", "'notes'", "escape", "down", "enter")
        assert "Clan" in player.text


async def test_a_trait_of_one_s_own_is_added_rated_and_taken_out():
    async with new_sheet() as player:
        await keys(player, "'add a trait'", "enter", "'Pure Breed'", "enter", "right", "right")
        assert written(player) == {"traits": {"pure_breed": 3}}
        assert "Pure Breed" in player.text
        await keys(player, "delete")
        assert written(player) == {}


async def test_notes_keep_their_lines():
    async with new_sheet() as player:
        await opens(player, "notes", "Only their own side can read these")
        await player.press(*"Owes", "enter", *"[b]rent", "escape")
        await sees(player, "Builds on")
        assert written(player) == {"notes": "Owes\n[b]rent"}


async def test_the_browser_finds_a_power_tells_of_it_and_adds_it():
    async with new_sheet() as player:
        await opens(player, "powers", "Add or remove")
        await keys(player, "'might of th'")
        await sees(player, "1 Rage")
        await keys(player, "enter")
        await sees(player, "[x] Might of Thor")
        highlighted = (
            s.text for strip in player.strips for s in strip if s.style.bgcolor.number == PICKED
        )
        assert "Might of Thor" in "".join(highlighted)
        await keys(player, "'spirit stren'", "enter", "escape")
        await sees(player, "Builds on")
        assert written(player) == {"powers": ["might of thor", "spirit strength"]}


async def test_a_power_is_checked_as_it_is_typed_and_then_plays(home):
    async with new_sheet() as player:
        await opens(player, "make a power", "Name: It needs one")
        await keys(player, "'Ember's Kiss'", "down", "down", "down", "'1 gnoss'")
        await sees(player, "Did you mean")
        await keys(player, "ctrl+s")
        await sees(player, "Not yet.")
        await keys(player, "backspace", "'is'", *["down"] * 3, "'4'", *["down"] * 3, "'3 lethal'")
        await sees(player, "1 Gnosis · takes the attack half · reach 4 yd")
        await keys(player, "escape")
        await sees(player, "Esc again discards it")
        await keys(player, "ctrl+s")
        await sees(player, "Builds on")
        await keys(player, "'gnosis1'", "enter", "ctrl+s", "'Ivy'", "enter")
    (path := home / "f.toml").write_text(encounter(hero(sheet="ivy"), foe()))
    async with playing(path) as player:
        await player.press("P", "enter")
        assert "Ash uses Ember's Kiss on Foe." in [e.text for e in player.app.table.events()]


async def test_a_bundled_power_is_the_start_of_one_s_own():
    async with new_sheet() as player:
        await opens(player, "powers", "Add or remove")
        await keys(player, "'might of th'", "ctrl+e")
        await sees(player, "Give it another name")
        await keys(player, "ctrl+u", "'Ox Blood'", "ctrl+s")
        await sees(player, "[x] Ox Blood")
        await keys(player, "escape")
        await sees(player, "Builds on")
        assert written(player)["rules"]["powers"]["ox_blood"]["like"] == "might of thor"


async def test_a_pasted_stat_block_becomes_the_sheet_with_a_report():
    async with new_sheet() as player:
        await paste(player, BLOCK)
        await sees(player, "What came in")
        assert "Lantern" in player.text
        await keys(player, "escape")
        await sees(player, "Builds on")
        assert [written(player)[key] for key in ("name", "dexterity")] == ["Ivy Marsh", 4]
        assert "Crinos" in player.text
        await keys(player, "ctrl+z")
        assert written(player) == {}


@pytest.mark.parametrize(
    ("text", "why"),
    [("Dear Sam,\rHello.", "no stat block"), ("a\r" * LONGEST_PASTE, "the limit")],
    ids=["letter", "too long"],
)
async def test_a_paste_that_is_no_stat_block_changes_nothing(text, why):
    async with new_sheet() as player:
        await paste(player, text)
        assert why in player.text
        assert written(player) == {}


async def test_a_whole_pack_is_pasted_from_the_list_of_files(home):
    async with playing(editing=[]) as player:
        await opens(player, "paste a stat", "Paste or type a stat block")
        await paste(player, f"{BLOCK}\r{BLOCK.replace('Ivy', 'Rowan')}")
        await keys(player, "escape")
        await sees(player, "Which character?")
        await player.click("Save all 2")
        await sees(player, "What came in")
    names = sorted(read_sheet(path)["name"] for path in (home / "sheets").iterdir())
    assert names == ["Ivy Marsh", "Rowan Marsh"]


async def test_a_stat_block_pasted_on_an_encounter_is_saved_and_placed(tmp_path):
    (tmp_path / "f.toml").write_text(encounter(hero(kind="fomor"), foe()))
    async with editing("f.toml") as player:
        await paste(player, BLOCK)
        await sees(player, "What came in")
        await keys(player, "escape")
        await sees(player, "Builds on")
        await keys(player, "ctrl+s", "escape")
        await sees(player, "Ivy Marsh's side")
        await keys(player, "enter", "enter")
        cast = player.app.screen.document.cast
        assert (cast.faults, cast.members[-1].name) == ([], "Ivy Marsh")
