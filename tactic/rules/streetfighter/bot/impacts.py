"""What one blow does to the fight, from the same exact odds that a player is shown."""

from collections.abc import Sequence
from dataclasses import dataclass
from dataclasses import replace as altered
from typing import NamedTuple

from tactic.core.engine.state import Fighter, Status
from tactic.core.record import Memo, replace
from tactic.core.rulebook import Rules, per_rules
from tactic.core.words import spoken
from tactic.rules.common import pools
from tactic.rules.common.pools import Pool
from tactic.rules.streetfighter.bot.builds import Build
from tactic.rules.streetfighter.bot.weights import CardWeights
from tactic.rules.streetfighter.bout import commitment
from tactic.rules.streetfighter.bout.blow import (
    EVERYTHING,
    Blow,
    Share,
    forecast,
    guard_rating,
    out_of_line,
)
from tactic.rules.streetfighter.deck import arms, marks, rolls
from tactic.rules.streetfighter.deck.cards import Card
from tactic.rules.streetfighter.deck.maneuvers import maneuver_named

# More Health than any one blow is likely to take.
PLENTY = 99
# The rounds that a lasting injury is expected to matter for, and the levels that a die does.
_LASTING, _A_DIE = 2, 0.4


class Posture(NamedTuple):
    """How the target meets a blow. `guard` is the key of a Block that is up."""

    stance: str = marks.STANDING
    guard: str = ""
    dodging: bool = False
    behind: bool = False
    soak: int = 0


class Swing(NamedTuple):
    """A card as it is struck. `tests` takes the place of its own number of damage tests."""

    card: Card
    called: str = ""
    tests: int = 0
    willed: bool = False


class Impact(NamedTuple):
    """`worth` is in levels of Health, and `slows` in points of Speed. The rest are chances.

    A blow `stops` a target who has yet to act if it drops, dizzies, floors or holds them.
    One that does none of these may still be a blow that `pushes` them back.
    """

    worth: float = 0
    slows: float = 0
    stops: float = 0
    floors: float = 0
    pushes: float = 0


OPEN, FROM_BEHIND = Posture(), Posture(behind=True)


def _blow(attacker: Build, target: Build, swing: Swing, posture: Posture) -> Blow:
    rules, card, me = attacker.state.rules, swing.card, attacker.fighter
    shown = (
        Status(posture.stance),
        *([Status(marks.BLOCKING, about=posture.guard)] if posture.guard else []),
        *([Status(marks.DODGING, about=EVERYTHING)] if posture.dodging else []),
        *([Status(marks.TOUGHENED, amount=posture.soak)] if posture.soak else []),
    )
    if swing.tests:
        card = altered(card, maneuver=altered(card.maneuver, tests=swing.tests))
    share, gun = None, card.gun
    if gun and gun.rate >= rules.number("guns.automatic_rate"):
        share = Share(me.sheet.traits["dexterity"] + arms.gun_skill(rules, me, gun) + gun.rate)
    # A High Hit can always be redirected. What that costs is a matter of who goes first.
    me, foe = me.noting(Status(marks.REDIRECTED)), replace(target.fighter, conditions=shown)
    blow = Blow(attacker.state, me, foe, card, swing.called, share)
    blow.behind = posture.behind and blow.aimed
    return blow


@per_rules
def _forecasts(rules: Rules) -> Memo[tuple[object, ...], tuple[float, ...]]:
    return Memo(3000)


def blow_odds(blow: Blow, dodge: Pool | None = None) -> tuple[float, ...]:
    """Return the chance of each number of levels. Blows that roll the same pools share them."""
    guard, card, known = blow.guard, blow.card, _forecasts(blow.state.rules)
    aim = blow.to_hit(0 if dodge else blow.dodge)
    rolled = dodge, aim, blow.to_hit(None), blow.damage(None), blow.damage(guard, net=2)
    sizes = [pool and (pool.odds, pools.total(pool.dice_parts)) for pool in rolled]
    strain = blow.target.tally(marks.GUARD_HITS), blow.target.tally(marks.GUARD_DAMAGE)
    crushing = guard and (guard_rating(blow.target, guard), *strain)
    key = *sizes, blow.dodge, card.maneuver.tests, crushing
    return known.get(key) or known.keep(key, forecast(blow, dodge).damage)


def damage_odds(attacker: Build, target: Build, swing: Swing, posture: Posture) -> Sequence[float]:
    if swing.willed:
        plain = damage_odds(attacker, target, swing._replace(willed=False), posture)
        more = attacker.state.rules.number("willpower.successes")
        return (*[0.0] * more, *plain) if plain[1:] else plain
    blow = _blow(attacker, target, swing, posture)
    # A card that needs a fallen target is weighed only when there is one.
    if "needs_down" not in swing.card.effects and out_of_line(
        blow.attacker, blow.target, blow.card
    ):
        return (1.0,)
    dodge = commitment.dodge_pool(blow.state, blow.target) if posture.dodging else None
    if dodge and blow.share:
        # A burst has so many dice that the dodge's mean does as well, at a tenth of the work.
        left = Status(marks.DODGING, amount=round(mean(pools.spread(dodge))))
        blow.target, dodge = blow.target.gaining(left), None
    return blow_odds(blow, dodge)


def mean(odds: Sequence[float]) -> float:
    return sum(levels * chance for levels, chance in enumerate(odds))


def contest(attacker: Build, target: Build, *traits: str) -> tuple[float, float]:
    """Return the chance that each of two fighters rolls more successes than the other."""
    rules = attacker.state.rules
    ours, theirs = (
        pools.spread(rolls.pool(rules, f, "", rolls.traits(f, *traits), by_sight=False))
        for f in (attacker.fighter, target.fighter)
    )
    return (
        sum(chance * sum(theirs[:n]) for n, chance in enumerate(ours)),
        sum(chance * sum(ours[:n]) for n, chance in enumerate(theirs)),
    )


