"""How Textual's own widgets get one person's colours.

Their CSS names inks and papers, as in `color: $ink-dim; background: $paper-panel`. Each of those
stands for one of the 16 terminal colours, which Textual never blends. `Papered` then swaps them
for the look's own as each line is drawn, so a change of theme needs no new CSS.
"""

from functools import lru_cache

from rich.color import Color as RichColor
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

from tactic.tui.style.look import Look
from tactic.tui.style.themes import BAR, PANEL, PAPER, PICKED

_INKS = {
    "text": "default",
    "strong": "bright_white",
    "dim": "white",
    "off": "bright_black",
    "key": "yellow",
    "good": "green",
    "warn": "bright_yellow",
    "bad": "red",
}
_PAPERS = {"panel": ("black", PANEL), "bar": ("blue", BAR), "picked": ("magenta", PICKED)}
_ROLE_OF = {RichColor.parse(colour).number: role for role, colour in _INKS.items()}
_PAPER_OF = {RichColor.parse(colour).number: paper for colour, paper in _PAPERS.values()}
_OWN = {
    **{f"ink-{role}": f"ansi_{colour}" for role, colour in _INKS.items()},
    **{f"paper-{name}": f"ansi_{colour}" for name, (colour, _) in _PAPERS.items()},
}
# The variables that Textual's widgets use, under the name of ours that each is given.
_TEXTUALS = {
    "ink-text": "block-cursor-foreground block-cursor-blurred-foreground",
    "ink-dim": "text-disabled footer-description-foreground",
    "ink-off": "border-blurred scrollbar scrollbar-hover scrollbar-active",
    "ink-key": "border footer-key-foreground",
    "paper-picked": "block-cursor-background block-cursor-blurred-background",
    "paper-bar": (
        "block-hover-background footer-background footer-item-background "
        "footer-description-background scrollbar-background scrollbar-background-hover "
        "scrollbar-background-active"
    ),
}
VARIABLES = {
    **_OWN,
    **{name: _OWN[ours] for ours, names in _TEXTUALS.items() for name in names.split()},
    "block-cursor-text-style": "none",
}
CSS = """
Screen { overflow: hidden; layers: default cover; }
OptionList, VerticalScroll, TextArea, DataTable { scrollbar-size: 0 1; }
Input > .input--cursor, Input > .input--selection, TextArea .text-area--cursor,
TextArea .text-area--selection { color: $ink-text; background: transparent; text-style: reverse; }
DataTable > .datatable--header { color: $ink-dim; background: transparent; text-style: none; }
Tabs { background: $paper-panel; }
Tab.-active { color: $ink-key; background: $paper-picked; }
Underline > .underline--bar { color: $ink-key; background: $ink-off; }
Footer { padding-left: 1; }
Footer FooterKey.-compact { margin-right: 2; }
Button, Button:hover, Button.-active {
    min-width: 0; color: $ink-key; background: $paper-picked !important; border: none !important;
}
"""
# The lines, corners and ends of scroll bars that Textual draws with.
_PLAIN = str.maketrans("─━╸╺│┌┐└┘╭╮╰╯…▁▂▃▄▅▆▇", "-===|++++++++.       ")


class Papered(LineFilter):
    """Gives what Textual draws the look's inks and papers, and in ASCII mode plain lines."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.look = look

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Papered) and self.look == other.look

    def __hash__(self) -> int:
        """Hash by the look, since Textual remembers filtered lines by their filter."""
        return hash(self.look)

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        look = self.look
        return [
            Segment(text.translate(_PLAIN) if look.ascii else text, _pen(look, style or Style()))
            for text, style, _ in segments
        ]


def is_picked(background: Color | None) -> bool:
    """Say whether a background is that of a list's highlighted line."""
    return background is not None and _PAPER_OF.get(background.ansi) == PICKED


@lru_cache(maxsize=4096)
def _pen(look: Look, style: Style) -> Style:
    meta = dict(style.meta)
    ink, paper = (colour and colour.number for colour in (style.color, style.bgcolor))
    role = meta.pop("role", "") or ("dim" if style.dim else _ROLE_OF.get(ink, "off"))
    paper = _PAPER_OF.get(paper, PAPER)
    pen = look.pen(role, paper, picked=meta.pop("picked", False) or paper == PICKED)
    # The rest of the meta is how Textual knows what was clicked.
    return pen + Style(bold=style.bold or None, reverse=style.reverse or None, meta=meta or None)
