"""Where bundled content and the user's own files are."""

import json
import os
import re
import tomllib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tactic.core.errors import BadInput, suggest
from tactic.core.words import as_key, clean

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the two root folders inside the package; a checkout has them beside it.
BUNDLED = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent
_SHELVES = {"map": "maps", "encounter": "data/encounters", "sheet": "data/sheets"}


def bundled(kind: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted((BUNDLED / _SHELVES[kind]).glob("*.toml"))}


@dataclass(frozen=True)
class Blurb:
    key: str
    name: str
    about: str


def blurbs(kind: str) -> list[Blurb]:
    tables = {key: tomllib.loads(path.read_text("utf-8")) for key, path in bundled(kind).items()}
    return [Blurb(key, table["name"], table["about"]) for key, table in tables.items()]


def find(kind: str, name: str, folder: Path = Path()) -> Path:
    """A file, looked for from `folder`, or else the bundled one of that name."""
    # A path written on Windows should work anywhere.
    for spelling in (name, name.replace("\\", "/"), f"{name}.toml"):
        path = folder / os.path.expanduser(spelling)  # noqa: PTH111 (Path's raises on ~nobody)
        if os.path.exists(path) and not path.is_dir():  # noqa: PTH110 (Path's raises on long names)
            return path
    shelf = bundled(kind)
    for stem, path in shelf.items():
        if as_key(stem) == as_key(name):
            return path
    nearby = [str(path.relative_to(folder)) for path in sorted(folder.glob("*.toml"))]
    hint = suggest(name, [*shelf, *nearby]) or suggest(name, shelf)
    raise BadInput(f'There is no file or bundled {kind} "{name}".{hint}')


def home() -> Path:
    if chosen := os.environ.get("TACTIC_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("tactic", appauthor=False)


def saves_folder() -> Path:
    return home() / "saves"


def unfinished_saves(most: int) -> list[tuple[Path, str]]:
    """The newest, with their titles. Only the ends of each are read, for a quick start screen."""
    found = []
    for path in recent_saves():
        with suppress(OSError, ValueError), path.open("rb") as file:
            title = re.search(rb'"title":("(?:[^"\\]|\\.)*")', file.read(1000))
            file.seek(max(path.stat().st_size - 50_000, 0))
            latest = [line for line in file if not line.startswith(b'{"play_as"')][-1:]
            if title and not any(b'"result":{' in line for line in latest):
                found.append((path, clean(json.loads(title[1]))))
        if len(found) == most:
            break
    return found


def recent_saves() -> list[Path]:
    """The user's own, newest first."""
    found = filter(Path.is_file, saves_folder().glob("*.jsonl"))
    return sorted(found, key=lambda path: path.stat().st_mtime, reverse=True)
