"""Fighting with cards: mix the ones that can land this round, and close in otherwise."""

import math

from tactic.bots import Luck
from tactic.bots.scouting import search
from tactic.bots.travel import advance, towards
from tactic.core.prompts import Command, Option, Prompt
from tactic.core.view import View
from tactic.core.words import as_key
from tactic.rules.shared import health
from tactic.rules.shared.pools import total
from tactic.rules.streetfighter.cards import card_for, damage_pool

# How often to block, in the same measure as the damage dice that weigh the other cards.
BLOCKING = 3


def choose(view: View, prompt: Prompt, luck: Luck) -> Command | None:
    state = view.known
    me = state.fighters[prompt.who]
    enemies = state.enemies_of(me)
    if not (way := towards(state, me, enemies) if enemies else search(view, me)):
        return None
    if options := prompt.enabled("card"):
        gap = way.left - state.rules.number("damage.reach")
        cards = {option: card_for(state.rules, me, as_key(option.choice)) for option in options}
        weights: dict[Option, float] = {
            option: damage_pool(state.rules, card.damage, enemies[0], blocked=False).dice
            for option, card in cards.items()
            if enemies and card.damage and card.move >= gap
        }
        if not weights:
            return prompt.answer(max(cards, key=lambda option: cards[option].move))
        weights.update({option: BLOCKING for option, card in cards.items() if card.blocks})
        return prompt.answer(luck().choices(list(weights), [w + 0.1 for w in weights.values()])[0])
    for option in prompt.enabled("attack"):
        cells = view.aim(prompt, option).targets()
        if near := [enemy for enemy in enemies if enemy.at in cells]:
            return prompt.answer(option, min(near, key=health.left).name)
    return advance(view, prompt, way)


def strongest(view: View, prompt: Prompt) -> Command:
    """The hardest blow that could land this round, or else the longest move."""
    state, me = view.known, view.known.fighters[prompt.who]
    enemies = state.enemies_of(me)
    gap = (
        towards(state, me, enemies).left - state.rules.number("damage.reach")
        if enemies
        else math.inf
    )
    cards = {o: card_for(state.rules, me, as_key(o.choice)) for o in prompt.enabled("card")}

    def force(option: Option) -> tuple[float, int]:
        card = cards[option]
        return total(card.damage) if card.damage and card.move >= gap else -math.inf, card.move

    return prompt.answer(max(cards, key=force))
