"""Encounter files: a map, a ruleset, house rules and fighters, made into a fight's first state."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import Field

from tactic.core.board.board import Board, Map
from tactic.core.dice import Dice
from tactic.core.engine.ruleset import Ruleset
from tactic.core.engine.scene import Scene
from tactic.core.engine.state import State
from tactic.core.errors import BadInput, unknown
from tactic.core.record import record, replace
from tactic.core.rulebook import Rules
from tactic.core.words import as_key, clean
from tactic.rules import ruleset_named
from tactic.storage.encounters import scene_files
from tactic.storage.encounters.roster import Roster
from tactic.storage.folders import find
from tactic.storage.maps import map_from, read_map
from tactic.storage.models import FileModel, Line, Name, Names, parse_sound
from tactic.storage.problems import MOST_PROBLEMS, Problems
from tactic.storage.rules.bundled_rules import rules_in
from tactic.storage.rules.catalogue import catalogue
from tactic.storage.rules.changes import Change, changes_in
from tactic.storage.rules.house_rules import sound_rules
from tactic.storage.rules.own_rows import by_row, own_rows, shortcomings, usual_rules
from tactic.storage.text import read_toml

LIGHTS = ("day", "dim", "dark")
_TABLES_OF_DEFINITIONS = ("powers", "kinds", "forms", "conditions", "everyone")


class EncounterFile(FileModel):
    name: Name | None = Field(None, description="The file's name if not given")
    about: Line = Field("", description="A line that says what it is")
    ruleset: Line = Field("w20", description="The game")
    map: Line | dict[str, Any] = Field(description="A map's name, a path from here, or a table")
    play_as: Name | None = Field(None, description="The side that the start screen offers first")
    players: Names = Field(default_factory=list, description="The sides that get seats")
    neutral: Names = Field(default_factory=list, description="Sides that nobody has to beat")
    peace: bool = Field(False, description="It opens with no rounds, as one with one side does")
    next: Name | None = Field(None, description="The encounter that usually follows")
    zones: dict[str, Any] = Field(
        default_factory=dict, description="Named cells, and boxes of them"
    )
    goal: list[Any] | dict[str, Any] = Field(default_factory=list, description="Ways to win")
    event: list[Any] | dict[str, Any] = Field(default_factory=list, description="What is to happen")
    light: Line = Field("day", description="The light wherever nothing shines: day, dim or dark")
    modules: Names = Field(default_factory=list, description="Bundled house rules to turn on")
    rules: dict[str, Any] = Field(default_factory=dict, description="House rules")
    fighter: list[Any] | dict[str, Any] = Field(default_factory=list, description="One each")


@record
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
    path: Path,
    changes: Sequence[Change] = (),
    ruleset: str | None = None,
    seed: int = 0,
    base: Rules | None = None,
) -> Encounter:
    """Read an encounter file, and set up the fight that it describes.

    Its house rules are laid over `base`, or else over the usual rules.
    Raises BadInput with every problem of the file, and of the files that it names.
    """
    chosen = ruleset_named(ruleset) if ruleset else None
    # House rules carry their own place, which may be the command line.
    problems, rule_problems = Problems(), Problems()
    file, left_out = parse_sound(
        EncounterFile, _rows_under_rules(read_toml(path), problems), problems
    )
    own = map = None
    with problems.under("ruleset"):
        own = None if "ruleset" in left_out else ruleset_named(file.ruleset)
    with problems.under("map"):
        map = None if "map" in left_out else _map_of(file, path)
    written: list[Change] = []
    with rule_problems.under():
        written = changes_in({"modules": file.modules}, str(path))
        if as_key(file.light) != "day":
            written.append(Change("light.level", file.light, str(path)))
        written += changes_in(file.rules, f"{path}: rules")
    game, notices = own and (chosen or own), list(own_rows().problems)
    own_rules, rules = None, rules_in("rules/board")
    if own and game and game is not own:
        # Its sheets may use rows that --rules adds.
        added = _carried_over(own, list(changes), [])
        sound_rules(own, written, rule_problems)
        own_rules = sound_rules(own, [*written, *added], Problems())
        written = _carried_over(game, written, notices)
    if game:
        rules = sound_rules(game, [*written, *changes], rule_problems, base)
    board = Board(map, rules) if map else None
    roster = Roster(game, rules, board, path.parent, own, own_rules, notices)
    roster.add_all(file.fighter if isinstance(file.fighter, list) else [file.fighter], problems)
    play_as, players, neutral = None, [], []
    with problems.under("play_as"):
        play_as = file.play_as and _side(roster.sides.values(), file.play_as)
    for side in dict.fromkeys(file.players):
        with problems.under("players"):
            players.append(_side(roster.sides.values(), side))
        if problems.full:
            break
    for side in list(dict.fromkeys(file.neutral))[:MOST_PROBLEMS]:
        with problems.under("neutral"):
            neutral.append(_side(roster.sides.values(), side))
            if neutral[-1] in players:
                raise BadInput(f"{side} is a side of the players too. Make it one or the other.")
    places = scene_files.places_in(file.zones, board, problems) if board else {}
    Problems([*(f"{path}: {problem}" for problem in problems), *rule_problems]).refuse()
    assert game and board
    if roster.rules is not rules:
        rules, board = roster.rules, Board(board.map, roster.rules)
    title = file.name or clean(path.stem)
    scene = Scene(file.peace, tuple(players), tuple(neutral), places, arrivals=roster.arrivals)
    scene = replace(scene, next=file.next or "", first_title=title)
    here = {name: each for name, each in roster.fighters.items() if name not in roster.arrivals}
    offstage = tuple(roster.fighters[name] for name in roster.arrivals)
    state = State(title, game, rules, board, here, Dice(seed), scene=scene, offstage=offstage)
    state = _with_events_and_goals(state, file, problems)
    Problems(f"{path}: {problem}" for problem in problems).refuse()
    return Encounter(state, file.about, play_as, tuple(players), tuple(dict.fromkeys(notices)))


def _with_events_and_goals(state: State, file: EncounterFile, problems: Problems) -> State:
    for number, table in enumerate(scene_files.tables_in(file.event, "event", problems), 1):
        with problems.under(f"event {number}"):
            state = scene_files.with_event(state, table)
    goals = []
    for number, table in enumerate(scene_files.tables_in(file.goal, "goal", problems), 1):
        with problems.under(f"goal {number}"):
            goals.append(scene_files.goal_from(table, state))
    return replace(state, scene=replace(state.scene, goals=tuple(goals)))


def _rows_under_rules(table: dict[str, Any], problems: Problems) -> dict[str, Any]:
    """Take out any table of definitions that was not put under [rules], and say so."""
    strays = [key for key in table if as_key(key) in _TABLES_OF_DEFINITIONS]
    problems += [f"{key}: Put it under rules, as in [rules.{key}.NAME]." for key in strays]
    return {key: value for key, value in table.items() if key not in strays}


def side_named(state: State, name: str) -> str:
    return _side(state.sides, name)


def _side(sides: Collection[str], name: str) -> str:
    for side in sides:
        if side.casefold() == clean(name).casefold():
            return side
    raise unknown("side", name, sides)


def _map_of(file: EncounterFile, path: Path) -> Map:
    if isinstance(file.map, dict):
        return map_from(file.map, file.name or path.stem)
    # An encounter, this one or one beside it, may have the name of the map that it is set on.
    found = find("map", file.map, path.parent, other_than=path)
    if found.parent == path.parent and "fighter" in map(as_key, read_toml(found)):
        with suppress(BadInput):
            found = find("map", file.map, path.parent, other_than=found)
    return read_map(found)


def _carried_over(game: Ruleset, written: list[Change], notices: list[str]) -> list[Change]:
    """Drop the house rules that the encounter's own ruleset has and the chosen one lacks."""
    if not written:
        return written
    book, usual = catalogue(game), usual_rules(game)
    added = book.rows_added_by(change.key for change in written)
    kept = [change for change in written if book.has(change.key, added)]
    # A table of the same name may be quite another thing there.
    for name, row in by_row(kept).items():
        table, _, named = name.partition(".")
        if name in added and named not in usual.rows(table) and shortcomings(book, name, row):
            kept = [change for change in kept if change not in row]
    keys = {change.key for change in kept}
    notices += [f"{game.name} has no rule {c.key}: left out." for c in written if c.key not in keys]
    return kept
