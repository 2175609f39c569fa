"""Questions and answers. One prompt drives the menus, typed commands, bots and validation."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from tactic.core.record import Memo, record
from tactic.core.words import as_key, percent

if TYPE_CHECKING:
    from tactic.core.state import State
    from tactic.core.steps import Action, Question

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
        return "waive " * self.waived + (f"{self.who}: {self.words}" if self.who else self.words)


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
        """The means may be left out: `hispo` names `hispo by rage`."""
        return as_key(choice) in ("", as_key(self.choice), as_key(self.choice.partition(" by ")[0]))


class Prompt:
    """What a step asks of one fighter. Each part is worked out when it is first wanted.

    A standing order on its `topic` answers it: "never" by default, and "always" as given here.
    If that answer is `costless`, it is the only sensible one.
    """

    def __init__(self, state: "State", name: str) -> None:
        self.id, self.who, self.waived = prompt_id(state, name), name, state.waiving
        self._state, self._fighter, self._step = state, state.fighters[name], state.stack[-1]
        self._actions = by_verb(self._step.actions(state))
        self._options: dict[str, Sequence[Option]] = {}
        self._asks: Question | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Prompt) and self._content == other._content

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"Prompt{self._content}"

    @property
    def _content(self) -> tuple[object, ...]:
        return self.id, self._question, self.options, self.waived

    @property
    def _question(self) -> "Question":
        if self._asks is None:
            self._asks = self._step.question(self._state, self._fighter)
        return self._asks

    @property
    def kind(self) -> PromptKind:
        return self._question.kind

    @property
    def text(self) -> str:
        return self._question.text

    @property
    def tip(self) -> str:
        return self._question.tip

    @property
    def topic(self) -> str:
        return self._question.topic

    @property
    def costless(self) -> bool:
        return self._question.costless

    @property
    def default(self) -> Command:
        asks = self._question
        return Command(
            self.who, asks.default_verb, asks.default_choice, asks.default_target, self.id
        )

    @property
    def always(self) -> Command | None:
        always = self._question.always
        return Command(self.who, *always, prompt=self.id) if always else None

    @property
    def never(self) -> Command:
        never = self._question.never
        return Command(self.who, *never, prompt=self.id) if never else self.default

    @cached_property
    def options(self) -> tuple[Option, ...]:
        return tuple(option for verb in self._actions for option in self.options_of(verb))

    def options_of(self, verb: str) -> Sequence[Option]:
        if (options := self._options.get(verb)) is None:
            action = self._actions.get(verb)
            options = action.offered(self._state, self._fighter, self._step) if action else ()
            self._options[verb] = options
        return options

    def enabled(self, verb: str = "") -> list[Option]:
        return [o for o in (self.options_of(verb) if verb else self.options) if not o.why_not]

    def aim(self, option: Option) -> "Aim":
        """Where an option that takes a cell or a fighter can go."""
        return self._actions[option.verb].aim(self._state, self._fighter, self._step, option.choice)

    def offers(self, verb: str, choice: str = "") -> bool:
        return any(option.matches(choice) for option in self.options_of(verb))

    def answer(self, option: Option, target: str = "") -> Command:
        return Command(self.who, option.verb, option.choice, target, self.id, self.waived)

    def first(self, verb: str, choice: str = "", target: str = "") -> Command | None:
        """The answer with the first such option that is enabled."""
        for option in self.options_of(verb):
            if not option.why_not and choice in ("", option.choice):
                return Command(self.who, verb, option.choice, target, self.id, self.waived)
        return None

    @property
    def routine(self) -> bool:
        """There is nothing to decide, so a screen takes the default without asking."""
        options = (option for verb in self._actions for option in self.enabled(verb))
        return all(option.free or self.answer(option) == self.default for option in options)


def prompt_id(state: "State", name: str) -> str:
    return f"{state.asked}/{name}"


_verb_tables: Memo[int, tuple[object, dict[str, "Action[Any]"]]] = Memo(100)


def by_verb(actions: Sequence["Action[Any]"]) -> dict[str, "Action[Any]"]:
    """Steps offer the same few lists again and again. Each is held, so its id stays its own."""
    if (known := _verb_tables.get(id(actions))) is None:
        known = _verb_tables.keep(id(actions), (actions, {a.verb: a for a in actions}))
    return known[1]


@record
class Forecast:
    """Exact odds. `damage` holds the chances of 0, 1, 2... levels, misses included.

    `stun` is None in a game without stuns. `workings` give every modifier and its reason.
    `pools` are the purpose and the dice of each roll.
    """

    hit: float
    damage: tuple[float, ...]
    type: str
    drop: float
    stun: float | None = None
    workings: tuple[str, ...] = ()
    stun_name: str = "Stun"
    pools: tuple[tuple[str, int], ...] = ()

    @property
    def mean(self) -> float:
        return sum(levels * chance for levels, chance in enumerate(self.damage))

    @property
    def headline(self) -> str:
        stun = "" if self.stun is None else f", {self.stun_name.lower()} {percent(self.stun)}"
        harm = f"{self.mean:.1f} {self.type}".strip()
        return f"Hit {percent(self.hit)}{stun}, drop {percent(self.drop)}; mean {harm}"


@record
class Preview:
    """What an action would do at one cell: a line of text, and the cells on the way."""

    target: str
    text: str
    path: tuple[int, ...] = ()
    risky: bool = False
    forecast: Forecast | None = None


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
        """The cells worth choosing. `preview` accepts every one."""

    def each_target(self, wanted: Callable[[int], bool] | None = None) -> Iterator[int]:
        """Yield the wanted targets in order, for a caller who may need only the first few."""
        return filter(wanted, self.targets()) if wanted else iter(self.targets())

    def count_targets(self, most: int) -> int:
        """Count the targets, but stop at `most`."""
        return min(len(self.targets()), most)

    def risk(self, cell: int) -> float:
        """Rate the danger of choosing a target: 0 for none, and else from 1 up to 2 if certain."""
        return 2 if self.preview(cell).risky else 0

    @abstractmethod
    def preview(self, cell: int) -> Preview:
        """Raises Refused, with the reason, for a cell that will not do."""
