"""A bot's answer to a blow that comes before its turn: to dodge, to abort to Block, or take it."""

from tactic.core.engine.options import Command
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.state import Status
from tactic.rules.common import health
from tactic.rules.streetfighter.bot.bearings import Bearings
from tactic.rules.streetfighter.bot.impacts import blow_odds, mean
from tactic.rules.streetfighter.bot.striking import blow_worth
from tactic.rules.streetfighter.bout import harm
from tactic.rules.streetfighter.bout.hit import React
from tactic.rules.streetfighter.deck import cards, marks


def _loss(now: Bearings, odds: tuple[float, ...]) -> float:
    left = health.left(now.me)
    return mean(odds[:left]) + sum(odds[left:]) * (left + now.weights.knockout)


def _aborting(now: Bearings, step: React) -> float:
    """Weigh giving up the card for a Block, against taking the blow and then striking back."""
    state, me, matchup = now.state, now.me, now.matchup
    coming = step.odds(state, me)
    bare = blow_odds(coming)
    blocked = blow_odds(step.odds(state, me.gaining(Status(marks.BLOCKING))))
    left, theirs = health.left(me), coming.card
    dazes = sum(bare[coming.dizzying : left])
    saved = _loss(now, bare) - _loss(now, blocked) + dazes * now.weights.dizzy * matchup.usual_harm
    card = cards.played(state.rules, me)
    gap = max(state.board.grid.distance(me.at, now.foe.at), theirs.maneuver.rebound)
    if not (card and card.damage and gap <= card.move + card.reach):
        return saved
    floors = "knockdown" in theirs.effects or (
        "floors_aerial" in theirs.effects and me.has(marks.AERIAL)
    )
    pushes = theirs.maneuver.knockback and gap + theirs.maneuver.knockback > card.reach
    able = bare[0] if floors or pushes else sum(bare[: min(coming.dizzying, left)])
    price = now.price(card.maneuver)
    return saved - (1 if harm.is_tied(state, me) else able) * (blow_worth(now, card, me.at) - price)


def react(now: Bearings, prompt: Prompt, step: React) -> Command | None:
    if "dodge" in step.answers and (dodge := prompt.first("dodge")):
        return dodge
    useful = "block" in step.answers and now.me.sheet.traits["block"]
    return prompt.first("block") if useful and _aborting(now, step) > now.prices[0] else None
