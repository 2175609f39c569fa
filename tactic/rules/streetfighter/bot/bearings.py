"""How things stand between a bot and one enemy, in the terms by which its judgement is kept."""

import math
from functools import cached_property

from tactic.core.board.sight import in_sight
from tactic.core.engine.state import Fighter, State
from tactic.rules.common import health
from tactic.rules.common.battle_plans import BattlePlan
from tactic.rules.common.tactics import is_spared
from tactic.rules.common.targeting import reaching
from tactic.rules.common.travel import Way
from tactic.rules.common.walking import Walk
from tactic.rules.streetfighter.bot.corners import Ground, Means
from tactic.rules.streetfighter.bot.impacts import PLENTY, Posture
from tactic.rules.streetfighter.bot.matchups import FAR, Habit, Situation, matchup
from tactic.rules.streetfighter.bot.moods import mood_of
from tactic.rules.streetfighter.bot.weights import CardWeights
from tactic.rules.streetfighter.bout import harm
from tactic.rules.streetfighter.bout.attacks import around
from tactic.rules.streetfighter.deck import facing, marks
from tactic.rules.streetfighter.deck.maneuvers import Maneuver

# Health is taken to be the nearest of these, or else plenty, so that fewer rounds need solving.
_HEALTH = (1, 1, 2, 4, 4, 4, 7, 7, 7)
# A lead in Speed that is as good as any greater one.
_MUCH_FASTER = 3
# The yards within which a friend can join in by the next round.
_AT_HAND = 3


def _faster(fighter: Fighter) -> int:
    return sum([note.amount for note in fighter.notes if note.name == marks.SPEED])


def roughly(left: int) -> int:
    return _HEALTH[left] if left < len(_HEALTH) else PLENTY


def is_crowded(state: State, me: Fighter, cell: int) -> bool:
    """Say whether a card that hits all round this cell would hit a friend or a bystander."""
    others = state.fighters.values()
    return len(others) > 2 and any(is_spared(state, me, f) for f in around(state, me, cell, others))


class Bearings:
    def __init__(
        self, state: State, me: Fighter, foe: Fighter, weights: CardWeights, plan: BattlePlan
    ) -> None:
        self.state, self.me, self.foe, self.weights = state, me, foe, weights
        self.matchup = matchup(state, me, foe, weights, plan.thrift)
        self.mood = mood_of(state, me, foe, plan)

    @cached_property
    def prices(self) -> tuple[float, float]:
        """Return what a Willpower and a Chi are worth keeping for."""
        return self.matchup.prices(self.me, self.foe)

    @property
    def foe_will_act(self) -> bool:
        return harm.has_action(self.state, self.foe) and not self.foe.has(marks.HELD)

    @property
    def foe_is_waiting(self) -> bool:
        """Say whether the enemy has put off their turn, which shows that they could not reach."""
        now = self.state.schedule
        return self.foe_will_act and self.foe.name in now.rounds[now.round].order[: now.turn]

    @cached_property
    def held_over(self) -> Habit | None:
        """Return what is known of a card that the enemy is holding over, if they are."""
        speed = self.foe.note(marks.LAST_SPEED)
        is_held = speed and self.foe.tally(marks.SPEED, marks.BY_HOLDING)
        return Habit(speed.amount) if speed and is_held else None

    @cached_property
    def _friends_and_others(self) -> tuple[list[int], list[int]]:
        """List the cells of the fighter's friends, and of the enemies besides the one foe."""
        state, me = self.state, self.me
        friends = [each.at for each in state.friends_of(me)]
        return friends, [each.at for each in state.enemies_of(me) if each.name != self.foe.name]

    def drawn_in(self, cell: int) -> float:
        """Weigh the blows that a cell would draw from other enemies, with no friend at hand."""
        friends, others = self._friends_and_others
        if not (friends and others):
            return 0
        distance, horizon = self.state.board.grid.distance, self.matchup.horizon
        coming = sum(
            distance(at, cell) < min(horizon, *(distance(at, friend) for friend in friends))
            for at in others
        )
        helping = sum(distance(friend, cell) <= _AT_HAND for friend in friends)
        return max(coming - helping, 0) * self.weights.crowd * self.matchup.usual_harm

    def price(self, maneuver: Maneuver) -> float:
        return maneuver.willpower * self.prices[0] + maneuver.chi * self.prices[1]

    def means(self) -> Means:
        """Return the fighter's points. More than any one play can use makes no difference."""
        build, pools = self.matchup.mine, self.me.pools
        chi = min(pools.get("chi", 0), build.dearest("chi"))
        willpower = min(pools.get("willpower", 0), build.dearest("willpower") + 1)
        willpower_price, chi_price = self.prices
        heals = 0
        if "heals" in build.effects:
            skill = max(e.card.skill for e in build.layings if "heals" in e.card.effects)
            heals = min(health.healable(self.me), max(skill, 1), pools.get("chi", 0))
        return Means(
            roughly(health.left(self.me)),
            willpower,
            chi,
            willpower_price if willpower else 0,
            chi_price if chi or heals else 0,
            faster=max(min(_faster(self.me) - _faster(self.foe), _MUCH_FASTER), -_MUCH_FASTER),
            heals=heals,
        )

    def steps(self, way: Way) -> float:
        """Return the Move that it takes to come beside the enemy, and one more for the reach.

        A way also counts the price of the enemy's own cell, which nobody has to pay.
        """
        state, here, there = self.state, self.me.at, self.foe.at
        yards, horizon = state.board.grid.distance(here, there), self.matchup.horizon
        if way.left <= yards or yards > horizon:
            return way.left
        beside = reaching(state.board, there, 1)
        if here in beside:
            return 1
        costs, near = (
            Walk(state, self.me, horizon, whole=True).costs,
            state.board.grid.neighbours(here),
        )
        # Any Move at all is enough for one step, however rough.
        moves = (1 if cell in near else costs[cell] for cell in beside if cell in costs)
        return min(moves, default=way.left - 1) + 1

    def ground(self, cell: int, steps: float, *, clear: bool = True) -> Ground:
        """Describe the ground between the enemy and a cell that is so many steps from them."""
        board, there = self.state.board, self.foe.at
        yards = board.grid.distance(cell, there) if in_sight(board, cell, there) else FAR
        return self.matchup.ground(math.ceil(min(steps, FAR)), yards, clear=clear)

    def prospects(self, steps: int) -> float:
        """Weigh starting the next round so many steps apart, on open ground."""
        ground = self.matchup.ground(steps, steps)
        return self.matchup.outlook(Situation(ground, self._next_means, habit=self.held_over)).value

    @cached_property
    def _next_means(self) -> Means:
        return self.means()._replace(left=PLENTY, heals=0)

    def posture(self, cell: int) -> Posture:
        """Return how the enemy, as they now are, would meet a blow from this cell."""
        foe, stance, guard, soak = self.foe, marks.STANDING, "", 0
        for condition in foe.conditions:
            if condition.name in (marks.AERIAL, marks.CROUCHING):
                stance = condition.name
            elif condition.name == marks.BLOCKING:
                guard = condition.about or "block"
            elif condition.name == marks.TOUGHENED:
                soak = condition.amount
        return Posture(stance, guard, False, facing.is_behind(self.state, cell, foe), soak)
