"""What rulesets are built from: steps on a stack, and the actions that they offer."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from tactic.core.engine.options import (
    Aim,
    Command,
    Forecast,
    Option,
    Preview,
    PromptKind,
    Series,
    Takes,
)
from tactic.core.engine.state import Fighter, State
from tactic.core.engine.transaction import Transaction
from tactic.core.record import record, replace


@record
class Question:
    kind: PromptKind
    text: str
    default_verb: str
    default_choice: str = ""
    default_target: str = ""
    tip: str = ""
    topic: str = ""
    # The verb and choice of a standing order of "always".
    always: tuple[str, str] | None = None
    costless: bool = False
    # The same for "never", if that is not the default.
    never: tuple[str, str] | None = None


@record
class Step:
    """A piece of procedure, as data, so that a fight can be saved in the middle of it.

    While `waiting` names anyone, the step stays on top of the stack and they are prompted.
    Then it is taken off and `run`. Its fields are shown to those it asks, so secrets belong
    in a fighter's notes. `NAME` is stored in saves and can never change.
    """

    NAME: ClassVar[str]
    # Only between actions can the fight be over.
    BETWEEN_ACTIONS: ClassVar[bool] = False
    # It starts a cycle, so that the one before is over while it is on top of the stack.
    OPENS_CYCLE: ClassVar[bool] = False
    INTERRUPTIBLE: ClassVar[bool] = True
    # Whom it asks depends on their sheets, which enemies may not know.
    SEALED: ClassVar[bool] = False

    def fighters(self) -> Sequence[str]:
        """List the fighters without whom the step is void."""
        return [getattr(self, key) for key in ("who", "attacker", "target") if hasattr(self, key)]

    def is_turn_of(self, name: str) -> bool:
        return False

    def so_far(self) -> tuple[float | None, bool | None, bool | None]:
        """Of a turn: the steps that are walked, and whether its move and its attack are spent."""
        return None, None, None

    def secret_of(self) -> str:
        """Name the fighter, if any, whose enemies have yet to learn of this step."""
        return ""

    def refreshed(self, state: State) -> "Step":
        """Return the step with whatever it shows brought up to date."""
        return self

    def waiting(self, state: State) -> Sequence[str]:
        return ()

    def question(self, state: State, fighter: Fighter) -> Question:
        raise NotImplementedError

    def actions(self, state: State) -> Sequence["Action[Any]"]:
        return ()

    def run(self, tx: Transaction) -> None:
        return None


S = TypeVar("S", bound=Step)


class Action(ABC, Generic[S]):
    """One verb of the command language, as offered by steps of type S."""

    verb: str
    help: str
    label: str = ""
    key: str = ""
    takes: Takes = ""
    # What follows the verb and its target, for the help page.
    usage: str = ""
    # Tried at the cursor when no action has been chosen.
    quick: bool = False
    # Takes the fighter to the cell that it is aimed at.
    travels: bool = False
    # It takes a fighter, but some of its options take a cell.
    also_takes_cells: bool = False
    # A turn's menu keeps it under "More", though its key works from the top.
    rare: bool = False
    # It gets a fighter out of trouble, so a turn's menu shows it first whenever it can be used.
    pressing: bool = False
    # The `random` bot leaves it alone, so that its seeded fights are the same in every release.
    advanced: bool = False
    # The other verbs that a rule can forbid it by: a run counts as a move.
    counts_as: tuple[str, ...] = ()

    @abstractmethod
    def options(self, state: State, fighter: Fighter, step: S) -> Iterable[Option]: ...

    def offered(self, state: State, fighter: Fighter, step: S) -> Sequence[Option]:
        """List the options, with those that a rule forbids disabled, unless rules are waived."""
        options = tuple(self.options(state, fighter, step))
        if state.waiving:
            return [replace(option, why_not="") for option in options]
        if options and (why_not := state.ruleset.forbidden(state, fighter, self)):
            return [replace(option, why_not=option.why_not or why_not) for option in options]
        return options

    def unavailable(self, fighter: Fighter) -> str:
        """Return the refusal to give when the action has no options at all."""
        return f'{fighter.name} has no use for "{self.verb}" now. {self.help}'

    def unknown_choice(self, state: State, fighter: Fighter, choice: str) -> str:
        """Return the refusal for a choice that is none of the options.

        It is empty if there is no more to say than the usual refusal does.
        """
        return ""

    def aim(self, state: State, fighter: Fighter, step: S, choice: str) -> Aim:
        """Return the `Aim` that says where a choice can go.

        Actions that take a cell or a fighter must implement this.
        """
        raise NotImplementedError

    def forecast(self, state: State, fighter: Fighter, step: S) -> Forecast | None:
        return None

    def preview(self, state: State, fighter: Fighter, step: S, choice: str) -> Preview | None:
        """Show the cells that an option with no target would cover, if it covers any."""
        return None

    def series(self, state: State, fighter: Fighter, step: S) -> Iterable[Series]:
        """Yield the usual ways to use this action several times over, for a menu to offer whole."""
        return ()

    @abstractmethod
    def perform(self, tx: Transaction, fighter: Fighter, step: S, command: Command) -> None:
        """Carry out the command.

        Its option is known to be enabled, but its target may yet be refused.
        """

    def option(
        self,
        why_not: str = "",
        note: str = "",
        *,
        choice: str = "",
        label: str = "",
        free: bool = False,
    ) -> Option:
        label = label or choice.capitalize() or self.label or self.verb.capitalize()
        return Option(self.verb, choice, label, note, why_not, self.takes, free)

    @property
    def title(self) -> str:
        return self.label or self.verb.capitalize()
