"""The Leaping Rake: a leap over an enemy, with the attack as its only test."""

import math
from abc import abstractmethod
from collections.abc import Iterable, Mapping
from contextlib import suppress

from tactic.core.board.grid import Grid
from tactic.core.board.lazy_cells import LazyCells
from tactic.core.engine.engine import target_cell
from tactic.core.engine.options import Command, Forecast, Option, Preview
from tactic.core.engine.state import Fighter, State
from tactic.core.engine.steps import Action
from tactic.core.engine.transaction import Transaction
from tactic.core.errors import Refused
from tactic.core.record import replace
from tactic.rules.common.walking import burn, nearest_free_cell
from tactic.rules.everyman.equipment import maneuvers
from tactic.rules.everyman.equipment.reach import refuse_if_barred
from tactic.rules.everyman.movement.leaping import Jump, Leaps, grounded, note_leap, tell_of_leap
from tactic.rules.everyman.turn import Turn, pay
from tactic.rules.everyman.weapons import means_of


def _nearest_by_bearing(grid: Grid, start: int, cells: Iterable[int]) -> dict[int, int]:
    """Map each bearing that may cross one of the cells to the yards to the nearest such cell."""
    nearest: dict[int, int] = {}
    for cell in cells:
        yards, bearing = grid.distance(start, cell), grid.bearing(start, cell)
        # No corner of a cell is 0.75 yards from its centre. The degree more is for rounding.
        between_centres = max(math.dist(grid.centre(start), grid.centre(cell)), 0.75)
        spread = math.ceil(math.degrees(math.asin(0.75 / between_centres))) + 1
        for degrees in range(bearing - spread, bearing + spread + 1):
            nearest[degrees % 360] = min(yards, nearest.get(degrees % 360, yards))
    return nearest


class Rakes(Leaps):
    """Leaps within the usual limit that pass over an enemy."""

    @abstractmethod
    def weigh(self, cell: int) -> tuple[str, Forecast]:
        """Return a brief description of the attack made by leaping to a cell, and its odds."""

    def victim(self, cell: int) -> Fighter:
        state, jump = self.state, self.plan(cell)
        if (jump.span.double or jump.heavy) and not state.waiving:
            raise Refused("A Leaping Rake stays within the usual limit of a leap.")
        enemies = {enemy.at: enemy for enemy in state.enemies_of(self.fighter)}
        if target := next((enemies[over] for over in jump.line if over in enemies), None):
            weapon = means_of(state, self.fighter, "leaping_rake")
            refuse_if_barred(state, self.fighter, weapon, target)
            return target
        raise Refused("A Leaping Rake has to pass over an enemy.")

    def struck(self, cell: int) -> str:
        return self.victim(cell).name

    def _search(self) -> Mapping[int, Jump]:
        grid, start, leaps = self.state.board.grid, self.fighter.at, super()._search()
        enemies = (enemy.at for enemy in self.state.enemies_of(self.fighter))
        nearest = _nearest_by_bearing(grid, start, enemies)

        def rake_to(cell: int) -> Jump | None:
            # Tracing a line is slow, so it is done only where an enemy stands about that way.
            if grid.distance(start, cell) < nearest.get(grid.bearing(start, cell), math.inf):
                return None
            if jump := leaps.get(cell):
                with suppress(Refused):
                    self.victim(cell)
                    return replace(jump, trial=None)
            return None

        return LazyCells(rake_to, self._in_range)

    def preview(self, cell: int) -> Preview:
        (brief, odds), name = self.weigh(cell), self.state.board.grid.name(cell)
        text = f"Rake {self.victim(cell).name} and land at {name}: {brief}."
        return Preview(name, text, self.plan(cell).line, forecast=odds)


class LeapingRake(Action[Turn]):
    verb, key, takes, label = "rake", "N", "cell", "Leaping Rake"
    counts_as = ("attack", "leap")
    help = "The Leaping Rake maneuver: claw an enemy in a leap past them. Takes both halves."

    @abstractmethod
    def hindrance(self, state: State, fighter: Fighter) -> str: ...

    @abstractmethod
    def aim(self, state: State, fighter: Fighter, step: Turn, choice: str) -> Rakes: ...

    @abstractmethod
    def strike(self, tx: Transaction, fighter: Fighter, target: Fighter) -> None: ...

    def unavailable(self, fighter: Fighter) -> str:
        return f"{fighter.name} has not learned Leaping Rake: it goes under maneuvers on the sheet."

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        if "leaping_rake" in fighter.sheet.knows or state.waiving:
            why_not = maneuvers.missing(state.rules, fighter, "leaping_rake")
            why_not = why_not or step.cannot_pay(state, fighter, "full") or grounded(state, fighter)
            yield self.option(why_not or self.hindrance(state, fighter))

    def perform(self, tx: Transaction, fighter: Fighter, step: Turn, command: Command) -> None:
        cell, rakes = (
            target_cell(tx.state, fighter, command.target),
            self.aim(tx.state, fighter, step, ""),
        )
        target, jump = rakes.victim(cell), rakes.plan(cell)
        if lurker := tx.state.occupant(cell):
            tx.reveal(lurker)
        cell = nearest_free_cell(tx.state, fighter, cell)
        fighter = pay(tx, replace(fighter, at=cell), step, "full", "Leaping Rake")
        text = f"{fighter.name} leaps over {target.name} to {tx.state.board.grid.name(cell)}."
        tell_of_leap(tx, fighter, cell, jump, text, "lands")
        burn(tx, fighter, tx.state.board.terrain(cell).kind == "fire")
        note_leap(tx, fighter.name, jump)
        self.strike(tx, tx[fighter.name], target)
