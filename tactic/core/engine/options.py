"""What a fighter can be offered, what they answer, and what the answer would do."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from typing import Literal

from tactic.core.record import record
from tactic.core.words import as_key, percent

Takes = Literal["", "cell", "fighter", "text"]


# "turn" waits for `end`. The others are side questions, which a script may leave to their
# defaults: "reaction" belongs to an action in progress, and "choice" comes between actions.
PromptKind = Literal["turn", "choice", "reaction"]


@record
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
        return ("waive " if self.waived else "") + (
            f"{self.who}: {self.words}" if self.who else self.words
        )


@record
class Series:
    """Several commands of one fighter's, which a menu offers as one choice and one undo takes back.

    One that is `joined` finishes the fighter's last choice, and is undone with it.
    """

    commands: tuple[Command, ...]
    label: str = ""
    note: str = ""
    joined: bool = False


@record
class Option:
    """One thing that a fighter might do. It is disabled if it has a `why_not`.

    Where room is short, the `note` is cut at its first colon or comma.
    A `free` option costs no part of a turn, so it is no reason to keep a prompt waiting.
    One whose action has no key may have a `key` of its own.
    `figures` are a heading and a value each, for a menu to set in columns in place of the note.
    """

    verb: str
    choice: str = ""
    label: str = ""
    note: str = ""
    why_not: str = ""
    takes: Takes = ""
    free: bool = False
    key: str = ""
    figures: tuple[tuple[str, str], ...] = ()

    def matches(self, choice: str) -> bool:
        """Say whether a typed choice names this option.

        The means may be left out, and so may a last number: `hispo` names `hispo by rage`.
        """
        shorter = re.sub(r" (by .*|\d+)$", "", self.choice)
        # The command language reads "with" as "by", even where it is part of a name.
        as_read = self.choice.replace(" with ", " by ")
        return as_key(choice) in ("", as_key(self.choice), as_key(shorter), as_key(as_read))


@record
class Forecast:
    """Exact odds. `damage` holds the chances of 0, 1, 2... levels, misses included.

    `stun` is None in a game without stuns. `workings` give every modifier and its reason.
    `pools` are the purpose and the dice of each roll. A power's odds say whom they are `on`.
    """

    hit: float
    damage: tuple[float, ...]
    type: str
    drop: float
    stun: float | None = None
    workings: tuple[str, ...] = ()
    stun_name: str = "Stun"
    pools: tuple[tuple[str, int], ...] = ()
    on: str = ""

    @property
    def is_harmless_power(self) -> bool:
        return bool(self.on) and not self.type

    @property
    def mean(self) -> float:
        return sum(levels * chance for levels, chance in enumerate(self.damage))

    @property
    def headline(self) -> str:
        if self.is_harmless_power:
            return f"Takes hold {percent(self.hit)}"
        stun = "" if self.stun is None else f", {self.stun_name.lower()} {percent(self.stun)}"
        harm = f"{self.mean:.1f} {self.type}".strip()
        return f"Hit {percent(self.hit)}{stun}, drop {percent(self.drop)}; mean {harm}"


@record
class Peril:
    """How an action may go wrong for whoever takes it, worded to follow "to", as "fall 9 ft" is.

    It is `final` if it would put them out of the fight.
    """

    chance: float
    what: str
    final: bool = False


@record
class Preview:
    """What an action would do at one cell: a line of text, and the cells crossed or covered."""

    target: str
    text: str
    path: tuple[int, ...] = ()
    risky: bool = False
    forecast: Forecast | None = None
    peril: Peril | None = None


@record
class Light:
    """How a cell is lit: one of move, run, leap, risk, reach, range or far, and a short figure."""

    tone: str
    figure: str = ""


class Aim(ABC):
    """Where one option can go. The action that it previews resolves through the same object."""

    # No target is further away than this.
    yards: float = math.inf

    @abstractmethod
    def lights(self) -> Mapping[int, Light]:
        """Return the lit cells. Ask about single cells: listing them all may take long."""

    @abstractmethod
    def targets(self) -> list[int]:
        """List the cells worth choosing. `preview` accepts every one."""

    def each_target(self, wanted: Callable[[int], bool] | None = None) -> Iterator[int]:
        """Yield the wanted targets in order, for a caller who may need only the first few."""
        return filter(wanted, self.targets()) if wanted else iter(self.targets())

    def count_targets(self, most: int) -> int:
        """Count the targets, but stop at `most`."""
        return min(len(self.targets()), most)

    def risk(self, cell: int) -> float:
        """Rate the danger of choosing a target: 0 for none, and else from 1 up to 2 if certain."""
        return 2 if self.preview(cell).risky else 0

    def struck(self, cell: int) -> str:
        """Name the fighter whom the forecast of a cell's preview is for."""
        return self.preview(cell).target

    def defences(self, cell: int) -> Mapping[str, Forecast]:
        """Return the odds against each defence that the fighter who is struck could make.

        Under "" are the odds against none, unless the preview's own forecast is that.
        """
        return {}

    @abstractmethod
    def preview(self, cell: int) -> Preview:
        """Show what choosing a cell would do.

        Raises Refused, with the reason, for a cell that cannot be chosen.
        """
