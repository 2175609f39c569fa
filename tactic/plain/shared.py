"""Plain mode at a shared table, where things also happen while nobody is typing."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import nullcontext

from tactic.core.engine.options import Command
from tactic.core.engine.ruleset import ruleset_of
from tactic.core.engine.view import Seat
from tactic.core.errors import BadInput, Refused
from tactic.core.words import clean
from tactic.plain.dialogue import Dialogue
from tactic.plain.help import WORDS
from tactic.storage.saves.seating import Offer
from tactic.table.commands.language import TABLE_VERBS, parse
from tactic.table.commands.rulings import all_rulings
from tactic.table.hosted.admitting import bring
from tactic.table.hosted.guest import Guest
from tactic.table.hosted.party import Party
from tactic.table.hosted.seats import fighters_of
from tactic.table.live.outlook import Outlook
from tactic.table.live.seat_session import Request

_TALK = "chat TEXT, whisper SEAT TEXT: talk. seats: who is here."
HOW_TO_BRING = "Paste a sheet file or a stat block. End it with a line that has only a full stop."


def verbs_of(party: Party) -> set[str]:
    """Return the words that the lines of a script usually start with."""
    state = party.table.state
    talk = ("chat", "whisper", "ping", "seats", "bring")
    return {*talk, *WORDS, *TABLE_VERBS, *all_rulings(state), *ruleset_of(state).verbs, "help"}


class SharedDialogue(Dialogue):
    """A line is thought over in a thread, against the fight as the person last heard of it.

    What it asks of the table is then done on the event loop, as a screen's request is.
    """

    def __init__(self, guest: Guest, say: Callable[[list[str]], None]) -> None:
        self.guest, self._send, self._lines = guest, say, list[str]()
        super().__init__(guest.table, self._lines.append, guest)
        self._lone_words["seats"] = self._seats
        self._heard_of, self._seat = guest.party.outlook, guest.seat
        self._request: tuple[Request, Callable[[], None]] | None = None
        self._waited_for: object = None
        self._bringing = False
        self._busy, self._stirred = asyncio.Lock(), asyncio.Event()
        guest.wake, guest.show_offer = self._stirred.set, self._show_offer
        guest.ask_for_sheet = self._ask_for_sheet

    @property
    def outlook(self) -> Outlook:
        return self._heard_of

    @property
    def seat(self) -> Seat:
        return self._seat

    async def converse(
        self, next_line: Callable[[], Awaitable[str | None]], sheet: Callable[[], Awaitable[str]]
    ) -> None:
        """Go on until "quit", or until there is no next line. `sheet` reads a pasted character."""
        self.guest.news()
        self._look_up()
        self.begin()
        self._flush()
        async with asyncio.TaskGroup() as tasks:
            following = tasks.create_task(self._follow_the_table())
            while not self.over and (line := await next_line()) is not None:
                async with self._busy:
                    await self._take(line)
                if self._bringing:
                    await self._bring(await sheet())
            following.cancel()
        self._go_on(own=False)
        self._flush()

    def _flush(self) -> None:
        self._send([*self._lines])
        self._lines.clear()

    def _look_up(self) -> None:
        self._heard_of, self._seat = self.guest.party.outlook, self.guest.seat
        # The thread must find these ready, since the table may have moved on by then.
        self._heard_of.prompts(self._seat)

    async def _follow_the_table(self) -> None:
        while True:
            await self._stirred.wait()
            async with self._busy:
                self._stirred.clear()
                self._go_on(own=False)
                self._flush()

    async def _take(self, line: str) -> None:
        self._go_on(own=False)
        if self.guest.is_courtesy(clean(line)):
            # Talk is never a comment, whatever signs it has in it.
            self._request = clean(line), lambda: self._go_on(own=False)
        else:
            await asyncio.to_thread(self.hear, line)
        if self._request:
            (request, then), self._request = self._request, None
            slow = self.guest.is_slow(request)
            try:
                async with self.guest.prepared(request) if slow else nullcontext():
                    self._refuse_if_overtaken(request)
                    super()._make(request, then)
            except (Refused, BadInput) as refusal:
                self.say(str(refusal).splitlines())
        self._flush()

    def _make(self, request: Request, then: Callable[[], None]) -> None:
        self._request = request, then

    def _refuse_if_overtaken(self, request: Request) -> None:
        """Keep an answer from going to the next question, if somebody else answered this one."""
        if not self._prompt or self._prompt.id in (prompt.id for prompt in self.guest.prompts()):
            return
        if isinstance(request, str) and not self.guest.is_courtesy(request):
            request = parse(self.view.known, request)
        if isinstance(request, Command) and request.verb in ruleset_of(self.view.known).verbs:
            raise Refused("That question has already been answered.")

    def _play_for_others(self) -> None:
        """Leave the bots to the party, which plays them for everybody."""

    def _go_on(self, *, own: bool = True) -> None:
        asked, played = self._prompt, self.seat.side
        self._look_up()
        if self.seat.side != played:
            self._tell(self.guest.news())
            self.say([f"{self._role()}."])
        same = self._prompt and asked and self._prompt.id == asked.id
        if own or not same or self._is_a_new_scene():
            super()._go_on()
        else:
            self._tell(self.guest.news())

    def _role(self) -> str:
        if self.seat.storyteller:
            return super()._role()
        if self.seat.fighters:
            return f"You play {', '.join(sorted(self.seat.fighters))}, for {self.seat.side}"
        is_a_player = self.guest.invitation.role == "player"
        return "You have no fighter. Type bring to bring one" if is_a_player else "You are watching"

    def _wait(self, *, asked: bool) -> None:
        state, party = self.view.known, self.guest.party
        if state.result:
            text = "The fight is over. " + "Type scene, peace or undo." * self.seat.storyteller
        elif state.scene.peace:
            text = "There is peace."
        else:
            # Bots answer in a moment, and what they do is told anyway.
            is_bot, fighters = party.table.auto_answers.is_bot, self.outlook.state.fighters
            people = [name for name in self.view.waiting if asked or not is_bot(fighters[name])]
            if self.view.waiting and not people:
                return
            text = f"Waiting for {', '.join(people) or 'the Storyteller'}."
        if asked or text != self._waited_for:
            self.say([text])
        self._waited_for = text

    def _ask(self, *, in_full: bool = False) -> None:
        super()._ask(in_full=in_full)
        if self._prompt:
            self._waited_for = None
            left = self.guest.seconds_left()
            self.say([f"You have {left} seconds."] if left and not self.seat.storyteller else [])

    def _help(self, text: str) -> None:
        super()._help(text)
        self.say([] if text else [_TALK])

    def _seats(self) -> None:
        party, known = self.guest.party, self.guest.known_seats()
        for seat in (each for each in party.seats.seating.seats if each.name in known):
            plays = fighters_of(self.outlook.state, seat) & self.view.known.fighters.keys()
            facts = ["here" if party.present(seat.name) else "away"]
            facts += [f"plays {', '.join(sorted(plays))}"] if plays - {seat.name} else []
            line = f" {party.address.line(seat) or 'Closed.'}" if self.seat.storyteller else ""
            self.say([f"{seat.name}: {', '.join(facts)}.{line}"])

    def _ask_for_sheet(self) -> None:
        self._bringing = True
        self.say([HOW_TO_BRING])

    async def _bring(self, text: str) -> None:
        self._bringing = False
        try:
            self.say(await bring(self.guest.party, self.guest.name, text))
        except (Refused, BadInput) as refusal:
            self.say(str(refusal).splitlines())
        self._flush()

    def _show_offer(self, seat: str, offer: Offer) -> None:
        self.say([*offer.sheet, *offer.report])
        self.say([f"Type admit {seat}, replace {seat} or refuse {seat}."])
