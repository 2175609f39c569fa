"""Trying a map while it is drawn: what is seen from a cell, and where somebody leaps from it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property

from tactic.core.board.board import Board
from tactic.core.board.lazy_cells import LazyCells
from tactic.core.board.sight import behind_cover, in_sight
from tactic.core.engine.options import Light
from tactic.core.engine.ruleset import Ruleset
from tactic.core.engine.state import Fighter
from tactic.core.errors import BadInput, Refused
from tactic.core.record import record, replace
from tactic.core.rulebook import Rules
from tactic.core.words import count, titled
from tactic.editing.files.shelves import shelved
from tactic.editing.sheet.figures import ring, shapes_of, staged
from tactic.editing.sheet.sheets import equipped
from tactic.storage.encounters.sheets import read_sheet

# Yards. Further cells are not lit, but the cursor still gets its answer there.
LIT = 25


class Check(ABC):
    def __init__(self, board: Board, start: int) -> None:
        self.board, self.start = board, start

    @cached_property
    def lights(self) -> Mapping[int, Light]:
        lit, start = self._lit(), self.start
        return LazyCells(
            lambda cell: Light("gain", "@") if cell == start else lit.get(cell),
            lambda: (*lit, start),
        )

    @abstractmethod
    def _lit(self) -> Mapping[int, Light]: ...

    @abstractmethod
    def on(self, board: Board) -> "Check":
        """Return the same check on a new board, after the map has been drawn on."""

    @abstractmethod
    def verdict(self, cell: int) -> str: ...


class Sight(Check):
    def on(self, board: Board) -> "Sight":
        return Sight(board, self.start)

    def _lit(self) -> Mapping[int, Light]:
        board, start = self.board, self.start

        def light(cell: int) -> Light | None:
            near = cell != start and board.grid.distance(start, cell) <= LIT
            if not (near and board.walkable(cell) and in_sight(board, start, cell)):
                return None
            return Light("risk", "c") if behind_cover(board, start, cell) else Light("move")

        return LazyCells(light, lambda: board.grid.within(start, LIT))

    def verdict(self, cell: int) -> str:
        board, start = self.board, self.start
        if cell == start:
            return "Lit cells are in sight from here, and those marked c are behind cover."
        facts = [count(board.grid.distance(start, cell), "yard")]
        facts.append("in sight" if in_sight(board, start, cell) else "out of sight")
        facts += ["behind cover"] if behind_cover(board, start, cell) else []
        return f"From {board.grid.name(start)}: {', '.join(facts)}."


@record
class Leaper:
    name: str
    about: str
    fighter: Fighter
    yards: int
    # They include the rows that the sheet brings.
    rules: Rules


def leapers(game: Ruleset, rules: Rules) -> Iterator[Leaper]:
    """Yield a leaper for every sheet that the game accepts, in each form that can leap."""
    for sheet in shelved(("sheet",)):
        with suppress(BadInput):
            own, keys = equipped(game, rules, read_sheet(sheet.path))
            shapes = shapes_of(game, own, keys, sheet.name)
            for fighter in shapes:
                name = sheet.name + (f", {titled(fighter.form)}" if len(shapes) > 1 else "")
                if yards := game.pace(staged(game, ring(own, 0), fighter), fighter).leap:
                    yield Leaper(name, sheet.about, fighter, yards, own)


class Leap(Check):
    def __init__(self, board: Board, start: int, game: Ruleset, who: Leaper) -> None:
        super().__init__(board, start)
        self.game, self.who, leaper = game, who, replace(who.fighter, at=start)
        ground = board if board.rules is who.rules else Board(board.map, who.rules)
        state, action = staged(game, ground, leaper), game.verbs["leap"]
        turn = game.spare_turn(state, leaper)
        self._aim = action.aim(state, leaper, turn, "")
        self._why_not = next((o.why_not for o in action.offered(state, leaper, turn)), "")
        if not board.walkable(start):
            self._why_not = f"Nobody can stand at {board.grid.name(start)} to leap."

    def on(self, board: Board) -> "Leap":
        return Leap(board, self.start, self.game, self.who)

    def _lit(self) -> Mapping[int, Light]:
        return {} if self._why_not else self._aim.lights()

    def verdict(self, cell: int) -> str:
        if self._why_not or cell == self.start:
            return self._why_not or f"{self.who.name} leaps from here. Figures are percent."
        try:
            return self._aim.preview(cell).text
        except Refused as refusal:
            return str(refusal)
