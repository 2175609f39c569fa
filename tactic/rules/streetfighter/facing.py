"""Whom each fighter is going for, which way they face, and what is behind them."""

from tactic.core.record import replace
from tactic.core.state import Fighter, State
from tactic.core.steps import Play
from tactic.rules.streetfighter.marks import DIZZY, DOWN, HELD, TARGET


def named_target(state: State, fighter: Fighter) -> Fighter | None:
    """None if there was nobody to choose between, or that one is out or unseen."""
    note = fighter.note(TARGET)
    other = state.fighters.get(note.about) if note else None
    return None if other is None or other.out or state.conceals(other, fighter.side) else other


def nearest_enemy(state: State, fighter: Fighter) -> Fighter | None:
    enemies, distance = state.enemies_of(fighter), state.board.grid.distance
    if len(enemies) < 2:
        return enemies[0] if enemies else None
    return min(enemies, key=lambda enemy: distance(fighter.at, enemy.at))


def turn_to_face(play: Play) -> None:
    """Whoever can keeps their eyes on their target, or else on the nearest enemy."""
    state = play.state
    for fighter in state.standing():
        stuck = fighter.conditions and (
            fighter.has(DIZZY) or fighter.has(DOWN) or fighter.has(HELD)
        )
        if stuck and fighter.facing is not None:
            continue
        foe = named_target(state, fighter) or nearest_enemy(state, fighter)
        if foe and (facing := state.board.grid.heading(fighter.at, foe.at)) != fighter.facing:
            play.put(replace(fighter, facing=facing))


def is_behind(state: State, cell: int, target: Fighter) -> bool:
    if target.facing is None or target.out or cell == target.at:
        return False
    round = abs((state.board.grid.bearing(target.at, cell) - target.facing + 180) % 360 - 180)
    return round >= state.rules.number("back.degrees")
