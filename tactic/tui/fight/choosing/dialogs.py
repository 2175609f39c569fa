"""Questions that are answered with several commands at once, such as an approach."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from tactic.core import record
from tactic.core.engine import engine
from tactic.core.engine.options import Aim, Command, Forecast, Option, Series
from tactic.core.engine.prompts import Prompt
from tactic.core.errors import Refused
from tactic.seat.menu import PromptMenu
from tactic.seat.plain_words import plain_form
from tactic.seat.risks import in_figures
from tactic.tui.fight.choosing.chooser import Chooser, Picked, Verdict
from tactic.tui.fight.choosing.items import Item, MenuItems

if TYPE_CHECKING:
    from tactic.seat.approaches import Approach, Blow

BEGIN = "begin"


@dataclass(frozen=True, eq=False)
class Approaching(Chooser):
    """It lists the ways to get at the `target`."""

    target: str = ""

    nested = listing = is_dialog = True

    @cached_property
    def ways(self) -> list["Approach"]:
        from tactic.seat.approaches import approaches

        foe = self.view.known.fighters.get(self.target)
        return approaches(self.view, self.prompt, foe) if self.prompt and foe else []

    @cached_property
    def items(self) -> list[Item]:
        return [
            Item(
                str(number),
                way.label,
                help=way.text,
                series=Series(way.commands),
                group=self._heading(way),
            )
            for number, way in enumerate(self.ways, 1)
        ]

    def _heading(self, way: "Approach") -> str:
        if way.peril:
            return f"Risky: {in_figures(way.peril)}"
        return "Risky" if way.warning else f"Go for {self.target}"

    def is_aimed_at(self, cell: int) -> bool:
        pointed = self.scene.tokens.get(cell)
        return self.target in (self.view.known.board.grid.name(cell), pointed and pointed.name)

    def advice(self, verdict: Verdict, row: int) -> str:
        return "Enter or a click does all of it. Esc goes back."

    def warning(self, verdict: Verdict, row: int) -> str:
        return self.ways[row].warning if row >= 0 else ""

    def forecast(self, verdict: Verdict, row: int) -> Forecast | None:
        blow = self.blow(row)
        return blow.forecast if blow else None

    def blow(self, row: int) -> "Blow | None":
        return self.ways[row].blow if row >= 0 else None

    def path(self, verdict: Verdict, row: int) -> tuple[int, ...]:
        return self.ways[row].path if row >= 0 else ()

    def back(self) -> Chooser:
        return Chooser(self.view, self.prompt, threats=self.threats, keys=self.keys)

    @cached_property
    def _aims(self) -> list[tuple[Option, Aim]]:
        return []


@dataclass(frozen=True, eq=False)
class Suggesting(Approaching):
    """It offers the several commands of its `suggestion` as one choice."""

    @cached_property
    def ways(self) -> list["Approach"]:
        from tactic.seat.approaches import as_one_choice

        assert self.suggestion
        first = self.suggestion.preparations
        return [as_one_choice(self.view, first, self.suggestion.commands[len(first) :])]

    def _heading(self, way: "Approach") -> str:
        return super()._heading(way) if way.warning else "Suggested"

    def stands_at(self, prompt: Prompt) -> bool:
        # The commands were chosen for the fight as it was.
        return False


@dataclass(frozen=True, eq=False)
class Declaring(Chooser):
    """The start of a cycle for somebody who can shift. Picking the turns also takes the `form`.

    `ticked` is set once a form has been picked, even the present one. `advise` gives a bot's answer
    after a shift.
    """

    form: Option | None = None
    ticked: bool = False
    advise: Callable[[Command], Command | None] = lambda command: None

    @staticmethod
    def suits(prompt: Prompt) -> bool:
        return bool(prompt.enabled(BEGIN))

    @property
    def is_dialog(self) -> bool:
        return not self.nested and bool(self.prompt and self.suits(self.prompt))

    @cached_property
    def _forms(self) -> dict[Option, Item]:
        assert self.prompt
        state = self.view.known
        me, forms = state.fighters[self.prompt.who], {}
        price = self.prompt.enabled(BEGIN)[0].note.partition(":")[0]
        for option in self.prompt.options_of(BEGIN):
            key = option.choice.partition(" by ")[0]
            present, plain = key == me.form, plain_form(state.rules, key)
            on = option == self.form if self.form else present
            name = f"{option.label} ({plain})" if plain else option.label
            forms[option] = Item(
                "",
                f"({'*' if on else ' '}) {option.label}",
                plain,
                "" if present else option.why_not,
                help=f"Stay in {name}." if present else f"{name}, for {option.note}.",
                value=BEGIN,
                group=f"Shift first: {price}",
            )
        return forms

    @cached_property
    def _shifted(self) -> Prompt | None:
        """Return the question as it would be after the shift, if it would still be asked."""
        if not (self.prompt and self.form):
            return self.prompt
        state = engine.imagine(self.view.known, self.prompt.answer(self.form))
        asked = self.prompt.who in engine.waiting(state)
        return engine.prompt_for(state, self.prompt.who) if asked else None

    @cached_property
    def items(self) -> list[Item]:
        if not (self.is_dialog and self.prompt):
            return super().items
        rest = MenuItems(PromptMenu(self.view, self._shifted or self.prompt), self.keys).top()
        if self._shifted is None:
            rest[1:] = (
                replace(item, why_not="The shift takes the last Rage.") for item in rest[1:]
            )
        turns = (replace(item, group="Extra turns") for item in rest if item.value != BEGIN)
        return [*self._forms.values(), *turns]

    @property
    def first_row(self) -> int:
        if not self.is_dialog:
            return super().first_row
        wanted = self.suggested
        if wanted and wanted.verb == BEGIN:
            if not self.ticked and (option := self.suggested_option):
                return list(self._forms).index(option)
            wanted = self.advise(wanted)
        rows = (
            row
            for row, item in enumerate(self.items)
            for option in item.options
            if wanted and (option.verb, option.choice) == (wanted.verb, wanted.choice)
            if not option.why_not
        )
        return next(rows, len(self._forms))

    def advice(self, verdict: Verdict, row: int) -> str:
        if not (self.is_dialog and self.prompt):
            return super().advice(verdict, row)
        return f"{self.prompt.text} Left and Right: the form."

    def pick(self, item: Item) -> Picked:
        if self.is_dialog and item.value == BEGIN and item.group:
            option = next(option for option, each in self._forms.items() if each is item)
            if item.why_not:
                raise Refused(item.why_not)
            return self._taking(option)
        picked = super().pick(item)
        # What is picked from a list of its own, as a power may be, is done in the present form.
        if not (self.prompt and self.form and item.group and isinstance(picked, Command)):
            return picked
        return Series((self.prompt.answer(self.form), record.replace(picked, prompt="")))

    def stands_at(self, prompt: Prompt) -> bool:
        return super().stands_at(prompt) and self.form in (None, *prompt.enabled(BEGIN))

    def back(self) -> Chooser:
        return replace(self, verb="", option=None, more=False, form=None, ticked=False)

    def _taking(self, option: Option) -> "Declaring":
        return replace(self, form=None if option.why_not else option, ticked=True)

    def turned(self, step: int) -> "Declaring":
        """Return the dialog with the next form ticked, or the one before."""
        forms = [option for option, item in self._forms.items() if not item.why_not]
        # The present form is the one that cannot be shifted to. It may not be listed at all.
        ticked = (n for n, o in enumerate(forms) if (o == self.form if self.form else o.why_not))
        return self._taking(forms[(next(ticked, 0) + step) % len(forms)])
