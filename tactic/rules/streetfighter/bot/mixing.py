"""Solving a game in which both sides choose at once, by fictitious play.

Each side in turn makes its best reply to all that the other has done so far. How often each choice
was made comes close to a mix that no reply can take advantage of. Only the choices that are ever a
best reply have their payoffs worked out.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import add

_REPLIES = 40
# The first replies are to a poor guess, so they are left out of the mix.
_OPENING = 4


@dataclass(eq=False)
class Rival:
    """One guess at the enemy, who has so many `choices`. `payoff` is ours, for a pair of them."""

    chance: float
    choices: int
    payoff: Callable[[int, int], float]


@dataclass(eq=False)
class Mix:
    """How often each of `ours` is chosen, each rival's choices, and what our mix is worth."""

    ours: dict[int, float]
    theirs: list[dict[int, float]]
    value: float


def _shares(picks: list[int]) -> dict[int, float]:
    kept = picks[_OPENING:]
    return {pick: kept.count(pick) / len(kept) for pick in dict.fromkeys(kept)}


def solve(choices: int, rivals: Sequence[Rival]) -> Mix:
    """Mix our choices against rivals who each know which of them is the real one."""
    rows: dict[int, list[list[float]]] = {}
    columns: dict[tuple[int, int], list[float]] = {}
    earned = [0.0] * choices
    conceded = [[0.0] * rival.choices for rival in rivals]
    ours: list[int] = []
    theirs: list[list[int]] = [[] for _ in rivals]
    for _ in range(_OPENING + _REPLIES):
        for n, rival in enumerate(rivals):
            reply = conceded[n].index(min(conceded[n]))
            theirs[n].append(reply)
            if (column := columns.get((n, reply))) is None:
                column = [rival.chance * rival.payoff(i, reply) for i in range(choices)]
                columns[n, reply] = column
            earned = list(map(add, earned, column))
        best = earned.index(max(earned))
        ours.append(best)
        if (row := rows.get(best)) is None:
            row = rows[best] = [[r.payoff(best, j) for j in range(r.choices)] for r in rivals]
        conceded = [list(map(add, *pair)) for pair in zip(conceded, row, strict=True)]
    mix, replies = _shares(ours), [_shares(picks) for picks in theirs]
    value = sum(
        share * often * columns[n, j][i]
        for n, reply in enumerate(replies)
        for j, often in reply.items()
        for i, share in mix.items()
    )
    return Mix(mix, replies, value)
