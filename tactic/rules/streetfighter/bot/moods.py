"""What each battle plan means with combat cards, and how a lull wears a bot's patience."""

from typing import NamedTuple

from tactic.core.engine.state import Fighter, State
from tactic.rules.common import health
from tactic.rules.common.battle_plans import BattlePlan


class Mood(NamedTuple):
    """`pull` and `care` multiply the weights of those names.

    A `wary` fighter lets the enemy act first, and stays out of the reach of one who has yet to.
    An `eager` one picks a blow that can land now, and does not count on the enemy coming nearer.
    A `daring` one goes as far as the edge of their own reach, even if that is within the enemy's.
    """

    pull: float
    care: float
    wary: bool
    eager: bool = False
    daring: bool = False


MOODS = {
    "judge": Mood(1, 1, wary=True),
    "rush": Mood(6, 0.5, wary=False, eager=True),
    "wait": Mood(0, 1, wary=True),
    "keep away": Mood(-3, 1, wary=True),
}
_RESTLESS = Mood(3, 1, wary=True, eager=True)
_DARING = Mood(1, 1, wary=True, eager=True, daring=True)
# The idle rounds after which the usual plan grows restless, then daring, and every plan is to rush.
# Waiting often pays, so without them two bots might wait for ever.
_LULL, _STANDOFF, _PATIENCE = 2, 4, 12
# A round in which blows land does at least so much damage.
_LEVELS_A_ROUND = 2


def mood_of(state: State, me: Fighter, foe: Fighter, plan: BattlePlan) -> Mood:
    idle = state.schedule.cycle - (health.lost(me) + health.lost(foe)) / _LEVELS_A_ROUND
    if idle > _PATIENCE:
        return MOODS["rush"]
    if plan.approach != "judge" or idle <= _LULL:
        return MOODS[plan.approach]
    return _DARING if idle > _STANDOFF else _RESTLESS
