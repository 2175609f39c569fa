"""The page that shows one fighter's whole sheet, steps to the others', and leads to a roll."""

from collections.abc import Callable, Iterator
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import Static

from tactic.core.engine.options import Command
from tactic.core.engine.ruleset import rulings_for
from tactic.core.engine.view import View
from tactic.seat.sheets import sheet_of
from tactic.tui.sheet.layout import sheet_layout
from tactic.tui.sheet.rolling import RollScreen, traits_of
from tactic.tui.style.look import Look
from tactic.tui.style.side_colours import role_in
from tactic.tui.widgets.lines import Span, shorten, spread
from tactic.tui.widgets.reading import ReadingPage, Scroll


class WholeSheetScreen(ReadingPage[Command | None]):
    """It is dismissed with the roll that was picked on it, if any."""

    DEFAULT_CSS = "WholeSheetScreen Scroll { padding-left: 1; scrollbar-gutter: stable; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "step(1)", "Other fighters", key_display="Left/Right"),
        Binding("tab", "step(1)", show=False),
        Binding("left,shift+tab", "step(-1)", show=False),
        Binding("r", "roll", "Roll"),
        Binding("enter,q,$", "close", show=False),
    ]

    def __init__(self, look: Look, view_now: Callable[[], View], name: str) -> None:
        """Set up the page for a fighter. Each step asks `view_now`, since the fight goes on."""
        super().__init__(look)
        self._view_now, self._view, self.who = view_now, view_now(), name
        self.sheet = Static()

    def body(self) -> Iterator[Widget]:
        yield Scroll(self.sheet)

    def on_resize(self) -> None:
        self._show()

    def _show(self) -> None:
        view, width = self._view, self.size.width
        sheet, names = sheet_of(view, self.who), list(view.known.fighters)
        title = [
            Span(f" {shorten(sheet.name, width // 3)}", role_in(view, sheet.side)),
            Span(f"  {shorten(sheet.subtitle, width // 3)}", "strong"),
        ]
        place = f"{shorten(sheet.side, width // 6)}, {names.index(self.who) + 1} of {len(names)} "
        self.title_bar.show(lambda room: [spread(title, [Span(place, "dim")], room)])
        self.sheet.update(sheet_layout(sheet, self.look, max(width - 2, 24)))
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        state, seat = self._view.known, self._view.seat
        can_roll = seat.commands(state.fighters[self.who]) and "roll" in rulings_for(state)
        return can_roll if action == "roll" else super().check_action(action, parameters)

    def action_step(self, by: int) -> None:
        view = self._view_now()
        if names := list(view.known.fighters):
            place = names.index(self.who) + by if self.who in names else 0
            self._view, self.who = view, names[place % len(names)]
            self.scroll.scroll_to(y=0, animate=False, immediate=True)
            self._show()

    def action_roll(self) -> None:
        def picked(roll: Command | None) -> None:
            if roll and self.is_current:
                self.dismiss(roll)

        sheet = sheet_of(self._view, self.who)
        if traits_of(sheet):
            self.app.push_screen(RollScreen(self.look, sheet), picked)
