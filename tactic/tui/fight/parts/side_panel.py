"""The column beside the board: painted lines, with a dialog's list between them if there is one."""

from typing import TYPE_CHECKING

from textual.containers import Vertical

from tactic.tui.fight.choosing.chooser import Chooser
from tactic.tui.fight.parts.menu import DIALOG
from tactic.tui.style.look import PANEL, Look
from tactic.tui.widgets.lines import FittedLines, Line, Lines

if TYPE_CHECKING:
    from tactic.tui.fight.parts.dialog_list import DialogList


class SidePanel(Vertical):
    DEFAULT_CSS = "SidePanel { background: $paper-panel; } SidePanel > Lines { height: 1fr; }"

    def __init__(self, look: Look) -> None:
        self.upper, self.lower = Lines(look, "upper", PANEL), Lines(look, "lower", PANEL)
        self.lower.display = False
        super().__init__(self.upper, self.lower, id="side")
        self.list: DialogList | None = None

    def on_resize(self) -> None:
        self.post_message(FittedLines.Resized())

    def show(self, lines: list[Line], chooser: Chooser, row: int) -> None:
        """Show the lines. Those that are `DIALOG` mark the place of the chooser's list."""
        height = lines.count(DIALOG)
        start = lines.index(DIALOG) if height else len(lines)
        if height and self.list is None and self.upper.is_mounted:
            # Textual's list is imported only for a fight that needs it.
            from tactic.tui.fight.parts.dialog_list import DialogList

            self.list = DialogList(self.upper.look)
            self.mount(self.list, after=self.upper)
        # Textual lays the whole screen out again whenever a height is cleared, even a second time.
        if self.list is not None and (height or self.list.display):
            self.upper.styles.height = start if height else None
            self.list.display = self.lower.display = bool(height)
            if height:
                self.list.styles.height = height
                self.list.follow(chooser.items, row)
        self.upper.show(lines[:start])
        self.lower.show(lines[start + height :])
