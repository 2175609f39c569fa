"""The log as people read it: one entry for each attack, with the events of the attack inside it.

The events stay as the engine told them. Only screens and plain mode fold them.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, islice

from tactic.core.engine.events import Event
from tactic.core.record import replace

_DEFENDED = {"block": "blocked", "dodge": "dodged", "parry": "parried"}
# What an attacker does just before the blow, and that the blow's own line makes plain.
_PREPARATIONS = ("willpower", "card", "spend")
# What may come between an attack and its result.
_WORKINGS = (
    *("roll", "note", "defence", "abort", "card", "spend", "willpower"),
    *("throw", "retest", "cancel", "relent"),
)
_RESULTS = ("miss", "damage", "hit", "armor")
# What shows that an attack is over, even if the seat was told of no result.
_NEW_BUSINESS = ("turn", "round", "order", "move", "leap", "end", "scene")
_CAUSE_WITHIN = 4
# So many blows alike, or more, are one line of a short log.
_FLURRY = 3


@dataclass(frozen=True, eq=False)
class Entry:
    """One line of the log. An attack's has its own `text`, and opens to its `parts`.

    `brief` says the same in less room. The attack is `pending` until it has a result.
    """

    event: Event
    text: str
    parts: tuple[Event, ...] = ()
    brief: str = ""
    pending: bool = False

    @property
    def events(self) -> tuple[Event, ...]:
        return self.parts or (self.event,)

    @property
    def wounds(self) -> bool:
        return any(event.type == "damage" and event.data["levels"] for event in self.events)

    @property
    def felled(self) -> list[str]:
        """List those whom it says are out of the fight."""
        return [event.data["who"] for event in self.events if event.data.get("out")]


def defended(defence: str) -> str:
    """Return the word for a blow that did not get past this defence, or past none."""
    return _DEFENDED.get(defence, "miss")


class _Attack:
    """An attack whose events are being gathered. A burst or a spin has no one `target`."""

    def __init__(self, event: Event, preparations: Sequence[Event]) -> None:
        self.event, self.parts = event, [*preparations, event]
        self.who, self.target = event.data.get("who"), event.data.get("target")
        self.pending = True

    def takes(self, event: Event) -> bool:
        """Take the event in if it is part of the attack, and say whether it was."""
        name = _subject(event)
        struck = name == self.target if self.target else name != self.who
        if event.type in _RESULTS:
            fits = struck and (self.pending or self._adds_to_the_wound(event))
            self.pending &= not fits
        elif event.type == "condition":
            fits = struck and bool(_condition(event))
            # A hold or a trip is all the result that some attacks have.
            self.pending &= not fits
        elif event.type in _WORKINGS:
            fits = self.pending = self.pending or self._strikes_again(event)
        else:
            fits = event.type == "traits"
        if fits:
            self.parts.append(event)
        return fits

    def outlasts(self, event: Event) -> bool:
        """Say whether more of the attack may come after an event that is no part of it."""
        if not self.target and event.type in ("move", "shove", "condition", "honor"):
            return True
        return self.pending and event.type not in _NEW_BUSINESS

    def _adds_to_the_wound(self, event: Event) -> bool:
        """Say whether harm is a further part of this blow's, as a mob's or a bullet's may be."""
        felt = any(part.type in ("damage", "armor") for part in self.parts)
        return event.type == "hit" or (felt and event.type != "miss")

    def _strikes_again(self, event: Event) -> bool:
        """Say whether the event starts a further test, or the blow at a further target."""
        if event.data.get("who") != self.who:
            return not self.target and event.type in ("card", "abort")
        return not event.minor and event.data.get("for") in ("attack", "damage")

    def _outcome(self, name: str) -> str:
        """Say in a few words what one fighter did about the attack, and what became of them."""
        own = [part for part in self.parts if _subject(part) == name]
        throws = [p for p in self.parts if p.type == "throw" and p.data.get("target") == name]
        results, defence = _results(own), _defence(own)
        if any(part.type == "relent" for part in own):
            results.insert(0, "uncontested")
        elif throws:
            results.insert(0, " to ".join(throws[-1].data["hands"]))
        elif results == ["miss"]:
            # A blow that missed by itself never came to the defence's roll.
            is_rolled = any(part.data.get("for") == "defence" for part in own)
            return defended(defence * is_rolled)
        elif defence and results:
            results.insert(0, f"past a {defence}")
        return ", ".join(results)

    def entry(self) -> Entry:
        rolls = [part.data for part in self.parts if part.type == "roll"]
        if self.pending and rolls and self.target:
            # The table's own dice are asked for one roll at a time.
            outcome = ", ".join(f"{roll['for']} rolls {roll['successes']}" for roll in rolls)
        elif self.target:
            outcome = self._outcome(self.target)
        else:
            struck = dict.fromkeys(_subject(part) for part in self.parts if part.type in _RESULTS)
            outcome = "; ".join(f"{name} {self._outcome(name)}" for name in struck)
        parts = tuple(self.parts) if len(self.parts) > 1 else ()
        if not outcome:
            return Entry(self.event, self.event.text, parts, pending=self.pending)
        return _summed_up(self.event, parts, outcome, pending=self.pending)


