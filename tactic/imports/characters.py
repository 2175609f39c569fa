"""A character on the way to being a sheet."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import tomlkit

from tactic.core.errors import BadInput, suggest
from tactic.core.words import as_key, clean, spoken
from tactic.files.encounters import MOST_FIGHTERS, entry_from
from tactic.files.sheets import sheet_keys
from tactic.imports.names import equipment, exactly, usual_rules
from tactic.imports.result import Product, Report, listing
from tactic.imports.source import meanings, shown
from tactic.rules import RULESETS
from tactic.rules.shared.sheets import ABILITIES
from tactic.rules.shared.weapons import body_weapons

PHYSICAL = ("strength", "dexterity", "stamina")
SOCIAL = ("charisma", "manipulation", "appearance")
MENTAL = ("perception", "intelligence", "wits")
DISCIPLINES = ("celerity", "potence", "fortitude")
_TECHNIQUES = ("punch", "kick", "block", "grab")

T = TypeVar("T")


def whole(value: object, place: str) -> int:
    """A rating, which may be written as text. Nothing counts as 0."""
    if value is None or value == "":
        return 0
    try:
        number = float(value) if isinstance(value, int | float | str) else -1.0
    except (ValueError, OverflowError):
        number = -1.0
    if isinstance(value, bool) or number < 0 or not number.is_integer():
        raise BadInput(f"{place}: {shown(value)} should be a whole number, 0 or more.")
    return int(number)


class Character:
    def __init__(self, name: str) -> None:
        self.keys: dict[str, Any] = {"name": name}
        self.notes: list[str] = []
        self._left_out: dict[str, list[str]] = defaultdict(list)

    def leave_out(self, heading: str, thing: str) -> None:
        self._left_out[heading].append(thing)

    def set_kind(self, word: str) -> None:
        key = as_key(word)
        kind = key if key in usual_rules().rows("kinds") else meanings("kinds").get(key, "mortal")
        if key not in (kind, "werewolf", "human", ""):
            self.notes.append(f"The kind {shown(word)} is taken as {kind}.")
        self.keys["kind"] = kind

    def set_shape(self, key: str, word: str) -> None:
        """`breed` or `form`, which only Garou have."""
        if self.keys["kind"] == "garou" and word.strip():
            if known := exactly(word, usual_rules().rows(f"{key}s")):
                self.keys[key] = known
            else:
                self.leave_out(key, word)

    def rate(self, heading: str, name: str, keys: Sequence[str], rating: int) -> None:
        """Of two entries for one trait, the higher counts."""
        if rating and (key := exactly(name, keys)):
            self.keys[key] = max(rating, self.keys.get(key, 0))
        elif rating:
            self.leave_out(heading, f"{name} {rating}")

    def add_ability(self, name: str, rating: int) -> None:
        self.rate("Abilities", name, ABILITIES, rating)

    def set_pool(self, pool: str, rating: int, now: int | None) -> None:
        if rating or now:
            self.keys[pool] = rating or now
            if now is not None and now != self.keys[pool]:
                self.keys[f"{pool}_now"] = now

    def add(self, key: str, name: str, heading: str) -> None:
        """To `powers`, `maneuvers` or `specialties`."""
        rules = usual_rules()
        choices = rules.rows(key) or RULESETS["w20"].choices_for(rules, key)
        if not (known := exactly(name, choices)):
            self.leave_out(heading, name)
        elif spoken(known) not in self.keys.setdefault(key, []):
            self.keys[key].append(spoken(known))

    def add_weapon(self, name: str, heading: str = "weapons") -> None:
        if not (key := equipment(name, "weapons")):
            self.leave_out(heading, _with_hint(name, "weapons"))
        elif key not in body_weapons(usual_rules()):
            self.keys.setdefault("weapons", []).append(self._named(name, key))
        elif as_key(name).removesuffix("s") != key.removesuffix("s"):
            self.leave_out(heading, name)

    def wear(self, name: str) -> None:
        if not (key := equipment(name, "armor")):
            self.leave_out("armor", _with_hint(name, "armor"))
        elif "armor" in self.keys:
            self.leave_out("a second armor", name)
        else:
            self.keys["armor"] = self._named(name, key)

    def _named(self, name: str, key: str) -> str:
        if not exactly(name, [key]):
            self.notes.append(f"{shown(name)} is taken as {spoken(key)}.")
        return spoken(key)

    def fill_in_techniques(self) -> None:
        """For a source that has no Techniques, so that the sheet can fight with cards too."""
        if brawl := self.keys.get("brawl"):
            self.keys |= dict.fromkeys(_TECHNIQUES, brawl)
            self.notes.append("Punch, Kick, Block and Grab, for streetfighter, are set to Brawl.")

    def finished(self, folder: Path = Path()) -> Product:
        """Checked as `tactic check` would. A `sheet` that it builds on is copied in."""
        keys = sheet_keys(self.keys, folder)
        keys.pop("file", None)
        RULESETS["w20"].enlist(usual_rules(), entry_from(keys, "", "", 0))
        order = ["name", "about", "kind", "breed", "form", *usual_rules().rows("traits")]
        keys = {key: keys[key] for key in (*order, *keys) if key in keys}
        taken = listing(
            (
                f"{spoken(key)} {' + '.join(value) if isinstance(value, list) else value}"
                for key, value in keys.items()
                if key not in ("name", "about")
            ),
            most=len(keys),
        )
        left_out = [f"{heading}: {listing(things)}" for heading, things in self._left_out.items()]
        report = Report([taken or "only the name"], list(dict.fromkeys(self.notes)), left_out)
        return Product(keys["name"], tomlkit.dumps(keys), report)


def _with_hint(name: str, table: str) -> str:
    hint = suggest(name[:80], map(spoken, usual_rules().rows(table)))
    return f"{name} ({hint.strip()})" if hint.endswith("?") else name


def each(sources: Sequence[tuple[str, T]], read: Callable[[T], Product]) -> list[Product]:
    """Every character, or the problems of them all, each under its place in the file."""
    if len(sources) > MOST_FIGHTERS:
        limit = f"the limit of {MOST_FIGHTERS} fighters"
        raise BadInput(f"There are more characters than {limit}. Split the file.")
    products: list[Product] = []
    problems: list[str] = []
    for place, source in sources:
        try:
            products.append(read(source))
        except BadInput as error:
            problems += error.within(clean(place)).problems
    if problems:
        raise BadInput(*problems)
    return products
