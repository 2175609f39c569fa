"""Which sides are there to see each event."""

from collections.abc import Iterable, Sequence

from tactic.core.events import Event
from tactic.core.record import replace
from tactic.core.state import State


def witnessed(before: State, state: State, events: Sequence[Event]) -> list[Event]:
    """The events, each with the sides that saw it, and then who came into sight or left it."""
    if not state.fog:
        return list(events)
    told = [
        replace(event, witnesses=_witnesses(before, state, event))
        if event.witnesses is None
        else event
        for event in events
    ]
    # Sightings follow from the command itself, and not from the turns that start after it.
    place = next((n for n, e in enumerate(told) if e.type in ("round", "turn")), len(told))
    return [*told[:place], *_sightings(before, state), *told[place:]]


def _witnesses(before: State, state: State, event: Event) -> tuple[str, ...] | None:
    data, everybody = event.data, {**before.fighters, **state.fighters}
    involved = [everybody[data[key]] for key in ("who", "target") if data.get(key) in everybody]
    places = [data[key] for key in ("at", "to") if key in data]
    names = (*data.get("path", ()), *data.get("line", ()), *places)
    cells = {*map(state.board.grid.cell, names), *(fighter.at for fighter in involved)}
    if not cells:
        return None
    theirs = {fighter.side for fighter in involved}
    return tuple(side for side in state.sides if side in theirs or cells <= state.sighted(side))


def _sightings(before: State, state: State) -> Iterable[Event]:
    for side in state.sides if before.fog else ():
        for name, now in state.fighters.items():
            was = before.fighters.get(name)
            if was is None or now.hidden or was.hidden or now.gone or now.out:
                continue
            cell, lost = state.board.grid.name(now.at), state.conceals(now, side)
            if lost != before.conceals(was, side):
                text = f"{name} is lost to sight" if lost else f"{name} comes into sight at {cell}"
                data = {"who": name, "side": side, "at": None if lost else cell}
                yield Event("sight", f"{text} ({side}).", data, witnesses=(side,))
