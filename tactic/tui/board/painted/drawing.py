"""The rows of a painted board: its ground, with all that lies over it."""

from collections.abc import Iterator, Mapping

from textual.geometry import Region

from tactic.tui.board.marks import Marks
from tactic.tui.board.painted.decals import Decal, Label, Overlay
from tactic.tui.board.painted.figures import Cast
from tactic.tui.board.painted.ground import Ground, Pixels, Plot, ground_of
from tactic.tui.board.painted.lettering import Lettering
from tactic.tui.board.painted.palette import Tint, palette_of
from tactic.tui.board.painted.pointers import Pointers
from tactic.tui.board.painted.shapes import Shape, shape_of
from tactic.tui.board.painted.survey import Site, Survey, survey_of
from tactic.tui.board.painted.washes import Wash, washed, washes_of
from tactic.tui.board.scene import FLAMES, Scene
from tactic.tui.board.tiles import Layout
from tactic.tui.style.colours import mixed
from tactic.tui.style.contrast import MARKS, TEXT, legible
from tactic.tui.style.look import Look
from tactic.tui.widgets.canvas import BOLD, PLAIN, Canvas, Character

# A track runs down the middle of a gap that is at most so many cells wide.
_WIDEST_CUTTING = 4


class PaintedDrawing:
    """The part of a map that is in a window.

    The ground is kept as rows of pixels, and a cell is painted again only when it changes.
    Overlays are put on a row each time that it is asked for.
    """

    def __init__(self, look: Look, layout: Layout, window: Region) -> None:
        self.look, self.layout, self.window = look, layout, window
        self.palette = palette_of(look)
        self.pointers = Pointers(layout, self.palette)
        self._around = {c: self._shape(c).around(layout.grid, c) for c in layout.cells_in(window)}
        self._pixels = {
            y: [self.palette.paper] * window.width for y in range(2 * window.y, 2 * window.bottom)
        }
        self._lettering = Lettering(layout, self.palette, window, self._around)
        self._scene: Scene | None = None
        self._marks = Marks()
        # What the ground was last painted from.
        self._survey: Survey | None = None
        self._burning: set[int] = set()
        self._bare: dict[int, Ground] = {}
        self._washes: dict[int, Wash] = {}
        # The overlays of the scene, and those on each row of text with the marks among them.
        self._staged: list[Overlay] = []
        self._figures: dict[int, list[Decal]] = {}
        self._overlays: dict[int, list[Overlay]] = {}

    def show(self, scene: Scene, marks: Marks) -> set[int]:
        """Take a scene and its marks, and return the rows of text that may have changed."""
        rows: set[int] = set()
        if scene is not self._scene or marks.threats is not self._marks.threats:
            self._scene, self._marks = scene, marks
            for cell in self._lay_ground(scene):
                rows.update(self.layout.region(cell).line_range)
            self._staged = list(self._stage(scene))
        elif marks == self._marks:
            return rows
        old, self._overlays, self._marks = self._overlays, {}, marks
        for overlay in (
            *self.pointers.dangers(scene, marks),
            *self.pointers.trail(marks.trail, marks.cursor),
            *self._staged,
            *self.pointers.rings(marks),
            # In a crowd, the ring passes before the others and behind the one that it is round.
            *(
                each._replace(image=each.image.solid)
                for each in self._figures.get(marks.cursor, ())
            ),
            *self.pointers.writing(scene, marks),
        ):
            for y in overlay.lines:
                self._overlays.setdefault(y, []).append(overlay)
        return rows | {y for y in {*old, *self._overlays} if old.get(y) != self._overlays.get(y)}

    def line(self, y: int) -> Canvas:
        left, overlays = self.window.x, self._overlays.get(y, ())
        upper, lower = list(self._pixels[2 * y]), list(self._pixels[2 * y + 1])
        for decal in overlays:
            if isinstance(decal, Decal):
                self._stamp(upper, decal, 2 * y)
                self._stamp(lower, decal, 2 * y + 1)
        characters: list[Character] = [
            (" ", None, b, PLAIN) if a == b else ("▀", a, b, PLAIN)
            for a, b in zip(upper, lower, strict=True)
        ]
        canvas = Canvas(left, characters)
        for label in overlays:
            if isinstance(label, Label):
                ink, paper = label.ink, label.paper
                if paper is None:
                    x = min(max(label.x + len(label.text) // 2 - left, 0), len(upper) - 1)
                    paper = mixed(upper[x], lower[x], 0.5) if self.palette.rich else lower[x]
                    ink = legible(ink, paper, TEXT if label.bold else MARKS)
                canvas.write(label.x, label.text, (ink, paper, BOLD * label.bold))
        return canvas

    def _stamp(self, pixels: list[int], decal: Decal, y: int) -> None:
        shift, width = decal.x - self.window.x, len(pixels)
        for x, colour in decal.image.rows.get(y - decal.y, ()):
            if 0 <= (x := x + shift) < width:
                if isinstance(colour, Tint):
                    colour = self.palette.under(colour)[pixels[x]]
                pixels[x] = colour

    def _shape(self, cell: int) -> Shape:
        return shape_of(self.layout.tile, cell // self.layout.grid.width % 2)

    def _lay_ground(self, scene: Scene) -> set[int]:
        """Paint the cells whose ground or wash has changed, and return them."""
        survey, changed = survey_of(scene.view.known.board), set()
        burning = {cell for cell, condition in scene.zones.items() if condition == FLAMES}
        if survey is not self._survey or burning != self._burning:
            self._survey, self._burning = survey, burning
            cells = {near for cell, around in self._around.items() for near in (cell, *around)}
            sites = {cell: survey.site(cell) for cell in cells}
            sites |= {c: sites[c]._replace(thing=survey.usual("fire")) for c in burning & cells}
            bare = {c: ground_of(self.palette, self._plot(survey, sites, c)) for c in self._around}
            changed = {cell for cell in bare if bare[cell] != self._bare.get(cell)}
            self._bare = bare
            self._lettering.survey(scene, sites)
        old, self._washes = self._washes, washes_of(scene, self._marks.threats, self._around)
        changed.update(cell for cell, _ in old.items() ^ self._washes.items())
        for cell in changed:
            shape, ground, wash = self._shape(cell), self._bare[cell], self._washes.get(cell)
            colours = washed(self.palette, shape, ground, wash) if wash else ground.colours
            self._put(cell, shape, colours)
        return changed

    def _put(self, cell: int, shape: Shape, colours: Pixels) -> None:
        (left, top), width = self.layout.corner(cell), self.window.width
        for y, x, start, stop in shape.runs:
            x += left - self.window.x
            start, stop, x = start - min(x, 0), min(stop, start + width - x), max(x, 0)
            if start < stop and (row := self._pixels.get(top + y)):
                row[x : x + stop - start] = colours[start:stop]

    def _plot(self, survey: Survey, sites: Mapping[int, Site], cell: int) -> Plot:
        grid, site = self.layout.grid, sites[cell]
        q, r = grid.axes(cell)
        turn = (q - r) % 3 if grid.shape == "hex" else (q + r) % 2
        around = tuple([sites[near] for near in self._around[cell]])
        middle = self._middle_of_track(survey, cell) if site.surface.track else 0
        return Plot(self._shape(cell), *self.layout.corner(cell), turn, site, around, middle)

    def _middle_of_track(self, survey: Survey, cell: int) -> int:
        """Return how far from the cell's left is the middle of its run of like cells."""
        width, surface = self.layout.grid.width, survey.site(cell).surface

        def run(step: int) -> int:
            beyond = (cell + step * n for n in range(1, _WIDEST_CUTTING + 1))
            unlike = (
                c // width != cell // width or survey.site(c).surface is not surface for c in beyond
            )
            return next((n for n, stops in enumerate(unlike) if stops), _WIDEST_CUTTING)

        tile, row = self.layout.tile, cell // width
        # An odd width leaves every second row half a pixel short of its place.
        short = tile.hex and row % 2 and tile.width % 2
        return ((run(1) - run(-1) + 1) * tile.width + short) // 2

    def _stage(self, scene: Scene) -> Iterator[Overlay]:
        """Yield all that lies over the ground and stays while the cursor moves."""
        yield from self._lettering.labels(scene, self._marks.threats)
        actor = scene.view.known.fighters.get(scene.active)
        if (
            actor
            and self.layout.tile.art in ("medium", "large")
            and not (actor.gone or scene.poses)
        ):
            yield self.pointers.ring(actor.at, Tint(self.palette.theme.marks["active"], 0.35))
        cast = Cast(scene, self.layout, self.look, self.palette, self._around)
        self._figures = cast.figures()
        for figures in self._figures.values():
            yield from figures
        yield from cast.plates()
