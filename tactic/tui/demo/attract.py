"""While nobody plays: bots go through the bundled fights, with captions."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, cycle

from textual import events
from textual.message import Message

from tactic.bots.players import BOTS, USUAL
from tactic.core.board.board import Board
from tactic.core.engine.events import Event
from tactic.core.engine.ruleset import ruleset_of
from tactic.core.engine.state import State
from tactic.core.engine.view import STORYTELLER, View, view
from tactic.demo.captions import news
from tactic.lab.playing.bot_fight import play
from tactic.seat.glossary import Glossary
from tactic.storage import folders
from tactic.storage.encounters.encounters import Encounter, read_encounter
from tactic.table.live.pacing import beat
from tactic.tui.board.scene import Scene
from tactic.tui.demo.stage import Stage
from tactic.tui.fight.parts import panels
from tactic.tui.style.look import Look
from tactic.tui.widgets import timers
from tactic.tui.widgets.lines import Span, spread

# Seconds: for a title or an ending, for each character of a new term, and for one fight at most.
_PAUSE, _READING, _LONGEST = 3.5, 0.035, 90


class Wanted(Message):
    """Somebody wants to play."""


def _programme() -> Iterator[Encounter]:
    paths = folders.bundled("encounter")
    for name in cycle(sorted(paths, key=lambda name: name != folders.INTRODUCTION)):
        fight = read_encounter(paths[name])
        # A prepared scene needs its story, and in one of peace the bots would only stand about.
        if fight.state.scene.peace or fight.state.scene.goals or name.endswith(folders.EVEN):
            continue
        # With rules of its own, all that a fight has worked out goes when it does.
        rules = fight.state.rules.holding(fight.state.rules.values)
        state = replace(fight.state, rules=rules, board=Board(fight.state.board.map, rules))
        yield replace(fight, state=state)


class AttractScreen(Stage):
    def __init__(self, look: Look, seed: int, pace: float, *, kiosk: bool) -> None:
        self._kiosk = kiosk
        self._seeds, self._programme = count(seed), _programme()
        self._encounter = next(self._programme)
        self._view = view(self._encounter.state, STORYTELLER)
        super().__init__(look, self._view, pace)
        self._actor = self._news = self._term = self._banner = ""
        # The seconds that have been shown, at the usual pace.
        self.watched = 0.0
        self._show = self._fights()

    def on_mount(self) -> None:
        self._go_on()

    def _go_on(self) -> None:
        seconds = next(self._show)
        self.watched += seconds
        self.redraw()
        timers.after(self, self.stretched(seconds), self._go_on)

    def _fights(self) -> Iterator[float]:
        """Play the demo's fights in turn for ever, yielding the seconds to wait at each pause."""
        while True:
            first = self._encounter.state
            self._view, self._actor, self._banner = view(first, STORYTELLER), "", first.title
            self._news, self._term = self._encounter.about, ""
            self.reel.skip()
            self.board.restage(Scene(self._view), next(iter(first.fighters.values())).at)
            yield _PAUSE
            self._banner = ""
            yield from self._fight(first)
            self._encounter = next(self._programme)

    def _fight(self, first: State) -> Iterator[float]:
        glossary, until = Glossary(), self.watched + _LONGEST
        bots = dict.fromkeys(first.sides, BOTS[USUAL])
        for state, happened, command in play(first, next(self._seeds), bots):
            if seconds := beat(happened):
                self._actor = command.who if command else ""
                yield self._tell(view(state, STORYTELLER), happened, glossary, seconds)
            if state.result:
                self._banner = state.result.text
                yield _PAUSE
            if self.watched > until:
                return

    def _tell(
        self, after: View, happened: list[Event], glossary: Glossary, seconds: float
    ) -> float:
        before, self._view = self._view, after
        if actor := after.known.fighters.get(self._actor):
            self.board.bring_into_view(actor.at)
        self.animate_beat(before, after, happened)
        self._news = " ".join(news(happened)[-3:]) or self._news
        terms = glossary.new_in(after.known, happened, 2)
        self._term = " ".join(term.text for term in terms) or self._term
        return seconds + 0.4 + _READING * len(self._term) * bool(terms)

    def redraw(self) -> None:
        state, width = self._view.known, self.size.width
        if not self.reel.frame:
            scene = Scene(self._view, self._actor)
            self.board.show(scene, -1, (), self._banner)
            self.side.show([(), *panels.roster(scene, self.look, self.side.size.width or 26)])
        if not self.show_frame():
            self.say((self._news, "strong"), (self._term, "water"))
        title = [Span(" tactic ", "key"), Span(f"{state.title}, played by bots", "text")]
        self.top.show(
            [
                spread(
                    title, [Span(f"{ruleset_of(state).about} ", "dim")] if width > 99 else [], width
                )
            ]
        )
        invitation = " Press any key, or click, to play a five-minute fight "
        # Every other key starts the fight, even Esc and Q, so the way out has to be shown.
        way_out = "" if self._kiosk else "Ctrl+C Quit "
        centred = invitation.center(width)[: width - len(way_out)]
        self.bar.show([[Span(centred, "key", picked=True), Span(way_out, "text", picked=True)]])

    def on_key(self, event: events.Key) -> None:
        self.post_message(Wanted())

    def on_click(self) -> None:
        self.post_message(Wanted())
