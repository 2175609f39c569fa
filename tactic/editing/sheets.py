"""A sheet as a form: a file of its own, or a fighter in an encounter.

Fields come from the sheet model and choices from the ruleset, so a new key needs nothing here.
"""

import tomllib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from tactic.core.errors import BadInput
from tactic.core.rulebook import Rules
from tactic.core.ruleset import Ruleset
from tactic.core.state import Fighter
from tactic.core.words import spoken
from tactic.editing.fields import Field, Holds
from tactic.editing.keyed import KeyedDocument
from tactic.editing.rewriting import Place, table_at, with_keys
from tactic.files.encounters import EncounterFile
from tactic.files.entries import entry_from
from tactic.files.models import parse
from tactic.files.rows import usual_rules
from tactic.files.sheets import sheet_keys, sheet_model
from tactic.files.text import tidy_key
from tactic.rules import RULESETS
from tactic.rules.shared.sheets import DAMAGE_TYPES, POOLS

_ATTRIBUTES = 9
_ON_THE_MAP = ("side", "at", "hidden")
_GROUPS = (
    *("Who", "Gear and powers", "Attributes", "Abilities and others", "Pools"),
    *("As the fight starts", "More"),
)
_DOTS = {"Attributes": 5, "Abilities and others": 5, "Pools": 10}
_ABOUT = {
    "about": "A line for lists of sheets.",
    "sheet": "Another sheet, which gives whatever this one leaves out.",
    "form": "The shape that a shapeshifter starts in.",
    "weapons": "The first is in hand. Claws, teeth and fists need no entry.",
    "off_hand": "A second weapon in hand.",
    "wearing": "The most that the clothes conceal.",
    "health": "The number of health boxes.",
    "initiative": "A fixed count in place of the roll.",
    "real_dice": "The table rolls real dice for this fighter.",
}
_HOLDS: dict[str, Holds] = {
    "integer": "number",
    "boolean": "flag",
    "string": "word",
    "array": "list",
}


class SheetDocument(KeyedDocument):
    kind = "sheet"

    def references(self, table: dict[str, Any]) -> Iterator[tuple[Place, str]]:
        yield (), "sheet"

    def rename(self, name: str) -> None:
        SheetForm(self).put("name", name)


@cache
def _holdings() -> dict[str, Holds]:
    """What each key of the model takes."""

    def holds(schema: dict[str, Any]) -> Holds:
        first = schema.get("anyOf", [schema])[0]
        of_words = first.get("items", {"type": "string"}).get("type") == "string"
        return _HOLDS.get(first.get("type"), "table") if of_words else "table"

    described = sheet_model().model_json_schema()["properties"]
    return {key: holds(described.get(key, {})) for key in sheet_model().model_fields}


def enlisted(game: Ruleset, rules: Rules, keys: dict[str, Any], name: str = "") -> Fighter:
    return game.enlist(rules, entry_from(keys, name or keys.get("name", "Fighter"), "ours", 0))


def usual_game() -> tuple[Ruleset, Rules]:
    """That of an encounter that names none."""
    game = RULESETS[EncounterFile.model_fields["ruleset"].default]
    return game, usual_rules(game)


