"""A bot's blow once it stands in reach: whether to add Willpower, and how to spin or fire."""

from tactic.core.engine.options import Command
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.state import Fighter, State
from tactic.rules.common import health
from tactic.rules.common.tactics import is_spared
from tactic.rules.streetfighter.bot.bearings import Bearings, is_crowded
from tactic.rules.streetfighter.bot.builds import Build
from tactic.rules.streetfighter.bot.impacts import Swing
from tactic.rules.streetfighter.bout import guns
from tactic.rules.streetfighter.bout.attacks import Spins, called_at
from tactic.rules.streetfighter.bout.turn import CardTurn
from tactic.rules.streetfighter.deck import marks
from tactic.rules.streetfighter.deck.cards import Card, card_for

# The dice that each target of a burst must be left with, for another to be added.
_DICE_EACH = 5


def imagined(build: Build, card: Card) -> Card:
    """Return the build's own copy of a card, by which its odds are remembered."""
    return card_for(build.state.rules, build.fighter, card.key)


def blow_worth(now: Bearings, card: Card, cell: int, *, willed: bool = False) -> float:
    """Weigh a blow at the enemy from this cell, with any reply that it would prevent."""
    me, foe, matchup = now.me, now.foe, now.matchup
    swing = Swing(imagined(matchup.mine, card), called_at(me, card), 0, willed)
    terms = swing, now.posture(cell), health.left(foe), me.tally(marks.DEALT, foe.name)
    prevented = matchup.stopping(*terms) * matchup.usual_harm if now.foe_will_act else 0
    return matchup.worth(*terms) + prevented


def pays(now: Bearings, card: Card) -> bool:
    """Say whether a blow from where the fighter stands is worth the card's price."""
    return blow_worth(now, card, now.me.at) >= now.price(card.maneuver)


def appeal(now: Bearings, card: Card) -> float:
    """Rate an enemy as a target, by the share of their Health that a blow is worth."""
    left = health.left(now.foe)
    return blow_worth(now, card, now.me.at) / left if card.damage else -left


def _willpower(now: Bearings, prompt: Prompt, card: Card) -> Command | None:
    me = now.me
    if me.note(marks.WILLED) or me.pools.get("willpower", 0) <= card.maneuver.willpower:
        return None
    gain = blow_worth(now, card, me.at, willed=True) - blow_worth(now, card, me.at)
    return prompt.first("willpower") if gain > now.prices[0] else None


def strike(now: Bearings, prompt: Prompt, turn: CardTurn, card: Card) -> Command | None:
    """Choose the attack on the enemy from where the fighter stands, or the Willpower before it."""
    state, me, foe = now.state, now.me, now.foe
    attack = _spin(state, prompt, me, foe) if "spins" in card.effects else None
    attack = attack or (_burst(state, prompt, me, turn, card) if card.gun else None)
    if not attack and not ("around" in card.effects and is_crowded(state, me, me.at)):
        for option in prompt.enabled("attack"):
            if foe.at in prompt.aim(option).targets():
                attack = prompt.answer(option, foe.name)
    return attack and (_willpower(now, prompt, card) or attack)


def _spin(state: State, prompt: Prompt, me: Fighter, foe: Fighter) -> Command | None:
    """Choose the path of a spinning attack.

    It goes through the enemy if it can, so that each knockback leads into the next hit.
    """
    for option in prompt.enabled("spin"):
        aim, distance = prompt.aim(option), state.board.grid.distance
        assert isinstance(aim, Spins)
        safe = [
            c
            for c in aim.targets()
            if (hit := aim.victims(c)) and not any(is_spared(state, me, f) for f in hit)
        ]
        if safe:
            best = max(
                safe,
                key=lambda c: (
                    foe.at in aim.ways[c],
                    sum(distance(e, foe.at) <= 1 for e in aim.ways[c]),
                ),
            )
            return prompt.answer(option, state.board.grid.name(best))
    return None


def _burst(state: State, prompt: Prompt, me: Fighter, turn: CardTurn, card: Card) -> Command | None:
    """Choose to aim or fire on full auto, at all who stand together with no friend among them."""
    if not (card.gun and prompt.offers("fire", guns.FULL_AUTO)):
        return None
    for option in prompt.enabled("aim"):
        for other in filter(None, map(state.occupant, prompt.aim(option).targets())):
            fired = guns.burst(state, me, card.gun, [*turn.aimed, other.name], guns.FULL_AUTO)
            if not fired.spared and (
                not turn.aimed or fired.dice >= _DICE_EACH * len(fired.targets)
            ):
                return prompt.answer(option, other.name)
    return prompt.first("fire", guns.FULL_AUTO)
