"""The search for ways across the board: on foot, by stairs, through doors, and by leaps.

Bots find their way with it, `check` asks whether the sides can meet, and the lab counts turns.
"""

import math
from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import partial
from heapq import heappop, heappush
from threading import Lock

from tactic.core.board.board import Board, per_board
from tactic.core.board.sight import in_sight
from tactic.core.engine.options import Command
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.ruleset import ruleset_of
from tactic.core.engine.state import Fighter, State
from tactic.core.record import Memo, replace
from tactic.rules.common.walking import Walk

# What a bot would rather walk, in steps, than suffer each of these.
DOOR = 4


FIRE = 8


# A goal counts as cut off once this many cells are nearer to it.
_MOST_CELLS = 30_000


# The cells of all the fields that are kept for one way of getting about.
_KEPT_CELLS = 30_000


@per_board(1)
def features(board: Board) -> tuple[bool, bool]:
    """Say whether the board has fire, and whether it has gaps or ledges."""
    kinds = {board.legend[mark].kind for mark in set(board.map.terrain)}
    return "fire" in kinds, "gap" in kinds or len(set(board.map.heights)) > 1


def burning(board: Board, cells: Iterable[int]) -> float:
    return FIRE * sum(board.terrain(c).kind == "fire" for c in cells) if features(board)[0] else 0


@per_board(2000)
def around(board: Board, cell: int, yards: int) -> tuple[int, ...]:
    return tuple(filter(board.walkable, board.grid.within(cell, yards)))


@per_board(_MOST_CELLS)
def is_brink(board: Board, cell: int) -> bool:
    """Say whether a cell is beside something that can be leapt over or onto, but not walked."""
    for near in board.grid.neighbours(cell):
        terrain = board.terrain(near)
        if terrain.cost:
            if abs(board.height(near) - board.height(cell)) > board.step_height:
                return True
        elif not (terrain.blocks_sight or terrain.kind == "off_map"):
            return True
    return False


class Leaper(ABC):
    """Prices leaps for a search, in steps. No leap is longer than `cells`."""

    cells: int

    @abstractmethod
    def leap_price(self, start: int, end: int) -> float | None:
        """Price a leap, or return None if it cannot be made or is not worth making."""

    def drop_price(self, yards: int) -> float | None:
        """Price stepping off a ledge."""
        return None

    def preparation(self, prompt: Prompt, end: int) -> Command | None:
        """Return what must be done first, for a leap to be as safe as its price says."""
        return None


class SafeLeaper(Leaper):
    """Makes the leaps that any of these fighters lands with at least the chance `least`."""

    def __init__(self, state: State, fighters: Iterable[Fighter], least: float) -> None:
        self.state, self.least = replace(state, fighters={}, fog={}), least
        self.game = ruleset_of(state)
        self.ranges = [(each, self.game.pace(self.state, each).leap) for each in fighters]
        self.cells = max((cells for _, cells in self.ranges), default=0)

    def leap_price(self, start: int, end: int) -> float | None:
        yards = self.state.board.grid.distance(start, end)
        for fighter, cells in self.ranges:
            if yards <= cells:
                chance = self.game.leap_chance(self.state, replace(fighter, at=start), end)
                if chance >= self.least:
                    return yards
        return None


class Ways(dict[int, tuple[tuple[int, float], ...]]):
    """Lists the cells that lead into each cell, and at what price."""

    def __init__(self, board: Board, leaper: Leaper | None) -> None:
        self.board, self.leaper = board, leaper
        self.fields: Memo[tuple[float, ...], Distances] = Memo(
            max(_KEPT_CELLS // len(board.map.terrain), 64)
        )

    def __missing__(self, cell: int) -> tuple[tuple[int, float], ...]:
        heat = burning(self.board, [cell])
        self[cell] = ways = tuple((source, price + heat) for source, price in self._into(cell))
        return ways

    def _into(self, cell: int) -> Iterator[tuple[int, float]]:
        board = self.board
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
            elif self.leaper and rise > 0 and board.level_cost(near, cell) is not None:
                price = self.leaper.drop_price(rise)
                if price is not None:
                    yield near, price
        if (far := board.stairs.get(cell)) is not None and board.takes_stairs(far, cell):
            yield far, board.stairs_cost
        if self.leaper and not door and is_brink(board, cell):
            yield from self._leaps_into(cell, self.leaper)

    def _leaps_into(self, cell: int, leaper: Leaper) -> Iterator[tuple[int, float]]:
        """Yield each cell from which a leap can reach this one, with the leap's price.

        Only leaps from brink to brink are tried, since any other could be walked.
        """
        for source in around(self.board, cell, leaper.cells):
            if is_brink(self.board, source):
                price = leaper.leap_price(source, cell)
                if price is not None:
                    yield source, price


class Distances:
    """A search outward from the goals, which goes on only as far as it is asked about.

    After `reach(cell)`, `steps` is exact for every cell that is nearer than that one.
    The goals themselves count as `off` steps away.
    """

    def __init__(self, ways: Ways, goals: Sequence[int], off: float) -> None:
        self.steps = array("d", [math.inf]) * len(ways.board.map.terrain)
        self._ways, self._queue, self._left = ways, sorted((off, g) for g in goals), _MOST_CELLS
        # A bot and a suggestion may be at work in two threads, with the same field.
        self._searching = Lock()
        for goal in goals:
            self.steps[goal] = off

    @property
    def gave_up(self) -> bool:
        """Say whether the search has met its limit, so that a cell far away may seem cut off."""
        return not self._left

    def reach(self, cell: int) -> float:
        with self._searching:
            return self._search(cell)

    def _search(self, cell: int) -> float:
        steps, queue = self.steps, self._queue
        while queue and queue[0][0] < steps[cell]:
            if not self._left:
                return math.inf
            cost, nearest = heappop(queue)
            if cost == steps[nearest]:
                self._left -= 1
                for source, price in self._ways[nearest]:
                    if cost + price < steps[source]:
                        steps[source] = cost + price
                        heappush(queue, (cost + price, source))
        return steps[cell]


def ways_on(
    board: Board, key: Hashable = None, leaper: Callable[[], Leaper | None] = lambda: None
) -> Ways:
    """Return the ways across a board, which are shared by all leapers with the same `key`."""
    known = board.memos.get(Ways) or board.memos.setdefault(Ways, Memo(24))
    ways: Ways | None = known.get(key)
    return known.keep(key, Ways(board, leaper())) if ways is None else ways


def nearness(board: Board) -> Callable[[int, int], int]:
    """Return the measure of how near one cell is to another, for whoever must get there.

    It is in yards. On a map with stairs, what is out of sight may be on another floor, wherever it
    is drawn, so it is as far as the walk to it. The second cell should be the one that is asked
    about again and again.
    """
    return partial(yards_or_steps, board) if board.stairs else board.grid.distance


def yards_or_steps(board: Board, start: int, end: int) -> int:
    """Return the yards between two cells if they are in sight, and otherwise the walk."""
    grid = board.grid
    if not in_sight(board, start, end):
        ways, key = ways_on(board), (0, end)
        field = ways.fields.get(key) or ways.fields.keep(key, Distances(ways, (end,), 0))
        steps = field.reach(start)
        if steps < math.inf:
            return max(math.ceil(steps), 2)
        return grid.distance(start, end) + grid.width + grid.height
    return grid.distance(start, end)


def danger(walk: Walk, cell: int) -> float:
    """Price what a walk to a cell goes through, in steps that a bot would rather take."""
    return burning(walk.state.board, walk.path(cell)) + FIRE * walk.hazards(cell)
