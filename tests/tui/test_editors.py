"""The editors at 80 x 24, by real keys and a real mouse."""

import subprocess
import sys
import tomllib

import pytest
from textual import events

from tactic.editing.opening import document_for, files_named
from tactic.storage import folders
from tactic.storage.encounters.encounters import read_encounter
from tactic.storage.encounters.sheets import read_sheet
from tactic.storage.maps import read_map
from tactic.tui.editors import editor
from tactic.tui.lab import study
from tests.ssh.guests import needs_ssh, table_of, until
from tests.support import foe, hero
from tests.tui.driving import playing

YARD = '# The yard\ngrid = "square"\nterrain = """\n' + ". . . . . .\n" * 5 + '"""\n'


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def yard(tmp_path):
    (tmp_path / "yard.toml").write_text(YARD)
    return tmp_path / "yard.toml"


def editing(name, **look):
    return playing(editing=[document_for(*file) for file in files_named(str(name))], **look)


async def sees(player, text):
    await until(lambda: text in player.text, about=lambda: player.text)


async def keys(player, *presses):
    """All in one burst, as over ssh. A word in quotes is typed."""
    for press in presses:
        for key in press.strip("'") if press.startswith("'") else [press]:
            player.app.post_message(events.Key(key, key if len(key) == 1 else None))
    await player.pilot.pause(0)
    await player.settle()


async def mouse(player, kind, spot, button=1):
    x, y = spot
    player.app.post_message(kind(None, x, y, 0, 0, button, False, False, False, x, y))
    await player.pilot.pause(0)


async def click(player, text, across=0):
    await sees(player, text)
    y, line = next((y, s.text) for y, s in reversed([*enumerate(player.strips)]) if text in s.text)
    for kind in (events.MouseMove, events.MouseDown, events.MouseUp):
        await mouse(player, kind, (line.rindex(text) + across, y), kind is not events.MouseMove)
    await player.settle()


async def drag(player, *names):
    """One cell is a click."""
    board = player.app.screen.board
    origins = (board.plan.origin(board.plan.grid.cell(name)) for name in names)
    spots = [(x - board.left + 4, y - board.top + 2) for x, y in origins]
    await mouse(player, events.MouseDown, spots[0])
    for spot in spots[1:]:
        await mouse(player, events.MouseMove, spot)
    await mouse(player, events.MouseUp, spots[-1])
    await player.settle()


def rows(path, layer="terrain"):
    map = read_map(path)
    cells, width = getattr(map, layer), map.grid.width
    return [cells[start : start + width] for start in range(0, len(cells), width)]


DRAWN = ["####.T.", "#,,#.T.", "####.T.", ".......", "~~~...."]
RAISED = ["0000000", "0220000", "0000000", "0000000", "0000000"]


async def test_a_map_is_drawn_by_keys_alone(yard):
    async with editing(yard) as player:
        await keys(player, "r", "enter", *["right"] * 3, "down", "down")
        assert "4 x 3" in player.text
        await keys(player, "enter", "f", ",", "up", "left", "enter", "2", "enter")
        await keys(player, "l", "T", "g", "'f1'", "enter", " ", "down", "down", " ")
        await keys(player, "~", "shift+left", "shift+down", "p", "right", "right", "p", "right")
        await keys(player, "^", "enter", "u", "n", "'7'", "enter", "escape", "s")
        assert "Saved as" in player.text
    assert (rows(yard), rows(yard, "heights")) == (DRAWN, RAISED)
    assert yard.read_text().startswith("# The yard\n")


async def test_the_same_map_is_drawn_by_the_mouse_alone(yard):
    async with editing(yard) as player:
        await click(player, "Box")
        await drag(player, "A1", "B2", "D3")
        await click(player, "Fill")
        for paint in ("rough", "2 3 4"):
            await click(player, paint)
            await drag(player, "B2")
        await click(player, "Line")
        await click(player, "tree")
        await drag(player, "F1")
        await drag(player, "F3")
        await click(player, "Brush")
        await click(player, "shallow water")
        await drag(player, "A5", "C5")
        await drag(player, "E4", "E5", "F5")
        await click(player, "Undo")
        await click(player, "Size, name")
        await click(player, "6 ▸", 2)
        await click(player, "Done")
        await click(player, "Save")
    assert (rows(yard), rows(yard, "heights")) == (DRAWN, RAISED)


