"""A table in play: it tells each chair of every change, and plays where no person is needed."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from time import monotonic
from typing import TYPE_CHECKING

from tactic.core.events import Event
from tactic.core.state import State
from tactic.core.view import Seat, View, seen_events
from tactic.table.pacing import LONGEST_BEAT, LONGEST_TURN, PACE, beat
from tactic.table.table import Table

if TYPE_CHECKING:
    from tactic.table.chair import Chair


class Live:
    def __init__(self, table: Table, pace: float = PACE) -> None:
        """`pace` stretches the pauses in which to take in each thing that a bot does."""
        self.table, self.pace = table, pace
        self.chairs: list[Chair] = []
        self.hurry, self.stirred = asyncio.Event(), asyncio.Event()
        # When the screens will have shown what has happened, and how long this turn has taken.
        self._shown_at = self._turn = 0.0
        self._viewed: State | None = None
        self._views: dict[Seat, View] = {}

    def view(self, seat: Seat) -> View:
        """The same object until the fight changes, which is how a screen can tell that it has."""
        if self._viewed is not self.table.state:
            self._viewed, self._views = self.table.state, {}
        if seat not in self._views:
            self._views[seat] = self.table.view(seat)
        return self._views[seat]

    def announce(self, events: Sequence[Event] = ()) -> None:
        seconds = 0.0
        for chair in self.chairs:
            chair.hear(seen := seen_events(events, chair.seat))
            seconds = max(seconds, beat(seen))
        if not self.table.history.past[-1].automatic:
            self._turn = 0
        if any(event.type == "turn" for event in events):
            # A hurry lasts for one turn.
            self._turn, self._shown_at = 0, 0 if self.hurry.is_set() else self._shown_at
            self.hurry.clear()
        seconds = min(seconds, max(LONGEST_TURN - self._turn, 0))
        self._turn, now, stretch = self._turn + seconds, monotonic(), self.pace / PACE
        self._shown_at = min(
            max(self._shown_at, now) + seconds * stretch, now + LONGEST_BEAT * stretch
        )
        self.stirred.set()

    @property
    def held(self) -> bool:
        return any(chair.holding for chair in self.chairs)

    async def attend(self) -> None:
        """Play the bots, and pass the prompts that leave nothing to decide."""
        table = self.table
        while True:
            self.stirred.clear()
            state = table.state
            if self.held or not (name := table.deputy.unattended(state)):
                await self.stirred.wait()
                # Somebody was asked, so whatever was being hurried through is over.
                self.hurry.clear()
                continue
            try:
                if table.deputy.instructed(state) == name:
                    await self._pause()
                    command = await asyncio.to_thread(table.deputy.answer, state, name)
                else:
                    await asyncio.sleep(0)
                    command = table.deputy.answer(state, name)
                if table.state is state and not self.held:
                    self.announce(table.submit(command, automatic=True))
            except Exception:
                # One bad idea must not stop the fight for everybody.
                logging.getLogger("tactic").exception("The answer for %s failed.", name)
                if table.state is state:
                    self.announce(table.take_default(name, automatic=True))

    async def _pause(self) -> None:
        """Long enough to watch what has happened."""
        seconds = self._shown_at - monotonic()
        if seconds > 0 and not any(chair.prompts() for chair in self.chairs):
            with suppress(TimeoutError):
                await asyncio.wait_for(self.hurry.wait(), seconds)
