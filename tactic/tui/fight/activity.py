"""What a seat is in the middle of at the screen, kept in step with the table."""

import math
from collections.abc import Callable
from dataclasses import replace
from time import monotonic

from tactic.core.engine.options import Series
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.view import View
from tactic.core.errors import BadInput, Refused
from tactic.table.live.seat_session import Request, SeatSession
from tactic.table.live.suggestions import Suggestion
from tactic.tui.board.marks import NO_TRAIL, trail
from tactic.tui.fight.choosing.chooser import Chooser
from tactic.tui.fight.choosing.dialogs import Declaring
from tactic.tui.fight.choosing.items import Item
from tactic.tui.fight.choosing.story import is_another_scene, ways_on
from tactic.tui.fight.choosing.tools import Tool
from tactic.tui.fight.choosing.unfinished import Unfinished
from tactic.tui.fight.surface import Surface
from tactic.tui.style.keys import Keymap
from tactic.tui.widgets.lines import Span

_STORY = ("scene", "narration", "arrival")
_TALK = ("chat", "whisper", "ping", "table")
# Seconds: how long an answer may have been on its way, and how long the cursor stays where it
# was put before it follows the fight again.
_IN_FLIGHT, _LOOKING = 0.4, 4

Then = Callable[[bool], object]


def _nothing(done: bool) -> None:
    pass


