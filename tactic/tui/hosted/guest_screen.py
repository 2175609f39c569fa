"""The fight screen at a shared table: who is waited for, the bell, chat and pings."""

from collections.abc import Iterable, Sequence
from time import monotonic

from textual import events
from textual.app import ComposeResult

from tactic.core.engine.events import Event
from tactic.core.engine.options import Command
from tactic.core.words import count, with_and
from tactic.storage.saves.seating import Offer
from tactic.table.hosted.admitting import DECIDING
from tactic.table.hosted.guest import Guest
from tactic.table.hosted.seats import STORYTELLER
from tactic.tui.bare_app import BareApp
from tactic.tui.fight.choosing.items import Item
from tactic.tui.fight.choosing.tools import tool
from tactic.tui.fight.screen import FightScreen
from tactic.tui.hosted.characters import BringScreen, ReviewScreen
from tactic.tui.hosted.invitations import SeatsScreen
from tactic.tui.style.keys import KEYS, SHARED_KEYS, Key, Keymap, keys_for
from tactic.tui.style.look import BAR, Depth, Look
from tactic.tui.widgets import timers
from tactic.tui.widgets.lines import Line, Lines, Span, shorten, spread, width_of

_PING_SECONDS = 5
_SEATS = ("@", "Seats", "Who is here. The Storyteller also sees each seat's line.", "seats")


def party_line(guest: Guest, keys: Keymap, width: int) -> Line:
    """Build the line that says whom the table waits for, and how long is left.

    The Storyteller sees a request to undo instead, if there is one.
    """
    party, view = guest.party, guest.view()
    if party.requests and guest.seat.storyteller:
        seat, moment = next(iter(party.requests.items()))
        words, _ = party.undoing(moment)
        buttons = [Span(keys["undo"], "key", "undo"), Span(" Allow  ", "text", "undo")]
        buttons += [Span(keys["redo"], "key", "redo"), Span(" Deny ", "text", "redo")]
        asks = shorten(f" {seat} asks to undo {words}.", width - width_of(buttons) - 1)
        return spread([Span(asks, "warn")], buttons, width)
    left = guest.seconds_left()
    clock = [] if left is None else [Span(f"{left} s  ", "bad" if left <= 10 else "warn")]
    here = f"{shorten(guest.title, 16)}, {len(party.guests)} here "
    offers = len(party.offers()) * guest.seat.storyteller
    review = [Span(f"{keys['table']} {offers} to review  ", "warn", "review")] if offers else []
    right = [*review, *clock, Span(here, "dim", "seats")]
    mine = [prompt.who for prompt in guest.prompts()]
    names = ["you" if mine else "", *_others(guest, [n for n in view.waiting if n not in mine])]
    at_rest = view.known.result or view.known.scene.peace
    text = "" if at_rest else f"Waiting for {with_and([name for name in names if name])}"
    if guest.invitation.public and not guest.invitation.fighters and not guest.invitation.offer:
        text = "Paste a sheet or a stat block to bring your character"
    if party.held and not mine and party.table.auto_answers.instructed(party.table.state):
        text = "The bots wait while the Storyteller has a menu open"
    text = shorten(f" {text}", width - width_of(right) - 1)
    return spread([Span(text, "key" if mine else "text")], right, width)


def _others(guest: Guest, waiting: list[str]) -> list[str]:
    party, state = guest.party, guest.table.state
    played, seated = party.played(), {n for s in party.seats.seating.seats for n in s.fighters}
    names = [name for name in waiting if name in played]
    rest = [name for name in waiting if name not in played]
    people = [name for name in rest if not party.table.auto_answers.is_bot(state.fighters[name])]
    names += [f"{name} (away)" for name in people if name in seated]
    if set(people) - seated or not guest.view().waiting:
        names.append("the Storyteller" + (" (away)" if not party.present(STORYTELLER) else ""))
    return names + [name for name in rest if name not in people]


