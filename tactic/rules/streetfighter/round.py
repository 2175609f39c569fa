"""A round, in reading order: cards are picked, turns go fastest first, and holds are tested."""

from tactic.core import schedule
from tactic.core.record import record, replace
from tactic.core.state import Fighter, State
from tactic.core.steps import Play, Step
from tactic.rules.shared.walking import burn_those_in_fire
from tactic.rules.streetfighter import combos, commitment, darkness, holds
from tactic.rules.streetfighter.cards import played
from tactic.rules.streetfighter.marks import DEALT, DIZZY, DOWN, FOR_THE_ROUND, LOST
from tactic.rules.streetfighter.picking import Pick
from tactic.rules.streetfighter.turn import CardTurn


@record
class NewRound(Step):
    NAME = "new round"
    BETWEEN_ACTIONS = True

    def run(self, play: Play) -> None:
        for fighter in list(play.state.fighters.values()):
            fighter = fighter.losing(*FOR_THE_ROUND)
            play.put(_carrying_over(play.state, fighter) if fighter.note(DEALT) else fighter)
        schedule.open_cycle(play)
        for fighter in play.state.standing():
            darkness.feel_the_way(play, fighter)
        play.push(Pick(), NextCard())


def _carrying_over(state: State, fighter: Fighter) -> Fighter:
    """A dizzy combo's damage adds up until it dizzies, and then starts afresh."""
    if not (combos.adds_up(fighter) and combos.next_card(fighter)):
        return fighter.forgetting(DEALT)
    dizzy = [other.name for other in state.fighters.values() if other.has(DIZZY)]
    kept = (note for note in fighter.notes if note.name != DEALT or note.about not in dizzy)
    return replace(fighter, notes=tuple(kept))


@record
class NextCard(Step):
    NAME = "next card"
    BETWEEN_ACTIONS = True

    def run(self, play: Play) -> None:
        if fighter := schedule.next_turn(play):
            play.push(_start_turn(play, fighter), self)
            return
        burn_those_in_fire(play)
        for fighter in play.state.standing():
            if (down := fighter.condition(DOWN)) and not down.amount:
                _get_up(play, fighter)
        play.push(NewRound())
        holds.struggle(play)


def _get_up(play: Play, fighter: Fighter) -> Fighter:
    play.tell("condition", fighter, f"{fighter.name} gets up.", minor=True)
    return play.put(fighter.losing(DOWN))


def _start_turn(play: Play, fighter: Fighter) -> CardTurn:
    card, lost = played(play.rules, fighter), fighter.note(LOST)
    if fighter.has(DOWN) and not (lost and lost.about == "knocked down"):
        fighter = _get_up(play, fighter)
    why = lost.about if lost else "" if card else DIZZY if fighter.has(DIZZY) else "no card"
    turn = CardTurn(fighter.name, card.key if card else "block", fighter.at, lost=why)
    if card is None or "blocks" not in card.effects or turn.unable(fighter):
        return turn
    if commitment.turn_over(play, fighter.name, card) and not commitment.cannot_pay(
        play[fighter.name], card
    ):
        commitment.pay(play, fighter.name, card)
        commitment.raise_guard(play, fighter.name, card.key)
    return replace(turn, done="blocked")
