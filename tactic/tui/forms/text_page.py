"""A page of text to write or to read: a sheet's notes, a stat block, an import's report."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import TextArea

from tactic.core.errors import BadInput
from tactic.tui.style.look import Look
from tactic.tui.widgets.lines import Span, paragraphs
from tactic.tui.widgets.page import Page
from tactic.tui.widgets.spans import Words


class TextScreen(Page[None]):
    """Esc hands the text to `take`, so that nothing typed is lost. Without one, it is only read.

    If `take` refuses it, the page stays and says why, and a second Esc gives it up.
    """

    AUTO_FOCUS = "TextArea"
    DEFAULT_CSS = """
    TextScreen { TextArea, TextArea:focus { height: 1fr; border: none; padding: 0 1; } }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "finish", "Done", key_display="Esc"),
        # Enter gets here only from a page that cannot be written on.
        Binding("ctrl+s,enter", "finish", show=False),
    ]

    def __init__(
        self,
        look: Look,
        title: str,
        advice: str,
        text: str = "",
        take: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__(look)
        self._take, self._refused, self.status = take, text, Words(id="status")
        self.area = TextArea(
            text, read_only=not take, show_cursor=bool(take), highlight_cursor_line=False
        )
        # A blinking cursor would write to an idle terminal.
        self.area.cursor_blink = False
        self.show_title(title)
        self._say(Span(advice, "strong"))

    def body(self) -> Iterator[Widget]:
        yield from (self.area, self.status)

    def on_mount(self) -> None:
        if self._take:
            self.area.move_cursor(self.area.document.end)

    def _say(self, said: Span) -> None:
        self.status.show(partial(paragraphs, [said]))

    def action_finish(self) -> None:
        try:
            if self._take and self.area.text != self._refused:
                self._take(self.area.text)
        except BadInput as error:
            self._refused = self.area.text
            self._say(Span(f"Esc again gives it up. {' '.join(error.problems)}", "bad"))
        else:
            self.action_close()
