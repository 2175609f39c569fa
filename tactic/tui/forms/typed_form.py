"""A form of lines to type in, which shows what they come to at every key."""

from collections.abc import Mapping

from rich.console import Group, RenderableType
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.screen import Screen
from textual.widgets import Static

from tactic.core.errors import BadInput
from tactic.tui.style.look import BAR, PANEL, Look
from tactic.tui.style.styling import inked
from tactic.tui.widgets.lines import Lines, Pressed, Span, button_bar, shorten
from tactic.tui.widgets.typing_line import TypingLine

_STEPS = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1, "enter": 1}
# The screen's lines that are kept for the bars and the verdict.
_RESERVED = 7


class TypedFormScreen(Screen[str | None], inherit_bindings=False):
    """`first` has each line's label and its text. It ends with what `store` returns, or None."""

    AUTO_FOCUS = ""
    DEFAULT_CSS = """
    TypedFormScreen {
        #strip, #bar, Horizontal { height: 1; }
        #status { height: 1; }
        Horizontal > Lines { width: 14; }
        TypingLine { width: 1fr; }
        #verdict { height: 1fr; padding: 0 1; }
    }
    """

    def __init__(
        self, look: Look, first: Mapping[str, str], what: str, detail: str, keep: str
    ) -> None:
        super().__init__()
        self.look, self._first, self.names = look, dict(first), list(first)
        self._heading, self._keep = [Span(f" {what} ", "key"), Span(f" {detail}", "dim")], keep
        self.strip, self.bar = Lines(look, "strip", BAR), Lines(look, "bar", BAR)
        self.status, self.verdict = Lines(look, "status", PANEL), Static(id="verdict")
        self.labels = [Lines(look, None) for _ in first]
        self.inputs = [TypingLine(self._offers_here, "") for _ in first]
        self._rows = list(map(Horizontal, self.labels, self.inputs))
        self.row, self._warned = 0, False

    def hint(self, label: str) -> str:
        raise NotImplementedError

    def judge(self, texts: dict[str, str], width: int) -> RenderableType:
        """Lay out what the lines come to. Raises BadInput."""
        raise NotImplementedError

    def store(self, texts: dict[str, str]) -> str:
        """Keep what the lines come to. Raises BadInput."""
        raise NotImplementedError

    def offers(self, label: str, text: str) -> list[str]:
        """List the whole lines that Tab goes round. With none, it goes to the next line."""
        return []

    def _offers_here(self, text: str) -> list[str]:
        return self.offers(self.names[self.row], text)

    def compose(self) -> ComposeResult:
        yield from (self.strip, *self._rows, self.verdict, self.status, self.bar)

    def on_mount(self) -> None:
        for text, line in zip(self._first.values(), self.inputs, strict=True):
            line.open(text)

    def on_resize(self) -> None:
        self._redraw()

    @property
    def _texts(self) -> dict[str, str]:
        return {name: line.value for name, line in zip(self.names, self.inputs, strict=True)}

    def _redraw(self, warning: str = "") -> None:
        look, width, room = self.look, self.size.width, max(self.size.height - _RESERVED, 1)
        top = max(min(self.row - room // 2, len(self.names) - room), 0)
        for row, (name, label) in enumerate(zip(self.names, self.labels, strict=True)):
            self.inputs[row].has_focus = here = row == self.row
            self._rows[row].display = top <= row < top + room
            text = f"{look.glyphs(' ▸ ') if here else '   '}{shorten(name, 11):<11}"
            label.show([[Span(text, "key" if here else "dim", f"row {row}")]])
        try:
            verdict = self.judge(self._texts, width - 2)
        except BadInput as error:
            verdict = Group(*(inked([Span(problem, "bad")]) for problem in error.problems))
        rule = inked([Span(look.glyphs("─" * (width - 2)), "off")])
        self.verdict.update(Group(*self._offered(width - 2), rule, verdict))
        self.strip.show([self._heading])
        hint = f" {shorten(warning or self.hint(self.names[self.row]), width - 2)}"
        self.status.show([[Span(hint, "warn" if warning else "strong")]])
        buttons = [("Ctrl+S", self._keep, "ctrl+s"), ("Up", "", "up")]
        buttons += [("Down", "Another line", "down"), ("Esc", "Cancel", "escape")]
        self.bar.show([button_bar(buttons)])

    def _offered(self, width: int) -> list[RenderableType]:
        line = self.inputs[self.row]
        return [inked([Span(shorten(line.hint(), width), "dim")])] if line.offers() else []

    def _press(self, key: str) -> None:
        warned, self._warned, warning = self._warned, False, ""
        if not self.is_current:
            return
        if key in _STEPS:
            self.row = (self.row + _STEPS[key]) % len(self.names)
        elif key.startswith("row "):
            self.row = int(key.removeprefix("row "))
        elif key == "ctrl+s":
            try:
                self.dismiss(self.store(self._texts))
                return
            except BadInput as error:
                warning = f"Not yet. {error.problems[0]}"
        elif key in ("escape", "back"):
            if warned or self._texts == self._first:
                self.dismiss(None)
                return
            self._warned, warning = True, "Ctrl+S keeps what you have typed. Esc again discards it."
        self._redraw(warning)

    def on_key(self, event: events.Key) -> None:
        line = self.inputs[self.row]
        completes = event.key == "tab" and line.offers() not in ([], [line.value])
        if completes or event.key not in _STEPS:
            line.press(event)
        self._press("" if completes else event.key)

    def on_paste(self, event: events.Paste) -> None:
        self.inputs[self.row].insert_text(event.text)
        self._press("")

    def on_pressed(self, message: Pressed) -> None:
        if not message.hover:
            self._press(message.action)

    def on_click(self, event: events.Click) -> None:
        if event.widget in self.inputs:
            self._press(f"row {self.inputs.index(event.widget)}")
