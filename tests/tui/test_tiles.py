"""Where cells fall on the screen, and how large they are."""

from collections import Counter

import pytest
from textual.geometry import Size

from tactic.core.board.grid import Grid
from tactic.tui.board.painted.shapes import shape_of
from tactic.tui.board.tiles import OUTLINED, PAINTED, Layout, zooms
from tactic.tui.fight.parts.room import Room, share_out
from tests.tui.driving import playing

TILES = [(shape, tile) for sizes in (PAINTED, OUTLINED) for shape in sizes for tile in sizes[shape]]
every_tile = pytest.mark.parametrize(("shape", "tile"), TILES)


@every_tile
def test_the_mouse_finds_the_cell_that_is_drawn_under_it(shape, tile):
    layout = Layout(Grid(shape, 6, 5), tile)
    for cell in range(30):
        x, y = layout.origin(cell)
        assert {layout.cell_at(x + across, y) for across in range(tile.width)} == {cell}


@every_tile
def test_cells_are_all_as_large_never_overlap_and_touch_their_neighbours(shape, tile):
    grid = Grid(shape, 5, 5)
    layout, painted = Layout(grid, tile), Counter()
    for cell in range(25):
        (x, y), outline = layout.corner(cell), shape_of(tile, cell // 5 % 2)
        places = [(x + pixel.x, y + pixel.y) for pixel in outline.pixels]
        assert len(places) == tile.width * tile.pitch
        assert all(layout.size.contains(x, y // 2) for x, y in places)
        painted.update(places)
        beside = {near for near in grid.neighbours(cell) if not grid.corners(cell, near)}
        assert set(outline.around(grid, cell)) - {-1} == beside
    assert set(painted.values()) == {1}


@pytest.mark.parametrize("shape", ["hex", "square"])
@pytest.mark.parametrize("room", [Size(1, 1), Size(51, 15), Size(87, 24), Size(317, 110)])
@pytest.mark.parametrize("cells", [(1, 1), (12, 7), (21, 13), (44, 7), (500, 500)])
def test_each_zoom_is_closer_than_the_last(shape, room, cells):
    layouts = zooms(Grid(shape, *cells), room, outlined=False)
    overview, normal, close = (layout.tile.width for layout in layouts)
    assert overview < normal < close


@pytest.mark.parametrize("fight", ["footbridge", "rooftops", "ford", "warehouse", "sparring"])
async def test_a_large_window_is_filled_with_the_whole_map(fight):
    async with playing(fight, size=(200, 50)) as player:
        board = player.app.screen.board
        (width, height), room = board.plan.size, board.window.size
        assert board.plan.fits(room)
        assert max(width / room.width, height / room.height) > 0.88


@pytest.mark.parametrize("fight", ["rooftops", "haven", "outfall", "low-water-2"])
async def test_the_panels_give_way_so_that_the_whole_map_has_figures(fight):
    async with playing(fight, "pack", size=(120, 36)) as player:
        board = player.app.screen.board
        assert board.plan.tile.art and board.plan.fits(board.window.size)


def test_the_panels_keep_their_room_from_a_map_that_fits_or_never_could():
    rooms = [share_out(Size(120, 32), Grid("hex", n, n), wants_line=True) for n in (5, 50)]
    assert rooms == [Room(log=6, side=30, has_spare_line=True)] * 2


async def test_cells_grow_with_the_window_until_a_zoom_is_chosen():
    async with playing("footbridge") as player:
        board = player.app.screen.board
        assert (board.plan.tile.width, board.plan.fits(board.window.size)) == (4, True)
        await player.pilot.resize_terminal(200, 50)
        await player.settle()
        assert board.plan.tile.width >= 11
        await player.press("-", "-")
        await player.pilot.resize_terminal(190, 50)
        await player.settle()
        assert board.plan.tile.art is None
