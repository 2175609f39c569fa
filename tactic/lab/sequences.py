"""Intervals that stay valid however a study decides when to stop.

They are confidence sequences by betting (Waudby-Smith and Ramdas, arXiv:2010.09686). Somebody
stakes a share of their money on each fight, at odds that are fair if the mean is some value. By
Ville's inequality, money that is fairly staked ever grows `1 / alpha` times with a chance of at
most alpha. So a value at which it has grown that much is ruled out. Nothing is approximate.
"""

import math
from collections.abc import Mapping

from tactic.lab.statistics import ALPHA, Difference, Estimate

_LARGEST_STAKE = 0.9
_HALVINGS = 24
# The number of fights that had each outcome, from 0 to 1.
Outcomes = Mapping[float, int]


def share(hits: int, trials: int, within: float) -> Estimate:
    """Estimate a proportion. The interval is at its best when it is `within` either way."""
    low, high = _interval({1: hits, 0: trials - hits}, within, ALPHA)
    return Estimate(hits / max(trials, 1), low, high)


def share_difference(
    gained: int, lost: int, pairs: int, comparisons: int, within: float
) -> Difference:
    """Estimate the difference in paired wins, with the same terms as for a fixed number."""
    outcomes = {1: gained, 0.5: pairs - gained - lost, 0: lost}
    low, high = _interval(outcomes, within, ALPHA)
    winning = outcomes if gained > lost else _mirrored(outcomes)
    detectable = _is_too_low(0.5, winning, _bets(within), ALPHA / comparisons)
    return Difference((gained - lost) / max(pairs, 1), 2 * low - 1, 2 * high - 1, detectable)


def _mirrored(outcomes: Outcomes) -> Outcomes:
    return {1 - outcome: times for outcome, times in outcomes.items()}


def _interval(outcomes: Outcomes, within: float, alpha: float) -> tuple[float, float]:
    bets = _bets(within)
    return _lowest(outcomes, bets, alpha), 1 - _lowest(_mirrored(outcomes), bets, alpha)


def _bets(within: float) -> list[tuple[float, float]]:
    """Split the money among gamblers, and return each one's stake and the log of their part.

    The first stake is the best for an even fight. Larger ones suit outcomes that vary less.
    """
    stakes = [2 * within]
    while stakes[-1] < _LARGEST_STAKE:
        stakes.append(2 * stakes[-1])
    parts = [1 / (n + 1) ** 2 for n in range(len(stakes))]
    return [
        (min(stake, _LARGEST_STAKE), math.log(part / sum(parts)))
        for stake, part in zip(stakes, parts, strict=True)
    ]


def _lowest(outcomes: Outcomes, bets: list[tuple[float, float]], alpha: float) -> float:
    """Return the lowest mean that is not ruled out. The money falls as the mean rises."""
    low, high = 0.0, 1.0
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        low, high = (middle, high) if _is_too_low(middle, outcomes, bets, alpha) else (low, middle)
    return low


def _is_too_low(
    mean: float, outcomes: Outcomes, bets: list[tuple[float, float]], alpha: float
) -> bool:
    # Each end of an interval has half of the allowance.
    goal, money = math.log(2 / alpha), 0.0
    for stake, part in bets:
        growth = (n * math.log(1 - stake + stake * each / mean) for each, n in outcomes.items())
        money += math.exp(min(part + sum(growth) - goal, 0))
    return money >= 1
