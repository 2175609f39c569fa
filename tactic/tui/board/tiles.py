"""Where each cell falls on the screen, and which sizes of cell suit a window.

A character is one pixel wide and two high, since a half block gives it two colours.
"""

from dataclasses import dataclass
from functools import cached_property

from textual.geometry import Region, Size

from tactic.core.board.grid import Grid
from tactic.storage import art

OVERVIEW, NORMAL, CLOSE = ZOOMS = range(3)
# A map that cannot be shown whole is scaled as if it had only so many columns and rows.
_ENOUGH = 21, 13


@dataclass(frozen=True)
class Tile:
    """Cells are `width` pixels apart across, and `pitch` down.

    A hex tapers over `tip` rows of pixels at each end, which it shares with its neighbours.
    `outline` is the cell in lines; its last row and first column are shared too.
    """

    hex: bool
    width: int
    pitch: int
    tip: int = 0
    outline: tuple[str, ...] = ()

    @property
    def height(self) -> int:
        """Return the whole rows of text that a row of cells takes."""
        return self.pitch // 2

    @cached_property
    def art(self) -> art.Size | None:
        """Return the size of picture that fits, or None if only a glyph does."""
        if self.width >= 9 and self.pitch >= 8:
            return "large"
        if self.width >= 6 and self.pitch >= 5:
            return "medium"
        return "small" if self.width >= 4 else None

    def indent(self, row: int) -> int:
        return self.width // 2 if self.hex and row % 2 else 0

    def owner(self, x: int, y: int) -> tuple[int, int]:
        """Return the row and column that a pixel is in, on a grid without end.

        The pixel is counted from the top left of the first cell's widest part.
        """
        row, within = divmod(y, self.pitch)
        if (down := within - self.pitch + self.tip) >= 0:
            column, inside = divmod(x - self.indent(row + 1), self.width)
            # A point of one pixel would look like a spike.
            inset = min(round(self.width / 2 * (1 - (down + 0.5) / self.tip)), self.width // 2 - 1)
            if inset <= inside < self.width - inset:
                return row + 1, column
        return row, (x - self.indent(row)) // self.width


_HEXES = (
    *((2, 2, 0), (3, 2, 0), (4, 4, 1), (5, 4, 1), (6, 5, 2), (6, 6, 2), (7, 5, 2), (7, 6, 2)),
    *((8, 6, 2), (8, 7, 2), (9, 7, 2), (10, 8, 3), (10, 9, 3), (11, 9, 3), (12, 9, 3), (12, 10, 3)),
)
_SQUARES = (
    *((2, 2), (3, 2), (4, 4), (5, 4), (6, 5), (6, 6), (7, 6), (7, 7)),
    *((8, 7), (8, 8), (9, 8), (10, 9), (10, 10), (11, 10), (12, 11)),
)
PAINTED = {
    "hex": tuple(Tile(True, *each) for each in _HEXES),
    "square": tuple(Tile(False, *each) for each in _SQUARES),
}
OUTLINED = {
    "hex": (
        Tile(True, 2, 2),
        Tile(True, 4, 4, 1, (" / \\ ", "|   |", " \\ / ")),
        Tile(True, 8, 6, 2, (" _.-'-._ ", "|       |", "|       |", "'-._ _.-'")),
    ),
    "square": (
        Tile(False, 2, 2),
        Tile(False, 4, 4, 0, ("+---+", "|   |", "+---+")),
        Tile(False, 8, 8, 0, ("+-------+", *["|       |"] * 3, "+-------+")),
    ),
}


@dataclass(frozen=True)
class Layout:
    """Positions are from the top left of the whole map, in characters unless they are pixels."""

    grid: Grid
    tile: Tile

    @cached_property
    def headroom(self) -> int:
        """Return the pixels above the first cells' widest part, for tips, heads or an outline."""
        return max(self.tile.tip, 2) if self.tile.art else 0

    @cached_property
    def size(self) -> Size:
        grid, tile = self.grid, self.tile
        width = grid.width * tile.width + tile.indent(min(grid.height - 1, 1)) + bool(tile.art)
        return Size(width, (self.headroom + grid.height * tile.pitch + 1) // 2)

    def fits(self, room: Size) -> bool:
        return self.size.width <= room.width and self.size.height <= room.height

    def corner(self, cell: int) -> tuple[int, int]:
        """Return the pixel at the top left of the cell's widest part."""
        tile, (row, column) = self.tile, divmod(cell, self.grid.width)
        return column * tile.width + tile.indent(row), self.headroom + row * tile.pitch

    def centre(self, cell: int) -> tuple[float, float]:
        """Return the middle of the cell, in pixels."""
        tile, (x, y) = self.tile, self.corner(cell)
        return x + tile.width / 2, y + (tile.pitch - tile.tip) / 2

    @cached_property
    def middles(self) -> dict[int, int]:
        """Return the row of cells that has its middle in each row of text."""
        rows = range(self.grid.height)
        return {int(self.centre(row * self.grid.width)[1] - 0.5) // 2: row for row in rows}

    def origin(self, cell: int) -> tuple[int, int]:
        """Return the position of the left end of the cell's first whole row of text."""
        x, y = self.corner(cell)
        return x, (y + 1) // 2

    def region(self, cell: int) -> Region:
        """Return the region that the cell and its outline take."""
        x, y = self.corner(cell)
        top, bottom = (y - self.headroom) // 2, (y + self.tile.pitch + 1) // 2
        return Region(x, top, self.tile.width + 1, bottom - top)

    def rows_at(self, y: int) -> range:
        """Return the rows of cells that can show in a row of text."""
        first, last = (2 * y - self.headroom) // self.tile.pitch, (2 * y + 1) // self.tile.pitch
        return range(max(first, 0), min(last, self.grid.height - 1) + 1)

    def columns_in(self, left: int, width: int) -> range:
        first, last = left // self.tile.width - 1, (left + width) // self.tile.width
        return range(max(first, 0), min(last, self.grid.width - 1) + 1)

    def cells_in(self, window: Region) -> list[int]:
        rows = sorted({row for y in window.line_range for row in self.rows_at(y)})
        columns = self.columns_in(window.x, window.width)
        return [row * self.grid.width + column for row in rows for column in columns]

    def cell_at(self, x: int, y: int) -> int | None:
        """Return the cell, if any, that has the upper half of the character at this position."""
        row, column = self.tile.owner(x, 2 * y - self.headroom)
        inside = 0 <= row < self.grid.height and 0 <= column < self.grid.width
        return row * self.grid.width + column if inside else None


def least_painted(grid: Grid) -> Layout:
    """Return the smallest layout that has pictures. Cells in outline take as much room."""
    return Layout(grid, next(tile for tile in PAINTED[grid.shape] if tile.art))


def zooms(grid: Grid, room: Size, *, outlined: bool) -> tuple[Layout, ...]:
    """Return the layouts of the overview, and of the normal and the close zoom.

    When painted, one of them is the largest that shows the whole map.
    """
    if outlined:
        return tuple(Layout(grid, tile) for tile in OUTLINED[grid.shape])
    tiles = PAINTED[grid.shape]

    def largest(sizes: tuple[art.Size | None, ...], shown: Grid = grid) -> Tile | None:
        fitting = [t for t in tiles if t.art in sizes and Layout(shown, t).fits(room)]
        return max(fitting, key=lambda tile: tile.width * tile.pitch, default=None)

    def least(width: int) -> Tile:
        return next(tile for tile in tiles if tile.width >= width)

    part = Grid(grid.shape, min(grid.width, _ENOUGH[0]), min(grid.height, _ENOUGH[1]))
    if close := largest(("large",)):
        normal = least(6)
    else:
        normal = largest(("small", "medium")) or largest(("medium",), part) or least(4)
        close = least(8) if normal.art == "small" else tiles[-1]
    return tuple(Layout(grid, tile) for tile in (largest((None,)) or tiles[0], normal, close))
