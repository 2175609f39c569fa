"""Each ruleset's keys with their meanings, and the house rules that change them."""

import math
import tomllib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, cast

from tactic.core.board import Board
from tactic.core.errors import BadInput, suggest
from tactic.core.record import replace
from tactic.core.rulebook import Rules, Value
from tactic.core.ruleset import Ruleset
from tactic.core.state import State
from tactic.core.words import as_key, clean
from tactic.files.folders import BUNDLED
from tactic.files.text import read_toml
from tactic.rules import ruleset_named

_SPELLINGS = {"armour": "armor", "defense": "defence"}
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(frozen=True)
class Change:
    """One house rule as it was written, and where."""

    key: str
    value: Any
    place: str


@dataclass(frozen=True)
class Catalogue:
    defaults: Rules
    patterns: Mapping[str, Mapping[str, Any]]

    def about(self, key: str) -> dict[str, Any]:
        """What the data says of a key. A pattern overrides those written above it."""
        parts = key.split(".")
        merged: dict[str, Any] = {}
        for pattern, facts in self.patterns.items():
            wanted = pattern.split(".")
            if len(wanted) == len(parts) and all(map(_fits, wanted, parts)):
                merged.update(facts)
        return merged

    def example(self, key: str, added: Collection[str] = ()) -> Value | None:
        """A value of the key's type; None if there is no such key, even in the `added` rows."""
        if key in self.defaults.values:
            return cast("Value", self.defaults.values[key])
        table, _, row = key.rpartition(".")[0].rpartition(".")
        exists = row in self.defaults.rows(table) or f"{table}.{row}" in added
        example = self.about(key).get("optional") if exists else None
        return tuple(example) if isinstance(example, list) else example

    def rows_added_by(self, keys: Iterable[str]) -> set[str]:
        """A row is new only with the key that `founds` one, so a misspelt name is an error."""
        return {key.rpartition(".")[0] for key in keys if self.about(key).get("founds")}


def _fits(wanted: str, part: str) -> bool:
    return wanted in ("*", part)


def flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, tuple(value) if isinstance(value, list) else value


@cache
def _data(name: str) -> dict[str, Any]:
    return tomllib.loads((BUNDLED / "data" / "rules" / f"{name}.toml").read_text("utf-8"))


@cache
def catalogue(*files: str) -> Catalogue:
    values: dict[str, Value] = {}
    patterns: dict[str, Any] = {}
    for name in files:
        table = dict(_data(name))
        patterns.update(table.pop("about"))
        values.update(flatten(table))
    return Catalogue(Rules(values), patterns)


def rule_key(text: str) -> str:
    return ".".join(_SPELLINGS.get(as_key(part), as_key(part)) for part in text.split("."))


def changes_in(table: Mapping[str, Any], place: str) -> list[Change]:
    return [Change(rule_key(key), value, place) for key, value in flatten(table)]


def read_house_rules(path: Path) -> list[Change]:
    """The keys may stand alone, or under [rules] as they do in an encounter."""
    changes = changes_in(read_toml(path), str(path))
    return [Change(c.key.removeprefix("rules."), c.value, c.place) for c in changes]


def written(value: object) -> str:
    """As it would be typed after --set."""
    if isinstance(value, tuple | list):
        return ", ".join(map(str, value))
    return (
        str(value).lower() if isinstance(value, bool) else "none" if value is None else str(value)
    )


def house_rules_text(values: Mapping[str, Value], meanings: Mapping[str, str]) -> str:
    import tomlkit

    def entry(key: str) -> str:
        name, value = tomlkit.key(key.split(".")), tomlkit.item(values[key])
        return f"# {meanings[key]}\n{name.as_string()} = {value.as_string()}\n"

    return "\n".join(map(entry, values))


def parse_setting(text: str) -> Change:
    key, equals, value = text.partition("=")
    if not (equals and key.strip()):
        raise BadInput(f'--set {text}: Write it as KEY=VALUE, such as "forms.hispo.steps=7".')
    return Change(rule_key(key), value.strip().strip("\"'"), "--set")


