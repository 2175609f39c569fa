"""From what the user typed to the file that they mean."""

import os
from pathlib import Path
from typing import Any

from tactic.core.errors import BadInput, suggest
from tactic.core.words import as_key
from tactic.editing.encounter.encounters import EncounterDocument
from tactic.editing.files import shelves
from tactic.editing.files.document import Document
from tactic.editing.maps import MapDocument
from tactic.editing.sheet.sheets import SheetDocument
from tactic.storage.folders import KINDS
from tactic.storage.saves.saves import is_save
from tactic.storage.text import read_toml


def document_for(kind: str, path: Path | None = None) -> Document[Any]:
    kinds = (EncounterDocument, MapDocument, SheetDocument)
    return next(each(path) for each in kinds if each.kind == kind)


def files_named(name: str) -> list[tuple[str, Path]]:
    """List each file that a name could mean, with its kind. A new file could be of any kind."""
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's raises on ~nobody)
    for spelling in (path, Path(f"{path}.toml")):
        if os.path.isfile(spelling):  # noqa: PTH113 (Path's raises on long names)
            return [(kind, spelling) for kind in _kinds_of(spelling)]
    if os.path.exists(path):  # noqa: PTH110
        raise BadInput(f"{path}: This is not a file. Name a map, an encounter or a sheet.")
    if path.suffix.casefold() == ".toml":
        return [(kind, path) for kind in KINDS]
    listed = shelves.shelved()
    named = [each for each in listed if as_key(each.path.stem) == as_key(name)]
    if found := [each for each in named if each.shelf == named[0].shelf]:
        return [(each.kind, each.path) for each in found]
    hint = suggest(name, (each.path.stem for each in listed))
    raise BadInput(f'There is no file "{name}".{hint} To start one, end its name with .toml.')


def _kinds_of(path: Path) -> tuple[str, ...]:
    if is_save(path):
        raise BadInput(f'{path}: This is a saved fight. "tactic play" can change anything in it.')
    if not (table := read_toml(path)):
        return KINDS
    if not (kind := shelves.kind_of(table)):
        raise BadInput(f"{path}: This is not a map, an encounter or a sheet.")
    return (kind,)
