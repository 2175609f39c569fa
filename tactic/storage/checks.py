"""Checking a file of any kind without playing it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tactic.core.engine.ruleset import Ruleset, ruleset_of
from tactic.core.engine.state import State
from tactic.core.errors import BadInput
from tactic.core.record import replace
from tactic.core.rulebook import Rules
from tactic.core.words import count
from tactic.rules import RULESETS
from tactic.storage import folders
from tactic.storage.encounters.carried_rows import with_sheet
from tactic.storage.encounters.encounters import read_encounter
from tactic.storage.encounters.entries import enlist, entry_from
from tactic.storage.encounters.reachability import parted
from tactic.storage.encounters.scene_checks import out_of_reach
from tactic.storage.encounters.sheet_keys import games_that_read
from tactic.storage.encounters.sheets import sound_sheet
from tactic.storage.maps import read_map
from tactic.storage.problems import Problems
from tactic.storage.rules.changes import read_house_rules
from tactic.storage.rules.house_rules import house_rules
from tactic.storage.rules.own_rows import own_rows, rows_in, usual_rules
from tactic.storage.saves.saves import is_save, read_save
from tactic.storage.text import read_toml


def check(path: Path) -> tuple[str, list[str]]:
    """Check a file, and return a description of what it is, with any warnings.

    Raises BadInput with all its problems.
    """
    if is_save(path):
        history, notices = read_save(path)
        return f"a save of {_fight(history.past[-1].state)}", notices
    among_rows = path.parent.resolve() == folders.own_folder("rules").resolve()
    table = _table(path)
    kind = "rows" if among_rows else folders.kind_of(table)
    if kind == "encounter":
        encounter = read_encounter(path)
        state = encounter.state
        faults = [*out_of_reach(state), *_missing_scenes(state, path)]
        Problems(f"{path}: {fault}" for fault in faults).refuse()
        found = [*_warnings(state), *_unhonoured(ruleset_of(state), state.rules)]
        warnings = [f"{path}: {warning}" for warning in found]
        return f"an encounter, {_fight(encounter.state)}", [*warnings, *encounter.notices]
    if kind == "map":
        map = read_map(path)
        return f"a map, {map.name}: {map.grid.width} x {map.grid.height} {map.grid.shape}", []
    if kind == "rows":
        tables, own = _own_rows(path), own_rows()
        here = tuple(f"{name}:" for name, file in own.files.items() if file.samefile(path))
        found = [w for name, rules in own.rules.items() for w in RULESETS[name].unhonoured(rules)]
        return f"your own {tables}", [f"{path}: {w}" for w in found if w.startswith(here)]
    if kind == "rules":
        games, changes = _games_that_take(path, house=True), read_house_rules(path)
        takers = (RULESETS[name] for name in games.split(", "))
        found = [w for game in takers for w in _unhonoured(game, house_rules(game, changes))]
        return f"house rules for {games}", [f"{path}: {warning}" for warning in found]
    return f"a sheet for {_games_that_take(path, house=False)}", []


def _table(path: Path) -> dict[str, Any]:
    try:
        table = read_toml(path)
    except BadInput as error:
        if "TOML" in str(error) and path.suffix.casefold() != ".toml":
            hint = f'{path}: If it is a script, "tactic run FIGHT --script {path}" tries it.'
            raise BadInput(*error.problems, hint) from None
        raise
    if not table:
        raise BadInput(f"{path}: The file is empty.")
    return table


def _fight(state: State) -> str:
    return f"{state.title}: {state.ruleset.name}, {count(len(state.fighters), 'fighter')}"


def _warnings(state: State) -> list[str]:
    if not state.sides:
        return ["It takes two sides to fight."]
    if len(state.contenders) < 2:
        return []
    fighting = (
        f for f in (*state.fighters.values(), *state.offstage) if f.side in state.contenders
    )
    state = replace(state, fighters={fighter.name: fighter for fighter in fighting}, offstage=())
    first, *others = (" and ".join(group) for group in parted(state))
    return [
        f"{first} cannot reach {other}, nor the other way round, by walking, opening doors or "
        "leaping unhurt. Unless they are to fight from afar, open a way or move them."
        for other in others
    ]


def _missing_scenes(state: State, path: Path) -> Iterator[str]:
    lines = (line.partition(" ") for each in state.scene.happenings for line in each.rulings)
    named = [("event", name) for verb, _, name in lines if verb == "scene"]
    for key, name in (("next", state.scene.next), *named):
        try:
            if name:
                folders.find("encounter", name, path.parent)
        except BadInput as error:
            yield f"{key}: {error}"


def _unhonoured(game: Ruleset, rules: Rules) -> list[str]:
    usual = game.unhonoured(usual_rules(game))
    return [warning for warning in game.unhonoured(rules) if warning not in usual]


def _own_rows(path: Path) -> str:
    own = own_rows()
    known = next((each for each in folders.own_files("rules") if each.samefile(path)), None)
    if known is None:
        raise BadInput(f"{path}: It is not read. Give it a name that ends in .toml.")
    Problems(problem for problem in own.problems if problem.startswith(f"{known}: ")).refuse()
    rows = (name.partition(".") for name, file in own.files.items() if file == known)
    return ", ".join(dict.fromkeys(rows_in(table) for table, _, _ in rows))


def _games_that_take(path: Path, *, house: bool) -> str:
    """Return the names of the rulesets that accept a sheet or a file of house rules.

    The file does not name a ruleset, so it is sound if any accepts it. Raises BadInput otherwise.
    """
    shared, faults = Problems(), {name: Problems() for name in RULESETS}
    if house:
        changes = read_house_rules(path)
        for name, game in RULESETS.items():
            with faults[name].under():
                house_rules(game, changes)
    else:
        sheet = sound_sheet(path, shared)
        for name, game in RULESETS.items():
            with faults[name].under(str(path)):
                rules, keys = with_sheet(game, usual_rules(game), sheet.keys)
                enlist(game, rules, entry_from(keys, "", "", 0), sheet)
    games = list(RULESETS) if house else [game.name for game in games_that_read(sheet.keys)]

    # A ruleset that lacks a key altogether has the least to say about it.
    def remoteness(found: Problems) -> tuple[int, int]:
        return sum("has no such rule" in fault for fault in found), len(found)

    Problems([*shared, *min((faults[name] for name in games), key=remoteness)]).refuse()
    return ", ".join(name for name in RULESETS if not faults[name])
