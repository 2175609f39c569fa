"""A chase within one cycle: how many turns go on running, before a blow can be struck."""

import math

from tactic.core.board.board import Board, per_board
from tactic.core.board.routes import flood
from tactic.core.engine.state import Fighter, State
from tactic.rules.common.ways import nearness
from tactic.rules.everyman.movement import speed
from tactic.rules.everyman.turn import Turn


def stride(state: State, fighter: Fighter) -> float:
    """Return the steps of a fighter's Full Move, on all fours if that is faster."""
    turn = Turn(fighter.name, fighter.form, on_fours=not fighter.held)
    return speed.stride(state, fighter, turn)


def runs_over(yards: float, stride: float) -> float:
    if yards <= 0:
        return 0
    return math.ceil(yards / stride) if stride and yards < math.inf else math.inf


def head_start(state: State, fighter: Fighter, chaser: Fighter) -> int:
    """Return the yards that one run could add between a fighter and a chaser."""
    return _gained(state.board, fighter.at, stride(state, fighter), chaser.at)


@per_board(5000)
def _gained(board: Board, start: int, steps: float, chaser: int) -> int:
    distance = nearness(board)
    furthest = max(distance(cell, chaser) for cell in (start, *flood(board, start, steps, ())))
    return furthest - distance(start, chaser)
