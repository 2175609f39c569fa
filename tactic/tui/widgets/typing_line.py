"""The command line: a text field with completion and a memory of earlier lines."""

from collections.abc import Callable

from textual import events
from textual.widgets import Input

from tactic.core.words import printable

# Room for a public key.
LONGEST_LINE = 1000
_EDITS: dict[str, Callable[[Input], None]] = {
    "left": Input.action_cursor_left,
    "right": Input.action_cursor_right,
    "ctrl+left": Input.action_cursor_left_word,
    "ctrl+right": Input.action_cursor_right_word,
    **dict.fromkeys(("home", "ctrl+a"), Input.action_home),
    **dict.fromkeys(("end", "ctrl+e"), Input.action_end),
    "backspace": Input.action_delete_left,
    **dict.fromkeys(("delete", "ctrl+d"), Input.action_delete_right),
    "ctrl+w": Input.action_delete_left_word,
    "ctrl+u": Input.action_delete_left_all,
    "ctrl+k": Input.action_delete_right_all,
}


class TypingLine(Input, can_focus=False):
    """The screen hands it each key: through Textual's focus, a burst of keys loses its order."""

    DEFAULT_CSS = """
    TypingLine, TypingLine:focus { height: 1; border: none; padding: 0 1; display: none; }
    """

    def __init__(
        self, complete: Callable[[str], list[str]], placeholder: str = "Type a command"
    ) -> None:
        super().__init__(placeholder=placeholder)
        # A blinking cursor would write to an idle terminal.
        self.cursor_blink = False
        self.complete = complete
        self.earlier: list[str] = []
        self._recalled = 0
        self._offers: list[str] = []

    def open(self, start: str = "") -> None:
        self._recalled, self._offers = 0, []
        self._put(start)
        self.display = self.has_focus = True

    def close(self) -> None:
        self.display = False

    def insert_text(self, text: str) -> None:
        self.insert_text_at_cursor(printable(text[: max(LONGEST_LINE - len(self.value), 0)]))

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

    def press(self, event: events.Key) -> None:
        if event.is_printable and event.character:
            self.insert_text(event.character)
        elif event.key in _EDITS:
            _EDITS[event.key](self)
        elif event.key == "tab" and (offers := self.offers()):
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
