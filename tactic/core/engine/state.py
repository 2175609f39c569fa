"""Everything there is to know about a fight at one moment. Fighters are joined by name.

The fields of these records are the save format: see docs/architecture.md before changing one.
"""

from collections.abc import Mapping, Sequence
from dataclasses import field
from functools import lru_cache
from typing import Any, ClassVar, Protocol

from tactic.core.board.board import Board
from tactic.core.board.cell_bits import cells_of
from tactic.core.board.field_of_view import seen_from
from tactic.core.dice import Dice
from tactic.core.engine.scene import PLAIN, Scene
from tactic.core.record import Memo, keep, record, replace
from tactic.core.rulebook import Rules


class NamedRuleset(Protocol):
    """The little that a state knows of its game. `ruleset_of` gives the whole `Ruleset`."""

    name: ClassVar[str]
    cycle_name: ClassVar[str]

    @property
    def verbs(self) -> Mapping[str, Any]: ...

    def forbidden(self, state: "State", fighter: "Fighter", action: Any) -> str: ...


@record
class Sheet:
    """What a fight does not change. The ruleset gives the keys their meaning."""

    traits: Mapping[str, int] = field(default_factory=dict)
    details: Mapping[str, str] = field(default_factory=dict)
    knows: tuple[str, ...] = ()
    specialties: tuple[str, ...] = ()
    # The weapons that are part of the body, such as an animal's jaws.
    innate: tuple[str, ...] = ()
    outward: Any = field(default=None, init=False, repr=False, compare=False)


@record
class Status:
    """Something that is true of a fighter until the end of cycle `until`; 0 means until undone.

    It may be a `power` in force. `source` is who gave it, and it `ends_on` an event, if given.
    A `secret` condition is known only to its bearer's side.
    """

    name: str
    until: int = 0
    amount: int = 0
    about: str = ""
    power: str = ""
    source: str = ""
    ends_on: str = ""
    secret: bool = False


# The detail of a sheet that holds what its enemies wrongly take it for.
GUISE = "appears_as"
# The detail that marks a sheet as only what an enemy takes it to be.
GUESSED = "guessed"
# The detail that names the figure which stands for the fighter on the board.
FIGURE = "figure"
BOOKKEEPING: set[str] = set()
# The notes of what anybody who watched the fight would know: by name, or name and subject.
EVIDENT: set[str | tuple[str, str]] = set()


def bookkeeping(note: str, *, evident: bool = False) -> str:
    """Declare a note that no remembered function reads, so that it does not split caches."""
    BOOKKEEPING.add(note)
    if evident:
        EVIDENT.add(note)
    return note


@record
class Delayed:
    """Harm that a fighter has yet to feel, because others are acting at the same time.

    `what` is a type of damage, a condition or the like. It comes `by` a fighter, or from a `cell`.
    """

    what: str
    amount: int = 0
    by: str = ""
    cell: int = 0
    past_armor: bool = False


@record
class Zone:
    """Cells that give a `condition`, with an `amount`, to those whom the zone `hits`.

    An aura follows its owner, and covers so many yards around them.
    """

    condition: str
    cells: tuple[int, ...]
    until: int
    owner: str
    side: str
    hits: str
    amount: int = 0
    aura: int | None = None


