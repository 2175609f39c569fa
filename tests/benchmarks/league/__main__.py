"""`tactician` against strategies that try to exploit it: python -m tests.benchmarks.league

A row is one strategy in one setting. It is played for all its fights, unless it is under the
target by three standard errors before then.
"""

import argparse
import math
from statistics import fmean as mean
from statistics import stdev

from joblib import Parallel, delayed

from tactic.lab.playing.bot_fight import seed_of
from tests.benchmarks.league.entrants import SETTINGS, STRATEGIES
from tests.benchmarks.league.mirror import UsualFight

TARGET, BATCH = 0.55, 10


def _is_clearly_under(pairs):
    # A pair that is won and one that is lost keep a run of even ones from looking certain.
    doubt = stdev([*pairs, 0, 1]) / math.sqrt(len(pairs))
    return mean(pairs) + 3 * doubt < TARGET


def rows(setting, names, fights, seed):
    """Return each strategy's share of each pair of fights."""
    found, playing = {name: [] for name in names}, list(names)
    for number in range(fights // 2):
        usual = UsualFight(setting, seed_of(seed, number))
        for name in playing:
            found[name].append(usual.pair(STRATEGIES[setting.ruleset][name]))
        if (number + 1) % BATCH == 0:
            playing = [name for name in playing if not _is_clearly_under(found[name])]
        if not playing:
            break
    return setting, found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=1000, help="fights in a row")
    parser.add_argument("--setting", action="append", help="only settings with this in their name")
    parser.add_argument("--strategy", action="append", help="only these strategies")
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    wanted = [
        delayed(rows)(setting, names, given.n, given.seed)
        for setting in SETTINGS
        if any(part in str(setting) for part in given.setting or [""])
        if (names := [n for n in STRATEGIES[setting.ruleset] if n in (given.strategy or [n])])
    ]
    shares = []
    for setting, found in Parallel(given.jobs, return_as="generator_unordered")(wanted):
        for name, pairs in found.items():
            shares.append(mean(pairs))
            line = f"{setting}: {name} wins {mean(pairs):.1%} of {2 * len(pairs)}"
            print(line + " OVER" * (mean(pairs) > TARGET), flush=True)
    print(f"{sum(share > TARGET for share in shares)} of {len(shares)} rows are over {TARGET:.0%}.")


if __name__ == "__main__":
    main()
