"""What points at things on a painted board: rings, trails, figures and the captions of blows."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from rich.cells import cell_len

from tactic.storage import art
from tactic.tui.board.marks import Marks, Trail, leap_height
from tactic.tui.board.outlined.faces import shortened
from tactic.tui.board.painted.decals import Decal, Image, Label, Overlay, block, outlined
from tactic.tui.board.painted.palette import Palette, Tint
from tactic.tui.board.painted.shapes import Shape, shape_of
from tactic.tui.board.scene import Caption, Scene
from tactic.tui.board.tiles import Layout
from tactic.tui.style.colours import BLACK, WHITE
from tactic.tui.style.contrast import legible

# Pixels between the dots of a line.
_SPACING = {"shot": 2, "leap": 3}
# Each stroke is sent twice, to draw it and to rub it out, so long lines have gaps. If those
# would be too wide to follow, the lesser threats get no line.
_MOST_STROKES, _WIDEST_GAP = 20, 4


@lru_cache(maxsize=256)
def _ring(shape: Shape, colour: int | Tint) -> Image:
    """Return a cell's rim. A small cell's goes round it, to leave room for what is inside."""
    inside = {(pixel.x, pixel.y): colour for pixel in shape.pixels}
    if shape.tile.art == "large":
        return Image({(pixel.x, pixel.y): colour for pixel in shape.pixels if pixel.touches})
    return Image({place: colour for place in outlined(inside, colour) if place not in inside})


@lru_cache(maxsize=256)
def _near_half(shape: Shape, colour: int) -> Image:
    middle = (shape.tile.pitch - shape.tile.tip) // 2
    return Image({(p.x, p.y): colour for p in shape.pixels if p.touches and p.y >= middle})


@lru_cache(maxsize=256)
def _filled(shape: Shape, tint: Tint) -> Image:
    return Image({(pixel.x, pixel.y): tint for pixel in shape.pixels})


@lru_cache(maxsize=256)
def _number(text: str, colour: int) -> Image:
    digits = art.table("figures", "digits")
    dots = {
        (4 * place + x - 2 * len(text), y - 5): colour
        for place, digit in enumerate(text)
        for y, row in enumerate(digits[digit].split())
        for x, letter in enumerate(row)
        if letter != "."
    }
    return Image(outlined(dots, BLACK))


class Pointers:
    def __init__(self, layout: Layout, palette: Palette) -> None:
        self.layout, self.tile, self.theme = layout, layout.tile, palette.theme

    def _shape(self, cell: int) -> Shape:
        return shape_of(self.tile, cell // self.layout.grid.width % 2)

    def ring(self, cell: int, colour: int | Tint) -> Decal:
        return Decal(*self.layout.corner(cell), _ring(self._shape(cell), colour))

    def label(self, cell: int, text: str, ink: int, paper: int | None = None) -> Label:
        """Return some text in the middle of a cell."""
        x, y = self.layout.centre(cell)
        ink = ink if paper is None else legible(ink, paper)
        return Label(int(x - cell_len(text) / 2 + 0.5), int(y - 0.5) // 2, text, ink, paper)

    def rings(self, marks: Marks) -> Iterator[Decal]:
        if marks.cursor >= 0 and self.tile.art:
            yield self.ring(marks.cursor, self.theme.marks["cursor"])
        yield from (self.ring(cell, self.theme.marks["ping"]) for cell in marks.pings)

    def writing(self, scene: Scene, marks: Marks) -> Iterator[Overlay]:
        cursor, colour = marks.cursor, self.theme.marks["cursor"]
        if cursor in scene.tokens and self.tile.art == "large":
            # A large figure can fill its cell, and would hide the whole ring.
            yield Decal(*self.layout.corner(cursor), _near_half(self._shape(cursor), colour))
        if cursor >= 0:
            light = scene.lights.get(cursor) or scene.hints.get(cursor)
            if light and light.figure and cursor not in scene.tokens:
                figure = light.figure if self.tile.art else shortened(light.figure, 2)
                yield self.label(cursor, figure, BLACK, colour)
            yield from self._brackets(scene, cursor, colour)
        for cell in marks.pings - scene.tokens.keys():
            yield self.label(cell, "**", BLACK, self.theme.marks["ping"])
        yield from map(self._caption, scene.captions)

    def _brackets(self, scene: Scene, cell: int, colour: int) -> Iterator[Label]:
        """Yield brackets for a cell that has no room for a ring, or whose ring a crowd hides."""
        tile, tokens, (x, y) = self.tile, scene.tokens, self.layout.corner(cell)
        in_a_crowd = cell in tokens and any(c in tokens for c in self.layout.grid.neighbours(cell))
        if tile.art is None or (tile.art == "small" and in_a_crowd):
            # Two digits of health make a plate hang over its cell's right side.
            long = tile.width == 4 and scene.view.panel(tokens[cell].name).track.left > 9
            ends = ("[", x - 1, cell - 1), ("]", x + tile.width + long, cell + 1)
            for bracket, at, beside in ends:
                if tile.art is None or beside not in tokens:
                    yield Label(at, (y + tile.pitch - 1) // 2, bracket, BLACK, colour)

    def trail(self, trail: Trail, cursor: int) -> Iterator[Decal]:
        colour = self.theme.marks["shot" if trail.kind == "shot" else "path"]
        if trail.kind == "area":
            for cell in trail.cells:
                yield Decal(
                    *self.layout.corner(cell), _filled(self._shape(cell), Tint(colour, 0.4))
                )
        elif trail.kind == "walk":
            yield from self._footsteps(trail, cursor, colour)
        elif trail:
            yield from self._flight(trail, colour)

    def dangers(self, scene: Scene, marks: Marks) -> Iterator[Label]:
        """Yield thin lines from enemies to where they would stand, and on to the cursor."""
        lines: list[list[tuple[int, int, str]]] = []
        for danger in marks.dangers:
            legs = pairwise((danger.start, *danger.cells, danger.end))
            strokes = [stroke for leg in legs for stroke in self._strokes(*leg)]
            if not lines or sum(map(len, (*lines, strokes))) <= _MOST_STROKES * _WIDEST_GAP:
                lines.append(strokes)
        every = max(math.ceil(sum(map(len, lines)) / _MOST_STROKES), 1)
        for x, line, glyph in (stroke for strokes in lines for stroke in strokes[::every]):
            cell = self.layout.cell_at(x, line)
            if cell != marks.cursor and cell not in scene.tokens:
                yield Label(x, line, glyph, self.theme.marks["threat"], bold=False)

    def _strokes(self, start: int, end: int) -> Iterator[tuple[int, int, str]]:
        """Yield the column, row and glyph of each character on a line between two cells."""
        (x, y), (x_end, y_end) = map(self.layout.centre, (start, end))
        across, down = x_end - x, y_end - y
        # A character is two pixels high.
        steps = round(max(abs(across), abs(down) / 2))
        slope = abs(down) / max(abs(across), 0.1)
        glyph = (
            "─"
            if slope < 0.9
            else "│"
            if slope > 4
            else "\u2572"
            if across * down > 0
            else "\u2571"
        )
        for along in (n / steps for n in range(steps)):
            yield int(x + across * along), int(y + down * along) // 2, glyph

    def _footsteps(self, trail: Trail, cursor: int, colour: int) -> Iterator[Decal]:
        size = 2 if self.tile.art == "large" else 1
        for start, end in pairwise((trail.start, *trail.cells)):
            (x, y), (x_end, y_end) = self.layout.centre(start), self.layout.centre(end)
            if self.tile.art in ("medium", "large") and self.layout.grid.distance(start, end) == 1:
                yield Decal(int((x + x_end) / 2), int((y + y_end) / 2), block(colour))
            # The cursor's ring and figure mark the end of a preview.
            if end != cursor:
                yield Decal(
                    int(x_end - size // 2), int(y_end - size // 2), block(colour, size, size)
                )

    def _flight(self, trail: Trail, colour: int) -> Iterator[Decal]:
        """Yield the dots of a straight line of fire, or of the arc of a leap."""
        (x, y), (x_end, y_end) = map(self.layout.centre, (trail.start, trail.end))
        yards = self.layout.grid.distance(trail.start, trail.end)
        rise = leap_height(yards) * self.tile.pitch * (trail.kind == "leap")
        length = math.hypot(x_end - x, y_end - y) + rise
        dots = max(round(length / _SPACING[trail.kind]), 1)
        for along in (n / dots for n in range(1, dots)):
            lifted = 4 * rise * along * (1 - along)
            across, down = x + (x_end - x) * along, y + (y_end - y) * along - lifted
            yield Decal(int(across), max(int(down), 0), block(colour))

    def _caption(self, caption: Caption) -> Overlay:
        x, y = self.layout.centre(caption.cell)
        y -= self.tile.pitch * (0.5 + caption.age / 2) * bool(self.tile.art)
        is_wound = caption.tone == "loss"
        if is_wound and self.tile.art in ("medium", "large"):
            return Decal(int(x), max(int(y), 5), _number(caption.text, self.theme.marks["cursor"]))
        text = f" {caption.text} "
        ink, paper = (WHITE, 160) if is_wound else (BLACK, WHITE)
        return Label(max(int(x - len(text) / 2), 0), max(int(y - 1) // 2, 0), text, ink, paper)
