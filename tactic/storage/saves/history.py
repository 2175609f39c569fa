"""All that has happened at a table: its moments, what can be redone, and its chat."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from tactic.core.engine.events import Event
from tactic.core.engine.options import Command
from tactic.core.engine.state import State
from tactic.core.record import record
from tactic.storage.saves.stored import Stored


@record
class Moment:
    """A command, what it led to, and the state after it. Undo passes over `automatic` ones."""

    state: State
    events: tuple[Event, ...]
    command: Command | None = None
    automatic: bool = False


def scene_start(past: Sequence[Moment]) -> int:
    """Return the index of the first moment of the present scene."""
    number = past[-1].state.scene.number
    return bisect_left(past, number, key=lambda moment: moment.state.scene.number)


@record
class Said:
    """A line of chat, after so many `moments`. Some seats may not know who its speaker is."""

    moments: int
    speaker: str
    words: str
    unknown_to: tuple[str, ...] = ()

    def heard_by(self, seat: str = "") -> Event:
        speaker = "Somebody" if seat in self.unknown_to else self.speaker
        return Event("chat", f"{speaker}: {self.words}")


@dataclass
class History:
    """`past` starts with the fight's first moment. The next to be redone is the last `undone`.

    `players` are the sides that get seats at a shared table, and `table` names its invitations.
    Of a long chronicle, only the last scenes may have been read. Then `stored` has the rest.
    """

    past: list[Moment]
    undone: list[Moment] = field(default_factory=list)
    play_as: str | None = None
    players: tuple[str, ...] = ()
    table: str = ""
    talk: list[Said] = field(default_factory=list)
    stored: Stored | None = field(default=None, repr=False, compare=False)

    @property
    def unread(self) -> bool:
        """Say whether there are earlier scenes than those in `past`."""
        return self.stored is not None

    def talk_by_moments(self) -> dict[int, list[Event]]:
        """Return the chat, by the number of moments that came before it."""
        talk: dict[int, list[Event]] = {}
        for said in self.talk:
            talk.setdefault(said.moments, []).append(said.heard_by())
        return talk

    def story(self, since: int = 0) -> Iterator[Event]:
        """Yield the events from the moment at index `since` on, with the chat in its places."""
        talk = self.talk_by_moments()
        for count, moment in enumerate(self.past[since:], since + 1):
            yield from (*moment.events, *talk.get(count, ()))

    def add(self, moment: Moment) -> None:
        self.past.append(moment)
        self.undone.clear()

    def step(self, moments: int) -> None:
        """Undo if negative, redo if positive."""
        if not -len(self.past) < moments <= len(self.undone):
            raise ValueError("there is not that much to undo or redo")
        source, sink = (self.undone, self.past) if moments > 0 else (self.past, self.undone)
        sink.extend(source.pop() for _ in range(abs(moments)))
        if self.talk and self.talk[-1].moments > len(self.past):
            self.talk = [replace(s, moments=min(s.moments, len(self.past))) for s in self.talk]
