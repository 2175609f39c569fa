"""The pixels of one cell's ground, and of what stands on it. The light is from the top left."""

from functools import lru_cache
from typing import NamedTuple

from tactic.core.record import record
from tactic.storage import art
from tactic.storage.art import Material, Picture
from tactic.tui.board.painted.palette import PLAIN_SHADE, SHADOW, Palette, Tint
from tactic.tui.board.painted.shapes import Pixel, Shape
from tactic.tui.board.painted.survey import Site

# Shades by which the seams between cells are darker, and neighbouring cells differ.
_SEAM = {"large": 0.9, "medium": 0.8, "small": 1.0, None: 0}
_CHEQUER = {"large": 0.15, "medium": 0.2, "small": 0.25, None: 0.5}
# How many pixels of a wall's front can be seen, and of a cliff that drops into a gap.
_WALL_FRONT = {"large": 4, "medium": 2, "small": 2, None: 0}
_DEEPEST = {"large": 6, "medium": 4, "small": 2, None: 0}
_FIRELIGHT = 0.3

Pixels = tuple[int, ...]


class Ground(NamedTuple):
    """The colour of each pixel of a cell's shape, and which of those a thing covers."""

    colours: Pixels
    covered: frozenset[int]


@record
class Plot:
    """All that decides a cell's look. `x` and `y` are its corner, so that textures join up.

    `around` has the site on each side. `turn` is 0, 1 or 2, and differs between neighbours.
    `middle` is the x, within the cell, of the middle of a track that runs down it.
    """

    shape: Shape
    x: int
    y: int
    turn: int
    site: Site
    around: tuple[Site, ...]
    middle: int = 0


@lru_cache(maxsize=8192)
def ground_of(palette: Palette, plot: Plot) -> Ground:
    brush, site = _Brush(palette, plot), plot.site
    surface = {
        "ground": brush.ground,
        "water": brush.water,
        "wall": brush.wall,
        "gap": brush.gap,
        "fog": brush.fog,
        "nothing": brush.nothing,
    }[site.form]
    colours = list(map(surface, plot.shape.pixels))
    if site.form not in ("fog", "nothing"):
        brush.light_by_fire(colours)
    covered = brush.place(site.thing, colours) if site.thing else ()
    return Ground(tuple(colours), frozenset(covered))


def _at(picture: Picture, x: int, y: int) -> str:
    """Return a pixel of a picture that repeats for ever."""
    if not picture:
        return "."
    row = picture[y % len(picture)]
    return row[x % len(row)]


