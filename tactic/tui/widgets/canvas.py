"""One line of the screen as characters, and the shortest way to send what has changed in it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from tactic.tui.style.colours import for_rich, true
from tactic.tui.style.look import style

PLAIN, BOLD, REVERSE = 0, 1, 2
# An ink, a paper and an emphasis. None is the terminal's own colour.
Pen = tuple[int | None, int | None, int]
# A glyph and its pen. The second half of a wide glyph is an empty string.
Character = tuple[str, int | None, int | None, int]
# Moving the terminal's cursor takes about as many bytes as so many characters.
_WORTH_A_JUMP = 2


@lru_cache(maxsize=512)
def pen_of(given: Style) -> Pen:
    ink, paper = (
        colour and (true(*colour.triplet) if colour.triplet else colour.number)
        for colour in (given.color, given.bgcolor)
    )
    return ink, paper, BOLD * bool(given.bold) | REVERSE * bool(given.reverse)


class Canvas:
    """A line whose first character is at `left`. What is written past its ends is cut off."""

    def __init__(self, left: int, characters: list[Character]) -> None:
        self.left, self.characters = left, characters

    def write(self, x: int, text: str, pen: Pen) -> None:
        line, x = self.characters, x - self.left
        for glyph in text:
            size = 1 if " " <= glyph <= "~" else cell_len(glyph)
            if size and 0 <= x <= len(line) - size:
                # Half of a wide glyph cannot be shown.
                if not line[x][0]:
                    line[x - 1] = (" ", *line[x - 1][1:])
                if x + size < len(line) and not line[x + size][0]:
                    line[x + size] = (" ", *line[x + size][1:])
                line[x] = (glyph, *pen)
                if size > 1:
                    line[x + 1] = ("", *pen)
            x += size

    def centre(self, x: int, width: int, text: str, pen: Pen) -> None:
        if text:
            self.write(x + (width - cell_len(text)) // 2, text, pen)


def strip_of(line: Sequence[Character]) -> Strip:
    segments = [
        Segment(
            "".join([character[0] for character in run]),
            style(ink, paper, bool(emphasis & BOLD), bool(emphasis & REVERSE)),
        )
        for (ink, paper, emphasis), run in groupby(line, key=lambda character: character[1:])
    ]
    return Strip(segments, len(line))


def changed_runs(old: Sequence[Character], new: Sequence[Character]) -> list[tuple[int, int]]:
    """List where each run of characters that differ starts and stops."""
    runs: list[tuple[int, int]] = []
    for x in [x for x, (was, now) in enumerate(zip(old, new, strict=True)) if was != now]:
        start = x if new[x][0] else x - 1
        if runs and start - runs[-1][1] < _WORTH_A_JUMP:
            start = runs.pop()[0]
        runs.append((start, x + 1))
    return runs


def difference(old: Strip, new: Strip) -> tuple[int, int, str]:
    """Return the start, the width and the codes of the part of a line of text that has changed."""
    was, now, left = list(old), list(new), 0
    while was and now and was[-1] == now[-1]:
        del was[-1], now[-1]
    while was and now and was[0] == now[0]:
        left += was.pop(0).cell_length
        del now[0]
    runs = [(each.text, *pen_of(each.style)) for each in now if each.text]
    return left, sum(each.cell_length for each in now), encoded(runs)


@lru_cache(maxsize=8192)
def _code(colour: int | None, foreground: bool) -> str:
    return ";".join(for_rich(colour).get_ansi_codes(foreground))


def encoded(characters: Sequence[Character]) -> str:
    """Return the characters as a terminal takes them, naming a colour only where it changes."""
    parts: list[str] = []
    ink_now = paper_now = emphasis_now = None
    for glyph, ink, paper, emphasis in characters:
        codes = []
        if emphasis != emphasis_now:
            codes.append(("0", "0;1", "0;7", "0;1;7")[emphasis])
            ink_now, paper_now, emphasis_now = None, None, emphasis
        if ink != ink_now and (not glyph.isspace() or emphasis & REVERSE):
            codes.append(_code(ink_now := ink, True))
        if paper != paper_now:
            codes.append(_code(paper_now := paper, False))
        parts.append(f"\x1b[{';'.join(codes)}m{glyph}" if codes else glyph)
    return "".join(parts)
