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
import zlib
from pathlib import Path
from random import Random
from statistics import median, quantiles

from tests.benchmarks.arena import crowd
from tests.support import ROOT
from tests.terminal import TACTIC, Terminal

BARE = [sys.executable, str(Path(__file__).with_name("bare_board.py"))]
SIZE = (120, 40)
DEPTHS = {"truecolor": {"COLORTERM": "truecolor"}, "256 colours": {"COLORTERM": ""}}
# Between them, they have the busiest of the bundled maps.
FIGHTS = ("footbridge", "rooftops", "ford", "low-water-1", "low-water-2", "low-water-3")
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


def cursor(fight, mode, keys, variables):
    with Terminal(BARE, SIZE) as bare, Terminal([*TACTIC, "play", fight], SIZE, variables) as ours:
        ours.wait_for("Wolf's turn")
        ours.send(keys)
        for terminal in (bare, ours):
            terminal.drain(1)
        pairs = [(move_cursor(bare, key), move_cursor(ours, key)) for key in wander(300)]
        # The threats to the last cell are drawn once the cursor has rested.
        ours.drain(0.5)
        idle, memory = len(ours.read(3)), megabytes(ours)
    baseline, taken = (p95([pair[side][0] for pair in pairs]) for side in (0, 1))
    sizes = [size for _, (_, size) in pairs]
    print(f"Cursor, {mode}: p95 {taken:.1f} ms, bare {baseline:.1f} ms")
    print(f"  {taken / baseline:.2f} times (target 2)")
    print(f"  bytes: median {median(sizes):.0f}, p95 {p95(sizes):.0f}, most {max(sizes)}")
    over = sum(size >= 4000 for size in sizes)
    print(f"  {over} of {len(sizes)} moves wrote over the target of 4000")
    print(f"  {idle} bytes in 3 idle seconds (target 0); {memory:.0f} MB (target 150)")


def cursor_bytes(fight, keys, variables):
    """The same walk in a bundled fight, whose cells are larger. Each rest draws the threats."""
    command = [*TACTIC, "play", fight, "--seed", "1", "--as", "pack"]
    with Terminal(command, SIZE, variables) as terminal:
        terminal.wait_for("extra turns")
        for key in keys:
            terminal.drain(0.5)
            terminal.send(key)
        terminal.wait_for("Enter for a suggestion")
        terminal.drain(1)
        moves = []
        for key in wander(100):
            terminal.send(key)
            moves.append(len(terminal.drain(0.15)[0]))
    print(
        f"Bytes a move in {fight}: median {median(moves):.0f}, p95 {p95(moves):.0f} (target 4000)"
    )


def whole_frames(variables):
    """All that is written up to the first frame, compressed as ssh would."""
    sizes = {}
    for fight in FIGHTS:
        with Terminal([*TACTIC, "play", fight, "--seed", "1"], (200, 50), variables) as terminal:
            output = terminal.wait_for("Leave") + terminal.drain(1)[0]
        sizes[fight] = f"{len(zlib.compress(output)) / 1000:.1f} of {len(output) / 1000:.0f}"
    print(f"KB for a frame at 200 x 50, compressed (target 25) and not: {sizes}")


def first_frame(command, text, variables=None):
    with Terminal(command, SIZE, variables) as terminal:
        terminal.wait_for(text)
        return (time.perf_counter() - terminal.started) * 1000


def start_up(fight, variables):
    programs = {
        "bare": (BARE, " .. "),
        "tactic": (TACTIC, "First blood"),
        "tactic play rooftops": ([*TACTIC, "play", "rooftops"], "extra turns"),
        "tactic play, 100 x 100": ([*TACTIC, "play", fight], "Wolf's turn"),
    }
    rounds = [
        {name: first_frame(*program, variables) for name, program in programs.items()}
        for _ in range(7)
    ]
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
        for depth, variables in DEPTHS.items():
            print(f"In {depth}:")
            whole_frames(variables)
            cursor(fight, "move and run", "", variables)
            cursor(fight, "leap", "l", variables)
            cursor_bytes("footbridge", "0", variables)
            cursor_bytes("rooftops", "000", variables)
            start_up(fight, variables)
        print("With a settings file that changes a key:")
        Path(folder, "settings.toml").write_text('theme = "light"\nkeys.end = "J"\n')
        start_up(fight, DEPTHS["truecolor"])


if __name__ == "__main__":
    main()
