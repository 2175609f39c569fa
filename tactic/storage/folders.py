"""Where bundled content and the user's own files are."""

import json
import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from tactic.core.errors import BadInput, suggest
from tactic.core.record import record
from tactic.core.words import as_key, clean
from tactic.storage.bundled import BUNDLED, is_bundled
from tactic.storage.text import outline, tidy_key

KINDS = ("encounter", "map", "sheet")
# The bundled fight that a newcomer is shown first.
INTRODUCTION = "footbridge"
# The even version of a bundled fight has that fight's name with this after it.
EVEN = "-even"
_SHELVES = {"map": "maps", "encounter": "data/encounters", "sheet": "data/sheets"}


@cache
def bundled(kind: str) -> Mapping[str, Path]:
    return {path.stem: path for path in toml_files(BUNDLED / _SHELVES[kind])}


def own_folder(kind: str) -> Path:
    """Return the user's folder for a kind of file: "map", "encounter", "sheet" or "rules"."""
    return home() / f"{kind.removesuffix('s')}s"


def own_files(kind: str) -> list[Path]:
    return toml_files(own_folder(kind))


def shelf(kind: str) -> dict[str, Path]:
    """Return every file of a kind that can be found by name, keyed by that name.

    One of the user's hides a bundled one of the same name.
    """
    own = {path.stem: path for path in own_files(kind)}
    hidden = set(map(as_key, own))
    return {name: path for name, path in bundled(kind).items() if as_key(name) not in hidden} | own


def toml_files(folder: Path) -> list[Path]:
    """List a folder's TOML files, without the hidden ones that editors and other systems leave."""
    with suppress(OSError, ValueError):
        named = (path for path in folder.iterdir() if path.suffix.casefold() == ".toml")
        return sorted(path for path in named if path.name[0] != "." and not path.is_dir())
    return []


def file_stem(name: str) -> str:
    """Turn the name of a fighter, a map or an encounter into a file's stem, which may be empty."""
    # In some locales, not every letter can be in a file's name.
    encoding = sys.getfilesystemencoding()
    name = name.casefold().encode(encoding, "ignore").decode(encoding)
    stem = re.sub(r"[\W_]+", "-", re.sub("['\u2019]", "", name)).strip("-")[:50].rstrip("-")
    # Windows keeps these names for devices, whatever the suffix, and folders move between systems.
    return f"{stem}-1" if re.fullmatch(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]", stem) else stem


def kind_of(table: Mapping[str, Any]) -> str:
    """Tell from a file's keys what kind it is: one of KINDS, or "rules".

    Whatever is none of the others is taken for a sheet.
    """
    keys = {tidy_key(key): value for key, value in table.items()}
    if keys.keys() & {"map", "fighter", "ruleset"}:
        return "encounter"
    if "legend" in keys or any(
        isinstance(v, str) and (k in ("terrain", "grid") or "\n" in v.strip())
        for k, v in keys.items()
        if k not in ("about", "notes")
    ):
        return "map"
    tables = {key for key, value in keys.items() if isinstance(value, dict) or "." in key}
    carries_rows = tables <= {"traits", "rules"} and keys.keys() - tables - {"about", "modules"}
    # No rule is a bare Attribute, so this is a sheet, whatever other tables it has by mistake.
    has_attributes = (keys.keys() - tables) & {"strength", "dexterity", "stamina"}
    is_rules = ((tables and not carries_rows) or "modules" in keys) and not has_attributes
    return "rules" if is_rules else "sheet"


def is_even_version(path: Path) -> bool:
    return path.stem.endswith(EVEN) and is_bundled(path)


@record
class Blurb:
    key: str
    name: str
    about: str


def blurb_of(path: Path) -> Blurb:
    """Read a file's name and description. Raises BadInput for a file that is not TOML."""
    table = {as_key(key): value for key, value in outline(path).items()}
    name, about = (clean(str(table.get(key, ""))) for key in ("name", "about"))
    return Blurb(path.stem, name or clean(path.stem), about)


