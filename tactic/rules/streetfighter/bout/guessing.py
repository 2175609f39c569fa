"""Filling in the cards that enemies have face down, in a fight as one side imagines it."""

from random import Random

from tactic.core.engine.state import Fighter, State, Status
from tactic.core.record import replace
from tactic.rules.streetfighter.bout.commitment import SHOWN
from tactic.rules.streetfighter.bout.picking import Pick, cannot_play
from tactic.rules.streetfighter.bout.turn import CardTurn
from tactic.rules.streetfighter.deck import cards, marks

# The notes that anybody could have kept from the log: of this round, and of earlier ones. Under
# fog, the earlier ones may have come about out of sight.
_OF_THE_ROUND = (SHOWN, marks.TIER, marks.PAID, marks.LOST, marks.IDLE, marks.ROOTED, marks.HOLDING)
_EARLIER = (marks.FIRED, marks.DEALT, marks.GUARDED, marks.GUARD_HITS, marks.GUARD_DAMAGE)


def with_guesses(guess: State, real: State, side: str, luck: Random) -> State:
    picked = not any(isinstance(step, Pick) for step in guess.stack)
    fighters, known = dict(guess.fighters), (*_OF_THE_ROUND, *(() if real.fog else _EARLIER))
    for name in (name for name, fighter in guess.fighters.items() if fighter.side != side):
        true = real.fighters[name]
        notes = (note for note in true.notes if note.name in known)
        # A note may be about somebody who is out of sight.
        notes = (n for n in notes if n.about in fighters or n.about not in real.fighters)
        fighters[name] = fighter = replace(fighters[name], notes=(*fighters[name].notes, *notes))
        if picked and (card := true.note(marks.CARD)):
            key = card.about if true.note(SHOWN) else _any_card(guess, fighter, luck)
            fighters[name] = fighter.noting(Status(marks.CARD, card.until, about=key))

    def retold(turn: CardTurn) -> CardTurn:
        card = fighters[turn.who].note(marks.CARD)
        return replace(turn, card=card.about) if card and fighters[turn.who].side != side else turn

    stack = (retold(step) if isinstance(step, CardTurn) else step for step in guess.stack)
    return replace(guess, fighters=fighters, stack=tuple(stack))


def _any_card(state: State, fighter: Fighter, luck: Random) -> str:
    hand = cards.hand(state.rules, fighter)
    return luck.choice([card.key for card in hand if not cannot_play(state, fighter, card)])