@record
class Fighter:
    """`conditions` are there for all to see; `notes` are the ruleset's private bookkeeping.

    `out` says why the fighter is out of the fight. One who has left the board keeps their last
    cell in `at`, and is `gone`; so is one who has a `carrier`. In a game with `facing`, it is in
    degrees anticlockwise from east.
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
    conditions: tuple[Status, ...] = ()
    notes: tuple[Status, ...] = ()
    out: str = ""
    gone: bool = False
    hidden: bool = False
    carrier: str = ""
    bot: bool = False
    real_dice: bool = False
    orders: Mapping[str, str] = field(default_factory=dict)
    facing: int | None = None
    delayed: tuple[Delayed, ...] = ()
    # The passive powers that enemies have seen at work.
    shown: tuple[str, ...] = ()
    # The conditions whose end will have consequences, as they last were.
    watched: tuple[Status, ...] = ()
    # The names that they had before the Storyteller renamed them.
    former_names: tuple[str, ...] = ()
    # Only on a copy that is made for working out numbers: what its formulas ask about the moment.
    circumstances: Any = field(
        default=None, init=False, repr=False, compare=False, metadata={"copied": True}
    )
    # Not saved: what the ruleset, and the view, have worked out from the rest.
    cache: Any = field(default=None, init=False, repr=False, compare=False)
    outward: Any = field(default=None, init=False, repr=False, compare=False)

    # These are plain loops since they run more than anything else in a simulation.
    def has(self, condition: str) -> bool:
        return self.condition(condition) is not None if self.conditions else False

    def condition(self, name: str) -> Status | None:
        for status in self.conditions:
            if status.name == name:
                return status
        return None

    def note(self, name: str) -> Status | None:
        for note in self.notes:
            if note.name == name:
                return note
        return None

    def tally(self, name: str, about: str = "") -> int:
        for note in self.notes:
            if note.name == name and note.about == about:
                return note.amount
        return 0

    def gaining(self, condition: Status) -> "Fighter":
        return replace(self, conditions=(*self.losing(condition.name).conditions, condition))

    def losing(self, *names: str) -> "Fighter":
        for status in self.conditions:
            if status.name in names:
                kept = [each for each in self.conditions if each.name not in names]
                return replace(self, conditions=tuple(kept))
        return self

    def noting(self, note: Status) -> "Fighter":
        others = [n for n in self.notes if n.name != note.name or n.about != note.about]
        noted = replace(self, notes=(*others, note))
        return self._alike(noted, note.name in EVIDENT) if note.name in BOOKKEEPING else noted

    def counting(self, name: str, more: int, until: int = 0, about: str = "") -> "Fighter":
        return self.noting(Status(name, until, self.tally(name, about) + more, about))

    def forgetting(self, name: str) -> "Fighter":
        if self.note(name) is None:
            return self
        return self.without_notes([note for note in self.notes if note.name == name])

    def without_notes(self, gone: Sequence[Status]) -> "Fighter":
        """Return the fighter without these, which must be the very ones among their notes."""
        kept = list(self.notes)
        for note in gone:
            kept = [each for each in kept if each is not note]
        changed = replace(self, notes=tuple(kept))
        shows = False
        for note in gone:
            if note.name not in BOOKKEEPING:
                return changed
            shows = shows or note.name in EVIDENT
        return self._alike(changed, shows)

    def _alike(self, changed: "Fighter", shows: bool = False) -> "Fighter":
        """Give this fighter's cached results to a changed copy, and return the copy.

        The copy must differ in nothing that those results were worked out from. If the change
        `shows`, enemies have to take a new look.
        """
        keep(changed, "cache", self.cache)
        keep(changed, "outward", None if shows else self.outward)
        return changed

    def spending(self, pool: str, points: int) -> "Fighter":
        if not points:
            return self
        left = max(self.pools.get(pool, 0) - points, 0)
        return self._alike(replace(self, pools={**self.pools, pool: left}))

    def after_cycle(self, cycle: int) -> "Fighter":
        """Return the fighter without the statuses whose time is up."""
        lapsed = [note for note in self.notes if 0 < note.until <= cycle]
        after = self.without_notes(lapsed) if lapsed else self
        conditions = [status for status in self.conditions if not 0 < status.until <= cycle]
        if len(conditions) == len(self.conditions):
            return after
        return replace(after, conditions=tuple(conditions))


@record
class Round:
    name: str
    order: tuple[str, ...]


@record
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
        """List the rounds of this cycle in which the fighter's turn has yet to start."""
        return [
            number
            for number, round in enumerate(self.rounds[self.round :], self.round)
            if name in round.order[self.turn + 1 if number == self.round else 0 :]
        ]


@record
class Result:
    winner: str | None
    text: str


@record
class Memory:
    """`runs` are where the stretches of cells that a side has seen start and stop.

    `stale` has the mark and height that it remembers for those that have changed unseen.
    """

    runs: tuple[int, ...] = ()
    stale: Mapping[int, str] = field(default_factory=dict)


@record
class Ban:
    """A verb that a study forbids to a side, or only one `choice` of it. Everybody knows of it."""

    side: str
    verb: str
    choice: str = ""

    def __str__(self) -> str:
        return f"{self.side}={self.verb} {self.choice}".rstrip()


# What each side saw in the last few states. On the states, it would fill a long fight's history.
_SIGHTS: Memo[tuple[int, str], tuple[list[object], int]] = Memo(64)


@lru_cache(maxsize=16)
def _cell_set(bits: int) -> frozenset[int]:
    return frozenset(cells_of(bits))


