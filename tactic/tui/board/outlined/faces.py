"""The few characters in each cell of an outlined board."""

import math
from dataclasses import replace

from rich.cells import cell_len, set_cell_size

from tactic.core.board.board import Board
from tactic.core.engine.fog import UNSEEN
from tactic.core.engine.state import Fighter
from tactic.core.record import record
from tactic.tui.board.marks import Marks
from tactic.tui.board.scene import DARKNESS, FLAMES, Scene
from tactic.tui.board.tiles import CLOSE, NORMAL, OVERVIEW
from tactic.tui.style.look import Look
from tactic.tui.style.side_colours import role_in

# Each terrain's role, and its glyph.
_GROUNDS = {
    "floor": ("dim", ""),
    "rough": ("warn", ",,"),
    "shallow_water": ("water", "~"),
    "deep_water": ("water", "≈≈"),
    "low_cover": ("warn", "oo"),
    "car": ("water", "CC"),
    "ladder": ("key", "HH"),
    "wall": ("strong", "##"),
    "tree": ("tree", "♣♣"),
    "closed_door": ("key", "++"),
    "open_door": ("key", "//"),
    "gap": ("off", "__"),
    "fire": ("bad", "^^"),
    "off_map": ("off", ""),
}
# Each side's.
_SIGNS = "@!&$%?"
# Slashes would be taken for the edges of a hex.
_ASCII_ARROWS = (">", "ne", "^", "nw", "<", "sw", "v", "se")


@record
class Face:
    """`label` goes on the cell's first row, in the ink of its `role`, and `under` below it."""

    role: str
    label: str = ""
    under: str = ""
    bold: bool = False
    solid: bool = False
    drawn: bool = True
    cursor: bool = False


def face_of(
    scene: Scene, marks: Marks, cell: int, look: Look, zoom: int, *, dark: bool = False
) -> Face:
    if fighter := scene.tokens.get(cell):
        face = _token(scene, fighter, look, zoom)
    else:
        face = _ground(scene, cell, look, zoom)
        if face.drawn and (
            zone := scene.zones.get(cell, "place" if cell in scene.marked else DARKNESS * dark)
        ):
            face = _in_a_zone(face, zone)
        face = _lit(scene, cell, face, look, zoom)
        if threat := marks.threats.get(cell):
            face = _threatened(face, threat, zoom)
        if cell in marks.trail.cells:
            face = replace(face, label="*" * max(zoom, 1), role="key")
    for caption in scene.captions:
        if caption.cell == cell:
            face = Face(caption.tone, caption.text, bold=True, solid=True)
    if cell == marks.cursor:
        solid = face.solid != (zoom == OVERVIEW)
        face = replace(face, bold=True, solid=solid, drawn=True, cursor=True)
    if cell in marks.pings:
        face = replace(face, role="leap", label=face.label or "**", solid=True)
    return face


