"""What a ruleset must provide, and the plain shapes in which it hands things to the screen."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any, ClassVar

from tactic.core.engine.options import Forecast
from tactic.core.engine.real_dice import ANSWERS
from tactic.core.engine.rulings import Ruling
from tactic.core.engine.state import Fighter, Sheet, State, Status
from tactic.core.engine.steps import Action, Step
from tactic.core.engine.transaction import Transaction
from tactic.core.engine.whole_sheet import HealthBox, Passage, Points, WholeSheet, sections
from tactic.core.record import record, replace
from tactic.core.rulebook import Rules

# A save leaves out the rows of these tables that its fight does not use.
SPARE_TABLES = ("powers.", "kinds.", "conditions.")


@record
class Entry:
    """A fighter as an encounter file gives them, before a ruleset has read it.

    `lasting` are the keys, besides wounds and pools, that go back to the sheet after a fight.
    `own_traits` are the `numbers` that the sheet has made up, and that the rules need not know.
    """

    name: str
    side: str
    at: int
    hidden: bool
    numbers: Mapping[str, int]
    words: Mapping[str, str]
    lists: Mapping[str, tuple[str, ...]]
    lasting: tuple[str, ...] = ()
    own_traits: tuple[str, ...] = ()


@record
class Track:
    """A row of boxes, one character each; a space is an empty box."""

    label: str
    boxes: str
    note: str = ""

    @property
    def left(self) -> int:
        return self.boxes.count(" ")


@record
class Pips:
    """A pool. It is `idle` if nothing on the sheet spends it, and a cramped panel leaves it out."""

    label: str
    left: int
    full: int
    idle: bool = False


@record
class Panel:
    """One fighter at a glance. `badge` is one character for the token; "!" means trouble."""

    subtitle: str
    track: Track
    pips: tuple[Pips, ...] = ()
    lines: tuple[str, ...] = ()
    badge: str = ""


@record
class Reach:
    """Where a fighter could go on a fresh turn: costs for `move` and `run`, chances for `leap`."""

    steps: int
    move: Mapping[int, float]
    run: Mapping[int, float]
    leap: Mapping[int, float]


@record
class Pace:
    """In one turn: steps before a blow, steps with none, the blow's reach, and the longest leap."""

    steps: int
    stride: int
    arm: int
    leap: int = 0


@record
class Means:
    """An attack that a fighter could make on a fresh turn, after one of the `walks` or `leaps`.

    `key` is what `Ruleset.forecast` takes for it.
    """

    key: str
    name: str
    yards: int
    close: bool
    walks: Collection[int] = ()
    leaps: Container[int] = ()


@record
class ChartRow:
    """A weapon, an armour or a maneuver: its `keys` for programs, and `columns` for people."""

    keys: Mapping[str, Any]
    columns: Mapping[str, Any]


