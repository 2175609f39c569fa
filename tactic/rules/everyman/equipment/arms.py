"""Handling weapons: what can be used, what it uses up, drawing, stowing and reloading."""

import math
from collections import Counter
from collections.abc import Iterable

from tactic.core.engine.options import Command, Option
from tactic.core.engine.state import Fighter, State, Status
from tactic.core.engine.steps import Action
from tactic.core.engine.transaction import Transaction
from tactic.core.record import replace
from tactic.core.rulebook import Rules
from tactic.core.words import as_key, spoken, titled
from tactic.effects.vocabulary import OTHER
from tactic.rules.common.fighter_cache import usually_per_fighter
from tactic.rules.everyman import body, in_force
from tactic.rules.everyman.equipment import maneuvers
from tactic.rules.everyman.in_force import FOURS
from tactic.rules.everyman.turn import Price, Turn, pay
from tactic.rules.everyman.weapons import (
    OBJECT,
    SWUNG_OBJECT,
    Weapon,
    body_weapons,
    explodes_as,
    held_weapon,
    is_innate,
    means_of,
    off_hand,
    shots_left,
    thrown_as,
    weapon_named,
)


@usually_per_fighter
def weapons_of(state: State, fighter: Fighter) -> list[Weapon]:
    """List all that a fighter could attack with in some form, the usual choice first."""
    rules = state.rules
    shifts = in_force.kind_of(rules, fighter).shifts
    natural = [
        key
        for key in body_weapons(rules)
        if not is_innate(rules, key) and (shifts or _comes_with_the_form(rules, fighter, key))
    ]
    natural.sort(key=lambda key: not _comes_with_the_form(rules, fighter, key))
    granted = [key for key in in_force.granted(rules, fighter) if key in rules.rows("weapons")]
    first = [
        *(key for key in natural if _comes_with_the_form(rules, fighter, key)),
        *(key for key in granted if not _is_for_some_targets(rules, fighter, key)),
    ]
    teeth_and_claws = (key for key in first if rules.word(f"weapons.{key}.kind", "") == "natural")
    natural = [*fighter.sheet.innate, *teeth_and_claws, *natural, *granted]
    hands = [*_ways_to_use_a_load(state, fighter), fighter.held, off_hand(fighter)]
    tricks = [key for key in rules.rows("maneuvers") if _at_hand(state, fighter, key)]
    if not body.has_hands(rules, fighter):
        hands = []
    keys = (*hands, *natural, *tricks, *fighter.gear, thrown_as(rules, fighter.held))
    named = dict.fromkeys(key for key in keys if key and not explodes_as(rules, key))
    return [means_of(state, fighter, key) for key in named]


def _comes_with_the_form(rules: Rules, fighter: Fighter, key: str) -> bool:
    return body.is_in_one_of(rules, fighter.form, rules.words(f"weapons.{key}.forms"))


def _is_for_some_targets(rules: Rules, fighter: Fighter, key: str) -> bool:
    """Say whether a weapon is forbidden against some, so that it cannot be the usual choice."""
    whens = (switch.when for _, switch in in_force.on(rules, fighter).forbids.get("attack", ()))
    return any(
        f"'{key}'" in when.text and any(asked.name.startswith(OTHER) for asked in when.names)
        for when in whens
    )


def _ways_to_use_a_load(state: State, fighter: Fighter) -> tuple[str, ...]:
    if not fighter.has("lifting"):
        return ()
    return (OBJECT,) if means_of(state, fighter, OBJECT).close else (OBJECT, SWUNG_OBJECT)


def _at_hand(state: State, fighter: Fighter, maneuver: str) -> bool:
    rules, row = state.rules, f"maneuvers.{maneuver}."
    if rules.word(row + "effect", "") in ("rake", "evade", "tactics"):
        return False
    if needs := rules.word(row + "needs", ""):
        return rules.flag(f"weapons.{fighter.held}.{needs}") or (
            state.waiving and bool(fighter.held)
        )
    return state.waiving or not rules.number(row + "learned", 0) or maneuver in fighter.sheet.knows


