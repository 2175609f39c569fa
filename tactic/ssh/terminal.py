"""A guest's terminal, as Textual's driver: how it is set up, drawn on and restored."""

import asyncio
from collections.abc import Callable
from typing import Any

from textual import events
from textual.driver import Driver
from textual.geometry import Size

from tactic.ssh.keyboard import Keyboard
from tactic.tui.bare_app import BareApp

# The other screen, no cursor, no wrapping, marked pastes, and clicks and drags but not each motion.
_MODES = ("1049h", "25l", "7l", "2004h", "1000h", "1002h", "1006h")
SET_UP = "".join(f"\x1b[?{mode}" for mode in _MODES)
RESTORE = "\x1b[0m" + "".join(f"\x1b[?{m[:-1]}{'l' if m[-1] == 'h' else 'h'}" for m in _MODES[::-1])
SMALLEST, USUAL, LARGEST = Size(20, 8), Size(80, 24), Size(320, 120)
_SETTLED = 0.05
# About how many characters it takes to paint one cell of the screen afresh.
_CELL_COST = 10
# The bell and a copy to the clipboard, which a repaint would not make up for.
_NOT_PAINT = ("\a", "\x1b]52;")


def clamped(width: int, height: int) -> Size:
    limits = zip((width, height), USUAL, SMALLEST, LARGEST, strict=True)
    return Size(*(min(max(given or usual, least), most) for given, usual, least, most in limits))


class Terminal(Driver):
    """Holds frames back while it is `stalled`, and drops them once a repaint would cost less."""

    def __init__(self, app: BareApp, send: Callable[[str], None], size: Size, keyboard: Keyboard):
        super().__init__(app, size=size)
        self.app, self.send, self.size, self.keyboard = app, send, size, keyboard
        self.stalled = self.closed = self._dropped = False
        self._frame: list[str] = []
        self._held = 0
        self._owed: dict[str, str] = {}
        self._resized = asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []

    def write(self, data: str) -> None:
        if self.stalled:
            self._hold(data)
            return
        # The pieces of a frame go in one packet.
        if not self._frame:
            asyncio.get_running_loop().call_soon(self._send_frame)
        self._frame.append(data)

    def _hold(self, data: str) -> None:
        if data.startswith(_NOT_PAINT):
            self._owed[data[0]] = data
        elif not self._dropped:
            self._frame.append(data)
            self._held += len(data)
            if self._held > self.size.area * _CELL_COST:
                self._frame, self._dropped = [], True

    def _send_frame(self) -> None:
        if self._frame and not self.stalled:
            frame, self._frame, self._held = "".join(self._frame), [], 0
            self.send(frame)

    def resume(self) -> None:
        """Bring the guest's screen up to date, after a stall."""
        if self.closed or not self.stalled:
            return
        if self._dropped:
            self.app.call_later(self._repaint)
        self._frame += self._owed.values()
        self.stalled, self._dropped, self._held, self._owed = False, False, 0, {}
        self._send_frame()

    def _repaint(self) -> None:
        self.app.screen.refresh(layout=True)

    def resize(self, size: Size) -> None:
        self.size = size
        self._resized.set()

    def start_application_mode(self) -> None:
        self.send(SET_UP)
        self._tasks = [asyncio.create_task(job) for job in (self._type(), self._follow_size())]

    def disable_input(self) -> None:
        for task in self._tasks:
            task.cancel()

    def stop_application_mode(self) -> None:
        self._send_frame()
        self.stalled = self.closed = True

    async def _type(self) -> None:
        """Pass the guest's input to the app, one event at a time.

        That way, a flood of keys takes no more than its share of the process.
        """
        while True:
            message = await self.keyboard.next()
            await asyncio.sleep(0)
            while self._busy():
                await asyncio.sleep(0.001)
            if not isinstance(message, events.MouseEvent) or self.size.contains(*message.offset):
                self.process_message(message)

    def _busy(self) -> bool:
        screens = self.app.screen_stack
        waiting = self.app.message_queue_size + sum(s.message_queue_size for s in screens)
        return len(screens) < 2 or not screens[-1].size or waiting > 0 or self.app.input_order.busy

    async def _follow_size(self) -> None:
        while True:
            self.process_message(events.Resize(self.size, self.size))
            await self._resized.wait()
            await asyncio.sleep(_SETTLED)
            self._resized.clear()

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """Do nothing, since the URL would open on the host."""

    def deliver_binary(self, *_: Any, **__: Any) -> None:
        """Do nothing, since the file would be written on the host."""