def rising(rules: Rules, fighter: Fighter) -> int:
    """Return the Speed that a fighter loses by being knocked down after acting."""
    known = (key for key in fighter.sheet.knows if key in rules.rows("maneuvers"))
    quicker = max((maneuver_named(rules, key).rises for key in known), default=0)
    return max(-rules.number("speed.getting_up") - quicker, 0)


@dataclass(eq=False)
class Striker:
    """One fighter's blows at another."""

    build: Build
    target: Build
    weights: CardWeights

    def __post_init__(self) -> None:
        rules, foe = self.build.state.rules, self.target.fighter
        self.dizzying = foe.sheet.traits["stamina"] + rules.number("dizzy.over_stamina")
        self.clinch = contest(self.build, self.target, "strength", "grab")
        self.rising = rising(rules, foe)
        self._known: Memo[tuple[Swing, Posture, int, int], Impact] = Memo(5000)
        self._odds: Memo[tuple[Swing, Posture], Sequence[float]] = Memo(2000)
        plain = (e.card for e in self.build.layings if e.attacks and not e.settings)
        every = [Swing(card) for card in plain]
        free = [each for each in every if not each.card.maneuver.price]
        # The blow at a dizzy enemy, for which there may or may not be points left to pay.
        self.free_blow = sum(
            max((mean(self.odds(each, FROM_BEHIND)) for each in swings), default=0) / 2
            for swings in (free, every)
        )
        self.usual_blow = max((self.impact(each, OPEN, PLENTY).worth for each in free), default=0)

    def odds(self, swing: Swing, posture: Posture = OPEN) -> Sequence[float]:
        known, key = self._odds, (swing, posture)
        return known.get(key) or known.keep(key, damage_odds(self.build, self.target, *key))

    def impact(self, swing: Swing, posture: Posture, left: int, dealt: int = 0) -> Impact:
        """Weigh a blow at a target with so much Health `left`. `dealt` counts towards a dizzy."""
        known, key = self._known, (swing, posture, left, dealt)
        return known.get(key) or known.keep(key, self._impact(*key))

    def _impact(self, swing: Swing, posture: Posture, left: int, dealt: int) -> Impact:
        card, weights, odds = swing.card, self.weights, self.odds(swing, posture)
        rules, effects = self.build.state.rules, card.effects
        blocked = bool(posture.guard) and not (
            posture.behind or card.gun or "ignores_block" in effects
        )
        drops = sum(odds[left:])
        dazes = 0 if blocked else sum(odds[max(self.dizzying - dealt, 1) : left])
        wounds = max(1 - odds[0] - drops - dazes, 0)
        harm = mean(odds[:left]) + drops * left
        worth = harm * (1 + weights.aggravated * bool(card.gun)) + drops * weights.knockout
        if swing.called:
            worth += dazes * (min(left, 2 * self.dizzying) + weights.knockout)
        else:
            worth += dazes * weights.dizzy * self.free_blow
        rooted = posture.guard and "rooted" in maneuver_named(rules, posture.guard).effects
        floors = 0.0 if rooted else self._floors(card, posture, blocked, odds, wounds)
        holds = wounds if "holds" in effects and not blocked else 0
        worth += holds and holds * self._hold(harm)
        weaker, slower = (0, 0) if blocked else self._injury(card)
        worth += wounds * weaker
        slows = wounds * (slower + card.maneuver.next_grab)
        stopped = max(floors, holds)
        pushes = wounds - stopped if card.maneuver.knockback and not rooted else 0
        impact = worth, slows, drops + dazes + stopped, floors, pushes
        return Impact(*(each * self._mastery(card) for each in impact))

    def _floors(
        self, card: Card, posture: Posture, blocked: bool, odds: Sequence[float], wounds: float
    ) -> float:
        if card.gun:
            light = sum(odds[1 : self.target.fighter.sheet.traits["strength"] + 1])
            return max(wounds - light, 0)
        aerial = "floors_aerial" in card.effects and posture.stance == marks.AERIAL
        floors = aerial or "knockdown" in card.effects
        return wounds if floors and (not blocked or "floors_blockers" in card.effects) else 0

    def _hold(self, harm: float) -> float:
        """Return the damage that a hold is expected to do in the rounds after its first."""
        keeps = contest(self.build, self.target, "strength")[0]
        return harm * sum(keeps**n for n in range(1, self.build.fighter.sheet.traits["grab"]))

    def _injury(self, card: Card) -> tuple[float, float]:
        """Return the damage and the Speed that an injury will cost its bearer, in all."""
        if not card.maneuver.inflicts or self.target.fighter.has(spoken(card.maneuver.inflicts)):
            return 0, 0
        row = self.build.state.rules.row("injuries", card.maneuver.inflicts)
        # What slows only kicks or weakens only punches can be worked round half of the time.
        slower = row.get("speed", 0) + (row.get("kick_speed", 0) + row.get("move", 0)) / 2
        weaker = _A_DIE * row.get("punch_damage", 0) / 2
        rounds: int = min(row.get("rounds") or _LASTING, _LASTING)
        return -weaker * rounds, -slower * rounds

    def _mastery(self, card: Card) -> float:
        """Return the chance of bringing off a card, which is certain once it has been learned."""
        if not card.untrained:
            return 1
        pool = commitment.unlearned_pool(self.build.state, self.build.fighter, card)
        return pools.at_least(pool, 1)
