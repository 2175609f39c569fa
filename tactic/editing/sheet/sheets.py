"""A sheet as a form: a file of its own, or a fighter in an encounter.

Fields come from the sheet model and choices from the ruleset, so a new key needs nothing here.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomlkit

from tactic.core.engine.ruleset import Ruleset
from tactic.core.engine.state import Fighter
from tactic.core.errors import BadInput
from tactic.core.record import Memo
from tactic.core.rulebook import Rules
from tactic.core.words import as_key, spoken
from tactic.editing.files import folding
from tactic.editing.files.fields import Field, Holds
from tactic.editing.files.keyed import KeyedDocument, value_of
from tactic.editing.files.rewriting import Place, table_at, with_inner_key, with_keys
from tactic.editing.files.shelves import Shelved, shelved
from tactic.rules import RULESETS
from tactic.rules.common.trait_groups import OTHERS, label_of
from tactic.storage.encounters.carried_rows import with_sheet
from tactic.storage.encounters.encounters import EncounterFile
from tactic.storage.encounters.entries import entry_from
from tactic.storage.encounters.sheet_keys import games_that_read, key_types, keys_read, meaning_of
from tactic.storage.encounters.sheets import declared_keys, read_sheet, sheet_keys, sheet_model
from tactic.storage.models import parse
from tactic.storage.rules.own_rows import usual_rules
from tactic.storage.text import tidy_key

_ON_THE_MAP = ("side", "at", "hidden", "arrives")
# These hold tables, whose rows have fields and forms of their own.
_TABLES = ("traits", "rules")
# The start of the key of a field for one of the sheet's own traits.
OWN_TRAIT = "traits."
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


# Checking a sheet's own rows is slow, and most changes to a sheet leave them alone.
_WITH_ROWS: Memo[tuple[str, int, str], tuple[Rules, Rules, dict[str, Any]]] = Memo(16)


def equipped(game: Ruleset, rules: Rules, keys: dict[str, Any]) -> tuple[Rules, dict[str, Any]]:
    """Return the rules with all the rows that a sheet needs, and its keys without its own rows.

    Raises BadInput.
    """
    if keys.get("rules"):
        worded = {key: value for key, value in keys.items() if type(value) is not int}
        asked = game.name, id(rules), repr(worded)
        # The first rules are kept too, so that their id cannot pass to others.
        _, rules, worded = _WITH_ROWS.get(asked) or _WITH_ROWS.keep(
            asked, (rules, *with_sheet(game, rules, worded))
        )
        keys = {key: value for key, value in (keys | worded).items() if key != "rules"}
    return with_sheet(game, rules, keys)


def enlisted(game: Ruleset, rules: Rules, keys: dict[str, Any], name: str = "") -> Fighter:
    rules, keys = equipped(game, rules, keys)
    return game.enlist(rules, entry_from(keys, name or keys.get("name", "Fighter"), "ours", 0))


def suits(game: Ruleset, rules: Rules, keys: dict[str, Any]) -> bool:
    """Say whether the ruleset accepts the sheet, and no other ruleset reads more of it."""
    try:
        enlisted(game, rules, keys)
    except BadInput:
        return False
    return game in games_that_read(keys)


@dataclass(frozen=True)
class Recruit:
    """`sort` is their kind, or a street fighter's style."""

    sheet: Shelved
    sort: str
    suits: bool


def recruits(game: Ruleset, rules: Rules, folder: Path) -> list[Recruit]:
    """List every sheet that can be found, starting with those that suit the ruleset."""
    found = []
    for sheet in shelved(("sheet",), folder):
        try:
            keys = read_sheet(sheet.path)
        except BadInput:
            found.append(Recruit(sheet, "faulty", suits=True))
        else:
            styles = [style.rstrip("0123456789 :=") for style in keys.get("styles", ())]
            sort = next(iter(styles), keys.get("kind", rules.word("sheets.kind")))
            found.append(Recruit(sheet, sort.casefold(), suits(game, rules, keys)))
    return sorted(found, key=lambda recruit: not recruit.suits)


def inner_table(keys: dict[str, Any], *path: str) -> dict[str, Any]:
    """Return a table inside a sheet's keys, or an empty one if anything else is there."""
    for key in path:
        inner = value_of(keys, key)
        keys = inner if isinstance(inner, dict) else {}
    return keys


