"""One screen's place at a live table. All that the screen learns or does goes through it."""

from collections import deque
from collections.abc import Callable, Iterable

from tactic.core.events import Event
from tactic.core.prompts import Command, Prompt
from tactic.core.rulings import Ruling
from tactic.core.view import Seat, View, seen_events
from tactic.table.live import Live

_UNREAD = 200


class Chair:
    """Alone at the table, as here, a person may undo anything."""

    def __init__(self, live: Live) -> None:
        self.live, self.table = live, live.table
        # Called from anywhere, so it may do no more than post a message.
        self.wake: Callable[[], object] = lambda: None
        self.holding = False
        self._asked: tuple[View | None, list[Prompt]] = None, []
        self._unread: deque[Event] = deque(maxlen=_UNREAD)
        live.chairs.append(self)

    @property
    def seat(self) -> Seat:
        return Seat(self.table.history.play_as)

    @property
    def trouble(self) -> str:
        return self.table.trouble

    def view(self) -> View:
        return self.live.view(self.seat)

    def prompts(self) -> list[Prompt]:
        """Those that this person has to answer."""
        view, deputy, state = self.view(), self.table.deputy, self.table.state
        if self._asked[0] is not view:
            self._asked = view, [p for p in view.prompts if deputy.needs_a_person(state, p)]
        return self._asked[1]

    def suggestion(self, name: str) -> Callable[[], Command]:
        """The thinking is left for the caller, who may do it in a thread."""
        deputy, state = self.table.deputy, self.table.state
        return lambda: deputy.suggestion(state, name)

    def events(self, since: int = 0) -> list[Event]:
        """From that moment on."""
        return seen_events(
            (e for m in self.table.history.past[since:] for e in m.events), self.seat
        )

    def rulings(self) -> dict[str, Ruling]:
        return self.table.rulings(self.seat)

    def courtesies(self) -> dict[str, Ruling]:
        """Commands that concern the people at a shared table, and not the fight."""
        return {}

    def is_courtesy(self, line: str) -> bool:
        return False

    def hear(self, events: Iterable[Event]) -> None:
        self._unread.extend(events)
        self.wake()

    def news(self) -> list[Event]:
        unread = list(self._unread)
        self._unread.clear()
        return unread

    def hold(self, holding: bool) -> None:
        """Bots wait while a tool is open."""
        if holding != self.holding:
            self.holding = holding
            self.live.stirred.set()

    def hurry(self) -> None:
        self.live.hurry.set()

    def take_over(self) -> None:
        """Take the next question that is somebody else's to answer."""

    def _change(self, change: Callable[[], list[Event] | None]) -> None:
        # In case a key comes before the first frame has.
        self.table.start_saving()
        self.live.announce(change() or ())

    def submit(self, command: Command) -> None:
        self._change(lambda: self.table.submit_for(self.seat, command))

    def enter(self, line: str) -> None:
        self._change(lambda: self.table.enter(line, self.seat))

    def answer_all(self, *, suggested: bool) -> None:
        self._change(lambda: self.table.answer_all(self.seat, suggested=suggested))

    def undo(self) -> Command | None:
        """The command that was taken back, if one was."""
        self._change(self.table.undo)
        return self.table.history.undone[-1].command

    def redo(self) -> None:
        self._change(self.table.redo)