def terrain_glyph(board: Board, mark: str, look: Look) -> str:
    if mark == UNSEEN:
        return ""
    # A standard symbol may be in a legend only to be given a material.
    standard = mark == board.rules.word(f"terrain.{board.legend[mark].kind}.symbol")
    if mark in board.map.legend and not standard:
        return mark * (2 // max(cell_len(mark), 1))
    return look.glyphs(_GROUNDS[board.legend[mark].kind][1])


def _ground(scene: Scene, cell: int, look: Look, zoom: int) -> Face:
    board, sighted = scene.view.known.board, scene.view.sighted
    if (mark := board.map.terrain[cell]) == UNSEEN:
        q, r = board.grid.axes(cell)
        dotted = not (q - r) % (3 if board.grid.shape == "hex" else 2)
        return Face("off", look.glyphs("·") * dotted, drawn=False)
    terrain, digit, height = board.terrain(cell), board.map.heights[cell], board.height(cell)
    if terrain.kind == "off_map":
        return Face("off", drawn=False)
    glyph, under = terrain_glyph(board, mark, look), ""
    glyph = glyph or look.glyphs("≡≡") * (cell in board.stairs)
    if height and terrain.cost and (zoom == CLOSE or _at_an_edge(board, cell)):
        under = look.glyphs(f"↑{height}") if zoom == CLOSE else digit
    if zoom == OVERVIEW:
        glyph = glyph or (_raised(digit, look) if under else ".")
    elif zoom == CLOSE and terrain.cost:
        under = f"{board.grid.name(cell)} {under}".strip()
    label, drawn = glyph * (2 if zoom == CLOSE else 1), not (zoom and terrain.kind == "gap")
    if sighted is not None and cell not in sighted:
        return Face("off", label or look.glyphs("·"), under, drawn=drawn)
    return Face(_GROUNDS[terrain.kind][0], label, under, drawn=drawn)


def _in_a_zone(ground: Face, condition: str) -> Face:
    if condition == FLAMES:
        return replace(ground, role="bad", label="^^")
    role = "off" if condition == DARKNESS else "leap"
    return replace(ground, role=role, label=ground.label or "::")


def _raised(digit: str, look: Look) -> str:
    """Write a height as a superscript, or after ^, so that it is not taken for a count of steps."""
    return "⁰¹²³⁴⁵⁶⁷⁸⁹"[int(digit)] if digit.isdecimal() and not look.ascii else f"^{digit}"


def _at_an_edge(board: Board, cell: int) -> bool:
    return any(
        board.terrain(near).kind == "gap"
        or (board.walkable(near) and board.height(near) != board.height(cell))
        for near in board.grid.neighbours(cell)
    )


def _lit(scene: Scene, cell: int, ground: Face, look: Look, zoom: int) -> Face:
    light = scene.lights.get(cell) or scene.hints.get(cell)
    if light is None:
        return ground
    figure = light.figure
    if zoom != CLOSE:
        room = 2 if cell not in scene.lights or zoom == OVERVIEW else 3
        figure = shortened(figure, room, halves=not look.ascii)
    kept = ground.label if scene.view.known.board.terrain(cell).kind != "floor" else ""
    if cell not in scene.lights:
        # Without colour, a hint has to look different from a light.
        figure = f"{figure}r" if zoom else look.glyphs("·")
        return ground if kept else replace(ground, role="off", label=figure)
    label = figure or kept or ("x" if light.tone != "far" else "-")
    return Face(light.tone, label, ground.under, bold=True)


def _threatened(face: Face, threat: str, zoom: int) -> Face:
    """Return a cell's face with a mark that leaves the move range readable."""
    mark = "!" if threat == "reach" else ":"
    if zoom:
        return replace(face, under=mark)
    return replace(face, label=face.label[:1].ljust(1) + mark)


def shortened(figure: str, room: int, *, halves: bool = True) -> str:
    """Fit a light's figure into so many characters."""
    if figure.endswith("!") and len(figure) > 1:
        number = shortened(figure[:-1], 2, halves=halves)
        return f"{number}!" if len(number) < room else "!"
    figure = figure.rstrip("%")
    if halves and len(figure) == 3 and figure.endswith(".5"):
        return figure[0] + "½"
    if len(figure) > room and "." in figure:
        return str(math.ceil(float(figure)))
    return figure if len(figure) <= room else "ok"


def arrow_for(degrees: int, look: Look) -> str:
    return (_ASCII_ARROWS if look.ascii else "→↗↑↖←↙↓↘")[round(degrees / 45) % 8]


def _token(scene: Scene, fighter: Fighter, look: Look, zoom: int) -> Face:
    sides, panel = scene.view.sides, scene.view.panel(fighter.name)
    label, left = scene.codes[fighter.name], panel.track.left
    flag = "?" if fighter.hidden else panel.badge
    under = flag if flag == "!" else str(left) if left < 10 else "+"
    if zoom == CLOSE:
        number = label[0] * (label[0].isdecimal() and cell_len(fighter.name) > 6)
        label = set_cell_size(fighter.name, 6 - len(number)).strip() + number
        under = f"{look.glyphs('♥')}{left} {flag}".strip()
    if zoom:
        label = ("x" if fighter.out else _SIGNS[sides.index(fighter.side) % len(_SIGNS)]) + label
    if fighter.out:
        return Face("off", label.lower())
    if fighter.facing is not None and zoom:
        arrow = arrow_for(fighter.facing, look)
        under = under[: (3 if zoom == NORMAL else 7) - len(arrow)]
        under = arrow + under if 90 < fighter.facing < 270 else under + arrow
    role = "key" if fighter.name == scene.active else role_in(scene.view, fighter.side)
    return Face(role, label, under, bold=True, solid=True)
