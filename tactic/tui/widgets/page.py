"""What the screens of menus, forms and text share: a title, a footer of keys, and a way back."""

from collections.abc import Iterator
from typing import Generic, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Footer

from tactic.tui.style.look import Look
from tactic.tui.widgets.lines import Line, Span, shorten, spread, width_of
from tactic.tui.widgets.spans import Words

R = TypeVar("R")


class Page(Screen[R], Generic[R], inherit_bindings=False):
    """The footer lists its bindings, and a click on one presses the key. A right click is Esc."""

    DEFAULT_CSS = """
    Page > #title { height: 1; background: $paper-bar; }
    Page > #status { height: 2; background: $paper-panel; }
    """

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.look, self._title_bar = look, Words(id="title")

    def body(self) -> Iterator[Widget]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield from (self._title_bar, *self.body(), Footer(compact=True))

    def restyle(self, look: Look) -> None:
        self.look = look

    def show_title(self, title: str, detail: str = "", right: Line = ()) -> None:
        def lay_out(width: int) -> list[Line]:
            name = Span(f" {shorten(title, width - width_of(right) - 3)} ", "key")
            room = width - width_of([name, *right]) - 2
            return [spread([name, Span(f" {shorten(detail, room)}", "dim")], right, width)]

        self._title_bar.show(lay_out)

    def action_close(self) -> None:
        if self.is_current:
            self.dismiss()

    def on_click(self, event: events.Click) -> None:
        if event.button == 3:
            self.app.simulate_key("escape")
