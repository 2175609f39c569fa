"""Which terrain a tile stands for."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from pathlib import Path, PureWindowsPath

from tactic.core.errors import BadInput
from tactic.imports.result import Report, listing
from tactic.imports.tiled.documents import Described, Layer, Tile, TiledMap, Tileset, read_tileset
from tactic.imports.tiled.mapping import Mapping, terrain_called, terrain_given

_WORDS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# These say where or what a layer is, and not what it is made of.
_FILLERS = frozenset(
    {"layer", "tile", "tiles", "top", "bottom", "upper", "lower", "front", "back", "left", "right"}
)


def is_collision(layer: Layer) -> bool:
    return any("colli" in name.casefold() for name in (layer.name, layer.class_name))


class Legend:
    def __init__(self, source: TiledMap, folder: Path, mapping: Mapping, report: Report) -> None:
        self.mapping, self.report = mapping, report
        self._read = cache(read_tileset)
        tilesets = sorted(source.tilesets, key=lambda tileset: tileset.firstgid)
        self._firsts = [tileset.firstgid for tileset in tilesets]
        self._tilesets = [self._whole(tileset, folder) for tileset in tilesets]
        self._tiles = [{tile.id: tile for tile in tileset.tiles} for tileset in self._tilesets]
        self._kinds: dict[int, str | None] = {}
        self._unknown: set[int] = set()

    def _whole(self, tileset: Tileset, folder: Path) -> Tileset:
        if not tileset.source:
            return tileset
        try:
            whole = self._read(folder / tileset.source.replace("\\", "/"))
        except BadInput as error:
            lost = f'the classes and properties in tileset "{tileset.source[:200]}"'
            self.report.left_out.append(f"{lost}. {error.problems[0]}")
            whole = Tileset.model_validate({})
        return whole.model_copy(update={"name": whole.name or PureWindowsPath(tileset.source).stem})

    def of_layer(self, nest: tuple[Layer, ...]) -> str | None:
        """For its tiles that do not say. The layer is asked first, then its groups."""
        return _first(self._said(layer, [layer.name, layer.class_name]) for layer in nest[::-1])

    def of_tile(self, number: int, usual: str | None) -> str | None:
        if number not in self._kinds:
            self._kinds[number] = self._own_kind(number)
        if not (kind := self._kinds[number] or usual):
            self._unknown.add(number)
        return kind

    def _find(self, number: int) -> tuple[str, int, Tile | None]:
        """A tile's tileset and its id there."""
        place = bisect_right(self._firsts, number) - 1
        if place < 0:
            return "", number - 1, None
        own = number - self._firsts[place]
        return self._tilesets[place].name, own, self._tiles[place].get(own)

    def _own_kind(self, number: int) -> str | None:
        tileset, own, tile = self._find(number)
        said = self._said(tile, [tile.type, tile.class_name]) if tile else None
        return self.mapping.numbered(tileset, own) or said

    def _said(self, thing: Described, names: list[str]) -> str | None:
        given = {entry.name.strip().casefold(): entry.value for entry in thing.properties}
        flags = [entry.name for entry in thing.properties if entry.value in (True, "true")]
        mapped = [self.mapping.named(word) for word in (*names, *flags, *_texts(thing)) if word]
        terrain = terrain_given(given["terrain"]) if "terrain" in given else None
        barred = any(given.get(key) in (False, "false") for key in ("walkable", "passable"))
        guesses = [*map(_guess, names), *map(terrain_called, flags), "wall" if barred else None]
        return _first([*mapped, terrain, *guesses])

    def sum_up(self) -> None:
        ids: dict[str, list[int]] = defaultdict(list)
        words: dict[str, list[str]] = defaultdict(list)
        for number in sorted(self._unknown):
            tileset, own, tile = self._find(number)
            ids[tileset].append(own)
            words[tileset] += [tile.type, tile.class_name, *_texts(tile)] if tile else []
        for tileset, own_ids in ids.items():
            names = listing(word for word in words[tileset] if any(map(str.isalpha, word)))
            self.report.notes.append(
                f'These tiles of tileset "{tileset[:80]}" name no terrain, so they became floor '
                f"where none lies under them: {listing(_ranges(own_ids))}"
                + f" (marked {names})" * bool(names)
                + ". --mapping can say what they are."
            )
        if unused := self.mapping.unused():
            self.report.left_out.append(f"{listing(unused)} in the mapping, which match nothing")


def _first(kinds: Iterable[str | None]) -> str | None:
    return next(filter(None, kinds), None)


def _guess(name: str) -> str | None:
    """By the last words, so `Stone walls 2` is wall and `Wall shadows` is not."""
    words = [word for word in map(str.lower, _WORDS.findall(name)) if word not in _FILLERS]
    tries = (words[-2:], words[-2:][::-1], words[-1:])
    return _first(terrain_called("_".join(part)) for part in tries)


def _texts(thing: Described) -> Iterator[str]:
    """The words among its properties' values, those inside custom classes too."""
    values = [entry.value for entry in thing.properties]
    for value in values:
        if isinstance(value, str):
            yield value
        elif isinstance(value, list | dict):
            values += value.values() if isinstance(value, dict) else value


def _ranges(ids: list[int]) -> Iterator[str]:
    for _, pairs in groupby(enumerate(ids), lambda pair: pair[1] - pair[0]):
        run = [number for _, number in pairs]
        yield f"{run[0]}-{run[-1]}" if run[1:] else str(run[0])
