"""A chooser's items as lines: in columns, two to a line, or in pages, as room allows."""

import re
from collections.abc import Sequence
from itertools import groupby

from rich.cells import cell_len

from tactic.tui.fight.choosing.chooser import Chooser
from tactic.tui.fight.choosing.items import Item
from tactic.tui.style.keys import shown
from tactic.tui.style.look import Look
from tactic.tui.widgets.lines import Line, Span, heading, shorten, spread

_ROOMY = 30
# It stands for each line of a dialog's list, which draws itself.
DIALOG: Line = (Span("", "dialog"),)


def dialog_height(items: Sequence[Item]) -> int:
    return len(items) + len(list(groupby(item.group for item in items)))


def least_height(items: Sequence[Item]) -> int:
    """Return the fewest lines that show all the items without pages.

    Items with figures keep a line each.
    """
    wide = sum(bool(item.figures) for item in items)
    return wide + (len(items) - wide + 1) // 2


def _columns(items: Sequence[Item], width: int) -> list[int]:
    """Return the width of each column of figures.

    In a narrow menu, the headings take no room from the names.
    """
    rows = (item.figures for item in items if item.figures)
    return [
        max(max(len(value), len(name) * (width >= _ROOMY)) for name, value in column)
        for column in zip(*rows, strict=False)
    ]


def _in_columns(texts: Sequence[str], columns: Sequence[int]) -> str:
    return " ".join(text.rjust(n) for text, n in zip(texts, columns, strict=False) if n)


def title(chooser: Chooser, look: Look, width: int) -> Line:
    names = next(([name for name, _ in i.figures] for i in chooser.items if i.figures), [])
    names = [name if width >= _ROOMY else name[:1] for name in names]
    over = _in_columns(names, _columns(chooser.items, width))
    return [
        *heading(chooser.title, look, width - len(over)),
        *([Span(f" {over}", "dim")] if over else []),
    ]


def menu(chooser: Chooser, row: int, look: Look, width: int, height: int) -> list[Line]:
    """Lay out the menu's items as lines, with `row` highlighted.

    A list that is too long is split into pages; actions go two to a line.
    """
    items, columns = list(enumerate(chooser.items)), _columns(chooser.items, width)
    paired = max(2 * (len(items) - height), 0)
    if paired and ((chooser.listing and not columns) or least_height(chooser.items) > height):
        paired = 0
    elif paired > len(items) or any(item.figures for _, item in items[len(items) - paired :]):
        paired -= 1

    def whole(part: Sequence[tuple[int, Item]]) -> list[Line]:
        return [_item(n, item, n == row, width, columns) for n, item in part]

    if not paired and len(items) > height:
        page = height - 1
        first = max(row, 0) // page * page
        onward = f"page {first + page if first + page < len(items) else 0}"
        more = Span(f"   {look.glyphs('▾')} More", "dim", onward)
        return [*whole(items[first : first + page]), [more]]
    single = len(items) - paired
    cells = [_item(n, item, n == row, width // 2, None) for n, item in items[single:]]
    pairs = ([span for cell in cells[n : n + 2] for span in cell] for n in range(0, paired, 2))
    return [*whole(items[:single]), *pairs]


def note_that_fits(item: Item, room: int) -> str:
    shorter = (item.note, item.note.partition(":")[0], re.split("[:,]", item.note)[0])
    return next((note for note in shorter if cell_len(note) <= room), "")


def _item(
    number: int, item: Item, picked: bool, width: int, columns: Sequence[int] | None
) -> list[Span]:
    """Lay out one item of the menu. With no `columns`, it has half a line, and no note."""

    def span(text: str, role: str) -> Span:
        return Span(text, "off" if item.why_not else role, f"item {number}", picked)

    # Where colour is lacking, a disabled action is the one without a key.
    key = span(f" {'-' if item.why_not else shown(item.key) or ' '} ", "key")
    if columns and item.figures:
        figures = _in_columns([value for _, value in item.figures], columns)
        label = shorten(item.label, width - 4 - len(figures))
        return spread([key, span(label, "text")], [span(figures, "text")], width)
    label = shorten(item.label, width - 1 - len(key.text))
    room = width - 2 - len(key.text) - cell_len(label)
    note = note_that_fits(item, room)
    noted = bool(note) and columns is not None and not item.why_not
    return spread([key, span(label, "text")], [span(note + " ", "dim")] if noted else [], width)
