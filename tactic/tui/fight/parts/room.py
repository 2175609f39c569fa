"""How a fight's window is shared out between the board, the log and the side panel."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Size

from tactic.core.board.grid import Grid
from tactic.tui.board.board_view import RULERS
from tactic.tui.board.tiles import least_painted

_LEAST_LOG, _MOST_LOG = 4, 10
_LEAST_SIDE, _MOST_SIDE = 26, 38
# With fewer rows for the board and the log, there is none to spare.
_ROOMY = 24


class Room(NamedTuple):
    """The rows of the `log`, the columns of the `side` panel, and whether the coach has a line."""

    log: int
    side: int
    has_spare_line: bool


@lru_cache(maxsize=64)
def share_out(size: Size, grid: Grid, *, wants_line: bool = False) -> Room:
    """Share out what the bars leave of a window.

    If that lets the whole map be shown with figures, the panels shrink, and then the line goes.
    """
    spare_line = wants_line and size.height >= _ROOMY
    log = min(max((size.height - spare_line) // 5, _LEAST_LOG), _MOST_LOG)
    side = min(max(size.width // 4, _LEAST_SIDE), _MOST_SIDE)
    columns, rows = size - (least_painted(grid).size + RULERS)
    if columns < _LEAST_SIDE or rows < _LEAST_LOG:
        return Room(log, side, spare_line)
    spare_line = spare_line and rows > _LEAST_LOG
    return Room(min(log, rows - spare_line), min(side, columns), spare_line)
