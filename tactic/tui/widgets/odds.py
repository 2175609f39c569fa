"""Odds on the screen: a forecast's table, a chart of its wounds, and the threats to a cell."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size

from tactic.seat.prospects import Prospect
from tactic.seat.threats import Threat
from tactic.tui.style.look import Look
from tactic.tui.widgets.lines import Line, Span, shorten, spread, wrap

# A table is no wider than this, so that the eye can follow a row.
_WIDEST, _WIDEST_GAP = 64, 3


def _in_columns(rows: Sequence[tuple[Sequence[str], str]], width: int) -> list[Line]:
    """Lay out rows of a label and some figures, each with its role. Labels give way to figures."""
    label_size, *sizes = (
        max(map(cell_len, each)) for each in zip(*(r for r, _ in rows), strict=True)
    )
    gap = min(max((width - 1 - label_size - sum(sizes)) // len(sizes), 1), _WIDEST_GAP)
    sizes = [size + gap for size in sizes]
    room = max(width - 1 - sum(sizes), 4)
    return [
        [
            Span(f" {set_cell_size(shorten(label, room), room)}", role),
            Span("".join(map(str.rjust, figures, sizes)), role),
        ]
        for (label, *figures), role in rows
    ]


def table(prospect: Prospect, width: int, height: int) -> list[Line]:
    """Lay out a forecast, with its workings under it if there is room for them all."""
    lead = prospect.rows[prospect.lead]
    rows = [(odds.label, odds, "strong" if odds is lead else "text") for odds in prospect.rows]
    if back := prospect.back:
        rows.append((f"Their {back.label} back", back, "warn"))
    while len(rows) > max(height - 1, 2):
        # The last answer is to make no defence, which the others are weighed against.
        rows.remove(next(row for row in reversed(rows[:-1]) if row[1] is not lead))
    columns = {
        "Holds" if lead.last.is_harmless_power else "Hit": [odds.hit for _, odds, _ in rows],
        "Wounds": [odds.wounds for _, odds, _ in rows],
        lead.last.stun_name: [odds.stun for _, odds, _ in rows],
        "Drop": [odds.drop for _, odds, _ in rows],
    }
    columns = {title: figures for title, figures in columns.items() if any(figures)}
    cells: list[tuple[Sequence[str], str]] = [((prospect.title, *columns), "dim")]
    for place, (label, _, role) in enumerate(rows):
        cells.append(((label, *(figures[place] or "-" for figures in columns.values())), role))
    lines = _in_columns(cells, min(width - 1, _WIDEST))
    return lines + _workings(prospect, width, height - len(lines))


def _workings(prospect: Prospect, width: int, height: int) -> list[Line]:
    """Lay out the workings: one pool to a line if there is room, or run together, or not at all."""
    apart = [text for line in prospect.workings for text in wrap(f"{line}.", width - 1, "  ")]
    together = wrap(". ".join(prospect.workings) + ".", width - 1)
    texts = next((each for each in (apart, together) if len(each) <= height), ())
    return [[Span(f" {text}", "dim")] for text in texts]


def chart(prospect: Prospect, look: Look, width: int) -> list[Line]:
    """Draw the chance of each number of wounds from 1 up, the last with all that are beyond it.

    A guess has a row of bars for each sheet.
    """
    odds = prospect.rows[prospect.lead]
    spreads = [each.damage[1:] for each in (odds.forecasts if odds.guess else [odds.last])]
    shown = max((n for each in spreads for n, p in enumerate(each, 1) if p >= 0.002), default=0)
    if shown < 2:
        return []
    labels = ["weak", "strong"] if len(spreads) > 1 else ["", ""]
    last = min(shown, max((width - 3 - len(labels[1])) // 2, 2), 9)
    bars = [[*(*each, *[0] * last)[: last - 1], sum(each[last - 1 :])] for each in spreads]
    # One sheet's bars are two rows high.
    top = max(map(max, bars)) / (8 if len(bars) > 1 else 16)
    heights = [[max(round(p / top), p > 0.002) for p in each] for each in bars]
    if len(heights) == 1:
        heights.insert(0, [height - 8 for height in heights[0]])
    ramp = " ...::::#" if look.ascii else " ▁▂▃▄▅▆▇█"
    rows = [
        [Span("".join(f" {ramp[min(max(h, 0), 8)]}" for h in row), "bad"), Span(f" {label}", "dim")]
        for row, label in zip(heights, labels, strict=True)
    ]
    axis = " ".join(map(str, range(1, last + 1))) + "+" * (shown > last)
    title = f"{odds.last.type} wounds".strip().capitalize()
    return [[Span(f" {title}")], *rows, [Span(f" {axis}", "dim")]]


def threat_list(cell: str, threats: Sequence[Threat], width: int, height: int) -> list[Line]:
    """Lay out who could hit a fighter in a cell, the worst first, as far as there is room."""
    if not threats:
        return [[Span(shorten(f" No threat seen at {cell}", width), "dim")]]
    shown = threats if len(threats) < height else threats[: max(height - 2, 1)]
    rows = [((t.enemy.name, t.odds.hit, t.odds.wounds or "-"), "warn") for t in shown]
    title = f" Risk at {cell}"
    lines = _in_columns([((title, "Hit", "Wounds"), "dim"), *rows], width - 1)
    # The title may run on over the first column, whose heading is short.
    lines[0] = spread([Span(title, "dim")], [Span(lines[0][1].text.lstrip(), "dim")], width - 1)
    more = len(threats) - len(shown)
    return [*lines, [Span(f" and {more} more", "dim")]][: height if more else len(lines)]
