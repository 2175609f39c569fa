"""A bot's suggestion for a person, followed past the commands that only prepare for another."""

from dataclasses import dataclass
from itertools import takewhile

from tactic.core.engine import engine
from tactic.core.engine.options import Command
from tactic.core.engine.state import State
from tactic.core.record import replace
from tactic.table.auto_answers import AutoAnswers

# These roll no dice, so looking past them gives nothing away, and they say little by themselves.
_PREPARING = ("willpower", "blood")
_FULL_ATTACK = "full"
# A bot is followed for so many commands at most, whatever house rules let it do.
_LONGEST = 50


@dataclass(frozen=True)
class Suggestion:
    """The `commands` are any that prepare, and then one deed or all the rest of a Full Attack."""

    commands: tuple[Command, ...]

    @property
    def preparations(self) -> tuple[Command, ...]:
        return tuple(takewhile(lambda each: each.verb in _PREPARING, self.commands[:-1]))

    @property
    def purpose(self) -> Command | None:
        """Return what the first command is for, if it only prepares, as Willpower does."""
        return self.commands[len(self.preparations)] if self.preparations else None


def suggest(answers: AutoAnswers, state: State, first: Command) -> Suggestion:
    """Follow a bot on from its `first` answer."""
    who, commands = first.who, [first]

    def follow() -> bool:
        nonlocal state
        state = engine.imagine(state, commands[-1])
        if goes_on := who in engine.waiting(state) and len(commands) < _LONGEST:
            commands.append(replace(answers.suggestion(state, who), prompt=""))
        return goes_on

    while commands[-1].verb in _PREPARING:
        if not follow():
            return Suggestion((first,))
    simple = tuple(commands)
    naming = commands[-1].verb == _FULL_ATTACK or _is_naming_blows(state, who)
    while naming and commands[-1].verb not in ("strike", "cancel"):
        naming = follow() and _is_naming_blows(state, who)
    whole = commands[-1].verb == "strike" and any(each.target for each in commands)
    return Suggestion(tuple(commands) if whole else simple)


def _is_naming_blows(state: State, who: str) -> bool:
    return bool(engine.prompt_for(state, who).enabled("cancel"))
