"""Sheet files, and the same flat keys under [[fighter]]."""

from functools import cache
from pathlib import Path
from typing import Any

from pydantic import create_model

from tactic.core.errors import BadInput
from tactic.files.folders import find
from tactic.files.models import FileModel, Line, Name, Names, Rating, parse
from tactic.files.rulefiles import catalogue
from tactic.files.text import read_toml
from tactic.rules.shared.sheets import DAMAGE_TYPES, POOLS, USED_UP

DEEPEST = 10


class _SheetWords(FileModel):
    name: Name | None = None
    about: Line | None = None
    sheet: Line | None = None
    side: Name | None = None
    at: Line | list[Line] | None = None
    hidden: bool | None = None
    kind: Name | None = None
    breed: Name | None = None
    form: Name | None = None
    armor: Line | None = None
    off_hand: Line | None = None
    wearing: Name | None = None
    tough: bool | None = None
    silver_bullets: bool | None = None
    real_dice: bool | None = None
    specialties: Names | None = None
    weapons: Names | None = None
    powers: Names | None = None
    maneuvers: Names | None = None
    conditions: Names | None = None


@cache
def sheet_model() -> type[FileModel]:
    traits = catalogue("sheets").defaults.rows("traits")
    numbers = (
        *traits,
        *(f"{pool}_now" for pool in POOLS),
        *DAMAGE_TYPES,
        "health",
        "initiative",
        *USED_UP,
    )
    fields: dict[str, Any] = dict.fromkeys(numbers, (Rating | None, None))
    return create_model("SheetFile", __base__=_SheetWords, **fields)


def sheet_keys(table: Any, folder: Path, through: tuple[Path, ...] = ()) -> dict[str, Any]:
    """The keys that are given, here or by the sheets that this one builds on."""
    keys = parse(sheet_model(), table).model_dump(exclude_none=True)
    if not (base := keys.pop("sheet", None)):
        return keys
    try:
        path = find("sheet", base, folder)
        # A sheet named after the bundled one that it builds on does not mean itself.
        if through and path.resolve() == through[-1] and not base.endswith(".toml"):
            path = find("sheet", base, path)
        # The nearest sheet is the one that wounds can be written back to.
        return {**read_sheet(path, through), "file": str(path.resolve()), **keys}
    except BadInput as error:
        raise error.within("sheet") from None


def read_sheet(path: Path, through: tuple[Path, ...] = ()) -> dict[str, Any]:
    if path.resolve() in through:
        raise BadInput(f"{path}: These sheets refer to each other in a circle.")
    if len(through) >= DEEPEST:
        raise BadInput(f"{path}: Sheets refer to sheets past the limit of {DEEPEST} deep.")
    table = read_toml(path)
    try:
        return sheet_keys(table, path.parent, (*through, path.resolve()))
    except BadInput as error:
        raise error.within(str(path)) from None
