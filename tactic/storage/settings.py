"""The settings file: reading what is sound in it, and changing a key at a time."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from tactic.core.errors import BadInput
from tactic.core.words import as_key, clean
from tactic.storage.models import FileModel, parse_sound
from tactic.storage.preferences import Colours, Settings, ThemeName, Zoom
from tactic.storage.problems import Problems
from tactic.storage.text import read_text, read_toml, tidy_key
from tactic.storage.writing import write_whole

FORMAT = 1
_USUAL = Settings()


def _worded(value: Any) -> str:
    word = as_key(str(value))
    if re.fullmatch("true_?colou?r|24_?bit", word):
        return "truecolor"
    return "colour-blind" if re.fullmatch("colou?r_?blind(_safe)?", word) else word


_Word = BeforeValidator(_worded)


class SettingsFile(FileModel):
    format: int = FORMAT
    theme: Annotated[ThemeName, _Word] = _USUAL.theme
    colours: Annotated[Colours, _Word] = _USUAL.colours
    ascii: bool = _USUAL.ascii
    zoom: Annotated[Zoom, _Word] = _USUAL.zoom
    animation: bool = _USUAL.animation
    explain: bool = _USUAL.explain
    keys: dict[str, Any] = Field(
        default_factory=dict, json_schema_extra={"additionalProperties": {"type": "string"}}
    )


def read_settings(path: Path, problems: Problems) -> Settings:
    """Read the settings file, adding its faults to `problems`.

    A faulty setting keeps its usual value. Key bindings are not checked here.
    """
    with problems.under():
        table = read_toml(path)
        file, _ = parse_sound(SettingsFile, table, found := Problems())
        if file.format != FORMAT:
            newer = " It may be from a newer tactic." if file.format > FORMAT else ""
            raise BadInput(f"{path}: format: {file.format} should be {FORMAT}.{newer}")
        keys: dict[str, str] = {}
        for name, key in file.keys.items():
            if as_key(name) in keys:
                found.append(f"keys.{clean(name)}: This key is given twice. Keep one.")
            keys.setdefault(as_key(name), _key_named(str(key)))
        problems.extend(f"{path}: {problem}" for problem in found)
        pairs = tuple(keys.items())
        return Settings(
            file.theme, file.colours, file.ascii, file.zoom, file.animation, pairs, file.explain
        )
    return _USUAL


def _key_named(text: str) -> str:
    """Return the standard spelling of a key's name.

    `Ctrl-X` and `^X` are `ctrl+x`, and `Shift+X` is `X`.
    """
    text = text.strip() or text
    if len(text) == 1:
        return text
    name = re.sub(r"^((ctrl|control) ?[-+ ] ?|\^)", "ctrl+", text.casefold())
    if shifted := re.fullmatch(r"shift ?[-+ ] ?([a-z])", name):
        return shifted[1].upper()
    return " " if name == "space" else name


def write_settings(path: Path, values: Mapping[str, Any], keys: Mapping[str, str | None]) -> None:
    """Write settings and key bindings to the file, leaving the rest of it as it is written.

    A binding of None is removed.
    """
    import tomlkit
    from tomlkit.exceptions import TOMLKitError

    text = read_text(path) if path.exists() else ""
    try:
        document = tomlkit.parse(text.replace("\xa0", " ").rstrip("\n") + ("\n" if text else ""))
        _put(document, {"format": FORMAT, **values})
        if any(keys.values()) and _spelt(document, "keys") not in document:
            document["keys"] = tomlkit.table()
        # Of dotted keys that lie apart, tomlkit's view is good for only one removal.
        for name, key in keys.items():
            _put(document.get(_spelt(document, "keys"), {}), {name: "space" if key == " " else key})
    except TOMLKitError as error:
        raise BadInput(f"{path}: It cannot be rewritten: {error}.") from None
    write_whole(path, tomlkit.dumps(document).encode())


def _spelt(table: Mapping[str, Any], key: str) -> str:
    return next((own for own in table if tidy_key(own) == key), key)


def _put(table: Any, values: Mapping[str, Any]) -> None:
    for key, value in values.items():
        if value is None:
            table.pop(_spelt(table, key), None)
        else:
            table[_spelt(table, key)] = value
