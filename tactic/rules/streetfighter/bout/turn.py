"""One fighter's turn with a card: the move, then the action."""

from collections.abc import Sequence
from typing import Any

from tactic.core.engine.state import Fighter, State
from tactic.core.engine.steps import Action, Question, Step
from tactic.core.engine.transaction import Transaction
from tactic.core.record import record, replace
from tactic.rules.common.harm import common_hooks
from tactic.rules.streetfighter.bout import commitment
from tactic.rules.streetfighter.deck.cards import Card, card_for
from tactic.rules.streetfighter.deck.marks import DIZZY, DODGING, HELD, ROOTED


@record
class CardTurn(Step):
    """`done` says what became of the action, and `lost` why there is no turn at all.

    `allowance` is a move in place of the card's. `aimed` are the targets of a burst so far.
    """

    NAME = "card turn"
    BETWEEN_ACTIONS = True

    who: str
    card: str
    start: int
    walked: float = 0
    allowance: int | None = None
    move_spent: bool = False
    done: str = ""
    lost: str = ""
    aimed: tuple[str, ...] = ()

    def waiting(self, state: State) -> Sequence[str]:
        return (self.who,) if self.who in state.fighters else ()

    def so_far(self) -> tuple[float, bool, bool]:
        return self.walked, self.move_spent, bool(self.done)

    def card_of(self, state: State) -> Card:
        return card_for(state.rules, state.fighters[self.who], self.card)

    def unable(self, fighter: Fighter) -> str:
        why = fighter.out or self.lost
        if not why and fighter.conditions:
            why = DIZZY * fighter.has(DIZZY) or HELD * fighter.has(HELD)
        return f"{self.who} has no action: {why}." if why else ""

    def question(self, state: State, fighter: Fighter) -> Question:
        if why_not := self.unable(fighter):
            return Question("choice", f"It is {self.who}'s turn.", "end", tip=why_not)
        return Question("turn", f"It is {self.who}'s turn.", "end")

    def actions(self, state: State) -> Sequence[Action[Any]]:
        return common_hooks(state).asked_at(self)

    def steps_left(self, state: State) -> float:
        whole = self.card_of(state).move if self.allowance is None else self.allowance
        return 0 if self.move_spent else max(whole - self.walked, 0)

    def cannot_act(self, fighter: Fighter) -> str:
        return self.unable(fighter) or (f"{self.who} has already {self.done}." if self.done else "")

    def cannot_move(self, state: State, fighter: Fighter) -> str:
        if why_not := self.unable(fighter):
            return why_not
        if self.move_spent and self.done:
            return "The move comes before the attack."
        if fighter.note(ROOTED):
            return f"{self.who} was knocked back, and cannot move in this round."
        if self.steps_left(state) < 1:
            return f"{self.who} has no Move left with {self.card_of(state).name}."
        return ""

    def cannot_reconsider(self, fighter: Fighter) -> str:
        """Say why it is too late to do anything else with the card; empty if it is not."""
        moved = self.walked or self.move_spent or fighter.note(commitment.SHOWN)
        return self.cannot_act(fighter) or (
            "That comes before the card is turned over." if moved else ""
        )

    def finished(self, what: str) -> "CardTurn":
        return replace(self, done=what, move_spent=True, aimed=())


def begins(tx: Transaction, step: CardTurn) -> bool:
    """Turn the card over, unless it has been given up. Return False if that ends the turn."""
    if step.done or step.lost:
        return True
    card = step.card_of(tx.state)
    if not commitment.turn_over(tx, step.who, card):
        tx.swap(replace(step, lost="a botched maneuver"))
        return False
    fighter = tx[step.who]
    if "dodges" in card.effects and not (
        fighter.has(DODGING) or commitment.cannot_pay(fighter, card)
    ):
        commitment.start_dodging(tx, step.who, card)
    return True
