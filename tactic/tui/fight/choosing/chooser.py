"""A player's way from a prompt to a command: the menu, the chosen action, and the cursor."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from tactic.bots.orders import approach
from tactic.core import record
from tactic.core.engine.options import Aim, Command, Forecast, Option, Series
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.ruleset import ruleset_of
from tactic.core.engine.state import Fighter
from tactic.core.engine.steps import Action
from tactic.core.engine.view import View
from tactic.core.errors import Refused
from tactic.seat.menu import PromptMenu
from tactic.seat.risks import warning
from tactic.table.live.suggestions import Suggestion
from tactic.tui.board.scene import Scene
from tactic.tui.fight.choosing import targets
from tactic.tui.fight.choosing.items import MORE, USE, Item, MenuItems
from tactic.tui.style.keys import Keymap, shown

_FEW = 5


@dataclass(frozen=True)
class Typed:
    """The rest has to be typed, after this."""

    start: str


@dataclass(frozen=True)
class ScreenAction:
    name: str
    argument: str = ""


@dataclass(frozen=True)
class Verdict:
    """What Enter would do at a cell, or why it would not."""

    text: str = ""
    path: tuple[int, ...] = ()
    command: "Picked | None" = None
    risky: bool = False
    forecast: Forecast | None = None
    # The cursor stays on its target afterwards.
    stays: bool = False
    # It is an enemy out of reach, and the ways to get at them can be listed.
    far: bool = False


@dataclass(frozen=True, eq=False)
class Chooser:
    """`verb` is the open submenu, and `option` the one that is being aimed.

    With neither, the cursor tries each quick action: attack, then move, then run, unless the list
    of `more` actions is open.
    """

    view: View
    prompt: Prompt | None = None
    verb: str = ""
    option: Option | None = None
    suggestion: Suggestion | None = None
    threats: bool = False
    keys: Keymap = Keymap()  # noqa: RUF009 (it is frozen)
    more: bool = False
    # The lines at the top of the menu that move the story on.
    ways_on: tuple[Item, ...] = ()

    @property
    def at_peace(self) -> bool:
        return self.view.known.scene.peace

    @property
    def nested(self) -> bool:
        """Say whether Esc has somewhere to go back to."""
        return bool(self.verb or self.option or self.more)

    @property
    def tall(self) -> bool:
        """Say whether the menu takes the fighter panel's place."""
        return False

    @property
    def is_dialog(self) -> bool:
        """Say whether the menu is shown as a list under headings, which are its items' groups."""
        return False

    @property
    def title(self) -> str:
        if self.prompt is None:
            return ""
        can = f"{self.prompt.who} can{' also' * self.more}"
        title = self._verbs[self.verb].title if self.verb else can
        return f"{title} (waived)" if self.prompt.waived else title

    @cached_property
    def _menu(self) -> PromptMenu:
        assert self.prompt
        return PromptMenu(self.view, self.prompt)

    @property
    def _verbs(self) -> dict[str, Action[Any]]:
        return self._menu.actions

    @property
    def typed_answer(self) -> str:
        """Return the start of the line to type, if the question wants a number typed in."""
        options = (item.options[0] for item in self.items if item.options)
        return next((f"{option.verb} " for option in options if option.takes == "text"), "")

    def advice(self, verdict: Verdict, row: int) -> str:
        """Return a line that tells the player what to do next."""
        prompt = self.prompt
        if prompt is None and self.at_peace:
            return "There is peace."
        if prompt is None:
            seat = self.view.seat
            unseen = "the other side" if seat.fighters is None else "the Storyteller"
            waiting = f"Waiting for {', '.join(self.view.waiting) or unseen}."
            if seat.fighters is None:
                return f"{waiting} Any key hurries."
            taking_over = f" {self.keys['next_fighter']} answers for a player."
            fighters = self.view.known.fighters
            can_take = seat.storyteller and not all(fighters[n].bot for n in self.view.waiting)
            return waiting + taking_over if can_take else waiting
        if self.listing and (self.verb or self.more):
            return "Choose with the arrows and Enter, or by key. Esc goes back."
        if self.listing:
            return f"{prompt.text} Pick on the right."
        if row >= 0 and not self.option:
            return f"Enter or a click: {self.items[row].label}."
        if verdict.far:
            return f"{'A click' if verdict.command else 'Enter or a click'} lists the ways there."
        if verdict.command:
            return "Enter or a click does it." + (" Esc goes back." if self.option else "")
        if self.option:
            what = "a target (Tab)" if self.option.takes == "fighter" else "a lit cell"
            return f"{self.option.label}: point at {what} and press Enter. Esc goes back."
        if self.at_peace:
            others = f" A click or {self.keys['next_fighter']} picks somebody else."
            return f"Point where {prompt.who} walks." + others * (len(self.view.prompts) > 1)
        if any(item.series for item in self.items):
            return "Pick a whole attack on the right, or name its blows one by one."
        if not any(option.takes == "cell" for option in prompt.enabled()):
            return f"{prompt.text} Pick an action, or Enter for a suggestion."
        return f"{prompt.text} Point, pick an action, or Enter for a suggestion."

    def forecast(self, verdict: Verdict, row: int) -> Forecast | None:
        """Return the odds of the highlighted defence, or else of the attack under the cursor."""
        item = self.items[row] if self.listing and row >= 0 else None
        if self.prompt and item and item.options and not item.why_not:
            return self.view.forecast(self.prompt, item.options[0])
        return verdict.forecast

    def path(self, verdict: Verdict, row: int) -> tuple[int, ...]:
        return verdict.path

    @property
    def suggested(self) -> Command | None:
        return self.suggestion.commands[0] if self.suggestion else None

    def is_on_suggestion(self, verdict: Verdict, row: int) -> bool:
        """Say whether Enter would now do what was suggested."""
        option, suggested = self.suggested_option, self.suggested
        if not (option and suggested):
            return False
        aimed = isinstance(verdict.command, Command) and verdict.command.words == suggested.words
        return aimed or (row >= 0 and not option.takes and option in self.items[row].options)

    def warning(self, verdict: Verdict, row: int) -> str:
        """Say what is at stake in the suggestion, if Enter would now do it."""
        return self._at_stake if self.is_on_suggestion(verdict, row) else ""

    @cached_property
    def _at_stake(self) -> str:
        assert self.prompt and self.suggested
        return warning(self.view, self.prompt, self.suggested)

    @cached_property
    def _items(self) -> MenuItems:
        return MenuItems(self._menu, self.keys)

    @cached_property
    def items(self) -> list[Item]:
        if self.prompt is None:
            return [*self.ways_on]
        if self.verb:
            return self._items.of_verb(self.verb)
        return (self.more and self._items.more()) or [*self._items.top(), *self.ways_on]

    @property
    def actions(self) -> list[Item]:
        """List the items whose keys work at the top of the menu, whether or not it shows them."""
        return self._items.actions if self.prompt else []

    @property
    def listing(self) -> bool:
        """Say whether the arrows and Enter work on the menu, as there is nothing to aim."""
        a_list = self.verb or self.more or self.side_question
        return self.prompt is not None and not self._aims and bool(a_list)

    @property
    def side_question(self) -> bool:
        return self.prompt is not None and self.prompt.kind != "turn"

    @property
    def first_row(self) -> int:
        """Return the row to highlight first: what is being aimed, or else the suggestion."""
        for wanted in (self.option, self.suggested_option):
            for row, item in enumerate(self.items):
                if wanted in item.options:
                    return row
        usable = (row for row, item in enumerate(self.items) if not item.why_not)
        # What is aimed by a key from under "More" has no line to highlight.
        return -1 if self.option else next(usable, 0)

    @property
    def suggested_option(self) -> Option | None:
        if not (self.prompt and self.suggested):
            return None
        options = self.prompt.enabled(self.suggested.verb)
        return next((option for option in options if option.choice == self.suggested.choice), None)

    def opened_on_suggestion(self) -> "Chooser":
        """Return the chooser with the list of more actions open, if the suggestion is in it."""
        option = self.suggested_option
        hidden = any(option in item.options for item in self._items.more())
        return replace(self, more=hidden and not self.verb)

    def pick(self, item: Item) -> "Picked":
        """Return what picking an item leads to: a command, a line to type or the next chooser.

        Raises Refused for a disabled item.
        """
        if item in self.ways_on:
            return Command("", item.value)
        if item.why_not or self.prompt is None:
            raise Refused(item.why_not)
        if item.series:
            first, *rest = item.series.commands
            return record.replace(item.series, commands=(self._stamped(first), *rest))
        if item.value == MORE:
            return replace(self, more=True, option=None)
        if item.value == USE and len(item.options) > 1:
            return replace(self, verb=USE, option=None)
        enabled = [option for option in item.options if not option.why_not]
        verb = enabled[0].verb if len(item.options) > 1 else self.verb
        if enabled[0].takes == "text":
            return Typed(f"{enabled[0].verb} ")
        if enabled[0].takes:
            useful = self._menu.with_a_target(enabled) if len(enabled) > 1 else None
            return replace(self, verb=verb, option=useful or enabled[0])
        if len(item.options) > 1:
            return replace(self, verb=verb, option=None)
        if self._menu.aim_of(enabled[0]):
            return replace(self, verb=verb, option=enabled[0])
        return self.prompt.answer(enabled[0])

    def _stamped(self, command: Command) -> Command:
        """Return a command that is refused once the present prompt has passed."""
        assert self.prompt
        return record.replace(command, prompt=self.prompt.id, waived=self.prompt.waived)

    def stands_at(self, prompt: Prompt) -> bool:
        """Say whether what has been chosen so far can still be, now that the prompt is this."""
        return self.option is None or self.option in prompt.enabled()

    def back(self) -> "Chooser":
        return replace(self, verb="", option=None, more=False)

    @cached_property
    def _aims(self) -> list[tuple[Option, Aim]]:
        if self.prompt is None or ((self.verb or self.more) and not self.option):
            return []
        verbs = ruleset_of(self.view.known).verbs
        # Of an action's options, the cursor tries only the first that can be used.
        quick = {o.verb: o for o in self.prompt.enabled()[::-1] if verbs[o.verb].quick}
        quick = dict(reversed(quick.items()))
        return [(o, self._menu.aim(o)) for o in ([self.option] if self.option else quick.values())]

    @cached_property
    def scene(self) -> Scene:
        awaited = self.view.waiting[0] if self.view.waiting and not self.at_peace else ""
        active = self.prompt.who if self.prompt else awaited
        state, aims = self.view.known, self._aims
        lights, hints = (aims[0][1].lights(), {}) if self.option else targets.lights(state, aims)
        return Scene(self.view, active, lights, hints, self.threats and bool(active))

    @cached_property
    def few_targets(self) -> bool:
        """Say whether there are targets to aim at that can be picked from a list."""
        if not self.option:
            return False
        aim = self._aims[0][1]
        if self.option.takes == "fighter":
            return bool(aim.targets())
        return 0 < aim.count_targets(_FEW) < _FEW

    @cached_property
    def stops(self) -> list[int]:
        """List the cells that Tab goes round: targets, the nearest to each enemy, or everybody."""
        cells = self._aims[0][1].targets() if self.option else []
        return targets.stops(self.view, self.scene.active, cells, few=self.few_targets)

    def verdict(self, cell: int) -> Verdict:
        if self.prompt is None or self.listing:
            return Verdict()
        state = self.view.known
        me, other = state.fighters[self.prompt.who], state.occupant(cell)
        # An area can be centred on its user.
        centres = self.option and (
            not self.option.takes or self._verbs[self.option.verb].also_takes_cells
        )
        if other is me and not centres:
            return Verdict()
        aims = self._aims
        if not self.option:
            # A stray Enter must never attack a friend, or a bystander.
            friendly = (me.side, *state.scene.neutral)
            foe = other is not None and not (other.side in friendly or other.out or self.at_peace)
            if other and not foe:
                return Verdict()
            aims = [(o, aim) for o, aim in aims if (o.takes == "fighter") == foe]
            if not aims:
                wanted = (
                    o for o in self.prompt.options if o.takes == ("fighter" if foe else "cell")
                )
                why_not = next((option.why_not for option in wanted), "")
                return Verdict(why_not, far=bool(other and self._may_close_in(other)))
        why_not, most = "", -1
        for option, aim in aims:
            try:
                command, preview = self._menu.at(option, cell)
            except Refused as refusal:
                # Of two ways of walking, the longer has the more useful excuse.
                number = len(aim.targets()) if len(aims) > 1 else 0
                if number > most:
                    why_not, most = str(refusal), number
                continue
            return Verdict(preview.text, preview.path, command, preview.risky, preview.forecast)
        if other and not self.option:
            if (near := approach(self.view, self.prompt, cell)) is not None:
                walk = self.verdict(near)
                text = f"{walk.text} Then Enter again attacks {other.name}."
                return replace(walk, text=text, stays=True, far=True)
            return Verdict(why_not, far=self._may_close_in(other))
        return Verdict(why_not + ("" if self.option else self._another_way(self.prompt, cell)))

    def _may_close_in(self, foe: Fighter) -> bool:
        assert self.prompt
        state = self.view.known
        apart = state.board.grid.distance(state.fighters[self.prompt.who].at, foe.at) > 1
        return apart and any(self._verbs[o.verb].travels for o in self.prompt.enabled())

    def _another_way(self, prompt: Prompt, cell: int) -> str:
        state = self.view.known
        for option in prompt.enabled():
            action = ruleset_of(state).verbs[option.verb]
            if action.travels and not action.quick:
                with suppress(Refused):
                    self._menu.aim(option).preview(cell)
                    key = shown(self.keys.key(action.verb, action.key))
                    return f" {action.title} ({key}) gets there."
        return ""


Picked = Chooser | Command | Series | Typed | ScreenAction
