"""Keeping an open save on disk, line by line, whatever happens to the process or the disk."""

import os
import shutil
import threading
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from tactic.core.errors import BadInput

if TYPE_CHECKING:
    from filelock import BaseFileLock


class Journal:
    """Each line reaches the system before `write` returns, so killing the process loses nothing.

    A thread syncs it to the disk soon after. If a write fails, `trouble` says why, and the lines
    are kept and tried again with the next.
    """

    def __init__(self, path: Path, *, back_up: bool = False, disposable: bool = False) -> None:
        """`back_up` keeps a file that is replaced. A `disposable` one goes if it is not played."""
        self._back_up, self._disposable = back_up, disposable
        self.lines = 0
        self.path = path
        self.trouble = ""
        self._real = path.resolve()
        # A device or a pipe can be written to, but must never be locked or replaced.
        self._plain = self._real.is_file() or not self._real.exists()
        self._file: BinaryIO | None = None
        self._written = 0
        self._unwritten = b""
        self._lock: BaseFileLock | None = None
        self._unsynced = threading.Event()
        self._closing = False
        self._syncer = threading.Thread(target=self._keep_syncing, daemon=True)
        # Trouble with the folder will show itself at the first write. A disposable save has a
        # name that nobody else knows, so its lock can wait until then too.
        if not disposable:
            with suppress(OSError):
                self._claim()
        self._syncer.start()

    def _claim(self) -> None:
        if self._plain and self._lock is None:
            from filelock import FileLock, Timeout

            lock = FileLock(f"{self._real}.lock", thread_local=False)
            self._real.parent.mkdir(parents=True, exist_ok=True)
            try:
                lock.acquire(timeout=0)
            except Timeout:
                raise BadInput(f"{self.path}: This save is open in another tactic.") from None
            self._lock = lock

    def write(self, lines: list[str]) -> None:
        """The first lines written replace the file's content, all at once or not at all."""
        if self._closing:
            return
        self.lines += len(lines)
        self._unwritten += "".join(f"{line}\n" for line in lines).encode()
        try:
            if self._file is None:
                self._create()
            else:
                self._append(self._file)
        except (OSError, BadInput) as error:
            why = error.strerror if isinstance(error, OSError) else "it is open elsewhere"
            self.trouble = f"The fight is not being saved: {why} ({self.path})."
        else:
            self._written += len(self._unwritten)
            self._unwritten, self.trouble = b"", ""
            self._unsynced.set()

    def _create(self) -> None:
        self._claim()
        if not self._plain:
            with self._real.open("ab") as device:
                device.write(self._unwritten)
            return
        draft = self._real.with_name(f".{self._real.name}.new")
        try:
            with draft.open("wb") as file:
                file.write(self._unwritten)
                file.flush()
                # An older save must not give way to one that is not yet on the disk.
                if self._real.exists():
                    os.fsync(file.fileno())
            if self._back_up and self._real.exists():
                shutil.copyfile(self._real, f"{self._real}.bak")
            draft.replace(self._real)
        finally:
            draft.unlink(missing_ok=True)
        self._file = self._real.open("r+b", buffering=0)

    def _append(self, file: BinaryIO) -> None:
        # Starting from the last whole line covers whatever a failed write left behind.
        file.seek(self._written)
        rest = memoryview(self._unwritten)
        while rest:
            rest = rest[file.write(rest) :]

    def _keep_syncing(self) -> None:
        while not self._closing:
            self._unsynced.wait()
            self._unsynced.clear()
            self._sync()

    def _sync(self) -> None:
        try:
            if self._file:
                os.fsync(self._file.fileno())
        except OSError as error:
            self.trouble = f"The save may not have reached the disk: {error.strerror}."

    def close(self, *, unplayed: bool = False) -> None:
        if self._closing:
            return
        if self._unwritten:
            self.write([])
        self._closing = True
        self._unsynced.set()
        self._syncer.join()
        self._sync()
        if self._file:
            self._file.close()
            if unplayed and self._disposable:
                self._real.unlink(missing_ok=True)
        if self._lock:
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()
            self._lock.release()
