"""Questions and answers. One prompt drives the menus, typed commands, bots and validation."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from tactic.core.engine import bans
from tactic.core.engine.options import Aim, Command, Option, PromptKind, Series
from tactic.core.engine.state import State
from tactic.core.engine.steps import Action, Question
from tactic.core.record import Memo


class Prompt:
    """What a step asks of one fighter. Each part is worked out when it is first wanted.

    A standing order on its `topic` answers it: "never" by default, and "always" as given here.
    If that answer is `costless`, it is the only sensible one.
    """

    def __init__(self, state: State, name: str) -> None:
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
    def _question(self) -> Question:
        if self._asks is None:
            if self._state.bans:
                self._asks = bans.question_for(self._state, self._fighter)
            else:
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
            if not (action := self._actions.get(verb)):
                options = ()
            elif self._state.bans:
                options = bans.options_for(self._state, self._fighter, action)
            else:
                options = action.offered(self._state, self._fighter, self._step)
            self._options[verb] = options
        return options

    def enabled(self, verb: str = "") -> list[Option]:
        return [o for o in (self.options_of(verb) if verb else self.options) if not o.why_not]

    def aim(self, option: Option) -> Aim:
        """Return the `Aim` that says where an option that takes a cell or a fighter can go."""
        return self._actions[option.verb].aim(self._state, self._fighter, self._step, option.choice)

    def series(self) -> list[Series]:
        """List the ways to give several commands as one choice."""
        asked = self._state, self._fighter, self._step
        return [each for action in self._actions.values() for each in action.series(*asked)]

    def offers(self, verb: str, choice: str = "") -> bool:
        return any(option.matches(choice) for option in self.options_of(verb))

    def answer(self, option: Option, target: str = "") -> Command:
        return Command(self.who, option.verb, option.choice, target, self.id, self.waived)

    def first(self, verb: str, choice: str = "", target: str = "") -> Command | None:
        """Return a command for the first enabled option with this verb and choice, or None."""
        for option in self.options_of(verb):
            if not option.why_not and choice in ("", option.choice):
                return Command(self.who, verb, option.choice, target, self.id, self.waived)
        return None

    @property
    def routine(self) -> bool:
        """Say whether there is nothing to decide, so that a screen takes the default unasked."""
        options = (option for verb in self._actions for option in self.enabled(verb))
        return all(option.free or self.answer(option) == self.default for option in options)


def prompt_id(state: State, name: str) -> str:
    return f"{state.asked}/{name}"


_verb_tables: Memo[int, tuple[object, dict[str, Action[Any]]]] = Memo(100)


def by_verb(actions: Sequence[Action[Any]]) -> dict[str, Action[Any]]:
    """Return the actions keyed by their verbs.

    The result is remembered by the list's id, since steps offer the same few lists again and again.
    Each list is kept alive, so that its id cannot pass to another.
    """
    if (known := _verb_tables.get(id(actions))) is None:
        known = _verb_tables.keep(id(actions), (actions, {a.verb: a for a in actions}))
    return known[1]
