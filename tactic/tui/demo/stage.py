"""What the demo's screens share: a board with a caption, on which things are shown in turn."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.screen import Screen

from tactic.core.engine.events import Event
from tactic.core.engine.view import View
from tactic.table.live.pacing import PACE
from tactic.tui.board.animation_player import Reel
from tactic.tui.board.board_view import BoardView
from tactic.tui.board.scene import Scene
from tactic.tui.style.look import BAR, PANEL, Look
from tactic.tui.widgets.dice_tray import CANCELLED, Throw, tray
from tactic.tui.widgets.lines import Line, Lines, Span, wrap


class Stage(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = ""
    DEFAULT_CSS = """
    Stage #top, Stage #bar { height: 1; }
    Stage #board { width: 1fr; height: 1fr; }
    Stage #side { width: 26; }
    Stage #caption { height: 6; }
    """

    def __init__(self, look: Look, view: View, pace: float) -> None:
        super().__init__()
        self.look, self.pace = look, pace
        self.board, self.reel = BoardView(look, Scene(view)), Reel(self, self.redraw)
        self.top, self.bar = Lines(look, "top", BAR), Lines(look, "bar", BAR)
        self.side, self.caption = Lines(look, "side", PANEL), Lines(look, "caption", PANEL)

    def compose(self) -> ComposeResult:
        yield from (self.top, Horizontal(self.board, self.side), self.caption, self.bar)

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        raise NotImplementedError

    def animate_beat(self, before: View, after: View, events: list[Event]) -> None:
        self.reel.play(before, after, events, self.pace * self.look.animated)

    def stretched(self, seconds: float) -> float:
        return seconds * self.pace / PACE

    def show_frame(self) -> bool:
        """Show the animation's current frame, and say whether its dice took the caption's place."""
        if frame := self.reel.frame:
            self.board.show(frame.scene, -1, frame.path, frame.banner)
        if frame and frame.dice:
            self.caption.show(tray(frame.dice, *self.caption.size))
        return bool(frame and frame.dice)

    def say(self, *parts: tuple[str, str], rolls: Sequence[Event] = ()) -> None:
        """Show texts, each given with its role, and any rolls in the caption.

        The first text gives way if there is no room for all.
        """
        lines: list[Line] = [
            [Span(f" {text}", role)]
            for words, role in parts
            for text in wrap(words, max(self.size.width - 2, 10))
            if text
        ]
        height = max(self.caption.size.height, 1)
        lines = lines[-height:]
        room = height - len(lines)
        dice = tray([Throw(roll, CANCELLED) for roll in rolls], self.size.width, room)
        # A roll's title is no use without its dice.
        self.caption.show(lines + dice * (room > 1))
