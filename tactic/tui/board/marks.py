"""What lies over a scene, and changes as the cursor moves: the cursor, a trail and pings."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import field
from itertools import pairwise
from typing import Literal

from tactic.core.engine.events import Event
from tactic.core.engine.state import State
from tactic.core.record import record
from tactic.tui.board.scene import Scene


@record
class Trail:
    """The `cells` that something crosses on its way from `start` to `end`, or that it covers.

    A threat's one cell is where the attacker would stand.
    """

    kind: Literal["walk", "leap", "shot", "area", "threat"] = "area"
    cells: tuple[int, ...] = ()
    start: int = 0
    end: int = 0

    def __bool__(self) -> bool:
        return bool(self.cells)


NO_TRAIL = Trail()


@record
class Marks:
    """The cursor is -1 when there is none. `threats` has "reach" or "far" for a cell.

    `dangers` lead to the cursor from those who could hit there.
    """

    cursor: int = -1
    trail: Trail = NO_TRAIL
    pings: frozenset[int] = frozenset()
    threats: Mapping[int, str] = field(default_factory=dict)
    dangers: tuple[Trail, ...] = ()


def leap_height(yards: int) -> float:
    """Return how many rows of cells a leap is drawn to rise."""
    return min(0.3 + yards / 6, 1.6)


def shot(state: State, start: int, end: int) -> Trail:
    between = state.board.grid.lines(start, end)[0] if start != end else ()
    return Trail("shot", tuple(between), start, end)


def trail(state: State, happened: Sequence[Event]) -> Trail:
    """Return the trail of the latest move, leap or attack."""
    for event in reversed(happened):
        if event.type in ("move", "leap"):
            cells = tuple(map(state.board.grid.cell, event.data.get("path") or event.data["line"]))
            return Trail("walk" if event.type == "move" else "leap", cells, cells[0], cells[-1])
        names = {event.data.get("who"), event.data.get("target")}
        if event.type == "attack" and names <= {*state.fighters}:
            return shot(state, *(state.fighters[event.data[key]].at for key in ("who", "target")))
    return NO_TRAIL


def previewed(scene: Scene, path: Iterable[int], cursor: int) -> Trail:
    """Tell from the shape of a preview's cells whether it is a walk, a leap, a shot or an area."""
    state, cells = scene.view.known, tuple(path)
    board, actor = state.board, state.fighters.get(scene.active)
    if actor is None:
        return Trail("area", cells)
    at_somebody = cursor in scene.tokens and cursor in scene.lights
    if not cells:
        return shot(state, actor.at, cursor) if at_somebody else NO_TRAIL
    steps = pairwise((actor.at, *cells))
    if any(board.grid.distance(a, b) != 1 and board.stairs.get(a) != b for a, b in steps):
        return Trail("area", cells)
    light = scene.lights.get(cells[-1])
    # A risky step has "!" after its figure, and a risky leap does not.
    if light and (light.tone == "leap" or (light.tone == "risk" and "!" not in light.figure)):
        return Trail("leap", cells, actor.at, cells[-1])
    if light and light.tone in ("range", "far"):
        return Trail("area", cells)
    return Trail("walk" if all(map(board.walkable, cells)) else "leap", cells, actor.at, cells[-1])
