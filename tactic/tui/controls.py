"""What a seat is in the middle of at the screen, and what each key does to that and the fight."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from tactic.core.engine import target_cell
from tactic.core.errors import BadInput, Refused
from tactic.core.events import Event
from tactic.core.prompts import Command, Prompt
from tactic.core.view import STORYTELLER, Seat, View, seen_events
from tactic.files import folders
from tactic.table.table import Table
from tactic.tui import panels
from tactic.tui.board import trail
from tactic.tui.chooser import Chooser, Picked, ScreenAction, Typed
from tactic.tui.keys import ACTION_OF
from tactic.tui.lines import Span
from tactic.tui.tools import Hand, Ruler, Tool

_INSIST = "Enter again waives the rules."


class Surface(Protocol):
    """The little that the controls ask of the widgets."""

    def look_at(self, cell: int) -> None: ...

    def start_typing(self, start: str) -> None: ...

    def caught_up(self) -> None: ...


class Controls:
    """Each `do_` method is an action of tui/keys.py, or of a button."""

    def __init__(self, table: Table, surface: Surface) -> None:
        self.table, self.surface = table, surface
        self.seat = Seat(table.history.play_as)
        self.chooser = Chooser(table.view(self.seat))
        self.cursor = 0
        # The highlighted line of the menu, if any.
        self.row = -1
        self.message = Span(" ".join(table.notices), "warn")
        self.trail: tuple[int, ...] = ()
        self.threats = False
        self.hurry, self.changed = asyncio.Event(), asyncio.Event()
        # The typed line that sending again would waive.
        self.offered = ""

    def press(self, key: str) -> bool:
        """Pick from the menu, or start a typed answer. False if the key does neither."""
        keys = [item.key for item in self.chooser.items]
        if key not in keys and key not in ACTION_OF and (self.chooser.verb or self.chooser.option):
            # Another action's key works from inside a submenu.
            outer = self.chooser.back()
            if key in (outer_keys := [item.key for item in outer.items]):
                self._choose(outer)
                keys = outer_keys
        if key in keys:
            self.pick(keys.index(key))
        elif key.isdecimal() and (typed := self.chooser.typed_answer):
            self.surface.start_typing(typed + key)
        else:
            return False
        return True

    def hover(self, cell: int, *, clicked: bool) -> None:
        # Where the terminal reports no motion, the first click previews and the second commits.
        previewed, self.cursor, self.message = self.cursor == cell, cell, Span("")
        if not (self.chooser.listing or self.chooser.option):
            self.row = -1
        if clicked and not self.chooser.listing and (previewed or not self.chooser.title):
            self.do_confirm()

    def catch_up(self, happened: list[Event] | None = None, who: str = "") -> None:
        """Start again from the table's state, staying with the same fighter or going to `who`."""
        view, before = self.table.view(self.seat), self.chooser.prompt
        deputy, state = self.table.deputy, self.table.state
        asked = [prompt for prompt in view.prompts if deputy.needs_a_person(state, prompt.who)]
        same = [prompt for prompt in asked if prompt.who == (who or (before and before.who))]
        self._ask(view, next(iter(same or asked), None))
        mine = self.chooser.prompt and self.chooser.prompt.kind != "reaction"
        self.trail = () if mine else trail(view.known, seen_events(happened or (), self.seat))
        self.surface.caught_up()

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
            self.point(target_cell(state, state.fighters[prompt.who], command.target, option.takes))
        else:
            self._choose(replace(chooser, verb=command.verb if several else ""))
            self.row = self.chooser.first_row

    def _choose(self, chooser: Chooser) -> None:
        self.chooser = chooser
        self.row = chooser.first_row if chooser.listing or chooser.option else -1
        self.row = min(self.row, len(chooser.items) - 1)
        self.changed.set()

    def attempt(self, change: Callable[[], list[Event] | None], way_out: str = "") -> bool:
        # In case a key comes before the first frame has.
        self.table.start_saving()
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
            self.surface.start_typing(picked.start)
        elif isinstance(picked, ScreenAction):
            self._choose(self._home)
            getattr(self, f"do_{picked.name}")("")
        else:
            self._choose(picked)
            if picked.few_targets and not picked.verdict(self.cursor).command:
                self.point(picked.stops()[0])

    @property
    def _home(self) -> Chooser:
        """What is under any open tool."""
        return self.chooser.home or self.chooser if isinstance(self.chooser, Tool) else self.chooser

    def pick(self, row: int) -> None:
        try:
            self.follow(self.chooser.pick(self.chooser.items[row]))
        except Refused as refusal:
            self._refuse(refusal, "! waives the rules.")

    def point(self, cell: int) -> None:
        self.cursor = cell
        self.surface.look_at(cell)
        if not (self.chooser.listing or self.chooser.option):
            self.row = -1

    def enter(self, line: str) -> bool:
        """The Storyteller waives a refusal by sending the same line again."""
        insists = self.offered == line
        way_out = "" if insists or line.startswith("waive") else _INSIST
        done = self.attempt(lambda: self.table.enter("waive " * insists + line, self.seat), way_out)
        self.offered = line if not done and self.message.text.endswith(_INSIST) else ""
        return done

    def do_arrow(self, key: str) -> None:
        across, down = panels.DIRECTIONS[key]
        if self.chooser.listing and self.chooser.items and down:
            self.row = (self.row + down) % len(self.chooser.items)
            return
        grid = self.chooser.view.known.board.grid
        row, column = divmod(self.cursor, grid.width)
        self.point(grid.clamp(column + across, row + down))

    def do_confirm(self, key: str = "") -> None:
        chooser, verdict = self.chooser, self.chooser.verdict(self.cursor)
        if self.row >= 0 and not chooser.option:
            self.pick(self.row)
        elif verdict.command:
            aimed = self.cursor
            self.follow(verdict.command)
            if verdict.stays and self.chooser.prompt:
                self.point(aimed)
        elif verdict.text:
            self._refuse(Refused(verdict.text), "! waives the rules.")
        elif chooser.nested or chooser.view.known.result:
            return
        elif chooser.prompt is None:
            self.hurry.set()
        elif self.cursor == chooser.view.known.fighters[chooser.prompt.who].at:
            self._suggest(chooser.prompt)

    def do_next_stop(self, key: str) -> None:
        if stops := self.chooser.stops():
            step = -1 if key.startswith("shift") else 1
            place = stops.index(self.cursor) + step if self.cursor in stops else 0
            self.point(stops[place % len(stops)])

    def do_home(self, key: str = "") -> None:
        if fighter := self.chooser.view.known.fighters.get(self.chooser.scene.active):
            self.point(fighter.at)

    def do_next_prompt(self, key: str) -> None:
        view, prompt = self.chooser.view, self.chooser.prompt
        if prompt:
            following = view.prompts[(view.prompts.index(prompt) + 1) % len(view.prompts)]
            self._ask(view, following)

    def do_defaults(self, key: str) -> None:
        self.attempt(lambda: self.table.answer_all(self.seat, suggested=False))

    def do_suggestions(self, key: str) -> None:
        self.attempt(lambda: self.table.answer_all(self.seat, suggested=True))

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

    def do_undo(self, key: str) -> None:
        if self.attempt(self.table.undo):
            undone = self.table.history.undone[-1].command
            self.catch_up(who=undone.who if undone else "")
            self.message = Span(f"Undone: {undone}", "text")

    def do_redo(self, key: str) -> None:
        self.attempt(self.table.redo)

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

    def do_go_on(self, key: str) -> None:
        self.follow(Command("", "continue"))

    def do_writeback(self, key: str) -> None:
        from tactic.files.writeback import write_back

        folder = folders.home() / "sheets"
        try:
            done = write_back(self.table.state, folder)
        except BadInput as error:
            self.message = Span(str(error), "bad")
        else:
            self.message = Span(f"{len(done)} sheets written. Those that are new are in {folder}")

    def do_save(self, key: str) -> None:
        if self.table.journal and not self.table.trouble:
            self.message = Span(f"Every command is saved as you go, in {self.table.journal.path}")

    def do_back(self, key: str = "") -> None:
        if self.chooser.nested:
            self._choose(self.chooser.back())
        elif self.chooser.prompt and self.chooser.prompt.waived:
            self.do_waive("")
        else:
            self.do_home()
