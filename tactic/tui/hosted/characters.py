"""The pages on which a player pastes a character, and the Storyteller reviews it."""

from collections.abc import Iterator
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.widget import Widget

from tactic.core.errors import BadInput, Refused
from tactic.core.words import printable
from tactic.storage.saves.seating import Offer
from tactic.table.hosted.admitting import bring
from tactic.table.hosted.guest import Guest
from tactic.table.hosted.seats import fighters_of
from tactic.tui.style.look import Look
from tactic.tui.widgets.lines import Line, Span, wrap
from tactic.tui.widgets.reading import ReadingPage, Scroll
from tactic.tui.widgets.spans import Words

_HOW = (
    "Paste a sheet file or a stat block here. The Storyteller reviews it, and admits it.",
    "If a paste does nothing, leave, and run your ssh line with this after it: bring < FILE",
)


class _Page(ReadingPage[str]):
    def __init__(self, look: Look, title: str) -> None:
        super().__init__(look)
        self._words = Words()
        self.show_title(title)

    def body(self) -> Iterator[Widget]:
        yield Scroll(self._words)

    def _say(self, paragraphs: list[Span]) -> None:
        def lay_out(width: int) -> list[Line]:
            return [
                [Span(f" {'  ' * paragraph.text.startswith(' ')}{part}", paragraph.role)]
                for paragraph in paragraphs
                for part in wrap(paragraph.text.strip(), max(width - 4, 10), "  ")
            ]

        self._words.show(lay_out)


class BringScreen(_Page):
    """Each paste is sent to the Storyteller, or its faults are listed."""

    def __init__(self, look: Look, guest: Guest, pasted: str = "") -> None:
        super().__init__(look, "Bring a character")
        self.guest, self._pasted = guest, pasted
        self._say([Span(_HOW[0], "strong"), Span(_HOW[1], "dim")])

    def on_mount(self) -> None:
        if self._pasted:
            self.post_message(events.Paste(self._pasted))

    async def on_paste(self, event: events.Paste) -> None:
        event.stop()
        self._say([Span("Reading it...", "dim")])
        try:
            *report, last = await bring(self.guest.party, self.guest.name, event.text)
        except (BadInput, Refused) as error:
            faults = (Span(printable(line), "bad") for line in str(error).splitlines())
            self._say([Span("Nothing was sent. Mend it, and paste it again.", "strong"), *faults])
        else:
            self._say([Span(last, "good"), *map(Span, report)])


class ReviewScreen(_Page):
    """It is dismissed with the verb of the Storyteller's decision, if there is one."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a", "dismiss('admit')", "Admit"),
        Binding("r", "dismiss('replace')", "Replace their fighter"),
        Binding("t", "dismiss('refuse')", "Turn away"),
    ]

    def __init__(self, look: Look, guest: Guest, seat: str, offer: Offer) -> None:
        super().__init__(look, f"{seat} brings {offer.name}")
        self._plays = bool(fighters_of(guest.table.state, guest.party.seats.by_name[seat]))
        self._say([*map(Span, offer.sheet), *(Span(line, "dim") for line in offer.report)])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        replacing = parameters == ("replace",)
        return self._plays if replacing else super().check_action(action, parameters)
