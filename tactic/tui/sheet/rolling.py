"""Picking one or two traits from a sheet, and a difficulty, to make a roll of them."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.coordinate import Coordinate
from textual.widget import Widget
from textual.widgets import DataTable, Static

from tactic.core.engine.options import Command
from tactic.core.engine.whole_sheet import WholeSheet
from tactic.tui.style.keys import GENERAL, bindable
from tactic.tui.style.look import Look
from tactic.tui.style.styling import inked
from tactic.tui.widgets.lines import Span, key_of, shorten
from tactic.tui.widgets.picker import Picker
from tactic.tui.widgets.reading import FightPage
from tactic.tui.widgets.spans import Words

_ACROSS, _LABEL = 3, 17
_DIFFICULTIES, _USUAL_DIFFICULTY = range(2, 11), 6
_STEERING = [key for key in GENERAL.values() if not bindable(key)]


def traits_of(sheet: WholeSheet) -> dict[Coordinate, tuple[str, int]]:
    """Give each trait that can be rolled its place in the table. Each group starts a row."""
    groups = [[(each.label, each.now) for each in group.ratings] for group in sheet.groups]
    groups.append([(pool.label, pool.full) for pool in sheet.pools])
    rows = (group[n : n + _ACROSS] for group in groups for n in range(0, len(group), _ACROSS))
    return {Coordinate(y, x): trait for y, row in enumerate(rows) for x, trait in enumerate(row)}


def roll_of(who: str, traits: Iterable[str], difficulty: int) -> Command:
    return Command("", "roll", f"{_pool(traits)} for {who} at {difficulty}")


def _pool(traits: Iterable[str]) -> str:
    return " + ".join(dict.fromkeys(filter(None, traits)))


class _Traits(DataTable[Text]):
    def on_click(self, event: events.Click) -> None:
        """Have one click pick a trait, where Textual's first only moves the cursor."""
        meta = event.style.meta
        if event.button != 1:
            event.prevent_default()
        elif "row" in meta and not meta.get("out_of_bounds"):
            self.cursor_coordinate = Coordinate(meta["row"], meta["column"])


class RollScreen(FightPage[Command | None]):
    """`first` is the trait that has been picked already, if one has."""

    AUTO_FOCUS = "_Traits"
    DEFAULT_CSS = """
    RollScreen {
        _Traits { height: 1fr; }
        #difficulty { height: 1; padding-left: 1; background: $paper-panel; }
        #difficulty > Static { width: auto; color: $ink-dim; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back"),
        Binding("space", "pick"),
        Binding("left", "step(-1)", priority=True),
        Binding("right", "step(1)", priority=True),
    ]

    def __init__(self, look: Look, sheet: WholeSheet) -> None:
        super().__init__(look)
        self.who, self.traits, self.first = sheet.name, traits_of(sheet), ""
        self.table, self.status = _Traits(show_header=False), Words(id="status")
        usual = _DIFFICULTIES.index(_USUAL_DIFFICULTY)
        self.difficulty = Picker(map(str, _DIFFICULTIES), usual)
        self.difficulty.can_focus = False
        self.show_title(sheet.name, "A roll. A digit sets its difficulty, and 0 is 10.")
        self.offer([("Esc", "Back"), ("Enter", "Pick")])

    def body(self) -> Iterator[Widget]:
        yield from (self.table, self.status)
        yield Horizontal(Static("Difficulty"), self.difficulty, id="difficulty")

    def on_mount(self) -> None:
        self.table.add_columns(*[""] * _ACROSS)
        for y in range(max(self.traits).row + 1):
            self.table.add_row(*(self._cell(Coordinate(y, x)) for x in range(_ACROSS)))

    def _cell(self, place: Coordinate) -> Text:
        label, dots = self.traits.get(place, ("", ""))
        chosen = bool(label) and label == self.first
        text = f"{'+' if chosen else ' '}{shorten(label, _LABEL):<{_LABEL}}{dots:>3} "
        return inked([Span(text, "key" if chosen else "text")])

    @property
    def _place(self) -> Coordinate:
        """Return the highlighted trait's place. A short row's last trait stands for its gaps."""
        return max(place for place in self.traits if place <= self.table.cursor_coordinate)

    @property
    def _picked(self) -> tuple[str, str]:
        return self.first, self.traits[self._place][0]

    @property
    def _at(self) -> int:
        return _DIFFICULTIES[self.difficulty.chosen]

    def _advise(self) -> None:
        step = (
            f"Pick a second trait to roll, or {self.first} again to roll it alone."
            if self.first
            else "Pick a trait with the arrows and Enter, by its first letter, or by a click."
        )
        roll = Span(f" {self.who} rolls {_pool(self._picked)} at {self._at}", "strong")
        self.status.show(lambda width: [[roll], [Span(f" {step}")]])

    def _pick_first(self, label: str) -> None:
        self.first = label
        for place in self.traits:
            self.table.update_cell_at(place, self._cell(place))
        self._advise()

    def on_data_table_cell_highlighted(self) -> None:
        self.table.cursor_coordinate = self._place
        self._advise()

    def on_radio_set_changed(self) -> None:
        self._advise()

    def on_data_table_cell_selected(self) -> None:
        self.action_pick()

    async def on_key(self, event: events.Key) -> None:
        key = key_of(event)
        if len(key) != 1 or self.look.keys.meaning(key) in _STEERING:
            return
        if key in "234567890":
            self.difficulty.choose(_DIFFICULTIES.index(int(key) or 10))
        onward = sorted(self.traits, key=lambda place: (place <= self._place, place))
        begun = (each for each in onward if self.traits[each][0].lower().startswith(key.lower()))
        self.table.cursor_coordinate = next(begun, self._place)

    def action_step(self, by: int) -> None:
        places = list(self.traits)
        onto = min(max(places.index(self._place) + by, 0), len(places) - 1)
        self.table.cursor_coordinate = places[onto]

    def action_pick(self) -> None:
        if not self.first:
            self._pick_first(self._picked[1])
        elif self.is_current:
            self.dismiss(roll_of(self.who, self._picked, self._at))

    def action_back(self) -> None:
        self._pick_first("") if self.first else self.action_close()
