"""Chat while somebody works the table hard, on Linux: python -m tests.benchmarks.chat [WORD...]

Four OpenSSH clients sit at a table under fog: the Storyteller, a player and two spectators. One
spectator sends a remark soon after somebody starts something, and it is timed until the other
spectator has it. The baseline is the same remark with nobody doing anything. Words choose tables
and deeds by their names.
"""

import asyncio
import os
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path
from statistics import median

from tests.benchmarks.crowds import DOOR, armies, hall
from tests.benchmarks.screen import SIZE
from tests.ssh.guests import served, until, write_fight

# Seconds from the deed's key to the remark's. They catch it being worked out, recorded and drawn.
HEAD_STARTS = (0.003, 0.02, 0.06, 0.15)
TRIES = len(HEAD_STARTS)
# Seconds between remarks (the table allows one a second), and without output before it is still.
BETWEEN, QUIET = 1.0, 0.25
TRAITS = ("strength", "dexterity", "stamina", "wits", "athletics", "brawl", "dodge", "firearms")
ESCAPE, UNDO = "\x1b", ":\x15undo\r"
# A name, the seat, the keys that lead up to it, the key that does it, and those that put it back.
DECLARING = (
    ("defaults for all", "Storyteller", "", "x", UNDO),
    ("suggestions for all", "Storyteller", "", "X", UNDO),
)
ACTING = (
    ("a move", "Ash", ":move AD20", "\r", ""),
    ("a door", "Ash", f":open {DOOR}", "\r", ""),
    ("undo", "Storyteller", f":Ash: open {DOOR}\r", "u", ""),
    ("a ruling", "Storyteller", ":set Ash stamina 7", "\r", UNDO),
    ("an attack", "Ash", ":attack Rival", "\r", ""),
    ("odds", "Ash", ",", "\x1b[D", ","),
    ("the threat overlay", "Storyteller", "", "T", "T"),
    ("the leap overlay", "Ash", "", "l", ESCAPE),
    ("a suggestion", "Ash", ",", "\r", ESCAPE),
    ("the log", "Storyteller", "", "v", ESCAPE),
)
UNDONE_BY_THE_STORYTELLER = ("a move", "a door", "an attack")


class Bench:
    def __init__(self, room, seats, talker, listener):
        self.room, self.seats, self.talker, self.listener = room, seats, talker, listener
        self.letters, self.spoke = cycle("bcdfghjkmnpqrstvwxyz"), 0
        self.head_starts = cycle(HEAD_STARTS)

    async def still(self):
        start, clients = time.perf_counter(), self.room.clients
        await until(lambda: time.perf_counter() - max(start, *(c.last for c in clients)) > QUIET)

    async def press(self, seat, keys):
        if keys:
            await self.seats[seat].send(keys)
            await self.still()

    async def delay(self, deed=None, *, busy=False):
        """Return the milliseconds that a remark takes, when sent just after the deed is begun."""
        word, start = next(self.letters) * 6, len(self.listener.raw)
        await self.talker.send(f'"{word}')
        await asyncio.sleep(max(self.spoke + BETWEEN - time.perf_counter(), QUIET))
        if not busy:
            await self.still()
        if deed:
            await deed()
            await asyncio.sleep(next(self.head_starts))
        self.spoke = time.perf_counter()
        await self.talker.send("\r")
        while word.encode() not in self.listener.raw[start:]:
            assert time.perf_counter() - self.spoke < 60, self.listener.text
            await asyncio.sleep(0.0005)
        return (time.perf_counter() - self.spoke) * 1000

    async def deed(self, name, seat, before, key, after):
        await self.press(seat, before)
        delay = await self.delay(lambda: self.seats[seat].send(key))
        await self.still()
        await self.press(seat, after)
        if name in UNDONE_BY_THE_STORYTELLER:
            await self.press("Storyteller", UNDO)
        return delay

    async def joining(self):
        """The remark is sent as the first byte of the new screen arrives."""

        async def call():
            client = self.room.call("Rival", size=SIZE)
            while b"\x1b[?1049h" not in client.raw:
                await asyncio.sleep(0.0005)

        delay = await self.delay(call)
        await self.still()
        self.room.clients.pop().close()
        return delay


def staged(folder, number, traits):
    """Ash stands at the door, beside Rival."""
    terrain = hall(0.02)
    rival = {"name": "Rival", "side": "east", "at": "AC21", "sheet": "ahroun", **traits}
    others = [f for f in armies(number, terrain, **traits) if f["at"] not in ("AC21", "AD20")]
    # A giant's rolled initiative would beat Ash's.
    fighters = [{"initiative": 1} | fighter for fighter in (*others[: number - 1], rival)]
    return write_fight(folder, *fighters, terrain=terrain, rules={"fog": {"on": True}})


async def measure(folder, title, number, traits, words):
    async with served(folder, staged(folder, number, traits), "--seed", 1) as room:
        names = ("Storyteller", "Ash", "Spectators", "Spectators")
        clients = [await room.join(name, size=SIZE) for name in names]
        bench = Bench(room, dict(zip(names[:2], clients, strict=False)), *clients[2:])
        usual = median([await bench.delay() for _ in range(2 * TRIES)])
        print(f"{title}: a remark usually takes {usual:.1f} ms")

        async def report(name, once, tries=TRIES):
            if not words or any(word in name for word in words):
                delays = [await once() for _ in range(tries)]
                middle, worst = median(delays), max(delays)
                print(
                    f"  {name}: median {middle:.0f} ms, {middle / usual:.1f} times; "
                    f"worst {worst:.0f} ms, {worst / usual:.1f} times",
                    flush=True,
                )

        await bench.press("Ash", "x")
        for deed in DECLARING:
            await report(deed[0], lambda deed=deed: bench.deed(*deed))
        await bench.press("Storyteller", "x")
        await clients[1].sees("It is Ash's turn.")
        for deed in ACTING:
            await report(deed[0], lambda deed=deed: bench.deed(*deed))
        await report("joining", bench.joining)
        await clients[0].send(":\x15bot east\r:\x15bot west\r")
        await report("bots", lambda: bench.delay(busy=True), 3 * TRIES)


TABLES = {
    "crowd": ("A crowd of 200", 200, {}),
    "giants": ("Eight giants with traits of 99", 8, dict.fromkeys(TRAITS, 99)),
}

if __name__ == "__main__":
    for table in [word for word in sys.argv[1:] if word in TABLES] or TABLES:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["TACTIC_HOME"] = folder
            deeds = [word for word in sys.argv[1:] if word not in TABLES]
            asyncio.run(measure(Path(folder), *TABLES[table], deeds))
