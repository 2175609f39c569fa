"""What a turn's attacks are worth, as one blow or as several that share the pool."""

import math
from collections.abc import Sequence
from functools import cached_property, partial

from tactic.core.engine.state import Fighter, State
from tactic.core.record import record, replace
from tactic.core.rulebook import Rules
from tactic.rules.common import health, pools
from tactic.rules.common.fighter_cache import per_fighter
from tactic.rules.common.pools import WILLPOWER, Part, Pool
from tactic.rules.everyman import body
from tactic.rules.everyman.bot.appraisal import arsenal, close_blows, face_to_face, sized_up
from tactic.rules.everyman.bot.judgement import judge
from tactic.rules.everyman.dice.attacks import shares
from tactic.rules.everyman.dice.blow_worth import A_STUN, chance_to_stun, worth, worth_of_levels
from tactic.rules.everyman.dice.blows import FACED, Blow, attack_dice, blow_between
from tactic.rules.everyman.dice.odds import outcomes
from tactic.rules.everyman.equipment.reach import barred
from tactic.rules.everyman.weapons import Weapon

_MOST_BLOWS = 10
# Past so many, more blows gain nothing beyond their odds.
_BOLD_BLOWS = 4
# Every blow takes time at the table, so more of them must be clearly better than fewer.
_CLEARLY = 1.05


@record
class Volley:
    """So many blows, and their worth together against no defence and against the best."""

    blows: int
    plain: float
    defended: float

    def against(self, guard: float, boldness: float = 0) -> float:
        """Return the worth against a target who would give up `guard` levels to defend.

        Each doubling of the first few blows adds the share `boldness` to them.
        """
        defended = self.defended * (1 + boldness * math.log2(min(self.blows, _BOLD_BLOWS)))
        return min(self.plain, defended + guard)


def with_willpower(state: State, pool: Pool) -> Pool:
    more = state.rules.number("willpower.successes")
    return replace(pool, automatic=(*pool.automatic, (WILLPOWER, more)))


@per_fighter
def _dice_lost(rules: Rules, fighter: Fighter) -> list[int]:
    """List the further dice that 0, 1, 2... more levels would cost a stand-in."""
    lost = health.lost(fighter)
    worse = (replace(fighter, wounds={"lethal": lost + n}) for n in range(health.left(fighter)))
    dice = [pools.total(body.wound_part(rules, sized_up(rules, each))) for each in worse]
    return [dice[0] - each for each in dice]


