"""Mirror matches: the same fighters on both sides, and each bot on each side equally often."""

import gc
import tempfile
from collections import deque
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from statistics import fmean

from tactic.bots import tactician
from tactic.core.board.grid import Grid
from tactic.lab.playing.bot_fight import play
from tactic.storage.encounters.encounters import read_encounter
from tests.benchmarks.league.strategies import Habits
from tests.support import encounter

SIDES = ("west", "east")
HEIGHT, MARGIN = 11, 4
# As in a study: the caches are large, and searching them for cycles is slow.
gc.set_threshold(100_000)


@dataclass(frozen=True)
class Setting:
    """`ground` is open, cluttered, or a gap with a bridge at each end. `yards` part the sides."""

    ruleset: str
    sheets: tuple[str, ...]
    ground: str
    yards: int

    def __str__(self):
        return f"{self.ruleset}, {'+'.join(self.sheets)}, {self.ground}, {self.yards} yards"


def _terrain(ground, width):
    """Make a map that is the same turned half round."""
    random, rows = Random(5), [["."] * width for _ in range(HEIGHT)]
    for y in range(HEIGHT):
        for x in range(MARGIN + 1, (width + 1) // 2):
            mark = "."
            if ground == "cluttered" and random.random() < 0.25:
                mark = random.choice("##,oT~")
            elif ground == "gap" and 0 < y < HEIGHT - 1 and x >= width // 2 - 1:
                mark = "_"
            rows[y][x] = rows[-1 - y][-1 - x] = mark
    return "\n".join(map("".join, rows))


@cache
def opening(setting):
    width, middle = setting.yards + 1 + 2 * MARGIN, HEIGHT // 2
    shape = "hex" if setting.ground == "open" else "square"
    grid, fighters = Grid(shape, width, HEIGHT), []
    for number, sheet in enumerate(setting.sheets):
        west = (middle + (0, -2, 2, -4, 4)[number]) * width + MARGIN
        for side, cell in zip(SIDES, (west, width * HEIGHT - 1 - west), strict=True):
            name = f"{side} {'ABCDE'[number]}"
            fighters.append({"sheet": sheet, "name": name, "side": side, "at": grid.name(cell)})
    terrain = _terrain(setting.ground, width)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "mirror.toml")
        path.write_text(encounter(*fighters, terrain=terrain, grid=shape, ruleset=setting.ruleset))
        return read_encounter(path).state


def winner(first, seed, bots):
    ((state, _, _),) = deque(play(first, seed, bots, brief=True), maxlen=1)
    return state.result.winner


def _share(side, won):
    """A draw is half a win."""
    return {side: 1, None: 0.5}.get(won, 0)


def pair(setting, challenger, holder, seed):
    """Return the challenger's share of two fights with the same dice, one on each side."""
    return fmean(
        _share(ours, winner(opening(setting), seed, {ours: challenger, theirs: holder}))
        for ours, theirs in (SIDES, SIDES[::-1])
    )


class UsualFight:
    """`tactician` against itself. A strategy that would answer alike need not play it again."""

    def __init__(self, setting, seed):
        self.first, self.seed, self.asked = opening(setting), seed, {side: [] for side in SIDES}
        bots = {side: _Noted(asked=self.asked[side]) for side in SIDES}
        self.won = winner(self.first, seed, bots)

    def _winner(self, challenger, ours):
        if isinstance(challenger, Habits) and all(
            challenger.answer(*question, usual) == usual for *question, usual in self.asked[ours]
        ):
            return self.won
        bots = {**dict.fromkeys(SIDES, tactician.choose), ours: challenger}
        return winner(self.first, self.seed, bots)

    def pair(self, challenger):
        """Return what `pair` would, for a challenger against `tactician`."""
        return fmean(_share(side, self._winner(challenger, side)) for side in SIDES)


@dataclass
class _Noted(tactician.Tactician):
    asked: list = None

    def __call__(self, *question):
        command = super().__call__(*question)
        self.asked.append((*question, command))
        return command
