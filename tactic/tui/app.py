"""The Textual application: which screen is up, and what the terminal can show."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, runtime_checkable

from textual.app import App
from textual.binding import Binding, BindingType

from tactic.tui.direct import keep_colours
from tactic.tui.look import Depth, Look
from tactic.tui.start import Chosen, StartScreen

if TYPE_CHECKING:
    from tactic.editing.document import Document
    from tactic.files.saves import History
    from tactic.lab.sandbox import Sandbox
    from tactic.table.table import Table


class BareApp(App[None], inherit_bindings=False):
    """With none of Textual's own commands, which act on the machine that the app runs on."""

    TITLE = "tactic"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    CSS = "Screen { overflow: hidden; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c,ctrl+q", "quit", priority=True)]

    def __init__(self, *, ascii: bool = False, depth: Depth | None = None) -> None:
        # Native colours reach the terminal as the numbers that they were chosen by.
        super().__init__(ansi_color=True)
        self.theme = "ansi-dark"
        if depth is None:
            rich = self.console.color_system in ("256", "truecolor")
            depth = 0 if self.no_color else 256 if rich else 16
        self.look = Look(depth, ascii or not self.console.encoding.startswith("utf"))
        keep_colours(self)


@runtime_checkable
class Editor(Protocol):
    """A screen with work to lose."""

    @property
    def unsaved(self) -> bool: ...

    def asks_before_quitting(self) -> bool: ...


class TacticApp(BareApp):
    def __init__(
        self,
        table: "Table | None" = None,
        *,
        replay: "History | None" = None,
        sandbox: "Sandbox | None" = None,
        editing: "Sequence[Document[Any]] | None" = None,
        ascii: bool = False,
        depth: Depth | None = None,
        pace: float | None = None,
    ) -> None:
        """With a table, the app is that one fight. Without, it opens on the start screen.

        `editing` has the files that the user may have meant; if it is empty, all are offered.
        It ends with `hosted` set if its table is to be shared.
        """
        super().__init__(ascii=ascii, depth=depth)
        self.table, self.replay, self.sandbox, self.pace = table, replay, sandbox, pace
        self.one_fight, self.hosted, self.editing = table is not None, False, editing

    def on_mount(self) -> None:
        if self.table:
            self._fight(self.table)
        elif self.replay:
            from tactic.tui.replay import ReplayScreen

            self.push_screen(ReplayScreen(self.look, self.replay), lambda _: self.exit())
        elif self.sandbox:
            from tactic.tui.lab.sandbox import SandboxScreen

            self.push_screen(SandboxScreen(self.look, self.sandbox), lambda _: self.exit())
        elif self.editing is not None:
            from tactic.tui.edit.shelf import first_screen

            self.push_screen(first_screen(self.look, self.editing), lambda _: self.exit())
        else:
            self.push_screen(StartScreen(self.look))

    async def action_quit(self) -> None:
        if isinstance(self.screen, Editor) and self.screen.asks_before_quitting():
            return
        unsaved = any(isinstance(screen, Editor) and screen.unsaved for screen in self.screen_stack)
        self.exit(message="Your unsaved changes come back when you next edit it." * unsaved or None)

    def on_chosen(self, message: Chosen) -> None:
        if self.hosted or self.screen is not message.origin:
            message.table.close()
        elif message.hosted:
            self.table, self.hosted = message.table, True
            self.exit()
        else:
            self._fight(message.table)

    def _fight(self, table: "Table") -> None:
        from tactic.table.chair import Chair
        from tactic.table.live import Live
        from tactic.table.pacing import PACE
        from tactic.tui.fight import FightScreen

        self.table, chair = table, Chair(Live(table, PACE if self.pace is None else self.pace))
        bots = self.run_worker(chair.live.attend())

        def show(look: Look | None) -> None:
            if look:
                self.look = look
                self.push_screen(FightScreen(look, chair), show)
                return
            bots.cancel()
            table.close()
            if self.one_fight:
                self.exit()

        show(self.look)
