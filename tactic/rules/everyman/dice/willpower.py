"""Spending Willpower on a roll."""

from collections.abc import Iterable

from tactic.core.engine.options import Command, Option
from tactic.core.engine.state import Fighter, State, Status
from tactic.core.engine.steps import Action, Step
from tactic.core.engine.transaction import Transaction
from tactic.rules.common import pools
from tactic.rules.everyman import body, paying
from tactic.rules.everyman.turn import WILLED


class Willpower(Action[Step]):
    verb, key = "willpower", "i"
    help = "Once a cycle: 1 Willpower adds a success to your next roll, which 1s cannot cancel."

    def options(self, state: State, fighter: Fighter, step: Step) -> Iterable[Option]:
        why_not = body.unable(state, fighter) or paying.lacking(state, fighter, "willpower", 1)
        if fighter.note(WILLED):
            why_not = f"{fighter.name} has already spent Willpower on a roll in this cycle."
        more = state.rules.number("willpower.successes")
        return (self.option(why_not, f"+{more} success: on the next roll", free=True),)

    def perform(self, tx: Transaction, fighter: Fighter, step: Step, command: Command) -> None:
        cycle, more = tx.state.schedule.cycle, tx.rules.number("willpower.successes")
        fighter = paying.paid(tx.state, fighter, {"willpower": 1}).noting(Status(WILLED, cycle))
        tx.put(fighter.counting(pools.WILLPOWER, more, cycle))
        tx.tell("willpower", fighter, f"{fighter.name} spends Willpower on the next roll.")
