"""The Textual application: which screen is up, and what the terminal can show."""

from typing import TYPE_CHECKING, ClassVar

from textual.app import App
from textual.binding import Binding, BindingType

from tactic.tui.look import Depth, Look
from tactic.tui.start import Chosen, StartScreen

if TYPE_CHECKING:
    from tactic.files.saves import History
    from tactic.table.table import Table

PACE = 0.45


class TacticApp(App[None], inherit_bindings=False):
    TITLE = "tactic"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    CSS = "Screen { overflow: hidden; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c,ctrl+q", "quit", priority=True)]

    def __init__(
        self,
        table: "Table | None" = None,
        *,
        replay: "History | None" = None,
        ascii: bool = False,
        depth: Depth | None = None,
        pace: float = PACE,
    ) -> None:
        """With a table, the app is that one fight. Without, it opens on the start screen."""
        # Native colours reach the terminal as the numbers that they were chosen by.
        super().__init__(ansi_color=True)
        self.theme = "ansi-dark"
        self.table, self.replay, self.pace = table, replay, pace
        self.one_fight = table is not None
        if depth is None:
            rich = self.console.color_system in ("256", "truecolor")
            depth = 0 if self.no_color else 256 if rich else 16
        self.look = Look(depth, ascii or not self.console.encoding.startswith("utf"))

    def on_mount(self) -> None:
        if self.table:
            self._fight(self.table)
        elif self.replay:
            from tactic.tui.replay import ReplayScreen

            self.push_screen(ReplayScreen(self.look, self.replay))
        else:
            self.push_screen(StartScreen(self.look))

    def on_chosen(self, message: Chosen) -> None:
        if isinstance(self.screen, StartScreen):
            self._fight(message.table)
        else:
            message.table.close()

    def _fight(self, table: "Table") -> None:
        from tactic.tui.fight import FightScreen

        self.table = table
        self.push_screen(FightScreen(self.look, table, self.pace), self._left)

    def _left(self, _: None) -> None:
        if self.table:
            self.table.close()
        if self.one_fight:
            self.exit()
