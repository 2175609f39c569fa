"""How a round comes out for any two plays: who goes first, and what is left of the reply."""

from dataclasses import dataclass

from tactic.rules.streetfighter.bot.builds import Laying
from tactic.rules.streetfighter.bot.corners import Corner, Play
from tactic.rules.streetfighter.deck import marks

# The chance that the enemy is faster, by each amount, than they are taken to be.
Doubt = tuple[tuple[int, float], ...]

# Added to the worth of a blow in a ratio, so that it holds for somebody who has none.
SLIGHT = 0.1


def _leading(me: Corner, ours: Laying, foe: Corner, theirs: Laying) -> tuple[float, float]:
    """Return what each fighter gains from a round in which `me` goes first."""
    card, stance = ours.card, ours.card.stance
    dodging = "dodges" in card.effects
    if me.reaches(ours):
        blow = me.impact(ours, theirs.card.stance)
        if not theirs.attacks:
            return blow.worth, (1 - blow.stops) * foe.otherwise(theirs)
        # Whoever can strike from afar does so from as far as they can get.
        gap = max(min(me.ground.steps + card.move, card.reach), card.maneuver.rebound)
        if gap > theirs.span or ("needs_down" in theirs.card.effects and not foe.foe.down):
            return blow.worth, foe.otherwise(theirs)
        pushed_off = gap + card.maneuver.knockback > theirs.card.reach
        able = 1 - blow.stops - blow.pushes * pushed_off
        reply = foe.impact(theirs, stance, "", dodging)
        return blow.worth, able * (reply.worth + reply.floors * foe.floored)
    if not foe.reaches(theirs):
        return me.otherwise(ours, first=theirs.attacks), foe.otherwise(theirs)
    dodging = dodging or (theirs.shoots and "dodges_projectiles" in card.effects)
    reply = foe.impact(theirs, stance, ours.blocks, dodging)
    harm = reply.worth + reply.floors * foe.floored
    if ours.blocks:
        stopped = reply.worth and not (theirs.card.gun or "ignores_block" in theirs.card.effects)
        faster = me.tempo * me.rules.number("speed.after_block") if stopped else 0
        return me.otherwise(ours) + faster, harm
    # Backing off wins nothing by itself, so a card is not picked for that unless it is the plan.
    backs_off = (ours.attacks or me.pull < 0) and me.ground.steps + card.move > theirs.span
    return (0, harm * (1 - me.weights.room)) if backs_off else (me.otherwise(ours), harm)


def _together(me: Corner, ours: Laying, foe: Corner, theirs: Laying) -> tuple[float, float]:
    """Return what each fighter gains from a round in which their Speeds are tied."""
    if not me.reaches(ours) or (ours.card.grabs and foe.reaches(theirs) and not theirs.card.grabs):
        if foe.reaches(theirs):
            return _together(foe, theirs, me, ours)[::-1]
        return me.otherwise(ours), foe.otherwise(theirs)
    if not theirs.attacks or not foe.reaches(theirs):
        return _leading(me, ours, foe, theirs)
    blow, reply = me.impact(ours, theirs.card.stance), foe.impact(theirs, ours.card.stance)
    if ours.card.grabs:
        wins, loses = me.striker.clinch
        return wins * blow.worth, loses * reply.worth
    harm = reply.worth + reply.floors * foe.floored
    if theirs.card.grabs:
        blow = me.impact(ours, theirs.card.stance, tests=1)
        return blow.worth, (1 - blow.stops) * harm
    return blow.worth + blow.floors * me.floored, harm


@dataclass(eq=False)
class Exchange:
    """`stakes` is what a level of our Health is worth in the enemy's.

    It goes by who hits harder, so that the weaker fighter does not just hide behind a Block.
    """

    me: Corner
    foe: Corner
    care: float
    doubt: Doubt
    # Whether the enemy may as well strike a friend of ours.
    friends: bool

    def __post_init__(self) -> None:
        ours, theirs = self.me.striker.usual_blow, self.foe.striker.usual_blow
        self.stakes = self.care * (ours + SLIGHT) / (theirs + SLIGHT)
        self._known: dict[tuple[Laying, Laying, int, bool], float] = {}
        self._leads: dict[float, list[tuple[int, float]]] = {}

    def payoff(self, ours: Play, theirs: Play) -> float:
        value, faster = ours.gain - self.stakes * theirs.gain, ours.speed - theirs.speed
        for lead, chance in self._leads.get(faster) or self._leads_by(faster):
            aborts = theirs.can_abort if lead > 0 else lead < 0 and ours.can_abort
            key = ours.laying, theirs.laying, lead, aborts
            if (outcome := self._known.get(key)) is None:
                outcome = self._shared(ours.laying, theirs.laying, self._outcome(*key))
                self._known[key] = outcome
            value += chance * outcome
        return value

    def _leads_by(self, faster: float) -> list[tuple[int, float]]:
        """List the chances of going first (1), together (0) and second (-1)."""
        chances: dict[int, float] = {}
        for error, chance in self.doubt:
            lead = (faster > error) - (faster < error)
            chances[lead] = chances.get(lead, 0) + chance
        return self._leads.setdefault(faster, list(chances.items()))

    def _shared(self, ours: Laying, theirs: Laying, outcome: float) -> float:
        """Allow for a defence being wasted half of the time, if the blow may go to a friend."""
        if not self.friends or ours.attacks or not self.foe.reaches(theirs):
            return outcome
        harm = self.stakes * self.foe.impact(theirs, marks.STANDING).worth
        return (outcome + self.me.otherwise(ours) - harm) / 2

    def _outcome(self, ours: Laying, theirs: Laying, lead: int, aborts: bool) -> float:
        """Weigh a round for us. Whoever is second `aborts` to Block, if they can and it pays."""
        me, foe, stakes = self.me, self.foe, self.stakes
        # A High Hit has to wait until the end of the round for somebody who crouches.
        if "high" in ours.card.effects and theirs.card.stance == marks.CROUCHING:
            lead, aborts = -1, False
        elif "high" in theirs.card.effects and ours.card.stance == marks.CROUCHING:
            lead, aborts = 1, False
        if lead < 0:
            lost, won = _leading(foe, theirs, me, ours)
            if aborts and foe.reaches(theirs):
                blocked = foe.impact(theirs, marks.STANDING, "block").worth
                return max(won - stakes * lost, -me.means.willpower_price - stakes * blocked)
            return won - stakes * lost
        won, lost = (_leading if lead else _together)(me, ours, foe, theirs)
        if aborts and me.reaches(ours):
            blocked = me.impact(ours, marks.STANDING, "block").worth
            return min(won - stakes * lost, blocked + stakes * foe.means.willpower_price)
        return won - stakes * lost
