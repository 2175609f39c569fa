"""Tables on loopback, and the real OpenSSH client in a terminal whose screen can be read."""

import asyncio
import fcntl
import json
import os
import pty
import shutil
import signal
import struct
import subprocess
import termios
import time
from contextlib import asynccontextmanager, suppress

import asyncssh
import pyte
import pytest

from tactic.ssh.server import Hosting, hosted
from tactic.table.opening import Setup, open_to_host
from tests.support import encounter, foe, hero
from tests.terminal import TACTIC

needs_ssh = pytest.mark.skipif(not shutil.which("ssh"), reason="needs the OpenSSH client")
SEED = 7_654_321_987
YARD = "..........\n" * 4
OPTIONS = ("StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "BatchMode=yes")
OPTIONS += ("LogLevel=INFO", "IdentitiesOnly=yes", "IdentityAgent=none", "IdentityFile=none")


def ssh(port, user, *more):
    options = [word for option in OPTIONS for word in ("-o", option)]
    return ["ssh", "-F", "/dev/null", *options, "-p", str(port), f"{user}@127.0.0.1", *more]


def connect(room, seat, **more):
    user = room.users().get(seat, seat)
    lonely = {"known_hosts": None, "client_keys": None, "agent_path": None, "config": None}
    return asyncssh.connect("127.0.0.1", room.port, username=user, **lonely | more)


async def until(condition, seconds=20, about=lambda: ""):
    end = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < end, about()
        await asyncio.sleep(0.01)


class Client:
    """`raw` is every byte that has reached it."""

    def __init__(self, command, size=(80, 24), term="xterm-256color", env=None):
        self.screen = pyte.Screen(*size)
        self.stream, self.raw, self._shown = pyte.ByteStream(self.screen), b"", 0
        self.port, other = pty.openpty()
        fcntl.ioctl(other, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        env = {**os.environ, "TERM": term, "PYTHONUTF8": "1", **(env or {})}
        env = {key: value for key, value in env.items() if key not in ("COLUMNS", "LINES")}
        self.process = subprocess.Popen(command, stdin=other, stdout=other, stderr=other, env=env)
        os.close(other)
        os.set_blocking(self.port, False)
        self.drained, self.last = False, 0
        asyncio.get_running_loop().add_reader(self.port, self._read)

    def _read(self):
        try:
            self.raw += os.read(self.port, 1 << 16)
            self.last = time.perf_counter()
        except BlockingIOError:
            pass
        except OSError:
            self.drained = True
            asyncio.get_running_loop().remove_reader(self.port)

    @property
    def text(self):
        self.stream.feed(self.raw[self._shown :])
        self._shown = len(self.raw)
        return "\n".join(self.screen.display)

    async def sees(self, text):
        await until(lambda: text in self.text, about=lambda: f"No {text!r} in\n{self.text}")
        return self

    async def send(self, keys):
        rest = keys if isinstance(keys, bytes) else keys.encode()
        while rest:
            with suppress(BlockingIOError):
                rest = rest[os.write(self.port, rest) :]
            await asyncio.sleep(0)

    async def type(self, line, then=""):
        """A refused line stays open, so it is cleared first."""
        await self.send(f":\x15{line}\r")
        await self.sees(then)

    async def tell(self, line, then):
        """In plain mode, type a line, and wait for some words that come after it."""
        start = len(self.raw)
        await self.send(f"{line}\r")
        await until(lambda: then.encode() in self.raw[start:], about=lambda: self.text.rstrip())
        return self.raw[start:].decode()

    def resize(self, width, height):
        self.screen.resize(height, width)
        fcntl.ioctl(self.port, termios.TIOCSWINSZ, struct.pack("4H", height, width, 0, 0))
        self.process.send_signal(signal.SIGWINCH)

    async def ended(self):
        await until(
            lambda: self.drained and self.process.poll() is not None, about=lambda: self.text
        )
        return self.process.returncode

    def hang_up(self):
        if self.port >= 0:
            asyncio.get_running_loop().remove_reader(self.port)
            os.close(self.port)
            self.port = -1
            self.process.send_signal(signal.SIGHUP)

    def close(self):
        self.process.kill()
        self.process.wait()
        self.hang_up()


class Room:
    """The clients of one table."""

    def __init__(self, port, users):
        self.port, self.users, self.clients = port, users, []

    def start(self, command, **terminal):
        self.clients.append(Client(command, **terminal))
        return self.clients[-1]

    def call(self, seat, *more, **terminal):
        return self.start(ssh(self.port, self.users().get(seat, seat), *more), **terminal)

    async def pipe(self, seat, text, *more):
        """Run the line with no terminal and this as its input. Gives the status and the output."""
        process = await asyncio.create_subprocess_exec(
            *ssh(self.port, self.users()[seat], *more),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        data = text if isinstance(text, bytes) else text.encode()
        output, _ = await asyncio.wait_for(process.communicate(data), 60)
        return process.returncode, output.decode()

    async def plain(self, seat, *more):
        client = self.call(seat, *more, "plain", size=(200, 100))
        return await client.sees("Type help for help")

    async def join(self, seat, *more, **terminal):
        return await self.call(seat, *more, **terminal).sees("Leave")

    def close(self):
        for client in self.clients:
            client.close()


async def screens_after_each(keys, ash, other):
    """What the other player sees after each of Ash's answers, which is then undone."""
    await other.sees("Waiting for you and Ash")
    screens = []
    for key in keys:
        await ash.send(key)
        await other.sees("Waiting for you  ")
        screens.append(other.text)
        await ash.send("u")
        await other.sees("Waiting for you and Ash")
    return screens


def write_fight(folder, *fighters, **setting):
    path = folder / "fight.toml"
    fighters = fighters or (hero(), foe(at="F1"))
    path.write_text(encounter(*fighters, **{"terrain": YARD, **setting}), "utf-8")
    return path


@asynccontextmanager
async def table_of(folder, *fighters, hosting=None, **setting):
    """The server runs in this process, so a test can look behind it."""
    table = open_to_host(str(write_fight(folder, *fighters, **setting)), Setup(seed=SEED))
    room = Room(0, dict)
    try:
        async with hosted(table, Hosting(port=0, pace=0, **(hosting or {}))) as party:
            room.party, room.table, room.port = party, table, party.address.port
            room.users = lambda: {seat.name: seat.user for seat in party.seats.seating.seats}
            yield room
    finally:
        room.close()
        table.close()


@asynccontextmanager
async def served(folder, fight, *arguments, headless=True, **terminal):
    """The real command. `room.host` is its terminal."""
    path = folder / "invites.json"
    path.unlink(missing_ok=True)
    room = Room(0, lambda: {seat["name"]: seat["user"] for seat in room.invites["seats"]})
    command = [*TACTIC, "serve", fight, "--port", 0, "--invites", path, *arguments]
    try:
        room.host = room.start([*map(str, command), *["--headless"] * headless], **terminal)
        await until(path.exists, about=lambda: room.host.text)
        room.invites = json.loads(path.read_text())
        room.port = room.invites["port"]
        yield room
    finally:
        room.close()
