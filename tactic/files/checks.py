"""Checking a file of any kind without playing it."""

from pathlib import Path

from tactic.core.errors import BadInput
from tactic.core.state import State
from tactic.core.words import count
from tactic.files.encounters import entry_from, read_encounter
from tactic.files.maps import read_map
from tactic.files.rulefiles import catalogue, house_rules, read_house_rules
from tactic.files.saves import is_save, read_save
from tactic.files.sheets import read_sheet
from tactic.files.text import read_toml, tidy_keys
from tactic.rules import RULESETS


def check(path: Path) -> tuple[str, list[str]]:
    """What the file is, and any warnings. Raises BadInput with all its problems."""
    if is_save(path):
        history, notices = read_save(path)
        return f"a save of {_fight(history.past[-1].state)}", notices
    table = read_toml(path)
    try:
        keys = tidy_keys(table)
    except BadInput as error:
        raise error.within(str(path)) from None
    if not keys:
        raise BadInput(f"{path}: The file is empty.")
    if keys.keys() & {"map", "fighter", "ruleset"}:
        state = read_encounter(path).state
        alone = [f"{path}: It takes two sides to fight."] if len(state.sides) < 2 else []
        return f"an encounter, {_fight(state)}", alone
    if any(
        isinstance(v, str) and (k in ("terrain", "grid") or "\n" in v.strip())
        for k, v in keys.items()
        if k != "about"
    ):
        map = read_map(path)
        return f"a map, {map.name}: {map.grid.width} x {map.grid.height} {map.grid.shape}", []
    if any(isinstance(value, dict) or "." in key for key, value in keys.items()):
        return f"house rules for {_games_that_take(path, house=True)}", []
    return f"a sheet for {_games_that_take(path, house=False)}", []


def _fight(state: State) -> str:
    return f"{state.title}: {state.ruleset.name}, {count(len(state.fighters), 'fighter')}"


def _games_that_take(path: Path, *, house: bool) -> str:
    """The file does not name a ruleset, so it is sound if any accepts it."""
    sheet, changes = ({}, read_house_rules(path)) if house else (read_sheet(path), [])
    faults: dict[str, BadInput] = {}
    for name, game in RULESETS.items():
        try:
            if house:
                house_rules(game, changes)
            else:
                game.enlist(catalogue(*game.rule_files).defaults, entry_from(sheet, "", "", 0))
        except BadInput as error:
            faults[name] = error if house else error.within(str(path))
    if len(faults) == len(RULESETS):
        raise min(faults.values(), key=lambda error: len(error.problems))
    return ", ".join(name for name in RULESETS if name not in faults)
