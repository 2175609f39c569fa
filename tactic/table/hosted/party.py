"""The people at a shared table: who is here, what they say, and how long they are waited for."""

import asyncio
import sys
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from time import monotonic
from typing import Protocol

from tactic.core.engine import engine
from tactic.core.engine.events import Event
from tactic.core.engine.state import State
from tactic.core.engine.view import View
from tactic.core.errors import Refused
from tactic.core.words import count
from tactic.storage.saves.history import Moment
from tactic.storage.saves.seating import Offer
from tactic.table.hosted.offers import Reader
from tactic.table.hosted.seats import STORYTELLER, Address, Seats, fighters_of, name_now, side_of
from tactic.table.hosted.updates import Updates
from tactic.table.live.pacing import PACE
from tactic.table.live.table_runner import Listener, TableRunner
from tactic.table.table import Table

_REMARKS = 500
# Seconds for which a thread at work keeps the event loop waiting, each time that the loop has
# read or written. A remark takes dozens of those, and Python's usual wait is 0.005.
_SWITCH_INTERVAL = 0.0002


@dataclass
class Remark:
    """Talk that is never saved. It came after so many `moments` and lines of `chat`.

    `heard` is by seat, since each may know other names.
    """

    moments: int
    chat: int
    heard: dict[str, Event]


@dataclass
class Admitted:
    """A character who came in by the `moment` at a `place` in the history, unless it is `undone`.

    The seat gained these `fighters` by it.
    """

    seat: str
    offer: Offer
    fighters: tuple[str, ...]
    place: int
    moment: Moment
    undone: bool = False


class Member(Listener, Protocol):
    """One connection, as the rest of the party sees it. `name` is that of its seat."""

    name: str
    number: int
    remote: bool
    dismiss: Callable[[str], None]

    def view(self) -> View: ...

    def hear_at_once(self, events: Sequence[Event]) -> None: ...

    def reseat(self) -> None: ...


