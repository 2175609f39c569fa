"""How a bot finds its way to a goal, and which move takes it furthest along."""

import math
from collections.abc import Callable, Sequence

from tactic.core.board.board import Board
from tactic.core.engine.options import Command
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.state import Fighter, State
from tactic.core.engine.view import View
from tactic.core.record import record
from tactic.rules.common.tactics import tactics_for
from tactic.rules.common.targeting import reaching
from tactic.rules.common.walking import Walk
from tactic.rules.common.ways import (
    DOOR,
    Distances,
    Ways,
    around,
    burning,
    danger,
    features,
    ways_on,
)

# What a bot would rather walk, in steps, than fall prone.
PRONE = 6
_LEAPS_TRIED = 6
_NEARLY_THERE = 8


@record
class Way:
    """`left` is how far the fighter has to go; infinite if there is no way through."""

    steps: Sequence[float]
    left: float
    foe: Fighter | None
    leaping: bool


def ways_for(state: State, me: Fighter, leaping: bool) -> Ways:
    if leaping and features(state.board)[1]:
        return tactics_for(state).leaping_ways(state, me)
    return ways_on(state.board)


def to_cells(
    state: State, me: Fighter, goals: tuple[int, ...], off: float = 0, *, leaping: bool = False
) -> Way:
    ways, key = ways_for(state, me, leaping), (off, *goals)
    field = ways.fields.get(key) or ways.fields.keep(key, Distances(ways, goals, off))
    return Way(field.steps, field.reach(me.at), None, leaping)


def _to_foe(state: State, me: Fighter, foe: Fighter, leaping: bool) -> Way:
    """Find the way to a foe.

    If fallen fighters lie around the foe, the way leads to a cell that can be stood on.
    """
    way = to_cells(state, me, (foe.at,), leaping=leaping)
    if way.left <= _NEARLY_THERE:
        beside = reaching(state.board, foe.at, 1)
        bodies = [other.at for other in state.others_seen_by(me) if other.out]
        free = tuple([cell for cell in beside if cell not in bodies])
        if 0 < len(free) < len(beside):
            return to_cells(state, me, free, 1, leaping=leaping)
    return way


def towards(state: State, me: Fighter, enemies: list[Fighter], *, leaping: bool = False) -> Way:
    """Find the way to whichever enemy takes the least travel to reach."""
    distance, best = state.board.grid.distance, None
    for yards, place in sorted([(distance(me.at, foe.at), n) for n, foe in enumerate(enemies)]):
        # Without stairs, no way is shorter than the straight line.
        if best and best.left <= yards and not state.board.stairs:
            break
        way = _to_foe(state, me, enemies[place], leaping)
        if best is None or way.left < best.left:
            best = Way(way.steps, way.left, enemies[place], leaping)
    assert best is not None
    return best


class _AsTheCrowFlies(dict[int, float]):
    """With no way through, getting closer at least brings a shot or a leap into range."""

    def __init__(self, board: Board, goal: int) -> None:
        self.distance, self.goal = board.grid.distance, goal

    def __missing__(self, cell: int) -> float:
        return self.distance(cell, self.goal)


def advance(view: View, prompt: Prompt, way: Way, *, running: bool = True) -> Command | None:
    """Choose the move, run, leap, drop or opening of a door that leaves the least way to go.

    Return None if none of them gains any ground.
    """
    state = view.known
    board, me = state.board, state.fighters[prompt.who]
    remaining: Callable[[int], float] = way.steps.__getitem__
    left = way.left
    if left == math.inf and way.foe:
        remaining = _AsTheCrowFlies(board, way.foe.at).__getitem__
        left = remaining(me.at)
    best, answer, budget = left - 0.01, None, 0.0
    for option in (prompt.enabled("run") if running else None) or prompt.enabled("move"):
        walk = view.aim(prompt, option)
        assert isinstance(walk, Walk)
        budget = walk.budget
        for cell in sorted(walk.costs, key=remaining):
            if remaining(cell) >= best:
                break
            if burning(board, [cell]) and not burning(board, [me.at]):
                continue
            if (cost := remaining(cell) + danger(walk, cell)) < best:
                best, answer = cost, (option, cell)
    leaper = tactics_for(state).leaper(state, me) if way.leaping else None
    useful = leaper and (leaper.cells > budget or features(board)[1])
    if leaper and useful and (options := prompt.enabled("leap")):
        cells = sorted(around(board, me.at, leaper.cells), key=remaining)
        for cell in cells if answer is None else cells[:_LEAPS_TRIED]:
            if remaining(cell) + 1 >= best:
                break
            if (risk := leaper.leap_price(me.at, cell)) is not None:
                cost = remaining(cell) + risk + burning(board, [cell]) + 1
                if cost < best:
                    best, answer = cost, (options[0], cell)
    if answer is None or left - best < DOOR:
        for option in (*prompt.enabled("open"), *prompt.enabled("drop")):
            for cell in view.aim(prompt, option).targets():
                cost = remaining(cell) + (PRONE if option.verb == "drop" else DOOR - 1)
                if cost < best:
                    best, answer = cost, (option, cell)
    if answer is None:
        return None
    first = leaper and answer[0].verb == "leap" and leaper.preparation(prompt, answer[1])
    return first or prompt.answer(answer[0], board.grid.name(answer[1]))
