"""A study's findings as lines of text, for the terminal and for the lab screen.

A line is a list of pieces, each with its role in the screen's colours.
"""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from rich.cells import cell_len, set_cell_size

from tactic.core.board.board import Board
from tactic.core.board.grid import column_name
from tactic.core.words import percent
from tactic.lab.reports import tables
from tactic.lab.sentences import CONTACT, Json, label, sweeps
from tactic.lab.varying.variants import DISTANCE

Piece = tuple[str, str]
Line = list[Piece]

_LEVELS, _SHADES, _BAR = " ▁▂▃▄▅▆▇█", "·░▒▓█", "█▒─"
_IN_ASCII = str.maketrans("▁▂▃▄▅▆▇█·░▒▓─", "__..-=*#.:+*-")
HABITS = "What they did, on average"
_MOST_LABEL = 30
_WORST_CELLS = 5
# What is done less often than this in a fight is left to the fuller reports.
_SELDOM = 0.05


def report(
    found: Json, board: Board, width: int, *, ascii: bool = False, verdict_first: bool = False
) -> list[Line]:
    """Lay out a study's report as lines of tables, charts and a verdict.

    In a terminal the verdict comes last, where it is left in sight.
    """
    if "worth" in found:
        parts = [
            [*_habits({"as it is": found["variants"][:1]}, width)],
            [*_table(tables.worth_table(found), width), [], [(tables.WORTH_NOTE, "dim")]],
        ]
    else:
        parts = [
            [*heat_map(found, board, width)],
            [*_habits(heat_groups(found), width)],
            _tables(width, tables.means_table(found), tables.spread_table(found)),
            _tables(
                width,
                tables.wins_table(found),
                tables.goals_table(found),
                tables.plans_table(found),
            ),
            [*_wins_chart(found, width)],
        ]
        # The notes follow the figures that they explain, whichever way the report runs.
        parts.insert(2 if verdict_first else len(parts), [[(note, "dim")] for note in tables.NOTES])
    parts = [part for part in (*parts, verdict(found)) if part]
    if verdict_first:
        parts.reverse()
    lines = [line for part in parts for line in (*part, [])][:-1]
    drawn = ("move", "good", "off")
    return [
        [(t.translate(_IN_ASCII) if ascii and r in drawn else t, r) for t, r in ln] for ln in lines
    ]


def verdict(found: Json) -> list[Line]:
    return [[(tables.heading(found), "text")], *([(text, "strong")] for text in found["summary"])]


def _tables(width: int, *tabled: list[list[str]]) -> list[Line]:
    return [line for rows in tabled if rows for line in (*_table(rows, width), [])][:-1]


def _wins_chart(found: Json, width: int) -> Iterator[Line]:
    if "balance" in found:
        yield from _table(tables.balance_table(found), width)
    elif sweeps(found["variants"]):
        yield from _sweep_lines(found, width)
    else:
        yield from _bars(found, width)


def _habits(groups: dict[str, list[Json]], width: int) -> Iterator[Line]:
    for name, variants in groups.items():
        if habits := tables.habits(variants):
            yield [(f"{HABITS}: {name}", "key")]
        for who, deeds in habits.items():
            said = [f"{deed} ({times:.1f})" for deed, times in deeds if times >= _SELDOM]
            line = f"{who}:"
            for number, deed in enumerate(said, 1):
                deed += "," * (number < len(said))
                if cell_len(f"{line} {deed}") > width:
                    yield [(line, "text")]
                    line = " "
                line += f" {deed}"
            yield [(line, "text")]


def _table(rows: list[list[str]], width: int) -> Iterator[Line]:
    """Lay out a table within a width.

    If it is too wide, the first heading takes a line of its own, and then columns run on below.
    """

    def measured() -> list[int]:
        return [max(map(cell_len, column)) + 2 for column in zip(*rows, strict=True)]

    if sum(measured()) - 2 > width:
        yield [(f"By {rows[0][0]}:", "key")]
        rows = [["", *rows[0][1:]], *rows[1:]]
    widths, blocks = measured(), [[0, 1]]
    for column in range(2, len(widths)):
        if sum(widths[n] for n in (*blocks[-1], column)) - 2 > width:
            blocks.append([0])
        blocks[-1].append(column)
    for block in blocks:
        for number, row in enumerate(rows):
            cells = (set_cell_size(row[n], widths[n]) for n in block)
            yield [("".join(cells).rstrip(), "text" if number else "key")]


