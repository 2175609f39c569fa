"""The recap of a finished fight, with buttons for what may follow. The screen hands it the keys."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Button, DataTable

from tactic.core.engine.view import View
from tactic.seat.recap import Recap
from tactic.tui.fight.parts import status
from tactic.tui.style.keys import shown
from tactic.tui.style.side_colours import role_in
from tactic.tui.style.styling import inked
from tactic.tui.widgets.lines import Line, Pressed, Span, shorten, wrap
from tactic.tui.widgets.spans import Words

# A key, a label, and the action that both stand for.
Offer = tuple[str, str, str]
_LONGEST_NAME, _LONGEST_FATE = 14, 13


class _Table(DataTable[Text], can_focus=False):
    pass


class _Button(Button, can_focus=False):
    pass


class RecapPanel(Vertical):
    """No button is highlighted at first, so an Enter that was meant for the fight does nothing."""

    DEFAULT_CSS = """
    RecapPanel {
        height: 1fr; max-height: 100%; padding: 0 1;
        #headline { height: auto; padding-bottom: 1; }
        _Table { height: 1fr; background: transparent; }
        _Table > .datatable--header { color: $ink-dim; background: transparent; text-style: none; }
        #offers { height: 1; margin-bottom: 1; }
        _Button { margin-right: 1; line-pad: 1; text-style: none; }
        _Button.-picked { text-style: bold reverse; }
    }
    """

    def __init__(self, view: View, recap: Recap, offers: Sequence[Offer], width: int) -> None:
        super().__init__()
        self.view, self.recap, self.offers, self.width = view, recap, offers, width
        self.table = _Table(cursor_type="none", show_cursor=False)
        self.buttons = [
            _Button(Content(f"{shown(key)} {label}".strip()), name=action, compact=True)
            for key, label, action in offers
        ]
        self._picked: int | None = None

    @property
    def wanted_height(self) -> int:
        """Return about as many rows as show all of it."""
        return len(self.recap.tallies) + 9

    def compose(self) -> ComposeResult:
        yield Words(self._headline, id="headline")
        if self.buttons:
            yield Horizontal(*self.buttons, id="offers")
        yield self.table

    def _headline(self, width: int) -> list[Line]:
        result, ending = self.view.known.result, status.ending(self.view)
        # To somebody with no side of their own, the ending is the result, which comes next anyway.
        own = _wrapped(ending, "key", width) if result and ending != result.text else []
        turn = _wrapped(self.recap.turning_point, "text", width) * bool(self.recap.turning_point)
        return [*own, *_wrapped(self.recap.why, "strong", width), *turn]

    def on_mount(self) -> None:
        tallies = self.recap.tallies
        names = [shorten(tally.name, _LONGEST_NAME) for tally in tallies]
        fates = [shorten(tally.fate, _LONGEST_FATE) for tally in tallies]
        used = max(map(cell_len, ("Fighter", *names))) + max(map(cell_len, ("Now", *fates)))
        # What is left after the column of wounds taken, all the padding, and a scroll bar.
        room = max(self.width - used - len("Took") - 11, 8)
        self.table.clear(columns=True).add_columns("Fighter", "Wounded", "Took", "Now")
        for tally, name, fate in zip(tallies, names, fates, strict=True):
            dealt = ", ".join(f"{victim} ({levels})" for victim, levels in tally.dealt) or "nobody"
            lines = wrap(dealt, room)
            self.table.add_row(
                inked([Span(name, role_in(self.view, tally.side))]),
                Text("\n").join(
                    inked([Span(line, "text" if tally.dealt else "dim")]) for line in lines
                ),
                inked([Span(str(tally.taken))]),
                inked([Span(fate, "bad" if self.view.known.fighters[tally.name].out else "good")]),
                height=len(lines),
            )

    def press(self, key: str, usual: str) -> str | None:
        """Take a key and its `usual` meaning, and return the action that it asks for, if any.

        Return None if the key is not the recap's.
        """
        steps = {"left": -1, "shift+tab": -1, "right": 1, "tab": 1}
        if action := next((action for own, _, action in self.offers if own == key), ""):
            return action
        if usual in steps and self.offers:
            start = self._picked if self._picked is not None else min(-steps[usual], 0)
            self._picked = (start + steps[usual]) % len(self.offers)
            for place, button in enumerate(self.buttons):
                button.set_class(place == self._picked, "-picked")
        elif usual in ("up", "down"):
            self.table.scroll_relative(y=1 if usual == "down" else -1, animate=False)
        elif usual in ("enter", " ") and self._picked is not None:
            return self.offers[self._picked][2]
        else:
            return None
        return ""

    def on_button_pressed(self, message: Button.Pressed) -> None:
        self.post_message(Pressed(message.button.name or ""))


def _wrapped(text: str, role: str, width: int) -> list[Line]:
    return [[Span(part, role)] for part in wrap(text, width)]
