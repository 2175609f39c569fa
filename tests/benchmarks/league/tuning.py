"""Tune the weights of `tactician` by self-play: python -m tests.benchmarks.league.tuning RULESET...

In each trial, every weight is raised or lowered at random for one bot, and moved the other
way for its opponent. So all the fights bear on every weight. After a round, each weight that
clearly did better one way is moved that way. Copy the last line into the weights' record.
"""

import argparse
import copy
import math
from dataclasses import dataclass, fields
from random import Random
from statistics import fmean, stdev

from joblib import Parallel, delayed

from tactic.bots.tactician import Tactician
from tactic.core.record import replace
from tactic.lab.playing.bot_fight import seed_of
from tactic.rules.common.tactics import tactics_for
from tests.benchmarks.league.entrants import SETTINGS
from tests.benchmarks.league.mirror import opening, pair

# The factor by which a weight is tried and moved, and the standard errors that make a gain clear.
STRIDE, CLEAR = 1.4, 2
# The trials in a worker's batch, and the pairs of fights in a trial. New weights start with empty
# caches, so each set of them is kept for several pairs.
BATCH, PAIRS = 5, 10


@dataclass
class Tuned(Tactician):
    tactics: object = None

    def __call__(self, view, prompt, luck):
        return self.tactics.choose(view, prompt, luck, self.plan) or prompt.default


def moved(setting, weights, signs):
    tactics = copy.copy(tactics_for(opening(setting)))
    changed = {name: getattr(weights, name) * STRIDE**sign for name, sign in signs.items()}
    tactics.weights = replace(weights, **changed)
    return Tuned(tactics=tactics)


def trials(setting, weights, seed):
    """Return, for each trial, what raising each weight seemed to gain."""
    random, found = Random(seed), []
    for first in range(0, BATCH * PAIRS, PAIRS):
        signs = {each.name: random.choice((-1, 1)) for each in fields(weights)}
        opposite = {name: -sign for name, sign in signs.items()}
        bots = moved(setting, weights, signs), moved(setting, weights, opposite)
        lead = fmean(pair(setting, *bots, seed_of(seed, first + n)) for n in range(PAIRS)) - 0.5
        found.append({name: sign * lead for name, sign in signs.items()})
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rulesets", nargs="+", help="rulesets whose bots share their weights")
    parser.add_argument("-n", type=int, default=10_000, help="fights in a round")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--jobs", type=int, default=-1)
    given = parser.parse_args()
    settings = [each for each in SETTINGS if each.ruleset in given.rulesets]
    weights, batches = tactics_for(opening(settings[0])).weights, given.n // (2 * BATCH * PAIRS)
    for round in range(given.rounds):
        work = (
            delayed(trials)(settings[n * len(settings) // batches], weights, round * batches + n)
            for n in range(batches)
        )
        found = [trial for batch in Parallel(given.jobs)(work) for trial in batch]
        for name in found[0]:
            gains, now = [trial[name] for trial in found], getattr(weights, name)
            gain, error = fmean(gains), stdev(gains) / math.sqrt(len(gains))
            print(f"{name} {now:.3g}: {100 * gain:+.1f} points, give or take {100 * error:.1f}")
            if abs(gain) > CLEAR * error:
                now *= STRIDE ** math.copysign(1, gain)
                weights = replace(weights, **{name: float(f"{now:.2g}")})
        print(weights, flush=True)


if __name__ == "__main__":
    main()
