"""What a ruleset must provide, and the plain shapes in which it hands things to the screen."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

from tactic.core.rulebook import Rules
from tactic.core.state import Fighter, Sheet, State
from tactic.core.steps import Action, Step


@dataclass(frozen=True)
class Entry:
    """A fighter as an encounter file gives them, before a ruleset has read it."""

    name: str
    side: str
    at: int
    hidden: bool
    numbers: Mapping[str, int]
    words: Mapping[str, str]
    lists: Mapping[str, tuple[str, ...]]


@dataclass(frozen=True)
class Track:
    """A row of boxes, one character each; a space is an empty box."""

    label: str
    boxes: str
    note: str = ""


@dataclass(frozen=True)
class Pips:
    label: str
    left: int
    full: int


@dataclass(frozen=True)
class Panel:
    """One fighter at a glance. `badge` is one character for the token; "!" means trouble."""

    subtitle: str
    track: Track
    pips: tuple[Pips, ...] = ()
    lines: tuple[str, ...] = ()
    badge: str = ""


@dataclass(frozen=True)
class Reach:
    """Where a fighter could go on a fresh turn: costs for `move` and `run`, chances for `leap`."""

    steps: int
    move: Mapping[int, float]
    run: Mapping[int, float]
    leap: Mapping[int, float]


class Ruleset(ABC):
    """A game. It keeps nothing of its own: all that changes is in the State."""

    name: ClassVar[str]
    about: ClassVar[str]
    # A paragraph for somebody who has never played it.
    primer: ClassVar[str]
    # Files in data/rules; a later one overrides an earlier one.
    rule_files: ClassVar[tuple[str, ...]]
    # Every step that can be on the stack, so that saves can name them.
    steps: ClassVar[tuple[type[Step], ...]]
    # Every action of every step, for the command language and the help page.
    actions: ClassVar[tuple[Action[Any], ...]]
    # What a fighter may do at any moment, asked or not.
    interrupts: ClassVar[tuple[Action[Any], ...]] = ()

    @abstractmethod
    def enlist(self, rules: Rules, entry: Entry) -> Fighter:
        """Raises BadInput, naming the key, for what this game cannot accept."""

    @abstractmethod
    def first_step(self) -> Step: ...

    @abstractmethod
    def outward_sheet(self, rules: Rules, fighter: Fighter) -> Sheet:
        """What enemies can tell by looking, with ordinary values in place of the rest."""

    @abstractmethod
    def panel(self, state: State, fighter: Fighter, own: bool) -> Panel:
        """Unless `own`, the fighter comes with their outward sheet."""

    @abstractmethod
    def reach(self, state: State, fighter: Fighter) -> Reach: ...

    def problems(self, rules: Rules) -> Sequence[str]:
        """What is wrong with house rules whose values are each fine alone."""
        return ()

    @cached_property
    def verbs(self) -> dict[str, Action[Any]]:
        return {action.verb: action for action in (*self.interrupts, *self.actions)}
