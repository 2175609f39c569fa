"""What the cursor is told of: the forecast of an attack, and the threats to a cell."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from textual.dom import DOMNode

from tactic.core.engine.options import Command
from tactic.core.record import record
from tactic.seat.prospects import Forecaster, Prospect
from tactic.seat.threats import Threat, worst_first
from tactic.tui.board.marks import Trail
from tactic.tui.fight.choosing.chooser import Chooser, Verdict
from tactic.tui.fight.choosing.dialogs import Approaching
from tactic.tui.widgets.background import collect

# Seconds that the cursor rests before threats are sought, so that a held key is not slowed.
REST = 0.08
_MOST_LINES = 3


@record
class Danger:
    """The threats to a cell, the worst first."""

    cell: int
    threats: tuple[Threat, ...]

    @property
    def lines(self) -> tuple[Trail, ...]:
        """Return a line from each of the worst, by way of the cell that they would attack from."""
        ways = ((threat.enemy.at, threat.stand) for threat in self.threats[:_MOST_LINES])
        return tuple(Trail("threat", (stand,), start, self.cell) for start, stand in ways)


class Lookout:
    """Threats are found in a thread once the cursor rests, and then the screen is redrawn."""

    def __init__(self, screen: DOMNode, redraw: Callable[[], object]) -> None:
        self._screen, self._redraw = screen, redraw
        self._forecaster: Forecaster | None = None
        self._dangers: dict[int, Danger] = {}
        self._latest: Danger | None = None
        self._sought, self._rest = -1, 0.0

    def _follow(self, chooser: Chooser) -> Forecaster | None:
        """Return the forecaster for the chooser's question, and forget any earlier one's."""
        old, prompt = self._forecaster, chooser.prompt
        if not (old and old.view is chooser.view and old.prompt is prompt):
            self._forecaster = Forecaster(chooser.view, prompt) if prompt else None
            # The first cell of a question is where the cursor was put, and no key is being held.
            self._dangers, self._latest, self._rest = {}, None, 0
            self._seek(-1)
        return self._forecaster

    def prospect(
        self, chooser: Chooser, verdict: Verdict, row: int, cursor: int
    ) -> Prospect | None:
        """Return the odds of the highlighted defence, or else of the attack under the cursor."""
        forecaster = self._follow(chooser)
        if forecaster is None:
            return None
        if isinstance(chooser, Approaching):
            blow = chooser.blow(row)
            return blow.prospect if blow else None
        if chooser.listing and row >= 0 and (options := chooser.items[row].options):
            return forecaster.of_answer(options[0])
        if verdict.forecast and isinstance(command := verdict.command, Command):
            options = tuple(forecaster.prompt.enabled(command.verb))
            return forecaster.of_aim(next(o for o in options if o.choice == command.choice), cursor)
        return None

    def danger(self, chooser: Chooser, verdict: Verdict, cursor: int) -> Danger | None:
        """Return the threats to the cursor's cell, or to an earlier one until those are found."""
        forecaster = self._follow(chooser)
        if forecaster is None or verdict.forecast or not _could_stand(chooser, cursor):
            self._latest = None
        elif cursor in self._dangers:
            self._latest = self._dangers[cursor]
        else:
            self._seek(cursor)
            return self._latest
        self._seek(-1)
        return self._latest

    def _seek(self, cell: int) -> None:
        """Start to look for the threats to a cell, in place of any other search. -1 is none."""
        if cell == self._sought:
            return
        self._sought = cell
        if cell < 0:
            self._screen.workers.cancel_group(self._screen, "threats")
        else:
            # As a coroutine, one that is replaced before it starts would print a warning.
            search: Callable[[], Any] = partial(self._find, cell, self._rest)
            self._rest = REST
            self._screen.run_worker(search, group="threats", exclusive=True)

    async def _find(self, cell: int, rest: float) -> None:
        await asyncio.sleep(rest)
        if forecaster := self._forecaster:
            found = await collect(forecaster.threats.at(cell))
            self._dangers[cell] = Danger(cell, tuple(worst_first(found)))
            self._sought = -1
            self._redraw()


def _could_stand(chooser: Chooser, cell: int) -> bool:
    """Say whether a fighter is choosing what to do with their turn, and the cell has room."""
    state, prompt = chooser.view.known, chooser.prompt
    if prompt is None or chooser.side_question or chooser.listing or chooser.at_peace:
        return False
    if chooser.option and chooser.option.takes != "cell":
        return False
    other = chooser.scene.tokens.get(cell)
    return state.board.walkable(cell) and (other is None or other.name == prompt.who)
