"""Maneuvers: who may use one, and the few effects that they are made of."""

from collections.abc import Iterable

from tactic.core.prompts import Command, Option
from tactic.core.rulebook import Rules
from tactic.core.state import Effect, Fighter, State
from tactic.core.steps import Action, Play
from tactic.core.words import count, percent, spoken, titled
from tactic.rules.shared import body, pools
from tactic.rules.shared.odds import net_successes
from tactic.rules.shared.turn import Turn, pay
from tactic.rules.shared.weapons import Weapon

EFFECTS = {
    "hold": "holds the target",
    "knockdown": "knocks the target down",
    "spray": "shared among the target and their neighbours",
    "lockjaw": "holds the target, and drags down a weaker one",
    "gnarl": "tears off a soak die for each level",
    "hamstring": "lames the target",
    "rake": "strikes in mid-leap",
    "tactics": "lets the pack fight better together",
    "evade": "takes successes off every attack until the next turn",
}


def missing(rules: Rules, fighter: Fighter, key: str) -> str:
    """The first requirement of a maneuver that the fighter does not meet."""
    row, name = f"maneuvers.{key}.", titled(key)
    if rules.number(row + "learned", 0) and key not in fighter.sheet.knows:
        return f"{fighter.name} has not learned {name}: it goes under maneuvers on the sheet."
    forms = rules.words(row + "forms")
    if forms and not (body.is_garou(fighter) and fighter.form in forms):
        return f"{name} takes a Garou in {' or '.join(map(titled, forms))}."
    for trait in rules.rows(row + "requires"):
        # Where a dodge is rolled with another Ability, that one will do as well.
        either = (trait, rules.word("dodge.ability")) if trait == "dodge" else (trait,)
        least = rules.number(f"{row}requires.{trait}")
        if all(body.trait(rules, fighter, each) < least for each in either):
            return f"{name} takes {titled(trait)} {least}."
    if (first := rules.word(row + "after", "")) and missing(rules, fighter, first):
        return f"{name} takes {titled(first)}."
    wanted = rules.words(row + "specialty")
    if wanted and not body.specialized(fighter, wanted):
        return f"{name} takes a specialty in {' or '.join(map(spoken, wanted))}."
    return ""


def take_effect(play: Play, attacker: Fighter, name: str, weapon: Weapon, levels: int) -> None:
    """After a hit, which did so many levels."""
    if not weapon.effect:
        return
    target, rules = play[name], play.rules
    cycles = rules.number(f"maneuvers.{weapon.key}.cycles", 0)
    until = play.state.schedule.cycle + cycles if cycles else 0
    gained = []
    if weapon.effect in ("hold", "lockjaw"):
        gained.append(Effect("held", until, weapon.reach, attacker.name))
    stronger = body.trait(rules, attacker, "strength") > body.trait(rules, target, "stamina")
    if weapon.effect == "knockdown" or (weapon.effect == "lockjaw" and stronger):
        gained.append(Effect("prone"))
    if weapon.effect == "hamstring" and (levels or weapon.harmless):
        gained.append(Effect("hamstrung"))
    if weapon.effect == "gnarl" and levels:
        before = target.condition("gnarled")
        gained.append(Effect("gnarled", until, levels + (before.amount if before else 0)))
    for effect in gained if not target.out else ():
        target = play.put(target.gaining(effect))
        more = f" by {effect.about}" if effect.about else ""
        more = (
            f": {count(effect.amount, 'soak die', 'soak dice')} lost" * (effect.name == "gnarled")
            or more
        )
        play.tell("condition", target, f"{name} is {effect.name}{more}.")


def _grip(rules: Rules, fighter: Fighter, purpose: str) -> pools.Pool:
    difficulty = [("a hold", rules.number("hold.escape_difficulty"))]
    return body.trait_pool(rules, fighter, purpose, ("strength", "brawl"), difficulty, ("grapple",))


