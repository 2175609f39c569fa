"""A goal or an event as the lines of a form, and the keys that they come to."""

from collections.abc import Mapping, Sequence
from typing import Any

from tactic.core.engine.state import State
from tactic.core.errors import BadInput
from tactic.core.words import clean
from tactic.editing.encounter.encounters import EncounterDocument
from tactic.editing.encounter.prepared import Plan, read_plan
from tactic.editing.files.rewriting import spelt, with_keys, with_table_added, without_table
from tactic.storage.encounters.scene_files import MOST_OF_EACH, everybody_in, fighters_by_name
from tactic.storage.models import listed
from tactic.storage.text import tidy_key

# By the key that sets a goal or an event apart: its sort, its label, and its form's keys.
KINDS = {
    "reach": ("goal", "Reach a zone", ("side", "reach", "who", "text", "secret")),
    "drop": ("goal", "Bring somebody down", ("side", "drop", "text", "secret")),
    "survive": ("goal", "Survive for a time", ("side", "survive", "who", "text", "secret")),
    "hold": ("goal", "Hold a zone", ("side", "hold", "cycles", "text", "secret")),
    "cycle": ("event", "As a cycle starts", ("cycle", "say")),
    "enters": ("event", "When a zone is entered", ("enters", "by", "say")),
    "out": ("event", "When somebody is out", ("out", "say")),
}
_HINTS = {
    "side": "The side that wins by it.",
    "reach": "The zone to get to.",
    "who": "Fighters or groups, with commas. Empty: the whole side.",
    "drop": "The fighters, groups or sides to put out, with commas.",
    "survive": "How many cycles to last for.",
    "hold": "The zone to keep, with no enemy in it.",
    "cycles": "How many cycles in a row. Empty: 1.",
    "text": "The goal in your own words. Empty: as below.",
    "secret": "With yes, other sides do not know of it.",
    "cycle": "The cycle at whose start it happens. 0 is as the scene opens.",
    "enters": "The zone that sets it off.",
    "by": "The sides that set it off, with commas. Empty: the players.",
    "out": "It happens when these fighters, groups or sides are all out.",
    "say": "Words for everybody's log.",
}
_RULING, _SPARE_RULINGS = "Ruling ", 4
_LISTS, _NUMBERS = ("who", "drop", "out", "by"), ("survive", "cycles", "cycle")


def remove_plan(document: EncounterDocument, plan: Plan) -> None:
    document.rewrite(without_table(document.now, plan.place))


