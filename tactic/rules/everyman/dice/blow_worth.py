"""What a blow with dice is worth to a bot, in health levels."""

import math
from collections.abc import Sequence
from typing import Any

from tactic.core.engine.state import Fighter, State
from tactic.core.record import replace
from tactic.rules.common import health
from tactic.rules.common.pools import Pool
from tactic.rules.everyman.bot.appraisal import can_buy_turns, sized_up
from tactic.rules.everyman.bot.judgement import DROPPING_A_FOE, Judge, effect_worth
from tactic.rules.everyman.dice.attacks import Strikes
from tactic.rules.everyman.dice.blows import Blow, attack_dice, blow_between
from tactic.rules.everyman.dice.hooks import dice_hooks
from tactic.rules.everyman.dice.odds import outcomes
from tactic.rules.everyman.equipment.reach import ranges
from tactic.rules.everyman.weapons import Weapon

A_STUN = 1
# The share of blows that find a target with nothing to pay for a defence: of one who can buy extra
# turns, and of anybody else.
_UNGUARDED = {True: 0.05, False: 0.4}
# In health levels: what a defence costs its maker for each blow, since one attack pays for many.
_A_DEFENCE = 0.15


def worth(blow: Blow, attack: Pool | None = None, defence: Pool | None = None) -> float:
    hit, damage = outcomes(blow, defence, attack)
    effect = "choke" if blow.gas and blow.wounds else blow.weapon.effect
    if effect == "hamstring" and blow.wounds:
        hit = 1 - damage[0]
    more = hit * effect_worth(blow.state.rules, blow.attacker, blow.target, effect)
    return worth_of_levels(blow, damage) + A_STUN * chance_to_stun(blow, damage) + more


def worth_of_levels(blow: Blow, damage: Sequence[float]) -> float:
    """Weigh the chances of 0, 1, 2... levels on the blow's target."""
    left = health.left(blow.target)
    wounds = sum(levels * chance for levels, chance in enumerate(damage[:left]))
    return wounds + sum(damage[left:]) * (left + DROPPING_A_FOE)


def chance_to_stun(blow: Blow, damage: Sequence[float]) -> float:
    """Return the chance that the target is newly stunned, and not dropped."""
    stunning = dice_hooks(blow.state).stunning_blow(blow.state, blow.target)
    is_moot = not stunning or blow.target.has("stunned")
    return 0 if is_moot else sum(damage[stunning : health.left(blow.target)])


def worth_if_resisted(blow: Blow, attack: Pool | None = None) -> float:
    """Estimate a blow's worth, allowing for the chance that the target defends.

    A small pool counts for less against somebody who may defend.
    """
    pools = {pool.odds: pool for pool in blow.defences().values() if not isinstance(pool, str)}
    attack = attack or blow.attack()
    plain = worth(blow, attack)
    met = min((worth(blow, attack, pool) for pool in pools.values()), default=plain)
    resisted = min(plain, met + _A_DEFENCE)
    return resisted + _UNGUARDED[can_buy_turns(blow.state.rules, blow.target)] * (plain - resisted)


class DiceJudge(Judge):
    def can_try(self, state: State, fighter: Fighter, weapon: Weapon) -> bool:
        return attack_dice(state, fighter, weapon).dice > 0

    def setting(self, state: State, me: Fighter, foe: Fighter, weapon: Weapon) -> Any:
        return blow_between(state, me, foe, weapon).setting()

    def value(
        self, state: State, me: Fighter, foe: Fighter, weapon: Weapon, setting: Any = None
    ) -> float:
        if weapon.close:
            return worth_if_resisted(blow_between(state, me, foe, weapon))
        if setting is None:
            usual = dice_hooks(state).shot_difficulty(state, weapon, ranges(state, me, weapon)[0])
            setting = (usual,) if weapon.kind != "thrown" else ()
        return worth(blow_between(state, me, foe, weapon), attack_dice(state, me, weapon, setting))

    def at_most(self, state: State, me: Fighter, foe: Fighter, weapon: Weapon) -> float:
        return worth(blow_between(state, me, foe, weapon))

    def spray_value(self, state: State, me: Fighter, foe: Fighter, weapon: Weapon) -> float:
        total = 0.0
        for blow in Strikes(state, me, weapon).blows(foe):
            if blow.target.side in state.scene.neutral:
                return -math.inf
            alike = replace(blow, target=sized_up(state.rules, blow.target))
            total += worth(alike, blow.attack()) * (-2 if blow.target.side == me.side else 1)
        return total