def find(kind: str, name: str, folder: Path = Path(), *, other_than: Path | None = None) -> Path:
    """Find a file from `folder`, or else the user's own or the bundled one of that name.

    A file that names one of its own name means the next, which `other_than` says.
    """
    for path in _candidates(kind, name.strip(), folder):
        if not (other_than and path.resolve() == other_than.resolve()):
            return path
    names = shelf(kind)
    hint = suggest(name, [*names, *(path.name for path in toml_files(folder))])
    raise BadInput(f'There is no file or bundled {kind} "{name}".{hint or suggest(name, names)}')


def _candidates(kind: str, name: str, folder: Path) -> Iterator[Path]:
    # A path written on Windows should work anywhere, whatever the case of its letters.
    forward = name.replace("\\", "/")
    for spelling in (name, forward, f"{forward}.toml"):
        if _is_file(path := folder / _expanded(spelling)):
            yield path
    for spelling in (forward, f"{forward}.toml"):
        if _is_file(path := _recased(folder / _expanded(spelling))):
            yield path
    # Bundled encounters stay as they were made, whatever the user has copied and changed.
    own = [] if folder.is_relative_to(BUNDLED / "data") else own_files(kind)
    # A name with its suffix is a file's, so a bundled one must not stand in if that is missing.
    yield from (path for path in own if as_key(name) in (as_key(path.stem), as_key(path.name)))
    yield from (path for stem, path in bundled(kind).items() if as_key(stem) == as_key(name))


def _expanded(spelling: str) -> str:
    with suppress(ValueError):
        return os.path.expanduser(spelling)  # noqa: PTH111 (Path's raises on ~nobody)
    return spelling


def _is_file(path: Path) -> bool:
    return os.path.exists(path) and not path.is_dir()  # noqa: PTH110 (Path's raises on long names)


def _recased(path: Path) -> Path:
    """Return the path in the letter case that it has on disk, if only one spelling fits."""
    found = Path(path.anchor)
    with suppress(OSError, ValueError):
        for part in path.parts[bool(path.anchor) :]:
            if not (found / part).exists():
                (part,) = (p.name for p in found.iterdir() if p.name.casefold() == part.casefold())
            found /= part
        return found
    return path


@contextmanager
def without_paths(what: str, *, hiding: bool) -> Iterator[None]:
    """If `hiding`, keep a file's problems, which name paths, from somebody who is not the host."""
    try:
        yield
    except BadInput:
        if not hiding:
            raise
        raise BadInput(f'{what} has a problem. "tactic check" on the host will name it.') from None


def home() -> Path:
    if chosen := os.environ.get("TACTIC_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("tactic", appauthor=False)


def saves_folder() -> Path:
    return home() / "saves"


def unfinished_saves(most: int) -> list[tuple[Path, str]]:
    """List the newest saves that can be gone on with, and the title of each one's first scene.

    No line is parsed, so that the start screen opens quickly.
    """
    found = []
    for path in recent_saves():
        with suppress(OSError, ValueError), path.open("rb") as file:
            title = re.search(rb'"title":("(?:[^"\\]|\\.)*")', file.read(1000))
            file.seek(max(path.stat().st_size - 50_000, 0))
            latest = [line for line in file if not line.startswith((b'{"play_as"', b'{"said"'))][
                -1:
            ]
            is_over = any(b'"result":{' in line for line in latest)
            if title and (not is_over or _is_between_scenes(path.read_bytes())):
                found.append((path, clean(json.loads(title[1]))))
        if len(found) == most:
            break
    return found


def _is_between_scenes(save: bytes) -> bool:
    """Say whether a fight that is over names a next scene, or has a table's invitations."""
    starts = ((save.rfind(key), len(key)) for key in (b'"next":"', b'"table":"'))
    return any(start >= 0 and not save.startswith(b'"', start + key) for start, key in starts)


def recent_saves() -> list[Path]:
    """List the user's own saves, newest first."""
    found = filter(Path.is_file, saves_folder().glob("*.jsonl"))
    return sorted(found, key=lambda path: path.stat().st_mtime, reverse=True)
