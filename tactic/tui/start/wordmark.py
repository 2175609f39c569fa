"""The program's name in large letters, for a start screen with room for it."""

from tactic.tui.style.look import Look
from tactic.tui.widgets.lines import Line, Span

_PIXELS = (
    "#####  ###   #### ##### ###  ####",
    "  #   #   # #       #    #  #    ",
    "  #   ##### #       #    #  #    ",
    "  #   #   # #       #    #  #    ",
    "  #   #   #  ####   #   ###  ####",
    "                                 ",
)
_BLOCKS = {"  ": " ", "# ": "▀", " #": "▄", "##": "█"}
_PLAIN = ("", "T A C T I C", "")


def wordmark(look: Look, width: int) -> list[Line]:
    pairs = zip(_PIXELS[::2], _PIXELS[1::2], strict=True)
    drawn = ("".join(_BLOCKS[a + b] for a, b in zip(*pair, strict=True)) for pair in pairs)
    return [[Span(row.center(width), "key")] for row in (_PLAIN if look.ascii else drawn)]
