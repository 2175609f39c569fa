"""An encounter as far as it makes sense, to be shown while it is half made."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from tactic.core.board.board import Board, Map
from tactic.core.board.grid import Grid
from tactic.core.dice import Dice
from tactic.core.engine.ruleset import ruleset_of
from tactic.core.engine.state import Fighter, State
from tactic.core.errors import BadInput
from tactic.core.record import replace
from tactic.core.rulebook import Rules
from tactic.core.words import as_key, clean
from tactic.editing.encounter.prepared import Prepared, prepared_in
from tactic.editing.files.keyed import tables_under, value_of
from tactic.editing.files.rewriting import Place, spelt
from tactic.editing.sheet.sheets import enlisted, equipped, usual_game
from tactic.rules import ruleset_named
from tactic.storage.encounters.encounters import EncounterFile
from tactic.storage.encounters.sheets import sheet_keys
from tactic.storage.models import parse_sound
from tactic.storage.problems import Problems
from tactic.storage.rules.changes import Change, changes_in
from tactic.storage.rules.house_rules import house_rules
from tactic.storage.rules.own_rows import usual_rules

NO_MAP = Map("", Grid("hex", 1, 1), "x", "0")

T = TypeVar("T")
# By the rules and a table as they are written: its keys, its fighter, any problem, and the values
# of the rows that it brings.
Reading = tuple[dict[str, Any], Fighter, str, dict[str, Any]]
Known = dict[tuple[str, str], Reading]


@dataclass(frozen=True)
class Member:
    """One fighter: the table at `place`, or the `number`th of the group that it makes.

    `cell` is None for one who is not on the map. `spots` are the whole group's, as written.
    A latecomer `arrives` at the start of that cycle.
    """

    place: Place
    number: int | None
    spots: tuple[str, ...]
    name: str
    side: str
    cell: int | None
    hidden: bool
    problem: str
    arrives: int = 0


@dataclass
class Cast:
    """`state` has those of the `members` who can be drawn. `problems` are not any fighter's.

    `rules` are the encounter's own. Those of the state also have the rows that its sheets bring.
    """

    state: State
    rules: Rules
    prepared: Prepared
    members: list[Member] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    def at(self, cell: int) -> Member | None:
        """Return whoever is in a cell, or else the first to arrive there."""
        there = (member for member in self.members if member.cell == cell)
        return min(there, key=lambda member: member.arrives, default=None)

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(member.side for member in self.members))

    @property
    def faults(self) -> list[str]:
        own = (f"{member.name}: {member.problem}" for member in self.members if member.problem)
        return [*self.problems, *own, *self.prepared.faults]


def fighter_tables(table: dict[str, Any]) -> list[tuple[Place, dict[str, Any]]]:
    return tables_under(table, "fighter")


def cast_of(table: dict[str, Any], folder: Path, read_map: Callable[[], Map], known: Known) -> Cast:
    """Read an encounter's table into its fighters and state, collecting any problems.

    `known` is kept up to date, so that a change reads only the fighter that it touched.
    """
    problems = Problems()

    def attempt(read: Callable[[], T], instead: T) -> T:
        try:
            return read()
        except BadInput as error:
            problems.extend(error.problems)
            return instead

    map = attempt(read_map, NO_MAP)
    file, _ = parse_sound(EncounterFile, {**table, spelt(table, "map"): ""}, problems)
    usual = usual_game()[0]
    game = attempt(lambda: ruleset_named(str(value_of(table, "ruleset", usual.name))), usual)
    written = value_of(table, "rules", {})
    switches = changes_in({"modules": value_of(table, "modules", ())}, "modules")
    if as_key(file.light) != "day":
        switches.append(Change("light.level", file.light, "light"))
    changes = switches + (changes_in(written, "rules") if isinstance(written, dict) else [])
    rules = attempt(lambda: house_rules(game, changes), usual_rules(game))
    fighters: dict[str, Fighter] = {}
    state = State("", game, rules, Board(map, rules), {}, Dice(0))
    cast = Cast(state, rules, Prepared(state), [], problems)
    brought: dict[str, Any] = {}
    earlier, setting = known.copy(), f"{game.name} {switches} {written}"
    known.clear()
    for place, keys in fighter_tables(table):
        key = setting, repr(keys)
        known[key] = earlier.get(key) or _read(cast.state, keys, folder)
        _join(cast, fighters, place, *known[key][:3])
        # Here fighters are only drawn, so of two rows with one name the first will do for both.
        had = {_row_of(each) for each in brought}
        brought |= {k: value for k, value in known[key][3].items() if _row_of(k) not in had}
    if brought:
        rules = rules.holding({**rules.values, **brought})
        state = replace(state, rules=rules, board=Board(map, rules))
    cast.prepared = prepared_in(table, file, state, fighters)
    drawn = (m.name for m in cast.members if m.cell is not None and cast.at(m.cell) is m)
    cast.state = replace(state, fighters={name: fighters[name] for name in drawn})
    return cast


def _row_of(key: str) -> tuple[str, ...]:
    return tuple(key.split(".")[:2])


def _read(state: State, keys: dict[str, Any], folder: Path) -> Reading:
    game, had = ruleset_of(state), state.rules.values
    try:
        keys = sheet_keys(keys, folder, rules=state.rules)
        rules, plain = equipped(game, state.rules, keys)
        brought = {key: value for key, value in rules.values.items() if key not in had}
        return keys, enlisted(game, rules, plain), "", brought
    except BadInput as error:
        return keys, enlisted(game, state.rules, {}), " ".join(error.problems), {}


def _join(
    cast: Cast,
    fighters: dict[str, Fighter],
    place: Place,
    keys: dict[str, Any],
    fighter: Fighter,
    problem: str,
) -> None:
    stem, side = (clean(str(value_of(keys, key, ""))) for key in ("name", "side"))
    problem = (
        problem
        or ("It needs a name." if not stem else "")
        or ("It needs a side." if not side else "")
    )
    side = next((each for each in cast.sides if each.casefold() == side.casefold()), side)
    at, hidden = value_of(keys, "at", ""), value_of(keys, "hidden") is True
    arrives = cycle if isinstance(cycle := value_of(keys, "arrives"), int) else 0
    several = isinstance(at, list) and at
    spots = tuple(map(str, at if several else [at or ""]))
    for number, spot in enumerate(spots) if several else [(None, spots[0])]:
        name = (stem or "Nameless") + ("" if number is None else f" {number + 1}")
        cell, fault = _footing(cast, spot, arrives)
        if any(name.casefold() == other.name.casefold() for other in cast.members):
            cell, fault = None, "Another fighter has this name."
        cast.members.append(
            Member(place, number, spots, name, side, cell, hidden, fault or problem, arrives)
        )
        placed = replace(fighter, name=name, side=side, at=cell or 0, hidden=hidden)
        fighters.setdefault(name, placed)


def _footing(cast: Cast, spot: str, arrives: int) -> tuple[int | None, str]:
    board = cast.state.board
    try:
        cell = board.grid.cell(spot)
    except BadInput:
        return None, f"{clean(spot)} is off the map." if spot else "It needs a place on the map."
    # A latecomer takes the nearest cell that is free by then.
    if (other := cast.at(cell)) and not (arrives or other.arrives):
        return None, f"{other.name} is already at {board.grid.name(cell)}."
    return cell, why_not_stand(board, cell)


def why_not_stand(board: Board, cell: int) -> str:
    where = f"{board.grid.name(cell)} ({board.terrain(cell).name})"
    return "" if board.walkable(cell) else f"Nobody can stand at {where}."
