"""A round, in reading order: cards picked in secret, then turns from fastest to slowest."""

from collections.abc import Iterable, Sequence
from typing import Any

from tactic.core import schedule
from tactic.core.prompts import Command, Option
from tactic.core.record import record
from tactic.core.state import Effect, Fighter, Round, State
from tactic.core.steps import Action, Play, Question, Step
from tactic.core.words import as_key, spoken
from tactic.rules.shared.walking import burn_those_in_fire
from tactic.rules.streetfighter.cards import card_for, played
from tactic.rules.streetfighter.turn import CardTurn


@record
class NewRound(Step):
    NAME = "new round"
    BETWEEN_ACTIONS = True

    def run(self, play: Play) -> None:
        number = schedule.open_cycle(play)
        for fighter in play.state.standing():
            if carried := fighter.tally("next speed"):
                play.put(fighter.forgetting("next speed").counting("speed", carried, number))
        play.push(Pick())


@record
class Pick(Step):
    NAME = "pick cards"
    BETWEEN_ACTIONS = True

    def waiting(self, state: State) -> Sequence[str]:
        return [fighter.name for fighter in state.standing() if not fighter.note("card")]

    def question(self, state: State, fighter: Fighter) -> Question:
        return Question(
            "choice", f"Which card does {fighter.name} play?", "card", "block", topic="card"
        )

    def actions(self, state: State) -> Sequence[Action[Any]]:
        return PICK_ACTIONS

    def run(self, play: Play) -> None:
        cards = {f.name: card for f in play.state.standing() if (card := played(play.rules, f))}
        order = sorted(cards, key=lambda name: (-cards[name].speed, not cards[name].blocks))
        schedule.announce_order(play, "order", "Speed", {name: cards[name].speed for name in order})
        schedule.set_rounds(play, [Round("Cards", tuple(order))])
        play.push(NextCard())


class PickCard(Action[Pick]):
    verb, usage = "card", "NAME"
    help = "As a round starts: play a card face down. The fastest acts first."

    def options(self, state: State, fighter: Fighter, step: Pick) -> Iterable[Option]:
        for key in state.rules.rows("cards"):
            card = card_for(state.rules, fighter, key)
            yield self.option(note=f"{card.corner}: {card.face}{card.remark}", choice=spoken(key))

    def perform(self, play: Play, fighter: Fighter, step: Pick, command: Command) -> None:
        key = as_key(command.choice)
        play.put(fighter.noting(Effect("card", play.state.schedule.cycle, about=key)))


PICK_ACTIONS: tuple[Action[Any], ...] = (PickCard(),)


@record
class NextCard(Step):
    NAME = "next card"
    BETWEEN_ACTIONS = True

    def run(self, play: Play) -> None:
        fighter = schedule.next_turn(play)
        card = played(play.rules, fighter) if fighter else None
        if not (fighter and card):
            burn_those_in_fire(play)
            play.push(NewRound())
            return
        play.tell("card", fighter, f"{fighter.name} turns over {card.name}.", card=spoken(card.key))
        if card.blocks:
            play.put(fighter.gaining(Effect("blocking", play.state.schedule.cycle)))
        play.push(CardTurn(fighter.name, card.key), self)
