"""The demo's application: bots until somebody comes, and as a kiosk, no way out but a chord."""

from collections.abc import Callable
from time import monotonic
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.binding import Binding, BindingType

from tactic.storage.preferences import ThemeName
from tactic.table.live.pacing import PACE
from tactic.tui.demo.attract import AttractScreen, Wanted
from tactic.tui.demo.guided import AGAIN, REAL_FIGHT, Ended, GuidedScreen
from tactic.tui.demo.stage import Stage
from tactic.tui.fighting_app import FightingApp
from tactic.tui.style.look import Depth

if TYPE_CHECKING:
    from tactic.table.table import Table

# Seconds: with no input before a kiosk goes back to the bots, and between the keys of the chord.
IDLE, _CHORD = 60.0, 2.0
# The seeds of one visit are far from those of the next.
_SEEDS_APART = 100_000


class DemoApp(FightingApp):
    pace: float
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+x", "chord", priority=True),
        Binding("ctrl+c", "interrupt", priority=True),
        Binding("ctrl+q", "quit", priority=True),
    ]

    def __init__(
        self,
        seed: int,
        *,
        kiosk: bool = False,
        ascii: bool = False,
        theme: ThemeName | None = None,
        depth: Depth | None = None,
        pace: float = PACE,
    ) -> None:
        super().__init__(ascii=ascii, theme=theme, depth=depth, remember=not kiosk)
        self.kiosk, self.pace, self.idle, self._seed = kiosk, pace, IDLE, seed
        self._touched, self._chord_begun = monotonic(), -_CHORD

    def on_mount(self) -> None:
        self.push_screen(self._bots())
        if self.kiosk:
            self.set_interval(0.5, self._check_on_the_visitor)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent) and not event.is_forwarded:
            self._touched = monotonic()
        await super().on_event(event)

    def _bots(self) -> AttractScreen:
        return AttractScreen(self.look, self._seed, self.pace, kiosk=self.kiosk)

    def _visit(self) -> GuidedScreen:
        # A real fight has files, settings and a command line, so a kiosk has no way into one.
        endings = (AGAIN,) if self.kiosk else (AGAIN, REAL_FIGHT)
        return GuidedScreen(self.look, self._seed, self.pace, endings)

    def _show(self, screen: Callable[[], Stage]) -> None:
        self._seed += _SEEDS_APART
        self.switch_screen(screen())

    def on_wanted(self, message: Wanted) -> None:
        # Keys that come in a rush may each have asked.
        if isinstance(self.screen, AttractScreen):
            self._show(self._visit)

    def on_ended(self, message: Ended) -> None:
        if self.screen is not message.demo:
            return
        if message.choice == REAL_FIGHT:
            self.fight(self.first_fight(message.demo.guide.glossary))
        else:
            self._show(self._visit if message.choice == AGAIN else self._bots)

    def after_fighting(self, table: "Table") -> None:
        self._show(self._bots)

    def _check_on_the_visitor(self) -> None:
        if isinstance(self.screen, GuidedScreen) and monotonic() - self._touched > self.idle:
            self._show(self._bots)

    def action_chord(self) -> None:
        self._chord_begun = monotonic()

    def action_interrupt(self) -> None:
        if not self.kiosk:
            self.exit()

    async def action_quit(self) -> None:
        if not self.kiosk or monotonic() - self._chord_begun < _CHORD:
            self.exit()
