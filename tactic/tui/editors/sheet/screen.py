"""The sheet editor: a form, beside what the rules make of it in each shape."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import ClassVar

from rich.cells import set_cell_size
from textual.containers import Horizontal, VerticalScroll
from textual.widget import Widget

from tactic.core.errors import BadInput
from tactic.editing.files.folding import GEAR, HEADINGS, OTHERS
from tactic.editing.files.keyed import KeyedDocument
from tactic.editing.files.shelves import shelved
from tactic.editing.sheet.figures import Figures, figures
from tactic.editing.sheet.sheets import SheetForm
from tactic.tui.editors.editor import EditorScreen, Key
from tactic.tui.editors.sheet.stat_blocks import StatBlocks, is_block
from tactic.tui.forms.choosing import FORM_ADVICE
from tactic.tui.forms.menus import Menu, Row
from tactic.tui.style.look import Look
from tactic.tui.widgets.lines import Line, Span, heading, shorten, wrap
from tactic.tui.widgets.page import Buttons
from tactic.tui.widgets.spans import Words

_FIGURES = 47
_CELL = 6


class SheetScreen(EditorScreen[KeyedDocument]):
    DEFAULT_CSS = f"""
    SheetScreen MenuView {{ width: 1fr; max-width: 72; }}
    SheetScreen #figures {{ width: 35%; min-width: {_FIGURES}; max-width: 54; }}
    """
    KEYS: ClassVar[tuple[Key, ...]] = (
        Key("Ctrl+S", "save", "Save", "What is new or bundled goes to your own folder.", "Save"),
        Key("Ctrl+Z", "undo", "Undo", "Take back the last change.", "Undo"),
        Key("Ctrl+Y", "redo", "Redo", "Make it again."),
        Key("Del", "put_back", "Put back", "The field takes its usual value.", "Put back"),
        Key("Tab", "ruleset", "Next ruleset", "See the sheet as another game does.", "Ruleset"),
        Key("F2", "save_as", "Save as", "Save it as another file, and go on with that one."),
        Key("F1", "help", "Help", "", "Help"),
        Key("Esc", "leave", "Leave", "Leave the form.", "Leave"),
    )

    def __init__(self, look: Look, form: SheetForm, who: str = "") -> None:
        """Set up the sheet editor.

        With `who`, it edits a fighter of the encounter that is open under it.
        """
        super().__init__(look, form.document, recovering=not who)
        self.form, self.who, self.figures = form, who, Words()
        self.beside = VerticalScroll(self.figures, id="figures", can_focus=False)
        self.stat_blocks, self._unfolded = StatBlocks(self, form.replace_with), set[str]()
        self.fields = Menu(who or "Sheet", self._rows, FORM_ADVICE, stays=True)
        self.menus.append(self.fields)
        # In an encounter, undo stays within the form: further, and the fighter might be gone.
        self._opened_on, self._undone = form.document.now, 0
        self._figured: tuple[object, Figures | BadInput] | None = None

    def body(self) -> Iterator[Widget]:
        yield Horizontal(self.menu_view, self.beside)

    def _rows(self) -> list[Row]:
        """List the fields by group, each with its own actions and a row for what it folds away."""
        choosers = {"sheet": self._choose_base, "notes": self._write_notes}
        actions = {
            "Who": [self.stat_blocks.row],
            OTHERS: [Row("Add a trait", self._add_trait, about="Anything else that is rolled.")],
        }
        if self.form.rules.rows("powers"):
            choosers["powers"] = self._browse_powers
            about = "A Gift or any other power of your own, which is kept on this sheet."
            actions[GEAR] = [Row("Make a power", self._make_power, about=about)]
        rows: list[Row] = []
        fields = self.form_rows(self.form)
        for group in dict.fromkeys(("Unknown keys", *HEADINGS)):
            listed = [row for row in fields if row.group == group]
            # Folding one field away would save no room.
            folds = group not in self._unfolded and sum(row.folded for row in listed) > 1
            listed = [
                replace(
                    row,
                    choose=choosers.get(str(row.subject), row.choose),
                    folded=row.folded and folds,
                )
                for row in listed
            ]
            rows += [*listed, *self._unfolding(group, listed)]
            rows += [replace(row, group=group) for row in actions.get(group, ())]
        return rows

    def _unfolding(self, group: str, rows: list[Row]) -> list[Row]:
        def unfold() -> None:
            self._unfolded.add(group)
            self.fields.refresh()
            self.fields.pick(lambda row: row.subject == folded[0].subject)

        folded = [row for row in rows if row.folded]
        if not folded or self.fields.wanted:
            return []
        names = shorten(", ".join(row.label for row in folded), 110)
        about = f"Enter shows them, and typing finds any: {names}"
        return [Row(f"{len(folded)} more...", unfold, about=about, group=group, subject=group)]

    def _add_trait(self) -> None:
        def take(name: str) -> None:
            if name:
                key = self.form.add_trait(name)
                self.fields.search("")
                self.fields.pick(lambda row: row.subject == key)

        self.ask("What is the trait called?", "", take)

    def _came_back(self, _: object) -> None:
        self.fields.search("")
        self.redraw()

    def _write_notes(self) -> None:
        from tactic.tui.forms.text_page import TextScreen

        def take(text: str) -> None:
            self.form.put("notes", text.strip() or None)

        advice, notes = "Only their own side can read these.", self.form.written().get("notes", "")
        page = TextScreen(self.look, "Notes", advice, str(notes), take)
        self.app.push_screen(page, self._came_back)

    def _browse_powers(self) -> None:
        from tactic.editing.sheet.powers import SheetPowers
        from tactic.tui.editors.sheet.power_browser import PowerBrowserScreen

        self.app.push_screen(PowerBrowserScreen(self.look, SheetPowers(self.form)), self._came_back)

    def _make_power(self) -> None:
        from tactic.editing.sheet.powers import SheetPowers
        from tactic.tui.editors.sheet.power_form import PowerFormScreen

        self.app.push_screen(PowerFormScreen(self.look, SheetPowers(self.form)), self._came_back)

    def take_paste(self, text: str) -> bool:
        if wanted := is_block(text) and self.menu is self.fields:
            self.stat_blocks.pasted(text)
        return wanted

    def _choose_base(self) -> None:
        rows = [Row("Nothing", partial(self.form.put, "sheet", None))] + [
            Row(each.name, partial(self.form.build_on, each.path), "", each.about, each.shelf)
            for each in shelved(("sheet",), self.document.folder)
            if each.path != self.document.path
        ]
        self.menus.append(Menu("Builds on", lambda: rows))

    def _worked_out(self) -> Figures | BadInput:
        form = self.form
        if self._figured is None or self._figured[0] != (self.document.now, form.game):
            try:
                found: Figures | BadInput = figures(form.game, form.rules, form.keys())
            except BadInput as error:
                found = error
            self._figured = (self.document.now, form.game), found
        return self._figured[1]

    def trouble(self) -> str:
        found = self._worked_out()
        return found.problems[0] if isinstance(found, BadInput) else ""

    def redraw(self) -> None:
        self.show_document(self.who)
        self.figures.show(self._figure_lines)
        self.show_status(Span(""), "", self.buttons())

    def buttons(self) -> Buttons:
        if self.menu is not self.fields:
            return super().buttons()
        labels = {"leave": "Done", "ruleset": ""} if self.who else {}
        buttons = ((key.key, labels.get(key.action, key.button)) for key in self.KEYS)
        return [(key, label) for key, label in buttons if label]

    def _figure_lines(self, width: int) -> list[Line]:
        found, title = self._worked_out(), f"In the {self.form.game.name} rules"
        lines = [heading(title, self.look, width)]
        if isinstance(found, BadInput):
            parts = (part for problem in found.problems for part in wrap(problem, width - 2))
            return [*lines, (), *([Span(f" {part}", "bad")] for part in parts)]
        cells = [max(len(shape) + 1, _CELL) for shape in found.shapes]
        room = max(min(width - sum(cells) - 2, 20), 8)

        def row(label: str, texts: list[str]) -> Line:
            roles = ("text" if text else "off" for text in texts)
            return [Span(f" {set_cell_size(label, room)}", "dim")] + [
                Span(f"{text or '-':>{cell}}", "key" if n == found.own and len(cells) > 1 else role)
                for n, (text, cell, role) in enumerate(zip(texts, cells, roles, strict=True))
            ]

        if len(found.shapes) > 1:
            lines.append(row("", found.shapes))
        group = next(iter(found.rows))[0]
        for (within, label), texts in found.rows.items():
            if within != group:
                lines.append(heading(group := within, self.look, width))
            lines.append(row(label, texts))
        if len(lines) > self.beside.size.height:
            lines[0] = heading(f"{title}; Shift+Down has more", self.look, width)
        return lines

    def act(self, key: str) -> None:
        if self.menu is self.fields and key in ("tab", "?"):
            key = "do ruleset" if key == "tab" else "do help"
        if key in ("shift+up", "shift+down"):
            self.beside.scroll_relative(
                y=3 if key == "shift+down" else -3, animate=False, immediate=True
            )
        super().act(key)

    def close_menu(self) -> None:
        if self.menu is self.fields:
            self.do_leave()
        else:
            super().close_menu()

    def do_leave(self, go: Callable[[], object] | None = None) -> None:
        """Leave the editor, without asking about changes to an encounter's fighter.

        Those changes belong to the encounter, which asks about them itself.
        """
        if self.who and go is None:
            self._dismiss()
        else:
            super().do_leave(go)

    def do_put_back(self) -> None:
        if clear := self.fields.chosen().clear:
            clear()

    def do_ruleset(self) -> None:
        if self.who:
            raise BadInput("The encounter chooses the ruleset.")
        self.form.next_game()

    def do_undo(self) -> None:
        if self.who and self.document.now is self._opened_on:
            raise BadInput("There is nothing to undo here.")
        super().do_undo()
        self._undone += 1

    def do_redo(self) -> None:
        if self.who and not self._undone:
            raise BadInput("There is nothing to redo here.")
        super().do_redo()
        self._undone -= 1
