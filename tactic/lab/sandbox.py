"""The sandbox: a fight under the old rules and the new, and how its ranges differ."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from tactic.core.engine.options import Light
from tactic.core.engine.ruleset import ruleset_of
from tactic.core.engine.state import Fighter, State
from tactic.core.errors import BadInput
from tactic.core.words import figure, percent
from tactic.lab.contact import turns_to_contact
from tactic.lab.study import new_seed
from tactic.lab.varying.variants import Settings, Source
from tactic.storage.rules.catalogue import catalogue
from tactic.storage.rules.changes import Change
from tactic.storage.rules.house_rules import house_rules_text
from tactic.storage.writing import write_output

RANGES = ("move", "leap", "threat")
LAYERS = ("all ranges", *RANGES, "contact on foot", "contact with leaps")
_TONES = {"move": "move", "leap": "leap", "threat": "reach"}
_BANDS = ("move", "run", "leap", "far", "leap", "far")


@dataclass(frozen=True)
class Overlay:
    """`counts` are a label, with the old figure and the new."""

    lights: dict[int, Light]
    counts: list[tuple[str, int, int]]


class Sandbox:
    def __init__(
        self, source: Source, changes: Sequence[Change] = (), seed: int | None = None
    ) -> None:
        self.source, self.seed = source, seed
        # Every study from here has the same dice, so that its figures move only with the changes.
        self.study_seed = new_seed() if seed is None else seed
        self.changes = {change.key: change for change in changes}
        self.old, self.new = source.state(), source.state(changes)
        if not self.old.standing():
            raise BadInput(
                f"{source.path}: Nobody is standing, so there is nobody to try rules on."
            )
        self.name = self.old.standing()[0].name
        self.book = catalogue(ruleset_of(self.old))
        self._meanings: dict[str, str] = {}

    @property
    def fighter(self) -> Fighter:
        return self.new.fighters[self.name]

    @property
    def changed(self) -> Settings:
        old = self.old.rules.values
        # A module's own rules follow from its switch.
        new = {key: value for key, value in self.new.rules.values.items() if key in self.changes}
        return {key: value for key, value in new.items() if value != old.get(key)}

    def find(self, wanted: str = "") -> list[str]:
        """List the rule keys that have all the wanted words, then those whose meanings do."""
        words, values = wanted.casefold().replace("-", "_").split(), self.new.rules.values
        keys = sorted(values, key=lambda key: not key.startswith("modules."))
        named = [key for key in keys if all(word in key for word in words)]
        rest = (key for key in keys if key not in named) if words else ()
        return named + [
            k for k in rest if all(w in f"{k} {self.meaning(k)}".casefold() for w in words)
        ]

    def meaning(self, key: str) -> str:
        """Return a rule's meaning. It is cached, since a search reads them all at each letter."""
        if key not in self._meanings:
            self._meanings[key] = self.book.meaning(key)
        return self._meanings[key]

    def change(self, key: str, value: Any) -> None:
        """Change a rule's value. Raises BadInput, with nothing changed."""
        changes = {**self.changes, key: Change(key, value, "Rules")}
        self.new, self.changes = self.source.state(list(changes.values())), changes

    def restore(self, key: str) -> None:
        changes = {k: change for k, change in self.changes.items() if k != key}
        self.new, self.changes = self.source.state(list(changes.values())), changes

    def nudge(self, key: str, up: bool) -> None:
        """Change a rule to the next number or choice, up or down."""
        value, step = self.new.rules.values[key], 1 if up else -1
        choices = self.book.choices(key, self.new.rules)
        if isinstance(value, bool):
            self.change(key, not value)
        elif isinstance(value, int | float):
            self.change(key, round(value + step * (1 if isinstance(value, int) else 0.25), 9))
        elif isinstance(value, str) and value in choices:
            self.change(key, choices[(list(choices).index(value) + step) % len(choices)])
        else:
            raise BadInput("This has no next value. Press Enter, and type one.")

    def place(self, cell: int) -> None:
        board = self.new.board
        if not board.walkable(cell):
            raise BadInput(
                f"Nobody can stand at {board.grid.name(cell)} ({board.terrain(cell).name})."
            )
        self._stage(cell, self.fighter.form)

    def next_form(self) -> None:
        forms = list(ruleset_of(self.new).choices_for(self.new.rules, "form"))
        if self.fighter.form not in forms:
            raise BadInput(f"{self.name} has only the one form.")
        try:
            self._stage(self.fighter.at, forms[(forms.index(self.fighter.form) + 1) % len(forms)])
        except BadInput:
            raise BadInput(f"{self.name} has only the one form.") from None

    def _stage(self, cell: int, form: str) -> None:
        source = replace(self.source, staged={**self.source.staged, self.name: (cell, form)})
        self.old, self.new = source.state(), source.state(list(self.changes.values()))
        self.source = source

    def rulings(self) -> list[str]:
        """Return the command lines that set a table up as the fighters stand here."""
        written, lines = replace(self.source, staged={}).state(), []
        for name, (cell, form) in self.source.staged.items():
            if form != written.fighters[name].form:
                lines.append(f"set {name} form {form}")
            if cell != written.fighters[name].at:
                lines.append(f"place {name} {written.board.grid.name(cell)}")
        return lines

    def save(self, path: Path) -> None:
        meanings = {key: self.meaning(key) for key in self.changed}
        write_output(path, house_rules_text(self.changed, meanings))


