"""Pasting a stat block into an editor: reading it, choosing among several, and the report."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tactic.core.errors import BadInput
from tactic.core.words import clean, printable
from tactic.editing.sheet.sheets import SheetDocument, SheetForm
from tactic.tui.forms.choosing import ChoosingScreen
from tactic.tui.forms.menus import Menu, Row
from tactic.tui.terminal.key_decoder import LONGEST_PASTE
from tactic.tui.widgets.lines import Span

Keys = dict[str, Any]
Character = tuple[Keys, list[str]]

ABOUT = "A character as plain text, the way that people post them. Pasting one here works too."


def is_block(pasted: str) -> bool:
    """Say whether a paste is more than a word to search for."""
    return len(pasted.strip().splitlines()) > 1


def _characters_in(text: str) -> list[Character]:
    from tactic.importers.characters.stat_block import sheets_from_text

    if len(text) >= LONGEST_PASTE:
        limit = f"That is over the limit of {LONGEST_PASTE - 1:,} characters for a paste."
        raise BadInput(f'{limit} Save it as a file for "tactic import".')
    # A terminal sends a paste's line ends as returns.
    return sheets_from_text("\n".join(text.splitlines()))


class StatBlocks:
    """`use` is given the keys of the character whom the user takes."""

    def __init__(self, screen: ChoosingScreen, use: Callable[[Keys], object]) -> None:
        self.screen, self._use = screen, use

    @property
    def row(self) -> Row:
        return Row("Paste a stat block", self._ask, about=ABOUT)

    def _ask(self) -> None:
        from tactic.tui.forms.text_page import TextScreen

        found: list[Character] = []

        def take(text: str) -> None:
            found.extend(_characters_in(text) if text.strip() else ())

        advice = "Paste or type a stat block, and then press Esc."
        page = TextScreen(self.screen.look, "Stat block", advice, take=take)
        self.screen.app.push_screen(page, lambda _: self._guarded(lambda: self._offer(found)))

    def pasted(self, text: str) -> None:
        self._guarded(lambda: self._offer(_characters_in(text)))

    def _guarded(self, act: Callable[[], None]) -> None:
        try:
            act()
        except BadInput as error:
            self.screen.message = Span(" ".join(error.problems), "bad")
        self.screen.refresh_menus()
        self.screen.redraw()

    def _offer(self, found: list[Character]) -> None:
        if len(found) == 1:
            self._take(*found[0])
        elif found:
            every = Row(f"Save all {len(found)} as sheets", partial(self._save_all, found))
            rows = [
                Row(clean(str(keys.get("name", "Nameless"))), partial(self._take, keys, report))
                for keys, report in found
            ]
            self.screen.menus.append(Menu("Which character?", lambda: [*rows, every]))

    def _take(self, keys: Keys, report: list[str]) -> None:
        self._use(keys)
        self._show([clean(str(keys.get("name", ""))), *report], "Esc goes on to the sheet.")

    def _save_all(self, found: list[Character]) -> None:
        lines = []
        for keys, report in found:
            form = SheetForm(SheetDocument())
            form.replace_with(keys)
            lines += [f"Saved as {form.document.save()}", *report, ""]
        self._show(lines, "They are in your own folder, for any fight.")

    def _show(self, report: list[str], advice: str) -> None:
        from tactic.tui.forms.text_page import TextScreen

        text = "\n".join(map(printable, report))
        self.screen.app.push_screen(TextScreen(self.screen.look, "What came in", advice, text))
