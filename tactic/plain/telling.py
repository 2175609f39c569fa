"""Telling the story: a scene as it opens, its goals, and the events of the log."""

from collections.abc import Iterable, Sequence

from tactic.core.engine.events import Event
from tactic.core.engine.state import Fighter
from tactic.core.engine.view import View
from tactic.core.record import replace
from tactic.plain import looking
from tactic.seat.goals import goal_text, goals_of, still_to_come, zones_of
from tactic.seat.log_entries import Entry, entries


def scene_opening(view: View, me: Fighter | None, advice: str = "") -> list[str]:
    grid = view.known.board.grid
    last = grid.name(grid.width * grid.height - 1)
    size = f"The map is {grid.shape} cells, A1 to {last}. {advice}".strip()
    return [size, *looking.roll_call(view, me), *goals(view)]


def goals(view: View) -> list[str]:
    """List the goals that the seat knows of, and then where their zones are."""
    state, known = view.known, goals_of(view)
    lines = [
        f"{'Secret goal' if goal.secret else 'Goal'} of {goal.side}: {goal_text(state, goal)}."
        for goal in known
    ]
    places = {goal.place for goal in known}
    return lines + [f"Zone {zone}: {cells}." for zone, cells in zones_of(state) if zone in places]


def plans(view: View) -> list[str]:
    """List the arrivals and events that are still to come, of which only the Storyteller knows."""
    return [f"{when}: {what}" for when, what in still_to_come(view.known)]


def story(events: Iterable[Event]) -> list[Entry]:
    """Return the entries of the log that are worth telling, which minor ones are not."""
    return [entry for entry in entries(events) if not entry.event.minor]


class Teller:
    """Tells the news as it comes. An attack's events may come with several commands."""

    def __init__(self) -> None:
        self._attack: tuple[Event, ...] = ()
        self._told = ""

    def lines(self, news: Sequence[Event], *, more_follows: bool = False) -> list[str]:
        """Return the lines to tell. If `more_follows` at once, an attack waits for its result."""
        found = story([*self._attack, *news])
        pending = next((entry for entry in found if entry.pending), None)
        lines = [
            entry.text
            for entry in found
            if not (entry.pending and more_follows)
            and not (self._attack and entry is found[0] and entry.text == self._told)
        ]
        self._attack = pending.events if pending else ()
        self._told = pending.text if pending and not more_follows else self._told * bool(pending)
        return lines


def in_full(entry: Entry) -> list[str]:
    """Tell an entry, and then the parts of an attack, each with its dice and modifiers."""
    parts = [_with_dice(part) for part in entry.parts if part is not entry.event]
    return [entry.text, *parts] if parts else [_with_dice(replace(entry.event, text=entry.text))]


def _with_dice(event: Event) -> str:
    faces = " ".join(map(str, event.data.get("dice", ())))
    parts = (event.text, f"Dice: {faces}" if faces else "", *event.workings)
    return " ".join(f"{part.rstrip('.')}." for part in parts if part)
