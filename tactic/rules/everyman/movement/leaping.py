"""Leaps: where one can land, its odds, and how it turns out."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import islice, takewhile

from tactic.core.board.board import Board, per_board
from tactic.core.board.lazy_cells import LazyCells
from tactic.core.board.sight import open_lines
from tactic.core.engine.engine import target_cell
from tactic.core.engine.options import Aim, Command, Light, Option, Peril, Preview
from tactic.core.engine.state import Fighter, State, Status
from tactic.core.engine.steps import Action
from tactic.core.engine.transaction import Transaction
from tactic.core.errors import Refused
from tactic.core.record import record, replace
from tactic.core.rulebook import Rules
from tactic.core.words import percent
from tactic.rules.common.fighter_cache import per_fighter
from tactic.rules.common.walking import FEET, burn, nearest_free_cell, refuse_to_stand
from tactic.rules.everyman import body, health_track, in_force, situation, zones
from tactic.rules.everyman.body import burden
from tactic.rules.everyman.hooks import Span, Trial, everyman_hooks
from tactic.rules.everyman.movement.falling import Fall, fall
from tactic.rules.everyman.movement.leap_chart import Limit, doubled, leap_limit, past_the_limit
from tactic.rules.everyman.movement.leap_survey import (
    Course,
    Drop,
    drop_at,
    feet_of,
    stops_leaps,
    survey,
)
from tactic.rules.everyman.turn import RUN_UP, Turn, amend_turn, pay

# Past this chance, a figure on every cell is only clutter.
_NEARLY_SURE = 0.98
_SURE = Trial(1, 0, 0)
_NOWHERE = -1


@record
class Jump:
    """One planned leap. Without a `trial` it cannot fail.

    Barely making it grasps the edge, or lands if there is no `edge`.
    `short` is the fall of a failure, and `heavy` that of a landing too far below.
    """

    line: tuple[int, ...]
    span: Span
    trial: Trial | None
    edge: bool
    short: Fall
    heavy: Fall | None

    @property
    def risky(self) -> bool:
        return bool(self.heavy or (self.trial and self.short.feet))

    @property
    def safety(self) -> float:
        """Return the chance of landing on one's feet."""
        return 0 if self.heavy else self.chance("lands")

    def chance(self, outcome: str) -> float:
        """Return the chance of an outcome, which is "lands", "grasps" or "falls"."""
        trial = self.trial or _SURE
        if outcome == "falls":
            return trial.lost
        grasps = trial.barely if self.edge else 0
        return grasps if outcome == "grasps" else trial.won + (trial.barely - grasps)


def has_running_start(state: State, fighter: Fighter) -> bool:
    return fighter.tally(RUN_UP) >= state.rules.number("leap.run_up")


