"""The command line: a text field with completion and a memory of earlier lines."""

from collections.abc import Callable

from textual import events
from textual.widgets import Input


class TypingLine(Input):
    DEFAULT_CSS = """
    TypingLine, TypingLine:focus { height: 1; border: none; padding: 0 1; display: none; }
    TypingLine > .input--cursor {
        text-style: reverse; color: ansi_default; background: ansi_default;
    }
    """

    def __init__(self, complete: Callable[[str], list[str]]) -> None:
        super().__init__(max_length=300, select_on_focus=False, placeholder="Type a command")
        # A blinking cursor would write to an idle terminal.
        self.cursor_blink = False
        self.complete = complete
        self.earlier: list[str] = []
        self._recalled = 0
        self._offers: list[str] = []

    def open(self, start: str = "") -> None:
        self._recalled, self._offers = 0, []
        self._put(start)
        self.display = True
        self.screen.set_focus(self)

    def close(self) -> None:
        self.display = False
        self.screen.set_focus(None)

    def offers(self) -> list[str]:
        """While Tab is going round them, the list stays the one that it started on."""
        return self._offers if self.value in self._offers else self.complete(self.value)

    def hint(self) -> str:
        """Only the part of each offer that is still to be chosen."""
        offers = self.offers()
        start = 0 if self.value in self._offers else self.value.rfind(" ") + 1
        endings = ", ".join(offer[start:].strip() for offer in offers[:40])
        return f"Tab: {endings}" if offers else "Enter sends it. Esc closes the line."

    def on_key(self, event: events.Key) -> None:
        if event.key == "tab" and (offers := self.offers()):
            place = offers.index(self.value) + 1 if self.value in offers else 0
            self._offers = offers if len(offers) > 1 else []
            self._put(offers[place % len(offers)])
        elif event.key in ("up", "down"):
            step = 1 if event.key == "up" else -1
            self._recalled = min(max(self._recalled + step, 0), len(self.earlier))
            self._put(self.earlier[-self._recalled] if self._recalled else "")

    def _put(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(text)
