"""What has just happened, in words for a caption."""

from collections.abc import Iterable

from tactic.core.engine.events import Event

# What is worth saying in a caption.
_NEWS = (
    "move",
    "leap",
    "fall",
    "shift",
    "extra",
    "attack",
    "miss",
    "damage",
    "condition",
    "heal",
    "stance",
    "willpower",
    "throw",
    "retest",
    "cancel",
    "mob",
    "target",
    "card",
    "combo",
    "honor",
    "abort",
    "shove",
    "out",
    "end",
)


def news(events: Iterable[Event]) -> list[str]:
    told = [event for event in events if event.type in _NEWS and not event.minor]
    # Whoever falls off the map is out, and "is unharmed" beside that reads as a mistake.
    gone = {event.data.get("who") for event in told if event.type == "out"}
    return [
        _plainly(event)
        for event in told
        if event.type != "damage" or event.data["levels"] or event.data["who"] not in gone
    ]


def _plainly(event: Event) -> str:
    """Return an event's text without a cycle's number or a health level's name.

    Those would need explaining too.
    """
    if event.type == "condition" and " to the end of " in event.text:
        return event.text.partition(" to the end of ")[0] + "."
    if event.type not in ("damage", "heal") or ":" not in event.text:
        return event.text
    said = event.text.partition(":")[0]
    wounds = " wound" + ("s" if event.data["levels"] > 1 else "") if " takes " in said else ""
    return said + wounds + (", and is out of the fight!" if event.data.get("out") else ".")
