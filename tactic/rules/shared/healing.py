"""Healing in the middle of a fight."""

from collections.abc import Iterable

from tactic.core.prompts import Command, Option
from tactic.core.state import Fighter, State
from tactic.core.steps import Action, Play
from tactic.rules.shared import body, health
from tactic.rules.shared.turn import Turn, pay


class Regen(Action[Turn]):
    verb, key = "regen", "g"
    help = "A wounded Garou heals a bashing or lethal level. Takes the whole turn."

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        if body.is_garou(fighter) and fighter.wounds:
            none = "" if health.healable(fighter) else "Aggravated wounds do not regenerate."
            note = f"heal {state.rules.number('regen.levels')}"
            yield self.option(none or step.cannot_pay(fighter, "full"), note)

    def perform(self, play: Play, fighter: Fighter, step: Turn, command: Command) -> None:
        fighter = pay(play, fighter, step, "full", "Regen")
        health.heal(play, fighter, play.rules.number("regen.levels"), "regenerates")
