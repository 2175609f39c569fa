"""The replay viewer: steps and scrubs through the stored states of a save."""

from itertools import accumulate

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.screen import Screen

from tactic.core.engine.view import STORYTELLER, view
from tactic.storage.saves.history import History
from tactic.tui.board.board_view import BoardView, Pointed
from tactic.tui.board.marks import trail
from tactic.tui.board.scene import Scene
from tactic.tui.fight.choosing.story import is_another_scene
from tactic.tui.fight.parts import panels
from tactic.tui.fight.parts.log import LogScreen, RecentLog
from tactic.tui.fight.parts.room import share_out
from tactic.tui.style.look import BAR, PANEL, Look
from tactic.tui.widgets.lines import Line, Lines, Pressed, Span, button_bar

_BAR_ROWS = 4
_SECONDS_A_STEP = 0.8
_STEPS = (("Left", "Back", "left"), ("Right", "On", "right"), ("Up", "", "up"))
_SCENES = (("[", "", "["), ("]", "Scene", "]"))
_BUTTONS = (
    ("Space", "Play", "space"),
    ("z", "Zoom", "z"),
    ("v", "Log", "v"),
    ("q", "Leave", "q"),
)


class ReplayScreen(Screen[None], inherit_bindings=False):
    DEFAULT_CSS = panels.LAYOUT

    def __init__(self, look: Look, history: History) -> None:
        super().__init__()
        self.look, self.past = look, history.past
        self.events, talk = list(history.story()), history.talk_by_moments()
        told = [(*m.events, *talk.get(count, ())) for count, m in enumerate(self.past, 1)]
        self.logged = list(accumulate(map(len, told)))
        # Commands that show nothing, such as a sealed choice, are not stopped at.
        self.stops = [
            place
            for place, lines in enumerate(told)
            if place in (0, len(self.past) - 1) or any(not event.minor for event in lines)
        ]
        self.several_scenes = self.past[0].state.scene.number != self.past[-1].state.scene.number
        self.stop = 0
        self.playing, self.notice = False, ""
        self.board = BoardView(look, Scene(view(self.past[0].state, STORYTELLER)), whole=True)
        self.recent = RecentLog(look)
        self.strip, self.side = Lines(look, "strip", BAR), Lines(look, "side", PANEL)
        self.status, self.bar = Lines(look, "status", PANEL), Lines(look, "bar", BAR)

    def compose(self) -> ComposeResult:
        body = Horizontal(Vertical(self.board, self.recent), self.side)
        yield from (self.strip, body, self.status, self.bar)

    def _share_out(self) -> None:
        room = share_out(self.app.size - (0, _BAR_ROWS), self.board.plan.grid)
        self.recent.styles.height, self.side.styles.width = room.log, room.side

    def on_mount(self) -> None:
        self._share_out()
        self.clock = self.set_interval(_SECONDS_A_STEP, lambda: self.go(self.stop + 1), pause=True)

    def on_resize(self) -> None:
        self._share_out()
        self.go(self.stop)

    def warn(self, notice: str) -> None:
        self.notice = notice
        self.go(self.stop)

    def go(self, stop: int, cursor: int | None = None) -> None:
        self.stop = min(max(stop, 0), len(self.stops) - 1)
        if self.playing and self.stop == len(self.stops) - 1:
            self._toggle()
        place = self.stops[self.stop]
        moment = self.past[place]
        seen, state = view(moment.state, STORYTELLER), moment.state
        actor = state.fighters.get(moment.command.who if moment.command else "")
        if is_another_scene(self.board.scene.view, seen):
            self.board.restage(Scene(seen))
            cursor = next((fighter.at for fighter in state.fighters.values()), 0)
            self.board.bring_into_view(cursor)
        if cursor is None:
            cursor = actor.at if actor else max(self.board.cursor, 0)
            self.board.bring_into_view(cursor)
        scene = Scene(seen, actor.name if actor else "")
        self.board.show(scene, cursor, trail(state, moment.events))
        self.recent.follow(self.events[: self.logged[place]])
        self.strip.show([panels.round_strip(seen, self.look, self.size.width)])
        self.side.show(panels.watching_panel(scene, cursor, self.look, self.side.size))
        said = f"Step {self.stop + 1} of {len(self.stops)}: {moment.command or 'the start'}"
        said = f"Scene {state.scene.number}, {state.title}. {said}" if self.several_scenes else said
        first = Span(f" {self.notice}", "warn") if self.notice else Span(f" {said}", "strong")
        self.status.show([[first], self._scrubber()])
        down = ("Down", state.ruleset.cycle_name, "down")
        scenes = _SCENES if self.several_scenes else ()
        self.bar.show([button_bar((*_STEPS, down, *scenes, *_BUTTONS), 1 if scenes else 2)])

    def _scrubber(self) -> Line:
        """Build the replay's timeline, each character of which can be clicked or dragged over.

        A bar marks the start of a cycle or a scene.
        """
        width, last = max(self.size.width - 2, 2), len(self.stops) - 1
        stops = [round(x * last / (width - 1)) for x in range(width)]
        cycles = [self._cycle(stop) for stop in stops]
        here = round(self.stop * (width - 1) / max(last, 1))
        spans = [Span(" ")]
        for x, stop in enumerate(stops):
            glyph = "●" if x == here else "│" if x and cycles[x] != cycles[x - 1] else "─"
            spans.append(Span(self.look.glyphs(glyph), "key" if x <= here else "off", f"go {stop}"))
        return spans

    def _cycle(self, stop: int) -> tuple[int, int]:
        state = self.past[self.stops[stop]].state
        return state.scene.number, state.schedule.cycle

    def _toggle(self) -> None:
        self.playing = not self.playing
        self.clock.resume() if self.playing else self.clock.pause()

    def act(self, key: str) -> None:
        self.notice = ""
        cycles, last = list(map(self._cycle, range(len(self.stops)))), len(self.stops) - 1
        starts = [stop for stop in range(last + 1) if not stop or cycles[stop] != cycles[stop - 1]]
        moves = {"left": self.stop - 1, "right": self.stop + 1, "home": 0, "end": last}
        openings = [stop for stop in starts if not stop or cycles[stop][0] != cycles[stop - 1][0]]
        for back, on, places in (("up", "down", starts), ("[", "]", openings)):
            moves[back] = max((place for place in places if place < self.stop), default=0)
            moves[on] = min((place for place in places if place > self.stop), default=last)
        if key in moves:
            self.go(moves[key])
        elif key.startswith("shift+") and key[6:] in panels.DIRECTIONS:
            self.board.pan(*panels.DIRECTIONS[key[6:]])
        elif key in ("space", "enter"):
            self._toggle()
        elif key == "z":
            self.board.zoom_to((self.board.zoom - 1) % 3)
        elif key == "v":
            self.app.push_screen(LogScreen(self.look, self.recent.events))
        elif key in ("q", "escape") and self.is_current:
            self.dismiss()

    def on_key(self, event: events.Key) -> None:
        self.act(event.character if event.character in ("[", "]") else event.key)

    def on_pointed(self, message: Pointed) -> None:
        self.go(self.stop, message.cell)

    def on_pressed(self, message: Pressed) -> None:
        action, _, number = message.action.partition(" ")
        if action == "go" and (message.dragged or not message.hover):
            self.go(int(number))
        elif action == "look" and not message.hover:
            self.go(self.stop, int(number))
        elif not message.hover:
            self.act(action)
