"""Stopping in good order when a signal asks for it, or when the terminal has gone."""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Each system has only some of these.
_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
# The number of SIGHUP, which stands for a lost terminal even if no signal came.
HANG_UP = 1


def exit_status(signal_number: int) -> int:
    """Return the status that a shell gives a program which this signal has ended."""
    return 128 + signal_number


@contextmanager
def on_stop_signals(stop: Callable[[int], object]) -> Iterator[None]:
    """Call `stop` with the number of any signal that would have ended the process.

    The call interrupts the main thread. asyncio's own handlers are not used, as Windows has none.
    """

    def handle(number: int, _frame: object) -> None:
        discard_dead_output()
        stop(number)

    earlier = {}
    if threading.current_thread() is threading.main_thread():
        for name in _STOP_SIGNALS:
            number = getattr(signal, name, None)
            # Under nohup, a hang-up is ignored and has to stay so.
            if number and not (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):
                earlier[number] = signal.signal(number, handle)
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)


def discard_output(descriptor: int) -> None:
    """Send all that is written to this file descriptor from now on to the null device."""
    null = os.open(os.devnull, os.O_WRONLY)
    if null != descriptor:
        os.dup2(null, descriptor)
        os.close(null)


def discard_dead_output() -> None:
    """Let printing succeed after the terminal has gone, so that closing down is not cut short."""
    for descriptor in (1, 2):
        try:
            os.write(descriptor, b"")
        except OSError:
            discard_output(descriptor)
