"""Choosing whose wounds and pools are written back to their sheets."""

from dataclasses import dataclass, replace
from functools import cached_property

from tactic.core.errors import Refused
from tactic.core.words import count
from tactic.storage.encounters.writeback import own_sheets
from tactic.tui.fight.choosing.chooser import Picked, ScreenAction, Verdict
from tactic.tui.fight.choosing.items import MENU_KEYS, Item
from tactic.tui.fight.choosing.tools import TallList


@dataclass(frozen=True, eq=False)
class Ticking(TallList):
    """A list of the fighters, of whom the `ticked` will be written. `row` was last changed."""

    ticked: frozenset[str] = frozenset()
    row: int = 0

    @property
    def title(self) -> str:
        return "Whose sheets?"

    @property
    def first_row(self) -> int:
        return self.row

    def advice(self, verdict: Verdict, row: int) -> str:
        return "Enter ticks a name, or writes from the first line. Esc leaves all as they are."

    def verdict(self, cell: int) -> Verdict:
        return Verdict()

    @cached_property
    def items(self) -> list[Item]:
        state, keys = self.view.known, "".join(self.keys.spare(MENU_KEYS))
        files = own_sheets(state)
        label = f"Write {count(len(self.ticked), 'sheet')}"
        items = [Item("".join(self.keys.spare("w")), label, help="Only those ticked are written.")]
        for row, name in enumerate(state.fighters):
            label = f"[{'x' if name in self.ticked else ' '}] {name}"
            help = f"Changes {files[name]}" if name in files else "Gets a new sheet."
            note = "" if name in files else "new"
            items.append(Item(keys[row : row + 1], label, note, help=help, value=name))
        return items

    def pick(self, item: Item) -> Picked:
        if item.value:
            return replace(self, ticked=self.ticked ^ {item.value}, row=self.items.index(item))
        if not self.ticked:
            raise Refused("Tick somebody first.")
        return ScreenAction("write_sheets", "\n".join(self.ticked))
