"""How far each cell is from a goal, by way of doors, ladders, drops and leaps; and going there."""

import math
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from heapq import heappop, heappush
from threading import Lock

from tactic.bots.appraisal import at_best
from tactic.core.board import Board, per_board
from tactic.core.errors import Refused
from tactic.core.prompts import Command, Prompt
from tactic.core.record import Memo, record, replace
from tactic.core.state import Fighter, State
from tactic.core.view import View
from tactic.rules.shared.games import Span, round_game
from tactic.rules.shared.leaping import Jump, Leaps, grounded, in_water
from tactic.rules.shared.stance import usually_per_stance
from tactic.rules.shared.targeting import reaching
from tactic.rules.shared.walking import FEET, Walk

# What a bot would rather walk, in steps, than suffer each of these.
DOOR = 4
LEAP = 3
FIRE = 8
HANGING = 4
PRONE = 6
LOST = 120
LONGEST_CROSSING = 5
# A goal counts as cut off once this many cells are nearer to it.
_MOST_CELLS = 30_000
# The cells of all the fields that are kept for one way of getting about.
_KEPT_CELLS = 30_000
_LEAPS_TRIED = 6
_NEARLY_THERE = 8


def leap_risk(jump: Jump) -> float:
    fall = LOST if jump.short.into_gap else PRONE + jump.short.feet
    landing = PRONE + jump.heavy.feet if jump.heavy else 0
    return jump.chance("falls") * fall + jump.chance("grasps") * HANGING + landing


@per_board(1)
def _features(board: Board) -> tuple[bool, bool]:
    """Whether it has fire, and whether it has anything to leap over or onto."""
    kinds = {board.legend[mark].kind for mark in set(board.map.terrain)}
    return "fire" in kinds, "gap" in kinds or len(set(board.map.heights)) > 1


def burning(board: Board, cells: Iterable[int]) -> float:
    return FIRE * sum(board.terrain(c).kind == "fire" for c in cells) if _features(board)[0] else 0


@per_board(2000)
def around(board: Board, cell: int, yards: int) -> tuple[int, ...]:
    return tuple(filter(board.walkable, board.grid.within(cell, yards)))


@per_board(_MOST_CELLS)
def _is_brink(board: Board, cell: int) -> bool:
    return any(
        board.terrain(near).kind == "gap"
        or (
            board.walkable(near)
            and abs(board.height(near) - board.height(cell)) > board.step_height
        )
        for near in board.grid.neighbours(cell)
    )


