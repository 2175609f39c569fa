"""A list to choose from, or a form to fill in. Typing narrows it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from tactic.core.errors import BadInput
from tactic.core.words import spoken


@dataclass(frozen=True)
class Row:
    """`choose` is Enter or a click, `nudge` Left and Right, and `clear` Del.

    A number is typed into `start`, and a click on one of its `dots` goes to `rate`.
    A `folded` row is listed only by a search.
    """

    label: str
    choose: Callable[[], object]
    value: str = ""
    about: str = ""
    group: str = ""
    key: str = ""
    marked: bool = False
    nudge: Callable[[int], object] | None = None
    clear: Callable[[], object] | None = None
    start: Callable[[str], object] | None = None
    rate: Callable[[int], object] | None = None
    dots: int = 0
    subject: object = None
    folded: bool = False


@dataclass(eq=False)
class Menu:
    """It closes on a choice, unless it `stays`. `typed` makes a row of what matches none.

    With `hotkeys`, a row's key chooses it, and there is no search. A `deep` search reads `about`.
    """

    title: str
    make: Callable[[], Sequence[Row]]
    advice: str = "Enter chooses. Type to search."
    stays: bool = False
    hotkeys: bool = False
    deep: bool = True
    typed: Callable[[str], Row | None] | None = None
    row: int = 0
    wanted: str = ""
    width: int = 31
    _rows: list[Row] | None = field(default=None, repr=False)

    @property
    def rows(self) -> list[Row]:
        if self._rows is None:
            self._rows = self._matching(self.make())
            self.row = max(min(self.row, len(self._rows) - 1), 0)
        return self._rows

    @property
    def current(self) -> Row | None:
        return self.rows[self.row] if self.rows else None

    def refresh(self) -> None:
        """Rebuild the rows, keeping the same one picked wherever a change has put it."""
        was, self._rows = self.current, None
        if was:
            self.pick(lambda row: (row.label, row.subject) == (was.label, was.subject))

    def pick(self, wanted: Callable[[Row], bool]) -> "Menu":
        self.row = next((n for n, row in enumerate(self.rows) if wanted(row)), self.row)
        return self

    def searches_for(self, key: str) -> bool:
        """Say whether a character goes into the search, and is not a key or a number's start."""
        numeric = self.current and self.current.start
        starts = key.isdecimal() or (key == "-" and not self.wanted)
        return not (self.hotkeys or (numeric and starts) or (key in " ?" and not self.wanted))

    def search(self, wanted: str) -> None:
        was, self.wanted, self._rows, self.row = self.current, wanted, None, 0
        if was and not wanted:
            self.pick(lambda row: (row.label, row.subject) == (was.label, was.subject))

    def _matching(self, rows: Sequence[Row]) -> list[Row]:
        """Return the rows that match the search, best first.

        Labels that start with the text come first, then labels that contain it, and then
        descriptions that do.
        """
        wanted = spoken(self.wanted).casefold().strip()
        if not wanted:
            return [row for row in rows if not row.folded]

        def rank(row: Row) -> int:
            label = spoken(row.label).casefold()
            whole = f"{label} {row.value} {row.about * self.deep}".casefold()
            tests = [label == wanted, label.startswith(wanted)]
            tests += (all(word in text for word in wanted.split()) for text in (label, whole))
            return [*tests, True].index(True)

        found = sorted((row for row in rows if rank(row) < 4), key=lambda r: (rank(r), r.folded))
        exact = found and rank(found[0]) == 0
        new = self.typed(self.wanted.strip()) if self.typed and not exact else None
        return [*found, new] if new else found

    def chosen(self) -> Row:
        if self.current is None:
            raise BadInput(f'Nothing has "{self.wanted}". Backspace takes letters off.')
        return self.current
