"""Colours and glyphs for what the terminal can do.

Colours are xterm's numbers, sent as such: stock ssh reports 256, and a downgrade ruins a map.
"""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from rich.color import Color
from rich.style import Style

Depth = Literal[0, 16, 256]

PAPER, PANEL, BAR = 233, 234, 236

# A role's colour out of 256, and out of 16.
_INKS = {
    "text": (253, None),
    "strong": (231, None),
    "dim": (246, None),
    "off": (241, 8),
    "key": (221, 3),
    "good": (114, 2),
    "warn": (215, 3),
    "bad": (203, 9),
    "move": (157, 2),
    "run": (186, 3),
    "leap": (183, 13),
    "risk": (223, 3),
    "reach": (217, 9),
    "range": (217, 9),
    "far": (181, 5),
    "gain": (159, 14),
    "loss": (210, 9),
    "water": (117, 12),
    "tree": (114, 2),
}
# Each side's token shades, its ink out of 256 and of 16, and its sign where colour is lacking.
SIDES = (
    ((26, 32, 27), 75, 14, "@"),
    ((160, 124, 161), 210, 9, "!"),
    ((35, 29, 36), 78, 10, "&"),
    ((127, 91, 128), 213, 13, "$"),
    ((166, 130, 172), 214, 11, "%"),
    ((30, 31, 37), 80, 12, "?"),
)
_ASCII = str.maketrans("●○▸◂▴▾»·─│↑♣≈♥→", "o.><^v>*-|^T~h>")


@cache
def style(ink: int | None, paper: int | None, bold: bool = False, reverse: bool = False) -> Style:
    return Style(
        color=Color.default() if ink is None else Color.from_ansi(ink),
        bgcolor=Color.default() if paper is None else Color.from_ansi(paper),
        bold=bold or None,
        reverse=reverse or None,
    )


@dataclass(frozen=True)
class Look:
    depth: Depth = 256
    ascii: bool = False

    @property
    def outlines(self) -> bool:
        """Cells are drawn with lines where shades cannot part them."""
        return self.ascii or self.depth < 256

    def next(self) -> "Look":
        looks = [Look(256), Look(16), Look(0), Look(256, ascii=True), Look(0, ascii=True)]
        return looks[(looks.index(self) + 1) % len(looks) if self in looks else 0]

    def glyphs(self, text: str) -> str:
        """For the screen's own symbols, never for users' text."""
        return text.translate(_ASCII) if self.ascii else text

    def ink(self, role: str) -> int | None:
        """`role` is one of _INKS, or "side N"."""
        if role.startswith("side "):
            full, few = SIDES[int(role[5:]) % len(SIDES)][1:3]
            return {256: full, 16: few, 0: None}[self.depth]
        return {256: _INKS[role][0], 16: _INKS[role][1], 0: None}[self.depth]

    @cache  # noqa: B019 (there are only six Looks)
    def pen(self, role: str, paper: int = PAPER, *, picked: bool = False) -> Style:
        bold = role in ("strong", "key", "bad") or role.startswith("side ")
        if self.depth == 256:
            return style(self.ink(role), 238 if picked else paper, bold)
        return style(self.ink(role), None, bold, picked)
