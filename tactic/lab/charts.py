"""A study's findings as lines of text, for the terminal and for the lab screen.

A line is a list of pieces, each with its role in the screen's colours.
"""

from collections import Counter
from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size

from tactic.core.board import Board
from tactic.core.grid import column_name
from tactic.lab import tables
from tactic.lab.findings import CONTACT, Json, label, sweeps
from tactic.lab.variants import DISTANCE

Piece = tuple[str, str]
Line = list[Piece]

_LEVELS, _SHADES, _BAR = " ▁▂▃▄▅▆▇█", "·░▒▓█", "█▒─"
_IN_ASCII = str.maketrans("▁▂▃▄▅▆▇█·░▒▓─", "__..-=*#.:+*-")
_MOST_LABEL = 30
_WORST_CELLS = 5


def report(
    found: Json, board: Board, width: int, *, ascii: bool = False, verdict_first: bool = False
) -> list[Line]:
    """In a terminal the verdict comes last, where it is left in sight."""
    parts = [
        [*heat_map(found, board, width)],
        [*_table(tables.means_table(found))],
        [*_table(tables.wins_table(found))],
        [*(_sweep_charts(found, width) if sweeps(found["variants"]) else _bars(found, width))],
        [[(note, "dim")] for note in tables.NOTES],
        verdict(found),
    ]
    if verdict_first:
        parts = [parts[n] for n in (5, 3, 2, 1, 4, 0)]
    lines = [line for part in parts for line in (*part, [])][:-1]
    drawn = ("move", "good", "off")
    return [
        [(t.translate(_IN_ASCII) if ascii and r in drawn else t, r) for t, r in ln] for ln in lines
    ]


def verdict(found: Json) -> list[Line]:
    return [[(tables.heading(found), "text")], *([(text, "strong")] for text in found["summary"])]


def _table(rows: list[list[str]]) -> Iterator[Line]:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for number, row in enumerate(rows):
        cells = (set_cell_size(text, width + 2) for text, width in zip(row, widths, strict=True))
        yield [("".join(cells).rstrip(), "text" if number else "key")]


def _bars(found: Json, width: int) -> Iterator[Line]:
    side, (_, labels) = next(iter(found["bots"])), tables.short_labels(found)
    column = min(max(map(cell_len, labels)), _MOST_LABEL)
    room = max(min(width - column - 10, 60), 10)
    yield [(f"How often {side} wins. The paler part is the 95% interval.", "key")]
    for name, variant in zip(labels, found["variants"], strict=True):
        rate = variant["win_rate"][side]
        low = min(int(rate["low"] * room), room - 1)
        high = max(round(rate["high"] * room), low + 1)
        bar = [(_BAR[0] * low, "good"), (_BAR[1] * (high - low), "move")]
        rest = [(_BAR[2] * (room - high), "off"), (f" {100 * rate['value']:.0f}%", "text")]
        yield [(set_cell_size(name, column + 1), "text"), *bar, *rest]


def sweep_values(row: list[Json], side: str) -> dict[str, list[float | None]]:
    """By the title of a chart, its value at each distance."""
    return {
        f"Percent that {side} wins": [100 * v["win_rate"][side]["value"] for v in row],
        "Turns to contact": [v[CONTACT]["value"] if v[CONTACT] else None for v in row],
    }


def _sweep_charts(found: Json, width: int) -> Iterator[Line]:
    swept, side = sweeps(found["variants"]), next(iter(found["bots"]))
    series = {name: sweep_values(row, side) for name, row in swept.items()}
    yards = [variant["set"][DISTANCE] for variant in next(iter(swept.values()))]
    column = min(max(map(cell_len, swept)), _MOST_LABEL) + 1
    each = min(max((width - column - 1) // len(yards), 1), 4)
    for title in next(iter(series.values())):
        top = max((v or 0 for values in series.values() for v in values[title]), default=0) or 1
        yield [(f"{title} by distance, from 0 to {top:.3g}", "key")]
        for name, values in series.items():
            bars = "".join(_LEVELS[round(8 * (v or 0) / top)] * each for v in values[title])
            yield [(set_cell_size(name, column), "text"), (bars, "good")]
        every = -(-4 // each)
        yield [(" " * column + "".join(f"{y:<{every * each}}" for y in yards[::every]), "dim")]


def heat_of(variants: list[Json], board: Board) -> dict[str, Counter[int]]:
    """Summed over the variants, by cell."""
    totals: dict[str, Counter[int]] = {kind: Counter() for kind in variants[0]["heat"]}
    for variant in variants:
        for kind, cells in variant["heat"].items():
            totals[kind].update({board.grid.cell(name): n for name, n in cells.items()})
    return totals


def heat_groups(found: Json) -> dict[str, list[Json]]:
    """A map for each variant, or each change in a sweep, or else one for all if they are many."""
    variants = found["variants"]
    groups = sweeps(variants) or {label(variant["set"]): [variant] for variant in variants}
    return groups if len(groups) <= 2 else {"all variants": variants}


def window(board: Board, cells: list[int], most: int) -> tuple[range, range]:
    """The columns and rows around these cells, and at most so many of each."""
    grid, spans = board.grid, []
    for size, used in (
        (grid.width, [cell % grid.width for cell in cells]),
        (grid.height, [cell // grid.width for cell in cells]),
    ):
        low, high = (
            (0, size)
            if size <= 30 or not used
            else (max(min(used) - 2, 0), min(max(used) + 3, size))
        )
        start = max(low, (low + high - most) // 2)
        spans.append(range(start, min(high, start + most)))
    return spans[0], spans[1]


def heat_map(found: Json, board: Board, width: int) -> Iterator[Line]:
    grid = board.grid
    for name, variants in heat_groups(found).items():
        heat = heat_of(variants, board)
        walked, most = heat["walked"], max(heat["walked"].values(), default=1)
        marks = {c: m for m, kind in (("X", "dropped"), ("V", "fell")) for c in _worst(heat[kind])}
        each = 2 if 2 * grid.width + 5 <= width else 1
        columns, rows = window(board, [*walked, *marks], (width - 5) // each)
        yield [(f"Where they walked and fell: {name}", "key")]
        yield [("    " + "".join(f"{column_name(c):<{5 * each}}" for c in columns[::5]), "dim")]
        for row in rows:
            line = [
                (f"{row + 1:>3} " + " " * (grid.shape == "hex" and each == 2 and row % 2), "dim")
            ]
            for cell in (row * grid.width + column for column in columns):
                if cell in marks:
                    line.append((marks[cell].ljust(each), "bad"))
                elif walked[cell]:
                    shade = _SHADES[min(int((walked[cell] / most) ** 0.5 * 5), 4)]
                    line.append((shade * each, "good"))
                else:
                    mark = board.map.terrain[cell]
                    line.append((set_cell_size(" " if mark in ".x" else mark, each), "dim"))
            yield line
    yield [
        (_SHADES, "good"),
        (" more steps. V: the most falls. X: the most fighters put out.", "dim"),
    ]


def _worst(cells: Counter[int]) -> list[int]:
    return sorted(cells, key=lambda cell: (-cells[cell], cell))[:_WORST_CELLS]
