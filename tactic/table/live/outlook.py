"""What the seats are shown of one moment of a fight, worked out once for all their screens."""

from tactic.core.engine.options import Command
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.view import Seat, View
from tactic.table.table import Table


class Outlook:
    """Remembers views, questions and suggestions. It holds only while the table is in `state`."""

    def __init__(self, table: Table) -> None:
        self.table, self.state = table, table.state
        self._views: dict[Seat, View] = {}
        self._prompts: dict[Seat, list[Prompt]] = {}
        self._suggestions: dict[str, Command] = {}

    def view(self, seat: Seat) -> View:
        if seat not in self._views:
            self._views[seat] = self.table.view(seat)
        return self._views[seat]

    def prompts(self, seat: Seat) -> list[Prompt]:
        """Return the questions that the person in a seat has to answer."""
        if seat not in self._prompts:
            asked, auto_answers = self.view(seat).prompts, self.table.auto_answers
            self._prompts[seat] = [p for p in asked if auto_answers.needs_a_person(self.state, p)]
        return self._prompts[seat]

    def suggestion(self, name: str) -> Command:
        if name not in self._suggestions:
            self._suggestions[name] = self.table.auto_answers.suggestion(self.state, name)
        return self._suggestions[name]

    def prepare(self, seat: Seat) -> None:
        """Work out the slow parts of what a seat's screen will ask for first."""
        view = self.view(seat)
        for name in view.known.fighters:
            view.panel(name)
        for prompt in self.prompts(seat)[:1]:
            if prompt.kind != "turn":
                self.suggestion(prompt.who)
            # The rules remember lines of sight and the odds of each pool of dice.
            for aim in (prompt.aim(o) for o in prompt.enabled() if o.takes == "fighter"):
                for cell in aim.targets()[:1]:
                    aim.preview(cell)
