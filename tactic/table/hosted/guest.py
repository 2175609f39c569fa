"""One connection's place at a shared table."""

import math
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from functools import cache, partial
from time import monotonic

from tactic.core.engine import engine
from tactic.core.engine.events import Event
from tactic.core.engine.options import Command
from tactic.core.engine.rulings import Ruling
from tactic.core.engine.view import Seat, seen_events
from tactic.core.errors import BadInput, Refused
from tactic.core.words import clean, split_name
from tactic.storage.saves.history import Moment
from tactic.storage.saves.seating import Invitation, Offer
from tactic.table.commands.language import parse
from tactic.table.hosted import story, takebacks
from tactic.table.hosted.admitting import ADMITTING, BRING, ONLY_PLAYERS, admission
from tactic.table.hosted.knowing import knows_of, seat_of
from tactic.table.hosted.party import Party
from tactic.table.hosted.seat_commands import commands_of
from tactic.table.hosted.seats import SPECTATORS, STORYTELLER, fighters_of, name_now
from tactic.table.live.draft import Change, Draft
from tactic.table.live.seat_session import Request, SeatSession


class Guest(SeatSession):
    """`name` is the seat's. `dismiss` ends the connection, with a reason."""

    def __init__(
        self, party: Party, name: str, dismiss: Callable[[str], None], *, remote: bool = True
    ) -> None:
        self.party, self.name, self.dismiss, self.remote = party, name, dismiss, remote
        # When its allowance of remarks will be full again.
        self.talked_until = 0.0
        self.ask_for_sheet: Callable[[], object] = lambda: None
        self.show_offer: Callable[[str, Offer], object] = lambda seat, offer: None
        self._admitting: tuple[Change, Draft] | None = None
        self._taken = ""
        self._undone: Moment | None = None
        self._seat = seat_of(party, self.invitation, remote=remote)
        numbers = {guest.number for guest in party.present(name)}
        self.number: int = min(set(range(1, len(numbers) + 2)) - numbers)
        super().__init__(party)
        party.guests.append(self)
        if self.number == 1 and not numbers and name != SPECTATORS and remote:
            self._tell_others("is here.")
        self._take_back_from_bots()
        party.announce()

    def leave(self) -> None:
        if self in self.party.guests:
            self.party.guests.remove(self)
            self.party.sessions.remove(self)
            self.party.updates.discard(self)
            if not self.party.present(self.name) and self.name != SPECTATORS:
                self._tell_others("has left.")
            self.party.announce()

    def _take_back_from_bots(self) -> None:
        state = self.table.state
        for name in sorted(self.seat.fighters or ()) if self.seat.side else ():
            if state.fighters[name].bot:
                self.party.announce(self.table.submit(Command("", "human", name)))

    def _tell_others(self, news: str) -> None:
        others = (s for s in self.party.seats.by_name if s != self.name and self.known_to(s))
        self.party.notify(f"{self.name} {news}", *others)

    def known_to(self, seat: str) -> bool:
        return knows_of(self.party, seat, self.name)

    def known_seats(self) -> list[str]:
        return [seat for seat in self.party.seats.by_name if knows_of(self.party, self.name, seat)]

    @property
    def invitation(self) -> Invitation:
        return self.party.seats.by_name[self.name]

    @property
    def title(self) -> str:
        if self.name == SPECTATORS:
            return f"Spectator {self.number}"
        is_named_for_a_fighter = self.invitation.role == "player" and not self.invitation.public
        return (is_named_for_a_fighter and name_now(self.table.state, self.name)) or self.name

    @property
    def seat(self) -> Seat:
        return self._seat

    def reseat(self) -> None:
        seat = seat_of(self.party, self.invitation, remote=self.remote)
        self._taken *= self._taken in engine.waiting(self.table.state)
        if self._taken:
            seat = Seat(None, frozenset({self._taken, *(seat.fighters or ())}), remote=self.remote)
        self._seat = seat

    def take_over(self, name: str = "") -> None:
        played = [each for each in self.view().waiting if each in self.party.played()]
        if self.seat.storyteller and played:
            following = played[played.index(self._taken) + 1 :] if self._taken in played else played
            self._taken = name or (following[0] if following else "")
            self.reseat()

    @property
    def trouble(self) -> str:
        """Say why the fight is not being saved, without telling a guest any path on the host."""
        if self.remote and self.table.trouble:
            return "The host cannot save the fight." if self.seat.storyteller else ""
        return self.table.trouble

    def seconds_left(self) -> int | None:
        deadlines, waiting = self.party.deadlines, self.view().waiting
        ends = [deadlines[name][1] for name in waiting if name in deadlines]
        return max(math.ceil(min(ends) - monotonic()), 0) if ends else None

    def events(self, since: int = 0) -> list[Event]:
        """List the events that this seat saw, with the remarks that it heard, each in its place."""
        knows = cache(partial(knows_of, self.party, self.name))
        return story.story(self.party, self.name, self.seat, since, knows)

    def earlier_events(self) -> list[Event]:
        knows = cache(partial(knows_of, self.party, self.name))
        return story.earlier(self.party, self.name, self.seat, knows)

    @property
    def behind(self) -> bool:
        return self in self.party.updates.waiting

    def hear_at_once(self, events: Iterable[Event]) -> None:
        """Pass on talk, which does not wait for the screen's turn to catch up."""
        self._unread.extend(events)
        self.wake()

    def news(self) -> list[Event]:
        self.party.updates.discard(self)
        return super().news()

    def hold(self, holding: bool) -> None:
        if self.holding != (holding and self.seat.storyteller):
            super().hold(not self.holding)
            for guest in self.party.guests:
                self.party.wake(guest)

    def hurry(self) -> None:
        if self.seat.side != "":
            super().hurry()

    def commands_of(self) -> dict[str, Ruling]:
        return commands_of(self)

    def is_courtesy(self, request: Request) -> bool:
        if isinstance(request, Command):
            return not request.who and request.verb in self.commands_of()
        if not isinstance(request, str):
            return False
        named, _ = split_name(self.view().known.fighters, request, r"\s*:")
        return not named and request.partition(" ")[0].casefold() in commands_of(self, every=True)

    def _admission_in(self, request: Request) -> Change | None:
        """Return the change that a request asks for, if it rightly asks to admit a character."""
        line = f"{request.verb} {request.choice}" if isinstance(request, Command) else str(request)
        verb, _, rest = clean(line).partition(" ")
        if (verb := verb.casefold()) in ADMITTING and self.seat.storyteller:
            with suppress(BadInput, Refused):
                values = self.commands_of()[verb].read(self.view().known, rest)
                return admission(self.party, verb, values)
        return None

    def is_slow(self, request: Request) -> bool:
        return super().is_slow(request) or bool(self._admission_in(request))

    @asynccontextmanager
    async def prepared(self, request: Request) -> AsyncIterator[None]:
        if (change := self._admission_in(request)) is None:
            async with super().prepared(request):
                yield
            return
        async with self.party.drafted(change) as draft:
            self._admitting = change, draft
            try:
                yield
            finally:
                self._admitting = None

    def make_change(self, change: Change) -> None:
        drafted, draft = self._admitting or (None, None)
        self._change(draft.commit if draft and drafted == change else partial(change, self.table))

    def _change(self, change: Callable[[], list[Event] | None]) -> None:
        if self not in self.party.guests:
            raise Refused("You have left the table.")
        past = self.table.history.past
        start, given = len(past), self.party.given.setdefault(self.name, [])
        super()._change(change)
        given += (moment for moment in past[start:] if not moment.automatic)
        self._undone = None
        if len(past) > start and self.name in self.party.requests:
            del self.party.requests[self.name]
            self.party.announce()
        self._tell_of_bots(past[start:])

    def _tell_of_bots(self, moments: list[Moment]) -> None:
        if not any(m.command and m.command.verb == "bot" for m in moments):
            return
        for seat in self.party.seats.seating.seats:
            for name in sorted(fighters_of(self.table.state, seat)):
                if self.table.state.fighters[name].bot and self.party.present(seat.name):
                    self.party.notify(f'A bot plays {name}. "human {name}" ends that.', seat.name)

    def submit(self, command: Command) -> None:
        if self.is_courtesy(command):
            self.enter(f"{command.verb} {command.choice}")
        else:
            super().submit(command)

    def enter(self, line: str) -> None:
        line = clean(line)
        if self.is_courtesy(line):
            verb, _, rest = line.partition(" ")
            courtesy = self.commands_of().get(verb.casefold())
            if courtesy is None or self not in self.party.guests:
                bringing = verb.casefold() == BRING.verb
                raise Refused(ONLY_PLAYERS if bringing else "Only the Storyteller may do that.")
            courtesy.perform(*courtesy.read(self.view().known, rest))
        elif (verb := self._verb_of(line)) in ("undo", "redo"):
            self.undo() if verb == "undo" else self.redo()
        elif self.seat.side == "" and self.invitation.role == "player":
            raise Refused('You have no fighter here. "bring" brings one, and "chat" talks.')
        elif self.seat.side == "":
            raise Refused('You are watching. To talk, start with "chat".')
        else:
            super().enter(line)

    def _verb_of(self, line: str) -> str:
        try:
            return parse(self.view().known, line).verb
        except BadInput as error:
            talk = (
                ' To talk, start with "chat".'
                if str(error).startswith("There is no command")
                else ""
            )
            raise BadInput(f"{error}{talk}") from None

    def undo(self) -> Command | None:
        if self.seat.storyteller:
            return self._undo_for_all()
        past, given = self.table.history.past, self.party.given.get(self.name, [])
        while given and not self.party.place_of(given[-1]):
            given.pop()
        moment = given[-1] if given else self._last_for_my_fighters()
        place = self.party.place_of(moment)
        if moment.state.scene.number != self.table.state.scene.number:
            raise Refused("You have nothing to undo in this scene.")
        if given and (step := takebacks.step_back(past, place, self.seat.side or "")):
            self._change(lambda: self.table.record([step]))
            del given[-2:]
            return moment.command
        why = takebacks.why_not_free(past, place, self.seat.side or "")
        if why or not given:
            self._ask_to_undo(moment, why or "It was not given from this seat")
            return None
        kept = takebacks.beside(past, place)
        self._change(lambda: self._take_back(place, kept))
        self._undone = None if kept else moment
        if any(event.audience is None for event in moment.events):
            self._tell_others("undid their last command.")
        return moment.command

    def _undo_for_all(self) -> Command | None:
        """Undo the last command as the Storyteller, and tell only those who saw something of it."""
        past, command = list(self.table.history.past), super().undo()
        events = [
            event for moment in past[len(self.table.history.past) :] for event in moment.events
        ]
        others = (guest for guest in self.party.guests if guest.name != self.name)
        witnesses = (guest.name for guest in others if seen_events(events, guest.seat))
        self.party.notify("The Storyteller undid the last command.", *witnesses)
        return command

    def _last_for_my_fighters(self) -> Moment:
        for moment in reversed(self.table.history.past):
            who = moment.command.who if moment.command and not moment.automatic else ""
            if who in (self.seat.fighters or ()):
                return moment
        raise Refused("You have nothing to undo.")

    def _take_back(self, place: int, kept: list[Moment]) -> None:
        """Undo back to `place`, and then give the answers in `kept` again.

        Those are other people's answers, and stay theirs to undo.
        """
        self.table.undo_to(place)
        for old in kept:
            if old.command:
                self.table.submit(old.command, automatic=old.automatic)
            new = self.table.history.past[-1]
            for given in self.party.given.values():
                given[:] = [new if moment is old else moment for moment in given]

    def _ask_to_undo(self, moment: Moment, why: str) -> None:
        if self.party.requests.get(self.name) is not moment:
            self.party.requests[self.name] = moment
            text = f"{self.name} asks to undo {self.party.undoing(moment)[0]}."
            self.party.remark({STORYTELLER: Event("table", text, {"asks": self.name})})
        away = "" if self.party.present(STORYTELLER) else ", who is not here"
        self.party.notify(
            f"{why}, so undo is up to the Storyteller{away}. You have asked.", self.name
        )

    def redo(self) -> None:
        undone = self.table.history.undone
        if not (self.seat.storyteller or (undone and undone[-1] is self._undone)):
            raise Refused("You can redo only what you have just undone.")
        super().redo()
