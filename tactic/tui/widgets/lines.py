"""Lines of styled, clickable text. Nothing in them is ever read as markup."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tactic.core.record import record
from tactic.core.words import printable
from tactic.tui.style.look import PAPER, Look
from tactic.tui.terminal.textual_internals import overwrite
from tactic.tui.widgets.canvas import difference


@record
class Span:
    """Clicking it sends its `action`."""

    text: str
    role: str = "text"
    action: str = ""
    picked: bool = False


Line = Sequence[Span]


def width_of(line: Line) -> int:
    return sum(cell_len(span.text) for span in line)


def shorten(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, max(width - 2, 0)) + ".."


def spread(left: Line, right: Line, width: int) -> list[Span]:
    """Join two parts into one line, with `right` against the far edge."""
    gap = " " * max(width - width_of(left) - width_of(right), 1)
    return [*left, replace(left[-1], text=gap) if left else Span(gap), *right]


def heading(text: str, look: Look, width: int) -> Line:
    text = shorten(text, width - 4)
    return [Span(f" {text} ", "dim"), Span(look.glyphs("─" * (width - cell_len(text) - 3)), "off")]


def button_bar(buttons: Iterable[tuple[str, str, str]], gap: int = 2) -> Line:
    """Lay out buttons on one line.

    Each button is a key, a label and the action that both stand for.
    """
    spans = [Span(" ")]
    for key, label, action in buttons:
        spans += [
            Span(key, "key", action),
            Span(f" {label}{' ' * gap}" if label else "/", "dim", action),
        ]
    return spans


@lru_cache(maxsize=1024)
def wrap(text: str, width: int, indent: str = "") -> Sequence[str]:
    """Wrap text to a width in screen cells, which `textwrap` does not count."""
    lines = [""]
    room = max(width - len(indent), 2)
    for word in (piece for whole in text.split() for piece in chop_cells(whole, room)):
        if lines[-1] and cell_len(lines[-1]) + 1 + cell_len(word) > width:
            lines.append(indent + word)
        else:
            lines[-1] += (" " if lines[-1] else "") + word
    return lines


def paragraphs(spans: Iterable[Span], width: int) -> list[Line]:
    """Wrap each span as a paragraph, with a margin on both sides. An empty one takes no line."""
    parts = ((part, span.role) for span in spans for part in wrap(span.text, width - 2))
    return [[Span(f" {part}", role)] for part, role in parts if part]


def section(title: str, text: str, rows: Iterable[tuple[str, str]], width: int) -> list[Line]:
    """Lay out a part of a page: its title, a paragraph, and a table of two columns."""
    lines: list[Line] = [[Span(f" {title}", "strong")], *paragraphs([Span(text)], width)]
    rows = list(rows)
    column = min(max((len(left) for left, _ in rows), default=0) + 2, width // 3)
    for left, right in rows:
        if len(left) >= column:
            lines.append([Span(f"  {left}", "key")])
            left = ""
        for row, part in enumerate(wrap(right, width - column - 3)):
            lines.append([Span(f"  {left * (not row):<{column}}", "key"), Span(part)])
    return [*lines, ()]


def key_of(event: events.Key) -> str:
    """Return the character that a key press types, or else the key's name."""
    typed = event.character if event.is_printable else None
    # A click on the footer sends a key by its name alone.
    return typed or (" " if event.key == "space" else event.key)


class Pressed(Message):
    """A click on a span, or with `hover`, the mouse passing over it."""

    def __init__(self, action: str, *, hover: bool = False, dragged: bool = False) -> None:
        super().__init__()
        self.action, self.hover, self.dragged = action, hover, dragged


class Lines(Widget):
    """Repaints only the spans that changed. Longer content scrolls with the wheel."""

    def __init__(self, look: Look, id: str | None, paper: int = PAPER) -> None:
        super().__init__(id=id)
        self.look, self.paper = look, paper
        self.lines: list[Line] = []
        self.top = 0

    def restyle(self, look: Look) -> None:
        self.look = look
        self.refresh()

    def show(self, lines: Iterable[Line]) -> None:
        room, height = self.size
        old, self.lines = [self._line(y) for y in range(height)], list(lines)
        pieces = []
        for y, was in enumerate(old):
            if was != (now := self._line(y)):
                left, width, codes = difference(self._strip(was, room), self._strip(now, room))
                pieces += [(Region(left, y, width, 1), codes)] * bool(width)
        overwrite(self, pieces)

    def render_lines(self, crop: Region) -> list[Strip]:
        room = self.size.width
        return [self._strip(self._line(y), room).crop(crop.x, crop.right) for y in crop.line_range]

    def slide(self, rows: int) -> None:
        top = max(min(self.top + rows, len(self.lines) - self.size.height), 0)
        if top != self.top:
            self.top = top
            self.refresh()

    def _line(self, y: int) -> Line:
        return self.lines[self.top + y] if 0 <= self.top + y < len(self.lines) else ()

    def render_line(self, y: int) -> Strip:
        return self._strip(self._line(y), self.size.width)

    def _strip(self, spans: Line, width: int) -> Strip:
        pen = self.look.pen
        strip = Strip(
            Segment(printable(s.text), pen(s.role, self.paper, picked=s.picked)) for s in spans
        )
        return strip.adjust_cell_length(width, pen("text", self.paper))

    def _action_at(self, event: events.MouseEvent) -> str:
        x = event.x
        for span in self._line(event.y):
            x -= cell_len(span.text)
            if x < 0:
                return span.action
        return ""

    def on_click(self, event: events.Click) -> None:
        if action := "back" if event.button == 3 else self._action_at(event):
            self.post_message(Pressed(action))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if action := self._action_at(event):
            self.post_message(Pressed(action, hover=True, dragged=bool(event.button)))

    def on_mouse_scroll_up(self) -> None:
        self.slide(-2)

    def on_mouse_scroll_down(self) -> None:
        self.slide(2)


class FittedLines(Lines):
    """Lines that their screen lays out, and so must lay out again when their room changes."""

    class Resized(Message):
        pass

    def on_resize(self) -> None:
        self.post_message(self.Resized())
