"""The values in a formula that depend on the moment: places, pools, and the turn."""

from tactic.core.board.grid import angle
from tactic.core.board.sight import in_sight
from tactic.core.engine.state import Fighter, State, bookkeeping
from tactic.core.words import spoken
from tactic.effects.formulas import Name, Unknown
from tactic.rules.everyman.definitions.names import ZONES
from tactic.rules.everyman.hooks import everyman_hooks

# Notes that last for a turn: the steps or yards covered, and that some of it was by a leap.
MOVED, LEAPT = bookkeeping("moved"), bookkeeping("leapt")
# Notes that last for a cycle: the extra turns that were bought, and the points spent of a pool.
BOUGHT, SPENT = bookkeeping("bought"), bookkeeping("spent")
# Allies are on opposite sides of a target when it sees them this many degrees apart, or more.
_OPPOSITE = 150


def value(state: State, me: Fighter, other: Fighter | None, asked: Name) -> int:
    """Return the value of a formula's name that depends on the situation in the fight.

    Only the fighters whom `me` can see are counted, so that no number gives anybody away.
    """
    name, grid = asked.name, state.board.grid
    match name:
        case "steps_moved":
            return me.tally(MOVED)
        case "leapt":
            return me.tally(LEAPT)
        case "turns_left":
            return len(state.schedule.still_to_act(me.name))
        case "extra_turns":
            return bought.amount if (bought := me.note(BOUGHT)) else 0
        case "spent":
            return me.tally(SPENT, str(asked.argument))
        case "cycle":
            return state.schedule.cycle
        case "acting":
            return bool(state.stack) and state.stack[-1].is_turn_of(me.name)
        case "allies_within" | "enemies_within":
            around = state.friends_of(me) if name == "allies_within" else state.enemies_of(me)
            return sum(grid.distance(me.at, each.at) <= int(asked.argument or 0) for each in around)
        case _ if name.endswith("_now"):
            return me.pools.get(name.removesuffix("_now"), 0)
    if other is None:
        raise Unknown
    return _between(state, me, other, name)


def _between(state: State, me: Fighter, other: Fighter, name: str) -> int:
    grid = state.board.grid
    if name == "distance":
        return grid.distance(me.at, other.at)
    if name == "allied":
        return me.side == other.side
    in_reach = everyman_hooks(state).has_in_reach
    helpers = [
        a for a in state.friends_of(me) if a.name != other.name and in_reach(state, a, other)
    ]
    if name == "allies_in_reach":
        return len(helpers)
    mine = grid.bearing(other.at, me.at)
    return sum(angle(mine, grid.bearing(other.at, ally.at)) >= _OPPOSITE for ally in helpers)


def in_sight_of(state: State, me: Fighter) -> list[Fighter]:
    """List the others who are up, and to whom this fighter has a clear line of sight."""
    others = (each for each in state.others_seen_by(me) if not each.out)
    return [each for each in others if in_sight(state.board, me.at, each.at)]


def burning_among(state: State, cells: range) -> list[int]:
    marks = {mark for mark, terrain in state.board.legend.items() if terrain.kind == "fire"}
    zoned = {
        c for zone in state.zones if zone.condition == spoken(ZONES["fire"]) for c in zone.cells
    }
    terrain = state.board.map.terrain
    return [cell for cell in cells if terrain[cell] in marks or cell in zoned]


def is_burning(state: State, cell: int) -> bool:
    return state.board.terrain(cell).kind == "fire" or spoken(ZONES["fire"]) in state.zones_at(cell)
