"""A study's findings as one web page, with no script and nothing to fetch."""

import math
from collections import Counter
from collections.abc import Iterator
from html import escape

from tactic.core.board.board import Board
from tactic.core.words import count
from tactic.lab.reports import charts, tables
from tactic.lab.sentences import Json, sweeps

_STYLE = """
body { font: 16px/1.45 system-ui, sans-serif; color: #1c1c1c; background: #fff;
  max-width: 60rem; margin: 2rem auto; padding: 0 1rem; }
table { border-collapse: collapse; margin: 1rem 0; font-variant-numeric: tabular-nums; }
th, td { padding: .2rem .8rem; border-bottom: 1px solid #ddd; text-align: right; }
th:first-child, td:first-child { text-align: left; }
svg { max-width: 100%; height: auto; font-size: 13px; }
.finding { font-size: 1.15rem; border-left: 4px solid #0072b2; padding-left: .8rem; }
.note { color: #555; font-size: .9rem; }
"""
# Okabe and Ito's, which the colour-blind can tell apart. Dashes part the lines too.
_INKS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
_CELL, _MOST_CELLS = 13, 90


def as_html(found: Json, board: Board) -> str:
    parts = [
        '<!doctype html><html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(found['name'])}: a study</title><style>{_STYLE}</style></head><body>",
        f"<h1>{escape(found['name'])}</h1><p>{escape(tables.heading(found))}</p>",
        *(f'<p class="finding">{escape(text)}</p>' for text in found["summary"]),
        *_answer(found),
        "<h2>Where they walked and fell</h2>",
        '<p class="note">Darker blue is more steps. Orange rings are where fighters were put out, '
        "and black triangles are falls; bigger is more. Point at a cell for its counts.</p>",
        *_heat_maps(found, board),
        *_titled("Wins", tables.wins_table(found)),
        *_titled("How they were won", tables.goals_table(found)),
        *_titled("Plans", tables.plans_table(found)),
        *_habits(found),
        *_titled("Means", tables.means_table(found)),
        *_titled("How fights vary", tables.spread_table(found)),
        *_histograms(found),
        *(f'<p class="note">{escape(note)}</p>' for note in tables.NOTES),
        "</body></html>",
    ]
    return "\n".join(parts) + "\n"


def _answer(found: Json) -> Iterator[str]:
    side = tables.contenders(found)[0]
    if "worth" in found:
        ranking = found["worth"]["ranking"]
        title = f"What each is worth to {found['worth']['fighter']}, in points of wins"
        yield from _intervals(title, [(each["name"], each["worth"]) for each in ranking], "")
        yield _table(tables.worth_table(found))
        yield f'<p class="note">{escape(tables.WORTH_NOTE)}</p>'
    elif "balance" in found:
        rows, tried = tables.balance_table(found), found["balance"]["tried"]
        rates = [
            (row[0], each["win_rate"][side]) for row, each in zip(rows[1:], tried, strict=True)
        ]
        yield from _intervals(f"Wins for {side} in the search, by {rows[0][0]}", rates)
        yield _table(rows)
    elif sweeps(found["variants"]):
        yield from _sweeps(found)
    else:
        keys, labels = tables.short_labels(found)
        wins = [variant["win_rate"][side] for variant in found["variants"]]
        title = f"Wins for {side}" + (f", by {keys}" if len(labels) > 1 else "")
        yield from _intervals(title, list(zip(labels, wins, strict=True)))


def _habits(found: Json) -> Iterator[str]:
    """Tabulate what each fighter did, with a column for each group of variants."""
    groups = {name: tables.habits(each) for name, each in charts.heat_groups(found).items()}
    done = [{(who, d): n for who in each for d, n in each[who]} for each in groups.values()]
    order = list(dict.fromkeys(who for each in groups.values() for who in each))
    deeds = sorted(dict.fromkeys(k for each in done for k in each), key=lambda k: order.index(k[0]))
    rows = [[": ".join(deed), *(f"{each.get(deed, 0):.2f}" for each in done)] for deed in deeds]
    yield from _titled("What they did in an average fight", rows and [["", *groups], *rows])