class _Brush:
    def __init__(self, palette: Palette, plot: Plot) -> None:
        self.palette, self.plot, self.site, self.around = palette, plot, plot.site, plot.around
        self.size = plot.shape.tile.art
        self.daylight = palette.daylight
        # With 256 colours the shades are far apart, so there is one seam and no chequer.
        self.seam = _SEAM[self.size] if palette.rich else float(bool(_SEAM[self.size]))
        self.chequer = (plot.turn - 1) * _CHEQUER[self.size] * palette.rich
        self.lighter = self.site.lighter if palette.rich else round(self.site.lighter * 0.8)
        self.cliffs = [self._cliff_below(near) for near in plot.around]
        self.brinks = [self._is_above(near) for near in plot.around]

    def _is_above(self, near: Site) -> bool:
        lower = near.form in ("ground", "water") and near.height < self.site.height
        return lower or near.form == "gap"

    def _cliff_below(self, near: Site) -> int:
        """Return how many pixels of a neighbour's cliff hang into this cell."""
        if near.form in ("gap", "fog", "nothing"):
            return 0
        if self.site.form == "gap":
            return _DEEPEST[self.size]
        rise = near.height - self.site.height if near.form != "wall" else 0
        return max(min(rise * (2 if self.size == "large" else 1), _DEEPEST[self.size] - 1), 0)

    def _textured(self, material: Material, pixel: Pixel, steps: float) -> int:
        letter = _at(material.texture, self.plot.x + pixel.x, self.plot.y + pixel.y)
        if letter != "." and self.size and (self.size != "small" or material.grain == 1):
            if not letter.isdecimal():
                return self.palette.letters[letter]
            if self.palette.rich or material.grain == 1:
                strength = material.grain * (0.5 if self.size == "small" else 1)
                steps += (int(letter) - PLAIN_SHADE) * strength
        return self.palette.shade(material.paint, steps + self.daylight)

    def _face(self, of: Site, pixel: Pixel, depth: int, steps: float) -> int:
        """Return a pixel of the upright side of a wall or a cliff, so far from its top."""
        face = art.materials()[of.surface.face] if of.surface.face else of.surface
        letter = _at(face.texture, self.plot.x + pixel.x, depth)
        if letter.isalpha():
            return self.palette.letters[letter]
        steps += (int(letter) - PLAIN_SHADE) / 2 if letter != "." else 0
        return self.palette.shade(face.paint, steps + self.daylight / 2)

    def _shadow(self, pixel: Pixel) -> float:
        """Return how many shades darker a pixel is for the walls and cliffs beside it."""
        up, left, reach = pixel.up, pixel.left, 2 if self.size == "large" else 1
        for way, hidden in ((up, self.cliffs[up.side]), (left, 0)):
            looms = self.cliffs[way.side] or self.around[way.side].form == "wall"
            if looms and way.pixels <= hidden + reach and self.size:
                return 1.5 if self.palette.rich else 2
        at_a_foot = (way.pixels == 1 and self.cliffs[way.side] for way in (pixel.down, pixel.right))
        return 2 if any(self.cliffs) and any(at_a_foot) else 0

    def _tiled(self, pixel: Pixel) -> float:
        """Return the shades that tell one cell from the next."""
        return self.chequer - self.seam * pixel.seam

    def ground(self, pixel: Pixel) -> int:
        up, steps = pixel.up, self.lighter
        if up.pixels <= self.cliffs[up.side]:
            return self._face(self.around[up.side], pixel, up.pixels - 1, -1 - up.pixels / 3)
        if self.size and pixel.touches and any(self.brinks):
            ways = (up, pixel.down, pixel.left, pixel.right)
            if any(way.pixels == 1 and self.brinks[way.side] for way in ways):
                return self.palette.shade(self.site.surface.paint, steps + self.daylight + 1.5)
        steps += self._tiled(pixel) - self._shadow(pixel)
        return self._textured(self.site.surface, pixel, steps)

    def water(self, pixel: Pixel) -> int:
        surface, up = self.site.surface, pixel.up
        if self.size and up.pixels == 1 and self.around[up.side].form in ("ground", "wall"):
            return self.palette.shade(surface.paint, self.daylight - 2)
        for way in (pixel.down, pixel.left, pixel.right) if self.size else ():
            near = self.around[way.side]
            if way.pixels == 1 and near.form == "ground" and self.size != "small":
                return self.palette.shade(surface.paint, self.daylight + 2)
        return self._textured(surface, pixel, self._tiled(pixel) * 0.5)

    def wall(self, pixel: Pixel) -> int:
        down, front = pixel.down, _WALL_FRONT[self.size]
        if down.pixels <= front and self.around[down.side].form != "wall":
            return self._face(self.site, pixel, front - down.pixels, -1.5)
        for way, steps in ((pixel.up, 3), (pixel.left, 3), (pixel.right, -1)) if self.size else ():
            if way.pixels == 1 and self.around[way.side].form != "wall":
                return self.palette.shade(self.site.surface.paint, steps + self.daylight / 2)
        return self._textured(self.site.surface, pixel, -self.daylight / 2)

    def gap(self, pixel: Pixel) -> int:
        surface, up = self.site.surface, pixel.up
        track = surface.track if self.size == "large" else surface.narrow_track
        if track and 0 <= (x := pixel.x - self.plot.middle + len(track[0]) // 2) < len(track[0]):
            letter = _at(track, x, self.plot.y + pixel.y)
            if letter != "." and up.pixels > self.cliffs[up.side]:
                return self.palette.under(SHADOW)[self.palette.letters[letter]]
        if up.pixels <= (deepest := self.cliffs[up.side]):
            fading = -1 - 6 * (up.pixels - 1) / deepest
            return self._face(self.around[up.side], pixel, up.pixels - 1, fading)
        return self._textured(surface, pixel, 0)

    def fog(self, pixel: Pixel) -> int:
        letter = _at(self.site.surface.texture, self.plot.x + pixel.x, self.plot.y + pixel.y)
        steps = int(letter) - PLAIN_SHADE if letter != "." else 0
        return self.palette.shade(self.palette.theme.fog, steps)

    def nothing(self, pixel: Pixel) -> int:
        return self.palette.paper

    def light_by_fire(self, colours: list[int]) -> None:
        burning = [bool(site.thing and site.thing.glows) for site in (self.site, *self.around)]
        if not any(burning):
            return
        flame, reach = self.palette.letters["o"], self.plot.shape.tile.width // 2
        for n, pixel in enumerate(self.plot.shape.pixels):
            ways = (pixel.up, pixel.down, pixel.left, pixel.right)
            away = min((way.pixels for way in ways if burning[way.side + 1]), default=reach)
            share = _FIRELIGHT * (1 if burning[0] else max(1 - away / reach, 0))
            colours[n] = self.palette.under(Tint(flame, share))[colours[n]]

    def place(self, thing: Material, colours: list[int]) -> list[int]:
        """Paint a thing over the colours, and list those that it covers."""
        letters = self._letters(thing)
        for n, letter in enumerate(letters):
            if letter == ",":
                colours[n] = self.palette.under(SHADOW)[colours[n]]
            elif letter.isdecimal():
                steps = int(letter) - PLAIN_SHADE + self.daylight / 2
                colours[n] = self.palette.shade(thing.paint, steps)
            elif letter != ".":
                colours[n] = self.palette.letters[letter]
        return [n for n, letter in enumerate(letters) if letter not in ".,"]

    def _letters(self, thing: Material) -> list[str]:
        """List the letter of a thing's picture that falls on each pixel."""
        plot, pixels, tile = self.plot, self.plot.shape.pixels, self.plot.shape.tile
        if self.size is None:
            # A glyph will say what it is, on a patch of its colour.
            return ["." if thing.texture else "r" if thing.glows else "3"] * len(pixels)
        if thing.texture:
            return [_at(thing.texture, plot.x + each.x, plot.y + each.y) for each in pixels]
        if thing.band:
            return self._band(thing.band)
        picture = thing.pictures[self.size]
        width, height = len(picture[0]), len(picture)
        left, top = (tile.width - width + 1) // 2, (tile.pitch - tile.tip - height + 1) // 2
        places = ((pixel.x - left, pixel.y - top) for pixel in pixels)
        return [picture[y][x] if 0 <= x < width and 0 <= y < height else "." for x, y in places]

    def _band(self, band: Picture) -> list[str]:
        """Lay a band across the cell, or down it if there is nothing at either side to rest on."""
        plot, tile = self.plot, self.plot.shape.tile
        beside = (
            near for near, (down, _) in zip(self.around, plot.shape.sides, strict=True) if not down
        )
        across = any(near.form != "gap" or near.thing for near in beside)
        room = tile.pitch - tile.tip if across else tile.width
        thick = min(max(tile.pitch - tile.tip - (not tile.hex), 3 + (self.size != "small")), 6)
        letters = []
        for pixel in plot.shape.pixels:
            along, over = (plot.x + pixel.x, pixel.y) if across else (plot.y + pixel.y, pixel.x)
            over -= (room - thick) // 2
            row = round(over * (len(band) - 1) / (thick - 1))
            letters.append(_at(band, along, row) if 0 <= over < thick else ".")
        return letters
