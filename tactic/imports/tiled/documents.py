"""Tiled's maps and tilesets. The XML kind is first put in the shape of the JSON kind."""

from pathlib import Path
from typing import Annotated, Any, Literal
from xml.etree.ElementTree import Element

from pydantic import Field, model_validator

from tactic.core.errors import BadInput
from tactic.files.text import decode, read_bytes
from tactic.imports.source import LARGEST_IMPORT, Foreign, read_json, read_xml, shaped

_DEEPEST = 50
_LAYERS = {"layer": "tilelayer", **{tag: tag for tag in ("objectgroup", "imagelayer", "group")}}

Extent = Annotated[int, Field(ge=0, le=2**31)]
Offset = Annotated[int, Field(ge=-(2**31), le=2**31)]


class Property(Foreign):
    name: str
    value: Any = None


class Described(Foreign):
    class_name: str = Field("", alias="class")
    properties: list[Property] = Field(default_factory=list)

    @model_validator(mode="before")
    @classmethod
    def _older_properties(cls, table: Any) -> Any:
        """Before Tiled 1.2, JSON had them as one table."""
        if isinstance(table, dict) and isinstance(old := table.get("properties"), dict):
            return {**table, "properties": [{"name": k, "value": v} for k, v in old.items()]}
        return table


class Tile(Described):
    id: Extent
    # The class, in every version of Tiled but 1.9.
    type: str = ""


class Tileset(Described):
    firstgid: Extent = 1
    source: str = ""
    name: str = ""
    tiles: list[Tile] = Field(default_factory=list)

    @model_validator(mode="before")
    @classmethod
    def _older_tiles(cls, table: Any) -> Any:
        """Before Tiled 1.2, JSON had two tables by tile id."""
        if not isinstance(table, dict) or isinstance(table.get("tiles"), list):
            return table
        facts, properties = table.get("tiles", {}), table.get("tileproperties", {})
        if not (isinstance(facts, dict) and isinstance(properties, dict)):
            return table
        tiles = [
            {**tile, "id": number, "properties": properties.get(number, [])}
            for number in {**facts, **properties}
            if isinstance(tile := facts.get(number, {}), dict)
        ]
        return {**table, "tiles": tiles}


class Block(Foreign):
    """A rectangle of tiles: a chunk of an infinite map, or a whole layer."""

    x: Offset = 0
    y: Offset = 0
    width: Extent
    height: Extent
    data: Any = None


class Layer(Described):
    type: str
    name: str = ""
    visible: bool = True
    x: float = 0
    y: float = 0
    offsetx: float = 0
    offsety: float = 0
    width: Extent | None = None
    height: Extent | None = None
    encoding: Literal["", "csv", "base64"] | None = None
    compression: Literal["", "zlib", "gzip", "zstd"] | None = None
    data: Any = None
    chunks: list[Block] = Field(default_factory=list)
    objects: list[Any] = Field(default_factory=list)
    layers: list["Layer"] = Field(default_factory=list)


class TiledMap(Foreign):
    orientation: Literal["orthogonal", "hexagonal", "isometric", "staggered", "oblique"] = (
        "orthogonal"
    )
    width: Extent
    height: Extent
    infinite: bool = False
    staggeraxis: Literal["x", "y"] = "y"
    staggerindex: Literal["odd", "even"] = "odd"
    tilesets: list[Tileset] = Field(default_factory=list)
    layers: list[Layer]


def map_from_xml(root: Element) -> TiledMap:
    tilesets = [_tileset(element) for element in root.findall("tileset")]
    return shaped(TiledMap, {**root.attrib, "tilesets": tilesets, "layers": _layers(root, 0)})


def read_tileset(path: Path) -> Tileset:
    try:
        found = path.is_file()
    except OSError:
        found = False
    if not found:
        raise BadInput("It was not found.")
    text = decode(read_bytes(path, LARGEST_IMPORT)).lstrip()
    return shaped(Tileset, _tileset(read_xml(text)) if text.startswith("<") else read_json(text))


def _tileset(element: Element) -> dict[str, Any]:
    return {**_described(element), "tiles": [_described(tile) for tile in element.findall("tile")]}


def _described(element: Element) -> dict[str, Any]:
    properties = [
        {"name": entry.get("name", ""), "value": _value(entry)}
        for entry in element.findall("properties/property")
    ]
    return {**element.attrib, "properties": properties}


def _value(entry: Element) -> Any:
    if entry.get("type") == "bool":
        return entry.get("value") == "true"
    members = [member.get("value") for member in entry.iter("property")][1:]
    return members or entry.get("value", entry.text)


def _layers(parent: Element, depth: int) -> list[dict[str, Any]]:
    if depth > _DEEPEST:
        raise BadInput(f"Groups of layers nest past the limit of {_DEEPEST} deep.")
    return [
        {
            **_described(element),
            **_data(element.find("data")),
            "type": _LAYERS[element.tag],
            "objects": element.findall("object"),
            "layers": _layers(element, depth + 1),
        }
        for element in parent
        if element.tag in _LAYERS
    ]


def _data(element: Element | None) -> dict[str, Any]:
    if element is None:
        return {}

    def content(holder: Element) -> Any:
        if element.get("encoding"):
            return holder.text or ""
        return [tile.get("gid", 0) for tile in holder.findall("tile")]

    chunks = [{**chunk.attrib, "data": content(chunk)} for chunk in element.findall("chunk")]
    packing = {key: element.get(key) for key in ("encoding", "compression")}
    return {**packing, "chunks": chunks, "data": content(element)}
