"""Encounter files: a map, a ruleset, house rules and fighters, made into a fight's first state."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import Field

from tactic.core.board import Board, Map
from tactic.core.dice import Dice
from tactic.core.errors import BadInput, unknown
from tactic.core.rulebook import Rules
from tactic.core.ruleset import Entry, Ruleset
from tactic.core.state import Fighter, State
from tactic.core.words import as_key, clean
from tactic.files.folders import BUNDLED, find
from tactic.files.maps import map_from, read_map
from tactic.files.models import FileModel, Line, Name, Names, parse
from tactic.files.rulefiles import Change, catalogue, changes_in, house_rules
from tactic.files.sheets import sheet_keys
from tactic.files.text import read_toml
from tactic.rules import ruleset_named

MOST_FIGHTERS = 200
_TABLES = {
    "weapons": "weapons",
    "powers": "powers",
    "maneuvers": "maneuvers",
    "conditions": "",
    "specialties": "",
}


class EncounterFile(FileModel):
    name: Name | None = None
    about: Line = ""
    ruleset: Line = "w20"
    map: Line | dict[str, Any]
    play_as: Name | None = None
    players: Names = Field(default_factory=list)
    rules: dict[str, Any] = Field(default_factory=dict)
    fighter: list[Any] | dict[str, Any] = Field(default_factory=list)


@dataclass(frozen=True)
class Encounter:
    """`state` has not begun. `play_as` is the side that the start screen gives the player.

    `players` are the sides that get seats at a shared table; with none, all do.
    """

    state: State
    about: str
    play_as: str | None
    players: tuple[str, ...]
    notices: tuple[str, ...]


def read_encounter(
    path: Path, changes: Sequence[Change] = (), ruleset: str | None = None, seed: int = 0
) -> Encounter:
    table = read_toml(path)
    try:
        file = parse(EncounterFile, table)
        own = _under("ruleset", ruleset_named, file.ruleset)
        map = _under("map", _map_of, file, path)
    except BadInput as error:
        raise error.within(str(path)) from None
    game = ruleset_named(ruleset) if ruleset else own
    notices: list[str] = []
    written = changes_in(file.rules, f"{path}: rules")
    own_rules = house_rules(own, written) if game is not own else None
    if own_rules:
        book = catalogue(*game.rule_files)
        added = book.rows_added_by(change.key for change in written)
        dropped = [change for change in written if book.example(change.key, added) is None]
        notices += [f"{game.name} has no rule {change.key}: left out." for change in dropped]
        written = [change for change in written if change not in dropped]
    rules = house_rules(game, [*written, *changes])
    roster = _Roster(game, Board(map, rules), path.parent, own, own_rules, notices)
    try:
        roster.add_all(file.fighter if isinstance(file.fighter, list) else [file.fighter])
        title = file.name or clean(path.stem)
        state = State(title, game, rules, roster.board, roster.fighters, Dice(seed))
        play_as = _under("play_as", side_named, state, file.play_as) if file.play_as else None
        players = tuple(_under("players", side_named, state, side) for side in file.players)
    except BadInput as error:
        raise error.within(str(path)) from None
    return Encounter(state, file.about, play_as, players, tuple(dict.fromkeys(notices)))


def side_named(state: State, name: str) -> str:
    for side in state.sides:
        if side.casefold() == clean(name).casefold():
            return side
    raise unknown("side", name, state.sides)


def entry_from(keys: dict[str, Any], name: str, side: str, cell: int) -> Entry:
    # Bundled sheets are never written to, so a save need not know where they are.
    if Path(keys.get("file", "")).is_relative_to(BUNDLED / "data"):
        keys = {key: value for key, value in keys.items() if key != "file"}
    lists = {key: tuple(value) for key, value in keys.items() if isinstance(value, list)}
    if keys.get("tough"):
        lists["powers"] = (*lists.get("powers", ()), "tough")
    if keys.get("silver_bullets"):
        keys = {**keys, "ammunition": "silver"}
    numbers = {key: value for key, value in keys.items() if type(value) is int}
    words = {key: value for key, value in keys.items() if isinstance(value, str)}
    if as_key(words.get("armor", "")) == "none":
        del words["armor"]
    return Entry(name, side, cell, keys.get("hidden", False), numbers, words, lists)


def _under(key: str, read: Any, *arguments: Any) -> Any:
    try:
        return read(*arguments)
    except BadInput as error:
        raise error.within(key) from None


def _map_of(file: EncounterFile, path: Path) -> Map:
    if isinstance(file.map, dict):
        return map_from(file.map, file.name or path.stem)
    found = find("map", file.map, path.parent)
    # An encounter may have the name of the bundled map that it is set on.
    return read_map(find("map", file.map, path) if found.samefile(path) else found)


@dataclass
class _Roster:
    """Collects the fighters, and every problem with them. `own_rules` come with --ruleset."""

    game: Ruleset
    board: Board
    folder: Path
    own: Ruleset
    own_rules: Rules | None
    notices: list[str]

    def __post_init__(self) -> None:
        self.fighters: dict[str, Fighter] = {}

    def add_all(self, tables: list[Any]) -> None:
        if len(tables) > MOST_FIGHTERS:
            raise _too_many()
        problems: list[str] = []
        for number, table in enumerate(tables, 1):
            try:
                self._add(sheet_keys(table, self.folder))
            except BadInput as error:
                name = clean(str(table.get("name", "")))[:30] if isinstance(table, dict) else ""
                place = f"fighter {number} ({name})" if name else f"fighter {number}"
                problems += error.within(place).problems
        if problems:
            raise BadInput(*problems)

    def _add(self, keys: dict[str, Any]) -> None:
        needed = [key for key in ("name", "side", "at") if not keys.get(key)]
        if needed:
            raise BadInput(*(f"{key}: This key is needed." for key in needed))
        several = isinstance(keys["at"], list)
        cells = keys["at"] if several else [keys["at"]]
        if len(self.fighters) + len(cells) > MOST_FIGHTERS:
            raise _too_many()
        sides = {fighter.side.casefold(): fighter.side for fighter in self.fighters.values()}
        side = sides.get(keys["side"].casefold(), keys["side"])
        for number, cell in enumerate(cells, 1):
            name = f"{keys['name']} {number}" if several else keys["name"]
            if any(name.casefold() == other.casefold() for other in self.fighters):
                raise BadInput(f'name: There is already a "{name}". Give each a name of their own.')
            entry = entry_from(keys, name, side, _under("at", self._free_cell, cell))
            fighter = self.game.enlist(self.board.rules, self._carried_over(entry))
            self.fighters[name] = replace(fighter, real_dice=keys.get("real_dice", False))

    def _free_cell(self, name: str) -> int:
        cell = self.board.grid.cell(name)
        name = self.board.grid.name(cell)
        if not self.board.walkable(cell):
            terrain = self.board.terrain(cell).name
            raise BadInput(f"Nobody can stand at {name} ({terrain}). Choose another cell.")
        for other in self.fighters.values():
            if other.at == cell:
                raise BadInput(f"{other.name} is already at {name}. Choose another cell.")
        return cell

    def _carried_over(self, entry: Entry) -> Entry:
        """Without what the encounter's own ruleset has and the chosen one lacks."""
        if self.own_rules is None:
            return entry
        self.own.enlist(self.own_rules, entry)

        def exists(table: str, word: str) -> bool:
            known = as_key(word) in self.board.rules.rows(table)
            if not known:
                self.notices.append(f"{self.game.name} has no {word}: left out.")
            return known

        lists = {
            key: tuple(word for word in words if exists(table, word)) if table else words
            for key, words in entry.lists.items()
            if (table := _TABLES.get(key)) is not None
        }
        if topics := self.game.choices_for(self.board.rules, "specialties"):
            known = (*topics, "grappling")
            lists["specialties"] = tuple(
                w for w in lists.get("specialties", ()) if as_key(w) in known
            )
        tables = {"armor": "armor", "off_hand": "weapons"}
        words = {
            k: w for k, w in entry.words.items() if not (w and k in tables) or exists(tables[k], w)
        }
        return replace(entry, lists=lists, words=words)


def _too_many() -> BadInput:
    return BadInput(f"There are more fighters than the limit of {MOST_FIGHTERS}.")
