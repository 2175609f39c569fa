"""Choosing a card with no thought of the enemy's: to charge with, or to travel on."""

import math

from tactic.core.board.sight import in_sight
from tactic.core.engine.options import Command
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.state import Fighter, State
from tactic.core.words import as_key, spoken
from tactic.rules.common.travel import Way
from tactic.rules.streetfighter.deck import cards, marks
from tactic.rules.streetfighter.deck.cards import Card


def can_land(state: State, me: Fighter, card: Card, way: Way) -> bool:
    if not (card.damage and (foe := way.foe)):
        return False
    if "projectile" not in card.effects:
        ready = "needs_down" not in card.effects or foe.has(marks.DOWN) or foe.has(marks.DIZZY)
        return ready and card.move + card.reach >= way.left
    near = state.board.grid.distance(me.at, foe.at) <= card.reach + card.move
    return near and in_sight(state.board, me.at, foe.at)


def strongest(state: State, prompt: Prompt, me: Fighter, way: Way | None) -> Command | None:
    """Choose the hardest basic blow that could land this round, or else the longest move."""
    hand = (cards.card_for(state.rules, me, as_key(o.choice)) for o in prompt.enabled("card"))

    def force(card: Card) -> tuple[float, int]:
        return card.force if way and can_land(state, me, card, way) else -math.inf, card.move

    basic = max((card for card in hand if not card.maneuver.points), key=force, default=None)
    return prompt.first("card", spoken(basic.key)) if basic else None


def fastest(state: State, prompt: Prompt, me: Fighter) -> Command | None:
    """Choose the card with the longest move, of those that cost nothing."""
    hand = (cards.card_for(state.rules, me, as_key(o.choice)) for o in prompt.enabled("card"))
    free = (
        card
        for card in hand
        if not (card.maneuver.chi or card.maneuver.willpower or "straight" in card.effects)
    )
    card = max(free, key=lambda card: (card.move, card.quickness), default=None)
    return prompt.first("card", spoken(card.key)) if card else None
