"""A guest's bytes as keys, clicks and pastes. Nothing that they send can grow without limit."""

import asyncio
import codecs
import re
from collections import deque
from collections.abc import Iterable

from textual import constants, events
from textual.message import Message

from tactic.tui.direct import key_parser

_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
LONGEST_PASTE = 4096
MOST_WAITING = 2048
# Seconds after which a lone escape is the Esc key, and an unfinished paste is given up.
ESCAPE_DELAY, _PASTE_DELAY = 0.05, 2.0
_BITE = 256

constants.ESCAPE_DELAY = min(constants.ESCAPE_DELAY, ESCAPE_DELAY)  # type: ignore[misc]


class Keyboard:
    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")("ignore")
        self._parser = key_parser()
        self._waiting: deque[Message] = deque()
        self._arrived = asyncio.Event()
        self._timer: asyncio.TimerHandle | None = None
        # Pastes never reach the parser, which keeps any length, and takes escapes in them for keys.
        self._paste: str | None = None
        # The last few characters, in which a paste's mark may have begun.
        self._tail = ""

    async def next(self) -> Message:
        while not self._waiting:
            self._arrived.clear()
            await self._arrived.wait()
        return self._waiting.popleft()

    def feed(self, data: bytes) -> None:
        text = self._decoder.decode(data)
        while text:
            mark, both = _PASTE_START if self._paste is None else _PASTE_END, self._tail + text
            before, found, text = both.partition(mark)
            fresh, self._tail = before[len(self._tail) :], "" if found else both[1 - len(mark) :]
            if self._paste is None:
                self._type(fresh)
                if found:
                    self._parser, self._paste = key_parser(), ""
            else:
                self._paste = (self._paste + fresh)[:LONGEST_PASTE]
                if found:
                    self._end_paste()
        self.close()
        delay = ESCAPE_DELAY + 0.005 if self._paste is None else _PASTE_DELAY
        self._timer = asyncio.get_running_loop().call_later(delay, self._gone_quiet)

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _type(self, text: str) -> None:
        """Never with an empty string, which the parser takes for the end of input."""
        for start in range(0, len(text), _BITE):
            if len(self._waiting) >= MOST_WAITING:
                self._parser = key_parser()
                return
            self._parse(self._parser.feed(text[start : start + _BITE]))

    def _parse(self, messages: Iterable[Message]) -> None:
        try:
            for message in messages:
                # A terminal's reports are not wanted: its size comes from ssh.
                if isinstance(message, events.Key | events.MouseEvent):
                    self._put(message)
        except (ValueError, ArithmeticError, LookupError):
            self._parser = key_parser()

    def _put(self, message: Message) -> None:
        self._waiting.append(message)
        self._arrived.set()

    def _end_paste(self) -> None:
        if self._paste and len(self._waiting) < MOST_WAITING:
            self._put(events.Paste(re.sub(r"\x1b(\[[0-9;]*[A-Za-z]?)?", "", self._paste)))
        self._paste = None

    def _gone_quiet(self) -> None:
        self._end_paste()
        self._parse(self._parser.tick())
