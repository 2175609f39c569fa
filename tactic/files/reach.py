"""Whether the sides of a fight can get to each other, by walking, opening doors and leaping."""

from collections.abc import Iterator
from contextlib import suppress
from heapq import heappop, heappush

from tactic.core.board import Board
from tactic.core.errors import BadInput
from tactic.core.record import replace
from tactic.core.state import Fighter, State

# On a huge map of ledges, saying nothing is better than keeping the user waiting.
_MOST_WORK = 3_000_000
# Weighing a leap takes about as long as looking at so many cells.
_LEAP_WORK = 25


def parted(state: State) -> list[list[str]]:
    """The sides, in groups that can meet. One group if all can, or if it takes too long to tell."""
    search = _Search(state)
    groups = {side: {side} for side in state.sides}
    owners = {fighter.at: fighter.side for fighter in state.fighters.values()}
    for side in state.sides:
        others = (f.at for f in state.fighters.values() if f.side not in groups[side])
        for cell in search.spread(side, next(others, 0)):
            if len(groups[side]) == len(groups) or search.work > _MOST_WORK:
                return [state.sides]
            if (owner := owners.setdefault(cell, side)) not in groups[side]:
                met = groups[side] | groups[owner]
                groups |= dict.fromkeys(met, met)
    ordered = (tuple(side for side in state.sides if side in group) for group in groups.values())
    return [list(group) for group in dict.fromkeys(ordered)]


class _Search:
    def __init__(self, state: State) -> None:
        board, ajar = state.board, state.rules.word("terrain.open_door.symbol")
        doors = {ord(mark): ajar for mark, t in board.legend.items() if t.kind == "closed_door"}
        self.board = Board(
            replace(board.map, terrain=board.map.terrain.translate(doors)), state.rules
        )
        self.fighters = state.fighters.values()
        self.empty = replace(state, board=self.board, fighters={}, fog={})
        self.work = 0

    def spread(self, side: str, goal: int) -> Iterator[int]:
        """Every cell that the side can get to. Those nearest `goal` come first, to stop early."""
        grid, leapers = self.board.grid, self._leapers(side)
        seen = {fighter.at for fighter in self.fighters if fighter.side == side}
        queue = sorted((grid.distance(cell, goal), cell) for cell in seen)
        brinks: list[tuple[int, int]] = []
        while queue or brinks:
            if queue:
                _, cell = place = heappop(queue)
                yield cell
                found = [near for _, cells in self.board.exits[cell] for near in cells]
                if leapers and self._is_brink(cell, found):
                    heappush(brinks, place)
            else:
                _, cell = heappop(brinks)
                yield cell
                found = self._landings(leapers, cell, seen)
            for near in found:
                if near not in seen:
                    seen.add(near)
                    heappush(queue, (grid.distance(near, goal), near))

    def _is_brink(self, cell: int, exits: list[int]) -> bool:
        """Beside something that cannot be walked onto, but might be leapt onto or over."""
        board = self.board
        barred = (board.terrain(near) for near in board.grid.neighbours(cell) if near not in exits)
        return any(not (terrain.blocks_sight or terrain.kind == "off_map") for terrain in barred)

    def _landings(
        self, leapers: list[tuple[Fighter, int]], start: int, seen: set[int]
    ) -> list[int]:
        game, grid = self.empty.ruleset, self.board.grid
        around = list(grid.within(start, max(cells for _, cells in leapers)))
        self.work += len(around)
        placed = [(replace(fighter, at=start), cells) for fighter, cells in leapers]
        found = []
        for cell in (cell for cell in around if cell not in seen and self.board.walkable(cell)):
            able = [fighter for fighter, cells in placed if grid.distance(start, cell) <= cells]
            self.work += len(able) * _LEAP_WORK
            if any(game.leap_chance(self.empty, fighter, cell) for fighter in able):
                found.append(cell)
        return found

    def _leapers(self, side: str) -> list[tuple[Fighter, int]]:
        """Each different fighter, in each form that they can take, and how far that leaps."""
        game, rules = self.empty.ruleset, self.empty.rules
        shapes: dict[str, Fighter] = {}
        for fighter in (fighter for fighter in self.fighters if fighter.side == side):
            fighter = replace(fighter, conditions=())
            shapes[f"{fighter.sheet} {fighter.form}"] = fighter
            entry = game.entry_of(rules, fighter)
            for form in game.choices_for(rules, "form"):
                with suppress(BadInput):
                    shifted = game.enlist(
                        rules, replace(entry, words={**entry.words, "form": form})
                    )
                    shapes.setdefault(f"{fighter.sheet} {form}", shifted)
        paces = ((fighter, game.pace(self.empty, fighter).leap) for fighter in shapes.values())
        return [(fighter, cells) for fighter, cells in paces if cells]
