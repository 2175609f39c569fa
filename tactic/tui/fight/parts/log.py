"""The log. An attack is one line, which opens to its rolls, as a roll does to its dice."""

import asyncio
from collections.abc import Callable, Iterable, Sequence

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from tactic.core.engine.events import Event
from tactic.core.engine.state import Fighter
from tactic.core.errors import BadInput
from tactic.seat.log_entries import Entry, cause_of, entries, with_flurries
from tactic.seat.prospects import Prospect
from tactic.tui.style.look import BAR, Look
from tactic.tui.widgets.dice_tray import Throw, dice, in_rows, tray
from tactic.tui.widgets.lines import Line, Lines, Pressed, Span, key_of, wrap
from tactic.tui.widgets.odds import table

_ROLES = {
    "round": "key",
    "end": "key",
    "roll": "dim",
    "order": "dim",
    "initiative": "dim",
    "out": "bad",
    "forecast": "key",
    "attack": "strong",
    "fall": "warn",
    "condition": "warn",
    "reveal": "warn",
    "heal": "good",
    "ruling": "leap",
    "sight": "warn",
    "chat": "water",
    "whisper": "leap",
    "ping": "water",
    "table": "dim",
    "scene": "key",
    "narration": "gain",
    "arrival": "warn",
}
# What marks these out where there is no colour.
_FRAMES = {"scene": "== {} ==", "narration": "~ {}", "arrival": "> {}"}
# The short log folds its events afresh after each command, so it takes only so many.
_RECENT_EVENTS = 1000


class Outline:
    """The entries of a log, with the parts of each opened attack listed after it."""

    def __init__(self, found: Iterable[Entry] = ()) -> None:
        self.rows = list(found)
        self._opened: set[Entry] = set()
        self._inner: set[Entry] = set()

    def toggle(self, number: int) -> int:
        """Open or close a row, and return the number of the last row that then belongs to it."""
        entry = self.rows[number]
        self._opened ^= {entry}
        parts = [Entry(part, part.text) for part in entry.parts if part is not entry.event]
        if entry not in self._opened:
            del self.rows[number + 1 : number + 1 + len(parts)]
            return number
        self.rows[number + 1 : number + 1] = parts
        self._opened.update(parts)
        self._inner.update(parts)
        return number + len(parts)

    def is_open(self, number: int) -> bool:
        return self.rows[number] in self._opened

    def lines(self, number: int, width: int, *, picked: bool = False) -> list[Line]:
        entry, opened = self.rows[number], self.is_open(number)
        event, indent = entry.event, "  " * (entry in self._inner)
        role = "bad" if entry.wounds else _ROLES.get(event.type, "text")
        opens = bool(entry.parts or event.workings) or "dice" in event.data
        action = f"event {number}" if opens else ""
        sign = ("-" if opened else "+") if opens else " "
        words, room = _FRAMES.get(event.type, "{}").format(entry.text), width - len(indent) - 1
        if entry.brief and cell_len(entry.brief) <= room < cell_len(words):
            words = entry.brief
        lines: list[Line] = [
            [Span(indent + (" " if row else sign), "off", action), Span(text, role, action, picked)]
            for row, text in enumerate(wrap(words, room, "  "))
        ]
        if opened:
            lines += in_rows(dice(event, action=action), width, f"{indent}   ")
            for working in event.workings:
                lines += (
                    [Span(f"{indent}   {text}", "dim", action)]
                    for text in wrap(working, room - 2, "  ")
                )
        return lines


