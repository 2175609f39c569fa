"""One row of the map as text: from half blocks and shades, or from outlines."""

from collections.abc import Callable, Iterator
from itertools import groupby

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from tactic.tui.faces import Face
from tactic.tui.look import PAPER, Look, style
from tactic.tui.tiles import Layout

# Cells are painted whole, so a row needs room for those that hang over its ends.
_OVERHANG = 16


class Canvas:
    def __init__(self, width: int, blank: Style) -> None:
        self.glyphs = [" "] * width
        self.styles = [blank] * width

    def write(self, x: int, text: str, pen: Style) -> None:
        for character in text:
            size = cell_len(character)
            if size and 0 <= x <= len(self.glyphs) - size:
                self._clear(x)
                self._clear(x + size - 1)
                # The second half of a wide character is an empty string.
                self.glyphs[x : x + size] = [character, ""][:size]
                self.styles[x : x + size] = [pen] * size
            x += size

    def _clear(self, x: int) -> None:
        if not self.glyphs[x]:
            self.glyphs[x - 1 : x + 1] = "  "
        elif self.glyphs[x + 1 : x + 2] == [""]:
            self.glyphs[x : x + 2] = "  "

    def centre(self, x: int, width: int, text: str, pen: Style) -> None:
        self.write(x + (width - cell_len(text)) // 2, text, pen)

    def strip(self) -> Strip:
        runs = groupby(zip(self.styles, self.glyphs, strict=True), key=lambda pair: id(pair[0]))
        grouped = (list(run) for _, run in runs)
        segments = [Segment("".join(glyph for _, glyph in run), run[0][0]) for run in grouped]
        return Strip(segments, len(self.glyphs))


def paint_row(
    layout: Layout, look: Look, face: Callable[[int], Face], cursor: int, area: tuple[int, int, int]
) -> Strip:
    """`area` is the left end, the row and the width wanted."""
    left, y, width = area
    canvas = Canvas(width + 2 * _OVERHANG, look.pen("text"))
    placed = [
        (x - left + _OVERHANG, y - top, face(cell), cell == cursor)
        for cell in _cells_in(layout, left, y, width)
        for x, top in (layout.origin(cell),)
    ]
    (_outline if look.outlines else _shade)(canvas, layout, look, placed)
    return canvas.strip().crop(_OVERHANG, _OVERHANG + width)


def _cells_in(layout: Layout, left: int, y: int, width: int) -> Iterator[int]:
    columns = layout.columns_in(left, width)
    return (row * layout.grid.width + column for row in layout.rows_at(y) for column in columns)


Placed = list[tuple[int, int, Face, bool]]


def _shade(canvas: Canvas, layout: Layout, look: Look, placed: Placed) -> None:
    tile, width = layout.tile, len(canvas.glyphs)
    upper, lower = [PAPER] * width, [PAPER] * width
    for x, row, face, _ in placed:
        for half, papers in enumerate((upper, lower), 2 * row - tile.start):
            if 0 <= half < len(tile.halves):
                span = tile.halves[half]
                start = x + (tile.width - span) // 2
                papers[start : start + span] = [face.paper] * span
    canvas.glyphs = [" " if a == b else "▀" for a, b in zip(upper, lower, strict=True)]
    canvas.styles = list(map(style, upper, lower))
    for x, row, face, is_cursor in placed:
        row -= tile.height == 4
        if row == 0:
            pen = style(face.ink, face.paper, face.bold)
            canvas.centre(x, tile.width, face.label, pen)
            if is_cursor and layout.zoom and cell_len(face.label.strip("<>")) < tile.width - 1:
                canvas.write(x, "[", pen)
                canvas.write(x + tile.width - 1, "]", pen)
        elif row == 1:
            canvas.centre(x, tile.width, face.under, style(face.under_ink, face.paper))


def _outline(canvas: Canvas, layout: Layout, look: Look, placed: Placed) -> None:
    tile, lines = layout.tile, look.pen("off")
    for x, row, face, _ in placed:
        if face.drawn and 0 <= row + 1 < len(tile.outline):
            for offset, glyph in enumerate(tile.outline[row + 1]):
                if glyph != " ":
                    canvas.write(x + offset, glyph, lines)
    for x, row, face, _ in placed:
        pen = look.pen(face.role) + Style(reverse=face.solid or None, bold=face.bold or None)
        if row == 0:
            canvas.centre(x + layout.margin, tile.width - layout.margin, face.label, pen)
        elif row == 1:
            canvas.centre(x + 1, tile.width - 1, face.under, look.pen("dim"))
    for x, row, face, is_cursor in placed:
        if is_cursor and row == 0:
            pen = look.pen("key") + Style(reverse=True)
            if layout.zoom:
                canvas.write(x, "[", pen)
                canvas.write(x + tile.width, "]", pen)
            elif not face.label.isalnum() or face.label.isdecimal():
                canvas.write(x, "[]", pen)