def overlay(old: State, new: State, name: str, layer: str) -> Overlay:
    """Compare a fighter's ranges under the old and the new rules, as lights on the board.

    A cell that the change adds is marked +, and one that it takes away -.
    """
    if layer.startswith("contact"):
        return _contact(old, new, name, leaping=layer.endswith("leaps"))
    before, after = (_ranges(state, state.fighters[name]) for state in (old, new))
    same: dict[int, Light] = {}
    differing: dict[int, Light] = {}
    for kind in reversed(RANGES if layer not in RANGES else (layer,)):
        was, now = before[kind], after[kind]
        same |= {cell: Light(_TONES[kind], now[cell] if layer == kind else kind[0]) for cell in now}
        differing |= {cell: Light("gain", f"+{kind[0]}") for cell in now.keys() - was.keys()}
        differing |= {cell: Light("loss", f"-{kind[0]}") for cell in was.keys() - now.keys()}
    steps = (ruleset_of(state).pace(state, state.fighters[name]).steps for state in (old, new))
    counts = [
        (f"Cells to {kind.replace('threat', 'threaten')}", len(before[kind]), len(after[kind]))
        for kind in RANGES
    ]
    return Overlay(same | differing, [("Steps", next(steps), next(steps)), *counts])


def _ranges(state: State, fighter: Fighter) -> dict[str, dict[int, str]]:
    reach, threats = (
        ruleset_of(state).reach(state, fighter),
        ruleset_of(state).threats(state, fighter),
    )
    return {
        "move": {cell: figure(round(cost, 1)) for cell, cost in reach.move.items()},
        "leap": {cell: percent(odds).strip("<>%") for cell, odds in reach.leap.items()},
        "threat": {cell: "!" if kind == "reach" else ":" for cell, kind in threats.items()},
    }


def _contact(old: State, new: State, name: str, *, leaping: bool) -> Overlay:
    before = turns_to_contact(old, old.fighters[name], leaping=leaping)
    after = before if new == old else turns_to_contact(new, new.fighters[name], leaping=leaping)
    lights = {}
    for cell in before.keys() | after.keys():
        was, now = before.get(cell, 99), after.get(cell, 99)
        sign, tone = ("+", "gain") if now < was else ("-", "loss") if now > was else ("", "")
        lights[cell] = Light(tone or _BANDS[now - 1], f"{now if cell in after else ''}{sign}")

    def within(turns: dict[int, int], last: int) -> int:
        return sum(turn <= last for turn in turns.values())

    counts = [(f"Cells by turn {n}", within(before, n), within(after, n)) for n in (1, 2, 3, 4)]
    return Overlay(lights, counts)
