"""The end of a fight on the screen: when its recap shows, and what is offered after it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from textual.geometry import Size
from textual.message import Message
from textual.widget import Widget

from tactic.storage.saves.history import History, scene_start
from tactic.table.live.seat_session import SeatSession
from tactic.tui.style.keys import Keymap

if TYPE_CHECKING:
    from tactic.tui.fight.parts.recap_panel import Offer, RecapPanel

_OFFERS = {
    "rematch": ("r", "Rematch"),
    "other_side": ("o", "Other side"),
    "next_fight": ("n", "Next fight"),
    "replay": ("p", "Replay"),
}
# With fewer rows than this left over, the board gives its place to the recap.
_LEAST_BOARD = 14


class SequelWanted(Message):
    """The fight on the `origin` screen is to be followed by one of `table/sequels.py`."""

    def __init__(self, origin: Widget, sequel: str) -> None:
        super().__init__()
        self.origin, self.sequel = origin, sequel


class Ending:
    """It puts the recap under the `board`, or in its place. Only somebody `alone` gets sequels."""

    def __init__(self, session: SeatSession, board: Widget, *, alone: bool) -> None:
        self.session, self.board, self.alone = session, board, alone
        self.panel: RecapPanel | None = None
        self.put_away = False

    @property
    def is_shown(self) -> bool:
        return self.panel is not None and self.panel.display

    def offers(self, keys: Keymap) -> list["Offer"]:
        from tactic.table.sequels import sequels_of

        actions: Sequence[str] = sequels_of(self.session.table.history) if self.alone else ()
        # A replay shows every secret, and at a shared table the story may go on.
        replay = ["replay"] * (self.alone or self.session.seat.storyteller)
        return [
            ("".join(keys.spare(_OFFERS[action][0])), _OFFERS[action][1], action)
            for action in (*actions, *replay)
        ]

    def show(self, keys: Keymap, room: Size, *, wanted: bool) -> None:
        """Show or hide the recap, which shares this room with the board."""
        view = self.session.view()
        self.put_away &= bool(view.known.result)
        wanted = wanted and bool(view.known.result) and not self.put_away
        # A ruling may change a finished fight.
        old = self.panel
        if old and (
            old.view is not view or (old.offers, old.width) != (self.offers(keys), room.width)
        ):
            old.remove()
            self.panel = None
        if wanted and self.panel is None:
            self._open(keys, room.width)
        beside = False
        if self.panel:
            beside = room.height - self.panel.wanted_height >= _LEAST_BOARD
            self.panel.display = wanted
            # Textual lays the whole screen out again whenever a height is cleared.
            if beside or self.panel.styles.inline.has_rule("height"):
                self.panel.styles.height = self.panel.wanted_height if beside else None
        self.board.display = beside or not wanted

    def _open(self, keys: Keymap, width: int) -> None:
        from tactic.core.engine.view import view
        from tactic.seat.recap import recap
        from tactic.tui.fight.parts.recap_panel import RecapPanel

        session, past = self.session, self.session.table.history.past
        start, last = scene_start(past), session.view()
        summary = recap(view(past[start].state, session.seat), last, session.events(start))
        self.panel = RecapPanel(last, summary, self.offers(keys), width)
        assert isinstance(self.board.parent, Widget)
        self.board.parent.mount(self.panel, after=self.board)

    def history(self) -> History:
        """Return the moments of the scene that has ended, for a replay."""
        past = self.session.table.history.past
        return History(past[scene_start(past) :])
