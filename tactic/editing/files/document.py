"""A file being edited: undo, saving all at once, and a draft that outlives a dropped line."""

import hashlib
import json
import os
import threading
from abc import ABC, abstractmethod
from collections import deque
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import ClassVar, Generic, TypeVar

from tactic.core.errors import BadInput
from tactic.editing.files import shelves
from tactic.storage import folders
from tactic.storage.bundled import is_bundled
from tactic.storage.text import LARGEST_TEXT, decode, read_bytes, read_toml
from tactic.storage.writing import make_folder, write_whole

MOST_UNDONE = 200

S = TypeVar("S")
# It is asked at every key, and each look at the disk waits behind any thread that is busy.
_is_bundled = lru_cache(maxsize=16)(is_bundled)


class ChangedOnDisk(BadInput):
    """Saving would replace what somebody else wrote."""


def _on_disk(path: Path | None) -> bytes:
    return read_bytes(path, LARGEST_TEXT) if path and os.path.exists(path) else b""  # noqa: PTH110


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class Document(ABC, Generic[S]):
    """`now` is its content, which is replaced and never changed. It has no `path` until saved.

    `origin` is the user's file that it was read from. The names of other files in it are from
    `folder`, wherever it is saved.
    """

    kind: ClassVar[str]

    def __init__(self, path: Path | None = None) -> None:
        """Open a file, or start a blank one. Raises BadInput for a file that cannot be shown."""
        content = _on_disk(path)
        text = decode(content).replace("\xa0", " ")
        if path and text.strip():
            read_toml(path)
        self.path, self.written, self._discarded = path, False, False
        self.origin = None if self.bundled else path
        self.folder = self.origin.parent if self.origin else folders.own_folder(self.kind)
        self._seen, self._line_end = _digest(content), "\r\n" if b"\r" in content else "\n"
        try:
            self.now = self.saved = self.read(text if text.strip() else self.blank())
        except BadInput as error:
            raise error.within(str(path)) from None
        self._past: deque[S] = deque(maxlen=MOST_UNDONE)
        self._undone: list[S] = []
        self._writing = threading.RLock()

    @abstractmethod
    def blank(self) -> str: ...

    @abstractmethod
    def read(self, text: str) -> S: ...

    @abstractmethod
    def text_in(self, folder: Path) -> str:
        """Return the file's text as it would be saved in that folder."""

    @property
    @abstractmethod
    def name(self) -> str:
        """Return the document's name, or "" if it has none yet."""

    @abstractmethod
    def rename(self, name: str) -> None: ...

    @property
    def dirty(self) -> bool:
        return self.now != self.saved

    @property
    def bundled(self) -> bool:
        return self.path is not None and _is_bundled(self.path)

    def commit(self, new: S, *, joined: bool = False) -> bool:
        """Make a change that can be undone, and return False if nothing differs.

        A `joined` change is undone with the one before.
        """
        if new == self.now:
            return False
        if not joined:
            self._past.append(self.now)
        self.now, self._undone = new, []
        return True

    def undo(self) -> None:
        if not self._past:
            raise BadInput("There is nothing to undo.")
        self._undone.append(self.now)
        self.now = self._past.pop()

    def redo(self) -> None:
        if not self._undone:
            raise BadInput("There is nothing to redo.")
        self._past.append(self.now)
        self.now = self._undone.pop()

    def copy_path(self) -> Path:
        return shelves.free_path(
            self.kind, self.path.stem if self.path else self.name or "untitled"
        )

    def save(self, path: Path | None = None, *, replacing: bool = False) -> Path:
        """Save the document, and return its path. May raise ChangedOnDisk.

        A new or bundled document goes to the user's folder.
        """
        path = path or (self.path if self.path and not self.bundled else self.copy_path())
        if is_bundled(path):
            raise BadInput(f"{path}: Bundled files are never changed. Choose another folder.")
        same = self.path is not None and path.resolve() == self.path.resolve()
        there = b"" if replacing else _on_disk(path)
        if there and not (same and _digest(there) == self._seen):
            why = "has changed since it was opened" if same else "exists already"
            raise ChangedOnDisk(f"{path.name} {why}.")
        with suppress(OSError):
            make_folder(path.parent)
        content = self.text_in(path.parent).replace("\n", self._line_end).encode()
        if len(content) > LARGEST_TEXT:
            raise BadInput(f"It would be over the limit of {LARGEST_TEXT // 1_000_000} MB.")
        with self._writing:
            write_whole(path, content)
            self.drop_draft()
            self.path, self.saved, self._seen = path, self.now, _digest(content)
            self.written = True
        return path

    @property
    def _draft(self) -> Path:
        key = _digest(os.fsencode(self.path.resolve()))[:16] if self.path else "new"
        return folders.home() / "drafts" / f"{self.kind}-{key}.json"

    def keep_draft(self) -> None:
        """Write unsaved changes to the draft file, or delete the draft if there are none.

        May be called from a thread. Raises BadInput if the draft cannot be written.
        """
        with self._writing:
            if self._discarded or not self.dirty:
                self.drop_draft()
                return
            home = self.path.parent if self.path and not self.bundled else self.folder
            draft = {"seen": self._seen, "text": self.text_in(home)}
            write_whole(self._draft, json.dumps(draft).encode())

    def drop_draft(self) -> None:
        with suppress(OSError):
            self._draft.unlink()

    def discard(self) -> None:
        with self._writing:
            self._discarded = True
            self.drop_draft()

    def recover(self) -> bool:
        """Bring back changes that were never saved or discarded, as one step that can be undone."""
        try:
            draft = json.loads(self._draft.read_bytes())
            new, seen = self.read(draft["text"]), draft["seen"]
        except (OSError, ValueError, LookupError, TypeError, BadInput):
            return False
        if recovered := self.commit(new):
            # If the file has moved on since, saving has to ask.
            self._seen = seen
        return recovered
