"""How long things take to watch. The screens animate to these times, and bots wait for them."""

from collections.abc import Iterable

from tactic.core.engine.events import Event

# The usual pace. Any other stretches all of these times in proportion, and 0 has no pauses.
PACE = 0.45
# Seconds.
LONGEST_BEAT, LONGEST_TURN = 1.7, 2.5
_A_CELL, _LONGEST_WALK, _A_LINE = 0.08, 0.6, 0.2
_SECONDS = {"leap": 0.6, "shift": 0.5, "attack": 0.25, "roll": 0.55, "damage": 0.5, "miss": 0.35}
_SECONDS |= {"throw": 1.2, "card": 0.9}
_EXTRA_ROUND = 0.7


def seconds(event: Event) -> float:
    if event.minor:
        return 0
    if event.type in ("move", "shove"):
        return min(_A_CELL * len(event.data["path"]), _LONGEST_WALK)
    if event.type == "round" and event.data["round"]:
        return _EXTRA_ROUND
    return _SECONDS.get(event.type, _A_LINE)


def beat(events: Iterable[Event]) -> float:
    """Return how many seconds it takes to show all the events of one command, up to a limit."""
    return min(sum(map(seconds, events)), LONGEST_BEAT)
