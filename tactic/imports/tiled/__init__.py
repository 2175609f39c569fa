"""Maps from the Tiled editor.

pytiled-parser is not used: it unpacks a layer whatever its size, and gives up on a map whose
tileset is elsewhere.
"""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from tactic.core.errors import BadInput
from tactic.core.words import count, spoken
from tactic.imports.drawing import check_size, drawn
from tactic.imports.result import Product, Report, listing
from tactic.imports.tiled.documents import Layer, TiledMap
from tactic.imports.tiled.layouts import Place, laid_out
from tactic.imports.tiled.mapping import Mapping
from tactic.imports.tiled.terrain import Legend, is_collision
from tactic.imports.tiled.unpacking import blocks_of, check_total, tiles_in

_SMALLER = "Crop it in Tiled."


def read_tiled(source: TiledMap, path: Path, mapping: Mapping) -> Product:
    report = Report()
    nests = list(_nests(source.layers))
    tiled = [nest[-1] for nest in nests if nest[-1].type == "tilelayer"]
    endless = source.infinite or any(layer.chunks for layer in tiled)
    if not endless:
        check_size(source.width, source.height, _SMALLER)
    check_total([block for layer in tiled for block in blocks_of(layer, source)])
    legend = Legend(source, path.parent, mapping, report)
    canvas = _Canvas(source, legend, endless)
    for nest in nests:
        layer, name = nest[-1], f'"{nest[-1].name[:80]}"'
        if layer.type == "objectgroup" and layer.objects:
            report.left_out.append(f"{count(len(layer.objects), 'object')} in layer {name}")
        elif layer.type == "imagelayer":
            report.left_out.append(f"the picture in layer {name}")
        elif layer.type == "tilelayer" and not _counts(nest, mapping):
            report.left_out.append(f"the hidden layer {name}")
        elif layer.type == "tilelayer":
            try:
                tally = canvas.paint(nest)
            except BadInput as error:
                raise error.within(f"layer {name}") from None
            kinds = listing(
                f"{n} {spoken(kind or 'with no terrain')}" for kind, n in tally.most_common()
            )
            report.taken.append(f"layer {name}: {kinds or 'empty'}")
            if any(part.offsetx or part.offsety for part in nest):
                report.left_out.append(f"the offset of layer {name}")
    if not canvas.cells:
        raise BadInput("The map has no tiles in sight. Paint a tile layer in Tiled, or show one.")
    legend.sum_up()
    corners = None if endless else (source.width, source.height)
    grid, kinds_by_cell = laid_out(source, canvas.cells, corners, report)
    return drawn(path.stem, grid, kinds_by_cell, report)


def _nests(layers: list[Layer], groups: tuple[Layer, ...] = ()) -> Iterator[tuple[Layer, ...]]:
    """Each layer after the groups that hold it, from the bottom one up."""
    for layer in layers:
        yield (*groups, layer)
        yield from _nests(layer.layers, (*groups, layer))


def _counts(nest: tuple[Layer, ...], mapping: Mapping) -> bool:
    """Collision layers are usually kept hidden, and are meant all the same."""
    meant = any(is_collision(layer) or mapping.named(layer.name) for layer in nest)
    return meant or all(layer.visible for layer in nest)


class _Canvas:
    """The terrain so far, by Tiled's own coordinates."""

    def __init__(self, source: TiledMap, legend: Legend, endless: bool) -> None:
        self.source, self.legend, self.endless = source, legend, endless
        self.cells: dict[Place, str] = {}
        self._columns: set[int] = set()
        self._rows: set[int] = set()

    def paint(self, nest: tuple[Layer, ...]) -> Counter[str | None]:
        tally: Counter[str | None] = Counter()
        usual = self.legend.of_layer(nest)
        for block in blocks_of(nest[-1], self.source):
            tiles = tiles_in(block, nest[-1])
            painted = [
                (block.x + place % block.width, block.y + place // block.width, tile)
                for place, tile in enumerate(tiles)
                if tile
            ]
            if not self.endless:
                width, height = self.source.width, self.source.height
                painted = [p for p in painted if 0 <= p[0] < width and 0 <= p[1] < height]
            self._stretch(painted)
            kinds = {tile: self.legend.of_tile(tile, usual) for tile in set(tiles) - {0}}
            tally.update(kinds[tile] for _, _, tile in painted)
            for x, y, tile in painted:
                # An unknown tile is most likely decoration, so what is under it shows through.
                self.cells[x, y] = kinds[tile] or self.cells.get((x, y), "floor")
        return tally

    def _stretch(self, painted: list[tuple[int, int, int]]) -> None:
        """Refuse an infinite map as soon as it is too large."""
        if painted:
            xs = self._columns.union(x for x, _, _ in painted)
            ys = self._rows.union(y for _, y, _ in painted)
            self._columns, self._rows = {min(xs), max(xs)}, {min(ys), max(ys)}
            check_size(max(xs) - min(xs) + 1, max(ys) - min(ys) + 1, _SMALLER)