def _summed_up(
    attack: Event, parts: tuple[Event, ...], outcome: str, *, pending: bool = False, times: str = ""
) -> Entry:
    outcome += "..." if pending else "" if outcome.endswith("!") else "."
    who, target = attack.data.get("who"), attack.data.get("target")
    text = attack.text.removesuffix(".").partition(": ")[0] + times
    means = text.partition(f"{target} with ")[2]
    brief = f"{who} > {target}, {means}: {outcome}" if means else ""
    return Entry(attack, f"{text}: {outcome}", parts, brief, pending)


def _subject(event: Event) -> str:
    """Return the fighter whom an event befalls."""
    return str(event.data.get("target" if event.type == "miss" else "who", ""))


def _defence(events: Sequence[Event]) -> str:
    for event in events:
        if event.type in ("defence", "abort"):
            return str(event.data.get("defence", "block"))
    # A dodge with cards has a roll, and no announcement.
    return "dodge" * any(event.data.get("for") == "defence" for event in events)


def _results(events: Sequence[Event]) -> list[str]:
    """Sum up what became of one fighter: their wounds of each type, conditions, and being out."""
    wounds, types = Counter[str](), {event.type for event in events}
    for event in events:
        if event.type == "damage":
            # A game whose own line names no type of damage has no use for it.
            type = event.data["damage_type"]
            wounds[type if type in event.text else "damage"] += event.data["levels"]
    found = [f"{levels} {type}" for type, levels in wounds.items() if levels]
    if "hit" in types:
        found.append("hit")
    elif not found and types & {"armor", "damage"}:
        found.append("armor takes it" if "armor" in types else "no harm")
    elif not found and "miss" in types:
        found.append("evaded" if any(" evades " in event.text for event in events) else "miss")
    found += dict.fromkeys(_condition(event) for event in events if event.type == "condition")
    return found + [f"{event.data['out']}!" for event in events if event.data.get("out")][-1:]


def _condition(event: Event) -> str:
    """Return what an event says that its fighter now is, such as "stunned"; or else nothing."""
    name = re.escape(event.data.get("who", ""))
    found = re.fullmatch(
        rf"{name} is (?!no longer)(?:hurt: )?(\D+?)( to the end .*|,.*| by .*|[.!])", event.text
    )
    return found[1] if found else ""


def _one_order(first: Event, more: Event) -> Event:
    """Join two lists of the order of play. Each hidden fighter has one, as has each side in fog."""
    counts = list(first.data["counts"].items())
    for name, count in more.data["counts"].items():
        if name not in first.data["counts"]:
            place = next((n for n, (_, other) in enumerate(counts) if other < count), len(counts))
            counts.insert(place, (name, count))
    heading = re.split("[,:]", first.text)[0]
    text = f"{heading}: {', '.join(f'{name} ({count})' for name, count in counts)}."
    return replace(first, text=text, data={**first.data, "counts": dict(counts)})


def _alone(event: Event) -> Entry:
    if event.type == "out" and event.text.endswith("is out of the fight."):
        return Entry(event, f"{event.text[:-1]}: {event.data['out']}.")
    return Entry(event, event.text)


def _preparations(found: list["Entry | _Attack"], attack: Event) -> list[Event]:
    """Take the attacker's preparations off the end of the log, and return them."""
    taken: list[Event] = []
    while found and (last := found[-1].event).type in _PREPARATIONS:
        if last.data.get("who") != attack.data.get("who"):
            break
        taken.insert(0, found.pop().event)
    return taken


def entries(events: Iterable[Event]) -> list[Entry]:
    """Fold events into the lines of a log. Changes of turn get none."""
    found: list[Entry | _Attack] = []
    attack: _Attack | None = None
    for event in events:
        if event.type == "attack":
            if attack:
                attack.pending = False
            found.append(attack := _Attack(event, _preparations(found, event)))
            continue
        if attack and attack.takes(event):
            continue
        if attack and not attack.outlasts(event):
            attack.pending, attack = False, None
        last = found[-1].event if found else event
        if found and last.type == event.type == "order":
            found[-1] = _alone(_one_order(last, event))
        elif event.type != "turn":
            found.append(_alone(event))
    return [each if isinstance(each, Entry) else each.entry() for each in found]


def with_flurries(found: Iterable[Entry]) -> list[Entry]:
    """Join each run of like blows into one entry, since a short log would show only the last."""

    def blow(entry: Entry) -> str:
        aimed = entry.event.type == "attack" and entry.event.data.get("target")
        return entry.event.text if aimed and not entry.pending else ""

    joined: list[Entry] = []
    for text, group in groupby(found, key=blow):
        run = list(group)
        joined += [_flurry(run)] if text and len(run) >= _FLURRY else run
    return joined


def _flurry(blows: Sequence[Entry]) -> Entry:
    first, parts = blows[0].event, tuple(event for blow in blows for event in blow.events)
    results = _results([part for part in parts if _subject(part) == first.data["target"]])
    outcome = ", ".join(results) or "no harm"
    return _summed_up(first, parts, outcome, times=f" {len(blows)} times")


def cause_of(found: Sequence[Entry], number: int) -> list[int]:
    """List the earlier entry, if any, that says where a bare wound came from, as a fall does."""
    event = found[number].event
    if event.type != "damage":
        return []
    earlier = (n for n in reversed(range(number)) if found[n].event.type != "roll")
    for place in islice(earlier, _CAUSE_WITHIN):
        if event.data["who"] in found[place].text and found[place].event.type != "damage":
            return [place]
    return []
