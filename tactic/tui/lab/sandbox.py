"""The sandbox screen: the map with old and new ranges, beside the fighter or the list of rules."""

import asyncio
import secrets
from collections.abc import Iterator
from functools import partial

from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from tactic.core.engine.view import STORYTELLER, view
from tactic.core.errors import BadInput, Refused
from tactic.core.words import titled
from tactic.lab.sandbox import LAYERS, Overlay, Sandbox, overlay
from tactic.storage import folders
from tactic.storage.rules.house_rules import written
from tactic.storage.saves import saves
from tactic.system.shell import quoted
from tactic.table.opening import Setup, open_to_play
from tactic.tui.board.board_view import BoardView, Pointed
from tactic.tui.board.scene import Scene
from tactic.tui.fight.parts import panels
from tactic.tui.forms.choosing import ChoosingScreen
from tactic.tui.forms.menus import Menu, Row
from tactic.tui.lab.study import StudyScreen
from tactic.tui.style.look import Look
from tactic.tui.widgets.lines import Line, Span, heading, shorten, spread
from tactic.tui.widgets.messages import Chosen
from tactic.tui.widgets.spans import Words

_ON_THE_MAP = (
    ("r", "Rules"),
    ("f", "Form"),
    ("o", "Overlay"),
    ("n", "Fighter"),
    ("l", "Simulate"),
    ("s", "Save"),
    ("p", "Play"),
    ("z", "Zoom"),
    ("q", "Leave"),
)
_IN_THE_LIST = (("Enter", "Type a value"), ("Del", "Restore"), ("Esc", "To the map"))
_SIDE, _LIST, _KEY_AND_VALUE, _SHORTEST_VALUE = 31, 38, 27, 7
_LEGENDS = {
    "all ranges": "m move, l leap, t threat. + is gained by the change, and - is lost.",
    "move": "Steps to each cell. + is gained by the change, and - is lost.",
    "leap": "Percent chance to land. + is gained by the change, and - is lost.",
    "threat": "! by a blow, : by a shot. + is gained by the change, and - is lost.",
    "contact on foot": "The turn of the first blow at each cell. + is sooner now, and - is later.",
    "contact with leaps": "The turn of the first blow, with leaps of 90% or better. + is sooner.",
}


def _tail(key: str, room: int) -> str:
    """Drop the first parts of a long key, since its end is what tells it from its neighbours."""
    tail = key
    while len(tail) > room and "." in tail[1:]:
        tail = tail[tail.index(".", 1) :]
    return tail


