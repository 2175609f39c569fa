"""A dialogue on standard input and output, be they a terminal of any kind or pipes."""

import errno
import io
import signal
import sys

from tactic.plain.dialogue import Dialogue
from tactic.system.signals import (
    HANG_UP,
    discard_dead_output,
    discard_output,
    exit_status,
    on_stop_signals,
)
from tactic.table.table import Table


class _Stopped(BaseException):
    """A signal has asked for the end. Like KeyboardInterrupt, it passes `except Exception`."""

    def __init__(self, number: int) -> None:
        self.number = number


def _stop(number: int) -> None:
    raise _Stopped(number)


def converse(table: Table) -> int:
    """Play until "quit", the end of input, a signal, or nobody reads. Return the exit status."""
    try:
        with on_stop_signals(_stop):
            _answer_lines(table)
    except _Stopped as stopped:
        print()
        # Ctrl+C is a usual way to leave.
        return 0 if stopped.number == signal.SIGINT else exit_status(stopped.number)
    except BrokenPipeError:
        # Python would complain of the same pipe again as it exits.
        discard_output(sys.stdout.fileno())
    except OSError as error:
        # This is how reading and writing fail once the terminal has gone.
        if error.errno != errno.EIO:
            raise
        return exit_status(HANG_UP)
    finally:
        discard_dead_output()
    return 0


def _answer_lines(table: Table) -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    cue = "> " if sys.stdin and sys.stdin.isatty() else ""
    dialogue = Dialogue(table, lambda line: print(line, flush=True))
    dialogue.begin()
    while not dialogue.over:
        # Not `input`: once readline is loaded, that writes escape codes.
        print(cue, end="", flush=True)
        if not (sys.stdin and (line := sys.stdin.readline())):
            if cue:
                print()
            return
        dialogue.hear(line.removeprefix("\ufeff"))
