"""A change to a fight, worked out on a copy of the table so that a thread can do it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import copy
from dataclasses import replace

from tactic.core.engine.events import Event
from tactic.core.engine.view import Seat
from tactic.storage.saves.history import scene_start
from tactic.table.live.outlook import Outlook
from tactic.table.table import Table

Change = Callable[[Table], list[Event] | None]


def snapshot(table: Table) -> Table:
    """Return a copy of a table that has its own history of the present scene, and no save."""
    copied, history = copy(table), table.history
    start = scene_start(history.past)
    # A scene that an event led to counts from the command that set the event off.
    while start and history.past[start].automatic:
        start -= 1
    past, undone = history.past[start:], [*history.undone]
    copied.history = replace(history, past=past, undone=undone, talk=[], stored=None)
    copied.journal = None
    return copied


class Draft:
    """Only `work_out` may run away from the event loop. Nothing is changed until `commit`."""

    def __init__(self, table: Table, change: Change) -> None:
        self._table, self._copy, self._change = table, snapshot(table), change
        self._last, self._length = table.history.past[-1], len(self._copy.history.past)
        self.outlook: Outlook | None = None
        self._shown: list[Event] = []

    @property
    def stale(self) -> bool:
        """Say whether the fight has changed since the copy was made."""
        return self._table.history.past[-1] is not self._last

    def work_out(self, seats: Iterable[Seat]) -> None:
        """Make the change on the copy, and prepare what these seats would then be shown."""
        # Any error is met again, in its proper place: by `commit`, or by the screen concerned.
        with suppress(Exception):
            self._shown = self._change(self._copy) or []
            self.outlook = Outlook(self._copy)
            for seat in seats:
                self.outlook.prepare(seat)

    def commit(self) -> list[Event]:
        """Make the change on the real table, and return its events."""
        added, undone = self._copy.history.past[self._length :], self._table.history.undone
        redone = bool(added and undone and added[0] is undone[-1])
        if self.outlook and added and not (self.stale or redone):
            return self._table.record(added)
        # What only shows something, as `plan` does, need not be worked out again on the loop.
        if self._shown and self._copy.history.past[-1] is self._last and not self.stale:
            return self._shown
        return self._change(self._table) or []
