"""What the shared procedures need from the ruleset that runs them."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import field
from typing import Any, cast

from tactic.core.record import keep, record, replace
from tactic.core.rulebook import Rules
from tactic.core.ruleset import Entry, Ruleset
from tactic.core.state import Fighter, State
from tactic.core.steps import Action, Play, Step
from tactic.rules.shared.pools import Part, Pool, dice_of
from tactic.rules.shared.sheets import DAMAGE_TYPES
from tactic.rules.shared.weapons import Weapon


@record
class Harm:
    """Damage on its way. `source` is a kind of weapon, or "fall" or "fire"."""

    type: str
    source: str
    dice: tuple[Part, ...]
    automatic: tuple[Part, ...] = ()
    silver: bool = False
    rolled: Pool | None = field(default=None, init=False, repr=False, compare=False)

    def plus(self, reason: str, dice: int) -> "Harm":
        return replace(self, dice=(*self.dice, (reason, dice))) if dice else self

    def pool(self, difficulty: int) -> Pool:
        if self.rolled and self.rolled.difficulty == difficulty:
            return self.rolled
        pool = Pool("damage", dice_of(self.dice), difficulty, self.dice, automatic=self.automatic)
        return keep(self, "rolled", pool)


@record
class Soak:
    """How one target meets one harm: the type that it counts as, and the rolls against it.

    With a `guard`, that roll must succeed first, or the rolls are the `unguarded` ones.
    """

    type: str
    pools: tuple[Pool, ...]
    halved: bool = False
    guard: Pool | None = None
    unguarded: tuple[Pool, ...] = ()

    def levels(self, damage: int, soaked: int) -> int:
        return max(damage - soaked, 0) // (2 if self.halved else 1)


class BoardGame(Ruleset):
    """A ruleset whose fighters can walk into harm."""

    # What a fall or a fire does so many of.
    harm_unit = ("die", "dice")

    def amended(self, rules: Rules, fighter: Fighter, entry: Entry, key: str) -> Fighter:
        """Wounds that do not fit are left off, and the ones just set have first claim."""
        numbers, room = dict(entry.numbers), entry.numbers["health"]
        for type in sorted(DAMAGE_TYPES, key=lambda type: type != key):
            numbers[type] = min(numbers[type], room)
            room -= numbers[type]
        return super().amended(rules, fighter, replace(entry, numbers=numbers), key)

    @abstractmethod
    def suffer(self, play: Play, fighter: Fighter, harm: Harm, *, of_action: bool = True) -> None:
        """Resolve damage against a fighter, from its roll to its wounds."""

    def asked_at(self, step: Step) -> Sequence[Action[Any]]:
        """For a step whose actions come from modules that are built on its own."""
        return ()

    def called_pool(
        self,
        state: State,
        fighter: Fighter,
        traits: tuple[str, ...],
        extra: list[Part],
        difficulty: int,
    ) -> Pool:
        """The pool for a roll that the Storyteller calls for, in a game that has such calls."""
        raise NotImplementedError


@record
class Trial:
    """The chances that a test is won, barely made, and lost. `terms` are the game's own."""

    won: float
    barely: float
    lost: float
    terms: Any = None


@record
class Span:
    """What a leap asks: its feet, whether that is within half the limit, or past all of it."""

    feet: int
    rise: int
    easy: bool
    double: bool
    running: bool


class RoundGame(BoardGame):
    """The points at which the rulesets with Everyman, Rage and Celerity rounds part ways."""

    turn_actions: tuple[Action[Any], ...]

    @abstractmethod
    def roll_initiative(self, play: Play, fighter: Fighter) -> int: ...

    @abstractmethod
    def start_turn(self, play: Play, fighter: Fighter) -> Step: ...

    def compelled_attack(self, state: State, fighter: Fighter, turn: Any) -> tuple[str, str] | None:
        """The weapon and target of an attack that a frenzied fighter has yet to make."""
        return None

    def end_cycle(self, play: Play) -> None:
        return None

    @abstractmethod
    def leap_trial(self, state: State, fighter: Fighter, span: Span) -> Trial:
        """Raises Refused if the fighter cannot even try."""

    @abstractmethod
    def try_leap(self, play: Play, fighter: Fighter, cell: int, jump: Any) -> None:
        """Make the test, now or in a step, and then `land`."""

    @abstractmethod
    def shift_terms(self, rules: Rules, fighter: Fighter, form: str) -> tuple[str, str]:
        """For shifting without Rage: why it cannot be done, if so, and how it goes."""

    @abstractmethod
    def forms_crossed(self, play: Play, fighter: Fighter, form: str) -> int: ...

    @abstractmethod
    def power_terms(self, state: State, fighter: Fighter, power: str) -> tuple[str, str]:
        """For a power that takes a test: why it cannot be tried, if so, and what the test is."""

    @abstractmethod
    def try_power(self, play: Play, fighter: Fighter, power: str, on: str) -> None:
        """Make the test, now or in a step, and then let it `take_hold`."""


class DiceGame(RoundGame):
    """The points at which the dice rulesets part ways."""

    defences: tuple[str, ...]

    def shot_difficulty(self, state: State, weapon: Weapon, yards: int) -> Part:
        if yards <= weapon.range:
            return "within range", state.rules.number("shot.near")
        return "long range", state.rules.number("shot.far")

    @abstractmethod
    def defence_difficulty(self, state: State, defence: str, weapon: Weapon, yards: int) -> Part:
        """Raises Refused if this defence is no use against the weapon."""

    @abstractmethod
    def extra_damage(self, state: State, weapon: Weapon, net_successes: int) -> int: ...

    @abstractmethod
    def soak(self, state: State, target: Fighter, harm: Harm) -> Soak: ...

    def stunning_blow(self, state: State, target: Fighter) -> int | None:
        """The levels that stun this target at one blow; None in a game without stuns."""
        return None


def board_game(state: State) -> BoardGame:
    return cast("BoardGame", state.ruleset)


def round_game(state: State) -> RoundGame:
    return state.ruleset  # type: ignore[return-value]


def dice_game(state: State) -> DiceGame:
    return state.ruleset  # type: ignore[return-value]
