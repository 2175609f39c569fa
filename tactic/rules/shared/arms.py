"""Handling weapons: what can be used, drawing, stowing, shots spent and reloading."""

from collections.abc import Iterable
from dataclasses import replace

from tactic.core.prompts import Command, Option
from tactic.core.rulebook import Rules
from tactic.core.state import Effect, Fighter, State
from tactic.core.steps import Action, Play
from tactic.core.words import as_key, spoken, titled
from tactic.rules.shared import body
from tactic.rules.shared.movement import FOURS
from tactic.rules.shared.turn import Turn, pay
from tactic.rules.shared.weapons import Weapon, body_weapons, held_weapon, shots_left, weapon_named


def weapons_of(rules: Rules, fighter: Fighter) -> list[Weapon]:
    """All that a fighter has in some form, the usual choice first."""
    natural = [
        key
        for key in body_weapons(rules)
        if body.is_garou(fighter) or fighter.form in rules.words(f"weapons.{key}.forms")
    ]
    natural.sort(key=lambda key: fighter.form not in rules.words(f"weapons.{key}.forms"))
    in_hand = fighter.held if body.has_hands(rules, fighter) else ""
    keys = dict.fromkeys(filter(None, (in_hand, *natural, *fighter.gear)))
    return [weapon_named(rules, key, fighter.form) for key in keys]


def _no_hands(rules: Rules, fighter: Fighter) -> str:
    return "" if body.has_hands(rules, fighter) else f"{titled(fighter.form)} cannot use weapons."


def unusable(rules: Rules, fighter: Fighter, weapon: Weapon) -> str:
    if weapon.of_the_body:
        has_it = fighter.form in rules.words(f"weapons.{weapon.key}.forms")
        return "" if has_it else f"{titled(fighter.form)} has no {weapon.name} attack."
    if why_not := _no_hands(rules, fighter):
        return why_not
    if weapon.key != fighter.held:
        return f'The {weapon.name} is not in hand: "draw" it first.'
    if body.trait(rules, fighter, "strength") < weapon.least_strength:
        return f"The {weapon.name} takes Strength {weapon.least_strength}."
    if weapon.clip and shots_left(fighter, weapon) < 1:
        return f'The {weapon.name} is empty: "reload" it.'
    return ""


def expend(play: Play, fighter: Fighter, weapon: Weapon) -> None:
    """Use up a shot, or the thing thrown. Another of the same comes to hand."""
    if weapon.clip:
        play.put(fighter.counting("fired", 1, about=weapon.key))
    elif weapon.kind == "thrown":
        gear = list(fighter.gear)
        gear.remove(weapon.key)
        play.put(replace(fighter, gear=tuple(gear), held=weapon.key if weapon.key in gear else ""))


class Draw(Action[Turn]):
    verb, key, usage = "draw", "w", "WEAPON"
    help = "Take a carried weapon in hand. Takes the move half."

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        why_not = step.cannot_pay(fighter, "move") or _no_hands(state.rules, fighter)
        for key in dict.fromkeys(fighter.gear):
            if key != fighter.held:
                yield self.option(why_not, "the move", choice=spoken(key))

    def perform(self, play: Play, fighter: Fighter, step: Turn, command: Command) -> None:
        armed = replace(fighter, held=as_key(command.choice)).losing(FOURS)
        pay(play, armed, step, "move", "drew a weapon")
        text = f"{fighter.name} draws the {command.choice}."
        play.tell("weapon", fighter, text, weapon=command.choice)


class Stow(Action[Turn]):
    verb, key = "stow", "W"
    help = "Put away the weapon in hand. Free."

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        if fighter.held:
            yield self.option(body.unable(fighter), spoken(fighter.held), free=True)

    def perform(self, play: Play, fighter: Fighter, step: Turn, command: Command) -> None:
        play.put(replace(fighter, held=""))
        text = f"{fighter.name} puts away the {spoken(fighter.held)}."
        play.tell("weapon", fighter, text, weapon=None)


class Reload(Action[Turn]):
    verb, key = "reload", "R"
    help = "Refill the weapon in hand. Takes the attack half; a crossbow takes two."

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        weapon = held_weapon(state.rules, fighter)
        if weapon and shots_left(fighter, weapon) < weapon.clip:
            why_not = step.cannot_pay(fighter, "attack") or _no_hands(state.rules, fighter)
            yield self.option(why_not, f"{shots_left(fighter, weapon)} of {weapon.clip} left")

    def perform(self, play: Play, fighter: Fighter, step: Turn, command: Command) -> None:
        weapon = weapon_named(play.rules, fighter.held, fighter.form)
        fighter = fighter.counting("loading", 1, about=weapon.key)
        done = fighter.tally("loading", weapon.key) >= weapon.reload
        if done:
            # A round stays in the chamber only if the gun was not shot dry.
            missing = 0 if shots_left(fighter, weapon) else weapon.chamber
            fighter = fighter.noting(Effect("fired", amount=missing, about=weapon.key))
            fighter = fighter.noting(Effect("loading", about=weapon.key))
        pay(play, fighter, step, "attack", "reloaded")
        text = f"{fighter.name} {'reloads' if done else 'starts to reload'} the {weapon.name}."
        play.tell("reload", fighter, text, weapon=weapon.name)
