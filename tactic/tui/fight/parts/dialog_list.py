"""A dialog's items in Textual's list. The fight screen keeps the keys, and the highlighted row."""

from textual import events

from tactic.tui.fight.choosing.items import Item
from tactic.tui.fight.parts.menu import note_that_fits
from tactic.tui.style.keys import shown
from tactic.tui.style.look import Look
from tactic.tui.widgets.choices import Choices
from tactic.tui.widgets.lines import Line, Pressed, Span, shorten, spread, width_of


def _line(item: Item, width: int, picked: bool) -> Line:
    # Where colour is lacking, what is disabled is the one without a key.
    key = "-" if item.why_not and item.key else shown(item.key)
    left = [Span(f"{key} ", "off" if item.why_not else "key")] * bool(key)
    label = shorten(item.label, width - width_of(left))
    left.append(Span(label, "off" if item.why_not else "text"))
    note = "" if item.why_not else note_that_fits(item, width - width_of(left) - 1)
    return spread(left, [Span(note, "dim")], width) if note else left


class DialogList(Choices[Item], can_focus=False):
    def __init__(self, look: Look) -> None:
        super().__init__(look, _line)

    def follow(self, items: list[Item], row: int) -> None:
        if items != self.items:
            self.show(items, lambda item: item.group)
        if row < 0:
            self.highlighted = None
        else:
            self.row = row

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (row := self.row_at(event)) is not None:
            self.post_message(Pressed(f"item {row}", hover=True))

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        if event.button == 3:
            self.post_message(Pressed("back"))
        elif (row := self.row_at(event)) is not None:
            self.post_message(Pressed(f"item {row}"))