def _histograms(found: Json) -> Iterator[str]:
    for name, variants in charts.heat_groups(found).items():
        yield f"<h3>{escape(name)}</h3>"
        for measure in tables.SPREAD:
            fights: Counter[int] = Counter()
            for variant in variants:
                fights.update({int(k): n for k, n in variant["distributions"][measure].items()})
            if fights:
                yield _histogram(tables.TITLES[measure], fights)


def _histogram(title: str, fights: Counter[int]) -> str:
    values, most = range(min(fights), max(fights) + 1), max(fights.values())
    width, shapes = 400 / len(values), [_text(220, 156, title)]
    for place, value in enumerate(values):
        x, height = 20 + place * width, 110 * fights[value] / most
        box = f'x="{x:.1f}" y="{120 - height:.1f}" width="{0.9 * width:.1f}" height="{height:.1f}"'
        tip = f"<title>{value}: {count(fights[value], 'fight')}</title>"
        shapes.append(f'<rect {box} fill="{_INKS[0]}">{tip}</rect>')
        if place % (len(values) // 12 + 1) == 0:
            shapes.append(_text(x + width / 2, 136, str(value)))
    return _svg(440, 164, title, shapes)


def _titled(title: str, rows: list[list[str]]) -> list[str]:
    return [f"<h2>{title}</h2>", _table(rows)] if rows else []


def _table(rows: list[list[str]]) -> str:
    def line(cells: list[str], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    return "\n".join(
        ["<table>", line(rows[0], "th"), *(line(r, "td") for r in rows[1:]), "</table>"]
    )


def _svg(width: float, height: float, title: str, shapes: list[str]) -> str:
    size = f'viewBox="0 0 {width:.0f} {height:.0f}" width="{width:.0f}"'
    return f'<svg role="img" aria-label="{escape(title)}" {size}>{"".join(shapes)}</svg>'


def _text(x: float, y: float, text: str, anchor: str = "middle", ink: str = "#333") -> str:
    return (
        f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="{ink}">{escape(text)}</text>'
    )


def _line(x1: float, y1: float, x2: float, y2: float, ink: str = "#ddd", width: int = 1) -> str:
    ends = f'x1="{x1:.1f}" y1="{y1:.1f}" x2="{x2:.1f}" y2="{y2:.1f}"'
    return f'<line {ends} stroke="{ink}" stroke-width="{width}"/>'


def _dot(x: float, y: float, ink: str) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="5" fill="{ink}"/>'


def _intervals(title: str, estimates: list[tuple[str, Json]], unit: str = "%") -> Iterator[str]:
    """Chart shares with their intervals. Percentages run from 0 to 100, and points as needed."""
    if not estimates:
        return
    first, last = 0, 100
    if not unit:
        first = 20 * math.floor(5 * min(0, *(each["low"] for _, each in estimates)))
        last = 20 * math.ceil(5 * max(0.01, *(each["high"] for _, each in estimates)))
    left = min(max(len(name) for name, _ in estimates) * 8 + 20, 330)
    height, scale, shapes = 26 * len(estimates) + 10, 500 / (last - first), []
    for mark in range(first, last + 1, 25 if unit else 10):
        x = left + scale * (mark - first)
        shapes += [_line(x, 0, x, height), _text(x, height + 16, f"{mark}{unit}")]
    for row, (name, estimate) in enumerate(estimates):
        value, low, high = (
            left + scale * (100 * estimate[key] - first) for key in ("value", "low", "high")
        )
        y = 26 * row + 18
        shapes += [_text(left - 10, y + 4, name[:40], "end"), _line(low, y, high, y, _INKS[0], 3)]
        shapes.append(_dot(value, y, _INKS[0]))
    yield f"<h2>{escape(title)}</h2>"
    yield _svg(left + 525, height + 24, title, shapes)


def _sweeps(found: Json) -> Iterator[str]:
    for chart in charts.sweep_charts(found):
        yards, top = chart.yards, 4 * math.ceil(chart.top / 4)
        xs = [50 + 700 * (y - yards[0]) / (yards[-1] - yards[0]) for y in yards]
        shapes = [
            _text(x, 240, str(y))
            for x, y in list(zip(xs, yards, strict=True))[:: len(xs) // 21 + 1]
        ]
        for quarter in range(5):
            y = 220 - 50 * quarter
            shapes += [_line(50, y, 750, y), _text(42, y + 4, f"{top * quarter / 4:g}", "end")]
        for number, (name, row) in enumerate(chart.rows.items()):
            known = [
                (x, 220 - 200 * value / top, mark)
                for x, (value, mark) in zip(xs, row, strict=True)
                if value is not None
            ]
            points = " ".join(f"{x:.1f},{y:.1f}" for x, y, _ in known)
            ink, y = _INKS[number % len(_INKS)], 264 + 18 * number
            pen = f'fill="none" stroke="{ink}" stroke-width="2" stroke-dasharray="{6} {3 * number}"'
            shapes += [f'<polyline points="{points}" {pen}/>', _text(90, y, name, "start", ink)]
            shapes.append(f'<polyline points="50,{y - 4} 84,{y - 4}" {pen}/>')
            shapes += [_dot(x, y, ink) for x, y, mark in known if mark.strip()]
        yield f"<h2>{escape(chart.title)}, by starting distance</h2>"
        yield _svg(770, 256 + 18 * len(chart.rows), chart.title, shapes)
    yield '<p class="note">A dot marks what differs detectably from its baseline.</p>'


def _heat_maps(found: Json, board: Board) -> Iterator[str]:
    for name, variants in charts.heat_groups(found).items():
        heat = charts.heat_of(variants, board)
        columns, rows = charts.window(board, [*heat["walked"], *heat["fell"]], _MOST_CELLS)
        cells = [row * board.grid.width + column for row in rows for column in columns]
        (left, top), (right, bottom) = board.grid.centre(cells[0]), board.grid.centre(cells[-1])
        most = {kind: max(counts.values(), default=1) for kind, counts in heat.items()}
        shapes = []
        for cell in cells:
            x, y = (
                2 * _CELL * (a - b + 1)
                for a, b in zip(board.grid.centre(cell), (left, top), strict=True)
            )
            shapes.append(_cell(board, cell, x, y, heat, most))
        yield f"<h3>{escape(name)}</h3>"
        yield _svg(2 * _CELL * (right - left + 2.5), 2 * _CELL * (bottom - top + 2), name, shapes)


def _cell(
    board: Board, cell: int, x: float, y: float, heat: dict[str, Counter[int]], most: dict[str, int]
) -> str:
    terrain, hexes = board.terrain(cell), board.grid.shape == "hex"
    if terrain.kind == "off_map":
        return ""
    sides, radius = (6, _CELL * 2 / math.sqrt(3)) if hexes else (4, _CELL * math.sqrt(2))
    turns = (math.tau * (n + 0.5) / sides for n in range(sides))
    points = " ".join(
        f"{x + radius * math.cos(t):.1f},{y + radius * math.sin(t):.1f}" for t in turns
    )
    walked, fell, dropped = (math.sqrt(heat[kind][cell] / most[kind]) for kind in heat)
    plain = "#f4f4f4" if terrain.cost == 1 else "#e3dcc8" if terrain.cost else "#666"
    fill = (
        f"hsl(205 75% {92 - 62 * walked:.0f}%)"
        if walked
        else "#bbb"
        if terrain.kind == "gap"
        else plain
    )
    facts = (count(heat["walked"][cell], "step"), count(heat["fell"][cell], "fall"))
    tip = (
        f"{board.grid.name(cell)}, {terrain.name}: {', '.join(facts)}, {heat['dropped'][cell]} out"
    )
    shapes = f'<polygon points="{points}" fill="{fill}" stroke="#fff"/>'
    if dropped > 0.15:
        ring = f'r="{dropped * (_CELL - 3):.1f}" fill="none" stroke="{_INKS[4]}" stroke-width="3"'
        shapes += f'<circle cx="{x:.1f}" cy="{y:.1f}" {ring}/>'
    if size := fell and 3 + 5 * fell:
        corners = (
            f"{x - size:.1f},{y - size:.1f} {x + size:.1f},{y - size:.1f} {x:.1f},{y + size:.1f}"
        )
        shapes += f'<polygon points="{corners}" fill="#000" stroke="#fff"/>'
    return f"<g><title>{escape(tip)}</title>{shapes}</g>"
