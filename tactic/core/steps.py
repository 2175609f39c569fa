"""What rulesets are built from: steps on a stack, the actions they offer, and a working copy."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from tactic.core.events import Event
from tactic.core.prompts import Aim, Command, Forecast, Option, PromptKind, Takes
from tactic.core.record import record, replace
from tactic.core.state import Fighter, State


@record
class Answer:
    """What stands in for one of a command's rolls, counted from 0: faces, successes or neither.

    A botch is -1 successes. `ruled` ones are final; to the table's own, automatic ones are added.
    """

    number: int
    faces: tuple[int, ...] = ()
    successes: int | None = None
    ruled: bool = False


@dataclass
class DiceWanted(Exception):
    who: str
    number: int
    dice: int
    text: str


class Play:
    """The working copy of a state while one command runs. A refusal throws it away."""

    def __init__(self, state: State, answers: Sequence[Answer] = ()) -> None:
        self._answers = {answer.number: answer for answer in answers} if answers else {}
        self._rolls = 0
        self._successes: dict[int, int] = {}
        self.events: list[Event] = []
        self.restart(state)

    def restart(self, state: State) -> None:
        self._asking = len(state.stack) - 1
        self._fighters = {**state.fighters}
        self._dice = state.dice
        self.state = replace(state, fighters=self._fighters)
        self.rules = state.rules
        self.stack = list(state.stack)

    def __getitem__(self, name: str) -> Fighter:
        return self._fighters[name]

    def put(self, fighter: Fighter) -> Fighter:
        self._fighters[fighter.name] = fighter
        return fighter

    def push(self, *steps: "Step") -> None:
        """The first one given is the first to run."""
        self.stack += steps[::-1]

    def swap(self, *steps: "Step") -> None:
        """Put these in place of the step that asked, under whatever has been pushed since."""
        if (place := self._asking) >= 0:
            self.stack[place : place + 1] = steps[::-1]
            self._asking = place if steps else -1

    def lend(self, step: "Step") -> None:
        """Make this the step that is asking."""
        self._asking = len(self.stack)
        self.stack.append(step)
        self.state = replace(self.state, stack=tuple(self.stack))

    def remove(self, name: str) -> None:
        """With the steps that are about them."""
        del self._fighters[name]
        self.stack = [step for step in self.stack if name not in step.fighters()]

    def throw(self, fighter: Fighter, dice: int, text: str, *, of_action: bool) -> Answer:
        """Roll for a fighter, unless the table or the Storyteller has a say in it."""
        number, self._rolls = self._rolls, self._rolls + 1
        answer = self._answers.get(number)
        if not (answer or fighter.real_dice):
            faces, self._dice = self._dice.roll(dice, use_given=of_action)
            return Answer(number, faces)
        if answer and answer.faces and not answer.ruled and len(answer.faces) != dice:
            answer = None
        if not answer and fighter.real_dice and of_action and len(self._dice.given) < dice:
            raise DiceWanted(fighter.name, number, dice, text)
        typed = answer and (answer.faces or not (answer.successes is None or answer.ruled))
        # The seed's dice are drawn even so, and later rolls come out the same either way.
        faces = self.roll(dice, use_given=of_action and not typed)
        return answer if answer and typed else replace(answer or Answer(number), faces=faces)

    def settle(self, number: int, successes: int) -> None:
        self._successes[number] = successes

    @property
    def settled(self) -> list[Answer]:
        """The rolls so far, as answers that would make them come out the same again."""
        return [
            Answer(number, self._answers.get(number, Answer(number)).faces, successes, ruled=True)
            for number, successes in self._successes.items()
        ]

    def roll(self, number: int, *, use_given: bool = True) -> tuple[int, ...]:
        faces, self._dice = self._dice.roll(number, use_given=use_given)
        return faces

    def give_faces(self, faces: tuple[int, ...]) -> None:
        self._dice = replace(self._dice, given=self._dice.given + faces)

    def tell(
        self,
        type: str,
        fighter: Fighter,
        text: str,
        *,
        secret: bool = False,
        minor: bool = False,
        workings: tuple[str, ...] = (),
        **data: Any,
    ) -> None:
        """Log something about a fighter. Only their side learns of it if anyone in it is hidden."""
        target = self._fighters.get(data["target"], fighter) if "target" in data else fighter
        audience = (fighter.side,) if secret or fighter.hidden or target.hidden else None
        data["who"] = fighter.name
        self.events.append(Event(type, text, data, audience, workings, fighter.side, minor))

    def reveal(self, fighter: Fighter) -> Fighter:
        if fighter.hidden:
            fighter = self.put(replace(fighter, hidden=False))
            cell = self.state.board.grid.name(fighter.at)
            self.tell("reveal", fighter, f"{fighter.name} is revealed at {cell}.", at=cell)
        return fighter

    def finish(self, asked: int) -> State:
        return replace(self.state, stack=(*self.stack,), dice=self._dice, asked=asked)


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
    INTERRUPTIBLE: ClassVar[bool] = True

    def fighters(self) -> Sequence[str]:
        """Those without whom the step is void."""
        return [getattr(self, key) for key in ("who", "attacker", "target") if hasattr(self, key)]

    def refreshed(self, state: State) -> "Step":
        """With whatever it shows brought up to date."""
        return self

    def waiting(self, state: State) -> Sequence[str]:
        return ()

    def question(self, state: State, fighter: Fighter) -> Question:
        raise NotImplementedError

    def actions(self, state: State) -> Sequence["Action[Any]"]:
        return ()

    def run(self, play: Play) -> None:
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

    @abstractmethod
    def options(self, state: State, fighter: Fighter, step: S) -> Iterable[Option]: ...

    def offered(self, state: State, fighter: Fighter, step: S) -> Sequence[Option]:
        """The options, none of them disabled while the rules are waived."""
        options = self.options(state, fighter, step)
        return [replace(o, why_not="") for o in options] if state.waiving else tuple(options)

    def unavailable(self, fighter: Fighter) -> str:
        """The refusal when there are no options at all."""
        return f'{fighter.name} has no use for "{self.verb}" now. {self.help}'

    def unknown_choice(self, state: State, fighter: Fighter, choice: str) -> str:
        """The refusal for a choice that is none of the options, if there is more to say."""
        return ""

    def aim(self, state: State, fighter: Fighter, step: S, choice: str) -> Aim:
        """Needed by actions that take a cell or a fighter."""
        raise NotImplementedError

    def forecast(self, state: State, fighter: Fighter, step: S) -> Forecast | None:
        return None

    @abstractmethod
    def perform(self, play: Play, fighter: Fighter, step: S, command: Command) -> None:
        """The command's option is enabled. Its target may yet be refused."""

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
