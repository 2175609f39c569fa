"""The map editor: tools and paints beside the board, with checks of sight and leaps."""

from functools import partial
from typing import ClassVar

from textual.containers import VerticalScroll

from tactic.core.board.board import STAIRS, Board
from tactic.core.engine.options import Light
from tactic.core.engine.ruleset import ruleset_of
from tactic.core.engine.state import State
from tactic.core.engine.view import STORYTELLER, view
from tactic.core.errors import BadInput
from tactic.core.words import count
from tactic.editing.maps import MapDocument
from tactic.editing.painting import Painter
from tactic.editing.sheet.checks import Check, Leap, Leaper, Sight, leapers
from tactic.editing.sheet.figures import staged
from tactic.editing.sheet.sheets import usual_game
from tactic.tui.board.scene import Scene
from tactic.tui.editors.editor import SHARED_KEYS, Key
from tactic.tui.editors.map_canvas import BOARD_KEYS, BoardScreen, Easel, Stroked, button
from tactic.tui.fight.parts.cell_notes import describe_cell
from tactic.tui.forms.choosing import FORM_ADVICE
from tactic.tui.forms.menus import Menu, Row
from tactic.tui.style.look import Look
from tactic.tui.widgets.lines import Line, Span, heading
from tactic.tui.widgets.spans import Words

_TOOLS = {"b": "brush", "l": "line", "r": "box", "R": "solid box", "f": "fill", "t": STAIRS}
_KEYS = (
    Key("b", "brush", "Brush", "Paint cell by cell: Enter, a click or a drag."),
    Key("l", "line", "Line", "A straight line between two cells."),
    Key("r", "box", "Box", "The outline of a box, such as the walls of a room."),
    Key("R", "solid_box", "Solid box", "A box and all that is in it."),
    Key("f", "fill", "Fill", "All the joined cells that are like the one under the cursor."),
    Key("t", "stairs", "Stairs", "Join two cells, as on two floors. On stairs, take them away."),
    Key("p", "pen", "Pen down or up", "While the pen is down, the arrows paint as they move."),
    Key("[", "narrower", "Narrower", "A narrower brush and line."),
    Key("]", "wider", "Wider", "A wider brush and line."),
    Key("<", "lower", "Paint lower ground", "Heights are in yards. A digit picks one too."),
    Key(">", "higher", "Paint higher ground", "Up to 35 yards. A digit picks one too."),
    Key(
        "i", "sample", "Paint like this cell", "Take the terrain, or the height, under the cursor."
    ),
    Key("v", "sight", "Check sight", "Light what is seen from a cell, as you go on drawing."),
    Key("j", "leap", "Check leaps", "Light where somebody can leap from a cell, with the odds."),
    Key("J", "leaper", "Choose who leaps", "Any sheet, in any of its shapes."),
    Key("n", "details", "Size and name", "Resize at any edge; hexes or squares.", "Size, name"),
)


