"""The rule numbers in force, by dotted key."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import field
from functools import wraps
from typing import Any, Protocol, TypeVar, TypeVarTuple

from tactic.core.record import record
from tactic.core.words import as_key

Value = bool | int | float | str | tuple[Any, ...]

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


# One list of a sheet, or one word of a command, can hold rows of any of these tables.
NAMED_ALIKE = ("weapons", "powers", "maneuvers", "injuries", "xp")
# These keys hold words for people, which name no row.
_PROSE = ("text", "ruling", "name", "group", "why", "reason", "say", "tip", "plain")


class Library(Protocol):
    """Bundled rows that stay out of the rules until something names them."""

    @property
    def tables_of(self) -> Mapping[str, tuple[str, ...]]:
        """Return every row's name, with the tables that have a row of that name."""

    def keys_of(self, table: str, name: str) -> Mapping[str, Any]:
        """Return a row's values, by their whole dotted keys."""


@record
class Rules:
    """Values are checked when they are read from files, so these getters only name the type."""

    values: Mapping[str, Any]
    library: Library | None = field(default=None, compare=False, repr=False)
    derived: dict[Hashable, Any] = field(default_factory=dict, compare=False, repr=False)

    def holding(self, values: Mapping[str, Any]) -> "Rules":
        """Return rules with these values, and the same library."""
        return Rules(values, self.library)

    def having(self, names: Iterable[str]) -> "Rules":
        """Return the rules with the library's rows of these names, and all that those name.

        A row that the rules have already, such as a user's own, is left whole as it is.
        """
        if self.library is None:
            return self
        offered = self.library.tables_of
        return _having(self, frozenset(key for key in map(as_key, names) if key in offered))

    def with_whole_library(self) -> "Rules":
        return self.having(self.library.tables_of) if self.library else self

    def names(self, table: str) -> tuple[str, ...]:
        """List a table's rows, followed by those that the library could add."""
        return _names(self, table)

    def number(self, key: str, missing: int | None = None) -> int:
        value: int = self.values[key] if missing is None else self.values.get(key, missing)
        return value

    def fraction(self, key: str) -> float:
        value: float = self.values[key]
        return value

    def flag(self, key: str) -> bool:
        return bool(self.values.get(key))

    def word(self, key: str, missing: str | None = None) -> str:
        value: str = self.values[key] if missing is None else self.values.get(key, missing)
        return value

    def words(self, key: str) -> tuple[str, ...]:
        value: tuple[str, ...] = self.values.get(key, ())
        return value

    def numbers(self, key: str) -> tuple[int, ...]:
        value: tuple[int, ...] = self.values[key]
        return value

    def chart(self, key: str, beyond: str, rating: int) -> int:
        """Look up a rating in the list under `key`, whose rows are counted from 1.

        Past the end of the list, each point adds the number under the key `beyond`.
        """
        rows = self.numbers(key)
        more = max(rating - len(rows), 0) * self.number(beyond)
        return rows[min(rating, len(rows)) - 1] + more if rating > 0 else 0

    def rows(self, table: str) -> tuple[str, ...]:
        """Return the names in a table: `rows("forms")` gives homid, glabro and so on."""
        return _rows(self, table)

    def row(self, table: str, name: str) -> dict[str, Any]:
        """Return the keys under one of those names."""
        return dict(_tables(self, table).get(name, {}))


def per_rules(build: Callable[[Rules, *Ts], T]) -> Callable[[Rules, *Ts], T]:
    """Remember a result for as long as the rules that it was worked out from."""

    @wraps(build)
    def remembered(rules: Rules, *arguments: *Ts) -> Any:
        try:
            return rules.derived[build, arguments]
        except KeyError:
            pass
        return rules.derived.setdefault((build, arguments), build(rules, *arguments))

    return remembered


@per_rules
def _tables(rules: Rules, table: str) -> dict[str, dict[str, Any]]:
    prefix, rows = table + ".", dict[str, dict[str, Any]]()
    for key, value in rules.values.items():
        if key.startswith(prefix):
            name, _, column = key.removeprefix(prefix).partition(".")
            rows.setdefault(name, {}).update({column: value} if column else {})
    return rows


@per_rules
def _rows(rules: Rules, table: str) -> tuple[str, ...]:
    return tuple(_tables(rules, table))


def names_in(values: Mapping[str, Any]) -> Iterator[str]:
    """Yield every word in some rule values that might be the name of a row."""
    for key, value in values.items():
        if str(key).rpartition(".")[2] in _PROSE:
            continue
        for each in value if isinstance(value, list | tuple) else (value,):
            if isinstance(each, dict):
                yield from names_in(each)
            elif isinstance(each, str):
                yield from (each, *re.findall(r"""['"]([\w -]+)['"]""", each), *each.split(","))


def _is_free(rules: Rules, table: str, name: str) -> bool:
    rivals = NAMED_ALIKE if table in NAMED_ALIKE else (table,)
    return not any(name in _tables(rules, rival) for rival in rivals)


@per_rules
def _names(rules: Rules, table: str) -> tuple[str, ...]:
    offered = rules.library.tables_of if rules.library else {}
    more = (n for n, tables in offered.items() if table in tables and _is_free(rules, table, n))
    return (*rules.rows(table), *more)


@per_rules
def _having(rules: Rules, names: frozenset[str]) -> Rules:
    assert rules.library
    added: dict[str, Any] = {}
    wanted, offered = sorted(names), rules.library.tables_of
    # The list grows as it is walked, by the rows that each row names.
    for name in wanted:
        for table in (table for table in offered[name] if _is_free(rules, table, name)):
            added |= (keys := rules.library.keys_of(table, name))
            for key in map(as_key, names_in(keys)):
                if key in offered and key not in wanted:
                    wanted.append(key)
    return rules.holding({**rules.values, **added}) if added else rules
