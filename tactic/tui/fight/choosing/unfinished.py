"""What is left of a series of commands that a question came in the middle of."""

from tactic.bots.players import turn_of
from tactic.core.engine.options import Command, Series
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.state import State
from tactic.core.record import record
from tactic.storage.saves.history import History, Moment


def _turn(state: State) -> tuple[int, ...]:
    return state.scene.number, *turn_of(state)


@record
class Unfinished:
    """The `commands` wait for their turn to go on, as a bite does for the throw of a leap.

    The last that was made is the `moment` at this `place` in the history.
    """

    commands: tuple[Command, ...]
    moment: Moment
    place: int

    @staticmethod
    def after(series: Series, history: History, start: int) -> "Unfinished | None":
        """Return what is left of a series that was made when the history was `start` long."""
        made = len(history.past) - start
        rest, last = series.commands[made:], history.past[-1]
        same_turn = _turn(last.state) == _turn(history.past[start - 1].state)
        return Unfinished(rest, last, len(history.past) - 1) if rest and same_turn else None

    def is_void(self, history: History) -> bool:
        """Say whether it has been undone, its turn has passed, or its target is out already."""
        past, state = history.past, history.past[-1].state
        undone = len(past) <= self.place or past[self.place] is not self.moment
        target = state.fighters.get(self.commands[0].target)
        return undone or _turn(state) != _turn(self.moment.state) or bool(target and target.out)

    def is_due(self, prompt: Prompt | None) -> bool:
        return bool(prompt and prompt.kind == "turn" and prompt.who == self.commands[0].who)
