"""A dialogue whose lines are collected."""

from tactic.plain.dialogue import Dialogue


class Talk:
    def __init__(self, table, side=None):
        table.sit(side)
        self.table, self.said = table, []
        self.dialogue = Dialogue(table, self.said.append)
        self.dialogue.begin()

    def __call__(self, typed):
        """Lines may be parted by semicolons. Gives what was said to the last."""
        for line in typed.split(";"):
            start = len(self.said)
            self.dialogue.hear(line)
        return "\n".join(self.said[start:])

    def at(self, name="Ash"):
        state = self.table.state
        return state.board.grid.name(state.fighters[name].at)
