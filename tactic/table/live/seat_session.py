"""One screen's place at a live table. All that the screen learns or does goes through it."""

from collections import deque
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from enum import Enum, auto
from functools import partial

from tactic.core.engine import engine
from tactic.core.engine.events import Event
from tactic.core.engine.options import Command, Series
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.rulings import Ruling
from tactic.core.engine.view import Seat, View, seen_events
from tactic.core.errors import Refused
from tactic.storage.saves.saves import earlier_story
from tactic.table.live.draft import Draft, snapshot
from tactic.table.live.suggestions import Suggestion, suggest
from tactic.table.live.table_runner import TableRunner
from tactic.table.plans import Plan, plan_for
from tactic.table.runs import latest_run
from tactic.table.table import Table

_UNREAD = 200


class Shortcut(Enum):
    DEFAULTS = auto()
    SUGGESTIONS = auto()
    UNDO = auto()
    REDO = auto()


# What a person can ask of the table. Text is a line of the command language.
Request = Command | Series | str | Shortcut


def _carry_out(seat: Seat, request: Request, table: Table) -> list[Event] | None:
    if isinstance(request, Command):
        return table.submit_for(seat, request)
    if isinstance(request, Series):
        return table.submit_series(seat, request)
    if isinstance(request, str):
        return table.enter(request, seat)
    if request is Shortcut.UNDO:
        table.undo()
    elif request is Shortcut.REDO:
        table.redo()
    else:
        return table.answer_all(seat, suggested=request is Shortcut.SUGGESTIONS)
    return None


class SeatSession:
    """Alone at the table, as here, a person may undo anything."""

    def __init__(self, live: TableRunner) -> None:
        self.live, self.table = live, live.table
        # Called from anywhere, so it may do no more than post a message.
        self.wake: Callable[[], object] = lambda: None
        self.holding = False
        self._drafts: dict[tuple[Seat, Request], Draft] = {}
        self._unread: deque[Event] = deque(maxlen=_UNREAD)
        live.sessions.append(self)

    @property
    def seat(self) -> Seat:
        return Seat(self.table.history.play_as)

    @property
    def trouble(self) -> str:
        return self.table.trouble

    @property
    def behind(self) -> bool:
        """Say whether the screen is waiting for its turn to catch up with the fight."""
        return False

    def view(self) -> View:
        return self.live.outlook.view(self.seat)

    def prompts(self) -> list[Prompt]:
        """Return the prompts that this person has to answer."""
        return self.live.outlook.prompts(self.seat)

    def suggestion(self, name: str) -> Callable[[], Suggestion]:
        """Return a function that works out what a bot would answer for a fighter.

        The caller may then run it in a thread.
        """
        outlook = self.live.outlook
        return lambda: suggest(self.table.auto_answers, outlook.state, outlook.suggestion(name))

    def suggestion_after(self, command: Command) -> Command | None:
        """Return what a bot would go on to answer, if the same question is still open by then."""
        with suppress(Refused):
            after = engine.imagine(self.table.state, command)
            if command.who in engine.waiting(after):
                return self.table.auto_answers.suggestion(after, command.who)
        return None

    def plan(self) -> Callable[[], Plan]:
        """Return a function that plans for the Storyteller's fighters, to be run in a thread."""
        return partial(plan_for, snapshot(self.table).auto_answers)

    @property
    def is_running(self) -> bool:
        """Say whether this is a Storyteller whose accepted plans are in force."""
        run = latest_run(self.table.history.past) if self.seat.storyteller else None
        return bool(run and not run.halted)

    def events(self, since: int = 0) -> list[Event]:
        """List the events that this seat saw, from the moment at index `since` on."""
        return seen_events(self.table.history.story(since), self.seat)

    def earlier_events(self) -> list[Event]:
        """List what this seat saw of the scenes that were left unread when the table was opened."""
        return seen_events(earlier_story(self.table.history), self.seat)

    def rulings(self) -> dict[str, Ruling]:
        return self.table.rulings(self.seat)

    def commands_of(self) -> dict[str, Ruling]:
        """Return the commands that concern the people at a shared table, and not the fight."""
        return {}

    def is_courtesy(self, request: Request) -> bool:
        return False

    def is_slow(self, request: Request) -> bool:
        """Say whether a request could keep others waiting, and so should be `prepared`."""
        return self.live.shared and not self.is_courtesy(request)

    def hear(self, events: Iterable[Event]) -> None:
        self._unread.extend(events)
        self.live.wake(self)

    def unread_talk(self) -> list[Event]:
        """Return what people have said since the screen last caught up. It stays unread."""
        return [event for event in self._unread if event.type in ("chat", "whisper")]

    def news(self) -> list[Event]:
        unread = list(self._unread)
        self._unread.clear()
        return unread

    def hold(self, holding: bool) -> None:
        """Make the bots wait while a tool is open, or let them go on."""
        if holding != self.holding:
            self.holding = holding
            self.live.stirred.set()

    def hurry(self) -> None:
        self.live.hurry.set()

    def take_over(self, name: str = "") -> None:
        """Take a question that is somebody else's to answer: this fighter's, or else the next."""

    def _change(self, change: Callable[[], list[Event] | None]) -> None:
        # In case a key comes before the first frame has.
        self.table.start_saving()
        self.live.announce(change() or ())

    @asynccontextmanager
    async def prepared(self, request: Request) -> AsyncIterator[None]:
        """Work a request out in a thread, so that making it in the block holds nobody up."""
        key = self.seat, request
        async with self.live.drafted(partial(_carry_out, *key)) as draft:
            self._drafts[key] = draft
            try:
                yield
            finally:
                self._drafts.clear()

    def _request(self, request: Request) -> None:
        key = self.seat, request
        draft = self._drafts.pop(key, None)
        self._change(draft.commit if draft else partial(_carry_out, *key, self.table))

    def make(self, request: Request) -> None:
        if isinstance(request, Command):
            self.submit(request)
        elif isinstance(request, str):
            self.enter(request)
        elif request is Shortcut.UNDO:
            self.undo()
        elif request is Shortcut.REDO:
            self.redo()
        else:
            self._request(request)

    def submit(self, command: Command) -> None:
        self._request(command)

    def enter(self, line: str) -> None:
        self._request(line)

    def undo(self) -> Command | None:
        """Undo a command, and return the one that was taken back, if one was."""
        self._request(Shortcut.UNDO)
        return self.table.history.undone[-1].command

    def redo(self) -> None:
        self._request(Shortcut.REDO)
