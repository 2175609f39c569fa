"""Thrown hands and turned cards, held up large over the board."""

from collections.abc import Sequence

from rich.cells import cell_len

from tactic.storage import art
from tactic.tui.board.scene import CardShown, HandShown, HandsShown
from tactic.tui.style.look import Look
from tactic.tui.widgets.lines import Line, Span, shorten, wrap

# A board with so many rows and columns has room for pictures of twice the size.
_ROOMY, _WIDE = 28, 72
_CARD_WIDTH = 22


def _centred(text: str, width: int, role: str) -> Span:
    text = shorten(text, width)
    spare = width - cell_len(text)
    return Span(" " * (spare // 2) + text + " " * (spare - spare // 2), role)


def _picture(hand: str, look: Look, scale: int, *, mirrored: bool) -> list[str]:
    """Return a hand as rows of text, with two pixels to a character."""
    drawn = (row[:: -1 if mirrored else 1] for row in art.table("hands", "hands")[hand].split())
    rows = [
        [dot == "#" for dot in row for _ in range(scale)] for row in drawn for _ in range(scale)
    ]
    glyphs = ' ",#' if look.ascii else " ▀▄█"
    return [
        "".join(glyphs[upper + 2 * lower] for upper, lower in zip(above, below, strict=True))
        for above, below in zip(rows[::2], rows[1::2], strict=True)
    ]


def _hand(shown: HandShown, look: Look, scale: int, *, mirrored: bool, tied: bool) -> list[Span]:
    rows, role = _picture(shown.hand, look, scale, mirrored=mirrored), shown.role
    width = len(rows[0]) + 6
    winning = "wins the tie" if tied else f"{shown.hand} wins"
    return [
        _centred(shown.name, width, role),
        *(_centred(row, width, "off" if shown.loses else role) for row in rows),
        _centred(winning, width, "key") if shown.wins else _centred(shown.hand, width, "dim"),
    ]


def _card(card: CardShown, look: Look) -> list[Line]:
    inner = _CARD_WIDTH - 4
    corners, across, side = ("++++", "-", "|") if look.ascii else ("╭╮╰╯", "─", "│")
    face = [
        _centred(card.name, inner, card.role),
        *(_centred(text, inner, "key") for text in wrap(card.title.upper(), inner)[:2]),
        Span(across * inner, card.role),
        *(Span(f"{label}{value.rjust(inner - len(label))}") for label, value in card.figures),
    ]
    top, bottom = (
        [Span(ends[0] + across * (inner + 2) + ends[1], card.role)]
        for ends in (corners[:2], corners[2:])
    )
    framed = ([Span(f"{side} ", card.role), text, Span(f" {side}", card.role)] for text in face)
    return [top, *framed, bottom]


def placard_lines(
    shown: HandsShown | CardShown, look: Look, width: int, height: int
) -> Sequence[Line]:
    """Lay out what is held up, as lines of one width, for a board of this size."""
    if isinstance(shown, CardShown):
        return _card(shown, look)
    scale, tied = 1 + (height >= _ROOMY and width >= _WIDE), shown.ours.hand == shown.theirs.hand
    ours = _hand(shown.ours, look, scale, mirrored=False, tied=tied)
    theirs = _hand(shown.theirs, look, scale, mirrored=True, tied=tied)
    return list(zip(ours, theirs, strict=True))
