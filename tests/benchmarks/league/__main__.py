"""`tactician` against strategies that try to exploit it: python -m tests.benchmarks.league

A row is one strategy in one setting. It is played for all its fights unless it is beyond doubt
under the target, by three standard errors, or the strategy has never once departed from the bot.
"""

import argparse
import math

from joblib import Parallel, delayed

from tactic.bots import tactician
from tests.benchmarks.league import strategies
from tests.benchmarks.league.mirror import Setting, score

TARGET, BATCH = 0.55, 100
STRATEGIES = {**strategies.STRATEGIES}
SETTINGS = [Setting(game, *each) for game in strategies.STRATEGIES for each in strategies.GROUNDS]


def share(tally):
    """Return the challenger's share of the wins, with a draw as half of one."""
    return (tally[0] + tally[2] / 2) / sum(tally)


class Watched:
    def __init__(self, strategy):
        self.strategy, self.departed = strategy, False

    def __call__(self, view, prompt, luck):
        command = self.strategy(view, prompt, luck)
        self.departed = self.departed or command != tactician.choose(view, prompt, luck)
        return command


def row(setting, name, fights, seed):
    challenger, tally = Watched(STRATEGIES[setting.ruleset][name]), (0, 0, 0)
    for start in range(0, fights, BATCH):
        more = score(setting, challenger, tactician.choose, range(start, start + BATCH), seed)
        tally = tuple(map(sum, zip(tally, more, strict=True)))
        if not challenger.departed:
            return setting, name, None
        if share(tally) + 3 * 0.5 / math.sqrt(sum(tally)) < TARGET:
            break
    return setting, name, tally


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
    over = played = 0
    for setting, name, tally in Parallel(given.jobs, return_as="generator")(wanted):
        if tally:
            played, over = played + 1, over + (share(tally) > TARGET)
            mark = " OVER" if share(tally) > TARGET else ""
            print(f"{setting}: {name} wins {share(tally):.1%} {tally}{mark}", flush=True)
    print(f"{over} of {played} rows are over {TARGET:.0%}.")


if __name__ == "__main__":
    main()