class PlanForm:
    """The form for a `plan`, or for a new one of a `kind`. Its texts go by their lines' labels."""

    def __init__(self, document: EncounterDocument, kind: str = "", plan: Plan | None = None):
        prepared, self.document, self.plan = document.cast.prepared, document, plan
        self.sort = plan.sort if plan else KINDS[kind][0]
        self._before = plan.before if plan else prepared.state
        if not plan and sum(each.sort == self.sort for each in prepared.plans) >= MOST_OF_EACH:
            raise BadInput(f"There would be more {self.sort}s than the limit of {MOST_OF_EACH}.")
        self._given = {tidy_key(k): v for k, v in plan.keys.items()} if plan else self._usual(kind)
        possible = [key for key, (sort, _, _) in KINDS.items() if sort == self.sort]
        kinds = [kind] if kind else [key for key in possible if key in self._given] or possible
        keys = (*(key for each in kinds for key in KINDS[each][2]), *self._given)
        self._keys = {clean(key).capitalize(): key for key in keys if key != "rulings"}
        self.first = {label: _typed(self._given.get(key)) for label, key in self._keys.items()}
        if self.sort == "event":
            given = self._given.get("rulings", [])
            lines = [*(given if isinstance(given, list) else [given]), *[""] * _SPARE_RULINGS]
            self.first |= {f"{_RULING}{n}": _typed(line) for n, line in enumerate(lines, 1)}

    def _usual(self, kind: str) -> dict[str, Any]:
        """Fill in what is likely: the players' side, and the newest zone."""
        state = self._before
        sides, zones = [*state.scene.players, *state.contenders], list(state.scene.places)
        usual = {"side": sides[0]} if sides and self.sort == "goal" else {}
        return usual | ({kind: zones[-1]} if zones and kind in ("reach", "hold", "enters") else {})

    @property
    def state(self) -> State:
        """Return the scene with everybody in it whom the form may name."""
        return everybody_in(self._before)

    def is_ruling(self, label: str) -> bool:
        return label not in self._keys

    def hint(self, label: str) -> str:
        if self.is_ruling(label):
            return 'A Storyteller\'s command, as in "terrain C3 fire" or "add thug at B2 for us".'
        return _HINTS.get(self._keys[label], "There is no such key. Empty the line to take it out.")

    def offers(self, label: str, text: str) -> list[str]:
        """List the whole lines that finish the name that is being typed."""
        key, state = self._keys[label], self.state
        names: Sequence[str] = {
            "side": state.contenders,
            "by": state.sides,
            "secret": ["yes", "no"],
            **dict.fromkeys(("reach", "hold", "enters"), tuple(state.scene.places)),
            **dict.fromkeys(("who", "drop", "out"), (*state.fighters, *fighters_by_name(state))),
        }.get(key, ())
        *earlier, last = (part.strip() for part in (text.split(",") if key in _LISTS else [text]))
        names = [name for name in dict.fromkeys(names) if name not in earlier]
        # After a whole name, Tab goes on to all the others.
        begun = [n for n in names if last in names or n.casefold().startswith(last.casefold())]
        return [", ".join((*earlier, name)) for name in begun]

    def _changes(self, texts: Mapping[str, str]) -> dict[str, Any]:
        """Return the keys whose lines were changed. The others stay as the file has them."""
        changed = [label for label, text in texts.items() if text != self.first[label]]
        keys = {k: _value(k, texts[label]) for label, k in self._keys.items() if label in changed}
        if any(map(self.is_ruling, changed)):
            lines = (clean(text) for label, text in texts.items() if self.is_ruling(label))
            keys["rulings"] = list(filter(None, lines)) or None
        return keys

    def _table(self, texts: Mapping[str, str]) -> dict[str, Any]:
        keys = {**dict.fromkeys(self._keys.values()), **self._given, **self._changes(texts)}
        return {key: value for key, value in keys.items() if value is not None}

    def check(self, texts: Mapping[str, str]) -> str:
        """Return the goal or event in words. Raises BadInput."""
        table = self._table(texts)
        wanted = [label for label, key in self._keys.items() if key in KINDS]
        if len(wanted) == 1 and self._keys[wanted[0]] not in table:
            raise BadInput(f"{wanted[0]} is still to be filled in.")
        return read_plan(self._before, self.sort, table)[1]

    def store(self, texts: Mapping[str, str]) -> None:
        """Write it in the encounter. Raises BadInput, with nothing changed."""
        self.check(texts)
        document = self.document
        if self.plan:
            document.rewrite(with_keys(document.now, self.plan.place, self._changes(texts)))
        else:
            name = spelt(document.table, self.sort)
            document.rewrite(with_table_added(document.now, name, self._table(texts)))


def _typed(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    parts = value if isinstance(value, list) else [] if value is None else [value]
    return clean(", ".join(map(str, parts)))


def _value(key: str, text: str) -> Any:
    """Read a line as its key's value. What makes no sense is left for the file's reader to word."""
    if not (text := clean(text)):
        return None
    if key in _NUMBERS and text.isascii() and text.isdecimal():
        return int(text)
    if key == "secret":
        return {"yes": True, "true": True, "no": None, "false": None}.get(text.casefold(), text)
    names = [name.strip() for name in listed(text)] if key in _LISTS else [text]
    return names[0] if len(names) == 1 else names