class Escape(Action[Turn]):
    verb, key, label = "escape", "E", "Break free"
    help = "When held: beat the holder at Strength + Brawl. Takes the attack half."

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        if fighter.has("held"):
            pool = _grip(state.rules, fighter, "escape")
            why_not = step.cannot_pay(fighter, "attack") or pools.without_dice(fighter, pool)
            yield self.option(why_not, pool.summary)

    def perform(self, play: Play, fighter: Fighter, step: Turn, command: Command) -> None:
        hold, name = fighter.condition("held"), fighter.name
        fighter = pay(play, fighter, step, "attack", "struggled")
        net = pools.roll(play, fighter, _grip(play.rules, fighter, "escape")).successes
        if net and hold and hold.about:
            net -= pools.roll(
                play, play[hold.about], _grip(play.rules, play[hold.about], "hold")
            ).successes
        if net > 0:
            play.put(play[name].losing("held"))
        play.tell("condition", fighter, f"{name} {'breaks free' if net > 0 else 'is still held'}.")


class Release(Action[Turn]):
    verb, key, label = "release", "G", "Let go"
    help = "Let go of whoever you hold. Free."

    def held_by(self, state: State, fighter: Fighter) -> list[Fighter]:
        holds = ((other, other.condition("held")) for other in state.others_seen_by(fighter))
        return [other for other, hold in holds if hold and hold.about == fighter.name]

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        if held := self.held_by(state, fighter):
            yield self.option(note=held[0].name, free=True)

    def perform(self, play: Play, fighter: Fighter, step: Turn, command: Command) -> None:
        for held in self.held_by(play.state, fighter):
            play.put(held.losing("held", "in jaws"))
            play.tell("condition", fighter, f"{fighter.name} lets go of {held.name}.")


class Evade(Action[Turn]):
    verb, key, label = "evade", "V", "Evasion"
    help = "The Evasion maneuver: a whole turn's roll comes off every attack until your next turn."

    def pool(self, rules: Rules, fighter: Fighter) -> pools.Pool:
        difficulty = [("Evasion", rules.number("maneuvers.evasion.difficulty"))]
        traits = ("wits", rules.word("dodge.ability"))
        return body.trait_pool(rules, fighter, "evasion", traits, difficulty, ("evasion",))

    def unavailable(self, fighter: Fighter) -> str:
        return f"{fighter.name} has not learned Evasion: it goes under maneuvers on the sheet."

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        if "evasion" in fighter.sheet.knows or state.waiving:
            pool = self.pool(state.rules, fighter)
            why_not = missing(state.rules, fighter, "evasion") or step.cannot_pay(fighter, "full")
            if fighter.has("blinded"):
                why_not = why_not or f"{fighter.name} is blinded, and cannot evade."
            some = percent(sum(net_successes(pool, None)))
            yield self.option(
                why_not or pools.without_dice(fighter, pool), f"{pool.summary}: {some} helps"
            )

    def perform(self, play: Play, fighter: Fighter, step: Turn, command: Command) -> None:
        fighter = pay(play, fighter, step, "full", "Evasion")
        successes = pools.roll(play, fighter, self.pool(play.rules, fighter)).successes
        if successes:
            play.put(play[fighter.name].gaining(Effect("evading", amount=successes)))
        text = f"{fighter.name} evades: attacks lose {count(successes, 'success', 'successes')}."
        play.tell("condition", fighter, text)


class Sense(Action[Turn]):
    verb, key = "sense", "S"
    help = "A blinded Garou takes in the scene by scent, and is less hindered. Takes the move half."

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        if fighter.has("blinded") and body.is_garou(fighter) and not fighter.note("sensing"):
            yield self.option(step.cannot_pay(fighter, "move"), "the move")

    def perform(self, play: Play, fighter: Fighter, step: Turn, command: Command) -> None:
        fighter = fighter.noting(Effect("sensing", play.state.schedule.cycle + 1))
        pay(play, fighter, step, "move", "sensed")
        play.tell("note", fighter, f"{fighter.name} takes in the scene by scent and sound.")
