"""What blood does besides healing and Celerity: raising Attributes, and feeding for more."""

from collections.abc import Iterable

from tactic.core.engine.engine import target_cell
from tactic.core.engine.options import Command, Option
from tactic.core.engine.state import Fighter, State, Status
from tactic.core.engine.steps import Action
from tactic.core.engine.transaction import Transaction
from tactic.core.errors import Refused
from tactic.core.rulebook import Rules
from tactic.core.words import titled
from tactic.rules.common import health
from tactic.rules.common.pools import total
from tactic.rules.common.targeting import Targets
from tactic.rules.everyman import body, disguise, health_track, in_force, paying
from tactic.rules.everyman.character import by_generation
from tactic.rules.everyman.turn import Turn, pay

PHYSICAL = ("strength", "dexterity", "stamina")
# The generation whose limit holds for a sheet that gives none.
_THINNEST = 13


def _raised(fighter: Fighter, trait: str) -> int:
    return status.amount if (status := fighter.condition(f"raised in {trait}")) else 0


def _highest(rules: Rules, fighter: Fighter) -> int:
    return by_generation(rules, "highest", fighter.sheet.traits.get("generation") or _THINNEST)


def _rating(rules: Rules, fighter: Fighter, trait: str) -> int:
    return total(in_force.rating_parts(rules, fighter, trait)) + _raised(fighter, trait)


def raisable(rules: Rules, fighter: Fighter) -> list[str]:
    """List the Attributes that the fighter's blood could still raise."""
    traits = PHYSICAL if in_force.can(rules, fighter, "raising_attributes") else ()
    return [each for each in traits if _rating(rules, fighter, each) < _highest(rules, fighter)]


def raised(fighter: Fighter, trait: str, dots: int) -> Fighter:
    amount = _raised(fighter, trait) + dots
    return fighter.gaining(Status(f"raised in {trait}", 0, amount, secret=True))


class RaiseAttribute(Action[Turn]):
    verb, key, label, usage = "blood", "J", "Raise with blood", "strength|dexterity|stamina [N]"
    advanced = True
    help = "Spend a point of blood for each dot added to a Physical Attribute, for the fight. Free."

    def unavailable(self, fighter: Fighter) -> str:
        return f"{fighter.name} cannot raise Attributes with blood."

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        rules = state.rules
        for trait in PHYSICAL if in_force.can(rules, fighter, "raising_attributes") else ():
            now = _rating(rules, fighter, trait)
            for dots in range(1, max(_highest(rules, fighter) - now, 1) + 1):
                why_not = self._hindrance(state, fighter, trait, now, dots)
                # More than one dot is listed only if it can be had.
                if dots == 1 or not why_not:
                    note = f"{dots * rules.number('blood.raising')} blood: to {now + dots}"
                    choice, label = f"{trait} {dots}", f"{titled(trait)} +{dots}"
                    yield self.option(why_not, note, choice=choice, label=label, free=True)

    def _hindrance(self, state: State, fighter: Fighter, trait: str, now: int, dots: int) -> str:
        if now + dots > (highest := _highest(state.rules, fighter)):
            return f"Blood cannot raise {fighter.name}'s {titled(trait)} above {highest}."
        price = dots * state.rules.number("blood.raising")
        return body.unable(state, fighter) or paying.lacking(state, fighter, "blood", price)

    def unknown_choice(self, state: State, fighter: Fighter, choice: str) -> str:
        trait, _, dots = choice.partition(" ")
        if not (trait in PHYSICAL and dots.isdecimal() and len(dots) < 4):
            return 'Name a Physical Attribute and its dots, as in "blood strength 2".'
        now = _rating(state.rules, fighter, trait)
        return self._hindrance(state, fighter, trait, now, int(dots))

    def perform(self, tx: Transaction, fighter: Fighter, step: Turn, command: Command) -> None:
        trait, dots = command.choice.split()
        price = int(dots) * tx.rules.number("blood.raising")
        fighter = paying.paid(tx.state, fighter, {"blood": price})
        fighter = tx.put(raised(fighter, trait, int(dots)))
        now = body.trait(tx.rules, fighter, trait)
        text = f"{fighter.name} spends {price} blood: {titled(trait)} {now}."
        tx.tell("blood", fighter, text, secret=True, trait=trait, dots=int(dots))


class _Prey(Targets):
    def __init__(self, state: State, fighter: Fighter) -> None:
        super().__init__(state, fighter, 1, close=True)

    def candidates(self) -> Iterable[Fighter]:
        return (o for o in self.state.others_seen_by(self.fighter) if o.side != self.fighter.side)

    def check(self, target: Fighter) -> None:
        super().check(target)
        rules = self.state.rules
        if not (target.out or in_force.can(rules, target, "pinned") or self.state.waiving):
            raise Refused(f"{target.name} must be held, or helpless, first.")
        if target.out == "dead":
            raise Refused(f"{target.name} is dead.")

    def describe(self, target: Fighter) -> str:
        most = self.state.rules.number("blood.feeding")
        return f"Feed on {target.name}: up to {most} blood, with no roll."


class Feed(Action[Turn]):
    verb, takes, advanced, counts_as = "feed", "fighter", True, ("attack",)
    help = "Drink from somebody who is held or helpless. Takes the attack half."

    def unavailable(self, fighter: Fighter) -> str:
        return f"{fighter.name} has nobody held or helpless in reach to feed on."

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        if in_force.can(state.rules, fighter, "feeding") and _Prey(state, fighter).targets():
            note = f"up to {state.rules.number('blood.feeding')} blood"
            yield self.option(step.cannot_pay(state, fighter, "attack"), note)

    def aim(self, state: State, fighter: Fighter, step: Turn, choice: str) -> Targets:
        return _Prey(state, fighter)

    def perform(self, tx: Transaction, fighter: Fighter, step: Turn, command: Command) -> None:
        rules, cell = tx.rules, target_cell(tx.state, fighter, command.target, "fighter")
        prey = tx.reveal(_Prey(tx.state, fighter).victim(cell))
        fighter = disguise.drop(tx, tx.reveal(pay(tx, fighter, step, "attack", "fed")))
        points = min(rules.number("blood.feeding"), _blood_in(rules, prey))
        text = f"{fighter.name} feeds on {prey.name}, and takes {points} blood."
        tx.tell("feed", fighter, text, target=prey.name, points=points)
        room = max(body.trait(rules, fighter, "blood") - fighter.pools.get("blood", 0), 0)
        tx.put(fighter.spending("blood", -min(points, room)))
        stored = min(points, prey.pools.get("blood", 0))
        prey = tx.put(prey.spending("blood", stored))
        if levels := (points - stored) * rules.number("blood.feeding_wounds"):
            health_track.wound(tx, prey, levels, "lethal", fighter.name)


def is_living(rules: Rules, prey: Fighter) -> bool:
    return not in_force.is_exempt(rules, prey, "breathing")


def _blood_in(rules: Rules, prey: Fighter) -> int:
    """Return what can be drunk: any pool, and from the living, a point for each health level."""
    return prey.pools.get("blood", 0) + (health.left(prey) + 1 if is_living(rules, prey) else 0)
