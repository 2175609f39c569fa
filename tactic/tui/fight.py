"""The fight screen: lays out the board and its panels, and passes input to the controls."""

import asyncio
from contextlib import suppress

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widgets import Input

from tactic.core.view import seen_events
from tactic.table.completion import completions
from tactic.table.table import Table
from tactic.tui import panels, status
from tactic.tui.board import BoardView, Pointed
from tactic.tui.controls import Controls
from tactic.tui.help import HelpScreen
from tactic.tui.keys import ACTION_OF
from tactic.tui.lines import AFTER_THE_FRAME, Lines, Pressed, Span
from tactic.tui.log import LogScreen, RecentLog
from tactic.tui.look import BAR, PANEL, Look
from tactic.tui.tools import Tool
from tactic.tui.typing_line import TypingLine

_TYPED_KEYS = {"help": "help", "quit": "leave", "exit": "leave", "save": "save", "log": "log"}


class FightScreen(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = ""
    DEFAULT_CSS = panels.LAYOUT

    def __init__(self, look: Look, table: Table, pace: float) -> None:
        """`pace` is the pause, in seconds, in which to take in each thing that a bot does."""
        super().__init__()
        self.look, self.table, self.pace = look, table, pace
        self.controls = controls = Controls(table, self)
        self._warned = False
        self._shown: object = None
        self.board = BoardView(look, controls.chooser.scene)
        self.recent = RecentLog(look)
        self.strip, self.side = Lines(look, "strip", BAR), Lines(look, "side", PANEL)
        self.status, self.bar = Lines(look, "status", PANEL), Lines(look, "bar", BAR)
        self.typing = TypingLine(
            lambda text: completions(controls.chooser.view, text, table.rulings(controls.seat))
        )

    def compose(self) -> ComposeResult:
        yield self.strip
        with Horizontal():
            yield Vertical(self.board, self.recent)
            yield self.side
        yield from (self.status, self.bar, self.typing)

    def on_mount(self) -> None:
        self.controls.catch_up()
        self.run_worker(self._attend())
        # The first frame need not wait for the disk: the save starts with all that has happened.
        self.set_timer(AFTER_THE_FRAME, self._start_saving)

    def _start_saving(self) -> None:
        self.table.start_saving()
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def look_at(self, cell: int) -> None:
        self.board.bring_into_view(cell)

    def start_typing(self, start: str) -> None:
        self.bar.display, self.controls.offered = False, ""
        self.typing.open(start)

    def caught_up(self) -> None:
        self.recent.follow(self.table.events(self.controls.seat))
        self.redraw()

    def redraw(self) -> None:
        controls, width = self.controls, self.size.width
        chooser, cursor, row = controls.chooser, controls.cursor, controls.row
        verdict = chooser.verdict(cursor)
        banner = "" if chooser.nested else status.ending(chooser.view)
        self.board.show(chooser.scene, cursor, verdict.path or controls.trail, banner)
        forecast = chooser.forecast(verdict, row)
        self.recent.explain(forecast)
        # Most cursor moves change neither the strip nor the side panel.
        shown = chooser, chooser.scene.tokens.get(cursor), forecast, row, self.size, self.side.size
        if self._shown != shown:
            self._shown = shown
            self.strip.show([panels.round_strip(chooser.view, self.look, width)])
            side = panels.side_panel(chooser, cursor, row, forecast, self.look, self.side.size)
            self.side.show(side)
        first = status.news(chooser, verdict, row, cursor)
        second = Span(status.advice(chooser, verdict, row), "strong")
        if self.typing.display:
            second = Span(self.typing.hint(), "dim")
            if chooser.prompt and chooser.typed_answer:
                first = Span(f"{chooser.prompt.text} Give the successes, or every face.")
        first = controls.message if controls.message.text else first
        self.status.show(status.status_lines(first, second, width))
        warning = [Span(f" Warning! {self.table.trouble}", "bad")]
        self.bar.show([warning if self.table.trouble else panels.bottom_bar(width)])

    async def _attend(self) -> None:
        """Play the bots, and pass the prompts that leave nothing to decide."""
        table = self.table
        while True:
            self.controls.changed.clear()
            state = table.state
            # Bots wait while a tool is open.
            if isinstance(self.controls.chooser, Tool) or not (
                name := table.deputy.unattended(state)
            ):
                await self.controls.changed.wait()
                continue
            if table.deputy.instructed(state) == name:
                await self._pause()
                command = await asyncio.to_thread(table.deputy.answer, state, name)
            else:
                command = table.deputy.answer(state, name)
            if table.state is state and not isinstance(self.controls.chooser, Tool):
                self.controls.catch_up(table.submit(command, automatic=True))

    async def _pause(self) -> None:
        """Long enough to read what was just logged."""
        latest = seen_events(self.table.history.past[-1].events, self.controls.seat)
        lines = sum(not event.minor for event in latest)
        if self.controls.chooser.prompt is None and lines and self.pace:
            self.controls.hurry.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self.controls.hurry.wait(), self.pace * min(lines, 3))

    def _do(self, action: str, key: str = "") -> None:
        """What concerns the widgets is done here, and the rest by the controls."""
        name = f"do_{action}"
        if method := getattr(self, name, None) or getattr(self.controls, name, None):
            method(key)

    def on_key(self, event: events.Key) -> None:
        key = event.character if event.is_printable and event.character else event.key
        if self.typing.display and key != "escape":
            return
        self.controls.message = Span("")
        if not self.controls.press(key) and key in ACTION_OF:
            self._do(ACTION_OF[key], key)
        self.redraw()

    def on_pressed(self, message: Pressed) -> None:
        controls, (action, _, number) = self.controls, message.action.partition(" ")
        if not message.hover:
            controls.message = Span("")
        if action == "item" and int(number) < len(controls.chooser.items):
            if not message.hover:
                controls.pick(int(number))
            elif not controls.chooser.option:
                controls.row = int(number)
        elif message.hover:
            return
        elif action == "page":
            controls.row = min(int(number), len(controls.chooser.items) - 1)
        elif action == "look":
            controls.point(int(number))
        else:
            self._do(action)
        self.redraw()

    def on_pointed(self, message: Pointed) -> None:
        self.controls.hover(message.cell, clicked=message.clicked)
        self.redraw()

    def on_input_changed(self) -> None:
        if self.typing.display and self.typing.value:
            self.controls.message = Span("")
        self.redraw()

    def on_input_submitted(self, message: Input.Submitted) -> None:
        line = message.value.strip()
        self.typing.earlier += [line] * bool(line)
        if line.casefold() in _TYPED_KEYS:
            self.do_back()
            self._do(_TYPED_KEYS[line.casefold()], "q")
        elif not line or self.controls.enter(line):
            self.do_back()
        self.redraw()

    def do_back(self, key: str = "") -> None:
        if self.typing.display:
            self.typing.close()
            self.bar.display = True
        else:
            self.controls.do_back()

    def do_type(self, key: str) -> None:
        self.start_typing("")

    def do_pan(self, key: str) -> None:
        self.board.pan(*panels.DIRECTIONS[key.removeprefix("shift+").removeprefix("page")])

    def do_zoom(self, key: str) -> None:
        zoom = self.board.zoom
        self.board.zoom_to({"+": zoom + 1, "=": zoom + 1, "-": zoom - 1}.get(key, (zoom - 1) % 3))

    def do_log(self, key: str) -> None:
        self.app.push_screen(LogScreen(self.look, self.table.events(self.controls.seat)))

    def do_help(self, key: str) -> None:
        self.app.push_screen(HelpScreen(self.look, self.controls.chooser.view.known))

    def do_leave(self, key: str = "") -> None:
        if self.table.trouble and key == "q" and not self._warned:
            self._warned = True
            self.controls.message = Span(
                "This fight is not saved. Press q again to leave it anyway.", "bad"
            )
        elif self.is_current:
            self.dismiss()
