"""The board widget: scrolling, zooming, the rulers and the mouse. It repaints only what changed."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tactic.core.board.grid import column_name
from tactic.core.engine.ruleset import ruleset_of
from tactic.core.engine.state import State
from tactic.tui.board import edge_tags
from tactic.tui.board.marks import Marks, Trail, previewed
from tactic.tui.board.outlined.drawing import OutlinedDrawing
from tactic.tui.board.painted.drawing import PaintedDrawing
from tactic.tui.board.placards import placard_lines
from tactic.tui.board.scene import Scene
from tactic.tui.board.tiles import CLOSE, NORMAL, OVERVIEW, Layout, zooms
from tactic.tui.style.look import BAR, Look
from tactic.tui.terminal.textual_internals import overwrite
from tactic.tui.widgets.background import collect
from tactic.tui.widgets.canvas import (
    REVERSE,
    Canvas,
    Character,
    changed_runs,
    encoded,
    pen_of,
    strip_of,
)
from tactic.tui.widgets.lines import Line, Pressed, shorten, width_of

_GUTTER, _RULER, _BANNER = 3, 1, 3
RULERS = Size(_GUTTER, _RULER)

Drawing = OutlinedDrawing | PaintedDrawing


class Pointed(Message):
    """The mouse is over a cell, or has clicked it."""

    def __init__(self, cell: int, *, clicked: bool) -> None:
        super().__init__()
        self.cell, self.clicked = cell, clicked


class BoardView(Widget):
    def __init__(self, look: Look, scene: Scene, *, whole: bool = False) -> None:
        """Set up the board. With `whole`, it zooms out for a map that would not fit."""
        super().__init__(id="board")
        self.whole = whole
        self.look, self.scene = look, scene
        self.marks = Marks()
        self.banner = ""
        self.zoom = NORMAL
        self.zoom_chosen = False
        # The map position at the top left of the area inside the rulers.
        self.left = self.top = 0
        self._zooms = self._fitted()
        # The threats on show stay until those for a new scene or window are ready.
        self._threats_for: tuple[State, str, set[int]] | None = None
        self._drawing: Drawing | None = None
        # The lines as the terminal has them.
        self._lines: dict[int, list[Character]] = {}
        self._strips: dict[int, Strip] = {}
        self._tags: list[edge_tags.Tag] = []
        # A placard's lines by their rows, each with the column that it starts at.
        self._placard: dict[int, tuple[int, Line]] = {}
        self._grip: tuple[int, int] | None = None
        self._dragged = False

    @property
    def plan(self) -> Layout:
        return self._zooms[self.zoom]

    @property
    def cursor(self) -> int:
        return self.marks.cursor

    @property
    def window(self) -> Region:
        """Return the part of the map that is inside the rulers."""
        width, height = max(self.size.width - _GUTTER, 1), max(self.size.height - _RULER, 1)
        return Region(self.left, self.top, width, height)

    @property
    def _with_rulers(self) -> Region:
        return Region(self.left - _GUTTER, self.top - _RULER, *self.size)

    @property
    def drawing(self) -> Drawing:
        """Return the drawing of what is in view. It is made when it is first needed."""
        if self._drawing is None or self._drawing.window != self._with_rulers:
            kind = OutlinedDrawing if self.look.outlines else PaintedDrawing
            self._drawing = kind(self.look, self.plan, self._with_rulers)
            self._drawing.show(self.scene, self.marks)
            self._tags, self._placard = self._edge_tags(), self._placed_placard()
            self._lines.clear()
            self._strips.clear()
        return self._drawing

    def show(
        self,
        scene: Scene,
        cursor: int,
        path: Trail | Iterable[int],
        banner: str = "",
        pings: Iterable[int] = (),
        dangers: tuple[Trail, ...] = (),
    ) -> None:
        """Show a scene. `path` is a trail, or else the cells of a preview."""
        restaged, self.scene = scene is not self.scene, scene
        cells = () if isinstance(path, Trail) else path
        trail = path if isinstance(path, Trail) and path else previewed(scene, cells, cursor)
        threats = self.marks.threats if scene.threats or not self.marks.threats else {}
        self.marks = Marks(cursor, trail, frozenset(pings), threats, dangers)
        lines = set(range(_RULER, _RULER + _BANNER)) if banner != self.banner else set()
        self.banner = banner
        if scene.view.known.board.grid != self.plan.grid:
            self.on_resize()
        elif restaged:
            self._seek_threats()
            old, self._tags = self._tags, self._edge_tags()
            lines.update(tag.y - self.top + _RULER for tag in {*old} ^ {*self._tags})
            lines.update(self._placard)
            self._placard = self._placed_placard()
            lines.update(self._placard)
        self._patch(lines)

    def _patch(self, lines: set[int]) -> None:
        """Send the terminal the characters that have changed, in these lines or on the map."""
        if self._drawing is None or self._drawing.window != self._with_rulers:
            return
        lines |= {y - self.top + _RULER for y in self._drawing.show(self.scene, self.marks)}
        pieces = []
        for y in sorted(lines & self._lines.keys()):
            old, new = self._lines[y], self._paint(self._drawing, y)
            if old != new:
                self._lines[y] = new
                self._strips.pop(y, None)
                for start, stop in changed_runs(old, new):
                    pieces.append((Region(start, y, stop - start, 1), encoded(new[start:stop])))
        overwrite(self, pieces)

    def cells_in_view(self) -> set[int]:
        return set(self.plan.cells_in(self._with_rulers))

    def _seek_threats(self) -> None:
        """Start to work out the threats to the cells in view, in place of any earlier search."""
        scene, before = self.scene, self._threats_for
        if not scene.threats:
            self._threats_for = None
            if before:
                self.workers.cancel_group(self, "threats")
            return
        state, cells = scene.view.known, self.cells_in_view()
        if before and before[0] is state and before[1] == scene.active and cells <= before[2]:
            return
        self._threats_for = wanted = state, scene.active, cells
        # As a coroutine, one that is replaced before it starts would print a warning.
        search: Callable[[], Any] = partial(self._mark_threats, *wanted)
        self.run_worker(search, group="threats", exclusive=True)

    async def _mark_threats(self, state: State, name: str, cells: set[int]) -> None:
        enemies = state.enemies_of(state.fighters[name])
        pieces = await collect(ruleset_of(state).threats_among(state, enemies, cells))
        self.marks = replace(self.marks, threats={c: m for p in pieces for c, m in p.items()})
        self._patch(set())

    def _repaint(self) -> None:
        self._drawing = None
        self._seek_threats()
        self.refresh()

    def slide_to(self, left: int, top: int) -> None:
        """Scroll the window to a position on the map.

        A map smaller than the window stays in the middle of it.
        """
        window, (width, height) = self.window, self.plan.size
        spare_x, spare_y = width - window.width, height - window.height
        left = min(max(left, 0), spare_x) if spare_x > 0 else -(-spare_x // 2)
        top = min(max(top, 0), spare_y) if spare_y > 0 else -(-spare_y // 2)
        if (left, top) != (self.left, self.top):
            self.left, self.top = left, top
            self._repaint()

    def pan(self, columns: int, rows: int) -> None:
        tile = self.plan.tile
        self.slide_to(self.left + 3 * columns * tile.width, self.top + 2 * rows * tile.height)

    def bring_into_view(self, cell: int, *, centre: bool = False) -> None:
        """Scroll so that a cell is in view.

        It jumps to centre the cell once that nears an edge, since every scroll is a full repaint.
        """
        tile, window, region = self.plan.tile, self.window, self.plan.region(cell)
        room = region.grow((tile.height // 2, tile.width, tile.height // 2, tile.width))
        left, top = self.left, self.top
        if centre or room.x < window.x or room.right > window.right:
            left = region.x + (region.width - window.width) // 2
        if centre or room.y < window.y or room.bottom > window.bottom:
            top = region.y + (region.height - window.height) // 2
        self.slide_to(left, top)

    def zoom_to(self, zoom: int) -> None:
        self.zoom, self.zoom_chosen = min(max(zoom, OVERVIEW), CLOSE), True
        self.bring_into_view(max(self.cursor, 0), centre=True)
        self._repaint()

    def restage(self, scene: Scene, cursor: int = -1) -> None:
        """Show another map."""
        self.scene, self.marks = scene, Marks(cursor)
        self.on_resize()

    def restyle(self, look: Look) -> None:
        self.zoom_chosen &= look.zoom == self.look.zoom
        self.look = look
        self.on_resize()

    def _fitted(self) -> tuple[Layout, ...]:
        grid = self.scene.view.known.board.grid
        return zooms(grid, self.window.size, outlined=self.look.outlines)

    def on_resize(self) -> None:
        self._zooms = self._fitted()
        if not self.zoom_chosen:
            fitting = sum(layout.fits(self.window.size) for layout in self._zooms)
            usual = max(fitting - 1, NORMAL) if self.look.zoom is None else self.look.zoom
            self.zoom = max(fitting - 1, OVERVIEW) if self.whole else usual
        self.bring_into_view(max(self.cursor, 0), centre=True)
        self._repaint()

    def _edge_tags(self) -> list[edge_tags.Tag]:
        return edge_tags.edge_tags(self.scene, self.look, self.plan, self.window, self._with_rulers)

    def _placed_placard(self) -> dict[int, tuple[int, Line]]:
        """Place the scene's placard at the top or the foot, whichever its fighter is not at."""
        if not (shown := self.scene.placard):
            return {}
        (width, height), lines = self.size, placard_lines(shown, self.look, *self.size)
        is_low = self.plan.region(shown.cell).y - self.top >= self.window.height // 2
        left, top = (width - width_of(lines[0])) // 2, _RULER if is_low else height - len(lines)
        return {y: (left, line) for y, line in enumerate(lines, top)}

    def render_lines(self, crop: Region) -> list[Strip]:
        drawing = self.drawing
        lines = range(crop.y, min(crop.bottom, drawing.window.height))
        for y in lines:
            if y not in self._lines:
                self._lines[y] = self._paint(drawing, y)
            if y not in self._strips:
                self._strips[y] = strip_of(self._lines[y])
        return [self._strips[y].crop(crop.x, crop.right) for y in lines]

    def _paint(self, drawing: Drawing, y: int) -> list[Character]:
        """Paint one line of the board. The rulers stay beside a map that is smaller than it."""
        look, whole = self.look, drawing.window
        if y == max(-self.top, 0):
            canvas = self._column_names()
        else:
            canvas = drawing.line(whole.y + y)
            self._number_row(canvas, whole.y + y)
        for tag in self._tags:
            if tag.y == whole.y + y:
                pen = pen_of(look.pen(tag.role, BAR, picked=look.depth < 256))
                canvas.write(tag.x, tag.text, pen)
        x, spans = self._placard.get(y, (0, ()))
        for span in spans:
            canvas.write(whole.x + x, span.text, pen_of(look.pen(span.role, BAR)))
            x += width_of([span])
        if self.banner and _RULER <= y < _RULER + _BANNER:
            ink, paper, emphasis = pen_of(look.pen("key"))
            band, words = (ink, paper, emphasis | REVERSE), shorten(self.banner, whole.width)
            canvas.write(whole.x, " " * whole.width, band)
            canvas.centre(whole.x, whole.width, words * (y == _RULER + 1), band)
        return canvas.characters

    def _column_names(self) -> Canvas:
        whole, pen, tile = self._with_rulers, pen_of(self.look.pen("dim")), self.plan.tile
        canvas = Canvas(whole.x, [(" ", *pen)] * whole.width)
        for column in self.plan.columns_in(self.left, self.window.width):
            name, x = column_name(column), column * tile.width
            if x >= self.left - 1 and not (len(name) >= tile.width and column % 2):
                canvas.centre(x + bool(tile.outline), tile.width, name, pen)
        return canvas

    def _number_row(self, canvas: Canvas, y: int) -> None:
        row = self.plan.middles.get(y)
        number = "" if row is None else f"{row + 1:>2}"
        # Beside the map's own edge, the last column is left for rings and plates.
        width = _GUTTER - (self.left <= 0)
        canvas.write(max(self.left, 0) - _GUTTER, number.ljust(width), pen_of(self.look.pen("dim")))

    def _cell_under(self, event: events.MouseEvent) -> int | None:
        if event.x < _GUTTER or event.y < _RULER:
            return None
        return self.plan.cell_at(self.left + event.x - _GUTTER, self.top + event.y - _RULER)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._grip, self._dragged = (self.left + event.x, self.top + event.y), False

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button and self._grip:
            left, top = self._grip[0] - event.x, self._grip[1] - event.y
            # A hand wobbles while it clicks.
            self._dragged |= abs(left - self.left) > 2 or abs(top - self.top) > 1
            if self._dragged:
                self.slide_to(left, top)
        elif (cell := self._cell_under(event)) not in (None, self.cursor):
            self.post_message(Pointed(cell, clicked=False))

    def on_click(self, event: events.Click) -> None:
        x, y = self._with_rulers.offset + event.offset
        pointed = [t.cell for t in self._tags if t.y == y and 0 <= x - t.x < edge_tags.WIDTH]
        if self._dragged:
            self._dragged = False
        elif event.button == 3:
            self.post_message(Pressed("back"))
        elif pointed:
            self.bring_into_view(pointed[0], centre=True)
        elif (cell := self._cell_under(event)) is not None:
            self.post_message(Pointed(cell, clicked=True))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.pan(*((-1, 0) if event.shift else (0, -1)))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.pan(*((1, 0) if event.shift else (0, 1)))

    def on_mouse_scroll_left(self) -> None:
        self.pan(-1, 0)

    def on_mouse_scroll_right(self) -> None:
        self.pan(1, 0)
