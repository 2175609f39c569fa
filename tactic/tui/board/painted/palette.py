"""The art's paints as the colours of one theme, on a terminal of one depth."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from tactic.storage import art
from tactic.storage.preferences import ThemeName
from tactic.tui.style.colours import TRUE, from_hex, mixed, nearest, parts_of, true
from tactic.tui.style.look import TRUECOLOR, Look
from tactic.tui.style.themes import PAPER, THEMES

# The digit of a paint's own colour.
PLAIN_SHADE = 5
# Shadows lean to blue, and highlights to yellow.
_NIGHT, _SUN = from_hex("#0a0c1c"), from_hex("#fff6dc")
_MOONLIGHT = from_hex("#080e30")
# With 256 colours, a weaker tint than this would jump to some other hue, or do nothing.
_LEAST_TINT = 0.3
_MOST_TINTED = 4096
_DARK_SHALLOWS, _DARK_DEPTHS = 24, 17
_PLAINLY_BLUE, _GREENEST_DEPTHS = 90, 95


class Tint(NamedTuple):
    """A colour through which some of what is beneath shows."""

    colour: int
    share: float


SHADOW = Tint(_NIGHT, 0.35)


class _Tinted(dict[int, int]):
    """What each colour becomes under one tint."""

    def __init__(self, work: Callable[[int], int]) -> None:
        self.work = work

    def __missing__(self, colour: int) -> int:
        if len(self) >= _MOST_TINTED:
            self.clear()
        self[colour] = found = self.work(colour)
        return found


class Palette:
    """There is one for each theme and depth, and all screens share what it has worked out."""

    def __init__(self, theme: ThemeName, *, rich: bool) -> None:
        self.theme, self.rich = THEMES[theme], rich
        # The 256 colours are so far apart that one step is as much as two of any others.
        self.daylight = self.theme.daylight if rich else self.theme.daylight // 2
        self.paper = self.theme.papers.get(PAPER, PAPER)
        self.letters: dict[str, int] = {
            letter: from_hex(colour) if rich else number
            for letter, (colour, number) in art.table("paints", "letters").items()
        }
        self._shades: dict[tuple[str, float], int] = {}
        self._tints: dict[Tint, _Tinted] = {}
        self._glooms: dict[float, _Tinted] = {}
        self.faded = _Tinted(self._faded)

    def shade(self, paint: str, steps: float) -> int:
        """Return a paint's colour, so many shades lighter or darker."""
        if (colour := self._shades.get((paint, steps))) is None:
            colour = self._shades[paint, steps] = self._shade(art.paints()[paint], steps)
        return colour

    def _shade(self, paint: art.Paint, steps: float) -> int:
        if not self.rich:
            return paint.xterm[min(max(round(steps) + PLAIN_SHADE, 0), len(paint.xterm) - 1)]
        colour = from_hex(paint.colour)
        colour = mixed(colour, _grey(colour), self.theme.greyness)
        if steps < 0:
            return mixed(colour, _NIGHT, 1 - 0.8**-steps)
        brighter = true(*[part * (1 + 0.09 * steps) for part in parts_of(colour)])
        return mixed(brighter, _SUN, min(0.045 * steps, 1))

    def under(self, tint: Tint) -> dict[int, int]:
        """Return a mapping from any colour to what it becomes under a tint."""
        if tint not in self._tints:
            self._tints[tint] = _Tinted(lambda colour: self._tinted(colour, tint))
        return self._tints[tint]

    def _tinted(self, colour: int, tint: Tint) -> int:
        if self.rich:
            return mixed(colour, *tint)
        if tint.share >= 0.55 and tint.colour < TRUE:
            return nearest(tint.colour)
        return colour if tint.share < _LEAST_TINT else nearest(mixed(colour, *tint))

    def in_gloom(self, share: float) -> dict[int, int]:
        """Return a mapping from any colour to what it becomes in the dark, where hues fade."""

        def darkened(colour: int) -> int:
            dark = mixed(mixed(colour, _grey(colour), share), _MOONLIGHT, share)
            if self.rich:
                return dark
            # Among the 256, only blue has dark shades that are not garish. It keeps water apart.
            red, green, blue = parts_of(colour)
            if blue - red > _PLAINLY_BLUE and blue > green:
                return _DARK_SHALLOWS if green > _GREENEST_DEPTHS else _DARK_DEPTHS
            return nearest(_grey(dark))

        return self._glooms.setdefault(share, _Tinted(darkened))

    def _faded(self, colour: int) -> int:
        """Return a colour as it is remembered: grey, and nearer to the paper."""
        faded = mixed(mixed(colour, _grey(colour), 0.8 if self.rich else 1), self.paper, 0.5)
        return faded if self.rich else nearest(faded)


def _grey(colour: int) -> int:
    red, green, blue = parts_of(colour)
    return true(*[0.3 * red + 0.59 * green + 0.11 * blue] * 3)


def palette_of(look: Look) -> Palette:
    return _palette(look.theme, look.depth == TRUECOLOR)


@cache
def _palette(theme: ThemeName, rich: bool) -> Palette:
    return Palette(theme, rich=rich)
