"""Random input on every screen: python -m tests.benchmarks.monkey [EVENTS [FIRST SEED [OPENING]]]

A click, a drag or a typed word counts as one event. A seed fixes the monkey's choices, but bots
and timers run beside it, so a crash may take a few tries to come back.
"""

import asyncio
import itertools
import sys
import time
import traceback
from collections import Counter

from tests.tui.monkey import OPENINGS, caged, visit

_A_VISIT = 200


def main(events=20_000, first=1, *openings):
    seen, crashes, began = Counter(), 0, time.monotonic()
    for seed in itertools.count(int(first)):
        # Saves, drafts and settings are carried from one opening to the next.
        with caged():
            for opening in openings or OPENINGS:
                # If it quits early, it is opened again, so that every opening gets its share.
                share, tries = seen.total() + _A_VISIT, itertools.count(1)
                try:
                    while (left := share - seen.total()) > 0:
                        seen += asyncio.run(visit(opening, f"{seed}.{next(tries)}", left))
                except Exception:
                    traceback.print_exc()
                    crashes += 1
        print(f"Seed {seed}: {seen.total()} events so far, {crashes} crashes", flush=True)
        if seen.total() >= int(events) or crashes >= 20:
            break
    for screen, number in seen.most_common():
        print(f"{number:>7} {screen.__name__}")
    print(f"{seen.total()} events, {crashes} crashes (target 0), {time.monotonic() - began:.0f} s")
    return bool(crashes)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
