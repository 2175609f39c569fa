"""The browser of powers: a search, the list that it finds, and all about the highlighted one."""

from collections.abc import Callable, Iterator
from typing import ClassVar

from rich.cells import set_cell_size
from textual import events
from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import Static

from tactic.core.errors import BadInput
from tactic.core.words import clean
from tactic.editing.sheet.powers import Listed, SheetPowers, matching
from tactic.tui.editors.sheet.power_form import PowerFormScreen, described
from tactic.tui.style.look import Look
from tactic.tui.style.styling import inked
from tactic.tui.widgets.choices import Choices
from tactic.tui.widgets.lines import Line, Span, shorten
from tactic.tui.widgets.page import Page
from tactic.tui.widgets.searchable import Finder, Searchable

_BUTTONS = (
    ("Enter", "Add or remove"),
    ("Ctrl+N", "Make one"),
    ("Ctrl+E", "Change"),
    ("Del", "Delete"),
    ("Esc", "Done"),
)
_SHARES = (0.4, 0.36, 0.24)


def _cells(texts: tuple[str, str, str], width: int) -> list[str]:
    widths = (int(max(min(width, 106) - 12, 12) * share) for share in _SHARES)
    return [
        set_cell_size(shorten(clean(text), n - 1), n) for text, n in zip(texts, widths, strict=True)
    ]


class PowerBrowserScreen(Page[None]):
    AUTO_FOCUS = "Finder"
    DEFAULT_CSS = """
    PowerBrowserScreen {
        Searchable { background: $paper-panel; }
        Choices { scrollbar-gutter: stable; }
        #about { height: 35%; max-height: 10; padding: 0 1; border-top: solid $ink-off; }
        #said { height: 1; padding: 0 1; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "toggle_power", priority=True),
        Binding("ctrl+n", "write(False)"),
        Binding("ctrl+e", "write(True)", priority=True),
        Binding("delete", "delete", priority=True),
        Binding("escape", "back"),
    ]

    def __init__(self, look: Look, powers: SheetPowers) -> None:
        super().__init__(look)
        self.powers, self._all = powers, powers.listed()
        self.search = Finder("a name, a group, a level or any word")
        self.list = Choices(look, self._line, click_twice=True)
        self.about, self.said = Static(id="about"), Static(id="said")
        self._marks: dict[str, str] = {}
        self.offer(_BUTTONS)

    def body(self) -> Iterator[Widget]:
        searchable = Searchable(self.search, self.list, headed=True)
        titles = ("Power", "Level and group", "Price")
        searchable.heading.show(lambda w: [[Span(" " * 7 + "".join(_cells(titles, w - 5)), "dim")]])
        yield from (searchable, self.about, self.said)

    def on_mount(self) -> None:
        self._find()

    def _line(self, power: Listed, width: int, picked: bool) -> Line:
        mark = self._marks.get(power.key, " ")
        group = "This sheet's own" if power.own else f"{power.level or ' '} {power.group}"
        title, *facts = _cells((power.passage.title, group, power.price), width)
        narrated = "narrated" * ("narrated" in power.passage.facts)
        return [
            Span(f"[{mark}] ", "dim" if mark == " " else "key"),
            Span(title, "strong" if picked else "text"),
            Span("".join(facts) + narrated, "dim"),
        ]

    def _find(self, key: str = "") -> None:
        """List what the search finds, and highlight the power of this key, or else the first."""
        found, chosen = matching(self._all, self.search.value), self.powers.chosen()
        self._marks = dict.fromkeys(self.powers.brought(), "+") | dict.fromkeys(chosen, "x")
        self.list.show(found, row=next((n for n, each in enumerate(found) if each.key == key), 0))
        counts = f"{len(found)} of {len(self._all)}; {len(chosen)} chosen "
        self.show_title("Powers", right=[Span(counts, "dim")])
        self._describe()

    def _find_afresh(self, key: str) -> None:
        with self.search.prevent(Finder.Changed):
            self.search.clear()
        self._find(key)

    def _describe(self) -> None:
        nothing = inked([Span("Nothing has those words. Ctrl+N makes a power.")])
        power, width = self.list.current, max(self.size.width - 2, 20)
        self.about.update(described(power, self.look, width) if power else nothing, layout=False)

    def _say(self, text: str, role: str = "text") -> None:
        self.said.update(inked([Span(text, role)]), layout=False)

    def on_resize(self) -> None:
        self._describe()

    def on_option_list_option_highlighted(self) -> None:
        self._describe()

    def on_input_changed(self) -> None:
        self._say("")
        self._find()

    def on_paste(self, event: events.Paste) -> None:
        self.search.replace(event.text, *self.search.selection)

    def on_option_list_option_selected(self) -> None:
        self.action_toggle_power()

    def _changed(self, change: Callable[[str], object]) -> bool:
        """Do something to the highlighted power, and say whether it was done."""
        try:
            if self._key:
                change(self._key)
        except BadInput as error:
            self._say(" ".join(error.problems), "bad")
            return False
        return bool(self._key)

    @property
    def _key(self) -> str:
        return self.list.current.key if self.list.current else ""

    def action_toggle_power(self) -> None:
        if self._changed(self.powers.toggle):
            # The next letters typed start another search.
            self.search.select_all()
            self._find(self._key)

    def action_back(self) -> None:
        if self.search.value and not self.search.selected_text:
            self._find_afresh(self._key)
        else:
            self.action_close()

    def action_delete(self) -> None:
        if self._changed(self.powers.remove):
            self._all = self.powers.listed()
            self._say("Ctrl+Z on the sheet undoes it.")
            self._find()

    def action_write(self, from_this: bool) -> None:
        def stored(key: str | None) -> None:
            if key:
                self._all = self.powers.listed()
                self._find_afresh(key)

        if self.list.current or not from_this:
            start = self.list.current if from_this else None
            self.app.push_screen(PowerFormScreen(self.look, self.powers, start), stored)
