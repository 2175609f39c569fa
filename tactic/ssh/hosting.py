"""Running a shared table to its end, beside the Storyteller's own screen or with none."""

import asyncio
import logging
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from logging.handlers import RotatingFileHandler

from tactic.files.private import hosting_folder
from tactic.ssh.server import Hosting, hosted
from tactic.table.shared.guest import Guest
from tactic.table.shared.party import Party
from tactic.table.shared.seats import STORYTELLER
from tactic.table.table import Table
from tactic.tui.shared import SharedApp

_LOGGERS = ("tactic", "asyncssh", "asyncio")
_LARGEST_LOG = 1_000_000


@contextmanager
def _logging_to_a_file() -> Iterator[None]:
    """Warnings and up: below that, asyncssh logs user names, which are secrets here."""
    path = hosting_folder() / "server.log"
    path.touch(0o600)
    handler = RotatingFileHandler(path, maxBytes=_LARGEST_LOG, backupCount=1, encoding="utf-8")
    handler.setFormatter(logging.Formatter("%(asctime)s %(name)s: %(message)s"))
    handler.setLevel(logging.WARNING)
    for name in _LOGGERS:
        logging.getLogger(name).addHandler(handler)
    try:
        yield
    finally:
        for name in _LOGGERS:
            logging.getLogger(name).removeHandler(handler)
        handler.close()


def _on_signals(stop: Callable[[], object]) -> None:
    def hung_up() -> None:
        # Writing to a terminal that has gone would fail, with the guests still to be seen out.
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        stop()

    loop = asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        # Under nohup, a hang-up is ignored and has to stay so.
        if number and not (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):
            with suppress(NotImplementedError):
                loop.add_signal_handler(number, hung_up if name == "SIGHUP" else stop)


async def host(
    table: Table, hosting: Hosting, opened: Callable[[Party], None], *, headless: bool, ascii: bool
) -> int:
    """Returns the exit status."""
    stopped = asyncio.Event()
    _on_signals(stopped.set)
    # Apps put back the streams that they found, and they do not end in the order that they began.
    with _logging_to_a_file(), redirect_stdout(sys.stdout), redirect_stderr(sys.stderr):
        async with hosted(table, hosting) as party:
            opened(party)
            if headless:
                await stopped.wait()
                return 0
            app = SharedApp(Guest(party, STORYTELLER, lambda _: None, remote=False), ascii=ascii)
            _on_signals(lambda: app.call_later(app.exit))
            await app.run_async()
            return 2 if app.return_code else 0
