"""A shared table against a bare broadcast, on Linux: python -m tests.benchmarks.hosting

Every client is OpenSSH in a 120 x 40 pseudo-terminal. A move is timed from writing the key to the
last byte that any of them gets.
"""

import asyncio
import os
import re
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.screen import SIZE, p95
from tests.ssh.guests import Room, served, until

MOVES = 100
QUIET = 0.1


def megabytes(client):
    status = Path(f"/proc/{client.process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1000


async def settled(clients, since=0):
    await until(lambda: all(client.last > since for client in clients))
    await until(lambda: time.perf_counter() - max(client.last for client in clients) > QUIET)
    return max(client.last for client in clients)


async def timed(clients, key):
    start = time.perf_counter()
    await clients[0].send(key)
    return (await settled(clients, start) - start) * 1000


async def fill(room, clients, number, seats):
    for seat in [*seats, *["Spectators"] * number][len(clients) : number]:
        clients.append(room.call(seat, size=SIZE))
        await until(lambda: len(clients[-1].raw) > 5000)
    await settled(clients)


async def latency(ours, theirs):
    """A fighter steps, and the step is undone. The two servers take turns."""
    pairs = []
    for _ in range(MOVES):
        await ours[0].send("\x1b[C")
        await settled(ours[:1], time.perf_counter())
        pairs.append((await timed(ours, "\r"), await timed(theirs, "\r")))
        for clients in (ours, theirs):
            await timed(clients, "u")
    taken, bare = (p95(side) for side in zip(*pairs, strict=True))
    print(f"{len(ours)} clients: p95 {taken:.0f} ms, bare {bare:.0f} ms, {taken / bare:.2f} times")


async def reconnections(room):
    for done in range(1, 401):
        client = room.call("Spectators", size=SIZE)
        await until(lambda: len(client.raw) > 5000)  # noqa: B023
        client.close()
        if done % 50 == 0:
            await asyncio.sleep(1)
            print(f"After {done} reconnections: {megabytes(room.host):.1f} MB")


async def main(folder):
    bare = Room(0, dict)
    try:
        server = bare.start([sys.executable, "-W", "ignore", "-m", "tests.benchmarks.bare_server"])
        bare.port = int(re.search(r"port (\d+)", (await server.sees("open")).text)[1])
        async with served(folder, "rooftops", "--seed", 1) as room:
            await room.host.sees("Ctrl+C")
            empty, ours, theirs = megabytes(room.host), [], []
            await fill(room, ours, 1, ["Storyteller"])
            await ours[0].type("set Corvin initiative 40")
            await ours[0].send("x")
            await ours[0].sees("It is Corvin's turn.")
            for number in (8, 32):
                await fill(room, ours, number, ["Storyteller", "Maren", "Tobiah", "Sleet"])
                await fill(bare, theirs, number, [])
                await latency(ours, theirs)
            each = (megabytes(room.host) - empty) / len(ours)
            print(f"Memory: {empty:.0f} MB, and {each:.1f} MB a connection (target 10)")
            for client in ours[1:]:
                client.close()
            await reconnections(room)
    finally:
        bare.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TACTIC_HOME"] = folder
        asyncio.run(main(Path(folder)))
