"""An app in which one person plays fights, each leading to the next if they wish."""

from typing import TYPE_CHECKING

from tactic.core.errors import BadInput
from tactic.storage import folders
from tactic.tui.bare_app import BareApp
from tactic.tui.style.styling import Warnable
from tactic.tui.widgets import timers

if TYPE_CHECKING:
    from tactic.seat.glossary import Glossary
    from tactic.table.table import Table
    from tactic.tui.fight.parts.ending import SequelWanted


class FightingApp(BareApp):
    table: "Table | None" = None
    pace: float | None = None
    # The terms that have been explained to them, from the first fight on.
    glossary: "Glossary | None" = None
    _sequel: "Table | None" = None

    def fight(self, table: "Table") -> None:
        from tactic.seat.glossary import Glossary
        from tactic.table.live.pacing import PACE
        from tactic.table.live.seat_session import SeatSession
        from tactic.table.live.table_runner import TableRunner
        from tactic.tui.fight.screen import FightScreen

        self.table, self.glossary = table, self.glossary or Glossary()
        session = SeatSession(TableRunner(table, PACE if self.pace is None else self.pace))
        bots = self.run_worker(session.live.attend())

        def left(_: None) -> None:
            bots.cancel()
            table.start_saving()
            table.close()
            sequel, self._sequel = self._sequel, None
            if sequel:
                sequel.notices += filter(None, [table.trouble])
                self.fight(sequel)
            else:
                self.after_fighting(table)

        self.push_screen(FightScreen(self.look, session, self.glossary), left)

    def after_fighting(self, table: "Table") -> None:
        if table.trouble:
            self.notice = table.trouble
            timers.after(self, timers.AFTER_THE_FRAME, self._warn)

    def on_sequel_wanted(self, message: "SequelWanted") -> None:
        from tactic.table.sequels import open_sequel

        screen = self.screen
        if screen is message.origin and self.table and isinstance(screen, Warnable):
            try:
                self._sequel = open_sequel(self.table.history, message.sequel)
            except BadInput as error:
                screen.warn(str(error))
            else:
                screen.dismiss()

    def first_fight(self, explained: "Glossary") -> "Table":
        """Open the fight that the demo leads to, without explaining again what it `explained`."""
        from tactic.table.opening import Setup, open_to_play

        self.glossary = explained
        path = folders.bundled("encounter")[folders.INTRODUCTION]
        return open_to_play(str(path), Setup(), None, usual_side=True)
