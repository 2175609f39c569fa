"""A power of one's own as the lines of a form, and the row of rules that they come to."""

import re
import tomllib
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from tactic.core.errors import BadInput
from tactic.core.words import as_key, spoken
from tactic.storage.rules.house_rules import written

Row = dict[str, Any]
# Several lines of the form may each add to these lists.
_ADDING_UP = ("do", "effects")


@dataclass(frozen=True)
class Part:
    """One line of the form. `read` turns its text into keys of the row, and `write` back."""

    label: str
    hint: str
    read: Callable[[str], Row]
    write: Callable[[Row], str]


def _figure(text: str) -> int | str:
    """Read a whole number. Anything else may be a formula, which the rules will check."""
    return int(text) if re.fullmatch(r"[+-]?[0-9]{1,9}", text) else text


def _plain(label: str, key: str, hint: str, read: Callable[[str], Any] = str) -> Part:
    return Part(label, hint, lambda text: {key: read(text)}, lambda row: str(row[key]))


def _matches(pattern: str, text: str, example: str) -> list[re.Match[str]]:
    found = [re.fullmatch(pattern, item.strip()) for item in text.split(",") if item.strip()]
    if not (found and all(found)):
        raise BadInput(f'Write it as in "{example}".')
    return [match for match in found if match]


def _read_price(text: str) -> Row:
    items = _matches(r"([0-9]{1,9}) +(\S.*)", text.replace(" and ", ","), "1 gnosis, 1 rage")
    return {"costs": {as_key(item[2]): int(item[1]) for item in items}}


def _write_price(row: Row) -> str:
    return ", ".join(f"{points} {spoken(pool)}" for pool, points in row["costs"].items())


def _read_roll(text: str) -> Row:
    traits, *difficulty = re.split(r"(?i) (?:at|difficulty) ", text, maxsplit=1)
    roll = {"roll": [as_key(trait) for trait in traits.split("+")]}
    return {**roll, "difficulty": _figure(difficulty[0].strip())} if difficulty else roll


def _write_roll(row: Row) -> str:
    difficulty = f" at {row['difficulty']}" if "difficulty" in row else ""
    return " + ".join(map(spoken, row["roll"])) + difficulty


def _read_damage(text: str) -> Row:
    item, *more = _matches(r"(\w+)(?: dic?e)?(?: +(\w+))?", text, "3 lethal")
    if more:
        raise BadInput('Give one sort of damage, as in "3 lethal".')
    return {"do": [{"damage": _figure(item[1])} | ({"type": as_key(item[2])} if item[2] else {})]}


def _outcome(label: str, verb: str, hint: str) -> Part:
    return Part(
        label,
        hint,
        lambda text: {"do": [{verb: _figure(text)}]},
        lambda row: str(row["do"][0][verb]),
    )


def _read_changes(text: str) -> Row:
    items = _matches(r"(\S.*?) *([+-][0-9]{1,9})", text, "strength +2, attack dice +1")
    targets = (re.sub("_(dice|difficulty|successes)$", r".\1", as_key(item[1])) for item in items)
    pairs = zip(targets, items, strict=True)
    return {"effects": [{"modify": target, "add": int(item[2])} for target, item in pairs]}


def _write_changes(row: Row) -> str:
    changes = (f"{spoken(each['modify'])} {each['add']:+d}" for each in row["effects"])
    return ", ".join(changes).replace(".", " ")


def _read_other_keys(text: str) -> Row:
    try:
        row: Row = tomllib.loads(f"row = {{ {text.rstrip(', ')} }}")["row"]
    except (tomllib.TOMLDecodeError, RecursionError):
        raise BadInput(
            'Write them as TOML, as in: limit = "once a fight", hostile = true'
        ) from None
    return row


PARTS = (
    _plain("Name", "name", "What the sheet and the menu call it."),
    _plain("Text", "text", "What it does, in your words. With nothing below, it is narrated."),
    _plain(
        "Takes", "action", "passive, free, interrupt (at any moment), move, attack or full.", as_key
    ),
    Part("Price", "Such as: 1 gnosis, 1 rage", _read_price, _write_price),
    Part("Roll", "Such as: wits + occult at 7", _read_roll, _write_roll),
    Part(
        "Resisted by",
        "What the target rolls against it, such as: willpower at 8",
        lambda text: {"resist": _read_roll(text)},
        lambda row: _write_roll(row["resist"]),
    ),
    _plain("Reach", "reach", "Yards to somebody else. Left empty, it is for its user.", _figure),
    _plain("Lasts", "cycles", "Cycles, counting this one. Left empty, the whole fight.", _figure),
    Part(
        "Changes",
        "While it lasts, such as: strength +2, attack dice +1",
        _read_changes,
        _write_changes,
    ),
    Part(
        "Damage",
        "Dice, such as: 3 lethal",
        _read_damage,
        lambda row: f"{row['do'][0]['damage']} {row['do'][0].get('type', '')}".strip(),
    ),
    _outcome("Heals", "heal", 'Levels. After a roll, it may be the word "successes".'),
    _outcome("Gives", "apply", "A condition, such as prone, stunned or blinded."),
    Part(
        "Other keys",
        'Any key of a power, as TOML. Such as: like = "might of thor", limit = "once a fight"',
        _read_other_keys,
        lambda row: written([row]).strip("[ ]")[1:-1].strip(),
    ),
)


def row_from(texts: Mapping[str, str]) -> Row:
    """Return the row that the form's texts, by label, come to. Raises BadInput."""
    row: Row = {}
    for part in (part for part in PARTS if texts.get(part.label, "").strip()):
        try:
            keys = part.read(texts[part.label].strip())
        except BadInput as error:
            raise error.within(part.label) from None
        for key, value in keys.items():
            if key in row and not (key in _ADDING_UP and isinstance(value, list)):
                raise BadInput(f"{part.label}: A line above gives {key} already.")
            row[key] = row[key] + value if key in row else value
    return row


def texts_of(row: Row) -> dict[str, str]:
    """Return the form's texts for a row. What no line can hold exactly goes to the last."""
    rest, texts = dict(row), {}
    for part in PARTS:
        with suppress(BadInput, LookupError, TypeError, ValueError, AttributeError):
            keys = part.read(text := part.write(rest))
            if keys and (left := _without(rest, keys)) is not None:
                texts[part.label], rest = text, left
    return texts


def _without(row: Row, keys: Row) -> Row | None:
    """Return what is left of a row once these keys are taken, or None if it does not have them."""
    left = dict(row)
    for key, value in keys.items():
        had = left.pop(key, None)
        if had != value and not (key in _ADDING_UP and had[: len(value)] == value):
            return None
        left |= {key: had[len(value) :]} if had != value else {}
    return left
