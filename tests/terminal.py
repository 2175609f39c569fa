"""A program in a pseudo-terminal, for tests and benchmarks."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import termios
import time
from contextlib import suppress

TACTIC = [sys.executable, "-m", "tactic"]


class Terminal:
    def __init__(self, command, size=(80, 24), variables=None, **options):
        self.port, other = pty.openpty()
        fcntl.ioctl(other, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        env = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES", "NO_COLOR")}
        env |= {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | (variables or {})
        self.started = time.perf_counter()
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), other)
        self.process = subprocess.Popen(command, env=env, **streams | options)
        os.close(other)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.vanish()

    def vanish(self):
        """Close the terminal. No SIGHUP follows, since it is nobody's controlling terminal."""
        if self.port >= 0:
            os.close(self.port)
            self.port = -1

    def send(self, keys):
        os.write(self.port, keys if isinstance(keys, bytes) else keys.encode())

    def read(self, seconds):
        """What arrives first within the time; nothing if nothing does."""
        ready, _, _ = select.select([self.port], [], [], seconds)
        with suppress(OSError):
            return os.read(self.port, 1 << 16) if ready else b""
        return b""

    def drain(self, quiet):
        """All that arrives until it has been quiet for so long, and when the last of it came."""
        output, last = b"", time.perf_counter()
        while more := self.read(quiet):
            output, last = output + more, time.perf_counter()
        return output, last

    def wait_for(self, text):
        """Return all that arrives until the text has."""
        output = b""
        while text.encode() not in output:
            more = self.read(30)
            assert more, f"{text!r} never came: {output[-2000:]!r}"
            output += more
        return output
