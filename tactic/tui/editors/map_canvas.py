"""The board as the editors have it: it can be drawn on, and its map can change size."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal, TypeVar

from rich.cells import cell_len, set_cell_size
from textual import events
from textual.containers import Horizontal, Vertical
from textual.message import Message
from textual.widget import Widget

from tactic.core.board.board import Board
from tactic.editing.files.document import Document
from tactic.tui.board.board_view import BoardView, Pointed
from tactic.tui.board.scene import Scene
from tactic.tui.editors.editor import EditorScreen, Key
from tactic.tui.fight.parts import panels
from tactic.tui.style.look import Look
from tactic.tui.widgets.lines import Span, shorten

D = TypeVar("D", bound=Document[Any])
Phase = Literal["down", "drag", "up"]

BOARD_KEYS = (
    Key("z", "zoom", "Zoom", "The next of three zooms. The wheel and a right drag scroll.", "Zoom"),
    Key("g", "go_to", "Go to a cell", "By its name. Shift with an arrow goes ten cells."),
)
_LEAP = 10
_SIDE = 31


class Stroked(Message):
    """The left button, over a cell."""

    def __init__(self, cell: int, phase: Phase) -> None:
        super().__init__()
        self.cell, self.phase = cell, phase


class Easel(BoardView):
    """A left drag from a cell that it `grabs` is a stroke. Any other drag scrolls."""

    def __init__(self, look: Look, scene: Scene, grabs: Callable[[int], bool]) -> None:
        super().__init__(look, scene, whole=True)
        self.grabs = grabs
        self._stroked: int | None = None
        self._was_a_stroke = False

    def on_mouse_down(self, event: events.MouseDown) -> None:
        cell = self._cell_under(event)
        self._was_a_stroke = event.button == 1 and cell is not None and self.grabs(cell)
        if self._was_a_stroke and cell is not None:
            event.prevent_default()
            self._stroked, self._grip = cell, None
            self.capture_mouse()
            self.post_message(Stroked(cell, "down"))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._stroked is None:
            return
        event.prevent_default()
        cell = self._cell_under(event) if self.size.contains(event.x, event.y) else None
        if not event.button:
            # It was let go outside the terminal.
            self.on_mouse_up()
        elif cell is not None and cell != self._stroked:
            self._stroked = cell
            self.post_message(Stroked(cell, "drag"))

    def on_mouse_up(self) -> None:
        if self._stroked is not None:
            self.release_mouse()
            self.post_message(Stroked(self._stroked, "up"))
            self._stroked = None

    def on_click(self, event: events.Click) -> None:
        if self._was_a_stroke:
            event.prevent_default()


class BoardScreen(EditorScreen[D]):
    """A map with a cursor, beside a panel."""

    DEFAULT_CSS = f"""
    BoardScreen #board {{ width: 1fr; height: 1fr; }}
    BoardScreen #side {{ width: {_SIDE}; background: $paper-panel; }}
    """

    cursor = 0
    board: Easel
    # What is beside the map while no menu is open.
    panel: Widget

    @property
    def ground(self) -> Board:
        raise NotImplementedError

    def body(self) -> Iterator[Widget]:
        yield Horizontal(self.board, Vertical(self.panel, self.menu_view, id="side"))

    def show_board(self, scene: Scene, path: Iterable[int] = (), *, pointing: bool = True) -> None:
        old, new = (each.view.known.board.grid for each in (self.board.scene, scene))
        cursor = self.cursor if pointing else -1
        if old != new:
            self.board.restage(scene, cursor)
        self.board.show(scene, cursor, path)

    def show_side(self) -> None:
        """Make room beside the map for the open menu, or else for the panel."""
        width = min(self.menu.width, self.size.width - 20) if self.menu else _SIDE
        self.panel.display = not self.menu
        for side in self.query("#side"):
            side.styles.width = max(width, _SIDE)

    def point(self, cell: int) -> None:
        self.cursor = cell
        self.board.bring_into_view(cell)

    def act_freely(self, key: str) -> None:
        grid, page = self.ground.grid, {"pageup": "shift+up", "pagedown": "shift+down"}
        key = page.get(key, key)
        if way := panels.DIRECTIONS.get(key.removeprefix("shift+")):
            far, (row, column) = _LEAP if "+" in key else 1, divmod(self.cursor, grid.width)
            self.point(grid.clamp(column + far * way[0], row + far * way[1]))
        else:
            super().act_freely(key)

    def do_zoom(self) -> None:
        self.board.zoom_to((self.board.zoom + 1) % 3)

    def do_go_to(self) -> None:
        self.ask("Go to which cell?", "", lambda name: self.point(self.ground.grid.cell(name)))

    def on_pointed(self, message: Pointed) -> None:
        if not (self.menu or self.question):
            self.cursor = message.cell
            self.redraw()


def button(key: str, label: str, action: str, width: int, *, on: bool = False) -> list[Span]:
    """Build one of several buttons on a line of the panel.

    One that is `on` is marked, with colour or without.
    """
    text = set_cell_size(shorten(label, width - cell_len(key) - 2), width - cell_len(key) - 2)
    return [Span(f" {key} ", "key", action, on), Span(text, "strong" if on else "text", action, on)]
