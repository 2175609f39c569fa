"""Questions and answers. One prompt drives the menus, typed commands, bots and validation."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from tactic.core.words import as_key, percent

Takes = Literal["", "cell", "fighter", "text"]

# "turn" waits for `end`. The others are side questions, which a script may leave to their
# defaults: "reaction" belongs to an action in progress, and "choice" comes between actions.
PromptKind = Literal["turn", "choice", "reaction"]


@dataclass(frozen=True)
class Command:
    """`who` is empty for the Storyteller. `target` is a cell's name, a fighter's, or text.

    With a `prompt` id, the command is refused once that prompt has passed. A `waived` one
    has the Storyteller's leave to break the rules.
    """

    who: str
    verb: str
    choice: str = ""
    target: str = ""
    prompt: str = ""
    waived: bool = False

    @property
    def words(self) -> str:
        joint = " with " if self.target and self.choice else " "
        return f"{self.verb} {self.target}".rstrip() + (joint + self.choice if self.choice else "")

    def __str__(self) -> str:
        return "waive " * self.waived + (f"{self.who}: {self.words}" if self.who else self.words)


@dataclass(frozen=True)
class Option:
    """One thing that a fighter might do. It is disabled if it has a `why_not`.

    Where room is short, the `note` is cut at its first colon or comma.
    A `free` option costs no part of a turn, so it is no reason to keep a prompt waiting.
    """

    verb: str
    choice: str = ""
    label: str = ""
    note: str = ""
    why_not: str = ""
    takes: Takes = ""
    free: bool = False

    def matches(self, choice: str) -> bool:
        """The means may be left out: `hispo` names `hispo by rage`."""
        return as_key(choice) in ("", as_key(self.choice), as_key(self.choice.partition(" by ")[0]))


@dataclass(frozen=True)
class Prompt:
    """A standing order on its `topic` answers it: "never" by default, and "always" as given here.

    If that answer is `costless`, it is the only sensible one.
    """

    id: str
    who: str
    kind: PromptKind
    text: str
    options: tuple[Option, ...]
    default: Command
    tip: str = ""
    waived: bool = False
    topic: str = ""
    always: Command | None = None
    costless: bool = False

    def enabled(self, verb: str = "") -> list[Option]:
        return [o for o in self.options if not o.why_not and verb in ("", o.verb)]

    def offers(self, verb: str, choice: str = "") -> bool:
        return any(option.verb == verb and option.matches(choice) for option in self.options)

    def answer(self, option: Option, target: str = "") -> Command:
        return Command(self.who, option.verb, option.choice, target, self.id, self.waived)

    @property
    def routine(self) -> bool:
        """There is nothing to decide, so a screen takes the default without asking."""
        return all(o.free or self.answer(o) == self.default for o in self.enabled())


@dataclass(frozen=True)
class Forecast:
    """Exact odds. `damage` holds the chances of 0, 1, 2... levels, misses included.

    `stun` is None in a game without stuns. `workings` give every modifier and its reason.
    """

    hit: float
    damage: tuple[float, ...]
    type: str
    drop: float
    stun: float | None = None
    workings: tuple[str, ...] = ()

    @property
    def mean(self) -> float:
        return sum(levels * chance for levels, chance in enumerate(self.damage))

    @property
    def headline(self) -> str:
        stun = "" if self.stun is None else f", stun {percent(self.stun)}"
        harm = f"{self.mean:.1f} {self.type}".strip()
        return f"Hit {percent(self.hit)}{stun}, drop {percent(self.drop)}; mean {harm}"


@dataclass(frozen=True)
class Preview:
    """What an action would do at one cell: a line of text, and the cells on the way."""

    target: str
    text: str
    path: tuple[int, ...] = ()
    risky: bool = False
    forecast: Forecast | None = None


@dataclass(frozen=True)
class Light:
    """How a cell is lit: one of move, run, leap, risk, reach, range or far, and a short figure."""

    tone: str
    figure: str = ""


class Aim(ABC):
    """Where one option can go. The action that it previews resolves through the same object."""

    # No target is further away than this.
    yards: float = math.inf

    @abstractmethod
    def lights(self) -> Mapping[int, Light]: ...

    @abstractmethod
    def targets(self) -> list[int]:
        """The cells worth choosing. `preview` accepts every one."""

    @abstractmethod
    def preview(self, cell: int) -> Preview:
        """Raises Refused, with the reason, for a cell that will not do."""
