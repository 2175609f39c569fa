"""Reading files as people really save them: any usual encoding, any case and spacing of keys."""

import codecs
import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from tactic.core.errors import BadInput
from tactic.core.words import as_key, clean
from tactic.files.problems import Problems

LARGEST_TEXT = 5_000_000
FIGHTER_HEADER = re.compile(r"\[\[[ \t]*fighters?[ \t]*\]\]", re.IGNORECASE)

_DEEPEST = 20
_LAYER = re.compile(r'^(terrain|heights) *= *"""[^"]*"""', re.MULTILINE)
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SYNONYMS = {
    "armour": "armor",
    "colors": "colours",
    "manoeuvres": "maneuvers",
    "fighters": "fighter",
    "weapon": "weapons",
    "power": "powers",
    "maneuver": "maneuvers",
    "specialities": "specialties",
    "height": "heights",
}


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"{path}: It cannot be read: {error.strerror}.") from None
    if len(content) > limit:
        raise BadInput(f"{path}: The file is over the limit of {limit // 1_000_000} MB.")
    return content


def decode(content: bytes) -> str:
    """Text with plain newlines and no byte-order mark."""
    encoding = next((name for mark, name in _MARKS if content.startswith(mark)), "utf-8")
    if encoding == "utf-8" and b"\0" in content[:2]:
        encoding = "utf-16-le" if content[0] else "utf-16-be"
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError:
        text = _guess(content)
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def _guess(content: bytes) -> str:
    # Detection is unreliable on a few accented names, which are nearly always Windows-1252.
    western = content.decode("cp1252", errors="replace")
    # Other alphabets come out as runs of different letters; a row of cars on a map does not.
    runs = re.findall(r"[^\x00-\x7f]{4,}", western)
    if "\ufffd" not in western and all(len(set(run)) < 3 for run in runs):
        return western
    from charset_normalizer import from_bytes

    best = from_bytes(content).best()
    return western if best is None else str(best)


def read_text(path: Path) -> str:
    return decode(read_bytes(path, LARGEST_TEXT))


def read_toml(path: Path) -> dict[str, Any]:
    # Headers in two spellings would make two lists, and lose the fighters' order.
    text = FIGHTER_HEADER.sub("[[fighter]]", read_text(path).replace("\xa0", " "))
    try:
        return _table_in(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path}: {_syntax_problem(text, error)}") from None


def outline(path: Path) -> dict[str, Any]:
    """The file without its layers, which on a large map are slow to read."""
    with suppress(ValueError, RecursionError):
        return _table_in(_LAYER.sub(r'\1 = ""', read_text(path)))
    return read_toml(path)


def _table_in(text: str) -> dict[str, Any]:
    table = tomllib.loads(text)
    _refuse_monsters(table)
    return table


def _refuse_monsters(value: Any, depth: int = 0) -> None:
    """tomllib lets through values that Python cannot print or walk."""
    if depth > _DEEPEST:
        raise ValueError(f"tables and lists go over {_DEEPEST} deep")
    if isinstance(value, int) and value.bit_length() > 64:
        raise ValueError("a number is too long")
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            _refuse_monsters(item, depth + 1)


def _syntax_problem(text: str, error: Exception) -> str:
    place = re.search(r" \(at line (\d+), column \d+\)", str(error))
    if not place:
        open_ended = " Close the last quote or bracket." * ("end of document" in str(error))
        return f"This is not valid TOML: {error}.{open_ended}"
    line = text.split("\n")[int(place[1]) - 1].strip()
    hint = ""
    if re.search("[\u201c\u201d\u2018\u2019]", line):
        hint = ' Use straight quotes (").'
    elif "overwrite" in str(error) or "twice" in str(error):
        hint = " The key is given twice."
    elif "\\" in line:
        hint = " Write / for \\ in a path."
    elif re.search(r"=\s*\[?\s*[A-Za-z]", line):
        hint = " Put text in double quotes, and write true and false in lower case."
    reason = str(error).replace(place[0], "")
    return f"line {place[1]}: This is not valid TOML ({reason}): {line[:60]}.{hint}"


def tidy_key(key: str) -> str:
    return _SYNONYMS.get(as_key(key), as_key(key))


def tidy_keys(table: Mapping[str, Any], problems: Problems | None = None) -> dict[str, Any]:
    """A key given twice goes in `problems`; without them, it raises BadInput."""
    tidy: dict[str, Any] = {}
    twice = Problems() if problems is None else problems
    for key, value in table.items():
        if tidy_key(key) in tidy:
            twice.append(
                f"{clean(key)}: This key is given twice, in different spellings. Keep one."
            )
        tidy.setdefault(tidy_key(key), value)
    if problems is None:
        twice.refuse()
    return tidy
