"""Powers, areas, zones and modules on the screen, by real keys."""

import re
import tomllib

import pytest

from tests.effects.examples import RULES
from tests.support import encounter, foe, hero
from tests.tui.driving import playing
from tests.tui.test_editors import editing, keys

YARD = "............\n" * 6
BLAST = {
    "action": "attack",
    "reach": 8,
    "area": {"shape": "burst", "yards": 1, "hits": "everyone"},
    "do": [{"damage": 4}],
}
GLOOM = {"action": "move", "reach": 8, "do": [{"zone": "dark", "yards": 1}]}


def yard(folder, *fighters, **setting):
    path = folder / "fight.toml"
    path.write_text(encounter(*fighters, terrain=YARD, **setting))
    return path


def drawn(player):
    return {
        player.state.board.grid.name(cell) for cell in player.app.screen.board.marks.trail.cells
    }


async def test_an_area_is_drawn_with_its_odds_before_it_is_committed(tmp_path):
    fighters = hero(at="C3", powers=["blast"]), foe(at="I3")
    async with playing(yard(tmp_path, *fighters, rules={"powers": {"blast": BLAST}})) as player:
        before = player.state
        await player.press("C", *["right"] * 5)
        assert "Blast at H3: catches Foe" in player.text
        assert drawn(player) == {"H3", "G3", "I3", "G2", "H2", "G4", "H4"}
        assert re.search(r"On Foe +Hit +Wounds.*\n As things stand +\S+ +2\.0 ", player.text)
        assert player.state is before
        await player.press("enter")
        assert player.state is not before


async def test_a_burst_around_its_user_waits_for_enter_and_can_be_undone(tmp_path):
    fighters = hero(at="C3", kind="garou", rage=1, powers=["dread howl"]), foe(at="D3")
    async with playing(yard(tmp_path, *fighters, rules=RULES)) as player:
        await player.press("0")
        await player.type("dice 2 2 2")
        await player.press("P")
        assert "Dread Howl: catches Foe" in player.text
        assert not player.state.fighters["Foe"].has("shaken")
        await player.press("enter")
        assert player.state.fighters["Foe"].has("shaken")
        await player.press("u")
        assert player.state.fighters["Ash"].pools["rage"] == 1


async def test_a_zone_is_named_under_the_cursor(tmp_path):
    fighters = hero(at="C3", powers=["gloom"]), foe(at="L6")
    async with playing(yard(tmp_path, *fighters, rules={"powers": {"gloom": GLOOM}})) as player:
        await player.type("cast D3 with gloom")
        assert "C3: Ash, on stone. In darkness: Acts at +2" in player.text


@pytest.mark.parametrize("grid", ["hex", "square"])
async def test_a_route_out_of_an_enemy_s_reach_shows_its_risk(tmp_path, grid):
    rules = {"modules": {"opportunity": True}}
    path = yard(tmp_path, hero(at="C3"), foe(at="D3"), rules=rules, grid=grid)
    async with playing(path) as player:
        await player.press("left")
        assert "It risks Foe's Opportunity Attack" in player.text
        await player.press("z", "z", "z", "left")
        assert "2!" in player.text


async def test_the_encounter_editor_turns_a_module_on(tmp_path):
    path = yard(tmp_path, hero(), foe(), rules={})
    async with editing(path) as player:
        await keys(player, "M")
        await player.click("flanking")
        await keys(player, "escape", "ctrl+s")
    assert tomllib.loads(path.read_text())["modules"] == ["flanking"]