def _bars(found: Json, width: int) -> Iterator[Line]:
    side, (_, labels) = tables.contenders(found)[0], tables.short_labels(found)
    column = min(max(map(cell_len, labels)), _MOST_LABEL)
    room = max(min(width - column - 10, 60), 10)
    yield [(f"Wins for {side}. The paler part is the 95% interval.", "key")]
    for name, variant in zip(labels, found["variants"], strict=True):
        rate = variant["win_rate"][side]
        low = min(int(rate["low"] * room), room - 1)
        high = max(round(rate["high"] * room), low + 1)
        bar = [(_BAR[0] * low, "good"), (_BAR[1] * (high - low), "move")]
        wins = f" {percent(rate['value'])}" if variant["fights"] else " -"
        rest = [(_BAR[2] * (room - high), "off"), (wins, "text")]
        yield [(set_cell_size(name, column + 1), "text"), *bar, *rest]


@dataclass(frozen=True)
class Sweep:
    """One chart. By the name of a change: at each distance, its value and a mark.

    The mark is + or - where it is detectably above or below its baseline, and else a space.
    """

    title: str
    top: float
    yards: list[int]
    rows: dict[str, list[tuple[float | None, str]]]


def sweep_charts(found: Json) -> Iterator[Sweep]:
    """Yield a sweep's charts: the first side's wins, and contact for each side that made any."""
    swept, sides = sweeps(found["variants"]), tables.contenders(found)
    yards = [variant["set"][DISTANCE] for variant in next(iter(swept.values()))]

    def rows(scale: int, *path: str) -> dict[str, list[tuple[float | None, str]]]:
        return {name: [_point(v, scale, path) for v in row] for name, row in swept.items()}

    yield Sweep(f"Percent that {sides[0]} wins", 100, yards, rows(100, "win_rate", sides[0]))
    for side in sides:
        contact = rows(1, "sides", side, CONTACT)
        if most := max(value or 0 for row in contact.values() for value, _ in row):
            yield Sweep(f"Turns to contact for {side}", math.ceil(most), yards, contact)


def _point(variant: Json, scale: int, path: tuple[str, ...]) -> tuple[float | None, str]:
    estimate, change = variant, variant["difference"]
    for key in path:
        estimate, change = estimate[key], change and change[key]
    mark = "-+"[change["value"] > 0] if change and change["detectable"] else " "
    return scale * estimate["value"] if estimate and variant["fights"] else None, mark


def _sweep_lines(found: Json, width: int) -> Iterator[Line]:
    for chart in sweep_charts(found):
        longest = max(map(cell_len, chart.rows))
        # Names that were cut short could read alike, so long ones get lines of their own.
        column = longest + 1 if longest <= min(_MOST_LABEL, width - len(chart.yards) - 2) else 0
        each = min(max((width - column - 1) // len(chart.yards), 1), 4)
        yield [(f"{chart.title} by distance, from 0 to {chart.top:g}", "key")]
        for name, row in chart.rows.items():
            bars = "".join(_level((value or 0) / chart.top) * each for value, _ in row)
            if not column:
                yield [(name, "text")]
            yield [(set_cell_size(name, column), "text"), (bars, "good")]
            if marks := "".join(mark * each for _, mark in row).rstrip():
                yield [(" " * column + marks, "strong")]
        every = -(-4 // each)
        axis = "".join(f"{yards:<{every * each}}" for yards in chart.yards[::every])
        yield [(" " * column + axis.rstrip(), "dim")]
    yield [("+ and - mark what is detectably above and below its baseline.", "dim")]


def _level(share: float) -> str:
    """Return the bar character for a share from 0 to 1. Only 0 is blank."""
    return _LEVELS[max(round(8 * share), share > 0)]


def heat_of(variants: list[Json], board: Board) -> dict[str, Counter[int]]:
    """Sum each kind of heat map over the variants, by cell."""
    totals: dict[str, Counter[int]] = {kind: Counter() for kind in variants[0]["heat"]}
    for variant in variants:
        for kind, cells in variant["heat"].items():
            totals[kind].update({board.grid.cell(name): n for name, n in cells.items()})
    return totals


def heat_groups(found: Json) -> dict[str, list[Json]]:
    """Group the variants into heat maps.

    There is a map for each variant, or each change in a sweep, or else one for all if they are
    many.
    """
    variants = found["variants"]
    groups = sweeps(variants) or {label(variant["set"]): [variant] for variant in variants}
    return groups if len(groups) <= 2 else {"all variants": variants}


def window(board: Board, cells: list[int], most: int) -> tuple[range, range]:
    """Return the columns and rows around these cells, with at most `most` of each."""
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
        columns, rows = window(board, [*walked, *marks], width - 5)
        each = 2 if 2 * len(columns) + 5 <= width else 1
        yield [(f"Where they walked and fell: {name}", "key")]
        letters = "".join(f"{column_name(column):<{5 * each}}" for column in columns[::5])
        yield [(f"    {letters.rstrip()}", "dim")]
        for row in rows:
            line = [
                (
                    f"{row + 1:>3} "
                    + (" " if grid.shape == "hex" and each == 2 and row % 2 else ""),
                    "dim",
                )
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
