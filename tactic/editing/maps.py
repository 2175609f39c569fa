"""A map being drawn."""

import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import tomlkit

from tactic.core.board.board import Board, Map
from tactic.core.board.grid import Grid
from tactic.core.engine.state import Fighter, State
from tactic.core.errors import BadInput
from tactic.core.words import clean
from tactic.editing.files.document import Document
from tactic.editing.files.fields import Field
from tactic.editing.files.rewriting import Place, spelt, table_at, with_keys
from tactic.storage.art import grounds
from tactic.storage.maps import LARGEST_SIDE, MapFile, layer_text, map_from
from tactic.storage.models import parse
from tactic.storage.rules.bundled_rules import rules_in
from tactic.storage.stairs import refuse_stairs

_NEW = Grid("hex", 20, 14)
_FLOOR, _LEVEL = ".", "0"
_EDGES = {
    "width": "Columns. They are added or cut at the right.",
    "height": "Rows. They are added or cut at the bottom.",
    "left": "Columns added at the left, or cut if negative. Cells change their names.",
    "top": "Rows added at the top, or cut if negative. Hexes take them in pairs.",
}


@dataclass(frozen=True)
class Drawing:
    """`left` and `top` are the columns and rows added there since the file was opened."""

    map: Map
    about: str = ""
    left: int = 0
    top: int = 0


def _keys(drawing: Drawing) -> dict[str, Any]:
    map = drawing.map
    return {
        "name": map.name or None,
        "about": drawing.about or None,
        "grid": map.grid.shape,
        "gap_depth": map.gap_depth,
        "material": map.material or None,
        "terrain": layer_text(map.grid, map.terrain),
        "heights": layer_text(map.grid, map.heights) if map.heights.strip(_LEVEL) else None,
        "stairs": [[map.grid.name(end) for end in pair] for pair in map.stairs] or None,
    }


def _board(map: Map) -> Board:
    """Return the board by which a map file is checked when it is read."""
    return Board(map, rules_in("rules/board"))


