"""The seats of a shared table: who is here and, for the Storyteller, the line to send each."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import DataTable

from tactic.storage.private import hosting_folder, write_private
from tactic.storage.saves.seating import Invitation
from tactic.system.errors import reason
from tactic.table.hosted.guest import Guest
from tactic.table.hosted.seats import STORYTELLER, fighters_of
from tactic.tui.style.look import Look
from tactic.tui.style.styling import inked
from tactic.tui.widgets.lines import Span, paragraphs, shorten
from tactic.tui.widgets.page import Page
from tactic.tui.widgets.spans import Words

_HOW = "Send each player their line. It is their password too. They need only ssh."
_COPYING = "To copy by hand, drag with Shift held; on a Mac, with Fn or Option."


def _copy_on_a_mac(text: str) -> bool:
    """Copy with pbcopy, as Apple's Terminal ignores the code for it. Return whether it worked."""
    # In an ssh login, this machine's clipboard is not the user's.
    if "SSH_CONNECTION" not in os.environ and (pbcopy := shutil.which("pbcopy")):
        with suppress(OSError, subprocess.SubprocessError):
            subprocess.run(
                [pbcopy], input=text.encode(), capture_output=True, timeout=2, check=True
            )
            return True
    return False


class SeatsScreen(Page[None]):
    AUTO_FOCUS = "DataTable"
    DEFAULT_CSS = """
    SeatsScreen { DataTable { height: 1fr; margin-top: 1; } #note { background: $paper-panel; } }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "close", "To the fight", key_display="Enter", priority=True),
        Binding("escape,q,at", "close", show=False),
        Binding("c", "copy(False)", "Copy"),
        Binding("a", "copy(True)", "Copy all"),
        Binding("f", "write_file", "Write to a file"),
    ]

    def __init__(self, look: Look, guest: Guest) -> None:
        super().__init__(look)
        self.guest, self.party, self.note = guest, guest.party, Words(id="note")
        host = guest.seat.storyteller
        self.table = DataTable[Text](
            show_header=False, show_cursor=host, cursor_type="row", cell_padding=0
        )
        self._rows: list[tuple[Text, Text, Text]] = []
        self.show_title(f"{self.party.table.state.title}: seats")

    def body(self) -> Iterator[Widget]:
        address, host = self.party.address, self.guest.seat.storyteller
        notes = [Span(_HOW), Span(address.advice, "warn")] if host else []
        if not self.guest.remote:
            # They may say that these are not the lines that were sent before.
            notes += (Span(notice, "warn") for notice in self.party.table.notices)
        notes.append(Span(f"The host key is {address.fingerprint}", "dim"))
        yield from (Words(partial(paragraphs, notes)), self.table, self.note)

    def on_mount(self) -> None:
        self._list_seats()
        self.table.move_cursor(row=1)
        self.set_interval(0.5, self._list_seats)

    @property
    def seats(self) -> list[Invitation]:
        known = self.guest.known_seats()
        return [seat for seat in self.party.seats.seating.seats if seat.name in known]

    def _list_seats(self) -> None:
        rows, row = list(map(self._row, self.seats)), self.table.cursor_row
        if rows != self._rows:
            self._rows = rows
            self.table.clear(columns=True).add_columns("", "", "")
            for cells in rows:
                self.table.add_row(*cells, height=cells[-1].plain.count("\n") + 1)
            self.table.move_cursor(row=row)

    def _row(self, seat: Invitation) -> tuple[Text, Text, Text]:
        host, here = self.guest.seat.storyteller, len(self.party.present(seat.name))
        known = self.guest.view().known.fighters
        fighters = [f for f in known if f in fighters_of(self.party.table.state, seat)]
        facts = [Span(self.party.address.line(seat) or "closed")] if host else []
        if seat.role == "player" and fighters != [seat.name]:
            facts.append(Span(f"plays {', '.join(fighters) or 'nobody'}", "dim"))
        if host and seat.key:
            facts.append(Span("needs a key", "dim"))
        return (
            inked([Span(f" {shorten(seat.name, 16)} ", "strong")]),
            inked([Span(f"{here if here > 1 else '':>2} here " if here else " " * 8, "good")]),
            Text("\n").join(inked([fact]) for fact in facts),
        )

    def _say(self, note: str) -> None:
        self.note.show(partial(paragraphs, [Span(note, "dim")]))

    def on_data_table_row_highlighted(self) -> None:
        self._say(_COPYING)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Keep the lines to the Storyteller, and the file to the host's own screen."""
        host = self.guest.seat.storyteller
        return {"copy": host, "write_file": host and not self.guest.remote}.get(action, True)

    def _guests_lines(self) -> str:
        line = self.party.address.line
        guests = (seat for seat in self.seats if seat.user and seat.name != STORYTELLER)
        return "\n".join(f"{seat.name}: {line(seat)}" for seat in guests)

    def action_copy(self, every: bool) -> None:
        picked = self.seats[self.table.cursor_row % len(self.seats)]
        text = self._guests_lines() if every else self.party.address.line(picked)
        self.app.copy_to_clipboard(text)
        surely = not self.guest.remote and _copy_on_a_mac(text)
        self._say("Copied." if surely else "Copied, if this terminal allows it.")

    def action_write_file(self) -> None:
        try:
            path = hosting_folder() / "invitations.txt"
            write_private(path, f"{self._guests_lines()}\n".encode())
        except OSError as error:
            self._say(f"The file cannot be written: {reason(error)}.")
        else:
            self._say(f"The lines are in {path}")