class Party(TableRunner):
    def __init__(
        self,
        table: Table,
        seats: Seats,
        address: Address,
        read_key: Callable[[str], str],
        read_character: Reader,
        pace: float = PACE,
    ) -> None:
        """Set up a shared table. `read_key` tidies a public key, or raises BadInput."""
        super().__init__(table, pace)
        self.seats, self.address, self.read_key = seats, address, read_key
        self.guests: list[Member] = []
        self.remarks: deque[Remark] = deque(maxlen=_REMARKS)
        self.read_character = read_character
        # The seats whose sheets are being read, and what the Storyteller last saw from each seat.
        self.bringing: set[str] = set()
        self.reviewed: dict[str, Offer] = {}
        self.admitted: list[Admitted] = []
        # By name, for fighters who are not in this scene: the last state that had them, if any.
        self._last_with: dict[str, State | None] = {}
        # By seat: the commands that it gave, and the one that it has asked to undo.
        self.given: dict[str, list[Moment]] = {}
        self.requests: dict[str, Moment] = {}
        # By fighter: the question that is being timed, and when its time is up.
        self.deadlines: dict[str, tuple[int, float]] = {}
        self._retimed = asyncio.Event()
        self.updates = Updates()

    def present(self, seat: str) -> list[Member]:
        return [guest for guest in self.guests if guest.name == seat]

    def played(self) -> frozenset[str]:
        """Return the names of the fighters whose players are connected."""
        seats = map(self.seats.by_name.get, {guest.name for guest in self.guests})
        return frozenset().union(*(fighters_of(self.table.state, s) for s in seats if s))

    def player_sides(self) -> tuple[str, ...]:
        if players := self.table.state.scene.players or self.table.history.players:
            return players
        sides = (side_of(self.table.state, seat) for seat in self.seats.seating.seats)
        return tuple(dict.fromkeys(filter(None, sides)))

    def offers(self) -> dict[str, Offer]:
        """Return the characters that are waiting for the Storyteller, by seat."""
        return {s.name: s.offer for s in self.seats.seating.seats if s.offer and s.user}

    def last_state_with(self, name: str) -> State | None:
        """Return the latest state that has a fighter who has or had this name."""
        if name_now(self.table.state, name):
            return self.table.state
        if name not in self._last_with:
            states = (moment.state for moment in reversed(self.table.history.past))
            self._last_with[name] = next((s for s in states if name_now(s, name)), None)
        return self._last_with[name]

    def place_of(self, moment: Moment) -> int:
        """Return a moment's index in the history, or 0 once it has been undone."""
        past = self.table.history.past
        return next((place for place in range(len(past) - 1, 0, -1) if past[place] is moment), 0)

    def undoing(self, moment: Moment) -> tuple[str, int]:
        """Describe what undoing a moment takes back, and count people's commands after it."""
        later = sum(not m.automatic for m in self.table.history.past[self.place_of(moment) + 1 :])
        words = f'"{moment.command.words if moment.command else ""}"'
        return words + (f" and {count(later, 'later command')}" if later else ""), later

    def remark(self, heard: dict[str, Event]) -> None:
        history = self.table.history
        self.remarks.append(Remark(len(history.past), len(history.talk), heard))
        self.pass_on(heard)

    def pass_on(self, heard: dict[str, Event]) -> None:
        for guest in self.guests:
            guest.hear_at_once([heard[guest.name]] if guest.name in heard else ())

    def notify(self, text: str, *seats: str) -> None:
        self.remark(dict.fromkeys(seats, Event("table", text)))

    def wake(self, session: Listener) -> None:
        self.updates.add(session)

    def announce(self, events: Sequence[Event] = ()) -> None:
        for remark in reversed(self.remarks):
            if remark.moments <= len(self.table.history.past):
                break
            remark.moments = len(self.table.history.past)
        for name in self._last_with.keys() & self.table.state.fighters.keys():
            del self._last_with[name]
        self._follow_admissions()
        self.requests = {seat: m for seat, m in self.requests.items() if self.place_of(m)}
        here, seats = self.played(), self.seats.seating.seats
        self.table.seated = {n: n in here for s in seats for n in fighters_of(self.table.state, s)}
        for guest in self.guests:
            guest.reseat()
        self._retime()
        super().announce(events)

    def _follow_admissions(self) -> None:
        """Put a character whose admission is undone back among those that wait, and the reverse.

        Left with the name, the seat would get any later fighter who had it, and their secrets.
        """
        past = self.table.history.past
        for each in self.admitted:
            undone = not (each.place < len(past) and past[each.place] is each.moment)
            if undone == each.undone:
                continue
            seat, each.undone = self.seats.by_name[each.seat], undone
            others = tuple(name for name in seat.fighters if name not in each.fighters)
            newer = seat.offer if seat.offer != each.offer else None
            fighters = others if undone else (*others, *each.fighters)
            offer = newer or (each.offer if undone else None)
            with suppress(Refused):
                self.seats.change(each.seat, fighters=fighters, offer=offer)

    def _retime(self) -> None:
        """Update the deadlines of the fighters who are being asked something.

        The Storyteller is never timed, and nor is a table with no players at it.
        """
        state, seconds, played = self.table.state, self.seats.seating.timer, self.played()
        waiting = engine.waiting(state) if seconds and played and not state.scene.peace else ()
        timed = (name for name in waiting if name in played or not self.present(STORYTELLER))
        fresh, old = (state.asked, monotonic() + seconds), self.deadlines
        self.deadlines = {
            name: old[name] if name in old and old[name][0] == state.asked else fresh
            for name in timed
        }
        self._retimed.set()

    async def attend(self) -> None:
        usual = sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH_INTERVAL)
        try:
            await asyncio.gather(super().attend(), self._keep_time(), self.updates.run())
        finally:
            sys.setswitchinterval(usual)

    async def _keep_time(self) -> None:
        while True:
            self._retimed.clear()
            name = min(self.deadlines, key=lambda name: self.deadlines[name][1], default="")
            left = self.deadlines[name][1] - monotonic() if name else None
            if left is None or left > 0:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._retimed.wait(), left)
                continue
            await self._time_up(name)

    async def _time_up(self, name: str) -> None:
        deadline = self.deadlines[name]
        async with self.drafted(partial(Table.take_default, name=name, automatic=False)) as draft:
            # An answer that was already being worked out is in time.
            if self.deadlines.get(name) == deadline:
                del self.deadlines[name]
                knowing = (guest.name for guest in self.guests if name in guest.view().waiting)
                self.notify(f"Time is up for {name}.", *knowing)
                self.announce(draft.commit())