async def test_sight_and_leaps_follow_the_drawing(yard):
    async with editing(yard, depth=0, ascii=True) as player:
        await keys(player, "v", "right", "right")
        assert "From A1: 2 yards, in sight." in player.text
        await keys(player, "left", "enter", "right")
        assert "From A1: 2 yards, out of sight." in player.text
        await click(player, "Leaps")
        await drag(player, "A1")
        await keys(player, "'ahroun crinos'", "enter", "right", "right")
        assert "Something solid is in the way" in player.text
        await keys(player, "left", "_", "enter", "right")
        assert "Leap 6 ft to C1" in player.text
        assert player.text.isascii()


async def test_the_largest_map_is_filled_scrolled_and_saved(yard):
    async with editing(yard) as player:
        await keys(player, "n", "'500'", "enter", "down", "'501'", "enter")
        assert "limit of 500 x 500" in player.text
        await keys(player, "backspace", "0", "enter", "escape", ",", "f", "enter")
        await keys(player, "g", "'sf500'", "enter", "b", "#", "enter")
        assert "SF500: wall; blocks sight." in player.text
        assert "\n500" in player.text
        await keys(player, "s")
    assert read_map(yard).terrain == "," * 249_999 + "#"


async def test_a_stranger_prepares_plays_and_finds_a_fight_again(home, monkeypatch):
    monkeypatch.setattr(study, "_FIGHTS", 2)
    async with playing() as player:
        await player.press("end")
        await click(player, "Make your own")
        await click(player, "New encounter")
        await click(player, "The footbridge")
        await keys(player, "p")
        assert "Nobody is in it yet" in player.text
        await click(player, "Add a fighter")
        await keys(player, "'ahroun'", "enter", "'[b Pack'", "enter")
        await drag(player, "C4")
        await keys(player, "a", "'thug'", "enter", "enter")
        for cell in ("F2", "I2", "I4"):
            await drag(player, cell)
            assert ("Nobody can stand at F2 (gap)" in player.text) == (cell == "F2")
        await keys(player, "escape")
        await drag(player, "I4", "J4", "J3")
        await click(player, "Hide")
        await keys(player, "o", "'hispo steps'", "right", "escape")
        assert "1 house rule" in player.text
        await keys(player, "l")
        await sees(player, "Wins for [b Pack")
        await keys(player, "escape")
        await keys(player, "p")
        await sees(player, "Cycle 1")
        assert player.state.rules.values["forms.hispo.steps"] == 7
        await keys(player, "q")
        await sees(player, "Add a fighter")
        await keys(player, "q", "s", "'Ambush'", "enter")
        await sees(player, "Saved as")
        await keys(player, "escape")
        await sees(player, "Ambush")
    state = read_encounter(home / "encounters" / "ambush.toml").state
    assert [
        (f.name, f.side, state.board.grid.name(f.at), f.hidden) for f in state.fighters.values()
    ] == [
        ("Ahroun", "[b Pack", "C4", False),
        ("Thug 1", "enemies", "I2", False),
        ("Thug 2", "enemies", "J3", True),
    ]


async def test_a_bundled_fight_gets_a_redrawn_map_and_a_changed_fighter(home):
    before = [folders.bundled(kind)["footbridge"].read_bytes() for kind in ("map", "encounter")]
    async with editing("footbridge") as player:
        await click(player, "First blood (encounter)")
        await keys(player, "tab", "e")
        await sees(player, "Crinos")
        await keys(player, "ctrl+z", "'str5'", "enter", "escape")
        await sees(player, "Add a fighter")
        await keys(player, "d")
        await sees(player, "Brush")
        await keys(player, "g", "'c4'", "enter", "enter", "q", "s")
        await sees(player, "can stand on: Maren.")
        await keys(player, "s")
        assert "your own copy" in player.text
    (copy,) = (home / "encounters").iterdir()
    state = read_encounter(copy).state
    maren, cell = state.fighters["Maren"], state.board.grid.cell("C4")
    assert (state.board.terrain(cell).kind, state.board.grid.distance(maren.at, cell)) == (
        "wall",
        1,
    )
    assert maren.sheet.traits["strength"] == 5
    assert before == [folders.bundled(k)["footbridge"].read_bytes() for k in ("map", "encounter")]


async def test_fighters_are_found_by_kind_and_keep_their_ground_while_it_is_drawn(yard):
    yard.with_name("fight.toml").write_text('map = "yard"')
    async with editing("fight.toml") as player:
        await keys(player, "a")
        assert "Write a new sheet" in player.text
        await keys(player, "'garou full'", "enter", "enter", "g", "'b2'", "enter", "enter")
        await keys(player, "escape", "d")
        await sees(player, "B2: Ahroun")
        await keys(player, "n", "'left'", "right", "escape", "g", "'c2'", "enter")
        assert "C2: Ahroun, on stone" in player.text
        await keys(player, "n", "'width2'", "enter", "escape")
        assert "2 x 5" in player.text
        assert not player.app.screen.scene.view.known.fighters


