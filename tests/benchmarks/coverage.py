"""Whether --within keeps its word: python -m tests.benchmarks.coverage [STUDIES]

Made-up studies are stopped by the lab's own rule. Others have the worst rule there is, which
stops as soon as an interval leaves out the truth, with the usual fixed interval beside it.
"""

import sys
from random import Random
from statistics import NormalDist, median

from tactic.lab import sequences, statistics
from tactic.lab.playing.trials import Trial
from tactic.lab.playing.workers import Workers
from tactic.lab.questions import precision
from tactic.lab.varying.variants import Source
from tactic.storage import folders

# The chances that a pair of fights is won only with the change, and only without it.
CASES = {
    "no effect, independent dice": (0.25, 0.25),
    "10 points, independent dice": (0.30, 0.20),
    "3 points, mostly the same fights": (0.04, 0.01),
    "a rare effect": (0.005, 0),
    "60 points": (0.64, 0.04),
}
DUEL = Source(folders.find("encounter", "duel")).state()


class Pairs(Workers):
    def __init__(self, chances, luck):
        super().__init__()
        self.weights, self.luck = (*chances, 1 - sum(chances)), luck

    def play(self, trials):
        blank = [0] * (trials[0].results.width - 1)
        for ends in self.luck.choices(((0, 1), (1, 0), (0, 0)), self.weights, k=trials[0].left):
            for trial, winner in zip(trials, ends, strict=True):
                trial.results.rows.extend([winner, *blank])
        yield


def stopped_by_the_lab(chances, within, luck):
    """The interval that the study reports, and its fights of each variant."""
    new, old = (Trial(n, DUEL, {}, {}, 0) for n in range(2))
    list(precision.play_until_known([(new, old)], within, 10**6, Pairs(chances, luck)))
    return sequences.share_difference(*new.results.swings(old.results, 0), 1, within), len(
        new.results
    )


def ever_missed(chances, within, luck, looks=40):
    """Whether the sequence ever leaves out the truth, and whether the fixed interval does."""
    gained = lost = pairs = 0
    truth, missed = chances[0] - chances[1], [False, False]
    for look in range(looks):
        for draw in (luck.random() for _ in range(int(20 * 1.15**look) - pairs)):
            gained, lost = gained + (draw < chances[0]), lost + (chances[0] <= draw < sum(chances))
            pairs += 1
        intervals = (
            sequences.share_difference(gained, lost, pairs, 1, within),
            statistics.share_difference(gained, lost, pairs, 1),
        )
        missed = [m or not i.low <= truth <= i.high for m, i in zip(missed, intervals, strict=True)]
    return missed


def main(studies="1000", within=0.03):
    luck, studies = Random(1), int(studies)
    print(f"--within {100 * within:g}, {studies} studies a row. Coverage should be at least 95%.")
    print("| Truth | Covered | Fights | A fixed number | At every look | A fixed interval there |")
    for name, chances in CASES.items():
        truth = chances[0] - chances[1]
        ends = [stopped_by_the_lab(chances, within, luck) for _ in range(studies)]
        covered = sum(each.low <= truth <= each.high for each, _ in ends) / studies
        fixed = (sum(chances) - truth**2) * (NormalDist().inv_cdf(0.975) / within) ** 2
        looks = zip(*(ever_missed(chances, within, luck) for _ in range(studies)), strict=True)
        always = " | ".join(f"{1 - sum(missed) / studies:.1%}" for missed in looks)
        fights = median(fights for _, fights in ends)
        print(f"| {name} | {covered:.1%} | {fights:.0f} | {fixed:.0f} | {always} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
