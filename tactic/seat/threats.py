"""Who could hit a fighter in a cell on their next turn, and how hard, as a seat can know it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from tactic.core.board.board import Board
from tactic.core.board.sight import in_sight
from tactic.core.engine.options import Forecast
from tactic.core.engine.ruleset import Means, ruleset_of
from tactic.core.engine.state import Fighter, State
from tactic.core.engine.view import View
from tactic.core.errors import Refused
from tactic.core.record import record, replace
from tactic.seat.odds import Odds


@record
class Threat:
    """An enemy's most harmful attack, from the cell where they would `stand` to make it.

    The `odds` are labelled with its name, and are for a target who makes no defence.
    """

    enemy: Fighter
    stand: int
    odds: Odds


def worst_first(threats: Iterable[Threat | None]) -> list[Threat]:
    return sorted(filter(None, threats), key=lambda t: (-t.odds.last.mean, -t.odds.last.hit))


def _stands(board: Board, start: int, means: Means, cell: int) -> Iterator[int]:
    """Yield the cells that an attacker can get to and that `cell` is in range of, nearest first."""
    grid = board.grid
    if means.close:
        near = sorted(grid.within(cell, means.yards), key=lambda c: grid.distance(start, c))
        able = (c for c in near if c == start or c in means.walks or c in means.leaps)
    else:
        near = [start, *sorted(means.walks, key=lambda c: grid.distance(start, c))]
        able = (c for c in near if c != cell and grid.distance(c, cell) <= means.yards)
    for stand in able:
        rise = abs(board.height(stand) - board.height(cell))
        if not (means.close and rise > means.yards) and in_sight(board, stand, cell):
            yield stand


class Threats:
    """The threats to one fighter in one view. `guesses` are its `guessed_views`."""

    def __init__(self, guesses: Sequence[View], name: str) -> None:
        self._seat, self._name = guesses[0].seat, name
        self._states = [view.known for view in guesses]
        self._means: dict[str, Sequence[Means]] = {}

    def at(self, cell: int) -> Iterator[Threat | None]:
        """Yield each enemy's threat to a cell, or None, so that a caller can pause or stop."""
        state = self._states[-1]
        for enemy in state.enemies_of(state.fighters[self._name]):
            yield self.of(enemy.name, cell)

    def of(self, name: str, cell: int) -> Threat | None:
        """Return the worst that an enemy could do. A strong sheet says how far they can come."""
        strong = self._states[-1]
        enemy, found = strong.fighters[name], []
        # Most of an enemy's attacks reach alike.
        stands: dict[tuple[int, bool, int], int | None] = {}
        for means in self._means_of(enemy):
            if (span := (means.yards, means.close, id(means.walks))) not in stands:
                stands[span] = next(_stands(strong.board, enemy.at, means, cell), None)
            stand = stands[span]
            if stand is not None and (odds := self._odds(strong, name, means, stand, cell)):
                found.append((odds, means, stand))
        if not found:
            return None
        odds, means, stand = max(found, key=lambda each: (each[0].mean, each[0].hit))
        # A weak sheet may have no dice for it, or be unable to lift the weapon.
        nothing = replace(odds, hit=0, damage=(1.0,), drop=0, stun=odds.stun and 0)
        weaker = (
            self._odds(each, name, means, stand, cell) or nothing for each in self._states[:-1]
        )
        guess = not self._seat.owns(enemy.side)
        return Threat(enemy, stand, Odds(means.name, (*weaker, odds), guess))

    def _means_of(self, enemy: Fighter) -> Sequence[Means]:
        if enemy.name not in self._means:
            state = self._states[-1]
            # The cell that the fighter leaves is open to the enemy.
            away = replace(state.fighters[self._name], gone=True)
            state = replace(state, fighters={**state.fighters, self._name: away})
            self._means[enemy.name] = ruleset_of(state).means_of_attack(state, enemy)
        return self._means[enemy.name]

    def _odds(
        self, state: State, name: str, means: Means, stand: int, cell: int
    ) -> Forecast | None:
        game = ruleset_of(state)
        state = game.placed(game.placed(state, self._name, cell), name, stand)
        with suppress(Refused):
            return game.forecast(
                state, state.fighters[name], state.fighters[self._name], means.key, ""
            )
        return None
