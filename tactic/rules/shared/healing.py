"""Healing in the middle of a fight."""

from collections.abc import Iterable

from tactic.core.prompts import Command, Option
from tactic.core.state import Effect, Fighter, State
from tactic.core.steps import Action, Play, Step
from tactic.rules.shared import body, health
from tactic.rules.shared.resolve import lacking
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


class BloodHeal(Action[Step]):
    verb, key, label = "heal", "g", "Heal"
    help = "A vampire heals a bashing or lethal level for blood. Once a cycle, at any moment."

    def options(self, state: State, fighter: Fighter, step: Step) -> Iterable[Option]:
        if body.is_vampire(fighter) and fighter.wounds and not fighter.out:
            cost = state.rules.number("blood.heal.cost")
            why_not = lacking(fighter, "blood", cost)
            if not health.healable(fighter):
                why_not = "Blood does not heal aggravated wounds in a fight."
            elif fighter.note("healed"):
                why_not = f"{fighter.name} has already healed in this cycle."
            yield self.option(why_not, f"{cost} blood", free=True)

    def perform(self, play: Play, fighter: Fighter, step: Step, command: Command) -> None:
        fighter = fighter.spending("blood", play.rules.number("blood.heal.cost"))
        fighter = fighter.noting(Effect("healed", play.state.schedule.cycle))
        health.heal(play, fighter, play.rules.number("blood.heal.levels"), "spends blood")
