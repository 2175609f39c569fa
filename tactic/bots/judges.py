"""What one blow is worth, in health levels, and the judge for games with dice."""

from abc import ABC, abstractmethod
from functools import cache
from typing import Any

from tactic.core.state import Fighter, State
from tactic.rules.shared import body, health
from tactic.rules.shared.blows import Blow, attack_dice
from tactic.rules.shared.games import DiceGame, dice_game
from tactic.rules.shared.odds import outcomes
from tactic.rules.shared.pools import Pool
from tactic.rules.shared.reach import ranges
from tactic.rules.shared.weapons import Weapon

DROPPING_A_FOE = 3
A_STUN = 1
# How often an enemy is expected to defend against a blow.
_DEFENDS = 0.7
_EFFECTS = {
    "hold": ("held", 0.8),
    "lockjaw": ("held", 1.5),
    "knockdown": ("prone", 0.5),
    "hamstring": ("hamstrung", 1.0),
    "gnarl": ("gnarled", 1.0),
    "choke": ("choking", 1.0),
}


class Judge(ABC):
    """A `setting` is what the place does to a shot. It can be a key."""

    def can_try(self, state: State, fighter: Fighter, weapon: Weapon) -> bool:
        return True

    @abstractmethod
    def setting(self, state: State, me: Fighter, foe: Fighter, weapon: Weapon) -> Any: ...

    @abstractmethod
    def value(
        self, state: State, me: Fighter, foe: Fighter, weapon: Weapon, setting: Any = None
    ) -> float:
        """Between fighters who have been sized up. With no setting, from a fair range."""


def effect_worth(me: Fighter, foe: Fighter, effect: str) -> float:
    condition, more = _EFFECTS.get(effect, ("", 0))
    # A hold by itself wins nothing: it is for a vampire's bite.
    return 0 if foe.has(condition) or (effect == "hold" and not body.is_vampire(me)) else more


def worth(blow: Blow, attack: Pool | None = None, defence: Pool | None = None) -> float:
    hit, damage = outcomes(blow, defence, attack)
    left, levels_worth = health.left(blow.target), 0.0
    stunning = dice_game(blow.state).stunning_blow(blow.state, blow.target) or left
    stun = A_STUN * (not blow.target.has("stunned"))
    for levels, chance in enumerate(damage):
        levels_worth += chance * (
            left + DROPPING_A_FOE if levels >= left else levels + stun * (levels >= stunning)
        )
    effect = "choke" if blow.gas and blow.wounds else blow.weapon.effect
    if effect == "hamstring" and blow.wounds:
        hit = 1 - damage[0]
    return levels_worth + hit * effect_worth(blow.attacker, blow.target, effect)


def worth_if_resisted(blow: Blow, attack: Pool | None = None) -> float:
    """A small pool counts for less against somebody who may defend."""
    pools = [pool for pool in blow.defences().values() if not isinstance(pool, str)]
    plain = worth(blow, attack)
    met = min((worth(blow, attack, pool) for pool in pools), default=plain)
    return plain + _DEFENDS * (met - plain)


class _ByDice(Judge):
    def can_try(self, state: State, fighter: Fighter, weapon: Weapon) -> bool:
        return attack_dice(state, fighter, weapon).dice > 0

    def setting(self, state: State, me: Fighter, foe: Fighter, weapon: Weapon) -> Any:
        return Blow(state, me, foe, weapon).setting()

    def value(
        self, state: State, me: Fighter, foe: Fighter, weapon: Weapon, setting: Any = None
    ) -> float:
        if weapon.close:
            return worth_if_resisted(Blow(state, me, foe, weapon))
        if setting is None:
            usual = dice_game(state).shot_difficulty(state, weapon, ranges(state, me, weapon)[0])
            setting = (usual,) * (weapon.kind != "thrown")
        return worth(Blow(state, me, foe, weapon), attack_dice(state, me, weapon, setting))


_BY_DICE = _ByDice()


@cache
def _by_traits() -> Judge:
    from tactic.bots.throws import ByTraits

    return ByTraits()


def judge(state: State) -> Judge:
    return _BY_DICE if isinstance(state.ruleset, DiceGame) else _by_traits()
