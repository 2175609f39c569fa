"""A prompt as a menu: its options by verb, where each can be aimed, and the command that results.

The screen, plain mode and the demo each show this in their own way.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from tactic.core.engine.options import Aim, Command, Light, Option, Preview
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.ruleset import ruleset_of
from tactic.core.engine.steps import Action
from tactic.core.engine.view import View
from tactic.core.errors import Refused
from tactic.core.record import record, replace

# Powers that need no target, and those that do. A menu lists both under the first verb.
POWER_VERBS = ("use", "cast")
# What most turns are made of, in the order of their claim to a place in a short menu.
_STAPLES = ("attack", "move", "full", "shift", "use", "leap")
# A short menu has so many actions, besides the one that ends the turn.
_FEWEST, _MOST = 4, 5


@record
class VerbGroup:
    """All the options of one verb."""

    action: Action[Any]
    options: tuple[Option, ...]

    @property
    def enabled(self) -> list[Option]:
        return [option for option in self.options if not option.why_not]

    @property
    def first(self) -> Option:
        """Return the first option that is enabled, or else the first of all."""
        return next(iter(self.enabled), self.options[0])


class _InPlace(Aim):
    """Shows the area of an option that has no target. Pointing anywhere chooses it."""

    def __init__(self, preview: Preview, cell: int) -> None:
        self._preview, self._cell = replace(preview, target=""), cell

    def lights(self) -> Mapping[int, Light]:
        return {}

    def targets(self) -> list[int]:
        return [self._cell]

    def preview(self, cell: int) -> Preview:
        return self._preview


class PromptMenu:
    def __init__(self, view: View, prompt: Prompt) -> None:
        self.view, self.prompt = view, prompt
        self._aims: dict[Option, Aim | None] = {}

    @cached_property
    def actions(self) -> dict[str, Action[Any]]:
        """Return each verb's action. The step that is asking may give one another key."""
        state = self.view.known
        own = {a.verb: a for step in state.stack[-1:] for a in step.actions(state) if a.key}
        return ruleset_of(state).verbs | own

    @cached_property
    def groups(self) -> list[VerbGroup]:
        verbs = dict.fromkeys(option.verb for option in self.prompt.options)
        return [
            VerbGroup(self.actions[verb], tuple(self.prompt.options_of(verb))) for verb in verbs
        ]

    @cached_property
    def rare_verbs(self) -> frozenset[str]:
        """Return the verbs that a turn's menu keeps under "More"."""
        groups = self.groups if self.prompt.kind == "turn" else ()
        return frozenset(group.action.verb for group in groups if group.action.rare)

    def foremost(self, verbs: Sequence[str]) -> list[str]:
        """Choose about five of a turn's verbs for a short menu, and keep them in their order."""
        if len(verbs) <= _MOST + 1:
            return list(verbs)
        usable = [v for v in verbs if v != "end" and self._is_usable(v)]
        wanted = [verb for verb in usable if self.actions[verb].pressing]
        # The first two stay when they are spent, so that the menu does not shift about.
        wanted += [v for v in _STAPLES if v in usable or (v in verbs and v in _STAPLES[:2])]
        others = [verb for verb in usable if verb not in wanted]
        chosen = [*wanted[:_MOST], *others[: max(_FEWEST - len(wanted), 0)], "end"]
        return [verb for verb in verbs if verb in chosen]

    def _is_usable(self, verb: str) -> bool:
        if verb == POWER_VERBS[0]:
            return bool(self.powers)
        if verb == "full" and not self.with_a_target(self.prompt.enabled("attack")[:1]):
            return False
        return bool(self.prompt.enabled(verb))

    @cached_property
    def powers(self) -> tuple[Option, ...]:
        """Return the options of every power, whether it is aimed or not."""
        return tuple(option for verb in POWER_VERBS for option in self.prompt.options_of(verb))

    def aim_of(self, option: Option) -> Aim | None:
        """Return what is to be seen on the board before an option is committed, if anything."""
        if option not in self._aims:
            aim: Aim | None = None
            if option.takes in ("cell", "fighter"):
                aim = self.prompt.aim(option)
            elif preview := self.view.preview(self.prompt, option):
                aim = _InPlace(preview, self.view.known.fighters[self.prompt.who].at)
            self._aims[option] = aim
        return self._aims[option]

    def aim(self, option: Option) -> Aim:
        aim = self.aim_of(option)
        assert aim, f"{option.verb} is not aimed"
        return aim

    def with_a_target(self, options: Iterable[Option]) -> Option | None:
        """Return the first of some aimed options that has somewhere to go."""
        return next((option for option in options if self.aim(option).targets()), None)

    def at(self, option: Option, cell: int) -> tuple[Command, Preview]:
        """Return the command that aims an option at a cell, and its preview. Raises Refused."""
        preview = self.aim(option).preview(cell)
        return self.prompt.answer(option, preview.target), preview

    def why_no_target(self, options: Sequence[Option]) -> str:
        """Say why none of a verb's options can be aimed anywhere; empty if one can, or need not."""
        if options[0].takes not in ("cell", "fighter") or self.with_a_target(options):
            return ""
        if options[0].takes == "cell":
            return "No cell will do."
        state = self.view.known
        me, distance = state.fighters[self.prompt.who], state.board.grid.distance
        for enemy in sorted(state.enemies_of(me), key=lambda foe: distance(me.at, foe.at)):
            try:
                self.aim(options[0]).preview(enemy.at)
            except Refused as refusal:
                return str(refusal)
        return "There is no target."