class Ruleset(ABC):
    """A game. It keeps nothing of its own: all that changes is in the State."""

    name: ClassVar[str]
    about: ClassVar[str]
    # A paragraph for somebody who has never played it.
    primer: ClassVar[str]
    # What there is for the Storyteller to do once a fight is over, if anything.
    afterword: ClassVar[str] = ""
    # What the game calls a cycle.
    cycle_name: ClassVar[str] = "Cycle"
    # Its `Tactics`, as "module:name". The module is imported when a bot first plays.
    tactics: ClassVar[str]
    # Files in data, without their suffix; a later one overrides an earlier one.
    rule_files: ClassVar[tuple[str, ...]]
    # Folders in data, whose rows are added to the rules of a fight that names them.
    library_folders: ClassVar[tuple[str, ...]] = ()
    # Every step that can be on the stack, so that saves can name them.
    steps: ClassVar[tuple[type[Step], ...]]
    # Every action of every step, for the command language and the help page.
    actions: ClassVar[tuple[Action[Any], ...]]
    # What a fighter may do at any moment, asked or not.
    interrupts: ClassVar[tuple[Action[Any], ...]] = ()
    # What fighters can do in peace.
    peace_actions: ClassVar[tuple[Action[Any], ...]] = ()
    # The Storyteller's commands, with `COMMON_RULINGS` first.
    rulings: ClassVar[tuple[Ruling, ...]]
    # The kinds of question that a standing order can answer.
    topics: ClassVar[tuple[str, ...]] = ()

    def rules_for(self, rules: Rules, entry: Entry) -> Rules:
        """Return the rules with the rows of the library that a fighter needs."""
        return rules

    @abstractmethod
    def enlist(self, rules: Rules, entry: Entry) -> Fighter:
        """Build a fighter from their entry.

        Raises BadInput, naming the key, for what this game cannot accept.
        """

    @abstractmethod
    def entry_of(self, rules: Rules, fighter: Fighter) -> Entry:
        """Write a fighter out as an entry, which is the reverse of `enlist`.

        It has every key of the sheet, with wounds and pools as they stand.
        """

    @abstractmethod
    def choices_for(self, rules: Rules, key: str) -> Sequence[str]:
        """List the words that a sheet may give for a key that takes words."""

    def conditions(self, rules: Rules) -> Sequence[str]:
        """List the conditions that the Storyteller can give, and that the rules act on."""
        return ()

    def forbidden(self, state: State, fighter: Fighter, action: Action[Any]) -> str:
        """Say why an effect keeps a fighter from an action; empty if none does."""
        return ""

    def depends_on_secrets(self, rules: Rules) -> bool:
        """Say whether something that enemies cannot see can make their command illegal."""
        return False

    def amended(self, rules: Rules, fighter: Fighter, entry: Entry, key: str) -> Fighter:
        """Return a fighter in mid-fight, updated from an entry in which `key` has changed."""
        new = self.enlist(rules, entry)
        return replace(
            fighter,
            side=new.side,
            sheet=new.sheet,
            form=new.form,
            pools=new.pools,
            wounds=new.wounds,
            gear=new.gear if key == "weapons" else fighter.gear,
            held=new.held if key == "weapons" else fighter.held,
            out=fighter.out
            if fighter.gone or (new.wounds == fighter.wounds and key != "health")
            else new.out,
        )

    def restored(self, rules: Rules, fighter: Fighter) -> Fighter:
        """Return the fighter put back in the fight, unless their wounds keep them out."""
        return replace(fighter, out=self.enlist(rules, self.entry_of(rules, fighter)).out)

    def carried_on(self, rules: Rules, fighter: Fighter, cycle: int) -> Fighter:
        """Return a fighter as they come to the next scene, from one that ended in this cycle.

        They keep their wounds, pools and gear, and the conditions that are `lasting`.
        """
        fresh = self.enlist(rules, replace(self.entry_of(rules, fighter), hidden=False))
        kept = (c for c in fighter.conditions if not 0 < c.until <= cycle + 1)
        for status in (each for each in kept if self.is_lasting(rules, each)):
            fresh = fresh.gaining(replace(status, until=status.until and status.until - cycle))
        is_back = fighter.out == "yielded" or (fighter.gone and not fighter.carrier)
        return replace(
            fresh,
            out=fresh.out if is_back and fighter.out != "dead" else fighter.out,
            bot=fighter.bot,
            real_dice=fighter.real_dice,
            orders=fighter.orders,
            former_names=fighter.former_names,
        )

    def is_lasting(self, rules: Rules, status: Status) -> bool:
        """Say whether a condition or a power in force goes on into the next scene."""
        return not (status.about or status.source or status.ends_on)

    @abstractmethod
    def join(self, tx: Transaction, fighter: Fighter) -> None:
        """Find a place in this cycle for a fighter who has just been added."""

    @abstractmethod
    def spare_turn(self, state: State, fighter: Fighter) -> Step:
        """Return a fresh turn for a fighter whom the Storyteller lets act out of order."""

    def between_actions(self, tx: Transaction) -> None:
        """Tidy up after an action, pushing any question that it raised. May be called twice."""
        return

    def can_end(self, state: State) -> bool:
        """Say whether the fight may end now.

        It may not while something that could change the outcome has still to take effect.
        """
        return True

    @abstractmethod
    def forecast(
        self, state: State, attacker: Fighter, target: Fighter, means: str, defence: str
    ) -> Forecast:
        """Return the odds of an attack from where the two fighters stand.

        Raises Refused if it cannot be made.
        """

    @abstractmethod
    def threats(self, state: State, fighter: Fighter) -> Mapping[int, str]:
        """Return the cells that a fighter could attack next turn.

        Each is marked "reach" for blows, or "far" for shots.
        """

    def threats_among(
        self, state: State, enemies: Sequence[Fighter], cells: Collection[int]
    ) -> Iterator[Mapping[int, str]]:
        """Yield the enemies' threats to these cells in pieces, so that a caller can pause or stop.

        A piece may be empty. A later mark replaces an earlier one, and a blow outranks a shot.
        """
        unstruck = set(cells)
        for enemy in enemies:
            threats = self.threats(state, enemy)
            marks = {cell: threats[cell] for cell in unstruck.intersection(threats)}
            unstruck.difference_update(cell for cell in marks if marks[cell] == "reach")
            yield marks

    def means_of_attack(self, state: State, fighter: Fighter) -> Sequence[Means]:
        """List the attacks that a fighter could do harm with on their next turn."""
        return ()

    def placed(self, state: State, name: str, cell: int) -> State:
        """Return the state with a fighter in another cell, for working out odds there."""
        fighter = state.fighters[name]
        if fighter.at == cell:
            return state
        return replace(state, fighters={**state.fighters, name: replace(fighter, at=cell)})

    def guessed_sheet(self, fighter: Fighter, ratings: Mapping[str, int]) -> Sheet:
        """Return an enemy's outward sheet, with these ratings in place of the ordinary ones."""
        return replace(fighter.sheet, traits={**fighter.sheet.traits, **ratings})

    def meaning_of(self, rules: Rules, status: Status) -> str:
        """Return a sentence on what a condition or a power in force does, if the rules have one."""
        return ""

    def unlit(self, state: State, cells: Iterable[int]) -> Mapping[int, str]:
        """Return "dim" or "dark" for each of these cells that is not in full light."""
        return {}

    def outward_gear(self, rules: Rules, fighter: Fighter) -> tuple[str, ...]:
        return ()

    @abstractmethod
    def first_step(self) -> Step: ...

    @abstractmethod
    def outward_sheet(self, rules: Rules, fighter: Fighter) -> Sheet:
        """Return the fighter's sheet as enemies know it.

        It has what they can tell by looking, worked out from the sheet alone, and ordinary values
        for the rest.
        """

    def with_guesses(self, guess: State, real: State, side: str, luck: Random) -> State:
        """Complete a fight as a side imagines it, in which enemies have only evident notes.

        Of the `real` fight, it may take only what the side could have learned from the log.
        """
        return guess

    @abstractmethod
    def panel(self, state: State, fighter: Fighter, own: bool) -> Panel:
        """Build the panel that describes a fighter.

        Unless `own` is set, the fighter that is passed in has only their outward sheet.
        """

    def whole_sheet(self, state: State, fighter: Fighter, own: bool) -> WholeSheet:
        """Build a fighter's whole sheet. This much comes from their panel, and a game adds more.

        Unless `own` is set, the fighter's ratings are guesses, and must not be shown.
        """
        panel = self.panel(state, fighter, own)
        track, conditions = panel.track, (status.name for status in fighter.conditions)
        left = f"{track.left} of {len(track.boxes)} left"
        state_of_health = fighter.out.capitalize() or track.note
        return WholeSheet(
            fighter.name,
            fighter.side,
            panel.subtitle,
            own,
            f"{state_of_health}, {left}" if state_of_health[:1].isalpha() else left,
            tuple(HealthBox("", mark) for mark in track.boxes),
            tuple(Points(pips.label, pips.left, pips.full) for pips in panel.pips if own),
            sections=sections(in_force=[Passage(name.capitalize()) for name in conditions]),
        )

    @abstractmethod
    def reach(self, state: State, fighter: Fighter) -> Reach: ...

    @abstractmethod
    def pace(self, state: State, fighter: Fighter) -> Pace: ...

    def leap_chance(self, state: State, fighter: Fighter, cell: int) -> float:
        """Return the chance that a fighter who leaps to the cell lands on their feet."""
        return 0

    @abstractmethod
    def chart_row(self, rules: Rules, table: str, key: str) -> ChartRow:
        """Return a row of "weapons", "armor", "maneuvers" or "powers", for `tactic lookup`."""

    def problems(self, rules: Rules) -> Sequence[str]:
        """List what is wrong with house rules whose values are each fine alone."""
        return ()

    def unused_rows(self, state: State) -> Collection[str]:
        """List the rows of `SPARE_TABLES`, as `table.row`, that a fight has no need of so far."""
        return ()

    def unhonoured(self, rules: Rules) -> Sequence[str]:
        """List the effects in the rules that mean nothing in this game, each after its key."""
        return ()

    @cached_property
    def verbs(self) -> dict[str, Action[Any]]:
        return {action.verb: action for action in (*self.interrupts, *self.actions, *ANSWERS)}


def ruleset_of(state: State) -> Ruleset:
    return state.ruleset  # type: ignore[return-value]


def rulings_for(state: State) -> dict[str, Ruling]:
    return {ruling.verb: ruling for ruling in ruleset_of(state).rulings}
