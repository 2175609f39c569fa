"""Leaps: where one can land, its odds, and how it turns out."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

from tactic.core.engine import target_cell
from tactic.core.errors import Refused
from tactic.core.prompts import Aim, Command, Light, Option, Preview
from tactic.core.sight import open_lines
from tactic.core.state import Effect, Fighter, State
from tactic.core.steps import Action, Play
from tactic.core.words import percent
from tactic.rules.shared import body, health, pools
from tactic.rules.shared.falling import Fall, fall
from tactic.rules.shared.feats import burden
from tactic.rules.shared.leap_chart import Limit, doubled, leap_limit
from tactic.rules.shared.turn import Turn, pay
from tactic.rules.shared.walking import FEET, burn, nearest_free_cell, refuse_to_stand

# Past this chance, a figure on every cell is only clutter.
_NEARLY_SURE = 0.98


@dataclass(frozen=True)
class Jump:
    """One planned leap. Without a `pool` it cannot fail.

    `needs` successes land it, and one fewer grasps the edge, or lands if there is no `edge`.
    `short` is the fall of a failure, and `heavy` that of a landing too far below.
    """

    line: tuple[int, ...]
    feet: int
    rise: int
    pool: pools.Pool | None
    double: bool
    needs: int
    edge: bool
    short: Fall
    heavy: Fall | None

    @property
    def risky(self) -> bool:
        return bool(self.heavy or (self.pool and self.short.feet))

    def outcome(self, successes: int) -> str:
        if successes >= self.needs - (not self.edge):
            return "lands"
        return "grasps" if successes == self.needs - 1 else "falls"

    def chance(self, outcome: str) -> float:
        spread = pools.chances(self.pool) if self.pool else {self.needs: 1.0}
        return sum(chance for number, chance in spread.items() if self.outcome(number) == outcome)


def has_running_start(state: State, fighter: Fighter) -> bool:
    return fighter.tally("run-up") >= state.rules.number("leap.run_up")


class Leaps(Aim):
    def __init__(self, state: State, fighter: Fighter) -> None:
        self.state, self.fighter = state, fighter
        rules = state.rules
        self.limit = leap_limit(rules, body.trait(rules, fighter, "strength"), fighter.form)
        if burden(state, fighter):
            share = rules.fraction("leap.carrying")
            self.limit = Limit(int(self.limit.height * share), int(self.limit.long * share), 0)
        self.spirited = "spirit_strength" in fighter.sheet.knows
        self.utmost = doubled(rules, self.limit) if self.spirited else self.limit
        self.cells = max(self.utmost.long // FEET, rules.number("leap.least_cells"))

    def pool(self, double: bool = False) -> pools.Pool:
        state, fighter = self.state, self.fighter
        traits = ("strength", "athletics") if has_running_start(state, fighter) else ("strength",)
        reason, key = ("double leap", "double_difficulty") if double else ("leap", "difficulty")
        difficulty = [(reason, state.rules.number(f"leap.{key}"))]
        return body.trait_pool(state.rules, fighter, "leap", traits, difficulty)

    @cached_property
    def _pools(self) -> tuple[pools.Pool | None, pools.Pool]:
        return (None if self.spirited else self.pool()), self.pool(double=True)

    def plan(self, cell: int) -> Jump:
        board, rules, start = self.state.board, self.state.rules, self.fighter.at
        refuse_to_stand(self.state, self.fighter, cell)
        cells = board.grid.distance(start, cell)
        if cells > self.cells and not self.state.waiving:
            far = f"{board.grid.name(cell)} is {cells * FEET} ft away"
            raise Refused(f"{far}, and {self.fighter.name} leaps {self.cells * FEET} ft.")
        line, rise = self._line_to(cell)
        usual = max(self.limit.long // FEET, rules.number("leap.least_cells"))
        double = cells > usual or rise > self.limit.height
        pool = self._pools[double]
        share = rules.fraction("leap.easy_share")
        easy = cells * FEET <= self.limit.long * share and rise <= self.limit.height * share
        drop = (board.height(start) - board.height(cell)) * FEET
        soft = max(self.limit.height * rules.flag("leap.lands_below"), board.step_height * FEET)
        return Jump(
            line=(*line, cell),
            feet=cells * FEET,
            rise=rise,
            pool=pool if self.state.waiving else pool and pools.need_dice(self.fighter, pool),
            double=double,
            needs=rules.number("leap.successes") - easy,
            edge=drop <= soft and self._depth((start, *line)[-1], board.height(cell)) is not None,
            short=self._fall_on(line, cell),
            heavy=Fall(cell, drop) if drop > soft else None,
        )

    def _line_to(self, cell: int) -> tuple[list[int], int]:
        """The lowest clear line, and the feet that it rises."""
        board, start = self.state.board, self.fighter.at

        def solid(over: int) -> bool:
            return board.terrain(over).blocks_sight or board.terrain(over).kind == "off_map"

        def rise(line: list[int]) -> int:
            ground = (board.height(c) for c in (*line, cell) if board.terrain(c).kind != "gap")
            return max(max(ground) - board.height(start), 0) * FEET

        lines = open_lines(board, start, cell, solid)
        name = board.grid.name(cell)
        if self.state.waiving:
            line = (lines or board.grid.lines(start, cell))[0]
            return line, rise(line)
        if not lines:
            raise Refused(f"Something solid is in the way of a leap to {name}.")
        line = min(lines, key=lambda one: (rise(one), self._fall_on(one, cell).feet))
        if rise(line) > self.utmost.height:
            leaps = f"{self.fighter.name} leaps {self.utmost.height} ft high"
            raise Refused(f"The way to {name} rises {rise(line)} ft, and {leaps}.")
        return line, rise(line)

    def _depth(self, cell: int, height: int) -> Fall | None:
        """The fall into a cell from a height, if there is a drop there."""
        board = self.state.board
        if board.terrain(cell).kind == "gap":
            return Fall(cell, board.gap_depth, into_gap=True)
        yards = height - board.height(cell)
        return Fall(cell, yards * FEET) if yards > board.step_height else None

    def _fall_on(self, line: list[int], cell: int) -> Fall:
        start, board = self.fighter.at, self.state.board
        drops = (self._depth(over, board.height(start)) for over in (*line, cell))
        # A failed leap gains no height: it stops at the foot of the first ledge.
        low = takewhile(lambda c: board.height(c) <= board.height(start) + board.step_height, line)
        halfway = (start, *low)[: (len(line) + 1) // 2 + 1][-1]
        return next(filter(None, drops), Fall(halfway, 0))

    @cached_property
    def jumps(self) -> dict[int, Jump]:
        return self._search()

    def _search(self) -> dict[int, Jump]:
        found = {}
        for cell in self.state.board.grid.within(self.fighter.at, self.cells):
            if self.state.board.walkable(cell):
                with suppress(Refused):
                    found[cell] = self.plan(cell)
        return found

    def lights(self) -> Mapping[int, Light]:
        return {cell: self._light(jump) for cell, jump in self.jumps.items()}

    @staticmethod
    def _light(jump: Jump) -> Light:
        lands = jump.chance("lands")
        figure = percent(lands).strip("<>") if lands < _NEARLY_SURE or jump.risky else ""
        return Light("risk" if jump.risky else "leap", figure)

    def targets(self) -> list[int]:
        return list(self.jumps)

    def preview(self, cell: int) -> Preview:
        jump, name = self.plan(cell), self.state.board.grid.name(cell)
        parts = [f"{percent(jump.chance('lands'))} lands" if jump.pool else "no roll"]
        if jump.heavy:
            parts[0] += f" hard ({jump.heavy.outcome(self.state)})"
        if grasps := jump.chance("grasps"):
            parts.append(f"{percent(grasps)} grasps the edge")
        if falls := jump.chance("falls"):
            parts.append(f"{percent(falls)} falls ({jump.short.outcome(self.state)})")
        up = f", {jump.rise} ft up," if jump.rise else ""
        return Preview(
            name, f"Leap {jump.feet} ft{up} to {name}: {', '.join(parts)}.", jump.line, jump.risky
        )


def grounded(state: State, fighter: Fighter) -> str:
    """Why a fighter cannot leap from where they are; empty if they can."""
    for condition in ("prone", "hamstrung", "held"):
        if fighter.has(condition):
            return f"{fighter.name} cannot leap while {condition}."
    if state.board.terrain(fighter.at).kind in ("shallow_water", "deep_water"):
        return "Nobody can leap out of water."
    if health.has_reached(state.rules, fighter, "hobbling"):
        return f"{fighter.name} is {health.level_name(state.rules, fighter)}, and cannot leap."
    return ""


class Leap(Action[Turn]):
    verb, key, takes, travels = "leap", "l", "cell", True
    help = "Leap in a straight line, over fighters, gaps and low cover. Takes the move half."

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        leaps = Leaps(state, fighter)
        why_not = step.cannot_pay(fighter, "move") or grounded(state, fighter)
        running = ", run-up" if has_running_start(state, fighter) else ""
        return (self.option(why_not, f"{leaps.cells * FEET} ft{running}"),)

    def aim(self, state: State, fighter: Fighter, step: Turn, choice: str) -> Leaps:
        return Leaps(state, fighter)

    def perform(self, play: Play, fighter: Fighter, step: Turn, command: Command) -> None:
        board = play.state.board
        cell = target_cell(play.state, fighter, command.target)
        jump = Leaps(play.state, fighter).plan(cell)
        fighter = pay(play, fighter, step, "move", "leapt")
        roll = pools.roll(play, fighter, jump.pool) if jump.pool else pools.Roll(jump.needs)
        fighter = play[fighter.name]
        outcome = jump.outcome(pools.BOTCH if roll.botches else roll.successes)
        name = board.grid.name(cell)
        ending = {"lands": "", "grasps": ", and barely grasps the edge", "falls": ", and misses"}
        text = f"{fighter.name} leaps {jump.feet} feet to {name}{ending[outcome]}."
        line = [board.grid.name(over) for over in jump.line]
        play.tell("leap", fighter, text, to=name, line=line, feet=jump.feet, outcome=outcome)
        if outcome == "falls":
            play.swap(replace(step.paid("full", "fell"), cut_short=True))
            fall(play, fighter, jump.short)
            return
        if lurker := play.state.occupant(cell):
            play.reveal(lurker)
            cell = nearest_free_cell(play.state, fighter, cell)
        if outcome == "grasps":
            play.put(replace(fighter, at=cell).gaining(Effect("hanging")))
        elif jump.heavy:
            fall(play, fighter, jump.heavy)
        else:
            burn(play, play.put(replace(fighter, at=cell)), board.terrain(cell).kind == "fire")
