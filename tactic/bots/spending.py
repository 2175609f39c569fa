"""A bot's side questions with dice: how many extra turns to buy, and whether to defend."""

import math

from tactic.bots import forms
from tactic.bots.appraisal import AN_ATTACK, arsenal, close_blows, sized_up, worth
from tactic.core.prompts import Command, Prompt
from tactic.core.state import Fighter, State
from tactic.rules.shared import body, health
from tactic.rules.shared.blows import Blow
from tactic.rules.shared.exchange import Defend, defence_price
from tactic.rules.shared.pools import Pool
from tactic.rules.shared.rounds import CELERITY, RAGE

# Blood that is kept for healing.
_RESERVE = 2
# The share of an attacker's later turns that are expected to fall on the same target.
_AGAIN = 0.6


def declare(state: State, prompt: Prompt, me: Fighter, foe: Fighter) -> Command | None:
    rules, yards = state.rules, state.board.grid.distance(me.at, foe.at)
    foe = forms.braced(rules, foe)
    form = forms.to_set_out_in(state, me, foe, yards) if body.is_garou(me) else ""
    if form and (shift := prompt.first("begin", f"{form} by rage")):
        return shift
    if yards <= 1 and me.sheet.knows and (first := prompt.first("use")):
        return first
    buy = RAGE if RAGE.affordable(rules, me) else CELERITY
    options = prompt.enabled(buy.verb)
    most = min(len(options) - 1, _useful_turns(state, me, foe, yards))
    if buy is RAGE:
        most = min(most, RAGE.comfortable(rules, me))
    while most > 1 and buy is CELERITY and me.pools["blood"] - buy.price(rules, most) < _RESERVE:
        most -= 1
    return prompt.answer(options[most])


def _useful_turns(state: State, me: Fighter, foe: Fighter, yards: int) -> int:
    """None if they would go on walking, and no more than it takes to finish the fight."""
    mine, theirs = arsenal(state, me), arsenal(state, foe)
    stride = mine.steps * state.rules.number("move.full_move")
    coming = 0 if theirs.ranged else theirs.steps
    if yards > max(mine.threat, mine.range // 2 + mine.steps) + max(stride, coming):
        return 0
    if me.conditions and body.unable(me) and not body.can_shake_off_stun(state.rules, me):
        return 0
    enemies, blows = state.enemies_of(me), close_blows(state, me, foe)
    if len(enemies) > 1 or mine.ranged or not blows:
        return 99
    return math.ceil(2 * health.left(foe) / max(blows[0][0], 0.1))


def defend(state: State, prompt: Prompt, step: Defend) -> Command | None:
    blow = step.blow(state)
    me, rules = blow.target, state.rules
    if me.has("stunned"):
        return prompt.first("ignore", "stun") if me.pools.get("rage", 0) > 1 else None
    pools = [(verb, pool) for verb, pool in blow.defences().items() if not isinstance(pool, str)]
    if not (pools and step.pool) or (price := defence_price(state, me)) is None:
        return prompt.first("take")
    foe, mine = sized_up(rules, blow.attacker), sized_up(rules, me)
    known = mine.stance.results
    key = foe.stance.number, blow.weapon, step.pool.odds, *[pool.odds for _, pool in pools]
    if (best := known.get(key)) is None:
        best = known.keep(key, _best_defence(Blow(state, foe, mine, blow.weapon), step.pool, pools))
    saved, place = best
    cost = 0.05
    if price[1] is not None:
        saved *= 1 + _AGAIN * len(state.schedule.still_to_act(blow.attacker.name))
        cost += _own_attack(state, me, blow.attacker)
    return prompt.first(pools[place][0] if saved > cost else "take")


def _best_defence(blow: Blow, attack: Pool, pools: list[tuple[str, Pool]]) -> tuple[float, int]:
    harms = [worth(blow, attack, pool) for _, pool in pools]
    return worth(blow, attack) - min(harms), harms.index(min(harms))


def _own_attack(state: State, me: Fighter, attacker: Fighter) -> float:
    """What the attack half that pays for a defence would have done."""
    mine, distance = arsenal(state, me), state.board.grid.distance
    if mine.ranged:
        return AN_ATTACK
    near = [foe for foe in state.enemies_of(me) if distance(me.at, foe.at) <= mine.threat]
    blows = close_blows(state, me, attacker if attacker in near else near[0]) if near else ()
    return blows[0][0] if blows else 0
