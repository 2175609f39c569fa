"""The command line: a text field with completion and a memory of earlier lines."""

from collections.abc import Callable

from textual import events
from textual.widgets import Input

from tactic.tui.widgets.line_input import Completer, LineInput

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


class TypingLine(LineInput, can_focus=False):
    """It never has the focus: the fight's screen hands it each key."""

    DEFAULT_CSS = "TypingLine { display: none; }"

    def __init__(self, complete: Completer, placeholder: str = "Type a command") -> None:
        super().__init__(complete, placeholder)
        self.earlier: list[str] = []
        self._recalled = 0

    def open(self, start: str = "") -> None:
        self._recalled, self._offers = 0, []
        self.put(start)
        self.display = self.has_focus = True

    def close(self) -> None:
        self.display = False

    def insert_text(self, text: str) -> None:
        self.insert_text_at_cursor(text)

    def press(self, event: events.Key) -> None:
        if event.is_printable and event.character:
            self.insert_text(event.character)
        elif event.key in _EDITS:
            _EDITS[event.key](self)
        elif event.key == "tab":
            self.complete_next()
        elif event.key in ("up", "down"):
            step = 1 if event.key == "up" else -1
            self._recalled = min(max(self._recalled + step, 0), len(self.earlier))
            self.put(self.earlier[-self._recalled] if self._recalled else "")
