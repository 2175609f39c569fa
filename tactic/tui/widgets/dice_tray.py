"""Dice as they lie on the table. Marks tell them apart, so that colour is not the only sign."""

from collections.abc import Sequence

from tactic.core.engine.events import Event
from tactic.core.record import record
from tactic.tui.widgets.lines import Line, Span, shorten

TUMBLING, LANDED, CANCELLED = range(3)
_A_DIE = 5


@record
class Throw:
    roll: Event
    phase: int


def dice(roll: Event, phase: int = CANCELLED, action: str = "") -> list[Span]:
    """Lay out a roll's dice. A success is [7], and one that a 1 has cancelled is x7x."""
    faces = sorted(roll.data.get("dice", ()), reverse=True)
    if phase == TUMBLING:
        return [Span(f" {(face * 7 + n) % 10 + 1:>2} ", "dim") for n, face in enumerate(faces)]
    hits = sum(face >= roll.data["difficulty"] and face > 1 for face in faces)
    kept = hits - roll.data.get("cancelled", 0) * (phase == CANCELLED)

    def die(place: int, face: int) -> Span:
        if place < hits:
            marks, role = ("[]", "good") if place < kept else ("xx", "warn")
            return Span(f"{marks[0]}{face:>2}{marks[1]}", role, action, picked=place < kept)
        return Span(f" {face:>2} ", "bad" if face == 1 else "dim", action)

    return [die(place, face) for place, face in enumerate(faces)]


def in_rows(spans: Sequence[Span], width: int, indent: str = " ") -> list[Line]:
    across = max((width - len(indent)) // _A_DIE, 1)
    rows = (spans[start : start + across] for start in range(0, len(spans), across))
    return [[Span(indent), *(s for die in row for s in (die, Span(" ")))] for row in rows]


def tray(throws: Sequence[Throw], width: int, height: int) -> list[Line]:
    """Lay out the latest roll, which is always shown, and those before it if there is room."""
    lines: list[Line] = []
    for throw in reversed(throws):
        roll = throw.roll
        said = roll.text if throw.phase else roll.text.rpartition(":")[0] + "..."
        shown = [
            [Span(shorten(f" {said}", width), "strong")],
            *in_rows(dice(roll, throw.phase), width),
        ]
        if lines and len(lines) + len(shown) > height:
            break
        lines[:0] = shown[:height]
    return lines
