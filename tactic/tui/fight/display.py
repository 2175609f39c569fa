"""What the fight screen shows: the board and its panels, kept up with the table."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.message import Message
from textual.screen import Screen

from tactic.core.engine.events import Event
from tactic.seat.glossary import Glossary
from tactic.seat.goals import goals_of
from tactic.table.commands.completion import completions
from tactic.table.live.seat_session import Request, SeatSession
from tactic.tui.board.animation_player import Reel
from tactic.tui.board.board_view import BoardView
from tactic.tui.fight.choosing.chooser import Verdict
from tactic.tui.fight.controls import Controls
from tactic.tui.fight.parts import panels, status
from tactic.tui.fight.parts.coach import Coach
from tactic.tui.fight.parts.ending import Ending
from tactic.tui.fight.parts.log import RecentLog
from tactic.tui.fight.parts.lookout import Lookout
from tactic.tui.fight.parts.room import Room, share_out
from tactic.tui.fight.parts.side_panel import SidePanel
from tactic.tui.style.keys import KEYS, Key, keys_for
from tactic.tui.style.look import BAR, PANEL, Look
from tactic.tui.widgets import timers
from tactic.tui.widgets.lines import (
    Line,
    Lines,
    Span,
    shorten,
)
from tactic.tui.widgets.typing_line import TypingLine

T = TypeVar("T")

# The log under the board goes back so many commands.
_RECENT = 100
# Tab goes round so many endings at most. Typing more of the line narrows them.
_MOST_OFFERS = 200
_WIDEST_PLANS = 56


class Stirred(Message, bubble=False):
    """Something has changed at the table. No other call may cross from one screen to another."""


class FightDisplay(Screen[None], inherit_bindings=False):
    """It is the controls' `Surface`. `FightScreen` adds the keys and the mouse."""

    AUTO_FOCUS = ""
    DEFAULT_CSS = panels.LAYOUT
    keys: Sequence[Key] = KEYS
    alone = True
    # The rows that the strip, the status lines and the bars take.
    bar_rows = 4

    def __init__(self, look: Look, session: SeatSession, glossary: Glossary | None = None) -> None:
        """Set up the screen. What the `glossary` has explained is not explained again."""
        super().__init__()
        self.look, self.session = look, session
        self.controls = controls = Controls(session, self, look.keys)
        self._stirred = self._restaged = False
        self._shown: object = None
        self._bar_shown: object = None
        self._log: Sequence[Event] = ()
        self._talk: Sequence[Event] = ()
        self.board = BoardView(look, controls.chooser.scene)
        self.recent, self.lookout = RecentLog(look), Lookout(self, self.redraw)
        self.reel, self._staged = Reel(self, self.redraw), controls.chooser.view
        self.strip, self.side = Lines(look, "strip", BAR), SidePanel(look)
        self.status, self.bar = Lines(look, "status", PANEL), Lines(look, "bar", BAR)
        self.goal = Lines(look, "goal", PANEL)
        self.coach = Coach(glossary or Glossary())
        self.goal.display = bool(controls.chooser.view.known.scene.goals)
        self.column = Vertical(self.board, self.recent)
        self.ending = Ending(session, self.board, alone=self.alone)
        self.typing = TypingLine(
            lambda text: completions(
                controls.chooser.view, text, session.commands_of() | session.rulings(), _MOST_OFFERS
            )
        )

    def compose(self) -> ComposeResult:
        yield from (self.strip, self.goal)
        with Horizontal():
            yield from (self.column, self.side)
        yield from (self.status, self.bar, self.typing)

    def on_mount(self) -> None:
        self.session.wake = self._wake
        self.controls.catch_up(own=True)
        # Timed from now, it would often be due before the screen had been laid out.
        self.call_after_refresh(timers.after, self, timers.AFTER_THE_FRAME, self._finish_opening)

    def on_unmount(self) -> None:
        # A fight that is stopped before that timer has run is saved all the same.
        self.session.table.start_saving()

    def _wake(self) -> None:
        if not self._stirred:
            self._stirred = self.post_message(Stirred())

    def on_stirred(self) -> None:
        self._stirred = False
        if self.session.behind:
            self._show_talk()
        else:
            self.controls.catch_up()

    def _show_talk(self) -> None:
        """Show what has been said, without waiting for this screen's turn to repaint."""
        self._talk = self.session.unread_talk()
        self.recent.follow([*self._log, *self._talk])
        if self._talk and (self.recent.throws or self.recent.forecast):
            self.controls.message = Span(self._talk[-1].text)
            self.redraw()

    def _finish_opening(self) -> None:
        # The first frame waits neither for a bot nor for the disk: the save starts with all so far.
        self.controls.start_advising()
        self.session.table.start_saving()
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def on_fitted_lines_resized(self) -> None:
        self.redraw()

    def restyle(self, look: Look) -> None:
        self.look = look
        self.controls.rebind(look.keys)
        self._shown = None
        self.redraw()

    def warn(self, notice: str) -> None:
        self.controls.message = Span(notice, "warn")
        self.redraw()

    @property
    def is_typing(self) -> bool:
        return self.typing.display

    @property
    def is_animating(self) -> bool:
        return self.reel.frame is not None

    def look_at(self, cell: int) -> None:
        self.board.bring_into_view(cell)

    def restage(self) -> None:
        self._restaged, self._shown = True, None
        self.reel.skip()
        self.board.restage(self.controls.chooser.scene)
        self.board.bring_into_view(self.controls.cursor, centre=True)

    def start_typing(self, start: str) -> None:
        self.bar.display, self.controls.offered = False, ""
        self.typing.open(start)

    def caught_up(self, news: list[Event], *, summoned: bool) -> None:
        self._log = self.session.events(max(len(self.session.table.history.past) - _RECENT, 0))
        self._talk = ()
        self.coach.follow(self.session.view(), self.controls.home.prompt, news, self.look)
        before, self._staged = self._staged, self.session.view()
        restaged, self._restaged = self._restaged, False
        undone = not news and before is not self._staged and self.session.table.history.undone
        if restaged or undone:
            self.reel.skip()
        elif self.look.animated and not self.session.live.hurry.is_set():
            self.reel.play(before, self._staged, news, self.session.live.pace)
        self.redraw()

    def think(self, thought: Callable[[], T], then: Callable[[T], None]) -> None:
        """Work out `thought` in a thread, and hand its result to `then`.

        Other screens go on meanwhile, but this one's keys wait for it.
        """

        async def finish() -> None:
            then(await asyncio.to_thread(thought))
            self.redraw()

        self.call_next(finish)

    def prepare(self, request: Request, then: Callable[[], object]) -> None:
        """Work a request out in a thread before `then` makes it. This screen's keys wait."""

        async def finish() -> None:
            async with self.session.prepared(request):
                then()
            self.redraw()

        self.call_next(finish)

    def pings(self) -> Iterable[int]:
        return ()

    def _share_out(self) -> Room:
        """Size the log and the side panel. It is by the app's size, which is known first."""
        view, plans, size = self.controls.chooser.view, self.controls.plans, self.app.size
        bars = self.bar_rows + bool(goals_of(view))
        wants_line = self.coach.wants_line(view, self.look)
        room = share_out(size - (0, bars), view.known.board.grid, wants_line=wants_line)
        if plans.are_shown or plans.are_watched:
            room = room._replace(side=max(min(size.width // 2, _WIDEST_PLANS), room.side))
        self.recent.styles.height, self.side.styles.width = room.log, room.side
        return room

    def redraw(self) -> None:
        controls, width = self.controls, self.size.width
        has_line = self._share_out().has_spare_line
        chooser, cursor, row = controls.chooser, controls.cursor, controls.row
        verdict = chooser.verdict(cursor)
        forecast = self.lookout.prospect(chooser, verdict, row, cursor)
        verdict = replace(verdict, text=forecast.text) if forecast and forecast.text else verdict
        danger = self.lookout.danger(chooser, verdict, cursor)
        pointed = chooser.scene.tokens.get(cursor)
        banner = "" if chooser.nested else status.ending(chooser.view)
        if frame := self.reel.frame:
            # In peace, others walk about while this player is choosing where to go.
            shown_at = cursor if chooser.at_peace else -1
            self.board.show(frame.scene, shown_at, frame.path, frame.banner, self.pings())
        else:
            path = chooser.path(verdict, row) or controls.trail
            lines = danger.lines if danger and danger.cell == cursor and not pointed else ()
            self.board.show(chooser.scene, cursor, path, banner, self.pings(), lines)
        if not self._ending_waits:
            self.recent.follow([*self._log, *self._talk] if self._talk else self._log)
        has_footnote = self.recent.size.width and not (has_line or forecast or frame)
        note = (
            self.coach.footnote(chooser, self.look, self.recent.size.width) if has_footnote else ()
        )
        self.recent.explain(forecast, frame.dice if frame else (), pointed, note)
        # Most cursor moves change neither the strip nor the side panel.
        shown = chooser, pointed, forecast, danger, row, self.size, self.side.size
        # The panel would give away how the dice are going to fall.
        if self._shown != shown and not (frame and self._shown and not chooser.title):
            self._shown = shown
            strip = panels.round_strip(chooser.view, self.look, width)
            strip, goal = self.coach.top_lines(chooser, strip, self.look, width, has_line=has_line)
            self.strip.show([strip])
            self.goal.display = bool(goal)
            self.goal.show([goal])
            side = panels.side_panel(
                chooser, cursor, row, forecast, self.look, self.side.size, danger
            )
            self.side.show(side, chooser, row)
        room = self.column.size - (0, self.recent.size.height)
        self.ending.show(self.look.keys, room, wanted=not (chooser.nested or self._ending_waits))
        self.status.show(self._status_lines(verdict))
        self._show_bar(width)

    def _show_bar(self, width: int) -> None:
        seat, trouble = self.session.seat, self.session.trouble
        if self._bar_shown == (shown := (seat, trouble, self.keys, self.look, width)):
            return
        self._bar_shown = shown
        keys = self.look.keys.in_force(key for key in keys_for(seat, self.keys) if key.button)
        warning = [Span(f" Warning! {trouble}", "bad")]
        self.bar.show([warning if trouble else panels.bottom_bar(keys, width)])

    def _status_lines(self, verdict: Verdict) -> list[Line]:
        controls, width = self.controls, self.size.width
        chooser, message = controls.chooser, controls.message
        question = chooser.prompt.text if chooser.prompt else ""
        hint = status.news(chooser, verdict, controls.row, controls.cursor)
        advice = Span(status.advice(chooser, verdict, controls.row), "strong")
        if self.typing.display:
            advice = Span(self.typing.hint(), "dim")
            if question and chooser.typed_answer:
                hint = Span(f"{question} Give the successes, or every face.")
            elif chooser.side_question:
                hint = Span(question)
        elif self._ending_waits:
            hint, advice = Span(""), Span("Any key hurries.", "strong")
        elif chooser.view.known.result:
            # The ways to go on matter more now than what is under the cursor.
            hint = Span(shorten(hint.text, width - 2), hint.role)
        elif controls.plans.are_watched:
            asked = [n for n in chooser.view.waiting if self.session.table.seated.get(n)]
            doing = f"Waiting for {', '.join(asked)}." if asked else "The plans go ahead."
            advice = Span(f"{doing} Esc halts. Enter hurries.", "strong")
        elif question and advice.text.startswith(question) and not (message.text or verdict.text):
            return status.hint_and_question(hint, question, advice, width)
        if_cut = f"{self.look.keys['log']} shows all." if message is controls.story else ""
        return status.status_lines(message if message.text else hint, advice, width, if_cut)

    @property
    def _ending_waits(self) -> bool:
        """Say whether the fight is over, but the blow that ended it is still being shown."""
        return bool(self.reel.frame and self.controls.chooser.view.known.result)

    def do(self, action: str, key: str = "") -> None:
        """Carry out a named action: here if it concerns the widgets, or else in the controls."""
        name = f"do_{action}"
        if method := getattr(self, name, None) or getattr(self.controls, name, None):
            method(key)
