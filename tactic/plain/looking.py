"""`look`: who is where, and one fighter or cell in detail, all from a seat's view."""

from tactic.core.board.grid import OffTheMap
from tactic.core.engine.report import conditions_of
from tactic.core.engine.state import Fighter, State
from tactic.core.engine.view import View
from tactic.core.errors import BadInput, unknown
from tactic.core.words import split_name
from tactic.plain import ground
from tactic.plain.bearings import compass_point, whereabouts
from tactic.plain.odds import threats_at
from tactic.seat.guesses import guessed_views
from tactic.seat.meanings import conditions_at, conditions_on, terrain_effects
from tactic.seat.threats import Threats


def find(state: State, text: str) -> Fighter | int:
    """Return the fighter or the cell that the text names."""
    if name := split_name(state.fighters, text, "$")[0]:
        return state.fighters[name]
    try:
        return state.board.grid.cell(text)
    except OffTheMap:
        raise
    except BadInput:
        raise unknown("fighter or cell", text, state.fighters) from None


def look(view: View, me: Fighter | None, text: str) -> list[str]:
    """Describe the named fighter or cell, or the whole scene if none is named.

    Distances are from `me`, or from the first cell if nobody is left.
    """
    start = me.at if me else 0
    if not text:
        return [*_round(view), *roll_call(view, me), *ground.features(view.known.board, start)]
    found = find(view.known, text)
    return _cell(view, me, found) if isinstance(found, int) else _fighter(view, start, found)


def _round(view: View) -> list[str]:
    state, schedule = view.known, view.known.schedule
    if state.scene.peace:
        return ["There is peace."]
    if state.result or schedule.turn < 0 or not schedule.rounds:
        return []
    now, *later = schedule.rounds[schedule.round :]
    queue = [*now.order[schedule.turn + 1 :], *(name for round in later for name in round.order)]
    standing = {fighter.name for fighter in state.standing()}
    names = [name for name in queue if name in standing]
    following = f" Next: {', '.join(names[:4])}." if names else ""
    return [f"{state.ruleset.cycle_name} {schedule.cycle}, {now.name}.{following}"]


def roll_call(view: View, me: Fighter | None) -> list[str]:
    """List the fighters, nearest first, with the fallen together at the end."""
    state, start = view.known, me.at if me else 0
    grid = state.board.grid
    fighters = sorted(state.fighters.values(), key=lambda f: (grid.distance(start, f.at), f != me))
    lines = [_summary(view, start, f, here=f == me) for f in fighters if not f.out]
    fallen = [f.name + (f" at {grid.name(f.at)}" if not f.gone else "") for f in fighters if f.out]
    return lines + ([f"Out: {', '.join(fallen)}."] if fallen else [])


def _health(view: View, fighter: Fighter) -> str:
    track = view.panel(fighter.name).track
    return f"health {track.left} of {len(track.boxes)}"


def _summary(view: View, start: int, fighter: Fighter, *, here: bool) -> str:
    board = view.known.board
    if fighter.gone:
        facts = [f"with {fighter.carrier}" if fighter.carrier else "off the board"]
    elif here:
        facts = [f"at {board.grid.name(fighter.at)}"]
    else:
        facts = [whereabouts(board.grid, start, fighter.at)]
        facts += ground.outlook(board, start, fighter.at)
    facts += [_health(view, fighter)] if any(fighter.wounds.values()) else []
    return f"{fighter.name}, {fighter.side}: {', '.join([*facts, *conditions_of(fighter)])}."


def _fighter(view: View, start: int, fighter: Fighter) -> list[str]:
    board, panel = view.known.board, view.panel(fighter.name)
    facts = [panel.subtitle]
    facts += [] if fighter.facing is None else [f"facing {compass_point(fighter.facing)}"]
    if wounds := [f"{levels} {kind}" for kind, levels in fighter.wounds.items() if levels]:
        facts += wounds + ([panel.track.note] if not panel.track.note[:1].isdecimal() else [])
    else:
        facts.append(_health(view, fighter))
    facts += (["bot"] if fighter.bot else []) + (["real dice"] if fighter.real_dice else [])
    pools = ", ".join(f"{pips.label} {pips.left} of {pips.full}" for pips in panel.pips)
    lines = [_summary(view, start, fighter, here=fighter.at == start and not fighter.gone)]
    lines += [f"{line}." for line in (", ".join(filter(None, facts)), pools, *panel.lines) if line]
    lines += conditions_on(view.known, fighter).values()
    if fighter.gone:
        return lines
    standing_on = ground.underfoot(board, fighter.at)
    lines += [f"On {standing_on}."] if standing_on != "floor" else []
    return lines + ground.way(board, start, fighter.at)


def _cell(view: View, me: Fighter | None, cell: int) -> list[str]:
    start = me.at if me else 0
    board, fighter = view.known.board, view.known.occupant(cell)
    facts = [ground.underfoot(board, cell), *ground.outlook(board, start, cell)]
    facts += [f"a zone: {condition}" for condition in view.known.zones_at(cell)]
    facts += [f"{fighter.name} is there"] if fighter else []
    facts += ["the map's edge"] if board.grid.on_border(cell) else []
    first = f"{whereabouts(board.grid, start, cell)}: {', '.join(facts)}."
    does = [f"{text[:1].upper()}{text[1:]}." for text in terrain_effects(view.known, cell)]
    lines = [first, *does, *conditions_at(view.known, cell)]
    lines += [*ground.way(board, start, cell), *ground.beside(board, cell)]
    has_room = board.walkable(cell) and fighter in (None, me)
    if me and has_room and not (me.out or view.known.scene.peace):
        lines += threats_at(Threats(guessed_views(view), me.name), view.known, cell)
    return lines