@record
class State:
    """`fighters` is in order of entry. `stack` holds `Step` records, and the last one waits.

    `asked` counts the questions so far, which gives prompts their ids. An `endless` fight goes on
    with one side. `waiving` is set only while the Storyteller overrules the rules, and not saved.
    `fog` is by side, and empty without fog of war.
    """

    title: str
    ruleset: NamedRuleset
    rules: Rules
    board: Board
    fighters: Mapping[str, Fighter]
    dice: Dice
    schedule: Schedule = field(default_factory=Schedule)
    stack: tuple[Any, ...] = ()
    asked: int = 0
    result: Result | None = None
    endless: bool = False
    waiving: bool = False
    fog: Mapping[str, Memory] = field(default_factory=dict)
    zones: tuple[Zone, ...] = ()
    scene: Scene = field(default_factory=lambda: PLAIN)
    # Those who have yet to arrive. Only the Storyteller's view has them.
    offstage: tuple[Fighter, ...] = ()
    bans: tuple[Ban, ...] = ()

    # Every command needs these two, and `replace` takes twice as long.
    def with_fighters(self: Any, fighters: Mapping[str, Fighter]) -> Any:
        state = self._copy()
        state.fighters = fighters
        return state

    def moved_on(self: Any, stack: tuple[Any, ...], dice: Dice, asked: int) -> Any:
        """Finish a transaction's own working copy, in place."""
        self.stack, self.dice, self.asked = stack, dice, asked
        return self

    @property
    def sides(self) -> list[str]:
        return list({fighter.side: None for fighter in (*self.fighters.values(), *self.offstage)})

    @property
    def contenders(self) -> list[str]:
        """List the sides that can win, which are all but the neutral ones."""
        return [side for side in self.sides if side not in self.scene.neutral]

    def standing(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters.values() if not fighter.out]

    def sighted_bits(self, side: str) -> int:
        """Return the cells that a side can see now, through fog of war, as `cell_bits`.

        The fallen keep watch only for a side that has nobody else.
        """
        # A working copy's fighters change in place, so what is remembered is checked against them.
        key, grounds = (id(self.fighters), side), [self.board, self.rules, *self.fighters.values()]
        if (known := _SIGHTS.get(key)) and known[0] == grounds:
            return known[1]
        members = [f for f in self.fighters.values() if f.side == side and not f.gone]
        eyes = [fighter.at for fighter in members if not fighter.out] or [f.at for f in members]
        seen = seen_from(self.board, tuple(eyes), self.rules.number("fog.yards"))
        return _SIGHTS.keep(key, (grounds, seen))[1]

    def sighted(self, side: str) -> frozenset[int]:
        """Return the cells that a side can see now, through fog of war."""
        return _cell_set(self.sighted_bits(side))

    def conceals(self, fighter: Fighter, side: str) -> bool:
        """Say whether a fighter is hidden from a side, or lost to it in the fog."""
        if fighter.side == side or not (fighter.hidden or self.fog):
            return False
        return fighter.hidden or not self.sighted_bits(side) >> fighter.at & 1

    @property
    def cycle_word(self) -> str:
        """Return this game's word for a cycle, as it is written in the middle of a sentence."""
        return self.ruleset.cycle_name.lower()

    def friends_of(self, fighter: Fighter) -> list[Fighter]:
        """List the others of a fighter's side who are on the board and still fighting."""
        return [
            other
            for other in self.fighters.values()
            if other.side == fighter.side
            and not (other.out or other.gone or other.name == fighter.name)
        ]

    def others_seen_by(self, fighter: Fighter) -> list[Fighter]:
        """List the others on the board, as far as this fighter knows.

        Plans and refusals use this.
        """
        return [
            other
            for other in self.fighters.values()
            if not (other.gone or other.name == fighter.name)
            and not ((other.hidden or self.fog) and self.conceals(other, fighter.side))
        ]

    def enemies_of(self, fighter: Fighter) -> list[Fighter]:
        """List the enemies whom a fighter can see. Nobody has a neutral side for an enemy."""
        enemies = [
            other
            for other in self.fighters.values()
            if other.side != fighter.side
            and not (other.out or other.gone or other.hidden)
            and not (self.fog and self.conceals(other, fighter.side))
        ]
        if neutral := self.scene.neutral:
            return [other for other in enemies if other.side not in neutral]
        return enemies

    def zones_at(self, cell: int) -> list[str]:
        """List the conditions that zones give in a cell."""
        return list(dict.fromkeys(zone.condition for zone in self.zones if cell in zone.cells))

    def occupant(self, cell: int) -> Fighter | None:
        return next((f for f in self.fighters.values() if f.at == cell and not f.gone), None)
