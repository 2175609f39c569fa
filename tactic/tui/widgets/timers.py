"""Doing something once, after a wait."""

from collections.abc import Callable

from textual.message_pump import MessagePump
from textual.timer import Timer

# Seconds. `call_after_refresh` can run before a new screen has been painted.
AFTER_THE_FRAME = 0.05
_SHORTEST_WAIT = 0.001


def after(owner: MessagePump, seconds: float, call: Callable[[], object]) -> Timer:
    """Make a call in so many seconds, unless the timer is stopped or its owner closes first.

    Textual skips a tick that is already overdue when its timer starts. With `set_timer` that is the
    only tick, so a busy machine would lose the call. An interval goes on to the next one.
    """

    def once() -> None:
        timer.stop()
        owner.call_next(call)

    timer = owner.set_interval(max(seconds, _SHORTEST_WAIT), once)
    return timer
