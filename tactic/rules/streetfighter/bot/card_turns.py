"""A bot's round with combat cards, once its card is down: a target, an answer, and the turn."""

import math

from tactic.core.engine.options import Command
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.state import Fighter, State
from tactic.core.engine.view import View
from tactic.rules.common import health
from tactic.rules.common.battle_plans import BattlePlan
from tactic.rules.common.pools import at_least
from tactic.rules.common.scouting import search
from tactic.rules.common.tactics import Luck, Menace, Tactics, is_spared, quarry_among
from tactic.rules.common.targeting import out_of_reach
from tactic.rules.common.travel import Way, advance, towards
from tactic.rules.common.walking import Walk
from tactic.rules.common.ways import burning
from tactic.rules.streetfighter.bot import card_choice
from tactic.rules.streetfighter.bout import blow, guns
from tactic.rules.streetfighter.bout.attacks import Spins
from tactic.rules.streetfighter.bout.hit import React
from tactic.rules.streetfighter.bout.order import Naming
from tactic.rules.streetfighter.bout.picking import Pick
from tactic.rules.streetfighter.bout.turn import CardTurn
from tactic.rules.streetfighter.deck import arms, cards, facing, marks
from tactic.rules.streetfighter.deck.cards import Card

# The chance of being dropped or dizzied at which a card is given up for a Block.
_ALARMING = 0.35
# Willpower that is kept for maneuvers and aborts.
_RESERVE = 3


def way_for(view: View, me: Fighter) -> Way | None:
    named = facing.named_target(view.known, me)
    enemies = [named] if named else quarry_among(view.known, me, view.known.enemies_of(me))
    return towards(view.known, me, enemies) if enemies else search(view, me)


def _choose(view: View, prompt: Prompt, luck: Luck) -> Command | None:
    state, step = view.known, view.known.stack[-1]
    me = state.fighters[prompt.who]
    if type(step) is React:
        return prompt.first("dodge") or _abort(state, prompt, me, step)
    if type(step) is Naming:
        return _name(state, prompt, me)
    if type(step) is CardTurn and (step.done or step.unable(me)):
        return prompt.first("end")
    if not (way := way_for(view, me)):
        return None
    if type(step) is Pick:
        return card_choice.pick(state, prompt, me, way, luck)
    return _act(view, prompt, me, step, way) if type(step) is CardTurn else None


def _abort(state: State, prompt: Prompt, me: Fighter, step: React) -> Command | None:
    coming = step.odds(state, me)
    ruin = math.ceil(min(health.left(me), coming.dizzying) / coming.card.maneuver.tests)
    alarming = me.sheet.traits["block"] and at_least(coming.damage(None), ruin) > _ALARMING
    return prompt.first("block") if alarming else None


def _name(state: State, prompt: Prompt, me: Fighter) -> Command | None:
    """Choose a target: of the enemies whom the card can reach, the one with the least Health."""
    card, enemies = cards.played(state.rules, me), state.enemies_of(me)
    near = [
        foe
        for foe in enemies
        if card and card_choice.can_land(state, me, card, towards(state, me, [foe]))
    ]
    if state.scene.goals:
        # The usual target is the nearest enemy, who may be only a guard.
        quarry = quarry_among(state, me, enemies)
        near = quarry_among(state, me, near) or (quarry if quarry != enemies else [])
    return prompt.first("target", min(near, key=health.left).name.casefold()) if near else None


def _act(view: View, prompt: Prompt, me: Fighter, turn: CardTurn, way: Way) -> Command | None:
    state, foe = view.known, way.foe
    card = turn.card_of(state)
    if not card.damage:
        return _without_a_blow(view, prompt, me, card, way)
    if foe is None:
        return advance(view, prompt, way)
    if "high" in card.effects and foe.has(marks.CROUCHING) and (later := prompt.first("redirect")):
        return later
    if (
        command := _spin(state, prompt, me, foe)
        if "spins" in card.effects
        else _burst(state, prompt, me, turn, card)
        if card.gun
        else None
    ):
        return command
    for option in (
        () if card_choice.endangers_a_friend(state, me, card) else prompt.enabled("attack")
    ):
        if near := [other for other in map(state.occupant, prompt.aim(option).targets()) if other]:
            target = min(quarry_among(state, me, near), key=health.left)
            closing = 0 < health.left(target) - card_choice.mean_damage(state, card, target) < 2
            spare = me.pools.get("willpower", 0) > (
                card.maneuver.willpower if closing else _RESERVE
            )
            return (spare and prompt.first("willpower")) or prompt.answer(option, target.name)
    if turn.walked or blow.out_of_line(me, foe, card):
        return None
    return (
        _step_in(state, prompt, foe, card) or (way.left > 1 and advance(view, prompt, way)) or None
    )


def _step_in(state: State, prompt: Prompt, foe: Fighter, card: Card) -> Command | None:
    board, close = state.board, "projectile" not in card.effects
    for option in () if "straight" in card.effects else prompt.enabled("move"):
        walk = prompt.aim(option)
        assert isinstance(walk, Walk)
        cells = [
            c for c in walk.costs if not out_of_reach(board, c, foe.at, card.reach, close=close)
        ]
        if cells := [cell for cell in cells if not burning(board, walk.path(cell))]:
            best = min(cells, key=lambda c: (not facing.is_behind(state, c, foe), walk.costs[c]))
            return prompt.answer(option, board.grid.name(best))
    return None


def _without_a_blow(
    view: View, prompt: Prompt, me: Fighter, card: Card, way: Way
) -> Command | None:
    gun = arms.in_hand(view.known.rules, me)
    if gun and gun.gun and not arms.bullets(me, gun) and (reload := prompt.first("reload")):
        return reload
    if command := prompt.first("heal") or (way.left > 2 and prompt.first("reset")):
        return command
    waits = way.foe and "dodges_projectiles" in card.effects
    if waits and way.foe and (later := prompt.first("delay", way.foe.name.casefold())):
        return later
    return advance(view, prompt, way) if way.left > 1 else None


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
            if not fired.spared and (not turn.aimed or fired.dice >= 5 * len(fired.targets)):
                return prompt.answer(option, other.name)
    return prompt.first("fire", guns.FULL_AUTO)


class CardTactics(Tactics):
    def choose(self, view: View, prompt: Prompt, luck: Luck, plan: BattlePlan) -> Command | None:
        return _choose(view, prompt, luck)

    def prepare_charge(self, view: View, prompt: Prompt) -> Command | None:
        if prompt.topic != "card":
            return None
        me = view.known.fighters[prompt.who]
        return card_choice.strongest(view.known, prompt, me, way_for(view, me))

    def is_own_turn(self, state: State, prompt: Prompt) -> bool:
        return type(state.stack[-1]) is CardTurn and prompt.kind == "turn"

    def is_setting_out(self, state: State) -> bool:
        return type(state.stack[-1]) is Pick

    def set_out(self, state: State, prompt: Prompt, steps: float) -> Command | None:
        return card_choice.fastest(state, prompt, state.fighters[prompt.who])

    def menace(self, state: State, foe: Fighter) -> Menace:
        hand = [card for card in cards.hand(state.rules, foe) if card.damage]
        shots = [card.reach for card in hand if "projectile" in card.effects]
        blows = [card.move + card.reach for card in hand if "projectile" not in card.effects]
        return Menace(max(blows, default=0), max(shots, default=0))


TACTICS = CardTactics()
