"""The actions that end something early: a power that lasts at will, or a condition."""

from collections.abc import Iterable

from tactic.core.engine.options import Command, Option
from tactic.core.engine.state import Fighter, State
from tactic.core.engine.steps import Action
from tactic.core.engine.transaction import Transaction
from tactic.core.words import as_key, spoken, titled
from tactic.rules.everyman import paying
from tactic.rules.everyman.definitions import rows
from tactic.rules.everyman.powers.previews import TIME_WORDS
from tactic.rules.everyman.turn import Turn, pay


class Dismiss(Action[Turn]):
    verb, key, label, usage = "dismiss", "Z", "End a power", "POWER"
    help = "End a power of your own that lasts at will. Free."

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        for status in fighter.conditions:
            is_own = status.source == fighter.name and status.power in state.rules.rows("powers")
            if is_own and (power := rows.power_named(state.rules, status.power)).at_will:
                yield self.option(choice=spoken(power.key), label=f"End {power.name}", free=True)

    def perform(self, tx: Transaction, fighter: Fighter, step: Turn, command: Command) -> None:
        status = next(c for c in fighter.conditions if c.power == as_key(command.choice))
        tx.tell_of_end(tx.put(fighter.losing(status.name)), status)


class Shake(Action[Turn]):
    verb, key, label, usage = "shake", "H", "Shake off", "CONDITION"
    pressing = True
    help = "Be rid of a condition that allows it, for part of the turn or a point of a pool."

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        for status in () if fighter.out else fighter.conditions:
            if price := rows.condition_key(state.rules, status, "shake_off"):
                if price in TIME_WORDS:
                    why_not, note = step.spent(price), TIME_WORDS[price]
                else:
                    why_not, note = paying.lacking(state, fighter, price, 1), f"1 {titled(price)}"
                yield self.option(why_not, note, choice=status.name, label=f"End: {status.name}")

    def perform(self, tx: Transaction, fighter: Fighter, step: Turn, command: Command) -> None:
        status = next(c for c in fighter.conditions if c.name == command.choice)
        price = rows.condition_key(tx.rules, status, "shake_off")
        if price in TIME_WORDS:
            fighter = pay(tx, fighter, step, price, "shook it off")
        else:
            fighter = paying.paid(tx.state, fighter, {price: 1})
        tx.tell_of_end(tx.put(fighter.losing(status.name)), status)
