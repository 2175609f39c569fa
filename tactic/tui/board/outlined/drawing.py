"""The rows of a board whose cells are outlines, with a few characters in each."""

from dataclasses import replace
from itertools import pairwise

from textual.geometry import Region

from tactic.core.engine.ruleset import ruleset_of
from tactic.tui.board.marks import Marks
from tactic.tui.board.outlined.faces import Face, face_of
from tactic.tui.board.scene import Scene
from tactic.tui.board.tiles import OUTLINED, Layout
from tactic.tui.style.look import Look
from tactic.tui.widgets.canvas import BOLD, REVERSE, Canvas, pen_of


class OutlinedDrawing:
    """The part of a map that is in a window."""

    def __init__(self, look: Look, layout: Layout, window: Region) -> None:
        self.look, self.layout, self.window = look, layout, window
        self.zoom = OUTLINED[layout.grid.shape].index(layout.tile)
        self.cells = layout.cells_in(window)
        self.faces: dict[int, Face] = {}
        self._scene: Scene | None = None
        self._marks = Marks()
        self._dark: set[int] = set()
        self._crossed: set[int] = set()

    def show(self, scene: Scene, marks: Marks) -> set[int]:
        """Take a scene and its marks, and return the rows of text that may have changed."""
        old, state = self._marks, scene.view.known
        suspects = {old.cursor, marks.cursor, *old.trail.cells, *marks.trail.cells}
        crossed, self._crossed = self._crossed, self._under_threat(marks)
        suspects = (
            suspects | old.pings | marks.pings | crossed ^ self._crossed
        ) & self.faces.keys()
        if scene is not self._scene or marks.threats is not old.threats:
            suspects, self._dark = set(self.cells), set(ruleset_of(state).unlit(state, self.cells))
        self._scene, self._marks, rows = scene, marks, set[int]()
        for cell in suspects:
            face = face_of(scene, marks, cell, self.look, self.zoom, dark=cell in self._dark)
            if cell in self._crossed and cell not in (*scene.tokens, *marks.trail.cells):
                face = replace(face, role="bad", label=face.label or "x")
            if face != self.faces.get(cell):
                self.faces[cell] = face
                rows.update(self.layout.region(cell).line_range)
        return rows

    def _under_threat(self, marks: Marks) -> set[int]:
        """Return the cells that the lines of the threats to the cursor cross."""
        ways = (pairwise((each.start, *each.cells, each.end)) for each in marks.dangers)
        legs = [(start, end) for way in ways for start, end in way if start != end]
        return {cell for leg in legs for cell in (leg[0], *self.layout.grid.lines(*leg)[0])}

    def line(self, y: int) -> Canvas:
        look, layout, window, tile = self.look, self.layout, self.window, self.layout.tile
        canvas = Canvas(window.x, [(" ", *pen_of(look.pen("text")))] * window.width)
        placed = []
        for row in layout.rows_at(y):
            first = row * layout.grid.width
            x, top = layout.origin(first)
            columns = layout.columns_in(window.x, window.width)
            placed += [(x + n * tile.width, y - top, self.faces[first + n]) for n in columns]
        lines, margin = pen_of(look.pen("off")), bool(self.zoom)
        for x, row, face in placed:
            if face.drawn and 0 <= row + 1 < len(tile.outline):
                for offset, glyph in enumerate(tile.outline[row + 1]):
                    if glyph != " ":
                        canvas.write(x + offset, glyph, lines)
        for x, row, face in placed:
            if row == 0 and face.label:
                ink, paper, emphasis = pen_of(look.pen(face.role))
                pen = ink, paper, emphasis | REVERSE * face.solid | BOLD * face.bold
                canvas.centre(x + margin, tile.width - margin, face.label, pen)
            elif row == 1 and face.under:
                canvas.centre(x + 1, tile.width - 1, face.under, pen_of(look.pen("dim")))
        for x, row, face in placed:
            if face.cursor and row == 0:
                self._bracket(canvas, x, face)
        return canvas

    def _bracket(self, canvas: Canvas, x: int, face: Face) -> None:
        ink, paper, emphasis = pen_of(self.look.pen("key"))
        pen = ink, paper, emphasis | REVERSE
        if self.zoom:
            canvas.write(x, "[", pen)
            canvas.write(x + self.layout.tile.width, "]", pen)
        elif not face.label.isalnum() or face.label.isdecimal():
            canvas.write(x, "[]", pen)
