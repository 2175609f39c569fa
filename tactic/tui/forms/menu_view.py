"""The widget that shows a `Menu`."""

from collections.abc import Callable

from rich.cells import cell_len

from tactic.tui.forms.menus import Menu, Row
from tactic.tui.style.look import Look
from tactic.tui.widgets.choices import Choices, columns, labelled
from tactic.tui.widgets.lines import Line, Span, heading, shorten, width_of
from tactic.tui.widgets.searchable import Finder, Searchable

_WIDEST_KEY = 8


class MenuView(Searchable[Row]):
    """A click on a row's dots or arrows is a `Pressed` of "dot N", "left" or "right"."""

    DEFAULT_CSS = "MenuView { background: $paper-panel; }"

    def __init__(self, look: Look, moved: Callable[[], object]) -> None:
        super().__init__(Finder("just type", self._spares), Choices(look, self._line))
        self.menu: Menu | None = None
        self._moved = moved
        self._listed: list[Row] = []
        self._key_width = 0

    async def action_in_list(self, action: str) -> None:
        await super().action_in_list(action)
        # The list's own message comes after a frame, and the status would wait for the next one.
        self._moved()

    def _spares(self, key: str) -> bool:
        return self.menu is None or not self.menu.searches_for(key)

    def show(self, menu: Menu | None) -> None:
        """Bring the widgets up to date with a menu, or hide them if there is none."""
        another, self.menu, self.display = menu is not self.menu, menu, menu is not None
        if menu is None:
            return
        if another:
            self.heading.show(lambda width: [heading(menu.title, self.list.look, width)])
            self.search_line.visible, self.list.scroll_y = not menu.hotkeys, 0
        if self.finder.value != menu.wanted:
            self.finder.put(menu.wanted)
        if menu.rows is not self._listed:
            self._listed = menu.rows
            self._key_width = columns((row.key for row in menu.rows), _WIDEST_KEY)
            self.list.show(menu.rows, lambda row: "" if menu.wanted else row.group, menu.row)
        self.list.row = menu.row

    def _line(self, row: Row, width: int, picked: bool) -> Line:
        glyphs, role = self.list.look.glyphs, "key" if row.marked else "dim"
        key = [Span(f"{row.key:<{self._key_width}} ", "key")] if row.key else []
        width -= width_of(key)
        note: list[Span] = []
        if row.rate and row.value.isdecimal():
            dots = (glyphs("●" if n <= int(row.value) else "○") for n in range(1, row.dots + 1))
            note += (Span(dot, role, f"dot {n}") for n, dot in enumerate(dots, 1))
        # In a form, every value leaves room for the arrows, so that they all line up.
        margin = "  " if self.menu and self.menu.stays else ""
        spare = width - width_of(note) - len(margin) - (3 if row.nudge else 1)
        value = shorten(row.value, max(spare - cell_len(row.label), min(spare // 3, 12)))
        if row.nudge and picked:
            less, more = Span(glyphs(" ◂"), "key", "left"), Span(glyphs(" ▸"), "key", "right")
            note += [less, Span(f" {value:>2}", role), more]
        elif value:
            note.append(Span(f"   {value:>2}  " if row.nudge else value + margin, role))
        return [*key, *labelled(row.label, note, width, picked)]