@usually_per_fighter
def unusable(state: State, fighter: Fighter, weapon: Weapon) -> str:
    rules = state.rules
    if weapon.key != weapon.base:
        needs = rules.word(f"maneuvers.{weapon.key}.needs", "")
        if needs and not rules.flag(f"weapons.{weapon.base}.{needs}"):
            kind = "an automatic weapon" if needs == "automatic" else "a whip or a chain"
            return f"{weapon.name.capitalize()} takes {kind} in hand."
        if (why_not := maneuvers.missing(rules, fighter, weapon.key)) or weapon.of_the_body:
            return why_not
    if weapon.key in fighter.sheet.innate or in_force.can(rules, fighter, weapon.key):
        return _short_of_shots(fighter, weapon) if weapon.clip else ""
    if weapon.of_the_body:
        has_it = _comes_with_the_form(rules, fighter, weapon.key)
        return "" if has_it else f"{titled(fighter.form)} has no {weapon.name} attack."
    if why_not := body.no_hands(rules, fighter):
        return why_not
    if weapon.thing:
        return "" if fighter.has("lifting") else f"{fighter.name} has lifted nothing."
    if fighter.has("lifting"):
        return f"{fighter.name}'s arms are full."
    if weapon.base not in (fighter.held, off_hand(fighter)):
        return f'The {weapon.name} is not in hand: "draw" it first.'
    if body.trait(rules, fighter, "strength") < weapon.least_strength:
        return f"The {weapon.name} takes Strength {weapon.least_strength}."
    return _short_of_shots(fighter, weapon) if weapon.clip else ""


def _short_of_shots(fighter: Fighter, weapon: Weapon) -> str:
    left, needs = (
        shots_left(fighter, weapon),
        max(weapon.shots, math.ceil(weapon.clip * weapon.empties)),
    )
    if left < 1:
        return f'The {weapon.base_name} is empty: "reload" it.'
    return (
        f"{weapon.name.capitalize()} takes {needs} rounds, and {left} are left."
        if left < needs
        else ""
    )


def expend(tx: Transaction, fighter: Fighter, weapon: Weapon) -> None:
    """Use up shots, or the thing thrown, or one of a bottle's blows."""
    if weapon.of_the_body or (weapon.clip and in_force.is_exempt(tx.rules, fighter, "ammunition")):
        return
    uses = tx.rules.number(f"weapons.{weapon.base}.uses", 0)
    if weapon.thing and not weapon.close:
        tx.put(fighter.losing("lifting"))
    elif weapon.clip:
        left = shots_left(fighter, weapon)
        tx.put(
            fighter.counting(
                "fired", left if weapon.empties else min(weapon.shots, left), about=weapon.base
            )
        )
    elif uses and fighter.tally("worn", weapon.base) + 1 < uses:
        tx.put(fighter.counting("worn", 1, about=weapon.base))
    elif uses:
        tx.put(without(fighter.forgetting("worn"), weapon.base))
        tx.tell("weapon", fighter, f"{fighter.name}'s {weapon.base_name} shatters.", weapon=None)
    elif weapon.kind == "thrown":
        tx.put(without(fighter, weapon.base))


def without(fighter: Fighter, key: str) -> Fighter:
    """Return the fighter with one of a weapon taken away.

    If they have another of the same, it takes its place in their hand.
    """
    gear = list(fighter.gear)
    if key in gear:
        gear.remove(key)
    held = "" if fighter.held == key and key not in gear else fighter.held
    fighter = replace(fighter, gear=tuple(gear), held=held)
    return (
        fighter.forgetting("off hand")
        if gear.count(off_hand(fighter)) <= (held == off_hand(fighter))
        else fighter
    )


