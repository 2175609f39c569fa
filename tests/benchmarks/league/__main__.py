"""`tactician` against strategies that try to exploit it: python -m tests.benchmarks.league

A row is one strategy in one setting. It is played for all its fights, unless it is under the
target by three standard errors before then.
"""

import argparse
import math
from statistics import fmean as mean
from statistics import stdev

from joblib import Parallel, delayed

from tactic.bots import tactician
from tactic.lab.bot_fight import seed_of
from tests.benchmarks.league.entrants import SETTINGS, STRATEGIES
from tests.benchmarks.league.mirror import pair

TARGET, BATCH = 0.55, 10


def row(setting, name, fights, seed):
    """Return the strategy's share of each pair of fights."""
    strategy, pairs = STRATEGIES[setting.ruleset][name], []
    for number in range(fights // 2):
        pairs.append(pair(setting, strategy, tactician.choose, seed_of(seed, number)))
        # A pair that is won and one that is lost keep a run of even ones from looking certain.
        doubt = stdev([*pairs, 0, 1]) / math.sqrt(len(pairs))
        if len(pairs) % BATCH == 0 and mean(pairs) + 3 * doubt < TARGET:
            break
    return setting, name, pairs


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=1000, help="fights in a row")
    parser.add_argument("--setting", action="append", help="only settings with this in their name")
    parser.add_argument("--strategy", action="append", help="only these strategies")
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    wanted = [
        delayed(row)(setting, name, given.n, given.seed)
        for setting in SETTINGS
        if any(part in str(setting) for part in given.setting or [""])
        for name in STRATEGIES[setting.ruleset]
        if name in (given.strategy or [name])
    ]
    over = 0
    for setting, name, pairs in Parallel(given.jobs, return_as="generator")(wanted):
        over += (is_over := mean(pairs) > TARGET)
        line = f"{setting}: {name} wins {mean(pairs):.1%} of {2 * len(pairs)}"
        print(line + " OVER" * is_over, flush=True)
    print(f"{over} of {len(wanted)} rows are over {TARGET:.0%}.")


if __name__ == "__main__":
    main()
