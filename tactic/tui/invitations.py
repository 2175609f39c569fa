"""The seats of a shared table: who is here and, for the Storyteller, the line to send each."""

from rich.cells import cell_len, set_cell_size
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from tactic.files.seating import Invitation
from tactic.table.shared.guest import Guest
from tactic.table.shared.seats import STORYTELLER, fighters_of
from tactic.tui.lines import Line, Lines, Pressed, Span, button_bar, shorten, wrap
from tactic.tui.look import BAR, Look

_HOW = "Send each player their line. It is their password too. They need only ssh."
_COPYING = "To copy by hand, hold Shift and drag."


class SeatsScreen(Screen[None], inherit_bindings=False):
    DEFAULT_CSS = "SeatsScreen #page { height: 1fr; } SeatsScreen #bar { height: 1; }"

    def __init__(self, look: Look, guest: Guest) -> None:
        super().__init__()
        self.guest, self.party, self.row, self.note = guest, guest.party, 1, _COPYING
        self.page, self.bar = Lines(look, "page"), Lines(look, "bar", BAR)

    def compose(self) -> ComposeResult:
        yield from (self.page, self.bar)

    def on_mount(self) -> None:
        self.set_interval(0.5, self.redraw)

    def on_resize(self) -> None:
        self.redraw()

    @property
    def seats(self) -> list[Invitation]:
        known = self.guest.known_seats()
        return [seat for seat in self.party.seats.seating.seats if seat.name in known]

    def redraw(self) -> None:
        address, width, host = self.party.address, self.size.width, self.guest.seat.storyteller
        lines: list[Line] = [[Span(f" {self.party.table.state.title}: seats", "strong")]]
        notes = [(_HOW, "text"), (address.advice, "warn")] if host else []
        notes.append((f"The host key is {address.fingerprint}", "dim"))
        lines += (
            [Span(f" {part}", r)] for text, r in notes for part in wrap(text, width - 2) if part
        )
        lines.append(())
        seats = self.seats
        self.row %= len(seats)
        column = min(max(cell_len(seat.name) for seat in seats), 16)
        for row, seat in enumerate(seats):
            if row == self.row:
                picked = len(lines)
            lines += self._seat_lines(seat, column, row)
        self.page.show(lines)
        self.page.slide(max(picked + 2 - self.page.size.height, 0) - self.page.top)
        buttons = [("Enter", "To the fight", "back")]
        buttons += [("c", "Copy", "copy"), ("a", "Copy all", "copy all")] * host
        self.bar.show([[*button_bar(buttons), Span(self.note * host, "dim")]])

    def _seat_lines(self, seat: Invitation, column: int, row: int) -> list[Line]:
        host, action = self.guest.seat.storyteller, f"row {row}"
        here, picked = len(self.party.present(seat.name)), host and row == self.row
        line = (self.party.address.line(seat) or "closed") if host else ""
        known = self.guest.view().known.fighters
        fighters = [f for f in known if f in fighters_of(self.party.table.state, seat)]
        facts = [f"plays {', '.join(fighters) or 'nobody'}"] * (
            seat.role == "player" and fighters != [seat.name]
        )
        facts += ["needs a key"] * bool(host and seat.key)
        spans = [
            Span(
                f" {set_cell_size(shorten(seat.name, column), column)} ", "strong", action, picked
            ),
            Span(f"{here if here > 1 else '':>2} here " if here else "        ", "good", action),
            Span(line, "text", action),
        ]
        return [spans, *([Span(f"    {fact}", "dim", action)] for fact in facts)]

    def _copy(self, *, every: bool) -> None:
        if not self.guest.seat.storyteller:
            return
        line, seats = self.party.address.line, self.seats
        guests = (f"{s.name}: {line(s)}" for s in seats if s.user and s.name != STORYTELLER)
        self.app.copy_to_clipboard(
            "\n".join(guests) if every else line(seats[self.row % len(seats)])
        )
        self.note = "Copied, if this terminal allows it."

    def on_key(self, event: events.Key) -> None:
        self.row += {"up": -1, "down": 1}.get(event.key, 0)
        self.note = _COPYING
        if event.key in ("c", "a"):
            self._copy(every=event.key == "a")
        elif event.key in ("enter", "escape", "q", "at") and self.is_current:
            self.dismiss()
        self.redraw()

    def on_pressed(self, message: Pressed) -> None:
        action, _, rest = message.action.partition(" ")
        if message.hover:
            return
        if action == "row":
            self.row = int(rest)
        elif action == "copy":
            self._copy(every=bool(rest))
        elif self.is_current:
            self.dismiss()
        self.redraw()
