"""What a board is asked to show, however it is drawn."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from rich.cells import cell_len

from tactic.core.engine.options import Light
from tactic.core.engine.state import Fighter
from tactic.core.engine.view import View
from tactic.core.record import record
from tactic.seat.goals import marked_cells

_NUMBERS = [f"{number:02}" for number in range(100)]
# The zones that have a look of their own.
FLAMES, DARKNESS = "in flames", "in darkness"


@record
class Pose:
    """A figure in motion: `along` the way from one cell to another, from 0 to 1.

    It is `lifted` by so many rows of cells, and a `struck` one flashes.
    """

    start: int
    end: int
    along: float = 0
    lifted: float = 0
    struck: bool = False


@record
class Caption:
    """A wound or a word over a cell, in the ink of a `tone`. It floats up as `age` goes to 1."""

    cell: int
    text: str
    tone: str
    age: float = 0


@record
class HandShown:
    """Somebody's hand, in the ink of their side's `role`. In a draw it neither wins nor loses."""

    name: str
    role: str
    hand: str
    wins: bool
    loses: bool


@record
class HandsShown:
    """Both hands of a throw. They are held clear of the challenger's `cell`."""

    cell: int
    ours: HandShown
    theirs: HandShown


@record
class CardShown:
    """A card that the fighter in a `cell` has turned over, with the `figures` printed on it."""

    cell: int
    name: str
    role: str
    title: str
    figures: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Scene:
    """All that the board shows but the cursor. `hints` are a second, fainter set of lights.

    With `threats`, the board marks the cells that the active fighter's enemies could attack.
    A painted board writes a light's figure only at the cursor, unless it is a `chart`.
    """

    view: View
    active: str = ""
    lights: Mapping[int, Light] = field(default_factory=dict)
    hints: Mapping[int, Light] = field(default_factory=dict)
    threats: bool = False
    chart: bool = False
    # The order that fighters get their codes in, if it is not the view's.
    names: tuple[str, ...] = ()
    poses: Mapping[str, Pose] = field(default_factory=dict)
    captions: tuple[Caption, ...] = ()
    placard: HandsShown | CardShown | None = None

    @cached_property
    def tokens(self) -> dict[int, Fighter]:
        return {f.at: f for f in self.view.known.fighters.values() if not f.gone}

    @cached_property
    def zones(self) -> dict[int, str]:
        return {cell: zone.condition for zone in self.view.known.zones for cell in zone.cells}

    @cached_property
    def places(self) -> dict[int, str]:
        """Return the name of the place that each cell is in, of those that the scene names."""
        return {c: name for name, cells in self.view.known.scene.places.items() for c in cells}

    @cached_property
    def marked(self) -> set[int]:
        """Return the cells of those places that an outlined board marks."""
        return set(marked_cells(self.view.known))

    @cached_property
    def codes(self) -> dict[str, str]:
        return token_codes(tuple(dict.fromkeys((*self.names, *self.view.known.fighters))))


@lru_cache(maxsize=64)
def token_codes(names: tuple[str, ...]) -> dict[str, str]:
    """Give each fighter a code two screen cells wide, unique wherever the names allow it.

    A digit goes before a letter, since "G1" would be taken for a cell.
    """
    codes: dict[str, str] = {}
    taken: set[str] = set()
    for name in names:
        letters = [c for c in name if c.isalnum() and cell_len(c)] or ["?"]
        first, last = letters[0].upper()[0], name.split()[-1]
        seconds = [*last[-1:] * (last.isdecimal() and name != last), *letters[1:], *"23456789"]
        pairs = [c + first if c.isdecimal() else first + c for c in seconds if cell_len(c) == 1]
        tries = [first] if cell_len(first) > 1 else pairs
        codes[name] = next((code for code in (*tries, *_NUMBERS) if code not in taken), tries[0])
        taken.add(codes[name])
    return codes
