"""One fighter's turn: a move half and an attack half in either order, or one full action."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

from tactic.core.engine.options import Command, Option
from tactic.core.engine.state import Fighter, State, bookkeeping
from tactic.core.engine.steps import Action, Question, Step
from tactic.core.engine.transaction import Transaction
from tactic.core.record import record, replace
from tactic.core.rulebook import Rules
from tactic.rules.everyman import body, in_force, situation, triggers
from tactic.rules.everyman.hooks import everyman_hooks

# Notes: the steps of the last action, an attack half that was kept, and one that was spent early.
RUN_UP = bookkeeping("run-up")
KEPT_HALF, OWES_ATTACK = bookkeeping("kept half", evident=True), bookkeeping("owes attack")
# A note that Willpower has been spent on a roll in this cycle.
WILLED = bookkeeping("willed")
_OF_ONE_TURN = (situation.MOVED, situation.LEAPT)
ON_STUN: dict[str, Any] = {"topic": "stun", "always": ("ignore", "stun")}

Price = Literal["move", "attack", "full"]


@record
class Turn(Step):
    """`form` is the one that the turn began in, which sets its steps.

    A half that is spent holds the reason. The move half stays open while it is walked in pieces.
    """

    NAME = "turn"
    BETWEEN_ACTIONS = True

    who: str
    form: str
    move_spent: str = ""
    attack_spent: str = ""
    walked: float = 0
    running: bool = False
    on_fours: bool = False
    sprinting: bool = False
    cut_short: bool = False

    def is_turn_of(self, name: str) -> bool:
        return name == self.who

    def so_far(self) -> tuple[float, bool, bool]:
        return self.walked, bool(self.move_spent), bool(self.attack_spent)

    def waiting(self, state: State) -> Sequence[str]:
        return (self.who,) if self.who in state.fighters else ()

    def question(self, state: State, fighter: Fighter) -> Question:
        # A turn that was taken from the fighter need not be ended by hand.
        taken = self.cut_short or fighter.out or fighter.has("stunned")
        text = f"It is {self.who}'s turn."
        if attack := everyman_hooks(state).compelled_attack(state, fighter, self):
            return Question("turn", text, "attack", *attack, tip=must_attack(fighter))
        if body.can_shake_off_stun(state, fighter):
            return Question("choice", text, "end", tip=body.unable(state, fighter), **ON_STUN)
        return Question("choice" if taken else "turn", text, "end", tip=self._tip(state, fighter))

    def _tip(self, state: State, fighter: Fighter) -> str:
        if why_not := body.unable(state, fighter):
            return why_not
        if self.attack_spent == "defended":
            return "This turn's attack went on a defence, but the move is left."
        first = state.schedule.cycle == 1 and not (state.schedule.round or self.spent("full"))
        return _advice_to_shift(state.rules, fighter) if first else ""

    def actions(self, state: State) -> Sequence[Action[Any]]:
        return everyman_hooks(state).turn_actions

    def cannot_pay(self, state: State, fighter: Fighter, price: Price) -> str:
        """Say why an action at this price is out of the question; empty if it is not."""
        return body.unable(state, fighter) or self.spent(price)

    def spent(self, price: Price) -> str:
        if price != "move" and self.attack_spent:
            whole = "That takes a whole turn, and the" if price == "full" else "The"
            return f"{whole} attack half is spent ({self.attack_spent})."
        if price != "attack" and (self.move_spent or self.walked):
            whole = "That takes a whole turn, and the" if price == "full" else "The"
            return f"{whole} move half is spent ({self.move_spent or 'moved'})."
        return ""

    def paid(self, price: Price, reason: str) -> "Turn":
        # An attack closes a move that was begun: there is no moving on both sides of one.
        move = self.move_spent or ("moved before attacking" if self.walked else "")
        return replace(
            self,
            move_spent=move if price == "attack" else reason,
            attack_spent=self.attack_spent if price == "move" else reason,
        )


def _advice_to_shift(rules: Rules, fighter: Fighter) -> str:
    kind = in_force.kind_of(rules, fighter)
    return rules.word(f"kinds.{kind.key}.tip", "") if fighter.form == kind.forms[0] else ""


def must_attack(fighter: Fighter) -> str:
    return f"{fighter.name} is in a frenzy, and must attack."


def fresh_turn(tx: Transaction, fighter: Fighter, spent_on: str) -> Turn:
    owed = fighter.tally(OWES_ATTACK, str(tx.state.schedule.round))
    return Turn(fighter.name, fighter.form, attack_spent=spent_on if owed else "")


def amend_turn(
    tx: Transaction, name: str, price: Price, reason: str, *, cut_short: bool = False
) -> None:
    """Spend part of a turn that lies under other steps."""
    tx.stack[:] = [
        replace(step.paid(price, reason), cut_short=cut_short or step.cut_short)
        if isinstance(step, Turn) and step.who == name
        else step
        for step in tx.stack
    ]


def pay(tx: Transaction, fighter: Fighter, turn: Turn, price: Price, reason: str) -> Fighter:
    """Spend part of the turn on anything but walking, which also loses a running start."""
    tx.swap(turn.paid(price, reason))
    return tx.put(fighter.forgetting(RUN_UP))


class End(Action[Turn]):
    verb, key, label = "end", "e", "End turn"
    help = "End the turn. An unused attack half is kept, to pay for a defence."

    def __init__(self) -> None:
        self._plain = (self.option(),)

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        must = everyman_hooks(state).compelled_attack(state, fighter, step)
        return (self.option(must_attack(fighter)),) if must else self._plain

    def offered(self, state: State, fighter: Fighter, step: Turn) -> Sequence[Option]:
        # No rule can forbid it, and it is asked for more often than any other action.
        return self._plain if state.waiving else tuple(self.options(state, fighter, step))

    def keep_attack_half(self, state: State, fighter: Fighter, step: Turn) -> Fighter:
        return fighter.counting(KEPT_HALF, 1, until=state.schedule.cycle)

    def perform(self, tx: Transaction, fighter: Fighter, step: Turn, command: Command) -> None:
        tx.swap()
        triggers.announce(tx, "turn_end", fighter)
        fighter = tx[fighter.name]
        if not step.attack_spent:
            fighter = self.keep_attack_half(tx.state, fighter, step)
        over = _OF_ONE_TURN if step.walked else (*_OF_ONE_TURN, RUN_UP)
        if spent := [note for note in fighter.notes if note.name in over]:
            fighter = fighter.without_notes(spent)
        tx.put(fighter)
        for other in tx.state.fighters.values():
            if other.notes and other.note(triggers.USED["turn"]):
                tx.put(other.forgetting(triggers.USED["turn"]))
