"""Keeping an encounter's goals and events on the same fighters and zones when names change."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from tactic.core.engine.state import State
from tactic.core.errors import BadInput, Refused
from tactic.core.storyteller.orders import plural
from tactic.core.words import as_key, clean
from tactic.editing.encounter.cast import Cast, Member
from tactic.editing.encounter.prepared import Prepared
from tactic.editing.files.keyed import value_of
from tactic.editing.files.rewriting import with_all
from tactic.storage.encounters.scene_files import read_ruling
from tactic.storage.models import listed

FIGHTER_KEYS, ZONE_KEYS = ("who", "drop", "out"), ("reach", "hold", "enters")


def renamings(old: Cast, new: Cast) -> dict[str, str]:
    """Return the new name of each fighter and group whose name one change has made wrong.

    A fighter who is removed keeps their name, so that what names them is seen to be broken. If
    the next of their group has taken that name, they are given one that nobody has.
    """
    before, after = _entries(old), _entries(new)
    names: dict[str, str] = {}
    # A whole entry that is added, removed or taken apart changes nobody's name.
    for was, now in zip(before, after, strict=True) if len(before) == len(after) else ():
        if len(now) < len(was):
            pairs = enumerate(zip(was[0].spots, now[0].spots, strict=False))
            gone = was.pop(next((n for n, (a, b) in pairs if a != b), -1)).name
            if any(member.name == gone for member in now):
                names[gone] = f"{gone} (removed)"
        names |= {a.name: b.name for a, b in zip(was, now, strict=False)}
        if was[0].number is not None and now[0].number is not None:
            first, second = (each[0].name.rpartition(" ")[0] for each in (was, now))
            names |= {first: second, plural(first.casefold()): plural(second.casefold())}
    return {name: other for name, other in names.items() if name != other}


def _entries(cast: Cast) -> list[list[Member]]:
    return [list(group) for _, group in groupby(cast.members, lambda member: member.place)]


def following(text: str, old: Prepared, names: Mapping[str, str], keys: Sequence[str]) -> str:
    """Return the text with new names under these keys of its goals and events.

    Fighters' names change in rulings too, and in the words for the players.
    """
    by_key, changes = {as_key(name): new for name, new in names.items()}, {}
    for plan in old.plans:
        wanted: dict[str, Any] = {key: _names(value_of(plan.keys, key), by_key) for key in keys}
        if keys == FIGHTER_KEYS:
            wanted |= {key: _prose(value_of(plan.keys, key), names) for key in ("text", "say")}
            lines = value_of(plan.keys, "rulings")
            wanted["rulings"] = (
                [_ruling(old.state, line, names) for line in lines]
                if isinstance(lines, list)
                else _ruling(old.state, lines, names)
            )
        changes[plan.place] = {k: v for k, v in wanted.items() if v != value_of(plan.keys, k)}
    return with_all(text, changes)


def _names(given: Any, by_key: Mapping[str, str]) -> Any:
    if not isinstance(given, str | list):
        return given
    old = [str(name).strip() for name in listed(given)]
    new = [by_key.get(as_key(name), name) for name in old]
    return given if new == old else new[0] if isinstance(given, str) and not new[1:] else new


def _prose(given: Any, names: Mapping[str, str]) -> Any:
    """Change names in a sentence. One that has only gained a number reads better as it was."""
    changed = [name for name, new in names.items() if new != f"{name} 1"]
    if not (isinstance(given, str) and changed):
        return given
    longest_first = "|".join(map(re.escape, sorted(changed, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)({longest_first})(?!\w| \d+\b)", lambda found: names[found[0]], given)


def _ruling(state: State, line: Any, names: Mapping[str, str]) -> Any:
    try:
        ruling, values = read_ruling(state, clean(line)) if isinstance(line, str) else (None, [])
    except (BadInput, Refused):
        return line
    if ruling is None:
        return line
    # A field names fighters if it offers them, so a terrain or a side of the same name is safe.
    everybody = set(state.fighters)
    new = [
        names.get(value, value) if everybody & set(field.offers(state, values[:place])) else value
        for place, (field, value) in enumerate(zip(ruling.fields, values, strict=True))
    ]
    return line if new == values else f"{ruling.verb} {ruling.line(new)}"