class SharedScreen(FightScreen):
    keys: Sequence[Key] = (*KEYS[:-4], *SHARED_KEYS, *KEYS[-4:])
    alone = False
    bar_rows = FightScreen.bar_rows + 1

    def __init__(self, look: Look, guest: Guest) -> None:
        super().__init__(look, guest)
        self.guest = guest
        self.party = Lines(look, "party", BAR)
        self._pings: dict[int, float] = {}
        self._ticking = False
        self._warned_of: object = None
        self.keys = keys_for(guest.seat, self.keys)
        guest.ask_for_sheet, guest.show_offer = self._bring, self._review

    def compose(self) -> ComposeResult:
        yield self.party
        yield from super().compose()

    def caught_up(self, news: list[Event], *, summoned: bool) -> None:
        # Somebody who was watching may have been given a fighter.
        self.keys = keys_for(self.guest.seat, SharedScreen.keys)
        grid = self.guest.view().known.board.grid
        pings = () if self._restaged else (event for event in news if event.type == "ping")
        self._pings = {} if self._restaged else self._pings
        for cell in (grid.cell(event.data["at"]) for event in pings):
            self._pings[cell] = monotonic() + _PING_SECONDS
            if not (self.controls.chooser.prompt or self.controls.chooser.nested):
                self.look_at(cell)
        asked = self.guest.seat.storyteller and any("asks" in event.data for event in news)
        if summoned or asked:
            self.app.bell()
        super().caught_up(news, summoned=summoned)

    def pings(self) -> Iterable[int]:
        self._pings = {cell: until for cell, until in self._pings.items() if until > monotonic()}
        return self._pings

    def redraw(self) -> None:
        super().redraw()
        self.party.show([party_line(self.guest, self.look.keys, self.size.width)])
        if not self._ticking and (self._pings or self.guest.seconds_left() is not None):
            self._ticking = True
            timers.after(self, 0.5, self._tick)

    def _tick(self) -> None:
        self._ticking = False
        self.redraw()

    def do_chat(self, key: str) -> None:
        self.start_typing("chat ")

    def do_ping(self, key: str) -> None:
        cell = self.guest.view().known.board.grid.name(self.controls.cursor)
        self.controls.follow(Command("", "ping", cell))

    def do_table(self, key: str) -> None:
        commands, tools = self.guest.commands_of(), [tool(self.look.keys, *_SEATS)]
        if self.guest.party.offers() and (review := commands.get("review")):
            tools.append(Item("R", review.label, help=review.help, value=":review"))
        # The page of the review has the keys that decide.
        usual = {verb: command for verb, command in commands.items() if verb not in DECIDING}
        self.controls.open_menu("Table", tools, usual)

    def on_paste(self, event: events.Paste) -> None:
        """Take a paste of several lines as a character, unless some other command is half typed."""
        typed = self.typing.value.strip() if self.is_typing else ""
        several = len(event.text.strip().splitlines()) > 1
        if several and typed in ("", "bring") and self.guest.invitation.role == "player":
            event.prevent_default()
            self.do_back()
            self._bring(event.text)

    def _bring(self, pasted: str = "") -> None:
        self.app.push_screen(BringScreen(self.look, self.guest, pasted))

    def do_review(self, key: str = "") -> None:
        self.controls.follow(Command("", "review"))

    def _review(self, seat: str, offer: Offer) -> None:
        def decide(verb: str | None) -> None:
            if verb:
                self.controls.follow(Command("", verb, seat))
                self.redraw()

        self.app.push_screen(ReviewScreen(self.look, self.guest, seat, offer), decide)

    def do_seats(self, key: str = "") -> None:
        self.app.push_screen(SeatsScreen(self.look, self.guest))

    def _asked_to_undo(self) -> bool:
        return bool(self.guest.party.requests) and self.guest.seat.storyteller

    def do_undo(self, key: str) -> None:
        if not self._asked_to_undo():
            self.controls.do_undo(key)
            return
        party = self.guest.party
        moment = next(iter(party.requests.values()))
        words, later = party.undoing(moment)
        if later > 1 and self._warned_of is not moment:
            self._warned_of = moment
            again = f"{self.look.keys['undo']} again allows it."
            self.controls.message = Span(f"That takes back {words}. {again}", "warn")
        else:
            self.controls.follow(Command("", "allow"))

    def do_redo(self, key: str) -> None:
        if self._asked_to_undo():
            self.controls.follow(Command("", "deny"))
        else:
            self.controls.do_redo(key)

    def reason_to_stay(self) -> str:
        if not self.guest.remote and (guests := len(self.guest.party.guests) - 1):
            return f"That closes the table for {count(guests, 'guest')}."
        return super().reason_to_stay()


class SharedApp(BareApp):
    """One person's screen at a shared table. The host's opens on the invitations."""

    def __init__(self, guest: Guest, *, ascii: bool = False, depth: Depth | None = None) -> None:
        super().__init__(ascii=ascii, depth=depth, remember=not guest.remote)
        self.guest = guest

    def on_mount(self) -> None:
        self.push_screen(SharedScreen(self.look, self.guest), lambda _: self.exit())
        if not self.guest.remote:
            self.push_screen(SeatsScreen(self.look, self.guest))
