"""The board's art, from data/art: paints, materials and figures. docs/art.md describes it."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal, get_args

from tactic.core.record import record
from tactic.storage.bundled import BUNDLED

Size = Literal["small", "medium", "large"]
# Rows of characters, one for each pixel.
Picture = tuple[str, ...]


@record
class Paint:
    colour: str
    xterm: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Material:
    """A surface, or else a thing that is `on` the map's floor, wall or gap.

    `goes_with` has the materials of other terrain on a map whose ground this is.
    """

    name: str
    paint: str
    on: str = ""
    face: str = ""
    glyph: str = ""
    glows: bool = False
    grain: float = 1
    texture: Picture = ()
    band: Picture = ()
    track: Picture = ()
    narrow_track: Picture = ()
    pictures: Mapping[Size, Picture] = field(default_factory=dict)
    goes_with: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Figure:
    pictures: Mapping[Size, Picture]
    hand: str = "s"
    four_legs: bool = False


@dataclass(frozen=True, eq=False)
class Weapon:
    pictures: Mapping[Size, Picture]
    shoots: bool = False


@cache
def table(file: str, name: str) -> Mapping[str, Any]:
    """Return one table of a file, as it is written."""
    found: Mapping[str, Any] = _read(file)[name]
    return found


@cache
def _read(file: str) -> dict[str, Any]:
    return tomllib.loads((BUNDLED / "data" / "art" / f"{file}.toml").read_text("utf-8"))


def _with_pictures(row: Mapping[str, Any]) -> dict[str, Any]:
    """Return a row's keys, with its pictures of each size gathered under one."""
    keys = dict(row)
    sized = {size: tuple(keys.pop(size).split()) for size in get_args(Size) if size in keys}
    return {**keys, "pictures": sized}


@cache
def paints() -> dict[str, Paint]:
    rows = table("paints", "paints").items()
    return {name: Paint(row["colour"], tuple(row["xterm"])) for name, row in rows}


@cache
def materials() -> dict[str, Material]:
    found = {}
    for name, row in table("materials", "materials").items():
        keys = _with_pictures(row)
        keys["goes_with"] = keys.pop("with", {})
        for key in keys.keys() & {"texture", "band", "track", "narrow_track"}:
            keys[key] = tuple(keys[key].split())
        found[name] = Material(name, **keys)
    return found


def grounds() -> list[str]:
    """List the materials that a whole map can be made of."""
    return [name for name, each in materials().items() if each.face and not each.glyph]


@cache
def figures() -> dict[str, Figure]:
    return {
        name: Figure(**_with_pictures(row)) for name, row in table("figures", "figures").items()
    }


@cache
def weapons() -> dict[str, Weapon]:
    """Return the pictures of weapons, under each weapon and kind of weapon that they show."""
    found: dict[str, Weapon] = {}
    for row in table("figures", "weapons").values():
        keys = _with_pictures(row)
        shown = keys.pop("shows")
        found |= dict.fromkeys(shown, Weapon(**keys))
    return found
