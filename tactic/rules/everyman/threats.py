"""What enemies could attack next turn: with which weapons, and which of some cells."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from tactic.core.board.board import Board
from tactic.core.engine.ruleset import Means
from tactic.core.engine.state import Fighter, State
from tactic.rules.common.targeting import out_of_reach, reaching
from tactic.rules.everyman import body
from tactic.rules.everyman.equipment import arms
from tactic.rules.everyman.equipment.reach import furthest, ranges
from tactic.rules.everyman.movement.leaping import Leap
from tactic.rules.everyman.movement.moving import Move
from tactic.rules.everyman.turn import Turn

# Yards. No shot is marked further off, as none is lit further off when it is aimed.
_FURTHEST_MARK = 30
_MOVE, _LEAP = Move(), Leap()


def means_of_attack(state: State, fighter: Fighter) -> list[Means]:
    if body.unable(state, fighter):
        return []
    turn = Turn(fighter.name, fighter.form)
    walks = {} if _MOVE.why_not(state, fighter, turn) else _MOVE.aim(state, fighter, turn, "").costs
    grounded = any(option.why_not for option in _LEAP.options(state, fighter, turn))
    leaps = {} if grounded else _LEAP.aim(state, fighter, turn, "").jumps
    return [
        Means(each.key, each.name, ranges(state, fighter, each)[1], each.close, walks, leaps)
        for each in arms.weapons_of(state, fighter)
        if not (each.harmless or arms.unusable(state, fighter, each))
    ]


def threatened(
    state: State, enemies: Iterable[Fighter], cells: Collection[int]
) -> Iterator[Mapping[int, str]]:
    """Yield the marks of `Ruleset.threats_among`, without listing all that each enemy can reach."""
    unmarked = set(filter(state.board.walkable, cells))
    able = [enemy for enemy in enemies if not body.unable(state, enemy)]
    for tone, search in (("reach", _struck), ("far", _shot)):
        for enemy in able:
            for found in search(state, enemy, unmarked) if unmarked else ():
                marks = dict.fromkeys(unmarked.intersection(found), tone)
                unmarked.difference_update(marks)
                yield marks


def _near(board: Board, start: int, yards: int, cells: set[int]) -> list[int]:
    """List those of the cells that are within so many yards, by looking at the fewest."""
    if (2 * yards + 1) ** 2 < len(cells):
        return [cell for cell in (start, *board.grid.within(start, yards)) if cell in cells]
    return [cell for cell in cells if board.grid.distance(start, cell) <= yards]


def _struck(state: State, fighter: Fighter, wanted: set[int]) -> Iterator[Iterable[int]]:
    board, turn = state.board, Turn(fighter.name, fighter.form)
    arm = min(furthest(state, fighter, True), _FURTHEST_MARK)
    yield reaching(board, fighter.at, arm)
    if not _MOVE.why_not(state, fighter, turn):
        for stand in _MOVE.aim(state, fighter, turn, "").costs:
            yield reaching(board, stand, arm)
    if not any(option.why_not for option in _LEAP.options(state, fighter, turn)):
        leaps = _LEAP.aim(state, fighter, turn, "")
        # On squares, half yards are dropped, so two distances can add up to one more.
        for cell in _near(board, fighter.at, leaps.cells + arm + 1, wanted):
            lands_beside = any(stand in leaps.jumps for stand in reaching(board, cell, arm))
            yield (cell,) if lands_beside else ()


def _shot(state: State, fighter: Fighter, wanted: set[int]) -> Iterator[Iterable[int]]:
    board, start = state.board, fighter.at
    yards = min(furthest(state, fighter, False), _FURTHEST_MARK)
    for cell in _near(board, start, yards, wanted):
        misses = cell == start or out_of_reach(board, start, cell, yards, close=False)
        yield () if misses else (cell,)
