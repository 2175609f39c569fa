"""The keys `fighter.NAME.KEY`: a key of the sheet, where they start, or how many there are."""

import re
from collections.abc import Sequence
from typing import Any

from tactic.core.board.board import Board
from tactic.core.engine.ruleset import Entry, ruleset_of
from tactic.core.engine.state import Fighter, State
from tactic.core.errors import BadInput, unknown
from tactic.core.record import replace
from tactic.core.storyteller.orders import groups
from tactic.core.words import as_key, count, rule_key, spoken
from tactic.lab.varying.headcount import namesakes, stem_of, with_count
from tactic.storage.encounters.roster import MOST_FIGHTERS
from tactic.storage.models import HIGHEST_TRAIT

AT, COUNT = "at", "count"
_BURDENS = ("bashing", "lethal", "aggravated", "generation", "wyrm_taint")
_AMMUNITION = {"true": "silver", "false": "none"}


def whole(value: object, least: int, most: int) -> int:
    if not (re.fullmatch(r"\d{1,4}", str(value)) and least <= int(str(value)) <= most):
        raise BadInput(f'"{value}" should be a whole number from {least} to {most}.')
    return int(str(value))


def _with_everybody(state: State) -> State:
    """Return the state as it would be with all who have yet to arrive."""
    return replace(state, fighters={**state.fighters, **{f.name: f for f in state.offstage}})


def named(state: State, key: str) -> tuple[str, list[Fighter], str]:
    """Split a `fighter.NAME.KEY` key into the name, the fighters it means and the sheet's key.

    A name may stand for several: Gunman is Gunman 1 and Gunman 2.
    """
    typed, _, trait = key.partition(".")[2].rpartition(".")
    state = _with_everybody(state)
    known = groups(state)
    for name in state.fighters:
        if (stem := stem_of(name)) not in state.fighters:
            known[stem] = [each for each in state.fighters if stem_of(each) == stem]
    if not typed:
        raise BadInput("Name the fighter and then the key, as in fighter.Maren.strength.")
    for name in reversed(known):
        if as_key(name) == as_key(typed.strip("\"'")):
            return name, [state.fighters[each] for each in known[name]], rule_key(trait)
    raise unknown("fighter", typed, state.fighters)


def fighter_value(state: State, key: str) -> Any:
    name, fighters, trait = named(state, key)
    if trait == COUNT:
        return len(namesakes(state, name, fighters))
    if trait == AT:
        return "+".join(state.board.grid.name(fighter.at) for fighter in fighters)
    values = [_trait_of(state, fighter, trait) for fighter in fighters]
    # No one value stands for a group whose members differ.
    return values[0] if len(set(values)) == 1 else "/".join(map(str, values))


def _trait_of(state: State, fighter: Fighter, trait: str) -> Any:
    entry = ruleset_of(state).entry_of(state.rules, fighter)
    lists = {key: "+".join(words) or "none" for key, words in entry.lists.items()}
    return {**entry.numbers, **{k: w or "none" for k, w in entry.words.items()}, **lists}.get(trait)


def with_fighter_key(state: State, key: str, value: Any) -> tuple[str, Any, State]:
    """Return the key and the value in tidy form, and the state that has them."""
    name, fighters, trait = named(state, key)
    if trait == "silver_bullets":
        # A sheet file has a flag for what a fighter keeps as a kind of ammunition.
        trait, value = "ammunition", _AMMUNITION.get(str(value).lower(), value)
    key = f"fighter.{name}.{trait}"
    if trait == COUNT:
        number = whole(value, 0, MOST_FIGHTERS)
        return key, number, with_count(state, namesakes(state, name, fighters), number)
    if trait == AT:
        state = _placed(state, fighters, _listed(value))
    else:
        for fighter in fighters:
            state = with_key(state, fighter.name, trait, value)
    return key, fighter_value(state, key), state


def _listed(value: object) -> tuple[str, ...]:
    words = (word.strip(" '\"") for word in re.split(r"[+,\[\]]", str(value)))
    return tuple(word for word in words if word not in ("", "none"))


def _placed(state: State, fighters: Sequence[Fighter], cells: Sequence[str]) -> State:
    if len(cells) != len(fighters):
        joined = ", joined by +" * (len(fighters) > 1)
        raise BadInput(f"Give {count(len(fighters), 'cell')}{joined}.")
    for fighter, name in zip(fighters, cells, strict=True):
        if not state.board.walkable(cell := state.board.grid.cell(name)):
            raise BadInput(f"Nobody can stand at {name} ({state.board.terrain(cell).name}).")
        state = _with_changed(state, replace(fighter, at=cell))
    return state


def check_room(state: State) -> None:
    """Raise BadInput if two fighters have been put on one cell."""
    taken: dict[int, str] = {}
    for fighter in (each for each in state.fighters.values() if not each.gone):
        if (other := taken.setdefault(fighter.at, fighter.name)) != fighter.name:
            cell = state.board.grid.name(fighter.at)
            raise BadInput(f"{other} and {fighter.name} would both be at {cell}.")


def with_key(state: State, name: str, key: str, value: Any) -> State:
    """Return the state with one key of a fighter's sheet changed. A pool that was full stays full.

    The rules gain any rows of the library that the sheet now needs.
    """
    game, fighter = ruleset_of(state), _with_everybody(state).fighters[name]
    entry = game.entry_of(state.rules, fighter)
    if key in (*entry.numbers, "initiative"):
        full = entry.numbers.get(f"{key}_now", -1) == entry.numbers.get(key)
        number = whole(value, 0, HIGHEST_TRAIT)
        numbers = {**entry.numbers, key: number, **({f"{key}_now": number} if full else {})}
        entry = replace(entry, numbers=numbers)
    elif key in entry.words and key != "file":
        entry = replace(entry, words={**entry.words, key: "" if value == "none" else str(value)})
    elif key in entry.lists:
        entry = replace(entry, lists={**entry.lists, key: _listed(value)})
    else:
        raise unknown(
            "key", key, map(spoken, (*entry.numbers, *entry.words, *entry.lists, AT, COUNT))
        )
    if (rules := game.rules_for(state.rules, entry)) is not state.rules:
        state = replace(state, rules=rules, board=Board(state.board.map, rules))
    return _with_changed(state, game.amended(rules, fighter, entry, key))


def _with_changed(state: State, fighter: Fighter) -> State:
    if fighter.name in state.fighters:
        return replace(state, fighters={**state.fighters, fighter.name: fighter})
    offstage = tuple(fighter if each.name == fighter.name else each for each in state.offstage)
    return replace(state, offstage=offstage)


def is_more_better(entry: Entry, key: str) -> bool:
    """Say whether a number of a sheet is one that a fighter is glad of, as a wound is not."""
    return key in entry.numbers and key not in (*entry.lasting, *_BURDENS)
