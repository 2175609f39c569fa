"""The powers that a sheet could have: finding them, giving them to it, and making its own."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from tactic.core.engine.whole_sheet import Passage
from tactic.core.errors import BadInput
from tactic.core.rulebook import Rules, per_rules
from tactic.core.words import as_key, clean, spoken, titled
from tactic.editing.files.rewriting import with_inner_key, with_keys
from tactic.editing.sheet.power_drafts import Row
from tactic.editing.sheet.sheets import SheetForm, enlisted, equipped, inner_table
from tactic.rules.everyman.powers.charts import power_passage, power_row


@dataclass(frozen=True)
class Listed:
    """`does` is what the rules make of it, and is empty for one that is narrated."""

    key: str
    passage: Passage
    group: str = ""
    level: int = 0
    price: str = ""
    does: str = ""
    own: bool = False

    @cached_property
    def _words(self) -> tuple[str, str, str]:
        """Return its name, its name with its group, and all that is said of it."""
        name, passage = _searchable(self.passage.title), self.passage
        said = (self.group, *passage.facts, passage.text, self.does)
        return name, f"{name} {_searchable(self.group)}", _searchable(" ".join((name, *said)))

    def fit(self, words: list[str]) -> int:
        """Say how well it fits a search, from 1 for the best. It is 0 if it does not."""
        named = [word for word in words if not word.isdecimal() and word != "level"]
        if any(word.isdecimal() and word != str(self.level) for word in words):
            return 0
        tests = [self._words[0].startswith(" ".join(named))]
        tests += (all(word in text for word in named) for text in self._words)
        return tests.index(True) + 1 if any(tests) else 0


def _searchable(text: str) -> str:
    return spoken(as_key(text))


def _listed(rules: Rules, key: str, known_as: str = "") -> Listed:
    row, passage = power_row(rules, key).keys, power_passage(rules, key)
    does = "" if row["narrated"] else row["does"]
    return Listed(
        known_as or key, passage, row["group"], row["level"], row["price"], does, bool(known_as)
    )


@per_rules
def _on_offer(rules: Rules) -> list[Listed]:
    whole = rules.having(rules.names("powers"))
    found = (_listed(whole, key) for key in rules.names("powers"))
    return sorted(found, key=lambda each: (each.group.casefold(), each.level, each.key))


def matching(powers: Iterable[Listed], wanted: str) -> list[Listed]:
    """List the powers that a search finds, best first. A number in it is a level."""
    words = _searchable(wanted).split()
    found = [each for each in powers if each.fit(words)]
    return sorted(found, key=lambda each: (each.fit(words), each.level)) if words else found


class SheetPowers:
    def __init__(self, form: SheetForm) -> None:
        self.form = form

    def own_rows(self) -> dict[str, Row]:
        rows = inner_table(self.form.written(), "rules", "powers")
        return {as_key(name): row for name, row in rows.items() if isinstance(row, dict)}

    def _named(self) -> list[str]:
        named = self.form.written().get("powers", [])
        return list(map(str, named)) if isinstance(named, list) else []

    def chosen(self) -> set[str]:
        return set(map(as_key, self._named()))

    def brought(self) -> set[str]:
        """Return the powers that come with the sheet's other keys, such as a Discipline's dots."""
        try:
            keys = {**self.form.keys(), "powers": []}
            return set(enlisted(self.form.game, self.form.rules, keys).sheet.knows)
        except BadInput:
            return set()

    def listed(self) -> list[Listed]:
        """List the sheet's own powers, then the others that it has, and then all the rest."""
        own, had, found = self.own_rows(), self.chosen() | self.brought(), []
        offered = [each for each in _on_offer(self.form.rules) if each.key not in own]
        for key, row in own.items():
            try:
                found.append(self._checked(key, row))
            except BadInput as error:
                found.append(Listed(key, Passage(titled(key), ("faulty",), str(error)), own=True))
        for key in sorted(self.chosen() - {each.key for each in (*found, *offered)}):
            found.append(Listed(key, Passage(titled(key), ("faulty",), "There is no such power.")))
        return found + sorted(offered, key=lambda each: each.key not in had)

    def toggle(self, key: str) -> None:
        others = [name for name in self._named() if as_key(name) != key]
        if key in self.brought() - self.chosen():
            raise BadInput("It comes with a Discipline's dots or a totem. Change those instead.")
        self.form.put("powers", others if key in self.chosen() else [*others, spoken(key)])

    def draft_of(self, power: Listed) -> Row:
        """Return the row to start a form with: the sheet's own, or a new one that builds on it."""
        row = self.own_rows().get(power.key, {"like": spoken(power.key)})
        return {"name": power.passage.title, **row}

    def check(self, row: Row, was: str = "") -> Listed:
        """Return a row as it would be listed, in place of any that it `was`. Raises BadInput."""
        key = was or as_key(re.sub(r"[^\w\s'\u2019-]", " ", clean(str(row.get("name", "")))))
        if not (key and row.get("name")):
            raise BadInput("Name: It needs one.")
        if not was and key in self.own_rows():
            raise BadInput("Name: The sheet has a power of its own by that name already.")
        if as_key(str(row.get("like", ""))) == key:
            raise BadInput("Name: Give it another name than the power that it is like.")
        return self._checked(key, row)

    def _checked(self, key: str, row: Row) -> Listed:
        """Check a row with what it may name: the sheet's traits and its other rows."""
        form, written = self.form, self.form.written()
        rows = {**inner_table(written, "rules"), "powers": {**self.own_rows(), key: row}}
        keys: Row = {"traits": inner_table(written, "traits"), "rules": rows, "powers": [key]}
        try:
            rules, keys = equipped(form.game, form.rules, keys)
        except BadInput as error:
            place = rf"^(rules: )?(powers\.{re.escape(key)}(_\d+)?[.:] ?)?"
            raise BadInput(*(re.sub(place, "", each) for each in error.problems)) from None
        return _listed(rules, keys["powers"][0], key)

    def store(self, row: Row, was: str = "") -> str:
        """Put a row on the sheet and give it that power, in one step. Return the power's key."""
        key = self.check(row, was).key
        named = self._named() + [spoken(key)] * (key not in self.chosen())
        self._rewrite(key, row, named)
        return key

    def remove(self, key: str) -> None:
        if key not in map(as_key, inner_table(self.form.given, "rules", "powers")):
            raise BadInput("Only a power that this sheet has made can be deleted.")
        self._rewrite(key, None, [name for name in self._named() if as_key(name) != key])

    def _rewrite(self, key: str, row: Row | None, named: list[str]) -> None:
        document, place = self.form.document, self.form.place
        spellings = inner_table(self.form.written(), "rules", "powers")
        spelt = next((name for name in spellings if as_key(name) == key), key)
        text = with_inner_key(document.now, place, ("rules", "powers", spelt), row)
        document.rewrite(
            with_keys(text, place, {"powers": named} if named != self._named() else {})
        )
