"""A guest on a link of 256 kbit/s and 150 ms: python -m tests.benchmarks.slow_link

OpenSSH, in a 120 x 40 pseudo-terminal, reaches the big map through a relay on loopback. It is sent
scroll keys, each of which repaints the map, and is timed from the last key to its last byte. The
baseline is a guest with no relay, and the two must end with the same screen.
"""

import asyncio
import os
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.arena import crowd
from tests.benchmarks.screen import SIZE
from tests.ssh.guests import served, ssh, until
from tests.ssh.slow_link import slow_link

LEFT, RIGHT, UP, DOWN = (f"\x1b[1;2{letter}" for letter in "DCAB")
# Five out and five across, and in the next run back again.
RUNS = [[RIGHT] * 5 + [DOWN] * 5, [UP] * 5 + [LEFT] * 5] * 3
# Seconds between keys: a held key, and quick presses.
GAPS = (0.03, 0.15)
QUIET = 1.0


async def settled(client):
    start = time.perf_counter()
    await until(lambda: time.perf_counter() - max(client.last, start) > QUIET, 60)


async def scroll(client, keys, gap):
    """Return the seconds from the last key until the screen stops changing."""
    for key in keys:
        await asyncio.sleep(gap)
        await client.send(key)
    last_key = time.perf_counter()
    await settled(client)
    return client.last - last_key


def picture(client):
    assert client.text
    return [[client.screen.buffer[y][x] for x in range(SIZE[0])] for y in range(1, SIZE[1])]


async def measure(room, name, flags):
    user = room.users()["Storyteller"]
    async with slow_link(room.port) as link:
        slow = await room.start(ssh(link.port, user, *flags), size=SIZE).sees("Leave")
        direct = await room.join("Storyteller", *flags, size=SIZE)
        await settled(slow)
        for gap in GAPS:
            before, times, baselines = link.sent, [], []
            for keys in RUNS:
                times.append(await scroll(slow, keys, gap))
                baselines.append(await scroll(direct, keys, gap))
                assert picture(slow) == picture(direct), "The screen is not current."
            print(
                f"{name}, keys {gap * 1000:.0f} ms apart: "
                f"median {median(times):.2f} s, worst {max(times):.2f} s (target 1), "
                f"{(link.sent - before) / len(RUNS) / 1000:.0f} KB a run; "
                f"with no relay {median(baselines):.2f} s"
            )
        slow.close()
        direct.close()


async def main(folder):
    fight = folder / "crowd.toml"
    fight.write_text(crowd(), "utf-8")
    async with served(folder, fight, "--seed", 1) as room:
        await measure(room, "As invited", ["-C"])
        await measure(room, "Without -C", [])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TACTIC_HOME"] = folder
        asyncio.run(main(Path(folder)))