class _Ways(dict[int, tuple[tuple[int, float], ...]]):
    """For one way of getting about: the cells that lead into each, and at what price."""

    def __init__(self, board: Board, leaps: Leaps | None) -> None:
        self.board, self.leaps = board, leaps
        self.fields: Memo[tuple[float, ...], Field] = Memo(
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
            elif self.leaps and rise > 0 and board.level_cost(near, cell) is not None:
                yield near, LEAP + PRONE + 3 * rise
        if self.leaps and not door and _is_brink(board, cell):
            yield from self._leaps_into(cell, self.leaps)

    def _leaps_into(self, cell: int, leaps: Leaps) -> Iterator[tuple[int, float]]:
        """Only from brink to brink, and only those that get across something."""
        for source in around(self.board, cell, min(leaps.cells, LONGEST_CROSSING)):
            if _is_brink(self.board, source) and not in_water(self.board, source):
                with suppress(Refused):
                    jump = Leaps(leaps.state, replace(leaps.fighter, at=source)).plan(cell)
                    if jump.edge or jump.short.feet:
                        yield source, LEAP + len(jump.line) / 2 + leap_risk(jump)


class Field:
    """A search outward from the goals, which goes on only as far as it is asked about.

    After `reach(cell)`, `steps` is exact for every cell that is nearer than that one.
    The goals themselves count as `off` steps away.
    """

    def __init__(self, ways: _Ways, goals: Sequence[int], off: float) -> None:
        self.steps = array("d", [math.inf]) * len(ways.board.map.terrain)
        self._ways, self._queue, self._left = ways, sorted((off, g) for g in goals), _MOST_CELLS
        # A bot and a suggestion may be at work in two threads, with the same field.
        self._searching = Lock()
        for goal in goals:
            self.steps[goal] = off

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


@record
class Way:
    """`left` is how far the fighter has to go; infinite if there is no way through."""

    steps: Sequence[float]
    left: float
    foe: Fighter | None
    leaping: bool


@usually_per_stance
def _leaper(state: State, fighter: Fighter) -> str:
    """Fighters for whom this is equal leap alike from a standing start."""
    leaps, game = Leaps(replace(state, fighters={}), fighter), round_game(state)
    spans = (
        Span(feet, rise, easy, double, running=False)
        for feet in range(FEET, FEET * LONGEST_CROSSING + 1, FEET)
        for rise in range(0, leaps.utmost.height + 1, FEET)
        for easy, double in ((True, False), (False, False), (False, True))
    )
    trials = (game.leap_trial(replace(state, waiving=True), fighter, span) for span in spans)
    odds = [(trial.won, trial.lost) for trial in trials]
    # As text, which remembers its hash.
    return repr((leaps.limit, leaps.utmost, leaps.cells, leaps.spirited, odds))


def _ways_for(state: State, me: Fighter, leaping: bool) -> _Ways:
    board = state.board
    leaper = at_best(state.rules, me) if leaping and _features(board)[1] else None
    key = _leaper(state, leaper) if leaper else None
    known = board.memos.get(_Ways) or board.memos.setdefault(_Ways, Memo(24))
    ways: _Ways | None = known.get(key)
    if ways is None:
        leaps = Leaps(replace(state, fighters={}, fog={}), leaper) if leaper else None
        ways = known.keep(key, _Ways(board, leaps))
    return ways


def to_cells(
    state: State, me: Fighter, goals: tuple[int, ...], off: float = 0, *, leaping: bool = False
) -> Way:
    ways, key = _ways_for(state, me, leaping), (off, *goals)
    field = ways.fields.get(key) or ways.fields.keep(key, Field(ways, goals, off))
    return Way(field.steps, field.reach(me.at), None, leaping)


def _to_foe(state: State, me: Fighter, foe: Fighter, leaping: bool) -> Way:
    """Where the fallen lie around them, the way leads to a cell that can be stood on."""
    way = to_cells(state, me, (foe.at,), leaping=leaping)
    if way.left <= _NEARLY_THERE:
        beside = reaching(state.board, foe.at, 1)
        bodies = [other.at for other in state.others_seen_by(me) if other.out]
        free = tuple([cell for cell in beside if cell not in bodies])
        if 0 < len(free) < len(beside):
            return to_cells(state, me, free, 1, leaping=leaping)
    return way


def towards(state: State, me: Fighter, enemies: list[Fighter], *, leaping: bool = False) -> Way:
    """To whichever enemy is the least far to go."""
    distance, best = state.board.grid.distance, None
    for yards, place in sorted([(distance(me.at, foe.at), n) for n, foe in enumerate(enemies)]):
        if best and best.left <= yards:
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
    """The move, run, leap, drop or door that leaves the least way to go; None if none gains."""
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
            if (cost := remaining(cell) + burning(board, walk.path(cell))) < best:
                best, answer = cost, (option, cell)
    if way.leaping and not grounded(state, me):
        leaps = Leaps(state, me)
        if (leaps.cells > budget or _features(board)[1]) and (options := prompt.enabled("leap")):
            for cell in sorted(around(board, me.at, leaps.cells), key=remaining)[
                : None if answer is None else _LEAPS_TRIED
            ]:
                if remaining(cell) + 1 >= best:
                    break
                with suppress(Refused):
                    cost = (
                        remaining(cell) + leap_risk(leaps.plan(cell)) + burning(board, [cell]) + 1
                    )
                    if cost < best:
                        best, answer = cost, (options[0], cell)
    if answer is None or left - best < DOOR:
        for option in (*prompt.enabled("open"), *prompt.enabled("drop")):
            for cell in view.aim(prompt, option).targets():
                cost = remaining(cell) + (PRONE if option.verb == "drop" else DOOR - 1)
                if cost < best:
                    best, answer = cost, (option, cell)
    return prompt.answer(answer[0], board.grid.name(answer[1])) if answer else None