class MapDocument(Document[Drawing]):
    kind = "map"
    # Where in the text the map's table is.
    place: Place = ()

    def blank(self) -> str:
        terrain = layer_text(_NEW, _FLOOR * (_NEW.width * _NEW.height))
        return f'grid = "{_NEW.shape}"\nterrain = """{terrain}\n"""\n'

    def read(self, text: str) -> Drawing:
        table = table_at(tomllib.loads(text), self.place)
        drawing = Drawing(map_from(table, ""), clean(str(table.get(spelt(table, "about"), ""))))
        self._source = text, drawing
        return drawing

    def text_in(self, folder: Path) -> str:
        """Return the text to save, in which a layer not drawn on stays as the user laid it out."""
        text, before = self._source
        old, new = _keys(before), _keys(self.now)
        changed = {key: value for key, value in new.items() if value != old[key]}
        for layer in ("terrain", "heights"):
            if changed.get(layer):
                rows = changed[layer].replace("\\", "\\\\")
                changed[layer] = tomlkit.value(f'"""{rows}\n"""')
        return with_keys(text, self.place, changed)

    @property
    def map(self) -> Map:
        return self.now.map

    @property
    def name(self) -> str:
        return self.map.name

    def rename(self, name: str) -> None:
        self.put("name", name)

    def paint(self, cells: Iterable[int], layer: str, mark: str, *, joined: bool = False) -> bool:
        """Paint cells with a mark, and return False if they all had it already.

        `layer` is "terrain" or "heights". Stairs go if either end can no longer be walked.
        """
        marks = list(getattr(self.map, layer))
        for cell in cells:
            marks[cell] = mark
        painted: dict[str, Any] = {layer: "".join(marks)}
        map = replace(self.map, **painted)
        if map.stairs:
            walkable = _board(map).walkable
            map = replace(
                map, stairs=tuple(pair for pair in map.stairs if all(walkable(end) for end in pair))
            )
        return self.commit(replace(self.now, map=map), joined=joined)

    def join(self, first: int, second: int) -> None:
        """Join two cells with stairs. Raises BadInput if they will not do."""
        map = self.map
        refuse_stairs(_board(map), list(map.stairs), first, second)
        self.commit(replace(self.now, map=replace(map, stairs=(*map.stairs, (first, second)))))

    def part(self, cell: int) -> bool:
        """Take away the stairs that end at a cell, and return False if there are none."""
        kept = tuple(pair for pair in self.map.stairs if cell not in pair)
        return self.commit(replace(self.now, map=replace(self.map, stairs=kept)))

    def resize(self, width: int, height: int, left: int = 0, top: int = 0) -> None:
        """Resize the map, with the old top left cell at `left`, `top`.

        New cells are level floor. Stairs go if either end is cut away.
        """
        map, old = self.map, self.map.grid
        if not (1 <= width <= LARGEST_SIDE and 1 <= height <= LARGEST_SIDE):
            limit = f"the limit of {LARGEST_SIDE} x {LARGEST_SIDE}"
            raise BadInput(f"{width} x {height} will not do: a map is from 1 x 1 to {limit}.")
        if old.shape == "hex" and top % 2:
            raise BadInput(
                "Rows of hexes come and go at the top in pairs, or neighbours would part."
            )

        def moved(cells: str, blank: str) -> str:
            rows = (
                cells[row * old.width : (row + 1) * old.width] * (row >= 0)
                for row in range(-top, height - top)
            )
            shifted = (blank * left + row[max(-left, 0) :] for row in rows)
            return "".join(row[:width].ljust(width, blank) for row in shifted)

        def shifted(cell: int) -> int:
            row, column = cell // old.width + top, cell % old.width + left
            return row * width + column if 0 <= row < height and 0 <= column < width else -1

        pairs = ((shifted(first), shifted(second)) for first, second in map.stairs)
        map = replace(map, stairs=tuple(pair for pair in pairs if -1 not in pair))
        terrain, heights = moved(map.terrain, _FLOOR), moved(map.heights, _LEVEL)
        map = replace(map, grid=Grid(old.shape, width, height), terrain=terrain, heights=heights)
        self.commit(Drawing(map, self.now.about, self.now.left + left, self.now.top + top))

    def standing(self, fight: State) -> Iterator[Fighter]:
        """Yield the fight's fighters, on the ground that they had when the map was opened.

        Those whose ground has been cropped away are left out.
        """
        grid = self.map.grid
        for fighter in fight.fighters.values():
            row, column = divmod(fighter.at, fight.board.grid.width)
            row, column = row + self.now.top, column + self.now.left
            if 0 <= row < grid.height and 0 <= column < grid.width:
                yield replace(fighter, at=row * grid.width + column)

    def fields(self) -> list[Field]:
        map, grid, now = self.map, self.map.grid, self.now
        sizes = {"width": grid.width, "height": grid.height, "left": now.left, "top": now.top}
        labels = {"left": "Added at the left", "top": "Added at the top"}
        steps = {"top": 2 if grid.shape == "hex" else 1}
        deep = "Feet to the bottom of a gap. Left out, the rules say."
        look = "What the ground looks like. Left out, it is guessed."
        return [
            *(
                Field(
                    key,
                    labels.get(key, key.capitalize()),
                    "number",
                    size,
                    about=_EDGES[key],
                    step=steps.get(key, 1),
                )
                for key, size in sizes.items()
            ),
            Field("grid", "Grid", "word", grid.shape, choices=("hex", "square")),
            Field("name", "Name", "word", map.name),
            Field("about", "About", "word", now.about, about="A line for lists of maps."),
            Field("gap_depth", "Gap depth", "number", map.gap_depth, about=deep, step=5),
            Field("material", "Ground", "word", map.material, about=look, choices=tuple(grounds())),
        ]

    def put(self, key: str, value: Any) -> None:
        map, grid = self.map, self.map.grid
        if key in _EDGES:
            self._move_edge(key, value)
            return
        file = parse(MapFile, {"terrain": _FLOOR, **({key: value} if value is not None else {})})
        if key == "grid":
            map = replace(map, grid=replace(grid, shape="hex" if file.grid == "hex" else "square"))
        elif key == "name":
            map = replace(map, name=file.name or "")
        elif key == "gap_depth":
            map = replace(map, gap_depth=file.gap_depth)
        elif key == "material":
            chosen = map_from({"terrain": _FLOOR, key: file.material}, "")
            map = replace(map, material=chosen.material)
        self.commit(
            replace(self.now, map=map, about=file.about if key == "about" else self.now.about)
        )

    def _move_edge(self, key: str, value: Any) -> None:
        grid, saved = self.map.grid, self.saved
        before = getattr(saved if key in ("left", "top") else saved.map.grid, key)
        try:
            number = int(before if value is None else value)
        except ValueError:
            raise BadInput(f'{key}: "{value}" should be a whole number.') from None
        left = number - self.now.left if key == "left" else 0
        top = number - self.now.top if key == "top" else 0
        width = number if key == "width" else grid.width + left
        self.resize(width, number if key == "height" else grid.height + top, left, top)