def house_rules(ruleset: Ruleset, changes: list[Change], base: Rules | None = None) -> Rules:
    """The rules with the changes made, the last one winning. Raises BadInput with every fault."""
    book = catalogue(*ruleset.rule_files)
    base = base or book.defaults
    if not changes:
        return base
    values = dict(base.values)
    problems: list[str] = []
    added = book.rows_added_by(
        [*values.keys() - book.defaults.values.keys(), *(c.key for c in changes)]
    )
    for change in changes:
        try:
            values[change.key] = checked(book, change.key, change.value, ruleset.name, added)
        except BadInput as error:
            problems += error.within(f"{change.place}: {clean(change.key)}").problems
    rules = Rules(values)
    if problems := problems or [f"{changes[-1].place}: {p}" for p in ruleset.problems(rules)]:
        raise BadInput(*problems)
    return rules


def under_way_with(
    state: State, changes: Sequence[Change], ruleset: str | None, place: str
) -> State:
    """A fight that has begun, with house rules. The same state if they change nothing."""
    if ruleset and ruleset_named(ruleset) is not state.ruleset:
        raise BadInput(f"{place}: This fight is under way in {state.ruleset.name}, and stays so.")
    book = catalogue(*state.ruleset.rule_files)
    if late := [change for change in changes if book.about(change.key).get("at_setup")]:
        why = "This rule fills in sheets, so it cannot change in a fight that is under way."
        raise BadInput(*(f"{change.place}: {change.key}: {why}" for change in late))
    rules = house_rules(state.ruleset, list(changes), state.rules)
    return (
        state
        if rules == state.rules
        else replace(state, rules=rules, board=Board(state.board.map, rules))
    )


def checked(book: Catalogue, key: str, value: Any, game: str, added: Collection[str] = ()) -> Value:
    example, facts = book.example(key, added), book.about(key)
    if example is None:
        hint = suggest(key, book.defaults.values) or f' "tactic rules {game}" lists them.'
        if book.about(f"{key.rpartition('.')[0]}.action").get("founds") and "optional" in facts:
            hint += ' A new power needs an "action".'
        raise BadInput(f"{game} has no such rule.{hint}")
    if facts.get("fixed") and value != example:
        raise BadInput("This cannot be changed. A map's [legend] can add symbols.")
    if "names" in facts:
        facts["choices"] = book.defaults.rows(facts["names"])
    if not isinstance(example, tuple):
        return cast("Value", _single(value, example, facts))
    if isinstance(value, str):
        value = [word.strip(" \"'") for word in value.strip("[]").split(",") if word.strip()]
    items = value if isinstance(value, list | tuple) else [value]
    if not items and "choices" not in facts:
        raise BadInput("The list should not be empty.")
    return tuple(_single(item, example[0] if example else "", facts) for item in items)


def _single(value: Any, example: Value, facts: Mapping[str, Any]) -> Any:
    text = clean(str(value))
    if isinstance(example, bool):
        if text.casefold() not in _FLAGS:
            raise BadInput(f'"{text}" should be true or false.')
        return _FLAGS[text.casefold()]
    if isinstance(example, str):
        choices = {as_key(choice): choice for choice in facts.get("choices", ())}
        if choices and as_key(text) not in choices:
            raise BadInput(f'It cannot be "{text}".{suggest(text, choices.values())}')
        return choices.get(as_key(text), text)
    whole = isinstance(example, int)
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not math.isfinite(number) or (whole and not number.is_integer()):
        raise BadInput(f'"{text}" should be a {"whole " * whole}number, such as {example}.')
    low, high = facts.get("min", 0), facts.get("max", 999)
    if not low <= number <= high:
        raise BadInput(f"{text} is outside its limits, {low} to {high}.")
    return int(number) if whole else number
