"""The application that `tactic` opens: which screen is up."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Protocol, runtime_checkable

from tactic.tui.fighting_app import FightingApp
from tactic.tui.style.look import Depth
from tactic.tui.widgets.messages import Chosen

if TYPE_CHECKING:
    from tactic.editing.files.document import Document
    from tactic.lab.sandbox import Sandbox
    from tactic.storage.saves.history import History
    from tactic.table.table import Table
    from tactic.tui.demo.guided import Ended


@runtime_checkable
class Editor(Protocol):
    """A screen with work to lose."""

    @property
    def unsaved(self) -> bool: ...

    def asks_before_quitting(self) -> bool: ...


class TacticApp(FightingApp):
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
        remember: bool = True,
    ) -> None:
        """Set up the app for the one fight at `table`, or else to open on the start screen.

        `editing` has the files that the user may have meant; if it is empty, all are offered.
        It ends with `hosted` set if its table is to be shared.
        """
        super().__init__(ascii=ascii, depth=depth, remember=remember)
        self.table, self.replay, self.sandbox, self.pace = table, replay, sandbox, pace
        self.one_fight, self.hosted, self.editing = table is not None, False, editing

    def on_mount(self) -> None:
        if self.table:
            self.fight(self.table)
        elif self.replay:
            from tactic.tui.fight.replay import ReplayScreen

            self.push_screen(ReplayScreen(self.look, self.replay), lambda _: self.exit())
        elif self.sandbox:
            from tactic.tui.lab.sandbox import SandboxScreen

            self.push_screen(SandboxScreen(self.look, self.sandbox), lambda _: self.exit())
        elif self.editing is not None:
            from tactic.tui.editors.file_picker import first_screen

            self.push_screen(first_screen(self.look, self.editing), lambda _: self.exit())
        else:
            from tactic.tui.start.screen import StartScreen

            self.push_screen(StartScreen(self.look))

    async def action_quit(self) -> None:
        if isinstance(self.screen, Editor) and self.screen.asks_before_quitting():
            return
        unsaved = any(isinstance(screen, Editor) and screen.unsaved for screen in self.screen_stack)
        message = "Your unsaved changes come back when you next edit it." if unsaved else None
        self.exit(message=message)

    def on_chosen(self, message: Chosen) -> None:
        if self.hosted or self.screen is not message.origin:
            message.table.close()
        elif message.hosted:
            self.table, self.hosted = message.table, True
            self.exit()
        else:
            self.fight(message.table)

    def after_fighting(self, table: "Table") -> None:
        if self.one_fight:
            self.exit()
        else:
            super().after_fighting(table)

    def action_demo(self) -> None:
        """Open the demo's guided fight over the start screen."""
        from secrets import randbits

        from tactic.table.live.pacing import PACE
        from tactic.tui.demo.guided import AGAIN, REAL_FIGHT, GuidedScreen
        from tactic.tui.start.screen import StartScreen

        pace = PACE if self.pace is None else self.pace
        if isinstance(self.screen, StartScreen):
            self.push_screen(GuidedScreen(self.look, randbits(48), pace, (REAL_FIGHT, AGAIN)))

    def on_ended(self, message: "Ended") -> None:
        from tactic.tui.demo.guided import AGAIN, REAL_FIGHT

        if self.screen is message.demo:
            self.pop_screen()
            if message.choice == AGAIN:
                self.action_demo()
            elif message.choice == REAL_FIGHT:
                self.fight(self.first_fight(message.demo.guide.glossary))
