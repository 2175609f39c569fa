"""Map files."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from tactic.core.board import HEIGHT_DIGITS, Map, Symbol, standard_symbols
from tactic.core.errors import BadInput, unknown
from tactic.core.grid import Grid, Shape
from tactic.core.words import as_key, clean, spoken
from tactic.files.models import FileModel, Line, Name, Rating, Whole, parse
from tactic.files.rulefiles import catalogue
from tactic.files.text import read_toml

LARGEST_SIDE = 500
_SHAPES: dict[str, Shape] = {"hex": "hex", "square": "square"}


class MapFile(FileModel):
    name: Name | None = None
    about: Line = ""
    grid: Line = "hex"
    terrain: str
    heights: str = ""
    gap_depth: Annotated[Whole, Field(ge=0, le=999)] | None = None
    legend: dict[str, Any] = Field(default_factory=dict)


class LegendEntry(FileModel):
    like: Name = "floor"
    name: Name | None = None
    cost: Rating | None = None
    blocks_sight: bool | None = None
    cover: bool | None = None
    breaks: Rating | None = None
    lifts: Rating | None = None
    throws: Rating | None = None


def read_map(path: Path) -> Map:
    table = read_toml(path)
    try:
        return map_from(table, path.stem)
    except BadInput as error:
        raise error.within(str(path)) from None


def map_from(table: Any, fallback_name: str) -> Map:
    file = parse(MapFile, table)
    shape = _SHAPES.get(as_key(file.grid).removesuffix("s").replace("hexe", "hex"))
    if shape is None:
        raise unknown("grid", file.grid, _SHAPES).within("grid")
    standard = standard_symbols(catalogue("board").defaults)
    legend = {mark: _symbol(mark, entry, standard) for mark, entry in file.legend.items()}
    rows = _rows("terrain", file.terrain)
    grid = Grid(shape, len(rows[0]), len(rows))
    symbols = "".join({**standard, **legend})
    advice = f"Use one of {' '.join(symbols)}, or add it under [legend]."
    terrain = _cells("terrain", rows, grid, symbols, advice)
    heights = "0" * len(terrain)
    if file.heights.strip():
        rows = _rows("heights", file.heights)
        if (len(rows[0]), len(rows)) != (grid.width, grid.height):
            sizes = f"{len(rows[0])} by {len(rows)}, and the terrain {grid.width} by {grid.height}"
            raise BadInput(f"heights: The layer is {sizes}. Give one height for each cell.")
        heights = _cells("heights", rows, grid, HEIGHT_DIGITS, "Use 0 to 9, then a to z, in yards.")
    return Map(file.name or clean(fallback_name), grid, terrain, heights, legend, file.gap_depth)


def _symbol(mark: str, entry: Any, standard: dict[str, Symbol]) -> Symbol:
    kinds = [symbol.like for symbol in standard.values()]
    try:
        if len(mark) != 1 or not clean(mark):
            raise BadInput("A symbol is one visible character.")
        file = parse(LegendEntry, {"like": entry} if isinstance(entry, str) else entry)
        if as_key(file.like) not in kinds:
            raise unknown("terrain", file.like, map(spoken, kinds))
        if mark in standard and "door" in standard[mark].like:
            raise BadInput("The door symbols keep their meaning. Choose another.")
    except BadInput as error:
        raise error.within(f'legend."{clean(mark)}"') from None
    return Symbol(**{**file.model_dump(), "like": as_key(file.like), "name": file.name or ""})


def _rows(layer: str, text: str) -> list[str]:
    rows = [row for line in text.splitlines() if (row := "".join(line.split()))]
    if not rows:
        raise BadInput(f"{layer}: There are no cells. Draw the map as rows of symbols.")
    widths = [len(row) for row in rows]
    if max(len(rows), *widths) > LARGEST_SIDE:
        limit = f"the limit of {LARGEST_SIDE} x {LARGEST_SIDE}"
        raise BadInput(f"{layer}: The map is {max(widths)} x {len(rows)}, over {limit}.")
    usual = max(dict.fromkeys(widths), key=widths.count)
    ragged = [
        f"{layer}: row {number} has {width} cells, but row {widths.index(usual) + 1} has {usual}. "
        "Make every row as long (x is a cell off the map)."
        for number, width in enumerate(widths, 1)
        if width != usual
    ]
    if ragged:
        raise BadInput(*ragged[:10])
    return rows


def _cells(layer: str, rows: list[str], grid: Grid, allowed: str, advice: str) -> str:
    """One string of the cells, with a letter in the other case taken for the one that exists."""
    cells = "".join(rows)
    strange = sorted(set(cells) - set(allowed), key=cells.index)
    recased = {ord(mark): mark.swapcase() for mark in strange if mark.swapcase() in set(allowed)}
    problems = [
        f"{layer}: row {cells.index(mark) // grid.width + 1}, cell {grid.name(cells.index(mark))}: "
        f"{mark!r} means nothing here. {advice}"
        for mark in strange
        if ord(mark) not in recased
    ]
    if problems:
        raise BadInput(*problems[:10])
    return cells.translate(recased)
