"""What a ruleset's models say of each dotted key, and checking one value against them."""

import json
from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches
from fnmatch import fnmatchcase
from functools import cache, cached_property, partial
from importlib import import_module
from typing import Any, cast

from pydantic import BaseModel, ValidationError

from tactic.core.engine.ruleset import Ruleset
from tactic.core.errors import BadInput, suggest
from tactic.core.rulebook import Rules, Value
from tactic.core.words import as_key, clean
from tactic.effects.key_types import Facts, OneOf
from tactic.rules import PACKAGES
from tactic.storage.rules.bundled_rules import (
    bundled_rules,
    module_name,
    modules,
    sources_in,
)
from tactic.storage.rules.complaints import complaint
from tactic.storage.rules.flat_keys import for_ruleset
from tactic.storage.rules.keys import Key, children_of, keys_of


class Catalogue:
    """A key of a row is `table.row.column`, and a column may have parts: `requires.brawl`."""

    def __init__(self, game: Ruleset) -> None:
        self.game, self.defaults = game, bundled_rules(game)
        self.model: type[BaseModel] = import_module(f"{PACKAGES[game.name]}.schema").Rules
        self._root = Key("", Facts(), self.model)

    def _path(self, key: str) -> list[Key]:
        """Return the tables that a dotted key leads through, and its end; none for a wrong key."""
        path = [self._root]
        for part in key.split("."):
            children = children_of(path[-1])
            if (child := children.get(part) or children.get("*")) is None:
                return []
            path.append(child)
        return path[1:]

    def about(self, key: str) -> Key | None:
        path = self._path(key)
        return path[-1] if path and not children_of(path[-1]) else None

    def meaning(self, key: str) -> str:
        table, row, _ = split_key(key)
        if table == "modules" and row in modules():
            return modules()[row].about.rstrip(".")
        about = self.about(key)
        return about.means if about else "There is no such rule"

    def source(self, key: str) -> str:
        """Say whether a bundled value is from a rule text, the published game, or a ruling."""
        about, particular = self.about(key), sources_in(self.game.rule_files).items()
        fitting = [source for pattern, source in particular if fnmatchcase(key, pattern)]
        return fitting[-1] if fitting else about.facts.source if about else "ruling"

    def choices(self, key: str, rules: Rules) -> tuple[str, ...]:
        about = self.about(key)
        one_of = about.one_of if about and about.holds is not dict else OneOf()
        return rules.names(one_of.table) if one_of.table else one_of.words

    @cached_property
    def tables(self) -> dict[str, tuple[str, ...]]:
        """Return the tables that users can add rows to, with their bundled rows."""
        tables = keys_of(self.model)
        return {name: self.defaults.rows(name) for name in tables if tables[name].facts.open}

    def columns(self, table: str) -> dict[str, Key]:
        """Return the keys that any row of a table may have."""
        row = self._path(f"{table}.*")
        keys = children_of(row[-1]) if row else {}
        return {n: k for n, k in keys.items() if not (k.facts.fixed or k.facts.bundled_only)}

    def needed(self, table: str, row: Mapping[str, Any]) -> list[str]:
        """List the keys that a new row must have. One that is `like` another needs no more."""
        columns, kind = self.columns(table), as_key(str(row.get("kind", "")))
        if "like" in row and "like" in columns:
            return []
        return [n for n, k in columns.items() if k.facts.needed or kind in k.facts.needed_for]

    def names_in(self, table: str, added: Collection[str]) -> tuple[str, ...]:
        """List a table's rows, with those that are `added`. A pool can be rolled as a trait."""
        if table == "rulesets":
            return tuple(PACKAGES)
        more = (row.partition(".")[2] for row in sorted(added) if row.startswith(f"{table}."))
        pools = self.names_in("pools", added) if table == "traits" else ()
        return tuple(dict.fromkeys((*self.defaults.names(table), *more, *pools)))

    def has(self, key: str, added: Collection[str] = ()) -> bool:
        """Say whether there is such a key, among the bundled rows or the `added` ones."""
        about, (table, row, _) = self.about(key), split_key(key)
        if about is None or key in self.defaults.values:
            return about is not None
        if about.facts.bundled_only or about.facts.fixed:
            return False
        if about.facts.keys_from:
            named = key.rpartition(".")[2] in self.names_in(about.facts.keys_from, added)
            return named and (row in self.defaults.rows(table) or f"{table}.{row}" in added)
        return row in self.defaults.rows(table) or f"{table}.{row}" in added

    def rows_added_by(self, keys: Iterable[str]) -> set[str]:
        """Return the rows, as `table.row`, that the keys are in and that are not bundled."""
        return {
            f"{table}.{row}"
            for table, row, column in map(split_key, keys)
            if table in self.tables and row not in self.tables[table] and self.is_row(table, column)
        }

    def is_row(self, table: str, column: str) -> bool:
        """Say whether a key with this column, or with none, has the right shape for the table.

        A row of `traits` is a bare number, and any other has columns.
        """
        return bool(column) == bool(self.columns(table))

    def in_library(self, key: str) -> Any:
        """Return the library's value for a key; None if it has none."""
        table, row, _ = split_key(key)
        library = self.defaults.library
        if library is None or table not in library.tables_of.get(row, ()):
            return None
        return library.keys_of(table, row).get(key)

    def checked(self, key: str, value: Any, added: Collection[str] = ()) -> Value:
        """Return a value as the rules keep it. Raises BadInput."""
        about = self.about(key)
        if about is None or not self.has(key, added):
            raise BadInput(f"{self.game.name} has no such rule.{self._nearest(key, added)}")
        if about.facts.fixed:
            if str(value).casefold() != str(self.defaults.values[key]).casefold():
                hint = " A map's [legend] can add symbols." if key.startswith("terrain.") else ""
                raise BadInput(f"This cannot be changed.{hint}")
            return cast("Value", self.defaults.values[key])
        value = clean(value) if isinstance(value, str) and about.holds is not dict else value
        try:
            sound = about.adapter.validate_python(
                value, context=partial(self.names_in, added=added)
            )
        except ValidationError as error:
            raise BadInput(complaint(error, key, about, self.defaults.values.get(key))) from None
        if about.holds is dict:
            sound = tuple(
                part.model_dump(exclude_unset=True, by_alias=True, warnings=False) for part in sound
            )
            sound = tuple(json.loads(json.dumps(sound)))
        return cast("Value", for_ruleset(sound, self.game.name))

    def _nearest(self, key: str, added: Collection[str]) -> str:
        table, row, column = split_key(key)
        parent, _, last = key.rpartition(".")
        inside = self._path(parent) if "." in column else []
        if table == "fighter":
            return ' Put it on their sheet, or give it to "tactic sim" after --vary.'
        if table == "modules" and row in modules():
            return f" That module is for {', '.join(modules()[row].rulesets)}."
        if table == "modules":
            return suggest(row, map(module_name, modules()))
        if column.startswith("cost."):
            return f' Did you mean "costs{column.removeprefix("cost")}"?'
        if table in ("pools", "traits") and table in self.tables and not self.is_row(table, column):
            return f' Write it as "{table}.{row}{".rating" if table == "pools" else ""} = N".'
        if inside:
            table_of_names = inside[-1].facts.keys_from
            names = (
                self.names_in(table_of_names, added) if table_of_names else children_of(inside[-1])
            )
            near = get_close_matches(last, names, n=1)
            whole_name = f"{column.rpartition('.')[0]}.{near[0]}" if near else ""
            hint = f' Did you mean "{whole_name}"?' if near else suggest(last, names)
            if table_of_names == "pools" and not near:
                hint += f" [pools.{last}] would add one."
        elif column and (whole := self._path(key)):
            parts = [name for name in children_of(whole[-1]) if name != "*"] or ["NAME"]
            hint = (
                f" It is a table, as in {column} = {{ {parts[0]} = ... }}."
                if children_of(whole[-1])
                else ""
            )
        elif column and table in self.tables and row not in self.tables[table]:
            hint = suggest(column, self.columns(table))
        elif column and table in self.tables:
            hint = suggest(key, (f"{table}.{row}.{name}" for name in self.columns(table)))
        else:
            hint = suggest(key, self.defaults.values)
        if (
            row
            and not column
            and table in self.tables
            and get_close_matches(row, self.columns(table))
        ):
            hint = f" Put its keys under a name, as in [{table}.my_own]."
        return hint or f' "tactic rules {self.game.name}" lists them.'


def split_key(key: str) -> tuple[str, str, str]:
    table, row, column = (*key.split(".", 2), "", "")[:3]
    return table, row, column


@cache
def catalogue(game: Ruleset) -> Catalogue:
    return Catalogue(game)
