"""A dialogue on standard input and output, be they a terminal of any kind or pipes."""

import io
import os
import sys

from tactic.plain.dialogue import Dialogue
from tactic.table.table import Table


def converse(table: Table) -> None:
    """Until "quit", the end of input, Ctrl+C, or nobody is left to read."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    cue = "> " if sys.stdin and sys.stdin.isatty() else ""
    dialogue = Dialogue(table, lambda line: print(line, flush=True))
    try:
        dialogue.begin()
        while not dialogue.over:
            # Not `input`: once readline is loaded, that writes escape codes.
            print(cue, end="", flush=True)
            if not (sys.stdin and (line := sys.stdin.readline())):
                print(end="\n" * bool(cue))
                break
            dialogue.hear(line.removeprefix("\ufeff"))
    except KeyboardInterrupt:
        print()
    except BrokenPipeError:
        # Python would complain of the same pipe again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
