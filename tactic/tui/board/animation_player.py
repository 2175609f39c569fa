"""Playing frames on a screen's own timer. It runs only while there is something to show."""

from collections import deque
from collections.abc import Callable, Sequence

from textual.message_pump import MessagePump
from textual.timer import Timer

from tactic.core.engine.events import Event
from tactic.core.engine.view import View
from tactic.table.live.pacing import LONGEST_BEAT, PACE
from tactic.tui.board.animation import Frame, frames
from tactic.tui.widgets import timers


class Reel:
    def __init__(self, screen: MessagePump, redraw: Callable[[], object]) -> None:
        self._screen, self._redraw = screen, redraw
        self._frames: deque[Frame] = deque()
        self._timer: Timer | None = None
        self._stretch = 1.0

    @property
    def frame(self) -> Frame | None:
        return self._frames[0] if self._frames else None

    def play(self, before: View, after: View, events: Sequence[Event], pace: float) -> None:
        """Queue the animation of these events after what is still to be shown.

        The earlier frames are skipped if they would leave the screen far behind.
        """
        if not (pace and (more := frames(before, after, events))):
            return
        if sum(frame.seconds for frame in self._frames) > LONGEST_BEAT / 2:
            self.skip()
        self._stretch = pace / PACE
        self._frames += more
        if self._timer is None:
            self._wait()

    def skip(self) -> None:
        timer, self._timer = self._timer, None
        self._frames.clear()
        if timer:
            timer.stop()

    def _wait(self) -> None:
        first = self._frames[0]
        seconds = first.seconds * self._stretch
        self._timer = timers.after(self._screen, seconds, lambda: self._time_is_up(first))

    def _time_is_up(self, shown: Frame) -> None:
        # A timer that was stopped may already have posted its call.
        if self.frame is shown:
            self.advance()

    def advance(self) -> None:
        """Go on to the next frame."""
        self._frames.popleft()
        self._timer = None
        if self._frames:
            self._wait()
        self._redraw()
