"""A list to choose from, or a form to fill in. Typing narrows it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from rich.cells import cell_len

from tactic.core.errors import BadInput
from tactic.core.words import spoken
from tactic.tui.style.look import Look
from tactic.tui.widgets.lines import Line, Span, heading, shorten, spread, width_of

_COLUMN = 38
# Room for a path.
_LONGEST = 300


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
    _top: int = 0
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

    def search(self, wanted: str) -> None:
        was, self.wanted, self._rows, self.row = self.current, wanted[:_LONGEST].lstrip(), None, 0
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

    def step(self, rows: int) -> None:
        """Move the highlight by some rows.

        A single step wraps round the ends, and a longer one stops at them.
        """
        row, size = self.row + rows, max(len(self.rows), 1)
        self.row = row % size if abs(rows) == 1 else max(min(row, size - 1), 0)

    def chosen(self) -> Row:
        if self.current is None:
            raise BadInput(f'Nothing has "{self.wanted}". Backspace takes letters off.')
        return self.current

    def lines(self, look: Look, width: int, height: int, *, flowing: bool = False) -> list[Line]:
        """Lay out the menu as lines, in as many columns as fit if it is `flowing`."""
        columns = max(width // _COLUMN, 1) if flowing else 1
        head = [heading(self.title, look, width)]
        entries: list[int | str] = []
        for number, row in enumerate(self.rows):
            if not self.wanted and row.group != (self.rows[number - 1].group if number else ""):
                entries.append(row.group)
            entries.append(number)
        depth, each = max(height - 2, 1), width // columns
        room, place = depth * columns, entries.index(self.row) if self.rows else 0
        self._top = max(min(self._top, place - 1, len(entries) - room), place + 1 - room, 0)
        head.append(self._finder(look, width, self._top > 0, self._top + room < len(entries)))
        cells = [
            heading(entry, look, each) if isinstance(entry, str) else self._line(entry, look, each)
            for entry in entries[self._top : self._top + room]
        ]
        return head + [
            [span for cell in cells[y::depth] for span in _padded(cell, each)] for y in range(depth)
        ]

    def _finder(self, look: Look, width: int, above: bool, below: bool) -> Line:
        if self.hotkeys:
            return ()
        wanted = Span(shorten(self.wanted, width - 15) + "_", "strong")
        found = [Span(" Find: ", "dim"), wanted if self.wanted else Span("just type", "off")]
        more = [
            Span(look.glyphs(f" {arrow} ") if shown else "   ", "key", action)
            for arrow, shown, action in (("▴", above, "pageup"), ("▾", below, "pagedown"))
        ]
        return spread(found, more, width)

    def _line(self, number: int, look: Look, width: int) -> Line:
        row, picked = self.rows[number], number == self.row

        def span(text: str, role: str, action: str = "row") -> Span:
            return Span(text, role, f"{action} {number}", picked)

        keyed = max(cell_len(each.key) for each in self.rows) if row.key else 0
        left = [span(look.glyphs(" ▸ " if picked else "   "), "strong")]
        left += [span(f"{row.key:<{keyed}} ", "key")] if keyed else []
        role = "key" if row.marked else "dim"
        right: list[Span] = []
        if row.rate and row.value.isdecimal():
            dots = (
                span(look.glyphs("●" if n <= int(row.value) else "○"), role, f"dot {n}")
                for n in range(1, row.dots + 1)
            )
            right += dots
        arrows = [look.glyphs(a) if row.nudge and picked else " " for a in "◂▸"]
        spare = (
            width - width_of(left) - width_of(right) - (7 if row.nudge else 4 if self.stays else 2)
        )
        value = shorten(row.value, max(spare - cell_len(row.label), min(spare // 3, 12)))
        if row.nudge:
            right += [span(f" {arrows[0]}", "key", "less" if picked else "row")]
            right += [
                span(f" {value:>2}", role),
                span(f" {arrows[1]} ", "key", "more" if picked else "row"),
            ]
        else:
            right.append(span(f"{value}   " if self.stays else f"{value} ", role))
        label = shorten(row.label, max(width - width_of(left) - width_of(right) - 1, 4))
        return spread([*left, span(label, "strong" if picked else "text")], right, width)


def _padded(line: Line, width: int) -> Line:
    return [*line, Span(" " * (width - width_of(line)))]
