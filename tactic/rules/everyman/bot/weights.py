"""The numbers by which a bot trades one good thing for another.

`python -m tests.benchmarks.league.tuning` tunes them by self-play. Nothing that is remembered may
depend on one unless it is in the key, since bots with different weights share the caches.
"""

from tactic.core.record import record


@record
class Weights:
    # As shares of a fighter's might: a point of Rage, a point of blood, and a turn on the way.
    rage: float = 0.084
    blood: float = 0.11
    road: float = 0.08
    # The points of blood that are kept for healing and Celerity, and not spent on Attributes.
    reserve: float = 2.9
    # In blows: an extra turn that is bought only to run.
    running: float = 0.79
    # The share of a full pool that is risked on turns for a chase which the enemy could run from.
    gamble: float = 0.17
    # In health levels: a fighter's last point of Willpower. Those before it are cheaper.
    willpower: float = 0.6
    # What a level that is spared is worth, beside one that is dealt.
    caution: float = 1.0
    # The share of an attacker's later turns that are expected to fall on the same target.
    again: float = 0.8
    # The share that is expected of what a defence would save, when a blow is given up beforehand.
    holding_back: float = 0.6
    # The same for a shot. Only a feeble one is worth giving up: gunmen who stop shooting lose.
    holding_fire: float = 0.04
    # The share of a foe's attack that is gained by making them give it up for a defence.
    pressure: float = 1.0
    # What twice as many blows gain beyond their odds: since Willpower helps against only one of
    # them, and since those that are left over finish a foe whose Rage would raise them again.
    splitting: float = 0.2
    overkill: float = 0.15
    # How many times as good as one blow a Full Attack must be, to give up getting out of reach.
    standing: float = 1.5
    # The share by which another target must be better than the one at hand.
    wandering: float = 0.8
    # How strongly a bot prefers the foe who is nearly down, and the one who does the most harm.
    finishing: float = 0.5
    danger: float = 0.3
    # The bot keeps out of reach of a foe whose blow is at least this share of its own.
    wariness: float = 0.3