class Volleys:
    """The ways for one stand-in to attack another with a weapon.

    `seen` is how many dice the target was seen to defend with, or 0.
    """

    def __init__(self, blow: Blow, setting: tuple[Part, ...] | None, seen: int) -> None:
        state, weapon = blow.state, blow.weapon
        self._blow = blow
        self._pool = attack_dice(state, blow.attacker, weapon, setting or blow.setting())
        # Stand-ins are at no distance, so a shot's dodge is reckoned as if at point blank.
        open_ = (pool for pool in blow.defences().values() if not isinstance(pool, str))
        self._defence = min(open_, key=lambda pool: worth(blow, self._pool, pool), default=None)
        if seen and self._defence:
            self._defence = replace(self._defence, dice=seen)
        self.single = Volley(1, worth(blow, self._pool), worth(blow, self._pool, self._defence))
        self._willed: dict[int, Volley] = {}

    @cached_property
    def splits(self) -> list[Volley]:
        """List the Full Attacks that are worth weighing, those with the fewest blows first."""
        weapon, dice = self._blow.weapon, self._pool.dice
        most = 1 if weapon.effect or weapon.empties else min(weapon.rate or dice, _MOST_BLOWS)
        counts = {min(n, most, dice) for n in (2, dice // 3, dice // 2, dice)}
        return [self._split(n) for n in sorted(counts) if n > 1]

    def _split(self, blows: int) -> Volley:
        plain = self._together(blows, None)
        return Volley(
            blows, plain, self._together(blows, self._defence) if self._defence else plain
        )

    def _together(self, blows: int, defence: Pool | None) -> float:
        """Follow the chances of each number of levels from blow to blow.

        The wounds of one blow take dice from the defence against the next.
        """
        blow, left, stuns = self._blow, health.left(self._blow.target), 0.0
        dice_lost = _dice_lost(blow.state.rules, blow.target) if defence else [0] * left
        known: dict[tuple[int, int], Sequence[float]] = {}
        total = [1.0] + [0.0] * left
        for dice in shares(self._pool.dice, blows):
            before, total = total, [0.0] * left + total[-1:]
            for so_far, chance in enumerate(before[:left]):
                if not chance:
                    continue
                if (levels := known.get(key := (dice, dice_lost[so_far]))) is None:
                    weaker = defence and replace(defence, dice=max(defence.dice - key[1], 0))
                    levels = known[key] = outcomes(blow, weaker, replace(self._pool, dice=dice))[1]
                for after, share in enumerate(levels, so_far):
                    total[after if after < left else left] += chance * share
                stuns += 0 if so_far else chance * chance_to_stun(blow, levels)
        return worth_of_levels(blow, total) + A_STUN * stuns

    def best(self, guard: float, boldness: float = 0, most: float = _MOST_BLOWS) -> Volley:
        best, beat = self.single, self.single.against(guard)
        for volley in self.splits:
            if (
                volley.blows <= most
                and (value := volley.against(guard, boldness)) > beat * _CLEARLY
            ):
                best, beat = volley, value
        return best

    @cached_property
    def saved_by_a_defence(self) -> float:
        """Return what the target saves in a turn by defending, if the attacker then adapts."""
        return self.best(math.inf).plain - self.best(0).defended

    def willed(self, volley: Volley) -> Volley:
        """Return the same, with Willpower spent on its first blow."""
        if (found := self._willed.get(volley.blows)) is None:
            blow, first = self._blow, shares(self._pool.dice, volley.blows)[0]
            pool = replace(self._pool, dice=first)
            plain, defended = (
                worth(blow, with_willpower(blow.state, pool), defence) - worth(blow, pool, defence)
                for defence in (None, self._defence)
            )
            found = Volley(volley.blows, volley.plain + plain, volley.defended + defended)
            self._willed[volley.blows] = found
        return found


def volleys(state: State, me: Fighter, foe: Fighter, weapon: Weapon) -> Volleys:
    # What the place does to a close blow is in the fighters once they are face to face.
    setting = None if weapon.close else blow_between(state, me, foe, weapon).setting()
    seen = faced.amount if foe.notes and (faced := foe.note(FACED)) else 0
    me, foe = face_to_face(state, me, foe)
    known, key = me.cache.results, (Volleys, weapon, foe.cache.number, setting, seen)
    found: Volleys | None = known.get(key)
    if found is None:
        # It outlives this state, so it holds on to none of the fight.
        bare = replace(state, fighters={}, stack=(), fog={})
        found = known.keep(key, Volleys(blow_between(bare, me, foe, weapon), setting, seen))
    return found


def close_volleys(state: State, me: Fighter, foe: Fighter) -> Volleys | None:
    blows = close_blows(state, me, foe)
    return volleys(state, me, foe, blows[0][1]) if blows else None


def heaviest_weapon(state: State, me: Fighter, foe: Fighter) -> Weapon | None:
    """Return the close weapon that does the most to a foe who makes no defence."""
    mine, theirs = face_to_face(state, me, foe)
    weapons = arsenal(state, me).close
    known, key = mine.cache.results, (heaviest_weapon, weapons, theirs.cache.number)
    found: Weapon | None = known.get(key)
    if found is None:
        plain = (w for w in weapons if not (w.effect or barred(state.rules, mine, w, theirs)))
        weigh = partial(judge(state).at_most, state, mine, theirs)
        found = known.keep(key, max(plain, key=weigh, default=None))
    return found
