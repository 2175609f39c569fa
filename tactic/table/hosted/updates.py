"""Bringing screens up to date one at a time, so that keys and talk get through between them."""

import asyncio
from time import thread_time

from tactic.table.live.table_runner import Listener

# The event loop is idle after so many rounds in a row that each took less than so many seconds.
_IDLE_ROUNDS, _IDLE_SECONDS = 3, 0.0002
# A flood of keys must not keep the next screen waiting for longer than so many rounds.
_MOST_ROUNDS = 30


class Updates:
    """Screens that are woken together repaint in one round of the loop, which nothing can enter."""

    def __init__(self) -> None:
        self.waiting: dict[Listener, None] = {}
        self._running = False
        self._added = asyncio.Event()

    def add(self, session: Listener) -> None:
        if self._running:
            self.waiting[session] = None
            self._added.set()
        else:
            session.wake()

    def discard(self, session: Listener) -> None:
        self.waiting.pop(session, None)

    async def run(self) -> None:
        self._running = True
        try:
            while True:
                await self._added.wait()
                self._added.clear()
                while self.waiting:
                    await _until_idle()
                    self._wake_next()
        finally:
            self._running = False

    def _wake_next(self) -> None:
        if session := next(iter(self.waiting), None):
            self.discard(session)
            session.wake()


async def _until_idle() -> None:
    idle = 0
    for _ in range(_MOST_ROUNDS):
        start = thread_time()
        await asyncio.sleep(0)
        idle = idle + 1 if thread_time() - start < _IDLE_SECONDS else 0
        if idle == _IDLE_ROUNDS:
            return
