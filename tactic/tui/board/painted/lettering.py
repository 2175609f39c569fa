"""What is written on the ground: symbols, heights, the names of places, and figures."""

from collections.abc import Iterator, Mapping, Sequence

from rich.cells import cell_len
from textual.geometry import Region

from tactic.core.engine.fog import UNSEEN
from tactic.core.words import printable
from tactic.tui.board.outlined.faces import shortened
from tactic.tui.board.painted.decals import Label
from tactic.tui.board.painted.palette import Palette
from tactic.tui.board.painted.pointers import Pointers
from tactic.tui.board.painted.survey import Site, survey_of
from tactic.tui.board.scene import Scene
from tactic.tui.board.tiles import Layout
from tactic.tui.style.colours import WHITE
from tactic.tui.widgets.lines import shorten


class Lettering:
    """The writing in a window. `around` has each cell that is in it, with its neighbours."""

    def __init__(
        self, layout: Layout, palette: Palette, window: Region, around: Mapping[int, Sequence[int]]
    ) -> None:
        self.layout, self.tile, self.palette, self.around = layout, layout.tile, palette, around
        self.label = Pointers(layout, palette).label
        self.inside = window.shrink((1, 2, 1, 5))
        self._symbols: dict[int, Label] = {}
        # Each level's label, and the cells that it might go in, the best first.
        self._heights: list[tuple[str, list[int]]] = []

    def survey(self, scene: Scene, sites: Mapping[int, Site]) -> None:
        """Work out what changes only with the ground."""
        board, unit = scene.view.known.board, " yd" * (self.tile.width >= 8)
        symbols = ((cell, self._symbol(cell, sites[cell])) for cell in self.around)
        self._symbols = {cell: symbol for cell, symbol in symbols if symbol}

        def awkwardness(cell: int) -> tuple[bool, bool]:
            at_an_edge = any(sites[near] != sites[cell] for near in self.around[cell])
            return not self.inside.contains(*self.layout.origin(cell)), at_an_edge

        self._heights = [
            (f"↑{board.height(level[0])}{unit}", sorted(bare, key=awkwardness))
            for level in survey_of(board).plateaus(self.around)
            if (bare := [cell for cell in level if not (sites[cell].thing or sites[cell].mark)])
        ]

    def _symbol(self, cell: int, site: Site) -> Label | None:
        """Return the symbol of terrain that has no picture of its own, or no room for one."""
        material = site.thing or site.surface
        if site.mark:
            return self.label(cell, site.mark, WHITE)
        if self.tile.art or not material.glyph:
            return None
        ink = self.palette.letters["y"] if material.glows else self.palette.shade(material.paint, 4)
        return self.label(cell, material.glyph, ink)._replace(bold=False)

    def labels(self, scene: Scene, threats: Mapping[int, str]) -> list[Label]:
        """List what is written, one label to a cell, and none where a fighter stands."""
        tokens, written = scene.tokens, dict(self._symbols)
        crowded = {near for cell in tokens for near in (cell, *self.around.get(cell, ()))}

        def write(text: str, ink: int, cells: Sequence[int]) -> None:
            for avoided in (crowded, tokens):
                for cell in (c for c in cells if c not in avoided and c not in written):
                    written[cell] = self.label(cell, text, ink)._replace(bold=False)
                    return

        for text, cells in self._heights:
            write(text, WHITE, cells)
        for name, cells in self._places(scene):
            write(name, self.palette.theme.marks["place"], [c for c in cells if c not in crowded])
        written.update(self._readings(scene, threats))
        return [label for cell, label in written.items() if cell not in tokens]

    def _places(self, scene: Scene) -> Iterator[tuple[str, list[int]]]:
        """Yield each named place, with the bare cells that its name might go in, the best first."""
        board = scene.view.known.board
        for name, cells in scene.view.known.scene.places.items() if self.tile.art else ():
            shown = sorted(c for c in cells if c in self.around and board.map.terrain[c] != UNSEEN)
            bare = {cell for cell in shown if not survey_of(board).site(cell).thing}
            text = shorten(printable(name), 3 * self.tile.width)
            ranks = {
                cell: (
                    len(self._under(cell, text) - bare),
                    board.grid.distance(cell, shown[len(shown) // 2]),
                )
                for cell in sorted(bare)
            }
            yield text, sorted(ranks, key=ranks.__getitem__)

    def _under(self, cell: int, text: str) -> set[int | None]:
        """Return the cells that a text would run over, if it were written in the middle of one."""
        label = self.label(cell, text, WHITE)
        return {self.layout.cell_at(label.x + n, label.line) for n in range(cell_len(text))}

    def _readings(self, scene: Scene, threats: Mapping[int, str]) -> Iterator[tuple[int, Label]]:
        """Yield the marks of threats, and the figures of a chart."""
        for cell in self.around.keys() & threats.keys():
            yield cell, self.label(cell, "!" if threats[cell] == "reach" else ":", WHITE)
        room = max(self.tile.width - 1, 2)
        for cell in self.around if scene.chart else ():
            if (light := scene.lights.get(cell)) and light.figure:
                figure = light.figure if room > 4 else shortened(light.figure, room)
                yield cell, self.label(cell, figure, self.palette.theme.lights[light.tone][0])
