"""One person's colours, glyphs and keys: what their terminal can do, and what they have chosen.

Colours are sent as they were chosen for each depth, since a downgrade ruins a map.
"""

import os
import sys
from collections.abc import Mapping
from dataclasses import field
from functools import cache, lru_cache
from typing import Literal

from rich.style import Style

from tactic.core.record import record
from tactic.storage.preferences import Settings, ThemeName
from tactic.tui.style.colours import for_rich
from tactic.tui.style.contrast import MARKS, TEXT, legible
from tactic.tui.style.keys import Keymap
from tactic.tui.style.themes import BAR, PANEL, PAPER, PICKED, THEMES, Theme

__all__ = ["BAR", "PANEL", "PAPER", "TRUECOLOR", "Depth", "Look", "local_look", "look_of", "style"]

Depth = Literal[0, 16, 256, 16_777_216]
TRUECOLOR: Depth = 16_777_216

_DEPTHS: dict[str, Depth] = {"truecolor": TRUECOLOR, "256": 256, "16": 16, "none": 0}
_ZOOMS = {"overview": 0, "normal": 1, "close": 2}
# Parts of the names of terminals that show any colour.
_TRUECOLOR = (
    *("direct", "truecolor", "24bit"),
    *("alacritty", "contour", "foot", "ghostty", "iterm", "kitty", "mintty", "wezterm"),
)
_ASCII = str.maketrans("●○▸◂▴▾»·─│↑♣≈♥→≡", "o.><^v>*-|^T~h>=")
_PAINTED = "painted "


@lru_cache(maxsize=16_384)
def style(ink: int | None, paper: int | None, bold: bool = False, reverse: bool = False) -> Style:
    return Style(
        color=for_rich(ink),
        bgcolor=for_rich(paper),
        bold=bold or None,
        reverse=reverse or None,
    )


@record
class Look:
    """Without a `zoom`, a board starts at the closest that fits."""

    depth: Depth = 256
    ascii: bool = False
    theme: ThemeName = "dark"
    zoom: int | None = None
    keys: Keymap = field(default_factory=Keymap)
    animated: bool = True
    explains: bool = True

    def chosen(self, settings: Settings) -> "Look":
        """Return the look that the settings give to a terminal with this look."""
        return Look(
            _DEPTHS.get(settings.colours, self.depth),
            self.ascii or settings.ascii,
            settings.theme,
            _ZOOMS.get(settings.zoom),
            Keymap(settings.keys),
            settings.animation,
            settings.explain,
        )

    @property
    def palette(self) -> Theme:
        return THEMES[self.theme]

    @property
    def outlines(self) -> bool:
        """Say whether cells are drawn with lines, because shades cannot tell them apart."""
        return self.ascii or self.depth < 256

    def glyphs(self, text: str) -> str:
        """Replace symbols with ASCII ones if this look needs it.

        This is for the screen's own symbols, never for users' text.
        """
        return text.translate(_ASCII) if self.ascii else text

    def paper(self, paper: int = PAPER) -> int:
        """Return the theme's version of a background colour, as one of the 256 colours."""
        return self.palette.papers.get(paper, paper)

    def ink(self, role: str) -> int | None:
        """Return the text colour for a role, which is one of a theme's inks or "side N"."""
        return _ink(self.palette, self.depth, role)

    def pen(self, role: str, paper: int = PAPER, *, picked: bool = False) -> Style:
        if role.startswith(_PAINTED):
            _, upper, lower = role.split()
            return style(int(upper), int(lower))
        return _pen(self.theme, self.depth, role, paper, picked)


def painted_role(ink: int, paper: int) -> str:
    """Return a role that stands for two colours of the board, for a picture among text."""
    return f"{_PAINTED}{ink} {paper}"


def look_of(kind: str, environment: Mapping[str, str]) -> Look:
    """Work out what a terminal can show from its TERM and its other variables.

    This is the one rule for this machine's terminal and for a guest's.
    """
    kind = kind.lower()
    antique = kind == "dumb" or (kind.startswith("vt") and not kind.startswith("vte"))
    claimed = environment.get("COLORTERM", "")
    depth: Depth = 16
    if antique or environment.get("NO_COLOR"):
        depth = 0
    elif any(part in f"{kind} {claimed.lower()}" for part in _TRUECOLOR):
        depth = TRUECOLOR
    elif claimed or "256" in kind:
        depth = 256
    locale = next(filter(None, map(environment.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "utf")
    return Look(depth, antique or "utf" not in locale.lower())


def local_look() -> Look:
    """Work out what this process's own terminal can show."""
    # Windows sets no TERM, and its consoles show any colour.
    usual = "xterm-direct" if sys.platform == "win32" else ""
    # Here the locale's encoding is known, which its name does not always give. A screen that is
    # drawn off any terminal, as for a picture, may use every character.
    output = sys.__stdout__
    encoding = output.encoding if output and output.isatty() else "utf-8"
    return look_of(os.environ.get("TERM") or usual, {**os.environ, "LC_ALL": encoding})


def _ink(theme: Theme, depth: Depth, role: str) -> int | None:
    side = role.startswith("side ")
    full, few = theme.side(int(role[5:])).inks if side else theme.inks[role]
    return {16: few, 0: None}.get(depth, full)


@cache
def _pen(name: ThemeName, depth: Depth, role: str, paper: int, picked: bool) -> Style:
    theme, bold = THEMES[name], role in ("strong", "key", "bad") or role.startswith("side ")
    ink = _ink(theme, depth, role)
    if depth < 256 or ink is None:
        return style(ink, theme.plain_paper if depth else None, bold, picked)
    paper = PICKED if picked else paper
    paper = theme.papers.get(paper, paper)
    return style(legible(ink, paper, MARKS if role == "off" else TEXT), paper, bold)
