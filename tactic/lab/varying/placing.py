"""Setting the sides a given distance apart, as nearly as can be in their own formations."""

import math
from collections.abc import Iterator
from itertools import chain

from tactic.core.board.board import Board
from tactic.core.engine.state import Fighter, State
from tactic.core.errors import BadInput
from tactic.core.record import replace

# A side keeps to within this many radians of the line that it began on, if the map allows.
_ON_THE_LINE = 0.3
_SPREAD = 6


def nearest_pair(state: State) -> tuple[Fighter, Fighter]:
    """Return the closest pair of a fighter of the first side and an enemy."""
    standing = [f for f in state.standing() if f.side not in state.scene.neutral]
    if len({fighter.side for fighter in standing}) < 2:
        raise BadInput("Only one side is there at the start, so there is no distance to set.")
    distance = state.board.grid.distance
    ours = [f for f in standing if f.side == standing[0].side]
    pairs = ((a, b) for a in ours for b in standing if b.side != a.side)
    return min(pairs, key=lambda pair: distance(pair[0].at, pair[1].at))


def distance_between(state: State) -> int:
    return state.board.grid.distance(*(fighter.at for fighter in nearest_pair(state)))


def set_apart(state: State, yards: int) -> State:
    """Return the state with the sides placed so many yards apart.

    The other sides move along the line between them. The first backs off if it has to.
    Bystanders stay where they are.
    """
    if yards == distance_between(state):
        return state
    front, foe = nearest_pair(state)
    for start, end in _ends(state.board, front.at, foe.at, yards):
        if placed := _formed_up(state, {front.name: start, foe.name: end}, yards):
            return placed
    raise BadInput(f"{state.board.map.name} has no room for the sides to start {yards} apart.")


def _ends(board: Board, start: int, end: int, yards: int) -> Iterator[tuple[int, int]]:
    grid = board.grid
    (x0, y0), (x1, y1) = grid.centre(start), grid.centre(end)
    heading = math.atan2(y1 - y0, x1 - x0)

    def ring(cell: int, radius: int, towards: float) -> list[tuple[float, int]]:
        x, y = grid.centre(cell)
        cells = (c for c in grid.within(cell, radius) if grid.distance(cell, c) == radius)
        bearings = ((math.atan2(grid.centre(c)[1] - y, grid.centre(c)[0] - x), c) for c in cells)
        turns = ((abs(math.remainder(b - towards, math.tau)), c) for b, c in bearings)
        return sorted((round(turn, 6), c) for turn, c in turns if board.walkable(c))

    if yards >= grid.width + grid.height:
        return
    for slack in (_ON_THE_LINE, math.pi):
        behind = (c for n in range(1, yards) for _, c in ring(start, n, heading + math.pi)[:1])
        for first in chain([start], behind):
            yield from ((first, c) for turn, c in ring(first, yards, heading)[:3] if turn <= slack)


def _formed_up(state: State, anchors: dict[str, int], yards: int) -> State | None:
    board, grid = state.board, state.board.grid
    front, foe = (state.fighters[name] for name in anchors)
    cells, neutral = dict(anchors), state.scene.neutral
    bystanders = {f.at for f in state.fighters.values() if f.side in neutral and not f.gone}
    if not bystanders.isdisjoint(cells.values()):
        return None
    for fighter in state.fighters.values():
        if fighter.name in cells or fighter.gone or fighter.side in neutral:
            continue
        ours = fighter.side == front.side
        leader = front if ours else foe
        (x, y), (x0, y0), (x1, y1) = map(grid.centre, (fighter.at, leader.at, cells[leader.name]))
        wanted, spread = (x + x1 - x0, y + y1 - y0), grid.distance(fighter.at, leader.at) + _SPREAD
        others = [
            c for name, c in cells.items() if (state.fighters[name].side == front.side) != ours
        ]
        free = (
            cell
            for cell in grid.within(cells[leader.name], spread)
            if board.walkable(cell) and cell not in cells.values() and cell not in bystanders
            if all(grid.distance(cell, other) >= yards for other in others)
        )
        cell = min(free, key=lambda c: round(math.dist(grid.centre(c), wanted), 6), default=None)
        if cell is None:
            return None
        cells[fighter.name] = cell
    fighters = {n: replace(f, at=cells.get(n, f.at)) for n, f in state.fighters.items()}
    return replace(state, fighters=fighters)