def both_hands(rules: Rules, *keys: str) -> str:
    """Say why these two weapons cannot be held together; empty if they can."""
    heavy = [
        k
        for k in keys
        if rules.flag(f"weapons.{k}.two_handed") or rules.word(f"weapons.{k}.kind", "") == "bow"
    ]
    return f"The {spoken(heavy[0])} takes both hands." if heavy else ""


class Draw(Action[Turn]):
    verb, key, usage = "draw", "w", "WEAPON [by off hand]"
    help = "Take a carried weapon in hand, or a second in the off hand. Takes the move half."

    def price(self, rules: Rules, key: str) -> Price:
        return "full" if rules.flag(f"weapons.{key}.folds") else "move"

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        rules = state.rules
        spare = Counter(fighter.gear) - Counter([fighter.held, off_hand(fighter)])
        for key in (key for key in spare if not explodes_as(rules, key)):
            price, name = self.price(rules, key), spoken(key)
            why_not = step.cannot_pay(state, fighter, price) or body.no_hands(rules, fighter)
            takes = "the move" if price == "move" else "the turn"
            if key != fighter.held:
                yield self.option(why_not, takes, choice=name)
            if fighter.held and not both_hands(rules, key, fighter.held):
                label = f"{name.capitalize()}, off hand"
                yield self.option(why_not, takes, choice=f"{name} by off hand", label=label)

    def perform(self, tx: Transaction, fighter: Fighter, step: Turn, command: Command) -> None:
        name, _, second = command.choice.partition(" by ")
        key, armed = as_key(name), fighter.losing(FOURS)
        if second or both_hands(tx.rules, key, off_hand(fighter)):
            armed = armed.forgetting("off hand")
        armed = armed.noting(Status("off hand", about=key)) if second else replace(armed, held=key)
        if (price := self.price(tx.rules, key)) == "full":
            weapon = weapon_named(tx.rules, key, fighter.form)
            armed = armed.noting(Status("fired", amount=weapon.clip, about=key))
            armed = armed.noting(Status("loading", amount=weapon.reload - 1, about=key))
        pay(tx, armed, step, price, "drew a weapon")
        tx.tell("weapon", fighter, f"{fighter.name} draws the {name}.", weapon=name)


class Stow(Action[Turn]):
    verb, key, rare = "stow", "W", True
    help = "Put away the weapon in hand. Free."

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        if fighter.held:
            yield self.option(body.unable(state, fighter), spoken(fighter.held), free=True)

    def perform(self, tx: Transaction, fighter: Fighter, step: Turn, command: Command) -> None:
        tx.put(replace(fighter, held="").forgetting("off hand"))
        text = f"{fighter.name} puts away the {spoken(fighter.held)}."
        tx.tell("weapon", fighter, text, weapon=None)


class Reload(Action[Turn]):
    verb, key = "reload", "R"
    pressing = True
    help = "Refill the weapon in hand. Takes the attack half; a crossbow takes two."

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        weapon = held_weapon(state.rules, fighter)
        if weapon and shots_left(fighter, weapon) < weapon.clip:
            why_not = step.cannot_pay(state, fighter, "attack") or body.no_hands(
                state.rules, fighter
            )
            yield self.option(why_not, f"{shots_left(fighter, weapon)} of {weapon.clip} left")

    def perform(self, tx: Transaction, fighter: Fighter, step: Turn, command: Command) -> None:
        weapon = weapon_named(tx.rules, fighter.held, fighter.form)
        fighter = fighter.counting("loading", 1, about=weapon.key)
        done = fighter.tally("loading", weapon.key) >= weapon.reload
        if done:
            # A round stays in the chamber only if the gun was not shot dry.
            missing = 0 if shots_left(fighter, weapon) else weapon.chamber
            fighter = fighter.noting(Status("fired", amount=missing, about=weapon.key))
            fighter = fighter.noting(Status("loading", about=weapon.key))
        pay(tx, fighter, step, "attack", "reloaded")
        text = f"{fighter.name} {'reloads' if done else 'starts to reload'} the {weapon.name}."
        tx.tell("reload", fighter, text, weapon=weapon.name)
