"""How far each cell is from the enemy, by way of doors, ladders, drops and leaps."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from heapq import heappop, heappush
from weakref import WeakKeyDictionary

from tactic.core.board import Board
from tactic.core.errors import Refused
from tactic.core.prompts import Command, Prompt
from tactic.core.record import replace
from tactic.core.state import Fighter, State
from tactic.core.view import View
from tactic.rules.shared.leap_chart import Limit
from tactic.rules.shared.leaping import Jump, Leaps, grounded
from tactic.rules.shared.walking import Walk

# What a bot would rather walk, in steps, than suffer each of these.
DOOR = 4
LEAP = 3
FIRE = 8
HANGING = 4
PRONE = 6
LOST = 120
LONGEST_CROSSING = 5

_crossings: WeakKeyDictionary[Board, dict[tuple[int, Limit], list[tuple[int, Jump]]]]
_crossings = WeakKeyDictionary()


def leap_risk(jump: Jump) -> float:
    fall = LOST if jump.short.into_gap else PRONE + jump.short.feet
    landing = PRONE + jump.heavy.feet if jump.heavy else 0
    return jump.chance("falls") * fall + jump.chance("grasps") * HANGING + landing


def burning(board: Board, cells: Iterable[int]) -> float:
    return FIRE * sum(board.terrain(cell).kind == "fire" for cell in cells)


class Travel:
    """A search outward from the enemies that stops at the fighter: only nearer cells matter."""

    def __init__(
        self, state: State, fighter: Fighter, leaps: Leaps | None = None, goals: Iterable[int] = ()
    ) -> None:
        self.state, self.fighter, self.leaps = state, fighter, leaps
        self.steps: dict[int, float] = {}
        goals = goals or (enemy.at for enemy in state.enemies_of(fighter))
        queue: list[tuple[float, int]] = sorted((0, goal) for goal in goals)
        while queue and fighter.at not in self.steps:
            cost, cell = heappop(queue)
            if cell not in self.steps:
                self.steps[cell] = cost
                cost += burning(state.board, [cell])
                for source, price in self._ways_into(cell):
                    if source not in self.steps:
                        heappush(queue, (cost + price, source))

    def remaining(self, cell: int) -> float:
        if self.fighter.at in self.steps:
            return self.steps.get(cell, math.inf)
        # With no way through, getting closer at least brings a shot or a leap into range.
        grid, enemies = self.state.board.grid, self.state.enemies_of(self.fighter)
        return min((grid.distance(cell, enemy.at) for enemy in enemies), default=0)

    def _ways_into(self, cell: int) -> Iterator[tuple[int, float]]:
        board = self.state.board
        door = board.terrain(cell).kind == "closed_door"
        for near in board.grid.neighbours(cell):
            rise = board.height(near) - board.height(cell)
            if not (board.walkable(near) or board.terrain(near).kind == "closed_door"):
                continue
            if door:
                if abs(rise) <= board.step_height:
                    yield near, DOOR
            elif (price := board.step_cost(near, cell)) is not None:
                yield near, price
            elif self.leaps and rise > 0 and board.level_cost(near, cell) is not None:
                yield near, LEAP + PRONE + 3 * rise
        if self.leaps and not door and _is_brink(board, cell):
            pool = None if self.leaps.spirited else self.leaps.pool()
            for source, jump in self._leaps_into(cell, self.leaps):
                if not grounded(self.state, replace(self.fighter, at=source)):
                    risk = leap_risk(replace(jump, pool=pool or jump.pool))
                    yield source, LEAP + len(jump.line) / 2 + risk

    def _leaps_into(self, cell: int, leaps: Leaps) -> list[tuple[int, Jump]]:
        """Only from brink to brink, and only those that get across something."""
        board = self.state.board
        known = _crossings.setdefault(board, {})
        key = cell, leaps.utmost
        if key not in known:
            known[key] = []
            empty = replace(self.state, fighters={})
            for source in board.grid.within(cell, min(leaps.cells, LONGEST_CROSSING)):
                if board.walkable(source) and _is_brink(board, source):
                    with suppress(Refused):
                        jump = Leaps(empty, replace(self.fighter, at=source)).plan(cell)
                        if jump.edge or jump.short.feet:
                            known[key].append((source, jump))
        return known[key]


def _is_brink(board: Board, cell: int) -> bool:
    return any(
        board.terrain(near).kind == "gap"
        or (
            board.walkable(near)
            and abs(board.height(near) - board.height(cell)) > board.step_height
        )
        for near in board.grid.neighbours(cell)
    )


def advance(view: View, prompt: Prompt, travel: Travel) -> Command | None:
    """The move, run, leap, drop or door that leaves the least way to go; None if none gains."""
    board, here = view.known.board, travel.fighter.at
    best: tuple[float, Command | None] = travel.remaining(here) - 0.01, None
    for verb in ("move", "run", "leap", "open", "drop"):
        for option in prompt.enabled(verb):
            aim = view.aim(prompt, option)
            for cell in aim.targets():
                left = travel.remaining(cell)
                if left >= best[0]:
                    continue
                if isinstance(aim, Walk):
                    left += burning(board, aim.path(cell))
                elif isinstance(aim, Leaps):
                    left += leap_risk(aim.jumps[cell]) + burning(board, [cell]) + 1
                else:
                    left += PRONE if verb == "drop" else DOOR - 1
                if left < best[0]:
                    best = left, prompt.answer(option, board.grid.name(cell))
    return best[1]