def usual_game() -> tuple[Ruleset, Rules]:
    """Return the ruleset of an encounter that names none, and its usual rules."""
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
        """Set up a form for a sheet. With no `game`, use the first that the sheet suits."""
        self.document, self.place, self._rules_given = document, place, rules
        self.use(game or self._likeliest(), rules)

    def _likeliest(self) -> Ruleset:
        with suppress(BadInput):
            keys = self.keys()
            suited = (game for game in RULESETS.values() if suits(game, usual_rules(game), keys))
            return next(suited, games_that_read(keys)[0])
        return usual_game()[0]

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
        """Return the sheet's keys, with those of the sheets that it builds on. Raises BadInput."""
        path = None if self.place else self.document.path
        through = (path.resolve(),) if path else ()
        return sheet_keys(
            self.given if given is None else given, self.document.folder, through, self._rules_given
        )

    def written(self) -> dict[str, Any]:
        """Return `keys`, or only those that this table gives if they have a fault."""
        with suppress(BadInput):
            return self.keys()
        return self.given

    def _in_force(self) -> dict[str, Any]:
        """Return every value of the sheet that can be worked out, even if it has a fault."""
        given, keys = self.given, self.written()
        usual: dict[str, Any] = {}
        for attempt in ({}, {key: keys[key] for key in keys if key == "kind"}, given):
            with suppress(BadInput):
                usual = self._entry(attempt)
        return usual | keys | {key: given[key] for key in given if key == "sheet"}

    def _entry(self, given: dict[str, Any]) -> dict[str, Any]:
        """Return every key that the ruleset reads, with the value that it makes of it."""
        rules, keys = equipped(self.game, self.rules, self.keys(given))
        entry = self.game.entry_of(rules, enlisted(self.game, rules, keys))
        return {**entry.numbers, **entry.words, **entry.lists}

    def fields(self) -> list[Field]:
        """List the form's fields.

        A key that the ruleset has no use for is listed only if the sheet gives it.
        """
        given, written, values, fields = self.given, self.written(), self._in_force(), []
        rules, types, declared = self.rules, key_types(self.rules), declared_keys(self.rules)
        read = keys_read(rules, self.game).difference(_ON_THE_MAP) - folding.unrated(rules)
        with suppress(BadInput):
            rules = equipped(self.game, rules, self.keys())[0]
        usual = folding.usual_keys(rules, str(values.get("kind", "")))
        for key, type in types.items():
            if key not in read and (key not in given or (self.place and key in _ON_THE_MAP)):
                continue
            group = "More" if key in _ON_THE_MAP else folding.heading(rules, declared.get(key))
            group = group if key in (*read, *_ON_THE_MAP) else folding.HEADINGS[-1]
            dots = folding.dots(group, key) if type == "integer" else 0
            fields.append(
                Field(
                    key,
                    "Builds on" if key == "sheet" else spoken(key).capitalize(),
                    _HOLDS[type],
                    values.get(key),
                    key in given,
                    f"{meaning}." if (meaning := meaning_of(key, self.rules)) else "",
                    group,
                    self._choices(rules, key, _HOLDS[type]),
                    dots=dots,
                    folded=not (key in usual or key in written or (dots and values.get(key))),
                )
            )
        fields += self._own_traits(written)
        fields.sort(key=lambda each: (folding.HEADINGS.index(each.group), each.key != "weapons"))
        strange = "There is no such key. Del takes it out."
        return [
            Field(key, key, "word", value, True, strange, "Unknown keys")
            for key, value in given.items()
            if key not in types and not (key in _TABLES and isinstance(value, dict))
        ] + fields

    def _own_traits(self, written: dict[str, Any]) -> Iterator[Field]:
        about, given = "A trait of this sheet's own. Del takes it out.", self.given
        here = set(map(as_key, inner_table(given, "traits")))
        for name, rating in inner_table(written, "traits").items():
            key, label = OWN_TRAIT + name, label_of(as_key(name))
            yield Field(key, label, "number", rating, as_key(name) in here, about, OTHERS, dots=5)

    def _choices(self, rules: Rules, key: str, holds: Holds) -> list[str]:
        choices = self.game.conditions(rules) if key == "conditions" else ()
        choices = tuple(self.game.choices_for(rules, key)) or choices
        return list(dict.fromkeys(spoken(c) for c in choices if holds != "list" or c != "none"))

    def put(self, key: str, value: Any) -> None:
        """Set a key of the sheet, or remove it if the value is None.

        A value that the ruleset refuses is kept, since the next change may make it right.
        """
        if key.startswith(OWN_TRAIT):
            self._put_own_trait(key.removeprefix(OWN_TRAIT), value)
            return
        if value is not None:
            value = self._checked(key, value)
        elif key == "name" and self.place:
            raise BadInput("A fighter needs a name.")
        self.document.rewrite(with_keys(self.document.now, self.place, {key: value}))

    def _put_own_trait(self, name: str, rating: Any) -> None:
        if rating is not None:
            (rating,) = self._checked("traits", {name: rating}).values()
        text = with_inner_key(self.document.now, self.place, ("traits", name), rating)
        self.document.rewrite(text)

    def add_trait(self, name: str) -> str:
        """Give the sheet a dot of a trait, and return the key of its field.

        A trait that has a field already keeps its rating.
        """
        for field in self.fields():
            if as_key(field.key.removeprefix(OWN_TRAIT)) == as_key(name):
                if field.holds != "number":
                    raise BadInput(f'"{field.label}" is a field already, and holds no rating.')
                self.put(field.key, field.value or 1)
                return field.key
        self.put(OWN_TRAIT + as_key(name), 1)
        return OWN_TRAIT + as_key(name)

    def replace_with(self, keys: dict[str, Any]) -> None:
        """Make this another character's sheet, in one step. A fighter keeps their side and cell."""
        text = tomlkit.dumps(keys)
        if self.place:
            old = table_at(self.document.table, self.place)
            kept = (*_ON_THE_MAP, "name")
            gone = dict.fromkeys(key for key in old if tidy_key(key) not in kept)
            new = {key: value for key, value in keys.items() if key not in _ON_THE_MAP}
            text = with_keys(with_keys(self.document.now, self.place, gone), self.place, new)
        self.document.rewrite(text)

    def build_on(self, path: Path) -> None:
        self.put("sheet", self.document.refer_to("sheet", path))

    def _checked(self, key: str, value: Any) -> Any:
        checked = parse(sheet_model(self.rules), {key: value})
        if key == "sheet":
            self.keys({key: value})
        return getattr(checked, key)
