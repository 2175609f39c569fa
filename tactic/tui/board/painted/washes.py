"""What colours a cell's ground and leaves it visible: darkness, fog, zones and lights."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from tactic.core.engine.fog import UNSEEN
from tactic.core.engine.ruleset import ruleset_of
from tactic.core.engine.state import State
from tactic.tui.board.painted.ground import Ground, Pixels
from tactic.tui.board.painted.palette import Palette, Tint
from tactic.tui.board.painted.shapes import Pixel, Shape
from tactic.tui.board.scene import DARKNESS, FLAMES, Scene

_ALL_SIDES = 0b111111
_GLOOM = {"dim": 0.36, "dark": 0.64}
_LAMPLIGHT = 0.14
# The tones of a place to go. Their outline passes by fighters and walls, and not round each.
_WAYS = ("move", "run", "leap", "risk")
# These can cover most of a map, so they are as faint as a hint.
_RANGES = ("range", "far")
# These have a spot too, so that they do not differ from the others by colour alone.
_DANGERS = ("risk", "loss")


class Wash(NamedTuple):
    """The `edges` are bits, for the sides where each ends. `hinted` lights are fainter.

    A light's `brinks` are the sides where it ends because the ground does.
    """

    gloom: str = ""
    gloom_edges: int = 0
    lamplit: bool = False
    remembered: bool = False
    misty: bool = False
    # None outside the places that a scene names.
    place_edges: int | None = None
    threatened: bool = False
    tone: str = ""
    hinted: bool = False
    edges: int = 0
    brinks: int = 0


CLEAR = Wash()


def washes_of(
    scene: Scene, threats: Mapping[int, str], around: Mapping[int, Sequence[int]]
) -> dict[int, Wash]:
    """Return the wash of each cell that has one. `around` has each cell's neighbours."""
    state, sighted = scene.view.known, scene.view.sighted
    washes = _lights(scene, around)

    def add(cell: int, **more: str | int) -> None:
        if state.board.terrain(cell).kind != "off_map" and state.board.map.terrain[cell] != UNSEEN:
            washes[cell] = washes.get(cell, CLEAR)._replace(**more)  # type: ignore[arg-type]

    unlit = ruleset_of(state).unlit(state, around)
    for cell, level in unlit.items():
        lit = (n for n, near in enumerate(around[cell]) if near in around and near not in unlit)
        edges = sum(1 << side for side in lit)
        # No light enters a wall or a door, but it falls on them, and they loom where it does not.
        if not state.board.terrain(cell).blocks_sight:
            add(cell, gloom=level, gloom_edges=edges)
        elif not edges:
            add(cell, gloom="dim")
    for cell in around.keys() - unlit.keys() if _is_night(state) else ():
        add(cell, lamplit=True)
    for cell in around.keys() - sighted if sighted is not None else ():
        add(cell, remembered=True)
    for cell in around.keys() & scene.zones.keys():
        if scene.zones[cell] not in (FLAMES, DARKNESS):
            add(cell, misty=True)
    for cell in around.keys() & scene.places.keys():
        others = (scene.places.get(near) != scene.places[cell] for near in around[cell])
        add(cell, place_edges=sum(is_other << side for side, is_other in enumerate(others)))
    for cell in around.keys() & threats.keys():
        add(cell, threatened=threats[cell] == "reach")
    return washes


def _is_night(state: State) -> bool:
    return state.rules.word("light.level", "") == "dark"


def _lights(scene: Scene, around: Mapping[int, Sequence[int]]) -> dict[int, Wash]:
    board, washes = scene.view.known.board, {}
    # Lights are worked out as they are asked for, so only those in view are.
    tones = {cell: light.tone for cell in around if (light := scene.lights.get(cell))}
    hints = {c: hint.tone for c in around if c not in tones and (hint := scene.hints.get(c))}
    for cell, tone in (*tones.items(), *hints.items()):
        edges = brinks = 0
        for side, near in enumerate(around[cell]):
            if tones.get(near) == tone or (near >= 0 and near not in around):
                continue
            if cell in hints and (near in hints or near in tones):
                continue
            if tone not in (*_WAYS, *_RANGES):
                edges |= 1 << side
            elif near < 0 or not board.walkable(near):
                brinks |= (near < 0 or not board.terrain(near).blocks_sight) << side
            elif near not in scene.tokens:
                edges |= 1 << side
        is_faint = cell in hints or (tone in _RANGES and not (scene.chart or cell in scene.tokens))
        if tone in _RANGES and cell in scene.tokens:
            edges = _ALL_SIDES
        washes[cell] = Wash(tone=tone, hinted=is_faint, edges=edges, brinks=brinks)
    return washes


@lru_cache(maxsize=8192)
def washed(palette: Palette, shape: Shape, ground: Ground, wash: Wash) -> Pixels:
    colours, theme, size = list(ground.colours), palette.theme, shape.tile.art

    def tint(colour: int, share: float, where: Callable[[Pixel], object] | None = None) -> None:
        """Tint all of the cell, or else a pattern on it, which passes behind any thing there."""
        under = palette.under(Tint(colour, share))
        for n, pixel in enumerate(shape.pixels):
            if where is None or (where(pixel) and n not in ground.covered):
                colours[n] = under[colours[n]]

    if wash.remembered:
        colours = [palette.faded[colour] for colour in colours]
    elif wash.gloom:
        full, half = (palette.in_gloom(_GLOOM[wash.gloom] * share) for share in (1, 0.55))
        fringed = zip(colours, shape.pixels, strict=True)
        colours = [(half if p.touches & wash.gloom_edges else full)[was] for was, p in fringed]
    elif wash.lamplit:
        tint(palette.letters["o"], _LAMPLIGHT)
    if wash.misty:
        tint(theme.lights["leap"][0], 0.4, lambda pixel: (pixel.x + pixel.y) % 2)
    if (edges := wash.place_edges) is not None:
        tint(theme.marks["place"], 0.06 if size else 0.3)
        tint(theme.marks["place"], 0.4, lambda p: size and p.touches & edges and (p.x + p.y) % 2)
    if wash.threatened:
        tint(theme.marks["threat"], 0.1)
    if not wash.tone:
        return tuple(colours)
    bright, deep = theme.lights[wash.tone]
    if size is None:
        tint(deep, 0.2 if wash.hinted else 0.5)
    elif wash.hinted:
        tint(deep, 0.1 * (wash.tone in _RANGES), lambda pixel: True)
        tint(bright, 0.35, lambda pixel: pixel.touches & wash.edges)
    else:
        # No tint is faint enough with 256 colours, so there only the seams take the colour.
        tint(deep, 0.24, lambda pixel: True)
        tint(deep, not palette.rich, lambda pixel: pixel.seam)
        tint(deep, 0.7, lambda pixel: pixel.touches & wash.brinks)
        tint(bright, 0.6 if size == "small" else 0.8, lambda pixel: pixel.touches & wash.edges)
        if wash.tone in _DANGERS:
            middle = (shape.tile.width - 1) // 2, (shape.tile.pitch - shape.tile.tip) // 2
            tint(bright, 0.6, lambda pixel: (pixel.x, pixel.y) == middle)
    return tuple(colours)
