"""The browser of powers: a search, the list that it finds, and all about the highlighted one."""

from collections.abc import Iterator

from rich.cells import set_cell_size
from rich.console import Group, RenderableType
from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.screen import Screen
from textual.widgets import OptionList, Static

from tactic.core.errors import BadInput
from tactic.core.words import clean
from tactic.editing.powers import Listed, SheetPowers, matching
from tactic.tui.editors.sheet.power_form import PowerFormScreen, described
from tactic.tui.style.look import BAR, PANEL, Look
from tactic.tui.style.styling import inked
from tactic.tui.widgets.lines import Lines, Pressed, Span, button_bar, key_of, shorten, spread
from tactic.tui.widgets.typing_line import TypingLine

_BUTTONS = (
    ("Enter", "Add or remove", "enter"),
    ("Ctrl+N", "Make one", "ctrl+n"),
    ("Ctrl+E", "Change", "ctrl+e"),
    ("Del", "Delete", "delete"),
    ("Esc", "Done", "back"),
)


class _List(OptionList, can_focus=False):
    """The screen hands it each key, as it does to the line that is typed in."""


class PowerBrowserScreen(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = ""
    DEFAULT_CSS = """
    PowerBrowserScreen {
        #strip, #bar, #status { height: 1; }
        _List { height: 1fr; max-height: 100%; border: none; padding: 0; scrollbar-size: 0 0; }
        #about { height: 35%; max-height: 10; padding: 0 1; }
    }
    """

    def __init__(self, look: Look, powers: SheetPowers) -> None:
        super().__init__()
        self.look, self.powers = look, powers
        self.strip, self.bar = Lines(look, "strip", BAR), Lines(look, "bar", BAR)
        self.status, self.message = Lines(look, "status", PANEL), Span("")
        self.search = TypingLine(lambda text: [], "Type a name, a group, a level or any word")
        self.list, self.about = _List(), Static(id="about")
        self._all, self._found = powers.listed(), list[Listed]()
        # Once a search has led to a choice, the next letters typed start another.
        self._found_it = False

    def compose(self) -> ComposeResult:
        yield from (self.strip, self.search, self.list, self.about, self.status, self.bar)

    def on_mount(self) -> None:
        self.search.open()

    def on_resize(self) -> None:
        self._find(self.current.key if self.current else "")

    @property
    def current(self) -> Listed | None:
        return self._found[self.list.highlighted or 0] if self._found else None

    def _find(self, key: str = "") -> None:
        """List what the search finds, and highlight the power of this key, or else the first."""
        self._found = matching(self._all, self.search.value)
        self.list.set_options(self._lines())
        keys = [each.key for each in self._found]
        self.list.highlighted = keys.index(key) if key in keys else 0 if keys else None
        self._redraw()

    def _lines(self) -> Iterator[Content]:
        chosen, brought = self.powers.chosen(), self.powers.brought()
        width = max(min(self.size.width, 110) - 16, 12)
        for power in self._found:
            mark = "x" if power.key in chosen else "+" if power.key in brought else " "
            group = "This sheet's own" if power.own else f"{power.level or ' '} {power.group}"
            shares = (power.passage.title, 0.4), (group, 0.36), (power.price, 0.24)
            cells = [(clean(text), int(width * share)) for text, share in shares]
            line = "".join(set_cell_size(shorten(text, n - 1), n) for text, n in cells)
            narrated = "narrated" * ("narrated" in power.passage.facts)
            yield Content(f" [{mark}] {line}{narrated}")

    def _redraw(self) -> None:
        width, power = self.size.width, self.current
        counts = f"{len(self._found)} of {len(self._all)}; {len(self.powers.chosen())} chosen "
        self.strip.show([spread([Span(" Powers ", "key")], [Span(counts, "dim")], width)])
        about: RenderableType = inked([Span("Nothing has those words. Ctrl+N makes a power.")])
        if power:
            about = described(power, self.look, width - 2)
        rule = inked([Span(self.look.glyphs("─" * (width - 2)), "off")])
        self.about.update(Group(rule, about))
        self.status.show([[Span(f" {shorten(self.message.text, width - 2)}", self.message.role)]])
        self.bar.show([button_bar(_BUTTONS)])

    def _act(self, key: str) -> None:
        page, power = max(self.list.size.height - 1, 1), self.current
        steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page}
        if key == "escape" and self.search.value and not self._found_it:
            self.search.open()
            self._find(power.key if power else "")
        elif key in ("escape", "back"):
            self.dismiss()
        elif key == "ctrl+n":
            self._open_form(None)
        elif power is None:
            return
        elif key in steps:
            row = (self.list.highlighted or 0) + steps[key]
            self.list.highlighted = max(min(row, len(self._found) - 1), 0)
        elif key == "enter":
            self.powers.toggle(power.key)
            self._found_it = True
            self._find(power.key)
        elif key == "ctrl+e":
            self._open_form(power)
        elif key == "delete":
            self.powers.remove(power.key)
            self._all, self.message = self.powers.listed(), Span("Ctrl+Z on the sheet undoes it.")
            self._find()

    def _open_form(self, power: Listed | None) -> None:
        def stored(key: str | None) -> None:
            if key:
                self._all = self.powers.listed()
                self.search.open()
                self._find(key)

        self.app.push_screen(PowerFormScreen(self.look, self.powers, power), stored)

    def _press(self, key: str) -> None:
        self.message = Span("")
        try:
            if self.is_current:
                self._act(key)
        except BadInput as error:
            self.message = Span(" ".join(error.problems), "bad")
        self._redraw()

    def on_key(self, event: events.Key) -> None:
        if event.is_printable or event.key in ("backspace", "ctrl+w", "ctrl+u", "left", "right"):
            if self._found_it and event.is_printable:
                self.search.open()
            self._found_it = False
            self.search.press(event)
            self._find()
        else:
            self._press(key_of(event))

    def on_paste(self, event: events.Paste) -> None:
        self.search.insert_text(event.text)
        self._find()

    def on_pressed(self, message: Pressed) -> None:
        if not message.hover:
            self._press(message.action)

    def on_option_list_option_selected(self) -> None:
        """Show a power that is clicked. Enter or its button then adds it."""
        self._redraw()
