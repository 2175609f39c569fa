"""How often each side should play each plan, so that no side gains by playing otherwise."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import prod

_REPLIES = 2000
# A plan that is played less often than this was only an early reply to a poor guess.
_SELDOM = 0.05


def equilibrium(wins: Mapping[tuple[str, ...], Sequence[float]]) -> list[dict[str, float]]:
    """Find each side's share of each plan, with the commonest first, by fictitious play.

    `wins` has each side's share of the wins, for every way of giving each side a plan. The sides
    take turns to make their best reply to all that the others have played so far. That is sure
    to settle for two sides who never draw, and is only an estimate for more.
    """
    played = [Counter(plans[:1]) for plans in zip(*wins, strict=True)]
    for _ in range(_REPLIES):
        for side, mine in enumerate(played):
            worth: dict[str, float] = {}
            for plans, won in wins.items():
                often = prod(played[n][plan] for n, plan in enumerate(plans) if n != side)
                worth[plans[side]] = worth.get(plans[side], 0) + often * won[side]
            mine[max(worth, key=worth.__getitem__)] += 1
    kept = ({p: n for p, n in mine.most_common() if n >= _SELDOM * _REPLIES} for mine in played)
    return [{plan: n / sum(mine.values()) for plan, n in mine.items()} for mine in kept]
