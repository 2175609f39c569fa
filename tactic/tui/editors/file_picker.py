"""Choosing what to edit: something new, or any file of the user's or ours."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from textual.screen import Screen
from textual.widget import Widget

from tactic.editing.encounter.encounters import EncounterDocument
from tactic.editing.files import shelves
from tactic.editing.files.document import Document
from tactic.editing.maps import MapDocument
from tactic.editing.opening import document_for, files_named
from tactic.editing.sheet.sheets import SheetDocument, SheetForm
from tactic.tui.editors.encounter.screen import EncounterScreen
from tactic.tui.editors.maps import MapScreen
from tactic.tui.editors.sheet.screen import SheetScreen
from tactic.tui.editors.sheet.stat_blocks import StatBlocks, is_block
from tactic.tui.forms.choosing import ChoosingScreen
from tactic.tui.forms.menus import Menu, Row
from tactic.tui.style.look import Look
from tactic.tui.widgets.lines import Span

_NEW = {
    "encounter": "A fight: pick a map, put fighters on it, and play. Start here.",
    "map": "Ground to fight on: walls, water, gaps and heights.",
    "sheet": "A character or a kind of foe, to use in any fight.",
}
_BUTTONS = (("Enter", "Open"), ("Esc", "Leave"))


def editor_for(look: Look, document: Document[Any]) -> Screen[None]:
    if isinstance(document, MapDocument):
        return MapScreen(look, document)
    if isinstance(document, EncounterDocument):
        return EncounterScreen(look, document)
    assert isinstance(document, SheetDocument)
    return SheetScreen(look, SheetForm(document))


def first_screen(look: Look, meant: Sequence[Document[Any]]) -> Screen[None]:
    return editor_for(look, meant[0]) if len(meant) == 1 else ShelfScreen(look, meant)


class ShelfScreen(ChoosingScreen):
    DEFAULT_CSS = "ShelfScreen MenuView > Choices { max-width: 80; }"

    def __init__(
        self, look: Look, meant: Sequence[Document[Any]] = (), first: Path | None = None
    ) -> None:
        """Set up the list of files to open.

        It offers the files that may be `meant`, or else all, with `first` near the top.
        """
        super().__init__(look)
        self.meant, self.first = meant, first
        advice = "Enter opens it. Type to search, or type a path."
        title = "Which is it?" if meant else "Make or change"
        self.shelf = Menu(title, self._rows, advice, stays=True, typed=self._by_path)
        self.menus.append(self.shelf)
        self._listed: list[shelves.Shelved] | None = None
        self.show_title("Edit", "Encounters, maps and sheets")

    def body(self) -> Iterator[Widget]:
        yield self.menu_view

    def _rows(self) -> list[Row]:
        if self.meant:
            return [self._meant_row(document) for document in self.meant]
        if self._listed is None:
            self._listed = shelves.shelved()
        rows = [
            Row(f"New {kind}", partial(self._open, kind, None), about=about)
            for kind, about in _NEW.items()
        ]
        rows.append(StatBlocks(self, self._start_sheet).row)
        for each in sorted(self._listed, key=lambda each: each.path != self.first):
            open = partial(self._open, each.kind, each.path)
            copied = " Saving makes your own copy." if each.shelf == shelves.BUNDLED else ""
            group = "From the start screen" if each.path == self.first else each.shelf
            value = f"{each.path.stem}  {each.kind:<9}"
            rows.append(Row(each.name, open, value, each.about + copied, group, subject=each.path))
        return rows

    def take_paste(self, text: str) -> bool:
        if wanted := is_block(text):
            StatBlocks(self, self._start_sheet).pasted(text)
        return wanted

    def _start_sheet(self, keys: dict[str, Any]) -> None:
        self._edit(SheetDocument(), keys)

    def _meant_row(self, document: Document[Any]) -> Row:
        label = f"{document.name} ({document.kind})" if document.name else f"New {document.kind}"
        return Row(label, partial(self._edit, document), about=_NEW[document.kind])

    def _by_path(self, name: str) -> Row | None:
        def open() -> None:
            meant = [document_for(*file) for file in files_named(name)]
            self.app.push_screen(first_screen(self.look, meant), self._back)

        return Row(f"Open {name}", open) if "/" in name or name.endswith(".toml") else None

    def _open(self, kind: str, path: Path | None) -> None:
        self._edit(document_for(kind, path))

    def _edit(self, document: Document[Any], keys: dict[str, Any] | None = None) -> None:
        def back(_: object) -> None:
            if self.meant:
                self.close_menu()
                return
            self.message = Span(f"Saved as {document.path}" if document.written else "", "good")
            self._back(None)
            self.shelf.pick(lambda row: document.written and row.subject == document.path)
            self.redraw()

        editor = editor_for(self.look, document)
        if keys and isinstance(editor, SheetScreen):
            editor.form.replace_with(keys)
        self.app.push_screen(editor, back)

    def _back(self, _: object) -> None:
        self._listed = None
        self.shelf.search("")
        self.redraw()

    def close_menu(self) -> None:
        if self.menu is self.shelf:
            self.dismiss()
        else:
            super().close_menu()

    def redraw(self) -> None:
        self.show_status(Span(""), "", _BUTTONS)
