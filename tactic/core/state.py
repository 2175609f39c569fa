"""Everything there is to know about a fight at one moment. Fighters are joined by name.

The fields of these records are the save format: see docs/architecture.md before changing one.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from tactic.core.board import Board
from tactic.core.dice import Dice
from tactic.core.rulebook import Rules
from tactic.core.sight import seen_from

if TYPE_CHECKING:
    from tactic.core.ruleset import Ruleset
    from tactic.core.steps import Step


@dataclass(frozen=True)
class Sheet:
    """What a fight does not change. The ruleset gives the keys their meaning."""

    traits: Mapping[str, int] = field(default_factory=dict)
    details: Mapping[str, str] = field(default_factory=dict)
    knows: tuple[str, ...] = ()


@dataclass(frozen=True)
class Effect:
    """Something that is true of a fighter until the end of cycle `until`; 0 means until undone."""

    name: str
    until: int = 0
    amount: int = 0
    about: str = ""


@dataclass(frozen=True)
class Fighter:
    """`conditions` are there for all to see; `notes` are the ruleset's private bookkeeping.

    `out` says why the fighter is out of the fight. One who has left the board keeps their last
    cell in `at`, and is `gone`; so is one who has a `carrier`.
    """

    name: str
    side: str
    at: int
    sheet: Sheet = field(default_factory=Sheet)
    form: str = ""
    held: str = ""
    gear: tuple[str, ...] = ()
    pools: Mapping[str, int] = field(default_factory=dict)
    wounds: Mapping[str, int] = field(default_factory=dict)
    conditions: tuple[Effect, ...] = ()
    notes: tuple[Effect, ...] = ()
    out: str = ""
    gone: bool = False
    hidden: bool = False
    carrier: str = ""
    bot: bool = False
    real_dice: bool = False
    orders: Mapping[str, str] = field(default_factory=dict)

    def has(self, condition: str) -> bool:
        return any(effect.name == condition for effect in self.conditions)

    def condition(self, name: str) -> Effect | None:
        return next((effect for effect in self.conditions if effect.name == name), None)

    def gaining(self, condition: Effect) -> "Fighter":
        return replace(self, conditions=(*self.losing(condition.name).conditions, condition))

    def losing(self, *names: str) -> "Fighter":
        kept = tuple(effect for effect in self.conditions if effect.name not in names)
        return self if kept == self.conditions else replace(self, conditions=kept)

    def note(self, name: str) -> Effect | None:
        return next((note for note in self.notes if note.name == name), None)

    def tally(self, name: str, about: str = "") -> int:
        return next((n.amount for n in self.notes if n.name == name and n.about == about), 0)

    def noting(self, note: Effect) -> "Fighter":
        others = (n for n in self.notes if (n.name, n.about) != (note.name, note.about))
        return replace(self, notes=(*others, note))

    def counting(self, name: str, more: int, until: int = 0, about: str = "") -> "Fighter":
        return self.noting(Effect(name, until, self.tally(name, about) + more, about))

    def forgetting(self, name: str) -> "Fighter":
        kept = tuple(note for note in self.notes if note.name != name)
        return self if kept == self.notes else replace(self, notes=kept)

    def spending(self, pool: str, points: int) -> "Fighter":
        if not points:
            return self
        return replace(self, pools={**self.pools, pool: max(self.pools.get(pool, 0) - points, 0)})

    def after_cycle(self, cycle: int) -> "Fighter":
        """Without the effects whose time is up."""
        conditions = tuple(e for e in self.conditions if not 0 < e.until <= cycle)
        notes = tuple(e for e in self.notes if not 0 < e.until <= cycle)
        return replace(self, conditions=conditions, notes=notes)


@dataclass(frozen=True)
class Round:
    name: str
    order: tuple[str, ...]


@dataclass(frozen=True)
class Schedule:
    """This cycle's rounds, the place reached in them, and the counts that set their order.

    `turn` is -1 before a round's first.
    """

    cycle: int = 0
    rounds: tuple[Round, ...] = ()
    round: int = 0
    turn: int = -1
    counts: Mapping[str, int] = field(default_factory=dict)

    @property
    def acting(self) -> str:
        return self.rounds[self.round].order[self.turn] if self.turn >= 0 else ""

    def still_to_act(self, name: str) -> list[int]:
        """The rounds of this cycle in which the fighter's turn has yet to start."""
        return [
            number
            for number, round in enumerate(self.rounds[self.round :], self.round)
            if name in round.order[self.turn + 1 if number == self.round else 0 :]
        ]


@dataclass(frozen=True)
class Result:
    winner: str | None
    text: str


@dataclass(frozen=True)
class Memory:
    """`runs` are where the stretches of cells that a side has seen start and stop.

    `stale` has the mark and height that it remembers for those that have changed unseen.
    """

    runs: tuple[int, ...] = ()
    stale: Mapping[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class State:
    """`fighters` is in order of entry. The last step of `stack` is the one that is waiting.

    `asked` counts the questions so far, which gives prompts their ids. An `endless` fight goes on
    with one side. `waiving` is set only while the Storyteller overrules the rules, and not saved.
    `fog` is by side, and empty without fog of war.
    """

    title: str
    ruleset: "Ruleset"
    rules: Rules
    board: Board
    fighters: Mapping[str, Fighter]
    dice: Dice
    schedule: Schedule = field(default_factory=Schedule)
    stack: tuple["Step", ...] = ()
    asked: int = 0
    result: Result | None = None
    endless: bool = False
    waiving: bool = False
    fog: Mapping[str, Memory] = field(default_factory=dict)

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(fighter.side for fighter in self.fighters.values()))

    def standing(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters.values() if not fighter.out]

    def _outlooks(self, side: str) -> list[frozenset[int]]:
        """The fallen keep watch only for a side that has nobody else."""
        members = [f for f in self.fighters.values() if f.side == side and not f.gone]
        yards = self.rules.number("fog.yards")
        eyes = [fighter for fighter in members if not fighter.out] or members
        return [seen_from(self.board, fighter.at, yards) for fighter in eyes]

    def sighted(self, side: str) -> frozenset[int]:
        """The cells that a side can see now, through fog of war."""
        return frozenset().union(*self._outlooks(side))

    def conceals(self, fighter: Fighter, side: str) -> bool:
        """Whether a fighter is hidden from a side, or lost to it in the fog."""
        if fighter.side == side or not (fighter.hidden or self.fog):
            return False
        return fighter.hidden or not any(fighter.at in cells for cells in self._outlooks(side))

    def others_seen_by(self, fighter: Fighter) -> Iterator[Fighter]:
        """Who else is on the board, as far as this fighter knows. Plans and refusals use this."""
        for other in self.fighters.values():
            unseen = (other.hidden or self.fog) and self.conceals(other, fighter.side)
            if not (other.gone or unseen or other.name == fighter.name):
                yield other

    def enemies_of(self, fighter: Fighter) -> list[Fighter]:
        return [o for o in self.others_seen_by(fighter) if o.side != fighter.side and not o.out]

    def occupant(self, cell: int) -> Fighter | None:
        return next((f for f in self.fighters.values() if f.at == cell and not f.gone), None)
