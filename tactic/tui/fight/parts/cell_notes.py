"""A cell in words, for the line under the board: its ground, and what is in force there."""

from tactic.core.engine.view import View
from tactic.core.words import count, spoken
from tactic.seat.meanings import conditions_at, terrain_effects
from tactic.tui.board.painted.survey import survey_of


def _ground(view: View, cell: int) -> list[str]:
    board = view.known.board
    terrain, facts = board.terrain(cell), [board.ground_name(cell)]
    if terrain.name == "floor":
        facts = [facts[0].replace("floor", spoken(survey_of(board).site(cell).surface.name), 1)]
    if terrain.cost > 1:
        facts.append(f"{terrain.cost} steps to enter")
    if terrain.kind == "gap":
        facts.append(f"{board.gap_depth} ft deep")
    return facts


def _sentences(view: View, cell: int, facts: list[str]) -> str:
    ground = "; ".join((", ".join(facts), *terrain_effects(view.known, cell)))
    return " ".join((f"{ground}.", *conditions_at(view.known, cell)))


def describe_cell(view: View, cell: int) -> str:
    state, board, facts = view.known, view.known.board, _ground(view, cell)
    fighter, terrain, height = state.occupant(cell), board.terrain(cell), board.height(cell)
    if height and terrain.cost and terrain.kind != "gap":
        facts.append(f"{count(height, 'yard')} up")
    facts += (zone for zone in state.zones_at(cell) if fighter and not fighter.has(zone))
    facts += (f"zone {name}" for name, cells in state.scene.places.items() if cell in cells)
    here = f"{fighter.name}, on " if fighter else ""
    return f"{board.grid.name(cell)}: {here}{_sentences(view, cell, facts)}"


def what_is_notable(view: View, cell: int) -> str:
    """Say what there is to know of a cell besides an action's preview. Plain floor has nothing."""
    state = view.known
    if state.occupant(cell) or state.board.terrain(cell).name == "floor":
        return " ".join(conditions_at(state, cell))
    text = _sentences(view, cell, _ground(view, cell))
    return text[:1].upper() + text[1:]
