"""Changing keys in TOML text, and leaving its comments, order and spelling alone."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Item, Table

from tactic.core.errors import BadInput
from tactic.storage.text import tidy_key

# The keys and list places that lead to a table, as the file spells them.
Place = tuple[str | int, ...]

_DOOMED = "tactic_removes_this_table"
# A table's header with the comments above it, and the first part of its name.
_HEADER = re.compile(r"(?m)^(?:[ \t]*#.*\n)*[ \t]*\[\[?([^\]\[.,\n]+)[^\n,]*\][ \t]*(?:#.*)?$")


def spelt(table: Mapping[str, Any], key: str) -> str:
    """Return the user's own spelling of a key if the table has it, or else the key itself."""
    return next((own for own in table if key in (own, tidy_key(own))), key)


def table_at(root: Any, place: Place) -> Any:
    for step in place:
        root = root[step]
    return root


def leaves(value: Any, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from leaves(inner, (*place, key))
    elif isinstance(value, list) and value and all(isinstance(each, dict) for each in value):
        for number, inner in enumerate(value):
            yield from leaves(inner, (*place, number))
    else:
        yield place, value


def _line(parts: list[str], value: Any) -> str:
    # In an array, even a table is written on one line.
    holder = tomlkit.array()
    holder.append(value)
    return f"{tomlkit.key(parts).as_string()} = {holder.as_string()[1:-1]}\n"


def with_keys(text: str, place: Place, values: Mapping[str, Any]) -> str:
    """Return the text with keys set in the table at `place`.

    A value of None takes its key out. Keys are found in any spelling.
    """
    return with_all(text, {place: values})


def with_all(text: str, changes: Mapping[Place, Mapping[str, Any]]) -> str:
    if not any(changes.values()):
        return text
    document = _parsed(text)
    for place, values in changes.items():
        table = table_at(document, place)
        # New keys come last, since each hangs on the one before it.
        for key in sorted(values, key=lambda key: spelt(table, key) not in table):
            own, value = spelt(table, key), values[key]
            if own in table and value is None:
                del table[own]
            elif own in table:
                table[own] = value
            elif value is not None:
                _add(table, [key], value)
    return tomlkit.dumps(document)


def with_inner_key(text: str, place: Place, path: Sequence[str], value: Any) -> str:
    """Set or remove a key deep in the table at `place`, such as rules.powers.NAME.

    Tables are made on the way, and those that are left empty are removed.
    """
    wanted = tomllib.loads(text)
    own, inner = [], table_at(wanted, place)
    for key in path:
        own.append(spelt(inner, key))
        inner = inner[own[-1]] if isinstance(inner.get(own[-1]), dict) else {}
    _put_inside(table_at(wanted, place), own, value)
    # tomlkit misplaces keys in some layouts. The whole table is then written afresh, on one line.
    with suppress(ValueError, KeyError, TOMLKitError):
        document = _parsed(text)
        _put_inside(table_at(document, place), own, value)
        if tomllib.loads(new := tomlkit.dumps(document)) == wanted:
            return new
    bare = with_keys(text, place, {own[0]: None})
    return with_keys(bare, place, {own[0]: table_at(wanted, place).get(own[0])})


def _put_inside(table: Any, path: Sequence[str], value: Any) -> None:
    key, *rest = path
    if rest and isinstance(table.get(key), dict):
        _put_inside(table[key], rest, value)
        if not table[key]:
            del table[key]
    elif value is not None:
        for inner in reversed(rest):
            value = {inner: value}
        table[key] = value
    elif key in table:
        del table[key]


def with_dotted_key(text: str, name: str, key: str, value: Any, found: Place | None) -> str:
    """Set or remove `key` under the top table `name`. `found` is where the file has it now."""
    document = _parsed(text)
    if found:
        table = table_at(document, found[:-1])
        if value is None:
            del table[found[-1]]
        else:
            table[found[-1]] = value
        return tomlkit.dumps(document)
    if name not in document:
        text = f"{_spaced(text)}[{name}]\n"
    # Dotted keys cannot reopen a table that is written another way, but a quoted one always fits.
    for parts in (key.split("."), [key]):
        with suppress(ValueError, TOMLKitError):
            document = _parsed(text)
            _add(document[name], parts, value)
            tomllib.loads(new := tomlkit.dumps(document))
            return new
    raise BadInput(f"{key}: It cannot be added to [{name}] as that is written.")


def with_table_added(text: str, name: str, keys: Mapping[str, Any]) -> str:
    document = _parsed(text)
    tables = document.get(name)
    if isinstance(tables, Table):
        text = re.sub(rf"(?m)^\s*\[\s*(\"?{re.escape(name)}\"?)\s*\]", r"\n[[\1]]", text)
    elif tables is not None and not isinstance(tables, AoT):
        inline = tomlkit.inline_table()
        inline.update(keys)
        if isinstance(tables, list):
            tables.append(inline)
        else:
            document[name] = [tables, inline]
        return tomlkit.dumps(document)
    lines = "".join(_line([key], value) for key, value in keys.items())
    return _among_its_kind(text, name, f"[[{tomlkit.key(name).as_string()}]]\n{lines}")


def _among_its_kind(text: str, name: str, table: str) -> str:
    """Put a table after the last of its name, since tomlkit would gather scattered ones."""
    at_the_end = _spaced(text) + table
    headers = list(_HEADER.finditer(text))
    own = [place for place, found in enumerate(headers) if found[1].strip("\"' ") == name]
    if not own or own[-1] == len(headers) - 1:
        return at_the_end
    start = headers[own[-1] + 1].start()
    inside = _spaced(text[:start]) + table + "\n" + text[start:].lstrip("\n")
    # What looks like a header may be a line of some text.
    with suppress(ValueError):
        if tomllib.loads(inside) == tomllib.loads(at_the_end):
            return inside
    return at_the_end


def without_table(text: str, place: Place) -> str:
    """Return the text without the table at `place`.

    Comment lines stay, since tomlkit counts those above the next table as part of this one.
    """
    document = _parsed(text)
    table = table_at(document, place)
    if not isinstance(table, Table):
        del table_at(document, place[:-1])[place[-1]]
        return tomlkit.dumps(document)
    _doom(table)
    text = re.sub(rf"(?m)^\n?[^\n]*{_DOOMED}\n?", "", tomlkit.dumps(document))
    return text.rstrip("\n") + "\n"


def _doom(table: Table) -> None:
    """Empty a table, and mark its header and those of the tables in it for removal."""
    inner = [(key, item) for key, item in table.value.body if key is not None]
    for key, item in inner:
        if isinstance(item, Table) and not key.is_dotted():
            _doom(item)
        elif key in table:
            del table[key]
    table.comment(_DOOMED)


def _parsed(text: str) -> tomlkit.TOMLDocument:
    try:
        return tomlkit.parse(text if text.endswith("\n") or not text else text + "\n")
    except (ValueError, TOMLKitError) as error:
        raise BadInput(f"The file cannot be rewritten: {error}.") from None


def _spaced(text: str) -> str:
    return text.rstrip("\n") + "\n\n" if text.strip() else ""


def _add(table: Any, parts: list[str], value: Any) -> None:
    """Add a key right after the table's last one.

    tomlkit would put it below the comments on the next table.
    """
    headed = isinstance(table, Table) and not table.is_super_table()
    last = _last_value(table) if headed or isinstance(table, tomlkit.TOMLDocument) else None
    if last is None and not headed:
        table[".".join(parts)] = value
        return
    (table if last is None else last).trivia.trail += _line(parts, value)


def _last_value(table: Any) -> Item | None:
    last = None
    for key, item in (table.value if isinstance(table, Table) else table).body:
        if key is None or isinstance(item, AoT):
            continue
        if not isinstance(item, Table):
            last = item
        elif key.is_dotted():
            last = _last_value(item)
    return last
