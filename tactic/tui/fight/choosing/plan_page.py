"""The Storyteller's page of plans: what each fighter is about to do, and how to change it."""

from dataclasses import dataclass, replace
from functools import cached_property

from rich.cells import cell_len, set_cell_size

from tactic.core.engine.options import Command
from tactic.table.plans import MYSELF, USUAL, WAIT, Intent, Plan, changes_for
from tactic.table.runs import GO, PLAN
from tactic.tui.fight.choosing.chooser import Chooser, Picked, Verdict
from tactic.tui.fight.choosing.items import MENU_KEYS, Item
from tactic.tui.fight.choosing.tools import TallList
from tactic.tui.widgets.lines import shorten

_LONGEST_NAME = 12
_CHANGES = {
    MYSELF: ("Play it myself", "Play stops when it comes to them, and their defences are yours."),
    USUAL: ("As suggested", "They do what a bot would, or what their orders say."),
    WAIT: ("Do nothing", "They let this chance go by."),
}


@dataclass(frozen=True, eq=False)
class PlanPage(TallList):
    """It lists the plans, or else the other things that the fighter who is `changing` could do."""

    plan: Plan = Plan((), frozenset())  # noqa: RUF009 (it is frozen)
    changing: str = ""

    @property
    def title(self) -> str:
        return f"{self.changing} is to" if self.changing else "Plans"

    @property
    def first_row(self) -> int:
        return 0

    def advice(self, verdict: Verdict, row: int) -> str:
        if self.changing:
            return "Choose with the arrows and Enter, by key, or by a click. Esc goes back."
        if row > 0:
            return "Enter changes this plan. The top line goes ahead. Esc: play by hand."
        return "Enter goes ahead. Pick a line to change it. Esc: play by hand."

    def warning(self, verdict: Verdict, row: int) -> str:
        if self.changing or row < 0:
            return ""
        if row > 0:
            return self.plan.intents[row - 1].warning
        names = list(dict.fromkeys(intent.who for intent in self.plan.intents if intent.warning))
        return f"Risky for {', '.join(names)}: each line says how." if names else ""

    @cached_property
    def items(self) -> list[Item]:
        if self.changing:
            return self._keyed(list(map(self._change, changes_for(self.view.known, self.changing))))
        intents = self.plan.intents
        width = min(max(cell_len(intent.who) for intent in intents), _LONGEST_NAME)
        help = "They do all this, and defend as bots would, until something notable happens."
        go = Item("", "Go ahead", help=help, value=GO)
        return [go, *self._keyed([self._line(intent, width) for intent in intents])]

    def _line(self, intent: Intent, width: int) -> Item:
        name = set_cell_size(shorten(intent.who, width), width)
        label = f"{name} {'Risky: ' * bool(intent.warning)}{intent.headline(self.view.known)}"
        return Item("", label, help=f"{intent.who}: {intent.words}.", value=intent.who)

    def _change(self, change: str) -> Item:
        label, help = _CHANGES.get(change, (change[0].upper() + change[1:], ""))
        return Item("", label, help=help, value=change)

    def _keyed(self, items: list[Item]) -> list[Item]:
        keys = "".join(self.keys.spare(MENU_KEYS))
        return [replace(item, key=keys[row : row + 1]) for row, item in enumerate(items)]

    def cell_of(self, row: int) -> int | None:
        """Return the place of the fighter whom a line is about, if it is about one."""
        listed = self.plan.intents[row - 1].who if row > 0 and not self.changing else self.changing
        return self.view.known.fighters[listed].at if listed else None

    def pick(self, item: Item) -> Picked:
        if self.changing:
            return Command("", PLAN, f"{self.changing} {item.value}")
        return Command("", GO) if item is self.items[0] else replace(self, changing=item.value)

    def back(self) -> Chooser:
        return replace(self, changing="") if self.changing else super().back()

    def verdict(self, cell: int) -> Verdict:
        """Mark on the map where the fighter under the cursor means to go, and whom to attack."""
        pointed = self.scene.tokens.get(cell)
        theirs = (intent for intent in self.plan.intents if pointed and intent.who == pointed.name)
        return Verdict(path=tuple(each for intent in theirs for each in intent.cells))
