"""Staying in the fight by spending: Willpower, Rage against stun and pain, and giving up."""

from collections.abc import Iterable

from tactic.core.prompts import Command, Option
from tactic.core.record import replace
from tactic.core.rulebook import Rules
from tactic.core.state import Effect, Fighter, State
from tactic.core.steps import Action, Play, Step
from tactic.rules.shared import body, health, pools
from tactic.rules.shared.turn import Turn

# A note: levels of pain that a Garou has asked to ignore, which are too few to matter so far.
_WOULD_BE_NUMB = "would be numb"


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
        if fighter.has("stunned"):
            price = state.rules.number("rage.ignore_stun")
            # It is not free, since a stunned Garou's turn is worth stopping for.
            why_not = lacking(fighter, "rage", price)
            yield self.option(why_not, f"{price} Rage", choice="stun", label="Ignore stun")
        if health.penalty(state.rules, fighter):
            yield self._against_pain(state.rules, fighter)

    def _against_pain(self, rules: Rules, fighter: Fighter) -> Option:
        levels, penalty = _relief(rules, fighter)
        price = levels * rules.number("rage.ignore_pain")
        why_not = lacking(fighter, "rage", price)
        note = f"{price} Rage: {-health.penalty(rules, fighter)} becomes {-penalty}"
        if levels > 1:
            why_not = why_not and _takes_more(rules, fighter)
            if presses := levels - 1 - fighter.tally(_WOULD_BE_NUMB):
                note += f", if chosen {presses + 1} times. One level changes nothing"
        return self.option(why_not, note, choice="pain", label="Ignore pain", free=True)

    def perform(self, play: Play, fighter: Fighter, step: Step, command: Command) -> None:
        rules, cycle, levels = play.rules, play.state.schedule.cycle, 1
        if command.choice == "stun":
            fighter = fighter.losing("stunned")
        elif (levels := _relief(rules, fighter)[0]) > fighter.tally(_WOULD_BE_NUMB) + 1:
            play.put(fighter.counting(_WOULD_BE_NUMB, 1, cycle))
            text = f'{_takes_more(rules, fighter)} Nothing is spent yet: "ignore pain" again.'
            play.tell("note", fighter, text, secret=True)
            return
        else:
            fighter = fighter.forgetting(_WOULD_BE_NUMB).counting("numb", levels, cycle)
        play.put(fighter.spending("rage", levels * rules.number(f"rage.ignore_{command.choice}")))
        play.tell("rage", fighter, f"{fighter.name} spends Rage to ignore the {command.choice}.")


def _relief(rules: Rules, fighter: Fighter) -> tuple[int, int]:
    """Return the fewest levels whose ignoring lowers the wound penalty, and what it then is."""
    now, levels = health.penalty(rules, fighter), 1
    while (penalty := health.penalty(rules, fighter.counting("numb", levels))) >= now > 0:
        levels += 1
    return levels, penalty


def _takes_more(rules: Rules, fighter: Fighter) -> str:
    levels, penalty = _relief(rules, fighter)
    price = levels * rules.number("rage.ignore_pain")
    return (
        f"Ignoring one level leaves {fighter.name} at {-health.penalty(rules, fighter)}. "
        f"It takes {levels} levels, for {price} Rage, to reach {-penalty}."
    )


class Yield(Action[Turn]):
    verb, key = "yield", "Y"
    help = "Give up, and be out of the fight."

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        if not fighter.out:
            yield self.option(note="give up", free=True)

    def perform(self, play: Play, fighter: Fighter, step: Turn, command: Command) -> None:
        play.put(replace(fighter, out="yielded"))
        play.tell("out", fighter, f"{fighter.name} yields.", out="yielded")
