"""A row of radio buttons, in which Left and Right choose at once."""

from collections.abc import Iterable
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Size
from textual.widgets import RadioButton, RadioSet

from tactic.core.words import printable
from tactic.tui.style.styling import inked
from tactic.tui.widgets.lines import Span


class _Option(RadioButton):
    def render(self) -> Content:
        """Draw it with a mark that is there or not, where Textual's only changes colour."""
        text = f" ({'*' if self.value else ' '}) {self.label.plain} "
        return Content.from_rich_text(inked([Span(text, "key" if self.value else "dim")]))

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return self.render().cell_length


class Picker(RadioSet, inherit_bindings=False):
    """It sends `RadioSet.Changed`. Up and Down are left to the screen."""

    DEFAULT_CSS = """
    Picker, Picker:focus {
        layout: horizontal; height: 1; background: transparent;
        overflow: auto hidden; scrollbar-size: 0 0;
        & > RadioButton { width: auto; background: transparent !important; }
    }
    Picker:focus > RadioButton.-on { background: $paper-picked !important; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space,right", "step(1)", show=False),
        Binding("left", "step(-1)", show=False),
    ]

    def __init__(self, labels: Iterable[str], chosen: int = 0, *, id: str | None = None) -> None:
        self._buttons = [
            _Option(Content(printable(label)), place == chosen)
            for place, label in enumerate(labels)
        ]
        super().__init__(*self._buttons, id=id, compact=True)

    @property
    def chosen(self) -> int:
        return next(place for place, button in enumerate(self._buttons) if button.value)

    def choose(self, place: int) -> None:
        self._buttons[place].value = True
        self._bring_into_view()

    def on_resize(self) -> None:
        self._bring_into_view()

    def _bring_into_view(self) -> None:
        # The old choice is let go of by a message, which has to arrive first.
        self.call_after_refresh(
            lambda: self.scroll_to_widget(self._buttons[self.chosen], animate=False)
        )

    def action_step(self, by: int) -> None:
        self.choose((self.chosen + by) % len(self._buttons))
