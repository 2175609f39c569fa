"""The files that can be edited or built on, and where new ones go."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from tactic.core.errors import BadInput
from tactic.core.words import as_key, clean
from tactic.storage import folders
from tactic.storage.bundled import is_bundled
from tactic.storage.folders import KINDS
from tactic.storage.text import outline, tidy_key

YOURS, NEARBY, BUNDLED = "Yours", "In this folder", "Bundled"
_MOST_NEARBY = 200


@dataclass(frozen=True)
class Shelved:
    """`shelf` is whose it is: YOURS, NEARBY or BUNDLED."""

    kind: str
    path: Path
    name: str
    about: str
    shelf: str


def kind_of(table: Mapping[str, Any]) -> str:
    """Return a file's kind, or "" for house rules and for files that are not tactic's."""
    if (kind := folders.kind_of(table)) in ("encounter", "map"):
        return kind
    from tactic.storage.encounters.sheets import sheet_model

    known = set(map(tidy_key, table)) & sheet_model().model_fields.keys()
    nested = {as_key(key) for key, value in table.items() if isinstance(value, dict) or "." in key}
    return "sheet" if known and nested <= known else ""


def own(kind: str) -> list[Shelved]:
    """List the user's own files of a kind, newest first.

    One that cannot be read is listed too, so that opening it says why.
    """
    paths = filter(Path.is_file, folders.own_files(kind))
    found = []
    for path in sorted(paths, key=lambda path: path.stat().st_mtime, reverse=True):
        try:
            found.append(_shelved(kind, path, YOURS))
        except BadInput as error:
            found.append(Shelved(kind, path, clean(path.stem), str(error), YOURS))
    return found


def shelved(kinds: tuple[str, ...] = KINDS, folder: Path = Path()) -> list[Shelved]:
    """List the user's own files, those in `folder` or the current one, and the bundled ones."""
    yours = [each for kind in kinds for each in own(kind)]
    bundled = [
        _shelved(kind, path, BUNDLED) for kind in kinds for path in folders.bundled(kind).values()
    ]
    listed = {each.path.resolve() for each in (*yours, *bundled)}
    places = {each.resolve(): each for each in (folder, Path())}.values()
    nearby = (each for at in places for each in _nearby(at) if each.path.resolve() not in listed)
    return [*yours, *(each for each in nearby if each.kind in kinds), *bundled]


def _nearby(folder: Path) -> Iterator[Shelved]:
    for path in sorted(filter(Path.is_file, folder.glob("*.toml")))[:_MOST_NEARBY]:
        with suppress(BadInput):
            yield _shelved(kind_of(outline(path)), path, NEARBY)


def _shelved(kind: str, path: Path, shelf: str) -> Shelved:
    blurb = folders.blurb_of(path)
    return Shelved(kind, path, blurb.name, blurb.about, shelf)


def free_path(kind: str, name: str) -> Path:
    """Choose a path in the user's folder whose name hides no other map, sheet or encounter."""
    stem = folders.file_stem(name) or kind
    paths = (p for k in KINDS for p in (*folders.bundled(k).values(), *folders.own_files(k)))
    taken = {as_key(path.stem) for path in paths}
    stems = ({0: stem, 1: f"my-{stem}"}.get(number, f"my-{stem}-{number}") for number in count())
    free = next(each for each in stems if as_key(each) not in taken)
    return folders.own_folder(kind) / f"{free}.toml"


def reference(kind: str, target: Path, folder: Path, referrer: Path | None) -> str:
    """Return how a file in `folder` should refer to `target`.

    That is by name if the name finds it, or else by its path.
    """
    with suppress(BadInput, OSError):
        if folders.find(kind, target.stem, folder, other_than=referrer).samefile(target):
            return target.stem
    # A path through a folder that is yet to be made leads nowhere.
    if folder.is_dir() and not is_bundled(target):
        with suppress(ValueError):
            return Path(os.path.relpath(target.resolve(), folder.resolve())).as_posix()
    return target.resolve().as_posix()
