"""A zone's cells as the boxes that a file lists."""

from collections.abc import Collection
from itertools import groupby

from tactic.core.board.grid import Grid
from tactic.core.words import clean
from tactic.editing.encounter.prepared import Prepared
from tactic.editing.files.keyed import table_of
from tactic.editing.files.rewriting import spelt, with_keys


def boxes_of(grid: Grid, cells: Collection[int]) -> list[str]:
    """Write cells as a few boxes: each run along a row joins the same run in the row above."""
    boxes: list[list[int]] = []
    open_below: dict[tuple[int, int], list[int]] = {}
    numbered = enumerate(sorted(cells))
    for _, run in groupby(numbered, lambda pair: (pair[1] - pair[0], pair[1] // grid.width)):
        first, *others = (cell for _, cell in run)
        last = others[-1] if others else first
        if (box := open_below.pop((first, last), None)) is None:
            boxes.append(box := [first, last])
        box[1] = last
        open_below[first + grid.width, last + grid.width] = box
    return [":".join(map(grid.name, dict.fromkeys(box))) for box in boxes]


def with_zones_shifted(text: str, old: Prepared, grid: Grid, left: int, top: int) -> str:
    """Keep zones on their ground when a map grows or shrinks. They stop at its new edges."""
    key, places = spelt(table_of(text), "zones"), old.state.scene.places
    moved = {}
    for name in table_of(text)[key] if places else ():
        if cells := places.get(clean(name).casefold()):
            spots = (divmod(cell, old.state.board.grid.width) for cell in cells)
            moved[name] = boxes_of(grid, {grid.clamp(x + left, y + top) for y, x in spots})
    return with_keys(text, (key,), moved)
