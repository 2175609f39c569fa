"""Playing until each answer is known closely enough."""

import math
from collections.abc import Sequence

from tactic.lab import sequences
from tactic.lab.playing.trials import Trial
from tactic.lab.playing.workers import Steps, Workers
from tactic.lab.statistics import Estimate

# At each look, a trial grows by at least and at most so much.
_LEAST_GROWTH, _MOST_GROWTH = 1.03, 3
# No interval is `within` either way before about this many fights, divided by `within`.
_SOONEST = 4

# A trial, with its baseline if it has one.
Pair = tuple[Trial, Trial | None]


def pairs_among(trials: Sequence[Trial], baselines: Sequence[int | None]) -> list[Pair]:
    """List what must be known: each difference, or the wins themselves if nothing is compared."""
    both = zip(trials, baselines, strict=True)
    compared: list[Pair] = [(trial, trials[n]) for trial, n in both if n is not None]
    return compared or [(trial, None) for trial in trials]


def margin(pair: Pair, within: float) -> float:
    """Return how far the truth could be from the estimate, for the side that is least sure."""
    results, baseline = pair[0].results, pair[1]
    estimates: list[Estimate] = [
        sequences.share_difference(*results.swings(baseline.results, side), 1, within)
        if baseline
        else sequences.share(results.column(0).count(side), len(results), within)
        for side in range(len(pair[0].state.contenders))
    ]
    return max(max(each.value - each.low, each.high - each.value) for each in estimates)


def play_until_known(pairs: Sequence[Pair], within: float, most: int, workers: Workers) -> Steps:
    """Play each pair until its margin is `within`, or it has the `most` fights.

    The looks depend only on the results, so that any number of workers stops at the same fight.
    """
    trials = list(dict.fromkeys(trial for pair in pairs for trial in pair if trial))
    for trial in trials:
        trial.wanted = max(min(math.ceil(_SOONEST / within), most), len(trial.results))
    likely = {trial: trial.wanted for trial in trials}
    while True:
        workers.progress.expected = workers.progress.done + sum(
            likely[trial] - len(trial.results) for trial in trials
        )
        yield from workers.play(trials)
        likely = {trial: trial.wanted for trial in trials}
        for pair in pairs:
            if (ratio := margin(pair, within) / within) <= 1:
                continue
            fights = min(len(trial.results) for trial in pair if trial)
            # A margin shrinks no faster than the fights grow, so this does not overshoot.
            growth = min(max(ratio, _LEAST_GROWTH), _MOST_GROWTH)
            for trial in filter(None, pair):
                trial.wanted = max(trial.wanted, min(math.ceil(fights * growth), most))
                likely[trial] = max(likely[trial], trial.wanted, min(int(fights * ratio**2), most))
        if not any(trial.left for trial in trials):
            return