class MapScreen(BoardScreen[MapDocument]):
    KEYS: ClassVar[tuple[Key, ...]] = (*_KEYS, *BOARD_KEYS, *SHARED_KEYS)

    def __init__(self, look: Look, document: MapDocument, fight: State | None = None) -> None:
        """Set up the map editor.

        The fighters of `fight` are shown, and checks follow its rules, or else the usual ones.
        """
        super().__init__(look, document)
        self.fight = fight
        self.game, self.rules = (ruleset_of(fight), fight.rules) if fight else usual_game()
        self.painter = Painter(document)
        self.leaper: Leaper | None = None
        self.check: Check | None = None
        # The check that a click is to place. By keys, it goes where the cursor is.
        self.placing = ""
        self._ground, self._dragging = Board(document.map, self.rules), False
        self._checked: object = None
        self.scene = self._scene()
        self.board = Easel(look, self.scene, lambda cell: not (self.menu or self.question))
        self.palette = Words()
        self.panel = VerticalScroll(self.palette, can_focus=False)

    @property
    def ground(self) -> Board:
        old, map = self._ground, self.document.map
        if old.map is not map:
            self._ground = Board(map, self.rules)
            if old.grid != map.grid:
                row, column = divmod(self.cursor, old.grid.width)
                self.cursor, self.check = map.grid.clamp(column, row), None
                self.painter.anchor = None
        return self._ground

    def _scene(self) -> Scene:
        fighters = self.document.standing(self.fight) if self.fight else ()
        seen = view(staged(self.game, self.ground, *fighters), STORYTELLER)
        if self.check and self.check.board is not self.ground and self.painter.anchor is None:
            self.check = self.check.on(self.ground)
        numbered = enumerate(self.ground.map.stairs, 1)
        stairs = {end: Light("move", str(number)) for number, pair in numbered for end in pair}
        return Scene(seen, lights=self.check.lights if self.check else stairs, chart=True)

    def redraw(self) -> None:
        ground, painter = self.ground, self.painter
        stale = self.check and self.check.board is not ground and painter.anchor is None
        if stale or self.scene.view.known.board is not ground or self._checked is not self.check:
            self.scene = self._scene()
            self._checked = self.check
        self.show_board(self.scene, () if self.menu else painter.outline(self.cursor))
        if not self.menu:
            self.palette.show(self._palette)
        self.show_side()
        self.show_document(f"{ground.grid.width} x {ground.grid.height} {ground.grid.shape}")
        news = describe_cell(self.scene.view, self.cursor)
        if self.check:
            news += f" {self.check.verdict(self.cursor)}"
        self.show_status(Span(news), self._advice(), self.buttons())

    @property
    def _paint_name(self) -> str:
        if self.painter.layer == "heights":
            return f"a height of {count(self.painter.yards, 'yard')}"
        return self.ground.legend[self.painter.mark].name

    def _advice(self) -> str:
        painter, paint = self.painter, self._paint_name
        if self.placing:
            return f"Click the cell to check {self.placing} from, or press Enter. Esc cancels."
        if painter.tool == STAIRS:
            if painter.anchor is not None:
                start = self.ground.grid.name(painter.anchor)
                return f"Enter or a click joins {start} to this cell. Esc cancels."
            does = (
                "takes these stairs away" if self.cursor in self.ground.stairs else "starts stairs"
            )
            return f"Enter or a click {does}. The two ends of a flight have one number."
        if painter.anchor is not None and not painter.two_ended:
            return f"Painting {paint} as the cursor moves. p or Esc lifts the pen."
        if painter.anchor is not None:
            (top, left), (bottom, right) = (
                divmod(cell, self.ground.grid.width) for cell in (painter.anchor, self.cursor)
            )
            size = f"{abs(right - left) + 1} x {abs(bottom - top) + 1}"
            if painter.tool == "line":
                size = count(self.ground.grid.distance(painter.anchor, self.cursor) + 1, "cell")
            return f"{size}. Enter or a click ends the {painter.tool} here. Esc cancels."
        if painter.two_ended:
            return f"Enter or a click starts a {painter.tool} of {paint}. Or drag it."
        if painter.tool == "fill":
            return f"Enter or a click fills this area with {paint}."
        return f"Enter, a click or a drag paints {paint}. p puts the pen down for the arrows."

    def _palette(self, width: int) -> list[Line]:
        painter, look, half = self.painter, self.look, width // 2
        cells = [
            button(key, tool.capitalize(), key, half, on=tool == painter.tool)
            for key, tool in _TOOLS.items()
        ]
        size = Span(f"Width {2 * painter.radius + 1:<2}")
        cells.append([Span(" [ ", "key", "["), size, Span(" ] ", "key", "]")])
        lines = [
            heading("Tool", look, width),
            *_paired(cells),
            heading("Terrain (Tab)", look, width),
        ]
        terrain = painter.layer == "terrain"
        paints = [
            button(
                " " if look.ascii and not mark.isascii() else mark,
                kind.name,
                f"mark {mark}",
                half + 1 - place % 2,
                on=terrain and mark == painter.mark,
            )
            for place, (mark, kind) in enumerate(self.ground.legend.items())
        ]
        digits = [
            Span(f"{yards} ", "key", str(yards), not terrain and yards == painter.yards)
            for yards in range(10)
        ]
        tall = Span(f"{painter.yards:>2} " if painter.yards > 9 else "", "key", ">", not terrain)
        leaper = self.leaper.name if self.leaper else "Choose who leaps"
        return [
            *lines,
            *_paired(paints),
            heading("Height, in yards", look, width),
            [Span(" < ", "key", "<"), *digits, tall, Span("> ", "key", ">")],
            heading("Check", look, width),
            [
                *button("v", "Sight", "place sight", half, on=isinstance(self.check, Sight)),
                *button("j", "Leaps", "place leaps", half, on=isinstance(self.check, Leap)),
            ],
            button("J", leaper, "J", width),
        ]

    def act_freely(self, key: str) -> None:
        painter, marks = self.painter, list(self.ground.legend)
        verb, _, rest = key.partition(" ")
        if key in ("enter", " "):
            self._press_on(self.cursor)
        elif key in ("escape", "back"):
            self._back()
        elif verb == "place":
            off = isinstance(self.check, Sight if rest == "sight" else Leap)
            self.placing, self.check, painter.anchor = "" if off else rest, None, None
        elif key in ("tab", "shift+tab"):
            step = (1 if key == "tab" else -1) * (painter.layer == "terrain")
            painter.dip(marks[(marks.index(painter.mark) + step) % len(marks)])
        elif len(key) == 1 and key in "0123456789":
            painter.raise_to(int(key))
        elif verb == "mark" or (key in marks and all(key != each.key for each in self.KEYS)):
            painter.dip(rest or key)
        else:
            super().act_freely(key)

    def _press_on(self, cell: int) -> None:
        painter = self.painter
        if self.placing:
            self._check_from(cell, self.placing)
        elif painter.anchor is not None:
            painter.end(cell)
        else:
            painter.begin(self.ground, cell)
            if not painter.two_ended:
                painter.end(cell)

    def _back(self) -> None:
        if self.placing or self.painter.anchor is not None:
            self.placing, self.painter.anchor = "", None
        else:
            self.check = None

    def point(self, cell: int) -> None:
        super().point(cell)
        self.painter.drag(cell)

    def on_stroked(self, message: Stroked) -> None:
        painter, self.cursor, self.message = self.painter, message.cell, Span("")
        if message.phase == "down":
            # A second click ends a line or a box; the first may yet become a drag.
            self._dragging = not (
                self.placing or (painter.two_ended and painter.anchor is not None)
            )
            if self._dragging:
                painter.begin(self.ground, message.cell)
            else:
                self.press("enter")
        elif self._dragging and message.phase == "drag":
            painter.drag(message.cell)
        elif self._dragging and not (painter.two_ended and painter.anchor == message.cell):
            if painter.tool == STAIRS and painter.anchor is not None:
                # As a key press, so that a refusal is shown.
                self.press("enter")
            else:
                painter.end(message.cell)
        self.redraw()

    def do_brush(self) -> None:
        self.painter.take_up("brush")

    def do_line(self) -> None:
        self.painter.take_up("line")

    def do_box(self) -> None:
        self.painter.take_up("box")

    def do_solid_box(self) -> None:
        self.painter.take_up("solid box")

    def do_fill(self) -> None:
        self.painter.take_up("fill")

    def do_stairs(self) -> None:
        self.painter.take_up(STAIRS)

    def do_pen(self) -> None:
        down = self.painter.tool == "brush" and self.painter.anchor is not None
        self.painter.take_up("brush")
        if not down:
            self.painter.begin(self.ground, self.cursor)

    def do_narrower(self) -> None:
        self.painter.widen(-1)

    def do_wider(self) -> None:
        self.painter.widen(1)

    def do_lower(self) -> None:
        self.painter.raise_to(self.painter.yards - 1)

    def do_higher(self) -> None:
        self.painter.raise_to(self.painter.yards + 1)

    def do_sample(self) -> None:
        if self.painter.layer == "heights":
            self.painter.raise_to(self.ground.height(self.cursor))
        else:
            self.painter.dip(self.document.map.terrain[self.cursor])

    def do_undo(self) -> None:
        self.painter.anchor = None
        super().do_undo()

    def do_sight(self) -> None:
        self._toggle(Sight, "sight")

    def do_leap(self) -> None:
        self._toggle(Leap, "leaps")

    def _toggle(self, kind: type[Check], name: str) -> None:
        if isinstance(self.check, kind) and self.check.start == self.cursor:
            self.check = None
        else:
            self._check_from(self.cursor, name)

    def _check_from(self, cell: int, name: str) -> None:
        self.placing, self.painter.anchor = "", None
        if name == "sight":
            self.check = Sight(self.ground, cell)
        elif self.leaper:
            self.check = Leap(self.ground, cell, self.game, self.leaper)
        else:
            self._choose_leaper(cell)

    def do_leaper(self) -> None:
        self._choose_leaper(self.check.start if isinstance(self.check, Leap) else None)

    def _choose_leaper(self, cell: int | None) -> None:
        def take(leaper: Leaper) -> None:
            self.leaper = leaper
            if cell is None:
                self.placing = "leaps"
            else:
                self._check_from(cell, "leaps")

        rows = [
            Row(each.name, partial(take, each), f"{each.yards} yd", each.about)
            for each in leapers(self.game, self.rules)
        ]
        if not rows:
            raise BadInput(f"Nobody leaps in the {self.game.name} rules.")
        self.menus.append(Menu("Who leaps?", lambda: rows, width=36))

    def do_details(self) -> None:
        rows = partial(self.form_rows, self.document)
        self.menus.append(Menu("Size and name", rows, FORM_ADVICE, stays=True))


def _paired(cells: list[list[Span]]) -> list[Line]:
    return [[span for cell in cells[n : n + 2] for span in cell] for n in range(0, len(cells), 2)]
