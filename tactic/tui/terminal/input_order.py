"""Handing an app its keys and clicks one at a time, so that a burst of them keeps its order.

Textual sends each key to whichever widget has the focus at that moment, and a key that is bound to
an action takes longer than one that is typed. Left alone, "ab", Left, "c" in one packet would type
"abc", and the keys after one that opens a menu would go to what was there before.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress

from textual import events
from textual.app import App
from textual.message_pump import MessagePump

# Seconds. A screen that is busy for longer does not keep the next key waiting, as that may quit.
_PATIENCE = 2


def is_input(event: events.Event) -> bool:
    """Say whether an event has just come from the terminal, and is not on its way back up."""
    return isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded


class InputOrder:
    """`deliver` gets each event once all that the one before it set off has been done."""

    def __init__(self, app: App[None], deliver: Callable[[events.Event], Awaitable[None]]) -> None:
        self._app, self._deliver = app, deliver
        self._waiting = deque[events.Event]()
        self._task: asyncio.Task[None] | None = None
        self._sent_to: object = None

    @property
    def busy(self) -> bool:
        return bool(self._task and not self._task.done())

    async def take(self, event: events.Event) -> None:
        if self.busy or not self._app.screen.size:
            self._waiting.append(event)
        else:
            await self._send(event)
            if isinstance(event, events.MouseMove):
                return
        if not self.busy:
            self._task = asyncio.create_task(self._follow())

    def is_spent(self, event: events.Event) -> bool:
        """Say whether a key that is on its way back up has already moved the focus.

        Textual would look for a binding for it on whatever has the focus now.
        """
        return isinstance(event, events.Key) and self._sent_to != self._attention()

    async def _send(self, event: events.Event) -> None:
        self._sent_to = self._attention()
        await self._deliver(event)

    def close(self) -> None:
        if self._task:
            self._task.cancel()

    def _attention(self) -> object:
        return self._app.screen_stack and (self._app.screen, self._app.focused)

    async def _follow(self) -> None:
        while self._app.screen_stack:
            with suppress(TimeoutError):
                async with asyncio.timeout(_PATIENCE):
                    await self._settle()
            if not (self._waiting and self._app.screen_stack):
                return
            self._app.call_later(self._send, self._waiting.popleft())

    async def _settle(self) -> None:
        app = self._app
        await _through(app.call_later)
        before = self._sent_to
        while app.screen_stack:
            if behind := self._behind():
                await _through(behind.call_later)
            elif before != self._attention() or not app.screen.size:
                # What has just been opened cannot be paged or clicked until it is laid out.
                before = self._attention()
                await _through(app.screen.call_after_refresh)
            else:
                return

    def _behind(self) -> MessagePump | None:
        """Return a widget that has messages to deal with, if there is one."""
        nodes = (*self._app.screen.walk_children(with_self=True), self._app)
        return next((node for node in nodes if node.message_queue_size), None)


async def _through(call: Callable[[Callable[[], None]], bool]) -> None:
    """Wait for a widget to get to a callback, or only for a moment if it is closing."""
    reached = asyncio.Event()
    await (reached.wait() if call(reached.set) else asyncio.sleep(0))
