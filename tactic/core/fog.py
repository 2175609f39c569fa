"""Fog of war: what each side remembers of the map."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from tactic.core.board import Board, Symbol
from tactic.core.events import Event
from tactic.core.record import replace
from tactic.core.state import Memory, State

# No map can use a space, so it is free to stand for ground that nobody has seen.
UNSEEN = " "
_UNSEEN_GROUND = Symbol("wall", "unseen ground", 0, True, False, 0, 0, 0)


def remembering(before: State, state: State, events: Iterable[Event] = ()) -> State:
    """With what each side now sees, and what it walked through, added to its memory."""
    if not state.rules.flag("fog.on"):
        return replace(state, fog={}) if state.fog else state
    old, new, grid = before.board.map, state.board.map, state.board.grid
    layers = zip(old.terrain, old.heights, new.terrain, new.heights, strict=True)
    changed = {} if old is new else {c: a + b for c, (a, b, *n) in enumerate(layers) if [a, b] != n}
    moves = [e for e in events if e.type == "move"]
    fog = {}
    for side in state.sides:
        memory = state.fog.get(side, Memory())
        walked = (grid.cell(name) for e in moves if e.owner == side for name in e.data["path"])
        fresh, seen = state.sighted(side).union(walked), _cells(memory.runs)
        stale = {**changed, **memory.stale}
        stale = {cell: was for cell, was in stale.items() if cell in seen and cell not in fresh}
        fog[side] = Memory(memory.runs if fresh <= seen else _runs(seen | fresh), stale)
    return replace(state, fog=fog)


def remembered_board(state: State, sides: Sequence[str]) -> Board:
    """What all of these sides know of the map."""
    memories: list[Memory] = [state.fog.get(side, Memory()) for side in sides] or [Memory()]
    stale: Mapping[int, str] = {c: was for memory in memories for c, was in memory.stale.items()}
    return _board(state.board, tuple(memory.runs for memory in memories), tuple(stale.items()))


@lru_cache(maxsize=16)
def _board(
    board: Board, runs: tuple[tuple[int, ...], ...], stale: tuple[tuple[int, str], ...]
) -> Board:
    map, was = board.map, dict(stale)
    terrain, heights = [UNSEEN] * len(map.terrain), ["0"] * len(map.terrain)
    for cell in frozenset.intersection(*(_cells(each) for each in runs)):
        terrain[cell], heights[cell] = tuple(was.get(cell) or map.terrain[cell] + map.heights[cell])
    legend = {mark: symbol for mark, symbol in map.legend.items() if mark in terrain}
    known = replace(map, terrain="".join(terrain), heights="".join(heights))
    return Board(replace(known, legend={**legend, UNSEEN: _UNSEEN_GROUND}), board.rules)


@lru_cache(maxsize=16)
def _cells(runs: tuple[int, ...]) -> frozenset[int]:
    return frozenset().union(*map(range, runs[::2], runs[1::2]))


def _runs(cells: frozenset[int]) -> tuple[int, ...]:
    return tuple(sorted(cells ^ {cell + 1 for cell in cells}))
