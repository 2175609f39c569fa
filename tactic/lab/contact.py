"""Turns to contact: how soon a fighter could strike somebody who stands on each cell."""

from tactic.core.record import replace
from tactic.core.routes import flood_from
from tactic.core.state import Fighter, State
from tactic.rules.shared.targeting import within_reach

MOST_TURNS = 6
# A leap counts if it lands at least this often.
SAFE = 0.9


def turns_to_contact(state: State, fighter: Fighter, *, leaping: bool) -> dict[int, int]:
    """Each turn but the last is a run or a leap, and the last a move or a leap, and a blow.

    Other fighters are not in the way, and closed doors stay closed.
    """
    state = replace(state, fighters={fighter.name: fighter})
    board, pace = state.board, state.ruleset.pace(state, fighter)
    turns: dict[int, int] = {}
    reached, fresh, struck_from = {fighter.at}, {fighter.at}, set[int]()
    for turn in range(1, MOST_TURNS + 1):
        # Whoever has any steps may spend them all on one neighbour.
        beside = {n for c in fresh for _, cells in board.exits[c] for n in cells if pace.steps}
        stands = beside.union(flood_from(board, fresh, pace.steps))
        landings = (
            _landings(state, fighter, fresh, stands | struck_from, pace.leap) if leaping else set()
        )
        stands = (stands | landings) - struck_from
        for cell in within_reach(board, stands, pace.arm, close=True):
            turns.setdefault(cell, turn)
        struck_from |= stands
        fresh = stands.union(flood_from(board, fresh, pace.stride)) - reached
        reached |= fresh
    turns.pop(fighter.at, None)
    return turns


def _landings(
    state: State, fighter: Fighter, starts: set[int], known: set[int], cells: int
) -> set[int]:
    board, found = state.board, set[int]()
    for start in sorted(starts):
        leaper = replace(fighter, at=start)
        there = replace(state, fighters={fighter.name: leaper})
        fresh = (c for c in board.grid.within(start, cells) if c not in known and c not in found)
        found.update(
            [
                c
                for c in fresh
                if board.walkable(c) and state.ruleset.leap_chance(there, leaper, c) >= SAFE
            ]
        )
    return found
