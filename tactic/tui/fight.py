"""The fight screen: lays out the board and its panels, and turns keys and clicks into commands."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widgets import Input

from tactic.core.engine import target_cell
from tactic.core.errors import BadInput, Refused
from tactic.core.events import Event
from tactic.core.prompts import Command, Prompt
from tactic.core.view import STORYTELLER, Seat, View, seen_events
from tactic.files import folders
from tactic.table.completion import completions
from tactic.table.table import Table
from tactic.tui import panels, status
from tactic.tui.board import BoardView, Pointed, trail
from tactic.tui.chooser import Chooser, Picked, ScreenAction, Typed
from tactic.tui.help import HelpScreen
from tactic.tui.keys import ACTION_OF
from tactic.tui.lines import Lines, Pressed, Span
from tactic.tui.log import LogScreen, RecentLog
from tactic.tui.look import BAR, PANEL, Look
from tactic.tui.tools import Hand, Ruler, Tool
from tactic.tui.typing_line import TypingLine

_INSIST = "Enter again waives the rules."
_TYPED_KEYS = {"help": "help", "quit": "leave", "exit": "leave", "save": "save", "log": "log"}


class FightScreen(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = ""
    DEFAULT_CSS = panels.LAYOUT

    def __init__(self, look: Look, table: Table, pace: float) -> None:
        """`pace` is the pause, in seconds, in which to take in each thing that a bot does."""
        super().__init__()
        self.look, self.table, self.pace = look, table, pace
        self.seat = Seat(table.history.play_as)
        self.chooser = Chooser(table.view(self.seat))
        self.cursor = 0
        # The highlighted line of the menu, if any.
        self.row = -1
        self.message = Span(" ".join(table.notices), "warn")
        self.trail: tuple[int, ...] = ()
        self.threats = self._warned = False
        self._offered = ""
        self._shown: object = None
        self._hurry, self._changed = asyncio.Event(), asyncio.Event()
        self.board = BoardView(look, self.chooser.scene)
        self.recent = RecentLog(look)
        self.strip, self.side = Lines(look, "strip", BAR), Lines(look, "side", PANEL)
        self.status, self.bar = Lines(look, "status", PANEL), Lines(look, "bar", BAR)
        self.typing = TypingLine(
            lambda text: completions(self.chooser.view, text, table.rulings(self.seat))
        )

    def compose(self) -> ComposeResult:
        yield self.strip
        with Horizontal():
            yield Vertical(self.board, self.recent)
            yield self.side
        yield from (self.status, self.bar, self.typing)

    def on_mount(self) -> None:
        self.table.start_saving()
        self.catch_up()
        self.run_worker(self._attend())

    def on_resize(self) -> None:
        self.redraw()

    # What is shown.

    def catch_up(self, happened: list[Event] | None = None, who: str = "") -> None:
        """Start again from the table's state, staying with the same fighter or going to `who`."""
        view, before = self.table.view(self.seat), self.chooser.prompt
        deputy, state = self.table.deputy, self.table.state
        asked = [prompt for prompt in view.prompts if deputy.needs_a_person(state, prompt.who)]
        same = [prompt for prompt in asked if prompt.who == (who or (before and before.who))]
        self._ask(view, next(iter(same or asked), None))
        mine = self.chooser.prompt and self.chooser.prompt.kind != "reaction"
        self.trail = () if mine else trail(view.known, seen_events(happened or (), self.seat))
        self.recent.follow(self.table.events(self.seat))
        self.redraw()

    def _ask(self, view: View, prompt: Prompt | None) -> None:
        listed = prompt and prompt.kind != "turn"
        suggested = (
            self.table.deputy.suggestion(self.table.state, prompt.who)
            if prompt and listed
            else None
        )
        self._choose(Chooser(view, prompt, suggested=suggested, threats=self.threats))
        self.do_home()

    def _suggest(self, prompt: Prompt) -> None:
        """Set up what a bot would do, for one more Enter to confirm."""
        command = self.table.deputy.suggestion(self.table.state, prompt.who)
        chooser = replace(self.chooser.back(), suggested=command)
        option, state = chooser.suggested_option, chooser.view.known
        several = sum(each.verb == command.verb for each in prompt.options) > 1
        if option and option.takes in ("cell", "fighter"):
            self._choose(replace(chooser, verb=option.verb if several else "", option=option))
            self._point(
                target_cell(state, state.fighters[prompt.who], command.target, option.takes)
            )
        else:
            self._choose(replace(chooser, verb=command.verb if several else ""))
            self.row = self.chooser.first_row

    def _choose(self, chooser: Chooser) -> None:
        self.chooser = chooser
        self.row = chooser.first_row if chooser.listing or chooser.option else -1
        self.row = min(self.row, len(chooser.items) - 1)
        self._changed.set()

    def redraw(self) -> None:
        chooser, view, width = self.chooser, self.chooser.view, self.size.width
        verdict = chooser.verdict(self.cursor)
        banner = "" if chooser.nested else status.ending(view)
        self.board.show(chooser.scene, self.cursor, verdict.path or self.trail, banner)
        forecast = chooser.forecast(verdict, self.row)
        self.recent.explain(forecast)
        subject = chooser.scene.tokens.get(self.cursor)
        # Most cursor moves change neither of these.
        if self._shown != (
            shown := (chooser, subject, forecast, self.row, self.size, self.side.size)
        ):
            self._shown = shown
            self.strip.show([panels.round_strip(view, self.look, width)])
            self.side.show(
                panels.side_panel(
                    chooser, self.cursor, self.row, forecast, self.look, self.side.size
                )
            )
        first = (
            self.message
            if self.message.text
            else status.news(chooser, verdict, self.row, self.cursor)
        )
        second = Span(status.advice(chooser, verdict, self.row), "strong")
        if self.typing.display:
            second = Span(self.typing.hint(), "dim")
            if chooser.prompt and chooser.typed_answer and not self.message.text:
                first = Span(f"{chooser.prompt.text} Give the successes, or every face.")
        self.status.show(status.status_lines(first, second, width))
        if self.table.trouble:
            self.bar.show([[Span(f" Warning! {self.table.trouble}", "bad")]])
        else:
            self.bar.show([panels.bottom_bar(width)])

    # Changing the fight.

    def attempt(self, change: Callable[[], list[Event] | None], way_out: str = "") -> bool:
        try:
            happened = change()
        except (Refused, BadInput) as refusal:
            self._refuse(refusal, way_out)
            return False
        # While odds cover the log, what came of a ruling would not be seen.
        if happened and happened[0].type in ("ruling", "orders", "dice"):
            seen = [event.text for event in seen_events(happened, self.seat) if not event.minor]
            self.message = Span(" ".join(seen[:3]))
        self.catch_up(happened)
        return True

    def _refuse(self, refusal: Exception, way_out: str) -> None:
        prompt = self.chooser.prompt
        waivable = isinstance(refusal, Refused) and not (prompt and prompt.waived)
        overruled = self.seat == STORYTELLER and waivable and not isinstance(self.chooser, Tool)
        self.message = Span(f"{refusal} {way_out * overruled}".strip(), "bad")

    def follow(self, picked: Picked) -> None:
        if isinstance(picked, Command):
            self.attempt(lambda: self.table.submit_for(self.seat, picked))
        elif isinstance(picked, Typed):
            self.do_type(start=picked.start)
        elif isinstance(picked, ScreenAction):
            self._choose(self._home)
            getattr(self, f"do_{picked.name}")("")
        else:
            self._choose(picked)
            if picked.few_targets and not picked.verdict(self.cursor).command:
                self._point(picked.stops()[0])

    @property
    def _home(self) -> Chooser:
        """What is under any open tool."""
        return self.chooser.home or self.chooser if isinstance(self.chooser, Tool) else self.chooser

    async def _attend(self) -> None:
        """Play the bots, and pass the prompts that leave nothing to decide."""
        table = self.table
        while True:
            self._changed.clear()
            state = table.state
            # Bots wait while a tool is open.
            if isinstance(self.chooser, Tool) or not (name := table.deputy.unattended(state)):
                await self._changed.wait()
                continue
            if table.deputy.instructed(state) == name:
                await self._pause()
                command = await asyncio.to_thread(table.deputy.answer, state, name)
            else:
                command = table.deputy.answer(state, name)
            if table.state is state and not isinstance(self.chooser, Tool):
                self.catch_up(table.submit(command, automatic=True))

    async def _pause(self) -> None:
        """Long enough to read what was just logged."""
        latest = seen_events(self.table.history.past[-1].events, self.seat)
        lines = sum(not event.minor for event in latest)
        if self.chooser.prompt is None and lines and self.pace:
            self._hurry.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._hurry.wait(), self.pace * min(lines, 3))

    def pick(self, row: int) -> None:
        try:
            self.follow(self.chooser.pick(self.chooser.items[row]))
        except Refused as refusal:
            self._refuse(refusal, "! waives the rules.")

    def _point(self, cell: int) -> None:
        self.cursor = cell
        self.board.bring_into_view(cell)
        if not (self.chooser.listing or self.chooser.option):
            self.row = -1

    # Keys and clicks. Each `do_` method is an action of tui/keys.py.

    def on_key(self, event: events.Key) -> None:
        if self.typing.display:
            if event.key == "escape":
                self.do_back()
                self.redraw()
            return
        key = event.character if event.is_printable and event.character else event.key
        keys = [item.key for item in self.chooser.items]
        self.message = Span("")
        if key not in keys and key not in ACTION_OF and (self.chooser.verb or self.chooser.option):
            # Another action's key works from inside a submenu.
            outer = self.chooser.back()
            if key in (outer_keys := [item.key for item in outer.items]):
                self._choose(outer)
                keys = outer_keys
        if key in keys:
            self.pick(keys.index(key))
        elif key.isdecimal() and (typed := self.chooser.typed_answer):
            self.do_type(start=typed + key)
        elif key in ACTION_OF:
            getattr(self, f"do_{ACTION_OF[key]}")(key)
        self.redraw()

    def on_pressed(self, message: Pressed) -> None:
        action, _, number = message.action.partition(" ")
        if not message.hover:
            self.message = Span("")
        if action == "item" and int(number) < len(self.chooser.items):
            if not message.hover:
                self.pick(int(number))
            elif not self.chooser.option:
                self.row = int(number)
        elif message.hover:
            return
        elif action == "page":
            self.row = min(int(number), len(self.chooser.items) - 1)
        elif action == "look":
            self._point(int(number))
        elif hasattr(self, f"do_{action}"):
            getattr(self, f"do_{action}")("")
        self.redraw()

    def on_pointed(self, message: Pointed) -> None:
        # Where the terminal reports no motion, the first click previews and the second commits.
        previewed, self.cursor, self.message = self.cursor == message.cell, message.cell, Span("")
        if not (self.chooser.listing or self.chooser.option):
            self.row = -1
        if message.clicked and not self.chooser.listing and (previewed or not self.chooser.title):
            self.do_confirm()
        self.redraw()

    def on_input_changed(self) -> None:
        if self.typing.display and self.typing.value:
            self.message = Span("")
        self.redraw()

    def on_input_submitted(self, message: Input.Submitted) -> None:
        line = message.value.strip()
        self.typing.earlier += [line] * bool(line)
        if line.casefold() in _TYPED_KEYS:
            self.do_back()
            getattr(self, f"do_{_TYPED_KEYS[line.casefold()]}")("q")
        elif not line or self._enter(line):
            self.do_back()
        self.redraw()

    def _enter(self, line: str) -> bool:
        """The Storyteller waives a refusal by sending the same line again."""
        insists = self._offered == line
        way_out = "" if insists or line.startswith("waive") else _INSIST
        done = self.attempt(lambda: self.table.enter("waive " * insists + line, self.seat), way_out)
        self._offered = line if not done and self.message.text.endswith(_INSIST) else ""
        return done

    def do_go_on(self, key: str) -> None:
        self.follow(Command("", "continue"))

    def do_arrow(self, key: str) -> None:
        across, down = panels.DIRECTIONS[key]
        if self.chooser.listing and self.chooser.items and down:
            self.row = (self.row + down) % len(self.chooser.items)
            return
        grid = self.chooser.view.known.board.grid
        row, column = divmod(self.cursor, grid.width)
        self._point(grid.clamp(column + across, row + down))

    def do_confirm(self, key: str = "") -> None:
        chooser, verdict = self.chooser, self.chooser.verdict(self.cursor)
        if self.row >= 0 and not chooser.option:
            self.pick(self.row)
        elif verdict.command:
            aimed = self.cursor
            self.follow(verdict.command)
            if verdict.stays and self.chooser.prompt:
                self._point(aimed)
        elif verdict.text:
            self._refuse(Refused(verdict.text), "! waives the rules.")
        elif chooser.nested or chooser.view.known.result:
            return
        elif chooser.prompt is None:
            self._hurry.set()
        elif self.cursor == chooser.view.known.fighters[chooser.prompt.who].at:
            self._suggest(chooser.prompt)

    def do_again(self, key: str) -> None:
        if prompt := self.chooser.prompt:
            self.attempt(lambda: self.table.submit(self.table.last_attack(prompt.who)))

    def do_always(self, key: str) -> None:
        """Make the highlighted answer a standing order."""
        prompt = self.chooser.prompt
        if prompt and prompt.topic and self.row >= 0 and not self.chooser.nested:
            declines = prompt.answer(self.chooser.items[self.row].options[0]) == prompt.default
            way = "never" if declines else "always" if prompt.always else "bot"
            self.follow(Command("", "orders", f"{prompt.who} {prompt.topic} {way}"))

    def do_tools(self, key: str) -> None:
        view, pointed = self.table.view(self.seat), self.chooser.scene.tokens.get(self.cursor)
        name = pointed.name if pointed else ""
        self._choose(
            Hand(view, home=self._home, rulings=self.table.rulings(self.seat), pointed=name)
        )

    def do_ruler(self, key: str) -> None:
        self._choose(Ruler(self.chooser.view, home=self._home, start=self.cursor))

    def do_threats(self, key: str) -> None:
        self.threats = not self.threats
        self._choose(replace(self._home, threats=self.threats))
        shown = "Enemies threaten cells marked ! with blows, and : with shots. T hides it."
        self.message = Span(shown * self.threats)

    def do_waive(self, key: str) -> None:
        home = self._home
        if self.seat != STORYTELLER or home.prompt is None:
            return
        view = self.table.view() if home.prompt.waived else self.table.view().waiving()
        prompt = next(each for each in view.prompts if each.who == home.prompt.who)
        option = next((o for o in prompt.enabled() if o == home.option), None)
        self._choose(
            replace(home, view=view, prompt=prompt, option=option, verb=home.verb * bool(option))
        )
        self.message = Span("The rules are waived for the next action." * prompt.waived, "warn")

    def do_writeback(self, key: str) -> None:
        from tactic.files.writeback import write_back

        folder = folders.home() / "sheets"
        try:
            done = write_back(self.table.state, folder)
        except BadInput as error:
            self.message = Span(str(error), "bad")
        else:
            self.message = Span(f"{len(done)} sheets written. Those that are new are in {folder}")

    def do_next_stop(self, key: str) -> None:
        if stops := self.chooser.stops():
            step = -1 if key.startswith("shift") else 1
            place = stops.index(self.cursor) + step if self.cursor in stops else 0
            self._point(stops[place % len(stops)])

    def do_home(self, key: str = "") -> None:
        if fighter := self.chooser.view.known.fighters.get(self.chooser.scene.active):
            self._point(fighter.at)

    def do_pan(self, key: str) -> None:
        self.board.pan(*panels.DIRECTIONS[key.removeprefix("shift+").removeprefix("page")])

    def do_next_prompt(self, key: str) -> None:
        view, prompt = self.chooser.view, self.chooser.prompt
        if prompt:
            following = view.prompts[(view.prompts.index(prompt) + 1) % len(view.prompts)]
            self._ask(view, following)

    def do_defaults(self, key: str) -> None:
        self.attempt(lambda: self.table.answer_all(self.seat, suggested=False))

    def do_suggestions(self, key: str) -> None:
        self.attempt(lambda: self.table.answer_all(self.seat, suggested=True))

    def do_back(self, key: str = "") -> None:
        if self.typing.display:
            self.typing.close()
            self.bar.display = True
        elif self.chooser.nested:
            self._choose(self.chooser.back())
        elif self.chooser.prompt and self.chooser.prompt.waived:
            self.do_waive("")
        else:
            self.do_home()

    def do_undo(self, key: str) -> None:
        if self.attempt(self.table.undo):
            undone = self.table.history.undone[-1].command
            self.catch_up(who=undone.who if undone else "")
            self.message = Span(f"Undone: {undone}", "text")

    def do_redo(self, key: str) -> None:
        self.attempt(self.table.redo)

    def do_zoom(self, key: str) -> None:
        zoom = self.board.zoom
        self.board.zoom_to({"+": zoom + 1, "=": zoom + 1, "-": zoom - 1}.get(key, (zoom - 1) % 3))

    def do_log(self, key: str) -> None:
        self.app.push_screen(LogScreen(self.look, self.table.events(self.seat)))

    def do_type(self, key: str = "", start: str = "") -> None:
        self.bar.display, self._offered = False, ""
        self.typing.open(start)

    def do_help(self, key: str) -> None:
        self.app.push_screen(HelpScreen(self.look, self.chooser.view.known))

    def do_save(self, key: str) -> None:
        if self.table.journal and not self.table.trouble:
            self.message = Span(f"Every command is saved as you go, in {self.table.journal.path}")

    def do_leave(self, key: str = "") -> None:
        if self.table.trouble and key == "q" and not self._warned:
            self._warned = True
            self.message = Span("This fight is not saved. Press q again to leave it anyway.", "bad")
        elif self.is_current:
            self.dismiss()
