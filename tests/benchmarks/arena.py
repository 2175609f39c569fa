"""The benchmarks' map: 100 x 100 hexes, a fifth of them walls, with 30 fighters."""

from random import Random

from tactic.core.grid import Grid
from tests.support import encounter

GRID = Grid("hex", 100, 100)
CENTRE = 50 * 100 + 50


def terrain():
    random = Random(1)
    cells = ["#" if random.random() < 0.2 and cell != CENTRE else "." for cell in range(10_000)]
    return "\n".join("".join(cells[row : row + 100]) for row in range(0, 10_000, 100))


def crowd():
    """The first to act is a wolf, whose run is 16 steps."""
    cells = terrain().replace("\n", "")
    spots = Random(2).sample([cell for cell in GRID.within(CENTRE, 12) if cells[cell] == "."], 29)
    wolf = {"name": "Wolf", "side": "pack", "at": GRID.name(CENTRE), "kind": "garou"}
    wolf |= {"breed": "lupus", "strength": 4, "rage_now": 0, "initiative": 40}
    others = {
        "name": "Gunman",
        "sheet": "gunman",
        "side": "guards",
        "at": list(map(GRID.name, spots)),
    }
    return encounter(wolf, others, terrain=terrain())
