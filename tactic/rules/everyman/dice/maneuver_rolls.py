"""Maneuvers with dice: what a hit with one does, escaping a hold, evading and sensing."""

from collections.abc import Iterable

from tactic.core.engine.options import Command, Option
from tactic.core.engine.state import Fighter, State, Status
from tactic.core.engine.steps import Action
from tactic.core.engine.transaction import Transaction
from tactic.core.record import replace
from tactic.core.rulebook import Rules
from tactic.core.words import count, percent, spoken
from tactic.rules.common import pools
from tactic.rules.everyman import body, in_force
from tactic.rules.everyman.dice.blows import Blow
from tactic.rules.everyman.dice.odds import net_successes
from tactic.rules.everyman.equipment.maneuvers import OF_A_HOLD, missing
from tactic.rules.everyman.turn import Turn, pay
from tactic.rules.everyman.weapons import Weapon


def take_effect(tx: Transaction, attacker: Fighter, name: str, weapon: Weapon, levels: int) -> None:
    """Give the target the conditions that a maneuver causes, after a hit for so many levels."""
    if not weapon.effect:
        return
    target, rules = tx[name], tx.rules
    cycles = rules.number(f"maneuvers.{weapon.key}.cycles", 0)
    until = tx.state.schedule.cycle + cycles if cycles else 0
    gained = []
    if weapon.effect in ("hold", "lockjaw", "clinch"):
        gained.append(Status("held", until, weapon.reach, attacker.name))
    if weapon.effect == "clinch":
        gained.append(Status("clinched", amount=body.trait(rules, attacker, "strength")))
    stronger = body.trait(rules, attacker, "strength") > body.trait(rules, target, "stamina")
    if weapon.effect == "knockdown" or (weapon.effect == "lockjaw" and stronger):
        gained.append(Status("prone"))
    if weapon.effect == "hamstring" and (levels or weapon.harmless):
        gained.append(Status("hamstrung"))
    if weapon.effect == "gnarl" and levels:
        before = target.condition("gnarled")
        gained.append(Status("gnarled", until, levels + (before.amount if before else 0)))
    for status in gained if not target.out else ():
        target = tx.put(target.gaining(status))
        more = f" by {status.about}" if status.about else ""
        if status.name == "gnarled":
            more = f": {count(status.amount, 'soak die', 'soak dice')} lost"
        tx.tell("condition", target, f"{name} is {status.name}{more}.")


def disarm(tx: Transaction, blow: Blow, net_successes: int) -> None:
    """Roll a disarming blow's damage against the target's grip. They can draw the weapon again."""
    force = pools.roll(tx, blow.attacker, blow.damage(net_successes)).successes
    target = tx[blow.target.name]
    weapon = spoken(target.held)
    if target.held and force > body.trait(tx.rules, target, "strength"):
        tx.put(replace(target, held=""))
        tx.tell("weapon", target, f"{target.name}'s {weapon} is knocked away.", weapon=None)
    elif target.held:
        tx.tell("note", target, f"{target.name} keeps hold of the {weapon}.")


def ambush(tx: Transaction, attacker: Fighter, target: Fighter) -> None:
    """Roll a hidden attacker's stealth against the target's notice. A win allows no defence."""
    rules, margin = tx.rules, 0
    difficulty = [("an ambush", rules.number("ambush.difficulty"))]
    for sign, who, purpose in ((1, attacker, "sneaking"), (-1, target, "noticing")):
        traits = rules.words(f"ambush.{purpose}")
        pool = body.trait_pool(rules, in_force.situated(tx.state, who), purpose, traits, difficulty)
        if pool.dice and (sign > 0 or margin):
            margin += sign * pools.roll(tx, who, pool).successes
    if margin > 0:
        target = tx.put(
            tx[target.name].gaining(Status("ambushed", 0, margin, ends_on="was_attacked"))
        )
        tx.tell("condition", target, f"{target.name} is ambushed.")


def _grip(state: State, fighter: Fighter, purpose: str) -> pools.Pool:
    rules, fighter = state.rules, in_force.situated(state, fighter)
    difficulty = [("a hold", rules.number("hold.escape_difficulty"))]
    return body.trait_pool(rules, fighter, purpose, ("strength", "brawl"), difficulty, ("grapple",))


class Escape(Action[Turn]):
    verb, key, label = "escape", "E", "Break free"
    pressing = True
    help = "When held: beat the holder at Strength + Brawl. Takes the attack half."

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        if fighter.has("held"):
            pool = _grip(state, fighter, "escape")
            why_not = step.cannot_pay(state, fighter, "attack") or pools.without_dice(fighter, pool)
            yield self.option(why_not, pool.summary)

    def perform(self, tx: Transaction, fighter: Fighter, step: Turn, command: Command) -> None:
        hold, name = fighter.condition("held"), fighter.name
        fighter = pay(tx, fighter, step, "attack", "struggled")
        net = pools.roll(tx, fighter, _grip(tx.state, fighter, "escape")).successes
        if net and hold and hold.about:
            net -= pools.roll(tx, tx[hold.about], _grip(tx.state, tx[hold.about], "hold")).successes
            net = net or in_force.can(tx.rules, fighter, "winning_ties")
        if net > 0:
            tx.put(tx[name].losing(*OF_A_HOLD))
        tx.tell("condition", fighter, f"{name} {'breaks free' if net > 0 else 'is still held'}.")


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
            why_not = missing(state.rules, fighter, "evasion") or step.cannot_pay(
                state, fighter, "full"
            )
            some = percent(sum(net_successes(pool, None)))
            yield self.option(
                why_not or pools.without_dice(fighter, pool), f"{pool.summary}: {some} helps"
            )

    def perform(self, tx: Transaction, fighter: Fighter, step: Turn, command: Command) -> None:
        fighter = pay(tx, fighter, step, "full", "Evasion")
        successes = pools.roll(tx, fighter, self.pool(tx.rules, fighter)).successes
        if successes:
            tx.put(tx[fighter.name].gaining(Status("evading", amount=successes)))
        text = f"{fighter.name} evades: attacks lose {count(successes, 'success', 'successes')}."
        tx.tell("condition", fighter, text)


class Sense(Action[Turn]):
    verb, key = "sense", "S"
    help = "A blinded Garou takes in the scene by scent, and is less hindered. Takes the move half."

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        if (
            fighter.has("blinded")
            and in_force.can(state.rules, fighter, "scent")
            and not fighter.note(in_force.SENSING)
        ):
            yield self.option(step.cannot_pay(state, fighter, "move"), "the move")

    def perform(self, tx: Transaction, fighter: Fighter, step: Turn, command: Command) -> None:
        fighter = fighter.noting(Status(in_force.SENSING, tx.state.schedule.cycle + 1))
        pay(tx, fighter, step, "move", "sensed")
        tx.tell("note", fighter, f"{fighter.name} takes in the scene by scent and sound.")
