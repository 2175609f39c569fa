"""Looking for the enemy through fog of war."""

from tactic.bots.travel import Travel
from tactic.core.fog import UNSEEN
from tactic.core.state import Fighter
from tactic.core.view import View
from tactic.rules.shared.leaping import Leaps

# With all the map known, a bot makes for one dark spot for so many cycles, and then another.
_PATIENCE = 4


def search(view: View, me: Fighter, leaps: Leaps | None = None) -> Travel | None:
    """The way to the edge of what is known, or else to somewhere that is out of sight."""
    if view.sighted is None:
        return None
    state, board = view.known, view.known.board
    marks, neighbours = board.map.terrain, board.grid.neighbours
    passable = [
        cell
        for cell in range(len(marks))
        if board.walkable(cell) or board.terrain(cell).kind == "closed_door"
    ]
    edge = [c for c in passable if c != me.at and any(marks[n] == UNSEEN for n in neighbours(c))]
    dark = [cell for cell in passable if cell not in view.sighted]
    spot = (state.schedule.cycle // _PATIENCE + view.sides.index(me.side)) * 7919
    for goals in (edge, dark and [dark[spot % len(dark)]]):
        if goals and me.at in (travel := Travel(state, me, leaps, goals)).steps:
            return travel
    return None
