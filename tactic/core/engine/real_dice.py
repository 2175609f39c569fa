"""A table's own dice.

No procedure is split to ask for them. A command that reaches such a roll is put on the stack, and
run again from its start with the answer; since the engine is pure, it comes to the same place.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from tactic.core.engine.options import Command, Option
from tactic.core.engine.state import Fighter, State
from tactic.core.engine.steps import Action, Question, Step
from tactic.core.engine.transaction import Answer, Transaction
from tactic.core.errors import BadInput, Refused
from tactic.core.record import record, replace
from tactic.core.words import count

MOST_FACES = 2000


def read_faces(text: str) -> tuple[int, ...]:
    words = text.replace(",", " ").split()
    if len(words) > MOST_FACES:
        raise BadInput(f"At most {MOST_FACES} faces can be given at once.")
    for word in words:
        if not re.fullmatch("10|[0-9]", word):
            raise BadInput(f'"{word}" is not a face of a ten-sided die. Use 1 to 10.')
    # Most ten-sided dice print their 10 as 0.
    return tuple(int(word) or 10 for word in words)


def read_successes(text: str) -> int:
    """Read a typed number of successes, or "botch", which gives -1."""
    if not re.fullmatch("[0-9]{1,3}|botch", text.casefold()):
        raise BadInput(f'"{text}" should be a number of successes, or "botch".')
    return int(text) if text.isdecimal() else -1


@record
class Rolling(Step):
    """Roll `number` of `command` waits for the table. `told` of its events are already logged."""

    NAME = "real dice"
    INTERRUPTIBLE = False

    who: str
    number: int
    dice: int
    text: str
    command: Command
    answers: tuple[Answer, ...]
    told: int
    answered: bool = False

    def fighters(self) -> Sequence[str]:
        return (self.who, self.command.who)

    def secret_of(self) -> str:
        return self.command.who

    def waiting(self, state: State) -> Sequence[str]:
        return (self.who,)

    def question(self, state: State, fighter: Fighter) -> Question:
        return Question("reaction", f"{self.who} rolls {self.text}.", "auto")

    def actions(self, state: State) -> Sequence[Action[Any]]:
        return ANSWERS


class _Answering(Action[Rolling]):
    def options(self, state: State, fighter: Fighter, step: Rolling) -> Iterable[Option]:
        return (self.option(),)

    def read(self, step: Rolling, text: str) -> Answer:
        return Answer(step.number)

    def perform(self, tx: Transaction, fighter: Fighter, step: Rolling, command: Command) -> None:
        answers = (*step.answers, self.read(step, command.target))
        tx.swap(replace(step, answers=answers, answered=True))


class _Faces(_Answering):
    verb, key, takes, label = "faces", "f", "text", "Type the faces"
    help = "With real dice: what each die shows."

    def read(self, step: Rolling, text: str) -> Answer:
        faces = read_faces(text)
        if len(faces) != step.dice:
            given = count(len(faces), "face")
            raise Refused(f"That is {given}, and the roll has {count(step.dice, 'die', 'dice')}.")
        return Answer(step.number, faces)


class _Successes(_Answering):
    verb, key, takes, label = "successes", "s", "text", "Type successes"
    help = 'With real dice: the successes left after any 1s, or "botch". Automatic ones are added.'

    def read(self, step: Rolling, text: str) -> Answer:
        if len(text.split()) > 1:
            return _Faces().read(step, text)
        successes = read_successes(text)
        if successes > 2 * step.dice:
            raise Refused(f"{count(step.dice, 'die', 'dice')} cannot give {successes} successes.")
        return Answer(step.number, successes=successes)


class _Auto(_Answering):
    verb, key, label = "auto", "a", "Let tactic roll"
    help = "With real dice: let tactic make this one roll."


ANSWERS: tuple[Action[Any], ...] = (_Successes(), _Faces(), _Auto())
