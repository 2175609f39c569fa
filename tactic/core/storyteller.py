"""Commands that belong to the Storyteller, in every ruleset."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from tactic.core.errors import BadInput, Refused
from tactic.core.events import Event
from tactic.core.prompts import Command
from tactic.core.state import Result
from tactic.core.steps import Play

MOST_FACES = 2000


@dataclass(frozen=True)
class StorytellerVerb:
    usage: str
    help: str
    perform: Callable[[Play, Command], None]


def end_fight(play: Play, winner: str | None, text: str) -> None:
    play.stack.clear()
    play.state = replace(play.state, result=Result(winner, text))
    play.events.append(Event("end", text, {"winner": winner}))


def _give_dice(play: Play, command: Command) -> None:
    words = command.choice.replace(",", " ").split()
    if not words:
        raise BadInput('"dice" needs the faces, as in "dice 7 8 1 10".')
    if len(words) > MOST_FACES:
        raise BadInput(f"At most {MOST_FACES} faces can be given at once.")
    for word in words:
        if not re.fullmatch("10|[0-9]", word):
            raise BadInput(f'"{word}" is not a face of a ten-sided die. Use 1 to 10.')
    # Most ten-sided dice print their 10 as 0.
    faces = tuple(int(word) or 10 for word in words)
    play.give_faces(faces)
    text = f"The next dice will be {' '.join(map(str, faces))}."
    play.events.append(Event("dice", text, {"faces": list(faces)}, audience=()))


def _call_draw(play: Play, command: Command) -> None:
    if play.state.result:
        raise Refused("The fight is already over.")
    end_fight(play, None, f"The fight is called off in cycle {play.state.schedule.cycle}: a draw.")


STORYTELLER_VERBS = {
    "dice": StorytellerVerb("FACE...", "Give the faces of the next dice rolled.", _give_dice),
    "stalemate": StorytellerVerb("", "End the fight as a draw.", _call_draw),
}