class RecentLog(Lines):
    """The end of the log, under the board. The wheel goes back through it.

    The line that put somebody out stays at its top until the next round is over, and comes back
    while the cursor is on them.
    """

    def __init__(self, look: Look) -> None:
        super().__init__(look, "log")
        self.events: Sequence[Event] = ()
        self.forecast: Prospect | None = None
        self.throws: Sequence[Throw] = ()
        self._outline, self._pointed = Outline(), ""
        self._footnote: Sequence[Line] = ()
        # The first row on show, unless the log is following its end.
        self._first: int | None = None

    def follow(self, events: Sequence[Event]) -> None:
        if events is not self.events and events != self.events:
            self.events, self._first = events, None
            found = entries(events[-_RECENT_EVENTS:])
            self._outline = Outline(with_flurries(each for each in found if not each.event.minor))
            self.redraw()

    def explain(
        self,
        forecast: Prospect | None,
        throws: Sequence[Throw] = (),
        pointed: Fighter | None = None,
        footnote: Sequence[Line] = (),
    ) -> None:
        """Show the dice or an attack's odds in place of the log, or else a note at its foot."""
        shown = forecast, throws, pointed.name if pointed and pointed.out else "", footnote
        if shown != (self.forecast, self.throws, self._pointed, self._footnote):
            self.forecast, self.throws, self._pointed, self._footnote = shown
            self.redraw()

    def _lines_of(self, numbers: Iterable[int]) -> list[Line]:
        return [line for n in numbers for line in self._outline.lines(n, self.size.width)]

    def _fitting(self, height: int) -> int:
        """Return the first of the last rows, which fill so many lines. It may not fit whole."""
        number = len(self._outline.rows)
        while number and height > 0:
            number -= 1
            height -= len(self._lines_of([number]))
        return number

    def _kept(self) -> list[int]:
        """List the rows that say why the fighter pointed at is out, or else the latest to fall."""
        rows, rounds, healed = self._outline.rows, 0, set[str]()
        for number in reversed(range(len(rows))):
            event = rows[number].event
            if event.type == "heal":
                healed.add(event.data["who"])
            felled = rows[number].felled
            if self._pointed in felled or (set(felled) - healed and not self._pointed):
                return [*cause_of(rows, number), number]
            rounds += event.type == "round"
            if rounds > 1 and not self._pointed:
                break
        return []

    def redraw(self) -> None:
        height, end = self.size.height, len(self._outline.rows)
        if self.throws:
            self.show(tray(self.throws, *self.size))
        elif self.forecast:
            self.show(table(self.forecast, *self.size))
        elif self._first is not None:
            self.show(self._lines_of(range(self._first, min(self._first + height, end)))[:height])
        else:
            height = max(height - len(self._footnote), 2)
            lines = self._lines_of(range(self._fitting(height), end))[-height:]
            kept = self._lines_of(self._kept())[-(height // 2) :]
            if any(line not in lines for line in kept):
                lines = [*kept, *[line for line in lines if line not in kept][len(kept) - height :]]
            self.show([*lines, *self._footnote])

    def slide(self, rows: int) -> None:
        last = self._fitting(self.size.height)
        first = max((last if self._first is None else self._first) + rows // 2, 0)
        self._first = first if first < last or (first == last and rows > 0) else None
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def on_pressed(self, message: Pressed) -> None:
        action, _, number = message.action.partition(" ")
        if action == "event" and not message.hover and int(number) < len(self._outline.rows):
            self._outline.toggle(int(number))
            # An opened row goes first, so that what it opens to has the rest of a short log.
            self._first = int(number) if self._outline.is_open(int(number)) else None
            self.redraw()


class _Page(Lines):
    """The wheel goes by rows, since only those on show are ever laid out."""

    def __init__(self, look: Look, scroll: Callable[[int], None]) -> None:
        super().__init__(look, "page")
        self._scroll = scroll

    def slide(self, rows: int) -> None:
        self._scroll(rows)


class LogScreen(Screen[None], inherit_bindings=False):
    DEFAULT_CSS = "LogScreen #page { height: 1fr; } LogScreen #bar { height: 1; }"

    def __init__(
        self,
        look: Look,
        events: Sequence[Event],
        earlier: Callable[[], list[Event]] = list,
        forecast: Prospect | None = None,
    ) -> None:
        """Set up the log. `earlier` reads the scenes before `events`, which may take a while.

        The workings of a `forecast` come after the last line.
        """
        super().__init__()
        self.keys, self._earlier = look.keys, earlier
        self.outline = Outline(entries(events))
        self.rows = self.outline.rows
        if forecast:
            title = f"Forecast. {forecast.title}. {forecast.rows[forecast.lead].label}:"
            self.rows.append(Entry(Event("forecast", title, workings=forecast.workings), title))
            self.outline.toggle(len(self.rows) - 1)
        # The first row on show, and the highlighted one.
        self.top, self.picked = 0, len(self.rows) - 1
        self.trouble = ""
        self.page, self.bar = _Page(look, self._scroll), Lines(look, "bar", BAR)

    def compose(self) -> ComposeResult:
        yield from (self.page, self.bar)

    def on_mount(self) -> None:
        self.run_worker(self._read_earlier, group="log")  # type: ignore[arg-type]

    async def _read_earlier(self) -> None:
        try:
            earlier = await asyncio.to_thread(lambda: entries(self._earlier()))
        except BadInput:
            # The error names the save's path, which is not for guests.
            earlier, self.trouble = [], "   The earlier scenes are damaged in the save."
        self.rows[:0], more = earlier, len(earlier)
        self.top, self.picked = self.top and self.top + more, self.picked + more
        self.redraw()

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    def _lines_of(self, number: int) -> list[Line]:
        return self.outline.lines(number, self.size.width, picked=number == self.picked)

    def _first_with(self, last: int) -> int:
        """Return the earliest row that can start a page on which `last` is whole."""
        room = self.page.size.height
        for number in range(last, -1, -1):
            room -= len(self._lines_of(number))
            if room < 0:
                return min(number + 1, last)
        return 0

    def _scroll(self, rows: int) -> None:
        self.top = min(max(self.top + rows, 0), self._first_with(len(self.rows) - 1))
        self._show_page()

    def _show_page(self) -> None:
        numbers = range(self.top, min(self.top + self.page.size.height, len(self.rows)))
        self.page.show(line for number in numbers for line in self._lines_of(number))

    def _toggle(self) -> None:
        if self.rows:
            self.top = max(self.top, self._first_with(self.outline.toggle(self.picked)))

    def redraw(self) -> None:
        if not self.page.size.height:
            return
        self.top = max(min(self.top, self.picked), self._first_with(self.picked))
        self._scroll(0)
        hint = self.trouble or "   Arrows scroll.   Enter opens a line with + to its dice."
        self.bar.show(
            [[Span(" Esc", "key", "back"), Span(" Back", "dim", "back"), Span(hint, "dim")]]
        )

    def on_key(self, event: events.Key) -> None:
        page, everything = self.size.height - 2, len(self.rows)
        moves = {"up": -1, "down": 1, "pageup": -page, "pagedown": page}
        moves |= {"home": -everything, "end": everything}
        key = self.keys.meaning(key_of(event)) or event.key * (event.key == "end")
        if key in ("escape", "q", "v") and self.is_current:
            self.dismiss()
        elif key in ("enter", " "):
            self._toggle()
        self.picked = min(max(self.picked + moves.get(key, 0), 0), everything - 1)
        self.redraw()

    def on_pressed(self, message: Pressed) -> None:
        if message.hover or not self.is_current:
            return
        if message.action == "back":
            self.dismiss()
        else:
            self.picked = int(message.action.split()[1])
            self._toggle()
            self.redraw()
