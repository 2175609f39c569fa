"""Rows that are `like` another row of their table, and take from it whatever they leave out."""

from collections.abc import Mapping
from typing import Any

from tactic.core.errors import BadInput, suggest
from tactic.core.rulebook import Rules, per_rules

# A row that is like another does not take these from it.
_OWN = ("name", "plain", "text", "like")


@per_rules
def lineage(rules: Rules, table: str, name: str) -> tuple[str, ...]:
    """Return a row's name, that of the row that it is like, and so on. Raises BadInput."""
    names = [name]
    while like := rules.values.get(f"{table}.{names[-1]}.like"):
        if like in names:
            circle = " is like ".join([*names, like])
            raise BadInput(f'like: These go in a circle: {circle}. Take "like" out of one.')
        if like not in rules.rows(table):
            hint = suggest(like, rules.rows(table))
            raise BadInput(f'like: There is no {table.removesuffix("s")} "{like}".{hint}')
        names.append(like)
    return tuple(names)


@per_rules
def inherited(rules: Rules, table: str, name: str) -> Mapping[str, Any]:
    """Return a row's keys with those that it inherits. Its `effects` add to the inherited ones."""
    row: dict[str, Any] = {}
    for each in reversed(lineage(rules, table, name)):
        own = rules.row(table, each)
        effects = (*row.get("effects", ()), *own.get("effects", ()))
        row = {key: value for key, value in row.items() if key not in _OWN} | own
        if effects:
            row["effects"] = effects
    return row
