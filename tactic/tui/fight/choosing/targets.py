"""Where the cursor is invited to go: the cells that are lit, and those that Tab stops at."""

from collections.abc import Mapping, Sequence

from tactic.core.board.lazy_cells import LazyCells
from tactic.core.board.nearest import NearestCells
from tactic.core.engine.options import Aim, Light, Option
from tactic.core.engine.state import State
from tactic.core.engine.view import View


def lights(
    state: State, aims: Sequence[tuple[Option, Aim]]
) -> tuple[Mapping[int, Light], Mapping[int, Light]]:
    """Light the quick actions' targets and first way of walking. Any other way is only a hint."""
    foes = [cell for o, aim in aims if o.takes == "fighter" for cell in aim.targets()]
    struck = {cell: Light("reach") for cell in foes if not _is_neutral(state, cell)}
    ways = [lit for o, aim in aims if o.takes != "fighter" and (lit := aim.lights())]
    return _layered([struck, *ways[:1]] if struck else ways[:1]), _layered(ways[1:])


def _is_neutral(state: State, cell: int) -> bool:
    other = state.occupant(cell) if state.scene.neutral else None
    return other is not None and other.side in state.scene.neutral


def _layered(layers: list[Mapping[int, Light]]) -> Mapping[int, Light]:
    """Join lights, of which the first for each cell shows."""
    if len(layers) < 2:
        return layers[0] if layers else {}
    return LazyCells(
        lambda cell: next((layer[cell] for layer in layers if cell in layer), None),
        lambda: dict.fromkeys(cell for layer in layers for cell in layer),
    )


def stops(view: View, active: str, cells: list[int], *, few: bool) -> list[int]:
    """List the `cells` of an aim if they are `few`, or else the nearest to each enemy.

    With no cells or no enemy, list where everybody stands.
    """
    state = view.known
    me, grid = state.fighters.get(active), state.board.grid
    standing = state.standing()
    # While an enemy acts, enemies are still those of whoever is at the screen.
    side = view.seat.side or (me and me.side)
    friendly = (side, *state.scene.neutral)
    if me:
        # The cursor starts on the active fighter, so the stop after theirs is the first enemy.
        standing.sort(key=lambda f: (f is me, f.side in friendly, grid.distance(me.at, f.at)))
    if not (me and cells):
        return [fighter.at for fighter in standing]
    if few:
        allies = {fighter.at for fighter in standing if fighter.side in friendly}
        return sorted(cells, key=allies.__contains__)
    targets = NearestCells(grid, cells)
    nearest = (
        min(targets.nearest_to(foe.at), key=lambda cell: grid.distance(cell, me.at))
        for foe in standing
        if foe.side not in (me.side, *state.scene.neutral)
    )
    return list(dict.fromkeys(nearest)) or [fighter.at for fighter in standing]
