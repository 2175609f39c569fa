"""A table in play: it tells each seat of every change, and plays where no person is needed."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from time import monotonic
from typing import Protocol, TypeVar

from tactic.core.engine.events import Event
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.state import State
from tactic.core.engine.view import Seat, seen_events
from tactic.table.auto_answers import AutoAnswers
from tactic.table.live.draft import Change, Draft, snapshot
from tactic.table.live.outlook import Outlook
from tactic.table.live.pacing import LONGEST_BEAT, LONGEST_TURN, PACE, beat
from tactic.table.table import Table

T = TypeVar("T")


class Listener(Protocol):
    """What the runner needs of each seat that it keeps up to date."""

    @property
    def seat(self) -> Seat: ...

    @property
    def holding(self) -> bool: ...

    def prompts(self) -> list[Prompt]: ...

    def hear(self, events: list[Event]) -> None: ...

    @property
    def wake(self) -> Callable[[], object]: ...


class TableRunner:
    def __init__(self, table: Table, pace: float = PACE) -> None:
        """Set up a runner for a table.

        `pace` stretches the pauses in which people take in each thing that a bot does.
        """
        self.table, self.pace = table, pace
        self.sessions: list[Listener] = []
        self.hurry, self.stirred = asyncio.Event(), asyncio.Event()
        # When the screens will have shown what has happened, and how long this turn has taken.
        self._shown_at = self._turn = 0.0
        self._outlook = Outlook(table)
        self._prepared: Outlook | None = None
        self._drafting = asyncio.Lock()

    @property
    def outlook(self) -> Outlook:
        """Return the same object until the fight changes, which tells a screen that it has."""
        if self._outlook.state is not self.table.state:
            prepared, self._prepared = self._prepared, None
            fits = prepared is not None and prepared.state is self.table.state
            self._outlook = prepared if prepared and fits else Outlook(self.table)
            self._outlook.table = self.table
        return self._outlook

    @property
    def shared(self) -> bool:
        """Say whether slow work on the event loop would keep somebody else waiting."""
        return len(self.sessions) > 1

    @asynccontextmanager
    async def drafted(self, change: Change) -> AsyncIterator[Draft]:
        """Work a change out in a thread. Other drafts, and bots, wait until the block ends."""
        async with self._drafting:
            while (draft := await self._draft(change)).stale:
                pass
            self._prepared = draft.outlook
            yield draft

    async def _draft(self, change: Change) -> Draft:
        draft = Draft(self.table, change)
        if self.shared:
            await asyncio.to_thread(draft.work_out, {session.seat for session in self.sessions})
        return draft

    def wake(self, session: Listener) -> None:
        """Have a seat's screen catch up with the fight."""
        session.wake()

    def announce(self, events: Sequence[Event] = ()) -> None:
        seconds = 0.0
        for session in self.sessions:
            session.hear(seen := seen_events(events, session.seat))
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
        return any(session.holding for session in self.sessions)

    async def attend(self) -> None:
        """Play the bots, and pass the prompts that leave nothing to decide."""
        table = self.table
        while True:
            self.stirred.clear()
            state, auto_answers = table.state, snapshot(table).auto_answers
            name, instructed = "", False
            if not self.held:
                name, instructed = await self._aside(partial(_next_to_answer, auto_answers, state))
            if table.state is not state:
                continue
            if not name:
                await self.stirred.wait()
                # Somebody was asked, so whatever was being hurried through is over.
                self.hurry.clear()
                continue
            try:
                await self._stand_in(auto_answers, state, name, instructed=instructed)
            except Exception:
                # One bad idea must not stop the fight for everybody.
                logging.getLogger("tactic").exception("The answer for %s failed.", name)
                if table.state is state:
                    self.announce(table.take_default(name, automatic=True))

    async def _aside(self, work: Callable[[], T]) -> T:
        return await asyncio.to_thread(work) if self.shared else work()

    async def _stand_in(
        self, auto_answers: AutoAnswers, state: State, name: str, *, instructed: bool
    ) -> None:
        answer = partial(auto_answers.answer, state, name)
        if instructed:
            await self._pause()
            command = await asyncio.to_thread(answer)
        else:
            await asyncio.sleep(0)
            command = await self._aside(answer)
        if self.table.state is not state:
            return
        draft = await self._draft(partial(Table.submit, command=command, automatic=True))
        async with self._drafting:
            if not (draft.stale or self.held):
                self._prepared = draft.outlook
                self.announce(draft.commit())

    async def _pause(self) -> None:
        """Wait long enough for people to watch what has happened, unless somebody hurries it."""
        seconds = self._shown_at - monotonic()
        if seconds > 0 and not any(session.prompts() for session in self.sessions):
            with suppress(TimeoutError):
                await asyncio.wait_for(self.hurry.wait(), seconds)


def _next_to_answer(auto_answers: AutoAnswers, state: State) -> tuple[str, bool]:
    """Return who needs no person, and whether a bot or orders will answer for them."""
    if name := auto_answers.instructed(state):
        return name, True
    return auto_answers.unattended(state), False
