"""A form of lines to type in, which shows what they come to at every key."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import ClassVar

from rich.console import Group, RenderableType
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from tactic.core.errors import BadInput
from tactic.tui.style.look import Look
from tactic.tui.style.styling import inked
from tactic.tui.widgets.line_input import LineInput
from tactic.tui.widgets.lines import Span, shorten
from tactic.tui.widgets.page import Page
from tactic.tui.widgets.spans import Words


class TypedFormScreen(Page[str | None]):
    """`first` has each line's label and its text. It ends with what `store` returns, or None."""

    AUTO_FOCUS = "LineInput"
    DEFAULT_CSS = """
    TypedFormScreen {
        #lines { height: auto; max-height: 70%; padding: 0 1; }
        #lines > Horizontal { height: 1; }
        #lines Static { width: 14; color: $ink-dim; text-wrap: nowrap; }
        #lines LineInput { width: 1fr; max-width: 100; background: $paper-panel; }
        #lines Static.-focused { color: $ink-key; }
        #lines LineInput:focus { background: $paper-bar; }
        #verdict { height: 1fr; padding: 0 1; border-top: solid $ink-off; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,enter", "step(1)", priority=True),
        Binding("up,shift+tab", "step(-1)", priority=True),
        Binding("tab", "step(1)"),
        Binding("ctrl+s", "keep"),
        Binding("escape", "cancel"),
    ]

    def __init__(
        self, look: Look, first: Mapping[str, str], what: str, detail: str, keep: str
    ) -> None:
        super().__init__(look)
        self._first, self._warned_of = dict(first), dict(first)
        self.inputs = {
            label: LineInput(partial(self.offers, label), value=text)
            for label, text in first.items()
        }
        self.labels = {label: Static(Content(label)) for label in first}
        self.verdict, self.status = Static(id="verdict"), Words(id="status")
        self.show_title(what, detail)
        self.offer([("Ctrl+S", keep), ("Down", "Next line"), ("Esc", "Cancel")])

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

    def body(self) -> Iterator[Widget]:
        rows = map(Horizontal, self.labels.values(), self.inputs.values())
        yield from (VerticalScroll(*rows, id="lines", can_focus=False), self.verdict, self.status)

    @property
    def _texts(self) -> dict[str, str]:
        return {label: line.value for label, line in self.inputs.items()}

    def _judge(self) -> None:
        try:
            verdict = self.judge(self._texts, max(self.size.width - 2, 20))
        except BadInput as error:
            verdict = Group(*(inked([Span(problem, "bad")]) for problem in error.problems))
        self.verdict.update(verdict, layout=False)
        self._advise()

    def _advise(self, warning: str = "") -> None:
        for label, line in self.inputs.items():
            if line is self.focused:
                offered = Span(line.hint() if line.offers() else "", "dim")
                said = offered, Span(warning or self.hint(label), "warn" if warning else "strong")
                self.status.show(partial(_cut, said))

    def on_resize(self) -> None:
        self._judge()

    def on_input_changed(self) -> None:
        # The lines are judged once, when they have a width, and not as each is first filled in.
        if self.size:
            self._judge()

    def on_descendant_focus(self) -> None:
        for label, line in self.inputs.items():
            self.labels[label].set_class(line is self.focused, "-focused")
        self._advise()

    def action_step(self, by: int) -> None:
        self.focus_next() if by > 0 else self.focus_previous()

    def action_keep(self) -> None:
        try:
            self.dismiss(self.store(self._texts))
        except BadInput as error:
            self._advise(f"Not yet. {error.problems[0]}")

    def action_cancel(self) -> None:
        if self._texts in (self._first, self._warned_of):
            self.dismiss(None)
        else:
            self._warned_of = self._texts
            self._advise("Ctrl+S keeps what you have typed. Esc again discards it.")


def _cut(spans: tuple[Span, ...], width: int) -> list[list[Span]]:
    return [[Span(f" {shorten(span.text, width - 2)}", span.role)] for span in spans]
