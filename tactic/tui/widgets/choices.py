"""Textual's list, with lines made of spans and headings between them."""

from collections.abc import Callable, Iterable
from typing import ClassVar, Generic, TypeVar

from rich.cells import cell_len
from textual import events
from textual.binding import BindingType
from textual.css.styles import RulesMap
from textual.reactive import reactive
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tactic.tui.style.look import Look
from tactic.tui.style.widget_theme import is_picked
from tactic.tui.widgets.lines import Line, Pressed, Span, heading, shorten, spread, width_of
from tactic.tui.widgets.spans import strip_of

T = TypeVar("T")
# Lays out a line, given its width and whether it is highlighted.
LineOf = Callable[[int, bool], Line]
_MARGIN = 3


def labelled(label: str, note: Line, width: int, picked: bool) -> Line:
    """Lay out the usual line of a list: a label, cut if it must be, and a note at the far end."""
    text = shorten(label, max(width - width_of(note) - bool(note), 4))
    line = [Span(text, "strong" if picked else "text")]
    return spread(line, note, width) if note else line


def columns(texts: Iterable[str], most: int) -> int:
    """Return the width of a column that holds the texts, up to a limit."""
    return min(max(map(cell_len, texts), default=0), most)


class _OneLine(Visual):
    def __init__(self, line_of: LineOf) -> None:
        self._line_of = line_of

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        return [strip_of(self._line_of(width, is_picked(style.background)), width, style)]

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return 1


class Choices(OptionList, Generic[T], inherit_bindings=False):
    """A list of `items`. `line_of` lays one out, given its width and whether it is highlighted.

    With `click_twice`, a first click only highlights a line. With `follows_mouse`, the highlight
    goes to the line under the pointer. A click on a span that has an action sends that instead.
    """

    DEFAULT_CSS = """
    Choices, Choices:focus { height: 1fr; border: none; padding: 0; background: transparent; }
    """
    # Without those for scrolling sideways, which would hide a screen's own Left and Right.
    BINDINGS: ClassVar[list[BindingType]] = OptionList.BINDINGS
    # Textual would repaint the whole list at each move, which is ten kilobytes over ssh.
    highlighted: reactive[int | None] = reactive(None, repaint=False)

    def __init__(
        self,
        look: Look,
        line_of: Callable[[T, int, bool], Line],
        *,
        click_twice: bool = False,
        id: str | None = None,
    ) -> None:
        super().__init__(id=id, markup=False)
        self.look, self._line_of, self._click_twice = look, line_of, click_twice
        self.follows_mouse = self.auto_links = False
        self.items: list[T] = []
        # Each item's place among the options, which include the headings.
        self._places: list[int] = []

    def restyle(self, look: Look) -> None:
        self.look = look
        self.redraw()

    def redraw(self) -> None:
        """Lay every line out again, since what the items say has changed."""
        if self.options:
            # Replacing any one line makes Textual forget how it drew them all.
            self.replace_option_prompt_at_index(0, self.options[0].prompt)

    def show(
        self,
        items: Iterable[T],
        group_of: Callable[[T], str | Span] = lambda item: "",
        row: int = 0,
    ) -> None:
        """List other items, each group under its heading, and highlight the one at `row`."""
        self.items, self._places = list(items), []
        options, scrolled = list[Option](), self.scroll_y
        group: str | Span = ""
        for item in self.items:
            if group != (group := group_of(item)):
                options.append(self._heading(group))
            self._places.append(len(options))
            options.append(self._option(item))
        self.set_options(options).refresh()
        self.scroll_y = scrolled
        self.row = row

    def _heading(self, title: str | Span) -> Option:
        def line(width: int, picked: bool) -> Line:
            if isinstance(title, Span):
                return [Span(f" {shorten(title.text, width - 2)}", title.role)]
            return heading(title, self.look, width) if title else ()

        return Option(_OneLine(line), disabled=True)

    def _option(self, item: T) -> Option:
        def line(width: int, picked: bool) -> Line:
            mark = Span(self.look.glyphs(" ▸ " if picked else "   "), "key")
            return [mark, *self._line_of(item, width - _MARGIN - 1, picked)]

        return Option(_OneLine(line))

    @property
    def row(self) -> int:
        """Return the highlighted item's place among the items."""
        return self._places.index(self.highlighted) if self.highlighted in self._places else 0

    @row.setter
    def row(self, row: int) -> None:
        if self.items:
            self.highlighted = self._places[max(min(row, len(self.items) - 1), 0)]

    @property
    def current(self) -> T | None:
        return self.items[self.row] if self.items else None

    def scroll_to_highlight(self, top: bool = False) -> None:
        """Bring the highlighted line into view, with its heading if it is the first under one."""
        super().scroll_to_highlight(top)
        above = (self.highlighted or 0) - 1
        if 0 <= above < self.scroll_y and self.size.height > 1 and self.options[above].disabled:
            self.scroll_to(y=above, animate=False, immediate=True)

    def _watch_highlighted(self, old: int | None, new: int | None) -> None:
        for line in (old, new):
            if line is not None:
                self.refresh_line(line)

    def on_resize(self) -> None:
        self.call_later(self.scroll_to_highlight)

    def row_at(self, event: events.MouseEvent) -> int | None:
        """Return the place of the item under the mouse, if there is one."""
        option = event.style.meta.get("option")
        return self._places.index(option) if option in self._places else None

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.follows_mouse and (row := self.row_at(event)) is not None:
            event.prevent_default()
            self.row = row

    def on_click(self, event: events.Click) -> None:
        row, action = self.row_at(event), event.style.meta.get("action")
        # A right click goes back, and the second of a double click may be for lines that are gone.
        if event.button != 1 or row is None:
            event.prevent_default()
        elif action or (self._click_twice and row != self.row):
            event.prevent_default()
            self.row = row
            if action:
                self.post_message(Pressed(action))
