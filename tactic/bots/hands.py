"""Choosing a combat card: weigh each that can land, and mix them so as not to be read."""

import math

from tactic.bots import Luck
from tactic.bots.travel import Way
from tactic.core.prompts import Command, Prompt
from tactic.core.sight import in_sight
from tactic.core.state import Fighter, State
from tactic.core.words import as_key, spoken
from tactic.rules.shared import health
from tactic.rules.streetfighter import arms, cards, combos, holds, marks
from tactic.rules.streetfighter.cards import Card

# A stranger's Stamina is unknown, so a bot assumes this much.
_STAMINA = 3
# In Health: what a die does on average, and what each of these is worth.
_A_DIE = 0.4
_A_CHI, _A_WILLPOWER, _A_SPEED, _A_COMBO, _A_DIZZY = 0.3, 0.4, 0.15, 0.7, 1.5
_EFFECTS = {"knockdown": 0.8, "holds": 1.2, "ignores_block": 0.2}
# A card that is worth this much less is played 1/e times as often.
_MIXING = 0.45


def mean_damage(state: State, card: Card, foe: Fighter) -> float:
    soak = 0 if card.gun else _STAMINA + arms.armor_against(state.rules, foe, card.arm)
    return _A_DIE * max(card.force - soak, 1) * card.maneuver.tests


def can_land(state: State, me: Fighter, card: Card, way: Way) -> bool:
    if not (card.damage and (foe := way.foe)):
        return False
    if "projectile" not in card.effects:
        fallen = foe.has(marks.DOWN) or foe.has(marks.DIZZY)
        return card.move + card.reach >= way.left and (fallen or "needs_down" not in card.effects)
    near = state.board.grid.distance(me.at, foe.at) <= card.reach + card.move
    return near and in_sight(state.board, me.at, foe.at)


def _worth(state: State, me: Fighter, card: Card, foe: Fighter, way: Way) -> float:
    harm, maneuver = mean_damage(state, card, foe), card.maneuver
    if "spins" in card.effects:
        harm *= max(min(card.move - way.left + 2, 2.5), 1)
    value = min(harm, health.left(foe)) - _A_CHI * maneuver.chi - _A_WILLPOWER * maneuver.willpower
    if foe.has(marks.DIZZY):
        return 2 * value
    urgent = min(health.left(me), health.left(foe)) <= 4
    value += _A_SPEED * (1 + urgent) * (card.quickness - card.speed[0][1])
    value += _A_DIZZY * min(harm / (_STAMINA + 2), 1) ** 3
    for effect in card.effects:
        value += _EFFECTS.get(effect, 0)
    return value * (0.4 if card.untrained else 1)


def _other_worth(state: State, me: Fighter, card: Card, foe: Fighter, way: Way) -> float | None:
    """Of a card that will not land; None if it has no use."""
    if "heals" in card.effects:
        levels = min(health.healable(me), card.skill, me.pools.get("chi", 0))
        return levels * (1 - _A_CHI) if levels > 1 else None
    if foe.has(marks.DIZZY):
        return None
    if "blocks" in card.effects and way.left <= 4:
        return 0.3 * card.skill * card.maneuver.block_times - _A_CHI * card.maneuver.chi + 0.2
    dodges = "dodges_projectiles" in card.effects and not card.damage and way.left > 3
    return 1.0 if dodges and (foe.held or me.wounds) else None


def _laid_with_it(state: State, prompt: Prompt, me: Fighter, foe: Fighter, way: Way) -> Command | None:
    near, arm = way.left <= 4 and not foe.has(marks.DIZZY), arms.in_hand(state.rules, me)
    if near and me.sheet.traits["insight"] and (read := prompt.first("insight", foe.name.casefold())):
        return read
    if near and me.pools.get("chi", 0) > 1 and not me.note(marks.EXTRA) and me.sheet.knows and (extra := prompt.first("with")):
        return extra
    if health.left(foe) >= health.left(me) + 10 and not me.note(marks.CALLED) and foe.has(marks.DIZZY):
        return prompt.first("call", "head")
    if arm and arm.speed_a_yard and not me.tally(marks.YARDS):
        short = way.left - cards.card_for(state.rules, me, "strong").move
        return prompt.first("reach", str(int(min(max(short, 1), arm.reach))))
    if arm and arm.gun and foe.held and way.left > 3 and not me.note(marks.STANCE) and arms.bullets(me, arm):
        return prompt.first("stance", marks.CROUCHING)
    return None if me.note(marks.SNEAKS) or not foe.has(marks.GROPING) else prompt.first("sneak")


def pick(state: State, prompt: Prompt, me: Fighter, way: Way, luck: Luck) -> Command | None:
    rules, foe = state.rules, way.foe
    if holds.held_by(state, me) or me.note(marks.HELD_OVER):
        return None
    if foe and (command := _laid_with_it(state, prompt, me, foe, way)):
        return command
    hand = cards.hand(rules, me, tuple([as_key(option.choice) for option in prompt.enabled("card")]))
    read, due = me.note(marks.READ), combos.next_card(me)
    blocks = bool(read and "defending" in read.about and "neither" not in read.about)
    values: dict[tuple[str, str], float] = {}
    for card in hand if foe else ():
        assert foe
        lands = can_land(state, me, card, way)
        if (value := _worth(state, me, card, foe, way) if lands else _other_worth(state, me, card, foe, way)) is not None:
            values["card", spoken(card.key)] = value + 2 * _A_COMBO * (card.key == due) + 2 * (blocks and card.grabs)
    if not any(can_land(state, me, card, way) for card in hand):
        values["card", spoken(max(hand, key=lambda card: card.move).key)] = 1.2
    for combo in () if due else combos.combos_of(rules, me):
        if (value := values.get(("card", spoken(combo.cards[0])))) is not None:
            values["combo", combo.name] = value + _A_COMBO * (1 + combo.dizzy / 2)
    if (guard := me.note(marks.GUARDED)) and not me.tally(marks.GUARD_HITS) and (value := values.pop(("card", spoken(guard.about)), None)):
        values["sustain", ""] = value
    best = max(values.values())
    weights = [math.exp((value - best) / _MIXING) for value in values.values()]
    return prompt.first(*luck().choices(list(values), weights)[0])


def strongest(state: State, prompt: Prompt, me: Fighter, way: Way | None) -> Command | None:
    """The hardest basic blow that could land this round, or else the longest move."""
    hand = (cards.card_for(state.rules, me, as_key(o.choice)) for o in prompt.enabled("card"))

    def force(card: Card) -> tuple[float, int]:
        return card.force if way and can_land(state, me, card, way) else -math.inf, card.move

    basic = max((card for card in hand if not card.maneuver.points), key=force, default=None)
    return prompt.first("card", spoken(basic.key)) if basic else None
