"""The board's legend: this map's terrain as it is drawn, and what the marks on it mean."""

from collections.abc import Iterator

from tactic.core.board.board import Board, Terrain
from tactic.core.engine.fog import UNSEEN
from tactic.core.words import count
from tactic.tui.board.outlined.faces import terrain_glyph
from tactic.tui.board.painted.ground import Plot, ground_of
from tactic.tui.board.painted.palette import palette_of
from tactic.tui.board.painted.shapes import shape_of
from tactic.tui.board.painted.survey import survey_of
from tactic.tui.board.tiles import Tile
from tactic.tui.style.look import Look, painted_role
from tactic.tui.widgets.lines import Line, Span, shorten

_SWATCH = Tile(False, 6, 6)
_COLUMN = 26
_PAINTED = (
    ("Ma♥7", "A fighter, their side's sign and their health left. White is whoever is acting."),
    ("! ?", "After the health: in trouble, such as a stun or a hold; and hidden."),
    ("→", "In a game with facing, the way that a fighter faces."),
    ("↑3", "This level is three yards up. Higher ground is lighter."),
    ("92%", "In the cursor's ring: the steps to get there, or the chance of landing a leap."),
    ("·", "Lit cells with a spot are a risk, such as a real fall. A faint line bounds a run."),
    ("─ ─", "Thin red lines lead to the cursor from enemies who could hit you there."),
)
_OUTLINED = (
    ("@Ma", "A fighter, after their side's sign. Below is their health left, or ! for trouble."),
    ("7→", "In a game with facing, the way that a fighter faces. ASCII has ne, nw, se and sw."),
    ("↑3", "Three yards up. Heights are written at the edges."),
    ("2 5r", "The steps of a move, and of a run; or the percent chance of landing a leap."),
    ("x", "The way to the cursor from an enemy who could hit you there."),
    ("::", "Darkness, the area of a power, or a place that the scene names."),
)
_BOTH = (
    ("/ X *", "Bashing, lethal and aggravated wounds."),
    ("Ma▸", "A fighter who is out of view that way. Click it to look."),
)


def signs(look: Look) -> list[tuple[str, str]]:
    """List each mark that the board makes, with its meaning."""
    own = _OUTLINED if look.outlines else _PAINTED
    return [(look.glyphs(sign), meaning) for sign, meaning in (*own, *_BOTH)]


def terrain_lines(board: Board, look: Look, width: int) -> Iterator[Line]:
    """Yield the terrain that is on a map, several to a line, each beside its name and its cost."""
    marks = [
        mark
        for mark, terrain in board.legend.items()
        if mark in board.map.terrain and mark != UNSEEN and terrain.kind != "off_map"
    ]
    across = max(width // _COLUMN, 1)
    for start in range(0, len(marks), across):
        entries = [_entry(board, mark, look) for mark in marks[start : start + across]]
        for parts in zip(*entries, strict=True):
            yield [span for part in parts for span in part]
        yield ()


def _entry(board: Board, mark: str, look: Look) -> list[Line]:
    terrain, room = board.legend[mark], _COLUMN - _SWATCH.width - 3
    words = [terrain.name.capitalize(), _cost(terrain), "Gives cover" * terrain.cover]
    if look.outlines:
        glyph = terrain_glyph(board, mark, look)
        pictures: list[Line] = [
            [Span(text.ljust(_SWATCH.width), "key")] for text in (glyph, "", "")
        ]
    else:
        pictures = _swatch(board, mark, look)
    return [
        [Span("  "), *picture, Span(f" {shorten(text, room):<{room}}", "dim" if row else "text")]
        for row, (picture, text) in enumerate(zip(pictures, words, strict=True))
    ]


def _cost(terrain: Terrain) -> str:
    return count(terrain.cost, "step") if terrain.cost else "Cannot be walked"


def _swatch(board: Board, mark: str, look: Look) -> list[Line]:
    """Paint one cell of a terrain, as it would look with plain ground all round it."""
    survey, shape, width = survey_of(board), shape_of(_SWATCH, 0), _SWATCH.width
    site, floor = survey.site_of(mark), survey.site_of(board.rules.word("terrain.floor.symbol"))
    plot = Plot(shape, 0, 0, 1, site, (floor,) * len(shape.sides), width // 2)
    pixels = ground_of(palette_of(look), plot).colours
    lines = [
        [Span("▀", painted_role(pixels[n], pixels[n + width])) for n in range(top, top + width)]
        for top in range(0, len(pixels), 2 * width)
    ]
    if site.mark:
        lines[1][2] = Span(site.mark, "strong")
    return list(lines)
