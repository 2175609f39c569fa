"""One fighter's turn with a card: the move, then the strike."""

from collections.abc import Iterable, Sequence
from typing import Any

from tactic.core.engine import target_cell
from tactic.core.prompts import Command, Forecast, Option
from tactic.core.record import record, replace
from tactic.core.state import Effect, Fighter, State
from tactic.core.steps import Action, Play, Question, Step
from tactic.core.words import count, titled
from tactic.rules.shared import health, pools, sheets, surroundings
from tactic.rules.shared.targeting import Targets
from tactic.rules.shared.walking import Walk, walk
from tactic.rules.streetfighter.cards import Card, card_for, damage_pool, is_blocked


@record
class CardTurn(Step):
    NAME = "card turn"
    BETWEEN_ACTIONS = True

    who: str
    card: str
    walked: float = 0
    move_spent: bool = False
    struck: bool = False

    def waiting(self, state: State) -> Sequence[str]:
        return (self.who,) if self.who in state.fighters else ()

    def question(self, state: State, fighter: Fighter) -> Question:
        text = f"It is {self.who}'s turn, with {titled(self.card)}."
        return Question("choice" if fighter.out else "turn", text, "end")

    def actions(self, state: State) -> Sequence[Action[Any]]:
        return (END,) if state.fighters[self.who].out else TURN_ACTIONS

    def steps_left(self, state: State, fighter: Fighter) -> float:
        if self.move_spent or self.struck:
            return 0
        return max(card_for(state.rules, fighter, self.card).move - self.walked, 0)

    def cannot_move(self, state: State, fighter: Fighter) -> str:
        if self.struck:
            return "The move comes before the attack."
        if self.steps_left(state, fighter) < 1:
            return f"{fighter.name} has no Move left with {titled(self.card)}."
        return ""


class Move(Action[CardTurn]):
    verb, key, takes, quick, travels = "move", "m", "cell", True, True
    help = "Walk up to the card's Move, before attacking."

    def options(self, state: State, fighter: Fighter, step: CardTurn) -> Iterable[Option]:
        note = count(step.steps_left(state, fighter), "step")
        return (self.option(step.cannot_move(state, fighter), note),)

    def aim(self, state: State, fighter: Fighter, step: CardTurn, choice: str) -> Walk:
        return Walk(state, fighter, step.steps_left(state, fighter), whole=not step.walked)

    def perform(self, play: Play, fighter: Fighter, step: CardTurn, command: Command) -> None:
        aim = self.aim(play.state, fighter, step, "")
        cost = walk(play, fighter, aim, target_cell(play.state, fighter, command.target))
        play.swap(replace(step, walked=step.walked + cost))


class Strikes(Targets):
    def __init__(self, state: State, fighter: Fighter, card: Card) -> None:
        super().__init__(state, fighter, state.rules.number("damage.reach"), close=True)
        self.card = card

    def pool(self, target: Fighter) -> pools.Pool:
        blocked = is_blocked(self.card, target)
        pool = damage_pool(self.state.rules, self.card.damage, target, blocked=blocked)
        return pools.adjusted(self.fighter, pool)

    def forecast(self, target: Fighter) -> Forecast:
        pool = self.pool(target)
        damage = tuple(pools.spread(pool))
        workings = (pool.line, *sheets.caveats(target))
        return Forecast(
            1 - damage[0], damage, "", sum(damage[max(health.left(target), 1) :]), None, workings
        )

    def describe(self, target: Fighter) -> str:
        pool = self.pool(target)
        blocked = ", into a Block" if is_blocked(self.card, target) else ""
        return f"{self.card.name} at {target.name}{blocked}: {pool.summary}."


class Attack(Action[CardTurn]):
    verb, key, takes, quick = "attack", "a", "fighter", True
    help = "Strike a neighbour with the card played."

    def options(self, state: State, fighter: Fighter, step: CardTurn) -> Iterable[Option]:
        card = card_for(state.rules, fighter, step.card)
        why_not = f"{fighter.name} has already attacked." if step.struck else ""
        return (self.option(why_not if card.damage else f"{card.name} is no attack.", card.name),)

    def aim(self, state: State, fighter: Fighter, step: CardTurn, choice: str) -> Strikes:
        return Strikes(state, fighter, card_for(state.rules, fighter, step.card))

    def perform(self, play: Play, fighter: Fighter, step: CardTurn, command: Command) -> None:
        strikes = self.aim(play.state, fighter, step, "")
        target = strikes.victim(target_cell(play.state, fighter, command.target, "fighter"))
        fighter, target = play.reveal(fighter), play.reveal(target)
        play.swap(replace(step, struck=True))
        blocked = is_blocked(strikes.card, target)
        text = f"{fighter.name} attacks {target.name} with {strikes.card.name}"
        text += ", into a Block." if blocked else "."
        play.tell("attack", fighter, text, target=target.name, weapon=strikes.card.key)
        roll = pools.roll(play, fighter, strikes.pool(target))
        if roll.botches:
            slower = roll.botches * play.rules.number("speed.per_botch")
            play.put(play[fighter.name].counting("next speed", -slower))
            play.tell("condition", fighter, f"{fighter.name} is {slower} slower next round.")
        if blocked:
            faster = play.rules.number("speed.after_block")
            target = play.put(target.noting(Effect("next speed", amount=faster)))
        hurt(play, target, roll.successes, "bashing")


def hurt(play: Play, target: Fighter, levels: int, type: str) -> None:
    if not levels:
        play.tell("damage", target, f"{target.name} is unharmed.", levels=0, damage_type=type)
        return
    marked = target.wounds.get(type, 0) + min(levels, health.left(target))
    target = replace(target, wounds={**target.wounds, type: marked} if marked else target.wounds)
    left = health.left(target)
    target = play.put(target if left else replace(target, out="knocked out"))
    text = f"{target.name} loses {levels} Health: {f'{left} left.' if left else 'knocked out!'}"
    play.tell("damage", target, text, levels=levels, damage_type=type, out=target.out or None)


class WholeMove(surroundings.TakesTheMove[CardTurn]):
    def cannot_pay(self, state: State, fighter: Fighter, step: CardTurn) -> str:
        return "That takes the whole move." if step.walked else step.cannot_move(state, fighter)

    def pay(self, play: Play, fighter: Fighter, step: CardTurn, reason: str) -> Fighter:
        play.swap(replace(step, move_spent=True))
        return fighter


class UseDoor(WholeMove, surroundings.UseDoor[CardTurn]):
    pass


class Flee(WholeMove, surroundings.Flee[CardTurn]):
    pass


class End(Action[CardTurn]):
    verb, key, label = "end", "e", "End turn"
    help = "End the turn."

    def options(self, state: State, fighter: Fighter, step: CardTurn) -> Iterable[Option]:
        return (self.option(),)

    def perform(self, play: Play, fighter: Fighter, step: CardTurn, command: Command) -> None:
        play.swap()


END = End()
TURN_ACTIONS: tuple[Action[Any], ...] = (
    Attack(),
    Move(),
    UseDoor(opening=True),
    UseDoor(opening=False),
    Flee(),
    surroundings.Say(),
    END,
)
