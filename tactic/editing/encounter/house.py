"""An encounter's house rules as a form, and making it fit another ruleset."""

from typing import Any

from tactic.core.engine.ruleset import Ruleset, ruleset_of
from tactic.core.errors import BadInput
from tactic.core.rulebook import Rules
from tactic.core.words import rule_key
from tactic.editing.encounter.cast import fighter_tables
from tactic.editing.encounter.encounters import EncounterDocument
from tactic.editing.files.fields import Field, Holds
from tactic.editing.files.rewriting import (
    Place,
    leaves,
    spelt,
    with_all,
    with_dotted_key,
    with_keys,
)
from tactic.editing.sheet.sheets import enlisted, equipped
from tactic.rules import RULESETS
from tactic.storage.encounters.sheets import sheet_keys
from tactic.storage.rules.bundled_rules import module_name, modules
from tactic.storage.rules.catalogue import catalogue
from tactic.storage.rules.changes import Change, module_switches
from tactic.storage.rules.house_rules import house_rules, written
from tactic.storage.rules.own_rows import usual_rules

_HOLDS: dict[type, Holds] = {bool: "flag", int: "number", float: "number", str: "word"}


def _written(document: EncounterDocument) -> dict[str, tuple[Place, Any]]:
    """Return each of the encounter's house rules, with its place in the file and its value."""
    name = spelt(document.table, "rules")
    table = document.table.get(name)
    found = leaves(table if isinstance(table, dict) else {}, (name,))
    return {rule_key(".".join(map(str, place[1:]))): (place, value) for place, value in found}


def rulesets() -> dict[str, str]:
    return {name: game.about for name, game in RULESETS.items()}


class HouseRules:
    def __init__(self, document: EncounterDocument) -> None:
        self.document = document

    def __len__(self) -> int:
        return len(_written(self.document))

    def fields(self) -> list[Field]:
        """List a field for each rule, starting with those that the encounter changes."""
        cast, own = self.document.cast, _written(self.document)
        game, rules = ruleset_of(cast.state), cast.rules
        book, usual, fields = catalogue(game), usual_rules(game), []
        for key in dict.fromkeys((*own, *rules.values)):
            known, value = book.about(key), rules.values.get(key)
            # Modules have a menu of their own, and effects are written in a file.
            hidden = (
                not known or known.facts.fixed or known.holds is dict or key.startswith("modules.")
            )
            if hidden and key not in own:
                continue
            if key in own and (value is None or rules is usual):
                value = own[key][1]
            about = f"{book.meaning(key)}."
            if key in own and key in usual.values:
                about += f" Usually {written(usual.values[key])}."
            value = written(value) if known and known.holds is dict else value
            holds, group = _HOLDS.get(type(value), "list"), "Changed" if key in own else "As usual"
            choices, step = book.choices(key, rules), 0.25 if type(value) is float else 1
            fields.append(Field(key, key, holds, value, key in own, about, group, choices, step))
        return fields

    def put(self, key: str, value: Any) -> None:
        document, key = self.document, rule_key(key)
        game, own = ruleset_of(document.cast.state), _written(document)
        if value is not None:
            others = [Change(k, v, "rules") for k, (_, v) in own.items() if k != key]
            sound = others if _accepts(game, others) else []
            value = house_rules(game, [*sound, Change(key, value, "rules")]).values[key]
            if value == usual_rules(game).values.get(key):
                value = None
        if value is not None or key in own:
            value = list(value) if isinstance(value, tuple) else value
            name, found = spelt(document.table, "rules"), own[key][0] if key in own else None
            document.rewrite(with_dotted_key(document.now, name, key, value, found))


class Modules:
    """The modules that an encounter's ruleset can use, each on or off."""

    def __init__(self, document: EncounterDocument) -> None:
        self.document = document

    def _listed(self) -> list[str]:
        written = self.document.table.get(spelt(self.document.table, "modules"), ())
        return [key.removeprefix("modules.") for key, _ in module_switches(written)]

    def fields(self) -> list[Field]:
        game, listed = self.document.cast.state.ruleset.name, self._listed()
        return [
            Field(key, module_name(key), "flag", key in listed, key in listed, module.about)
            for key, module in modules().items()
            if game in module.rulesets or key in listed
        ]

    def put(self, key: str, value: Any) -> None:
        names = [module_name(each) for each in self._listed() if each != key]
        names += [module_name(key)] if value else []
        self.document.rewrite(with_keys(self.document.now, (), {"modules": names or None}))


def _accepts(game: Ruleset, changes: list[Change]) -> bool:
    try:
        house_rules(game, changes)
    except BadInput:
        return False
    return True


def fitted(document: EncounterDocument) -> tuple[str, list[str]]:
    """Return the text without the rules and gear that its ruleset lacks, and a list of those."""
    state, text, dropped = document.cast.state, document.now, []
    book, own = catalogue(ruleset_of(state)), _written(document)
    added = book.rows_added_by(own)
    for key, (place, _) in own.items():
        if key not in usual_rules(ruleset_of(state)).values and not book.has(key, added):
            text = with_dotted_key(text, str(place[0]), key, None, place)
            dropped.append(key)
    gear: dict[Place, dict[str, Any]] = {}
    rules = document.cast.rules
    troubled = {member.place for member in document.cast.members if member.problem}
    for place, table in fighter_tables(document.table):
        try:
            keys = sheet_keys(table, document.folder, rules=rules) if place in troubled else {}
            # A row of the sheet's own is no loss, and a fault in one is not for this to mend.
            carried = equipped(ruleset_of(state), rules, keys)[0]
        except BadInput:
            continue
        for key, value in keys.items():
            words = (
                value
                if isinstance(value, list)
                else ([value] if key in ("armor", "off_hand") else [])
            )
            if lost := [w for w in words if _lacks(ruleset_of(state), carried, key, w, value)]:
                kept = [word for word in words if word not in lost]
                gear.setdefault(place, {})[key] = kept if isinstance(value, list) else "none"
                dropped += lost
    return with_all(text, gear), list(dict.fromkeys(dropped))


def _lacks(game: Ruleset, rules: Rules, key: str, word: str, like: Any) -> bool:
    try:
        enlisted(game, rules, {key: [word] if isinstance(like, list) else word})
    except BadInput:
        return True
    return False
