"""One fighter's part in a round: the plays that they have, and what each could do by itself."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tactic.core.words import spoken
from tactic.rules.common.pools import convolve
from tactic.rules.streetfighter.bot.builds import Answer, Laying
from tactic.rules.streetfighter.bot.impacts import OPEN, PLENTY, Impact, Posture, Striker, Swing
from tactic.rules.streetfighter.deck import marks

WILLPOWER: Answer = ("willpower", "")
# The Speed of a sustained Block, which goes before everything.
_FIRST = 999
# The sweeps of a spinning card that are counted on, however far it moves.
_MOST_SWEEPS = 4


class Ground(NamedTuple):
    """What lies between two fighters. `yards` is for projectiles, and too many if out of sight."""

    steps: int
    yards: int
    # Whether a straight card has a clear run.
    clear: bool = True


class Means(NamedTuple):
    """What a fighter brings to a round, with each number cut down to what makes a difference."""

    left: int = PLENTY
    willpower: int = 0
    chi: int = 0
    willpower_price: float = 0
    chi_price: float = 0
    faster: int = 0
    grabs_faster: int = 0
    # The rest of a combo that is under way, and the damage that it has done towards a dizzy.
    combo: tuple[str, ...] = ()
    adds_up: bool = False
    dealt: int = 0
    sustains: str = ""
    heals: int = 0
    down: bool = False
    # Whether a card that hits all round would hit a friend.
    crowded: bool = False
    # What it costs to go up to the enemy, in the blows of their friends.
    alone: float = 0


@dataclass(eq=False, slots=True)
class Play:
    """A card with all that is laid beside it. `gain` is what it is worth however the round goes."""

    laying: Laying
    speed: float
    answers: tuple[Answer, ...]
    gain: float
    can_abort: bool = False


@dataclass(eq=False)
class Corner:
    """One fighter's part in a round.

    `pull` is what a step nearer is worth to them, and `tempo` a point of Speed in the next round.
    """

    striker: Striker
    means: Means
    foe: Means
    ground: Ground
    pull: float = 0
    tempo: float = 0

    def __post_init__(self) -> None:
        self.rules, self.weights = self.striker.build.state.rules, self.striker.weights
        self.floored = self.tempo * self.striker.rising
        self._impacts: dict[tuple[Laying, str, str, bool, int], Impact] = {}

    def reaches(self, laying: Laying) -> bool:
        effects, ground = laying.card.effects, self.ground
        if not laying.attacks or ("needs_down" in effects and not self.foe.down):
            return False
        if laying.shoots:
            return ground.yards <= laying.span
        blocked = "straight" in effects and not ground.clear
        return ground.steps <= (laying.card.reach if blocked else laying.span)

    def price(self, laying: Laying) -> float:
        maneuver, means = laying.card.maneuver, self.means
        return maneuver.willpower * means.willpower_price + maneuver.chi * means.chi_price

    def impact(
        self, laying: Laying, stance: str, guard: str = "", dodging: bool = False, tests: int = 0
    ) -> Impact:
        """Weigh a blow, less its price."""
        key = laying, stance, guard, dodging, tests
        if (found := self._impacts.get(key)) is None:
            card, steps = laying.card, self.ground.steps
            if "spins" in card.effects and not tests:
                sweeps = min(card.move, card.move + 2 - steps, _MOST_SWEEPS)
                tests = max(sweeps, 1) * card.maneuver.tests
            # The fallen do not turn, and it takes two more steps to get round them.
            behind = self.foe.down and not guard and laying.span >= steps + 2
            posture = Posture(stance, guard, dodging, behind)
            dealt = self.means.dealt if self.means.combo[:1] == (card.key,) else 0
            swing = Swing(card, laying.called, tests)
            blow = self.striker.impact(swing, posture, self.foe.left, dealt)
            worth = blow.worth + blow.slows * self.tempo - self.price(laying)
            worth -= 0 if laying.shoots else self.means.alone
            # A Block is seen before the card is paid for, so a blow that does not pay is kept back.
            found = Impact() if guard and worth < 0 else Impact(worth, *blow[1:])
            self._impacts[key] = found
        return found

    def otherwise(self, laying: Laying, *, first: bool = False) -> float:
        """Weigh what a card does when it makes no attack: it heals, or it closes in.

        Whoever is `first` can close in only as far as the edge of the enemy's reach.
        """
        if "heals" in laying.card.effects:
            return self.means.heals * (1 - self.means.chi_price) - self.price(laying)
        if laying.blocks:
            return -self.price(laying)
        if self.pull < 0:
            return -self.pull * laying.card.move
        room = self.ground.steps - 1 - first * self.striker.target.span
        return self.pull * min(laying.card.move, max(room, 0))

    def plays(self, barred: frozenset[Answer] = frozenset()) -> list[Play]:
        rules, means = self.rules, self.means
        found = [play for laying in self._layings() for play in self._plays_of(laying)]
        more = rules.number("willpower.successes")
        # The round's one Willpower could go on damage instead, however many there are to spare.
        found += [
            Play(p.laying, p.speed + more, (*p.answers[:-1], WILLPOWER, p.answers[-1]), gain)
            for p in found
            if p.laying.attacks and p.laying.card.maneuver.willpower < means.willpower
            for gain in [p.gain - self.weights.haste * max(means.willpower_price, more)]
        ]
        return [play for play in found if barred.isdisjoint(play.answers)] if barred else found

    def _affords(self, laying: Laying) -> bool:
        maneuver = laying.card.maneuver
        return maneuver.willpower <= self.means.willpower and maneuver.chi <= self.means.chi

    def _layings(self) -> Iterator[Laying]:
        """Yield the cards that can be paid for, in those settings that could be of any use."""
        means, steps, theirs = self.means, self.ground.steps, self.striker.target.effects
        plain: dict[str, Laying] = {}
        for laying in self.striker.build.layings:
            card = laying.card
            if not self._affords(laying) or (means.crowded and "around" in card.effects):
                continue
            match laying.settings:
                case [("call", _)]:
                    usual = self.impact(plain[card.key], marks.STANDING).worth
                    useful = self.impact(laying, marks.STANDING).worth > usual
                case [("reach", _)]:
                    useful = card.reach in (steps, steps - card.move)
                case [("stance", stance)]:
                    useful = "projectile" in theirs or (stance == marks.AERIAL and "low" in theirs)
                case _:
                    plain[card.key], useful = laying, True
            if useful:
                yield laying

    def _plays_of(self, laying: Laying) -> Iterator[Play]:
        rules, means, key = self.rules, self.means, laying.card.key
        speed = laying.speed + means.faster + means.grabs_faster * laying.card.grabs
        gain = 0.0
        if means.combo[:1] == (key,):
            speed += rules.number("speed.combo")
            gain = self._onward(means.combo, means.adds_up, means.dealt)
        elif means.combo:
            speed += rules.number("speed.broken_combo")
        aborts = bool(means.willpower and not laying.card.untrained)
        yield Play(laying, speed, (*laying.settings, ("card", spoken(key))), gain, aborts)
        if key == means.sustains:
            yield Play(laying, _FIRST, (("sustain", ""),), gain)
        for combo in () if means.combo else self.striker.build.combos:
            if combo.cards[0] == key:
                gain = self._onward(tuple(combo.cards), combo.dizzy, 0)
                yield Play(laying, speed, (*laying.settings, ("combo", combo.name)), gain, aborts)

    def _onward(self, keys: tuple[str, ...], adds_up: bool, dealt: int) -> float:
        """Weigh the later cards of a combo against the usual blow, or else breaking it off."""
        if len(keys) < 2:
            return 0
        striker, weights, rules = self.striker, self.weights, self.rules
        hand = {each.card.key: each for each in reversed(striker.build.layings)}
        broken = self.tempo * rules.number("speed.broken_combo")
        if not hand.keys() >= set(keys):
            return 0
        gain, sums, singly = 0.0, [1.0], 0.0
        for place, laying in enumerate(hand[key] for key in keys):
            lands = laying.attacks if place else self.reaches(laying)
            odds = striker.odds(Swing(laying.card)) if lands else [1.0]
            sums, singly = convolve(sums, odds), singly + sum(odds[striker.dizzying :])
            if place:
                worth = striker.impact(Swing(laying.card), OPEN, PLENTY).worth if odds[1:] else 0
                if not self._affords(laying):
                    return 0
                # A better card than the usual one could have been played without the combo.
                gain += min(worth - self.price(laying) - striker.usual_blow, 0)
                gain += self.tempo * rules.number("speed.combo")
        if adds_up:
            likelier = sum(sums[max(striker.dizzying - dealt, 1) :]) - singly
            gain += max(likelier, 0) * weights.dizzy * striker.free_blow
        return weights.combo * max(gain, broken)
