"""The start screen: pick an encounter or a save, and a side."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widget import Widget
from textual.widgets import Button, RadioSet, Static

from tactic.core.errors import BadInput
from tactic.tui.start.entries import RESUME, Entry, entries
from tactic.tui.start.wordmark import wordmark
from tactic.tui.style.look import Look
from tactic.tui.style.styling import SettingsWanted, inked
from tactic.tui.widgets import timers
from tactic.tui.widgets.choices import Choices, labelled
from tactic.tui.widgets.lines import Line, Pressed, Span, shorten, wrap
from tactic.tui.widgets.messages import Chosen
from tactic.tui.widgets.page import Page
from tactic.tui.widgets.picker import Picker
from tactic.tui.widgets.spans import Words

if TYPE_CHECKING:
    from tactic.table.table import Table
    from tactic.tui.board.board_view import BoardView


class _Entries(Choices[Entry]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select", "Start", key_display="Enter"),
        Binding("space", "select", show=False),
        Binding("tab", "screen.side(1)", "Side", key_display="Tab"),
        Binding("left", "screen.side(-1)", show=False),
        Binding("right", "screen.side(1)", show=False),
    ]


def _line(entry: Entry, width: int, picked: bool) -> Line:
    note = [Span(entry.note, "dim")] * bool(entry.note)
    line = labelled(entry.label or entry.name, note, width, picked)
    # Without a fight there is nothing to show first, so one click does it.
    return line if entry.fight else [replace(span, action="choose") for span in line]


def _where_it_stopped(table: "Table", when: str) -> str:
    state = table.state
    scene = state.title if state.scene.number > 1 else ""
    if state.result:
        place = f"the end of {scene or 'the fight'}"
    elif state.scene.peace:
        place = scene or "peace"
    else:
        place = f"{state.cycle_word} {state.schedule.cycle}" + f" of {scene}" * bool(scene)
    hosting = " h hosts it again, with the same invitations." * bool(table.history.table)
    return f"Go on from {place} ({when}).{hosting}"


class StartScreen(Page[None]):
    AUTO_FOCUS = "#entries"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (30, "-tall")]  # noqa: RUF012
    DEFAULT_CSS = """
    StartScreen {
        #shelf { width: 26; background: $paper-panel; }
        #wordmark { display: none; padding: 1 0; }
        #card { height: 5; padding-left: 1; }
        #heading, #seats { height: 1; }
        #name { width: 1fr; text-wrap: nowrap; }
        #heading { padding-right: 1; }
        #about { height: 3; }
        #seats > Static { width: auto; color: $ink-dim; }
        #seats > Picker { width: 1fr; }
        #board { height: 1fr; }
        #notice { display: none; padding: 0 1; max-height: 2; background: $paper-panel; }
        &.-wide #shelf { width: 35; }
        &.-wide.-tall #wordmark { display: block; }
        &.-tall #card { height: 6; padding: 1 2 0 2; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("d", "app.demo", show=False),
        Binding("r", "resume", "Resume"),
        Binding("e", "edit", "Edit"),
        Binding("h", "start(True)", "Host"),
        Binding("l", "lab", "Lab"),
        Binding("s", "settings", "Settings"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self, look: Look) -> None:
        super().__init__(look)
        self.list = _Entries(look, _line, click_twice=True, id="entries")
        self.about, self.notice = Words(id="about"), Static(id="notice")
        self.button = Button("Start", action="screen.choose", compact=True)
        self.button.can_focus = False
        self.heading, self.seats = Static(id="name"), Horizontal(id="seats")
        top = Horizontal(self.heading, self.button, id="heading")
        self.stage = Vertical(Vertical(top, self.about, self.seats, id="card"))
        self.wordmark = Words(lambda width: wordmark(look, width), id="wordmark")
        self.board: BoardView | None = None
        # None is the Storyteller. There are no sides until the entry's file has been read.
        self.sides: list[str | None] = []
        self.side = 0
        self._previewed: Entry | None = None
        self._keeps_its_place = False

    def body(self) -> Iterator[Widget]:
        yield Horizontal(Vertical(self.wordmark, self.list, id="shelf"), self.stage)
        yield self.notice

    @property
    def entry(self) -> Entry:
        return self.list.items[self.list.row]

    def on_mount(self) -> None:
        self.show_title("tactic", "World of Darkness fights")

    def on_screen_resume(self) -> None:
        if not self._keeps_its_place:
            listed, self._previewed = entries(), None
            first = next(row for row, entry in enumerate(listed) if entry.action == "start")
            self.list.show(listed, lambda entry: entry.group, first)
            self._describe()
            self.refresh_bindings()
        self._keeps_its_place = False

    def restyle(self, look: Look) -> None:
        super().restyle(look)
        self.wordmark.show(lambda width: wordmark(look, width))

    def warn(self, notice: str) -> None:
        self.notice.update(inked([Span(notice, "warn")]))
        self.notice.display = True

    def on_option_list_option_highlighted(self) -> None:
        self.sides, self._previewed = [], None
        self._describe()
        # The file readers load after the first frame.
        timers.after(self, timers.AFTER_THE_FRAME, self._preview)

    def _describe(self, about: Span | None = None, rules: str = "") -> None:
        entry, said = self.entry, about or Span(self.entry.about)

        def lay_out(width: int) -> list[Line]:
            lines: list[Line] = [[Span(part, said.role)] for part in wrap(said.text, width)]
            return [*lines, [Span(shorten(rules, width), "dim")]]

        self.heading.update(inked([Span(entry.name, "strong"), Span(f"  {entry.odds}", "dim")]))
        self.about.show(lay_out)
        self.button.label = entry.button
        # Textual keeps a button's width when its label changes.
        self.button.refresh(layout=True)

    async def _preview(self) -> None:
        """Read the entry's file, and show its map and its sides."""
        from tactic.core.engine.ruleset import ruleset_of
        from tactic.core.engine.view import Seat
        from tactic.table.opening import Setup, open_fight
        from tactic.tui.board.board_view import BoardView
        from tactic.tui.board.scene import Scene

        entry = self.entry
        if self._previewed is entry or not self.is_attached:
            return
        self._previewed = entry
        try:
            table = open_fight(entry.fight, Setup()) if entry.fight else None
        except BadInput as error:
            table = None
            self._refuse(error)
        if table:
            state, scene = table.state, Scene(table.view(Seat(table.history.play_as)))
            onward = Span(_where_it_stopped(table, entry.note)) if entry.group == RESUME else None
            self._describe(onward, ruleset_of(state).about)
            # Bystanders have nothing to win, and would crowd the Storyteller off the line.
            bystanders = set(state.scene.neutral) - {table.history.play_as}
            sides = [side for side in state.sides if side not in bystanders]
            self.sides = [*sides, None] if entry.action == "start" else []
            self.side = self.sides.index(table.history.play_as) if self.sides else 0
            if self.board is None:
                self.board = BoardView(self.look, scene, whole=True)
                self.stage.mount(self.board)
            self.board.restage(scene)
        if self.board and entry.fight:
            self.board.visible = table is not None
        await self._offer_sides()

    async def _offer_sides(self) -> None:
        async with self.seats.batch():
            await self.seats.remove_children()
            if self.sides and self.is_attached:
                picker = Picker((side or "Storyteller" for side in self.sides), self.side)
                picker.can_focus = False
                await self.seats.mount(Static("Play as"), picker)

    def _refuse(self, error: BadInput) -> None:
        self._describe(Span(str(error), "bad"))

    def on_radio_set_changed(self, message: RadioSet.Changed) -> None:
        self.side = message.index

    async def on_option_list_option_selected(self) -> None:
        await self.action_choose()

    def on_pressed(self, message: Pressed) -> None:
        if message.action == "choose":
            self.call_next(self.action_choose)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "resume" or any(entry.group == RESUME for entry in self.list.items)

    async def action_choose(self) -> None:
        await self.run_action(self.entry.action)

    async def action_side(self, by: int) -> None:
        await self._preview()
        # The preview's timer may be in the middle of putting the picker up.
        async with self.seats.lock:
            for picker in self.seats.query(Picker):
                picker.action_step(by)

    def action_start(self, hosted: bool = False) -> None:
        from tactic.table.opening import Setup, open_to_play

        if not (self.is_current and self.entry.fight):
            return
        side = self.sides[self.side] if self.sides and not hosted else None
        try:
            table = open_to_play(
                self.entry.fight, Setup(), side, usual_side=not (self.sides or hosted)
            )
        except BadInput as error:
            self._refuse(error)
        else:
            self.post_message(Chosen(self, table, hosted=hosted))

    def action_resume(self) -> None:
        self.list.row = next(n for n, each in enumerate(self.list.items) if each.group == RESUME)
        self.sides = []
        self.action_start()

    def action_lab(self) -> None:
        from tactic.lab.sandbox import Sandbox
        from tactic.lab.varying.variants import Source
        from tactic.tui.lab.sandbox import SandboxScreen

        if not (self.is_current and self.entry.fight):
            return
        try:
            sandbox = Sandbox(Source(Path(self.entry.fight)))
        except BadInput as error:
            self._refuse(error)
        else:
            self.app.push_screen(SandboxScreen(self.look, sandbox))

    def action_edit(self) -> None:
        from tactic.tui.editors.file_picker import ShelfScreen

        if self.is_current:
            first = Path(self.entry.fight) if self.entry.fight else None
            self.app.push_screen(ShelfScreen(self.look, first=first))

    def action_settings(self) -> None:
        self._keeps_its_place = self.is_current
        self.post_message(SettingsWanted(self))