class SandboxScreen(ChoosingScreen):
    DEFAULT_CSS = """
    SandboxScreen #board { width: 1fr; height: 1fr; }
    SandboxScreen #side { background: $paper-panel; }
    """

    def __init__(self, look: Look, sandbox: Sandbox) -> None:
        super().__init__(look)
        self.sandbox, self.showing, self.cursor = sandbox, 0, sandbox.fighter.at
        # The rule at which the list opens.
        self.key = f"forms.{sandbox.fighter.form}.steps"
        self.overlay: Overlay | None = None
        self._overlaid: object = None
        self._saved, self._warned = dict(sandbox.changed), False
        self.scene = Scene(view(sandbox.new, STORYTELLER), sandbox.name)
        self.board, self.summary = BoardView(look, self.scene), Words()
        self.side = Vertical(self.summary, self.menu_view, id="side")

    def body(self) -> Iterator[Widget]:
        yield Horizontal(self.board, self.side)

    async def _lay_over(self) -> None:
        """Work out the overlay of old and new ranges, and show it.

        The work is done in a thread, since a long leap on a big map takes a while.
        """
        box = self.sandbox
        self.overlay = await asyncio.to_thread(
            overlay, box.old, box.new, box.name, LAYERS[self.showing]
        )
        self.scene = Scene(view(box.new, STORYTELLER), box.name, self.overlay.lights, chart=True)
        self.redraw()

    def redraw(self) -> None:
        box = self.sandbox
        if self._overlaid != (wanted := (id(box.new), box.name, self.showing)):
            self._overlaid, self.overlay = wanted, None
            # As a coroutine, one that is replaced before it starts would print a warning.
            self.run_worker(self._lay_over, exclusive=True)  # type: ignore[arg-type]
        self.board.show(self.scene, self.cursor, ())
        form = f", {titled(box.fighter.form)}" if box.fighter.form else ""
        working = [Span("" if self.overlay else "working... ", "dim")]
        self.show_title("Sandbox", f"{box.name}{form}: {LAYERS[self.showing]}", working)
        self.side.styles.width = self.menu.width if self.menu else _SIDE
        changed = None if self.menu else {key: self._value(key) for key in box.changed}
        self.summary.show(partial(self._summary, self.overlay, changed))
        if self.menu and self.menu.current:
            self.key = str(self.menu.current.subject)
        advice = f"Enter or a click puts {box.name} there, or picks a fighter. r changes a rule."
        buttons = _IN_THE_LIST if self.menu else _ON_THE_MAP
        self.show_status(Span(_LEGENDS[LAYERS[self.showing]]), advice, buttons)

    def _summary(
        self, overlay: Overlay | None, changed: dict[str, str] | None, width: int
    ) -> list[Line]:
        """Lay out the overlay's counts, and the `changed` rules unless the whole list is open."""
        lines: list[Line] = []
        for label, was, now in overlay.counts if overlay else ():
            role = "text" if was == now else "good" if now > was else "bad"
            figures = f"{was} to {now} " if was != now else f"{now} "
            lines.append(spread([Span(f" {label}", "dim")], [Span(figures, role)], width))
        lines += [()] * (4 - len(lines))
        if changed is None:
            return lines
        lines.append(heading("Changed rules", self.look, width))
        for key, value in changed.items():
            name = Span(f" {_tail(key, width - len(value) - 3)}", "text", f"rule {key}")
            lines.append(spread([name], [Span(f"{value} ", "key", name.action)], width))
        return lines + panels.buttons(("r", "Change a rule", "r"))

    def _value(self, key: str) -> str:
        old, new = (state.rules.values.get(key) for state in (self.sandbox.old, self.sandbox.new))
        both = f"{written(old)} to {written(new)}"
        return both if old != new and len(both) < 12 else shorten(written(new), 11)

    def _list_rules(self, key: str) -> None:
        box = self.sandbox

        def row(key: str) -> Row:
            value = self._value(key)
            # A long value gives way to its key, unless it shows a change.
            least = len(value) if key in box.changes else min(len(value), _SHORTEST_VALUE)
            label = _tail(key, _KEY_AND_VALUE - max(least, 3))
            return Row(
                label,
                partial(self._type_a_value, key),
                shorten(value, max(_KEY_AND_VALUE - len(label), least)),
                f"{key}: {box.meaning(key)}.",
                marked=key in box.changes,
                nudge=lambda by: box.nudge(key, up=by > 0),
                clear=partial(box.restore, key),
                subject=key,
            )

        advice = "Left and Right change it. Type to search the rules."
        menu = Menu("Rules", lambda: list(map(row, box.find())), advice, stays=True, width=_LIST)
        self.menus = [menu.pick(lambda row: row.subject == key)]

    def _type_a_value(self, key: str) -> None:
        def take(text: str) -> None:
            self.sandbox.change(key, text or now)
            self.refresh_menus()

        now = written(self.sandbox.new.rules.values[key])
        self.ask(f"It is {now}. What should it be?", now if "," in now else "", take)

    def act(self, key: str) -> None:
        if key == "escape":
            # One press goes back to the map, even from a search.
            key = "back"
        super().act(key)

    def act_freely(self, key: str) -> None:
        box, grid = self.sandbox, self.sandbox.new.board.grid
        if key in panels.DIRECTIONS:
            (across, down), (row, column) = panels.DIRECTIONS[key], divmod(self.cursor, grid.width)
            self._point(grid.clamp(column + across, row + down))
        elif key.startswith("shift+") and key[6:] in panels.DIRECTIONS:
            self.board.pan(*panels.DIRECTIONS[key[6:]])
        elif key in ("enter", " ") and (other := box.new.occupant(self.cursor)):
            box.name = other.name
        elif key in ("enter", " "):
            box.place(self.cursor)
        elif key in ("n", "tab"):
            names = [name for name, fighter in box.new.fighters.items() if not fighter.gone]
            box.name = names[(names.index(box.name) + 1) % len(names)]
            self._point(box.fighter.at)
        elif key == "f":
            box.next_form()
            self._follow_the_form()
        elif key == "o":
            self.showing = (self.showing + 1) % len(LAYERS)
        elif key == "z":
            self.board.zoom_to((self.board.zoom - 1) % 3)
        elif key == "r":
            self._list_rules(self.key)
        elif key.startswith("rule "):
            self._list_rules(key.removeprefix("rule "))
        elif key == "s":
            self.ask("Save the changes as which file?", "house-rules.toml", self._save)
        elif key == "l":
            self.app.push_screen(StudyScreen(self.look, box))
        elif key == "p":
            self._play()
        elif key == "q":
            self._leave()

    def _play(self) -> None:
        box, path = self.sandbox, self.sandbox.source.path
        setup = Setup(list(box.changes.values()), box.source.ruleset, box.seed)
        # A save would go on in its own file, and what is only being tried would stay there.
        copy = folders.saves_folder() / f"{path.stem}-lab-{secrets.token_hex(2)}{saves.SUFFIX}"
        table = open_to_play(str(path), setup, None, copy if saves.is_save(path) else None)
        for line in box.rulings():
            try:
                table.enter(line)
            except (BadInput, Refused) as error:
                table.notices.append(f'"{line}" was left out: {error}')
        self.post_message(Chosen(self, table))

    def _follow_the_form(self) -> None:
        table, _, rest = self.key.partition(".")
        same = f"forms.{self.sandbox.fighter.form}.{rest.partition('.')[2]}"
        self.key = same if table == "forms" and same in self.sandbox.new.rules.values else self.key

    def _point(self, cell: int) -> None:
        self.cursor = cell
        self.board.bring_into_view(cell)

    def on_pointed(self, message: Pointed) -> None:
        self.cursor = message.cell
        if message.clicked and not self.question:
            self.menus.clear()
            self.press("enter")
        self.redraw()

    def _save(self, name: str) -> None:
        if not self.sandbox.changed:
            raise BadInput("No rule has been changed yet. Esc goes back.")
        path = self.file_named(name, ".toml")
        self.sandbox.save(path)
        self._saved, self._warned = dict(self.sandbox.changed), False
        self.message = Span(f"Saved. Any table loads it with: --rules {quoted(str(path))}", "good")

    def _leave(self) -> None:
        unsaved = self.sandbox.changed and self.sandbox.changed != self._saved
        if unsaved and not self._warned:
            self._warned = True
            self.message = Span(
                "The changes are not saved. s saves them, and q again leaves.", "warn"
            )
        elif self.is_current:
            self.dismiss()