class Activity:
    """The cursor, the open menu and the message, as requests and other people change the fight."""

    def __init__(self, session: SeatSession, surface: Surface, keys: Keymap | None = None) -> None:
        self.session, self.surface, self.keys = session, surface, keys or Keymap()
        self.chooser = Chooser(session.view(), keys=self.keys)
        self.cursor = 0
        # The highlighted line of the menu, if any.
        self.row = -1
        self.message = Span("" if session.seat.remote else " ".join(session.table.notices), "warn")
        # The last words of the story to be a message. The log has them in full.
        self.story: Span | None = None
        self.trail = NO_TRAIL
        self.threats = False
        # The typed line that sending again would waive.
        self.offered = ""
        # Until then, an answer was meant for a question that somebody else has since answered.
        self.overtaken = 0.0
        # The view that it last caught up with.
        self.view: View | None = None
        self._looked = -math.inf
        self._unfinished: Unfinished | None = None
        # Until `start_advising`, no bot is asked for a suggestion, so that none need be imported.
        self._advising = False

    def start_advising(self) -> None:
        """Highlight a bot's answer from now on. It must be called before any input is taken."""
        if not self._advising:
            self._advising = True
            self.choose(replace(self.chooser, suggestion=self._suggestion(self.chooser.prompt)))

    def _suggestion(self, prompt: Prompt | None) -> Suggestion | None:
        wanted = self._advising and prompt and prompt.kind != "turn"
        current = self.view is self.session.view()
        return self.session.suggestion(prompt.who)() if prompt and wanted and current else None

    def rebind(self, keys: Keymap) -> None:
        self.keys = keys
        self.choose(replace(self.home, keys=keys, ways_on=self._ways_on(self.home.view)))

    def catch_up(self, who: str = "", *, own: bool = False) -> None:
        """Follow the table, staying with the same fighter or going to `who`.

        What somebody else did leaves the cursor and the menus alone, as far as it can.
        """
        news, view, before = self.session.news(), self.session.view(), self.home.prompt
        if not (news or own or view is not self.view):
            self.surface.caught_up(news, summoned=False)
            return
        moved_on = is_another_scene(self.view or view, view) or any(e.type == "scene" for e in news)
        if view is not self.view or who:
            self.view, asked = view, self.session.prompts()
            same = [prompt for prompt in asked if prompt.who == (who or (before and before.who))]
            prompt = next(iter(same or asked), None)
            if moved_on:
                self._enter_scene(view, prompt, own=own)
            elif own:
                self._ask(view, prompt)
            else:
                self._adjust(view, prompt)
            # Some of the news may be of cells on another map.
            quiet = moved_on or (prompt and prompt.kind != "reaction")
            self.trail = trail(view.known, () if quiet else news)
        elif own:
            self.choose(self.home)
        if not own and news and self.message.role == "text":
            self.message = Span("")
        # While odds or dice cover the log, talk and what came of a ruling would not be seen.
        ruled = own and news and news[0].type in ("ruling", "orders", "dice")
        said = any(event.type in _TALK for event in news)
        covered = said and (
            self.surface.is_animating
            or self.chooser.forecast(self.chooser.verdict(self.cursor), self.row)
        )
        talk = _TALK if covered else (("table",) if own else ())
        if told := [e.text for e in news if e.type in talk or (ruled and not e.minor)]:
            self.message = Span(" ".join(told[:3]) if ruled else told[-1])
        # The order of play would soon push these out of a short log.
        if story := [event for event in news if event.type in _STORY]:
            spoken = [event for event in story if event.type == "narration"]
            self.story = Span(" ".join(event.text for event in spoken or story), "key")
            self.message = self.story
        now = None if view.known.scene.peace else self.home.prompt
        new = now and (not before or (before.who, before.kind) != (now.who, now.kind))
        turn = any(event.type == "turn" for event in news) and bool(view.seat.side)
        self.surface.caught_up(news, summoned=bool(now and ((new and not own) or turn)))
        self._finish_series()

    def _finish_series(self) -> None:
        """Go on with a choice of several commands, once the questions in its way are answered."""
        if (rest := self._unfinished) is None:
            return
        if rest.is_void(self.session.table.history):
            self._unfinished = None
        elif rest.is_due(self.home.prompt):
            self._unfinished = None
            self.attempt(Series(rest.commands, joined=True))

    def _enter_scene(self, view: View, prompt: Prompt | None, *, own: bool) -> None:
        """Start afresh on another map, with the cursor on somebody of this seat's."""
        if not own and self.home.prompt:
            self.overtaken = math.inf if self.surface.is_typing else monotonic() + _IN_FLIGHT
        self._ask(view, prompt, stay=True)
        fighters = [f for f in view.known.fighters.values() if not f.gone]
        fighters.sort(key=lambda f: (not (prompt and prompt.who == f.name), not view.seat.plays(f)))
        self.cursor, self.message = fighters[0].at if fighters else 0, Span("")
        self.surface.restage()

    def _adjust(self, view: View, prompt: Prompt | None) -> None:
        old, tool = self.home, self.chooser
        row, cursor = self.row, self.cursor
        if prompt and old.prompt and prompt.id == old.prompt.id:
            kept = old.stands_at(prompt)
            home = replace(old if kept else old.back(), view=view, prompt=prompt)
            self.choose(home)
            self.row = min(row, len(home.items) - 1)
        else:
            if old.prompt and (prompt or self.surface.is_typing) and not view.known.scene.peace:
                self.overtaken = math.inf if self.surface.is_typing else monotonic() + _IN_FLIGHT
            busy = isinstance(tool, Tool) or (not prompt and monotonic() < self._looked + _LOOKING)
            self._ask(view, prompt, stay=busy)
        if isinstance(tool, Tool) and tool.view.known.fighters.keys() <= view.known.fighters.keys():
            self.choose(replace(tool, view=view, home=self.chooser))
            self.row, self.cursor = min(row, len(self.chooser.items) - 1), cursor

    def _ask(self, view: View, prompt: Prompt | None, *, stay: bool = False) -> None:
        asking = Chooser(view, prompt)
        if prompt and Declaring.suits(prompt):
            asking = Declaring(view, prompt, advise=self.session.suggestion_after)
        asking = replace(asking, suggestion=self._suggestion(prompt), ways_on=self._ways_on(view))
        self.choose(replace(asking, threats=self.threats, keys=self.keys))
        if not stay:
            self.do_home()

    def _ways_on(self, view: View) -> tuple[Item, ...]:
        at_rest = view.known.scene.peace or view.known.result
        return ways_on(view, self.session.rulings(), self.keys) if at_rest else ()

    def choose(self, chooser: Chooser) -> None:
        self.chooser = chooser
        # Before the first suggestion, a highlight would pass for one, and then jump.
        highlighted = self._advising and (chooser.listing or chooser.option)
        self.row = chooser.first_row if highlighted else -1
        self.row = min(self.row, len(chooser.items) - 1)
        self.session.hold(isinstance(chooser, Tool))

    def attempt(
        self, request: Request, way_out: str = "", *, answers: bool = False, then: Then = _nothing
    ) -> None:
        """Ask something of the table, and tell `then` whether it was done.

        At a shared table that happens later, but before this screen takes another key.
        """

        def carry_out() -> None:
            then(not (answers and self._was_overtaken()) and self._make(request, way_out))

        if self.session.is_slow(request):
            self.surface.prepare(request, carry_out)
        else:
            carry_out()

    def _make(self, request: Request, way_out: str) -> bool:
        history = self.session.table.history
        start = len(history.past)
        try:
            self.session.make(request)
        except (Refused, BadInput) as refusal:
            self._refuse(refusal, way_out)
            return False
        if isinstance(request, Series):
            self._unfinished = Unfinished.after(request, history, start)
        # Somebody who only talks waits their turn to catch up, so that the talk arrives first.
        if not (self.session.behind and self.session.is_courtesy(request)):
            self.catch_up(own=True)
        return True

    def _was_overtaken(self) -> bool:
        """Say whether somebody else answered first. The slower must not answer the next one."""
        if self.session.view() is not self.view:
            self.catch_up()
        if monotonic() >= self.overtaken:
            return False
        self.overtaken = 0 if self.overtaken == math.inf else self.overtaken
        self.message = Span("That question has already been answered.", "warn")
        return True

    def _refuse(self, refusal: Exception, way_out: str) -> None:
        prompt = self.chooser.prompt
        waivable = isinstance(refusal, Refused) and not (prompt and prompt.waived)
        overruled = (
            self.session.seat.storyteller and waivable and not isinstance(self.chooser, Tool)
        )
        self.message = Span(f"{refusal} {way_out * overruled}".strip(), "bad")

    @property
    def home(self) -> Chooser:
        """Return the chooser that is under any open tool."""
        return self.chooser.home or self.chooser if isinstance(self.chooser, Tool) else self.chooser

    def point(self, cell: int) -> None:
        self.cursor = cell
        self.surface.look_at(cell)
        if not (self.chooser.listing or self.chooser.option):
            self.row = -1

    def do_home(self, key: str = "") -> None:
        if fighter := self.chooser.view.known.fighters.get(self.chooser.scene.active):
            self.point(fighter.at)
