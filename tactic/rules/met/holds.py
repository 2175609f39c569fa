"""Getting out of harm's way: Evasion and breaking a hold; and what a Lockjaw costs to keep up."""

from collections.abc import Iterable

from tactic.core.engine.options import Command, Option
from tactic.core.engine.state import Fighter, State, Status, bookkeeping
from tactic.core.engine.steps import Action, Step
from tactic.core.engine.transaction import Transaction
from tactic.core.record import record
from tactic.core.words import count, percent
from tactic.rules.everyman import body
from tactic.rules.everyman.equipment import maneuvers
from tactic.rules.everyman.turn import Turn, pay
from tactic.rules.met import attacks, mob, traits
from tactic.rules.met.challenges import terms
from tactic.rules.met.challenges.challenge import HAND, Stakes, Throw
from tactic.rules.met.challenges.hands import WON
from tactic.rules.met.challenges.terms import Corner, Terms
from tactic.rules.met.traits import MENTAL, PHYSICAL

# A note: the round whose whole turn went on Evasion, before it came.
FORFEITS = bookkeeping("forfeits")


def evasion_terms(state: State, fighter: Fighter) -> Terms:
    ours = Corner(fighter.name, (state.rules.word("dodge.ability"),))
    return terms.against_the_table(
        "tries to evade", MENTAL, ours, state.rules.number("maneuvers.evasion.difficulty")
    )


class Evade(Action[Step]):
    verb, key, label = "evade", "V", "Evasion"
    help = (
        "A Static Mental Challenge to avoid all harm in this round. Takes this round's whole turn."
    )

    def unavailable(self, fighter: Fighter) -> str:
        return f"{fighter.name} has not learned Evasion: it goes under maneuvers on the sheet."

    def options(self, state: State, fighter: Fighter, step: Step) -> Iterable[Option]:
        if not ("evasion" in fighter.sheet.knows or state.waiving):
            return
        if isinstance(step, Turn):
            spent = step.cannot_pay(state, fighter, "full")
        elif (
            isinstance(step, Throw)
            and step.first
            and step.terms.category == PHYSICAL
            and step.terms.theirs.name == fighter.name
        ):
            ahead = state.schedule.round in state.schedule.still_to_act(fighter.name)
            whole = ahead and mob.has_attack_half(state, fighter)
            spent = body.unable(state, fighter) or (
                f"{fighter.name} has no whole turn left in this round." if not whole else ""
            )
        else:
            return
        why_not = maneuvers.missing(state.rules, fighter, "evasion") or spent
        chance = terms.chances(state, evasion_terms(state, fighter))[0]
        yield self.option(why_not, f"{percent(chance)}: takes the turn")

    def perform(self, tx: Transaction, fighter: Fighter, step: Step, command: Command) -> None:
        if isinstance(step, Turn):
            pay(tx, fighter, step, "full", "Evasion")
        else:
            lost_turn = Status(FORFEITS, tx.state.schedule.cycle, terms.round_mark(tx.state))
            mob.spend_attack_half(tx, fighter.noting(lost_turn))
        tx.push(Throw(evasion_terms(tx.state, fighter)), Evading(fighter.name, ""))


@record
class Evading(Stakes):
    NAME = "evading"

    def run(self, tx: Transaction) -> None:
        if self.result != WON:
            tx.tell("note", tx[self.who], f"{self.who} fails to evade.")
            return
        fighter = tx.put(tx[self.who].gaining(Status("evading", tx.state.schedule.cycle)))
        tx.tell("condition", fighter, f"{self.who} evades all harm in this round.")
        attack = tx.stack[-1]
        if isinstance(attack, Throw) and isinstance(tx.stack[-2], attacks.Blow):
            tx.stack.pop()
            tx.put(tx[attack.terms.ours.name].forgetting(HAND).forgetting(terms.DECLARES))


def _price(state: State, fighter: Fighter) -> int:
    """Return the Stamina Traits that it costs to struggle against a hold.

    Only a hold by the jaws costs any, and the hold itself says whether it is one.
    """
    return state.rules.number("maneuvers.lockjaw.resist") * fighter.has(attacks.IN_JAWS)


class Escape(Action[Turn]):
    verb, key, label = "escape", "E", "Break free"
    pressing = True
    help = "When held: a Physical Challenge, for the attack half. A Lockjaw costs Stamina too."

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        if fighter.has("held"):
            price = _price(state, fighter)
            short = traits.left(state.rules, fighter, "stamina") < price
            short = short or traits.current(state.rules, fighter, PHYSICAL) <= price
            why_not = (
                f"That takes {count(price, 'Stamina Trait')}, and a Trait to bid." if short else ""
            )
            yield self.option(
                step.cannot_pay(state, fighter, "attack") or why_not,
                count(price, "Trait") * bool(price),
            )

    def perform(self, tx: Transaction, fighter: Fighter, step: Turn, command: Command) -> None:
        hold, price = fighter.condition("held"), _price(tx.state, fighter)
        pay(tx, fighter, step, "attack", "struggled")
        traits.lose(tx, fighter.name, ("stamina",), price, "spends")
        if hold and hold.about in tx.state.fighters:
            corners = Corner(fighter.name, ("brawl",)), Corner(hold.about, ("brawl",))
            tx.push(
                Throw(Terms(f"struggles against {hold.about}", PHYSICAL, *corners)),
                Escaping(fighter.name, ""),
            )
        else:
            tx.push(Escaping(fighter.name, WON))


@record
class Escaping(Stakes):
    NAME = "escaping"

    def run(self, tx: Transaction) -> None:
        if self.result == WON:
            tx.put(tx[self.who].losing("held", attacks.IN_JAWS))
        tx.tell(
            "condition",
            tx[self.who],
            f"{self.who} {'breaks free' if self.result == WON else 'is still held'}.",
        )


def end_round(tx: Transaction) -> None:
    for name in list(tx.state.fighters):
        fighter = tx.put(tx[name].losing("evading"))
        hold = fighter.condition("held")
        if not (hold and fighter.has(attacks.IN_JAWS) and hold.about in tx.state.fighters):
            continue
        upkeep = tx.rules.number("maneuvers.lockjaw.upkeep")
        if traits.left(tx.rules, tx[hold.about], "strength") >= upkeep:
            traits.lose(tx, hold.about, ("strength",), upkeep, "keeps the hold with")
        else:
            tx.put(fighter.losing("held", attacks.IN_JAWS))
            tx.tell("condition", fighter, f"{hold.about}'s jaws tire, and {name} is free.")
