"""The page that waits for an action's new key, and lists those that are free."""

import string
from collections.abc import Callable, Iterator
from functools import partial

from textual import events
from textual.widget import Widget

from tactic.tui.style.keys import shown
from tactic.tui.style.look import Look
from tactic.tui.widgets.lines import Line, Pressed, Span, key_of, paragraphs
from tactic.tui.widgets.page import Page
from tactic.tui.widgets.reading import Scroll
from tactic.tui.widgets.spans import Words

OFFERED = (*string.ascii_letters, *string.punctuation, " ", *(f"f{n}" for n in range(1, 13)))


class KeyScreen(Page[None]):
    """`bind` is given the key, or None for the usual one, and returns any reason why not."""

    def __init__(
        self, look: Look, label: str, free: list[str], bind: Callable[[str | None], str]
    ) -> None:
        super().__init__(look)
        self._label, self._free, self._bind = label, free, bind
        self.status = Words(id="status")
        self.show_title("Settings", f"The key for {label}")
        self.offer([("Del", "The usual key"), ("Esc", "Keep it")])

    def body(self) -> Iterator[Widget]:
        yield from (Scroll(Words(self._lay_out)), self.status)

    def _lay_out(self, width: int) -> list[Line]:
        cells = [Span(f"{shown(key):^5} ", "key", f"key {key}") for key in self._free]
        across = max((width - 2) // 6, 1)
        rows = ([Span(" "), *cells[n : n + across]] for n in range(0, len(cells), across))
        ask = Span(f" Press the new key for {self._label}, or click one that is free.", "strong")
        return [(), [ask], (), *rows]

    def _take(self, key: str | None) -> None:
        if why_not := self._bind(key):
            self.status.show(partial(paragraphs, [Span(why_not, "bad")]))
        else:
            self.action_close()

    def on_key(self, event: events.Key) -> None:
        if event.key == "escape":
            self.action_close()
        else:
            self._take(None if event.key in ("delete", "backspace") else key_of(event))

    def on_pressed(self, message: Pressed) -> None:
        if message.action.startswith("key "):
            self._take(message.action.removeprefix("key "))
