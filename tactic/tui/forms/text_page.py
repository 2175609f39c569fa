"""A page of text to write or to read: a sheet's notes, a stat block, an import's report."""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import TextArea

from tactic.core.errors import BadInput
from tactic.tui.fight.status import status_lines
from tactic.tui.style.look import BAR, PANEL, Look
from tactic.tui.widgets.lines import Lines, Pressed, Span, button_bar


class TextScreen(Screen[None], inherit_bindings=False):
    """Esc hands the text to `take`, so that nothing typed is lost. Without one, it is only read.

    If `take` refuses it, the page stays and says why, and a second Esc gives it up.
    """

    AUTO_FOCUS = "TextArea"
    DEFAULT_CSS = """
    TextScreen {
        #strip, #bar { height: 1; }
        #status { height: 2; }
        TextArea, TextArea:focus { height: 1fr; border: none; padding: 0 1; scrollbar-size: 0 0; }
    }
    """

    def __init__(
        self,
        look: Look,
        title: str,
        advice: str,
        text: str = "",
        take: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__()
        self._title, self._advice, self._take = title, advice, take
        self.strip, self.bar = Lines(look, "strip", BAR), Lines(look, "bar", BAR)
        self.status, self._refused = Lines(look, "status", PANEL), text
        self.area = TextArea(
            text, read_only=not take, show_cursor=bool(take), highlight_cursor_line=False
        )
        # A blinking cursor would write to an idle terminal.
        self.area.cursor_blink = False

    def compose(self) -> ComposeResult:
        yield from (self.strip, self.area, self.status, self.bar)

    def on_mount(self) -> None:
        if self._take:
            self.area.move_cursor(self.area.document.end)

    def on_resize(self) -> None:
        self.strip.show([[Span(f" {self._title} ", "key")]])
        self.status.show(status_lines(Span(self._advice, "strong"), Span(""), self.size.width))
        self.bar.show([button_bar([("Esc", "Done", "escape")])])

    def _finish(self) -> None:
        try:
            if self._take and self.area.text != self._refused:
                self._take(self.area.text)
        except BadInput as error:
            self._refused = self.area.text
            refusal = Span(f"Esc again gives it up. {' '.join(error.problems)}", "bad")
            self.status.show(status_lines(refusal, Span(""), self.size.width))
        else:
            self.dismiss()

    def on_key(self, event: events.Key) -> None:
        done = event.key in ("escape", "ctrl+s") or (event.key == "enter" and not self._take)
        if done and self.is_current:
            self._finish()

    def on_pressed(self, message: Pressed) -> None:
        if not message.hover and self.is_current:
            self._finish()
