"""The screen against a bare Textual board, on Linux: python -m tests.benchmarks.screen

Both run in a 120 x 40 pseudo-terminal. A cursor move is timed from writing the key to the last
byte of the answer.
"""

import compileall
import os
import re
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median, quantiles

from tests.benchmarks.arena import crowd
from tests.support import ROOT
from tests.terminal import TACTIC, Terminal

BARE = [sys.executable, str(Path(__file__).with_name("bare_board.py"))]
SIZE = (120, 40)
ARROWS = {"\x1b[A": (0, -1), "\x1b[B": (0, 1), "\x1b[C": (1, 0), "\x1b[D": (-1, 0)}


def wander(moves):
    """A random walk over the cells within 10 columns and 8 rows, which makes the map scroll."""
    random, x, y = Random(3), 0, 0
    while moves:
        key, (across, down) = random.choice(list(ARROWS.items()))
        if abs(x + across) <= 10 and abs(y + down) <= 8:
            x, y, moves = x + across, y + down, moves - 1
            yield key


def move_cursor(terminal, key):
    start = time.perf_counter()
    terminal.send(key)
    first = terminal.read(5)
    rest, last = terminal.drain(0.04)
    return (last - start) * 1000, len(first + rest)


def megabytes(terminal):
    status = Path(f"/proc/{terminal.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1000


def p95(samples):
    return quantiles(samples, n=20)[-1]


def cursor(fight, mode, keys):
    with Terminal(BARE, SIZE) as bare, Terminal([*TACTIC, "play", fight], SIZE) as ours:
        ours.wait_for("Wolf's turn")
        ours.send(keys)
        for terminal in (bare, ours):
            terminal.drain(1)
        pairs = [(move_cursor(bare, key), move_cursor(ours, key)) for key in wander(300)]
        idle, memory = len(ours.read(3)), megabytes(ours)
    baseline, taken = (p95([pair[side][0] for pair in pairs]) for side in (0, 1))
    sizes = [size for _, (_, size) in pairs]
    print(f"Cursor, {mode}: p95 {taken:.1f} ms, bare {baseline:.1f} ms")
    print(f"  {taken / baseline:.2f} times (target 2.5)")
    print(f"  bytes: median {median(sizes):.0f}, p95 {p95(sizes):.0f}, most {max(sizes)}")
    over = sum(size >= 4000 for size in sizes)
    print(f"  {over} of {len(sizes)} moves wrote over the target of 4000")
    print(f"  {idle} bytes in 3 idle seconds (target 0); {memory:.0f} MB (target 150)")


def first_frame(command, text):
    with Terminal(command, SIZE) as terminal:
        terminal.wait_for(text)
        return (time.perf_counter() - terminal.started) * 1000


def start_up(fight):
    programs = {
        "bare": (BARE, " .. "),
        "tactic": (TACTIC, "First blood"),
        "tactic play rooftops": ([*TACTIC, "play", "rooftops"], "extra turns"),
        "tactic play, 100 x 100": ([*TACTIC, "play", fight], "Wolf's turn"),
    }
    rounds = [{name: first_frame(*program) for name, program in programs.items()} for _ in range(7)]
    medians = {name: median(each[name] for each in rounds) for name in programs}
    for name, taken in medians.items():
        print(
            f"First frame, {name}: {taken:.0f} ms, {taken / medians['bare']:.2f} times (target 2.5)"
        )


def main():
    # As after any install or first run, and as for Textual itself.
    compileall.compile_dir(ROOT / "tactic", quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TACTIC_HOME"] = folder
        fight = Path(folder, "crowd.toml")
        fight.write_text(crowd())
        start_up(fight)
        print("With a settings file that changes a key:")
        (settings := Path(folder, "settings.toml")).write_text('theme = "light"\nkeys.end = "J"\n')
        start_up(fight)
        settings.unlink()
        cursor(fight, "move and run", "")
        cursor(fight, "leap", "l")


if __name__ == "__main__":
    main()
