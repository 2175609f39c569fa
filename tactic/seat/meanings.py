"""What terrain and conditions do, in a few words, for whoever points at them."""

import re
from collections.abc import Iterator

from tactic.core.engine.fog import UNSEEN
from tactic.core.engine.report import conditions_of
from tactic.core.engine.ruleset import ruleset_of
from tactic.core.engine.state import Fighter, State, Status
from tactic.core.words import as_key
from tactic.storage.aids import meanings

_LIGHT = {"dark": "in darkness", "dim": "in dim light"}


def _filled(state: State, text: str) -> str:
    return re.sub(r"\{([\w.]+)\}", lambda key: str(state.rules.values.get(key[1], 0)), text)


def terrain_effects(state: State, cell: int) -> list[str]:
    """List what a cell's terrain does, besides its price in steps."""
    board, words = state.board, meanings(state.ruleset.name, "terrain")
    if board.map.terrain[cell] == UNSEEN:
        return []
    terrain = board.terrain(cell)
    keys = terrain.kind, "cover" * terrain.cover, "blocks_sight" * terrain.blocks_sight
    return [_filled(state, words[key]) for key in keys if key in words]


def condition_meaning(state: State, status: Status) -> str:
    """Return a sentence that names a condition, and says what it does if that is known."""
    words = meanings(state.ruleset.name, "conditions").get(as_key(status.name), "")
    text = ruleset_of(state).meaning_of(state.rules, status) or _filled(state, words)
    name = status.name[:1].upper() + status.name[1:]
    return f"{name}: {text}" if text else f"{name}."


def conditions_on(state: State, fighter: Fighter) -> dict[str, str]:
    """Map each of a fighter's conditions to its meaning."""
    names = (name for name in conditions_of(fighter) if name != fighter.out)
    return {n: condition_meaning(state, fighter.condition(n) or Status(n)) for n in names}


def conditions_at(state: State, cell: int) -> Iterator[str]:
    """Yield the meaning of each condition that a cell's occupant has, or else that it gives."""
    if fighter := state.occupant(cell):
        yield from conditions_on(state, fighter).values()
    elif state.board.walkable(cell):
        shade = ruleset_of(state).unlit(state, [cell]).get(cell)
        names = dict.fromkeys((*state.zones_at(cell), *([_LIGHT[shade]] if shade else ())))
        yield from (condition_meaning(state, Status(name)) for name in names)