async def test_a_sheet_is_filled_in_and_its_figures_follow(tmp_path):
    async with editing("wolf.toml") as player:
        await click(player, "New sheet")
        await sees(player, "Find:")
        await keys(player, "enter", "'[/red]狼'", "enter", "'form'", "right")
        assert "Only Garou have one" in player.text
        await keys(player, "'kind'", "right", "'brawl4'", "enter", "'weapons'", "enter")
        await keys(player, "'klaive'", "enter", "'knife'", "enter", "escape", "'dexterity'")
        await click(player, "●●○○○", 2)
        lines = [line[34:].split() for line in player.text.splitlines()]
        assert ["Steps", "3", "3", "3", "6", "8"] in lines
        assert ["Claws", "-", "7/6", "8/8", "9/7", "9/5"] in lines
        await keys(player, "'wits100'", "enter")
        assert "limit of 99" in player.text
        await keys(player, "escape", "escape", "'form'", "delete", "ctrl+s")
        assert "[/red]狼" in player.text
    assert tomllib.loads((tmp_path / "wolf.toml").read_text()) == {
        "name": "[/red]狼",
        "kind": "garou",
        "brawl": 4,
        "dexterity": 3,
        "weapons": ["klaive", "knife"],
    }


async def test_leaving_asks_only_about_changes(yard):
    async with editing(yard) as player:
        await keys(player, "enter", "q")
        assert "Save the changes?" in player.text
        await keys(player, "escape", "u", "q")
        assert player.app._exit
    async with editing(yard) as player:
        await player.press("enter", "ctrl+c")
        await click(player, "Discard them")
        assert player.app._exit
    async with editing(yard) as player:
        assert "unsaved" not in player.text
    assert yard.read_text() == YARD


async def test_work_outlives_a_dropped_line_and_a_second_ctrl_c(yard, home, monkeypatch):
    monkeypatch.setattr(editor, "DRAFT_AFTER", 0.01)
    async with editing(yard) as player:
        await keys(player, "enter")
        await until(lambda: list(home.glob("drafts/*.json")))
        await keys(player, "right", "enter")
        await player.press("ctrl+c", "ctrl+c")
    async with editing(yard) as player:
        assert "unsaved changes are back" in player.text
        await keys(player, "s")
    assert rows(yard)[0] == "##...."


async def test_a_file_that_changed_meanwhile_is_asked_about(tmp_path, home):
    path = tmp_path / "ours.toml"
    path.write_text('name = "Ours"\n')
    async with editing(path) as player:
        await keys(player, "'wits4'", "enter")
        path.write_text('name = "Theirs"\n')
        await keys(player, "ctrl+s")
        assert "has changed since it was opened" in player.text
        await keys(player, "c")
    assert read_sheet(path) == {"name": "Theirs"}
    assert read_sheet(home / "sheets" / "ours.toml") == {"name": "Ours", "wits": 4}


def test_neither_the_start_screen_nor_a_server_loads_the_editors():
    code = "import sys, tactic.cli.main, tactic.ssh.server; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "tactic.tui.hosted.guest_screen" in loaded
    assert not [name for name in loaded if name.startswith(("tactic.editing", "tactic.tui.edit"))]


@needs_ssh
async def test_no_key_takes_a_remote_storyteller_to_an_editor(tmp_path):
    async with table_of(tmp_path, hero(), foe(at="H1")) as room:
        teller = await room.join("Storyteller")
        await teller.type("edit", "no command")
        await teller.send("\x1b")
        await teller.sees("Leave")
        await teller.send("q")
        await teller.sees("You have left the table")


async def test_stairs_are_joined_shown_moved_and_taken_away(yard):
    async with editing(yard) as player:
        await keys(player, "t", "enter", "right", "right", "enter")
        await sees(player, "C1: stairs to A1")
        await drag(player, "A3", "B2", "C1")
        await sees(player, "C1 is already joined to A1")
        await drag(player, "A3", "E3")
        lights = player.app.screen.scene.lights
        assert {cell: lit.figure for cell, lit in lights.items()} == {
            0: "1",
            2: "1",
            12: "2",
            16: "2",
        }
        await keys(player, "s")
        assert tomllib.loads(yard.read_text())["stairs"] == [["A1", "C1"], ["A3", "E3"]]
        await drag(player, "C1")
        player.app.screen.document.resize(7, 5, left=1)
        await keys(player, "s")
        assert tomllib.loads(yard.read_text())["stairs"] == [["B3", "F3"]]
        await keys(player, "#")
        await drag(player, "B3")
        await keys(player, "s")
        assert "stairs" not in tomllib.loads(yard.read_text())