@per_fighter
def _limits(rules: Rules, fighter: Fighter, laden: bool) -> tuple[Limit, Limit, int]:
    """Return a fighter's usual limit for a leap, their utmost limit, and the utmost in cells."""
    limit = leap_limit(rules, body.trait(rules, fighter, "strength"), fighter.form)
    height, long = (
        in_force.number(rules, fighter, "leap.feet", n) for n in (limit.height, limit.long)
    )
    limit = Limit(height, long, limit.difficulty)
    if laden:
        share = rules.fraction("leap.carrying")
        limit = Limit(int(limit.height * share), int(limit.long * share), 0)
    utmost = doubled(limit, *past_the_limit(rules, fighter))
    return limit, utmost, max(utmost.long // FEET, rules.number("leap.least_cells"))


def leap_cells(rules: Rules, fighter: Fighter) -> int:
    """Return how many cells a leap within the fighter's usual limit can cover."""
    return max(_limits(rules, fighter, False)[0].long // FEET, rules.number("leap.least_cells"))


@record
class Arc:
    """The lowest line of a leap, whoever makes it. `edge` says that there is a drop at its end."""

    line: tuple[int, ...]
    rise: int
    clear: bool
    edge: bool
    short: Fall


@per_board(5000)
def arc(board: Board, start: int, cell: int) -> Arc:
    """Trace one leap. `survey` finds the same for every cell at once."""

    def solid(over: int) -> bool:
        return stops_leaps(board, over)

    def along(line: list[int]) -> Arc:
        # A gap is not in the way, but one that can be landed on, such as a rope, has its height.
        ground = [over for over in line if board.terrain(over).kind != "gap"]
        rise = (max(map(board.height, (start, *ground, cell))) - board.height(start)) * FEET
        edge = drop_at(board, (start, *line)[-1], board.height(cell)) is not None
        return Arc((*line, cell), rise, bool(lines), edge, _fall_on(board, start, line, cell))

    lines = open_lines(board, start, cell, solid)
    arcs = map(along, lines or board.grid.lines(start, cell))
    return min(arcs, key=lambda each: (each.rise, each.short.feet))


def _fall(board: Board, cell: int, drop: Drop | None) -> Fall:
    return Fall(cell, feet_of(board, drop), into_gap=bool(drop and drop.into_gap))


def _fall_on(board: Board, start: int, line: list[int], cell: int) -> Fall:
    for over in (*line, cell):
        if drop := drop_at(board, over, board.height(start)):
            return _fall(board, over, drop)
    # A failed leap gains no height: it stops at the foot of the first ledge.
    low = takewhile(lambda c: board.height(c) <= board.height(start) + board.step_height, line)
    halfway = (start, *low)[: (len(line) + 1) // 2 + 1][-1]
    return Fall(halfway, 0)


class Leaps(Aim):
    def __init__(self, state: State, fighter: Fighter) -> None:
        self.state = state
        self.fighter = fighter = in_force.situated(state, fighter)
        laden = bool(burden(state, fighter))
        self.limit, self.utmost, self.cells = _limits(state.rules, fighter, laden)
        self.sure = in_force.can(state.rules, fighter, "sure_leaps")

    def plan(self, cell: int) -> Jump:
        board, start = self.state.board, self.fighter.at
        refuse_to_stand(self.state, self.fighter, cell)
        cells = board.grid.distance(start, cell)
        if cells > self.cells and not self.state.waiving:
            far = f"{board.grid.name(cell)} is {cells * FEET} ft away"
            raise Refused(f"{far}, and {self.fighter.name} leaps {self.cells * FEET} ft.")
        way = arc(board, start, cell)
        if not self.state.waiving:
            self._refuse_to_fly(way)
        return self._jump(way, cells, cell, board.height(cell))

    def _jump(self, way: Arc, cells: int, cell: int, height: int) -> Jump:
        board, rules, rise = self.state.board, self.state.rules, way.rise
        usual = max(self.limit.long // FEET, rules.number("leap.least_cells"))
        double = cells > usual or rise > self.limit.height
        share, feet = rules.number("leap.easy_share", 0), cells * FEET
        easy = feet <= self.limit.long * share and rise <= self.limit.height * share
        span = Span(feet, rise, easy, double, has_running_start(self.state, self.fighter))
        sure = self.sure and not double
        trial = (
            None if sure else everyman_hooks(self.state).leap_trial(self.state, self.fighter, span)
        )
        drop = (board.height(self.fighter.at) - height) * FEET
        soft = max(self.limit.height * rules.flag("leap.lands_below"), board.step_height * FEET)
        heavy = Fall(cell, drop) if drop > soft else None
        return Jump(way.line, span, trial, way.edge and not heavy, way.short, heavy)

    def _refuse_to_fly(self, way: Arc) -> None:
        name = self.state.board.grid.name(way.line[-1])
        if not way.clear:
            raise Refused(f"Something solid is in the way of a leap to {name}.")
        if way.rise > self.utmost.height:
            leaps = f"{self.fighter.name} leaps {self.utmost.height} ft high"
            raise Refused(f"The way to {name} rises {way.rise} ft, and {leaps}.")

    @cached_property
    def jumps(self) -> Mapping[int, Jump]:
        """Return every leap that can be tried, each worked out when it is asked for.

        Leaps that are alike share one Jump, with no line and no place for its falls: see `plan`.
        """
        return self._search()

    def _in_range(self) -> Iterator[int]:
        return self.state.board.grid.within(self.fighter.at, self.cells)

    def _search(self) -> Mapping[int, Jump]:
        board, start = self.state.board, self.fighter.at
        taken = {start, *(other.at for other in self.state.others_seen_by(self.fighter))}
        course_to, distance = survey(board, start), board.grid.distance
        alike: dict[tuple[Course, int, int], Jump | None] = {}

        def jump_to(cell: int) -> Jump | None:
            cells = distance(start, cell)
            if cells > self.cells or cell in taken or not board.walkable(cell):
                return None
            if (course := course_to(cell)) is None:
                return self.plan(cell) if self.state.waiving else None
            key = course, cells, board.height(cell)
            if key not in alike:
                alike[key] = self.jump_along(*key)
            return alike[key]

        return LazyCells(jump_to, self._in_range)

    def jump_along(self, course: Course, cells: int, height: int) -> Jump | None:
        """Return the leap of so many cells to ground of this height, if it can be tried."""
        rise, short = course.rise * FEET, _fall(self.state.board, _NOWHERE, course.drop)
        if rise > self.utmost.height and not self.state.waiving:
            return None
        try:
            return self._jump(Arc((), rise, True, course.edge, short), cells, _NOWHERE, height)
        except Refused:
            return None

    def lights(self) -> Mapping[int, Light]:
        jumps = self.jumps
        return LazyCells(
            lambda cell: self._light(jump) if (jump := jumps.get(cell)) else None, jumps.keys
        )

    @staticmethod
    def _light(jump: Jump) -> Light:
        lands = jump.chance("lands")
        figure = percent(lands).strip("<>") if lands < _NEARLY_SURE or jump.risky else ""
        return Light("risk" if jump.risky else "leap", figure)

    def targets(self) -> list[int]:
        return list(self.each_target())

    def each_target(self, wanted: Callable[[int], bool] | None = None) -> Iterator[int]:
        cells = filter(wanted, self._in_range()) if wanted else self._in_range()
        return filter(self.jumps.get, cells)

    def count_targets(self, most: int) -> int:
        # Those close by usually settle it, which spares a search of a long leap's far side.
        within, yards = self.state.board.grid.within, most
        while True:
            near = filter(self.jumps.get, within(self.fighter.at, min(yards, self.cells)))
            found = len(list(islice(near, most)))
            if found == most or yards >= self.cells:
                return found
            yards *= 3

    def risk(self, cell: int) -> float:
        jump = self.jumps[cell]
        return 2 - jump.safety if jump.risky else 0

    def preview(self, cell: int) -> Preview:
        jump, name = self.plan(cell), self.state.board.grid.name(cell)
        parts = [f"{percent(jump.chance('lands'))} lands" if jump.trial else "no test"]
        if jump.heavy:
            parts[0] += f" hard ({jump.heavy.outcome(self.state)})"
        if grasps := jump.chance("grasps"):
            parts.append(f"{percent(grasps)} grasps the edge")
        if falls := jump.chance("falls"):
            parts.append(f"{percent(falls)} falls ({jump.short.outcome(self.state)})")
        up = f", {jump.span.rise} ft up," if jump.span.rise else ""
        text = f"Leap {jump.span.feet} ft{up} to {name}: {', '.join(parts)}."
        # With Willpower, a leap over a drop may be sure to land.
        risky = jump.risky and not math.isclose(jump.safety, 1)
        return Preview(name, text, jump.line, risky, peril=_peril(jump))


def _peril(jump: Jump) -> Peril | None:
    falls, short = jump.chance("falls"), jump.short
    if falls and short.into_gap:
        return Peril(falls, "fall", final=True)
    if jump.heavy:
        return Peril(1 - falls * (not short.feet), f"fall {jump.heavy.feet} ft")
    return Peril(falls, f"fall {short.feet} ft") if falls and short.feet else None


def in_water(board: Board, cell: int) -> bool:
    return board.terrain(cell).kind in ("shallow_water", "deep_water")


def grounded(state: State, fighter: Fighter) -> str:
    """Say why a fighter cannot leap from where they are; empty if they can."""
    if why_not := in_force.forbidden(state.rules, fighter, ("leap",), state):
        return why_not
    if in_water(state.board, fighter.at):
        return "Nobody can leap out of water."
    if health_track.has_reached(state.rules, fighter, "hobbling"):
        return (
            f"{fighter.name} is {health_track.level_name(state.rules, fighter)}, and cannot leap."
        )
    return ""


class Leap(Action[Turn]):
    verb, key, takes, travels = "leap", "l", "cell", True
    help = "Leap in a straight line, over fighters, gaps and low cover. Takes the move half."

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        leaps = Leaps(state, fighter)
        why_not = step.cannot_pay(state, fighter, "move") or grounded(state, fighter)
        running = ", run-up" if has_running_start(state, fighter) else ""
        return (self.option(why_not, f"{leaps.cells * FEET} ft{running}"),)

    def aim(self, state: State, fighter: Fighter, step: Turn, choice: str) -> Leaps:
        return Leaps(state, fighter)

    def perform(self, tx: Transaction, fighter: Fighter, step: Turn, command: Command) -> None:
        cell = target_cell(tx.state, fighter, command.target)
        jump = Leaps(tx.state, fighter).plan(cell)
        fighter = pay(tx, fighter, step, "move", "leapt")
        if jump.trial:
            everyman_hooks(tx.state).try_leap(tx, fighter, cell, jump)
        else:
            land(tx, fighter, cell, jump, "won")


def note_leap(tx: Transaction, name: str, jump: Jump) -> None:
    """Count a leap that has landed as ground covered in this turn."""
    tx.put(tx[name].counting(situation.MOVED, len(jump.line)).counting(situation.LEAPT, 1))
    zones.arrive(tx, name, [tx[name].at])


def tell_of_leap(
    tx: Transaction, fighter: Fighter, cell: int, jump: Jump, text: str, outcome: str
) -> None:
    name, line = tx.state.board.grid.name, jump.line
    tx.tell(
        "leap",
        fighter,
        text,
        to=name(cell),
        line=list(map(name, line)),
        feet=jump.span.feet,
        outcome=outcome,
    )


def land(tx: Transaction, fighter: Fighter, cell: int, jump: Jump, result: str) -> None:
    """Finish a leap, in which the fighter lands, grasps the edge or falls.

    `result` says whether the test was "won", "barely" made, or "lost".
    """
    board = tx.state.board
    outcome = (
        "falls" if result == "lost" else "grasps" if result != "won" and jump.edge else "lands"
    )
    ending = {"lands": "", "grasps": ", and barely grasps the edge", "falls": ", and misses"}
    text = (
        f"{fighter.name} leaps {jump.span.feet} feet to {board.grid.name(cell)}{ending[outcome]}."
    )
    tell_of_leap(tx, fighter, cell, jump, text, outcome)
    if outcome == "falls":
        amend_turn(tx, fighter.name, "full", "fell", cut_short=True)
        fall(tx, fighter, jump.short)
        return
    if lurker := tx.state.occupant(cell):
        tx.reveal(lurker)
        cell = nearest_free_cell(tx.state, fighter, cell)
    if outcome == "grasps":
        tx.put(replace(fighter, at=cell).gaining(Status("hanging")))
    elif jump.heavy:
        fall(tx, fighter, jump.heavy)
    else:
        burn(tx, tx.put(replace(fighter, at=cell)), board.terrain(cell).kind == "fire")
    note_leap(tx, fighter.name, jump)