class SheetForm:
    """The table at `place` in a document, as `game` reads it."""

    def __init__(
        self,
        document: KeyedDocument,
        place: Place = (),
        game: Ruleset | None = None,
        rules: Rules | None = None,
    ) -> None:
        """With no game, it is the first that accepts the sheet."""
        self.document, self.place = document, place
        self.use(game or next(filter(self._suits, RULESETS.values()), usual_game()[0]), rules)

    def _suits(self, game: Ruleset) -> bool:
        try:
            enlisted(game, usual_rules(game), self.keys())
        except BadInput:
            return False
        return True

    def use(self, game: Ruleset, rules: Rules | None = None) -> None:
        self.game, self.rules = game, rules or usual_rules(game)

    def next_game(self) -> None:
        games = list(RULESETS.values())
        self.use(games[(games.index(self.game) + 1) % len(games)])

    @property
    def given(self) -> dict[str, Any]:
        table = table_at(self.document.table, self.place)
        return {tidy_key(key): value for key, value in table.items()}

    def keys(self, given: dict[str, Any] | None = None) -> dict[str, Any]:
        """With those of the sheets that it builds on. Raises BadInput."""
        path = None if self.place else self.document.path
        through = (path.resolve(),) if path else ()
        return sheet_keys(self.given if given is None else given, self.document.folder, through)

    def fighter(self) -> Fighter:
        """Raises BadInput with what the ruleset has against the sheet."""
        return enlisted(self.game, self.rules, self.keys())

    def _in_force(self) -> dict[str, Any]:
        """Every value that can be told, even of a sheet with a fault."""
        given = keys = self.given
        with suppress(BadInput):
            keys = self.keys()
        usual: dict[str, Any] = {}
        for attempt in ({}, {key: keys[key] for key in keys if key == "kind"}, given):
            with suppress(BadInput):
                usual = self._entry(attempt)
        return usual | keys | {key: given[key] for key in given if key == "sheet"}

    def _entry(self, given: dict[str, Any]) -> dict[str, Any]:
        """Every key that the ruleset reads, with what it makes of it."""
        entry = self.game.entry_of(self.rules, enlisted(self.game, self.rules, self.keys(given)))
        return {**entry.numbers, **entry.words, **entry.lists}

    def fields(self) -> list[Field]:
        given, values, fields = self.given, self._in_force(), []
        read = self._entry({})
        for key, holds in _holdings().items():
            if key in _ON_THE_MAP and (self.place or key not in given):
                continue
            choices = self._choices(key, holds)
            group = self._group(key, read=bool(choices) or key in read)
            fields.append(
                Field(
                    key,
                    "Builds on" if key == "sheet" else spoken(key).capitalize(),
                    holds,
                    values.get(key),
                    key in given,
                    _ABOUT.get(key) or sheet_model().model_fields[key].description or "",
                    group,
                    choices,
                    dots=_DOTS.get(group, 0),
                )
            )
        fields.sort(key=lambda field: (_GROUPS.index(field.group), field.key != "weapons"))
        strange = "There is no such key. Del takes it out."
        return [
            Field(key, key, "word", value, True, strange, "Unknown keys")
            for key, value in given.items()
            if key not in _holdings()
        ] + fields

    def _choices(self, key: str, holds: Holds) -> list[str]:
        choices = self.game.conditions if key == "conditions" else ()
        choices = tuple(self.game.choices_for(self.rules, key)) or choices
        return list(dict.fromkeys(spoken(c) for c in choices if holds != "list" or c != "none"))

    def _group(self, key: str, *, read: bool) -> str:
        """A key that the ruleset has not `read` comes last."""
        traits = self.rules.rows("traits")
        if key in ("name", "about", "sheet", "kind") or (read and key in ("breed", "form")):
            return "Who"
        if key in (*DAMAGE_TYPES, "conditions", "initiative") or (read and key.endswith("_now")):
            return "As the fight starts"
        if key in (*POOLS, "health"):
            return "Pools"
        if key in traits:
            return "Attributes" if key in traits[:_ATTRIBUTES] else "Abilities and others"
        return "Gear and powers" if read and _holdings()[key] != "number" else "More"

    def put(self, key: str, value: Any) -> None:
        """A value that the ruleset refuses is kept, since the next change may make it right."""
        if value is not None:
            value = self._checked(key, value)
        elif key == "name" and self.place:
            raise BadInput("A fighter needs a name.")
        self.document.rewrite(with_keys(self.document.now, self.place, {key: value}))

    def build_on(self, path: Path) -> None:
        self.put("sheet", self.document.refer_to("sheet", path))

    def _checked(self, key: str, value: Any) -> Any:
        if _holdings().get(key) == "table":
            try:
                value = tomllib.loads(f"value = {value}")["value"]
            except ValueError:
                raise BadInput(f"{key}: Write it as it would be in a TOML file.") from None
        checked = parse(sheet_model(), {key: value})
        if key == "sheet":
            self.keys({key: value})
        return value if _holdings()[key] == "table" else getattr(checked, key)
