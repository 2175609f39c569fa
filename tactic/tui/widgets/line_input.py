"""Textual's one-line text field, with a limit, safe pastes and completion by Tab."""

from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.actions import SkipAction
from textual.binding import Binding, BindingType
from textual.widgets import Input

from tactic.core.words import printable

# Room for a public key.
LONGEST_LINE = 1000
Completer = Callable[[str], list[str]]


class LineInput(Input):
    """`complete` lists the whole lines that some text could become."""

    DEFAULT_CSS = """
    LineInput, LineInput:focus { height: 1; border: none; padding: 0 1; background: transparent; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab", "complete", show=False)]

    def __init__(
        self, complete: Completer = lambda text: [], placeholder: str = "", *, value: str = ""
    ) -> None:
        super().__init__(value, placeholder, select_on_focus=False)
        # A blinking cursor would write to an idle terminal.
        self.cursor_blink = False
        self.complete = complete
        self._offers: list[str] = []

    def put(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(text)

    def replace(self, text: str, start: int, end: int) -> None:
        """Put in as much as there is room for. All that is typed or pasted comes here."""
        room = max(LONGEST_LINE - len(self.value) + abs(end - start), 0)
        super().replace(printable(text[:room]), start, end)

    def on_paste(self, event: events.Paste) -> None:
        """Take all of a paste, where Textual would keep only its first line."""
        event.stop().prevent_default()
        self.replace(event.text, *self.selection)

    def offers(self) -> list[str]:
        """List the completions of what is typed.

        While Tab is going round them, the list stays the one that it started on.
        """
        return self._offers if self.value in self._offers else self.complete(self.value)

    def hint(self) -> str:
        """Return a hint that lists only the part of each offer that is still to be chosen."""
        offers = self.offers()
        start = 0 if self.value in self._offers else self.value.rfind(" ") + 1
        endings = ", ".join(offer[start:].strip() for offer in offers[:40])
        return f"Tab: {endings}" if offers else "Enter sends it. Esc closes the line."

    def complete_next(self) -> bool:
        """Put in the next completion, and say whether there was another."""
        offers = self.offers()
        if offers in ([], [self.value]):
            return False
        place = offers.index(self.value) + 1 if self.value in offers else 0
        self._offers = offers if len(offers) > 1 else []
        self.put(offers[place % len(offers)])
        return True

    def action_complete(self) -> None:
        if not self.complete_next():
            raise SkipAction
