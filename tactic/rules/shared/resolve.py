"""Staying in the fight by spending: Willpower, Rage against stun and pain, and giving up."""

from collections.abc import Iterable

from tactic.core.prompts import Command, Option
from tactic.core.record import replace
from tactic.core.state import Effect, Fighter, State
from tactic.core.steps import Action, Play, Step
from tactic.rules.shared import body, health, pools
from tactic.rules.shared.turn import Turn


def lacking(fighter: Fighter, pool: str, points: int) -> str:
    return f"{fighter.name} has no {pool.title()} for it." * (fighter.pools.get(pool, 0) < points)


class Willpower(Action[Step]):
    verb, key = "willpower", "i"
    help = "Once a cycle: 1 Willpower adds a success to your next roll, which 1s cannot cancel."

    def options(self, state: State, fighter: Fighter, step: Step) -> Iterable[Option]:
        why_not = body.unable(fighter) or lacking(fighter, "willpower", 1)
        if fighter.note("willed"):
            why_not = f"{fighter.name} has already spent Willpower on a roll in this cycle."
        more = state.rules.number("willpower.successes")
        return (self.option(why_not, f"+{more} success: on the next roll", free=True),)

    def perform(self, play: Play, fighter: Fighter, step: Step, command: Command) -> None:
        cycle, more = play.state.schedule.cycle, play.rules.number("willpower.successes")
        fighter = fighter.spending("willpower", 1).noting(Effect("willed", cycle))
        play.put(fighter.counting(pools.WILLPOWER, more, cycle))
        play.tell("willpower", fighter, f"{fighter.name} spends Willpower on the next roll.")


class Ignore(Action[Step]):
    verb, key, usage = "ignore", "I", "stun|pain"
    help = "At any moment, for 1 Rage: shake off a stun, or a health level's penalty for the cycle."

    def unavailable(self, fighter: Fighter) -> str:
        return f"{fighter.name} has no stun or pain that Rage could shake off."

    def options(self, state: State, fighter: Fighter, step: Step) -> Iterable[Option]:
        if not body.is_garou(fighter) or fighter.out:
            return
        hurts = {"stun": fighter.has("stunned"), "pain": health.penalty(state.rules, fighter)}
        for what in filter(hurts.get, hurts):
            price = state.rules.number(f"rage.ignore_{what}")
            why_not, label = lacking(fighter, "rage", price), f"Ignore {what}"
            # A stunned Garou's turn is worth stopping for.
            yield self.option(
                why_not, f"{price} Rage", choice=what, label=label, free=what == "pain"
            )

    def perform(self, play: Play, fighter: Fighter, step: Step, command: Command) -> None:
        fighter = fighter.spending("rage", play.rules.number(f"rage.ignore_{command.choice}"))
        if command.choice == "stun":
            play.put(fighter.losing("stunned"))
        else:
            play.put(fighter.counting("numb", 1, play.state.schedule.cycle))
        play.tell("rage", fighter, f"{fighter.name} spends Rage to ignore the {command.choice}.")


class Yield(Action[Turn]):
    verb, key = "yield", "Y"
    help = "Give up, and be out of the fight."

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        if not fighter.out:
            yield self.option(note="give up", free=True)

    def perform(self, play: Play, fighter: Fighter, step: Turn, command: Command) -> None:
        play.put(replace(fighter, out="yielded"))
        play.tell("out", fighter, f"{fighter.name} yields.", out="yielded")
