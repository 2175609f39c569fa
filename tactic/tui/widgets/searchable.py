"""A list under a line to search it. The line has the focus, and the arrows move in the list."""

from collections.abc import Callable
from typing import ClassVar, Generic, TypeVar

from textual import events
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from tactic.tui.widgets.choices import Choices
from tactic.tui.widgets.line_input import LineInput
from tactic.tui.widgets.spans import Words

T = TypeVar("T")
_LIST_KEYS = {
    "up": "cursor_up",
    "down": "cursor_down",
    "pageup": "page_up",
    "pagedown": "page_down",
    "home": "first",
    "end": "last",
}


class Finder(LineInput):
    """It leaves to its screen every paste, and each character that it `spares`."""

    FOCUS_ON_CLICK = False

    def __init__(self, placeholder: str, spares: Callable[[str], bool] = lambda key: False) -> None:
        super().__init__(placeholder=placeholder)
        self._spares = spares

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and self._spares(event.character or ""):
            event.prevent_default()

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()


class Searchable(Vertical, Generic[T], can_focus=True):
    """Its screen hears `Input.Changed` and the list's messages, and says what is listed."""

    FOCUS_ON_CLICK = False
    DEFAULT_CSS = """
    Searchable {
        & > Words, & > Horizontal { height: 1; }
        & > Horizontal > Static { width: auto; padding-left: 1; color: $ink-dim; }
        Finder { width: 1fr; }
        Finder > .input--placeholder { text-style: not dim; color: $ink-off; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(key, f"in_list('{action}')", show=False, priority=True)
        for key, action in _LIST_KEYS.items()
    ]

    def __init__(self, finder: Finder, choices: Choices[T], *, headed: bool = False) -> None:
        """Set up the list. The `heading` is above the search, or if `headed`, above the list."""
        self.heading, self.finder, self.list = Words(), finder, choices
        self.search_line = Horizontal(Static("Find:"), finder)
        choices.can_focus = False
        above = (self.search_line, self.heading) if headed else (self.heading, self.search_line)
        super().__init__(*above, choices)

    async def action_in_list(self, action: str) -> None:
        await self.list.run_action(action)
