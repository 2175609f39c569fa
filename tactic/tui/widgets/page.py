"""What the screens of menus, forms and text share: a title, a footer of keys, and a way back."""

from collections.abc import Iterator, Sequence
from typing import Generic, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Footer

from tactic.tui.style.look import Look
from tactic.tui.widgets.lines import Line, Lines, Pressed, Span, shorten, spread, width_of
from tactic.tui.widgets.spans import Words
from tactic.tui.widgets.too_small_notice import NEEDED

R = TypeVar("R")
# Each is a key as it is shown, such as "s" or "Ctrl+Z", and its label.
Buttons = Sequence[tuple[str, str]]
_NAMES = {"Esc": "escape", "Del": "delete", "PgUp": "pageup", "PgDn": "pagedown"}


class Page(Screen[R], Generic[R], inherit_bindings=False):
    """The footer lists its bindings, and a click on one presses the key. A right click is Esc."""

    DEFAULT_CSS = """
    Page > #title { height: 1; background: $paper-bar; }
    Page > #status { height: 2; background: $paper-panel; }
    """

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.look, self.title_bar = look, Words(id="title")
        self._offered: Buttons | None = None

    def body(self) -> Iterator[Widget]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield from (self.title_bar, *self.body(), Footer(compact=True))

    def restyle(self, look: Look) -> None:
        self.look = look

    def show_title(self, title: str, detail: str = "", right: Line = ()) -> None:
        def lay_out(width: int) -> list[Line]:
            name = Span(f" {shorten(title, width - width_of(right) - 3)} ", "key")
            room = width - width_of([name, *right]) - 2
            return [spread([name, Span(f" {shorten(detail, room)}", "dim")], right, width)]

        self.title_bar.show(lay_out)

    def offer(self, buttons: Buttons) -> None:
        """List these keys in the footer instead. Where room is short, middle ones are left out."""
        buttons, room = list(buttons), self.size.width or NEEDED.width
        while len(buttons) > 2 and sum(len(key + label) + 3 for key, label in buttons) > room + 1:
            del buttons[-3]
        if buttons != self._offered:
            self._offered = buttons
            self.refresh_bindings()

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        if self._offered is None:
            return super().active_bindings
        bindings = (
            Binding(_key_named(shown), shown, label, key_display=shown)
            for shown, label in self._offered
        )
        return {each.key: ActiveBinding(self, each, True) for each in bindings}

    def action_close(self) -> None:
        if self.is_current:
            self.dismiss()

    def on_click(self, event: events.Click) -> None:
        # What paints itself sends a `Pressed` instead, since on a map it may be the end of a drag.
        painted = isinstance(event.widget, Lines) or (event.widget and event.widget.id == "board")
        if event.button == 3 and not painted:
            self.go_back()

    def on_pressed(self, message: Pressed) -> None:
        if message.action == "back":
            self.go_back()

    def go_back(self) -> None:
        self.app.simulate_key("escape")


def _key_named(shown: str) -> str:
    return _NAMES.get(shown) or (shown.lower() if len(shown) > 1 else shown)
